"""Lesson and puzzle files of each released version still open."""

from game.learn.activities import read_activity
from game.learn.lessons.play import LessonPlay
from game.learn.puzzles.judging import judge
from game.session.session import Session
from tests.release import FIRST


def test_a_lesson_of_version_1_plays_to_its_end():
    lesson = read_activity(FIRST / "lesson-1.toml")
    session = Session(lesson.picture)
    play = LessonPlay(lesson, session)
    for frame in range(100):
        play.choose_option(2)
        play.show_me()
        session.tick(frame)
        play.update(0)
        play.go_forward()
    assert (play.finished, session.world.generation, session.world.population) == (True, 2, 6)


def test_a_puzzle_of_version_1_is_judged_as_it_was():
    puzzle = read_activity(FIRST / "challenge-1.toml")
    verdicts = [judge(puzzle, each) for each in (puzzle.solution, puzzle.wrong_answer)]
    assert [(verdict.stars, verdict.score) for verdict in verdicts] == [(3, 3), (0, 0)]
