import gc
import json
import shutil
import weakref
from fractions import Fraction
from pathlib import Path

import pygame
import pytest

from game.base.errors import LifeglowError
from game.learn.activities import lessons
from game.learn.start import begin_activity
from game.session.storage import worlds
from game.session.storage.windows import MAX_TABS
from game.world.content.library import find_entry
from game.world.patterns.files import read_pattern
from game.world.rules.life import HIGHLIFE
from tests.release import FIRST
from tests.ui.files.test_crash_recovery import ROW, wait_for_autosave
from tests.ui.files.test_file_actions import answer


def cells_of(player):
    return [tab.session.snapshot().cells.points() for tab in player.shell.tabs.open]


def titles_of(player):
    return [tab.title for tab in player.shell.tabs.open]


def view_of(player):
    camera = player.board.view.camera
    return camera.centre, camera.zoom


def drop(player, *paths):
    player.send(*(pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths))


def kill(player):
    """Nothing more is saved, and the system lets go of the locks."""
    player.shell.autosave.release()


def three_tabs(player):
    player.drag((0, 0), (2, 0))
    for x in (5, 7):
        player.press("Ctrl+T")
        player.click((x, 5))
    return [ROW, {(5, 5)}, {(7, 5)}]


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / f"row {length}.rle" for length in (4, 5, 6)]
    for length, path in enumerate(paths, 4):
        path.write_text(f"#CXRLE Pos=0,0\nx = {length}, y = 1, rule = B3/S23\n{length}o!\n")
    return paths


def test_the_bar_shows_only_with_two_and_each_tab_has_its_own_undo(player):
    player.drag((0, 0), (2, 0))
    player.press("Ctrl+W")
    assert not player.app.frame.find("tab bar") and player.cells == ROW
    player.press("Ctrl+T")
    player.click((5, 5))
    player.click("tab 1")
    player.press("Ctrl+Z")
    assert cells_of(player) == [set(), {(5, 5)}]
    player.press("Ctrl+Shift+Tab")
    assert player.cells == {(5, 5)}
    player.click("close tab 1")
    assert not player.app.frame.find("tab bar") and player.cells == {(5, 5)}


def test_copy_and_paste_cross_tabs(player):
    player.drag((0, 0), (2, 0))
    player.press("Ctrl+A", "Ctrl+C", "Ctrl+T", "Ctrl+V", "Enter")
    assert [len(cells) for cells in cells_of(player)] == [3, 3]


def test_tabs_are_dragged_along_the_row(player):
    a, b, c = three_tabs(player)
    player.drag("tab 1", "tab 3")
    assert cells_of(player) == [b, c, a] and player.cells == a


def test_a_closed_tab_comes_back_in_its_place_with_its_undo(player):
    a, b, c = three_tabs(player)
    player.click("tab 2", button=2)
    assert cells_of(player) == [a, c] and player.cells == c
    player.click("offer")
    assert cells_of(player) == [a, b, c]
    player.press("Ctrl+Z")
    assert cells_of(player) == [a, set(), c]


def test_tabs_closed_at_once_are_all_in_earlier_worlds(player):
    histories = []
    for x in range(8):
        player.press("Ctrl+T")
        player.click((x, 0))
        histories.append(player.session.history)
        player.press("Ctrl+W")
    assert [each.undo_label for each in histories] == [None] * 3 + ["drawing"] * 5
    player.app.close()
    kept = [worlds.read_world(path).world.cells.points() for path in worlds.saved_world_paths()]
    assert all({(x, 0)} in kept for x in range(8))


def test_the_unsaved_mark_follows_save_and_undo(player, files):
    drop(player, files[0])
    marks = []
    for act in ("S", "Home", (0, 3), "Ctrl+S", "Ctrl+Z", "Ctrl+Y"):
        player.press(act) if isinstance(act, str) else player.click(act)
        marks.append(player.board.tab.is_unsaved)
    assert marks == [False, False, True, False, True, False]
    player.session.set_rule(HIGHLIFE)
    assert player.board.tab.is_unsaved


