"""The roles of a clause, other than its subject."""

from nelsp.language.composition.adjectives import predicated
from nelsp.language.composition.auxiliaries import is_rate
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.common_nouns import WHICH
from nelsp.language.composition.distances import MEASURES
from nelsp.language.composition.prepositions import is_time, phrase_edges, preposition
from nelsp.language.composition.subordinates import subordinate
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Place, Walk
from nelsp.language.meanings import Edges
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name

_AGES = range(13, 120)
_MEANS = ("mean", "means", "meant", "meaning")
_MARKS = ("aside", "unread")


def complement(walk: Walk, child: Node, place: Place, *, is_passive: bool) -> Edges:
    """An object, or a clause or predicate that the verb takes."""
    inner = place.restricting()
    if child.relation in ("obj", "iobj"):
        label = "to" if child.relation == "iobj" else "object" if is_passive else "arg2"
        if child.first("case"):
            return phrase_edges(walk, child, place._replace(role="oblique"))
        is_quoted = walk.sentence.tokens[child.start].quoted and child.kind is Kind.WORD
        if is_quoted and walk.token_before(child) == ",":
            raise walk.unclear(child)  # It is the subject of a quotation.
        if is_quoted and walk.token_before(child) in _MEANS:
            return ((label, (("value", walk.text(child)),)),)  # No neck is meant by "swollen neck".
        return ((label, walk.nominal(walk.needed(child), place._replace(role="object"))),)
    if child.is_clause:
        return (("content", walk.clause(child, inner, given=not child.subject)),)
    if child.tag[0] == "J" and not child.first("det"):
        # "Became longer and thinner"
        others = [c for c in child.all("conj") if c.tag[0] == "J" and c.phrase("cc") in ("", "and")]
        others = others if others == child.all("conj") and not place.denied else []
        said = predicated(walk, child, inner, [*child.all("mark", "case"), *others])
        if others:
            said = (("same", said), *(("same", predicated(walk, c, inner)) for c in others))
    else:
        said = walk.nominal(child, inner._replace(role="predicate"))
    return (("content", (("arg2", said), ("type", "be"))),)


def adjunct(walk: Walk, child: Node, place: Place) -> Edges:
    """Raises `NotUnderstood` for a dependent that has no reading."""
    if child is walk.asked and child.word in walk.classes["wh_roles"]:
        case = preposition(walk, child)  # "Where is it from?"
        return ((concept_name(case) if case else walk.classes["wh_roles"][child.word], WHICH),)
    if is_rate(child) and not child.first("case"):
        return (("every", walk.text(child).lower()),)
    if child.word in walk.classes["rates"] and not child.children:
        return (("every", f"every {walk.classes['rates'][child.word]}"),)
    if child.relation == "compound:prt":
        return (("particle", concept_name(child.word)),)
    if child.relation.startswith(("obl", "nmod")):
        return _oblique(walk, child, place)
    if child.relation == "advmod":
        return _adverb(walk, child, place)
    if child.relation == "advcl" and child.is_clause:
        return subordinate(walk, child, place)
    if child.relation == "advcl" and child.phrase("mark") == "as" and child.tag[0] in "NJ":
        return (("as", walk.nominal(child, place.inner())),)
    raise walk.unclear(child)


def _oblique(walk: Walk, child: Node, place: Place) -> Edges:
    words = preposition(walk, child)
    is_bare = all(c.relation in ("case", "det", "punct") for c in child.children)
    if is_bare and words == "in" and child.word in walk.classes["Discipline"] and child.start < 2:
        return ()
    if child.tag in ("IN", "TO") and not child.children:
        raise walk.unclear(child)
    if not child.children and (child.word in walk.classes["connectives"] or child.tag == "RB"):
        return _adverb(walk, child, place)
    if not words and is_bare and child.phrase("det") in ("every", "each") and is_time(walk, child):
        return (("every", f"every {walk.concept(child)}"),)
    if words == "at" and child.value and _is_age(child, place.subject):
        return (("age", child.value),)
    denial = next((det for det in child.all("det") if det.word == "no"), None)
    if denial and (words == "with" or (words == "at" and child.word in ("charge", "cost"))):
        return (("without", walk.nominal(child, place.restricting(), (denial,))),)
    if denial:
        raise walk.unclear(child)
    if words in walk.classes["examples"] and words != "like":
        raise walk.unclear(child)
    inner = place.inner()._replace(role="oblique")
    hedge = next((c for c in child.all("advmod") if c.word in walk.classes["likelihoods"]), None)
    if hedge and words and hedge.start == child.extent()[0] and not hedge.children:
        # "Left, probably by boat" says that she left, and not by what.
        said = phrase_edges(walk, child, inner, (hedge,))
        return tuple((k if k in _MARKS else f"{hedge.word}_{k}", thing) for k, thing in said)
    return phrase_edges(walk, child, inner)


def _is_age(number: Node, subject: Node | None) -> bool:
    """As in "Ann left school at fifteen". A smaller number may be an hour."""
    is_bare = number.relation == "obl" and len(number.children) == 1 and not number.high
    if not (is_bare and number.kind is Kind.NUMBER and isinstance(number.value, Quantity)):
        return False
    is_person = subject is not None and (subject.mark == "PER" or subject.word in ("he", "she"))
    return is_person and number.value.value in _AGES


def _adverb(walk: Walk, adverb: Node, place: Place) -> Edges:
    rest = [child for child in adverb.children if child.relation != "punct"]
    if walk.is_asked_in(adverb):
        # How long, how far, how long ago.
        return ((walk.classes["wh_measures"].get(adverb.word, "manner"), WHICH),)
    if walk.spelled(adverb).replace("_", " ") in walk.classes["connectives"]:
        return ()
    if adverb.word in ("all", "each") and not rest:
        return ()  # "They all left."
    if adverb.word == "there" and not rest:
        return (("in", (("pronoun", "it"),)),)
    if adverb.word in ("how", "why") and not (rest or place.upward or walk.asks):
        return ((walk.classes["wh_roles"][adverb.word], adverb.word),)  # "explained how it works"
    if adverb.word in ("there", "here") or adverb.tag == "WRB":
        raise walk.unclear(adverb)
    if not rest:
        return (("manner", concept_name(adverb.word)),)
    if all(part.tag[0] in "RC" or part.relation == "fixed" for c in rest for part in c.below()):
        return (("manner", walk.spelled(adverb)),)
    # "Two years later", and "5 km north of Kell".
    edges: Edges = ()
    label = walk.classes["Direction"].get(adverb.word, concept_name(adverb.word))
    if adverb.word in walk.classes["no_roles"]:
        raise walk.unclear(adverb)
    places = [
        child
        for child in rest
        if child.first("case") and child.relation.startswith(("obl", "nmod"))
    ]
    marks = [c for c in rest if c.word in ("as", "more", "less") and c.end == adverb.start]
    if places and marks and not marks[0].children:  # "As fast as a horse"
        label, rest = f"{marks[0].word}_{label}", [c for c in rest if c is not marks[0]]
    for child in rest:
        if child in places[:1]:
            edges += tuple((label, part) for part in walk.conjoined(child, place.inner()))
        elif child.relation in MEASURES:
            size = walk.nominal(child, place.inner())
            edges += (("extent" if places else label, size),)
        elif child.word not in walk.classes["degrees"]:
            raise walk.unclear(adverb)
    return edges
