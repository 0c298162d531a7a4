"""One module a family of rules. `known` lists them."""
