from types import SimpleNamespace

import psutil
import pytest

from game.world.engines import budget

GB = 10**9


@pytest.mark.parametrize(
    ("groups", "limits", "memory"),
    [
        ("0::/\n", {"memory.max": 2 * GB}, 2 * GB),
        ("0::/a/b\n", {"a/memory.max": 3 * GB, "a/b/memory.max": "max"}, 3 * GB),
        ("0::/a\n", {"a/memory.max": "max"}, 16 * GB),
        ("5:cpu:/c\n4:memory:/a\n", {"memory/a/memory.limit_in_bytes": GB // 2}, GB // 2),
        ("4:memory:/docker/unseen\n", {"memory/memory.limit_in_bytes": GB}, GB),
        ("4:memory:/\n", {"memory/memory.limit_in_bytes": 2**63 - 4096}, 16 * GB),
        (None, {}, 16 * GB),
    ],
)
def test_the_budget_keeps_within_a_containers_limit(tmp_path, monkeypatch, groups, limits, memory):
    if groups:
        (tmp_path / "cgroup").write_text(groups)
    for name, limit in limits.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{limit}\n")
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=16 * GB))
    monkeypatch.setattr(budget, "_OWN_CGROUPS", tmp_path / "cgroup", raising=False)
    monkeypatch.setattr(budget, "_CGROUP_ROOT", tmp_path, raising=False)
    monkeypatch.setattr(budget, "machine_memory", budget.machine_memory.__wrapped__)
    assert budget.machine_memory() == memory
    assert 0 < budget.automatic_budget() <= memory // 2
