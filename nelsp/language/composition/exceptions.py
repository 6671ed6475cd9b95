"""Exceptions to a quantifier: "all employees except interns", and "only directors"."""

from collections.abc import Iterable
from dataclasses import replace

from nelsp.errors import NotUnderstood
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import EVERY, Node, heads_in
from nelsp.language.composition.walk import NEGATIONS, Walk
from nelsp.language.meanings import Edges
from nelsp.language.syntax.sentence import Analysed

EXCEPT = "except"
"""The relation of an excepted phrase to its quantified noun, and the label of its edge."""
_EXCLUSIVE = ("only", "alone", "solely", "exclusively")
_QUANTIFIERS = (*EVERY, "any", "no")
_NOT: Edges = (("not", "yes"),)
_LONGEST_PHRASE = 4


def attach_exceptions(sentence: Analysed, root: Node, classes: WordClasses) -> None:
    """Puts an excepted phrase under the one quantified noun, wherever the parser has put it."""
    lower, openers = sentence.lower, classes.openers("exceptions")
    spans = [
        (start, end)
        for start in range(len(lower))
        if lower[start] in openers
        for end in range(start + 1, start + _LONGEST_PHRASE + 1)
        if " ".join(lower[start:end]) in classes["exceptions"] and end < len(lower)
        if lower[start] != "but" or _ends_quantifier(lower[:start], classes)
    ]
    denials = [clause for clause in root.all("conj") if _only_denies(clause)]
    if not (spans or denials):
        return
    heads = heads_in(root)
    if spans:
        words = [node for node in heads if spans[-1][0] <= node.start < spans[-1][1]]
        first = next((node for node in heads if node.start == spans[-1][1]), None)
        excepted = first and _phrase_from(first, heads, spans[-1][1])
    else:
        # "Every province votes, but Esk does not."
        words, excepted = [*denials[0].children, denials[0]], denials[0].subject
        words = [word for word in words if word is not excepted]
    if excepted is None or excepted.is_clause or excepted.tag[0] != "N":
        return
    moved = {*words, *excepted.below()}
    nouns = [node for node in heads if node not in moved and _is_quantified(node, root, classes)]
    is_whole = all(child in moved for word in words for child in word.children)
    if len(nouns) != 1 or not is_whole or len({start for start, _ in spans}) > 1:
        return
    if spans and _follows_own_noun(spans[-1][0], nouns[0], heads, lower):
        return
    for node in (excepted, *words):
        heads[node].children.remove(node)
    for word in words:
        word.relation, word.children = "case", []
    excepted.children += words
    excepted.relation, excepted.doubt = EXCEPT, 0.0
    nouns[0].children.append(excepted)


def _ends_quantifier(words: tuple[str, ...], classes: WordClasses) -> bool:
    """As "everyone" and "every day" do."""
    is_pronoun = not {*words[-1:]}.isdisjoint((*classes["indefinites"], "one"))
    return is_pronoun or words[-2:-1] in (("every",), ("any",))


def _follows_own_noun(
    start: int, quantified: Node, nodes: Iterable[Node], lower: tuple[str, ...]
) -> bool:
    """As the exception does in "Goats eat plants other than ivy"."""
    noun = next((node for node in nodes if node.end == start and node.tag[0] == "N"), None)
    if noun is None or noun in quantified.below():
        return False
    is_kind = quantified.tag == "NNS" and not quantified.first("det")
    return lower[start] == "other" or (is_kind and noun.tag == "NNS")


def _only_denies(clause: Node) -> bool:
    rest = [c for c in clause.children if c.relation not in ("cc", "nsubj")]
    is_bare = len(rest) == 1 and rest[0].word in NEGATIONS and clause.phrase("cc") == "but"
    return is_bare and clause.word in ("do", "does", "did", "is", "are", "was", "were")


def _phrase_from(node: Node, heads: dict[Node, Node], start: int) -> Node:
    while node.relation in ("det", "amod", "compound") and heads[node].start >= start:
        if heads[node] not in heads:
            break
        node = heads[node]
    return node


def _is_quantified(node: Node, root: Node, classes: WordClasses) -> bool:
    if node not in root.children:
        return False
    word = classes["indefinites"].get(node.word, "").partition("_")[0]
    is_kind = node is root.subject and node.tag == "NNS" and not node.first("det", "nummod")
    return is_kind or word in _QUANTIFIERS or node.phrase("det") in _QUANTIFIERS


def with_exceptions(clause: Edges) -> list[Edges]:
    """The rule for all the others, and then the opposite for each exception."""
    for position, (label, phrase) in enumerate(clause):
        parts = [t for k, t in phrase if k == EXCEPT] if isinstance(phrase, tuple) else []
        if not (parts and isinstance(phrase, tuple)):
            continue

        def with_phrase(other: Edges, position: int = position, label: str = label) -> Edges:
            return (*clause[:position], (label, other), *clause[position + 1 :])

        if () in parts:
            raise NotUnderstood("it does not say what is excepted")
        kind = tuple(edge for edge in phrase if edge[0] != EXCEPT)
        tests = [(("type", "be"), ("arg2", part)) for part in parts]
        found = [with_phrase((*kind, *(("arg1_of", test + _NOT) for test in tests)))]
        is_denial = ("det", "no") in kind
        for part, test in zip(parts, tests, strict=True):
            if isinstance(part, tuple) and part[0][0] == "name":
                found.append(with_phrase(part) + (() if is_denial else _NOT))
            elif not is_denial:
                found.append(with_phrase((*kind, ("arg1_of", test))) + _NOT)
        return found
    return [clause]


def mark_exclusive(clause: Node, sentence: Analysed) -> None:
    """Gives the clause of "visited only Kell" an adverb, as visiting Kell does not bear it out.

    In the present tense, "only" before a subject gives a rule instead.
    """
    is_past = any(n.tag == "VBD" for n in (clause, *clause.all("aux", "aux:pass", "cop")))
    for noun in clause.all("obj", "obl", *("nsubj", "nsubj:pass") * is_past):
        is_thing = noun.kind in (Kind.NAME, Kind.WORD) and not noun.first("nummod")
        # Not so in "for only a week".
        is_thing &= noun.phrase("det") not in ("a", "an") or noun.relation != "obl"
        for adverb in (a for a in noun.all("advmod") if a.word in _EXCLUSIVE and is_thing):
            if sentence.lower[: adverb.start][-1:] != ("not",):
                clause.children.append(replace(adverb, word=f"only {noun.word}", children=[]))


def is_sole(walk: Walk, subject: Node) -> bool:
    """Whether "only" stands before a name or a bare plural."""
    start = subject.extent()[0]
    has_only = "only" in walk.sentence.lower[max(0, start - 1) : start + 1]
    is_bare = subject.tag == "NNS" and not subject.first("det", "nummod", "nmod:poss", "conj")
    is_plain = is_bare or (subject.kind is Kind.NAME and not subject.first("conj"))
    is_vague = any(child.word in walk.classes["vague"] for child in subject.children)
    return has_only and is_plain and not is_vague and "not" not in walk.sentence.lower[:start]


def only(subject: Edges, predicate: Edges) -> Edges:
    """Whatever the predicate is true of is the subject, or is of its kind."""
    whatever = (("arg1_of", predicate), ("det", "every"))
    return ("arg1", whatever), ("arg2", subject), ("type", "be")
