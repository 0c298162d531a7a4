"""Makes a checkout's game/ importable as `_lifeglow`, the name that it has when it is installed.

The API cannot import it as `game`, since anybody's script may be called game.py.
"""

from pathlib import Path

__path__ = [str(Path(__file__).resolve().with_name("game"))]
