"""The workshop in a LifeHistory or LifeSuper window."""

import pytest

from game.base.geometry import Box
from game.session.clip import fill_at_random
from game.session.storage.collection import read_collection
from game.world.analysis.collisions.forecast import CollisionKind
from game.world.content.library import find_entry
from game.world.rules.life import LIFE
from tests.world.analysis.test_history_worlds import BLOCK, HISTORY, SUPER, moved, world_of

under_both = pytest.mark.parametrize("rule", [HISTORY, SUPER], ids=str)


def begin(player, world):
    player.board.shows_all_tools = True
    player.shell.start_world(world)
    player.session.pause()


def pick(player, name):
    player.press("P")
    player.type(name)
    player.press("Enter")
    player.board.selection.carry_to((0, 0))
    player.wait(0.1)
    player.wait_for_jobs()


def by_state(player):
    return {state: cells.points() for state, cells in player.world.cells().by_state().items()}


@under_both
def test_a_library_glider_gets_a_forecast_and_keeps_the_marks_under_it(player, rule):
    marks, walls = Box(-2, -2, 5, 5), {(x, y) for x in range(-12, 13) for y in (-9, 9)}
    marked = {(x, y) for x in range(marks.x, marks.right) for y in range(marks.y, marks.bottom)}
    begin(player, world_of(rule=rule, D=marked, F=walls))
    pick(player, "glider")
    forecast = player.board.clip_forecast.forecast
    assert forecast.kind is CollisionKind.LEAVES and "meets a wall" in forecast.detail
    player.press("Enter")
    placed = by_state(player)
    assert player.world.rule == rule and len(placed[3]) == 5
    assert (placed[3] | placed[4], placed[6]) == (marked, walls)


def test_a_random_fill_keeps_marks_and_walls(player):
    marked = {(x, 1) for x in range(40)}
    begin(player, world_of(D=marked, F={(0, 0)}))
    fill_at_random(player.session, Box(0, 0, 40, 3))
    filled = by_state(player)
    assert (filled[3] | filled[4], filled[6]) == (marked, {(0, 0)})


@under_both
def test_a_drawn_shape_joins_lifes_collection(player, rule):
    begin(player, world_of(rule=rule, F={(9, 9)}))
    player.drag((0, 0), (2, 0))
    player.wait(0.2)
    player.wait_for_jobs()
    player.wait(0.2)
    assert read_collection(LIFE) == ["xp2_7"]
    assert "Blinker" in player.notice
    player.press("Shift+C")
    assert player.overlay._made == ["xp2_7"]


def test_the_census_lists_the_live_objects_and_leaves_the_marks(player):
    hive = moved(find_entry("Beehive").cells.centred_on().points(), 9, 0)
    begin(player, world := world_of(C=BLOCK, A=hive, D={(5, 5)}, F={(-4, 0)}))
    player.press("N")
    player.wait_for_jobs()
    player.send()
    assert {tally.name for tally in player.board.panel.census.objects} == {"Block", "Beehive"}
    assert player.world.cells() == world.cells


@under_both
def test_an_apgcode_is_copied_from_among_marks_and_pasted_back(player, rule):
    begin(player, world_of(rule=rule, C=BLOCK, B={(5, 5)}, F={(-4, 0)}))
    player.press("Ctrl+Shift+C")
    player.wait_for_jobs()
    assert "xs4_33" in player.notice
    player.press("Ctrl+V")
    player.wait_for_jobs()
    assert player.board.selection.clip.cells.population == 4 and player.world.rule == rule


def test_what_leans_on_a_wall_has_a_period_but_no_apgcode(player):
    begin(player, world_of(A=BLOCK, F={(-1, -1)}))
    player.press("Ctrl+Shift+C")
    player.wait_for_jobs()
    assert "needs its walls" in player.notice
    player.press("Shift+P")
    player.wait_for_jobs()
    player.send()
    assert player.overlay.answer.identity.period == 2
