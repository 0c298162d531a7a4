"""Whether skill, planning and more than one build decide Harvest."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from statistics import mean, median
from typing import NamedTuple

from game.arcade.harvest import bots
from game.arcade.harvest.cards import offered_cards, take_card
from game.arcade.harvest.field import disc
from game.arcade.harvest.levels import bags, levels
from game.arcade.harvest.run import Run, Setup
from game.arcade.harvest.season import Season
from tools.benchmarks.report import Figure

_RUNS, _FEWER_RUNS = 40, 16
_DODGING_CELLS = 10
_MIN_OFFERS = 5


class Played(NamedTuple):
    run: Run
    idle_share: float


def measure() -> Iterator[Figure]:
    with ProcessPoolExecutor() as pool:
        reckless, hiding, careful, unplanned = (
            _play_many(pool, style, _RUNS)
            for style in (bots.RECKLESS, bots.HIDING, bots.CAREFUL, bots.UNPLANNED)
        )
        early = mean(each.run.season <= 3 for each in reckless)
        detail = f"its median run ends in season {median(each.run.season for each in reckless):.0f}"
        yield Figure(
            "Harvest: flying straight at crops is out by season 3",
            f"{early:.0%}",
            "over 50%",
            early > 0.5,
            detail,
        )
        ratio = _score(hiding) / _score(careful)
        detail = f"medians of {_RUNS} runs: {_score(hiding):,.0f} against {_score(careful):,.0f}"
        yield Figure(
            "Hiding, score against careful play", f"{ratio:.2f}×", "at most 0.5×", ratio <= 0.5, detail
        )
        yield Figure("Careful play wins", f"{_wins(careful):.0%}", "30% to 70%", 0.3 <= _wins(careful) <= 0.7)
        ratio = _score(careful) / _score(unplanned)
        detail = f"{_season_score(careful) / _season_score(unplanned):.1f}× for each season played"
        yield Figure(
            "A plan, score against random cards and places",
            f"{ratio:.1f}×",
            "at least 1.5×",
            ratio >= 1.5,
            detail,
        )
        idle = mean(each.idle_share for each in careful)
        yield Figure("Time with nothing to pick, sow or dodge", f"{idle:.1%}", "under 15%", idle < 0.15)
        yield from _builds_and_cards(pool)
        yield from _bags_and_levels(pool)


def _builds_and_cards(pool: Executor) -> Iterator[Figure]:
    builds = {
        name: _play_many(pool, bots.CAREFUL._replace(favourite_perks=perks), _FEWER_RUNS)
        for name, perks in bots.BUILDS.items()
    }
    winning = sum(_wins(runs) > 0 for runs in builds.values())
    detail = ", ".join(f"{name} {_wins(runs):.0%} with {_score(runs):,.0f}" for name, runs in builds.items())
    yield Figure("Builds that win", str(winning), "at least 3", winning >= 3, detail)
    offered, best = Counter[str](), Counter[str]()
    for rankings in pool.map(_rank_cards, range(_RUNS)):
        offered.update(name for ranking in rankings for name in ranking)
        best.update(ranking[0] for ranking in rankings)
    shares = {name: best[name] / count for name, count in offered.items() if count >= _MIN_OFFERS}
    top = sorted(shares, key=shares.__getitem__, reverse=True)
    detail = ", ".join(f"{name} {shares[name]:.0%}" for name in top)
    what = "The strongest card scores most of its three in the next season"
    yield Figure(what, f"{shares[top[0]]:.0%} of the time", "under 100%", shares[top[0]] < 1, detail)


def _bags_and_levels(pool: Executor) -> Iterator[Figure]:
    setups = {name: Setup(0, bag=name) for name in list(bags())[1:]}
    wins = {name: _wins(_play_many(pool, bots.CAREFUL, _FEWER_RUNS, setup)) for name, setup in setups.items()}
    detail = ", ".join(f"{name} {share:.0%}" for name, share in wins.items())
    yield Figure(
        "The other bags' lowest win rate", f"{min(wins.values()):.0%}", "over 0%", all(wins.values()), detail
    )
    setups = {level.name: Setup(0, level=index) for index, level in enumerate(levels())}
    setups = {"gentle": Setup(0, is_gentle=True)} | setups
    wins = {name: _wins(_play_many(pool, bots.CAREFUL, _FEWER_RUNS, setup)) for name, setup in setups.items()}
    _, first, *_, last = wins.values()
    detail = ", ".join(f"{name} {share:.0%}" for name, share in wins.items())
    yield Figure(
        "The hardest level's win rate", f"{last:.0%}", "under the first level's", last < first, detail
    )


def _play_many(pool: Executor, style: bots.Style, count: int, setup: Setup | None = None) -> list[Played]:
    setups = [(setup or Setup(0))._replace(seed=seed) for seed in range(count)]
    return list(pool.map(partial(_play, style), setups))


def _play(style: bots.Style, setup: Setup) -> Played:
    idle: list[bool] = []

    def watch(season: Season) -> None:
        can_sow = any(
            season.can_sow(index) and season.ripens_in_time(index) for index in range(len(season.sower.seeds))
        )
        idle.append(
            not (
                can_sow
                or season.ripe_crops()
                or disc(season.bee.position, _DODGING_CELLS) & season.field.fire
            )
        )

    *_, run = bots.play_run(setup, style, watch)
    return Played(run, mean(idle))


def _rank_cards(seed: int) -> list[list[str]]:
    """For each choice of a run, play the next season with each card, and name them from best to worst."""
    rankings = []
    for run in bots.play_run(Setup(seed), bots.CAREFUL):
        if run.lives and not run.has_won:
            cards = offered_cards(run)
            cards.sort(key=lambda card: -bots.play_season(take_card(run, card), bots.CAREFUL).score)
            rankings.append(
                [
                    card.perk or ("a bred seed" if card.changed_cell else card.seed and card.seed.name) or ""
                    for card in cards
                ]
            )
    return rankings


def _score(runs: list[Played]) -> float:
    return median(each.run.score for each in runs)


def _season_score(runs: list[Played]) -> float:
    return sum(each.run.score for each in runs) / sum(len(each.run.results) for each in runs)


def _wins(runs: list[Played]) -> float:
    return mean(each.run.has_won for each in runs)
