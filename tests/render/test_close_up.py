"""The close-up that keeps a rule page's small starting pattern large enough to see."""

import pytest

from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule


def begin(start, rule="replicator", label="A face"):
    player = start(window=(1024, 768))
    player.press("U")
    player.type(rule)
    player.click(f"start: {label}")
    return player


def pixels_across(player):
    return player.board.view.camera.rect_of(player.world.bounds()).width


def test_the_replicator_opens_paused_and_large_alone_and_side_by_side(start):
    player = begin(start)
    assert not player.session.running and pixels_across(player) >= 240
    player.board.compare_with(LIFE)
    player.send()
    assert pixels_across(player) >= 140


@pytest.mark.parametrize(("own", "other"), [("B1357/S1357", None), ("B3/S23", "B1357/S1357")])
def test_what_grows_on_either_side_stays_in_frame_and_the_start_is_large_again(start, own, other):
    player = begin(start)
    player.press("U")
    player.type(own)
    player.press("Enter")
    player.board.compare_with(other and parse_rule(other))
    player.send()
    camera, zooms = player.board.view.camera, [player.board.view.camera.zoom]
    growing = player.board.side_by_side.comparison.follower if other else player.session
    for _ in range(30):
        player.press("S")
        assert camera.visible().covers(growing.world.bounds())
        zooms.append(camera.zoom)
    assert zooms == sorted(zooms, reverse=True) and 2 < len(set(zooms)) < 9
    player.press("Home")
    assert camera.zoom == zooms[0]


def test_the_view_holds_still_under_the_pencil_and_yields_to_the_player(start):
    player = begin(start)
    camera = player.board.view.camera
    seen = camera.visible()
    player.click((seen.x + 1, 0))
    assert camera.visible() == seen
    player.press("PageUp")
    zoom = camera.zoom
    player.press(*"S" * 8)
    assert camera.zoom == zoom
    player.press("F")
    assert camera.visible().covers(player.world.grid.box)


def test_a_soup_still_runs_at_once_in_full_view(start):
    player = begin(start, "B35/S236", "A random soup")
    assert player.session.running and player.board.view.camera.fitted
