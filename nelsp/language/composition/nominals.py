"""Noun phrases: which sort each is, and the pronouns, amounts and partitives among them."""

from collections.abc import Collection
from functools import partial

from nelsp.language.composition import amounts
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.common_nouns import (
    DEFINITE,
    DENYING,
    PROPORTIONS,
    UNIVERSAL,
    WHICH,
    common,
)
from nelsp.language.composition.ellipsis import is_reciprocal
from nelsp.language.composition.fragments import is_ungoverned
from nelsp.language.composition.modifiers import GAP, modifiers
from nelsp.language.composition.names import named
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import NEGATIONS, Place, Walk
from nelsp.language.meanings import Edges
from nelsp.language.words import unread
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name

READER: Edges = (("name", Constant("the reader")),)
"""Whom a text calls "you", and who asks as "I"."""
SILENT = ("punct", "case", "cc", "cc:preconj", "mark", "fixed", "goeswith")
"""Relations whose words are read by the head of their phrase's head, or say nothing."""
_NOT_DENYING = (("more", "than"), ("less", "than"), ("short", "of"), ("other", "than"))
"""After "nothing", these words say what a thing is."""
_WAYS = ("down", "back", "together", "out")
_ZEROS = ("zero", "level")
"""As in "12 m below sea level"."""


def single(walk: Walk, node: Node, place: Place, without: Collection[Node]) -> Edges:
    """One noun phrase, without those that are joined to it."""
    rest = [c for c in node.children if c.relation not in SILENT and c not in without]
    rest = [c for c in rest if c.relation != "advmod" or not _is_focus(walk, c)]
    rest = [c for c in rest if not is_degree_of_preposition(c, node, walk.classes)]
    rest = [c for c in rest if c.first("case") or walk.classes["pronouns"].get(c.word) != "self"]
    if any(child.word in NEGATIONS for child in rest):
        raise walk.unclear(node)
    if node.word == "nothing" and walk.sentence.lower[node.end :][:2] in _NOT_DENYING:
        raise walk.unclear(node)
    if node in walk.gaps:
        return GAP
    if is_reciprocal(node):
        return (("value", "each_other"),)
    if walk.asked in rest and walk.asked.word == "how" and not _whole_of(walk, node, rest):
        others = modifiers(walk, node, [c for c in rest if c is not walk.asked], place.inner())
        return (("amount", WHICH), *others) if node.word == "many" else WHICH + others
    if (stuff := _measured_stuff(walk, node, rest)) is not None:
        described = walk.nominal(stuff, place.inner()._replace(role="predicate"))
        return (*(edge for edge in described if edge[0] != "det"), ("amount", WHICH))
    if node.is_verb and not node.first("det", "nmod:poss", "compound", "amod"):
        left = (*without, *node.all("case"))
        content = walk.clause(node, place.restricting(), given=not node.subject, without=left)
        return (("content", content),)
    if node.first("cop") in rest:
        return (("content", walk.clause(node, place.restricting(), given=not node.subject)),)
    if (whole := _whole_of(walk, node, rest)) is not None:
        return _partitive(walk, node, whole, place, [c for c in rest if c is not whole])
    if node is walk.asked:
        return WHICH + modifiers(walk, node, rest, place.inner())
    if node.kind is Kind.NAME and not is_common(node, rest):
        return named(walk, node, place, rest)
    if node.kind is Kind.TIME and node.value is not None:
        date = ("value" if isinstance(node.value, Quantity) else "name", node.value)
        rest = [c for c in rest if c.relation not in ("det", "advmod")]
        then = partial(_at_date, walk, node, (date,), place)
        return (date, *(edge for child in rest for edge in walk.optional(child, place, then)))
    if node.kind is Kind.QUANTITY and (extras := amounts.extras(node)) == rest != []:
        return (("amount", walk.sentence.source(node.start, extras[-1].extent()[1])),)
    if node.kind in amounts.AMOUNTS:
        edges, used = amounts.amount(walk, node)
        zero = next((c for c in rest if c.phrase("case") == "below" and c.word in _ZEROS), None)
        if zero and isinstance(size := edges[0][1], Quantity):
            edges, used = (("value", Quantity(-size.value, size.unit)),), [*used, zero]
        rest = [c for c in rest if c not in used and c.relation != "det"]
        if rest and node.kind is Kind.NUMBER:
            edges = (("amount", edges),)  # "The two in Kell" are things, and no number.
        return edges + modifiers(walk, node, rest, place.inner())
    if node.word in walk.classes["pronouns"]:
        # "They all" are they.
        rest = [c for c in rest if c.tag != "DT"]
        passed = (edge for child in rest for edge in walk.passed_over(child, place))
        return (("pronoun", walk.classes["pronouns"][node.word]), *passed)
    is_reader = node.word in ("you", "your") or (walk.asks and node.word in ("i", "me", "my"))
    if is_reader and not rest:
        return READER
    if node.word in ("this", "these") and not (rest or walk.asks):
        return (("pronoun", "this" if node.word == "this" else "they"),)
    if node.word in walk.classes["persons"]:
        if place.asserted and place.role == "subject" and not walk.asks:
            if rest or walk.classes["persons"][node.word] != "speaker":
                raise walk.unclear(node, "it is unclear who {} is")
            return (("pronoun", "we"),)
        return (("type", walk.classes["persons"][node.word]),)
    if not rest and (node.word in DEFINITE or node.tag[0] == "W" or node.tag in ("RB", "IN")):
        if walk.asks:
            return ()
        walk.passed.append(node)
        return (("unread", unread.marked(walk.sentence.lower, node.start, node.end)),)
    return common(walk, node, place, rest)


