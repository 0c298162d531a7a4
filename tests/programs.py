"""Outside programs that some tests need."""

import os
import shutil

import pytest


def require(program):
    """Return the program's path.

    Without it the test is skipped, except in CI, where that would hide a gap.
    """
    path = shutil.which(program)
    if path is None:
        reason = f"{program} is not installed"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    return path
