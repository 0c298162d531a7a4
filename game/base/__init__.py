"""What every other package needs: errors, geometry, grids, counts, timing and atomic file writes."""
