"""The interactive shell: its prompt, history and completion."""

import re
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import nelsp
from nelsp.cli.conversation import HELP, Conversation
from nelsp.cli.options import STDIN, Logic, OptionalKb, input_text
from nelsp.cli.output import say, warn
from nelsp.errors import NelspError

if TYPE_CHECKING:
    from nelsp.knowledge_base import KnowledgeBase


def shell(kb: OptionalKb = None, logic: Logic = None) -> None:
    """Type statements and questions. Without --kb, nothing is kept."""
    with nelsp.KnowledgeBase(kb, logic=logic) as base:
        conversation = Conversation(base)
        typed = _prompted(base, conversation) if sys.stdin.isatty() else None
        for line in map(str.strip, typed or input_text(STDIN).split("\n")):
            if line == "/quit":
                return
            try:
                for reply in conversation.respond(line) if line else ():
                    say(reply)
            except NelspError as error:
                warn(error)
            except KeyboardInterrupt:
                if not typed:
                    raise
                warn("Stopped.")


def _prompted(base: "KnowledgeBase", conversation: Conversation) -> Iterator[str]:
    from platformdirs import user_state_path
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import Completer, Completion
    from prompt_toolkit.document import Document
    from prompt_toolkit.history import FileHistory

    class Names(Completer):
        def get_completions(self, document: Document, _: object) -> Iterator[Completion]:
            commands = [*conversation.commands, "/quit"]
            for text, length in _completions(document.text_before_cursor, base.names, commands):
                yield Completion(text, -length)

    history = FileHistory(user_state_path("nelsp", ensure_exists=True) / "history")
    session: PromptSession[str] = PromptSession(
        "> ", history=history, completer=Names(), complete_while_typing=False
    )
    warn(HELP)
    while True:
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _completions(
    typed: str, names: Callable[[str], tuple[str, ...]], commands: list[str]
) -> list[tuple[str, int]]:
    """Each with the length of what it replaces. A name may have begun a few words back."""
    if re.fullmatch(r"/\w*", typed):
        return [(command, len(typed)) for command in commands if command.startswith(typed)]
    for word in list(re.finditer(r"\S+", typed))[-4:]:
        if found := names(start := typed[word.start() :]):
            return [(name, len(start)) for name in found]
    return []
