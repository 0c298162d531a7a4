"""What Harvest says: names, what a seed leaves, and the line under the field that teaches the game."""

from collections import Counter, deque
from enum import Enum
from functools import lru_cache

from ...base.counts import pluralise
from ...world.analysis.collisions.wording import capitalised, object_noun, plural
from ...world.analysis.objects.names import describe_kind, entry_for_code
from ...world.rules.names import rule_name
from ...world.rules.rule import Rule
from ..controls import InputDevice
from .bee import EventKind, ticks
from .bosses import BOSSES
from .run import Run
from .season import Season
from .seeds import MAX_BURN_STEPS, Growth, crop_points

_LINE_TICKS = ticks(3.8)
_MAX_KINDS = 4
_FLY = {
    InputDevice.MOUSE: "Move the mouse to fly",
    InputDevice.FINGER: "Drag to fly",
    InputDevice.KEYS: "Fly with the arrow keys",
    InputDevice.GAMEPAD: "Fly with the stick",
}
_SOW = {
    InputDevice.MOUSE: "Click to sow",
    InputDevice.FINGER: "Tap a seed below to sow",
    InputDevice.KEYS: "Press Space to sow",
    InputDevice.GAMEPAD: "Press A to sow",
}
_CHOOSE = {
    InputDevice.MOUSE: "The wheel or a number key chooses a seed.",
    InputDevice.FINGER: "A second finger can sow while you fly.",
    InputDevice.KEYS: "The number keys, or Q and E, choose a seed.",
    InputDevice.GAMEPAD: "The shoulder buttons choose a seed.",
}
_DASH = {
    InputDevice.MOUSE: "Right-click to dash.",
    InputDevice.FINGER: "Tap the arrows below to dash.",
    InputDevice.KEYS: "Press X to dash.",
    InputDevice.GAMEPAD: "Press X to dash.",
}
_BOSS_LINES = {
    "puffer": "A puffer is coming down the red lane. The crops that it drops score double.",
    "gun": "A glider gun is landing. Sow a seed whose footprint touches it.",
    "replicator": "This shape copies itself. When a ring turns green, fly in to place one square.",
}


@lru_cache(maxsize=256)
def crop_name(apgcode: str, rule: Rule) -> str:
    entry = entry_for_code(apgcode, rule)
    return entry.name if entry else describe_kind(apgcode)


def describe_burn(growth: Growth, speed: float) -> str:
    """Say how long a seed burns at a speed, which is in generations a second."""
    if growth.burn_steps is None:
        return f"Burns for over {int(MAX_BURN_STEPS / speed)} s"
    return f"Burns {growth.burn_steps / speed:.1f} s ({pluralise(growth.burn_steps, 'step')})"


def describe_season(season: Season) -> str:
    """Sum up a season that has ended."""
    parts = [f"+{season.scorer.points:,}", "order filled" if "o" in season.result else "order not filled"]
    if season.boss.needed:
        parts.append("goal met" if season.boss.is_beaten else "goal missed")
    return " · ".join(parts)


def describe_next(run: Run) -> str:
    goal = BOSSES[run.plan.boss].goal
    if run.plan.rule not in (None, run.rule):
        return f"Next: {run.plan.name}, under another rule. Some of your seeds will be swapped."
    return f"Next: {run.plan.name}." + (f" {goal}, and win a life back." if goal else "")


def describe_harvest(growth: Growth, rule: Rule) -> str:
    """Return a phrase such as "2 ponds, 6 blocks, 5 blinkers", with the most valuable first."""
    if growth.burn_steps is None:
        return "A wildfire, rich but risky"
    counts = Counter[str]()
    for code in (*sorted(growth.harvest, key=lambda code: (-crop_points(code), code)), *growth.ships):
        counts[object_noun(code, rule)] += growth.harvest[code] + growth.ships[code]
    kinds = list(counts.items())
    shown = kinds if len(kinds) <= _MAX_KINDS else kinds[: _MAX_KINDS - 1]
    parts = [f"{count} {noun if count == 1 else plural(noun)}" for noun, count in shown]
    if rest := sum(count for _, count in kinds[len(shown) :]):
        parts.append(f"{rest} more")
    return capitalised(", ".join(parts) or "nothing")


