"""Room for numpy to work in."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def aligned_array(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """An array that starts on a cache line, where vector stores are fastest. It holds rubbish."""
    spare = np.empty(length + 64, dtype)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + length]
