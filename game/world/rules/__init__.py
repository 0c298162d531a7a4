"""Rules as values: the `Rule` protocol, the families that implement it, and their notations and names."""
