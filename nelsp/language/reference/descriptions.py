"""What the words of a noun phrase say about how it picks out its thing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nelsp.language.reference.sorts import PERSON, is_place_name, noun_sort
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.numbers import ORDINAL
from nelsp.language.words.place_ranks import SETTLEMENTS
from nelsp.language.words.relatives import ADJECTIVE, NOUN, implied_by, kind_of, relatives
from nelsp.language.words.senses import categories
from nelsp.language.words.senses import place as known_place
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Symbol, Variable
from nelsp.logic.vocabulary import Vocabulary, concept_name

WORD_LABELS = ("type", "modifier", "quality", "privative")
_NEUTRAL = frozenset(
    ("total", "overall", "entire", "whole", "actual", "exact", "approximate", "estimated")
)
"""They leave the sense of a noun as it is: the total area is the area."""
_LOCATING = {"based": "base", "born": "born"}
_TIES = ("to", "for", "under", "against")
_SIGNS = frozenset(("trope", "word", "name", "term", "symbol", "slang"))
_CLASSIFYING = frozenset(
    "civil prime chief grand inner outer mere sheer certain right left".split()  # noqa: SIM905
)
"""Before a noun, each mostly says which sort it is, and means something else after "is"."""
_AFFLICTED = ("sick", "disabled", "elderly", "homeless", "blind", "deaf")
"""Sick leave is for the sick, and is not sick."""
_SORTS_OF_PLACE = frozenset(("fishing", "mining", "market", "seaside", "port", "resort", "spa"))
"""The fishing village of Kell is Kell, though the home village of Ann is not Ann."""
_DIVISIONS = ("province", "region", "district", "county", "department", "canton", "prefecture")
_PARTS = ("region", "district", "territory")
_ADJECTIVAL = re.compile(r"(\S+ )?\S+((?<!st)an|ese|ish|ic|ch|ss|i|ek|\.)|United States|U\.?[SK]A?")


def words_of(node: Form) -> list[str]:
    """As they stand in the text, the noun last."""
    targets = [e.target for label in WORD_LABELS[::-1] for e in node.edges if e.label == label]
    return [concept_name(t.name) for t in targets if isinstance(t, Symbol | Constant)]


def name_of(target: Target | None) -> str | None:
    name = target.target("name") if isinstance(target, Form) else target
    return name.name if isinstance(name, Constant) else None


def is_name(target: Target | None) -> bool:
    return name_of(target) is not None


def _is_noun(edge: Edge, vocabulary: Vocabulary) -> bool:
    """Whether it is a quality that a theory declares as a role or a kind."""
    word = edge.target.name if edge.label == "quality" and isinstance(edge.target, Symbol) else ""
    return not edge.negated and (word in vocabulary.roles or word in vocabulary.kinds)


def with_nouns(node: Form, vocabulary: Vocabulary) -> Form:
    """In "capital city" and "county seat" the first word is a noun, and no adjective."""
    edges = (replace(e, label="modifier") if _is_noun(e, vocabulary) else e for e in node.edges)
    return replace(node, edges=tuple(edges)) if node.has("type") else node


def with_owners(form: Form, text: str, vocabulary: Vocabulary) -> Form:
    """ "The country of Tolm" is Tolm, but "Ann's country" is not Ann. Their forms are alike."""

    def owned(node: Form) -> Form:
        owner, noun = name_of(node.target("of")), node.concept()
        if node.has("top", "bottom", "rank"):
            return node
        if not (owner and noun in vocabulary.kinds and node.concept("det") == "the"):
            return node
        is_owned = re.search(rf"{re.escape(owner)}['’]s? (\w+ )?{noun}\b", text, re.IGNORECASE)
        return node.without("det") if is_owned else node

    return form.map_nodes(owned) if "'" in text or "’" in text else form


def titled(node: Form, vocabulary: Vocabulary) -> Form:
    """Make "the state of Ohio" and "the Ohio river" names with their kinds."""
    named = _with_name(node, vocabulary)
    name, kind = name_of(named), named.concept()
    if named is node or not name or kind not in _DIVISIONS or not _is_only_a_city(name):
        return named
    # The Antwerp province is not Antwerp.
    return named.without("name").adding(Edge("name", Constant(f"{name} {kind.title()}")))


def _is_only_a_city(name: str) -> bool:
    """By WordNet. Quebec is also the province that it lies in."""
    found = known_place(name)
    return (
        found is not None and "city" in found.kinds and concept_name(name) not in found.wholes[1:]
    )


def _with_name(node: Form, vocabulary: Vocabulary) -> Form:
    if node.concept("det") != "the" or node.concept() not in vocabulary.kinds:
        return node
    if node.has("top", "bottom", "rank", "name", "unread"):
        return node
    if not (vocabulary.kinds | _SORTS_OF_PLACE).issuperset(
        t.name for t in node.targets("modifier") if isinstance(t, Symbol)
    ):
        return node
    # "The first city of Ohio" is in Ohio, but "the ancient city of Troy" is Troy.
    qualities = {t.name for t in node.targets("quality") if isinstance(t, Symbol)}
    if not qualities.isdisjoint(vocabulary.relative):
        return node
    names = [edge for edge in node.edges if edge.label == "quality" and is_name(edge.target)]
    # The French region of Alsace is Alsace, but the Alsace region of France is not France.
    is_named = any(not _ADJECTIVAL.fullmatch(name_of(edge.target) or "") for edge in names)
    is_town = node.concept() in SETTLEMENTS
    is_named &= not (is_town and is_name(node.target("of")))  # the Ohio town of Kell
    # "The coastal region of Kenya" is a part of it, and "Michigan" only ends as an adjective does.
    is_part = node.concept() in _PARTS and not all(map(_ADJECTIVAL.fullmatch, qualities))
    words = (name for edge in names if (name := name_of(edge.target) or "").isalpha())
    is_part |= not is_town and any(w.istitle() and is_place_name(w) for w in words)
    if is_part and node.has("of") and not is_named:
        return node
    if node.has("same"):
        if not (is_named and is_name(node.target("same"))):
            return node
        # The Lori province, Armenia is not Armenia.
        located = (replace(e, label="in") if e.label == "same" else e for e in node.edges)
        node = replace(node, edges=tuple(located))
    bearer = None if is_named else node.target("of")
    if isinstance(bearer, Form) and bearer.has("name"):
        return node.without("of", "det").adding(*bearer.edges)
    if isinstance(bearer, Constant):
        return node.without("of", "det").adding(Edge("name", bearer))
    # "The only Lori province", "the French region that lies highest" and "the U.S. state" are not
    # picked out by those names.
    is_picked = node.has("only") or (not is_named and node.has("arg1_of", "arg2_of", "such"))
    is_picked |= any((name_of(edge.target) or "").isupper() for edge in names)
    if bearer is None and len(names) == 1 and not is_picked:
        rest = tuple(edge for edge in node.edges if edge not in names and edge.label != "det")
        return replace(node, edges=(*rest, Edge("name", names[0].target)))
    return node


def with_owner_described(node: Form, vocabulary: Vocabulary) -> Form:
    """In "the area of the province with a port", it is the province that has one."""

    def is_possession(edge: Edge) -> bool:
        verb = edge.target.concept() if isinstance(edge.target, Form) else None
        return edge.label == "with" or (edge.label, verb) == ("arg1_of", "have")

    owner, had = node.target("of"), tuple(filter(is_possession, node.edges))
    if not (had and node.concept() in vocabulary.attributes and isinstance(owner, Form)):
        return node
    kept = replace(node, edges=tuple(edge for edge in node.edges if edge not in had))
    return kept.map_targets(lambda target: owner.adding(*had) if target is owner else target)


def with_restricted_sense(node: Form, vocabulary: Vocabulary) -> Form:
    """Makes a role or an attribute one term with the words before it.

    The wine capital of a country is not its capital, nor is a city's metropolitan population its
    population. Where the bare noun does follow, as from "state capital", a theory says so.
    """
    head, edges = node.concept(), node.edges
    modifiers = [t.name for t in node.targets("modifier") if isinstance(t, Symbol)]
    role = head if head in vocabulary.roles else None
    if head in vocabulary.kinds and node.has("of") and modifiers:  # "the capital city of"
        role = modifiers[-1] if modifiers[-1] in vocabulary.roles else None
    is_measure = head in vocabulary.attributes and node.has("of", "value")
    if not role and (not is_measure or node.has("top", "bottom")):
        return node

    def restricts(edge: Edge) -> bool:
        if edge.label not in ("quality", "modifier") or edge.negated:
            return False
        if isinstance(edge.target, Constant):
            # "The French capital" says whose it is, but "the Catholic capital of Europe" does not.
            return node.has("of", "value")
        if not isinstance(edge.target, Symbol) or (word := edge.target.name) in _NEUTRAL:
            return False
        # A large population is a population, but the old capital is not the capital.
        return word != role and not (is_measure and word in vocabulary.scales)

    def joined(edge: Edge) -> Edge:
        assert isinstance(edge.target, Symbol | Constant)
        return Edge("privative", Symbol(concept_name(edge.target.name)))

    return replace(node, edges=tuple(joined(e) if restricts(e) else e for e in edges))


def with_participles(node: Form) -> Form:
    """A Kell-based firm is based in Kell, if that is a place. A Linux-based one is not."""

    def spelled_out(edge: Edge) -> Edge:
        place, _, verb = (name_of(edge.target) or "").rpartition("-")
        if edge.label != "quality" or verb not in _LOCATING or not is_place_name(place):
            return edge
        tense = [Edge("tense", Symbol("past"))] * (verb == "born")
        edges = Edge("type", Symbol(_LOCATING[verb])), Edge("in", Constant(place)), *tense
        return Edge("arg2_of", Form(Variable(f"{node.variable.name}_{verb}"), edges))

    return replace(node, edges=tuple(map(spelled_out, node.edges)))


def with_compound_sense(node: Form) -> Form:
    """Makes one term of a noun and a word before it that says nothing of the thing by itself.

    A nuclear physicist is not nuclear, and drinking water does not drink.
    """
    noun = node.concept()
    is_person = noun is not None and noun_sort(noun) in PERSON

    def is_part(word: Target) -> bool:
        if isinstance(word, Constant):
            # "Leave requests" has its capital only from its place.
            is_noun = lemmas(word.name.lower()).keys() - {"VERB"} == {"NOUN"}
            is_noun &= not is_place_name(word.name)
            is_noun |= word.name.isupper()  # A NATO rifle is not NATO.
            is_noun |= " " in word.name and not is_place_name(word.name)
            return (is_person or is_noun) and not _ADJECTIVAL.fullmatch(word.name)
        if not isinstance(word, Symbol) or word.name.endswith("ish"):  # Polish
            return False
        classes = lemmas(word.name).keys()
        is_gerund = word.name.endswith("ing") and "VERB" in classes
        if "ADJ" not in classes and (is_gerund or "NOUN" in classes):
            return True
        return _only_classifies(word.name, noun or "", is_person=is_person)

    def joined(edge: Edge) -> Edge:
        if edge.label != "quality" or edge.negated or not is_part(edge.target):
            return edge
        assert isinstance(edge.target, Symbol | Constant)
        return Edge("modifier", Symbol(concept_name(edge.target.name)))

    return replace(node, edges=tuple(map(joined, _with_place_in_lead(node)))) if noun else node


def _with_place_in_lead(node: Form) -> Iterator[Edge]:
    """The second leading cause is not the leading cause."""
    ranks = (rank.concept("order") for rank in node.targets("rank") if isinstance(rank, Form))
    words = (word.name for word in node.targets("quality") if isinstance(word, Symbol))
    nth = next((w for w in (*ranks, *words) if w and re.fullmatch(ORDINAL, w)), None)
    for edge in node.edges:
        is_lead = nth and edge.target == Symbol("leading")
        yield Edge("modifier", Symbol(f"{nth}_in_lead")) if is_lead else edge


def _only_classifies(adjective: str, noun: str, *, is_person: bool) -> bool:
    """A late fee is not late, though a late payment is. A secret agent is no secret one."""
    if adjective in ("late", "early"):
        return "event" not in categories(noun)
    if adjective in _AFFLICTED:
        return not is_person and "animal" not in categories(noun)
    is_term = is_person and relatives(f"{adjective}_{noun}", NOUN) is not None
    is_term &= noun not in ("person", "man", "woman", "child")
    is_relational = is_person and kind_of(adjective, ADJECTIVE) == "relational"
    return is_term or is_relational or adjective in _CLASSIFYING


def with_post_sense(node: Form) -> Form:
    """An aide to Bo is so as an aide. She need be no friend to Bo, though she is a friend."""
    noun = node.concept()
    ties = [edge for edge in node.edges if edge.label in _TIES and not edge.negated]
    is_relation = noun == "home" and node.has("to")  # Kell is home to a museum.
    # A metaphor for love, or a word for it, is not for love.
    is_relation |= node.has("for") and _is_sign(noun or "")
    if not (noun and ties and (is_relation or noun_sort(noun) in PERSON)):
        return node
    if node.has("privative", "of"):
        return node
    post = Form(Variable(f"{node.variable.name}_post"), (Edge("type", Symbol(noun)), *ties))
    return node.without(*_TIES).adding(Edge("arg1_of", post))


def _is_sign(noun: str) -> bool:
    return not _SIGNS.isdisjoint((noun, *implied_by(noun, NOUN)))
