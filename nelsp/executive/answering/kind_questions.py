"""Asks about a kind by asking about any one of it: "How many strings does a violin have?"."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from nelsp.executive.answering.constructions import first_statements
from nelsp.executive.results.types import Value
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.descriptions import WORD_LABELS, words_of
from nelsp.language.reference.traits import subject_of
from nelsp.language.words.relatives import NOUN, relatives
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Entity, Formula, Symbol
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.translators.plain import to_first_order

_ANY = "any "
_DUTIES = ("must", "may", "should")


def is_stand_in(value: Value) -> bool:
    """Whether it is the thing that stood for the kind, which answers nothing."""
    return value.text.startswith(_ANY)


@contextmanager
def about_any(memory: Memory, question: Form) -> Iterator[list[Form]]:
    """The question about each thing that stands for the kind in it, while there is one."""
    if (subject := _kind_in(question)) is None:
        yield []
        return
    any_one = Symbol(_ANY + " ".join(words_of(subject)))
    facts = _facts(memory, subject, any_one)
    things: list[Target] = [*_defined(memory, subject)]
    if any(isinstance(a, f.Atom) and memory.theory.rules_on(atom_key(a)) for a in facts):
        things.append(any_one)
    with memory.theory.assuming(facts if any_one in things else []):
        yield [_with_subject(question, subject, thing) for thing in things]


def _kind_in(question: Form) -> Form | None:
    """Its subject, but not in "Is there a violin?" or "Did a violin fall?".

    "Who must approve requests?" is about any request, so there another noun will do.
    """
    nodes = list(question.nodes())
    main = (question, *(part for node in nodes for part in node.targets("such")))
    clause = next((c for c in main if isinstance(c, Form) and c.has("arg1", "arg2")), None)
    subject = subject_of(clause) if clause else None
    is_timeless = clause and not clause.has("tense") and clause.concept() != "exist"
    if is_timeless and isinstance(subject, Form) and _is_bare(subject, "generic"):
        return subject
    is_wh = any(node.concept("det") == "which" for node in nodes)
    if is_wh and any(node.concept() in _DUTIES for node in nodes):
        return next((node for node in nodes if _is_bare(node, "generic", "the")), None)
    return None


def _is_bare(noun: Form, *determiners: str) -> bool:
    has_only_words = noun.has("type") and not noun.without("det", *WORD_LABELS).edges
    return has_only_words and noun.concept("det") in (None, *determiners)


def _facts(memory: Memory, subject: Form, thing: Symbol) -> list[Formula]:
    described = Form(subject.variable, (*subject.without("det").edges, Edge("name", thing)))
    said = to_first_order(described, memory.theory.vocabulary)
    return [] if isinstance(said, f.Which) else list(f.conjuncts(said))


def _defined(memory: Memory, subject: Form) -> Iterator[Entity]:
    """After "The lyre is an instrument", what is said of the lyre is said of lyres."""
    entry = relatives(subject.concept() or "", NOUN)
    for thing in memory.names.with_name(" ".join(("the", *words_of(subject)))) if entry else ():
        opening = f.conjuncts(next(first_statements(memory.theory, thing), f.TRUE))
        nouns = {a.predicate for a in opening if isinstance(a, f.Atom) and a.args == (thing,)}
        kinds = filter(None, (relatives(noun, NOUN) for noun in nouns - {subject.concept()}))
        is_defined = entry and any(k.implied and {*k.implied} < {*entry.implied} for k in kinds)
        if entry and is_defined and entry.kind not in ("person", "place"):
            yield thing


def _with_subject(node: Form, subject: Form, thing: Target) -> Form:
    def changed(target: Target) -> Target:
        if target is subject or target == subject.variable:
            return thing
        return _with_subject(target, subject, thing) if isinstance(target, Form) else target

    indices = tuple(index for index in node.indices if subject.variable not in index.variables)
    return replace(node.map_targets(changed), indices=indices)
