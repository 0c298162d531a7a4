import gc
import shutil
import threading
import weakref
import zipfile

import pygame
import pytest

from game.base.resources import ASSETS, data_folder
from game.render.pixels.previews import file_preview
from game.scenes.picker import cards
from game.session.storage.recent_paths import add_pattern_folder, pattern_folders, recent_files
from game.ui.dialogs import system_dialog
from game.world.patterns.files import parse_pattern, read_pattern
from tests.scenes.test_layout import check_controls, stops

ROW = "x = 3, y = 1\n3o!\n"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "stock"
    (folder / "still").mkdir(parents=True)
    (folder / "row.rle").write_text(f"#C Found by Wanda.\n{ROW}")
    (folder / "still/row.rle").write_text("x = 2, y = 2\n2o$2o!")
    (folder / "torn.rle").write_text("x = 3, y = 1\n3?!")
    return folder


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crowd")
    for number in range(1200):
        (folder / f"p{number}.rle").write_text(f"x = {number + 1}, y = 1\n{number + 1}o!")
    return folder


def drop(player, path):
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    settle(player)


def settle(player):
    for _ in range(3):
        player.wait_for_jobs()


def listed(player, kind="card"):
    names = (control.name.partition(": ") for control in player.app.frame.controls)
    return [name for start, _, name in names if start == kind]


def test_opened_and_saved_files_are_recent_after_a_restart_and_a_click_opens_one(start, player, folder):
    drop(player, folder / "still/row.rle")
    drop(player, folder / "torn.rle")
    player.press("Ctrl+Shift+S")
    player.type(str(folder / "copy.rle"))
    player.press("Enter")
    later = start(pattern=read_pattern(folder / "row.rle"), path=folder / "row.rle")
    later.press("Ctrl+R")
    assert listed(later, "recent") == [
        str(folder / name) for name in ("row.rle", "copy.rle", "still/row.rle")
    ]
    later.click(f"recent: {folder / 'still/row.rle'}")
    assert (later.world.population, later.overlay, recent_files()[0]) == (4, None, folder / "still/row.rle")


def test_a_recent_file_that_has_gone_says_so_and_can_be_taken_off(player, folder, screen_text):
    drop(player, folder / "row.rle")
    (folder / "row.rle").unlink()
    player.press("Ctrl+R")
    settle(player)
    assert "Not found" in screen_text(player)
    player.press("Enter")
    assert "row.rle is no longer in" in player.notice and player.world.population == 3
    player.click("offer")
    assert recent_files() == []


def test_a_pattern_in_a_zip_is_reopened_and_the_list_can_be_cleared(player, folder):
    with zipfile.ZipFile(folder / "two.zip", "w") as archive:
        archive.writestr("a.rle", "x = 1, y = 1\no!")
        archive.writestr("b.rle", ROW)
    drop(player, folder / "two.zip")
    player.click("file: b.rle")
    player.press("Ctrl+N", "Ctrl+R", "Enter")
    assert player.world.population == 3
    player.press("Ctrl+R")
    player.click("clear list")
    assert recent_files() == listed(player, "recent") == []


def test_a_damaged_list_does_not_spoil_opening(player, folder):
    data_folder().mkdir(exist_ok=True)
    (data_folder() / "recent.json").write_text("{")
    drop(player, folder / "row.rle")
    assert player.notice.startswith("Opened row.rle.") and "recent.json is damaged" in player.notice
    assert recent_files() == [folder / "row.rle"]


def test_the_first_picker_has_no_folders(player):
    player.press("P")
    assert player.app.frame.find("folders") is None


def test_a_dropped_folder_is_browsed_searched_and_stamped_from(player, folder):
    player.click((20, 10))
    drop(player, folder)
    assert listed(player) == [str(folder / name) for name in ("row.rle", "torn.rle", "still/row.rle")]
    player.click("subfolder: still")
    assert listed(player) == [str(folder / "still/row.rle")]
    player.type("wanda")
    assert listed(player) == [str(folder / "row.rle")]
    player.press("Enter", "Enter")
    assert player.world.population == 4 and (20, 10) in player.cells


