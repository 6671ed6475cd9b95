"""Conditions, exceptions and frames: the parts without which the rest of a clause need not hold."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.prepositions import preposition
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import NEGATIONS, Detail, Place, Walk
from nelsp.language.meanings import Edges
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import kind_of
from nelsp.logic.vocabulary import CONTEXT, concept_name

_LONGEST_ATTRIBUTION = 7
_AUXILIARIES = ("aux", "aux:pass", "cop")
_ADDED = ("acl:relcl", "advcl", "conj", "parataxis")
_GENERAL = {("det", "every"), ("det", "generic")}
_BOUND = ("they", "them", "their", "he", "him", "his", "she", "her", "he/she")
_BOUND_IF_SINGULAR = ("it", "its")
_INVERTING = ("had", "should", "were")
_WOULD = frozenset((",", "would", "could", "might", "will"))
_POINTING = ("this", "that", "it", "which")


class Qualifier(NamedTuple):
    node: Node
    words: str
    rule: str = ""
    """if, unless or only_if, for a condition that gives a rule."""


def qualifiers(walk: Walk, clause: Node, *, is_past: bool) -> Iterator[Qualifier]:
    for child in clause.children:
        if walk.is_asked_in(child):
            continue
        is_adjunct = child.relation.startswith(("advcl", "advmod", "obl", "parataxis", "dep"))
        is_adjunct |= child.relation == "obj" and child.start < clause.start  # "Pending approval,"
        if is_adjunct and (found := _qualifier(walk, clause, child, is_past)):
            yield found


def _qualifier(walk: Walk, clause: Node, child: Node, is_past: bool) -> Qualifier | None:
    if words := walk.opening(child, "framing"):
        return Qualifier(child, words)
    if child.relation == "advmod" and not child.first("advcl"):
        return None
    if child.relation.startswith("obl"):
        return _frame(walk, clause, child)
    if child.relation == "parataxis" and is_report(walk, child):
        return Qualifier(child, "")
    words = max(walk.opening(child, "conditional"), walk.opening(child, "sufficient"), key=len)
    is_timed = words in ("when", "once", "where", "until", "till")
    is_over = is_past or "VBD" in (verb.tag for verb in (child, *child.all(*_AUXILIARIES)))
    if words and not (is_over and is_timed) and not _is_giving(child, clause):
        if (before := walk.token_before(child)) in ("only", "even", "except"):
            words = f"{before} {words}"
        rule = "if" if words in walk.classes["sufficient"] else walk.classes["rules"].get(words, "")
        return Qualifier(child, words, rule)
    words = child.phrase("mark")
    is_contrast = words == "while" and "," in (walk.token_before(child), walk.token_after(child))
    # "Police are asking for help after lead was stolen" has no condition.
    is_fact = is_past or is_contrast or (words == "after" and is_over)
    if words in ("while", "after", "before") and child.subject and not is_fact:
        return Qualifier(child, words)
    first = min(child.below(), key=lambda node: (node.relation == "punct", node.start))
    if first.word in _INVERTING and child.subject and first is not child:
        return Qualifier(child, "if")  # "Had she come, ..."
    return None


def _is_giving(verb: Node, clause: Node) -> bool:
    """As in "The dam opened in 1950, providing power". After "may", it can be a condition."""
    is_plain = verb.word == "providing" and verb.first("obj") and not verb.first("ccomp", "mark")
    has_clause = any(node.subject or node.tag in ("VBZ", "VBP") for node in verb.below())
    is_rule = any(aux.tag == "MD" for aux in clause.all("aux")) or clause.tag[0] == "J"
    return bool(is_plain) and not (has_clause or is_rule)


def _frame(walk: Walk, clause: Node, phrase: Node) -> Qualifier | None:
    words = preposition(walk, phrase)
    if words not in ("in", "under", "within", "by", "on", "with") or phrase.kind is Kind.TIME:
        return None
    noun = walk.lemma(phrase.word.split()[-1], "NNS" if phrase.is_plural else "NN")
    opens = phrase.start < (clause.subject or clause).start
    if noun not in walk.classes["frames"] or (
        words in ("by", "on", "with") and noun not in ("condition", "exception")
    ):
        return None
    return Qualifier(phrase, words) if opens or noun not in walk.classes["opening_frames"] else None


def is_report(walk: Walk, clause: Node) -> bool:
    """As "she said" is, after or inside what she said."""
    is_verb = clause.is_verb and walk.lemma(clause.word, clause.tag) in walk.classes["reporting"]
    return is_verb and not clause.first("ccomp", "obj", "xcomp")


def names_speaker(walk: Walk, clause: Node) -> bool:
    return any(
        is_report(walk, child) or walk.opening(child, "framing")
        for child in clause.all("parataxis", "obl", "advcl")
    )


def qualified(walk: Walk, found: list[Qualifier], body: Edges, place: Place, main: Node) -> Edges:
    """A rule for one plain condition. Otherwise the clause holds only in a context."""
    inside = place.restricting()
    walk.heeded += (qualifier.node for qualifier in found)
    if len(found) == 1 and found[0].rule and walk.detail is Detail.FULL:
        condition = _clause_of(found[0])
        if condition.subject and condition.is_clause and place.asserted:
            return _rule(walk, found[0].rule, condition, body, inside, main)
    edges: Edges = ()
    for qualifier in found:
        node, label = _clause_of(qualifier), concept_name(qualifier.words)
        if not qualifier.words:
            return walk.clause(node, place._replace(asserted=False), extra=(("content", body),))

        def read(node: Node, label: str = label) -> Edges:
            if not node.is_clause:
                return (("content", (("type", label), ("arg2", walk.nominal(node, inside)))),)
            said = walk.clause(node, inside, given=not node.subject, without=_marks(node))
            return (("content", (("type", label), ("content", said))),)

        edges += walk.attempted(node, inside, read)
        if qualifier.rule and walk.detail < Detail.FULL:
            edges += tuple(e for mark in node.all("mark") for e in walk.left_out(mark, Place()))
    return in_context(edges, body)


def _rule(walk: Walk, kind: str, condition: Node, body: Edges, inside: Place, main: Node) -> Edges:
    """A condition on "they" restricts the subject: "Staff get a bonus if they sign"."""
    label, subject = body[0]
    is_general = label == "arg1" and isinstance(subject, tuple) and _GENERAL & {*subject}
    bound = bound_words(main, condition)
    walk.gaps |= bound if is_general else set()
    if condition.subject and main.subject and main.subject.word in _BOUND + _BOUND_IF_SINGULAR:
        walk.antecedents.add(condition.subject)
    said = walk.clause(condition, inside, without=_marks(condition))
    walk.gaps -= bound
    said = said if kind == "if" else _denied(said)
    if is_general and bound and isinstance(subject, tuple):
        restricted = ((label, (*subject, ("such", said))), *body[1:])
        return restricted + (("not", "yes"),) * (kind == "only_if")
    parts = ("if", said), ("then", _denied(body) if kind == "only_if" else body)
    return parts if condition.start < main.start else parts[::-1]


def bound_words(main: Node, condition: Node) -> set[Node]:
    """Those that can stand for the subject of the main clause."""
    if (subject := main.subject) is None or subject.kind is not Kind.WORD or subject.tag[0] != "N":
        return set()
    words = _BOUND if subject.is_plural else _BOUND + _BOUND_IF_SINGULAR
    return {
        node
        for node in condition.below()
        if node.word in words or (node.word == subject.word and node.phrase("det") == "the")
    }


def _denied(clause: Edges) -> Edges:
    """The negation stands above any quantifier in the clause."""
    return ("and", clause), ("not", "yes")


def in_context(edges: Edges, body: Edges) -> Edges:
    """The body holds only under the conditions that the edges give, or under unknown ones."""
    return ("type", CONTEXT), ("arg1", "context"), *edges, ("content", body)


def _clause_of(qualifier: Qualifier) -> Node:
    """In "provided that it rains", a parser may take "provided" for the head."""
    node = qualifier.node
    is_opener = node.word in qualifier.words.split()
    return (node.first("ccomp", "advcl", "obj", "obl") or node) if is_opener else node


def _marks(clause: Node) -> list[Node]:
    return [child for child in clause.all("advmod") if child.tag == "WRB" or child.word == "once"]


def opens_with_condition(sentence: Analysed) -> bool:
    """As in "Had she come, ..." and "Were it to rain, ..."."""
    is_statement = sentence.text.rstrip("\"'”’) ").endswith((".", "!"))
    return (
        is_statement
        and sentence.lower[0] in _INVERTING
        and not _WOULD.isdisjoint(sentence.lower[1:])
    )


def has_two_heads(root: Node) -> bool:
    """ "An insulin blocking drug" is a drug, and "a drug blocking insulin" is one too."""
    verb = root.first("acl")
    noun = verb.first("obj") if verb and verb.tag == "VBG" and verb.start == root.end else None
    is_bare = noun is not None and noun.tag == "NN" and noun.kind is Kind.WORD and not noun.children
    return is_bare and root.tag == "NN" and kind_of(root.word) not in ("person", "group")


def retraction(root: Node, classes: WordClasses) -> Node | None:
    """A clause such as "..., which is false" or "..., but that is not true"."""
    for clause in root.below():
        is_added = clause.is_clause and clause.relation.startswith(_ADDED)
        if is_added and (not clause.subject or clause.subject.word in _POINTING):
            words = {node.word for node in (clause, *clause.all("advmod", "xcomp", "amod"))}
            is_denied = not words.isdisjoint(NEGATIONS) and not words.isdisjoint(classes["truths"])
            if is_denied or not words.isdisjoint(classes["retractions"]):
                return clause
    return None


def attribution(sentence: Analysed, classes: WordClasses) -> int | None:
    """Where the verb is in a last or inset ", the lawsuit claims" or ", said Ann"."""
    lower = sentence.lower
    commas = [n for n, word in enumerate(lower) if word in (",", "–", "—")]
    for left, right in pairwise((*commas, len(lower))):
        if not 2 < right - left <= _LONGEST_ATTRIBUTION or lower[left + 1] in (
            "and",
            "but",
            "which",
            "who",
        ):
            continue
        if (
            tagged(lower[right - 1], "VBD").concept in classes["reporting"]
            and "to" not in lower[left:right]
        ):
            is_noun = sentence.analysis.tags[right - 2] in ("DT", "JJ", "PRP$", "POS", "IN", "CD")
            if not is_noun and lower[right - 1] not in ("state", "states"):
                return right - 1
        if lower[left + 1] in ("said", "says"):
            return left + 1
    return None


def refuse_unheeded(walk: Walk, root: Node) -> None:
    """A parser may put a condition anywhere, so each one in the words must be in the meaning."""
    if clause := retraction(root, walk.classes):
        raise walk.unclear(clause, "{} may take back the rest")
    if has_two_heads(root):
        raise NotUnderstood("it is unclear which noun is the main one")
    relatives = [node for node in walk.passed if node.relation == "acl:relcl"]
    spans = [(start - 1, end) for start, end in (n.extent() for n in (*walk.heeded, *relatives))]
    spans += ((node.start, node.end) for node in root.below() if node.kind is Kind.NAME)
    verb = attribution(walk.sentence, walk.classes)
    if verb is not None and verb != root.start and not any(a <= verb < b for a, b in spans):
        raise NotUnderstood("it is only reported")
    if opens_with_condition(walk.sentence) and not any(a <= 0 < b for a, b in spans):
        raise NotUnderstood(f"it is unclear what '{walk.sentence.lower[0]}' applies to")
    for n in range(len(walk.sentence.lower)):
        phrase = next(walk.phrases_at(n, "restrictions"), None)
        if phrase and not any(start <= n < end for start, end in spans):
            raise NotUnderstood(f"it is unclear what '{phrase}' applies to")
