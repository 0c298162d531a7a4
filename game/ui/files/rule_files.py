"""Adding a rule file that was opened, dropped or pasted."""

from collections.abc import Callable, Iterable
from functools import partial

from ...base.errors import LifeglowError, StoppedError
from ...rules.folders import Found, rule_from_data
from ...rules.rule import Rule
from ...storage.rule_files import RuleStanding, add_rule, standing
from ..dialogs.question import Question
from ..shell import Shell
from ..widgets.notices import Notice
from .place_pattern import use_rule


def _receive(shell: Shell, read: Callable[[], Found]) -> None:
    file = shell.jobs.wait_for("Reading the rule", read)
    rule = shell.jobs.wait_for("Reading the rule", partial(rule_from_data, *file))

    def add() -> None:
        shell.jobs.wait_for("Adding the rule", partial(add_rule, rule, file.data))
        _offer(shell, rule, f"Added {rule} to your rules.")

    match shell.jobs.wait_for("Reading the rule", partial(standing, rule)):
        case RuleStanding.NEW:
            add()
        case RuleStanding.THERE:
            _offer(shell, rule, f"You already have {rule}.")
        case RuleStanding.TAKEN:
            cause = "Lifeglow has its own rule of that name. To add it, change the name on its @RULE line."
            _offer(shell, rule, f"{rule} was not added: {cause}")
        case RuleStanding.DIFFERENT:
            about = (
                f"Your Rules folder has a different {rule}. Worlds that you saved with it will still open."
            )
            keep = partial(_offer, shell, rule, f"You kept your {rule}, so this file was not added.")
            shell.dialogs.open(
                Question(shell, "Replace the rule?", about, {"Replace": add, "Keep mine": keep})
            )


def receive_rules(shell: Shell, files: Iterable[Callable[[], Found]]) -> None:
    """A bad one does not keep out the others."""
    troubles = []
    for file in files:
        try:
            _receive(shell, file)
        except StoppedError:
            raise
        except LifeglowError as error:
            troubles.append(error)
    if troubles:
        raise troubles[0]


def _offer(shell: Shell, rule: Rule, text: str) -> None:
    def use() -> None:
        shell.go_home()
        use_rule(shell.board, rule)

    shell.board.notices.show(Notice(text, offer=("Use this rule", use), stays=True))
