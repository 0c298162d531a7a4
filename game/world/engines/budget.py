"""How much memory the engines of one endless world may use, in bytes.

HashLife may hold half of the budget and the stepper a quarter. The rest is for copies.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

_MIN_AUTOMATIC_BYTES = 10**9
_OWN_CGROUPS = Path("/proc/self/cgroup")
_CGROUP_ROOT = Path("/sys/fs/cgroup")
_chosen_bytes = 0


@cache
def machine_memory() -> int:
    """Return the computer's memory, or a container's limit if that is less."""
    import psutil  # It is imported late because most starts make no endless world.

    limits = [int(psutil.virtual_memory().total)]
    for file in _limit_files():
        with suppress(OSError, ValueError):  # A group with no limit has no file, or one that says "max".
            limits.append(int(file.read_bytes()))
    return min(limits)


def _limit_files() -> Iterator[Path]:
    """Yield the limit files of this process's control groups and their parents, in cgroup v1 and v2."""
    with suppress(OSError):
        for line in _OWN_CGROUPS.read_text("utf-8", "surrogateescape").splitlines():
            _, controllers, path = line.split(":", 2)
            group = Path(path.lstrip("/"))
            for folder in (group, *group.parents):
                if not controllers:
                    yield _CGROUP_ROOT / folder / "memory.max"
                elif "memory" in controllers.split(","):
                    yield _CGROUP_ROOT / "memory" / folder / "memory.limit_in_bytes"


def automatic_budget() -> int:
    memory = machine_memory()
    return min(max(_MIN_AUTOMATIC_BYTES, round(memory // 4, -8)), memory // 2)


def choose_budget(megabytes: int) -> None:
    """Set the budget of every world that is made from now on. 0 means the automatic budget."""
    global _chosen_bytes
    _chosen_bytes = megabytes * 10**6


def engine_budget() -> int:
    """Return the budget. One that was chosen on a larger machine is cut down to this machine's memory."""
    return min(_chosen_bytes, machine_memory()) or automatic_budget()


def release_freed_memory() -> None:
    """Give freed memory back to the system. glibc would keep it, and so hold up to twice the budget."""
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)


def stepper_share(budget: int) -> int:
    """Return the share for an engine that steps every generation. A step or a snapshot copies its cells."""
    return budget // 4


def hashlife_share(budget: int) -> int:
    return budget // 2
