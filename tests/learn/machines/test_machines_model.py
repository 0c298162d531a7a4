from dataclasses import replace
from itertools import product

import pytest

from game.base.errors import LifeglowError
from game.base.resources import ASSETS
from game.learn.achievements import BestResult, read_achievements, record_win
from game.learn.activities import all_puzzles, chapters, lessons, machines
from game.learn.machines.judging import CaseRun
from game.learn.machines.machine import world_of
from game.learn.machines.parts import GUN_PERIOD, Part, format_parts, parse_parts
from game.learn.machines.play import MachinePlay
from game.learn.machines.routes import RouteEnding, forecast, streams_cancel
from game.learn.machines.snapping import snapped, timed
from game.world.analysis.gliders import HEADINGS, Glider
from game.world.rules.life import LIFE
from tests import golly, reference

BY_ID = {machine.id: machine for machine in machines()}
every_machine = pytest.mark.parametrize("machine", machines(), ids=lambda machine: machine.id)


def own(kind, x, y, heading="se", flip=False):
    return Part(kind, x, y, HEADINGS[heading], flip, is_own=True)


def place(play, part):
    return play.put(snapped(play.machine, play.own_parts, part))


def judged(play):
    play.start()
    while not play.verdict:
        play.run_case(play.next_untested_case) if play.run.result else play.step()
    return play.verdict


def glider_at(glider, time):
    squares, steps = divmod(time - glider.time, 4)
    return reference.run(set(glider.advanced(squares).cells), LIFE, steps)


def test_machines_are_the_last_chapter_and_share_no_id():
    assert chapters()[-1].puzzles == machines()
    assert len(machines()) == len(list((ASSETS / "machines").iterdir())) >= 8
    assert len({each.id for each in (*lessons(), *all_puzzles())}) == len(lessons()) + len(all_puzzles())


@pytest.mark.parametrize(
    ("id", "rule"),
    [
        ("not-gate", lambda a, _: not a),
        ("nor-gate", lambda a, b: not (a or b)),
        ("and-gate", lambda a, b: a and b),
        ("or-gate", lambda a, b: a or b),
    ],
)
def test_a_gate_asks_for_its_own_truth_table(id, rule):
    cases = BY_ID[id].cases
    assert len({case.inputs_off for case in cases}) == 2 ** len(BY_ID[id].inputs)
    assert all(
        case.lights_lamp == rule("A" not in case.inputs_off, "B" not in case.inputs_off) for case in cases
    )


@every_machine
def test_the_answer_wins_as_forecast_and_golly_agrees(machine):
    assert machine.allows(machine.solution) and machine.stars_for(len(machine.solution)) == 3
    for case in machine.cases:
        parts, run = machine.parts_in(case, machine.solution), CaseRun(machine, case, machine.solution)
        assert run.finish().is_right
        routes = forecast(parts, machine.board)
        assert not {RouteEnding.CRASHES, RouteEnding.ESCAPES} & {route.ending for route in routes}
        assert machine.will_light_lamp(routes) == run.is_lit == case.lights_lamp
    start = golly.shape(world_of(parts).cells.points())
    rows = ("".join("bo"[(x, y) in start] for x in range(120)) for y in range(100))
    later = golly.run_text("x = 120, y = 100, rule = B3/S23\n" + "$\n".join(rows) + "!", run.world.generation)
    assert golly.shape_in(later) == golly.shape(run.world.cells().points())


@every_machine
def test_an_empty_board_fails_and_a_rough_aim_is_enough(machine):
    assert not CaseRun(machine, machine.cases[-1], ()).finish().is_right
    play = MachinePlay(machine)
    for part in machine.solution:
        place(play, part._replace(x=part.x + 2, y=part.y - 1, phase=0))
    for number, case in enumerate(machine.cases):
        routes = play.routes(play.own_parts, number)
        assert not {RouteEnding.CRASHES, RouteEnding.ESCAPES} & {route.ending for route in routes}
        assert machine.will_light_lamp(routes) == case.lights_lamp


@pytest.mark.parametrize("kind", ["eater", "reflector", "snark"])
def test_a_part_takes_its_glider_whichever_way_it_lies(kind):
    for heading, flip in product(HEADINGS, (False, True)):
        part = own(kind, 5, -3, heading, flip)._replace(phase=7)
        later = 2 * GUN_PERIOD
        cells = set(part.cells()) | glider_at(part.intake, -later)
        steps = later + 80
        out = glider_at(part.outlet, steps - later) if part.outlet else set()
        assert reference.run(cells, LIFE, steps) == set(part.cells(steps)) | out
        if part.outlet:
            dx, dy = part.heading
            assert part.outlet.heading == ((-dy, dx) if flip else (dy, -dx))