def test_a_kept_folder_is_in_the_librarys_search_and_new_files_appear(player, folder):
    add_pattern_folder(folder)
    add_pattern_folder(folder / "still")
    for count in (1, 2):
        (folder / f"still/new{count}.rle").write_text(f"#C xyzzy\n{ROW}")
        player.press("P")
        player.type("xyzzy")
        settle(player)
        assert len(listed(player)) == count
        player.press("Shift+Enter")
        assert player.session.document.path == folder / "still/new1.rle"


def test_a_folder_is_added_by_the_button_once_and_removed_untouched(player, folder, screen_text):
    player.shell.run("folders")
    player.send(pygame.Event(pygame.WINDOWEXPOSED))
    for name in (f"{folder}/row.rle", str(folder), f"{folder}/still/.."):
        player.click("add folder")
        player.type(name)
        player.press("Enter")
        if name.endswith(".rle"):
            assert f"There is no folder {name}." in screen_text(player)
            player.press("Esc")
    settle(player)
    assert pattern_folders() == [folder] and len(player.shell.dialogs.overlays) == 1
    player.click("remove folder")
    assert pattern_folders() == listed(player) == [] and len(list(folder.rglob("*.rle"))) == 3


def test_the_systems_dialog_is_asked_for_a_folder(folder):
    question = system_dialog.FileRequest("Add", (), folder, "", wants_folder=True)
    assert "--directory" in system_dialog._gtk_command(question)
    assert "choose folder" in system_dialog._apple_command(question)[2]


def test_a_folder_that_has_gone_is_no_error(player, folder, screen_text):
    add_pattern_folder(folder)
    shutil.rmtree(folder)
    player.shell.run("folders")
    settle(player)
    assert any("not there just now" in line for line in screen_text(player))
    assert (player.notice, pattern_folders()) == ("", [folder])


def test_a_slow_file_and_a_damaged_one_hold_up_no_other(player, folder, screen_text, monkeypatch):
    read, release = cards.read_if_small, threading.Event()

    def slowly(path):
        release.wait(30 * (path == folder / "row.rle"))
        return read(path)

    monkeypatch.setattr(cards, "read_if_small", slowly)
    player.send(pygame.Event(pygame.DROPFILE, file=str(folder)))
    for _ in range(500):
        player.send()
        if "4 squares" in (lines := screen_text(player)):
            break
        release.wait(0.01)
    release.set()
    assert {"4 squares", "Cannot be read"} <= set(lines) and "3 squares" not in lines
    player.click(f"add: {folder / 'torn.rle'}")
    assert "torn.rle: Line 2" in player.notice and player.overlay is None


@pytest.mark.parametrize(
    ("text", "plays"),
    [(ROW, True), ("x = 1, y = 1\no!", False), ("x = 65, y = 1\n65o!", False), ("x = 0, y = 0\n!", False)],
)
def test_a_preview_plays_only_what_is_small_and_lives(text, plays):
    preview = file_preview(parse_pattern(text.encode(), "a"), 1.4)
    before = preview.shades() > 0
    preview.advance()
    assert ((preview.shades() > 0) != before).any() == plays


def test_a_folder_dropped_in_a_challenge_is_kept_and_the_challenge_goes_on(start, folder):
    player = start(activity=ASSETS / "challenges/bullseye.toml")
    drop(player, folder)
    assert pattern_folders() == [folder] and "stock is now under" in player.notice
    assert player.board is not player.shell.own_board and player.overlay is None


def test_only_cards_in_view_are_read_and_the_keys_reach_past_them(start, crowd, monkeypatch):
    read, paths = cards.read_if_small, []
    monkeypatch.setattr(cards, "read_if_small", lambda path: paths.append(path) or read(path))
    monkeypatch.setattr(cards, "_CACHE_SIZE", 9)
    player = start(window=(800, 600))
    drop(player, crowd)
    assert len(listed(player)) <= 12 and sorted(paths) == [crowd / f"p{number}.rle" for number in range(6)]
    check_controls(player)
    assert all(control.tip for control in stops(player))
    player.wheel("cards", -10_000)
    settle(player)
    assert listed(player)[-1] == str(crowd / "p1199.rle") and len(player.overlay._file_previews._cache) == 9
    player.press("Shift+Tab", "Shift+Tab")
    player.press(*"↑" * 6, "Enter")
    assert player.world.population == 1200 - 6 * 3


