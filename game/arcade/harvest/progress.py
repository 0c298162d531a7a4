"""What Harvest saves: runs between seasons, best scores, wins, the daily result and the seeds that were kept.

docs/reference/storage.md describes the format. What cannot be read is skipped, and stays in the file.
"""

import base64
import struct
import zlib
from contextlib import suppress
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from ...base.errors import LifeglowError
from ...world.patterns.apgcode import parse_apgcode
from ...world.rules.parse import parse_rule
from ...world.rules.rule import Rule
from ..saves import Saved
from .bee import Input
from .levels import bags, levels, perks, season_count
from .moments import Moment
from .run import MAX_SEEDS, Run, Setup
from .seeds import Seed, fits_seed_box, format_rows, parse_rows

RUN_VERSION = 1
MAX_NAME_LENGTH = 24
STAR_SEASONS = (3, 6, 9)  # Coming through each of these seasons is worth a star.
_UNREADABLE = (LookupError, TypeError, ValueError, AttributeError, zlib.error, struct.error, LifeglowError)
_INPUT = struct.Struct("<3h")


class SavedRun(NamedTuple):
    run: Run
    moment: Moment | None


class KeptSeed(NamedTuple):
    seed: Seed
    rule: Rule


class Standing(NamedTuple):
    """What the player has achieved. The ending compares it from before and after the last season."""

    best: int
    furthest: int
    wins: int
    levels_won: int

    @classmethod
    def of(cls, saved: Saved, setup: Setup) -> "Standing":
        return cls(best_score(saved, setup), furthest_season(saved), wins(saved), levels_won(saved))


def daily_setup(day: date, is_gentle: bool = False) -> Setup:
    return Setup(day.toordinal(), is_gentle=is_gentle, day=day.isoformat())


def saved_run(saved: Saved, is_daily: bool) -> SavedRun | None:
    with suppress(*_UNREADABLE):
        fields = saved[_run_key(is_daily)]
        if fields["version"] == RUN_VERSION:
            return SavedRun(_parse_run(fields), _parse_moment(fields.get("moment")))
    return None


def save_run(state: SavedRun, saved: Saved) -> None:
    """Store a run that stands between seasons, and how far it has come. A lost run is removed."""
    run, moment = state
    setup, key = run.setup, _run_key(bool(run.setup.day))
    if key in saved and not saved_run(saved, bool(setup.day)):
        saved.setdefault("unreadable", []).append(saved[key])  # A later release may have written it.
    saved.pop(key, None)
    if run.lives:
        saved[key] = {"version": RUN_VERSION, **_serialise_run(run), "moment": _serialise_moment(moment)}
    saved["furthest"] = max(furthest_season(saved), run.season - 1)
    if not setup.day:
        saved["choices"] = {"bag": setup.bag, "level": setup.level, "gentle": setup.is_gentle}


def save_score(run: Run, saved: Saved) -> None:
    best = max(best_score(saved, run.setup), run.score)
    saved["best"] = _table(saved, "best") | {_best_key(run.setup): best}


def save_result(run: Run, saved: Saved) -> None:
    """Count a run that has just been lost or won."""
    setup = run.setup
    save_score(run, saved)
    if run.lives:
        saved["wins"] = wins(saved) + 1
        saved["levels_won"] = max(levels_won(saved), setup.level + 1)
    if setup.day and not daily_result(saved, setup.day):
        saved["daily"] = {"day": setup.day, "text": shareable_result(run)}


def best_score(saved: Saved, setup: Setup) -> int:
    """Return the best score at the setup's level and pace."""
    return _count(_table(saved, "best").get(_best_key(setup)))


def wins(saved: Saved) -> int:
    return _count(saved.get("wins"))


def levels_won(saved: Saved) -> int:
    return min(len(levels()), _count(saved.get("levels_won")))


def furthest_season(saved: Saved) -> int:
    """Return the last season that the player has ever come through."""
    return _count(saved.get("furthest"))


def stars(saved: Saved) -> int:
    return sum(furthest_season(saved) >= season for season in STAR_SEASONS) + max(0, levels_won(saved) - 1)


def is_new_player(saved: Saved) -> bool:
    return not furthest_season(saved) and not _table(saved, "best")


def last_setup(saved: Saved, seed: int) -> Setup:
    """Return a setup with the choices of the last run. A new player is taught."""
    choices = _table(saved, "choices")
    bag = next((bag.name for bag in bags().values() if bag.name == choices.get("bag")), Setup(seed).bag)
    level = min(_count(choices.get("level")), levels_won(saved), len(levels()) - 1)
    return Setup(seed, bag, level, choices.get("gentle") is True, is_taught=is_new_player(saved))


def daily_result(saved: Saved, day: str) -> str:
    """Return the text of the day's first finished run, if there has been one."""
    daily = _table(saved, "daily")
    return str(daily.get("text", "")) if daily.get("day") == day else ""


