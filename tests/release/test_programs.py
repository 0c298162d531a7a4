"""Programs and scripts written against a release go on working, after the upgrade steps in CHANGELOG.md."""

import doctest
import io
import json
import re
import shlex
import sys

import pytest

from game.cli import main
from tests.release import FIRST, RELEASES

COMMANDS = [
    json.loads(line)
    for each in RELEASES
    for line in (each / "commands.jsonl").read_text("utf-8").splitlines()
]
LISTS = json.loads((FIRST / "lists.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_keys_of(old, new):
    """The new answer without the keys that it has gained."""
    if isinstance(old, dict):
        return {key: with_keys_of(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [with_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_api_examples_run(release):
    failed, tried = doctest.testfile(str(release / "api.txt"), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, (release / "api.txt").read_text("utf-8").count(">>> "))


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command["line"])
def test_a_command_gives_what_it_gave(command, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(command.get("input", "").encode())))
    line = re.sub(r"(?<=^run )(.*--rule B0\S+)", r"\1Literal", command["line"])  # This is an upgrade step.
    assert main(shlex.split(line)) == command["status"]
    output = capsys.readouterr().out.replace("Literal", "")
    if "json" in command:
        assert with_keys_of(command["json"], json.loads(output)) == command["json"]
    else:
        assert output == command["output"]


@pytest.mark.parametrize(("what", "key"), [("patterns", "name"), ("rules", "name"), ("lessons", "id")])
def test_all_that_was_listed_still_is(what, key, capsys):
    assert main(["list", what, "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert set(LISTS[what]["names"]) <= {row[key] for row in rows}
    assert all(set(LISTS[what]["keys"]) <= row.keys() for row in rows)
