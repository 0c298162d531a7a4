"""Which of the first steps, the hints for a new player, have been offered and done."""

from collections.abc import Iterable
from typing import NamedTuple

from .records import Record

_RECORD = Record("first-steps.json", 1, {"done": list, "offered": list})


class FirstSteps(NamedTuple):
    done: set[str]
    offered: list[str]  # A step is listed once for each start of the game that offered it.


def read_first_steps() -> FirstSteps:
    fields = _RECORD.read()
    done, offered = ([each for each in fields[part] if isinstance(each, str)] for part in FirstSteps._fields)
    return FirstSteps(set(done), offered)


def record_first_steps(done: Iterable[str] = (), offered: Iterable[str] = ()) -> None:
    with _RECORD.editing() as fields:
        fields["done"] += [step for step in done if step not in fields["done"]]
        fields["offered"] += offered


def reset_first_steps() -> None:
    with _RECORD.editing() as fields:
        fields.update(done=[], offered=[])
