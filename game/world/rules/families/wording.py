"""The sentences that any rule of births and survivals is told in."""

from collections.abc import Iterable
from functools import lru_cache

from ....base.counts import pluralise
from ....base.geometry import Point
from ..neighbourhood import Neighbourhood
from ..rule import Case, Description, Rule, Switch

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


Counts = frozenset[int]

NEIGHBOUR_COUNTS = range(9)
LIFE_BIRTH, LIFE_SURVIVAL = frozenset({3}), frozenset({2, 3})
_DEATHS = {"Loneliness": "too few", "Crowding": "too many", "Death": "the wrong number"}
_SUFFIX_MEANINGS = {
    8: ("", ""),
    6: ("H", ", on Hexagons"),
    4: ("V", ", counting only Von Neumann’s 4, which share a side"),
}
# The order in which a picture's neighbours light up: scattered, so that no shape seems to matter.
_LIGHTING = ((0, -1), (-1, 1), (1, 0), (-1, -1), (1, 1), (1, -1), (-1, 0), (0, 1))


@lru_cache(maxsize=16)
def describe_counting_rule(birth: Counts, survival: Counts, near: Neighbourhood) -> Description:
    most = len(near.offsets)
    others = {8: "squares round it", 6: "hexagons round it", 4: "squares that share a side with it"}[most]
    fewer = f"Each has {most} neighbours here, where in Life it has 8."
    return Description(
        summary=births_and_survivals(_condition(birth, most), _condition(survival, most)),
        cases=_cases(birth, survival, [square for square in _LIGHTING if square in near.offsets]),
        looks_at=f"Itself and the {most} {others}. n is how many of those {most} are alive.",
        update=_update(birth, survival),
        compared_with_life=_against_life(birth, survival) if most == 8 else fewer,
        notation_help=_spelling(birth, survival, most),
    )


def explain_counting_rule(birth: Counts, survival: Counts, alive: bool, neighbours: int) -> str:
    has = f"It has {pluralise(neighbours, 'live neighbour')}"
    if neighbours in (survival if alive else birth):
        return f"{has}, so it {'survives' if alive else 'will be born'}."
    if not alive:
        needs = f"Birth needs {neighbours_in_words(birth)}." if birth else "Nothing is ever born."
        return f"{has}, so it stays empty. {needs}"
    needs = f"Survival needs {neighbours_in_words(survival)}." if survival else "Nothing ever survives."
    return f"{has}: {_DEATHS[_fate(survival, neighbours)]}, so it will die. {needs}"


def counts_in_words(counts: Iterable[int]) -> str:
    """Such as "2 or 3", "4 or more" and "1 to 5"."""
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
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def neighbours_in_words(counts: Iterable[int]) -> str:
    words = counts_in_words(counts)
    return "1 neighbour" if words == "1" else f"{words} neighbours"


def _fate(survival: Counts, neighbours: int) -> str:
    """Of a live square."""
    if neighbours in survival:
        return "Survival"
    if survival and not min(survival) < neighbours < max(survival):
        return "Loneliness" if neighbours < min(survival) else "Crowding"
    return "Death"


def _cases(birth: Counts, survival: Counts, lighting: list[Point]) -> tuple[Case, ...]:
    """Every case that can happen, but for an empty square that stays empty."""
    fates = {
        name: [n for n in range(len(lighting) + 1) if _fate(survival, n) == name]
        for name in ("Survival", *_DEATHS)
    }
    return tuple(
        _case(name, counts, lighting) for name, counts in {**fates, "Birth": sorted(birth)}.items() if counts
    )


def _case(name: str, counts: list[int], lighting: list[Point]) -> Case:
    # Birth shows its last count, which is what sets HighLife apart from Life.
    neighbours = frozenset(lighting[: counts[-1] if name in ("Birth", "Loneliness") else counts[0]])
    verb = {"Birth": "Born", "Survival": "Lives on"}.get(name, "Dies")
    alive = neighbours if name == "Birth" else neighbours | {(0, 0)}
    return Case.of(name, f"{verb} with {neighbours_in_words(counts)}", alive, name not in _DEATHS)


def _condition(counts: Counts, most: int) -> str | bool:
    """When a square lives, or True for always and False for never."""
    if len(counts) in (0, most + 1):
        return bool(counts)
    if counts == {0}:
        return "it has no neighbours"
    return f"it has {'exactly ' if len(counts) == 1 else ''}{neighbours_in_words(counts)}"


def _spelling(birth: Counts, survival: Counts, most: int) -> str:
    b, s = ("".join(map(str, sorted(counts))) for counts in (birth, survival))
    born = f"Born with {neighbours_in_words(birth)}" if birth else "never Born"
    survives = f"Survives with {neighbours_in_words(survival)}" if survival else "never Survives"
    suffix, meaning = _SUFFIX_MEANINGS[most]
    return f"B{b}/S{s}{suffix} is short for: {born}, {survives}{meaning}."


def _update(birth: Counts, survival: Counts) -> str:
    terms = []
    for state, counts in (("empty", birth), ("alive", survival)):
        if len(counts) == len(NEIGHBOUR_COUNTS):
            terms.append(state)
        elif counts:
            listed = ", ".join(map(str, sorted(counts)))
            terms.append(
                f"({state} and n = {listed})" if len(counts) == 1 else f"({state} and n in {{{listed}}})"
            )
    return f"next = {' or '.join(terms) or 0}"


def _against_life(birth: Counts, survival: Counts) -> str:
    differences = (
        ("Also born", birth - LIFE_BIRTH),
        ("Not born", LIFE_BIRTH - birth),
        ("Also survives", survival - LIFE_SURVIVAL),
        ("Does not survive", LIFE_SURVIVAL - survival),
    )
    sentences = [f"{what} with {neighbours_in_words(counts)}." for what, counts in differences if counts]
    return " ".join(sentences) or "This is Life."
