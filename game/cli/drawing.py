"""lifeglow run with a picture for --out."""

from collections.abc import Callable
from pathlib import Path

from ..base.clock import MAX_AGE
from ..render.export.pictures import can_animate, export_gif, export_png
from ..world.patterns.snapshot import Snapshot
from .meter import meter

USUAL_ANIMATION = 120  # generations


def draw(
    path: Path, source: Snapshot, generations: int, after: Callable[[Snapshot, int], Snapshot]
) -> Snapshot:
    """Write the picture, and give the world as it is after the run."""
    if path.suffix.lower() == ".gif":
        result = after(source, generations)
        length = generations or (USUAL_ANIMATION if can_animate(source, USUAL_ANIMATION) else 0)
        with meter() as show:
            export_gif(path, source, length, progress=show)
        return result
    # The last generations are run twice, the second time to see the squares' ages.
    aged = 0 if source.rule.is_one_dimensional else min(generations, MAX_AGE)
    nearly = after(source, generations - aged)
    result = after(nearly, aged)
    export_png(path, nearly, aged)
    return result
