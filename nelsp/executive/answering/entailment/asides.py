"""Adds to a tree what stands in brackets after a noun: a name, examples, a participle or dates.

The tokens of these are put after those of the sentence.
"""

import re
from dataclasses import replace

from nelsp.executive.answering.entailment import monotonicity, normalising, slots
from nelsp.executive.answering.entailment.phrases import (
    NAMELY,
    OBJECT,
    RELATIVE,
    SUBJECT,
    Link,
    Phrase,
)
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.tree import Node
from nelsp.language.model import english_model
from nelsp.language.syntax.sentence import Analysed, analysed
from nelsp.language.words.tokens import left_out, tokenize

SHORTEST_LIFE = 40
"""Two dates that are fewer years apart may be those of an office."""
_EXAMPLES = re.compile(r"(e\.g\.|for example|for instance|such as|including|like|especially),? ")
_OTHER_NAME = re.compile(
    r"(i\.e\.|that is|or|abbreviated|(\w+ly |also |often |sometimes )?(called|known as|termed)),? "
)
_PARTICIPLE = re.compile(r"((also|now|later|\w+ly) )?([a-z]+ed|found|made|built|written) \w")
_PART = re.compile(r"[^; ][^;]*")
_DAY = r"\d\d? [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d\d?, \d{4}"
_LIFE = re.compile(rf"(?:born |(?=.*[-–—]))(?P<born>{_DAY})(?: ?[-–—] ?(?P<died>{_DAY}))?")
_PLAIN = re.compile(r"""["“‘']?[^\W\d_][\w\s,'’"”/-]{1,150}""")


def with_asides(sentence: Analysed, root: Phrase) -> Analysed:
    nouns = {p.node.end: p for p in root.below() if not p.is_clause and p.node.tag[0] == "N"}
    own = sentence.tokens
    for start, end in left_out(sentence.text):
        before = sum(token.start < start for token in own)
        for part in _PART.finditer(sentence.text, start + 1, end - 1):
            life = _LIFE.fullmatch(sentence.text, *part.span())
            person = _person_before(root, before) if life and _is_life(life) else None
            if life and person:
                for frame, group in (("It was born on ", "born"), ("It died on ", "died")):
                    if life[group]:
                        sentence = _with_clause(sentence, person, frame, *life.span(group))
            elif noun := nouns.get(before):
                sentence = _with_part(sentence, noun, *part.span())
    return sentence


def _is_life(dates: re.Match[str]) -> bool:
    return not dates["died"] or int(dates["died"][-4:]) - int(dates["born"][-4:]) >= SHORTEST_LIFE


def _person_before(root: Phrase, place: int) -> Phrase | None:
    """The main subject, if only its titles stand between it and the brackets."""
    person = next((p for p in root.all(SUBJECT, OBJECT) if p.node is root.node.subject), None)
    if person is None or person.node.mark != "PER" or person.links or person.node.first("conj"):
        return None
    others = (p for title in person.same for p in title.below() if p is not person)
    is_alone = all(p.node.mark != "PER" or p in person.same for p in others)
    return person if is_alone and person.node.end <= place <= person.node.extent()[1] + 1 else None


def _with_part(sentence: Analysed, noun: Phrase, start: int, end: int) -> Analysed:
    text = sentence.text[start:end]
    opening = _EXAMPLES.match(text) or _OTHER_NAME.match(text)
    start += opening.end() if opening else 0
    if not _PLAIN.fullmatch(sentence.text, start, end):
        return sentence
    if not opening and _PARTICIPLE.match(text):
        return _with_clause(sentence, noun, "It is ", start, end)
    longer, root, others = _parsed(sentence, "It has ", start, end)
    if root.word != "has" or len(others) != 1 or others[0].relation != "obj":
        return sentence
    _add_phrase(noun, others[0], text, is_example=_EXAMPLES.match(text) is not None)
    return longer


def _with_clause(sentence: Analysed, noun: Phrase, frame: str, start: int, end: int) -> Analysed:
    longer, root, others = _parsed(sentence, frame, start, end)
    if not root.is_verb or root.word == "is":
        return sentence
    root.children, root.relation = others, "acl"
    noun.add(RELATIVE, normalising.clause(root, [Link("", noun)]))
    return longer


def _parsed(
    sentence: Analysed, frame: str, start: int, end: int
) -> tuple[Analysed, Node, list[Node]]:
    """A stretch of the text after the words of a frame: the sentence with its tokens, its tree, and
    the root's dependents but for the first two words."""
    tokens = tokenize(short := f"{frame}{sentence.text[start:end]}.")
    inner = analysed(short, tokens, lambda _: False)
    root, shift = repaired(inner, english_model().classes), start - len(frame)
    others = [child for child in root.children if child.start > 1]
    for node in root.below():
        node.start, node.end = node.start + len(sentence.tokens), node.end + len(sentence.tokens)
    moved = (token._replace(start=token.start + shift, end=token.end + shift) for token in tokens)
    tokens, lower = [*sentence.tokens, *moved], sentence.lower + inner.lower
    return replace(sentence, tokens=tokens, lower=lower), root, others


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
    is_other = other.determiner or other.links or slots.may_be_someone(other)
    if text.startswith("and ") or (text.startswith("or ") and is_other):
        return False
    if _OTHER_NAME.match(text) or not text[0].isalpha():
        return True
    if other.node.kind is not Kind.WORD:
        initials = "".join(word[0] for word in (*noun.modifying_words, *noun.head_words))
        return text.isupper() and initials.endswith(text.lower()[:2])
    is_person = noun.node.mark == "PER"
    is_alike = noun.node.is_plural == other.node.is_plural and not is_person
    is_phrase = bool(other.modifiers or other.links) or other.node.is_plural
    is_term = noun.is_name or noun.determiner != "the"  # not so in "the lease (draft version)"
    return bool(other.determiner) or (is_alike and is_phrase and is_term)
