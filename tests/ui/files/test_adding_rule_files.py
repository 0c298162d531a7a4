"""Rule files and zips, dropped on the window."""

from threading import Event

import pygame
import pytest

from game.session.storage.collection import add_to_collection
from game.session.storage.worlds import read_world, saved_world_paths
from game.ui.dialogs.prompt import Question
from game.ui.files.actions import FileActions
from game.ui.files.clipboard import paste_text
from game.world.rules.families import rule_file
from game.world.rules.families.rule_file import rule_from_text
from game.world.rules.life import LIFE
from tests.world.patterns.test_rule_search import PATTERN, put, rule_text, two_state_text, zipped


def drop(player, *paths):
    player.send(*(pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths))


def test_a_dropped_rule_is_added_and_replaces_another_only_when_asked(player, tmp_path, home):
    kept = home / "Rules" / "Spark.rule"
    drop(player, put(tmp_path / "Spark (1).rule.txt", rule_text()))
    assert (player.notice, kept.read_text()) == ("Added Spark to your rules.", rule_text())
    drop(player, put(tmp_path / "Spark.rule", rule_text().replace("\n", "\r\n")))
    assert player.notice == "You already have Spark."
    drop(player, other := put(tmp_path / "Spark.rule", rule_text("ember")))
    assert isinstance(player.overlay, Question)
    player.press("Enter")
    assert kept.read_text() == rule_text()
    drop(player, other)
    player.click("Replace")
    assert kept.read_text() == rule_text("ember")
    player.board.notices.current.offer[1]()
    assert player.world.rule.states[1].name == "ember"


def test_a_dropped_post_that_starts_with_its_table_opens_its_pattern(player, tmp_path):
    drop(player, put(tmp_path / "post.txt", f"{rule_text()}\nTry:\nx = 3, y = 1, rule = Spark\nA.B!"))
    assert (str(player.world.rule), player.world.population) == ("Spark", 2)


def test_the_offer_of_a_rule_with_a_long_name_fits_the_window(player):
    name = "Long" * 60
    paste_text(player.shell, "x = 2, y = 2\n2o$2o!")
    player.press("Enter")
    paste_text(player.shell, f"x = 3, y = 1, rule = {name}\nA.B!\n{rule_text(name=name)}")
    player.wait(0.2)
    assert player.pixel_of("notice")[1] > 500  # It stays near the bottom, and does not fill the window.
    player.click("offer")
    assert str(player.world.rule) == name


def test_a_bad_rule_is_not_added(player, tmp_path, home):
    drop(player, put(tmp_path / "a.rule", rule_text(name="../Out")), put(tmp_path / "b.rule", rule_text()))
    assert "a.rule: Line 1" in player.notice
    assert [path.name for path in home.rglob("*.rule")] == ["Spark.rule"]


def test_a_zip_of_several_patterns_asks_which_and_is_never_saved_over(player, tmp_path):
    data = zipped({"a.rle": "x = 1, y = 1\no!", "more/b.rle": PATTERN, "Spark.rule": rule_text()})
    drop(player, path := put(tmp_path / "all.zip", data))
    player.click("file: more/b.rle")
    assert (str(player.world.rule), player.world.population) == ("Spark", 2)
    player.press("Ctrl+S")
    assert player.overlay.title == "Save" and path.read_bytes() == data


def test_the_catalogue_keeps_a_rule_whose_file_has_gone(player, tmp_path):
    drop(player, put(tmp_path / "a.zip", zipped({"a.rle": PATTERN, "Spark.rule": rule_text()})))
    rule = player.world.rule
    player.shell.run("rules")
    player.press("Enter")
    assert player.overlay is None and player.world.rule == rule


@pytest.mark.parametrize("field", ["search", "notation"])
@pytest.mark.parametrize("stopped", [False, True])
def test_the_window_answers_while_a_typed_name_is_read(player, home, monkeypatch, field, stopped):
    put(home / "Rules" / "Spark.rule", rule_text())
    player.press("U")
    reading, answered, read = Event(), Event(), rule_file.rule_from_text

    def slowly(text):
        reading.set()
        assert answered.wait(5)
        return read(text)

    def meanwhile(job):
        if reading.is_set():
            if stopped:
                job.cancel()
            answered.set()

    player.click(field)
    player.type("Spar" * (field == "notation"))
    monkeypatch.setattr(rule_file, "rule_from_text", slowly)
    monkeypatch.setattr(player.shell.jobs, "on_wait", meanwhile)
    pygame.scrap.put_text("k" if field == "notation" else "Spark")
    player.press("Ctrl+V")
    assert answered.is_set()
    assert str(player.overlay._rule) == ("B3/S23" if stopped else "Spark")


