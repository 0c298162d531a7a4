from game.world.content.library import find_entry
from game.world.rules.life import HIGHLIFE, LIFE

GLIDER = find_entry("Glider").cells.centred_on()


def test_enter_takes_the_first_card_and_puts_it_down_in_the_middle_keeping_the_rest(player):
    player.click((20, 10))
    player.press("P")
    player.type("glider")
    player.press("Enter")
    assert player.cells == {(20, 10)}
    player.press("Enter")
    assert player.cells == GLIDER.points() | {(20, 10)}


def test_a_click_puts_it_down_where_the_pointer_has_gone_and_it_wraps(player):
    player.press("P")
    player.click("add: Blinker")
    player.move((0, 0))
    player.click((31, 5))
    assert player.cells == {(30, 5), (31, 5), (-32, 5)}


def test_escape_drops_it(player):
    player.press("P", "Enter", "Esc", "Enter")
    assert player.cells == set()


def test_show_alone_starts_afresh_under_its_own_rule_with_room(player):
    player.press("R", "S", *"-" * 6, "P")
    player.click("alone: Self-Copying Pattern")
    assert (player.world.rule, player.world.generation, player.world.population) == (HIGHLIFE, 0, 12)
    assert player.world.grid.width == 64


def test_adding_to_a_drawing_offers_the_rule_instead_of_changing_it(player):
    player.click((20, 10))
    player.press("P")
    player.click("add: Bomber")
    assert player.world.rule == LIFE
    player.click("offer")
    assert player.world.rule == HIGHLIFE


def test_a_glider_needs_no_other_rule_in_highlife(player):
    player.session.set_rule(HIGHLIFE)
    player.press("P", "Enter", "Enter")
    assert player.world.rule == HIGHLIFE


def test_typing_in_the_picker_runs_no_commands(player):
    player.click((0, 0))
    player.press("P")
    player.type("crs zzz")
    player.press("Enter", "Esc")
    assert (player.cells, player.overlay, player.board.selection.clip) == ({(0, 0)}, None, None)


def test_the_world_waits_while_the_picker_is_open(player):
    player.press("Space", "P")
    player.wait(1)
    player.press("Esc")
    assert player.world.generation == 0


def test_a_finger_scrolls_the_cards_without_picking_one(start):
    player = start(window=(800, 600))
    player.press("P")
    top = player.app.frame.find("card: Glider").rect.top
    player.drag("add: Glider", "search", touch=True)
    assert player.app.frame.find("card: Glider").rect.top < top - 100


def test_a_resting_pointer_does_not_take_the_keys_from_the_best_match(player):
    player.press("P")
    player.move([control.name for control in player.app.frame.controls if "card: " in control.name][1])
    player.type("glider")
    player.wait(0.2)
    player.press("Shift+Enter")
    assert player.session.document.name == "Glider"
