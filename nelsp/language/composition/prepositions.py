"""The labels of the edges that prepositional phrases give."""

from fractions import Fraction

from nelsp.language.composition.amounts import AMOUNTS, bound_of
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.distances import measure_before
from nelsp.language.composition.figure_chunks import YEARS
from nelsp.language.composition.name_chunks import is_foreign_link
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Place, Walk
from nelsp.language.meanings import Edges
from nelsp.language.words.numbers import WEEKDAYS
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name

_OF_TIMES = {"in": "time", "on": "time", "at": "time", "during": "time", "as of": "time"}
_OF_DATES = {"from": "since", "to": "until", "till": "until", "through": "until", "of": "time"}
_OF_DATES |= {"by": "by_time"}
_ENDS = frozenset(("to", "until", "till", "through", "on", "onward", "onwards"))
_NEVER_AFTER_ON = ("time", "quarter", "period", "era", "age", "fall", "spring", "season")
_SECOND = Quantity(Fraction(1), "seconds")
_ABOUT = ("about", "around", "circa", "c.", "approximately")


def preposition(walk: Walk, node: Node) -> str:
    """The words before a noun that join it to its head. Those of a bound are not among them."""
    bound = bound_of(walk, node)[1] if node.kind in AMOUNTS else []
    cases = [case for case in node.all("case") if case not in bound and case.tag != "POS"]
    return " ".join(part.word for case in cases for part in (case, *case.all("fixed")))


def is_deadline(node: Node) -> bool:
    """As "within 30 days" is."""
    is_span = isinstance(node.value, Quantity) and node.value.dimension == _SECOND.dimension
    return is_span and node.phrase("case") == "within"


def is_time(walk: Walk, node: Node) -> bool:
    is_weekday = node.word.removesuffix("s") in WEEKDAYS
    return (
        node.kind is Kind.TIME
        or is_weekday
        or (
            node.kind is Kind.WORD
            and node.word.removesuffix("s") in walk.classes["measures_of_time"]
        )
    )


def label_of(walk: Walk, node: Node, words: str) -> str:
    if node.kind is Kind.TIME and any(c.word in _ABOUT for c in node.all("advmod", "case")):
        return "around" if words in _OF_TIMES or words in _ABOUT or not words else f"{words}_around"
    if is_deadline(node):
        return "within"
    if words == "on or before":
        return _OF_DATES["by"]
    if node.phrase("mark") == "than":
        return "compared"  # "Higher than in 1990" is not higher in 1990.
    if node.word == "times" and node.first("nummod") and not words:
        return "extent"
    is_idiom = node.word == "time" and len(node.children) == 1  # on time, in time
    is_idiom |= words == "on" and node.word in _NEVER_AFTER_ON  # a limit on running time
    if is_time(walk, node) and (not words or words in _OF_TIMES) and not is_idiom:
        return "time"
    if words == "from" and node.kind is Kind.TIME and YEARS.fullmatch(node.word.replace(" ", "")):
        return "time"  # from 1968-1974
    # "A reference to 1990" gives no end.
    has_start = words != "to" or "from" in walk.sentence.lower[: node.start]
    # Nor need "music from the 1980s" have gone on since.
    has_start &= (
        words != "from"
        or not node.first("det")
        or not _ENDS.isdisjoint(walk.sentence.lower[node.end :])
    )
    if node.kind is Kind.TIME and words in _OF_DATES and has_start:
        return _OF_DATES[words]
    if (
        words == "by"
        and node.word.removesuffix("s") in walk.classes["appellations"]
        and len(node.children) > 1
    ):
        return "as"  # Who is known by a name is not known to it.
    if not words:
        if node.kind in AMOUNTS or node.first("nummod"):
            return "extent"
        raise walk.unclear(node)
    if label := walk.classes["roles"].get(words) or walk.classes["long_prepositions"].get(words):
        return label.removesuffix("_of")  # That ending would turn the edge round.
    if not words.replace(" ", "").isalpha() or words in walk.classes["no_roles"]:
        raise walk.unclear(node)
    if is_foreign_link(words, walk.classes):
        raise walk.unclear(node)  # "maître de musique"
    return concept_name(words.removesuffix(" of"))


def _age_in_years(old: Node) -> Quantity | None:
    """As in "at 92 years old"."""
    parts = [node for node in old.below() if node is not old]
    is_plain = sorted(node.relation == "case" and node.word == "at" for node in parts) == [0, 1]
    sizes = (node.value for node in parts if is_plain and isinstance(node.value, Quantity))
    return next((Quantity(size.value) for size in sizes if size.unit == "years"), None)


def phrase_edges(
    walk: Walk, node: Node, place: Place, without: tuple[Node, ...] = (), case: str = ""
) -> Edges:
    """One edge for a prepositional phrase, and one for each that is joined to it."""
    words = case or preposition(walk, node)
    years = node.first("nummod", "nmod") if node.word == "age" else None
    is_exact = years and not years.high and years.children == years.all("case")
    if years and is_exact and years.kind is Kind.NUMBER and years.value:
        return (("age", years.value),)
    if node.word == "old" and (age := _age_in_years(node)):
        return (("age", age),)
    dates = [n for n in node.all("nummod", "compound") if n.kind is Kind.TIME and n.value]
    if words == "as of" and len(dates) == 1 and node.kind is Kind.WORD:
        return (("time", walk.nominal(dates[0], place.inner())),)  # "As of the 2010 census"
    starts = [n for n in node.all("nmod") if n.phrase("case") in ("of", "after", "from")]
    if is_deadline(node) and len(starts) == 1:  # "Within 30 days of the sale"
        limit = walk.nominal(node, place.inner(), (*without, *starts))
        return (("within", limit), ("counted_from", walk.nominal(starts[0], place.inner())))
    # "From 1990 to 1995", and "in Leeds and at York".
    further = [n for n in node.all("conj") if n.first("case") and n not in without]
    if node.kind is Kind.TIME or words == "from" or (words == "by" and node.kind in AMOUNTS):
        further += [n for n in node.all("nmod") if n.phrase("case") in ("to", "until", "through")]
    if any(n.phrase("cc") not in ("", "and", "but", "as well as") for n in further):
        raise walk.unclear(node)
    if place.denied and any(n.relation == "conj" for n in further):
        raise walk.unclear(node)
    measure = measure_before(node)
    label, skipped = label_of(walk, node, words), (*without, *further, *filter(None, [measure]))
    if place.role and words not in ("between", "among") and node.kind is not Kind.TIME:
        edges: Edges = ((label, walk.nominal(node, place, skipped)),)
    else:
        edges = tuple((label, part) for part in walk.conjoined(node, place.inner(), skipped))
    if measure and measure not in without:
        edges = _measured(walk, node, edges, walk.nominal(measure, place.inner()), place)
    for other in further:
        edges += walk.optional(other, place, lambda n: phrase_edges(walk, n, place))
    return edges


def _measured(walk: Walk, node: Node, edges: Edges, size: Edges, place: Place) -> Edges:
    """The size is a role of the verb. Where there is none, the thing lies so far off."""
    label = edges[0][0]
    if place.role:
        return (*edges, ("extent", size))
    if label in ("before", "after"):
        return (("arg1_of", (("type", "happen"), *edges, ("extent", size))),)
    if label in walk.classes["Direction"] and node.kind is Kind.NAME:
        lying = (("type", "lie"), *(("from", other) for _, other in edges), ("extent", size))
        return (*edges, ("arg1_of", lying))
    return (("arg1_of", (("type", "lie"), *edges, ("extent", size))),)
