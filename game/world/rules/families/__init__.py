"""The classes that implement `Rule`, one notation each. `rules/family.py` lists them."""
