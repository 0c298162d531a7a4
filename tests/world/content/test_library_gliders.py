"""Runs the library's guns, eaters, reflectors and collisions against what their cards say."""

from game.world.content.library import find_entry
from tests import reference
from tests.world.content.test_library import after, each_of, those_with

HEADINGS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def islands(points):
    left = set(points)
    while left:
        island, edge = set(), {left.pop()}
        while edge:
            island |= edge
            edge = {(x + dx, y + dy) for x, y in edge for dx, dy in AROUND} & left
            left -= edge
        yield island


def split_gliders(points, rule):
    """Return the heading of each glider, and the squares that belong to none."""
    headings, rest = [], set(points)
    for island in islands(points):
        if len(island) == 5:
            later = reference.run(island, rule, 4)
            for dx, dy in HEADINGS:
                if later == {(x + dx, y + dy) for x, y in island}:
                    headings.append((dx, dy))
                    rest -= island
    return headings, rest


def meeting(entry):
    """Return the headings that go in, and those that come out once the device is as good as new."""
    arriving, device = split_gliders(entry.cells.points(), entry.rule)
    period, done = entry.facts["period"], entry.facts["done"]
    phases = [device]
    for _ in range(period):
        phases.append(reference.step(phases[-1], entry.rule))
    assert device and phases.index(device, 1) == period
    later, untouched = after(entry, done).points(), phases[done % period]
    leaving, litter = split_gliders(later - untouched, entry.rule)
    assert later >= untouched and not litter
    # Nothing more happens: whatever is left flies clear.
    shots = reference.run(later - untouched, entry.rule, 200)
    assert after(entry, done + 200).points() == shots | phases[(done + 200) % period]
    return arriving, leaving


@those_with("gliders", "gun")
def test_a_gun_adds_its_gliders_each_period_and_no_sooner(entry):
    period, begins = entry.facts["period"], entry.facts.get("from", 0)
    start, later = after(entry, begins).points(), after(entry, begins + period).points()
    headings, litter = split_gliders(later - start, entry.rule)
    assert later >= start and not litter and len(headings) == entry.facts["gliders"] > 0
    assert after(entry, begins + 4 * period).population == len(start) + 4 * len(later - start)
    for sooner in range(1, period):
        if period % sooner == 0:
            early = after(entry, begins + sooner).points()
            assert start - early or split_gliders(early - start, entry.rule)[1]


@each_of("eater")
def test_an_eater_swallows_its_gliders_unharmed(entry):
    arriving, leaving = meeting(entry)
    assert len(arriving) == entry.facts["gliders"] > 0 and not leaving


@each_of("reflector")
def test_a_reflector_turns_its_glider_unharmed(entry):
    [(in_x, in_y)], [(out_x, out_y)] = meeting(entry)
    assert entry.facts["turn"] == {0: 90, -2: 180}[in_x * out_x + in_y * out_y]


@each_of("collision")
def test_a_collision_leaves_what_it_says(entry):
    facts = entry.facts
    arriving, _ = split_gliders(entry.cells.points(), entry.rule)
    result = after(entry, facts["done"]).points()
    leaving, rest = split_gliders(result, entry.rule)
    assert len(arriving) == facts["gliders"] > 0
    assert (len(leaving), len(rest)) == (facts.get("escape", 0), facts["left"])
    assert split_gliders(after(entry, facts["done"] + 120).points(), entry.rule)[1] == rest


def shape(points):
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return {(x - left, y - top) for x, y in points}


@those_with("done", "collision")
def test_a_collision_named_for_an_object_makes_it(entry):
    _, named, product = entry.name.partition(" a ")
    if not named:
        product = {"A glider eaten": "Eater"}.get(entry.name)
    result = after(entry, entry.facts["done"]).points()
    if product:
        forms = [after(find_entry(product), phase).points() for phase in range(4)]
        forms += [{(y, x) for x, y in form} for form in forms]
        turned = [shape({(x * dx, y * dy) for x, y in form}) for form in forms for dx, dy in HEADINGS]
        assert shape(result) in turned
    assert bool(result) != ("vanish" in entry.name)
