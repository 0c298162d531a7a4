"""The list of games."""

from ..ui.shell import Shell
from .daily.booth import DAILY
from .duel.booth import DUEL
from .golf.booth import GOLF
from .guard.booth import GUARD

BOOTHS = (GUARD, DUEL, GOLF, DAILY)


def open_game(shell: Shell, name: str, seed: int | None = None) -> None:
    booth = next((booth for booth in BOOTHS if booth.name == name), BOOTHS[0])
    shell.show_screen(booth.open(shell, seed))
