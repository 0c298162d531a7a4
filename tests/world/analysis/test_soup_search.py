import multiprocessing

import pytest

from game.world.analysis.census import take_census
from game.world.analysis.search.batch import SoupKind, soup_results
from game.world.analysis.search.soup_search import Findings, search
from game.world.rules.life import HIGHLIFE, LIFE
from game.world.rules.parse import parse_rule


@pytest.mark.parametrize("rule", [LIFE, HIGHLIFE], ids=str)
def test_soups_run_together_leave_what_each_leaves_alone(rule):
    together = dict(soup_results(range(8), SoupKind(rule), lambda: None))
    alone = {seed: take_census(SoupKind(rule).start(seed)).objects for seed in range(8)}
    assert together == {seed: {row.apgcode: row.count for row in rows} for seed, rows in alone.items()}


def test_the_number_of_jobs_makes_no_difference():
    findings = search(50, HIGHLIFE, seed=7, jobs=2)
    assert findings == search(50, HIGHLIFE, seed=7, jobs=1)
    assert findings.soups == 50
    rarest = findings.objects[0]
    assert rarest.count < findings.objects[-1].count
    assert rarest.apgcode in [
        row.apgcode for row in take_census(SoupKind(HIGHLIFE).start(rarest.soup)).objects
    ]


def test_an_exploding_rules_soups_are_unsettled():
    assert search(5, parse_rule("B2/S")) == Findings(5, 5, [])


def test_stopping_ends_the_workers():
    workers = []

    def stop(findings):
        if findings.soups:
            workers.extend(multiprocessing.active_children())
            raise InterruptedError

    with pytest.raises(InterruptedError):
        search(10**30, LIFE, jobs=2, report=stop)
    assert [worker.is_alive() for worker in workers] == [False, False]


@pytest.mark.parametrize(("platform", "started"), [("win32", 61), ("linux", 128)])
@pytest.mark.parametrize("jobs", [None, 128])
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch, platform, started, jobs):
    asked = []
    monkeypatch.setattr("os.cpu_count", lambda: 128)
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setattr(
        "game.world.analysis.search.soup_search.run_in_workers", lambda *given: asked.append(given[2])
    )
    search(10_000, LIFE, jobs=jobs)
    assert asked == [started]
