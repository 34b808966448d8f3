"""Text as editors save it, the limit on its size, and writing a file safely."""

import codecs
import contextlib
import errno
import itertools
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

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16's, which it starts with.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_PLAIN_TEXT = {
    "{\\rtf": "rich text (RTF)",
    "%PDF-": "a PDF",
    "PK\x03\x04": "a zip archive or an office document",
    "\xd0\xcf\x11\xe0": "an office document",
    "\x1f\x8b": "a gzip archive",
}


def check_size(size: int) -> None:
    if size > MOST_CHARACTERS:
        raise FormatError(f"The text is too long: the limit is {MOST_CHARACTERS >> 20} MiB.")


def as_text(given: str | bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and drop any byte order mark."""
    if not isinstance(given, str | bytes | bytearray):
        raise FormatError(f"Expected text or bytes, not {shown(given)}.")
    check_size(len(given))
    start = given[:20] if isinstance(given, str) else given[:20].decode("latin-1")
    for signature, kind in _NOT_PLAIN_TEXT.items():
        if start.startswith(signature):
            raise FormatError(f"This is {kind}, not plain text. Save it again as plain text.")
    return (given if isinstance(given, str) else _decoded(given)).lstrip("\ufeff")


def _decoded(data: bytes) -> str:
    if encoding := _wide_encoding(bytes(data[:400])):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            raise FormatError(
                f"Byte {error.start}: this is not text, or its {encoding.upper()} is cut off."
            ) from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 4:  # With no mark, UTF-16 shows in every other byte.
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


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
