"""Rules with more than two states, in the window."""

import pygame
import pytest

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import parse_grid
from game.base.work import ignore_progress
from game.learn.classroom.draft import PuzzleDraft
from game.render.pixels.palette import NIGHT, SHADE_OF_STATE, palette_for
from game.ui.files.clipboard import paste_text
from game.ui.files.place_pattern import use_rule
from game.ui.tools.identify_card import identify_object, preview_of
from game.world.cells.cell_set import CellSet
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule

MARKS = "x = 6, y = 1, rule = LifeHistory\nABCDEF!"


def under(player, rule, row=""):
    rule = parse_rule(rule)
    player.session.load(Snapshot(rle_cells(f"{row}!", len(rule.states)), rule, player.world.grid))
    player.app.refresh()
    return player


def states(player):
    xs, ys, each = player.world.cells().coordinates()
    return dict(zip(zip(xs.tolist(), ys.tolist(), strict=True), each.tolist(), strict=True))


def in_order(player):
    return [state for _, state in sorted(states(player).items())]


def shown(player, cell):
    """Off the middle, where a mark has its hole."""
    rect = player.board.view.camera.rect_of(Box(*cell, 1, 1))
    return tuple(player.app.frame.surface.get_at((rect.x + rect.width // 5, rect.centery)))[:3]


def colour(player, state):
    return palette_for(player.world.rule, NIGHT).styles[SHADE_OF_STATE[state]].colour


def test_the_palette_comes_only_with_more_than_two_states(player):
    assert player.app.frame.find("state bar") is None and player.shell.action("states").run is None
    under(player, "/2/3")
    assert player.app.frame.find("state 2").tip == "Draw state 2: dying (2)"
    assert not player.app.frame.find("state bar").rect.colliderect(player.app.frame.find("board").rect)


@pytest.mark.parametrize("touch", [False, True])
def test_the_pencil_draws_the_chosen_state_over_others_and_rubs_out_its_own(player, touch):
    under(player, "LifeHistory", "3A")
    player.click("state 4", touch=touch)
    player.drag((0, 0), (1, 0), touch=touch)
    assert in_order(player) == [4, 4, 1] and shown(player, (0, 0)) == colour(player, 4)
    player.click((1, 0), touch=touch)
    assert states(player) == {(0, 0): 4, (2, 0): 1}
    player.press("Ctrl+Z", "Ctrl+Z")
    assert in_order(player) == [1, 1, 1]


def test_a_wire_can_branch_from_a_wire(player):
    under(player, "WireWorld", "3C").press("3")
    player.drag((1, 0), (1, -2))
    assert in_order(player) == [3] * 5


def test_a_mirrored_line_is_wet_in_its_own_colour(player):
    under(player, "JvN29").press("L", ",", "Y")
    player.click("Left and right")
    player.down((2, 0))
    player.move((4, 0))
    assert shown(player, (-4, 0)) == colour(player, 28) and not player.cells
    player.up((4, 0))
    assert in_order(player) == [28] * 6


@pytest.mark.parametrize("rule", ["JvN29", "345/2/256"])
def test_any_state_can_be_reached_in_the_smallest_window(start, rule):
    player = under(start(window=(800, 600)), rule)
    last = len(player.world.rule.states) - 1
    player.press("Q", "End")
    player.app.refresh()
    player.click(f"listed state {last}")
    assert player.overlay is None and player.app.frame.find(f"state {last}").visible
    player.click((0, -3))
    player.press(".", "Q", "→", "Enter")
    player.click((1, -3))
    assert in_order(player) == [last, 2]


def test_keys_choose_a_state_and_draw_with_it(player):
    under(player, "QuadLife").press("3", "5")
    while player.shell.dialogs.focus.focused != "cursor":
        player.press("Tab")
    player.press("Enter", "→", "2", "Enter", "←", "O", "↓", "Enter")
    assert states(player) == {(0, 0): 3, (1, 0): 2, (0, 1): 3}


def test_pointing_names_the_state(player, monkeypatch):
    under(player, "345/2/40", "pF")
    written, text = [], type(player.app.frame).text
    monkeypatch.setattr(
        type(player.app.frame), "text", lambda *args, **more: written.append(args[1]) or text(*args, **more)
    )
    player.move((0, 0))
    assert written[written.index("Pointing at") + 1] == "dying 29"


def test_moving_turning_copying_and_rewinding_keep_states(player):
    under(player, "LifeHistory", "ABCDEF").press("M")
    player.drag((0, 0), (5, 0))
    player.press("X")
    assert in_order(player) == [6, 5, 4, 3, 2, 1]
    player.press("T", "Ctrl+X")
    assert not player.cells
    player.press("Ctrl+V")
    held = player.board.selection.clip.box
    assert shown(player, (held.x, held.y)) == colour(player, 6)
    player.press("Enter")
    before = states(player)
    assert in_order(player) == [6, 5, 4, 3, 2, 1] and len({x for x, _ in before}) == 1
    player.press("→", "→")
    assert states(player) != before
    player.shell.run("restart")
    assert states(player) == before


@pytest.mark.parametrize(("rule", "used"), [("QuadLife", {1, 2, 3, 4}), ("LifeHistory", {1}), ("/2/3", {1})])
def test_random_and_fill_use_every_way_of_being_alive(player, rule, used):
    under(player, rule).press("R")
    assert set(in_order(player)) == used
    player.press("C", "Ctrl+A", "Shift+F")
    assert set(in_order(player)) == used


def test_changing_the_rule_says_what_becomes_of_the_states_and_offers_undo(player):
    use_rule(under(player, "LifeHistory", "ABCDEF").board, LIFE)
    assert states(player) == {(0, 0): 1, (2, 0): 1, (4, 0): 1}
    assert player.notice == (
        "“Trail”, “marked, empty” and “wall” become empty (3 squares). "
        "“Marked, alive” and “start, alive” become “alive” (2 squares)."
    )
    player.app.refresh()
    player.click("offer")
    assert in_order(player) == [1, 2, 3, 4, 5, 6]


def test_lost_states_come_back_with_their_rule_unless_the_world_has_changed(player):
    under(player, "345/2/6", "ABCDE")
    for rule, left in [("345/2/4", [1, 2, 3]), ("B3/S23", [1]), ("23/3/6", [1, 2, 3, 4, 5]), ("B3/S23", [1])]:
        use_rule(player.board, parse_rule(rule))
        assert in_order(player) == left
    assert "become empty" in player.notice
    player.click((9, -5))
    assert "become empty" not in player.notice  # its Undo would now take back the stroke
    use_rule(player.board, parse_rule("345/2/6"))
    assert in_order(player) == [1, 1]


def test_a_pasted_pattern_brings_its_rule_to_an_empty_board(player):
    paste_text(player.shell, MARKS)
    player.press("Enter")
    assert str(player.world.rule) == "LifeHistory" and in_order(player) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(("switches", "pasted"), [(False, [1, 1, 1]), (True, [1, 2, 3, 4, 5, 6])])
def test_a_paste_among_other_squares_takes_the_rule_that_it_lands_under(player, switches, pasted):
    player.click((-20, -9))
    paste_text(player.shell, MARKS)
    player.app.refresh()
    assert "“wall” become empty" in player.notice
    if switches:
        player.click("offer")
    player.press("Enter")
    assert sorted(in_order(player)) == [1, *pasted]


def test_a_life_pattern_takes_the_pencils_colour(player):
    under(player, "Immigration").press("2")
    paste_text(player.shell, "x = 3, y = 1, rule = B3/S23\n3o!")
    player.press("Enter")
    assert str(player.world.rule) == "Immigration" and in_order(player) == [2, 2, 2]


def test_side_by_side_marks_only_what_lives_on_one_side(player):
    under(player, "LifeHistory", "ACEB").board.compare_with(LIFE)
    player.press("→")
    beside = player.board.side_by_side
    follower = beside.comparison.follower
    assert follower.world.cells() == CellSet.from_points([(1, -1), (1, 0), (1, 1)])
    assert [layer.cells.population for layer in beside.differences(player.session, follower)] == [0]


def test_undoing_the_rule_in_mid_stroke_draws_no_state_that_is_gone(player):
    use_rule(player.board, parse_rule("JvN29"))
    player.press("L", ",")
    player.down((0, 0))
    player.session.undo()
    player.move((2, 0))
    player.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=player.pixel_of((2, 0)), button=1))
    assert in_order(player) == [1, 1, 1]


def test_the_puzzle_maker_refuses_more_states_by_name(player):
    with pytest.raises(LifeglowError, match="QuadLife has 5 states, and a puzzle needs a rule with two"):
        PuzzleDraft.from_world(under(player, "QuadLife", "AB").session.snapshot())


def test_the_card_of_a_circuit_in_a_corridor_has_its_rules_colours(player):
    session = under(player, "WireWorld").session
    session.set_grid(parse_grid("infx8:walls"))
    session.draw([(0, y) for y in range(-4, 4)], 3)
    assert (
        preview_of(identify_object(session.snapshot(), (0, 0), None, ignore_progress)).rule
        == player.world.rule
    )


def test_there_is_no_state_to_point_at_beside_a_corridor(player):
    under(player, "WireWorld").session.set_grid(parse_grid("infx8:walls"))
    tools = player.board.tools
    tools.position, tools.tapped_cell = None, (100, 3)
    assert tools.state_pointed_at == 0
    tools.tapped_cell = (100, 4)
    assert tools.state_pointed_at is None
