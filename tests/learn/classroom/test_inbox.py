"""Results that arrive as saved e-mails, and in the CSV files of forms."""

import csv
import io
import shutil
import textwrap
from email.message import EmailMessage

import pytest

from game.learn.activities import puzzle_key
from game.learn.classroom import storage
from game.learn.classroom.inbox import submissions_in_files
from game.learn.classroom.marking import Marker
from game.learn.codes import MAX_TEXT_LENGTH, read_files_with_codes
from game.learn.mail import _ShortHeaders, html_text
from tests.classroom import PUZZLE, pupil_result
from tests.release import FIRST

ADA = pupil_result("Ada")
ADA_IN_DIVS = "".join(f"<div><span>{line}</span></div>" for line in textwrap.wrap(ADA, 30))


def marked(folder):
    return Marker(PUZZLE).mark(submissions_in_files([folder]))


def listed(folder):
    return [(row.name, row.label) for row in marked(folder)]


def mail(body, subtype="plain", html=None, attachments=()):
    message = EmailMessage()
    message.set_content(body, subtype, cte="quoted-printable")
    if html:
        message.add_alternative(html, "html")
    for content, options in attachments:
        message.add_attachment(content, **options)
    return message


def form(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


BINARY = {"maintype": "application", "subtype": "octet-stream"}
GOOD_MAILS = {
    "divs": mail(ADA_IN_DIVS, "html"),
    "entities": mail(ADA.replace("-", "&#45;"), "html"),
    "footer": mail(ADA_IN_DIVS, "html", attachments=[("Sent from school", {"disposition": "inline"})]),
    "attached": mail("See attached", attachments=[(ADA.encode(), BINARY)]),
    "attached as UTF-16": mail("See attached", attachments=[(ADA.encode("utf-16"), BINARY)]),
    "pasted and attached": mail(ADA, attachments=[(ADA.encode(), BINARY)]),
    "plain version cut": mail(ADA[:-20], html=ADA_IN_DIVS),
    "forwarded": mail("From Ada", attachments=[(mail(ADA, html=ADA_IN_DIVS), {})]),
}


@pytest.mark.parametrize("kind", GOOD_MAILS)
def test_a_result_is_found_once_wherever_the_mail_holds_it(tmp_path, kind):
    (tmp_path / "ada.eml").write_bytes(GOOD_MAILS[kind].as_bytes())
    assert listed(tmp_path) == [("Ada", "Passed")]


MULTIPART = "Content-Type: multipart/mixed; boundary={0}\n\n--{0}\n"
BAD_MAILS = {
    "too big": "a" * (MAX_TEXT_LENGTH + 1),
    "too long": "\n" * 200_000,
    "too many parts": MULTIPART.format("x") + "\nhello\n--x\n" * 600,
    "has too many parts": "".join(map(MULTIPART.format, range(2000))),
    "too many puzzles and results": "\n" + "lifeglow-result-1-" * 2001,
    "beginning is missing": "\n" + "-end0 " * 1000,
    "no result": 'Content-Type: multipart/mixed; a="' + ";" * 100_000 + "\n\nhello",
    "headers are damaged": "Content-Type: multipart/mixed; boundary*=a; boundary*0=b\n\nhello",
}


@pytest.mark.parametrize("cause", BAD_MAILS)
def test_a_bad_mail_is_one_row_that_names_the_cause_and_the_rest_are_marked(tmp_path, cause):
    (tmp_path / "a.eml").write_text(BAD_MAILS[cause])
    (tmp_path / "b.txt").write_text(ADA, "utf-8")
    bad, good = marked(tmp_path)
    assert (bad.label, bad.source, good.name, good.stars) == ("Damaged", "a.eml", "Ada", 3)
    assert cause in bad.remark
    assert list(read_files_with_codes([tmp_path])) == [tmp_path / "b.txt"]


def test_the_cause_is_stored(tmp_path):
    (tmp_path / "a.eml").write_text(BAD_MAILS["too long"])
    storage.store_results("key", submissions_in_files([tmp_path / "a.eml"]))
    assert "too long" in storage.stored_results("key")[0].problem


def test_causes_that_the_third_release_stored_still_open(home):
    home.mkdir(exist_ok=True)
    shutil.copy(FIRST.with_name("0.3.0") / "classroom-1.json", home / "classroom.json")
    big, ada, zoe, _ = Marker(PUZZLE).mark(storage.stored_results(puzzle_key(PUZZLE)))
    assert "too big" in big.remark and ada.stars == 3
    assert (zoe.name, zoe.remark) == ("Zoë Lee", "Row 3 has no result in it.")


def test_a_long_header_is_cut_before_its_parameters_are_parsed():
    assert _ShortHeaders().header_source_parse(["Content-Type: " + ";" * 100_000])[1] == ";" * 1000


def test_an_absurd_entity_stays_text():
    assert html_text(text := f"&#{'9' * 5000};") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_every_row_of_a_form_is_listed(tmp_path, delimiter, encoding):
    rows = [
        ["Names and results"],
        ["Timestamp", "Username", "Your name", "Paste your result"],
        ["9:00", "a@school.example", "Ada", ADA],
        ["9:01", "b@school.example", "Lee, Bo", "I forgot"],
        ["", "", "", ""],
        ["9:02", "c@school.example", "Cy", ADA[-40:]],
        ["9:03", "", "", ""],
    ]
    (tmp_path / "form.csv").write_bytes(form(rows, delimiter).encode(encoding))
    assert listed(tmp_path) == [("Ada", "Passed"), ("Lee, Bo", "Damaged"), ("Cy", "Damaged"), ("", "Damaged")]
    assert marked(tmp_path)[1].remark == "Row 4 has no result in it."


@pytest.mark.parametrize(
    "rows",
    [
        [["Surname", "First name", "Result"], ["Lee", "Bo", ""], ["King", "Ada", ADA]],
        [["9:00", "Bo Lee", ""], ["9:01", "Ada", ADA]],
    ],
)
def test_the_name_may_be_in_two_columns_or_have_no_heading(tmp_path, rows):
    (tmp_path / "form.csv").write_text(form(rows), "utf-8", newline="")
    assert listed(tmp_path) == [("Bo Lee", "Damaged"), ("Ada", "Passed")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name\nAda\nBo\n", [("", "Damaged")]),
        ("Timestamp,Name,Result\n9:00,Bo,\n", [("Bo", "Damaged")]),
        (textwrap.fill(ADA, 30), [("Ada", "Passed")]),
        (f'Name,Result\nAda,"{"x" * 200_000} {ADA}"', [("Ada", "Passed")]),
    ],
    ids=["class list", "no code at all", "not a table", "huge cell"],
)
def test_other_csv_files(tmp_path, text, expected):
    (tmp_path / "form.csv").write_text(text, "utf-8")
    assert listed(tmp_path) == expected
