"""A young player is never left without a next step, or told something that misleads."""

from dataclasses import replace

import pygame
import pytest

from game.base.grid import PLANE, Grid
from game.learn.activities import board_puzzles, lessons
from game.learn.classroom.sending import parse_puzzle, pupils_copy
from game.learn.puzzles.judging import judge
from game.learn.puzzles.preview import make_preview
from game.render.pixels.palette import LIGHT, contrast, palette_for
from game.render.theme import LABEL
from game.scenes.rules.page import start_options
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.content.rule_catalogue import entries
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests.learn.test_learning import begin, wait_for

PUZZLES = {puzzle.id: puzzle for puzzle in board_puzzles()}


def choose_rule(player, name):
    player.press("U")
    player.type(name)


def click_again(player, position):
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    player.send(*(pygame.Event(kind, pos=position, button=1, clicks=2) for kind in kinds))


def test_every_rules_page_opens_with_a_start_in_full_view_and_its_switches_in_one_place(start):
    player, tops = start(window=(800, 600)), set()
    player.press("U")
    for entry in entries():
        player.overlay._open_page(entry.rule)
        player.app.refresh()
        frame = player.app.frame
        for option in start_options(entry.rule)[:3]:
            card = frame.find(f"start: {option.label}")
            assert card.visible.height == card.rect.height, entry.name
            assert frame.paragraph_height(option.label, card.rect.width - 48, LABEL) <= card.rect.height
        # A range rule has its dials and neighbourhoods above its switches.
        if entry.rule.neighbourhood.reach == 1 and (switch := frame.find("Born with 3")):
            tops.add(switch.rect.top)
    assert len(tops) == 1


@pytest.mark.parametrize("name", ["wireworld", "loops", "neumann’s", "brian’s", "bosco"])
def test_the_big_button_starts_something_that_moves_and_there_is_a_way_back(start, name):
    player = start()
    welcome = player.session.history.now.run.snapshots[0]
    choose_rule(player, name)
    player.click("use")
    assert player.world.rule != LIFE and player.session.running
    player.session.go_to(20)
    wait_for(player, lambda: not player.session.seek)
    before = player.world.cells()
    player.press("S")
    assert player.world.cells() != before
    player.press("U")
    player.click("back to life")
    assert (player.world.rule, player.world.grid, player.world.cells()) == (LIFE, welcome.grid, welcome.cells)


def test_one_machines_pattern_is_kept_for_another_rule_only_if_that_rule_is_typed(player):
    choose_rule(player, "wireworld")
    player.click("start: Diodes")
    choose_rule(player, "neumann’s")
    player.click("use")
    assert player.session.document.name == "The signwriter"
    player.session.pause()
    population = player.world.population
    choose_rule(player, "wireworld")
    player.click("notation")
    player.press("Enter")
    assert (player.world.rule, player.world.population) == (parse_rule("WireWorld"), population)


def test_new_takes_the_old_rules_message_away_but_not_an_error(player):
    choose_rule(player, "wireworld")
    player.click("start: Diodes")
    assert "diode" in player.notice
    player.press("Ctrl+N")
    assert player.notice == ""
    player.board.notices.warn("The disk is full.")
    player.press("Ctrl+N")
    assert player.notice == "The disk is full."


@pytest.mark.parametrize(
    ("name", "grid", "generation", "message"),
    [
        ("Glider", Grid(64, 36), 8, "Flying round the board: the whole trip takes 2,304 steps"),
        ("Glider", Grid(16, 16), 64, "It has gone round the board and come back, in 64 steps"),
        ("Glider", PLANE, 8, "Flying away for ever"),
        ("Blinker", PLANE, 8, "Repeating every 2 steps"),
    ],
)
def test_a_flying_glider_is_not_called_settled(player, screen_text, name, grid, generation, message):
    player.session.load(Snapshot(find_entry(name).cells.centred_on(), LIFE, grid))
    player.session.go_to(generation)
    wait_for(player, lambda: player.board.settle_watcher.settled and not player.session.seek)
    assert message in screen_text(player)


def test_show_me_is_never_where_next_was(start):
    player = start(window=(800, 600))
    play = begin(player, "Lessons", lessons()[0]).play
    player.click("show me")
    position = player.pixel_of("next")
    for _ in range(3):
        player.click("next")
    player.wait(1)
    assert (play.index, player.world.generation) == (1, 0)
    assert not player.app.frame.find("show me").rect.collidepoint(position)


def test_a_double_click_does_not_press_the_button_that_takes_the_firsts_place(player):
    begin(player, "Puzzles", PUZZLES["stop-that-glider"])
    position = player.pixel_of("go")
    player.click("go")
    click_again(player, position)
    assert player.session.running
    player.click("go")
    assert not player.session.running


def test_a_double_click_presses_an_unchanged_button_twice(player):
    player.click((0, 0))
    player.click("step")
    click_again(player, player.pixel_of("step"))
    assert player.world.generation == 2


@pytest.mark.parametrize(
    ("word", "explanation"),
    [
        ("generation", "called a generation"),
        ("still life", "is a still life"),
        ("oscillator", "is an oscillator"),
        ("period", "is its period"),
        ("eater", "is an eater"),
        ("replicator", "called the replicator"),
        ("soup", "called a soup"),
        ("electron", "called electrons"),
        ("diode", "called a diode"),
    ],
)
def test_lessons_explain_a_word_where_they_first_use_it(word, explanation):
    steps = (step for lesson in lessons() for step in lesson.steps)
    texts = (text for step in steps for text in (step.text, *step.options, step.reply))
    assert explanation in next(text for text in texts if f" {word}" in text)


def copy_on_dot(puzzle, dot):
    """Return the start, with the shape round the first dot copied to this one."""
    x, y = puzzle.dots[0]
    shape = [(a - x, b - y) for a, b in puzzle.start.cells.points() if max(abs(a - x), abs(b - y)) <= 3]
    copy = CellSet.from_points([(dot[0] + a, dot[1] + b) for a, b in shape])
    return replace(puzzle.start, cells=puzzle.start.cells | copy)


def test_an_eater_on_any_dot_saves_the_gun_and_the_preview_knows():
    puzzle = PUZZLES["save-the-gun"]
    assert make_preview(puzzle, puzzle.start).first_loss is not None
    assert parse_puzzle(pupils_copy(puzzle)).dots == puzzle.dots
    for dot in puzzle.dots[1:]:
        answer = copy_on_dot(puzzle, dot)
        assert judge(puzzle, answer).stars == 3 and make_preview(puzzle, answer).first_loss is None


def test_a_boat_on_any_dot_turns_the_glider_but_only_some_aim_it():
    puzzle = PUZZLES["round-the-corner"]
    answers = [copy_on_dot(puzzle, dot) for dot in puzzle.dots[1:]]
    assert [judge(puzzle, answer).stars for answer in answers] == [0, 0, 0, 0, 3, 3, 3]
    for answer in answers:
        world = make_world(replace(answer, grid=PLANE))
        world.step(200)
        assert world.population == 10 and world.bounds().right < 0  # Both gliders have flown off to the left.


@pytest.mark.parametrize(("rule", "other"), [("WireWorld", 2), ("WireWorld", 3), ("/2/3", 2), ("345/2/4", 2)])
def test_in_light_colours_the_leading_state_is_much_darker_than_those_behind_it(rule, other):
    styles = palette_for(parse_rule(rule), LIGHT).states
    assert contrast(styles[0].colour, LIGHT.dead) > 2 * contrast(styles[other - 1].colour, LIGHT.dead)
