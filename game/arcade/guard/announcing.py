"""The sparks, floating text and sound for each of Guard's events."""

from ...sound import Cue
from ..sides import Side
from ..stage import Stage
from .board import FIELD, VIEW
from .collisions import Event, EventKind
from .game import Guard


def announce(stage: Stage, event: Event, game: Guard) -> None:
    effects, points = stage.effects, f"+{event.points:,}"
    x, y = position = FIELD.middle(event.cells) if event.cells else (VIEW.width / 2, VIEW.height / 2 - 2)
    match event.kind:
        case EventKind.WARNING:
            lane = event.intruders[0].lane
            stage.play_sound(Cue.WARN, 0 if lane.ship.is_glider else 5, lane.x)
        case _ if event.free_stops:
            effects.burst(position, Side.PRIZE, 36, 110)
            effects.float_text(position, f"Two jobs! {points}", Side.PRIZE, 26)
            stage.play_sound(Cue.STAR, 2, x)
        case EventKind.CLEAN | EventKind.TURNED:
            effects.burst(position, Side.FRIEND, 14 + 2 * game.multiplier)
            effects.float_text(position, points, size=20 + game.multiplier)
            stage.play_sound(Cue.HIT, (game.streak - 1) % 10, x)
        case EventKind.ASH | EventKind.EXPLOSION:
            is_ash = event.kind is EventKind.ASH
            effects.float_text(position, f"Ash {points}" if is_ash else "Boom!")
            effects.shake(0 if is_ash else 5)
            stage.play_sound(Cue.THUD if is_ash else Cue.BLAST, x=x)
        case EventKind.HIVE_LOST:
            effects.burst(position, Side.PRIZE, 46, 130)
            effects.shake(15)
            stage.play_sound(Cue.LOSS, x=x)
        case EventKind.GUN_BROKEN:
            for dx in (-12, 0, 12):
                effects.burst((x + dx, y), Side.FOE, 40, 150)
            effects.float_text(position, points, Side.PRIZE, 40)
            effects.shake(12)
            stage.play_sound(Cue.BLAST)
        case EventKind.GUN_LEAVING:
            stage.play_sound(Cue.WARN, 7, x)
        case EventKind.GUN_LEFT:
            effects.ring(position, Side.FOE, 160)
            effects.float_text(position, "The gun got away", size=26)
            stage.play_sound(Cue.THUD, x=x)
        case EventKind.WAVE_STARTED:
            effects.float_text(position, game.schedule.wave.title, size=34)
        case EventKind.WAVE_CLEARED:
            spare = f", {game.stock} to spare" if game.stock else ""
            effects.float_text(position, f"Wave cleared{spare}  {points}", Side.PRIZE, 32)
            stage.play_sound(Cue.FANFARE, 3)
        case EventKind.SHIELD_DOWN:
            stage.play_sound(Cue.STAR)
