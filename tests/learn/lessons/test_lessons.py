import json
import re
from dataclasses import replace
from functools import cache
from itertools import count, pairwise

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import Grid
from game.cli import listing, window
from game.cli.arguments import parse_arguments
from game.learn.activities import all_puzzles, lessons, read_activity
from game.learn.lessons.goals import DrawShape, ReachGeneration, ToggleCells, empty_neighbours
from game.learn.lessons.play import BOARD_CHANGED_WARNING, WRONG_CELL_WARNING, LessonPlay
from game.render.pixels.previews import StillPreview
from game.session.comparison import Comparison
from game.session.session import Session
from game.world.cells.cell_set import NO_CELLS, CellSet
from game.world.engines.factory import make_world, snapshot
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import HIGHLIFE
from tests import ROOT

MANUAL = (ROOT / "docs/reference/lessons.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
BY_ID = {lesson.id: lesson for lesson in lessons()}
SECONDS = count(0, 0.1)
NEAR = Box.centred(128, 128)


def frames(play, session, most=100_000):
    """Do as the window does, until the world stops."""
    for _ in range(most):
        session.tick(next(SECONDS))
        play.update(0)
        if not (session.running or session.seek):
            return


def solve(play, session):
    index = play.index
    if play.step.options:
        play.choose_option(play.step.right_option)
    else:
        play.show_me()
    frames(play, session)
    assert play.can_go_forward or play.index == index + 1
    return play.index == index


def begin(lesson, number=1):
    session = Session(Snapshot(NO_CELLS, grid=Grid(8, 8)))
    play = LessonPlay(lesson, session)
    while play.index + 1 < number:
        if solve(play, session):
            play.go_forward()
    return play, session


@cache
def endings(name):
    """The world at the end of each step, by the step's number."""
    (play, session), worlds = begin(BY_ID[name]), {}
    while not play.finished:
        number, guess, before = play.index + 1, play.step.options, session.snapshot()
        waits = solve(play, session)
        worlds[number] = session.snapshot() if waits or not guess else before
        if waits:
            play.go_forward()
    return worlds


def squares(name, number, dx=0, dy=0):
    return CellSet.points(endings(name)[number].cells.moved(dx, dy))


def later(pattern, generations):
    world = make_world(pattern)
    world.step(generations)
    return snapshot(world)


def test_there_are_fourteen_lessons_of_six_to_ten_steps():
    assert len(BY_ID) == 14
    assert all(6 <= len(lesson.steps) <= 10 and lesson.picture.population for lesson in lessons())


@pytest.mark.parametrize("name", BY_ID)
def test_only_the_right_action_meets_a_goal(name):
    play, session = begin(BY_ID[name])
    for index, step in enumerate(play.lesson.steps):
        frames(play, session)
        assert play.index == index
        assert play.can_go_forward == (not step.goal and not step.options)
        if step.goal:
            row = session.world.grid.box.bottom - 1 if session.world.grid.box else 0
            session.draw([(-7, row)], not session.is_alive((-7, row)))
            session.end_stroke()
            play.update(0)
            session.set_rule(TotalisticRule.of([], []))
            session.go_to(step.goal.generation if isinstance(step.goal, ReachGeneration) else 1)
            frames(play, session)
            assert (play.index, play.can_go_forward) == (index, False)
        if solve(play, session):
            assert play.reply == step.reply
            if isinstance(step.goal, ReachGeneration):
                assert CellSet.points(session.snapshot().cells.inside(NEAR)) == CellSet.points(
                    endings(name)[index + 1].cells.inside(NEAR)
                )
            session.clear()
            play.go_forward()
    assert play.finished


@pytest.mark.parametrize(
    ("name", "populations"),
    {
        "neighbours": {2: 0, 4: 4, 6: 4, 8: 1},
        "blinkers-and-blocks": {4: 3, 6: 4},
        "gliders": {1: 5, 8: 14},
        "long-lives": {1: 5, 3: 116, 4: 7, 5: 633, 6: 7, 7: 2, 8: 0},
        "glider-gun": {1: 36 + 2 * 5, 5: 36 + 10 * 5, 6: 142_528, 8: 541_885},
        "collisions": {2: 0, 4: 4, 8: 15},
        "highlife": {3: 12, 4: 24, 6: 24, 8: 48, 9: 24},
        "fragile": {5: 24, 7: 0, 8: 12},
        "one-dimension": {3: 16, 5: 2},
        "history": {2: 3, 5: 36, 6: 36 + 5 * 5, 7: 12, 8: 24},
    }.items(),
)
def test_the_populations_are_as_told(name, populations):
    assert {number: endings(name)[number].population for number in populations} == populations


def test_the_outlined_squares_do_as_told():
    assert (0, 0) in squares("neighbours", 3) - squares("neighbours", 4)
    assert squares("neighbours", 5) == squares("neighbours", 6)
    assert (0, 0) in squares("highlife", 2)
    assert squares("history", 1) >= CellSet.points(later(BY_ID["history"].steps[0].scene, 1).cells)
    for name, number in (("gliders", 1), ("long-lives", 1), ("collisions", 5), ("history", 5)):
        step, following = BY_ID[name].steps[number - 1 : number + 1]
        assert CellSet.points(step.goal.solved(step.scene).cells) == following.scene.cells.points()


def test_things_travel_as_told():
    assert squares("gliders", 2) == squares("gliders", 1, 1, 1)
    assert squares("gliders", 6) == squares("gliders", 1)
    assert squares("gliders", 4) == squares("gliders", 1, 10 - 16, 10 - 16)
    raced = {(x + 12, y + 12) if y < 0 else (x + 24, y) for x, y in squares("gliders", 7)}
    assert squares("gliders", 8) == raced
    stream = sorted(square for square in squares("collisions", 7) if abs(square[0] - square[1]) < 4)
    assert squares("collisions", 8, -16, -16) == {*stream[:5], *stream[10:]}  # 1101, from the front
    assert max(x for x, _ in squares("one-dimension", 9)) == max(squares("one-dimension", 8))[0]


@pytest.mark.parametrize(
    ("name", "number", "period"),
    [
        ("oscillators", 1, 3),
        ("oscillators", 5, 15),
        ("oscillators", 8, 6),
        ("collisions", 6, 30),
        ("fragile", 5, 2),
    ],
)
def test_the_periods_are_as_told(name, number, period):
    start = endings(name)[number]
    returns = (n for n in range(1, 31) if CellSet.points(later(start, n).cells) == squares(name, number))
    assert next(returns) == period


def test_the_gun_on_a_small_grid_is_broken_by_generation_120():
    gun = BY_ID["glider-gun"].steps[0].scene
    whole = [gun.cells.points() <= CellSet.points(later(gun, n).cells) for n in (90, 120, 150, 180)]
    assert whole == [True, False, False, False]


def test_the_replicator_makes_sixteen_copies_but_no_extra_square_lets_it_copy():
    assert later(BY_ID["highlife"].steps[8].scene, 180).population == 16 * 12
    start = BY_ID["fragile"].steps[0].scene
    copies = CellSet.points(later(start, 12).cells)
    spoilt = [later(ToggleCells(frozenset([square])).solved(start), 12) for square in empty_neighbours(start)]
    assert len(spoilt) == 31
    assert not any(copies <= each.cells.points() for each in spoilt)


@pytest.mark.parametrize(("scene", "ending"), [(3, 5), (7, 7)])
def test_life_leaves_three_in_a_hundred_and_highlife_two(scene, ending):
    soup = BY_ID["soup"].steps[scene - 1].scene
    worlds = soup, endings("soup")[ending], later(Snapshot(soup.cells, HIGHLIFE, soup.grid), 6000)
    assert [round(100 * world.population / 128**2) for world in worlds] == [20, 3, 2]


@pytest.mark.parametrize("start", [Session.toggle_running, Session.toggle_turbo, lambda s: s.go_to(500)])
def test_a_run_stops_at_the_moment_that_matters(start):
    play, session = begin(BY_ID["long-lives"], 7)
    session.speed = 60
    start(session)
    frames(play, session)
    assert (session.world.generation, session.world.population, play.index) == (129, 2, 7)


def test_a_changed_board_is_pointed_out_until_it_is_undone_or_set_up_again():
    play, session = begin(BY_ID["highlife"], 6)
    for mend in (session.undo, play.retry):
        session.clear()
        assert (play.warning, play.reply) == (BOARD_CHANGED_WARNING, "")
        mend()
        frames(play, session)
        assert (play.warning, session.world.generation, session.world.population) == ("", 12, 24)


def test_turbo_never_passes_the_goal_and_is_itself_again_afterwards():
    play, session = begin(BY_ID["long-lives"], 3)
    play.toggle_turbo()
    frames(play, session)
    assert (session.history.span, play.can_go_forward) == ((0, 1103), True)
    play.toggle_turbo()
    assert session.turbo


@pytest.mark.parametrize(("option", "words", "is_right"), [(0, "Nothing", True), (1, "One glider", False)])
def test_a_prediction_waits_for_the_reply_that_settles_it(option, words, is_right):
    play, session = begin(BY_ID["long-lives"], 6)
    assert play.prediction is None
    play.choose_option(option)
    for index in (6, 7):
        assert (play.index, play.chosen_option, play.reply) == (index, None, "")
        solve(play, session)
    assert (play.prediction, play.reply) == ((words, is_right), play.step.reply)


def test_a_guess_with_a_reply_is_settled_at_once():
    play, _ = begin(BY_ID["neighbours"], 3)
    play.choose_option(0)
    assert (play.index, play.chosen_option, play.prediction, play.reply) == (2, 0, None, play.step.reply)


@pytest.mark.parametrize("name", ["history", "fragile"])
def test_a_wrong_square_is_pointed_out_until_it_is_put_back(name):
    play, session = begin(BY_ID[name])
    for alive, warning in ((True, WRONG_CELL_WARNING), (False, "")):
        session.draw([(6, 6)], alive)
        session.end_stroke()
        play.update(0)
        assert play.warning == warning


def test_highlife_leads_at_generation_60():
    soup = BY_ID["soup"].steps[2].scene
    assert later(Snapshot(soup.cells, HIGHLIFE, soup.grid), 60).population > 1.3 * later(soup, 60).population


def test_side_by_side_has_true_counts_all_along_a_leap():
    soup = BY_ID["soup"].steps[2].scene
    session = Session(soup)
    comparison = Comparison(session, HIGHLIFE)
    session.go_to(1000)
    while session.seek:
        session.tick(0)
    while comparison.update(0):
        pass
    assert max(after - before for before, after in pairwise(comparison.counts)) <= 25
    starts = soup, Snapshot(soup.cells, HIGHLIFE, soup.grid)
    for generation in [*list(comparison.counts)[::40], 1000]:
        assert comparison.counts[generation] == tuple(later(start, generation).population for start in starts)


def test_a_shape_counts_anywhere_and_any_way_round_once_the_stroke_ends():
    play, session = begin(BY_ID["blinkers-and-blocks"])
    session.draw([(4, 2), (4, 3), (4, 4)], True)
    play.update(0)
    assert play.index == 0
    session.end_stroke()
    play.update(0)
    assert play.index == 1


def saved(tmp_path, text):
    path = tmp_path / "gliders.toml"
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    return path


def test_the_manuals_example_plays_with_a_bom_and_crlf(tmp_path):
    lesson = read_activity(saved(tmp_path, EXAMPLE))
    play, session = begin(lesson, 3)
    solve(play, session)
    assert session.world.population == 6
    assert lesson.id not in BY_ID


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("version = 2", "version = 3", ", version: "),
        ('answer = "6"', 'answer = "3"', ", step 2, answer: .*one of the options"),
        ('answer = "6"', "answer = 3", ", step 2, answer: .*in quotes"),
        ("version = 2", "version = 1", ", step 2, answer: .*whole number"),
        ('answer = "6"', "answer = ", ": .*line 14"),
        ("generation = 2", 'generation = "2"', ", step 3, goal, generation: .*whole number"),
        ("generation = 2", "wait = 2", ", step 3, goal: .*one of"),
        ("tool =", "tol =", ', step 3: "tol"'),
        ('rle = "4o"', 'pattern = "Gilder"', ", step 1, goal, shape, pattern: .*Gilder"),
        ('rle = "4o"', 'rle = "40o"', ", step 1, goal: .*fit"),
        ('"16x16"', '"big"', ", step 1, scene, grid: "),
        ('scene = { grid = "16x16" }', "", ", step 1: a scene"),
        ("Four in a row", "Four " * 9, ", title: .*26"),
        pytest.param("Four in a row", "x" * 200_000, " is too big", id="size"),
    ],
)
def test_a_mistake_names_its_place(tmp_path, right, wrong, message):
    with pytest.raises(LifeglowError, match=rf"^gliders\.toml{message}"):
        read_activity(saved(tmp_path, EXAMPLE.replace(right, wrong)))


