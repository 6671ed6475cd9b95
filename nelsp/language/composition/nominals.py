"""Noun phrases: names, pronouns, amounts, and nouns with their determiners."""

from collections.abc import Collection
from functools import partial

from nelsp.language.composition import amounts
from nelsp.language.composition.adjectives import degree_of, quality
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.ellipsis import is_reciprocal
from nelsp.language.composition.exceptions import EXCEPT
from nelsp.language.composition.fragments import is_ungoverned
from nelsp.language.composition.modifiers import GAP, modifiers
from nelsp.language.composition.names import THE, named
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import NEGATIONS, Detail, Place, Walk
from nelsp.language.meanings import Edges, Meaning
from nelsp.language.words import unread
from nelsp.language.words.morphology import dictionary_analyses
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name

WHICH: Edges = (("det", "which"),)
READER: Edges = (("name", Constant("the reader")),)
"""Whom a text calls "you", and who asks as "I"."""
SILENT = ("punct", "case", "cc", "cc:preconj", "mark", "fixed", "goeswith")
"""Relations whose words are read by the head of their phrase's head, or say nothing."""
_DEFINITE = ("the", "this", "that", "these", "those")
_UNIVERSAL = ("every", "each", "all", "any", "both")
_PROPORTIONS = ("most", "few", "fewer", "less", "half", "majority", *_UNIVERSAL)
_DENYING = ("no", "neither", "none")
_ZEROS = ("zero", "level")
"""As in "12 m below sea level"."""
_FORMER = ("former", "retired")
_BEFORE_A_NOUN = ("amod", "compound", "nmod:desc", "flat", "nummod")


def single(walk: Walk, node: Node, place: Place, without: Collection[Node]) -> Edges:
    """One noun phrase, without those that are joined to it."""
    rest = [c for c in node.children if c.relation not in SILENT and c not in without]
    rest = [c for c in rest if c.relation != "advmod" or not _is_focus(walk, c)]
    rest = [c for c in rest if c.first("case") or walk.classes["pronouns"].get(c.word) != "self"]
    if any(child.word in NEGATIONS for child in rest):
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
            raise walk.unclear(node, "it is unclear who {} is")
        return (("type", walk.classes["persons"][node.word]),)
    if not rest and (node.word in _DEFINITE or node.tag[0] == "W" or node.tag in ("RB", "IN")):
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


def _is_focus(walk: Walk, adverb: Node) -> bool:
    """ "Only Ann sang" says that Ann sang. "Not only" says the same."""
    is_light = adverb.word in walk.classes["connectives"] or adverb.word in walk.classes["focusing"]
    following = walk.sentence.lower[adverb.end : adverb.end + 1]
    return is_light or (adverb.word == "not" and following in (("only",), ("just",)))


def is_common(name: Node, rest: list[Node]) -> bool:
    """As in "a Grammy Award" and "two Normans"."""
    numbers = (c for c in rest if c.relation == "nummod" and c.kind is not Kind.TIME)
    counts = any(number.start < name.start for number in numbers)
    # "The first European to see it" is one of a kind.
    counts |= name.first("acl") is not None and any(c.word in ("first", "last") for c in rest)
    words = (c.word for c in rest if c.relation in ("det", "amod"))
    return counts or any(
        w in ("a", "an", "no", "some", "many", "most", "what", "which", *_UNIVERSAL) for w in words
    )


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
    return whole if is_bare and (is_sort or is_plenty) else None


def _partitive(walk: Walk, node: Node, whole: Node, place: Place, rest: list[Node]) -> Edges:
    """ "Three of the ships" are ships. Nothing is said of all, as it is unclear which are meant."""
    if node.word in _DENYING:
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
                walk.spelled(node) if node.word in _PROPORTIONS else concept_name(node.word),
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
    return (*(edge for edge in described if edge[0] != "det"), *size)