def shareable_result(run: Run) -> str:
    marks = ["🟨" if "s" in result else "🟩" for result in run.results]
    marks[-1:] = marks[-1:] if run.lives else ["🟥"]
    outcome = "Won" if run.has_won else f"Season {run.season} of {season_count()}"
    pace = ", gentle" if run.setup.is_gentle else ""
    return f"Lifeglow Harvest {run.setup.day}{pace}\n{run.score:,} · {outcome}\n{''.join(marks)}"


def kept_seeds(saved: Saved) -> list[KeptSeed]:
    kept = []
    for fields in _list(saved, "seeds"):
        with suppress(*_UNREADABLE):
            kept.append(KeptSeed(_parse_seed(fields), parse_rule(fields["rule"])))
    return kept


def keep_seed(kept: KeptSeed, saved: Saved) -> None:
    """Keep a seed for later runs. One with the same cells only takes the new name."""
    forget_seed(kept, saved)
    saved["seeds"].append(_serialise_seed(kept.seed) | {"rule": str(kept.rule)})


def forget_seed(kept: KeptSeed, saved: Saved) -> None:
    same = format_rows(kept.seed.cells), str(kept.rule)
    saved["seeds"] = [
        fields
        for fields in _list(saved, "seeds")
        if not (isinstance(fields, dict) and (fields.get("cells"), fields.get("rule")) == same)
    ]


def _run_key(is_daily: bool) -> str:
    return "daily_run" if is_daily else "run"


def _best_key(setup: Setup) -> str:
    return f"{'gentle' if setup.is_gentle else 'normal'} {setup.level + 1}"


def _count(stored: object) -> int:
    return stored if type(stored) is int and stored > 0 else 0


def _table(saved: Saved, key: str) -> Saved:
    return table if isinstance(table := saved.get(key), dict) else {}


def _list(saved: Saved, key: str) -> list[Any]:
    return items if isinstance(items := saved.get(key), list) else []


def _serialise_seed(seed: Seed) -> Saved:
    return {"name": seed.name, "cells": format_rows(seed.cells), "bred": seed.is_bred}


def _parse_seed(fields: Saved) -> Seed:
    if not fits_seed_box(cells := parse_rows(fields["cells"])):
        raise ValueError
    return Seed(str(fields["name"]), cells, bool(fields["bred"]))


def _serialise_run(run: Run) -> Saved:
    setup = run.setup
    return {
        "seed": setup.seed,
        "bag": setup.bag,
        "level": setup.level,
        "gentle": setup.is_gentle,
        "day": setup.day,
        "taught": setup.is_taught,
        "seeds": [_serialise_seed(seed) for seed in run.seeds],
        "perks": list(run.perks),
        "lives": run.lives,
        "season": run.season,
        "score": run.score,
        "coat": run.has_coat,
        "awaits_card": run.awaits_card,
        "results": list(run.results),
        "picked": dict(run.picked),
    }


def _parse_run(fields: Saved) -> Run:
    seed, level, lives, season, score = (fields[key] for key in ("seed", "level", "lives", "season", "score"))
    setup = Setup(
        seed,
        bags()[fields["bag"]].name,
        level,
        bool(fields["gentle"]),
        str(fields["day"]),
        bool(fields["taught"]),
    )
    run = Run(
        setup,
        tuple(map(_parse_seed, fields["seeds"])),
        tuple(perks()[name].name for name in fields["perks"]),
        lives,
        season,
        score,
        bool(fields["coat"]),
        bool(fields["awaits_card"]),
        tuple(map(str, fields["results"])),
        tuple((code, int(count)) for code, count in fields["picked"].items() if parse_apgcode(code)),
    )
    if any(type(number) is not int for number in (seed, level, lives, season, score)):
        raise TypeError
    if not (0 <= level < len(levels()) and 0 < lives <= run.max_lives and 0 < len(run.seeds) <= MAX_SEEDS):
        raise ValueError
    if season != len(run.results) + 1 or (run.awaits_card and season == 1):
        raise ValueError
    return run


def _serialise_moment(moment: Moment | None) -> Saved | None:
    if moment is None:
        return None
    packed = zlib.compress(struct.pack(f"<{3 * len(moment.inputs)}h", *chain(*moment.inputs)))
    return {
        "points": moment.points,
        "run": _serialise_run(moment.run),
        "inputs": base64.b64encode(packed).decode(),
    }


def _parse_moment(fields: Any) -> Moment | None:
    with suppress(*_UNREADABLE):
        inputs = _INPUT.iter_unpack(zlib.decompress(base64.b64decode(fields["inputs"])))
        return Moment(
            int(fields["points"]), _parse_run(fields["run"]), tuple(Input(*each) for each in inputs)
        )
    return None
