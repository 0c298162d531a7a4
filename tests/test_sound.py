import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.sound import MAX_SCALE_STEP, SAMPLE_RATE, Composer, Cue, samples_of
from game.ui import speaker
from tests import ROOT

DRAWING = """
import time
import pygame
from tests.player import Player
player = Player()
player.press("C", *{keys})
player.drag((0, 0), (3, 0))
while pygame.mixer.get_init() and pygame.mixer.get_busy():
    time.sleep(0.01)
pygame.mixer.quit()
"""


def hertz(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * SAMPLE_RATE / len(samples)


def draw_with(monkeypatch, keys=(), **environment):
    for name, value in {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1", **environment}.items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-c", DRAWING.format(keys=keys)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=True)


@pytest.fixture
def heard(player, monkeypatch):
    heard = []
    monkeypatch.setattr(player.shell.speaker, "play", lambda cue, *_, **__: heard.append(cue))
    return heard


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_audible_does_not_clip_and_has_no_click(cue):
    for step in (0, MAX_SCALE_STEP):
        samples = samples_of(cue, step)
        assert 0.05 < np.abs(samples).max() < 1 and max(abs(samples[0]), abs(samples[-1])) < 0.001


def test_a_combo_climbs_a_scale():
    notes = [hertz(samples_of(Cue.HIT, step)) for step in range(10)]
    assert notes == sorted(set(notes)) and notes[5] == pytest.approx(2 * notes[0], rel=0.01)


@pytest.mark.parametrize(("keys", "is_heard"), [((), True), (("F8",), False)])
def test_drawing_reaches_the_mixer_unless_it_is_muted(monkeypatch, tmp_path, keys, is_heard):
    (file := tmp_path / "heard.raw").touch()
    draw_with(monkeypatch, keys, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(file))
    assert any(file.read_bytes()) is is_heard


@pytest.mark.parametrize("driver", ["alsa", "none such"])
def test_with_no_sound_device_nothing_is_printed(monkeypatch, driver):
    done = draw_with(monkeypatch, SDL_AUDIODRIVER=driver, AUDIODEV="none such")
    assert done.stdout + done.stderr == b""


@pytest.mark.parametrize(("has_card", "drivers"), [(True, None), (False, "pulseaudio,pipewire")])
def test_alsa_is_left_out_only_with_no_sound_card(player, monkeypatch, tmp_path, has_card, drivers):
    tried = []
    monkeypatch.delenv("SDL_AUDIODRIVER")
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(speaker, "_SOUND_CARDS", tmp_path if has_card else tmp_path / "none")
    monkeypatch.setattr(pygame.mixer, "init", lambda *_, **__: tried.append(os.getenv("SDL_AUDIODRIVER")))
    monkeypatch.setattr(pygame.mixer, "set_num_channels", lambda _: None)
    assert player.shell.speaker.open_device() and tried == [drivers]


def test_undo_and_redo_make_no_sound(player, heard):
    player.click((0, 0))
    player.press("Ctrl+Z", "Ctrl+Y")
    assert heard == [Cue.DRAW]


def test_music_is_off_by_default_and_plays_only_while_the_world_runs(player, heard):
    player.session.randomise(seed=1)
    player.press("Space")
    player.wait(1)
    assert heard == []
    player.shell.change_setting("music", True)
    player.wait(1)
    assert {Cue.BASS, Cue.MELODY} == set(heard)
    player.press("Space")
    heard.clear()
    player.wait(1)
    assert heard == []


def test_higher_change_is_a_higher_note_and_a_still_world_is_silent():
    def melody(row):
        composer, cells = Composer(), np.zeros((20, 16), np.uint8)
        assert composer.notes(cells) == composer.notes(cells) == []
        cells[row, 0] = 1
        return composer.notes(cells)[-1].step

    assert melody(1) > melody(10) > melody(18)