def test_all_come_back_after_a_kill(player, start, files):
    a, b, c = three_tabs(player)
    drop(player, files[0])
    player.click("tab 2")
    player.press("Ctrl+Shift+PageDown")
    player.session.step_size = 30
    player.board.view.camera.zoom_by(3, (200, 200))
    seen = view_of(player)
    wait_for_autosave(player)
    kill(player)
    later = start()
    assert cells_of(later) == [a, c, b, {(x, 0) for x in range(4)}] and later.cells == b
    assert titles_of(later) == ["Untitled", "Untitled 3", "Untitled 2", "row 4.rle"]
    assert [tab.is_unsaved for tab in later.shell.tabs.open] == [True, True, True, False]
    assert [tab.session.step_size for tab in later.shell.tabs.open] == [1, 1, 30, 1]
    assert view_of(later) == seen
    later.click("tab 4")
    later.click((0, 2))
    later.press("Ctrl+S")
    later.app.close()
    assert (0, 2) in read_pattern(files[0]).cells.points()
    last = start()
    last.click("tab 3")
    assert view_of(last) == seen


def test_a_kill_between_any_two_writes_leaves_whole_tabs(player, start, home, tmp_path, monkeypatch):
    before = three_tabs(player)
    wait_for_autosave(player, 1.1)
    moments, replace = [], Path.replace

    def copy_first(draft, target):
        moments.append(shutil.copytree(home, tmp_path / f"moment {len(moments)}"))
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copy_first)
        player.press("C", "Ctrl+T")
        wait_for_autosave(player, 1.1)
    assert len(moments) >= 3
    for moment in moments:
        monkeypatch.setenv("LIFEGLOW_HOME", str(moment))
        later = start()
        assert cells_of(later) == before and "Welcome back" in later.notice


def test_an_old_tab_is_never_pushed_out_by_newer_worlds(player, start, monkeypatch):
    monkeypatch.setattr(worlds, "MAX_EDITED_WORLDS", 1)
    player.drag((0, 0), (2, 0))
    player.press("Ctrl+T")
    player.app.close()
    shown, other = start(), start()
    other.click((1, 1))
    other.press("C")
    other.shell.autosave.flush()
    kill(shown)
    assert cells_of(start())[0] == ROW


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"?")])
def test_one_damaged_tab_costs_no_other(player, start, harm):
    a, b, _ = three_tabs(player)
    player.app.close()
    harm(player.board.tab.autosave_path)
    later = start()
    assert cells_of(later) == [a, b] and "1 tab could not be brought back" in later.notice


@pytest.mark.parametrize(
    "odd", [None, -1, 2.5, "../x.lifeglow", [["0x1", "0x0"]] * 3, [["0x0", "0x1"]] * 3, {"a": 1}]
)
def test_a_damaged_field_costs_only_itself(player, start, home, odd):
    a, _, c = three_tabs(player)
    player.app.close()
    record = json.loads((home / "tabs.json").read_text())
    tabs = record["windows"][0]["tabs"]
    tabs[0] |= dict.fromkeys(("view", "step_size", "speed", "number", "front", "unsaved"), odd)
    tabs[1]["world"] = odd
    (home / "tabs.json").write_text(json.dumps(record))
    later = start()
    assert cells_of(later) == [a, c] and "A tab is damaged" in later.notice
    later.press("Ctrl+Tab", "S")
    assert later.world.generation == 1


def test_a_damaged_record_is_set_aside_and_the_newest_world_opens(player, start, home):
    *_, c = three_tabs(player)
    player.app.close()
    (home / "tabs.json").write_text("{")
    later = start()
    assert (
        cells_of(later) == [c] and "Earlier worlds" in later.notice and len(worlds.saved_world_paths()) == 3
    )


def test_two_windows_keep_their_own_tabs_and_the_next_start_has_both(player, start):
    first = three_tabs(player)
    wait_for_autosave(player, 1.1)
    other = start()
    assert cells_of(other) == first[-1:]
    other.click((9, 9))
    player.app.close()
    other.app.close()
    both = start()
    assert cells_of(both) == [{(7, 5), (9, 9)}, *first]
    both.press("Ctrl+W")
    both.app.close()
    assert cells_of(start()) == first


