"""Runs what the rule pages promise, and pairs their words with the experiments.

See docs/contributing/content.md.
"""

import tomllib

import pytest

from game.base.resources import ASSETS
from game.scenes.commands import world
from game.world.content.rule_catalogue import entries
from tests.world.content.experiments.board import DENSITIES, Page
from tests.world.content.experiments.invitations import INVITATIONS
from tests.world.content.experiments.register import EXPERIMENTS

ENTRIES = {entry.name: entry for entry in entries()}
PAGES = [tomllib.loads(path.read_text("utf-8")) for path in sorted((ASSETS / "rules").glob("*.toml"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page["name"])


def quotes(name):
    return {quote for experiment in EXPERIMENTS if experiment.page == name for quote in experiment.quotes}


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda e: f"{e.page}: {e.run.__name__}")
def test_a_page_keeps_its_promise(experiment):
    experiment.run(Page(ENTRIES[experiment.page]))


@every_page
def test_a_try_has_an_experiment_or_is_an_open_invitation(page):
    tries, tested = set(page["tries"]), quotes(page["name"])
    assert tries - tested == set(INVITATIONS.get(page["name"], ()))


@every_page
def test_a_note_has_an_experiment_or_checks(page):
    assert {start["note"] for start in page["start"] if not start.get("checks")} <= quotes(page["name"])


@every_page
def test_an_experiment_shows_what_a_page_says_of_its_rule(page):
    assert any(quote in page["summary"] or quote in page["how"] for quote in quotes(page["name"]))


@every_page
def test_the_experiments_quote_what_the_page_says(page):
    whole = {*page["tries"], *(start["note"] for start in page["start"])}
    for quote in quotes(page["name"]) - whole:
        assert quote in page["summary"] or quote in page["how"]


def test_invitations_are_listed_only_for_pages_that_exist():
    assert INVITATIONS.keys() <= ENTRIES.keys()


def test_the_experiments_use_densities_that_random_offers():
    assert set(DENSITIES) <= set(world.DENSITIES)
