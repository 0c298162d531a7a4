"""Playing one puzzle on a live session: the player edits within the budget, runs it, and gets a verdict."""

from dataclasses import replace
from functools import partial

from ...base.geometry import Point
from ...session.events import AboutToReplace, Edited, Event, Jumped
from ...session.history import Run
from ...session.jobs import Job, JobList
from ...session.mode import CommandOverride, Mode
from ...session.permissions import HANDS_ON
from ...session.session import Session
from ...world.patterns.snapshot import Snapshot
from ...world.rules.abilities import raise_if_refused, why_not_puzzle
from ...world.rules.literal import literal
from ..saved_work import SavedWork
from ..tries import TryHistory, Verdict
from .hints import PuzzleHints
from .judging import NOT_ALLOWED, count_changed_switches, judge
from .preview import Preview, make_preview
from .puzzle import Puzzle, changed_cells, format_answer, parse_answer, start_with_changes

_MAX_WATCH_SECONDS = 5  # After this, a long run skips to its verdict.


class PuzzleHistory(TryHistory[Snapshot]):
    def __init__(self, puzzle: Puzzle, work: SavedWork | None, stores_wins: bool = True) -> None:
        super().__init__(puzzle.id, puzzle.revision, puzzle.aim.sign, work, stores_wins)
        self._puzzle = puzzle

    def format_answer(self, answer: Snapshot) -> str:
        return format_answer(self._puzzle, answer)

    def parse_answer(self, text: str) -> Snapshot:
        return parse_answer(self._puzzle, text)

    def describe_score(self, score: int) -> str:
        return self._puzzle.describe_score(score)


