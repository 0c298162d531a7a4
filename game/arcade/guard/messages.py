"""Chooses Guard's hint line."""

from .game import HITS_TO_EARN_EATER, Event, EventKind, Guard

_READING_SECONDS = 4.5
_FIRST_SPACESHIP_WAVE = 3
_FIRST_GLIDER = "A glider is coming for a hive! Click in its lane to drop a block."
_FIRST_GLIDER_BY_KEYS = "A glider is coming! Steer into its lane with the arrows, and press Space."
_AFTER_FIRST_CLEAN_HITS = (
    "Clean! A clean hit gives your block back.",
    "Stop them early, near the edge, for double points.",
    "Every three clean hits in a row raise your multiplier.",
)
_BLOCK_WASTED = "That block is gone. Wait for “Clean hit” before you click."
_AFTER_EVENT = {
    EventKind.ASH: _BLOCK_WASTED,
    EventKind.EXPLOSION: _BLOCK_WASTED,
    EventKind.EATER_EARNED: (
        "You have earned an eater! Put it in a glider’s lane: it eats all that comes down it."
    ),
    EventKind.SPARE_BLOCK: "Here is one spare block. Make it count.",
    EventKind.SHIELD_DOWN: "The shield is down. Drop a block into the gun!",
    EventKind.GUN_BROKEN: "Knocked out! If you had lost a hive, one grows back.",
}


class Hints:
    def __init__(self, is_new_player: bool) -> None:
        self.awaits_first_block = is_new_player
        self._lessons = list(_AFTER_FIRST_CLEAN_HITS) if is_new_player else []
        self._message, self._message_time = "", 0.0

    def on_event(self, event: Event, game: Guard) -> None:
        message, wave = _AFTER_EVENT.get(event.kind, ""), game.schedule.wave
        if event.kind is EventKind.CLEAN and self._lessons:
            message = self._lessons.pop(0)
        elif event.kind is EventKind.WAVE_STARTED:
            if wave.has_gun:
                message = "Stop its gliders until the shield drops."
            elif "convoy" in wave.attacks:
                message = f"{HITS_TO_EARN_EATER} clean hits in a row earn an eater."
            elif game.schedule.number == _FIRST_SPACESHIP_WAVE:
                message = "Spaceships are quick. Clip one on its side: aim for either stripe."
        if message:
            self._message, self._message_time = message, game.seconds

    def line(self, game: Guard, by_keys: bool) -> str:
        if self.awaits_first_block and not game.intruders:
            return "These three hives are yours."
        if self.awaits_first_block:
            return _FIRST_GLIDER_BY_KEYS if by_keys else _FIRST_GLIDER
        if self._message and game.seconds - self._message_time < _READING_SECONDS:
            return self._message
        if game.blocks and not game.blocks_in_hand:
            return "Click a block that is in the wrong place to take it back."
        return ""
