"""The two scenes of the board: the editor while it is paused, and the simulation while it runs."""

from pygame import FRect

from game.base.counts import in_full
from game.ui.hud.bottom_bar import draw_bottom_bar
from game.ui.hud.marks import draw_caption, draw_marks, draw_settling
from game.ui.hud.timeline import draw_timeline
from game.ui.hud.toolbars import draw_floating_tools, draw_rail
from game.ui.hud.top_bar import draw_top_bar
from game.ui.render.panel import panel_width
from game.ui.shell import Game
from game.ui.tools.tools import Tool
from game.ui.widgets.frame import Control, Frame
from game.ui.widgets.keys import ARROWS
from game.ui.widgets.progress import draw_progress
from game.ui.widgets.scene import Scene
from game.ui.widgets.theme import BOTTOM_BAR, RAIL, TIMELINE, TOP_BAR

_KEY_PAN = 80  # points


def board_area(screen: tuple[float, float]) -> FRect:
    return FRect(RAIL, TOP_BAR, screen[0] - RAIL, screen[1] - TOP_BAR - BOTTOM_BAR - TIMELINE)


class BoardScene(Scene):
    def __init__(self, game: Game) -> None:
        self.game = game

    def draw(self, frame: Frame) -> None:
        game = self.game
        area = board_area(frame.rect.size)
        area.width -= panel_width(frame.rect.width) if game.panel else 0
        game.comparison = game.comparison if game.comparison and game.comparison.is_open else None
        own = game.comparison.halves(area)[0] if game.comparison else area
        self._draw_board(frame, area, own)
        self._draw_surroundings(frame, area)
        # What floats keeps off the headings and the graph of Side by side.
        self._draw_floating(frame, own.move_to(w=area.width))

    def update(self, now: float) -> bool:
        game, session = self.game, self.game.session
        seek, before = session.seek, session.world.generation
        session.tick(now)
        if seek and not seek.retracing and not game.panel and session.seek is None:
            game.notices.say(f"Generation {seek.target:,}: {session.world.population:,} alive.")
        asking = game.tools.tool is Tool.ASK
        is_calm = not session.running or game.settle_watcher.settled is not None
        may_answer = asking or (is_calm and not game.shows_why and not game.home.guest)
        news = [
            game.settle_watcher.update(),
            game.comparison is not None and game.comparison.is_open and game.comparison.update(now),
            game.identify_card.update(now, game.tools.pointed_at if may_answer else None, asking),
            game.panel is not None and game.panel.update(now),
        ]
        return seek is not None or session.world.generation != before or any(news)

    def draw_below_board(self, frame: Frame, rect: FRect) -> None:
        return

    def key(self, chord: str) -> bool:
        game = self.game
        if (
            chord == "Esc" and (game.jobs.cancel() or game.identify_card.dismiss_pinned())
        ) or game.selection.key(chord):
            return True
        if chord == "Esc" and (game.session.seek or game.session.turbo):
            game.session.pause()
        elif chord == "Esc" and game.dialogs.focus.by_keyboard and game.dialogs.focus.focused:
            game.dialogs.focus_on(None)
        elif game.panel and game.panel.key(chord):
            return True
        elif chord == "Esc":
            game.notices.dismiss()
            game.dialogs.focus_on(None)
        elif direction := ARROWS.get(chord[6:] if chord.startswith("Shift+") else ""):
            game.view.camera.pan(direction[0] * _KEY_PAN, direction[1] * _KEY_PAN)
        else:
            return False
        return True

    def _draw_board(self, frame: Frame, area: FRect, own: FRect) -> None:
        """`own` is the part of the area that shows the player's world."""
        game, tools, panel, comparison = self.game, self.game.tools, self.game.panel, self.game.comparison
        game.cursor.register(frame)
        frame.add(
            Control("board", own, press=tools.press, hover=tools.hover, wheel=tools.wheel, focusable=False)
        )
        differences = comparison.differences(game.session, comparison.session) if comparison else []
        game.view.draw(frame, own, [*(panel.layers() if panel else []), *differences, *tools.layers()])
        draw_marks(frame, game)
        game.cursor.draw(frame)
        if comparison:
            comparison.draw(frame, area)
        if game.shows_why and not game.session.running:
            from game.ui.hud.why import draw_why

            draw_why(frame, own, game)
        if panel:
            panel.draw_on_board(frame, area)
        game.identify_card.draw(frame, area)
        draw_caption(frame, own.move_to(w=area.width), game)

    def _draw_surroundings(self, frame: Frame, area: FRect) -> None:
        game, width = self.game, frame.rect.width
        draw_top_bar(frame, FRect(0, 0, width, TOP_BAR), game)
        draw_rail(frame, FRect(0, TOP_BAR, RAIL, area.height + TIMELINE), game)
        below = FRect(area.bottomleft, (area.width, TIMELINE))
        frame.fill(below, frame.theme.palette.background)
        self.draw_below_board(frame, below)
        draw_bottom_bar(frame, FRect(0, below.bottom, width, BOTTOM_BAR), game)
        if game.panel:
            side = FRect(area.right, area.y, width - area.right, area.height + TIMELINE)
            frame.fill(side, frame.theme.panel)
            game.panel.draw(frame, side)

    def _draw_floating(self, frame: Frame, area: FRect) -> None:
        game, session = self.game, self.game.session
        draw_floating_tools(frame, area, game)
        draw_settling(frame, area, game)
        lowered = area.move_to(h=area.height + TIMELINE) if session.running and not game.comparison else area
        # In one dimension the bottom row is where things happen.
        game.notices.draw(frame, lowered, at_top=session.world.rule.is_one_dimensional)
        game.jobs.draw(frame, area)
        if seek := session.seek:
            label = f"Going to generation {in_full(seek.target)}"
            draw_progress(frame, area, label, seek.fraction(session.world.generation), session.pause)


class EditorScene(BoardScene):
    """Time stands still, and the timeline shows."""

    def draw_below_board(self, frame: Frame, rect: FRect) -> None:
        draw_timeline(frame, rect, self.game)


class SimulationScene(BoardScene):
    """The clock, or Turbo, steps the world, and the board has the screen to itself."""
