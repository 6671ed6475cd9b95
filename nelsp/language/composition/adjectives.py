"""Adjectives: before a noun, after one, and as the predicate of a clause."""

from collections.abc import Collection

from nelsp.language.composition.amounts import AMOUNTS, amount
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.prepositions import phrase_edges, preposition
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import NEGATIONS, Place, Walk
from nelsp.language.meanings import Edges, Meaning
from nelsp.logic.vocabulary import concept_name

_SILENT = ("punct", "cc", "cc:preconj")


def degree_of(walk: Walk, adjective: Node) -> Edges | None:
    """What a superlative or an ordinal ranks by: "second largest", "most famous", "first"."""
    marks = {child.word: child for child in adjective.all("advmod", "amod", "compound")}
    nth, _, rest = adjective.word.partition("-")
    order = [word for word in (*marks, nth) if is_ordinal(word, walk.classes)]
    edges: Edges = tuple(("order", walk.classes["Nth"].get(word, word)) for word in order[:1])
    if "most" in marks:
        return (*edges, ("degree", concept_name(adjective.word)))
    if "least" in marks:
        return (*edges, ("lacking", concept_name(adjective.word)))
    if adjective.tag == "JJS" and adjective.word not in ("most", "least"):
        degree = walk.lemma(rest, "JJS") if edges and rest else walk.concept(adjective)
        return (*edges, ("degree", degree))
    return edges if is_ordinal(adjective.word, walk.classes) else None


def is_ordinal(word: str, classes: WordClasses) -> bool:
    is_numeral = word[:-2].isdecimal() and word.endswith(("st", "nd", "rd", "th"))
    return is_numeral or word in classes["Nth"] or word in classes["positions"]


def is_connective(walk: Walk, adverb: Node, head: Node) -> bool:
    """ "Too" is one in "is hot too", and not in "is too hot"."""
    is_excess = adverb.word == "too" and adverb.end == head.start
    return adverb.word in walk.classes["connectives"] and not is_excess


def quality(walk: Walk, adjective: Node, without: Collection[Node] = ()) -> Meaning:
    """A word, alone or with one adverb. Any longer phrase is one concept."""
    word = walk.concept(adjective) if adjective.tag == "JJ" else concept_name(adjective.word)
    rest = [c for c in adjective.children if c.relation not in _SILENT and c not in without]
    rest = [c for c in rest if not is_connective(walk, c, adjective) or c.children]
    if not rest:
        return word
    if len(rest) == 1 and rest[0].relation == "advmod" and not rest[0].children:
        adverb = rest[0].word
        implies_word = adverb in walk.classes["Intensifier"] or adverb == "always"
        stress = (("stress", "yes"),) if implies_word else ()
        return (("manner", concept_name(adverb)), ("quality", word), *stress)
    parts = sorted((adjective, *(n for c in rest for n in c.below())), key=lambda n: n.start)
    if any(part.is_verb and part.subject for part in parts):
        raise walk.unclear(adjective)
    return concept_name(" ".join(part.word for part in parts))


def is_setting(phrase: Node, adjective: Node) -> bool:
    """A place or an occasion that opens the clause of a predicate."""
    subject = adjective.subject
    opens = subject is not None and phrase.start < subject.start < adjective.start
    return opens and phrase.relation == "obl" and phrase.phrase("case") in ("in", "at", "for")


def measured_part(adjective: Node) -> Node | None:
    """The phrase of "3 m thick at the base", which keeps the measure from being the whole's."""
    sizes = (c for c in adjective.children if c.kind is Kind.QUANTITY and c.end == adjective.start)
    places = (c for c in adjective.all("obl") if c.phrase("case") in ("at", "near", "along", "on"))
    if adjective.tag != "JJ" or not any(sizes):
        return None
    # A lake is as deep as it is at its deepest.
    parts = (c for c in places if all(word.tag != "JJS" for word in c.below()))
    return next((part for part in parts if part.kind is Kind.WORD), None)


def _size(measure: Edges) -> Edges:
    """The amount by itself, from the comparisons that give it to a thing."""
    bounds = [
        tuple(edge for edge in bound if edge[0] != "degree")
        for _, bound in measure
        if isinstance(bound, tuple)
    ]
    first = dict(bounds[0])
    if first["order"] == "equal" and isinstance(exact := first["than"], tuple):
        return exact
    return tuple(("compare", bound) for bound in bounds)