def test_a_second_window_that_only_looked_adds_no_tab(player, start):
    player.drag((0, 0), (2, 0))
    wait_for_autosave(player, 1.1)
    other = start()
    other.press("S")
    player.app.close()
    other.app.close()
    assert cells_of(start()) == [ROW]


def test_a_file_on_the_command_line_joins_the_tabs(player, start, files):
    def started_with(path):
        return start(pattern=read_pattern(path), path=path)

    three_tabs(player)
    player.app.close()
    for path in files[:2]:
        later = started_with(path)
        assert titles_of(later)[3:] == [path.name] and later.board.tab.name == path.name
        if path is files[1]:
            later.click((0, 3))
            later.press("Ctrl+Tab")
        later.app.close()
    again = started_with(files[1])
    assert len(titles_of(again)) == 4 and (0, 3) in again.cells and "open already" in again.notice


def test_the_released_autosave_stays_beside_a_file(start, home, files):
    (home / "worlds").mkdir(parents=True)
    shutil.copy(FIRST / "world-1.lifeglow", home / "worlds")
    player = start(pattern=read_pattern(files[0]), path=files[0])
    player.app.close()
    later = start()
    later.press("Ctrl+Tab", "Home")
    assert later.cells == ROW and later.world.rule == HIGHLIFE and len(titles_of(later)) == 2


def test_without_the_workshop_browsing_makes_no_tabs_and_loses_nothing(player):
    poked = []
    for name in ("Glider", "Pulsar", "Acorn", "Block"):
        player.press("P")
        player.type(name)
        player.click(f"alone: {name}")
        player.click((-4, 7))
        poked.append(player.cells)
    assert titles_of(player) == ["Block"] and all((-4, 7) in cells for cells in poked)
    player.shell.autosave.flush()
    kept = [worlds.read_world(path).world.cells.points() for path in worlds.saved_world_paths()]
    assert all(cells in kept for cells in poked)
    player.press("Ctrl+Z", "Ctrl+Z")
    assert player.cells == poked[-2]


def test_in_the_workshop_a_doodle_and_much_browsing_make_two_tabs(player):
    player.drag((0, 0), (2, 0))
    player.click("more tools")
    for name in ("Glider", "Pulsar", "Acorn"):
        player.press("P")
        player.type(name)
        player.click(f"alone: {name}")
        player.press("S", "+")
    assert titles_of(player) == ["Untitled", "Acorn"] and cells_of(player)[0] == ROW


def test_a_file_takes_the_place_of_saved_work_only(player, files):
    player.click((9, 9))
    drop(player, files[0])
    drop(player, files[1])
    assert titles_of(player) == ["Untitled", "row 5.rle"]
    player.click((0, 3))
    player.press("Ctrl+Tab", "Ctrl+O")
    answer(player, files[1].parent / ".." / files[1].parent.name / files[1].name)
    assert len(titles_of(player)) == 2 and (0, 3) in player.cells
    player.click("offer")
    assert [len(cells) for cells in cells_of(player)] == [1, 6, 5]


def test_each_dropped_file_opens_and_a_bad_one_is_named(player, files):
    files[1].write_text("x = 3, y = 1, rule = B39/S23\n3o!")
    drop(player, *files, files[0])
    assert titles_of(player) == ["row 4.rle", "row 6.rle"] and "row 5.rle could not" in player.notice


def test_the_most_tabs_fit_the_smallest_window_and_one_more_is_refused(start, files):
    player = start(window=(800, 600))
    for _ in range(MAX_TABS - 1):
        player.press("Ctrl+T")
    player.click((0, 0))
    drop(player, files[0])
    assert f"{MAX_TABS} tabs" in player.notice and player.cells == {(0, 0)}
    frame = player.app.frame
    rects = [frame.find(name).rect for name in (*(f"tab {n + 1}" for n in range(MAX_TABS)), "new tab")]
    assert all(frame.rect.contains(rect) and len(rect.collidelistall(rects)) == 1 for rect in rects)


