"""The sentences and pictures that explain births and survivals, shared by the two-state families."""

from collections.abc import Iterable
from functools import lru_cache

from ....base.counts import join_words, pluralise
from ....base.geometry import Point
from ..neighbourhood import Neighbourhood
from ..rule import Case, Description, Rule, Switch

ROW_LABELS = "Born with", "Survives with"  # The first is for an empty cell, and the second for a live one.


def describe_fate(is_alive: bool, will_live: bool) -> str:
    """Return what happens to a cell, in words that follow "it"."""
    if is_alive:
        return "survives" if will_live else "will die"
    return "will be born" if will_live else "stays empty"


def count_switch(row: str, count: int, chosen: int, shapes: int, flipped: Rule) -> Switch:
    """Return the switch for a number of neighbours, which is on for `chosen` of its `shapes` shapes."""
    state = "on" if chosen == shapes else f"on for {chosen} of {shapes} shapes" if chosen else "off"
    tip = f"{row} {pluralise(count, 'neighbour')}: {state}"
    is_partly_on = 0 < chosen < shapes
    return Switch(
        f"{row} {count}", tip, chosen == shapes, flipped, row, str(count), is_partly_on=is_partly_on
    )


def births_and_survivals(birth: str | bool, survival: str | bool) -> str:
    """Describe a rule from two conditions, each text such as "it has 3 neighbours", True or False."""
    if isinstance(birth, bool):
        born = "Every empty square comes to life." if birth else "No empty square ever comes to life."
    elif birth == survival:
        return f"A square is alive next if {birth}, whether or not it is alive now."
    else:
        born = f"An empty square comes to life if {birth}."
    if isinstance(survival, bool):
        return f"{born} A live square {'never dies' if survival else 'always dies at the next step'}."
    return f"{born} A live square survives if {survival}, and otherwise dies."


Counts = frozenset[int]

NEIGHBOUR_COUNTS = range(9)
LIFE_BIRTH, LIFE_SURVIVAL = frozenset({3}), frozenset({2, 3})
_CAUSES_OF_DEATH = {"Loneliness": "too few", "Crowding": "too many", "Death": "the wrong number"}
_SUFFIX_MEANINGS = {
    8: ("", ""),
    6: ("H", ", on Hexagons"),
    4: ("V", ", counting only Von Neumann’s 4, which share a side"),
}
# A picture's neighbours come alive in this order, which is scattered so that no shape seems to matter.
_FILL_ORDER = ((0, -1), (-1, 1), (1, 0), (-1, -1), (1, 1), (1, -1), (-1, 0), (0, 1))


@lru_cache(maxsize=16)
def describe_counting_rule(birth: Counts, survival: Counts, neighbourhood: Neighbourhood) -> Description:
    size = len(neighbourhood.offsets)
    others = {8: "squares round it", 6: "hexagons round it", 4: "squares that share a side with it"}[size]
    fewer = f"Each has {size} neighbours here, where in Life it has 8."
    return Description(
        summary=births_and_survivals(_condition(birth, size), _condition(survival, size)),
        cases=_cases(birth, survival, [offset for offset in _FILL_ORDER if offset in neighbourhood.offsets]),
        looks_at=f"Itself and the {size} {others}. n is how many of those {size} are alive.",
        update=_update_formula(birth, survival),
        compared_with_life=_compare_with_life(birth, survival) if size == 8 else fewer,
        notation_help=_notation_help(birth, survival, size),
    )


def explain_counting_rule(birth: Counts, survival: Counts, alive: bool, neighbours: int) -> str:
    opening = f"It has {pluralise(neighbours, 'live neighbour')}"
    will_live = neighbours in (survival if alive else birth)
    fate = describe_fate(alive, will_live)
    if will_live:
        return f"{opening}, so it {fate}."
    if not alive:
        needs = f"Birth needs {neighbours_in_words(birth)}." if birth else "Nothing is ever born."
        return f"{opening}, so it {fate}. {needs}"
    needs = f"Survival needs {neighbours_in_words(survival)}." if survival else "Nothing ever survives."
    return f"{opening}: {_CAUSES_OF_DEATH[_live_case_name(survival, neighbours)]}, so it {fate}. {needs}"


