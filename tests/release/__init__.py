"""Samples of what each release stored and documented.

Stored files never change. A documented program changes only with an upgrade step in CHANGELOG.md.
"""

from pathlib import Path

FIRST = Path(__file__).parent / "0.1.0"
SECOND = FIRST.with_name("0.2.0")
RELEASES = FIRST, SECOND
