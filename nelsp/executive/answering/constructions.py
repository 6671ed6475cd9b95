"""The rules that lead to the construction of a question from others with the same words.

Like those of rewordings.py, they are made for one question. A generic one is listed as an
assumption of the answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice

from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.executive.answering.wordings import (
    ITSELF,
    OWNED,
    Wording,
    has_stated_rule,
    rule,
    wording,
    wordings_in,
)
from nelsp.language.words.dictionary import inflections
from nelsp.language.words.morphology import dictionary_analyses
from nelsp.language.words.relatives import VERB, relatives
from nelsp.language.words.valency import governs
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.logic.limits import PERMISSIONS, PROVISOS, is_limit
from nelsp.logic.quantities import Quantity
from nelsp.logic.syntax import parse_formula
from nelsp.logic.vocabulary import GIVEN, Signature, Vocabulary, signature_of, split_predicate
from nelsp.reasoning.statements.theory import Theory
from nelsp.translators.normal.conditions import OF_A_FIGURE, ON_TERMS
from nelsp.translators.normal.times import CHANGES

MAX_DEFINING = 25
"""What kind of thing something is, is looked for in so many of the first statements about it."""
_ALSO_ANSWERED_BY = {
    "in": ("at", "on", "throughout", "across"),
    "time": ("during", "within"),
    "manner": ("with", "by", "through", "via"),
}
"""For "Where?", "When?" and "How?"."""
_MOTIONS = ("go", "move", "return", "send", "emigrate", "relocate")
"""With these, as with WordNet's verbs of motion, "Where?" may ask where to."""
_PARTICLES = ("up", "down", "out", "off", "away", "back", "over", "together")
_IS_MOMENT = "not_before(u, c) & not_after(u, d) & c <= d"
_ORDERS = {
    "before": ("after(u, t)", f"not_after(t, b) & {_IS_MOMENT} & b < c"),
    "after": ("before(u, t)", f"not_before(t, a) & {_IS_MOMENT} & a > d"),
    "during": (f"not_before(t, a) & not_after(t, b) & {_IS_MOMENT} & a >= d & b <= c",),
}
"""What puts one time before another, after it or around it. docs/logic.md explains the bounds."""


def strict_rules(theory: Theory, question: Formula | f.Which) -> list[Formula]:
    atoms, vocabulary = f.parts_of(question, f.Atom), theory.vocabulary
    rules = [found for atom in atoms for found in _time_orders(atom)]
    for atom in atoms:
        if goal := wording(atom.predicate, len(atom.args)):
            is_asked = [_is_only_asked(term, atoms) for term in atom.args]
            asked = {role for role, is_so in zip(goal.roles, is_asked, strict=True) if is_so}
            rules += _wider_place(goal, vocabulary) if "in" not in asked else ()
            rules += (*_other_voice(goal, vocabulary), *_along_scale(goal, theory))
            rules += _negative_prefix(goal, theory)
            rules += (*_participle(goal), *_without_office(atom, goal, theory))
            if isinstance(question, f.Which):
                wanted = (
                    r for r, t in zip(goal.roles, atom.args, strict=True) if t in question.variables
                )
                rules += (*_other_roles(goal, asked), *_other_place(goal, {*wanted}, vocabulary))
            else:
                rules += _unlimited(goal)
    if not any(size.unit for size in f.parts_of(question, Quantity)):
        rules += [r for goal in wordings_in([question, *rules]) for r in _on_terms(goal, theory)]
    rules += within_limits(theory, question) if isinstance(question, f.Which) else ()
    return rules + list(_measure_of_part(atoms, vocabulary))


def generic_rules(
    theory: Theory, question: Formula | f.Which, open_goals: Iterable[Formula]
) -> Iterator[Formula]:
    asked = wordings_in([question])
    for goal in dict.fromkeys((*asked, *wordings_in(open_goals))):
        yield from _compound(goal)
        yield from _with_particle(goal, theory)
        yield from _value_reached(goal, theory)
    atoms = f.parts_of(question, f.Atom)
    for atom in atoms if isinstance(question, f.Exists) else ():
        # "A poet is buried here" may be said of one who was a poet.
        is_described = isinstance(atom.args[0], Variable) and not _is_only_asked(
            atom.args[0], atoms
        )
        noun = wording(atom.predicate, len(atom.args))
        if is_described and noun and noun.roles == ITSELF and not noun.tense:
            yield from _other_tense(noun)
    if not any(goal.tense == "past" for goal in asked):
        return
    if isinstance(question, f.Which):
        yield from (found for goal in asked for found in _other_tense(goal))
    else:
        # "All guests sang" is about those who were guests then.
        said = (x for thing in f.entities(question) for x in first_statements(theory, thing))
        for state in wordings_in(said):
            present = wording(state.predicate.removeprefix("past."), len(state.atom.args))
            if state.tense == "past" and present and present not in asked:
                yield from _other_tense(present)


