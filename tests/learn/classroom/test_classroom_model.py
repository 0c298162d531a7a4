"""Making a puzzle, sending it as text, and marking what comes back."""

import csv
import io
import json
import quopri
import textwrap
import tomllib
from base64 import b32encode
from dataclasses import replace
from email.message import EmailMessage
from zlib import compress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid
from game.learn.achievements import BestResult, read_achievements, record_lesson, record_win
from game.learn.activities import board_puzzles, migrate_old_progress, puzzle_key, read_activity
from game.learn.classroom import storage
from game.learn.classroom.draft import GOAL_CHOICES, PuzzleDraft
from game.learn.classroom.inbox import submissions_in_files
from game.learn.classroom.marking import Marker, marks_csv
from game.learn.classroom.results import submissions_in_text
from game.learn.classroom.sending import parse_puzzle, pupils_copy, puzzle_text, teachers_copy
from game.learn.codes import MAX_TEXT_LENGTH, find_codes, format_code
from game.learn.homework.homework import read_homework
from game.learn.puzzles.judging import judge
from game.world.cells.cell_set import CellSet
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule
from tests.classroom import BLOCK, PUZZLE, THREE_STARS, pupil_result
from tests.release import FIRST

GLIDER = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)]
ROW = [(-1, 0), (0, 0), (1, 0)]


def marked(text, puzzle=PUZZLE):
    return [(row.name, row.label, row.stars) for row in Marker(puzzle).mark(submissions_in_text(text))]


def draft_for(label, start=(), answer=(), target=None):
    draft = PuzzleDraft.from_world(Snapshot(CellSet.from_points(start), grid=Grid(24, 24, Edge.WALLS)))
    draft.choose_goal(next(each for each in GOAL_CHOICES if each.label == label))
    draft.title, draft.answer, draft.target_box = 'A "title" \\', CellSet.from_points(answer), target
    return draft


@pytest.mark.parametrize(
    ("label", "start", "answer", "target", "stars"),
    [
        ("Die out", BLOCK, BLOCK[:2], None, (6, 4, 2)),
        ("Stand still", [], BLOCK, None, (6, 5, 4)),
        ("Repeat", [], ROW, None, (6, 4, 3)),
        ("Travel", [], GLIDER, None, (6, 5, 5)),
        ("Hit a target", [], GLIDER, Box(8, 8, 3, 3), (6, 5, 5)),
        (
            "Protect",
            [(x, 0) for x in (8, 9, 10)] + [(x - 7, y - 9) for x, y in GLIDER],
            None,
            Box(7, -1, 5, 3),
            None,
        ),
        ("Last long", [], [*ROW, (0, 1)], None, (3, 6, 9)),
        ("Grow", [], [*ROW, (0, 1)], None, (4, 8, 12)),
        ("Match a picture", [], ROW, None, (6, 4, 3)),
    ],
)
def test_each_goal_makes_a_puzzle_whose_stars_come_from_the_answer(label, start, answer, target, stars):
    draft = draft_for(label, start, answer or (), target)
    if stars is None:  # the glider misses the blinker, which is safe as long as its beat is known
        draft.steps = 20
        with pytest.raises(LifeglowError, match="with nothing drawn"):
            draft.unsolved_puzzle()
        return
    puzzle = parse_puzzle(teachers_copy(draft.finished_puzzle()))
    assert (puzzle, puzzle.thresholds) == (draft.finished_puzzle(), stars)
    assert [judge(puzzle, each).stars for each in (puzzle.solution, puzzle.start)] == [3, 0]


