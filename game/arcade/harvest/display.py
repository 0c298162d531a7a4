"""The bars above and below the field: the score, the clock, the lives, the seeds and the order."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from ...render.canvas import CENTRE, Canvas, ScreenPoint
from ...render.layout import RowLayout
from ...render.pixels.palette import blend
from ...render.theme import BOLD_FONT, CAPTION, HEADING, LABEL, SMALL, TextStyle
from ...ui.widgets.frame import Control, Frame, Press
from ..controls import InputDevice, draw_meter
from ..sheet import steady_number_width
from ..sides import Side
from ..stage import CORNER_BUTTONS_WIDTH
from .bee import TICKS_PER_SECOND
from .bee_looks import draw_bee
from .drawing import draw_cells_in, draw_fitted_text, draw_ring, shape_of
from .levels import perks, season_count
from .messages import crop_name
from .season import Season
from .steering import Steering

HEADER_HEIGHT, FOOTER_HEIGHT, PERK_ROW_HEIGHT = 58, 54, 24
_SCORE_STYLE = TextStyle(BOLD_FONT, 32)
_LIFE_WIDTH, _ORDER_ITEM_WIDTH, _ORDER_LABEL_WIDTH, _MAX_SEED_WIDTH = 28, 88, 54, 176
_LAST_SECONDS = 5


def season_title(number: int) -> str:
    return f"Season {number}" + (f" of {season_count()}" if number <= season_count() else "")


def draw_header(frame: Frame, field: FRect, season: Season, score: int) -> ScreenPoint:
    """Draw the bar above the field, and return where the score is."""
    theme, text, y = frame.theme, f"{score:,}", HEADER_HEIGHT / 2 + 2
    style = _SCORE_STYLE._replace(size=32 if field.width > 900 or score < 10**5 else 24)
    frame.steady_number(text, (field.x, y), style)
    pill = FRect(field.x + steady_number_width(frame, text, style) + 12, y - 15, 52, 26)
    if season.scorer.multiplier > 1:
        frame.fill(pill, theme.highlight, 13)
        frame.text(f"×{season.scorer.multiplier}", pill.center, HEADING, theme.palette.background, CENTRE)
        draw_meter(
            frame, FRect(pill.x + 4, pill.bottom + 3, 44, 4), season.scorer.chain_time_left, theme.highlight
        )
    _draw_clock(frame, FRect(0, 6, min(340, field.width * 0.34), 48).move_to(centerx=field.centerx), season)
    right = min(field.right, frame.rect.right - CORNER_BUTTONS_WIDTH)
    draw_lives(frame, (right, y), season.lives, season.run.max_lives)
    return field.x + 30, y


def draw_lives(canvas: Canvas, right_end: ScreenPoint, lives: int, max_lives: int) -> None:
    for life in range(max_lives):
        centre = right_end[0] - (max_lives - life - 0.5) * _LIFE_WIDTH, right_end[1]
        if life < lives:
            draw_bee(canvas, centre, 27)
        else:
            canvas.outline(FRect(0, 0, 19, 13).move_to(center=centre), canvas.theme.disabled, 6)


def _draw_clock(frame: Frame, area: FRect, season: Season) -> None:
    theme, boss = frame.theme, season.boss
    seconds_left = max(0, season.last_tick - season.clock) / TICKS_PER_SECOND
    is_ending = seconds_left < _LAST_SECONDS
    title = ("Daily run · " if season.run.setup.day else "") + season_title(season.run.season)
    title += (
        " · overtime"
        if season.is_overtime
        else f" · {int(seconds_left) + 1} s"
        if is_ending and seconds_left
        else ""
    )
    frame.text(title, (area.centerx, area.y + 8), LABEL, align=CENTRE)
    meter = FRect(area.x, area.y + 21, area.width, 8)
    draw_meter(
        frame, meter, 1 - season.clock / season.last_tick, theme.highlight if is_ending else theme.accent
    )
    count = f": {min(boss.progress, boss.needed)} of {boss.needed}" if boss.needed > 1 else ""
    goal = f"{boss.goal}{count}{' ✓' if boss.is_beaten else ''}" if boss.needed else season.plan.name
    colour = theme.muted if not boss.needed else theme.accent if boss.is_beaten else theme.highlight
    frame.text(goal, (area.centerx, area.y + 41), SMALL, colour, CENTRE)


def draw_perk_list(names: Sequence[str], frame: Frame, area: FRect) -> None:
    for index, name in enumerate(names):
        y, perk = area.y + (index + 0.5) * PERK_ROW_HEIGHT, perks()[name]
        frame.icon(perk.icon, (area.x + 10, y), frame.theme.highlight, 18)
        frame.text(name, (area.x + 26, y), LABEL)
        draw_fitted_text(frame, perk.about, (area.x + 124, y), SMALL, frame.theme.muted, area.width - 124)


def draw_footer(frame: Frame, bar: FRect, season: Season, steering: Steering) -> None:
    row = RowLayout(bar, 6)
    _draw_order(frame, row.right(_ORDER_LABEL_WIDTH + _ORDER_ITEM_WIDTH * len(season.order.wanted)), season)
    if season.traits.dash_cells:
        rect, charge = row.right(40, 6), season.bee.dash_charge
        frame.add(
            Control(
                "dash",
                rect,
                on_press=lambda _: steering.dash(),
                on_second_finger=steering.dash,
                focusable=False,
            )
        )
        frame.icon(
            "double_arrow", rect.center, frame.theme.accent if charge == 1 else frame.theme.disabled, 22
        )
        draw_ring(frame, rect.center, 19, frame.theme.accent, charge)
    width = min(_MAX_SEED_WIDTH, row.rest.width / len(season.sower.seeds) - 6)
    for index in range(len(season.sower.seeds)):
        _draw_seed(frame, row.left(width), season, index, steering)


def _draw_seed(frame: Frame, rect: FRect, season: Season, index: int, steering: Steering) -> None:
    theme, seed, waiting = frame.theme, season.sower.seeds[index], season.sower.regrow_seconds[index]

    def sow() -> None:
        if not waiting:
            steering.chosen = index
            steering.sow()

    def on_press(press: Press) -> None:
        steering.device = InputDevice.of(press)
        sow() if press.by_finger else setattr(steering, "chosen", index)

    controls = partial(Control, on_hover=steering.on_hover, on_wheel=steering.on_wheel, focusable=False)
    frame.add(controls(f"seed {index + 1}", rect, on_press=on_press, on_second_finger=sow))
    frame.fill(rect, theme.palette.background if waiting else theme.hovered, 10)
    if index == steering.chosen and not waiting:
        frame.outline(rect, theme.accent, 10, 2)
    picture = FRect(rect.x + 6, rect.y + 8, min(48, rect.width * 0.6 - 48), rect.height - 16)
    draw_cells_in(frame, picture, seed.cells, Side.FRIEND, 7)
    x, width = picture.right + 5, rect.right - picture.right - 8
    draw_fitted_text(
        frame, seed.name, (x, rect.y + 16), LABEL, theme.disabled if waiting else theme.text, width
    )
    if waiting:
        share = 1 - waiting / season.sower.growths[index].regrow_seconds
        draw_meter(frame, FRect(x, rect.y + 31, width - 4, 5), share, blend(theme.accent, theme.panel, 0.4))
    else:
        is_wanted = season.order.missing.keys() & season.sower.growths[index].harvest.keys()
        text, colour = ("For the order", theme.highlight) if is_wanted else ("Ready", theme.muted)
        frame.text(
            text if frame.measure(text, CAPTION) <= width else "Order", (x, rect.y + 34), CAPTION, colour
        )


def _draw_order(frame: Frame, area: FRect, season: Season) -> None:
    theme, order, row = frame.theme, season.order, RowLayout(area, 0)
    label = row.left(_ORDER_LABEL_WIDTH)
    frame.text(
        "Filled" if order.is_filled else "Order",
        (label.x + 4, label.y + 16),
        LABEL,
        theme.accent if order.is_filled else theme.text,
    )
    frame.text(
        "" if order.is_filled else f"+{season.order_points:,}",
        (label.x + 4, label.y + 34),
        CAPTION,
        theme.highlight,
    )
    for code, wanted in order.wanted.items():
        item, picked = row.left(_ORDER_ITEM_WIDTH), min(wanted, order.picked[code])
        draw_cells_in(frame, FRect(item.x, item.y + 8, 28, item.height - 16), shape_of(code), Side.PRIZE, 7)
        frame.text(
            f"{picked}/{wanted}",
            (item.x + 33, item.y + 16),
            LABEL,
            theme.accent if picked == wanted else theme.text,
        )
        draw_fitted_text(
            frame,
            crop_name(code, season.rule),
            (item.x + 33, item.y + 34),
            CAPTION,
            theme.muted,
            item.width - 35,
        )
