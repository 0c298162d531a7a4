"""Playing one machine puzzle: the player's parts, undo, the runs, the verdict and the hints."""

from collections.abc import Sequence

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.undoable import Undoable
from ..saved_work import SavedWork
from ..tries import HintQueue, TryHistory, Verdict
from .judging import CaseResult, CaseRun
from .machine import Machine
from .parts import Part, Parts, format_parts, parse_parts
from .routes import Route, RouteEnding, forecast
from .snapping import timed


class MachineHistory(TryHistory[Parts]):
    def __init__(self, machine: Machine, work: SavedWork | None = None) -> None:
        super().__init__(machine.id, machine.revision, sign=-1, work=work)
        self._machine = machine

    def format_answer(self, answer: Parts) -> str:
        return format_parts(answer)

    def parse_answer(self, text: str) -> Parts:
        if not self._machine.allows(parts := parse_parts(text)):
            raise LifeglowError("The answer does not fit this puzzle.")
        return parts

    def describe_score(self, score: int) -> str:
        return pluralise(score, "part")


class MachinePlay(Undoable[Parts]):
    def __init__(self, machine: Machine, work: SavedWork | None = None) -> None:
        super().__init__()
        self.machine, self.history = machine, MachineHistory(machine, work)
        self.storage_error = ""
        try:
            self.history.load_best()
        except LifeglowError as error:
            self.storage_error = str(error)
        self.own_parts = self.history.saved_answer("draft") or self.history.best_answer or ()
        self.case_index = len(machine.cases) - 1  # This case is on the board. The last has every input on.
        self.run: CaseRun | None = None
        self.case_results: dict[int, CaseResult] = {}
        self.verdict: Verdict | None = None
        self.shows_solution = False
        self._case_results_of_tries: dict[Parts, dict[int, CaseResult]] = {}
        self._hints = HintQueue(machine.hints)
        self._update_hints()

    def routes(self, own_parts: Parts, case_index: int) -> list[Route]:
        return forecast(self.machine.parts_in(self.machine.cases[case_index], own_parts), self.machine.board)

    def own_parts_without(self, part: Part | None) -> Parts:
        return tuple(each for each in self.own_parts if each != part)

    def put(self, part: Part, instead_of: Part | None = None) -> Part:
        """Add a part, and return it as it then stands, in phase with the gliders."""
        others = self.own_parts_without(instead_of)
        if reason := self.machine.why_not_add(part, others):
            raise LifeglowError(reason)
        index = self.own_parts.index(instead_of) if instead_of else len(others)
        self.change_to(timed(self.machine, (*others[:index], part, *others[index:])))
        return self.own_parts[index]

    def remove(self, part: Part) -> None:
        self.change_to(timed(self.machine, self.own_parts_without(part)))

    def start(self) -> None:
        """Begin testing every case, from the first."""
        self.case_results, self.verdict = {}, None
        self.run_case(0)

    def run_case(self, index: int) -> None:
        self.case_index, self.run = index, CaseRun(self.machine, self.machine.cases[index], self.own_parts)

    def stop(self) -> None:
        self.run = self.verdict = None

    def step(self) -> None:
        assert self.run
        self.run.step()
        if self.run.result and self.case_index not in self.case_results:
            self.case_results[self.case_index] = self.run.result
            if self.next_untested_case is None:
                self._finish_try()

    @property
    def next_untested_case(self) -> int | None:
        untested = (index for index in range(len(self.machine.cases)) if index not in self.case_results)
        return next(untested, None)

    @property
    def hint(self) -> str:
        """The last of the hints that have been given and are still of use."""
        return next((hint.text for hint in reversed(self.machine.hints) if hint in self._hints.shown), "")

    def give_hint(self) -> None:
        """Give the next hint. When there are no more, reveal a part of the solution."""
        self.shows_solution = not self._hints.give_next()

    @property
    def revealed_part(self) -> Part | None:
        placed = {part._replace(phase=0) for part in self.own_parts}
        missing = (part for part in self.machine.solution if part._replace(phase=0) not in placed)
        return next(missing, None) if self.shows_solution else None

    @property
    def _state(self) -> Parts:
        return self.own_parts

    def _set_state(self, own_parts: Parts) -> None:
        self.own_parts, self.run, self.verdict = own_parts, None, None
        self.case_results = dict(self._case_results_of_tries.get(own_parts, {}))
        self.history.save_draft(own_parts)
        self._update_hints()

    def _update_hints(self) -> None:
        has_won = self.history.best is not None
        self._hints.set_milestones(self.machine.milestones_reached(self.own_parts, has_won))

    def _finish_try(self) -> None:
        self._case_results_of_tries[self.own_parts] = dict(sorted(self.case_results.items()))
        self.verdict = _make_verdict(self.machine, self.own_parts, self.case_results)
        try:
            self.history.add(self.own_parts, self.verdict)
        except LifeglowError as error:
            self.storage_error = str(error)
        self._update_hints()


