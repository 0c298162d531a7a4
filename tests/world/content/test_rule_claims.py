"""Runs the checks beside each start, and holds the pages' numbers to them.

See docs/contributing/content.md.
"""

import re
import tomllib
from dataclasses import replace

import numpy as np
import pytest

from game.base.resources import ASSETS
from game.world.cells.cell_set import CellSet
from game.world.content.rule_catalogue import entries
from game.world.engines.factory import make_world
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.families.isotropic import IsotropicRule
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.names import rule_named
from game.world.rules.parse import parse_rule

PAGES = [tomllib.loads(path.read_text("utf-8")) for path in sorted((ASSETS / "rules").glob("*.toml"))]
CHECKS = [
    pytest.param(start, check, id=f"{entry.name}: {start.label} at {check['at']}")
    for entry, page in zip(entries(), PAGES, strict=True)
    for start, fields in zip(entry.starts, page["start"], strict=True)
    for check in fields.get("checks", ())
]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page["name"])

NAMES = r"Rule \d+|Vote 4/5"
YEAR = r"\b(?:19|20)\d\d\b"
NEIGHBOURS = r"(?<!its )\b[0-8](?:(?:, | or | to | and )[0-8])*(?: or more)?(?: live)? neighbours?"
SWITCH = r"[Tt]urn (on|off) (birth|survival) on ([0-8])"
SPELT_OUT = r"(?i)\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand)\b"


def picture(pattern, generation):
    world = make_world(pattern)
    world.step(generation)
    return shown(world)


def shown(world):
    """Return the grid, or the newest row under a one-dimensional rule."""
    bitmap = world.read(world.grid.box)
    return bitmap[-1:] if isinstance(world.rule, ElementaryRule) else bitmap


def copies(shape, bitmap):
    """Count how many separate copies of the shape make up the bitmap, or None if anything else is there."""
    offsets = np.argwhere(shape)
    places = np.logical_and.reduce([np.roll(bitmap, -offset, (0, 1)) for offset in offsets])
    rebuilt = sum(np.roll(places, offset, (0, 1)).astype(int) for offset in offsets)
    return places.sum() if np.array_equal(rebuilt, bitmap) else None


def spoilers(pattern, generation):
    """Count how many of the squares that touch the pattern stop it copying, when added alone."""
    points = pattern.cells.points()
    touching = {(x + dx, y + dy) for x, y in points for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - points
    shape, spoilt = picture(pattern, 0), 0
    for point in touching:
        changed = replace(pattern, cells=CellSet.from_points(points | {point}))
        later = picture(changed, generation)
        spoilt += not (copies(shape, later) or copies(picture(changed, 0), later))
    return spoilt


def period(pattern, check):
    """Return when the picture first comes back, moved by dx and dy, within the period that is claimed."""
    world = make_world(pattern)
    world.step(check["at"])
    wanted = np.roll(shown(world), (check.get("dy", 0), check.get("dx", 0)), (0, 1))
    for steps in range(1, check["period"] + 1):
        world.step()
        if np.array_equal(shown(world), wanted):
            return steps
    return None


@pytest.mark.parametrize(("start", "check"), CHECKS)
def test_a_start_does_what_its_check_says(start, check):
    pattern = start.snapshot()
    if "rule" in check:
        pattern = replace(pattern, rule=parse_rule(check["rule"]))
    bitmap, pieces = picture(pattern, check["at"]), start.layout.pieces
    measures = {
        "population": lambda: np.count_nonzero(bitmap),
        "states": lambda: len(pattern.rule.states),
        "reach": lambda: pattern.rule.neighbourhood.reach,
        "neighbours": lambda: len(set(pattern.rule.neighbourhood.offsets) - {(0, 0)}),
        "colours": lambda: len(set(bitmap.flat) - {0}),
        "copies": lambda: copies(picture(pattern, 0), bitmap),
        "spoilers": lambda: spoilers(pattern, check["at"]),
        "period": lambda: period(pattern, check),
        "apart": lambda: pieces[1]["at"][0] - pieces[0]["at"][0],
    }
    claims = check.keys() - {"at", "rule"} - ({"dx", "dy"} if "period" in check else set())
    assert claims
    for claim in claims:
        if claim == "density":
            assert check[claim][0] <= (bitmap != 0).mean() <= check[claim][1]
        else:
            assert measures[claim]() == check[claim], claim


def unbacked(text, starts):
    checks = [check for start in starts for check in start.get("checks", ())]
    backed = {abs(value) for check in checks for value in check.values() if isinstance(value, int)}
    rest = re.sub("|".join((NAMES, YEAR, NEIGHBOURS, SWITCH)), "", text)
    numbers = {int(digits.replace(",", "")) for digits in re.findall(r"\d+(?:,\d{3})*", rest)}
    return numbers - backed | set(re.findall(SPELT_OUT, rest))


def test_a_number_without_a_check_is_noticed():
    text = "In 1970, with 2 or 3 neighbours, 5 squares made four copies by step 1,103."
    assert unbacked(text, [{"checks": [{"at": 0, "population": 5}]}]) == {1103, "four"}


@every_page
def test_every_number_on_a_page_has_a_check(page):
    for section in page.get("section", ()):
        named = [other for other in PAGES if other is page or other["name"] in section["title"]]
        assert not unbacked(
            " ".join(section.values()), [start for other in named for start in other["start"]]
        )
    for text in (page["summary"], page["how"], page.get("origin", ""), *page["tries"]):
        assert not unbacked(text, page["start"]), text
    for start in page["start"]:
        assert not unbacked(f"{start['label']}. {start['note']}", [start]), start["note"]


@every_page
def test_a_page_spells_its_rule_in_the_standard_way(page):
    assert str(parse_rule(page["rule"])) == page["rule"]


@every_page
def test_the_neighbour_counts_on_a_page_are_those_of_its_rule(page):
    rule = rule_named(page["name"])
    rule = getattr(rule, "base", rule)
    if isinstance(rule, IsotropicRule):  # The words may name a count for which only some shapes are on.
        rule = TotalisticRule.of(*({int(name[0]) for name in half} for half in (rule.birth, rule.survival)))
    for phrase in re.findall(NEIGHBOURS, f"{page['summary']} {page['how']}"):
        counts = [int(digit) for digit in re.findall(r"\d", phrase)]
        if " to " in phrase or "or more" in phrase:
            counts = range(counts[0], (8 if "or more" in phrase else counts[-1]) + 1)
        assert set(counts) <= rule.birth or set(counts) <= rule.survival, phrase
    for way, half, count in re.findall(SWITCH, " ".join(page["tries"])):
        assert (int(count) in getattr(rule, half)) == (way == "off"), (way, half, count)


def test_what_the_catalogue_lists_stands_above_how():
    for entry, page in zip(entries(), PAGES, strict=True):
        assert (entry.aliases, entry.credit) == (tuple(page.get("aliases", ())), page.get("credit", ""))
