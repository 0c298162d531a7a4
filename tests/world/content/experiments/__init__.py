"""Experiments that test what the rule pages promise, by doing it as a player would.

`test_rule_experiments.py` runs them.
"""

from importlib import import_module

import pytest

TWO_STATES = ("blobs", "growth", "life_like", "mazes", "rows", "sparks", "neighbourhoods")
TOPICS = [f"{__name__}.{topic}" for topic in (*TWO_STATES, "fading", "colours", "ranges", "machines")]

pytest.register_assert_rewrite(*TOPICS)
for topic in TOPICS:
    import_module(topic)
