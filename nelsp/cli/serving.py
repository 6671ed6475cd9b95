"""The command that serves a knowledge base to a language model."""

from importlib.util import find_spec
from typing import Annotated

import typer

import nelsp
from nelsp.cli.options import Kb, require
from nelsp.errors import InputError, NelspError

MAX_SECONDS = 3600


def mcp(
    kb: Kb,
    write: Annotated[bool, typer.Option("--write", help="Let it add and remove text.")] = False,
    seconds: Annotated[float, typer.Option(help="The time limit of each call.")] = 30,
) -> None:
    """Serve a knowledge base by the Model Context Protocol, on standard input and output."""
    if find_spec("mcp") is None:
        raise NelspError("the server needs the extra named mcp: pip install 'nelsp[mcp]'")
    if not 0 < seconds <= MAX_SECONDS:
        raise InputError(f"seconds must be more than 0 and at most {MAX_SECONDS}")
    if not write:
        require(kb)
    nelsp.KnowledgeBase(kb).close()  # A faulty file is named now, and not at the first call.
    from nelsp.cli.mcp_server import serve  # late: it needs the extra

    serve(kb.resolve(), write=write, seconds=seconds)
