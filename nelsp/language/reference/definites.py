"""What a description with "the" picks out."""

from nelsp.errors import InputError
from nelsp.language.reference.context import Context, has_name, unclear_reference
from nelsp.language.reference.descriptions import (
    WORD_LABELS,
    name_of,
    words_of,
)
from nelsp.language.reference.discourse import gives_figure
from nelsp.language.reference.pronouns import Place
from nelsp.language.reference.recall import described_as
from nelsp.language.reference.salience import Candidate, Rank
from nelsp.language.reference.sorts import FIRM_NOUNS, NEUTER, PERSON, argument_sort, is_firm_name
from nelsp.language.reference.traits import NO_TRAITS
from nelsp.language.words.place_ranks import SETTLEMENTS
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Entity, Symbol
from nelsp.logic.scopes import scope_tree
from nelsp.logic.vocabulary import concept_name

_SIDES = ("north", "south", "east", "west")


def is_topical_kind(context: Context, node: Form) -> bool:
    """In the article on lions, "the lion" and "a lion" are lions in general."""
    if context.discourse.topic or not node.has("type") or node.without("det", *WORD_LABELS).edges:
        return False
    is_open = node.concept("det") == "the" or not (
        node.has("det") or context.is_general or context.is_past or context.has_some
    )
    return is_open and context.discourse.is_about_kind(words_of(node))


def _is_place(context: Context, thing: Entity | None) -> bool:
    words = context.discourse.words.get(thing, ()) if thing else ()
    return not context.vocabulary.kinds.isdisjoint(words)


def described(context: Context, node: Form, place: Place, subject: bool, equated: bool) -> Target:
    """What "the" picks out, where the description does not say so itself."""
    if any(
        e.label not in (*WORD_LABELS, "det", "top", "bottom", "same", "aside") for e in node.edges
    ):
        return node
    discourse, vocabulary = context.discourse, context.vocabulary
    words = words_of(node)
    if not words:
        return node
    about = discourse.topic if _is_place(context, discourse.topic) else discourse.focus
    is_place = _is_place(context, about)
    is_ranked = context.is_question and node.has("top", "bottom")
    is_side = words[-1].startswith(_SIDES) and not is_place  # A plague has no north.
    if about and not vocabulary.roles.isdisjoint(words) and not (is_ranked or is_side):
        # "Lima is the capital" of what was spoken of before, not of itself.
        is_named = (discourse.topic_name or "") in map(name_of, context.subjects)
        said = discourse.words.get(about, set())
        is_itself = about in context.subjects or is_named or not said.isdisjoint(SETTLEMENTS)
        if is_itself or _has_rival_owner(context, about):
            return node.adding(Edge("of", _unclear_owner(context, words[-1])))
        return node.adding(Edge("of", about))
    is_measure = words[-1] in vocabulary.attributes and (context.has_number or context.is_question)
    is_measure &= context.is_question or not any(map(name_of, node.targets("quality")))
    if about and is_measure and words[-1] not in discourse.words.get(about, ()):
        has_strayed = about != discourse.focus and _is_place(context, discourse.focus)
        if has_strayed or _has_rival_owner(context, about):
            return node.adding(Edge("of", _unclear_owner(context, words[-1])))
        return node.adding(Edge("of", about))
    # "The historian Ann Lee" is not the historian who was spoken of before.
    is_title = has_name(context.apposed.get(node.variable))
    if (is_title or node.has("same", "aside")) and not node.has("top", "bottom"):
        return node if is_title or node.has("same") else _particular(context, node, words)
    if node.has("top", "bottom"):
        same_kind = about is not None and node.concept() in discourse.words.get(about, ())
        relative = not same_kind and (is_place or (subject and about == discourse.topic))
        relative &= (subject or bool(discourse.title)) and not context.is_question
        return node.adding(Edge("of", about)) if about and relative else node
    description = " ".join(("the", *words)).replace("_", " ")
    if description in ("the former", "the latter"):
        return context.stand_in("thing", unclear_reference(description))
    # "Ann is the manager. Bob is the manager." gives each a role, and does not make them one.
    is_complement = place.is_complement and place.label == "arg2"
    is_said_of = is_complement and (context.asks or has_name(place.subject))
    for earlier in reversed([*context.others, *context.subjects]):
        is_same = isinstance(earlier, Form) and set(words) <= set(words_of(earlier))
        is_same &= context.asks or not is_said_of
        # "The land" is not the land formation.
        is_same &= not (isinstance(earlier, Form) and _is_modifier(words[-1], earlier))
        if isinstance(earlier, Form) and is_same and _is_in_reach(earlier, node, context.form):
            return earlier.variable
    firms = [name for name in context.pronouns.names() if is_firm_name(name.name)]
    if FIRM_NOUNS.issuperset(words) and place.label == "of" and len(firms) == 1:
        return firms[0]  # "Made by Dorn Ltd at the company's plant"
    # "The French" are not the French ship that was spoken of.
    fitting = described_as(discourse, words) if node.has("type") else []
    if words[-1] in context.plurals and not context.is_question:
        fitting = [thing for thing in fitting if not _is_one_named_so(context, thing, words[-1])]
    if _is_own_value(context, place, fitting):
        return node
    # "What is the deadline?" asks for the Friday that the text has called so.
    is_asked = context.form.concept("det") == "which" and context.form.target("same") is not None
    is_asked &= place.label == "same" and any(map(has_name, fitting))
    is_role = equated or is_said_of or is_asked
    if is_role:
        fitting = [thing for thing in fitting if isinstance(thing, Entity) and not thing.named]
    if len(fitting) == 1 and not _has_rival_name(context, words[-1], fitting[0]):
        return fitting[0]
    if discourse.topic and concept_name(discourse.topic_name or "_").endswith(
        "_".join(("", *words))
    ):
        return discourse.topic
    if about and equated and (is_place or about == discourse.topic):
        return node.adding(Edge("of", about))
    if is_role and not (context.is_question and context.known(description)):
        return node
    if fitting and context.unnamed:
        context.unclear.append(unclear_reference(description))
    elif context.known(description):
        return node.adding(Edge("name", Constant(description)))
    return _particular(context, node, words)


