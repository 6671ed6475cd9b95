"""Other logical forms that the words of a question may mean."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from nelsp.executive.answering.compounds import reworded
from nelsp.executive.entities.names import Names
from nelsp.language.model import english_model
from nelsp.language.reference.descriptions import WORD_LABELS, is_name, name_of, words_of
from nelsp.language.reference.discourse import Discourse, fresh_copy
from nelsp.language.reference.short_names import is_short_for
from nelsp.language.reference.traits import NO_TRAITS, subject_of
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.numbers import MONTHS
from nelsp.language.words.relatives import NOUN, relatives
from nelsp.logic.forms import Edge, Form, Index, Target
from nelsp.logic.formulas import Constant, Symbol, Variable
from nelsp.logic.vocabulary import Vocabulary, concept_name
from nelsp.reasoning.statements.theory import Theory

_NO_OBJECTS = ("arg1", "same", "name", "named", "unit", *WORD_LABELS)
_GREATER = {"less": "least", "most": "more"}
_NOT_DESCRIBED = ("name", "set", "member", "pronoun", "entity")


def other_senses(question: Form, theory: Theory) -> Iterator[Form]:
    """Those to try, if the question as it was parsed has no answer."""
    senses = _kind_sense(question), _owned_sense(question, theory.vocabulary)
    yield from filter(None, (*senses, _portion_sense(question), _rival_sense(question)))
    yield from filter(
        None, (_age_sense(question), _compound_sense(question), _term_sense(question))
    )
    for node in question.nodes():
        others = (*_ranked(node), *_had(node, question), *_as_event(node), *_same(node, question))
        yield from (_with_node(question, other) for other in (*others, *reworded(node, theory)))
    # In "sells robots in France", the last phrase may go with the verb.
    for clause, thing, roles in _transitives(question, theory):
        for edge in (e for e in thing.edges if e.label in roles & {*_prepositions(), "time"}):
            yield _with_node(question, _with_node(clause, _without(thing, edge)).adding(edge))


def object_senses(question: Form, theory: Theory) -> Iterator[Form]:
    """In "built a mill in Kell", the last phrase may describe the object."""
    for clause, thing, _ in _transitives(question, theory):
        for edge in (edge for edge in clause.edges if edge.label in _prepositions()):
            if theory.indexer.predicates_of(edge.label, theory.vocabulary):
                yield _with_node(question, _with_node(_without(clause, edge), thing.adding(edge)))


def with_full_names(question: Form, discourse: Discourse) -> Form | None:
    """With the main subject of the last text for a name that is short for it, or spelled as it."""
    main = discourse.protagonist(discourse.subjects)
    if main is None:
        return None
    traits = discourse.traits[main]
    spellings = {concept_name(name) for name in traits.names}

    def is_main(target: Target) -> bool:
        name = target.name if isinstance(target, Constant) else ""
        is_same = concept_name(name) in spellings or is_short_for(name or "?", NO_TRAITS, traits)
        return is_same and name not in traits.names

    def changed(node: Form) -> Form:
        if is_main(node.target("name") or node):
            node = node.without("name").adding(Edge("entity", main))
        edges = (
            replace(e, target=main) if is_main(e.target) and e.label != "quality" else e
            for e in node.edges
        )
        return replace(node, edges=tuple(edges))

    return _if_changed(question, changed)


def with_dates_in_month(question: Form, names: Names) -> Form | None:
    """ "In May" is any of the dates in May that have lately been mentioned."""
    for clause in question.nodes():
        month = name_of(clause.target("time")) or ""
        if month.lower() in MONTHS and not clause.negations:
            dates = [thing for thing, name in names.latest_with(month) if name != month]
            dates = [d for d in dates if any(map(str.isdigit, names.bearers[d].name))]
            days = Form(Variable("day"), tuple(Edge("member", date) for date in dates))
            dated = clause.without("time").adding(Edge("time", days))
            return _with_node(question, dated) if dates else None
    return None


def with_greater_amount(claim: Form) -> Form | None:
    """ "In at least 40 towns" for "in fewer than 40 towns", which it denies."""
    targets = (edge.target for edge in claim.edges if edge.label != "arg1")
    things = (target for target in targets if isinstance(target, Form))
    amounts = (amount for thing in things for amount in thing.targets("amount"))
    for amount in (amount for amount in amounts if isinstance(amount, Form)):
        bound = amount.target("compare")
        is_sole = len(amount.edges) == 1 and not (claim.negations or claim.indices)
        if is_sole and isinstance(bound, Form) and bound.concept("order") in _GREATER:
            order = Symbol(_GREATER[bound.concept("order") or ""])
            return _with_node(claim, bound.without("order").adding(Edge("order", order)))
    return None


def _transitives(question: Form, theory: Theory) -> Iterator[tuple[Form, Form, set[str]]]:
    """Each clause with its object, and the roles that its verb has in the theory."""
    for clause in question.nodes():
        verb, thing = clause.concept(), clause.target("arg2")
        is_plain = isinstance(thing, Form) and not thing.has(*_NOT_DESCRIBED)
        if verb and verb != "be" and is_plain and isinstance(thing, Form):
            known = theory.indexer.predicates_of(verb, theory.vocabulary)
            if roles := {role for predicate, _ in known for role in predicate.split(".")}:
                yield clause, thing, roles


def _prepositions() -> set[str]:
    return english_model().classes["Prep"].keys() - {"of", "by"}


def _if_changed(question: Form, change: Callable[[Form], Form]) -> Form | None:
    return None if (other := question.map_nodes(change)) == question else other


def _without(node: Form, edge: Edge) -> Form:
    return replace(node, edges=tuple(other for other in node.edges if other is not edge))


def _with_node(form: Form, node: Form) -> Form:
    """The node takes the place of the one with its variable."""
    return form.map_nodes(lambda old: node if old.variable == node.variable else old)


def _ranked(node: Form) -> Iterator[Form]:
    """A text may call a thing the largest of its kind, and not say among which."""
    if isinstance(degree := node.target("top"), Form):
        is_plural = node.has("type") and not node.has("det")
        order = [] if is_plural else [Edge("order", Symbol("first"))]
        rank = replace(degree, edges=(*order, *degree.edges))
        yield node.without("top").adding(Edge("rank", rank))


def _had(node: Form, question: Form) -> Iterator[Form]:
    """There are as many schools in Kell as it has."""
    place = node.target("in")
    if node is question.target("count") and place and is_name(place):
        edges = Edge("type", Symbol("have")), Edge("arg1", place), Edge("arg2", node.variable)
        yield node.without("in").adding(Edge("such", Form(Variable("having"), edges)))
    elif node is question.target("count") and isinstance(be := node.target("arg1_of"), Form):
        setting = be.target("arg2")
        if be.concept() == "be" and not be.has("tense") and isinstance(setting, Form):
            placed = node.without("arg1_of").adding(*setting.edges)
            yield from _had(placed, question.map_targets(lambda t: placed if t is node else t))


def _as_event(clause: Form) -> Iterator[Form]:
    """ "When was the destruction of the mill?" asks when it was destroyed."""
    noun, setting = clause.target("arg1"), clause.target("arg2")
    if not (clause.concept() == "be" and isinstance(noun, Form) and isinstance(setting, Form)):
        return
    word, owner = noun.concept() or "", noun.target("of")
    if not owner or noun.without("type", "of", "det").edges or setting.without("time").edges:
        return
    rest = clause.without("type", "arg1", "arg2").edges
    yield Form(
        clause.variable, (Edge("type", Symbol("exist")), Edge("arg1", noun.adding(*setting.edges)))
    )
    entry = relatives(word, NOUN)
    for verb in dict.fromkeys((*(entry.verbs if entry else ()), *lemmas(word).get("VERB", ()))):
        for role in ("arg2", "arg1") if verb == word or verb == "die" else ("arg2",):
            edges = Edge("type", Symbol(verb)), Edge(role, owner), *setting.edges, *rest
            yield replace(clause, edges=edges)


def _same(node: Form, question: Form) -> Iterator[Form]:
    """What is the unit called? After "the unit, the volt", it is the volt."""
    is_one = any(other.concept("det") == "the" for other in question.nodes())
    if is_one and isinstance(name := node.target("called"), Form) and len(node.edges) == 1:
        yield replace(node, edges=name.edges)


def _rival_sense(claim: Form) -> Form | None:
    """ "Did Ann join before Bo?" asks whether she joined before Bo did."""
    edge = next((edge for edge in claim.edges if edge.label in ("before", "after")), None)
    role = "arg1" if claim.has("arg1") else "arg2"
    if not (edge and _is_one(edge.target) and _is_one(claim.target(role))) or claim.indices:
        return None
    own, time = claim.without(edge.label), Variable("rival_time")
    event = fresh_copy(replace(own.without(role, "mood"), negations=0), "rival")
    event = event.adding(Edge(role, edge.target), Edge("time", time))
    order = Edge(edge.label, Form(time, (Edge("such", event),)))
    return own.adding(Edge("time", Form(Variable("own_time"), (order,))))


def _is_one(thing: Target | None) -> bool:
    return is_name(thing) or (isinstance(thing, Form) and thing.concept("det") == "the")


def _age_sense(question: Form) -> Form | None:
    """ "How old was Ann when she died?" asks at what age she died."""
    asked = next((node for node in question.nodes() if node.concept("det") == "which"), None)
    is_age = any(node.concept("degree") == "old" for node in question.nodes())
    event = next((t for n in question.nodes() for t in n.targets("such")), None)
    if not (asked and is_age and isinstance(event, Form) and question.has("time")):
        return None
    subject, one = subject_of(event), question.target("arg1")
    if not (one and isinstance(subject, Form) and subject.has("pronoun")):
        return None
    event = event.without("time").map_targets(lambda t: one if t is subject else t)
    return event.adding(Edge("age", asked))


def _compound_sense(question: Form) -> Form | None:
    """A word before a noun that is in no dictionary may be a noun too."""

    def changed(node: Form) -> Form:
        edges = (
            replace(e, label="modifier")
            if e.label == "quality" and isinstance(e.target, Symbol) and not lemmas(e.target.name)
            else e
            for e in node.edges
        )
        return replace(node, edges=tuple(edges)) if node.has("type") else node

    return _if_changed(question, changed)


def _term_sense(question: Form) -> Form | None:
    """In "Who is the Supplier?", the capital only marks a term that a contract has defined."""

    def changed(node: Form) -> Form:
        word = (name_of(node) or "").lower()
        is_term = node.concept("det") == "the" and len(node.edges) == 2 and "NOUN" in lemmas(word)
        return node.without("name").adding(Edge("type", Symbol(word))) if is_term else node

    is_equation = any(node.concept() == "be" or node.has("same") for node in question.nodes())
    is_asked = question.concept("det") == "which" and not question.has("type")
    return _if_changed(question, changed) if is_equation and is_asked else None


def _owned_sense(question: Form, vocabulary: Vocabulary) -> Form | None:
    """Takes "the department of Ann" for one that she has, and not one that is called Ann."""
    asked = question.target("same")
    if question.concept("det") != "which" or question.without("det", "same").edges:
        return None
    if not isinstance(asked, Form) or asked.concept() not in vocabulary.kinds:
        return None
    if not is_name(asked.target("of")) or asked.without("type", "of", "det").edges:
        return None
    return question.map_targets(lambda target: asked.without("det") if target is asked else target)


def _portion_sense(question: Form) -> Form | None:
    """Who drinks strong coffee drinks coffee: the name of a stuff may stand for some of it."""

    def changed(node: Form) -> Form:
        edges = []
        for n, edge in enumerate(node.edges):
            target = edge.target
            is_object = node.concept() != "be" and edge.label not in _NO_OBJECTS
            if isinstance(target, Constant) and target.name.islower() and is_object:
                kind = Edge("type", Symbol(concept_name(target.name)))
                target = Form(Variable(f"{node.variable.name}_{n}"), (kind,))
            edges.append(replace(edge, target=target))
        return replace(node, edges=tuple(edges))

    return _if_changed(question, changed)


def _kind_sense(claim: Form) -> Form | None:
    """The claim with a kind for a name, or the reverse: "a cod is a fish", "cod is a fish"."""
    subject = claim.target("arg1")
    if claim.concept() != "be" or claim.negations or any(i.negations for i in claim.indices):
        return None
    other: Target
    if isinstance(subject, Constant) and subject.name.islower() and not claim.indices:
        edges = Edge("type", Symbol(concept_name(subject.name))), Edge("det", Symbol("generic"))
        other = Form(Variable("kind"), edges)
    elif isinstance(subject, Form) and subject.concept("det") == "generic" and subject.has("type"):
        if len(claim.indices) > 1 or subject.without("det", *WORD_LABELS).edges:
            return None
        other = Constant(" ".join(words_of(subject)).replace("_", " "))
    else:
        return None
    indices = (Index((other.variable,)),) if isinstance(other, Form) else ()
    return replace(claim.map_targets(lambda t: other if t is subject else t), indices=indices)
