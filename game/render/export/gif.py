"""Writes a GIF a frame at a time. Pillow's own `save` would hold every frame in memory."""

from collections.abc import Iterable
from typing import IO

import numpy as np
from PIL import GifImagePlugin, Image

from ..pixels.painter import Pixels

_UNCHANGED = 255  # the transparent colour
_KEEP_FRAME = 1  # GIF's disposal method: the next frame is drawn over this one


def image_of(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (pixels.shape[1], pixels.shape[0]), pixels.tobytes(), "raw", "BGRX")


def write_gif(file: IO[bytes], frames: Iterable[Pixels], sample: Pixels, milliseconds: int) -> None:
    """Loop the frames for ever, all in one set of colours chosen to suit the sample."""
    colours = image_of(sample).quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)
    table = (colours.getpalette() or [])[: 3 * _UNCHANGED]
    colours.putpalette(table)
    before = None
    for pixels in frames:
        now = np.asarray(image_of(pixels).quantize(palette=colours, dither=Image.Dither.NONE))
        if before is None:
            first = Image.fromarray(now)
            first.putpalette(table + [0] * (768 - len(table)))
            file.writelines(GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})[0])
            parts = GifImagePlugin.getdata(first, duration=milliseconds, disposal=_KEEP_FRAME)
        else:
            changed = now != before
            box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            patch = Image.fromarray(np.where(changed, now, np.uint8(_UNCHANGED))).crop(box)
            parts = GifImagePlugin.getdata(
                patch, box[:2], duration=milliseconds, disposal=_KEEP_FRAME, transparency=_UNCHANGED
            )
        file.writelines(parts)
        parts.clear()  # some versions of Pillow keep the list on a class
        before = now
    file.write(b";")
