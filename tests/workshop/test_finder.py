from unittest.mock import patch

import pytest

from game.base.geometry import Box
from game.base.grid import PLANE
from game.session.clip import Clip
from game.workshop.finder.lights import Lights
from game.world.analysis.collisions.finder import find_collisions
from game.world.analysis.collisions.results import Coverage, Result, Update
from game.world.cells.cell_set import CellSet
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly, reference
from tests.workshop.test_forecast import BLOCK, GLIDER, POND, begin, hold, pick

HISTORY = parse_rule("LifeHistory")
EATER = {(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)}
TETROMINO = {(0, 0), (1, 0), (2, 0), (1, 1)}
SEARCH = "game.workshop.finder.search.find_collisions"
_UPDATES = {}


@pytest.fixture
def builder(player):
    """A player with the extra tools. Each real search is run only once for all these tests."""

    def remembered(world, piece, heartbeat):
        key = world.cells, world.rule, world.grid, frozenset(golly.shape(piece))
        if key not in _UPDATES:
            _UPDATES[key] = list(find_collisions(world, piece, heartbeat))
        return iter(_UPDATES[key])

    player.board.shows_all_tools = True
    with patch(SEARCH, remembered):
        yield player


def open_finder(player):
    player.press("Shift+T")
    player.wait_for_jobs()
    player.wait(1.1, 1.1)
    return player.board.panel


def aim_at_block(player):
    begin(player, BLOCK)
    hold(player, GLIDER, (-9, -9))
    return open_finder(player)


def endless(world, piece, heartbeat):
    while True:
        yield Update((), 0.25, Coverage("Every lane is tried.", 7))


def test_a_typed_result_is_placed_with_one_click_and_one_undo_takes_it_back(builder):
    begin(builder, GLIDER)
    pick(builder, "glider")
    panel = open_finder(builder)
    builder.press("Shift+P")  # A capital letter is typed, although it is also a command's key.
    builder.type("ond")
    assert builder.overlay is None and 0 < len(panel.listed) < len(panel.state.results)
    builder.click("result 1")
    assert len(builder.cells) == 10 and not (builder.board.panel or builder.board.selection.clip)
    assert golly.shape(reference.run(builder.cells, LIFE, 200)) == golly.shape(POND)
    builder.press("Ctrl+Z")
    assert builder.cells == GLIDER


def test_a_shape_is_asked_for_by_its_apgcode_its_row_or_its_squares(builder):
    panel = aim_at_block(builder)
    with_block = tuple(each for each in panel.state.results if each.makes("xs4_33"))
    counts = [sum(count for _, count in each.objects) for each in with_block]
    assert counts == sorted(counts) and counts[0] == 1 and len(with_block) < len(panel.state.results)
    for ask in (
        lambda: builder.type("xs4_33"),
        lambda: builder.type("blo"),
        lambda: (builder.click("finder Shapes"), builder.click("object: xs4_33")),
        lambda: builder.click((0, 0)),
    ):
        ask()
        assert panel.listed == with_block and builder.cells == BLOCK
        builder.click("any result")
        assert panel.listed == panel.state.results


def test_a_shape_that_is_never_made_is_said_to_be_so(builder, screen_text):
    aim_at_block(builder)
    builder.type("pulsar")
    builder.press("Enter")
    assert "No placing that was tried leaves “pulsar”" in " ".join(screen_text(builder))
    assert builder.cells == BLOCK


def test_the_keys_preview_each_result_truly_and_place_one(builder):
    panel = aim_at_block(builder)
    for result in panel.listed[:3]:
        builder.press("↓")
        builder.wait_for_jobs()
        assert builder.board.selection.suggestion.placed(LIFE).points() == result.cells
        assert panel.chooser.outcome == reference.run(BLOCK | result.cells, LIFE, result.settled_generation)
    builder.press("Enter")
    assert builder.cells == BLOCK | result.cells and builder.board.selection.suggestion is None


def test_a_selected_ship_is_moved_and_closing_gives_it_back(builder):
    start = BLOCK | {(x - 9, y - 9) for x, y in GLIDER}
    begin(builder, start)
    builder.board.selection.select_object((-9, -8))
    open_finder(builder)
    builder.press("↓", "Esc")
    selection = builder.board.selection
    assert builder.cells == start and selection.clip and not (selection.suggestion or builder.board.panel)
    first = open_finder(builder).listed[0]
    builder.press("Enter")
    assert builder.cells == BLOCK | first.cells


def light_places(player):
    begin(player, TETROMINO)
    hold(player, EATER, (12, 0))
    player.board.view.camera.show(Box.centred(50, 40))
    player.wait(0.5)
    player.wait_for_jobs()
    return player.shell.shared(Lights).chooser


def test_a_held_eater_lights_its_places_and_a_click_puts_it_at_one(builder, screen_text):
    chooser = light_places(builder)
    assert chooser.lit_count == 18
    builder.press("T")
    assert builder.shell.shared(Lights).chooser is chooser  # Turning it does not start the search again.
    place, [result] = next(each for each in chooser.places.items() if len(each[1][0].objects) > 1)
    builder.move(place)
    builder.wait_for_jobs()
    assert "A blinker and an eater" in " ".join(screen_text(builder))
    outcome = chooser.outcome
    builder.click(place)
    assert builder.cells == TETROMINO | result.cells and not builder.board.selection.clip
    assert result.cells <= outcome == reference.run(builder.cells, LIFE, result.settled_generation)
    builder.press("Ctrl+Z")
    assert builder.cells == TETROMINO and builder.shell.shared(Lights).chooser is None


