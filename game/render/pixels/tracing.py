"""Turns a picture into squares."""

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
MAX_TRACED_SIDE = 1_024  # along the longer side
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
    light_is_alive: bool


class PictureTracer:
    def __init__(self, grey: Image.Image, ground_is_light: bool | None = None) -> None:
        """An unknown ground is light in a drawing that is a third light or more, and else dark."""
        counts = np.array(grey.histogram(), float)
        threshold, is_drawing = _two_tones(counts)
        dithers = not is_drawing and ground_is_light is None
        if ground_is_light is None:
            ground_is_light = is_drawing and bool(3 * counts[threshold:].sum() >= counts.sum())
        pixels = np.asarray(grey)
        centres = None if dithers else find_cell_centres((pixels >= threshold) != ground_is_light)
        if centres and all(map(len, centres)):
            grey = Image.fromarray(pixels[np.ix_(centres[1], centres[0])])
        longer = max(grey.size)
        is_exact = centres or np.count_nonzero(counts) <= 2 or (longer <= _SMALL and not dithers)
        self.exact_size = longer if longer <= MAX_TRACED_SIDE else None  # at which it is one to one
        self.suggested = TraceOptions(
            (is_exact and self.exact_size) or min(longer, _USUAL_SQUARES),
            128 if dithers else threshold,
            dithers,
            not ground_is_light,
        )
        self._shape, self._grey = grey.size, grey.reduce(max(1, min(longer // MAX_TRACED_SIDE, *grey.size)))

    def squares(self, options: TraceOptions) -> Bitmap:
        longer = max(self._shape)
        width, height = (max(1, round(side * options.size / longer)) for side in self._shape)
        grey = self._grey.resize((width, height), Image.Resampling.BOX)
        if options.dithers:  # the threshold becomes middle grey, and black and white stay as they are
            curve = np.interp(range(256), (0, min(254, options.threshold), 255), (0, 128, 255))
            light = np.asarray(grey.point(curve.round().astype(int).tolist()).convert("1").convert("L")) > 0
        else:
            light = np.asarray(grey) >= options.threshold
        squares: Bitmap = (light == options.light_is_alive).astype(np.uint8)
        return squares


def read_picture(path: Path) -> PictureTracer:
    """The first frame, the way up that its camera says."""
    data = read_bytes(path)
    too_large = LifeglowError(f"{path.name} is too large: the limit is {MAX_PIXELS // 10**6} million pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=PICTURE_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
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
    return PictureTracer(grey.reduce(-(-max(grey.size) // _LONGEST_SIDE)), ground_is_light)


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


Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

_SMALLEST_PITCH = 3.5  # pixels; below it, only an exact enlargement is told from chance
_TINY = 32  # pixels a side: in so few, blocks of two are more likely drawn than enlarged
_AGREEMENT = 0.85  # of the edges with a lattice, where 1 is perfect
_MOST_PITCHES = 3_000


def find_cell_centres(ink: Mask) -> tuple[Indices, Indices] | None:
    """A column of pixels for each column of squares, and likewise the rows."""
    if not ink.any():
        return None
    edges = [np.flatnonzero((side[:, 1:] != side[:, :-1]).any(axis=0)) + 1 for side in (ink, ink.T)]
    pitch = int(np.gcd.reduce(np.concatenate([*edges, ink.shape])))
    if pitch > 1 + (max(ink.shape) <= _TINY):
        return np.arange(pitch // 2, ink.shape[1], pitch), np.arange(pitch // 2, ink.shape[0], pitch)
    return None if max(ink.shape) <= _TINY else _fitted(ink) or _fitted(_thinned(ink))


def _thinned(ink: Mask) -> Mask:
    """Without grid lines of up to two pixels."""
    padded = np.pad(ink, 1)
    across = padded[:, :-2] & padded[:, 1:-1] & padded[:, 2:]
    thinned: Mask = across[:-2] & across[1:-1] & across[2:]
    return thinned


def _fitted(ink: Mask) -> tuple[Indices, Indices] | None:
    """There may be margins, gaps between the squares, and a fraction of a pixel in their size."""
    runs = [_runs(side) for side in (ink, ink.T)]
    lengths = np.concatenate([ends - starts for starts, ends in runs])
    if not len(lengths):
        return None
    inked = np.cumsum(np.bincount(lengths, lengths))
    shortest = int(np.searchsorted(inked, 0.02 * inked[-1]))  # but for specks
    for squares in (1, 2):  # in the shortest run
        if (about := shortest / squares) < _SMALLEST_PITCH:
            break
        count = min(_MOST_PITCHES, int(16 * max(ink.shape) / about) + 50)
        pitches = 1 / np.linspace(1 / (1.5 * about), 1 / (0.85 * about), count)
        (left, right), (top, bottom) = ([_phases(each, pitches) for each in pair] for pair in runs)
        gaps = np.angle([left / right, top / bottom]) / (2 * np.pi)
        agreement = np.abs([left, right, top, bottom]).min(axis=0)
        agreement[(gaps.min(axis=0) < -0.15) | (gaps.max(axis=0) > 0.35)] = 0
        # Of those that agree alike, the one with the smallest gaps.
        best = int(np.argmax(agreement - 0.01 * np.abs(gaps).sum(axis=0)))
        if agreement[best] >= _AGREEMENT:
            pitch = pitches[best]
            xs, ys = (
                np.arange((np.angle(phase) / (2 * np.pi) + (1 - gap) / 2) % 1 * pitch, size, pitch)
                for phase, gap, size in zip((left[best], top[best]), gaps[:, best], ink.T.shape, strict=True)
            )
            return xs.astype(np.intp), ys.astype(np.intp)
    return None


def _runs(ink: Mask) -> tuple[Indices, Indices]:
    """Where each run of ink along a row starts, and where it ends."""
    changes = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))[1]
    return changes[::2], changes[1::2]


def _phases(edges: Indices, pitches: NDArray[np.float64]) -> NDArray[np.complex128]:
    """For each pitch: an angle for where in a square the edges lie, and a length for how well they agree."""
    counts = np.bincount(edges)
    places = np.flatnonzero(counts)
    turns = np.exp(2j * np.pi * places / pitches[:, None])
    phases: NDArray[np.complex128] = (turns * counts[places]).sum(axis=1) / len(edges) + 1e-12
    return phases
