"""Commands for a world's name, comments and labels."""

from ...ui.shell import Shell
from ...ui.widgets.command import Command


def _open_notes(shell: Shell) -> None:
    from ..notes import NotesDialog

    shell.dialogs.open(NotesDialog(shell))


def _toggle_labels(shell: Shell) -> None:
    labels = shell.board.labels
    labels.are_shown = not labels.are_shown
    shell.board.notices.say(f"Labels are {'shown' if labels.are_shown else 'hidden'}.")


COMMANDS: list[Command[Shell]] = [
    Command(
        "notes", "Notes", "notes", "Read and edit the name, author and comments", ("Ctrl+I",), _open_notes
    ),
    Command(
        "labels",
        "Labels on or off",
        "label",
        "Show or hide the labels that the notes put on the board",
        (),
        _toggle_labels,
        lambda shell: bool(shell.board.labels.all),
    ),
]
