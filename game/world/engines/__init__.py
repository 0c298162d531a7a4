"""The engines, each of which is a `World` that steps. An engine neither draws nor reads files.

`factory.make_world` chooses the engine for a rule and a grid. Only a brush stroke writes into an engine.
Every larger edit makes a new snapshot and a new engine from it, which keeps the engines small.
"""
