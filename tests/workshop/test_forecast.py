import pytest

from game.base.grid import PLANE, Edge, Grid
from game.session.clip import Clip
from game.world.analysis.collisions.forecast import CollisionKind
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.patterns.placing import PasteMode
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from tests import golly, reference
from tests.scenes.test_tabs import cells_of, kill, wait_for_autosave

GLIDER = {(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)}
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
POND = {(1, 0), (2, 0), (0, 1), (3, 1), (0, 2), (3, 2), (1, 3), (2, 3)}


@pytest.fixture
def builder(player):
    player.board.shows_all_tools = True
    return player


def begin(player, cells, grid=PLANE, rule=LIFE):
    player.shell.start_world(Snapshot(CellSet.from_points(cells), rule, grid))
    player.session.pause()


def hold(player, cells, at):
    player.board.selection.hold(Clip.of(CellSet.from_points(cells), at, player.world.rule))
    player.wait_for_jobs()


def pick(player, name):
    player.press("P")
    player.type(name)
    player.press("Enter")


def choose(player, words):
    """Open the finder, place the first result that has these words, and return its place in the list."""
    player.press("Shift+T")
    panel = player.board.panel
    search = panel.chooser.search
    while True:
        is_over = panel.state.is_over
        rows = [f"{search.summarise(each)} {search.caption(each)}" for each in panel.listed]
        if found := [index for index, row in enumerate(rows) if words in row]:
            panel.chooser.choose(panel.listed[found[0]])
            player.press("Enter")
            return found[0]
        assert not is_over
        for job in player.shell.jobs.jobs:
            job.wait(0.05)
        player.send()


def test_a_pond_and_a_loop_are_built_in_two_tabs_and_outlive_a_kill(builder, start, home):
    def save(name):
        builder.press("Ctrl+S")
        builder.type(name)
        builder.press("Enter")
        [file] = home.rglob(f"{name}.rle")
        return file.read_text(encoding="utf-8")

    pick(builder, "glider")
    builder.press("Enter")
    pick(builder, "glider")
    choose(builder, "Pond")
    gliders, pond_file = builder.cells, save("pond")
    builder.press("Ctrl+T")
    builder.press("Ctrl+3")
    pick(builder, "snark")
    builder.press("Enter")
    for words in ("south-east", "north-east", "goes round for ever"):
        pick(builder, "snark")
        place = choose(builder, words)
    assert place == 0
    period = int(builder.notice.partition("period ")[2].partition(".")[0])
    loop, loop_file = builder.cells, save("loop")
    assert len(loop) == 4 * 49 + 5

    def in_golly(text, generations):
        return golly.shape_in(golly.run_text(text, generations))

    assert in_golly(pond_file, 200) == golly.shape(POND)
    assert in_golly(loop_file, period) == golly.shape(loop) != in_golly(loop_file, period // 2)
    assert in_golly(loop_file, 99) == golly.shape(reference.run(loop, LIFE, 99))

    wait_for_autosave(builder)
    kill(builder)
    assert cells_of(start()) == [gliders, loop]


def test_beside_a_gun_the_lanes_show_while_it_still_looks_ahead(builder, screen_text):
    begin(builder, find_entry("Glider gun").cells.centred_on().points())
    builder.board.selection.hold(Clip.of(CellSet.from_points(BLOCK), (60, -40), LIFE))
    while builder.send() or builder.board.clip_forecast is None:
        assert builder.board.clip_forecast or builder.shell.jobs.jobs
        builder.shell.jobs.jobs[0].wait()
    assert builder.board.clip_forecast.lanes and "Looking ahead…" in screen_text(builder)
    [longer_look] = builder.shell.jobs.jobs
    builder.press("Esc")
    assert not longer_look.is_pending


def test_a_long_collision_is_named_after_the_first_glance(builder):
    begin(builder, BLOCK)
    hold(builder, GLIDER, (-100, -99))
    forecast = builder.board.clip_forecast.forecast
    assert forecast.kind is CollisionKind.LEAVES and forecast.contact_generation > 350


def test_each_nudge_has_its_own_answer_and_never_the_last_one(builder, screen_text):
    begin(builder, BLOCK)
    hold(builder, GLIDER, (-16, -8))
    said = set()
    for _ in range(9):
        selection = builder.board.selection
        selection.on_key("→")
        assert builder.board.clip_forecast is None
        assert "Looking ahead…" in screen_text(builder)
        builder.wait_for_jobs()
        forecast = builder.board.clip_forecast.forecast
        assert " ".join(screen_text(builder)).count(forecast.summary) == 1
        said.add(forecast.summary)
        if forecast.kind is CollisionKind.LEAVES:
            landed = selection.clip.pasted_into(builder.session.snapshot()).points()
            assert reference.run(landed, LIFE, forecast.shown_generation) == forecast.cells
    assert {"Misses", "Nothing is left", "4 beehives"} <= said


def test_a_step_of_the_world_withdraws_the_answer(builder):
    begin(builder, {(-x, -y) for x, y in GLIDER})
    hold(builder, GLIDER, (-20, -20))
    before = builder.board.clip_forecast.forecast.contact_generation
    builder.session.step()
    assert builder.board.clip_forecast is None
    builder.wait_for_jobs()
    assert builder.board.clip_forecast.forecast.contact_generation != before


def test_it_says_why_it_has_no_forecast(builder):
    begin(builder, BLOCK, Grid(40, 40, Edge.KLEIN))
    hold(builder, GLIDER, (-8, -8))
    assert "Klein bottle" in builder.board.clip_forecast.forecast.detail
    begin(builder, BLOCK)
    builder.board.selection.choose_mode(PasteMode.AND)
    hold(builder, GLIDER, (-8, -8))
    assert "Pasting as And" in builder.board.clip_forecast.forecast.detail
    builder.shell.run("play")
    builder.wait_for_jobs()
    assert "Pause" in builder.board.clip_forecast.forecast.detail


def test_it_keeps_quiet_without_ships_or_the_extra_tools(builder):
    begin(builder, BLOCK)
    hold(builder, BLOCK, (9, 9))
    assert not builder.app.frame.find("ask for a result")
    hold(builder, GLIDER, (-8, -8))
    assert builder.app.frame.find("ask for a result")
    builder.press("Shift+L")
    assert not builder.app.frame.find("ask for a result")
    builder.press("Shift+L")
    builder.board.shows_all_tools = False
    builder.wait_for_jobs()
    assert builder.board.clip_forecast is None


def test_a_reflector_can_leave_its_glider_out(builder):
    begin(builder, {(x + 60, y) for x, y in GLIDER})
    pick(builder, "snark")
    builder.wait_for_jobs()
    builder.click("bare")
    assert builder.board.selection.clip.cells.population == 49
