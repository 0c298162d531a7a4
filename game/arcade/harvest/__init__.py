"""Harvest: a bee sows seeds on a field of Life, dodges the fire, and picks what the fire leaves.

The model has no pygame: `field`, `seeds`, `levels`, `bee`, `scoring`, `weather`, `bosses`, `season`, `run`,
`cards`, `progress` and `bots`. The other modules are the screen.
"""