def _has_rival_owner(context: Context, about: Entity) -> bool:
    """After "Tolm invaded Kell" or "Ann lives in Kell", "the population" may be Kell's."""
    discourse = context.discourse
    is_person = discourse.traits.get(about, NO_TRAITS).sort in PERSON

    def is_rival(other: Candidate) -> bool:
        verb = other.verb or "be"
        is_deed = verb not in ("be", "have") and argument_sort(verb, "subject") != NEUTER
        is_reached = other.rank is Rank.OBJECT or other.label in ("to", "into", "against")
        is_named = other.traits.has_proper_name and other.traits.sort not in PERSON
        return other.referent != about and is_named and (is_person or (is_deed and is_reached))

    last = (mention for said in discourse.mentioned()[:1] for mention in said)
    return (is_person or about != discourse.topic) and any(map(is_rival, last))


def _has_terms(clause: Form) -> bool:
    value = clause.target("arg2")
    has_phrase = isinstance(value, Form) and bool(value.without("value", "compare", "name").edges)
    return has_phrase or clause.has("time")


def _is_own_value(context: Context, place: Place, fitting: list[Target]) -> bool:
    """Whether it is the value at one time or on some terms, and no thing to refer back to.

    After "The fee was $10", "The fee is $12" and "What is the fee?" are not about that sum.
    """
    clause, figures = place.clause, context.discourse.figures
    is_stated, is_past = gives_figure(clause), clause.concept("tense") == "past"
    if is_stated and ((is_past and not fitting) or _has_terms(clause)):
        return True
    is_asked = context.asks and (place.is_complement or place.label == "same")
    if not (is_asked or is_stated):
        return False
    nodes = context.form.nodes() if is_asked else (clause,)
    is_other_time = any(node.concept("tense") == "past" or node.has("time") for node in nodes)
    return any(figures[thing] or is_other_time for thing in fitting if thing in figures)


def _is_modifier(noun: str, phrase: Form) -> bool:
    return noun != phrase.concept() and Symbol(noun) in phrase.targets("modifier")


def _is_one_named_so(context: Context, thing: Target, noun: str) -> bool:
    """ "The fires" are not the Great Fire."""
    names = context.discourse.traits[thing].names if thing in context.discourse.traits else ()
    return any(noun in name.lower().split() and not name.islower() for name in names)


def _has_rival_name(context: Context, noun: str, thing: Target) -> bool:
    """After "led it through World War II", "the war" is not one that an earlier sentence names."""
    known = context.discourse.traits[thing].names if thing in context.discourse.traits else ()
    names = (name for traits in context.traits.values() for name in traits.names)
    rivals = (name for name in names if not any(name in own or own in name for own in known))
    is_earlier = thing != context.discourse.topic and bool(known)
    return is_earlier and any(noun.capitalize() in name.split() for name in rivals)


def _particular(context: Context, node: Form, words: list[str]) -> Form:
    """Left to a quantifier, "the species is not rare" would come to say that none is."""
    if context.denies and not context.is_question:
        reason = unclear_reference(" ".join(("the", *words)).replace("_", " "))
        return node.adding(Edge("entity", context.stand_in(words[-1], reason)))
    return node


def _unclear_owner(context: Context, noun: str) -> Target:
    return context.stand_in("thing", f"it is unclear whose {noun} is meant")


def _is_in_reach(earlier: Form, later: Form, form: Form) -> bool:
    """Not so a thing that is only wanted, supposed or denied, from outside."""
    try:
        homes = scope_tree(form).home
    except InputError:
        return True
    # A set that "they" has brought in from an earlier sentence has no place in this form.
    return earlier.variable in homes and homes[later.variable].sees(homes[earlier.variable])
