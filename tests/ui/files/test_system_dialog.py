"""The system's file dialog, played by a stand-in program."""

import ctypes
import json
import os
import sys
import threading
from types import SimpleNamespace

import pytest

from game.ui.dialogs.file_chooser import FileBrowser
from tests.window.desktop import eventually

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is a script")


@pytest.fixture
def dialog(player, tmp_path, monkeypatch):
    """Install a program that runs `then`. Return a function that lists each start's pid and arguments."""
    log = tmp_path / "starts"
    log.touch()
    monkeypatch.setattr("game.ui.dialogs.file_chooser.has_system_dialog", lambda: True)
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(program, then):
        platform = "darwin" if program == "osascript" else "linux"
        monkeypatch.setattr("game.ui.dialogs.system_dialog.sys", SimpleNamespace(platform=platform))
        note = f"print(json.dumps([os.getpid(), *sys.argv[1:]]), file=open({str(log)!r}, 'a'), flush=True)"
        (tmp_path / program).write_text(f"#!{sys.executable}\nimport json, os, sys\n{note}\n{then}\n")
        (tmp_path / program).chmod(0o755)
        return lambda: [json.loads(line) for line in log.read_text().splitlines()]

    return install


@pytest.fixture
def row(tmp_path):
    path = tmp_path / '-a "row" $(of) three.rle'
    path.write_text("x = 3, y = 1\n3o!\n")
    return path


def is_running(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize("leave", [lambda player: player.press("Esc"), lambda player: player.app.close()])
def test_one_opens_at_a_time_and_ends_with_escape_or_the_game(player, dialog, leave):
    starts = dialog("zenity", "os.read(os.pipe()[0], 1)")
    player.waits_for_jobs = False
    player.press("Ctrl+O", "Ctrl+O", "Ctrl+Shift+S")
    assert "already open" in player.notice
    eventually(lambda: len(starts()), 1)
    leave(player)
    eventually(lambda: is_running(starts()[0][0]), False)
    player.press("Ctrl+O")
    eventually(lambda: len(starts()), 2)


@pytest.mark.parametrize("program", ["zenity", "yad", "osascript"])
def test_a_name_is_text_both_ways(player, dialog, row, program):
    starts = dialog(program, f"print({str(row)!r})")
    player.press("Ctrl+O")
    assert player.world.population == 3
    player.press("Ctrl+Shift+S")
    arguments = starts()[1][1:]
    if program == "osascript":
        assert arguments[1].count("default name") == 1 and "three" not in arguments[1]
        assert arguments[2:] == ["--", "Save as", row.name, str(row.parent)]
        assert "default location" in arguments[1]
    else:
        assert f"--filename={row}" in arguments
        assert player.overlay.title == "Replace it?"  # although it is the world's own file


@pytest.mark.parametrize(
    ("program", "then", "fails"),
    [
        ("zenity", "sys.exit(1)", False),
        ("zenity", "sys.exit('dconf-WARNING: failed to commit changes')", False),
        ("yad", "sys.exit(252)", False),
        ("osascript", "sys.exit('execution error: User canceled. (-128)')", False),
        ("zenity", "sys.exit('Gtk-WARNING: cannot open display: ')", True),
        ("zenity", "sys.exit(127)", True),
        ("zenity", "os.kill(os.getpid(), 9)", True),
        ("zenity", "pass", True),
        ("osascript", "sys.exit('execution error: No user interaction allowed. (-1713)')", True),
        ("neither", "", True),
    ],
)
def test_a_failure_leads_to_the_games_own_dialog_and_cancel_does_not(player, dialog, program, then, fails):
    dialog(program, then)
    player.press("Ctrl+Shift+S")
    assert isinstance(player.overlay, FileBrowser) == fails


@pytest.fixture
def windows(dialog, monkeypatch):
    system = SimpleNamespace(GetOpenFileNameW=lambda request: 0, CommDlgExtendedError=lambda: 0)
    monkeypatch.setattr("game.ui.dialogs.system_dialog.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(comdlg32=system), raising=False)
    return system


def choose(request, path):
    """Write the answer into the caller's buffer, as Windows does."""
    answer = ctypes.create_unicode_buffer(str(path))
    ctypes.memmove(request.contents.lpstrFile, answer, ctypes.sizeof(answer))
    return 1


def test_on_windows_a_dialog_starts_in_the_files_folder_with_its_name(player, windows, row):
    seen = []

    def cancel(request):
        fields = request.contents
        seen.append((fields.lpstrInitialDir, ctypes.wstring_at(fields.lpstrFile), fields.lpstrDefExt))

    windows.GetOpenFileNameW = lambda request: choose(request, row)
    player.press("Ctrl+O")
    player.wait_for_jobs()
    windows.GetOpenFileNameW = windows.GetSaveFileNameW = cancel
    for keys in ("Ctrl+O", "Ctrl+Shift+S"):
        player.press(keys)
        player.wait_for_jobs()
    assert seen == [(str(row.parent), "", None), (str(row.parent), str(row), "rle")]


def test_a_dialog_starts_above_a_folder_that_has_gone(player, dialog, tmp_path):
    starts = dialog("osascript", "sys.exit('(-128)')")
    gone = player.session.document._replace(path=tmp_path / "gone" / "row.rle")
    player.session.load(player.session.snapshot(), gone)
    player.press("Ctrl+O")
    assert starts()[0][-1] == str(tmp_path)


def test_on_windows_a_name_chosen_after_escape_counts(player, windows, row):
    chosen = threading.Event()
    windows.GetOpenFileNameW = lambda request: chosen.wait(20) and choose(request, row)
    player.press("Ctrl+O", "Esc", "Ctrl+O")
    assert "already open" in player.notice
    chosen.set()
    player.wait_for_jobs()
    assert player.world.population == 3


@pytest.mark.parametrize("error", [0, 0x3002])
def test_on_windows_a_failure_is_told_from_cancel(player, windows, error):
    windows.CommDlgExtendedError = lambda: error
    player.press("Ctrl+O")
    player.wait_for_jobs()
    assert isinstance(player.overlay, FileBrowser) == bool(error)
