"""The log of the program's own faults. It holds tracebacks without their variables, so no secret gets into it."""

import traceback
from datetime import datetime
from pathlib import Path

from samurai_tui import __version__
from samurai_tui.storage.files.folders import log_path


def log_crash(error: BaseException) -> Path | None:
    """Returns the log's path, or None if it cannot be written."""
    path = log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} samurai-tui {__version__}", file=log)
            traceback.print_exception(error, file=log)
    except OSError:
        return None
    return path
