import pygame
import pytest

from game.base.grid import PLANE
from game.world.patterns.files import parse_pattern
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import reference

R_PENTOMINO = b"x = 3, y = 3\nb2o$2o$bo!"


@pytest.fixture
def player(start):
    player = start(pattern=parse_pattern(R_PENTOMINO, "r.rle"), grid=PLANE, window=(800, 600))
    player.first = player.cells
    return player


@pytest.fixture
def slow(player, monkeypatch):
    """A frame has time for seven generations."""
    step = player.world.step
    monkeypatch.setattr("game.session.timekeeper._WORK_SECONDS_PER_FRAME", -1)
    monkeypatch.setattr(player.world, "step", lambda count=1, deadline=None: step(min(count, 7)))
    player.session.step_size = 30
    player.send(pygame.Event(pygame.WINDOWEXPOSED))
    return player


def answer(player, key, text):
    player.press(key)
    player.type(text)
    player.press("Enter")
    finish(player)


def finish(player):
    while player.session.seek:
        player.send()


def picture(player):
    player.app.refresh()
    middle = player.board.view.camera.area.inflate(-200, -260)
    return pygame.image.tobytes(player.app.window.get_surface().subsurface(middle), "RGB")


def test_step_and_step_back_go_by_the_size(player):
    answer(player, "Shift+S", "3e1")
    for key, generation in (("S", 30), ("S", 60), ("←", 30), ("}", 30), ("S", 90), ("←", 30), ("←", 0)):
        player.press(key)
        finish(player)
        assert player.world.generation == generation
        assert player.cells == reference.run(player.first, LIFE, generation)


@pytest.mark.parametrize(
    ("text", "cause"), [("0", "at least 1"), ("-3", "whole number"), ("1e99", "too large")]
)
def test_a_bad_size_is_refused(player, screen_text, text, cause):
    answer(player, "Shift+S", text)
    assert cause in " ".join(screen_text(player)) and player.session.step_size == 1


@pytest.mark.parametrize("frame", [0.02, 0.2])
def test_play_takes_as_many_steps_at_any_frame_rate(player, monkeypatch, screen_text, frame):
    monkeypatch.setattr("game.session.timekeeper._WORK_SECONDS_PER_FRAME", 60)
    player.session.step_size, player.session.speed = 30, 12
    player.press("Space")
    player.wait(1.2, frame)
    assert player.world.generation == 14 * 30
    assert "12 steps a second" in screen_text(player)


def test_the_picture_waits_for_a_whole_step(slow):
    before = picture(slow)
    slow.press("S")
    while slow.session.seek:
        assert slow.world.generation < 30 and picture(slow) == before
        slow.send()
    assert slow.world.generation == 30 and picture(slow) != before
    assert list(slow.session.populations) == [5, slow.world.population]


def test_a_step_that_is_stopped_shows_where_it_is_and_keeps_the_phase(slow):
    before = picture(slow)
    slow.press("S", "Esc")
    assert 0 < slow.world.generation < 30 and picture(slow) != before
    slow.press("S")
    finish(slow)
    assert slow.world.generation == 30
    slow.press("S", "Esc", "←")
    finish(slow)
    assert slow.world.generation == 30


def test_two_quick_presses_are_two_steps(slow):
    slow.press("S", "S")
    finish(slow)
    assert slow.world.generation == 60


def test_the_label_owns_up_when_play_falls_behind(slow, screen_text):
    slow.session.speed = 12
    slow.press("Space")
    slow.wait(2.5)
    assert "2 of 12 a second" in screen_text(slow)  # five frames to a step, and ten to a second
    slow.press("Space")
    assert "12 steps a second" in screen_text(slow)


def test_the_size_is_plain_without_the_extra_tools(player, screen_text):
    player.session.step_size = 4096
    assert {"Each step is 4,096 generations.", "4,096"} <= set(screen_text(player))
    player.click("single steps")
    assert player.session.step_size == 1 and not player.app.frame.find("workshop bar")


def test_another_pattern_starts_at_one(player):
    player.session.step_size = 4096
    player.shell.start_world(player.session.snapshot())
    assert player.session.step_size == 1


def test_the_command_lines_speed_is_in_generations(start):
    for options, size in (({}, 1), ({}, 8), ({"speed": 5}, 1)):
        player = start(**options)
        assert player.session.step_size == size
        player.press("C")
        player.click((0, 0))
        player.session.step_size = 8
        player.app.close()


def test_go_to_counts_from_here_with_a_sign(player, screen_text):
    for text, generation in (("+10", 10), ("+1e2", 110), ("-10", 100), ("20", 20), ("−21", 20)):
        answer(player, "G", text)
        assert player.world.generation == generation
    assert "too far back" in " ".join(screen_text(player))


def test_the_message_of_arrival_goes_when_the_world_leaves_that_generation(player):
    answer(player, "G", "40")
    assert player.notice.startswith("Generation 40")
    answer(player, "G", "-10")
    assert (player.world.generation, player.notice) == (30, "")


def test_side_by_side_keeps_up_with_long_steps(player):
    other = parse_rule("B36/S23")
    player.board.compare_with(other)
    answer(player, "Shift+S", "30")
    player.press("S")
    comparison = player.board.side_by_side.comparison
    while player.session.seek or not comparison.is_in_step:
        player.send()
    assert comparison.follower.world.cells().points() == reference.run(player.first, other, 30)
