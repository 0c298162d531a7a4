"""Keeps millions of nodes from stalling the program, when Python frees them."""

import threading
import time
from collections.abc import Iterator
from typing import Any

Dictionary = dict[Any, Any]

_MANY_OBJECTS = 20_000
_BATCH = 1000


def emptying(tables: list[Dictionary]) -> Iterator[None]:
    """Free a batch at a time. List the tables from the top level down, or one root frees a whole tree."""
    for table in tables:
        while table:
            for _ in range(min(_BATCH, len(table))):
                table.popitem()
            yield
        table.clear()  # popping alone keeps the table's own memory


def discard(tables: list[Dictionary]) -> None:
    """Free the tables without making the caller wait."""

    def free() -> None:
        for _ in emptying(tables):
            time.sleep(0.0002)

    if sum(map(len, tables)) > _MANY_OBJECTS:
        threading.Thread(target=free, daemon=True).start()
