"""Tells which library pattern an object is, and how common Life's objects are.

A name carries over to another rule only if the object runs the same there.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import islice

from ....base.geometry import Transform
from ...content.library import LibraryEntry, display_name, library
from ...patterns.apgcode import apgcode, parse_apgcode
from ...rules.abilities import has_apgcodes
from ...rules.life import LIFE
from ...rules.rule import Rule
from ...rules.transforms import all_symmetries
from ..patch import Patch, evolution

# These are percentages of the objects left by 16×16 soups at 50% on the endless plane, under Life.
# They come from the Catagolue census, by Catagolue's contributors, at 1.8 × 10¹⁴ objects.
LIFE_ASH_PERCENTAGES: dict[str, float] = {
    "xs4_33": 30.888,  # block
    "xp2_7": 28.685,  # blinker
    "xs6_696": 16.369,  # beehive
    "xq4_153": 8.782,  # glider
    "xs7_2596": 4.829,  # loaf
    "xs5_253": 4.465,  # boat
    "xs6_356": 3.076,  # ship
    "xs4_252": 0.972,  # tub
    "xs8_6996": 0.946,  # pond
    "xs7_25ac": 0.313,  # long boat
    "xp2_7e": 0.219,  # toad
    "xs12_g8o653z11": 0.159,  # ship-tie
    "xp2_318c": 0.068,  # beacon
    "xq4_6frc": 0.013,  # lightweight spaceship
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 0.007,  # pulsar
}


APGCODE_PREFIXES = {"still life": "xs", "oscillator": "xp", "spaceship": "xq"}
_MAX_HEXAGONAL_AREA = 40_000  # Rotating a hexagonal pattern is slow, so its area is limited.
_GUN_MARGIN_CELLS = 24
_GENERATIONS_COMPARED = 400  # This is for a pattern that has no period.


@lru_cache(4096)
def entry_for_code(code: str, rule: Rule) -> LibraryEntry | None:
    # Only the entries with the code's prefix are ever run.
    candidates = _by_prefix().get(code.partition("_")[0], [])

    @cache
    def code_under(symmetries: tuple[Transform, ...]) -> str:
        """Return the code under an entry's own symmetries, which may be more or fewer than the rule's."""
        if symmetries == all_symmetries(rule):
            return code
        period = 1 if code.startswith("xs") else _period(candidates[0])
        phases = islice(evolution(Patch.of(parse_apgcode(code)), rule), period)
        return apgcode([phase.points() for phase in phases], code.startswith("xq"), symmetries)

    coded = (entry for entry in candidates if _code(entry))
    matches = [entry for entry in coded if _code(entry) == code_under(all_symmetries(entry.rule))]
    return _best_match(matches, rule, lambda: Patch.of(parse_apgcode(code)), _period)


def describe_kind(code: str) -> str:
    prefix, number = code[:2], code[2:].partition("_")[0]
    kinds = {"xs": f"Still life of {number}", "xp": f"Oscillator, period {number}"}
    return kinds.get(prefix, f"Spaceship, period {number}")


def name_or_kind(code: str, rule: Rule) -> str:
    entry = entry_for_code(code, rule)
    name = display_name(entry.name if entry else None)
    return name or describe_kind(code).replace(", period", " of period")


def entry_for_shape(patch: Patch, rule: Rule) -> LibraryEntry | None:
    """Return the entry with exactly these cells, in any position and orientation."""
    shapes = {each.fingerprint for each in _orientations(patch, rule)}
    sizes = {shape.shape[::-1] for shape in shapes}
    has_states = len(rule.states) > 2
    alike = [each for each in library() if not each.file and each.has_states == has_states]
    matches = [
        each for each in alike if each.box.size in sizes and Patch.of(each.cells).fingerprint in shapes
    ]
    return _best_match(matches, rule, lambda: patch, lambda _: _GENERATIONS_COMPARED)


def entry_for_gun(start: Patch, period: int, rule: Rule) -> LibraryEntry | None:
    """Return the library's gun of which this is a phase, with or without the ships that it just fired."""
    guns = [entry for entry in library() if entry.kind == "gun" and _period(entry) == period]
    matches = [entry for entry in guns if _is_phase_of(start, entry, rule)]
    return _best_match(matches, rule, lambda: start, lambda _: 2 * period)


def _is_phase_of(start: Patch, gun: LibraryEntry, rule: Rule) -> bool:
    """Return whether `start` evolves into the gun's cells, with nothing else that the gun would not make."""
    if max(start.bitmap.shape) > max(gun.box.size) + _GUN_MARGIN_CELLS:
        return False
    period, model = _period(gun), Patch.of(gun.cells)
    turned = _orientations(model, rule)
    shapes = [sorted(patch.points()) for patch in turned]
    for patch in islice(evolution(start, rule), period, 2 * period):
        live = patch.points()
        for copy, shape in zip(turned, shapes, strict=True):
            for x, y in live:
                dx, dy = x - shape[0][0], y - shape[0][1]
                if all((u + dx, v + dy) in live for u, v in shape):
                    placed = copy._replace(x=copy.x + dx, y=copy.y + dy)
                    later = next(islice(evolution(placed, rule), 4 * period, None))
                    if live <= later.points():
                        return True
    return False


def _orientations(patch: Patch, rule: Rule) -> list[Patch]:
    if all_symmetries(rule) == rule.symmetries or patch.box.area > _MAX_HEXAGONAL_AREA:
        return [Patch(0, 0, transform.apply_to_bitmap(patch.bitmap)) for transform in rule.symmetries]
    return [Patch.from_points(turn.apply_to_points(patch.points())) for turn in all_symmetries(rule)]


def _best_match(
    matches: list[LibraryEntry], rule: Rule, start: Callable[[], Patch], length: Callable[[LibraryEntry], int]
) -> LibraryEntry | None:
    """Return the first match that runs the same under the rule, preferring Life's well-known names."""
    for entry in sorted(matches, key=lambda entry: (entry.rule != LIFE, entry.rule != rule)):
        if entry.rule == rule or _runs_alike(start(), entry.rule, rule, length(entry)):
            return entry
    return None


def _runs_alike(start: Patch, one: Rule, other: Rule, generations: int) -> bool:
    if one.is_one_dimensional or other.is_one_dimensional or len(one.states) != len(other.states):
        return False
    # The same coordinates are a different shape on hexagons.
    if one.neighbourhood.is_hexagonal != other.neighbourhood.is_hexagonal:
        return False
    pairs = islice(zip(evolution(start, one), evolution(start, other), strict=True), generations + 1)
    return all(a.box == b.box and a.fingerprint == b.fingerprint for a, b in pairs)


@cache
def _by_prefix() -> dict[str, list[LibraryEntry]]:
    found: dict[str, list[LibraryEntry]] = {}
    for entry in library():
        if entry.kind in APGCODE_PREFIXES:
            number = entry.cells.population if entry.kind == "still life" else _period(entry)
            found.setdefault(f"{APGCODE_PREFIXES[entry.kind]}{number}", []).append(entry)
    return found


def _period(entry: LibraryEntry) -> int:
    return entry.facts.get("period", 1)


@cache
def _code(entry: LibraryEntry) -> str | None:
    if entry.rule.is_one_dimensional or not has_apgcodes(entry.rule):
        return None
    first, run = entry.facts.get("from", 0), evolution(Patch.of(entry.cells), entry.rule)
    phases = [phase.points() for phase in islice(run, first, first + _period(entry))]
    return apgcode(phases, entry.kind == "spaceship", all_symmetries(entry.rule))