def test_placings_that_share_a_place_take_turns(builder, screen_text):
    ways = [frozenset((x + 5, y) for x, y in way) for way in (EATER, {(y, x) for x, y in EATER})]
    found = tuple(Result(way, (("xs7_178c", 1),), True, 4, 9 + n) for n, way in enumerate(ways))
    with patch(SEARCH, lambda *_: [Update(found, 1, Coverage())]):
        [place] = light_places(builder).places
    builder.move(place)
    builder.press("T")
    assert "way 2 of 2" in " ".join(screen_text(builder))
    builder.press("Enter")
    assert builder.cells == TETROMINO | ways[1]


def test_the_arrows_place_it_as_it_is_held_and_a_step_puts_the_lights_out(builder):
    chooser = light_places(builder)
    builder.move(next(iter(chooser.places)))
    builder.press("→")
    assert builder.board.selection.suggestion is None
    builder.shell.run("step")
    builder.send()
    assert builder.shell.shared(Lights).chooser is None and builder.board.selection.clip


def test_asking_for_a_result_lights_only_the_places_that_make_it(builder):
    search = light_places(builder).search
    panel = open_finder(builder)
    assert panel.chooser.search is search
    builder.type("blinker")
    assert len({(each.objects, each.survives) for each in panel.listed}) == len(panel.listed)
    lit = {each for sharing in panel.chooser.places.values() for each in sharing}
    assert lit and lit == {each for each in search.state.results if each.survives and each.makes("xp2_7")}
    builder.type("x")
    assert not panel.chooser.places


def test_marks_are_kept_under_life_history(builder):
    marks = CellSet.from_points((x, y) for x in range(-40, 40) for y in range(-40, 40)).recoded([0, 4])
    builder.shell.start_world(Snapshot(marks | CellSet.from_points(BLOCK), HISTORY, PLANE))
    builder.session.pause()
    builder.board.selection.hold(Clip.of(CellSet.from_points(GLIDER), (-9, -9), LIFE))
    first = open_finder(builder).listed[0]
    builder.click("result 1")
    states = {state: part.points() for state, part in builder.session.snapshot().cells.by_state().items()}
    assert states == {1: BLOCK, 3: first.cells, 4: marks.points() - BLOCK - first.cells}


@pytest.mark.parametrize("action", ["step", "play", "clear"])
def test_a_change_to_the_world_closes_the_finder_and_stops_its_search(builder, screen_text, action):
    begin(builder, BLOCK)
    hold(builder, GLIDER, (-9, -9))
    with patch(SEARCH, endless):
        builder.press("Shift+T")
        [job] = builder.shell.jobs.jobs
        while not builder.board.panel.state.share:
            builder.send()
    assert "Searching… 25%" in screen_text(builder)
    builder.shell.run(action)
    builder.send()
    assert builder.board.panel is None and not job.is_pending


def test_another_tab_stops_the_search_and_coming_back_starts_it_again(builder):
    begin(builder, BLOCK)
    hold(builder, GLIDER, (-9, -9))
    with patch(SEARCH, endless):
        builder.press("Shift+T", "Ctrl+T")
        builder.wait_for_jobs()
    assert builder.board.panel is None
    builder.press("Ctrl+Tab")
    builder.wait_for_jobs()
    assert builder.board.panel.state.share == 1 and builder.board.panel.listed


def test_the_finder_outlasts_another_tab_in_a_world_that_was_rewound(builder):
    begin(builder, BLOCK)
    builder.session.step()
    builder.press("Home")
    builder.wait_for_jobs()
    hold(builder, GLIDER, (-9, -9))
    panel = open_finder(builder)
    builder.press("Ctrl+T", "Ctrl+Tab")
    builder.wait(0.2)
    assert builder.board.panel is panel and panel.listed


def test_the_pencil_leaves_no_outline_where_the_finder_was_opened(builder):
    begin(builder, BLOCK)
    hold(builder, GLIDER, (-9, -9))
    builder.move((-9, -9))
    open_finder(builder)
    builder.move("result 1")
    assert builder.board.tools.pointed_cell is None


def test_a_census_takes_the_finders_place_and_leaves_no_preview(builder):
    panel = aim_at_block(builder)
    builder.press("↓")
    builder.shell.run("census")
    builder.wait_for_jobs()
    assert builder.board.panel not in (panel, None) and builder.board.selection.suggestion is None


def test_a_search_with_gaps_never_looks_complete(builder, screen_text):
    with patch(SEARCH, lambda *_: [Update((), 1, Coverage("All lanes.", 7, ("3 gave no answer.",)))]):
        aim_at_block(builder)
    assert "Some left out: see Tried" in screen_text(builder)
    builder.click("finder Tried")
    assert {"7 placings tried.", "3 gave no answer.", "All lanes."} <= set(screen_text(builder))


def test_it_refuses_in_words(builder, screen_text):
    begin(builder, set())
    builder.app.refresh()
    builder.click("finder")
    assert "Hold a glider" in builder.notice
    hold(builder, GLIDER, (0, 0))
    open_finder(builder)
    assert "nothing to aim at" in " ".join(screen_text(builder))
    begin(builder, BLOCK, rule=parse_rule("B2/S/3"))
    builder.send()
    builder.press("Shift+T")
    assert "3 states" in builder.notice
