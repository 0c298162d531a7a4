"""Commands that move the view."""

from functools import partial

from game.ui.shell import Game
from game.ui.tools.tools import ZOOM_STEP
from game.ui.widgets.command import Command


def commands(game: Game) -> list[Command]:
    camera = game.view.camera

    def follow() -> None:
        if camera.following:
            camera.following = False
        else:
            game.view.tracking.follow(game.selection.box)
            game.selection.select(None)

    def is_endless() -> bool:
        return game.session.world.grid.box is None

    def show_history() -> None:
        from game.ui.discovery.spacetime import SpacetimeView

        game.dialogs.open(SpacetimeView(game))

    def has_history() -> bool:
        return not game.session.world.rule.is_one_dimensional

    closer, further = partial(camera.zoom_by, ZOOM_STEP), partial(camera.zoom_by, 1 / ZOOM_STEP)
    return [
        Command(
            "zoom in", "Zoom in", "zoom_in", "Zoom in", ("PageUp", "Ctrl++", "Ctrl+="), closer, repeats=True
        ),
        Command(
            "zoom out", "Zoom out", "zoom_out", "Zoom out", ("PageDown", "Ctrl+−"), further, repeats=True
        ),
        Command(
            "fit",
            "Fit the view",
            "fit_screen",
            "Show everything, also as it grows",
            ("F",),
            game.view.tracking.fit,
        ),
        Command(
            "follow",
            "Follow",
            "my_location",
            "Follow the selection, or the whole pattern",
            ("V",),
            follow,
            is_endless,
        ),
        Command(
            "history",
            "Against time",
            "change_history",
            "Lay the pattern out against time",
            ("Shift+H",),
            show_history,
            has_history,
        ),
    ]
