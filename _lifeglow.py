"""In a checkout, game/ under the name that it has when installed. Anybody's script may be called game.py."""

from pathlib import Path

__path__ = [str(Path(__file__).resolve().with_name("game"))]