class Hints:
    """Chooses the line under the field. Each lesson is given once a run, when its subject first comes up."""

    def __init__(self, is_beginner: bool) -> None:
        self._is_beginner = is_beginner
        self._lessons = set(_BOSS_LINES.values())
        self._given: set[str] = set()
        self._waiting: deque[str] = deque()
        self._line, self._until = "", 0

    def start_season(self, season: Season) -> None:
        self._waiting.clear()
        self._line, self._until = _BOSS_LINES.get(season.plan.boss, ""), ticks(8)
        if season.rule != season.run.rule:
            self._waiting.append(
                f"This season’s rule is {rule_name(season.rule)}. Seeds that die under it are swapped."
            )

    def say(self, line: str) -> None:
        if not self._waiting:  # News that had to wait would come too late to mean anything.
            self._waiting.append(line)

    def on_tick(self, season: Season, device: InputDevice) -> None:
        if season.traits.dash_cells:
            self._once("dash", _DASH[device])
        if self._is_beginner and not season.is_practice:
            self._teach(season, device)
        if season.now >= self._until or not self._line:
            self._line = self._waiting.popleft() if self._waiting else ""
            self._until = season.now + _LINE_TICKS

    def is_teaching(self, season: Season) -> bool:
        return season.is_practice or season.is_overtime or self._line in self._lessons

    def line(self, season: Season, device: InputDevice, chosen: int, is_crowded: bool) -> str:
        if season.is_practice:
            return practice_step(season).value.format(fly=_FLY[device], sow=_SOW[device])
        if season.is_overtime:
            return "The season goes on until both are stopped. Fly into a green ring."
        if self._line:
            return self._line
        seed, growth = season.sower.seeds[chosen], season.sower.growths[chosen]
        if season.sower.regrow_seconds[chosen]:
            return "Your seeds are regrowing."
        if not season.ripens_in_time(chosen):
            return f"{seed.name} would not ripen before the season ends."
        if is_crowded and growth.crops:
            return f"{seed.name} has too little room here for a perfect crop."
        return f"{seed.name}: {describe_harvest(growth, season.rule).lower()}."

    def _teach(self, season: Season, device: InputDevice) -> None:
        self._once(
            "clock", "The clock has started. Sow and pick all you can, and mind the fire.", is_urgent=True
        )
        for event in season.events:
            if event.kind is EventKind.WARNED:
                self._once("wild", "A red ring warns of a wild seed. It leaves crops too.", is_urgent=True)
            elif event.kind is EventKind.STUNG:
                self._once(
                    "sting", "Stung! The bees at the top are the lives that you have left.", is_urgent=True
                )
            elif event.kind is EventKind.SHIELDED:
                self._once(
                    "coat", "Your blue coat took that sting. The next will cost a life.", is_urgent=True
                )
        self._once("room", "Sow where the patch is green. With room, a seed’s crops score double.")
        self._once("daring", "A crop near fire is a daring pick. It scores ×3, and raises your multiplier.")
        if season.has_coat:
            self._once("coat on", "Your blue ring is a coat. It takes one sting for you.")
        self._once("choose", _CHOOSE[device])
        if not season.order.is_filled and not self._waiting:
            self._once("order", "The order, at the bottom right, pays a bonus for its shapes.")
        if len(season.ripe_crops()) < len(season.field.crops):
            self._once("unripe", "Green shapes are not ripe. Their fire will come back.")
        if season.scorer.multiplier > 1 and not self._waiting and season.now >= self._until:
            self._once("chain", "Keep picking, or your multiplier runs out.")

    def _once(self, subject: str, line: str, is_urgent: bool = False) -> None:
        if subject not in self._given:
            self._given.add(subject)
            self._lessons.add(line)
            (self._waiting.appendleft if is_urgent else self._waiting.append)(line)
            self._until *= not is_urgent


class PracticeStep(Enum):
    """The steps that come before a new player's first season, with the line for each."""

    FLY = "You are the bee. {fly}, and pick a gold shape."
    SOW = "{sow}. Left alone, the seed burns only the patch round you."
    GET_CLEAR = "Now fly clear! It is about to burst into fire."
    WAIT = "Red fire stings. Wait for it to burn out."
    PICK = "Pick what the fire has left."


def practice_step(season: Season) -> PracticeStep:
    if season.plantings:
        return PracticeStep.GET_CLEAR
    if season.field.fire:
        return PracticeStep.WAIT
    if any(crop.ripened_at for crop in season.field.crops):
        return PracticeStep.PICK
    return PracticeStep.SOW if season.scorer.picked or season.has_sown else PracticeStep.FLY
