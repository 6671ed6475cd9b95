"""Adds to a tree what stands in brackets after a noun: another name, examples, or a participle.

The tokens of these are put after those of the sentence.
"""

import re
from dataclasses import replace

from nelsp.executive.answering.entailment import monotonicity, normalising
from nelsp.executive.answering.entailment.phrases import NAMELY, RELATIVE, Link, Phrase
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.tree import Node
from nelsp.language.model import english_model
from nelsp.language.syntax.sentence import Analysed, analysed
from nelsp.language.words.tokens import left_out, tokenize

_EXAMPLES = re.compile(r"(e\.g\.|for example|for instance|such as|including|like|especially),? ")
_OTHER_NAME = re.compile(
    r"(i\.e\.|that is|or|abbreviated|(\w+ly |also |often |sometimes )?(called|known as|termed)),? "
)
_PARTICIPLE = re.compile(r"((also|now|later|\w+ly) )?([a-z]+ed|found|made|built|written) \w")
_PLAIN = re.compile(r"""["“‘']?[^\W\d_][\w\s,'’"”/-]{1,150}""")


def with_asides(sentence: Analysed, root: Phrase) -> Analysed:
    nouns = {p.node.end: p for p in root.below() if not p.is_clause and p.node.tag[0] == "N"}
    own = sentence.tokens
    for start, end in left_out(sentence.text):
        noun = nouns.get(sum(token.start < start for token in own))
        for part in re.finditer(r"[^; ][^;]*", sentence.text[start + 1 : end - 1]) if noun else ():
            sentence = (
                _added(sentence, noun, start + 1 + part.start(), part[0]) if noun else sentence
            )
    return sentence


def _added(sentence: Analysed, noun: Phrase, start: int, text: str) -> Analysed:
    opening = _EXAMPLES.match(text) or _OTHER_NAME.match(text)
    skipped = opening.end() if opening else 0
    is_clause = not opening and _PARTICIPLE.match(text) is not None
    frame = "It is " if is_clause else "It has "
    if not _PLAIN.fullmatch(words := text[skipped:]) or len(words.split()) > 20:
        return sentence
    tokens = tokenize(short := f"{frame}{words}.")
    inner = analysed(short, tokens, lambda _: False)
    root, shift = repaired(inner, english_model().classes), start + skipped - len(frame)
    others = [child for child in root.children if child.start > 1]
    is_noun = root.start == 1 and len(others) == 1 and others[0].relation == "obj"
    if not (root.is_verb and root.start > 1 if is_clause else is_noun):
        return sentence
    for node in root.below():
        node.start, node.end = node.start + len(sentence.tokens), node.end + len(sentence.tokens)
    if is_clause:
        root.children, root.relation = others, "acl"
        noun.add(RELATIVE, normalising.clause(root, [Link("", noun)]))
    else:
        _add_phrase(noun, others[0], text, is_example=_EXAMPLES.match(text) is not None)
    moved = (token._replace(start=token.start + shift, end=token.end + shift) for token in tokens)
    return replace(sentence, tokens=(*sentence.tokens, *moved), lower=sentence.lower + inner.lower)


def _add_phrase(noun: Phrase, node: Node, text: str, *, is_example: bool) -> None:
    other, is_list = normalising.nominal(node), node.first("conj") is not None
    if node.tag[0] != "N" or monotonicity.is_downward(other):
        return
    if is_example or (is_list and noun.node.is_plural and not noun.is_name):
        normalising.add_nominal(noun, "such as" if is_example else NAMELY, node)
    elif not is_list and _is_same(noun, other, text):
        noun.same.append(other)
        other.same.append(noun)
        other.is_aside = True


def _is_same(noun: Phrase, other: Phrase, text: str) -> bool:
    """Not so in "the mayor (Labour)", "Kell (Tolm)" and "Ann (finance)"."""
    if text.startswith("and "):
        return False
    if _OTHER_NAME.match(text) or not text[0].isalpha():
        return True
    if other.node.kind is not Kind.WORD:
        initials = "".join(word[0] for word in (*noun.modifying_words, *noun.head_words))
        return text.isupper() and initials.endswith(text.lower()[:2])
    is_person = noun.node.mark == "PER"
    is_alike = noun.node.is_plural == other.node.is_plural and not is_person
    is_phrase = bool(other.modifiers or other.links) or other.node.is_plural
    return bool(other.determiner) or (is_alike and is_phrase)
