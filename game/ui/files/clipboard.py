"""Patterns to and from the system's clipboard."""

from dataclasses import replace

import pygame

from ...base.counts import counted
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...patterns.files import parse_pattern, world_text
from ...patterns.pattern import Pattern
from ..board import Board
from ..shell import Shell
from ..widgets.field import clipboard_text
from .place_pattern import pick_up

_NOTHING = "The clipboard holds no text. A very large pattern may not come through it: save it and use Open."


def copy(board: Board, box: Box) -> None:
    world = board.session.snapshot()
    is_everything = box == (board.session.world.grid.box or world.cells.bounds)
    pattern = Pattern.of(world) if is_everything else Pattern(world.cells.inside(box), world.rule)
    pygame.scrap.put_text(world_text(pattern)[1])
    board.notices.say(f"Copied {counted(pattern.cells.population, 'square')}.")


def paste(shell: Shell) -> None:
    paste_text(shell, clipboard_text())


def paste_text(shell: Shell, text: str) -> None:
    if not text:
        raise LifeglowError(_NOTHING)

    def take(pattern: Pattern) -> None:
        if not pattern.cells.population:
            raise LifeglowError("The pasted pattern has no live squares.")
        pick_up(shell, replace(pattern, name=pattern.name or "The pasted pattern"))

    data = text.encode(errors="replace")
    shell.jobs.start("Reading the pattern", lambda _: parse_pattern(data, "The pasted text"), take)
