"""Learns the meaning of an undefined relation from the known facts about its arguments.

If "abut" is only used of pairs that are known to border each other, it means "border". A meaning is
stored as a source of its own, linked to the sentences that it was learned from, so that it is
forgotten with them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial

from nelsp.executive.results.citations import Citations
from nelsp.executive.results.types import Sentence
from nelsp.executive.session.documents import Corpus
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.files import checked_text
from nelsp.grounding.words.relations import LearnedRelation, Pair, learn_relation
from nelsp.language.words.morphology import analyses
from nelsp.logic import formulas as f
from nelsp.logic.entries import Entry, Statements
from nelsp.logic.theory_files import TheoryFile
from nelsp.logic.vocabulary import concept_name
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.prover import Prover
from nelsp.store.records import SourceKind, Standing

_FEWEST_USES = 4
"""A word with fewer uses cannot reach the needed probability, so it is not examined."""
_X, _Y = f.Variable("x"), f.Variable("y")


@dataclass(frozen=True)
class LearnedMeaning:
    """The predicate `word` means `concept`, with its two arguments swapped if `reversed`."""

    word: str
    concept: str
    reversed: bool
    probability: float
    source: str
    """The name under which it is stored, for `forget`."""
    evidence: tuple[Sentence, ...]
    """The uses of the word, and the facts that bear them out."""

    def __str__(self) -> str:
        word, concept = (name.replace(".", " ") for name in (self.word, self.concept))
        order = ", the other way round" if self.reversed else ""
        return f'"{word}" means {concept}{order} (probability {min(self.probability, 0.99):.2f})'


def infer_meanings(
    corpus: Corpus, words: Iterable[str] | None = None
) -> tuple[LearnedMeaning, ...]:
    """Weighs all undefined words, or only these, and returns the meanings that now stand.

    A stored meaning that the facts no longer bear out is dropped.
    """
    facts = _Facts(corpus.memory)
    wanted = None if words is None else _concepts([words] if isinstance(words, str) else words)
    closure = cache(partial(_closure, corpus.memory))
    weighed = {
        word: _weigh(closure, facts, word)
        for word in facts.stated
        if wanted is None or wanted & {word, *word.split(".")}
    }
    citations = Citations(corpus.tables)
    meanings = []
    for word, found in weighed.items():
        if found:
            meanings.append(_store(corpus, *found, citations))
        elif (old := corpus.tables.source(_source(word))) and old.kind is SourceKind.LEARNED:
            corpus.forget(old)
    return tuple(meanings)


class _Facts:
    """The binary facts that accepted sentences state directly, without the learned meanings."""

    def __init__(self, memory: Memory) -> None:
        self.stated: dict[str, set[Pair]] = defaultdict(set)
        self.defined: set[str] = set()
        """The predicates of rules that hold for any two things."""
        self.said_of: dict[f.Term, set[str]] = defaultdict(set)
        parsed = memory.part(_parsed_formulas)
        learned = {s.id for s in memory.tables.sources() if s.kind is SourceKind.LEARNED}
        for number, record in memory.tables.sentences_with(Standing.ACCEPTED, Standing.UNCHECKED):
            if record.formula and record.source not in learned:
                if number not in parsed:
                    parsed[number] = stored_formula(record.formula)
                for part in f.conjuncts(parsed[number]):
                    self._add(part)

    def _add(self, part: f.Formula) -> None:
        match part:
            case f.Atom(predicate, (_, _) as pair):
                self.stated[predicate].add(pair)
                for thing in pair:
                    self.said_of[thing].add(predicate)
            case f.ForAll((_, _, *_) as variables):
                atoms = f.parts_of(part, f.Atom)
                self.defined.update(a.predicate for a in atoms if set(a.args) <= set(variables))


def _parsed_formulas(_: Memory) -> dict[int, f.Formula]:
    return {}


def _closure(memory: Memory, formula: f.Formula) -> dict[Pair, Proof] | None:
    """All the pairs that satisfy it, or None if the budget ran out."""
    prover = Prover(memory.theory)
    pairs = prover.solve((_X, _Y), formula, defaults=False)
    return None if prover.undecided else pairs


def _weigh(
    closure: Callable[[f.Formula], dict[Pair, Proof] | None], facts: _Facts, word: str
) -> tuple[LearnedRelation, set[int]] | None:
    """The word's meaning, with the statements that it rests on."""
    # In an open world, a use is evidence only if something else is known of both arguments.
    informative = {p for p in facts.stated[word] if all(facts.said_of[t] - {word} for t in p)}
    if word in facts.defined or len(informative) < _FEWEST_USES:
        return None
    # The candidate meanings (Jones's "scene") are the other relations of those arguments. The
    # prover is asked only for the ones that are stated of one of the pairs.
    scene = {name for pair in informative for thing in pair for name in facts.said_of[thing]} - {
        word
    }
    either_way = informative | {pair[::-1] for pair in informative}
    known: dict[str, dict[Pair, Proof]] = {}
    for name in sorted(scene):
        pairs = closure(f.Atom(name, (_X, _Y))) if facts.stated[name] & either_way else {}
        if pairs is None:
            return None
        known[name] = pairs
    if not any(known.values()):
        return None
    said, denied = closure(f.Atom(word, (_X, _Y))), closure(f.Not(f.Atom(word, (_X, _Y))))
    if said is None or denied is None:
        return None
    uninformative = facts.stated[word] - informative
    uses = {pair: proof for pair, proof in said.items() if pair not in uninformative}
    found = learn_relation(word, uses, denied.keys(), {n: p.keys() for n, p in known.items()})
    if found is None:
        return None
    borne_out = (known[found.relation].get(p[::-1] if found.reversed else p) for p in uses)
    proofs = (*uses.values(), *filter(None, borne_out))
    return found, {number for proof in proofs for number in proof.statements() if number > 0}


def _store(
    corpus: Corpus, found: LearnedRelation, supports: set[int], citations: Citations
) -> LearnedMeaning:
    evidence = (citations.sentence(n) for n in sorted(supports) if not citations.is_background(n))
    name = _source(found.word)
    meaning = LearnedMeaning(
        found.word, found.relation, found.reversed, found.probability, name, tuple(evidence)
    )
    # A source's digest covers its texts and line numbers, so each rule gets its own line.
    entries = (Entry(rule, str(meaning), "", line) for line, rule in enumerate(found.rules, 1))
    corpus.load(TheoryFile(Statements(entries)), name, SourceKind.LEARNED)
    source = corpus.tables.source(name)
    assert source
    for number, _ in corpus.tables.sentences_of(source.id):
        corpus.tables.link(number, supports)
    return meaning


def _source(word: str) -> str:
    return f"learned meaning of {word}"


def _concepts(words: Iterable[str]) -> set[str]:
    """What each word may spell, inflected or not."""
    spelled = {checked_text(word).strip().lower() for word in words}
    lemmas = {analysis.concept for word in spelled for analysis in analyses(word)}
    return lemmas | {".".join(word.split()) for word in spelled} | set(map(concept_name, spelled))
