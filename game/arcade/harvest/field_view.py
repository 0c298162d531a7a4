"""Draws pictures of a season, with the effects of its events. Play, replays and the GIF all use it."""

import math
from collections import deque
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from pygame import FRect

from ...base.geometry import Bitmap, Position
from ...render.canvas import Canvas, ScreenPoint
from ...render.pixels.palette import blend
from ...render.theme import BOLD_FONT, LABEL, TextStyle
from ...world.rules.rule import Rule
from ..arena import cell_image, colour_of
from ..effects import Effects
from ..sides import Side
from .bee import Event, EventKind, distance
from .bee_looks import draw_bee
from .bosses import Replicator
from .drawing import draw_ring
from .field import BITS, IN_VIEW, VIEW, Piece
from .fire_arena import FireArena, Ground
from .messages import crop_name
from .moments import Picture
from .seeds import crop_points
from .sowing import Sowing
from .weather import Planting, Source

_BEE_CELLS = 3.6
_OSCILLATOR_SAMPLING = 7  # A ripe oscillator is redrawn only every so many generations, or it would strobe.
_LABELLED_FROM_POINTS, _MAX_LABELS = 50, 10
_FLIGHT_SECONDS, _GATHERING_SECONDS, _STING_FLASH_SECONDS = 0.6, 0.22, 0.7
_LABEL_STYLE = TextStyle(BOLD_FONT, 12)


class Ghost(NamedTuple):
    """What the chosen seed would do if it were sown now."""

    sowings: list[Sowing]
    is_crowded: bool
    reaches_gun: bool


class _Flight(NamedTuple):
    """Points on their way from a crop to the score."""

    start_time: float
    start: Position
    points: int


