"""What a wh-question takes for granted of the thing that it names.

"Who founded Dorn?" supposes that Dorn was founded, so whoever started it founded it. These rules
are tried only if nothing else answers, and they are listed as assumptions.
"""

from collections.abc import Iterator

from nelsp.executive.answering.constructions import first_statements
from nelsp.executive.answering.wordings import OWNED, Wording, rule, wording, wordings_in
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.sorts import (
    FIRM_NOUNS,
    FIRM_WORDS,
    NEUTER,
    PERSON,
    Sort,
    is_place_name,
    name_words,
    noun_sort,
)
from nelsp.language.reference.traits import Traits
from nelsp.language.words.relatives import VERB, kind_of
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Constant, Entity, Formula, Symbol, Variable
from nelsp.logic.vocabulary import Signature, Vocabulary
from nelsp.reasoning.statements.theory import Theory

STAYS_MADE = "The question asks who made the thing, and not who makes it now."
IN_LIFETIME = "The question is about the lifetime of someone who has died."
_OF_ORGANIZATIONS = ("headquarters", "headquarter", "base")
_SERIES = ("series", "line", "range", "family", "brand", "type", "kind", "class", "model")


def presupposed_rules(theory: Theory, question: Formula | f.Which) -> Iterator[Formula]:
    for atom in f.parts_of(question, f.Atom) if isinstance(question, f.Which) else ():
        goal = _as_verb(atom, theory.vocabulary)
        thing = atom.args[goal.roles.index("arg2")] if goal and "arg2" in goal.roles else None
        if goal and isinstance(thing, Entity):
            rules = (*_looser_verbs(goal, theory), *_of_members(goal, thing, theory))
            for condition in rules:
                pair = (f.substitute(p, {Variable("arg2"): thing}) for p in (condition, goal.atom))
                yield rule(*pair, is_strict=False)


def presupposed_kinds(memory: Memory, question: Formula | f.Which) -> Iterator[f.Atom]:
    """Who asks where Dorn is based takes it for an organization. "By Ann" names a person."""
    if not isinstance(question, f.Which):
        return
    words = {goal.word for goal in wordings_in([question])}
    for thing in f.entities(question):
        yield from _firms(memory, question, thing)
        if not words.isdisjoint(_OF_ORGANIZATIONS):
            traits = traits_of(memory, thing)
            if traits.sort & Sort.GROUP and memory.theory.vocabulary.kinds.isdisjoint(traits.nouns):
                yield f.Atom("organization", (thing,))
        for fact in _facts(memory.theory, thing):
            noun, _, role = fact.predicate.rpartition(".")
            is_work = role == "by" or (role == "of" and not noun_sort(noun) & PERSON)
            maker = fact.args[1] if is_work and len(fact.args) == 2 else None
            if isinstance(maker, Entity) and traits_of(memory, maker).sort in PERSON:
                yield f.Atom("person", (maker,))


def looser_verbs(verb: str, vocabulary: Vocabulary) -> list[str]:
    pairs = (entry.partition("|") for entry in sorted(vocabulary.loosely))
    return [other for first, _, other in pairs if first == verb]


def past_sense(memory: Memory, question: Form) -> tuple[Form, str] | None:
    """A wh-question in the past tense, and why it may mean that although it says "is".

    So it is with "Who is the Dart made by?", and with "Who is Ann's husband?" once she has died.
    """
    nodes, vocabulary = list(question.nodes()), memory.theory.vocabulary
    asked = next((node for node in nodes if node.concept("det") == "which"), None)
    clauses = [node for node in nodes if node.has("arg1", "arg2")]
    if asked is None or len(clauses) != 1 or any(n.has("tense", "time", "count") for n in nodes):
        return None
    clause, verb = clauses[0], clauses[0].concept() or ""
    roles = {e.label for e in clause.edges if e.target in (asked, asked.variable)}
    first = next(edge.label for edge in clause.edges if edge.label in ("arg1", "arg2"))
    is_passive = first == "arg2" and verb != "be" and not asked.has("arg1_of")
    if is_passive and roles == {"arg1"} and _is_making(verb, vocabulary):
        reason = STAYS_MADE
    elif (is_passive or verb == "be") and "in" not in roles and _names_the_dead(memory, nodes):
        reason = IN_LIFETIME
    else:
        return None

    past = clause.adding(Edge("tense", Symbol("past")))
    return question.map_nodes(lambda n: past if n.variable == clause.variable else n), reason


