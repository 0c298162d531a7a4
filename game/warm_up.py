"""Loads what the first frame did without, so that nothing stalls the first time that it is used.

The loop does this on the main thread, a short step at a time, in what is left of each frame. It only fills
caches: whatever is needed sooner is loaded then, by the code that needs it.
"""

from collections.abc import Iterator
from importlib import import_module

from .ui.speaker import Speaker

# Each is one step, so a module with many imports of its own comes after some of them.
_FOR_THE_BOARD = """
    .world.patterns.files .world.content.library .world.analysis.objects.bodies .world.analysis.settling
    .world.analysis.player_made .world.rules.families.rule_file .world.rules.family .ui.dialogs.dialog
    .scenes.picker.picker filelock numpy.random
"""
_FOR_OTHER_SCREENS = """
    .world.analysis.identify.on_grid .ui.dialogs.help .scenes.rules.catalogue psutil .world.engines.plane
    .learn.machines.machine .learn.activities .learn.codes .learn.start .learn.menu .arcade.hall
    .arcade.harvest.progress .arcade.harvest.card .arcade.guard.card .arcade.duel.card
    .arcade.golf.card .arcade.daily.card
"""


def warm_up(speaker: Speaker) -> Iterator[object]:
    """Do one step for each item that is yielded. What a newcomer meets first comes first."""
    yield speaker.open_device()
    yield from (import_module(name, __package__) for name in _FOR_THE_BOARD.split())
    from .world.content.library import read_library
    from .world.rules.names import named_rules, rule_name

    yield from read_library()
    yield from (import_module(name, __package__) for name in _FOR_OTHER_SCREENS.split())
    from .arcade.games import game_cards
    from .learn.activities import read_built_in_activities
    from .world.analysis.objects.names import LIFE_ASH_PERCENTAGES, entry_for_code
    from .world.rules.life import LIFE

    yield from (rule_name(named.rule) for named in named_rules())
    yield from ((rule_name(entry.rule), entry.rule.states) for entry in read_library())
    yield from (entry_for_code(code, LIFE) for code in LIFE_ASH_PERCENTAGES)
    for activity in read_built_in_activities():
        yield activity
        yield activity.picture
    yield from (card.rewards() for card in game_cards())
