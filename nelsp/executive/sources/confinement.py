"""Runs the parser of a packed format in a process of its own, within limits of time and memory."""

from collections.abc import Callable
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import AnyStr, TypeVar
from zipfile import BadZipFile, ZipFile

from nelsp.errors import BackendError, InputError
from nelsp.files import faults_of
from nelsp.workers import Confined, LimitExceeded

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_MEGABYTES = 1_500
MAX_SECONDS = 120
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
"""How the older Office formats start, and also the newer ones when they are encrypted."""

_Result = TypeVar("_Result")


def require_extra(extra: str, module: str, path: Path) -> None:
    if find_spec(module) is None:
        reason = f"reading it needs the extra named {extra}: pip install 'nelsp[{extra}]'"
        raise InputError(reason, source=str(path))


def parse_confined(parse: Callable[[AnyStr], _Result], data: AnyStr, path: Path) -> _Result:
    """A few bytes of a PDF or a ZIP archive can unpack to gigabytes, or keep a parser busy."""
    try:
        with faults_of(path), Confined(seconds=MAX_SECONDS, megabytes=MAX_MEGABYTES) as process:
            return process.call(parse, data)
    except LimitExceeded as error:
        raise InputError(f"reading it {error}; split it", source=str(path)) from None
    except BackendError as error:  # A compiled parser ends its process when memory runs out.
        raise InputError(f"it is damaged or too large: {error}", source=str(path)) from None


def check_archive(data: bytes, suffix: str) -> None:
    """Refuses what is no Office file of this kind, or is too large once unpacked."""
    if data.startswith(_OFFICE_CONTAINER):
        reason = f"it has a password or is in an older format; save it as {suffix} without one"
        raise InputError(reason)
    try:
        size = sum(member.file_size for member in ZipFile(BytesIO(data)).infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        raise InputError(f"it is damaged, or is no {suffix} file") from None
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB; split it")
