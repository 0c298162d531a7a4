from datetime import date

import pytest

from game.arcade.daily.board import rows_of
from game.arcade.daily.levels import puzzle_of
from game.cli import main


def test_daily_gives_that_days_picture_and_par(answer):
    rows = rows_of(puzzle_of(date(2027, 3, 1)).target)
    expected = {"date": "2027-03-01", "target": rows, "par": 5, "level": "medium"}
    assert answer("daily --date 2027-03-01 --json") == expected
    plain = answer("daily --date 2027-03-01")
    assert "\n".join(rows) in plain and "Par is 5 squares." in plain


def test_the_date_is_today_unless_given(answer, monkeypatch):
    monkeypatch.setattr("game.arcade.daily.levels.today", lambda: date(2028, 2, 29))
    assert answer("daily --json") == answer("daily --date 2028-02-29 --json")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        *(
            (["--date", text], "YYYY-MM-DD")
            for text in ("", "tomorrow", "20270301", "2027-3-1", "2027-W09-1")
        ),
        *((["--date", text], "not in the calendar") for text in ("2027-02-29", "2027-13-01", "0000-01-01")),
        (["--seed", "1"], "--seed"),
        (["2027-03-01"], "daily --help"),
    ],
)
def test_daily_refuses_with_the_cause(capsys, words, cause):
    assert main(["daily", *words]) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err
