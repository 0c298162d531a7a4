"""Harvest: a bee sows seeds on a field of Life, dodges the fire, and picks what the fire leaves.

Model (no pygame): `field`, `seeds`, `levels`, `bee`, `scoring`, `sowing`, `weather`, `bosses`, `season`,
`run`, `cards`, `moments`, `progress`, `bots`.
Screen: `card`, `screen`, `play`, `steering`, `display`, `field_view`, `fire_arena`, `drawing`, `messages`,
`pages`, `lobby_page`, `card_page`, `editor_page`, `ending_page`, `bee_looks`, `rewards`.

A `Run` stands between seasons, and a `Season` plays one. The model counts time in ticks of a sixtieth of a
second, and takes one `Input` for each.
"""
