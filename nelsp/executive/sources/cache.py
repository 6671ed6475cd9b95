"""Finds the files that nelsp keeps about a source in the user's cache."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from nelsp.errors import NelspError


def cache_file(location: str, suffix: str) -> Path:
    folder = Path(os.environ.get("NELSP_CACHE") or platformdirs.user_cache_dir("nelsp"))
    name = hashlib.sha256(os.fsencode(location)).hexdigest()[:24]
    path = folder.expanduser().absolute() / "sources" / f"{name}{suffix}"
    with cache_faults(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def shared_connection(uri: str) -> sqlite3.Connection:
    """A connection that several threads may use at once. Each statement commits by itself."""
    # From Python 3.12 on, two threads can be handed one cached statement, and so each other's rows.
    return sqlite3.connect(
        uri,
        uri=True,
        timeout=30,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=0,
    )


@contextmanager
def cache_faults(path: Path) -> Iterator[None]:
    """Reports a full disk, a read-only folder or a damaged file as the cache's fault."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise NelspError(
            f"cannot use the cache file {path}: {error}. NELSP_CACHE can name another folder"
        ) from None
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError):
            raise
        raise NelspError(f"the cache file {path} is damaged ({error}); delete it") from None
