"""How much memory the engines of one endless world may use, in bytes."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

_LEAST_AUTOMATIC = 10**9
_OWN_CGROUPS = Path("/proc/self/cgroup")
_CGROUP_ROOT = Path("/sys/fs/cgroup")
_chosen = 0


@cache
def machine_memory() -> int:
    """The computer's memory, or a container's limit if that is less."""
    import psutil  # most starts make no endless world

    limits = [int(psutil.virtual_memory().total)]
    for file in _limit_files():
        with suppress(OSError, ValueError):  # A group with no limit has no file, or one that says "max".
            limits.append(int(file.read_bytes()))
    return min(limits)


def _limit_files() -> Iterator[Path]:
    """The limits of this process's control groups and of those above them, in cgroup v1 and v2."""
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
    return min(max(_LEAST_AUTOMATIC, round(memory // 4, -8)), memory // 2)


def choose_budget(megabytes: int) -> None:
    """For every world that is made from now on. 0 is the automatic one."""
    global _chosen
    _chosen = megabytes * 10**6


def engine_budget() -> int:
    """A choice that was made on a larger machine is cut down to this one."""
    return min(_chosen, machine_memory()) or automatic_budget()


def stepper_share(budget: int) -> int:
    """For an engine that steps every generation. A step or a snapshot copies its squares."""
    return budget // 4


def jumper_share(budget: int) -> int:
    return budget // 2
