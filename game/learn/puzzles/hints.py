"""Hints, and which of them a player still needs."""

from typing import NamedTuple

from ...world.content.toml_table import TomlTable
from ...world.rules.rule import Rule

_LONGEST = 200
_STAGES = ("a run", "one star", "two stars")


class Hint(NamedTuple):
    text: str
    until: str = ""  # one of the stages, or a switch and its state, such as "born with 1 on"

    def is_needed(self, best_stars: int | None, rule: Rule) -> bool:
        """`best_stars` is None before the first run."""
        reached = _STAGES[: 0 if best_stars is None else 1 + best_stars]
        return self.until not in (*reached, *(_state(each.name, each.is_on) for each in rule.switches()))


def read_hints(table: TomlTable, rule: Rule) -> tuple[Hint, ...]:
    """Plain `hints`, and then each `[[hint]]`."""
    ends = [*_STAGES, *(_state(each.name, is_on) for each in rule.switches() for is_on in (True, False))]
    return (
        *map(Hint, table.texts("hints", longest=_LONGEST)),
        *(
            Hint(each.text("text", longest=_LONGEST), each.choice("until", ends, ""))
            for each in table.tables("hint")
        ),
    )


def _state(switch: str, is_on: bool) -> str:
    return f"{switch.lower()} {'on' if is_on else 'off'}"
