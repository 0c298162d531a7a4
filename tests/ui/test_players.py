from game.session.storage.players import add_player, current_player, list_players
from game.ui.shutdown import switch_player


def switch(player, to, then=None):
    switch_player(player.shell, to, then)
    player.send()


def test_each_player_has_their_own_world(player):
    player.click((2, 3))
    shells = []
    switch(player, add_player("Ben"), shells.append)
    assert (current_player().name, shells) == ("Ben", [player.shell])
    player.press("C", "Esc")
    player.click((5, 5))
    switch(player, list_players()[0])
    assert list(player.cells) == [(2, 3)]
    switch(player, list_players()[1])
    assert list(player.cells) == [(5, 5)]
