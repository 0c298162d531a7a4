"""The arcade: a hall of games, and the parts that the games share.

Model (no pygame): `sides`, `saves`.
Screen: `feature`, `hall`, `activity_cards`, `demo`, `zoom`, `games`, `rewards`, `rewards_dialog`, `stage`,
`sheet`, `arena`, `effects`, `controls`.

To add a game, make a folder here and name it in `game/features.py`. The folder's `card.py` defines `CARD`,
a `GameCard`, and its screen is a subclass of `Stage`. The games use the same file names for the same jobs:

    board.py      the board's size and pieces            card.py       the card in the hall
    game.py       the rules, and one game in play        screen.py     the `Stage` and its sheets
    levels.py     waves, holes or puzzles                drawing.py    all that is drawn besides the cells
    aiming.py     what a move would do                   controls.py   mouse, finger and key input
    bots.py       computer players                       messages.py   the hint line and other text
    solver.py     the search for an answer
    playback.py   the timing of moves as they are shown
    progress.py   what is saved

The left column is the model. In it a seed and a list of moves give the same game on every system, because
random choices come from `SeededRandom` and the rules count time in generations.
"""
