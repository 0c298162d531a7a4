"""Guard: stop the ships before they reach the hives, with fewer pieces than there are ships.

Model (no pygame): `board`, `pieces`, `levels`, `collisions`, `game`, `aiming`, `bots`, `shapes`, `playback`,
`progress`.
Screen: `card`, `screen`, `controls`, `drawing`, `header`, `announcing`, `messages`.
"""
