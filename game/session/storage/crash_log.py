"""Writes an unexpected error to a log file."""

import platform
import time
import traceback

from ...base.atomic import write_atomically
from ...base.errors import LifeglowError
from ...base.resources import data_folder
from ...base.version import __version__
from .records import make_folder


def log_error(error: BaseException) -> str:
    """Write the log, and return a sentence that tells the player where it is."""
    report = f"Lifeglow {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    report += "".join(traceback.format_exception(error))
    try:
        path = make_folder(data_folder() / "logs") / time.strftime("error-%Y%m%d-%H%M%S.txt")
        write_atomically(path, report.encode(errors="replace"))
    except LifeglowError as log_failure:
        return f"It was {error!r}, and no log could be kept: {log_failure}"
    return f"The details are in {path}."