def test_a_tab_behind_gives_up_its_engine_and_goes_on_where_it_was(player):
    player.shell.start_world(find_entry("Acorn").pattern.snapshot())
    player.press("Space")
    player.wait(1)
    engine, before = weakref.ref(player.world), player.session.snapshot()
    gc.disable()  # in the game it seldom runs
    try:
        player.press("Ctrl+T")
        wait_for_autosave(player, 1.1)
        assert engine() is None and player.shell.tabs.open[0].session.is_suspended
    finally:
        gc.enable()
    player.press("Ctrl+Tab")
    assert player.session.snapshot() == before
    player.wait(1)
    assert 0 < player.world.generation - before.generation <= 13


def test_histories_share_one_budget_and_a_small_one_stays_whole(player):
    tabs = player.shell.tabs
    tabs.budget = 80_000
    player.click((0, 0))
    for _ in range(3):
        player.press("Ctrl+T")
        for x in range(60):
            player.session.draw([(x % 20, x // 20)], 1)
            player.session.end_stroke()
        assert 60_000 < sum(tab.session.history.size for tab in tabs.open) <= tabs.budget
    player.press("Ctrl+Tab", "Ctrl+Z", "Ctrl+Tab", "Ctrl+Z")
    assert [len(cells) for cells in cells_of(player)] == [0, 59, 60, 60]
    tabs.budget = 10
    with pytest.raises(LifeglowError, match="fill the memory"):
        tabs.check_room()


def test_a_lesson_hides_the_tabs_and_leaves_them_alone(player, files):
    before = three_tabs(player)
    begin_activity(player.shell, lessons()[0])
    player.press("Ctrl+T", "Ctrl+W", "Ctrl+Tab")
    assert not player.app.frame.find("tab bar") and not player.board.is_players_own
    drop(player, files[0])
    assert cells_of(player)[:3] == before and player.board.tab.name == files[0].name


def test_a_find_is_cheered_and_strokes_sound_in_a_later_tab(player, monkeypatch):
    cues = []
    monkeypatch.setattr(player.shell.speaker, "play", lambda cue, *_: cues.append(cue.name))
    player.press("Ctrl+T", "Ctrl+Tab", "Ctrl+Tab")
    player.drag((0, 0), (1, 0), (1, 1), (0, 1))
    player.wait_for_jobs()
    assert "New in your collection: Block" in player.notice and cues == ["DRAW"] * 4 + ["STAR"]


def test_fewer_tools_holds_in_a_tab_that_had_one_of_them_in_hand(player):
    player.press("M", "Ctrl+T")
    player.click("more tools")
    player.press("Ctrl+Tab")
    player.wait(0.1)
    assert not player.board.shows_workshop and not player.board.tools.uses_extra_tool


def test_a_drawing_that_has_died_out_is_still_unsaved_work(player, files):
    player.drag((0, 0), (1, 0))
    player.press("S")
    assert player.cells == set() and player.board.tab.is_unsaved
    drop(player, files[0])
    player.press("Ctrl+Tab", "Home")
    assert len(player.shell.tabs.open) == 2 and player.cells == {(0, 0), (1, 0)}
    player.drag((0, 0), (1, 0))
    assert player.cells == set() and not player.board.tab.is_unsaved


@pytest.mark.parametrize("view", [(0, 0, Fraction(1, 16**5000)), (0, 0, 4000), (16**5000, 0, 8)], ids="wcf")
def test_a_kept_view_that_cannot_be_shown_gives_the_whole_world(player, start, home, view):
    player.drag((0, 0), (2, 0))
    player.app.close()
    record = json.loads((home / "tabs.json").read_text())
    record["windows"][0]["tabs"][0]["view"] = [list(map(hex, part.as_integer_ratio())) for part in view]
    (home / "tabs.json").write_text(json.dumps(record))
    assert start().board.view.camera.fitted