def test_a_moving_list_reads_only_small_files_and_a_leaping_one_none(start, tmp_path, monkeypatch):
    (folder := tmp_path / "mixed").mkdir()
    for number in range(90):
        (folder / f"p{number}.rle").write_text("#C Long.\n" * 1000 * (number % 2) + ROW)
    player = start(window=(800, 600))
    drop(player, folder)
    read, numbers = cards.read_if_small, []
    monkeypatch.setattr(cards, "read_if_small", lambda p: numbers.append(int(p.stem[1:])) or read(p))
    player.move("cards")
    for _ in range(4):
        player.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=-20))
    assert not numbers
    settle(player)
    assert {number % 2 for number in numbers} == {0}
    player.wait(0.2)
    settle(player)
    assert sorted(numbers) == list(range(min(numbers), max(numbers) + 1)) and len(numbers) >= 6


def test_a_spin_of_the_wheel_is_drawn_once_and_before_a_press(player, crowd, monkeypatch):
    drop(player, crowd)
    player.move("cards")
    position, draw, drawn = player.shell.dialogs.focus.position, player.app.draw, []
    monkeypatch.setattr(player.app, "draw", lambda: drawn.append(1) or draw())

    def press(button):
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        return [pygame.Event(kind, pos=position, button=button) for kind in kinds]

    spin = [*press(pygame.BUTTON_WHEELDOWN), pygame.Event(pygame.MOUSEWHEEL, x=0, y=-1)] * 20
    player.send(*spin)
    assert (len(drawn), player.overlay._scroll.offset) == (1, 20 * 64)
    player.send(*spin, *press(pygame.BUTTON_MIDDLE)[:1])
    assert len(drawn) == 3


def test_a_long_comment_fills_three_lines(player, folder, screen_text):
    (folder / "row.rle").write_text(f"#C {'word ' * 30}\n{ROW}")
    drop(player, folder)
    lines = [line for line in screen_text(player) if line.startswith("word")]
    assert len(lines) == 3 and lines[2] == f"{lines[0]} word"  # too long, so it is shortened


def test_a_frame_of_the_picker_leaves_nothing_for_the_collector(player, folder):
    drop(player, folder)
    gc.disable()
    try:
        player.app.refresh()
        frame = weakref.ref(player.app.frame)
        player.app.refresh()
        assert frame() is None
    finally:
        gc.enable()


def test_nothing_of_the_last_picture_shows_round_a_dialog(player, folder):
    drop(player, folder)
    surface, pictures = player.app.window.get_surface(), set()
    player.wait(0.5)
    for stain in ("red", "blue"):
        surface.fill(stain)
        player.app.refresh()
        pictures.add(pygame.image.tobytes(surface, "RGB"))
    assert len(pictures) == 1


def test_the_file_dialog_lists_every_file_and_filters(player, crowd):
    player.press("Ctrl+O")
    player.type(str(crowd))
    player.press("Enter")
    player.wheel("files", -10_000)
    player.send()
    assert listed(player, "file")[-1] == "p1199.rle" and len(listed(player, "file")) < 30
    player.type("P119")
    assert listed(player, "file") == ["p119.rle", *(f"p119{digit}.rle" for digit in range(10))]
    player.type("8")
    player.press("Enter")
    assert player.world.population == 1199


def test_saving_takes_the_name_as_typed_and_keeps_folders_in_view(player, folder):
    drop(player, folder / "row.rle")
    player.press("Ctrl+Shift+S")
    assert listed(player, "file") == ["still", "row.rle", "torn.rle"]
    player.type("to")
    assert listed(player, "file") == ["still", "torn.rle"]
    player.press("Enter")
    assert player.session.document.path == folder / "to.rle"
