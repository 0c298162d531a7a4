"""Turns a picture into cells.

If the picture is itself made of squares, such as enlarged pixel art or a screenshot of a board, each square
becomes one cell.
"""

import io
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap
from ...world.patterns.files import read_bytes
from .picture_files import PICTURE_FORMATS

MAX_PIXELS = 64_000_000
MAX_TRACED_SIDE = 1_024
_DEFAULT_TRACED_SIDE = 160
_MAX_SIDE_PIXELS = 4_096  # A larger picture is shrunk first.
_MAX_EXACT_SIDE_PIXELS = 256  # Up to this size, a drawing is traced pixel for pixel.
_TONE_TOLERANCE = 24  # Greys this close count as one tone.
_FORMAT_NAMES = "PNG, JPEG, GIF, BMP and WebP"
_DAMAGE_ERRORS = (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError, OverflowError)


class TraceOptions(NamedTuple):
    size: int  # This is the number of cells along the longer side.
    threshold: int  # This is the darkest grey that counts as light, from 1 to 255.
    dithers: bool
    light_is_alive: bool


class PictureTracer:
    def __init__(self, grey: Image.Image, background_is_light: bool | None = None) -> None:
        """Suggest options for the picture.

        If the background is not known, it counts as light in a drawing that is at least a third light.
        """
        counts = np.array(grey.histogram(), float)
        threshold, is_drawing = _find_threshold(counts)
        dithers = not is_drawing and background_is_light is None
        if background_is_light is None:
            background_is_light = is_drawing and bool(3 * counts[threshold:].sum() >= counts.sum())
        pixels = np.asarray(grey)
        centres = None if dithers else find_cell_centres((pixels >= threshold) != background_is_light)
        if centres and all(map(len, centres)):
            grey = Image.fromarray(pixels[np.ix_(centres[1], centres[0])])
        longer = max(grey.size)
        is_small_drawing = longer <= _MAX_EXACT_SIDE_PIXELS and not dithers
        is_exact = centres or np.count_nonzero(counts) <= 2 or is_small_drawing
        # At this size it is traced one to one.
        self.exact_size = longer if longer <= MAX_TRACED_SIDE else None
        size = (is_exact and self.exact_size) or min(longer, _DEFAULT_TRACED_SIDE)
        self.suggested = TraceOptions(size, 128 if dithers else threshold, dithers, not background_is_light)
        self._shape, self._grey = grey.size, grey.reduce(max(1, min(longer // MAX_TRACED_SIDE, *grey.size)))

    def trace(self, options: TraceOptions) -> Bitmap:
        longer = max(self._shape)
        width, height = (max(1, round(side * options.size / longer)) for side in self._shape)
        grey = self._grey.resize((width, height), Image.Resampling.BOX)
        if options.dithers:  # The threshold becomes middle grey, and black and white stay as they are.
            curve = np.interp(range(256), (0, min(254, options.threshold), 255), (0, 128, 255))
            light = np.asarray(grey.point(curve.round().astype(int).tolist()).convert("1").convert("L")) > 0
        else:
            light = np.asarray(grey) >= options.threshold
        cells: Bitmap = (light == options.light_is_alive).astype(np.uint8)
        return cells


def read_picture(path: Path) -> PictureTracer:
    """Read the picture's first frame, turned the way up that its EXIF data says."""
    data = read_bytes(path)
    too_large = LifeglowError(f"{path.name} is too large: the limit is {MAX_PIXELS // 10**6} million pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=PICTURE_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            grey, background_is_light = _to_grey(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except LifeglowError:
        raise
    except UnidentifiedImageError:
        raise LifeglowError(
            f"{path.name} is damaged, or is not a kind of picture that Lifeglow reads: {_FORMAT_NAMES}."
        ) from None
    except _DAMAGE_ERRORS:
        raise LifeglowError(f"{path.name} is a damaged picture. It may have been cut short.") from None
    return PictureTracer(grey.reduce(-(-max(grey.size) // _MAX_SIDE_PIXELS)), background_is_light)


def _to_grey(image: Image.Image) -> tuple[Image.Image, bool | None]:
    """Return the picture in grey, and whether its background is light, if that is known.

    Transparent parts become a background that the rest stands out on.
    """
    if image.mode.startswith("I"):  # Pillow would clip 16 bits instead of scaling them.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)), None
    if not image.has_transparency_data:
        return image.convert("L"), None
    grey, alpha = image.convert("RGBA").convert("LA").split()
    counts = np.array(grey.histogram(alpha.point([0] * 128 + [255] * 128)))
    is_light = bool(counts @ np.arange(256) <= 127 * counts.sum())
    # It is nearly opaque, like a screenshot with rounded corners.
    if counts.sum() > 0.9 * image.width * image.height:
        return Image.composite(grey, Image.new("L", image.size, int(counts.argmax())), alpha), None
    return Image.composite(grey, Image.new("L", image.size, 255 * is_light), alpha), is_light


def _find_threshold(counts: np.ndarray) -> tuple[int, bool]:
    """Return Otsu's threshold between dark and light, and whether nearly all greys are close to two tones."""
    greys = np.arange(256)
    dark, total = np.cumsum(counts)[:-1], counts.sum()
    dark_sum = np.cumsum(counts * greys)[:-1]
    separation = (dark_sum * total - (counts @ greys) * dark) ** 2 / np.maximum(1, dark * (total - dark))
    threshold = int(np.flatnonzero(separation >= separation.max() * (1 - 1e-9)).mean()) + 1
    tones = counts[:threshold].argmax(), threshold + counts[threshold:].argmax()
    near = np.minimum(abs(greys - tones[0]), abs(greys - tones[1])) <= _TONE_TOLERANCE
    return threshold, bool(counts[near].sum() >= 0.75 * total or np.count_nonzero(counts) <= 16)


Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

_MIN_PITCH_PIXELS = 3.5  # Below this, only an exact enlargement can be told from chance.
_TINY_SIDE_PIXELS = 32  # In a picture this small, blocks of two pixels are more likely drawn than enlarged.
_MIN_AGREEMENT = 0.85  # The edges must agree this well with a lattice, where 1 is perfect.
_MAX_PITCHES = 3_000


def find_cell_centres(ink: Mask) -> tuple[Indices, Indices] | None:
    """Return the middle pixel of each column and each row of squares, or None if there is no lattice."""
    if not ink.any():
        return None
    edges = [np.flatnonzero((side[:, 1:] != side[:, :-1]).any(axis=0)) + 1 for side in (ink, ink.T)]
    pitch = int(np.gcd.reduce(np.concatenate([*edges, ink.shape])))
    is_tiny = max(ink.shape) <= _TINY_SIDE_PIXELS
    if pitch > 1 + is_tiny:
        return np.arange(pitch // 2, ink.shape[1], pitch), np.arange(pitch // 2, ink.shape[0], pitch)
    return None if is_tiny else _fit_lattice(ink) or _fit_lattice(_without_grid_lines(ink))


def _without_grid_lines(ink: Mask) -> Mask:
    """Return the mask without grid lines of up to two pixels."""
    padded = np.pad(ink, 1)
    across = padded[:, :-2] & padded[:, 1:-1] & padded[:, 2:]
    thinned: Mask = across[:-2] & across[1:-1] & across[2:]
    return thinned


def _fit_lattice(ink: Mask) -> tuple[Indices, Indices] | None:
    """Fit a lattice, allowing for margins, gaps between the squares, and a size that is not whole."""
    runs = [_runs(side) for side in (ink, ink.T)]
    lengths = np.concatenate([ends - starts for starts, ends in runs])
    if not len(lengths):
        return None
    inked = np.cumsum(np.bincount(lengths, lengths))
    shortest = int(np.searchsorted(inked, 0.02 * inked[-1]))  # Specks are ignored.
    for squares in (1, 2):  # The shortest run may be one square or two.
        if (estimate := shortest / squares) < _MIN_PITCH_PIXELS:
            break
        count = min(_MAX_PITCHES, int(16 * max(ink.shape) / estimate) + 50)
        pitches = 1 / np.linspace(1 / (1.5 * estimate), 1 / (0.85 * estimate), count)
        (left, right), (top, bottom) = ([_phases(each, pitches) for each in pair] for pair in runs)
        gaps = np.angle([left / right, top / bottom]) / (2 * np.pi)
        agreement = np.abs([left, right, top, bottom]).min(axis=0)
        agreement[(gaps.min(axis=0) < -0.15) | (gaps.max(axis=0) > 0.35)] = 0
        # Of the pitches that agree equally well, take the one with the smallest gaps.
        best = int(np.argmax(agreement - 0.01 * np.abs(gaps).sum(axis=0)))
        if agreement[best] >= _MIN_AGREEMENT:
            pitch = pitches[best]
            xs, ys = (
                np.arange((np.angle(phase) / (2 * np.pi) + (1 - gap) / 2) % 1 * pitch, size, pitch)
                for phase, gap, size in zip((left[best], top[best]), gaps[:, best], ink.T.shape, strict=True)
            )
            return xs.astype(np.intp), ys.astype(np.intp)
    return None


def _runs(ink: Mask) -> tuple[Indices, Indices]:
    """Return where each run of ink along a row starts, and where it ends."""
    changes = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))[1]
    return changes[::2], changes[1::2]


def _phases(edges: Indices, pitches: NDArray[np.float64]) -> NDArray[np.complex128]:
    """For each pitch, return where in a square the edges lie (the angle) and how well they agree (length)."""
    counts = np.bincount(edges)
    places = np.flatnonzero(counts)
    turns = np.exp(2j * np.pi * places / pitches[:, None])
    phases: NDArray[np.complex128] = (turns * counts[places]).sum(axis=1) / len(edges) + 1e-12
    return phases