def _measured_stuff(walk: Walk, unit: Node, rest: list[Node]) -> Node | None:
    """ "How many tons of dust" asks for the amount of the dust."""
    if len(rest) != 2 or unit.word not in walk.classes["units"] or not walk.is_asked_in(rest[0]):
        return None
    is_stuff = rest[1].phrase("case") == "of" and rest[1].kind is Kind.WORD
    return rest[1] if is_stuff and rest[0].word == "many" else None


def _at_date(walk: Walk, date: Node, time: Edges, place: Place, clause: Node) -> Edges:
    """ "In 1978, when she left" says that she left then."""
    when = [adverb for adverb in clause.all("advmod") if adverb.word == "when"]
    is_asserted = place.asserted or is_ungoverned(walk, date, denials=False)
    if not (when and clause.subject and is_asserted) or walk.asks:
        raise walk.unclear(clause)
    walk.hoisted.append(walk.clause(clause, Place(), without=when, extra=(("time", time),)))
    return ()


def is_degree_of_preposition(adverb: Node, noun: Node, classes: WordClasses) -> bool:
    """As in "well before the war" and "down to 50". It says nothing of the noun."""
    is_degree = adverb.word in classes["closeness"] or adverb.word in _WAYS
    is_degree &= adverb.relation == "advmod"
    is_before = is_degree and any(case.start == adverb.end for case in noun.all("case"))
    return is_before and not adverb.children


def _is_focus(walk: Walk, adverb: Node) -> bool:
    """ "Only Ann sang" says that Ann sang. "Not only" says the same."""
    is_light = adverb.word in walk.classes["connectives"] or adverb.word in walk.classes["focusing"]
    following = walk.sentence.lower[adverb.end : adverb.end + 1]
    return is_light or (adverb.word == "not" and following in (("only",), ("just",)))


def is_common(name: Node, rest: list[Node]) -> bool:
    """As in "a Grammy Award" and "two Normans"."""
    numbers = (c for c in rest if c.relation == "nummod" and c.kind is not Kind.TIME)
    counts = any(number.start < name.start and not _is_piece(number, name) for number in numbers)
    # "The first European to see it" is one of a kind.
    counts |= name.first("acl") is not None and any(c.word in ("first", "last") for c in rest)
    words = (c.word for c in rest if c.relation in ("det", "amod"))
    return counts or any(
        w in ("a", "an", "no", "some", "many", "most", "what", "which", *UNIVERSAL) for w in words
    )


def _is_piece(number: Node, name: Node) -> bool:
    """Nothing is counted in "10 Mill Street" or "the 500 Series"."""
    is_plain = number.word.isdecimal() and number.end == name.start and not number.children
    is_one = name.tag == "NNP" and (" " in name.word or name.phrase("det") == "the")
    return is_plain and is_one and not (" " in name.word and name.word.endswith("s"))


def _whole_of(walk: Walk, node: Node, rest: list[Node]) -> Node | None:
    """The phrase after "some of", "3 tons of", "a kind of" and the like."""
    whole = next((c for c in rest if c.relation == "nmod" and c.phrase("case") == "of"), None)
    if whole is None or whole.kind in (*amounts.AMOUNTS, Kind.TIME):
        return None
    if node.kind in amounts.AMOUNTS or node.word in walk.classes["parts"] or node is walk.asked:
        return whole
    words = {c.word for c in rest if c is not whole and c.start < node.start}
    if walk.asked in rest and node.word.removesuffix("s") in (
        *walk.classes["sorts"],
        "percentage",
        "percent",
    ):
        return whole
    is_bare = whole.kind is Kind.WORD and not whole.first("det", "nmod:poss")
    is_sort = node.word in walk.classes["sorts"] and words == {"a"}
    is_plenty = node.word in walk.classes["plenty"] and words <= {"a", "large", "wide", "great"}
    # What is a series of novels is no novel.
    is_plenty &= not node.first("cop") or node.word not in ("series", "range")
    return whole if is_bare and (is_sort or is_plenty) else None


def _partitive(walk: Walk, node: Node, whole: Node, place: Place, rest: list[Node]) -> Edges:
    """ "Three of the ships" are ships. Nothing is said of all, as it is unclear which are meant."""
    if node.word in DENYING:
        raise walk.unclear(node)
    size: Edges = ()
    if node.kind in amounts.AMOUNTS:
        value, used = amounts.amount(walk, node)
        size, rest = (("amount", value),), [c for c in rest if c not in used]
    elif walk.asked in rest and node.word.removesuffix("s") not in walk.classes["sorts"]:
        size = (("amount", WHICH),)
    elif node is walk.asked or walk.asked in rest:
        size = WHICH
    elif node.word not in (*walk.classes["sorts"], "one", "some", "another"):
        size = (
            (
                "amount",
                walk.spelled(node) if node.word in PROPORTIONS else concept_name(node.word),
            ),
        )
    after = [child for child in rest if child.start > node.start]
    is_share = node.word.startswith("percent") or getattr(node.value, "unit", "") in (
        "%",
        "percent",
    )
    is_kind = whole.kind is Kind.WORD and whole.tag[0] == "N" and not whole.first("conj")
    is_kind &= whole.is_plural or not whole.first("det", "nmod:poss")
    if is_share or not is_kind:
        kind = "share" if is_share else "part"
        wholes = tuple(("of", part) for part in walk.conjoined(whole, place.inner()))
        return (("type", kind), *wholes, *size, *modifiers(walk, node, after, place.inner()))
    inside = [c for c in whole.children if c.relation not in (*SILENT, "det", "nummod")]
    described = common(walk, whole, place.inner()._replace(role="predicate"), [*inside, *after])
    return (*(edge for edge in described if edge[0] != "det"), *size, *walk.glosses(whole))
