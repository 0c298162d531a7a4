"""Turns a picture into squares."""

import io
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap
from ...world.patterns.files import read_bytes
from .kinds import FORMATS
from .lattice import square_centres

MOST_PIXELS = 64_000_000
MOST_SQUARES = 1_024  # along the longer side
_USUAL_SQUARES = 160
_LONGEST_SIDE = 4_096  # pixels; a larger picture is shrunk first
_SMALL = 256  # pixels; up to this, a drawing is taken pixel for pixel
_NEAR = 24  # shades of grey that pass for one tone
_NAMES = "PNG, JPEG, GIF, BMP and WebP"
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError, OverflowError)


class TraceOptions(NamedTuple):
    size: int  # squares along the longer side
    threshold: int  # the darkest grey that is light, from 1 to 255
    dithers: bool
    light_lives: bool


class Tracing:
    def __init__(self, grey: Image.Image, ground_is_light: bool | None = None) -> None:
        """An unknown ground is light in a drawing that is a third light or more, and else dark."""
        counts = np.array(grey.histogram(), float)
        threshold, is_drawing = _two_tones(counts)
        dithers = not is_drawing and ground_is_light is None
        if ground_is_light is None:
            ground_is_light = is_drawing and bool(3 * counts[threshold:].sum() >= counts.sum())
        pixels = np.asarray(grey)
        centres = None if dithers else square_centres((pixels >= threshold) != ground_is_light)
        if centres and all(map(len, centres)):
            grey = Image.fromarray(pixels[np.ix_(centres[1], centres[0])])
        longer = max(grey.size)
        is_exact = centres or np.count_nonzero(counts) <= 2 or (longer <= _SMALL and not dithers)
        self.own_size = longer if longer <= MOST_SQUARES else None  # at which it is one to one
        self.suggested = TraceOptions(
            (is_exact and self.own_size) or min(longer, _USUAL_SQUARES),
            128 if dithers else threshold,
            dithers,
            not ground_is_light,
        )
        self._shape, self._grey = grey.size, grey.reduce(max(1, min(longer // MOST_SQUARES, *grey.size)))

    def squares(self, options: TraceOptions) -> Bitmap:
        longer = max(self._shape)
        width, height = (max(1, round(side * options.size / longer)) for side in self._shape)
        grey = self._grey.resize((width, height), Image.Resampling.BOX)
        if options.dithers:  # the threshold becomes middle grey, and black and white stay as they are
            curve = np.interp(range(256), (0, min(254, options.threshold), 255), (0, 128, 255))
            light = np.asarray(grey.point(curve.round().astype(int).tolist()).convert("1").convert("L")) > 0
        else:
            light = np.asarray(grey) >= options.threshold
        squares: Bitmap = (light == options.light_lives).astype(np.uint8)
        return squares


def read_picture(path: Path) -> Tracing:
    """The first frame, the way up that its camera says."""
    data = read_bytes(path)
    too_large = LifeglowError(
        f"{path.name} is too large: the limit is {MOST_PIXELS // 10**6} million pixels."
    )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            grey, ground_is_light = _greyed(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except LifeglowError:
        raise
    except UnidentifiedImageError:
        raise LifeglowError(
            f"{path.name} is damaged, or is not a kind of picture that Lifeglow reads: {_NAMES}."
        ) from None
    except _DAMAGE:
        raise LifeglowError(f"{path.name} is a damaged picture. It may have been cut short.") from None
    return Tracing(grey.reduce(-(-max(grey.size) // _LONGEST_SIDE)), ground_is_light)


def _greyed(image: Image.Image) -> tuple[Image.Image, bool | None]:
    """What is transparent becomes a ground that the rest stands out on. Also gives whether that is light."""
    if image.mode.startswith("I"):  # Pillow would clip 16 bits, and not scale them
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)), None
    if not image.has_transparency_data:
        return image.convert("L"), None
    grey, alpha = image.convert("RGBA").convert("LA").split()
    counts = np.array(grey.histogram(alpha.point([0] * 128 + [255] * 128)))
    is_light = bool(counts @ np.arange(256) <= 127 * counts.sum())
    if counts.sum() > 0.9 * image.width * image.height:  # no more than the corners of a screenshot
        return Image.composite(grey, Image.new("L", image.size, int(counts.argmax())), alpha), None
    return Image.composite(grey, Image.new("L", image.size, 255 * is_light), alpha), is_light


def _two_tones(counts: np.ndarray) -> tuple[int, bool]:
    """The threshold that parts the greys best (Otsu's), and whether nearly all lie close to two tones."""
    greys = np.arange(256)
    dark, total = np.cumsum(counts)[:-1], counts.sum()
    dark_sum = np.cumsum(counts * greys)[:-1]
    parting = (dark_sum * total - (counts @ greys) * dark) ** 2 / np.maximum(1, dark * (total - dark))
    threshold = int(np.flatnonzero(parting >= parting.max() * (1 - 1e-9)).mean()) + 1
    tones = counts[:threshold].argmax(), threshold + counts[threshold:].argmax()
    near = np.minimum(abs(greys - tones[0]), abs(greys - tones[1])) <= _NEAR
    return threshold, bool(counts[near].sum() >= 0.75 * total or np.count_nonzero(counts) <= 16)
