"""The signs that a fact may not follow from its sentence, each with its size."""

from collections import Counter
from collections.abc import Iterator
from math import log, sqrt

from nelsp.executive.reading.fact_sites import Site
from nelsp.executive.reading.interpreting import unread_marks
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.reference.discourse import Reference
from nelsp.language.syntax.sentence import Analysed
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.vocabulary import TENSES

_REPEATABLE = {"manner", "in"}
_PREDICATES = ("gloss", "include", "between", "rank", "in", "of", "with")
_PREPOSITIONS = ("for", "to", "as", "by", "during", "from", "on", "at", "over", "about", "into")
_RELATIONS = ("conj", "appos", "compound", "acl", "acl:relcl", "advcl", "xcomp", "ccomp", "nmod")
Features = Iterator[tuple[str, float]]


def of_sentence(sentence: Analysed, root: Node, formula: Formula, *, in_article: bool) -> Features:
    yield "bias", 1
    yield "in an article", in_article
    yield "sentence length", log(len(sentence.lower))
    yield "sentence doubt", _risk(list(root.below()))
    yield "sentence in part", bool(unread_marks(formula))
    yield "no stop", not sentence.text.rstrip("\"'”’)").endswith(".")


def of_formula(fact: Formula) -> Features:
    atoms = f.parts_of(fact, f.Atom)
    roles = [Counter(atom.predicate.split(".")[1:]) for atom in atoms]
    yield "atoms", log(len(atoms) or 1)
    yield "rule", f.has_part(fact, f.ForAll) or f.has_part(fact, f.Implies)
    yield "denial", f.has_part(fact, f.Not)
    yield "repeated role", any(own[r] > 1 for own in roles for r in own.keys() - _REPEATABLE)
    yield "no object", any("arg1" in own for own in roles)
    yield "contents", log(1 + sum(own["content"] for own in roles))
    yield "reason", any("because" in own for own in roles)
    if isinstance(fact, f.Atom):
        word = next(part for part in fact.predicate.split(".") if part not in TENSES)
        yield "kind", len(fact.args) == 1
        yield f"predicate {word}", word in _PREDICATES
        yield "bare preposition", word in _PREPOSITIONS
        yield "bare adverb", word in ("manner", "described_as")


def of_site(site: Site, sentence: Analysed) -> Features:
    own = {*site.arcs, site.above[0]}
    start, end = site.nodes[0].start, site.nodes[-1].end
    words = sentence.lower[start:end]
    yield "own doubt", _risk(site.arcs)
    yield "doubt beside", _risk([c for node in own for c in node.children if c not in own])
    yield "doubt above", _risk(site.above)
    yield "depth", log(len(site.above))
    yield "arcs", log(1 + len(site.arcs))
    yield "width", log(len(words))
    yield "across a comma", not {",", ";", ":", "–", "—"}.isdisjoint(words)
    yield "across and", "and" in words
    yield "quoted", any(token.quoted for token in sentence.tokens[start:end])
    for relation in _RELATIONS:
        yield relation, any(node.relation == relation for node in site.arcs)
    lists = (node for node in own if node.relation == "conj" or node.first("conj"))
    yield "in a list of nouns", any(node.kind is Kind.WORD and not node.is_verb for node in lists)
    yield "under a copula", any(node.first("cop") for node in own) and len(site.arcs) > 1
    yield "by", any(node.phrase("case") == "by" for node in site.arcs)
    yield "date", any(node.kind is Kind.TIME for node in site.nodes)
    names = [node for node in site.nodes if node.kind is Kind.NAME]
    yield "name", bool(names)
    yield "name with pieces", any(n.first("compound", "flat", "amod", "nummod") for n in names)
    yield "thing without a word", site.has_unfound
    is_possessive = any(node.tag == "PRP$" for node in site.nodes)
    yield "possessive with rivals", is_possessive and any(r.rivals for r in site.references)
    yield from _of_references(site.references)


def _of_references(references: list[Reference]) -> Features:
    yield from ((f"refers by {reference.sort}", 1) for reference in references)
    yield "rivals", log(1 + max((reference.rivals for reference in references), default=0))
    yield "unnamed referent", not all(reference.is_named for reference in references)
    yield "far referent", not all(reference.is_near for reference in references)


def _risk(nodes: list[Node]) -> float:
    """The root of the doubts' sum, which grows with them as the odds of a mistake do."""
    return sqrt(sum(node.doubt for node in nodes))
