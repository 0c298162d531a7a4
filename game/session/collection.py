"""The part of the player's collection that is true of a rule."""

from functools import lru_cache

from ..world.analysis.objects.orbits import body_of
from ..world.analysis.objects.tally import code_of
from ..world.patterns.apgcode import cells_of
from ..world.rules.abilities import why_not_census
from ..world.rules.rule import Rule
from .storage.collection import collected
from .storage.records import Tell, untold

_LONGEST_CHECKED = 1 << 14  # generations


def objects_under(rule: Rule, tell: Tell = untold, *, by_search: bool = False) -> list[str]:
    """Objects are stored by the rule's name, and a rule file's name may have meant another table."""
    codes = collected(rule, tell, by_search=by_search)
    return codes if rule.file_text is None else [code for code in codes if _is_object(code, rule)]


@lru_cache(maxsize=4096)
def _is_object(code: str, rule: Rule) -> bool:
    if why_not_census(rule):
        return False
    period = 1 if code.startswith("xs") else int(code.strip()[2:].partition("_")[0])
    body = body_of(cells_of(code).points(), rule, min(period, _LONGEST_CHECKED))
    return body is not None and code_of(body.orbit, rule) == code
