import shutil

from game.base.geometry import Box
from game.base.grid import PLANE
from game.session.storage.collection import read_collection
from game.session.storage.document import Document
from game.workshop import soup_search
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.rules.life import LIFE
from tests.release import FIRST


def rest_on(player, cell):
    player.move(cell)
    player.wait(1)
    player.wait_for_jobs()
    return player.board.identify_card.answer


def arrive(player):
    while player.session.seek:
        player.wait(0.1)
    player.wait_for_jobs()


def test_pointing_names_a_glider_that_lies_across_the_wrap(player):
    player.press("P", "Enter")
    player.move((0, 0))
    player.click((31, 0))
    assert rest_on(player, (-32, 0)).identity.name == "Glider"
    assert rest_on(player, (0, 0)) is None


def test_only_the_magnifier_speaks_up_about_a_scribble(player):
    player.drag((0, 0), (1, 0))
    assert rest_on(player, (0, 0)) is None
    player.press("I")
    assert rest_on(player, (1, 0)).identity.kind == "dies"


def test_a_selection_is_identified_until_escape(player):
    player.drag((0, 0), (2, 0))
    player.press("Ctrl+A")
    player.click("identify")
    assert rest_on(player, (20, 9)).identity.apgcode == "xp2_7"
    player.press("Esc")
    assert player.board.identify_card.answer is None


def test_settling_is_told_when_it_happens_and_fills_the_collection(player):
    player.press("Ctrl+3")
    player.session.change_cells("drawing", lambda _: find_entry("R-pentomino").cells)
    player.session.go_to(1100)
    arrive(player)
    assert player.board.settle_watcher.settled is None and read_collection(LIFE) == []
    player.press(*["S"] * 4)
    player.wait_for_jobs()
    assert player.board.settle_watcher.settled.generation == 1103
    assert len(read_collection(LIFE)) == player.board.settle_watcher.new_object_count == 7
    player.click(player.board.view.camera.middle)
    assert player.board.settle_watcher.settled is None


def test_the_census_runs_on_and_a_row_lights_its_objects(player):
    player.shell.start_world(find_entry("R-pentomino").pattern.snapshot(), Document(name="R-pentomino"))
    player.press("N", "Enter")
    arrive(player)
    assert player.world.generation == 1103
    player.click("object: xs4_33")
    (lit,) = player.board.panel.layers()
    assert lit.cells.population == 8 * 4 and lit.cells.points() <= player.cells
    assert read_collection(LIFE) == []  # a library pattern is not the player's own
    player.press("C")
    assert player.board.panel is None


def test_version_1_of_the_collection_shows_what_is_met_and_missing(player, home):
    home.mkdir(exist_ok=True)
    shutil.copy(FIRST / "collection-1.json", home / "collection.json")
    player.press("Shift+C")
    assert player.app.frame.find("object: xp2_7").on_click is None
    player.click("object: xs4_33")
    player.press("Enter")
    assert player.world.bounds() == Box(-1, -1, 2, 2)


def test_a_find_of_the_soup_search_replays_a_soup_that_leaves_it(player, monkeypatch):
    monkeypatch.setattr(soup_search, "_SIZES", (20,))
    monkeypatch.setattr(soup_search, "randrange", lambda _: 5)
    player.press("Shift+N", "Enter")
    dialog = player.overlay
    player.wait_for_jobs()
    rarest = dialog.findings.objects[0]
    player.click(f"object: {rarest.apgcode}")
    assert player.world.grid == PLANE and player.session.running
    player.press("N")
    assert rarest.apgcode in [tally.apgcode for tally in player.board.panel.census.objects]


def test_the_soup_search_lists_one_kind_with_its_speed(player, monkeypatch):
    monkeypatch.setattr(soup_search, "_SIZES", (5,))
    monkeypatch.setattr(soup_search, "randrange", lambda _: 1)
    player.press("Shift+N", "Enter")
    player.wait_for_jobs()

    def tips():
        controls = player.app.frame.controls
        return {each.name.removeprefix("object: "): each.tip for each in controls if "object: " in each.name}

    player.click("kind: spaceships")
    assert list(tips()) == ["xq4_153"] and "c/4" in tips()["xq4_153"]
    player.click("kind: still lifes")
    assert {code[:2] for code in tips()} == {"xs"}
    player.click("kind: all")
    assert {code[:2] for code in tips()} == {"xs", "xp", "xq"}


def test_the_whole_torus_is_identified_as_it_runs_there(player):
    blinds = CellSet.from_points((x, y) for x in range(-32, 32) if x % 4 < 2 for y in range(-18, 18))
    player.session.change_cells("drawing", lambda _: blinds)
    player.press("Ctrl+A")
    player.click("identify")
    assert rest_on(player, (20, 9)).description == "On this grid: Oscillator. Repeats every 2 steps."
