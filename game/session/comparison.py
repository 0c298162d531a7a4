"""Side by side: the same start under a second rule, kept in step with the player's world."""

from time import perf_counter

from ..base.errors import LifeglowError
from ..world.engines.factory import make_world
from ..world.engines.world import World
from ..world.patterns.converting import convert_to_rule
from ..world.patterns.snapshot import Snapshot
from ..world.rules.abilities import why_not_on_grid
from ..world.rules.rule import Rule
from .events import Event, Leaving, Stepped
from .mode import Mode
from .permissions import EXPERIMENTING, PARTS, PASTING, PRECISION
from .session import Session

_REMEMBERED = 400  # points on the graph
_ECHOED_AREA, _ECHOED_GENERATIONS = 256 * 256, 100_000
_STRIDE_SHARE = 40  # catching up stops to count after each such part of the way so far
_WORK_PER_FRAME = 0.05  # seconds, shared by the two worlds


class Comparison(Mode):
    """It lies over the board's own mode, and a command needs the leave of both."""

    allowed = EXPERIMENTING | PRECISION | PARTS | PASTING | {"census", "soup search"}

    def __init__(self, session: Session, rule: Rule) -> None:
        if rule.is_one_dimensional != session.world.rule.is_one_dimensional:
            raise LifeglowError("A one-dimensional rule can be compared only with another.")
        self.rule, start = rule, _last_edit(session)
        self.follower = Session(convert_to_rule(start, rule))
        self.follower.history.budget = 0  # it never goes back by itself
        self._echo: World | None
        self._count_from(start)
        super().__init__(session)

    @property
    def is_in_step(self) -> bool:
        return self.follower.world.generation == self.session.world.generation

    def update(self, now: float) -> bool:
        if self.is_in_step:
            return False
        deadline, target = perf_counter() + _WORK_PER_FRAME, self.session.world.generation
        if target - self.origin > _ECHOED_GENERATIONS:
            self._echo = None
        while True:
            here = self.follower.world.generation
            stop = here + 1 + (here - self.origin) // _STRIDE_SHARE if self._echo else target
            self.follower.go_to(min(stop, target))
            self.follower.tick(now)
            self._count()
            if self.is_in_step or perf_counter() > deadline:
                return True

    def on(self, event: Event) -> None:
        world = self.session.world
        if isinstance(event, Stepped) and self.follower.world.generation == world.generation - 1:
            self.follower.step()
            self._count()
        elif world.rule.is_one_dimensional != self.rule.is_one_dimensional or why_not_on_grid(
            self.rule, world.grid
        ):
            self.close()
        elif not isinstance(event, Stepped | Leaving):
            start = _last_edit(self.session)
            self.follower.load(convert_to_rule(start, self.rule))
            self._count_from(start)

    def _count_from(self, start: Snapshot) -> None:
        self.origin, box = start.generation, start.grid.box
        self.counts = {start.generation: (start.population, self.follower.world.population)}  # by generation
        # Turbo skips generations, so a small world is run again to learn its populations on the way.
        self._echo = make_world(start) if box and box.area <= _ECHOED_AREA else None

    def _count(self) -> None:
        generation, left = self.follower.world.generation, self._echo or self.session.world
        if self._echo:
            self._echo.step(generation - self._echo.generation)
        if left.generation == generation:
            self.counts[generation] = left.population, self.follower.world.population
        if len(self.counts) > 2 * _REMEMBERED:
            span = max(self.counts) - self.origin
            kept = {(each - self.origin) * _REMEMBERED // span: each for each in self.counts}
            self.counts = {each: self.counts[each] for each in (self.origin, *kept.values())}


def _last_edit(session: Session) -> Snapshot:
    return session.snapshot() if session.is_drawing else session.history.now.run.snapshots[0]
