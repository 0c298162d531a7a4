"""The editor, the simulation and the picker."""
