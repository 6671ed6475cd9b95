"""Says what a thing or a kind of thing is, in the words of the sentence that defines it."""

from collections.abc import Callable
from itertools import islice

from nelsp.executive.answering.constructions import MAX_DEFINING
from nelsp.executive.answering.settling import settled
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.results.types import Answer
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.language.composition.phrases import phrases_for
from nelsp.language.model import english_model
from nelsp.language.reference.descriptions import WORD_LABELS
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Entity
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name, split_predicate
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.verdicts import Status, Verdict
from nelsp.store.texts import Texts
from nelsp.translators.plain import to_first_order

LATEST_DEFINITIONS = 2_000
"""A definition that mentions a particular thing is looked for in so many of the last sentences."""
_OPENING = 50


def kinds(
    memory: Memory, thing: Entity, show: Presenter, reading: str, fits: Callable[[str], bool] = bool
) -> Answer | None:
    """For "What is X?": the phrases of the first sentence that gives it a noun that `fits`."""
    theory, classes = memory.theory, english_model().classes
    thing = theory.representative(thing)
    for number in islice((n for n in theory.about.get(thing, ()) if n > 0), MAX_DEFINING):
        found, text = {}, memory.tables.sentence(number).text
        for atom in f.conjuncts(theory.premises[number].formula):
            match atom:
                case f.Compare("=", Entity() as same, Quantity() as size) if same == thing:
                    proofs = settled(memory, atom).proofs
                    return show.settled(Verdict(Status.FOUND, (size,), proofs), reading)
            if isinstance(atom, f.Atom) and atom.args[:1] == (thing,):
                concept, roles = split_predicate(atom.predicate)
                is_noun = (roles, len(atom.args)) in (([], 1), (["of"], 2))
                noun = concept.rpartition(".")[2]
                phrases = phrases_for(noun, text, classes) if is_noun and fits(noun) else []
                name = show.value(thing).text
                phrases = [p for p in phrases if _bare(p) != _bare(name)]
                if phrases:
                    # "The clergyman Jo Lee" has the kind as a title, but "a song by Jo Lee" not.
                    is_title = phrases[0].lower().endswith(f"{noun.split('_')[-1]} {name}".lower())
                    phrase = phrases[0][: -len(name) - 1] if is_title else phrases[0]
                    found[f.Symbol(phrase)] = settled(memory, atom).proofs
        if shown := {phrase: proofs[0] for phrase, proofs in found.items() if proofs}:
            return show.settled(Verdict(Status.FOUND, (*shown,), (*shown.values(),)), reading)
    return None


def _bare(phrase: str) -> str:
    return phrase.lower().removeprefix("the ")


def definition(memory: Memory, question: Form) -> Answer | None:
    """For "What is a wren?": what the first rule about all wrens says that they are."""
    named = [node for node in question.nodes() if node.concept() not in (None, "be")]
    if len(named) != 1 or named[0].without(*WORD_LABELS).edges:
        return None
    asked = to_first_order(question, memory.theory.vocabulary)
    if not isinstance(asked, f.Which) or not isinstance(noun := f.conjuncts(asked.body)[0], f.Atom):
        return None
    theory, classes = memory.theory, english_model().classes
    numbers = [n for n in theory.rules_on(atom_key(noun)) if n > 0 and n not in theory.background]
    # The theory lists a rule by its words only if it mentions no particular thing.
    latest = Texts(memory.tables.connection).latest(0, LATEST_DEFINITIONS)
    numbers += (n for n, _, text in latest if noun.predicate[:-1] in concept_name(text[:_OPENING]))
    for number in sorted({*numbers})[:MAX_DEFINING]:
        record, found = memory.tables.sentence(number), {}
        for claim, kind in _classifications(stored_formula(record.formula or "true"), asked):
            phrases = phrases_for(kind, record.text, classes, whole=True)
            if phrases and (verdict := settled(memory, claim)).status is Status.YES:
                # The subject may have the same noun, as in "Nerve cells are cells that ...".
                later = (p for p in phrases if not record.text.lower().startswith(p.lower()))
                found[f.Symbol(next(later, phrases[-1]))] = verdict.proofs[0]
        if found:
            verdict = Verdict(Status.FOUND, (*found,), (*found.values(),))
            return Presenter(memory, {}).settled(verdict, str(question))
    return None


def _classifications(statement: f.Formula, asked: f.Which) -> list[tuple[f.ForAll, str]]:
    """Each rule that puts just the things that are asked about in a kind, with its noun."""
    found = []
    for rule in f.conjuncts(statement):
        match rule:
            case f.ForAll((thing,), f.Implies(condition, said)):
                if {*f.conjuncts(condition)} != {*f.conjuncts(f.instance(asked, (thing,)))}:
                    continue
                for atom in f.conjuncts(said.body if isinstance(said, f.Exists) else said):
                    if isinstance(atom, f.Atom) and atom.args[:1] == (thing,):
                        body = f.exists([v for v in f.free_variables(atom) if v != thing], atom)
                        claim = f.ForAll((thing,), f.Implies(condition, body), rule.generic)
                        found.append((claim, atom.predicate.removesuffix(".of")))
    return found
