"""The `nelsp` command. It imports next to nothing until it is ready for Ctrl-C."""

import atexit
import gc
import sys

INTERRUPTED = 130


def main() -> None:
    atexit.register(gc.freeze)  # Python would otherwise scan every object once more as it ends.
    try:
        from nelsp.executive.workspace.garbage import seldom_collected

        with seldom_collected():  # Start-up makes many objects, and hardly any garbage.
            from nelsp.cli.commands import run

            run()
    except BaseException as error:
        if _is_interruption(error):
            sys.exit(INTERRUPTED)
        raise


def _is_interruption(error: BaseException | None) -> bool:
    """Python wraps a Ctrl-C in another error if it comes while a class or an extension is made."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None
