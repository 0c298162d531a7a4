"""MCell's families of rules, which it calls games, in Golly's spelling."""

import base64
import re
from collections.abc import Callable

import numpy as np

from ....base.errors import LifeglowError, quoted

# For each state in turn, what it becomes beside 0 to 8 heads. Three settings come first.
_WIREWORLD = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"
_PLACES = ("NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE")  # as in a MAP rule, the high bit first
_WEIGHT = re.compile(rf"({'|'.join(_PLACES)}|HI|RS|RB)(-?[0-9]{{1,9}})")


def golly_spelling(game: str, rule: str) -> str:
    """A game that maps onto no rule exactly is refused."""
    if (convert := _GAMES.get(" ".join(game.lower().split()))) is None:
        raise LifeglowError(
            f"It is an MCell pattern of the family {quoted(game)}, which Lifeglow does not run."
        )
    if not rule and game.lower() != "life":
        raise LifeglowError(f"It has no #RULE line to say which rule of {quoted(game)} it is for.")
    return convert(rule)


def _vote(rule: str) -> str:
    """The totals, of a square and its neighbours, that leave it alive."""
    if not re.fullmatch("[0-9]{1,10}", rule):
        raise LifeglowError(f"{quoted(rule)} is not a rule of Vote for Life, such as 56789.")
    totals = sorted(set(map(int, rule)))
    return f"B{''.join(str(n) for n in totals if n < 9)}/S{''.join(str(n - 1) for n in totals if n)}"


def _weighted(rule: str) -> str:
    """A weight for each place, and the totals that give birth (RB) and survival (RS)."""
    said: dict[str, list[int]] = {"RB": [], "RS": []}
    for part in filter(None, "".join(rule.upper().split()).split(",")):
        if not (match := _WEIGHT.fullmatch(part)):
            raise LifeglowError(f"{quoted(part)} does not belong in a rule of Weighted Life.")
        said.setdefault(match[1], []).append(int(match[2]))
    if said.get("HI", [0])[-1] > 2:
        raise LifeglowError("It is for Weighted Life with history states (HI), which Lifeglow does not run.")
    alive = np.arange(512)[:, None] >> np.arange(8, -1, -1) & 1
    totals = alive @ np.array([said.get(place, [0])[-1] for place in _PLACES], np.int64)
    table = np.where(alive[:, 4], np.isin(totals, said["RS"]), np.isin(totals, said["RB"]))
    return "MAP" + base64.b64encode(np.packbits(table).tobytes()).decode()


def _table(rule: str) -> str:
    if "".join(rule.split()).rstrip(",0") != _WIREWORLD:
        raise LifeglowError(
            "Of MCell's Rules tables Lifeglow runs only WireWorld, and those that name a rule after #GOLLY."
        )
    return "WireWorld"


_GAMES: dict[str, Callable[[str], str]] = {
    "life": str,
    "generations": str,
    "larger than life": str,
    "vote for life": _vote,
    "weighted life": _weighted,
    "rules table": _table,
}
