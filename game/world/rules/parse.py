"""Parsing the text of a rule, and explaining what is wrong with text that is not one."""

import re

from ...base.errors import LifeglowError, quoted
from . import folders
from .families.totalistic import TotalisticRule, is_short_spelling
from .names import name_key, named_rules, rule_named
from .notation import parse_notation
from .rule import MAX_RULE_LENGTH, Rule

_ADVICE = "Write one such as B3/S23, or a name such as HighLife."


def parse_rule(text: str) -> Rule:
    """Read B36/S23, b36s23, 23/36, W110, Rule 110 or a name, in any letter case."""
    text = text.strip()
    if not text:
        raise LifeglowError(f"The rule is empty. {_ADVICE}")
    try:
        return _parse(text)
    except LifeglowError:
        from .unsupported import unsupported_kind

        # A faulty rule file of that name keeps its own message.
        if (kind := unsupported_kind(text)) and not folders.find_on_disk(text):
            raise LifeglowError(f"{quoted(text)} is {kind}, which Lifeglow does not run.") from None
        raise


def _parse(text: str) -> Rule:
    if len(text) > MAX_RULE_LENGTH:
        raise LifeglowError(f"{quoted(text)} is too long to be a rule. {_ADVICE}")
    if rule := folders.find_embedded(text) or _find_rule(text):
        return rule
    raise LifeglowError(f"{quoted(text)} is not a rule{_what_is_wrong(text)}")


def built_in_rule(text: str) -> Rule | None:
    """Return the rule that the text means, ignoring the player's rule files."""
    return parse_notation(text) or rule_named(text)


def _find_rule(text: str) -> Rule | None:
    """Return the rule that the text means.

    A file that came with the pattern overrides any name, but no notation. One that is only near the pattern
    overrides the names of rule files and of other rules with more than two states.
    Any file overrides a short spelling, such as S23.
    """
    if is_short_spelling(text) and not rule_named(text) and (rule := folders.find_on_disk(text)):
        return rule
    try:
        written = parse_notation(text)
    except LifeglowError:  # A file's name may look like a faulty notation.
        if rule := folders.find_on_disk(text):
            return rule
        raise
    if isinstance(written, TotalisticRule):
        return written
    from .families.rule_file import FileRule

    is_notation = written and not (isinstance(written, FileRule) or written.equivalent_table)
    if not is_notation and (carried := folders.find_carried(text)):
        return carried
    if written and not isinstance(written, FileRule):
        return written
    named = written or rule_named(text)
    if named and len(named.states) == 2:  # A stray file must not change how a plain pattern opens.
        return named
    return folders.find_nearby(text) or named or folders.find_installed(text)


def _what_is_wrong(text: str) -> str:
    """Return the end of the sentence "… is not a rule", starting with its punctuation."""
    notation = "".join(text.lower().split())
    if re.fullmatch(r"[0-9]{1,3}", notation) and int(notation) <= 255:
        return f". For the one-dimensional rule of that number, write W{int(notation)}."
    if re.match(r"(w|rule)([0-9]|$)", notation):
        return ": a one-dimensional rule is W and a whole number, from W0 to W255."
    if text.startswith("MAP") and (stray := re.search(r"[^A-Za-z0-9+/\s]", text.removesuffix("=="))):
        return f": after MAP come only letters, digits, + and /, and this has {quoted(stray[0])}."
    starts_like_notation = re.match(r"[bs]?[0-9/]|[bs][-a-z0-9]*/", notation)
    if not starts_like_notation or re.fullmatch(r"[\w-]*[a-z]{4}[\w-]*", notation):
        return _unknown_name(text)
    if cause := _wrong_in_other_notation(notation):
        return f": {cause}."
    if stray := re.search(r"[^-0-9/bsaceijknqrtwyzomphv]", notation):
        return f": {quoted(stray[0])} does not belong in it. {_ADVICE}"
    for letter, meaning in (("b", "birth"), ("s", "survival")):
        if notation.count(letter) > 1:
            return (
                f": it takes only one {letter.upper()}, before the neighbours that give {meaning}. {_ADVICE}"
            )
    return f": it needs a B part and an S part, with one / between them. {_ADVICE}"


def _wrong_in_other_notation(notation: str) -> str | None:
    if re.fullmatch(r"[0-9]+(,[0-9]*){2,}", notation):
        return "as numbers alone, Larger than Life takes five: range, two for birth and two for survival"
    for suffix in ("History", "Super"):
        if notation.endswith(suffix.lower()):
            return f"{suffix} follows a whole rule of two states, as in B36/S23{suffix}"
    if re.fullmatch(r"[^/]*/[^/]*[^/]/[^/]*", notation) and not re.search(r"/[cg]?[0-9]+[hv]?$", notation):
        return "a Generations rule ends with its number of states, as in 345/2/4"
    if notation.count("/") > 2:
        return "it has too many parts. Write two, as in B3/S23, or three for Generations, as in 345/2/4"
    if re.search(r"[hv].", notation):
        return "an H or a V comes once, at the very end, as in B2/S34H"
    if re.search(r"[0-9]-?[ac-rt-z].*v$", notation):
        return "letters for shapes need 8 neighbours or 6, so they cannot go with V"
    if re.search(r"-(?![ac-rt-z])", notation):
        return "a minus is followed by the letters of the shapes to leave out, as in B2-a/S12"
    if re.search(r"(^|[bs/])-?[aeijknqrtwyzomp]", notation):
        return "a letter for a shape follows its number of neighbours, as in B2a/S12"
    return None


def _unknown_name(text: str) -> str:
    from difflib import get_close_matches

    names = {name.lower(): name for each in named_rules() for name in each.names}
    close = get_close_matches(text.lower(), names, n=1, cutoff=0.8)
    # A known name with more letters round it, as tHighLife is, means another rule and is not a typo.
    if close and name_key(close[0]) not in name_key(text):
        suggestion = f"Did you mean {names[close[0]]}?"
        return f" that Lifeglow knows. {suggestion} {folders.describe_search(text)}".rstrip()
    return f" that Lifeglow knows. {folders.describe_search(text) or _ADVICE}"