def first_statements(theory: Theory, thing: f.Entity) -> Iterator[Formula]:
    numbers = (
        number for number in theory.about.get(theory.representative(thing), ()) if number > 0
    )
    first = [*islice(numbers, MAX_DEFINING)]  # The caller may load more of them meanwhile.
    return (theory.premises[number].formula for number in first)


def things_near(theory: Theory, question: Formula | f.Which, steps: int = 3) -> list[f.Entity]:
    """Its own, those in the first statements about these, and so on."""
    found = dict.fromkeys(f.entities(question))
    for _ in range(steps):
        said = [x for thing in [*found][:MAX_DEFINING] for x in first_statements(theory, thing)]
        found |= dict.fromkeys(thing for formula in said for thing in f.entities(formula))
    return [*found][:MAX_DEFINING]


def _is_only_asked(term: f.Term, atoms: Iterable[f.Atom]) -> bool:
    return isinstance(term, Variable) and sum(term in atom.args for atom in atoms) == 1


def _time_orders(goal: f.Atom) -> Iterator[Formula]:
    if len(goal.args) == 2 and all(isinstance(term, Variable) for term in goal.args):
        for condition in _ORDERS.get(goal.predicate, ()):
            conclusion = f.Atom(goal.predicate, (Variable("t"), Variable("u")))
            closed = parse_formula(f"exists t u a b c d. {condition}")
            assert isinstance(closed, f.Exists)
            yield rule(closed.body, conclusion, is_strict=True)


def _wider_place(goal: Wording, vocabulary: Vocabulary) -> Iterator[Formula]:
    """Who died in Paris died in France. But "Where did she die?" asks only for the place itself."""
    if goal.word in vocabulary.located and goal.roles.count("in") == 1:
        inner, outer = Variable("inner"), Variable("in")
        is_at = "at" not in goal.roles and not governs(goal.word, "at")
        for stated in (goal.atom, *[goal.with_role("in", "at")] * is_at):
            parts = f.substitute(stated, {outer: inner}), f.Atom("in", (inner, outer))
            yield rule(f.And(parts), goal.atom, is_strict=True)


def _other_voice(goal: Wording, vocabulary: Vocabulary) -> Iterator[Formula]:
    """A shop that was opened in 1990 opened then."""
    is_intransitive = goal.roles[0] == "arg1" and {"arg2", "of"}.isdisjoint(goal.roles)
    if goal.word in vocabulary.ergative and is_intransitive:
        yield rule(goal.with_role("arg1", "arg2"), goal.atom, is_strict=True)


def _other_roles(goal: Wording, asked: set[str]) -> Iterator[Formula]:
    """ "At the mill" says where, and "by train" how. "Took an hour" says how long."""
    entry = relatives(goal.word, VERB)
    is_motion = goal.word in _MOTIONS or (entry is not None and entry.kind == "motion")
    for role in sorted(asked):
        for other in _ALSO_ANSWERED_BY.get(role, ()) + ("to",) * (is_motion and role == "in"):
            if (
                other not in goal.roles
                and goal.roles.count(role) == 1
                and not governs(goal.word, other)
            ):
                yield rule(goal.with_role(role, other), goal.atom, is_strict=True)
    if goal.word == "in" and "arg2" in asked:
        at = f.Atom(goal.predicate.replace("in", "at"), goal.atom.args)
        yield rule(at, goal.atom, is_strict=True)
    # "Took an hour", "rose 12%"
    for role, unit in (("for", "seconds"), *[("by", "%")] * (goal.word in CHANGES)):
        if role in asked and "arg2" not in goal.roles:
            is_such = f.Compare(">", Variable(role), Quantity(Fraction(0), unit))
            yield rule(f.And((goal.with_role(role, "arg2"), is_such)), goal.atom, is_strict=True)


def _other_place(goal: Wording, asked: set[str], vocabulary: Vocabulary) -> Iterator[Formula]:
    """ "On which island did she die?" also finds one that she died in."""
    if goal.word in vocabulary.located and "in" not in goal.roles:
        for role in sorted(asked & {"on", "at"}):
            if not governs(goal.word, role):
                yield rule(goal.with_role(role, "in"), goal.atom, is_strict=True)


