"""Plain words for a rule that comes from a file."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten

from .....base.geometry import Bitmap
from ...neighbourhood import HEXAGONAL, MOORE, ROW, VON_NEUMANN, Neighbourhood
from ...rule import Description, State

_LOOKS_AT = {
    MOORE: "Itself and the 8 squares round it.",
    VON_NEUMANN: "Itself and the 4 squares that share a side with it.",
    HEXAGONAL: "Itself and the 6 hexagons round it.",
    ROW: "Itself and the squares to its left and right. Each row runs by itself.",
}
_SIDES = {(0, -1): "above", (-1, 0): "to its left", (1, 0): "to its right", (0, 1): "below"}


def description(name: str, notes: str, is_own: bool, count: int, neighbourhood: Neighbourhood) -> Description:
    words = f"A square has one of {count} states. A rule file says what it becomes, given its neighbours."
    if notes := shorten(notes, 300 if is_own else 200, placeholder="…"):
        words = notes if is_own else f"{words} The file says: “{notes}”"
    return Description(
        summary=words,
        cases=(),
        looks_at=_LOOKS_AT[neighbourhood],
        update="next = what the rule's table gives for these states",
        compared_with_life="Life only counts its live neighbours. This rule looks each case up in a table"
        + (f", and has {count} states where Life has two." if count > 2 else "."),
        notation_help=f"It is written as the name of its file, {name}.rule.",
    )


def reason(
    states: Sequence[State], neighbourhood: Neighbourhood, around: Bitmap, after: int, is_fated: bool
) -> str:
    own = int(around[1, 1])
    fate = "stays so" if own == after else f"will be “{states[after].name}”"
    if is_fated:
        return f"It is “{states[own].name}”, so it {fate}, whatever is next to it."
    near = {(dx, dy): state for dx, dy in neighbourhood.offsets if (state := int(around[1 + dy, 1 + dx]))}
    if not near:
        company = "nothing next to it"
    elif len(neighbourhood.offsets) <= len(_SIDES):
        company = _listed([f"“{states[state].name}” {_SIDES[side]}" for side, state in near.items()])
    else:
        counts = sorted(Counter(near.values()).items())
        company = _listed([f"{times} “{states[state].name}”" for state, times in counts]) + " next to it"
    return f"It is “{states[own].name}”, with {company}, so it {fate}."


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
