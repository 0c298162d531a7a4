"""The three cards that are offered between seasons, and the breeding of seeds."""

import re
from itertools import zip_longest
from typing import NamedTuple

from ...base.geometry import Box, Point
from ...base.seeded_random import SeededRandom
from ...world.rules.rule import Rule
from .levels import catalogue, perks, season_plan
from .run import MAX_SEEDS, Run
from .seeds import Seed, centred, grow

MIN_BURN_STEPS = 6  # Anything quicker would be a ready-made crop, and no seed.
_MAX_CHANGES_TRIED = 60
_SUGGESTIONS, _RICHER_SUGGESTIONS = 5, 2


class Card(NamedTuple):
    """A perk, or else a seed."""

    perk: str = ""
    seed: Seed | None = None
    replaces: int | None = None  # The seed takes the place of the one with this index.
    changed_cell: Point | None = None  # A bred seed differs here from its parent, in the parent's positions.


def offered_cards(run: Run) -> list[Card]:
    """Return the cards for a run that has just finished a season. They follow from its setup and its bag."""
    random = SeededRandom("harvest", run.setup.seed, run.season, "cards")
    kinds = season_plan(run.season - 1, run.setup.level).cards
    piles = {
        "perk": [Card(name) for name in random.shuffled(perks()) if name not in run.perks],
        "seed": _new_seed_cards(run, random),
        "bred": _bred_cards(run, random) if "bred" in kinds else [],
    }
    return [pile.pop() for kind in kinds if (pile := piles[kind] or piles["perk"] or piles["seed"])]


def editing_tries(run: Run) -> int:
    return season_plan(run.season - 1, run.setup.level).tries


def take_card(run: Run, card: Card | None) -> Run:
    """Return the run with the card added. With None, it goes on as it is."""
    seeds = list(run.seeds)
    if card and card.seed and card.replaces is not None:
        seeds[card.replaces] = card.seed
    elif card and card.seed:
        seeds.append(card.seed)
    new_perks = (card.perk,) if card and card.perk else ()
    return run._replace(seeds=tuple(seeds), perks=run.perks + new_perks, awaits_card=False)


def bred_seed(parent: Seed, cells: frozenset[Point], older_siblings: int = 0) -> Seed:
    """Return a changed seed, named after its parent: "Pi", then "Pi 2", then "Pi 3"."""
    numbered = re.fullmatch(r"(.*) (\d{1,3})", parent.name)
    family, number = (numbered[1], int(numbered[2])) if numbered else (parent.name, 1)
    return Seed(f"{family} {number + 1 + older_siblings}", centred(cells), is_bred=True)


def is_sowable(seed: Seed, rule: Rule) -> bool:
    growth = grow(seed.cells, rule)
    return growth.burn_steps is None or (growth.burn_steps >= MIN_BURN_STEPS and growth.points > 0)


def suggested_changes(cells: frozenset[Point], grid: Box, rule: Rule) -> list[Point]:
    """Return a few cells to try, of which at least one makes the seed richer. There may be none."""
    random, richer, others = SeededRandom(*map(str, sorted(cells))), list[Point](), list[Point]()
    for cell in random.shuffled(Seed("", cells).one_cell_changes()):
        if grid.contains(*cell):
            child = Seed("", centred(cells ^ {cell}))
            is_richer = grow(child.cells, rule).points > grow(centred(cells), rule).points
            (richer if is_richer and is_sowable(child, rule) else others).append(cell)
    return sorted([*richer[:_RICHER_SUGGESTIONS], *others][:_SUGGESTIONS]) if richer else []


def _new_seed_cards(run: Run, random: SeededRandom) -> list[Card]:
    owned = {seed.name for seed in run.seeds}
    worths = [grow(seed.cells, run.rule).points for seed in run.seeds]
    replaces = worths.index(min(worths)) if len(run.seeds) >= MAX_SEEDS else None
    return [
        Card(seed=entry.seed, replaces=replaces)
        for entry in random.shuffled(catalogue().values())
        if entry.rule == run.rule and entry.from_season < run.season and entry.seed.name not in owned
        if grow(entry.seed.cells, run.rule).points > min(worths)
    ]


def _bred_cards(run: Run, random: SeededRandom) -> list[Card]:
    """Return one-cell changes that make a seed richer, to be dealt from the end, a parent at a time."""
    by_parent = []
    for index in random.shuffled(range(len(run.seeds))):
        parent, by_harvest = run.seeds[index], dict[object, Card]()
        for cell in random.shuffled(parent.one_cell_changes())[:_MAX_CHANGES_TRIED]:
            child = bred_seed(parent, parent.cells ^ {cell}, len(by_harvest))
            growth = grow(child.cells, run.rule)
            if growth.points > grow(parent.cells, run.rule).points and is_sowable(child, run.rule):
                by_harvest.setdefault(
                    frozenset(growth.harvest.items()), Card(seed=child, replaces=index, changed_cell=cell)
                )
        by_parent.append(list(by_harvest.values()))
    dealt = [card for cards in zip_longest(*by_parent) for card in cards if card]
    # A seed that never settles promises no crop, so it is offered only when nothing else is left.
    return sorted(dealt, key=lambda card: not (card.seed and grow(card.seed.cells, run.rule).crops))[::-1]
