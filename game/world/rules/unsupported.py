"""Recognises the kinds of rule that Golly, LifeViewer or Catagolue runs and Lifeglow does not."""

import re
import tomllib
from functools import cache

from ...base.resources import ASSETS
from .names import name_key

_COUNTS = r"(?=.*[0-9/])[-0-9/_bsgcxyz]++"
_STATES_AFTER = r"(/[cg]?[0-9]+|g[0-9]+)?"
_RANGE = r"r[0-9]+,.*,"
_CATAGOLUE = r"(g[0-9]+)?b[-0-9aceijknqrtwyz]*+/?s[-0-9aceijknqrtwyz]*+/?"

# Each expression matches a whole rule, in lower case and without spaces. The first match names it.
_KINDS = {
    r"[^|]+\|.+": "an alternating rule",
    r".+investigator": "an Investigator rule",
    rf"{_COUNTS}l[eviobr]?{_STATES_AFTER}": "a rule on a triangular grid",
    rf"{_COUNTS}ht{_STATES_AFTER}": "a hexagonal tripod rule",
    r"m(s,d)?[0-9]+([,;][0-9]+)+[,;]?": "a Margolus rule",
    r"2pca4(,.*)?": "a partitioned cellular automaton (PCA)",
    rf"{_RANGE}n(l|[@w][0-9a-f,]*+l)(,.*)?": "a rule on a triangular grid",
    rf"{_RANGE}nw.*": "a rule with a weighted neighbourhood",
    rf"{_RANGE}ng(,.*)?": "a rule with a Gaussian weighted neighbourhood",
    rf"{_RANGE}nf.*": "a rule with a far corners and edges neighbourhood",
    rf"{_RANGE}p[0-9#,]*+": "a probabilistic rule",
    r"3d[0-9.,]*+/[0-9.,]*+[a-z]?": "a three-dimensional rule",
    r"c[0-9]+k[0-9]r[0-9]": "a totalistic one-dimensional rule",
    rf"{_CATAGOLUE}f[0-8]*/?k[0-8]*/?l[0-8]*": "a BSFKL rule",
    rf"{_CATAGOLUE}dp?": "a deficient rule",
    rf"{_CATAGOLUE}d[0-9][-0-9]*": "an extended Generations rule",
    rf"{_CATAGOLUE}f[ce]": "an isotropic rule of far corners or far edges",
    r"(g[0-9]+)?b([0-9][^s]*+)?s([0-9].*)?v2": "an isotropic von Neumann rule of range 2",
    r"nobili32|hutton32": "a 32-state extension of von Neumann's rule",
    r"none": "LifeViewer's rule for a picture that never moves",
}
_MAX_LETTERS = 2000  # Only a list of weights makes a rule longer, and its kind is plain before that.


def unsupported_kind(text: str) -> str | None:
    """Return what the rule is, such as "a Margolus rule". Ask only about text that did not parse."""
    notation = re.sub("(history|super)$", "", "".join(text[:_MAX_LETTERS].lower().split()))
    kinds = (kind for expression, kind in _KINDS.items() if re.fullmatch(expression, notation))
    return next(kinds, None) or _kinds_by_name().get(name_key(notation))


def is_unsupported_name(name: str) -> bool:
    return name_key(name) in _kinds_by_name()


@cache
def _kinds_by_name() -> dict[str, str]:
    listed = tomllib.loads((ASSETS / "unsupported-rule-names.toml").read_text(encoding="utf-8"))
    return {name_key(name): kind for kind, names in listed.items() for name in names}
