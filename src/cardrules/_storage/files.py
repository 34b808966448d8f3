"""Text as editors save it, the limit on its size, and writing a file safely."""

import codecs
import contextlib
import errno
import itertools
import math
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cardrules._core.errors import FormatError, shown

MOST_CHARACTERS = 32 * 1024 * 1024
"""The most that is read or written: characters of text, or bytes."""

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
"""Where two of them fit equally well, the earlier one is meant."""


def check_size(size: int) -> None:
    if size > MOST_CHARACTERS:
        raise FormatError(f"The text is too long: the limit is {MOST_CHARACTERS >> 20} MiB.")


def as_text(given: str | bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and drop any byte order mark."""
    if not isinstance(given, str | bytes | bytearray):
        raise FormatError(f"Expected text or bytes, not {shown(given)}.")
    check_size(len(given))
    return (given if isinstance(given, str) else _decoded(given)).lstrip("\ufeff")


def _decoded(data: bytes) -> str:
    """The reading with the most ASCII in it, since all our formats are spelt in ASCII.

    The library's own choice suits prose, and misreads a file as short as ``a = "♠"``. So it is
    asked for every reading, however odd. No text holds a null, as UTF-16 read by the byte does.
    """
    from charset_normalizer import from_bytes  # Only here, since it is slow to import.

    data = data.removeprefix(codecs.BOM_UTF8)
    found = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    readings = map(str, sorted(found, key=lambda each: _ENCODINGS.index(each.encoding)))
    text = max((each for each in readings if "\0" not in each), key=_count_ascii, default="")
    if data and not _count_ascii(text):
        raise FormatError(
            "This is not text in UTF-8, UTF-16, UTF-32 or Windows-1252, or it is cut off or "
            "damaged. Save it again as plain text in UTF-8."
        )
    return text


def _count_ascii(text: str) -> int:
    return len(text.encode("ascii", "ignore"))


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The file's bytes. One past the limit is refused without being read to its end."""
    with Path(path).open("rb") as file:
        check_size(os.fstat(file.fileno()).st_size)
        data = bytearray()
        while chunk := file.read(1 << 16):  # A pipe has no size to ask for.
            data += chunk
            check_size(len(data))
    return bytes(data)


def write_file(path: str | os.PathLike[str], text: str) -> None:
    """Leave the old file or the whole new one, even if the disk fills or the power fails."""
    data = text.encode()
    check_size(len(data))
    given = Path(path)
    if given.exists() and not given.is_file():  # A pipe or a device must not be replaced.
        given.write_bytes(data)
        return
    with _target_of(path) as target:
        _replace(target, data)


def check_writable(path: Path) -> None:
    """Raise now the ``OSError`` that :func:`write_file` would, for want of a folder or a right."""
    if path.is_file() or not path.exists():
        with _target_of(path) as target:
            tempfile.TemporaryFile(dir=target.parent).close()


def holds_data(path: Path) -> bool:
    """Whether writing there would lose anything."""
    return path.is_file() and path.stat().st_size > 0


def unused_name(path: Path) -> Path:
    """For ``match.txt``, the first of ``match-1.txt``, ``match-2.txt`` and so on that is free."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextlib.contextmanager
def _target_of(path: str | os.PathLike[str]) -> Iterator[Path]:
    """The file behind any links, unless it is read-only. An error names ``path`` as given."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        yield target
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".cardrules-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    with contextlib.suppress(OSError):  # Windows and some mounts cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    """On macOS ``fsync`` leaves the data in the drive's cache, and only this request empties it."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:  # Some file systems, such as network ones, do not offer it.
            if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY):
                raise
    os.fsync(descriptor)
