"""A dialog of moving previews in which typing, anywhere, searches."""

from ..widgets.field import TextField
from ..widgets.previews import Previews
from .dialog import Dialog


class SearchableDialog(Dialog):
    first_focus = "search"
    takes_text = True
    _search: TextField
    _previews: Previews

    def update(self, now: float) -> bool:
        return self._previews.update(now)

    def typed(self, text: str) -> None:
        self.shell.dialogs.focus_on(self._search.name)
        self._search.typed(text)
