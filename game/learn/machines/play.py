"""A player's work on one machine: the parts, undo, the runs and the best answer."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.undoable import Undoable
from ..achievements import BestResult, read_achievements, record_win
from .judging import CaseRun, Finding
from .machine import STAGES, Machine
from .parts import Part, Parts, parts_from, parts_text
from .routes import Route, RouteEnd, forecast
from .snapping import timed


class MachineTry(NamedTuple):
    own: Parts
    findings: tuple[Finding, ...]  # one for each case
    stars: int
    gap: str  # how near it came
    words: str


class MachinePlay(Undoable[Parts]):
    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self.machine, self.trouble = machine, ""
        self.best: BestResult | None = None
        try:
            self.best = read_achievements().best.get(machine.id)
        except LifeglowError as error:
            self.trouble = str(error)
        self.own = self.best_answer or ()
        self.case = len(machine.cases) - 1  # the one on the board; the last has every input on
        self.run: CaseRun | None = None
        self.findings: dict[int, Finding] = {}  # of these parts, by case
        self.verdict: MachineTry | None = None
        self.tries: list[MachineTry] = []  # each different one, the latest last
        self._given: set[int] = set()
        self.shows_answer = False

    @property
    def best_answer(self) -> Parts | None:
        if self.best and self.best.revision == self.machine.revision:
            with suppress(LifeglowError):
                if (own := parts_from(self.best.answer)) and self.machine.allows(own):
                    return own
        return None

    def routes(self, own: Parts, case: int) -> list[Route]:
        return forecast(self.machine.parts_in(self.machine.cases[case], own), self.machine.board)

    def without(self, part: Part | None) -> Parts:
        return tuple(each for each in self.own if each != part)

    def put(self, part: Part, instead_of: Part | None = None) -> Part:
        """Gives the part as it then stands, in time with the gliders."""
        others = self.without(instead_of)
        if objection := self.machine.objection(part, others):
            raise LifeglowError(objection)
        index = self.own.index(instead_of) if instead_of else len(others)
        self.change_to(timed(self.machine, (*others[:index], part, *others[index:])))
        return self.own[index]

    def remove(self, part: Part) -> None:
        self.change_to(timed(self.machine, self.without(part)))

    def start(self) -> None:
        """Run every case, from the first."""
        self.findings, self.verdict = {}, None
        self.watch(0)

    def watch(self, case: int) -> None:
        self.case, self.run = case, CaseRun(self.machine, self.machine.cases[case], self.own)

    def stop(self) -> None:
        self.run = self.verdict = None

    def step(self) -> None:
        assert self.run
        self.run.step()
        if self.run.finding and self.case not in self.findings:
            self.findings[self.case] = self.run.finding
            if self.next_case is None:
                self._announce()

    @property
    def next_case(self) -> int | None:
        return next((case for case in range(len(self.machine.cases)) if case not in self.findings), None)

    @property
    def hint(self) -> str:
        """The latest that was given and is still of use."""
        given = [index for index in self._needed_hints() if index in self._given]
        return self.machine.hints[given[-1]].text if given else ""

    def give_hint(self) -> None:
        """When the words run out, a part of the answer is outlined."""
        fresh = [index for index in self._needed_hints() if index not in self._given]
        self._given.update(fresh[:1])
        self.shows_answer = not fresh

    @property
    def outlined(self) -> Part | None:
        placed = {(part.kind, part.place, part.heading, part.is_flipped) for part in self.own}
        missing = (
            p for p in self.machine.solution if (p.kind, p.place, p.heading, p.is_flipped) not in placed
        )
        return next(missing, None) if self.shows_answer else None

    def _needed_hints(self) -> list[int]:
        reached = stages_reached(self.machine, self.own) | ({"one star"} if self.best else set())
        return [index for index, hint in enumerate(self.machine.hints) if hint.until not in reached]

    @property
    def _state(self) -> Parts:
        return self.own

    def _set_state(self, own: Parts) -> None:
        self.own, self.run, self.verdict = own, None, None
        self.findings = next((dict(enumerate(each.findings)) for each in self.tries if each.own == own), {})

    def _announce(self) -> None:
        machine, count = self.machine, len(self.own)
        findings = tuple(self.findings[case] for case in range(len(machine.cases)))
        wrong = [case for case, finding in enumerate(findings) if not finding.is_right]
        stars, gap, words = 0, pluralise(count, "part"), findings[0].words
        if not wrong:
            stars = machine.stars_for(count)
            words = f"It works, with {gap}. {'Every row is right.' if machine.inputs else words}"
            words += " It can be done with fewer." * (stars < 3)
        elif machine.inputs:
            gap = f"{len(findings) - len(wrong)} of {len(findings)} right"
            words = f"It fails with {machine.case_in_words(wrong[0])}. {findings[wrong[0]].words}"
        elif lanes := lanes_off(machine, self.routes(self.own, 0)):
            gap = f"{pluralise(lanes, 'lane')} off"
            words += f" The path was {pluralise(lanes, 'lane')} from the dotted one."
        else:
            gap = findings[0].gap
        self.verdict = MachineTry(self.own, findings, stars, gap, words)
        self.tries = [*(each for each in self.tries if each.own != self.own), self.verdict]
        try:
            if stars:
                record_win(machine.id, BestResult(stars, count, parts_text(self.own), machine.revision), -1)
                self.best = read_achievements().best.get(machine.id)
        except LifeglowError as error:
            self.trouble = str(error)


def stages_reached(machine: Machine, own: Parts) -> set[str]:
    routes = [each for case in machine.cases for each in forecast(machine.parts_in(case, own), machine.board)]
    turns = max((len(route.legs) - 1 for route in routes), default=0)
    has_crossing = any(route.fate is RouteEnd.CANCELLED for route in routes)
    reached = bool(own), turns >= 1, turns >= 2, has_crossing, lights_lamp(machine, routes), False
    return {stage for stage, is_reached in zip(STAGES, reached, strict=True) if is_reached}


def lights_lamp(machine: Machine, routes: Sequence[Route]) -> bool:
    return any(route.fate is RouteEnd.EATEN and route.part == machine.lamp for route in routes)


def lanes_off(machine: Machine, routes: Sequence[Route]) -> int:
    """From the dotted lane to the nearest stream that has been turned its way; 0 if there is none."""
    gaps = (
        abs(last.lanes_to(*part.place))
        for part in machine.fixed
        for route in routes
        if part.intake and len(route.legs) > 1 and (last := route.legs[-1].start).heading == part.heading
    )
    return min(gaps, default=0)


def outlook_in_words(machine: Machine, routes: Sequence[Route]) -> str:
    fates = {route.fate: route for route in routes}
    if not machine.inputs and (lanes := lanes_off(machine, routes)):
        return f"The path is {pluralise(lanes, 'lane')} from the dotted one."
    if crash := fates.get(RouteEnd.CRASHES):
        return f"Gliders will crash into {crash.part.title if crash.part else 'each other'}."
    if machine.is_loop:
        return "The loop is closed." if RouteEnd.LOOPS in fates else "The glider will leave the board."
    words = ["Two streams will cancel."] if RouteEnd.CANCELLED in fates else []
    if lights_lamp(machine, routes):
        words.append("The lamp will light.")
    elif machine.inputs:
        words.append("The lamp will be dark.")
    if RouteEnd.ESCAPES in fates:
        words.append("A stream will leave the board.")
    return " ".join(words) or "Every glider will be eaten."
