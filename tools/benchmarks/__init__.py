"""The speed targets, and the code that measures them. tools/benchmark.py runs it.

Each area is a module with `measure() -> Iterator[Figure]`. A target must be met, and an aim is only a hope.
Both sides of a ratio are measured in the same run, because a machine's speed drifts.
"""
