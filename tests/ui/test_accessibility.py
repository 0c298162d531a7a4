from itertools import product

import pytest

from game.render.theme import theme_for
from game.session.storage.settings import Settings


def contrast(first, second):
    def luminance(colour):
        linear = [
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (c / 255 for c in colour)
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", ["night", "safe", "light"])
def test_all_text_has_a_contrast_of_at_least_4_5(colours):
    theme = theme_for(Settings(colours=colours))
    grounds = [theme.panel, theme.raised, theme.palette.background]
    pairs = [
        *product(
            [theme.text, theme.muted, theme.accent, theme.highlight, theme.error], [*grounds, theme.hovered]
        ),
        *product([theme.disabled], grounds),
        *product([theme.on_accent], [theme.accent, theme.accent_hovered]),
        (theme.text, theme.border),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
    assert min(contrast(shade, theme.palette.dead) for shade in theme.palette.shades[1:]) >= 3


def test_settings_take_effect_and_are_kept(start):
    player = start()
    player.press("Ctrl+,")
    for choice in ("Colours: Light", "Interface size: 125%", "Grid lines: Off", "Reduced motion: On"):
        player.click(choice)
    player.app.close()
    later = start()
    frame = later.app.frame
    assert frame.scale == 1.25 and min(frame.surface.get_at((3, 3))[:3]) > 200
    assert frame.theme.palette.dead == frame.theme.palette.background
    assert not later.session.running


def focus_the_board(player):
    player.press("Tab")
    assert player.shell.dialogs.focus.focused == "cursor"


def test_drawing_by_keyboard(player):
    focus_the_board(player)
    player.press("Enter", "↓", "↓", "Shift+Enter", "→", "Shift+→", "Enter")
    assert player.cells == {(0, 0), *((x, 2) for x in range(7))}
    player.press("Enter")
    assert (6, 2) not in player.cells
    player.press("Esc", "→")
    assert player.world.generation == 1


def test_selecting_by_keyboard(player):
    player.drag((0, 0), (4, 0))
    focus_the_board(player)
    player.press("M", "Shift+Enter", "→", "→", "Enter", "Delete")
    assert player.cells == {(3, 0), (4, 0)}


@pytest.mark.parametrize(
    ("window", "offered"),
    [((800, 600), [1]), ((1280, 800), [1, 1.25]), ((1920, 1080), [1, 1.25]), ((1500, 1200), [1, 1.25, 1.5])],
)
def test_only_interface_sizes_that_fit_can_be_chosen(start, window, offered):
    player = start(window=window)
    player.press("Ctrl+,")
    usual = player.app.frame.scale
    for size in (1, 1.25, 1.5, 2):
        name = f"Interface size: {size:.0%}"
        player.click(name)
        assert player.shell.settings().interface_size == min(size, offered[-1])
        assert player.app.frame.scale == usual * min(size, offered[-1])
        assert ("would not fit" in player.app.frame.find(name).tip) == (size not in offered)