def test_streams_that_are_said_to_cancel_do_so_whichever_comes_first():
    a = Glider(HEADINGS["se"], 0, 0)
    crossing = (Glider(HEADINGS["sw"], aside, 0, lag) for aside in (0, 1) for lag in range(-15, 15))
    cancelling = [b for b in crossing if streams_cancel(a, b)]
    assert 4 <= len(cancelling) < 30
    for b, leads in zip(cancelling, [True, False] * 15, strict=False):
        first = a if leads else b
        cells = set().union(*(glider_at(each, -60 - GUN_PERIOD * n) for each in (a, b) for n in range(3)))
        assert reference.run(cells | glider_at(first, -30), LIFE, 170) == glider_at(first, 140)


def test_the_cells_judge_a_part_that_is_a_lane_or_a_step_out():
    machine = BY_ID["light-the-lamp"]
    (right,), case = machine.solution, machine.cases[0]
    for wrong in (right._replace(x=right.x + 1), right._replace(phase=(right.phase + 1) % GUN_PERIOD)):
        assert not CaseRun(machine, case, (wrong,)).finish().is_right
    assert timed(machine, (wrong,)) == (right,)


def test_a_miss_says_how_near_it_came():
    play = MachinePlay(BY_ID["light-the-lamp"])
    right = play.machine.solution[0]
    play.put(right.moved_to((right.x - 6, right.y - 6)))
    assert (judged(play).stars, play.verdict.summary) == (0, "12 lanes off")
    assert not read_achievements().best


def test_a_gate_with_a_leak_in_one_row_fails_and_keeps_its_table():
    play = MachinePlay(BY_ID["and-gate"])
    place(play, play.machine.solution[0])
    verdict = judged(play)
    results = dict(play.case_results)
    assert [result.summary for result in results.values()] == ["a leak", "", "", ""]
    assert (verdict.stars, verdict.summary) == (0, "3 of 4 right") and "A off and B off" in verdict.message
    place(play, play.machine.solution[1])
    assert not play.case_results
    play.undo()
    assert play.case_results == results


def test_a_loop_is_not_closed_by_losing_the_glider():
    machine = BY_ID["close-the-loop"]
    eater = snapped(replace(machine, tray={"eater": 1}), (), own("eater", 60, 50))
    assert CaseRun(machine, machine.cases[0], (eater,)).finish().summary == "glider lost"


def test_the_best_answer_is_kept_and_comes_back():
    machine = BY_ID["two-birds"]
    play = MachinePlay(machine)
    eaters = place(play, own("eater", 50, 35)), place(play, own("eater", 20, 40))
    assert judged(play).stars == 2 and MachinePlay(machine).own_parts == eaters
    play.change_to(machine.solution)
    assert judged(play).stars == 3
    play.undo()
    judged(play)
    assert MachinePlay(machine).own_parts == machine.solution
    assert read_achievements().best[machine.id][:2] == (3, 1)


@pytest.mark.parametrize("answer", ["1,2", "eater,9999,0,se,0,0", "gun,40,30,se,0,0", "glider,40,30,se,0,0"])
def test_a_damaged_answer_is_left_off_the_board_and_its_stars_stay(answer):
    record_win("stop-the-stream", BestResult(3, 1, answer), -1)
    play = MachinePlay(BY_ID["stop-the-stream"])
    assert (play.own_parts, play.history.best.stars) == ((), 3)


def test_an_answer_survives_as_text():
    answer = BY_ID["or-gate"].solution
    assert parse_parts(format_parts(answer)) == answer


def test_parts_keep_to_the_tray_the_board_and_their_distance():
    play = MachinePlay(BY_ID["stop-the-stream"])
    for part, cause in ((own("eater", 21, 7), "too close to the gun"), (own("eater", 55, 5), "on the board")):
        with pytest.raises(LifeglowError, match=cause):
            play.put(part)
    place(play, own("eater", 40, 25))
    with pytest.raises(LifeglowError, match="no more"):
        play.put(own("eater", 10, 30))


def test_hints_skip_what_is_done_and_end_with_an_outline():
    play = MachinePlay(BY_ID["light-the-lamp"])
    first, second = (hint.text for hint in play.machine.hints)
    play.give_hint()
    assert play.hint == first
    place(play, own("reflector", 40, 25))
    assert play.hint == ""
    play.give_hint()
    assert (play.hint, play.revealed_part) == (second, None)
    play.give_hint()
    assert play.revealed_part == play.machine.solution[0]


def test_reading_the_hint_makes_no_forecast(monkeypatch):
    play = MachinePlay(BY_ID["light-the-lamp"])
    monkeypatch.setattr("game.learn.machines.machine.forecast", lambda *_: pytest.fail("it made a forecast"))
    play.give_hint()
    assert play.hint == play.machine.hints[0].text
