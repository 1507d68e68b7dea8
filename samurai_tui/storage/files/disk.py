"""Reading and replacing files so that no kill, full disk or second program damages one."""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Final, TypeVar

from samurai_tui.faults import Fault

T = TypeVar("T")

MIB: Final = 1 << 20
LOCK_TIMEOUT: Final = 5.0  # seconds
# The pauses between tries at a file that another program holds open: 1.27 seconds in all.
_RETRY_PAUSES: Final = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64)
_WINDOWS_IN_USE: Final = (32, 33)  # ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION
MISSING: Final = (errno.ENOENT, errno.ENOTDIR)
FULL: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
DENIED: Final = (errno.EACCES, errno.EPERM, errno.EROFS)


class FileFault(Fault):
    """A Fault that names its file. `error` is what the system said, if it was the system that refused."""

    error: OSError | None = None


def is_in_use(error: OSError) -> bool:
    return error.errno == errno.EBUSY or getattr(error, "winerror", None) in _WINDOWS_IN_USE


def cause_of(error: OSError) -> Fault:
    """The system's error, with a remedy where there is one."""
    if is_in_use(error):
        return Fault("Another program, perhaps a virus scanner, holds it open. Close that, or try again.")
    match error.errno:
        case code if code in MISSING:
            return Fault("There is no such file or folder. Check the path.")
        case code if code in FULL:
            return Fault("The disk is full. Make room, or save elsewhere.")
        case code if code in DENIED:
            return Fault("Permission is denied. Change the permissions, or use another place.")
        case errno.EISDIR:
            return Fault("It is a folder. Name a file.")
        case errno.ENAMETOOLONG:
            return Fault("The name is too long. Use a shorter one.")
    return Fault("The system says: {reason}.", reason=error.strerror or error)


def retrying(action: Callable[[], T]) -> T:
    """Tries again for a moment if access is denied, as Windows says while a scanner or an indexer holds a file."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _check_regular(mode: int) -> None:
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(mode):
        raise Fault("It is a pipe or a device. Name an ordinary file.")


def read_bytes(path: Path, limit: int) -> bytes:
    """Raises OSError if the system refuses, and a Fault for what is not an ordinary file within the limit."""
    status = path.stat()
    _check_regular(status.st_mode)  # before opening: a pipe would wait for ever
    if status.st_size > limit:
        raise Fault("It is larger than the limit of {limit} MiB. Check that it is the right file.", limit=limit // MIB)
    with retrying(lambda: path.open("rb")) if sys.platform == "win32" else path.open("rb") as file:
        return file.read(limit)


def replace(path: Path, content: bytes) -> None:
    """Writes beside the file, syncs and renames, following a link. Call it inside `locked(path)`."""
    target, mode = Path(os.path.realpath(path)), None
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
        _check_regular(mode)
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    # Hidden, and the same each time, so that the next write clears what a kill has left.
    temporary = target.with_name(f".samurai-{zlib.crc32(os.fsencode(target.name)):08x}.tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # some file systems have no permissions
                    temporary.chmod(stat.S_IMODE(mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        retrying(lambda: temporary.replace(target))
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    with suppress(OSError), ExitStack() as opened:  # Windows cannot open a folder
        opened.callback(os.close, folder := os.open(target.parent, os.O_RDONLY))
        os.fsync(folder)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other programs from writing in this file's folder. The system frees the lock when its holder dies."""
    import filelock  # here, so that a command which only reads does not wait for it

    lock_path = Path(os.path.realpath(path)).parent / ".samurai.lock"
    lock_path.parent.stat()  # filelock would make a missing folder
    try:
        lock = filelock.FileLock(lock_path).acquire(LOCK_TIMEOUT, poll_interval=0.005)
    except filelock.Timeout:
        raise Fault("Another program is busy saving in the same folder. Close it, or try again.") from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # whoever waits for it notices, and makes another; on Windows filelock does this
                lock_path.unlink()


@contextmanager
def _naming_the_file(failure: FileFault) -> Iterator[None]:
    try:
        yield
    except FileFault:
        raise
    except (OSError, Fault) as error:
        failure.error = error if isinstance(error, OSError) else None
        failure.values["cause"] = cause_of(error) if isinstance(error, OSError) else error
        raise failure from None


def reading(path: Path) -> AbstractContextManager[None]:
    """Turns whatever goes wrong inside into one Fault that names the file."""
    return _naming_the_file(FileFault("{file} cannot be opened. {cause}", file=path))


def writing(path: Path) -> AbstractContextManager[None]:
    return _naming_the_file(FileFault("{file} cannot be written. {cause}", file=path))
