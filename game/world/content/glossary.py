"""Definitions of the Life terms that a newcomer cannot guess, for each screen that uses one to show."""

SOUP = "A soup is a random scatter of live squares."
CENSUS = "A census counts each kind of shape that is left once the world has settled."
APGCODE = (
    "An apgcode, such as xs4_33, spells out a shape’s squares in letters and digits, "
    "so that one with no name can still be looked up."
)
