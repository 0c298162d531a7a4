"""The notes panel, and what a LifeViewer script does to the board."""

import pygame
import pytest

from game.scenes.picker.cards import library_card
from game.ui.widgets.text_field import clipboard_text, put_clipboard_text
from game.world.content.library import LibraryEntry
from game.world.patterns.files import read_pattern

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
SCRIPT = '#C [[ ZOOM 20 X 5 Y -2 STEP 8\n#C GPS 30 LABEL 2 0 20 "Nose" ]]\n'


def drop(player, path, text=None):
    if text is not None:
        path.write_text(text)
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    return path


def comments(player):
    return player.session.document.comments


def label_square(player):
    (label,), (x, y) = player.board.labels.all, player.session.document.origin
    return x + label.x, y + label.y


def test_notes_are_offered_edited_and_saved_with_their_layout(player, tmp_path):
    path = drop(player, tmp_path / "a.rle", "#N Old\r\n#O Ann\n#C One\n#C\n#C    two\n" + GLIDER)
    assert "4 lines of notes" in player.notice
    player.board.notices.current.offer[1]()
    player.app.refresh()
    player.press("Ctrl+End", "Enter", "Enter")
    player.type("x = 3")
    player.click("name")
    player.type("New")
    player.press("Enter")
    player.type("Bo")
    player.press("Esc")
    assert player.board.tab.is_unsaved
    player.press("Ctrl+S")
    assert not player.board.tab.is_unsaved
    assert "#N New\n#O Bo\n#C One\n#C\n#C    two\n#C\n#C x = 3\n" in path.read_text()
    assert b"#N New\r\n" in path.read_bytes()
    assert read_pattern(path).comments == ("Author: Bo", "One", "two", "x = 3")
    player.press("Ctrl+Z")
    assert (player.session.document.name, comments(player)) == ("Old", ("Author: Ann", "One", "", "   two"))
    player.press("Ctrl+S")
    assert player.overlay is None and read_pattern(path).name == "Old"


def test_notes_outlast_rewinding_and_a_restart(start):
    player = start()
    player.press("Space")
    player.session.pause()
    player.press("→", "→", "Ctrl+I")
    player.type("kept")
    player.session.back_to_drawing()
    player.app.close()
    assert comments(start()) == ("kept",)


def test_notes_edited_before_a_restart_reach_the_file(start, tmp_path):
    player = start()
    path = drop(player, tmp_path / "a.rle", "#D One\n#D\n#D two\n" + GLIDER)
    player.press("Ctrl+I", "↓", "Delete", "Esc")
    player.app.close()
    start().press("Ctrl+S")
    assert "#C One\n#C two\n" in path.read_text()


def test_typing_puts_the_tooltip_away(player):
    player.press("Ctrl+I")
    player.move("name")
    player.wait(1)
    assert player.app.frame.callouts
    player.type("a")
    assert not player.app.frame.callouts


def test_the_editor_selects_copies_and_undoes(player):
    player.press("Ctrl+I")
    player.type("one two")
    player.press("Ctrl+Shift+←", "Ctrl+X", "Home", "Ctrl+V", "Enter")
    assert (clipboard_text(), comments(player)) == ("two", ("two", "one"))
    player.press("↑", "Shift+End", "Delete")
    assert comments(player) == ("", "one")
    player.press(*["Ctrl+Z"] * 5)
    assert comments(player) == ("one",)
    player.press("Ctrl+Y", "Ctrl+A")
    put_clipboard_text("שלום\r\ne\u0301e\u0301\x07")
    player.press("Ctrl+V", "Backspace", "Backspace")
    assert comments(player) == ("שלום", "e\u0301")
    put_clipboard_text("a" * 1_000_000)
    player.press("Ctrl+V")
    assert comments(player) == ("שלום", "e\u0301")


def test_long_notes_wrap_and_scroll(player, tmp_path, screen_text):
    lines = [f"line {number}" for number in range(1500)] + ["word " * 2000 + "w" * 500 + " end"]
    drop(player, tmp_path / "a.rle", "".join(f"#C {line}\n" for line in lines) + GLIDER)
    player.press("Ctrl+I")
    player.wheel("comments", -10)
    assert "line 30" in screen_text(player) and "line 29" not in screen_text(player)
    player.press("Ctrl+End")
    rows = [row for row in screen_text(player) if row.startswith("w")]
    assert rows[-1].endswith("w end") and max(map(player.app.frame.measure, rows)) < 850
    assert not player.board.tab.is_unsaved


