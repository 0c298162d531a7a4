"""Lists of objects for the census, the Collection and the soup search, each row with an animated preview."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from ..render.canvas import RIGHT
from ..render.layout import tile_rects
from ..render.pixels.previews import Preview, StillPreview, object_preview
from ..render.theme import CAPTION, LABEL, NUMBER
from ..ui.widgets.buttons import Look, blank_button
from ..ui.widgets.frame import Frame
from ..ui.widgets.previews import PreviewPlayer
from ..world.analysis.objects.names import LIFE_ASH_PERCENTAGES, describe_kind
from ..world.analysis.ship_speeds import Speed, ship_speed
from ..world.content.glossary import APGCODE
from ..world.content.library import display_name
from ..world.patterns.apgcode import parse_apgcode
from ..world.patterns.snapshot import Snapshot
from ..world.rules.life import LIFE
from ..world.rules.rule import Rule

_ROW_HEIGHT, _MIN_COLUMN_WIDTH = 62, 232


class ObjectRow(NamedTuple):
    """One kind of object. With no `click` the player has yet to make it, and it has no picture."""

    code: str
    name: str | None
    click: Callable[[], None] | None
    tip: str
    count_text: str = ""
    look: Look = Look.PLAIN
    by_search: bool = False
    shows_rarity: bool = True


def describe_rarity(code: str, rule: Rule) -> str:
    share = LIFE_ASH_PERCENTAGES.get(code) if rule == LIFE else None
    return f"About 1 in {float(f'{100 / share:.2g}'):,.0f} objects" if share else ""


def draw_object_rows(
    frame: Frame,
    area: FRect,
    previews: PreviewPlayer,
    rule: Rule,
    objects: Iterable[ObjectRow],
    gap: float = 6,
) -> float:
    """Draw the rows in as many columns as fit, and return the y below them."""
    columns, bottom = max(1, int(area.width // _MIN_COLUMN_WIDTH)), area.y
    for item, row in zip(objects, tile_rects(area, columns, _ROW_HEIGHT, gap), strict=False):
        _draw_row(frame, row, previews, rule, item)
        bottom = row.bottom
    return bottom


def _draw_row(frame: Frame, row: FRect, previews: PreviewPlayer, rule: Rule, item: ObjectRow) -> None:
    code, name, click, tip, count_text, look, by_search, shows_rarity = item
    speed = ship_speed(code, rule) if frame.is_visible(row) else None
    if speed:
        tip += f". Its speed is {speed.notation}, where c is one square in each step"
    colour = blank_button(frame, row, f"object: {code}", tip if name else f"{tip}. {APGCODE}", click, look)
    if not frame.is_visible(row):
        return
    picture, muted = FRect(row.x + 4, row.y + 4, _ROW_HEIGHT - 8, _ROW_HEIGHT - 8), frame.theme.muted
    if click:
        previews.draw(frame, picture, (code, rule), partial(_preview, code, rule))
    else:
        frame.outline(picture, frame.theme.border, 8)
        frame.icon("help_outline", picture.center, muted, 24)
    x = picture.right + 10
    title, width = display_name(name) or "No name", row.right - x - 6
    count_width = frame.measure(count_text, NUMBER) + 18 * by_search + 6
    is_long = frame.measure(title, LABEL) > width - count_width  # The count then moves down a line.
    y = row.y + (35 if is_long else 17)
    frame.text(count_text, (row.right - 8, y), NUMBER, colour, RIGHT)
    if by_search:
        frame.icon("science", (row.right - 16, y), muted, 16)
    style = LABEL if frame.measure(title, LABEL) <= width else LABEL._replace(size=13)
    frame.text(title, (x, row.y + 16), style, colour if click and not by_search else muted, max_width=width)
    room, kinds = width - count_width * is_long, _ship_captions(speed) if speed else [describe_kind(code)]
    kind = next((each for each in kinds if frame.measure(each, CAPTION) <= room), kinds[-1])
    frame.text(kind, (x, row.y + 34), CAPTION, muted, max_width=room)
    detail = describe_rarity(code, rule) * shows_rarity or f"apgcode {code}" * (name is None)
    frame.text(detail, (x, row.y + 50), CAPTION, muted, max_width=row.right - x - 8)


def _ship_captions(speed: Speed) -> list[str]:
    """Return ways to describe a ship, the longest first."""
    ship = str(speed) if speed.slope == "knightship" else f"{speed} ship"
    return [f"{ship}, period {speed.period}", f"{speed}, period {speed.period}", ship, str(speed)]


def _preview(code: str, rule: Rule) -> Preview | StillPreview:
    period = 1 if code.startswith("xs") else int(code[2:].partition("_")[0])
    return object_preview(Snapshot(parse_apgcode(code), rule), period, code.startswith("xq"))
