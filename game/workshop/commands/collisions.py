"""Commands about what the held thing will meet."""

from ...base.errors import LifeglowError
from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...world.rules.abilities import raise_if_refused, why_not_census


def _toggle_forecast(shell: Shell) -> None:
    board = shell.board
    board.shows_forecast = not board.is_forecasting
    board.shows_all_tools |= board.shows_forecast
    on = "The forecast is on. Hold a glider, or hold something in a glider's way."
    board.notices.say(on if board.shows_forecast else "The forecast is off.")


def _try_lanes(shell: Shell) -> None:
    from ..lanes import LaneList

    selection, world = shell.board.selection, shell.board.session.world
    raise_if_refused(why_not_census(world.rule, world.grid))
    selection.lift()
    if selection.clip is None:
        raise LifeglowError("Hold a glider or a reflector first: pick one from Patterns, or select one here.")
    shell.dialogs.open(LaneList(shell, selection.clip))


def _drop_ship(shell: Shell) -> None:
    selection, prospect = shell.board.selection, shell.board.prospect
    if (clip := selection.clip) and prospect and prospect.without_ships:
        cells = prospect.without_ships.moved(-clip.offset[0], -clip.offset[1])
        selection.clip = clip._replace(cells=cells, rule=shell.board.session.world.rule, earlier=())


def _has_own_ship(shell: Shell) -> bool:
    prospect = shell.board.prospect
    return prospect is not None and prospect.without_ships is not None


COMMANDS: list[Command[Shell]] = [
    Command(
        "forecast",
        "Forecast on or off",
        "insights",
        "Show the lane of what you hold, and what its collision will leave",
        ("Shift+L",),
        _toggle_forecast,
    ),
    Command(
        "try lanes",
        "Try every lane",
        "alt_route",
        "List all that can come of what you hold, over every lane and timing",
        ("Shift+T",),
        _try_lanes,
    ),
    Command(
        "bare",
        "Leave out its own ship",
        "remove_circle_outline",
        "Hold just the part that stands still",
        (),
        _drop_ship,
        _has_own_ship,
    ),
]
