"""Asks a pupil who they are before any stored work is shown, so that a result holds only their own."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.errors import LifeglowError
from ...base.letters import is_blank
from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.theme import CONTROL_HEIGHT, GAP, LABEL, SMALL
from ...session.storage.players import (
    Player,
    add_player,
    clean_name,
    current_player,
    find_player,
    is_same_name,
    list_players,
    rename_player,
)
from ...ui.dialogs.dialog import KeyActions, ScrollingDialog
from ...ui.dialogs.prompt import Question
from ...ui.shell import Shell
from ...ui.shutdown import switch_player
from ...ui.widgets.buttons import Look, blank_button, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import TextField
from ..achievements import read_achievements
from ..saved_work import practised_ids
from .homework import Homework
from .teacher_storage import known_tables

_WIDTH, _COLUMNS, _MAX_ROWS_SHOWN = 560, 3, 5


def ids_with_work() -> set[str]:
    """Return the activities in which the current player has anything stored, apart from homework."""
    achievements = read_achievements()
    return {*achievements.lessons, *achievements.best, *practised_ids()}


class NameDialog(ScrollingDialog):
    """A pupil picks their name or types it. No name is the default, so Enter cannot take another's work."""

    title = "Who is doing this?"
    first_focus = "name"

    def __init__(self, shell: Shell, homework: Homework, then: Callable[[Shell], None]) -> None:
        """`then` is given the pupil's shell, which is a new one if the player has changed."""
        super().__init__(shell)
        self.homework, self._then, self._error, self._current = homework, then, "", current_player()
        others = sorted(list_players(), key=lambda player: player.label.casefold())
        self._players = [self._current] if self._current.name else []
        self._players += [player for player in others if player.number != self._current.number]
        how = "Click your name, or type it if it is not here" if self._players else "Type your name"
        self._message = f"“{homework.title}” is kept and handed in under your name. {how}."
        self._field = TextField("name", "Your name", "Start (Enter)", on_enter=self._submit)

    def key_actions(self) -> KeyActions:
        return {"Enter": self._submit}

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        text_height = frame.paragraph_height(self._message, _WIDTH - 48)
        error_height = frame.paragraph_height(self._error, _WIDTH - 48, SMALL) + 8 if self._error else 0
        return _WIDTH, 146 + text_height + self._list_height + error_height

    @property
    def _list_height(self) -> float:
        return min(-(-len(self._players) // _COLUMNS), _MAX_ROWS_SHOWN) * (CONTROL_HEIGHT + GAP)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        x, width = body.x + 8, _WIDTH - 48
        y = frame.paragraph(self._message, (x, body.y), width) + 12
        if self._players:
            self.draw_scroll_area(frame, FRect(x - 4, y, width + 20, self._list_height))
        row = RowLayout(FRect(x, y + self._list_height + 4, width, CONTROL_HEIGHT))
        frame.paragraph(self._error, (x, row.rest.bottom + 8), width, SMALL, frame.theme.error)
        rect = row.right(90)
        self._field.draw(frame, row.rest, has_error=bool(self._error))
        button(frame, rect, "accept", self._submit, tip="Start (Enter)", label="Start", look=Look.PRIMARY)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        for player, rect in zip(self._players, tile_rects(area, _COLUMNS, CONTROL_HEIGHT, GAP), strict=False):
            choose = partial(self._continue_as, player)
            ink = blank_button(frame, rect, f"I am {player.label}", f"I am {player.label}", choose)
            frame.text(player.label, rect.center, LABEL, ink, CENTRE, max_width=rect.width - 16)
        return rect.bottom

    def _submit(self) -> None:
        name = clean_name(self._field.text)
        earlier = clean_name(self.shell.settings().pupil_name)  # Release 0.2.0 stored this with the work.
        try:
            if is_blank(name):
                raise LifeglowError("Type your name, so that your teacher knows whose work this is.")
            if (player := find_player(name)) and player.name:
                self._continue_as(player)
            elif self._current.name:
                self._start_afresh(name)
            elif earlier and not is_same_name(earlier, name) and not find_player(earlier):
                rename_player(self._current, earlier)
                self._start_afresh(name)
            elif (ids_with_work() or known_tables(with_built_in=False)) and not is_same_name(earlier, name):
                self._ask_whose_work(name)
            else:
                self._claim(name)
        except LifeglowError as error:
            self._error = str(error)

    def _ask_whose_work(self, name: str) -> None:
        message = (
            f"Someone has done or set lessons or puzzles on this computer already. Was that you, {name}? "
            "If not, their work is kept for them, and you start afresh."
        )
        answers = {
            "Yes, it is all mine": partial(self._claim, name),
            "No, I am new here": partial(self._start_afresh, name),
        }
        Question(self.shell, "Whose work is this?", message, answers).open()

    def _claim(self, name: str) -> None:
        self._continue_as(rename_player(self._current, name))

    def _start_afresh(self, name: str) -> None:
        self._continue_as(add_player(name))

    def _continue_as(self, player: Player) -> None:
        self.shell.dialogs.close_all()
        self.shell.reload_player()
        if player.number == self._current.number:
            self._then(self.shell)
        else:
            switch_player(self.shell, player, self._then if player.name else self._ask_again)

    def _ask_again(self, shell: Shell) -> None:
        NameDialog(shell, self.homework, self._then).open()
