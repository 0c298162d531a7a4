"""Adds rule files that are opened, dropped or pasted, and notices a board that runs a different copy."""

from collections.abc import Callable, Iterable
from functools import partial
from weakref import WeakKeyDictionary

from ...base.errors import LifeglowError, StoppedError
from ...world.rules.abilities import why_not_on_grid
from ...world.rules.folders import RuleFile, file_defines, rule_from_data
from ...world.rules.rule import Rule
from ..board import Board
from ..shell import Shell
from ..widgets.notices import Notice


def _receive_rule(shell: Shell, read: Callable[[], RuleFile]) -> None:
    from ...session.storage.own_rules import RuleFileStatus, add_rule, players_rule_file, rule_file_status
    from ..dialogs.prompt import Question

    file = shell.jobs.wait_for("Reading the rule", read)
    rule = shell.jobs.wait_for("Reading the rule", partial(rule_from_data, *file))

    def add() -> None:
        shell.jobs.wait_for("Adding the rule", partial(add_rule, rule, file.data))
        _offer_rule(shell, rule, f"Added {rule} to your rules.")

    def replace() -> None:
        running, old = shell.own_board.session.world.rule, players_rule_file(rule)
        add()
        if shell.board is shell.own_board and old and file_defines(old, running):
            _switch_table(shell.own_board, rule, f"Replaced {rule}. This board runs the new table.")

    match shell.jobs.wait_for("Reading the rule", partial(rule_file_status, rule)):
        case RuleFileStatus.NEW:
            add()
        case RuleFileStatus.ALREADY_ADDED:
            _offer_rule(shell, rule, f"You already have {rule}.")
        case RuleFileStatus.BUILT_IN:
            cause = "Lifeglow has its own rule of that name. To add it, change the name on its @RULE line."
            _offer_rule(shell, rule, f"{rule} was not added: {cause}")
        case RuleFileStatus.DIFFERENT:
            message = (
                f"Your Rules folder has a different {rule}. Worlds that you saved with it keep their copy."
            )
            keep = partial(_offer_rule, shell, rule, f"You kept your {rule}, so this file was not added.")
            Question(shell, "Replace the rule?", message, {"Replace": replace, "Keep mine": keep}).open()


def receive_rules(shell: Shell, files: Iterable[Callable[[], RuleFile]]) -> None:
    """Add each rule file. A bad one does not keep out the others."""
    errors = []
    for file in files:
        try:
            _receive_rule(shell, file)
        except StoppedError:
            raise
        except LifeglowError as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _offer_rule(shell: Shell, rule: Rule, text: str) -> None:
    from .place_pattern import use_rule

    def use() -> None:
        shell.show_own_board()
        use_rule(shell.board, rule)

    shell.board.notices.show(Notice(text, offer=("Use this rule", use), is_sticky=True))


def _switch_table(board: Board, rule: Rule, text: str) -> None:
    """Change to another table of the same name. The top bar looks no different, so a notice says so."""
    if why_not_on_grid(rule, board.session.world.grid):
        from .place_pattern import use_rule

        use_rule(board, rule)  # This offers another grid.
    else:
        board.offer_undo(f"{text} {board.session.set_rule(rule)}".strip(), "palette")


class RuleFileWatcher:
    """Offers the file in the player's Rules folder to a board that runs a different table of that name."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._checked: tuple[Board, Rule] | None = None
        self._shown: tuple[Rule, Notice] | None = None
        self._already_offered: WeakKeyDictionary[Board, tuple[Rule, RuleFile]] = WeakKeyDictionary()

    def check_again(self) -> None:
        self._checked = None

    def update(self) -> bool:
        """Return True if it has shown a notice."""
        board = self._shell.board
        if self._shell.screen or not board.is_players_own or _has_notice_to_keep(board):
            self.check_again()
            return False
        rule = board.session.world.rule
        if self._checked == (board, rule):
            return False
        self._checked = board, rule
        if self._shown and self._shown[0] != rule:
            board.notices.dismiss(self._shown[1])
        if rule.file_text is None:
            return False
        from ...session.storage.own_rules import players_rule_file

        file = players_rule_file(rule)
        if file is None or file_defines(file, rule) or self._already_offered.get(board) == (rule, file):
            return False
        self._already_offered[board] = rule, file
        text = f"This board runs its own copy of {rule}, which differs from the file in your Rules folder."
        self._shown = rule, Notice(text, offer=("Use the file", self._use_file), is_sticky=True)
        board.notices.show(self._shown[1])
        return True

    def _use_file(self) -> None:
        from ...session.storage.own_rules import players_rule_file

        board = self._shell.board
        if (file := players_rule_file(board.session.world.rule)) is None:
            raise LifeglowError(f"Your Rules folder has no {board.session.world.rule} that can be read.")
        rule = self._shell.jobs.wait_for("Reading the rule", partial(rule_from_data, *file))
        _switch_table(board, rule, f"This board now runs your {rule}.")


def _has_notice_to_keep(board: Board) -> bool:
    notice = board.notices.current
    return notice is not None and (notice.is_error or notice.offer == ("Undo", board.session.undo))
