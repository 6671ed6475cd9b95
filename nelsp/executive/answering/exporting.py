"""Writes all that a knowledge base accepts in another notation."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from nelsp.executive.entities.names import name_key
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Constant, Entity, Formula
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.statements.postulates import Postulates
from nelsp.store.records import SourceKind, Standing, Style
from nelsp.translators.notations import notation_named
from nelsp.translators.writers.cited_facts import CitedFact, literals, write_csv
from nelsp.translators.writers.nltk_logic import write_nltk
from nelsp.translators.writers.prolog_program import write_prolog
from nelsp.translators.writers.smtlib_script import write_smtlib
from nelsp.translators.writers.statements import Statement
from nelsp.translators.writers.theory_text import write_sets, write_theory
from nelsp.translators.writers.tptp import write_tptp
from nelsp.translators.writers.turtle import write_turtle

_FOR_PROVERS: dict[str, Callable[[Iterable[Statement], Iterable[str]], str]] = {
    "tptp": write_tptp,
    "smtlib": write_smtlib,
    "prolog": write_prolog,
    "nltk": write_nltk,
}


def export(memory: Memory, *, to: str) -> str:
    """The background theories and the accepted statements. Comments say what is left out."""
    notation = notation_named(to, ("fol", "sets", *_FOR_PROVERS, "turtle", "csv"))
    if notation in ("turtle", "csv"):
        facts, remarks = _cited_facts(memory)
        return write_csv(facts) if notation == "csv" else write_turtle(facts, remarks)
    theory = memory.theory
    names, equations, remarks = _names(memory, merge=notation in _FOR_PROVERS)
    statements = [Statement(equation) for equation in equations if notation != "prolog"]
    formulas = []
    for _, record in memory.tables.sentences_with(Standing.ACCEPTED, Standing.UNCHECKED):
        formula = stored_formula(record.formula or "")
        formula = f.substitute(formula, {e: names.get(e, e) for e in f.entities(formula)})
        formulas.append(formula)
        statements.append(Statement(formula, record.text if record.text != str(formula) else ""))
    remarks += _not_believed(memory)
    if not theory.classical:
        remarks.append("nelsp applies these rules only forwards. A classical prover finds more.")

    if notation == "fol":
        return write_theory(statements, remarks, theory.vocabulary) + "\n"
    if notation == "sets":
        return write_sets(statements, remarks) + "\n"
    meanings = _postulates(formulas, theory.vocabulary)
    statements += (Statement(postulate, "By the meaning of its words") for postulate in meanings)
    return _FOR_PROVERS[notation](statements, remarks) + "\n"


def _cited_facts(memory: Memory) -> tuple[list[CitedFact], list[str]]:
    """The facts about particular things, and remarks on names and on what is left out."""
    names, _, remarks = _names(memory, merge=True)
    facts, sources = list[CitedFact](), {source.id: source for source in memory.tables.sources()}
    for _, record in memory.tables.sentences_with(Standing.ACCEPTED, Standing.UNCHECKED):
        formula, source = stored_formula(record.formula or ""), sources[record.source]
        formula = f.substitute(formula, {e: names.get(e, e) for e in f.entities(formula)})
        found, is_all = literals(formula)
        place = record.file or source.name, record.line
        facts += (CitedFact(atom, holds, record.text, *place) for atom, holds in found)
        if not is_all and source.kind is not SourceKind.BACKGROUND:
            extent = " in part" if found else ""
            remarks.append(f"Left out{extent}, as it is no plain fact: {record.text}")
    return facts, [*remarks, *_not_believed(memory)]


def _not_believed(memory: Memory) -> Iterator[str]:
    for standing in (Standing.DISPUTED, Standing.LIKELY):
        records = memory.tables.sentences_with(standing)
        yield from (f"Left out, as it is {standing}: {record.text}" for _, record in records)


def _names(
    memory: Memory, *, merge: bool
) -> tuple[dict[Entity, Constant | Entity], list[Formula], list[str]]:
    """One name for each thing, equations for its other names, and remarks on both.

    Prolog has no equality, so for provers the things that an equation joins must merge.
    """
    spellings: dict[Entity, dict[str, str]] = defaultdict(dict)
    things: dict[Entity, Entity] = {}
    for _, mention in memory.tables.mentions():
        thing = memory.theory.representative(mention.entity) if merge else mention.entity
        things[mention.entity] = thing
        if mention.style is not Style.INDEFINITE and mention.entity.named:
            spellings[thing].setdefault(name_key(mention.name), mention.name)
    chosen: dict[Entity, Constant] = {}
    equations: list[Formula] = []
    remarks, taken = [], Counter(key for names in spellings.values() for key in names)
    bearers: dict[str, int] = defaultdict(int)
    for thing, names in spellings.items():
        (key, name), *others = names.items()
        key = name if merge else key  # A prover tells 'Co' from 'CO', but a theory file does not.
        bearers[key] += 1
        while bearers[key] > 1 and name_key(f"{name} ({bearers[key]})") in taken:
            bearers[key] += 1
        chosen[thing] = Constant(name if bearers[key] == 1 else f"{name} ({bearers[key]})")
        if bearers[key] > 1:
            remarks.append(f"{chosen[thing].name} is another {name}.")
        if others:
            remarks.append(
                f"{chosen[thing].name} is also called {', '.join(n for _, n in others)}."
            )
        own = (other for other_key, other in others if taken[other_key] == 1)
        equations += (f.Compare("=", chosen[thing], Constant(other)) for other in own)
    named = {entity: chosen.get(thing, thing) for entity, thing in things.items()}
    return named, equations, remarks


def _postulates(formulas: list[Formula], vocabulary: Vocabulary) -> Iterator[Formula]:
    """The meaning postulates, computed anew: the cached ones depend on past questions."""
    postulates = Postulates()
    for formula in formulas:
        needed = postulates.needed_by(formula, vocabulary)
        formulas += needed
        yield from needed
