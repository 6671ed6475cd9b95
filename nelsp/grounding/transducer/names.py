"""Finds the types that listed names have in the training examples."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from nelsp.errors import InputError
from nelsp.grounding.text import split_words
from nelsp.grounding.transducer.examples import Name
from nelsp.grounding.transducer.signatures import Meaning, Signature
from nelsp.translators.queries.funql_terms import Term

Phrases = dict[Signature, set[tuple[str, ...]]]


def name_phrases(names: Sequence[Name], meanings: Iterable[Meaning]) -> Phrases:
    """The phrases of each constant: those that are listed, and its own spelling."""
    seen: dict[str, set[Term]] = defaultdict(set)
    places: dict[tuple[str, int], set[str]] = defaultdict(set)
    for part in (part for meaning in meanings for part in meaning.parts()):
        if part.signature.body.is_constant:
            seen[part.signature.type].add(part.signature.body)
        for position, arg in enumerate(part.signature.body.args):
            places[part.signature.body.head, position].add(arg.head)

    listed: dict[str, set[Term]] = defaultdict(set)
    for name in names:
        if isinstance(name.within, str):
            listed[name.within].add(name.constant)
    renamed = {kind: _same_type(kind, constants, seen) for kind, constants in listed.items()}

    phrases: Phrases = {Signature(kind, c): set() for kind in seen for c in seen[kind]}
    for name in names:
        if isinstance(name.within, str):
            kinds = renamed[name.within]
        else:
            kinds = places[name.within.head, name.within.args.index(name.constant)] & seen.keys()
        for kind in kinds:
            phrases.setdefault(Signature(kind, name.constant), set()).add(name.words)
    if names and not any(phrases.values()):
        raise InputError("no listed name has a type or a function that the examples use")
    for signature, known in phrases.items():
        if spelling := split_words(signature.body.head):
            known.add(spelling)
    return phrases


def _same_type(kind: str, constants: set[Term], seen: dict[str, set[Term]]) -> set[str]:
    """A list's type among the examples' types, which may be called otherwise or be inferred."""
    if kind in seen:
        return {kind}
    overlaps = {
        other: len(constants & seen[other]) / len(constants | seen[other]) for other in seen
    }
    best = max(sorted(overlaps), key=overlaps.__getitem__, default=None)
    shared = best is not None and 2 * len(constants & seen[best]) > len(seen[best])
    return {best} if best is not None and shared else set()
