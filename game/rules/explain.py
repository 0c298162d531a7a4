"""Any rule in words, made from the rule itself."""

from game.rules.cases import neighbours_in_words
from game.rules.formula import formula
from game.rules.rule import LIFE, NEIGHBOUR_COUNTS, ElementaryRule, Rule, TotalisticRule

_HEADINGS = ("Looks at", "Can be", "The update", "Against Life")
_STATES = "Alive (1) or empty (0)."

# By truth table. From the lowest bit: no live neighbour, only the right one, only the left one, both.
_WHEN = {
    0b0001: "neither neighbour is alive",
    0b0010: "only its right neighbour is alive",
    0b0011: "its left neighbour is empty",
    0b0100: "only its left neighbour is alive",
    0b0101: "its right neighbour is empty",
    0b0110: "exactly one of its two neighbours is alive",
    0b0111: "at least one of its two neighbours is empty",
    0b1000: "both its neighbours are alive",
    0b1001: "its neighbours are both alive or both empty",
    0b1010: "its right neighbour is alive",
    0b1011: "its left neighbour is empty or its right one is alive",
    0b1100: "its left neighbour is alive",
    0b1101: "its left neighbour is alive or its right one is empty",
    0b1110: "at least one of its two neighbours is alive",
}


def in_words(rule: Rule) -> str:
    """One or two plain sentences, with no notation."""
    if isinstance(rule, ElementaryRule):
        birth, survival = (_line_condition(rule, alive) for alive in (False, True))
    else:
        birth, survival = _grid_condition(rule.birth), _grid_condition(rule.survival)
    if isinstance(birth, bool):
        born = "Every empty square comes to life." if birth else "No empty square ever comes to life."
    elif birth == survival:
        return f"A square is alive next if {birth}, whether or not it is alive now."
    else:
        born = f"An empty square comes to life if {birth}."
    if isinstance(survival, bool):
        return f"{born} A live square {'never dies' if survival else 'always dies at the next step'}."
    return f"{born} A live square survives if {survival}, and otherwise dies."


def precisely(rule: Rule) -> list[tuple[str, str]]:
    """Headings, each with its text."""
    if isinstance(rule, ElementaryRule):
        texts = (
            "Three squares of the newest row: left, centre (itself) and right.",
            _STATES,
            f"next = {formula(rule)}",
            "One row, not a grid: 2 neighbours, not 8, and the rows above are its past. "
            + (
                "As in Life, left and right count alike."
                if all(
                    rule.lives(True, alive, False) == rule.lives(False, alive, True)
                    for alive in (False, True)
                )
                else "Unlike Life, it tells left from right."
            ),
        )
    else:
        texts = (
            "Itself and the 8 squares round it. n is how many of those 8 are alive.",
            _STATES,
            _grid_update(rule),
            _against_life(rule),
        )
    return list(zip(_HEADINGS, texts, strict=True))


def _grid_condition(counts: frozenset[int]) -> str | bool:
    """When a square lives, or True for always and False for never."""
    if len(counts) in (0, len(NEIGHBOUR_COUNTS)):
        return bool(counts)
    if counts == {0}:
        return "it has no neighbours"
    return f"it has {'exactly ' if len(counts) == 1 else ''}{neighbours_in_words(counts)}"


def _line_condition(rule: ElementaryRule, alive: bool) -> str | bool:
    table = sum(rule.lives(bool(sides & 2), alive, bool(sides & 1)) << sides for sides in range(4))
    return _WHEN.get(table, bool(table))


def _grid_update(rule: TotalisticRule) -> str:
    terms = []
    for state, counts in (("empty", rule.birth), ("alive", rule.survival)):
        if len(counts) == len(NEIGHBOUR_COUNTS):
            terms.append(state)
        elif counts:
            listed = ", ".join(map(str, sorted(counts)))
            terms.append(
                f"({state} and n = {listed})" if len(counts) == 1 else f"({state} and n in {{{listed}}})"
            )
    return f"next = {' or '.join(terms) or 0}"


def _against_life(rule: TotalisticRule) -> str:
    differences = (
        ("Also born", rule.birth - LIFE.birth),
        ("Not born", LIFE.birth - rule.birth),
        ("Also survives", rule.survival - LIFE.survival),
        ("Does not survive", LIFE.survival - rule.survival),
    )
    sentences = [f"{what} with {neighbours_in_words(counts)}." for what, counts in differences if counts]
    return " ".join(sentences) or "This is Life."
