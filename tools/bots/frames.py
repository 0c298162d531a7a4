"""Times each game's frames in a real 1920×1080 window, while a restless pointer plays it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from random import Random

import numpy as np
import pygame

from game.app import App
from game.arcade.daily.screen import DailyScreen
from game.arcade.games import game_cards
from game.arcade.guard.bots import planner
from game.arcade.guard.screen import GuardScreen
from game.arcade.harvest.bots import CAREFUL, Bot
from game.arcade.harvest.screen import HarvestScreen
from game.arcade.sides import Side
from game.arcade.stage import Stage
from game.base.seeded_random import SeededRandom
from game.render.canvas import ScreenPoint
from game.session.startup import LaunchOptions
from tools.benchmarks.harness import seconds_of, virtual_screen
from tools.benchmarks.report import Figure

_FRAME_SECONDS = 1 / 60
_FRAME_COUNTS = {"harvest": 17_000, "guard": 10_000}  # That reaches the last season and the late waves.
_FRAMES_BETWEEN_CLICKS = 40


def measure() -> Iterator[Figure]:
    with virtual_screen():
        for card in game_cards():
            app = App(LaunchOptions(window=(1920, 1080), game=card.name, seed=1))
            times = sorted(map(seconds_of, islice(frames_of_play(app), _FRAME_COUNTS.get(card.name, 3000))))
            app.close()
            app.window.destroy()
            share = times[len(times) * 99 // 100] / _FRAME_SECONDS
            median, longest = times[len(times) // 2] * 1e3, times[-1] * 1e3
            detail = f"{len(times):,} frames; median {median:.1f} ms, longest {longest:.0f} ms"
            what = f"{card.title}’s 99th percentile frame"
            yield Figure(what, f"{share:.2f} of 60 Hz", "at most 1", share <= 1, detail)


def frames_of_play(app: App) -> Iterator[Callable[[], None]]:
    """Yield the turns of the loop, a sixtieth of a second apart, each with what the player does in it."""
    if isinstance(app.shell.screen, HarvestScreen):
        yield from _frames_of_harvest(app, app.shell.screen)
    random, pointer, target = Random(1), (0.0, 0.0), (0.0, 0.0)
    for number in count():
        stage, phase = app.shell.screen, number % _FRAMES_BETWEEN_CLICKS
        assert isinstance(stage, Stage)
        if phase == 0:
            target = _choose_target(stage, random)
        pointer = (pointer[0] + target[0]) / 2, (pointer[1] + target[1]) / 2
        pos = pointer[0] * app.frame.scale, pointer[1] * app.frame.scale
        events = [pygame.Event(pygame.MOUSEMOTION, pos=pos)]
        if phase == 12 and stage.sheet:
            events += _key_press(pygame.K_RETURN)
        elif phase in (12, 16):
            kind = pygame.MOUSEBUTTONDOWN if phase == 12 else pygame.MOUSEBUTTONUP
            events.append(pygame.Event(kind, pos=pos, button=1))
        yield partial(app.tick, events, number * _FRAME_SECONDS)


def _frames_of_harvest(app: App, screen: HarvestScreen) -> Iterator[Callable[[], None]]:
    """The careful bot moves the mouse and sows. It is kept alive, so that it meets every season."""
    bot, season = None, None
    for number in count():
        events = []
        if screen.page or not screen.play:
            events = _key_press(pygame.K_RETURN) if number % 90 == 0 else []
        else:
            if bot is None or season is not screen.play.season:
                bot = Bot(season := screen.play.season, CAREFUL)
            season.lives, wish = max(2, season.lives), bot.next_input()
            x, y = screen.arena.to_screen(*wish.target)
            events = [pygame.Event(pygame.MOUSEMOTION, pos=(x * app.frame.scale, y * app.frame.scale))]
            if wish.action >= 0:
                screen.steering.chosen = wish.action
                events += _key_press(pygame.K_SPACE)
        yield partial(app.tick, events, number * _FRAME_SECONDS)


def _key_press(key: int) -> list[pygame.Event]:
    return [
        pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="", scancode=0),
        pygame.Event(pygame.KEYUP, key=key),
    ]


def _choose_target(stage: Stage, random: Random) -> ScreenPoint:
    """Return where to click. Guard needs skill, but in the others any cell of the other side will do."""
    arena = stage.own_arena if isinstance(stage, DailyScreen) else stage.arena
    if isinstance(stage, GuardScreen) and (
        move := planner(stage.game, SeededRandom(random.randrange(10**9)))
    ):
        stage.piece = move.piece
        return arena.to_screen(move.x, move.y)
    if isinstance(stage, GuardScreen):
        return arena.rect.x, arena.rect.y - 60
    y, x = random.choice(np.argwhere(arena.sides > Side.FRIEND).tolist() or [[0, 0]])
    return arena.to_screen(x + 0.5, y + 0.5)
