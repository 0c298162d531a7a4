"""What each release offered, as it was then. The files in its folder never change."""

from pathlib import Path

FIRST = Path(__file__).parent / "0.1.0"