def test_list_shows_lessons_and_puzzles(capsys):
    listing.execute(parse_arguments(["list", "lessons", "--json"]))
    rows = json.loads(capsys.readouterr().out)
    assert [row["id"] for row in rows] == [each.id for each in (*lessons(), *all_puzzles())]
    listing.execute(parse_arguments(["list", "lessons"]))
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == [row["kind"] for row in rows]


def test_the_command_line_opens_a_lesson(tmp_path, monkeypatch):
    opened, path = [], saved(tmp_path, EXAMPLE)
    monkeypatch.setattr("game.app.play", opened.append)
    window.execute(parse_arguments([str(path)]))
    assert [opening.activity for opening in opened] == [path]
    with pytest.raises(LifeglowError, match="--rule"):
        window.execute(parse_arguments([str(path), "--rule", "HighLife"]))


def test_under_life_the_replicator_settles_into_blinkers_at_generation_23():
    start = BY_ID["fragile"].steps[4].scene
    states = [CellSet.points(later(start, n).cells) for n in range(30)]
    assert next(n for n in range(28) if states[n] == states[n + 2]) == 23
    assert len(states[23] & states[24]) * 3 == len(states[23])  # only a blinker's middle stays


def test_a_shape_counts_in_a_mirror():
    goal, board = DrawShape(rle_cells("o$o$2o!")), Snapshot(NO_CELLS)
    assert goal.is_met(board, Snapshot(rle_cells("bo$bo$2o!")))
    assert not goal.is_met(board, Snapshot(rle_cells("o$2o$o!")))


