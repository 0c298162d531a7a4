"""The dialog that shows all that stars unlock, and lets the player choose among what they have."""

from functools import partial

from pygame import FRect

from ..base.counts import pluralise
from ..render.canvas import RIGHT
from ..render.layout import RowLayout, tile_rects
from ..render.theme import CAPTION, LABEL
from ..ui.dialogs.dialog import ScrollingDialog
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, blank_button
from ..ui.widgets.frame import Frame
from .controls import draw_meter
from .games import all_rewards, next_reward, total_stars
from .rewards import Reward
from .saves import ArcadeSaves

_COLUMNS, _GAP, _TEXT_HEIGHT = 4, 10, 54


class RewardsDialog(ScrollingDialog):
    title = "Rewards"
    max_size = (980.0, 720.0)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._stars, self._rewards = total_stars(shell), all_rewards()
        self._next, self._tile_height = next_reward(shell, self._stars), 0.0
        shell.shared(ArcadeSaves).mark_rewards_seen(self._stars)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        text = f"You have {pluralise(self._stars, 'star')}. "
        if self._next:
            text += f"Win {self._next.stars - self._stars} more in any game or puzzle for {self._next.name}."
        self.draw_subtitle(frame, header, text if self._next else f"{text}Everything here is yours.")
        self._tile_height = (body.height - 2 * _GAP - 8) / 3
        super().draw_body(frame, body, header)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        rect = area
        for reward, rect in zip(
            self._rewards, tile_rects(area, _COLUMNS, self._tile_height, _GAP), strict=False
        ):
            self._draw_reward(frame, rect, reward)
        return rect.bottom

    def _draw_reward(self, frame: Frame, rect: FRect, reward: Reward) -> None:
        theme, is_chosen = frame.theme, reward.is_chosen(self.shell)
        is_won = self._stars >= reward.stars or reward.is_won_otherwise(self.shell) or is_chosen
        tip = (
            "Stop using it"
            if is_chosen
            else "Use it"
            if is_won
            else f"{reward.stars - self._stars} more to go"
        )
        choose = partial(reward.choose, self.shell) if is_won else None
        look = Look.CHOSEN if is_chosen else Look.PLAIN
        blank_button(frame, rect, f"reward: {reward.name}", tip, choose, look)
        picture = FRect(rect.x + 6, rect.y + 6, rect.width - 12, rect.height - _TEXT_HEIGHT - 6)
        reward.draw(frame, picture)
        left, right, y = rect.x + 12, rect.right - 12, picture.bottom + 19
        frame.text(reward.name, (left, y), LABEL)
        frame.text(reward.kind, (left, y + 19), CAPTION, theme.muted)
        if is_won:
            frame.text("In use" if is_chosen else "Use", (right, y), LABEL, theme.accent, RIGHT)
        else:
            frame.text(f"★ {reward.stars}", (right, y), LABEL, theme.highlight, RIGHT)
            frame.icon("lock", (right - 7, y + 19), theme.muted, 15)
        if reward is self._next:
            meter = FRect(left, picture.bottom - 12, right - left, 6)
            draw_meter(frame, meter, self._stars / reward.stars, theme.highlight)
