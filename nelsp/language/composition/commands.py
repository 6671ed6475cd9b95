"""Gives an instruction its subject: "Keep the lid shut" says that you should keep it shut."""

from dataclasses import replace

from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed

_OPENERS = ("please", "always", "never", "do", "not", "n't", "simply", "just", "also")
_OPENERS_IN_TURN = ("then", "first", "next", "now", "afterwards", "finally", "meanwhile")


def spell_out_command(verb: Node, sentence: Analysed, classes: WordClasses) -> None:
    if not _is_command(verb, sentence, classes):
        return
    is_denied = any(word.word in ("not", "n't", "never") for word in verb.all("advmod"))
    start = min(word.start for word in (verb, *verb.all("aux", "advmod")))
    added = replace(verb, start=start, end=start, doubt=0.0, children=[])
    subject = replace(added, word="you", tag="PRP", relation="nsubj")
    modal = replace(added, word="must" if is_denied else "should", tag="MD", relation="aux")
    rest = (child for child in verb.children if child.relation != "aux")
    verb.children = sorted((subject, modal, *rest), key=lambda child: child.start)


def _is_command(verb: Node, sentence: Analysed, classes: WordClasses) -> bool:
    """ "Suppose that ..." and "See page 4" ask for nothing that could be done or left undone."""
    if verb.tag != "VB" or verb.subject or not sentence.text.rstrip().endswith((".", "!")):
        return False
    if verb.word in classes["supposing"] or verb.first("mark", "expl", "ccomp"):
        return False
    if any(child.word == "me" for child in verb.children):
        return False
    before = (child for child in verb.children if child.start < verb.start)
    openers = (*_OPENERS, *_OPENERS_IN_TURN)
    is_first = all(c.word in openers or c.relation in ("advcl", "obl") for c in before)
    return is_first and verb.first("obj", "obl", "obl:unmarked") is not None
