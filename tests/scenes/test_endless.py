import pytest

from game.base.errors import OutOfRoomError
from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid
from game.session import timekeeper
from game.session.storage.worlds import read_world, saved_world_paths
from game.world.content.library import find_entry
from game.world.patterns.files import read_pattern
from game.world.rules.life import LIFE
from tests import reference


def show(player, name):
    player.press("P")
    player.type(name)
    player.press("Shift+Enter")


def go_to(player, text):
    player.press("G")
    player.type(text)
    player.press("Enter")
    arrive(player)


def arrive(player):
    for _ in range(2000):
        if player.session.seek is None:
            return
        player.wait(0.1)
    pytest.fail("it never arrived")


@pytest.fixture
def glider(player):
    player.press("Ctrl+3", "P", "Enter", "Enter")
    return player


def test_changing_the_edge_keeps_the_pattern_and_is_undone(player):
    player.press("R")
    before = player.cells
    for name, grid in [("walls", Grid(64, 36, Edge.WALLS)), ("endless", PLANE), ("wraps", Grid(64, 36))]:
        player.click(name)
        assert (player.world.grid, player.cells) == (grid, before)
    player.press("Ctrl+Z")
    assert player.world.grid == PLANE


def test_leaving_the_plane_makes_room_or_refuses(player):
    show(player, "R-pentomino")
    go_to(player, "1103")
    player.click("walls")
    assert player.world.population == 116 and player.world.grid.edge is Edge.WALLS
    player.press("Ctrl+Z")
    go_to(player, "1e6")
    player.click("wraps")
    assert player.world.grid == PLANE and "16,384" in player.notice


def test_the_breeder_goes_to_a_million_and_is_saved_as_macrocell(player, home):
    show(player, "breeder")
    go_to(player, "2^20")
    assert "1,432,547,841" in player.notice
    assert player.board.view.camera.visible().covers(player.world.bounds())
    player.press("Ctrl+S", "Enter")
    assert "macrocell" in player.notice
    assert read_pattern(home / "My patterns" / "Breeder.mc").cells.population == 1_432_547_841
    player.shell.autosave.flush()
    assert read_world(saved_world_paths()[0]).world.generation == 2**20


def test_drawing_undo_and_rewind_work_far_out_after_a_jump(glider):
    start = glider.cells
    go_to(glider, "4e30")
    glider.press("F")
    home = Box(10**30 - 1, 10**30 - 1, 3, 3)
    assert glider.world.bounds() == home
    glider.click((10**30 + 9, 10**30))
    assert glider.world.population == 6
    glider.press("Ctrl+Z", "←")
    arrive(glider)
    assert glider.world.generation == 4 * 10**30 - 1
    expected = {(x - 1, y - 1) for x, y in reference.run(start, LIFE, 3)}
    assert glider.world.cells().moved(-(10**30), -(10**30)).points() == expected
    glider.press("Home")
    assert glider.cells == start


def test_escape_stops_a_journey_at_a_true_generation(player, monkeypatch):
    monkeypatch.setattr(timekeeper, "_WORK_SECONDS_PER_FRAME", 0)
    player.press("R")
    start = player.session.snapshot()
    player.press("G")
    player.type("1e40")
    player.press("Enter", "Esc")
    assert player.session.seek is None and 0 < player.world.generation < 200
    assert player.cells == reference.run(start.cells.points(), LIFE, player.world.generation, start.grid)


def test_a_long_way_back_is_finished_between_frames_and_undo_goes_on_from_there(player, monkeypatch):
    player.press("R")
    start = player.cells
    go_to(player, "300")
    at_300 = player.cells
    player.press("C")
    monkeypatch.setattr(timekeeper, "_WORK_SECONDS_PER_FRAME", 0)
    monkeypatch.setattr(timekeeper, "_MAX_REPLAYED_AREA", 0)
    del player.session.history._undo_stack[-1].moment.run.snapshots[1:]
    player.press("Ctrl+Z")
    assert player.session.seek
    player.press("Ctrl+Z")
    assert player.cells == start
    player.press("Ctrl+Y")
    arrive(player)
    assert player.cells == at_300


def test_turbo_shows_its_rate_and_a_lone_glider_never_vanishes(glider):
    glider.click((-9, -9))
    glider.click("turbo")
    glider.wait(1)
    assert glider.session.speedometer.rate > 60
    glider.press("Space", "F", *["PageDown"] * 20)
    view = glider.board.view
    assert view.camera.level > 0
    dot = view.camera.rect_of(glider.world.bounds())
    assert (
        max(
            max(glider.app.frame.surface.get_at((dot.x + dx, dot.y + dy))[:3])
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
        )
        > 120
    )


def test_the_view_follows_one_spaceship_away_from_the_rest(glider):
    glider.drag((-20, 0), (-18, 0))
    glider.press("M")
    glider.drag((-3, -3), (3, 3))
    glider.press("V", *["S"] * 160)
    assert glider.board.view.camera.middle == pytest.approx((40, 40), abs=3)


def test_a_literal_b0_rule_is_refused_on_the_plane_with_an_offer(glider):
    glider.press("U")
    glider.type("B03/S23Literal")
    glider.press("Enter")
    assert glider.world.rule == LIFE
    glider.click("offer")
    assert (str(glider.world.rule), glider.world.grid, glider.world.population) == (
        "B03/S23Literal",
        Grid(64, 36),
        5,
    )


def test_a_world_that_outgrows_its_memory_pauses_with_a_message(glider, monkeypatch):
    def full(*_):
        raise OutOfRoomError("No room.")

    monkeypatch.setattr(glider.world, "step", full)
    glider.click("turbo")
    assert (glider.session.running, glider.notice, glider.world.population) == (False, "No room.", 5)


def test_the_history_view_opens_on_what_was_drawn(player):
    player.shell.start_world(find_entry("replicator").pattern.snapshot(grid=Grid(64, 36)))
    player.press("S", "Shift+H")
    player.wait(3)
    assert player.overlay._result.direction == "along the falling diagonal"


def test_a_stroke_does_not_chase_a_view_that_leaps_away(glider):
    glider.down((9, -9))
    go_to(glider, "1e20")
    glider.press("F")
    glider.up("board")
    assert glider.world.population == 5