def _firms(memory: Memory, question: f.Which, thing: Entity) -> Iterator[f.Atom]:
    """ "Which company made it?" takes its maker for one, unless that is of another kind."""
    atoms, vocabulary = f.parts_of(question, f.Atom), memory.theory.vocabulary
    asked = [
        a.predicate for a in atoms if a.predicate in FIRM_NOUNS and a.args == question.variables
    ]
    is_maker = any(_is_making(goal.word, vocabulary) for goal in wordings_in([question]))
    said = (x for s in first_statements(memory.theory, thing) for x in f.entities(s) if x.named)
    for other in dict.fromkeys(said if asked else ()):
        traits = traits_of(memory, other)
        is_named_so = any(FIRM_WORDS.intersection(name_words(n)[1:][-1:]) for n in traits.names)
        is_other = any(noun_sort(noun) in NEUTER for noun in traits.nouns)
        is_other |= any(map(is_place_name, traits.names)) or not traits.sort & Sort.GROUP
        if other != thing and (is_named_so or (is_maker and not is_other)):
            yield f.Atom(asked[0], (other,))


def _as_verb(atom: f.Atom, vocabulary: Vocabulary) -> Wording | None:
    """To ask for the founder of a thing is to ask who founded it."""
    said = wording(atom.predicate, len(atom.args))
    if said is None or said.roles != OWNED:
        return said
    stem = said.word[:-2] if said.word.endswith(("er", "or")) else ""
    verbs = (verb for verb in (stem, f"{stem}e") if looser_verbs(verb, vocabulary))
    return next((wording(f"past.{verb}", 2) for verb in verbs), None)


def _facts(theory: Theory, thing: Entity) -> Iterator[f.Atom]:
    """Those among the first statements about it that have it as their first argument."""
    parts = (part for said in first_statements(theory, thing) for part in f.conjuncts(said))
    return (part for part in parts if isinstance(part, f.Atom) and part.args[:1] == (thing,))


def traits_of(memory: Memory, thing: Entity) -> Traits:
    bearer, facts = memory.names.bearers.get(thing), _facts(memory.theory, thing)
    nouns = (fact.predicate.removeprefix("past.") for fact in facts if len(fact.args) == 1)
    return Traits(frozenset([bearer.name] if bearer else ()), frozenset(nouns))


def _is_making(verb: str, vocabulary: Vocabulary) -> bool:
    return verb == "make" or kind_of(verb, VERB) == "creation" or verb in vocabulary.once


def _names_the_dead(memory: Memory, nodes: list[Form]) -> bool:
    """Whether it names one person, whose death is among the first things said of them."""
    names = {e.target.name for n in nodes for e in n.edges if isinstance(e.target, Constant)}
    if len(names) != 1 or any(node.has("degree", "compare") for node in nodes):
        return False
    for thing in memory.resolver.bearers_of(*names):
        facts = [fact.predicate for fact in _facts(memory.theory, thing)]
        # An article says "was a poet" of the dead, and "is a former poet" of the living.
        nouns = (p for p in facts if p.count(".") < 2 and noun_sort(p.split(".")[-1]) in PERSON)
        was = next(nouns, "").startswith("past.") and _is_defined_in_the_past(memory, thing)
        if was or any(predicate.startswith("past.die.") for predicate in facts):
            return True
    return False


def _is_defined_in_the_past(memory: Memory, thing: Entity) -> bool:
    opening = memory.names.bearers[thing].opening
    return opening is not None and "is" not in memory.tables.sentence(opening).text.split()


def _looser_verbs(goal: Wording, theory: Theory) -> Iterator[Formula]:
    """Each known atom of such a verb that has the goal's roles. "It formed" is "it was formed"."""
    for verb in looser_verbs(goal.word, theory.vocabulary):
        predicates = theory.indexer.predicates_of(verb, theory.vocabulary)
        for known in filter(None, (wording(*predicate) for predicate in predicates)):
            roles = known.roles
            if verb in theory.vocabulary.ergative and "arg2" not in roles:
                roles = tuple("arg2" if role == "arg1" else role for role in roles)
            is_plain = len({*roles}) == len(roles) and known.tense in (goal.tense, "")
            if is_plain and {*goal.roles} <= {*roles}:
                yield f.Atom(known.predicate, tuple(map(Variable, roles)))


def _of_members(goal: Wording, thing: Entity, theory: Theory) -> Iterator[Formula]:
    """Who makes the trucks of a series of trucks makes the series."""
    if not _is_making(goal.word, theory.vocabulary):
        return
    verbs = (goal.word, *looser_verbs(goal.word, theory.vocabulary))
    for whole in _facts(theory, thing):
        if whole.predicate.removeprefix("past.").removesuffix(".of") in _SERIES and whole.args[1:]:
            for verb in verbs:
                event = f"{goal.tense}.{verb}" if goal.tense else verb
                made = f.Atom(Signature(event, goal.roles).predicate, goal.atom.args)
                yield f.And((whole, f.substitute(made, {Variable("arg2"): whole.args[1]})))
