"""Duel's hint line, its results in words, and what the birds say."""

from typing import NamedTuple

from ...base.counts import format_signed
from ..controls import InputDevice
from ..sides import Side
from .board import other
from .bots import FIRST_TO_SEE_TWO_STEPS, Opponent, next_opponent
from .game import QUICK_WIN_TURNS, TURNS, Duel, MoveResult
from .playback import DuelPlayback
from .review import Review

_DANGEROUSLY_FEW_CELLS = 4
_VERBS_TO_LOOK_AND_PLAY = {
    InputDevice.MOUSE: ("Point at", "Click"),
    InputDevice.FINGER: ("Tap", "Tap again"),
    InputDevice.KEYS: ("Use the arrows to visit", "Press Space"),
    InputDevice.GAMEPAD: ("Steer to", "Press A"),
}
_LESSONS_BY_TURN = {
    2: "Small marks are about to be born. Anything with a hole is about to die.",
    3: "You can remove any live square, even theirs. It may start a collapse.",
    4: f"Wipe the {{rivals}} out, or have more after {TURNS} turns.",
    5: "A newborn takes the side of most of its three parents.",
    6: "Missed a move? {review} to see it again.",
}
_WAYS_TO_REVIEW = {
    InputDevice.MOUSE: "Point at the other side’s card, or hold L,",
    InputDevice.FINGER: "Hold the other side’s card",
    InputDevice.KEYS: "Hold L",
    InputDevice.GAMEPAD: "Hold X",
}


class Sayings(NamedTuple):
    greeting: str
    glad: tuple[str, ...]
    worried: tuple[str, ...]
    won: str
    lost: str


SAYINGS = {
    "Chick": Sayings(
        "Is this a seed?",
        ("Did I do that?", "Cheep cheep!", "Ooh, circles!"),
        ("Eep!", "Where did they go?", "Mum!"),
        "I won? What is winning?",
        "That was fun! Now try Robin.",
    ),
    "Robin": Sayings(
        "Quick, quick!",
        ("Early bird!", "Hop, hop, ha!", "Got a worm!"),
        ("Oops. Too quick.", "My feathers!", "Missed that."),
        "The early bird gets the board.",
        "Perhaps I should look before I hop.",
    ),
    "Magpie": Sayings(
        "Nice squares. Yours?",
        ("Mine!", "Shiny!", "Finders keepers."),
        ("Thief!", "Give those back!", "I wanted those."),
        "Mine, mine, all mine.",
        "Keep them. They were not that shiny.",
    ),
    "Heron": Sayings(
        "I can wait.",
        ("As I foresaw.", "Patience pays.", "Snap."),
        ("A ripple.", "Most unexpected.", "Hm. Slippery."),
        "A big gain now can starve a step later.",
        "You saw further than I did.",
    ),
    "Owl": Sayings(
        "Whoo dares?",
        ("I thought you might.", "Just so.", "Whoo is next?"),
        ("Whoo taught you?", "Interesting.", "I blinked."),
        "Small groups are easy prey. Spread out.",
        "The wood has a new wise one.",
    ),
}


def hint_line(
    playback: DuelPlayback,
    preview: MoveResult | None,
    device: InputDevice,
    is_new_player: bool,
    sees_two_steps: bool = False,
) -> str:
    game, (look, play) = playback.game, _VERBS_TO_LOOK_AND_PLAY[device]
    rivals = "circles" if game.mover is Side.FRIEND else "squares"
    if game.is_over:
        return ""
    if playback.current_move and playback.is_bird(playback.current_move.side):
        return _describe_move(playback, playback.current_move) if playback.flight_progress == 1 else ""
    if playback.reviewed_move:
        return _describe_move(playback, playback.reviewed_move)
    if not playback.awaits_player:
        return ""
    if preview and preview.after.winner is other(game.mover):
        return "Careful! That move loses the game."
    if preview and preview.after.winner:
        return f"That move wins! {play}."
    if playback.bird and game.can_wipe_out:
        return "There is a move that wins right now. Can you find it?"
    if preview and not preview.after.is_over and preview.after.count(game.mover) <= _DANGEROUSLY_FEW_CELLS:
        return f"Careful! That leaves you only {preview.after.count(game.mover)}."
    if preview and preview.is_reborn and device is not InputDevice.FINGER:
        return f"Remove this one, and a {_piece_at(preview)} is born in its place at once."
    if sees_two_steps and (line := _two_steps_line(playback, preview, device)):
        return line
    if preview and (device is InputDevice.FINGER or (is_new_player and game.turn == 1)):
        action = "add a square here" if preview.adds_cell else "remove this one"
        if preview.gain > 0:
            return f"{play} to {action}. That gains you {preview.gain} when the world steps."
        return f"{play} to {action}, or look for a move with a plus."
    if game.turn == 1 and not (playback.bird and playback.last_move):
        return f"Outgrow the {rivals}! {look} any place to see what a move there would do."
    if game.turn == TURNS:
        return "Last turn! Whoever has more after it wins."
    if is_new_player and preview and game.turn in _LESSONS_BY_TURN:
        return _LESSONS_BY_TURN[game.turn].format(review=_WAYS_TO_REVIEW[device], rivals=rivals)
    if playback.last_move:
        return _describe_move(playback, playback.last_move)
    if not preview:
        return f"Your duel goes on. {look} any place to see what a move there would do."
    return "Add one square or remove one. Then the world steps."


