"""Side by side: the same start runs under a second rule, in step with the player's world."""

from time import perf_counter

from ..base.errors import LifeglowError
from ..world.engines.factory import make_world
from ..world.engines.world import World
from ..world.patterns.converting import convert_to_rule
from ..world.patterns.snapshot import Snapshot
from ..world.rules.abilities import why_not_on_grid
from ..world.rules.rule import Rule
from .events import AboutToReplace, Event, Stepped
from .mode import Mode
from .permissions import EXPERIMENTING, CommandGroup
from .session import Session

_GRAPH_POINTS = 400
_MAX_REPLAY_AREA, _MAX_REPLAY_GENERATIONS = 256 * 256, 100_000
_STRIDE_DIVISOR = 40  # While catching up, the populations are recorded each time the run grows by 1/40.
_WORK_SECONDS_PER_FRAME = 0.05  # The two worlds share this time.


class Comparison(Mode):
    """A mode on top of the board's own. A command is available only if both modes allow it."""

    allowed = EXPERIMENTING | {CommandGroup.EXTRA_TOOLS}

    def __init__(self, session: Session, rule: Rule) -> None:
        if rule.is_one_dimensional != session.world.rule.is_one_dimensional:
            raise LifeglowError("A one-dimensional rule can be compared only with another.")
        self.rule, start = rule, _last_edit(session)
        self.follower = Session(convert_to_rule(start, rule))
        self.follower.history.budget = 0  # It never goes back by itself.
        self._replay: World | None
        self._restart_counts(start)
        super().__init__(session)

    @property
    def is_in_step(self) -> bool:
        return self.follower.world.generation == self.session.world.generation

    def update(self, now: float) -> bool:
        if self.is_in_step:
            return False
        deadline, target = perf_counter() + _WORK_SECONDS_PER_FRAME, self.session.world.generation
        if target - self.first_generation > _MAX_REPLAY_GENERATIONS:
            self._replay = None
        while True:
            reached = self.follower.world.generation
            stride = 1 + (reached - self.first_generation) // _STRIDE_DIVISOR
            self.follower.go_to(min(reached + stride, target) if self._replay else target)
            self.follower.tick(now)
            self._record_counts()
            if self.is_in_step or perf_counter() > deadline:
                return True

    def on_event(self, event: Event) -> None:
        world = self.session.world
        differs_in_dimensions = world.rule.is_one_dimensional != self.rule.is_one_dimensional
        if isinstance(event, Stepped) and self.follower.world.generation == world.generation - 1:
            self.follower.step()
            self._record_counts()
        elif differs_in_dimensions or why_not_on_grid(self.rule, world.grid):
            self.close()
        elif not isinstance(event, Stepped | AboutToReplace):
            start = _last_edit(self.session)
            self.follower.load(convert_to_rule(start, self.rule))
            self._restart_counts(start)

    def _restart_counts(self, start: Snapshot) -> None:
        self.first_generation, box = start.generation, start.grid.box
        # This maps a generation to the populations of the two worlds.
        self.counts = {start.generation: (start.population, self.follower.world.population)}
        # Turbo skips generations, so a small world is run again to learn its populations on the way.
        self._replay = make_world(start) if box and box.area <= _MAX_REPLAY_AREA else None

    def _record_counts(self) -> None:
        """Record both populations at the follower's generation, and thin the graph if it has grown long."""
        generation, leader = self.follower.world.generation, self._replay or self.session.world
        if self._replay:
            self._replay.step(generation - self._replay.generation)
        if leader.generation == generation:
            self.counts[generation] = leader.population, self.follower.world.population
        if len(self.counts) > 2 * _GRAPH_POINTS:
            span = max(self.counts) - self.first_generation
            thinned = {(each - self.first_generation) * _GRAPH_POINTS // span: each for each in self.counts}
            self.counts = {each: self.counts[each] for each in (self.first_generation, *thinned.values())}


def _last_edit(session: Session) -> Snapshot:
    """Return the world as the last edit left it."""
    return session.snapshot() if session.is_mid_stroke else session.history.now.run.snapshots[0]