@pytest.mark.parametrize(
    ("draft", "cause"),
    [
        (draft_for("Stand still", BLOCK), "with nothing drawn"),
        (draft_for("Hit a target"), "no target"),
        (draft_for("Protect", BLOCK, target=Box(5, 5, 2, 2)), "no target"),
        (draft_for("Hit a target", target=Box.centred(24, 24)), "too large"),
        (draft_for("Repeat", [], BLOCK), "does not pass"),
        (draft_for("Match a picture", BLOCK, [(-3, -3)]), "no difference"),
        (replace(draft_for("Repeat", [], ROW), title=" "), "a title"),
    ],
)
def test_a_puzzle_that_is_no_puzzle_is_refused(draft, cause):
    with pytest.raises(LifeglowError, match=cause):
        draft.finished_puzzle()


def test_a_large_or_endless_board_is_cropped_round_its_squares():
    far = CellSet.from_points(GLIDER).moved(10**20, -5)
    draft = PuzzleDraft.from_world(
        Snapshot(far, parse_rule("HighLife"), PLANE, 77), visible=far.bounds.grown(90)
    )
    assert draft.start == Snapshot(
        CellSet.from_points(GLIDER), parse_rule("HighLife"), Grid(23, 23, Edge.WALLS)
    )
    corner = PuzzleDraft.from_world(Snapshot(CellSet.from_points([(499, 499)]), grid=Grid(1000, 1000)))
    assert (corner.crop, corner.start.population) == (Box(479, 479, 21, 21), 1)
    corner.set_crop(Box(-500, 0, 1000, 1))
    assert corner.grid == Grid(256, 3, Edge.WALLS)
    with pytest.raises(LifeglowError, match="one-dimensional"):
        PuzzleDraft.from_world(Snapshot(far, parse_rule("W90")))


def test_a_pupils_copy_is_the_same_puzzle_without_its_solution():
    for puzzle in (PUZZLE, *board_puzzles()[:35:3]):
        fields = tomllib.loads(pupils_copy(puzzle).decode())
        assert fields["version"] == 2 and not {"solution", "wrong"} & fields.keys()
        sent = read_homework(find_codes(puzzle_text(puzzle))).single_puzzle
        assert sent.solution is None and judge(sent, puzzle.solution) == judge(puzzle, puzzle.solution)
        assert puzzle_key(sent) == puzzle_key(puzzle)


def wrapped(text, width, mark="", ending="\n"):
    return "".join(f"{mark}{text[at : at + width]}{ending}" for at in range(0, len(text), width))


MANGLINGS = {
    "wrapped": lambda text: wrapped(text.replace("\n", " "), 72),
    "narrow, quoted twice": lambda text: wrapped(text.replace("\n", " "), 7, "> > ", " \r\n"),
    "among words": lambda text: f"Hi miss\n```{text.strip()}```and that is the end-of it\n-- \nSent by phone",
    "shouted": str.upper,
    "quoted-printable": lambda text: quopri.encodestring(text.encode()).decode(),
    "HTML": lambda text: wrapped(text.replace("\n", " "), 60, "&gt; ", "<br>\n"),
    "smart dashes and soft breaks": lambda text: wrapped(text.replace("-", "–"), 30, ending="\u200b"),
    "UTF-16": lambda text: text.encode("utf-16").decode(errors="replace"),
    "indented": lambda text: textwrap.indent(textwrap.fill(text, 40), "\t| "),
}


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
def test_text_survives_mail_and_chat(mangle):
    assert read_homework(find_codes(mangle(puzzle_text(PUZZLE)))).tasks == (replace(PUZZLE, solution=None),)
    both = mangle(pupil_result("Ada") + puzzle_text(PUZZLE) + pupil_result("李雷", []))
    assert marked(both) == [("Ada", "Passed", 3), ("李雷", "Not passed", 0)]


@given(st.data())
def test_a_slip_in_one_result_is_seen_and_spoils_no_other(data):
    code = pupil_result("Ada").split()[-1]
    at = data.draw(st.integers(len("lifeglow-result-1-"), len(code) - len("x-end0") - 1))
    slip = data.draw(st.sampled_from(["", "é", code[at] * 2, "b" if code[at] == "a" else "a"]))
    rows = marked(
        pupil_result("Bo")
        + pupil_result("Ada").replace(code, code[:at] + slip + code[at + 1 :])
        + pupil_result("Cy")
    )
    assert [rows[0], rows[2]] == [("Bo", "Passed", 3), ("Cy", "Passed", 3)]
    assert rows[1] in (("Ada", "Damaged", 0), ("Ada", "Passed", 3) if at < 22 else None)  # zlib's own header