def judge_machine(machine: Machine, own_parts: Parts) -> Verdict:
    """Run every case to its end at once, and store nothing."""
    results = (CaseRun(machine, case, own_parts).finish() for case in machine.cases)
    return _make_verdict(machine, own_parts, dict(enumerate(results)))


def _make_verdict(machine: Machine, own_parts: Parts, results: dict[int, CaseResult]) -> Verdict:
    part_count = len(own_parts)
    wrong = sorted(index for index, result in results.items() if not result.is_right)
    stars, summary, message = 0, results[0].summary, results[0].message
    if not wrong:
        stars, summary = machine.stars_for(part_count), pluralise(part_count, "part")
        message = f"It works, with {summary}. {'Every row is right.' if machine.inputs else message}"
        if stars < 3:
            message += " It can be done with fewer."
    elif machine.inputs:
        summary = f"{len(results) - len(wrong)} of {len(results)} right"
        message = f"It fails with {machine.describe_case(wrong[0])}. {results[wrong[0]].message}"
    elif lanes := _lanes_off_target(
        machine, forecast(machine.parts_in(machine.cases[0], own_parts), machine.board)
    ):
        summary = f"{pluralise(lanes, 'lane')} off"
        message += f" The path was {pluralise(lanes, 'lane')} from the dotted one."
    return Verdict(stars, part_count, message, summary)


def describe_forecast(machine: Machine, routes: Sequence[Route]) -> str:
    endings = {route.ending: route for route in routes}
    if not machine.inputs and (lanes := _lanes_off_target(machine, routes)):
        return f"The path is {pluralise(lanes, 'lane')} from the dotted one."
    if crash := endings.get(RouteEnding.CRASHES):
        return f"Gliders will crash into {crash.last_part.description if crash.last_part else 'each other'}."
    if machine.is_loop:
        return "The loop is closed." if RouteEnding.LOOPS in endings else "The glider will leave the board."
    sentences = ["Two streams will cancel."] if RouteEnding.CANCELLED in endings else []
    if machine.will_light_lamp(routes):
        sentences.append("The lamp will light.")
    elif machine.inputs:
        sentences.append("The lamp will be dark.")
    if RouteEnding.ESCAPES in endings:
        sentences.append("A stream will leave the board.")
    return " ".join(sentences) or "Every glider will be eaten."


def _lanes_off_target(machine: Machine, routes: Sequence[Route]) -> int:
    """Count the lanes from a fixed part's intake to the nearest stream turned its way, or return 0."""
    turned_streams = [route.legs[-1].start for route in routes if len(route.legs) > 1]
    gaps = (
        abs(stream.lanes_to(*part.place))
        for part in machine.fixed_parts
        for stream in turned_streams
        if part.intake and stream.heading == part.heading
    )
    return min(gaps, default=0)
