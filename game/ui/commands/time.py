"""Commands that move through time."""

from functools import partial

from game.base.clock import FASTEST, SLOWEST
from game.base.counts import parse_count
from game.ui.shell import Game
from game.ui.widgets.command import Command

_SPEEDS = (SLOWEST, 2, 3, 5, 8, 12, 20, 30, 45, FASTEST)


def commands(game: Game) -> list[Command]:
    session, history = game.session, game.session.history

    def step() -> None:
        session.pause()
        session.step()

    def step_back() -> None:
        session.rewind(session.intended_generation - 1)

    def has_past() -> bool:
        return session.intended_generation > history.span[0]

    def has_left_drawing() -> bool:
        return history.drawing is not None and history.drawing[:2] != history.now[:2]

    def ask_where_to() -> None:
        from game.ui.dialogs.prompt import Prompt

        about = "Such as 1000000, 1,000,000, 1e6 or 2^30. Esc stops on the way."
        game.dialogs.open(
            Prompt(
                game,
                "Go to generation",
                about,
                "1,000,000",
                "",
                "Go",
                lambda text: session.go_to(parse_count(text)),
            )
        )

    def change_speed(direction: int) -> None:
        beyond = (speed for speed in _SPEEDS[::direction] if (speed - session.speed) * direction > 0)
        session.speed, session.turbo = next(beyond, session.speed), False

    return [
        Command("play", "Play or pause", "play_arrow", "Play or pause", ("Space",), session.toggle_running),
        Command("step", "Step", "skip_next", "One generation forward", ("S", "→"), step, repeats=True),
        Command(
            "step back", "Step back", "chevron_left", "One generation back", ("←",), step_back, has_past, True
        ),
        Command(
            "restart",
            "Back to your drawing",
            "replay",
            "Back to what you drew before Play",
            ("Home",),
            session.back_to_drawing,
            has_left_drawing,
        ),
        Command(
            "turbo",
            "Turbo",
            "fast_forward",
            "Run as fast as the machine can",
            ("Shift+Space",),
            session.toggle_turbo,
        ),
        Command("go to", "Go to generation", "outlined_flag", "Go to a generation", ("G",), ask_where_to),
        Command("slower", "Slower", "", "Slower", ("[",), partial(change_speed, -1), repeats=True),
        Command("faster", "Faster", "", "Faster", ("]",), partial(change_speed, 1), repeats=True),
    ]
