"""Results go to stdout; warnings and progress go to stderr."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nelsp.errors import InputError
from nelsp.executive.results.plain_data import plain_data

FAILURE = 1
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: object) -> None:
    print(_printable(text))


def warn(text: object) -> None:
    print(_printable(text), file=sys.stderr)


def say_json(result: object) -> None:
    print(json.dumps(plain_data(result)))


def write_report(path: Path, html: str) -> None:
    try:
        path.write_text(html, "utf-8")
    except OSError as error:
        raise InputError(error.strerror or str(error), source=str(path)) from None


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work done and the total. Shown only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(_printable(description)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _printable(text: object) -> str:
    """With paths below the working folder cut short, and nothing that a terminal would obey."""
    here = re.escape(str(Path.cwd()) + os.sep)
    shortened = re.sub(rf"(?<![^\s\[(]){here}", "", str(text))
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), shortened)
