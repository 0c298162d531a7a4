"""The sentences that any rule of births and survivals is told in."""

from ...base.counts import pluralise
from .rule import Rule, Switch

ROWS = "Born with", "Survives with"  # for an empty square and for a live one


def count_switch(row: str, count: int, chosen: int, shapes: int, flipped: Rule) -> Switch:
    """The switch for a number of neighbours that can lie in so many shapes, of which some are chosen."""
    state = "on" if chosen == shapes else f"on for {chosen} of {shapes} shapes" if chosen else "off"
    tip = f"{row} {pluralise(count, 'neighbour')}: {state}"
    return Switch(
        f"{row} {count}", tip, chosen == shapes, flipped, row, str(count), is_partly_on=0 < chosen < shapes
    )


def births_and_survivals(birth: str | bool, survival: str | bool) -> str:
    """Each is a condition, such as "it has 3 neighbours", or True for always and False for never."""
    if isinstance(birth, bool):
        born = "Every empty square comes to life." if birth else "No empty square ever comes to life."
    elif birth == survival:
        return f"A square is alive next if {birth}, whether or not it is alive now."
    else:
        born = f"An empty square comes to life if {birth}."
    if isinstance(survival, bool):
        return f"{born} A live square {'never dies' if survival else 'always dies at the next step'}."
    return f"{born} A live square survives if {survival}, and otherwise dies."
