"""Chooses Guard's hint line."""

from ..controls import InputDevice
from .collisions import Event, EventKind
from .game import Guard
from .pieces import Piece

_READING_SECONDS, _ADVICE_SECONDS = 4.5, 14
_LESSON_WAVES = {Piece.BLOCK: 1, Piece.BOAT: 4}
_FIRST_GLIDER = {
    InputDevice.MOUSE: "A glider is coming for a hive! Click in its lane to drop a block.",
    InputDevice.KEYS: "A glider is coming! Steer into its lane with the arrows, and press Space.",
    InputDevice.GAMEPAD: "A glider is coming! Steer into its lane with the stick, and press A.",
}
_CHOOSE_BOAT = {
    InputDevice.MOUSE: "Too many gliders for blocks alone. Choose the boat above, or right-click.",
    InputDevice.KEYS: "Too many gliders for blocks alone. Press 2 to choose the boat.",
    InputDevice.GAMEPAD: "Too many gliders for blocks alone. Press a shoulder button to choose the boat.",
}
_AIM_BOAT = "Put the boat where the lanes cross, so that both gliders get a tick."
_AFTER_FIRST_CLEAN_HITS = (
    "Clean! The glider and the block both vanish.",
    "Every three ships that you stop raise your multiplier.",
)
_AFTER_EVENT = {
    EventKind.SHIELD_DOWN: "The shield is down. Drop a block into the gun!",
    EventKind.GUN_BROKEN: "Knocked out! If you had lost a life, you win it back.",
    EventKind.GUN_LEAVING: "The gun is about to leave. Break it now, or never!",
    EventKind.GUN_LEFT: "The gun got away.",
}


class Hints:
    def __init__(self, furthest_wave: int) -> None:
        # Time waits for a new player to place each of these, until they have been past its wave.
        self.untaught = {wave: piece for piece, wave in _LESSON_WAVES.items() if furthest_wave <= wave}
        self._lessons = [] if furthest_wave else list(_AFTER_FIRST_CLEAN_HITS)
        self._message, self._message_end = "", 0.0

    def on_event(self, event: Event, game: Guard) -> None:
        message, seconds = _AFTER_EVENT.get(event.kind, ""), _READING_SECONDS
        if event.kind is EventKind.CLEAN and self._lessons:
            message = self._lessons.pop(0)
        elif event.kind is EventKind.HIVE_LOST and game.lives:
            message = "A hive lost is a life lost. " + (
                "One is left." if game.lives == 1 else "Two are left."
            )
        elif event.kind is EventKind.WAVE_STARTED:
            self._message, self._message_end = game.schedule.wave.advice, game.seconds + _ADVICE_SECONDS
        if message:
            self._message, self._message_end = message, game.seconds + seconds

    def line(self, game: Guard, device: InputDevice, lesson: Piece | None, chosen: Piece) -> str:
        if lesson is Piece.BOAT:
            return _AIM_BOAT if chosen is Piece.BOAT else _CHOOSE_BOAT[device]
        if game.schedule.number == 1 and not (
            game.score or game.defences or game.stock < game.schedule.wave.stock
        ):
            return _FIRST_GLIDER[device] if game.intruders else "These three hives are yours."
        if game.seconds < self._message_end and self._message:
            return self._message
        if not game.stock and any(map(game.can_take_back, game.defences)):
            verb = {
                InputDevice.MOUSE: "Click",
                InputDevice.KEYS: "Press Space on",
                InputDevice.GAMEPAD: "Press A on",
            }
            return f"{verb[device]} a piece that is in the wrong place to take it back."
        return ""
