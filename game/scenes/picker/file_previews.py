"""The pictures and facts on the cards of files. Only files in view are read, on other threads."""

import math
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.work import Heartbeat
from ...render.pixels.previews import AnyPreview, file_preview
from ...session.jobs import JobList
from ...world.patterns.pattern import Pattern
from ...world.rules.rule import Rule

PREVIEW_ASPECT = 1.4
_KEPT = 128
_AT_ONCE = 2  # so that one slow file does not keep the others waiting
_QUICK = 8_000  # bytes; a larger file may take more than a frame to read, and cannot pause

Reader = Callable[[], Pattern | None]  # None for one that is too large


class CardPreview(NamedTuple):
    """It keeps no large pattern's cells."""

    make_preview: Callable[[], AnyPreview] | None = None
    population: int = 0
    rule: Rule | None = None
    remark: str = ""  # in place of a preview
    trouble: str = ""


class FilePreviewCache:
    def __init__(self, jobs: JobList) -> None:
        self._jobs = jobs
        self._kept: dict[Hashable, CardPreview] = {}
        self._wanted: dict[Hashable, tuple[Reader, int]] = {}
        self._reading: set[Hashable] = set()

    def forget_wishes(self) -> None:
        """Before the cards are drawn: what has scrolled away is no longer wanted."""
        self._wanted.clear()

    def get(self, key: Hashable, read: Reader, size: int = 0) -> CardPreview:
        """An empty one until it has been read. `size` is the file's, where that is known."""
        if key in self._kept:
            self._kept[key] = self._kept.pop(key)
        elif key not in self._reading:
            self._wanted[key] = read, size
        return self._kept.get(key, CardPreview())

    def update(self, quick_only: bool) -> bool:
        """True if it has begun to read any."""
        largest = _QUICK if quick_only else math.inf
        keys = [key for key, (_, size) in self._wanted.items() if size <= largest]
        del keys[_AT_ONCE - len(self._reading) :]
        for key in keys:
            self._reading.add(key)
            work = partial(_glimpse, self._wanted.pop(key)[0], self._jobs.frame_priority.wait_for_frame)
            self._jobs.start(None, work, partial(self._keep, key), wait=0)
        return bool(keys)

    def _keep(self, key: Hashable, glimpse: CardPreview) -> None:
        self._reading.discard(key)
        self._kept[key] = glimpse
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]


def _glimpse(read: Reader, give_way: Heartbeat, _: object) -> CardPreview:
    give_way()
    try:
        if (pattern := read()) is None:
            return CardPreview(remark="Too large to preview")
        give_way()
        preview = file_preview(pattern, PREVIEW_ASPECT, give_way)
    except LifeglowError as error:
        return CardPreview(remark="Cannot be read", trouble=str(error))
    return CardPreview(lambda: preview, pattern.cells.population, pattern.rule)