def common(walk: Walk, node: Node, place: Place, rest: list[Node]) -> Edges:
    """A noun with its determiner and modifiers."""
    if added := _added_remarks(walk, node, rest, place):
        described = common(walk, node, place, [child for child in rest if child not in added])
        return (("same", described), *modifiers(walk, node, added, place.inner()))
    dets = [c for c in rest if c.relation in ("det", "det:predet") and c not in walk.gaps]
    if {det.word for det in dets} & {*_UNIVERSAL}:
        # "Almost" is read with "all".
        dets += [c for c in rest if c.word in ("almost", "nearly", "virtually") and not c.children]
    rest = [child for child in rest if child not in dets]
    words = [det.word for det in dets if det is not walk.asked]
    head, own = _head(walk, node)
    words += own
    if walk.asked in dets and node.word in walk.classes["measures_of_time"] and not rest:
        return WHICH
    is_stuff = node.tag == "NN" and node.kind is Kind.WORD and not (dets or own or rest)
    if is_stuff and head and place.role != "predicate":
        return (("name", head[0][1]),)
    numbers = (c for c in rest if c.relation == "nummod" and c.kind is not Kind.TIME)
    number = next((child for child in numbers if child.start < node.start), None)
    vague = [
        c for c in rest if c.relation in ("amod", "advmod") and c.word in walk.classes["vague"]
    ]
    is_definite = any(c.relation == "nmod:poss" for c in rest) or any(w in _DEFINITE for w in words)
    counted = None
    if number and place.countable and not (is_definite or words or vague) and number.doubt < 0.5:
        counted = amounts.exact_count(walk, number)
    elif [c.word for c in vague] == ["most"] and place.general and walk.detail is Detail.FULL:
        counted, rest = (("share", "most"),), [child for child in rest if child not in vague]
    elif any(walk.asked in c.children and c.word == "many" for c in vague):
        rest = [child for child in rest if child not in vague]
        walk.counted = common(walk, node, place.inner()._replace(role="predicate"), rest)
        return GAP
    mark = _determiner(walk, node, place, words, is_definite, is_bare=not (number or vague))
    if walk.asked in dets:
        mark = WHICH
    rankings = {c: d for c in rest if c.relation == "amod" and (d := degree_of(walk, c))}
    if node.tag.startswith(("JJ", "RB")) and (own_degree := degree_of(walk, node)):
        rankings, head = {node: own_degree}, ()
        rest = [c for c in rest if c.relation != "advmod"]
    is_restrictor = bool(counted or rankings) or any(
        t in ("every", "generic", "no") for _, t in mark
    )
    inner = place.restricting() if is_restrictor else place.inner()

    edges: Edges = ()
    for child in rest:
        if child is number:
            edges += () if counted else (("amount", _size(walk, child, place)),)
        elif child in vague:
            edges += _vague(walk, node, child)
        elif child in rankings:
            continue
        elif child.relation == EXCEPT:
            walk.heeded.append(child)
            parts = walk.conjoined(child, inner._replace(role="predicate"), alternatives=True)
            label = EXCEPT if is_restrictor and mark and place.role else "excepting"
            edges += tuple((label, part) for part in parts)
        elif child.start < node.start and child.relation in _BEFORE_A_NOUN:
            edges += _premodifier(walk, node, child, place, is_ranked=bool(rankings))
        else:
            edges += modifiers(walk, node, [child], inner)
    edges = head + edges + _rankings(walk, node, rankings, place, is_definite, rest)
    if counted:
        return (("set", edges), *counted)
    if mark == THE and node.is_plural and any(label not in _WORDS for label, _ in edges):
        mark = ()
    return edges + mark


_WORDS = ("type", "modifier", "quality", "privative")


def _size(walk: Walk, number: Node, place: Place) -> Meaning:
    """If each of the offices has twelve clerks, the offices do not have twelve."""
    subject, lower, tags = place.subject, walk.sentence.lower, walk.sentence.analysis.tags
    is_group = subject is not None and (subject.is_plural or subject.word == "each")
    after_each = ("".join(tags[n + 1 : n + 2]) for n, word in enumerate(lower) if word == "each")
    if is_group and place.asserted and any(not tag.startswith(("N", "J")) for tag in after_each):
        return f"{walk.text(number)} each"
    return amounts.whole_amount(walk, number)


