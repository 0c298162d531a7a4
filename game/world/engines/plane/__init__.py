"""The endless plane, on whichever of its two engines is quicker."""
