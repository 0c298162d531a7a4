"""The sparks, sounds and words that accompany a shot."""

from ...base.geometry import Position
from ...sound import Cue
from ..sides import Side
from ..stage import Stage
from .board import VIEW
from .game import Attempt
from .playback import ShotPlayback

VIEW_CENTRE = VIEW.width / 2, VIEW.height / 2


def show_hit(stage: Stage, playback: ShotPlayback, struck: int, position: Position) -> None:
    flight, count = playback.flight, playback.struck_count
    stage.effects.burst(position, Side.NEUTRAL, 14 + 4 * min(6, count))
    stage.play_sound(Cue.HIT, min(10, 2 * count - 2), position[0])
    if count > 1 and not flight.is_out_of_bounds and not flight.final_cells & struck:
        stage.effects.float_text(position, f"×{count}", None, 22 + 3 * min(6, count))


def show_result(stage: Stage, playback: ShotPlayback, attempt: Attempt, target: Position) -> None:
    effects, removed = stage.effects, attempt.objects_removed
    if playback.flight.is_out_of_bounds:
        effects.float_text(VIEW_CENTRE, "Out of bounds", Side.FOE, 34)
        effects.shake(10)
        stage.play_sound(Cue.BLAST)
    elif not attempt.board:
        (x, y), stars = VIEW_CENTRE, attempt.score.stars
        for offset in range(-stars, stars + 1, 2):
            effects.burst((x + 6 * offset, y), Side.PRIZE, 30, 150)
        effects.float_text(VIEW_CENTRE, "Cleared!", None, 40)
        stage.play_sound(Cue.FANFARE, 2 * stars)
    elif removed > 0:
        praise = "Clean!" if removed == 1 else f"{removed} in one!"
        text = praise if removed == playback.struck_count else f"{removed} fewer"
        effects.float_text(target, text, Side.FRIEND, 26)
    else:
        effects.shake(4)
        stage.play_sound(Cue.THUD)