def test_the_steps_worked_by_hand_are_what_the_rule_does():
    steps = BY_ID["history"].steps
    assert squares("history", 2) == later(steps[0].scene, 1).cells.points()
    assert steps[2].goal.cells == (later(steps[2].scene, 1).cells - steps[2].scene.cells).points()
    whole = endings("history")[7].cells
    assert whole.mirrored().transposed().mirrored().transposed().centred_on() == whole.centred_on()
    assert not any(step.options for step in steps)


def test_version_1_has_no_crop(tmp_path):
    cropped = EXAMPLE.replace("[[step]]", "picture = { step = 1, crop = [0, 0, 2, 2] }\n[[step]]", 1)
    assert read_activity(saved(tmp_path, cropped)).crop == Box(0, 0, 2, 2)
    old = cropped.replace("version = 2", "version = 1").replace('answer = "6"', "answer = 3")
    with pytest.raises(LifeglowError, match=r"crop: .*version = 2"):
        read_activity(saved(tmp_path, old))


def test_every_picture_is_its_own_and_more_than_a_speck():
    pictures = [StillPreview(lesson.picture.cells).shades() != 0 for lesson in lessons()]
    assert len({(picture.shape, picture.tobytes()) for picture in pictures}) == len(lessons())
    for lesson, picture in zip(lessons(), pictures, strict=True):
        zoom = max(1, 74 // max(picture.shape))  # on a card in the smallest window
        assert picture.sum() * zoom**2 >= 150, lesson.id


@pytest.mark.parametrize("name", sorted(BY_ID.keys() - {"glider-gun", "soup"}))  # their runs are long
def test_back_shows_each_step_as_it_began_and_next_need_not_do_it_again(name):
    (play, session), began = begin(BY_ID[name]), []

    def seen():
        frames(play, session)
        return play.index, session.snapshot(), play.prediction, play.reply

    while not play.finished:
        began.append(seen())
        if solve(play, session):
            play.go_forward()
    for expected in reversed(began):
        play.go_back()
        assert seen() == expected
    play.go_back()
    for expected in began:
        assert seen() == expected
        play.go_forward()


def test_drawing_again_after_back_is_what_the_later_steps_use():
    play, session = begin(BY_ID["blinkers-and-blocks"], 4)
    for _ in range(3):
        play.go_back()
    session.draw([(4, 2), (4, 3), (4, 4)], True)
    session.end_stroke()
    play.update(0)
    assert (play.index, play.can_skip) == (1, False)
    play.choose_option(0)
    assert session.world.cells().points() == {(4, 2), (4, 3), (4, 4)}


def heads(world):
    return world.cells.by_state().get(1, NO_CELLS).points()


def test_the_electrons_go_as_told():
    worlds = endings("wires")
    assert [heads(worlds[step]) for step in (2, 5, 7, 9)] == [{(8, 0)}, {(8, -3)}, {(10, 0)}, {(10, 0)}]


def test_the_gate_passes_the_lower_wire_alone_too():
    start = endings("wires")[6]
    world = make_world(replace(start, cells=start.cells.transposed().mirrored().transposed().moved(0, 1)))
    world.step(12)
    assert heads(snapshot(world)) == {(10, 0)}


def test_wire_must_be_drawn_as_wire():
    play, session = begin(BY_ID["wires"])
    session.change_cells("a head", lambda cells: cells | CellSet.from_points([(0, 0)]))
    frames(play, session)
    assert play.warning == WRONG_CELL_WARNING and play.index == 0


def loops_in(world):
    """Each has a hole of four by four, in a wall of state 2. Those with no signal in them are dead."""
    windows = sliding_window_view(world.cells.read(world.cells.bounds), (8, 8)).reshape(-1, 8, 8)
    wall = np.pad(np.zeros((4, 4)), 1, constant_values=2)
    found = windows[(windows[:, 1:-1, 1:-1] == wall).all(axis=(1, 2))]
    return len(found), int((found.max(axis=(1, 2)) <= 2).sum())


def test_the_loops_breed_and_die_as_told():
    worlds = endings("loops")
    assert [loops_in(worlds[step]) for step in (1, 3, 5)] == [(1, 0), (2, 0), (4, 0)]
    loops, dead = loops_in(worlds[6])
    assert dead and loops < 0.7 * 2 ** (900 / 151)
