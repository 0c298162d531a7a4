"""Scratch arrays that are aligned in memory for speed."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def aligned_array(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """Return an uninitialised array that starts on a cache line, where vector stores are fastest."""
    oversized = np.empty(length + 64, dtype)
    start = -oversized.ctypes.data % 64 // oversized.itemsize
    return oversized[start : start + length]
