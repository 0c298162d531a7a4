"""Takes a census of many random soups. `soup_search.py` is the way in."""
