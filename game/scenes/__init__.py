"""The sandbox's scenes: the editor, the simulation, the pattern picker and the rule catalogue."""
