"""What stars unlock in Harvest: looks for the bee, and starting bags."""

from functools import partial

from pygame import FRect

from ...render.layout import tile_rects
from ...ui.shell import Shell
from ...ui.widgets.frame import Frame
from ..rewards import Reward
from ..saves import ArcadeSaves
from ..sides import Side
from . import progress
from .bee_looks import LOOKS, draw_bee
from .drawing import draw_cells_in
from .levels import Bag, bags
from .screen import HarvestScreen


def rewards() -> list[Reward]:
    looks = [
        Reward.for_setting(look.stars, "A look for the bee", partial(_draw_look, name), "bee_look", name)
        for name, look in LOOKS.items()
        if look.stars
    ]
    return looks + [_bag_reward(bag) for bag in bags().values() if bag.stars]


def _bag_reward(bag: Bag) -> Reward:
    def choose(shell: Shell) -> None:
        shell.show_screen(HarvestScreen(shell, None, opening=lambda screen: screen.show_lobby(bag.name)))

    def is_won(shell: Shell) -> bool:
        return progress.wins(shell.shared(ArcadeSaves).for_game(HarvestScreen.name)) >= bag.wins

    return Reward(
        bag.stars,
        f"{bag.name} bag",
        "Seeds for Harvest",
        partial(_draw_bag, bag),
        choose,
        is_won_otherwise=is_won,
    )


def _draw_look(name: str, frame: Frame, area: FRect) -> None:
    frame.fill(area, frame.theme.palette.background, 10)
    with frame.themed(frame.theme._replace(bee_look=name)):
        draw_bee(frame, (area.centerx, area.centery + area.height * 0.08), min(area.size) * 0.95)


def _draw_bag(bag: Bag, frame: Frame, area: FRect) -> None:
    frame.fill(area, frame.theme.palette.background, 10)
    inner = area.inflate(-16, -16)
    for seed, rect in zip(bag.seeds, tile_rects(inner, len(bag.seeds), inner.height, 8), strict=False):
        draw_cells_in(frame, rect, seed.cells, Side.FRIEND, 12)