def _added_remarks(walk: Walk, noun: Node, rest: list[Node], place: Place) -> list[Node]:
    """The clauses that do not help to pick the thing out.

    So it is in "a former cook who lives in Kell", and in "the mill, which closed".
    """
    adjectives = [child for child in rest if child.relation == "amod"]
    clauses = [child for child in rest if child.relation in ("acl", "acl:relcl")]
    if place.role != "predicate":
        later = [child for child in rest if child.start > noun.start]
        is_apart = later == clauses and all(walk.token_before(c) == "," for c in clauses)
        is_known = [det.word for det in rest if det.relation == "det"] == ["the"]
        return clauses if is_apart and is_known and not walk.asks else []
    if any(adjective.word in _FORMER for adjective in adjectives):
        return clauses
    is_ranked = any(degree_of(walk, adjective) for adjective in adjectives)
    return [clause for clause in clauses if is_ranked and walk.token_before(clause) == ","]


def _head(walk: Walk, node: Node) -> tuple[Edges, list[str]]:
    """The noun's own edges, and the determiner that is part of a word such as "everyone"."""
    if node.word == "one" and node.phrase("det") == "no":
        return (("type", "person"),), []
    if node.word in walk.classes["indefinites"]:
        determiner, _, kind = walk.classes["indefinites"][node.word].partition("_")
        return (("type", kind),) if kind else (), [determiner]
    if node.word in (*_DEFINITE, *_UNIVERSAL, *_DENYING) or node.word in walk.classes["parts"]:
        return (), [node.word]
    if node.word in ("thing", "things", "ones", "what", "whatever"):
        return (), []
    if node.kind is Kind.NAME:
        *first, last = node.word.split()
        if not (first and dictionary_analyses(last)) or "of" in first:
            return (("type", walk.lemma(node.word, "NNS" if node.is_plural else "NN")),), []
        name = Constant(walk.sentence.source(node.start, node.end - 1))
        return (
            ("type", walk.lemma(last, "NNS" if node.is_plural else "NN")),
            ("quality", name),
        ), []
    if node.tag[0] in "JR":
        return (("quality", concept_name(node.word)),), []
    if not any(map(str.isalnum, node.word)):
        raise walk.unclear(node)
    return (("type", walk.concept(node, "NNS" if node.is_plural else "NN")),), []


def _determiner(
    walk: Walk, node: Node, place: Place, words: list[str], is_definite: bool, *, is_bare: bool
) -> Edges:
    if any(word in _DENYING for word in words):
        if not place.role or place.denied:
            raise walk.unclear(node)
        return (("det", "no"),)
    is_full = walk.detail is Detail.FULL
    if word := next((word for word in words if word in _UNIVERSAL), ""):
        if word == "any" and (place.denied or walk.asks or place.role != "subject"):
            return ()
        # "All soldiers died" means those in hand, and "All birds do not fly" may mean that not
        # all do. It is otherwise where more words say which.
        is_defined = place.role == "subject" and node.first("acl:relcl") is not None
        is_defined |= place.role == "subject" and not place.past and node.first("nmod") is not None
        is_free = place.role in ("subject", "object")
        is_free &= is_defined or not (place.past or place.denied)
        is_free |= place.role == "oblique" and node.first(EXCEPT) is not None
        is_free &= not is_definite and word != "both"
        is_free &= walk.classes["hedges"].keys().isdisjoint(n.word for n in _before(node))
        if is_free and is_full:
            return (("det", "every"),)
        walk.weakened += 1
        lost = [det for det in node.all("det", "det:predet") if det.word == word and is_free]
        asides = (edge for det in lost for edge in walk.left_out(det, Place()))
        return (("amount", walk.spelled(node)), *asides)
    wide = (
        (("specific", "yes"),) if place.denied and place.role and place.role != "predicate" else ()
    )
    if is_definite:
        return THE + wide
    is_kind = not words or (words[0] in ("a", "an") and place.role == "subject")
    if place.general and is_bare and is_kind and is_full:
        return (("det", "generic"),)
    return wide if place.role == "subject" or "some" in words else ()


def _before(noun: Node) -> list[Node]:
    return [node for node in noun.below() if node.start < noun.start]