class FieldView:
    def __init__(self, arena: FireArena, effects: Effects) -> None:
        self.arena, self._effects = arena, effects
        self.score_point: ScreenPoint = 0, 0  # Picks fly to here.
        self._picture: Picture | None = None
        self._time, self._stung_at = 0.0, -math.inf
        self._flights: list[_Flight] = []
        self._crop_phases: dict[int, int] = {}  # Each crop's mask gives the cells that are drawn for it.
        self._trail: deque[Position] = deque(maxlen=16)
        self._faces_left = False
        self._unannounced: list[Event] = []
        self._announce_at = 0.0
        self._said: list[tuple[float, Position]] = []  # These are the times and places of recent texts.

    @property
    def shown_score(self) -> int:
        """The score without the points that are still in the air."""
        return (self._picture.score if self._picture else 0) - sum(each.points for each in self._flights)

    def start(self, picture: Picture, rule: Rule) -> None:
        self._rule, self._flights, self._crop_phases = rule, [], {}
        self._trail.clear()
        self.arena.clear()
        self.show(picture)

    def show(self, picture: Picture) -> None:
        """Take the picture of the next tick, and start the effects of its events."""
        self._picture = picture
        self._trail.append(picture.bee)
        self._faces_left = picture.heading[0] < 0 if abs(picture.heading[0]) > 0.3 else self._faces_left
        is_sampled = picture.generation % _OSCILLATOR_SAMPLING == 0
        self._crop_phases = {
            crop.mask: (not is_sampled and self._crop_phases.get(crop.mask)) or picture.cells & crop.mask
            for crop in picture.crops
        }
        for event in picture.events:
            self._show_pick(event, event.piece) if event.piece else self._show_event(event)

    def update(self, seconds: float) -> None:
        """Bring the arena up to date with the last picture. The owner updates the arena and the effects."""
        self._time += seconds
        self._flights = [each for each in self._flights if self._time - each.start_time < _FLIGHT_SECONDS]
        if self._unannounced and self._time >= self._announce_at:
            self._announce_picks()
        if picture := self._picture:
            crops = BITS.bitmap(reduce(or_, self._crop_phases.values(), 0), VIEW) * np.uint8(Side.PRIZE)
            gliders = BITS.bitmap(reduce(or_, (each.mask for each in picture.gliders), 0), VIEW)
            sides = np.maximum(crops, gliders * np.uint8(Side.NEUTRAL))
            sides[(crops & BITS.bitmap(picture.unripe, VIEW) * np.uint8(255)) > 0] = Side.FRIEND
            self.arena.show(sides)
            self.arena.fire = BITS.bitmap(picture.fire, VIEW)

    def draw(self, canvas: Canvas, ghost: Ghost | None = None) -> None:
        arena, picture = self.arena, self._picture
        assert picture
        arena.ground = self._ground(picture, ghost)
        arena.draw_grid(canvas)
        with canvas.clipped(arena.rect.inflate(4, 4)):
            for sowing in (*picture.sowings, *(ghost.sowings if ghost and not ghost.is_crowded else ())):
                cells = (cell for piece in sowing.crops for cell in piece.cells)
                arena.draw_marks(canvas, cells, Side.PRIZE, 0.5, 0.5)
            arena.draw_cells(canvas)
            self._draw_shine(canvas, picture)
            for planting in picture.plantings:
                self._draw_planting(canvas, planting, picture.now)
            self._draw_weak_spots(canvas, picture)
        self._draw_labels(canvas, picture)
        if ghost and ghost.reaches_gun:
            x, y = arena.to_screen(*picture.bee)
            canvas.text_with_halo("This reaches the gun", (x, y + 30), LABEL, canvas.theme.accent)
        if (age := (self._time - self._stung_at) / _STING_FLASH_SECONDS) < 1:
            colour = blend(canvas.theme.enemy, canvas.theme.palette.background, round(age * 8) / 8)
            canvas.outline(arena.rect.inflate(8, 8), colour, 8, 8)
        self._draw_flights(canvas)

    def _show_pick(self, pick: Event, piece: Piece) -> None:
        worth = crop_points(piece.apgcode)
        self._effects.burst(pick.at, Side.PRIZE, 4 + worth // 12, 26 + worth / 5)
        self._flights.append(_Flight(self._time + 0.03 * len(self._unannounced), pick.at, pick.points))
        self._announce_at = self._announce_at if self._unannounced else self._time + _GATHERING_SECONDS
        self._unannounced.append(pick)

    def _announce_picks(self) -> None:
        """Show one total for picks that came close together, whose own numbers would overlap."""
        picks, self._unannounced = self._unannounced, []
        total, best = sum(pick.points for pick in picks), max(picks, key=lambda pick: pick.points)
        text = f"+{total:,}  {best.text}!" if best.text else f"+{total:,}"
        self.say(best.at, text, Side.PRIZE if best.text else None, min(30, 9 + 3 * len(str(total))))

    def say(self, at: Position, text: str, side: Side | None, size: int) -> None:
        """Float a text near a position, clear of those that have just been shown."""
        self._said = [(time, place) for time, place in self._said if self._time - time < 1]
        x, y = min(max(at[0], 10), VIEW.width - 10), max(at[1], 8)

        def crowding(place: Position) -> int:
            return sum(
                abs(place[0] - other[0]) < 20 and -4 < place[1] - other[1] < 3 for _, other in self._said
            )

        place = min(
            ((x, y + dy) for dy in (-2, 2, 6, -6, 10, -10) if 5 < y + dy < VIEW.height),
            key=crowding,
            default=(x, y),
        )
        self._said.append((self._time, place))
        self._effects.float_text(place, text, side, size)

    def _show_event(self, event: Event) -> None:
        effects, at = self._effects, event.at
        match event.kind:
            case EventKind.SOWN | EventKind.DASHED:
                effects.ring(at, Side.FRIEND, 44)
                if event.text:
                    self.say(at, event.text, Side.FRIEND, 20)
            case EventKind.LIT:
                effects.burst(at, Side.FOE, 10, 46)
            case EventKind.GRAZED:
                self.say(at, f"+{event.points:,}", Side.FOE, 13)
            case EventKind.BOSS_MISSED:
                self.say((VIEW.width / 2, 14), event.text, Side.FOE, 26)
            case EventKind.STUNG:
                self._stung_at = self._time
                effects.burst(at, Side.FOE, 50, 150)
                self.say((at[0], at[1] + (12 if at[1] < 12 else -3)), "Stung!", Side.FOE, 40)
                effects.shake(14)
            case EventKind.SHIELDED:
                effects.burst(at, Side.NEUTRAL, 24, 90)
                self.say(at, event.text, None, 26)
                effects.shake(5)
            case EventKind.ORDER_FILLED:  # The words stay beside the order, clear of most fire.
                corner = VIEW.width - 14, VIEW.height - 2
                effects.burst(at, Side.PRIZE, 44, 170)
                effects.float_text(corner, f"{event.text}  +{event.points:,}", Side.FRIEND, 20)
                self._flights.append(_Flight(self._time, corner, event.points))
            case EventKind.BOSS_HIT | EventKind.BOSS_BEATEN:
                effects.burst(at, Side.PRIZE, 44, 170)
                self.say((VIEW.width / 2, 14), f"{event.text}  +{event.points:,}", Side.FRIEND, 30)
                self._flights.append(_Flight(self._time, at, event.points))

    def _ground(self, picture: Picture, ghost: Ghost | None) -> Bitmap:
        layers = [(sowing.footprint, Ground.SOWN) for sowing in picture.sowings]
        layers += [(planting.lane, Ground.LANE) for planting in picture.plantings]
        layers.append((picture.boss_lane, Ground.LANE))
        for sowing in ghost.sowings if ghost else ():
            rim = sowing.footprint & BITS.grown(BITS.mask_of(BITS.box) & ~sowing.footprint)
            layers.append(
                (rim, Ground.CROWDED)
                if ghost and ghost.is_crowded and not ghost.reaches_gun
                else (sowing.footprint, Ground.FOOTPRINT)
            )
        ground = np.zeros_like(self.arena.ground)
        for cells, tint in layers:
            np.maximum(ground, BITS.bitmap(cells, VIEW) * np.uint8(tint), out=ground)
        return ground

    def _draw_shine(self, canvas: Canvas, picture: Picture) -> None:
        """Put a bright core in each cell of a perfect crop."""
        for crop in picture.crops:
            if crop.pieces[0].cells in picture.perfect_places:
                cells = BITS.points(self._crop_phases[crop.mask])
                self.arena.draw_marks(
                    canvas, cells, Side.PRIZE, 0.5, 0.9, canvas.theme.star or (255, 255, 255)
                )

    def _draw_planting(self, canvas: Canvas, planting: Planting, now: int) -> None:
        arena, theme = self.arena, canvas.theme
        left = (planting.lights_at - now) / (planting.lights_at - planting.shown_at)
        side = Side.FRIEND if planting.source is Source.PLAYER else Side.FOE
        colour = blend(colour_of(side, theme), theme.enemy, round((1 - left) * 4) / 4)
        arena.draw_marks(canvas, BITS.points(planting.cells), Side.FRIEND, 0.8, 0.9, colour)
        x, y = planting.centre
        x, y = min(max(x, 2), VIEW.width - 2), min(max(y, 2), VIEW.height - 2)  # A ship starts out of view.
        centre, radius = (
            arena.to_screen(x, y),
            arena.cell_size * (5 if planting.source is Source.PLAYER else 4),
        )
        if planting.source is not Source.PLAYER:
            draw_ring(
                canvas,
                centre,
                radius * (1 + 2 * left * (not theme.reduced_motion)),
                blend(colour, theme.palette.dead, 0.55),
            )
        draw_ring(canvas, centre, radius, colour, left, 3)
        if not planting.cells & IN_VIEW:
            canvas.icon("priority_high", centre, theme.enemy, 3 * arena.cell_size)

    def _draw_weak_spots(self, canvas: Canvas, picture: Picture) -> None:
        arena, theme, left = self.arena, canvas.theme, picture.weak_spot_time_left
        for x, y in picture.weak_spots:
            centre, radius = arena.to_screen(x + 0.5, y + 0.5), arena.cell_size * Replicator.WEAK_SPOT_REACH
            draw_ring(canvas, centre, radius, theme.disabled if left is None else theme.accent, 1, 1)
            draw_ring(canvas, centre, radius + 3, theme.accent, left or 0, 4)
            arena.draw_marks(canvas, [(x, y)], Side.FRIEND, 0.8, 0.3 if left is None else 0.9)
        if picture.placed_cell:
            arena.draw_marks(canvas, [picture.placed_cell], Side.FRIEND, 1, 1, theme.text)

    def _draw_labels(self, canvas: Canvas, picture: Picture) -> None:
        """Name the rarer crops, and mark those that would be daring picks, the nearest first."""
        arena, taken = self.arena, list[FRect]()
        for crop in sorted(picture.crops, key=lambda each: distance(each.pieces[0].centre, picture.bee)):
            piece = max(crop.pieces, key=lambda each: crop_points(each.apgcode))
            worth = crop_points(piece.apgcode)
            parts = (
                [f"{crop_name(piece.apgcode, self._rule)} {worth}"] if worth >= _LABELLED_FROM_POINTS else []
            )
            if crop.mask & picture.daring_zone:  # Only the nearest has room for the word.
                parts.append(("×" if taken else "Daring ×") + f"{picture.daring_factor:g}")
            is_in_view = VIEW.contains(*map(int, piece.centre))
            if not (parts and is_in_view) or crop.mask & picture.unripe or len(taken) == _MAX_LABELS:
                continue
            text, (x, y) = " ".join(parts), arena.to_screen(piece.centre[0], min(y for _, y in piece.cells))
            rect = (
                FRect(0, 0, canvas.measure(text, _LABEL_STYLE) + 6, 15)
                .move_to(center=(x, y - 9))
                .clamp(arena.rect)
            )
            if rect.collidelist(taken) < 0:
                taken.append(rect)
                canvas.text_with_halo(text, rect.center, _LABEL_STYLE, canvas.theme.highlight)

    def draw_bee(self, canvas: Canvas) -> None:
        """Call this after drawing the effects, so that nothing hides the bee."""
        arena, theme, picture = self.arena, canvas.theme, self._picture
        assert picture
        width, centre = max(26, _BEE_CELLS * arena.cell_size), arena.to_screen(*picture.bee)
        flap = 0 if theme.reduced_motion else (0, 1, 2, 1)[int(self._time * 12) % 4]
        for index, position in enumerate(() if theme.reduced_motion else list(self._trail)[:-2:2]):
            dot = cell_image(
                Side.FOE, theme.accent, round((3 + index * 0.6) * canvas.scale), 1, 0.15 + index / 16
            )
            canvas.image(dot, arena.to_screen(*position))
        if picture.drone:
            draw_bee(
                canvas,
                arena.to_screen(*picture.drone),
                width * 0.6,
                picture.drone[0] > picture.bee[0],
                flap,
                theme.neutral,
            )
        draw_bee(canvas, centre, width, self._faces_left, flap)
        draw_ring(canvas, centre, width * 0.72, theme.text, min(0.99, picture.safety), 3)
        if picture.has_coat:
            draw_ring(canvas, centre, width * 0.62, theme.neutral)

    def _draw_flights(self, canvas: Canvas) -> None:
        image = cell_image(Side.PRIZE, colour_of(Side.PRIZE, canvas.theme), round(13 * canvas.scale))
        for start_time, start, _ in () if canvas.theme.reduced_motion else self._flights:
            share = max(0, (self._time - start_time) / _FLIGHT_SECONDS)
            (x, y), (to_x, to_y) = self.arena.to_screen(*start), self.score_point
            canvas.image(image, (x + (to_x - x) * share**3, y + (to_y - y) * share**2))