def counts_in_words(counts: Iterable[int]) -> str:
    """Return text such as "2 or 3", "4 or more" or "1 to 5"."""
    runs: list[list[int]] = []
    for count in sorted(counts):
        if runs and runs[-1][-1] == count - 1:
            runs[-1].append(count)
        else:
            runs.append([count])
    if runs == [list(NEIGHBOUR_COUNTS)]:
        return "any number of"
    words: list[str] = []
    for run in runs:
        if len(run) < 3:
            words += map(str, run)
        else:
            words.append(f"{run[0]} or more" if run[-1] == 8 and len(runs) == 1 else f"{run[0]} to {run[-1]}")
    return join_words(words, "or")


def neighbours_in_words(counts: Iterable[int]) -> str:
    words = counts_in_words(counts)
    return "1 neighbour" if words == "1" else f"{words} neighbours"


def _live_case_name(survival: Counts, neighbours: int) -> str:
    """Return the name of the case that a live cell with so many neighbours falls under."""
    if neighbours in survival:
        return "Survival"
    if survival and not min(survival) < neighbours < max(survival):
        return "Loneliness" if neighbours < min(survival) else "Crowding"
    return "Death"


def _cases(birth: Counts, survival: Counts, fill_order: list[Point]) -> tuple[Case, ...]:
    """Return every case that can happen, except an empty cell that stays empty."""
    fates = {
        name: [n for n in range(len(fill_order) + 1) if _live_case_name(survival, n) == name]
        for name in ("Survival", *_CAUSES_OF_DEATH)
    }
    fates["Birth"] = sorted(birth)
    return tuple(_case(name, counts, fill_order) for name, counts in fates.items() if counts)


def _case(name: str, counts: list[int], fill_order: list[Point]) -> Case:
    # Birth shows its last count, which is what sets HighLife apart from Life.
    neighbours = frozenset(fill_order[: counts[-1] if name in ("Birth", "Loneliness") else counts[0]])
    verb = {"Birth": "Born", "Survival": "Lives on"}.get(name, "Dies")
    alive = neighbours if name == "Birth" else neighbours | {(0, 0)}
    return Case.of(name, f"{verb} with {neighbours_in_words(counts)}", alive, name not in _CAUSES_OF_DEATH)


def _condition(counts: Counts, size: int) -> str | bool:
    """Return the condition for a cell to live, or True for always and False for never."""
    if len(counts) in (0, size + 1):
        return bool(counts)
    if counts == {0}:
        return "it has no neighbours"
    return f"it has {'exactly ' if len(counts) == 1 else ''}{neighbours_in_words(counts)}"


def _notation_help(birth: Counts, survival: Counts, size: int) -> str:
    b, s = ("".join(map(str, sorted(counts))) for counts in (birth, survival))
    born = f"Born with {neighbours_in_words(birth)}" if birth else "never Born"
    survives = f"Survives with {neighbours_in_words(survival)}" if survival else "never Survives"
    suffix, meaning = _SUFFIX_MEANINGS[size]
    return f"B{b}/S{s}{suffix} is short for: {born}, {survives}{meaning}."


def _update_formula(birth: Counts, survival: Counts) -> str:
    terms = []
    for state, counts in (("empty", birth), ("alive", survival)):
        if len(counts) == len(NEIGHBOUR_COUNTS):
            terms.append(state)
        elif counts:
            listed = ", ".join(map(str, sorted(counts)))
            test = f"n = {listed}" if len(counts) == 1 else f"n in {{{listed}}}"
            terms.append(f"({state} and {test})")
    return f"next = {' or '.join(terms) or 0}"


def _compare_with_life(birth: Counts, survival: Counts) -> str:
    differences = (
        ("Also born", birth - LIFE_BIRTH),
        ("Not born", LIFE_BIRTH - birth),
        ("Also survives", survival - LIFE_SURVIVAL),
        ("Does not survive", LIFE_SURVIVAL - survival),
    )
    sentences = [f"{what} with {neighbours_in_words(counts)}." for what, counts in differences if counts]
    return " ".join(sentences) or "This is Life."