def result_code(*fields):
    return format_code("result", json.dumps(fields).encode()) + "\n"


def test_the_table_says_what_each_result_is():
    key, other = puzzle_key(PUZZLE), board_puzzles()[0]
    texts = {
        pupil_result("Ada"): ("Ada", "Passed", "You used 2"),
        pupil_result("ADA "): ("ADA", "Repeat", "came before"),
        pupil_result("Ada", BLOCK[:3]): ("Ada", "Passed", "Answer 2 under this name"),
        pupil_result("Bo", [(5, 5)]): ("Bo", "Not passed", "outside the frame"),
        pupil_result("Cy")[:-12] + "\n": ("Cy", "Damaged", "end is missing"),
        pupil_result("Ed", [], other): ("Ed", "Another puzzle", other.title),
        pupil_result("Di")[-40:]: ("", "Damaged", "beginning is missing"),
        pupil_result("Flo").replace("result-1-", "result-3-"): ("Flo", "Damaged", "newer Lifeglow"),
        result_code(key, "", "Gus", "99,99"): ("Gus", "Damaged", "off the board"),
        result_code(key, "", "Hal", "three stars"): ("Hal", "Damaged", "not a list of squares"),
        result_code(key, "", 3, 3): ("", "Damaged", "a name and an answer"),
    }
    rows = Marker(PUZZLE).mark(submissions_in_text("".join(texts)))
    assert [(row.name, row.label) for row in rows] == [each[:2] for each in texts.values()]
    assert all(each[2] in row.remark for row, each in zip(rows, texts.values(), strict=True))


def test_limits_hold_before_and_after_unpacking():
    bomb = b32encode(compress(b"#" * 30_000_000)).decode().rstrip("=")
    for letters, cause in ((bomb, "too big once unpacked"), ("a" * 100_001, "too long")):
        with pytest.raises(LifeglowError, match=cause):
            read_homework(find_codes(f"lifeglow-puzzle-1-{letters}-end0"))
    with pytest.raises(LifeglowError, match="too much text"):
        find_codes(" " * (MAX_TEXT_LENGTH + 1))
    with pytest.raises(LifeglowError, match="too many puzzles and results"):
        find_codes("-end0" * 2001)
    with pytest.raises(LifeglowError, match="too many results"):
        submissions_in_text(pupil_result("Ada") * 1001)


def test_a_saved_mail_counts_once_and_a_file_with_no_result_is_listed(tmp_path):
    mail = EmailMessage()
    mail.set_content(pupil_result("Борис"), cte="base64")
    mail.add_alternative(f"<p>{pupil_result('Борис')}</p>", "html")
    (tmp_path / "a.eml").write_bytes(mail.as_bytes())
    (tmp_path / "b.png").write_bytes(bytes(range(256)))
    rows = Marker(PUZZLE).mark(submissions_in_files([tmp_path]))
    assert [(row.name, row.label, row.source) for row in rows] == [
        ("Борис", "Passed", "a.eml"),
        ("", "Damaged", "b.png"),
    ]


def test_names_stay_text_in_a_spreadsheet():
    plain = ["علی\u200cرضا", "ශ්\u200dරී", 'O\'Neil, "Jo"', "Ada 2", "May"]
    risky = ["=1+1", "+44", "-x", "@home", "007", "1/2", "TRUE", "May 5", "＝1"]
    text = "".join(map(pupil_result, [*plain, *risky, "\t=A1\n\u202e", "a;=1"]))
    data = marks_csv(Marker(PUZZLE).mark(submissions_in_text(text)))
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row["Name"] for row in rows] == [*plain, *(f"'{name}" for name in risky), "'=A1", "a;'=1"]
    assert {(row["Result"], row["Stars"], row["Score"]) for row in rows} == {("Passed", "3", "2")}


