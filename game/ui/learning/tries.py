"""The answers already tried, along the bottom bar. A click brings one back."""

from functools import partial

from pygame import FRect

from ...modes.challenges.play import ChallengePlay
from ...patterns.snapshot import Snapshot
from ..widgets.buttons import Look, button_face
from ..widgets.frame import Frame
from ..widgets.layout import Strip
from ..widgets.theme import CAPTION, SMALL
from .outlook import draw_small


def draw_tries(frame: Frame, strip: Strip, play: ChallengePlay) -> None:
    best, score = play.best_attempt, play.best_score
    if best and score is not None:
        _draw_try(
            frame,
            strip,
            play,
            "best",
            best,
            "Your best",
            play.challenge.score_in_words(score),
            "Your best answer",
        )
    elif not play.tries:
        frame.text("Your tries will be listed here.", strip.rest.midleft, SMALL, frame.theme.quiet)
    for number, (attempt, verdict) in reversed(list(enumerate(play.tries, 1))):
        heading = "★" * verdict.stars or f"Try {number}"
        if attempt != best and not _draw_try(
            frame, strip, play, f"try {number}", attempt, heading, verdict.gap, verdict.words
        ):
            return


def _draw_try(
    frame: Frame,
    strip: Strip,
    play: ChallengePlay,
    name: str,
    attempt: Snapshot,
    heading: str,
    gap: str,
    tip: str,
) -> bool:
    """False if there is no room for it."""
    area, theme = play.challenge.area, frame.theme
    heading = heading if area or name == "best" else str(attempt.rule)
    picture = strip.rest.height - 8 if area else 0
    width = picture + 8 + max(frame.measure(heading, CAPTION), frame.measure(gap, SMALL)) + 12
    if width > strip.rest.width:
        return False
    place, look = strip.left(width), Look.CHOSEN if attempt == play.attempt else Look.PLAIN
    button_face(frame, place, name, tip, partial(play.session.load, attempt), look)
    if area:
        own = attempt.cells ^ play.challenge.start.cells
        cells = own.read(area if max(area[2:]) <= 8 else own.bounds or area)
        draw_small(frame, FRect(place.x + 4, place.y + 4, picture, picture), cells, cells, theme.palette.held)
    frame.text(
        heading,
        (place.x + picture + 10, place.y + 12),
        CAPTION,
        theme.marker if "★" in heading else theme.quiet,
    )
    frame.text(gap, (place.x + picture + 10, place.y + 28), SMALL)
    return True