def describe_result(playback: DuelPlayback) -> tuple[str, str]:
    """Return a title, and how the game was decided."""
    game, winner = playback.game, playback.game.winner
    if winner is None:
        return "A draw", "Both sides died out together." if game.is_wipe_out else "Level after the last turn."
    title = f"{playback.name_of(winner)} {'wins' if playback.is_bird(winner) else 'win!'}"
    if game.is_wipe_out:
        how = f"{game.count(winner)} to nil: a wipe-out in turn {game.turn}."
    else:
        how = f"{game.count(winner)} to {game.count(other(winner))} after {TURNS} turns."
    next_goals = {1: " A wipe-out earns two stars.", 2: f" Do it by turn {QUICK_WIN_TURNS} for three stars."}
    if game.stars and playback.bird and next_opponent(playback.bird) == FIRST_TO_SEE_TWO_STEPS:
        how += " You can now look two steps ahead."
    return title, how + (next_goals.get(game.stars, "") if playback.bird else "")


def describe_key_move(playback: DuelPlayback, review: Review) -> tuple[str, str]:
    """Return a caption for the replay, and what the move did."""
    name = "The move that turned it" if review.has_turned else "The biggest move"
    later = "The last board" if review.moves_shown == len(review.moves) else "What followed"
    caption = name if review.moves_shown == review.key_index else later
    turn = review.key_index // 2 + 1
    label = f"Turn {turn} turned it" if review.has_turned else f"Biggest, in turn {turn}"
    return caption, f"{label}: {_describe_move(playback, review.key_move, is_brief=True)}"


def describe_lead(playback: DuelPlayback, lead: int) -> str:
    return f"{playback.name_of(Side.FRIEND if lead > 0 else Side.FOE)} +{abs(lead)}" if lead else "Level"


def invitation(game: Duel, opponent: Opponent | None) -> str:
    if not game.is_over:
        return f"Go on with your Duel against {opponent.name if opponent else 'a friend'}?"
    to_beat = opponent and (next_opponent(opponent) if game.stars else opponent)
    return f"Can you beat {to_beat.name} at Duel?" if to_beat else "Another Duel?"


def _two_steps_line(playback: DuelPlayback, preview: MoveResult | None, device: InputDevice) -> str:
    if not preview:
        is_news = playback.game.turn == 1 and playback.bird == FIRST_TO_SEE_TWO_STEPS
        return f"{FIRST_TO_SEE_TWO_STEPS.name} looks two steps ahead, and now so can you." * is_news
    now, later = (format_signed(gain, plus="+") for gain in (preview.gain, preview.later_gain))
    if preview.after.is_over:
        return ""
    if device is InputDevice.FINGER:
        return f"{now} after one step, and {later} after two. Tap again to play it."
    if playback.game.turn <= 2:
        return f"{now} after one step, and {later} after two. Look for a move that is good in both."
    return f"Careful! {now} now turns into {later} a step later." * (preview.gain > 0 > preview.later_gain)


def _piece_at(move: MoveResult) -> str:
    return "circle" if move.after.board.item(move.cell_number) == Side.FOE else "square"


def _describe_move(playback: DuelPlayback, move: MoveResult, is_brief: bool = False) -> str:
    if move.adds_cell:
        action = "added a circle" if move.side is Side.FOE else "added a square"
    elif move.old_owner is move.side:
        owner = "its" if playback.is_bird(move.side) else "your" if playback.bird else "their"
        action = f"removed one of {owner} own"
    else:
        action = "removed a circle" if move.old_owner is Side.FOE else "removed a square"
    result = f"lost {-move.gain}" if move.gain < 0 else f"gained {move.gain or 'nothing'}"
    if is_brief:
        gains = [move.gain] if move.after.is_over else [move.gain, move.later_gain]
        numbers = ", then ".join(format_signed(gain, plus="+") for gain in gains)
        return f"{playback.name_of(move.side)} {action} ({numbers})"
    rebirth = f" A {_piece_at(move)} was born in its place." if move.is_reborn else ""
    return f"{playback.name_of(move.side)} {action}, and {result} by it.{rebirth}"