def test_the_key_follows_the_problem_and_not_its_words():
    assert puzzle_key(replace(PUZZLE, title="Mended", thresholds=(6, 5, 2))) == puzzle_key(PUZZLE)
    start = PUZZLE.start
    others = [
        replace(PUZZLE, **change)
        for change in (
            {"budget": 5},
            {"area": Box(0, 0, 3, 3)},
            {"target": start.cells},
            {"goal": replace(PUZZLE.goal, steps=9)},
            {"start": replace(start, cells=start.cells.moved(1, 0))},
            {"start": replace(start, rule=parse_rule("HighLife"))},
            {"start": replace(start, grid=Grid(12, 12))},
        )
    ]
    assert len({puzzle_key(each) for each in (PUZZLE, *others)}) == 8


def test_text_of_version_1_goes_on_being_read():
    assert marked(
        "lifeglow-result-1-pdniwvvsgbgustfwjbhe4nsmgfetgn2pktjfc4rkjj"
        "g4yvrizfefksgkzfh44bukhctibrdvbv2xidivbsaiiurmadrm2d32-end0"
    ) == [("Ada", "Passed", 3)]


def test_progress_under_a_files_name_passes_to_the_first_of_that_name(tmp_path):
    record_win("file:work", BestResult(2, 4), -1)
    record_lesson("file:work")
    path, lesson, ids = tmp_path / "work.toml", (FIRST / "lesson-1.toml").read_bytes(), []
    for data in (
        pupils_copy(PUZZLE),
        pupils_copy(replace(PUZZLE, budget=5)),
        lesson,
        lesson + b'\n[[step]]\ntext = "More."',
    ):
        path.write_bytes(data)
        migrate_old_progress(activity := read_activity(path), path)
        ids.append(activity.id)
    done = read_achievements()
    assert (len(set(ids)), done.best, done.lessons) == (4, {ids[0]: BestResult(2, 4)}, {ids[2]})


def test_storage_overwrites_no_other_puzzle_and_keeps_results():
    other = replace(PUZZLE, instructions="Other words.")
    paths = [storage.save_puzzle(each) for each in (PUZZLE, other, PUZZLE)]
    assert storage.saved_puzzles() == {paths[0]: PUZZLE, paths[1]: other}
    key, submissions = (
        puzzle_key(PUZZLE),
        submissions_in_text(pupil_result("Ada", THREE_STARS) + pupil_result("Bo")[:-9]),
    )
    storage.store_results(key, submissions)
    storage.delete_puzzle(paths[0], PUZZLE)
    assert storage.stored_results(key) == submissions
    storage.delete_puzzle(paths[1], other)
    assert (storage.saved_puzzles(), storage.stored_results(key)) == ({}, [])


def test_inherited_progress_leaves_the_answer_to_a_later_revision(tmp_path):
    (path := tmp_path / "work.toml").write_bytes(pupils_copy(replace(PUZZLE, revision=2)))
    puzzle = read_activity(path)
    record_win("file:work", BestResult(3, 4), -1)
    record_win(puzzle.id, BestResult(2, 3, "0,0", 2), -1)
    migrate_old_progress(puzzle, path)
    assert read_achievements().best == {puzzle.id: BestResult(3, 3, "0,0", 2)}


def test_results_stay_while_another_puzzle_file_cannot_be_read():
    paths = [storage.save_puzzle(each) for each in (PUZZLE, replace(PUZZLE, instructions="Other words."))]
    key, submissions = puzzle_key(PUZZLE), submissions_in_text(pupil_result("Ada", THREE_STARS))
    storage.store_results(key, submissions)
    paths[1].write_text("half written = ")
    storage.delete_puzzle(paths[0], PUZZLE)
    assert storage.stored_results(key) == submissions