@pytest.fixture
def under_spark(player, tmp_path):
    """The player has added Spark, and has drawn under it."""
    drop(player, put(tmp_path / "Spark.rule", rule_text()))
    player.click("offer")
    player.click((0, 0))
    return player


def spark_of(player):
    return player.world.rule.states[1].name


def replace_spark(player, tmp_path):
    drop(player, put(tmp_path / "Spark.rule", rule_text("ember")))
    player.click("Replace")


def test_replacing_a_rule_file_changes_the_board_that_runs_it_and_can_be_undone(under_spark, tmp_path):
    player = under_spark
    replace_spark(player, tmp_path)
    assert (spark_of(player), player.cells) == ("ember", {(0, 0)})
    assert "This board runs the new table." in player.notice
    player.click("offer")
    assert (spark_of(player), player.cells) == ("spark", {(0, 0)})


def test_a_tab_that_keeps_a_replaced_table_says_so_once_and_again_after_a_restart(
    under_spark, start, tmp_path
):
    player = under_spark
    player.press("Ctrl+T")
    replace_spark(player, tmp_path)
    player.press("Ctrl+Tab")
    assert spark_of(player) == "spark" and "its own copy of Spark" in player.notice
    player.click("dismiss")
    player.press("Ctrl+Tab", "Ctrl+Tab")
    assert player.notice == ""
    player.app.close()
    player = start()
    assert spark_of(player) == "spark" and "its own copy of Spark" in player.notice
    player.click("offer")
    assert (spark_of(player), player.cells) == ("ember", {(0, 0)})


def test_a_rule_file_edited_in_another_program_is_offered_on_coming_back(under_spark, home):
    player = under_spark
    player.board.notices.dismiss()
    player.send(pygame.Event(pygame.WINDOWFOCUSGAINED))
    assert "Spark" not in player.notice
    put(home / "Rules" / "Spark.rule", rule_text("ember"))
    player.send(pygame.Event(pygame.WINDOWFOCUSGAINED))
    assert "its own copy of Spark" in player.notice
    player.click("offer")
    assert spark_of(player) == "ember"


def test_an_earlier_world_says_that_it_runs_a_replaced_table(under_spark, tmp_path):
    player = under_spark
    player.press("C")
    player.shell.autosave.flush()
    replace_spark(player, tmp_path)
    earlier = next(path for path in saved_world_paths() if read_world(path).world.population)
    FileActions(player.shell).open_autosave(earlier)
    player.send()
    assert spark_of(player) == "spark" and "its own copy of Spark" in player.notice


def test_pasting_a_copy_of_a_replaced_table_does_not_say_that_the_copy_runs(under_spark, tmp_path):
    player = under_spark
    player.press("Ctrl+A", "Ctrl+C", "Esc")
    replace_spark(player, tmp_path)
    player.press("Ctrl+V")
    assert spark_of(player) == "ember" and "It runs under" not in player.notice
    assert player.board.selection.clip.cells.population == 1


def test_the_collection_shows_only_objects_that_last_under_the_table_that_runs(player):
    stays, dies = (rule_from_text(two_state_text("Dots").replace("010001", each)) for each in ("", "100000"))
    add_to_collection(stays, ["xs1_1", "xs4_33"])
    add_to_collection(stays, ["xs2_3", "xs1_1"], by_search=True)
    for rule, codes in ((dies, {"xs4_33", "xs2_3"}), (stays, {"xs1_1", "xs4_33", "xs2_3"})):
        player.session.set_rule(rule)
        player.press("Shift+C")
        names = [control.name for control in player.app.frame.controls]
        assert {name.removeprefix("object: ") for name in names if name.startswith("object: ")} == codes
        player.press("Esc")
        player.shell.celebration.announce(["xs4_33"])
        assert player.notice.endswith(f"That makes {len(codes) - 1}.")


def test_the_offer_of_the_file_goes_when_the_rule_changes(under_spark, home):
    player = under_spark
    put(home / "Rules" / "Spark.rule", rule_text("ember"))
    player.send(pygame.Event(pygame.WINDOWFOCUSGAINED))
    assert "its own copy of Spark" in player.notice
    player.session.set_rule(LIFE)
    player.send()
    assert player.notice == ""