def _unlimited(goal: Wording) -> Iterator[Formula]:
    """Who may not smoke may not smoke in the yard. The rule serves only to deny the question."""
    limits = [role for role in goal.roles if is_limit(goal.tense, goal.word, role)]
    for size in range(1, len(limits) + 1) if len({*goal.roles}) == len(goal.roles) else ():
        for dropped in combinations(limits, size):
            if kept := tuple(role for role in goal.roles if role not in dropped):
                predicate = Signature(split_predicate(goal.predicate)[0], kept).predicate
                shorter = f.Atom(predicate, tuple(map(Variable, kept)))
                yield rule(goal.atom, shorter, is_strict=True)


def _longer(goal: Wording, theory: Theory) -> Iterator[tuple[Wording, set[str]]]:
    """The theory's wordings of the same word that have further roles, each with those."""
    known = theory.indexer.predicates_of(goal.word, theory.vocabulary)
    for other in filter(None, (wording(*predicate) for predicate in known)):
        is_alike = other.tense == goal.tense or {other.tense, goal.tense} == {*PERMISSIONS}
        if is_alike and {*goal.roles} < {*other.roles} and len({*other.roles}) == len(other.roles):
            yield other, {*other.roles} - {*goal.roles}


def within_limits(theory: Theory, question: f.Which) -> Iterator[Formula]:
    """ "Where may guests park?" is answered by where they may park on Sundays."""
    for goal in wordings_in([question]):
        for other, further in _longer(goal, theory):
            is_limited = any(is_limit(other.tense, other.word, role) for role in further)
            if is_limited and further.isdisjoint((*PROVISOS, GIVEN, "arg2")):
                yield rule(other.atom, goal.atom, is_strict=True)


def _on_terms(goal: Wording, theory: Theory) -> Iterator[Formula]:
    """ "How much does it weigh on Mars?" has the terms of a figure, though it has no figure."""
    for other, further in _longer(goal, theory) if {*goal.roles} & {*OF_A_FIGURE} else ():
        # What is open on Fridays until nine is open on Fridays.
        is_hours = "time" in goal.roles and {GIVEN} < further <= {GIVEN, "since", "until"}
        if is_hours or further in ({GIVEN}, {GIVEN, "extent"}, {GIVEN, "at"}, {GIVEN, "every"}):
            yield rule(
                f.substitute(other.atom, {Variable(GIVEN): ON_TERMS}), goal.atom, is_strict=True
            )


def _measure_of_part(atoms: Sequence[f.Atom], vocabulary: Vocabulary) -> Iterator[Formula]:
    """In "How thick is the wall at the top?", a parser takes the wall to be at the top."""
    size, thing = Variable("size"), Variable("thing")
    for place in (a for a in atoms if a.predicate == "at" and isinstance(a.args[-1], f.Entity)):
        for measure in (a for a in atoms if a.args[1:] == place.args[:1]):
            word, _, ending = measure.predicate.partition(".")
            words = [w for w, scale in vocabulary.scales.items() if scale.attribute == word]
            said = f.Atom("at", (thing, place.args[1])), f.Atom(measure.predicate, (size, thing))
            for adjective in [word] if ending == "degree" else words:
                state = f"{adjective}.at.extent.{GIVEN}", (thing, place.args[1], size, ON_TERMS)
                yield rule(f.Atom(*state), f.And(said), is_strict=True)


def _negative_prefix(goal: Wording, theory: Theory) -> Iterator[Formula]:
    """What is non-coastal is not coastal."""
    word = f"non_{goal.word}"
    if (
        goal.predicate == goal.word
        and (word, 1) in theory.indexer.predicates_of(word, theory.vocabulary)
        and goal.roles == ITSELF
    ):
        yield rule(f.Atom(word, goal.atom.args), f.Not(goal.atom), is_strict=True)


def _participle(goal: Wording) -> Iterator[Formula]:
    """ "Is licensed" may be read as a passive or as an adjective."""
    prefix = f"{goal.tense}." if goal.tense else ""
    if goal.roles == ITSELF:
        verbs = (a.concept for a in dictionary_analyses(goal.word) if a.category == "V[part]")
        for verb in (verb for verb in verbs if verb != goal.word):
            yield rule(f.Atom(f"{prefix}{verb}.arg2", goal.atom.args), goal.atom, is_strict=True)
    elif goal.roles[0] == "arg2" and len(goal.roles) < 3 and "of" not in goal.roles:
        forms = inflections(goal.word)
        for word in forms.get("VBN") or forms.get("VBD", ()):
            predicate = ".".join((prefix + word, *goal.roles[1:]))
            if word != goal.word:
                state = f.Atom(predicate, goal.atom.args)
                yield rule(state, goal.atom, is_strict=True)
                if not goal.tense:
                    yield rule(f.Not(state), f.Not(goal.atom), is_strict=True)