@pytest.mark.parametrize("way", ["drop", "command line", "paste", "library"])
def test_a_script_sets_the_view_the_pace_and_the_labels(start, tmp_path, screen_text, way):
    path = tmp_path / "a.rle"
    path.write_text(SCRIPT + GLIDER)
    player = start(pattern=read_pattern(path), path=path, speed=7) if way == "command line" else start()
    if way == "drop":
        drop(player, path)
    elif way == "paste":
        put_clipboard_text(SCRIPT + GLIDER)
        player.press("C", "Ctrl+V", "Enter")
    elif way == "library":
        script = SCRIPT.replace("#C", "").strip("[] \n")
        library_card(
            player.shell, LibraryEntry("G", "spaceship", "", "bo$2bo$3o!", script=script)
        ).show_alone()
    assert "Nose" in screen_text(player)
    camera, (x, y, *_) = player.board.view.camera, player.world.bounds()
    assert (camera.zoom, camera.centre) == (int(20 * camera.pixels_per_point), (x + 6, y - 1))
    assert (player.session.step_size, player.session.speed) == (8, 7 if way == "command line" else 30)
    assert label_square(player) == (x + 2, y)
    player.shell.run("labels")
    assert "Nose" not in screen_text(player)


@pytest.mark.parametrize("way", ["another file", "Ctrl+N", "Ctrl+T", "Ctrl+Z"])
def test_a_scripts_pace_ends_with_its_world(player, tmp_path, way):
    speed = player.session.speed
    drop(player, tmp_path / "a.rle", SCRIPT + GLIDER)
    if way == "another file":
        drop(player, tmp_path / "b.rle", GLIDER)
    else:
        player.press(way)
    assert (player.session.step_size, player.session.speed) == (1, speed)


def test_a_scripts_speed_is_never_remembered_as_the_players(start, tmp_path):
    player = start()
    speed = player.session.speed
    drop(player, tmp_path / "a.rle", SCRIPT + GLIDER)
    player.press("Ctrl+I")
    player.type("More. ")
    player.press("Esc")
    assert (player.session.speed, player.shell.settings().speed) == (30, speed)
    player.app.close()
    player = start()
    assert player.session.speed == speed
    drop(player, tmp_path / "b.rle", SCRIPT + GLIDER)
    player.press("]", "Ctrl+N")
    assert player.session.speed == player.shell.settings().speed > 30


def test_labels_stay_at_their_squares_when_the_pattern_grows(start, tmp_path):
    player = start()
    path = drop(player, tmp_path / "a.rle", "#CXRLE Pos=10,20 Gen=0\n" + SCRIPT + GLIDER)
    player.session.draw([(4, 15)], 1)
    player.press("Ctrl+S")
    assert 'LABEL 12 20 20 "Nose"' in path.read_text()
    player.app.close()
    player = start()
    assert label_square(player) == (12, 20)
    assert label_square(drop(player, path) and player) == (12, 20)


def test_a_zoom_alone_centres_the_squares_and_a_label_counts_them(player, tmp_path, screen_text):
    script = '#C [[ ZOOM 8 PASTE 2o$2o! 520 300 LABEL 510 300 8 "Gen #G, pop #P, ##1" KILLGLIDERS ]]\n'
    drop(player, tmp_path / "a.rle", f"#CXRLE Pos=500,300\n{script}x = 2, y = 2\n2o$2o!")
    assert player.board.view.camera.middle == (511, 301)
    assert "KILLGLIDERS" in player.notice
    player.press("→")
    assert "Gen 1, pop 8, #1" in screen_text(player)


@pytest.mark.parametrize("rule", ["B3/S23:T20,20", "B2/S34H"])
def test_hostile_numbers_are_harmless(player, tmp_path, rule):
    script = 'X N Y N ZOOM N GPS N LABELSIZE N LABELTRACK N N LABEL N N N "a" LABEL 0 0 N "b"'
    for number in ("1e15", "-1e15", "1e-99", "-1e-99", "nan", "1/0", "9" * 5000):
        text = f"#C [[ {script.replace('N', number)} ]]\n" + GLIDER.replace("B3/S23", rule)
        drop(player, tmp_path / "a.rle", text)
        player.press("→")
        assert player.world.generation == player.session.step_size <= 96 and 1 <= player.session.speed <= 60
        assert player.board.view.camera.zoom > 1 / 100


def test_a_huge_step_can_be_stopped_and_notes_saved_from_their_panel(player, tmp_path):
    path = drop(player, tmp_path / "a.rle", "#C [[ STEP 1e15 ]]\n" + GLIDER)
    player.press("Ctrl+I", "End")
    player.type("!")
    player.press("Ctrl+S")
    assert read_pattern(path).comments == ("[[ STEP 1e15 ]]!",)
    player.press("Space")
    player.wait(0.3)
    player.press("Space")
    assert player.world.generation > 0 and not player.session.running
