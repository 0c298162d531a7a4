"""What every other package needs: errors, geometry, grids, counts, time and safe writing."""