def _without_office(asked: f.Atom, goal: Wording, theory: Theory) -> Iterator[Formula]:
    """Who was elected mayor was elected, though no other content can be left out."""
    things = f.entities(asked) if goal.word in word_class("appointing") else ()
    said = (
        part for thing in things for x in first_statements(theory, thing) for part in f.conjuncts(x)
    )
    for fact in (part for part in said if isinstance(part, f.Atom)):
        whole = signature_of(fact.predicate, len(fact.args))
        if whole and whole.event == split_predicate(goal.predicate)[0]:
            fillers = dict(zip(whole.roles, fact.args, strict=True))
            if {*goal.roles, "content"} <= {*fillers}:
                shorter = f.Atom(goal.predicate, tuple(fillers[role] for role in goal.roles))
                yield f.Implies(fact, shorter)


def _compound(goal: Wording) -> Iterator[Formula]:
    """A scientist who is marine is a marine scientist."""
    first, _, rest = goal.word.partition("_")
    if rest and goal.roles == ITSELF:
        prefix = goal.predicate.removesuffix(goal.word)
        parts = (f.Atom(prefix + word, goal.atom.args) for word in (first, rest))
        yield rule(f.conjoin(parts), goal.atom, is_strict=False)


def _with_particle(goal: Wording, theory: Theory) -> Iterator[Formula]:
    """Who walks away walks. WordNet lists the pairs that have a sense of their own: "give up"."""
    for verb in (f"{goal.word}_{word}" for word in _PARTICLES if goal.roles != ITSELF):
        if not relatives(verb, VERB) and theory.indexer.predicates_of(verb, theory.vocabulary):
            other = f.Atom(goal.predicate.replace(goal.word, verb, 1), goal.atom.args)
            yield rule(other, goal.atom, is_strict=False)


def _value_reached(goal: Wording, theory: Theory) -> Iterator[Formula]:
    """A price that rose to $5 in 1990, or from $5 in 1990, was $5 then."""
    if goal.tense != "past" or goal.roles not in (OWNED, (*OWNED, "time")):
        return
    thing, (value, owner, time) = Variable("thing"), map(Variable, (*OWNED, "time"))
    ways = [
        [f.Atom(f"past.{v}.from", (thing, value)), f.Atom("time", (value, time))] for v in CHANGES
    ]
    ways += ([f.Atom(f"past.{verb}.time.to", (thing, time, value))] for verb in CHANGES)
    for way in (*ways, [f.Atom("past.reach.time", (thing, value, time))]):
        if theory.indexer.predicates_of(way[0].predicate.split(".")[1], theory.vocabulary):
            parts = f.Atom(f"{goal.word}.of", (thing, owner)), *way
            yield rule(f.And(parts), goal.atom, is_strict=False)


def _other_tense(goal: Wording) -> Iterator[Formula]:
    """ "Which poet won?" may mean one who was a poet, and "Where was it based?" where it is."""
    is_noun = goal.roles in (ITSELF, OWNED) or goal.word in ("in", "at")
    if is_noun and not goal.tense:
        yield rule(f.Atom(f"past.{goal.predicate}", goal.atom.args), goal.atom, is_strict=False)
    if goal.tense == "past" and "time" not in goal.roles:
        present = f.Atom(goal.predicate.removeprefix("past."), goal.atom.args)
        yield rule(present, goal.atom, is_strict=False)


def _along_scale(goal: Wording, theory: Theory) -> Iterator[Formula]:
    """What is as fast as a fast thing is fast. What is no faster than a slow thing is not.

    A text with a rule of its own for the word may mean something else by it.
    """
    vocabulary = theory.vocabulary
    if goal.word not in vocabulary.scales or has_stated_rule(theory, goal):
        return
    scale = vocabulary.scales.get(goal.word) if goal.roles == ITSELF and not goal.tense else None
    for word, other in vocabulary.scales.items() if scale else ():
        assert scale
        if other.attribute == scale.attribute and (word == goal.word or other != scale):
            x, y, v, w = map(Variable, "xyvw")
            measures = (f.Atom(f"{scale.attribute}.of", pair) for pair in ((v, x), (w, y)))
            order = f.Compare(">=" if other.rising else "<=", v, w)
            said = f.Atom(goal.predicate, (x,))
            condition = f.conjoin((f.Atom(word, (y,)), *measures, order))
            yield rule(condition, said if other == scale else f.Not(said), is_strict=True)