def _vague(walk: Walk, noun: Node, word: Node) -> Edges:
    if walk.asked in word.children:
        return (("amount", WHICH),)
    if word.word == "other" and not word.children:
        return (("other", "yes"),)
    # Most of those who sing need not be most of all, so the amount is tied to the whole phrase.
    is_share = word.word in _PROPORTIONS or (word.word == "many" and len(noun.all("amod")) > 1)
    return (("amount", walk.spelled(noun if is_share else word)),)


def _premodifier(walk: Walk, noun: Node, child: Node, place: Place, *, is_ranked: bool) -> Edges:
    """A word before a noun is never passed over: a "so-called expert" need be no expert."""
    if child.word in _FORMER and not child.children:
        is_plain = walk.detail is Detail.FULL and place.role == "predicate" and not is_ranked
        # "A former judge and author" may still be an author.
        is_plain &= all(word.start < child.start for word in noun.all("cc"))
        is_plain &= "," not in walk.sentence.lower[child.start : noun.start]
        return (("former", "yes"),) if is_plain and not place.past else (("privative", child.word),)
    words = {part.word for part in child.below()}
    if words == {"great"} and noun.word.startswith(tuple(walk.classes["great_kin"])):
        return (("privative", "great"),)
    if not words.isdisjoint((*walk.classes["Privative"], *walk.classes["hedges"], *NEGATIONS)):
        return (("privative", walk.spelled(child)),)
    if child.kind is Kind.NAME and not child.all("conj", "compound", "amod", "nummod"):
        return (("of" if is_body_of(noun, child, walk.classes) else "quality", walk.name(child)),)
    if child.value is not None and not (child.children or child.high):
        return (("time" if child.kind is Kind.TIME else "extent", child.value),)
    if child.relation == "amod" and not _is_title_word(walk, child, noun):
        others = child.all("conj")
        if noun.is_plural or any(other.phrase("cc") == "or" for other in others):
            others = []  # French and German ships are not each of them both.
        return tuple(("quality", quality(walk, one, others)) for one in (child, *others))
    parts = sorted((n for n in child.below() if n.relation != "punct"), key=lambda n: n.start)
    if any(part.relation not in ("compound", "amod") for part in parts if part is not child):
        return (("modifier", walk.spelled(child)),)
    return tuple(
        ("quality", walk.name(n))
        if n.kind is Kind.NAME
        else ("modifier", walk.concept(n, _as_noun(n)))
        for n in parts
    )


def is_body_of(noun: Node, name: Node, classes: WordClasses) -> bool:
    """As Acme is in "Acme founder"."""
    is_name = name.kind is Kind.NAME and name.relation == "compound" and name.tag == "NNP"
    is_name &= name.mark in ("ORG", "LOC") or not dictionary_analyses(name.word)
    return is_name and noun.word in classes["posts"] and not noun.first("nmod", "nmod:poss")


def _is_title_word(walk: Walk, adjective: Node, noun: Node) -> bool:
    """A prime minister is not prime."""
    return (
        adjective.word in walk.classes["titles"] and not adjective.children and noun.tag[0] == "N"
    )


def _as_noun(node: Node) -> str:
    return "NNS" if node.tag == "NNS" else "NN"


def _rankings(
    walk: Walk,
    noun: Node,
    rankings: dict[Node, Edges],
    place: Place,
    is_definite: bool,
    rest: list[Node],
) -> Edges:
    """Only "the largest city in Peru" is above all its rivals. Other rankings stay opaque."""
    if not rankings:
        return ()
    degree = tuple(edge for edges in rankings.values() for edge in edges)
    for adjective in rankings:
        known = (
            c for c in adjective.children if c.word in ("most", "least") or c.relation == "punct"
        )
        for child in set(adjective.children) - set(known) if adjective is not noun else ():
            degree += () if ("order", child.word) in degree else (("manner", walk.spelled(child)),)
    is_anchored = walk.asks or any(
        part.kind is Kind.NAME for child in rest for part in child.below()
    )
    is_top = is_definite and is_anchored and not (noun.is_plural or place.past or noun in rankings)
    if is_top and walk.detail is Detail.FULL and [label for label, _ in degree] == ["degree"]:
        return (("top", degree),)
    if walk.detail is Detail.FULL:
        return (("rank", degree),)
    return (("amount", "_".join(("ranked", *(str(word) for _, word in degree)))),)
