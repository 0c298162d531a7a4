"""Lights the places where a held still life or oscillator is a catalyst, without being asked."""

from pygame import FRect

from ...base.counts import pluralise
from ...render.theme import HEADING, SMALL
from ...session.clip import Clip
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, command_button
from ...ui.widgets.frame import Frame
from ...ui.widgets.keys import ARROWS
from ...world.analysis.collisions.ships import as_ship
from ...world.analysis.objects.orbits import Shape, at_origin
from ...world.patterns.placing import PasteMode
from ...world.patterns.snapshot import history_base_rule, live_cells
from ...world.rules.abilities import why_not_census
from ...world.rules.transforms import all_symmetries
from ..forecast import BUTTON_HEIGHT, CARD_WIDTH
from .chooser import Chooser
from .search import Search, SearchState

# Anything larger or further away is searched only when the player asks.
_MAX_PIECE_CELLS, _MAX_WORLD_CELLS, _MAX_DISTANCE = 200, 2000, 60
_DELAY_SECONDS = 0.3  # A piece that is put down at once starts no search.


class Lights:
    def __init__(self) -> None:
        self.chooser: Chooser | None = None
        self._board: Board | None = None
        self._state = SearchState()
        self._shapes: set[Shape] = set()  # These are the orientations of the piece that is searched for.
        self._clip: Clip | None = None  # This is the latest clip that was found to be that piece.
        self._start_time: float | None = None

    def update(self, shell: Shell, now: float) -> bool:
        board = shell.board
        clip, was_lit = board.selection.clip, self.chooser is not None
        if not (clip and board.is_forecasting and clip.mode is PasteMode.OR) or board.session.running:
            self.stop()
            return was_lit
        if self.chooser and not (board is self._board and self._still_serves(self.chooser.search, clip)):
            self.stop()
        if self.chooser is None:
            self._start_time = now + _DELAY_SECONDS if self._start_time is None else self._start_time
            if now >= self._start_time and not board.session.seek:
                self._start_time = None
                self._start(shell, clip)
            return was_lit
        before, self._state = self._state, self.chooser.search.state
        if self._state.results is not before.results:
            self.chooser.light(self._state.results)
        return self._state.results is not before.results or _percent(self._state) != _percent(before)

    def stop(self) -> None:
        if self.chooser:
            self.chooser.stop()
        self._forget()

    def take_search(self, clip: Clip) -> Search | None:
        """Put the lights out. If their search is for this clip, return it, and let it go on."""
        chooser = self.chooser
        if chooser is None or not self._still_serves(chooser.search, clip):
            self.stop()
            return None
        chooser.choose(None)
        chooser.search.clip = clip
        self._forget()
        return chooser.search

    def on_key(self, chord: str) -> bool:
        if not (self.chooser and self.chooser.chosen):
            return False
        if chord == "Enter":
            self.chooser.put_down(self.chooser.chosen)
        elif chord == "T":
            self.chooser.turn()
        elif chord in ARROWS or chord in ("X", "Shift+X", "Z", "Shift+Z"):
            self.chooser.choose(None)  # The player is placing it by hand.
        return chord in ("Enter", "T")

    def draw_on_board(self, frame: Frame, board: Board) -> None:
        if self.chooser and self.chooser.places and board is self._board:
            self.chooser.draw(frame, board.tools.press)

    def draw_card(self, frame: Frame, corner: tuple[float, float], shell: Shell) -> float:
        """Draw the card if there is anything to say, and return the height that it took."""
        chooser, state, theme = self.chooser, self._state, frame.theme
        if chooser is None or not chooser.places:
            return 0
        if result := chooser.chosen:
            headline = chooser.search.summarise(result)
            detail = f"{chooser.describe_place()} {chooser.search.describe(result)}"
        else:
            headline = f"It survives in {pluralise(chooser.lit_count, 'placing')}"
            headline += "" if state.is_over else f" so far ({_percent(state)}%)"
            detail = "Point at a dot to see its result." * bool(chooser.places)
            detail += " Some placings were left out." * bool(state.coverage.gaps or state.error)
        width = CARD_WIDTH - 24
        height = frame.paragraph_height(headline, width, HEADING)
        height += frame.paragraph_height(detail, width, SMALL) if detail else 0
        card = FRect(corner, (CARD_WIDTH, height + BUTTON_HEIGHT + 26))
        frame.panel(card, 12, border=theme.accent if result else theme.border)
        button = FRect(card.x + 8, card.y + 8, CARD_WIDTH - 16, BUTTON_HEIGHT)
        command_button(
            frame,
            button,
            shell.action("finder")._replace(name="ask for a result", icon=""),
            Look.PLAIN,
            "Ask for a result",
        )
        colour = theme.accent if result else theme.text
        y = frame.paragraph(headline, (card.x + 12, button.bottom + 8), width, HEADING, colour)
        frame.paragraph(detail.strip(), (card.x + 12, y + 2), width, SMALL, theme.muted)
        return card.height + 6

    def _forget(self) -> None:
        self.chooser = self._board = self._clip = self._start_time = None
        self._state = SearchState()

    def _start(self, shell: Shell, clip: Clip) -> None:
        world = shell.board.session.world
        rule = history_base_rule(world.rule) or world.rule
        if why_not_census(rule, world.grid) or world.population > _MAX_WORLD_CELLS:
            return
        piece, others = _piece(shell.board, clip), clip.remaining_cells(shell.board.session.snapshot())
        is_near = live_cells(others, world.rule).inside(clip.box.grown(_MAX_DISTANCE)).population
        if piece and is_near and not as_ship(piece, rule):
            self._shapes = {at_origin(set(turn.apply_to_points(piece))) for turn in all_symmetries(rule)}
            self.chooser, self._board, self._clip = Chooser(shell, Search(shell, clip)), shell.board, clip

    def _still_serves(self, search: Search, clip: Clip) -> bool:
        """Moving or turning the piece changes nothing, because every place and orientation is tried."""
        if search.was_interrupted or not search.is_current or clip.origin is not search.clip.origin:
            return False
        last, self._clip = self._clip, clip
        if last and last.cells is clip.cells:
            return True
        return bool(self._board and (piece := _piece(self._board, clip)) and at_origin(piece) in self._shapes)


def _piece(board: Board, clip: Clip) -> Shape:
    """Return the clip's live cells, or none if there are too many."""
    rule = board.session.world.rule
    is_small = clip.cells.population <= _MAX_PIECE_CELLS
    return frozenset(live_cells(clip.placed(rule), rule).points() if is_small else ())


def _percent(state: SearchState) -> int:
    return 100 if state.is_over else int(state.share * 100)
