"""Writes pixels to PNG and GIF files. This module loads Pillow, so import it only when it is needed."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np
from PIL import GifImagePlugin, Image

from ...base.atomic import atomic_writer
from ..pixels.painter import Pixels

_UNCHANGED = 255  # This index is transparent, so the previous frame shows through.
_KEEP_FRAME = 1  # With this GIF disposal method, the next frame is drawn over this one.


def to_image(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (pixels.shape[1], pixels.shape[0]), pixels.tobytes(), "raw", "BGRX")


def save_png(path: Path, pixels: Pixels) -> None:
    with atomic_writer(path) as file:
        to_image(pixels).save(file, "PNG")


def save_gif(
    path: Path, frames: Iterable[Pixels], milliseconds: int, colour_samples: Iterable[Pixels] = ()
) -> None:
    """Write one or more frames of equal size as a GIF that loops. If `frames` raises, the file is unchanged.

    All frames share one palette, which is chosen to suit the first frame and the `colour_samples`.
    """
    frames = iter(frames)
    first = next(frames)
    sample = np.concatenate([pixels.ravel() for pixels in (*colour_samples, first)])[None]
    with atomic_writer(path) as file:
        _write_gif(file, chain([first], frames), sample, milliseconds)


def _write_gif(file: IO[bytes], frames: Iterable[Pixels], sample: Pixels, milliseconds: int) -> None:
    """Write a frame at a time, because Pillow's own `save` would hold every frame in memory."""
    colours = to_image(sample).quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)
    table = (colours.getpalette() or [])[: 3 * _UNCHANGED]
    colours.putpalette(table)
    previous = None
    for pixels in frames:
        current = np.asarray(to_image(pixels).quantize(palette=colours, dither=Image.Dither.NONE))
        if previous is None:
            first = Image.fromarray(current)
            first.putpalette(table + [0] * (768 - len(table)))
            file.writelines(GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})[0])
            parts = GifImagePlugin.getdata(first, duration=milliseconds, disposal=_KEEP_FRAME)
        else:
            changed = current != previous
            box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            patch = Image.fromarray(np.where(changed, current, np.uint8(_UNCHANGED))).crop(box)
            parts = GifImagePlugin.getdata(
                patch, box[:2], duration=milliseconds, disposal=_KEEP_FRAME, transparency=_UNCHANGED
            )
        file.writelines(parts)
        parts.clear()  # Some versions of Pillow keep the list on a class.
        previous = current
    file.write(b";")
