"""A puzzle while it is being made. The teacher's own answer sets its stars."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ...base.clock import DEFAULT_SPEED
from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import MIN_SIDE, Edge, Grid
from ...world.cells.cell_set import NO_CELLS, CellSet
from ...world.engines.factory import make_world
from ...world.patterns.snapshot import Snapshot
from ...world.rules.abilities import raise_if_refused, why_not_puzzle
from ..activities import puzzle_key
from ..puzzles.goals import Trial
from ..puzzles.judging import boards_of, judge
from ..puzzles.puzzle import AIMS, LARGEST_SIDE, Hint, Measure, Puzzle, usual_view
from .results import tidied

MOST_BUDGET = 200
LONGEST_TITLE, LONGEST_WORDS, LONGEST_HINT = 24, 170, 200
_KEPT_WHOLE, _USUAL_SIDE, _MARGIN = 100, 64, 10  # squares
_LONGEST_BEAT = 30
_LARGEST_TARGET = 500  # squares


class Purpose(NamedTuple):
    """A goal that a teacher can choose."""

    label: str
    kind: str
    sentence: str
    number: str = ""  # the name of the one number that goes with it
    usual: int = 1
    limits: tuple[int, int] = (1, 1000)
    aim: str = "fewest squares"


PURPOSES = (
    Purpose("Die out", "dies", "Make everything die out within {}.", "Steps", 50),
    Purpose("Stand still", "repeats", "Make the whole board stand still from the start."),
    Purpose("Repeat", "repeats", "Make the whole board come back every {}.", "Period", 2, (2, _LONGEST_BEAT)),
    Purpose(
        "Travel", "travels", "Make a shape that comes back in a new place within {}.", "Steps", 4, (1, 100)
    ),
    Purpose("Hit a target", "hits", "Bring any outlined square to life within {}.", "Steps", 100),
    Purpose("Protect", "keeps", "Keep the outlined squares safe for {}.", "Steps", 200),
    Purpose(
        "Last long",
        "lasts",
        "Keep the board changing for as long as you can, up to {}.",
        "Steps",
        500,
        aim="longest",
    ),
    Purpose("Grow", "grows", "Have as many live squares as you can after {}.", "Steps", 30, aim="most alive"),
    Purpose(
        "Match a picture",
        "becomes",
        "Make the board match the outlined picture after {}.",
        "Steps",
        1,
        (1, 20),
    ),
)


@dataclass
class PuzzleDraft:
    source: Snapshot
    crop: Box  # in the source's squares; the other boxes are on the puzzle's own grid
    area: Box
    target_box: Box | None = None
    empties_area: bool = False  # what the teacher drew there is the answer, and pupils do not get it
    budget: int = 6
    purpose: Purpose = PURPOSES[0]
    number: int = PURPOSES[0].usual
    answer: CellSet = NO_CELLS  # the squares that the teacher changes
    title: str = ""
    words: str = ""  # empty for the goal's own sentence
    hint: str = ""

    @classmethod
    def of(cls, source: Snapshot, selected: Box | None = None, seen: Box | None = None) -> "PuzzleDraft":
        if source.rule.is_one_dimensional:
            raise LifeglowError("A puzzle needs a rule of births and survivals, not a one-dimensional one.")
        raise_if_refused(why_not_puzzle(source.rule))
        draft = cls(source, Box(0, 0, 0, 0), Box(0, 0, 0, 0))
        draft.set_crop(selected or _first_crop(source, seen))
        return draft

    @property
    def grid(self) -> Grid:
        is_whole = self.crop == self.source.grid.box
        return self.source.grid if is_whole else Grid(self.crop.width, self.crop.height, Edge.WALLS)

    @property
    def board(self) -> Box:
        return Box.centred(self.crop.width, self.crop.height)

    @property
    def drawn(self) -> Snapshot:
        cells = CellSet.from_bitmap(self.source.cells.read(self.crop), self.board.x, self.board.y)
        return Snapshot(cells, self.source.rule, self.grid)

    @property
    def start(self) -> Snapshot:
        drawn = self.drawn
        return replace(drawn, cells=drawn.cells.without(self.area)) if self.empties_area else drawn

    @property
    def needs_target(self) -> bool:
        return self.purpose.kind in ("hits", "keeps")

    @property
    def target(self) -> CellSet:
        """The marked box to hit, or the live squares in it to protect."""
        if not (self.needs_target and (box := self.target_box)):
            return NO_CELLS
        if self.purpose.kind == "keeps":
            return self.start.cells.inside(box)
        return CellSet.from_bitmap(NO_CELLS.read(box) + 1, box.x, box.y)

    @property
    def target_request(self) -> str:
        if self.purpose.kind == "hits":
            return "Drag across the empty squares that pupils must reach."
        return "Drag across the live squares that pupils must protect."

    @property
    def can_use_all(self) -> bool:
        return (room := self.source.grid.box) is not None and max(room[2:]) <= LARGEST_SIDE

    @property
    def most_budget(self) -> int:
        return min(self.area.area, MOST_BUDGET)

    @property
    def sentence(self) -> str:
        return self.purpose.sentence.format(pluralise(self.number, "step"))

    def set_crop(self, box: Box) -> None:
        width, height = (max(MIN_SIDE, min(LARGEST_SIDE, side)) for side in box[2:])
        wanted = Box.centred(width, height).moved(*box.centre)
        crop = _slid_into(wanted, self.source.grid.area_around(wanted))
        if crop != self.crop:
            self.crop, self.target_box, self.answer, self.empties_area = crop, None, NO_CELLS, False
            self.area = Box.centred(min(6, crop.width), min(6, crop.height))

    def set_area(self, box: Box) -> None:
        self.area = _slid_into(box, self.board)
        if self.empties_area:
            self.set_emptying(True)

    def set_target(self, box: Box) -> None:
        self.target_box = _slid_into(box, self.board)

    def set_emptying(self, empties: bool) -> None:
        self.empties_area = empties
        self.answer = self.drawn.cells.inside(self.area) if empties else NO_CELLS
        self.budget = max(self.budget, self.answer.population)

    def choose(self, purpose: Purpose) -> None:
        self.purpose, self.number = purpose, purpose.usual

    def to_solve(self) -> Puzzle:
        """For the teacher, with three stars for any pass. One that passes with nothing drawn is refused."""
        if self.needs_target and not self.target.population:
            raise LifeglowError("There is no target yet.")
        is_picture = self.purpose.kind == "becomes"
        challenge = self._challenge(self.target if self.needs_target else None, "grows" if is_picture else "")
        if is_picture:
            goal = f"Draw a start. What it is after {pluralise(self.number, 'step')} becomes the picture to match."
            return replace(challenge, goal=goal, shown=usual_view(Trial("becomes", self.number), self.area))
        idle = judge(challenge, challenge.start)
        if challenge.aim.measure is not Measure.SQUARES:
            return replace(challenge, thresholds=(idle.score + 1,) * 3)
        if idle.stars:
            raise LifeglowError("The board does that with nothing drawn. Change the goal, or go back.")
        return challenge

    def solved(self) -> Puzzle:
        """With the teacher's answer as its solution."""
        challenge = self.to_solve()
        solution = replace(challenge.start, cells=challenge.start.cells ^ self.answer)
        if self.purpose.kind == "becomes":
            world = make_world(solution)
            world.step(self.number)
            challenge = self._challenge(world.cells())
            if judge(challenge, challenge.start).stars:
                raise LifeglowError("Your squares make no difference to the picture. Draw some that do.")
        verdict = judge(challenge, solution)
        if not verdict.stars:
            raise LifeglowError(f"Your answer does not pass. {verdict.words}")
        best, easiest = verdict.score, challenge.thresholds[0]
        if challenge.aim.measure is Measure.SQUARES:
            stars = easiest, (easiest + best) // 2, best
        else:  # a third and two thirds of the way from doing nothing
            stars = easiest + (best - easiest) // 3, easiest + 2 * (best - easiest) // 3, best
        return replace(challenge, thresholds=stars, solution=solution)

    def finished(self) -> Puzzle:
        if not (title := tidied(self.title, LONGEST_TITLE)):
            raise LifeglowError("Give the puzzle a title.")
        challenge, hint = self.solved(), tidied(self.hint, LONGEST_HINT)
        return replace(
            challenge,
            id=f"puzzle:{puzzle_key(challenge)}",
            title=title,
            goal=tidied(self.words, LONGEST_WORDS) or self.sentence,
            hints=(Hint(hint),) if hint else (),
        )

    def _challenge(self, target: CellSet | None, kind: str = "") -> Puzzle:
        if target and target.population > _LARGEST_TARGET:
            raise LifeglowError(
                f"The target is too large to outline: the limit is {_LARGEST_TARGET} squares."
            )
        start, aim, budget = self.start, AIMS[self.purpose.aim], min(self.budget, self.most_budget)
        kind = kind or self.purpose.kind
        period = self.number if kind == "repeats" else self._beat() if kind == "keeps" else 1
        trial = Trial(kind, self.number, period)
        return Puzzle(
            id="draft",
            title="Solve it yourself",
            summary=self.sentence,
            goal=self.sentence,
            start=start,
            board=self.board,
            picture=replace(start, cells=start.cells | (target or NO_CELLS)),
            area=self.area,
            budget=budget,
            target=target,
            speed=DEFAULT_SPEED,
            hints=(),
            trial=trial,
            aim=aim,
            thresholds=(budget if aim.measure is Measure.SQUARES else 0,) * 3,
            solution=None,
            wrong=None,
            shown=usual_view(trial, self.area),
        )

    def _beat(self) -> int:
        """How often the protected squares come back by themselves, so that a blinker can be one."""
        world = make_world(replace(self.start, cells=self.target))
        (_, first), *later = boards_of(world, self.board, min(self.number, _LONGEST_BEAT))
        return next((step for step, board in later if (board == first).all()), 1)


def _first_crop(source: Snapshot, seen: Box | None) -> Box:
    """All of a small grid, and else the live squares in view with room round them."""
    room = source.grid.box
    if room and max(room[2:]) <= _KEPT_WHOLE:
        return room
    busy = (source.cells.inside(seen) if seen else source.cells).bounds
    wanted = (busy or Box(*(seen.centre if seen else (0, 0)), 1, 1)).grown(_MARGIN)
    return Box.centred(*(min(side, _USUAL_SIDE) for side in wanted[2:])).moved(*wanted.centre)


def _slid_into(box: Box, room: Box) -> Box:
    width, height = min(box.width, room.width), min(box.height, room.height)
    x, y = max(room.x, min(box.x, room.right - width)), max(room.y, min(box.y, room.bottom - height))
    return Box(x, y, width, height)