def predicated(walk: Walk, adjective: Node, place: Place, without: Collection[Node] = ()) -> Edges:
    """What an adjective says of a thing, with its complements."""
    roles: Edges = ()
    rest = [c for c in adjective.children if c.relation not in _SILENT and c not in without]
    rest = [c for c in rest if c.start < adjective.start or not _is_idle(walk, c)]
    enough = [c for c in rest if c.word == "enough" and c.start == adjective.end]
    rest = [*(c for c in rest if c not in enough), *(c for word in enough for c in word.children)]
    if walk.asked in rest and walk.asked and walk.asked.word == "how":
        rest.remove(walk.asked)
        if adjective.word == "far" and [c.phrase("case") for c in rest] == ["from"]:
            start = phrase_edges(walk, rest[0], place.inner())
            return (("arg1_of", (("type", "lie"), *start, ("extent", (("det", "which"),)))),)
        said = _compared(walk.concept(adjective), "equal", (("det", "which"),))
    else:
        said = _comparison(walk, adjective, place, rest)
    adverbs = [
        c
        for c in rest
        if c.start < adjective.start and c.relation != "conj" and not is_setting(c, adjective)
    ]
    if said and adverbs:
        for adverb in adverbs:
            is_slight = adverb.word in walk.classes["degrees"] and not adverb.children
            said += () if is_slight else walk.passed_over(adverb, place)
    inner = place.inner()._replace(role="oblique")
    is_compared = bool(said)
    if said and measured_part(adjective) in rest:
        roles, said = (("extent", _size(said)),), ()
    for child in (child for child in rest if child not in adverbs):
        if child.relation in ("xcomp", "ccomp", "advcl"):
            content = walk.clause(child, place.restricting(), given=child.subject is None)
            roles += (("content", content),)
        elif child.relation == "obj" and adjective.word == "worth":
            roles += (("extent", walk.nominal(child, inner)),)
        elif child.relation == "advmod" and _is_manner(walk, child):
            roles += walk.optional(child, place, lambda c: (("manner", concept_name(c.word)),))
        elif child.relation.startswith(("obl", "nmod")):
            roles += walk.optional(child, place, lambda c: phrase_edges(walk, c, inner))
        else:
            roles += walk.passed_over(child, place)
    if any(adverb.word in NEGATIONS for adverb in adverbs):
        raise walk.unclear(adjective)
    left = [c for c in adjective.children if is_compared or c not in adverbs]
    own = quality(walk, adjective, left)
    if enough:  # What is long enough need not be long.
        own = concept_name(f"{' '.join(map(walk.text, adverbs))} {adjective.word} enough".strip())
    asides = tuple(edge for edge in roles if edge[0] == "aside")
    if len(asides) == len(roles):
        return (*(said or (("quality", own),)), *asides)
    if isinstance(own, tuple):
        parts = dict(own)
        own = parts["quality"] if "stress" in parts else f"{parts['manner']}_{parts['quality']}"
    return (*said, ("arg1_of", (("type", own), *roles)))


def _is_idle(walk: Walk, adverb: Node) -> bool:
    words = walk.spelled(adverb).replace("_", " ") if adverb.relation == "advmod" else ""
    return words in walk.classes["connectives"]


def _is_manner(walk: Walk, adverb: Node) -> bool:
    """As in "is present everywhere" and "is available online"."""
    is_operator = adverb.word in (*NEGATIONS, *walk.classes["hedges"], "there", "here", "only")
    return adverb.tag == "RB" and not (adverb.children or is_operator)


def _comparison(walk: Walk, adjective: Node, place: Place, rest: list[Node]) -> Edges:
    """Takes the dependents that it uses out of `rest`."""
    marks = {child.word: child for child in rest if child.relation == "advmod"}
    measure = next((c for c in rest if c.kind in AMOUNTS and c.start < adjective.start), None)
    size: Edges = ()
    if measure:
        size, used = amount(walk, measure)
        if len(used) < len(measure.children):
            raise walk.unclear(measure)
    mark = next((marks[word] for word in ("more", "less", "as") if word in marks), None)
    if not (mark or adjective.tag in ("JJR", "RBR")):
        if not measure or measure.kind is not Kind.QUANTITY:
            return ()
        rest.remove(measure)
        bounds = [bound for label, bound in size if label == "compare" and isinstance(bound, tuple)]
        return tuple(
            ("compare", (("degree", walk.concept(adjective)), *bound))
            for bound in bounds or [(("order", "equal"), ("than", size))]
        )
    word = "as" if mark and mark.word == "as" else "than"
    phrases = (c for c in rest if c.relation.startswith(("obl", "nmod")))
    standard = next((c for c in phrases if preposition(walk, c) == word), None)
    if (
        standard is None
        or (mark and mark.children)
        or (measure and (word == "as" or size[0][0] != "value" or measure.kind is Kind.NUMBER))
    ):
        return ()
    if any(other is not standard and other.start > adjective.start for other in rest):
        return ()  # "Larger than Kell in winter" need not be larger.
    rest[:] = [child for child in rest if child not in (standard, mark, measure)]
    order = {"less": "less", "as": "least"}.get(mark.word if mark else "", "more")
    other = walk.nominal(standard, place.restricting()._replace(role="oblique"))
    degree = walk.concept(adjective, "JJR" if adjective.tag == "RBR" else None)
    return _compared(
        degree, order, other, *((("by", size),) if size and size[0][0] == "value" else ())
    )


def _compared(degree: str, order: str, standard: Edges, *further: tuple[str, Meaning]) -> Edges:
    return (("compare", (("degree", degree), ("order", order), ("than", standard), *further)),)
