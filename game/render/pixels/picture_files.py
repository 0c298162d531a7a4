"""Decides whether a file is a picture, without loading Pillow."""

import os
import re
from contextlib import suppress
from pathlib import Path

PICTURE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".heic", ".avif")
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP", re.DOTALL)


def is_picture(path: Path) -> bool:
    """Judge by the file's first bytes. A picture's extension also counts, unless it begins like text."""
    if not os.path.isfile(path):  # noqa: PTH113  # Opening a pipe would wait for ever.
        return False
    with suppress(OSError), path.open("rb") as file:
        start = file.read(16)
        return bool(_SIGNATURE.match(start)) or (path.suffix.lower() in _SUFFIXES and b"\0" in start)
    return False
