"""The table of commands. Each is one library call."""

import io
import sys

import typer

from nelsp.cli import (
    asking,
    inducing,
    parsing,
    reading,
    serving,
    shell,
    studying,
    training,
    translating,
    verifying,
    words,
)
from nelsp.cli.output import FAILURE, warn
from nelsp.errors import NelspError

app = typer.Typer(
    help="Read English into logic, and answer questions with proofs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    reading.read,
    reading.load,
    reading.forget,
    asking.ask,
    asking.query,
    verifying.verify,
    reading.correct,
    shell.shell,
    serving.mcp,
    studying.study,
    studying.read_all,
    inducing.induce,
    asking.check,
    asking.eval_,
    parsing.parse,
    parsing.generate,
    training.train,
    translating.translate,
    translating.export,
    words.learn_words,
    words.infer_meanings,
):
    app.command(command.__name__.strip("_").replace("_", "-"))(command)


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for what the locale cannot show
    try:
        app(prog_name="nelsp")
    except NelspError as error:
        warn(f"nelsp: {error}")
        sys.exit(FAILURE)
    except MemoryError:
        warn("nelsp: out of memory")
        sys.exit(FAILURE)