class PuzzlePlay(Mode):
    def __init__(
        self,
        puzzle: Puzzle,
        session: Session,
        jobs: JobList,
        stores_wins: bool = True,
        work: SavedWork | None = None,
    ) -> None:
        self.puzzle, self._jobs = puzzle, jobs
        self.answer = puzzle.start
        self.own_cells: list[Point] = []  # The player has changed these. The oldest is first.
        self.verdict: Verdict | None = None  # This is set once the run has got far enough to show it.
        self.preview = Preview(())
        self.hints = PuzzleHints(puzzle)
        self.history = PuzzleHistory(puzzle, work, stores_wins)
        self.history.load_best()
        # This holds every value that `own_cells` has had, so that undo can restore their order.
        self._past_orders: dict[frozenset[Point], list[Point]] = {}
        self._judging_job: Job[Verdict] | None = None
        self._judged_run: Run | None = None
        self._pending_verdict: Verdict | None = None
        self._run_started_at, self._is_preview_stale = 0.0, True
        super().__init__(session)
        self.allowed = HANDS_ON
        self.command_overrides["clear"] = CommandOverride(self.start_again, "Take away what you did")
        draft = self.history.saved_answer("draft")
        self.is_resumed = draft not in (None, puzzle.start, self.history.best_answer)
        session.load(draft if draft and self.is_resumed else self.history.best_answer or puzzle.start)
        self._saved_answer = self.answer
        session.history.forget_past()
        session.speed = puzzle.speed
        self._refresh_preview()

    @property
    def step(self) -> int:
        return self.session.world.generation - self.puzzle.start.generation

    @property
    def has_run(self) -> bool:
        return self.step > 0

    @property
    def change_count(self) -> int:
        """The number of cells, or of the rule's switches, that the player has changed."""
        if self.puzzle.changes_rule:
            return count_changed_switches(self.puzzle, self.answer)
        return len(self.own_cells)

    def start_again(self) -> None:
        self.session.load(self.puzzle.start)

    def before_edit(self) -> None:
        """Go back to the start, because any edit begins the next try."""
        if self.has_run:
            self.session.back_to_drawing()

    def may_draw(self, cell: Point) -> bool:
        return self.puzzle.area is not None and self.puzzle.area.contains(*cell)

    def filter_edit(self, result: Snapshot) -> Snapshot:
        start, area = self.puzzle.start, self.puzzle.area
        if area is None:
            raise_if_refused(why_not_puzzle(result.rule))
            return replace(start, rule=literal(result.rule))
        inside_area = replace(start, cells=start.cells.without(area) | result.cells.inside(area))
        return start_with_changes(self.puzzle, self._changes_oldest_first(inside_area)[-self.puzzle.budget :])

    def on_event(self, event: Event) -> None:
        # Going back to any step replays from the start, which is not a new try.
        is_replaying = isinstance(event, Jumped) and event.target > self.puzzle.start.generation
        if isinstance(event, AboutToReplace) or self.has_run or is_replaying:
            return
        if self._judging_job:
            self._judging_job.cancel()
        self.verdict = self._pending_verdict = self._judged_run = None
        self.answer, self._is_preview_stale = self.session.snapshot(), True
        newest = event.cell if isinstance(event, Edited) else None
        cells = self._changes_oldest_first(self.answer, newest)
        if not newest:
            cells = self._past_orders.get(frozenset(cells), cells)
        self.own_cells = self._past_orders[frozenset(cells)] = cells
        if len(cells) > self.puzzle.budget:  # A pencil stroke does not go through `filter_edit`.
            self._undo_cells(cells[: -self.puzzle.budget])

    def update(self, now: float) -> bool:
        session, run = self.session, self.session.history.now.run
        if session.world.generation > run.first_generation and run is not self._judged_run:
            self._judged_run, self._run_started_at = run, now
            self.verdict = self._pending_verdict = None
            work = partial(judge, self.puzzle, run.snapshots[0])
            self._judging_job = self._jobs.start(None, work, self._on_judged)
        if pending := self._pending_verdict:
            if session.world.generation >= pending.generation:
                self._show_verdict(pending, run.snapshots[0])
            elif session.running and now - self._run_started_at > _MAX_WATCH_SECONDS:
                session.go_to(pending.generation)
        if self.answer is not self._saved_answer and not session.is_mid_stroke:
            self._saved_answer = self.answer
            self.history.save_draft(self.answer)
        return self._refresh_preview()

    def _changes_oldest_first(self, answer: Snapshot, newest: Point | None = None) -> list[Point]:
        order = {cell: index for index, cell in enumerate(self.own_cells)}
        cells = changed_cells(self.puzzle, answer)
        return sorted(cells, key=lambda cell: order.get(cell, len(order) + (cell == newest)))

    def _undo_cells(self, cells: list[Point]) -> None:
        """Undo those in the same state as the first. That edit calls `on_event` again for the rest."""
        is_alive = self.session.is_alive(cells[0])
        self.session.draw([cell for cell in cells if self.session.is_alive(cell) == is_alive], not is_alive)

    def _refresh_preview(self) -> bool:
        """Bring the preview and the hints up to date. Return whether they were stale."""
        was_stale, self._is_preview_stale = self._is_preview_stale, False
        if was_stale:
            self.preview = make_preview(self.puzzle, self.answer)
            stars = [each.verdict.stars for each in self.history.tries]
            if self.history.best_score is not None:
                stars.append(self.puzzle.stars_for(self.history.best_score))
            self.hints.update(self.answer, self.preview, max(stars, default=None))
        return was_stale

    def _on_judged(self, verdict: Verdict) -> None:
        self._pending_verdict = verdict

    def _show_verdict(self, verdict: Verdict, answer: Snapshot) -> None:
        others = [each.verdict for each in self.history.tries if each.answer != answer]
        shortfalls = [other.shortfall for other in others if other.shortfall is not None]
        if verdict.shortfall is not None and shortfalls and verdict.shortfall < min(shortfalls):
            verdict = verdict._replace(message=f"{verdict.message} That is your nearest miss yet.")
        self.verdict, self._pending_verdict, self._is_preview_stale = verdict, None, True
        if self.puzzle.goal.stops_at_verdict or not self.session.world.population:
            self.session.rewind(verdict.generation)
        if verdict.summary != NOT_ALLOWED:
            self.history.add(answer, verdict)
