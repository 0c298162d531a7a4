import json

import pytest

from game.cli import main


@pytest.fixture
def answer(capsys):
    """Return a function that runs a command line and returns its output. It must succeed with no warning."""

    def output(line):
        assert main(line.split()) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out) if "--json" in line else out

    return output
