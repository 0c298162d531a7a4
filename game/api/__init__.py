"""The public API, which the `lifeglow` package hands out. docs/api.md describes it."""
