"""The one line that Guard says at a time."""

from .game import EATER_STREAK, Event, EventKind, Guard

_READING = 4.5  # seconds
_FIRST = "A glider is coming for a hive! Click in its lane to drop a block."
_FIRST_BY_KEYS = "A glider is coming! Steer into its lane with the arrows, and press Space."
_CLEAN_HITS = (
    "Clean! A clean hit gives your block back.",
    "Stop them early, near the edge, for double points.",
    "Every three clean hits in a row raise your multiplier.",
)
_WASTED = "That block is gone. Wait for “Clean hit” before you click."
_LINES = {
    EventKind.ASH: _WASTED,
    EventKind.EXPLOSION: _WASTED,
    EventKind.EATER_EARNED: "You have earned an eater! Put it in a glider’s lane: it eats all that comes down it.",
    EventKind.SPARE_BLOCK: "Here is one spare block. Make it count.",
    EventKind.SHIELD_DOWN: "The shield is down. Drop a block into the gun!",
    EventKind.GUN_BROKEN: "Knocked out! If you had lost a hive, one grows back.",
}


class Coach:
    def __init__(self, is_new: bool) -> None:
        self.awaits_first_block = is_new
        self._lessons = list(_CLEAN_HITS) if is_new else []
        self._line, self._said_at = "", 0.0

    def hear(self, happening: Event, game: Guard) -> None:
        line, wave = _LINES.get(happening.news, ""), game.director.wave
        if happening.news is EventKind.CLEAN and self._lessons:
            line = self._lessons.pop(0)
        elif happening.news is EventKind.WAVE and wave.has_gun:
            line = "Stop its gliders until the shield drops."
        elif happening.news is EventKind.WAVE and "convoy" in wave.attacks:
            line = f"{EATER_STREAK} clean hits in a row earn an eater."
        elif happening.news is EventKind.WAVE and game.director.number == 3:
            line = "Spaceships are quick. Clip one on its side: aim for either stripe."
        if line:
            self._line, self._said_at = line, game.seconds

    def line(self, game: Guard, by_keys: bool) -> str:
        if self.awaits_first_block:
            return (
                (_FIRST_BY_KEYS if by_keys else _FIRST) if game.intruders else "These three hives are yours."
            )
        if game.seconds - self._said_at < _READING and self._line:
            return self._line
        return (
            "Click a block that is in the wrong place to take it back."
            if not game.blocks_in_hand and game.blocks
            else ""
        )
