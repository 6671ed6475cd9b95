"""A common noun with its determiner, its number and its ranking."""

from nelsp.language.composition import amounts
from nelsp.language.composition.adjectives import degree_of
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.exceptions import EXCEPT
from nelsp.language.composition.modifiers import GAP, modifiers
from nelsp.language.composition.names import THE
from nelsp.language.composition.premodifiers import FORMER, premodifier
from nelsp.language.composition.shares import is_share
from nelsp.language.composition.tree import EVERY, Node
from nelsp.language.composition.walk import Detail, Place, Walk
from nelsp.language.meanings import Edges, Meaning
from nelsp.language.words.morphology import dictionary_analyses
from nelsp.language.words.relatives import kind_of
from nelsp.logic.formulas import Constant
from nelsp.logic.vocabulary import POSSIBLE, concept_name

WHICH: Edges = (("det", "which"),)
DEFINITE = ("the", "this", "that", "these", "those")
UNIVERSAL = (*EVERY, "any", "both")
PROPORTIONS = ("most", "few", "fewer", "less", "half", "majority", *UNIVERSAL)
DENYING = ("no", "neither", "none")
_BEFORE_A_NOUN = ("amod", "compound", "nmod:desc", "flat", "nummod")
PERIODS = ("week", "weekend", "month", "quarter", "season", "year")
_MULTIPLES = ("half", "twice", "double", "triple")
_WORDS = ("type", "modifier", "quality", "privative")


def common(walk: Walk, node: Node, place: Place, rest: list[Node]) -> Edges:
    """A noun with its determiner and modifiers."""
    if added := _added_remarks(walk, node, rest, place):
        described = common(walk, node, place, [child for child in rest if child not in added])
        return (("same", described), *modifiers(walk, node, added, place.inner()))
    dets = [c for c in rest if c.relation in ("det", "det:predet") and c not in walk.gaps]
    if {det.word for det in dets} & {*UNIVERSAL}:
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
    number = next((child for child in numbers if child.start <= node.start), None)
    vague = [
        c for c in rest if c.relation in ("amod", "advmod") and c.word in walk.classes["vague"]
    ]
    is_definite = any(c.relation == "nmod:poss" for c in rest) or any(w in DEFINITE for w in words)
    counted = None
    is_countable = place.countable and not (is_definite or words or vague)
    if number and is_countable and number.doubt < 0.5 and not any(map(is_share, rest)):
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
    if words in (["a"], ["an"]):  # "A second fort" is a further one, and the second of no list.
        rankings = {c: degree for c, degree in rankings.items() if degree[1:] or c.tag != "JJ"}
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
            edges += premodifier(walk, node, child, place, is_ranked=bool(rankings))
        else:
            edges += modifiers(walk, node, [child], inner)
    edges += (("privative", POSSIBLE),) * (node in walk.unreal and "privative" not in dict(edges))
    if node in walk.narrowed:
        others = (walk.spelled(c) for c in rest if c.relation != "conj")
        edges += (("privative", "_".join(others)),)
    edges += (("quality", "current"),) * ("this" in words and node.word in PERIODS)
    # "Half the dose" is not the dose.
    edges += tuple(("privative", word) for word in words if word in _MULTIPLES and dets[1:])
    edges += (("called", concept_name(f"the {node.word}")),) * _is_term(node)
    edges = head + edges + _rankings(walk, node, rankings, place, is_definite, rest)
    if counted:
        return (("set", edges), *counted)
    if mark == THE and node.is_plural and any(label not in _WORDS for label, _ in edges):
        mark = ()
    return edges + mark


def _is_term(noun: Node) -> bool:
    """As the foreign word is in "the chao, the paper money of the Yuan"."""
    is_bare = noun.kind is Kind.WORD and not noun.first("amod", "compound", "nmod", "nummod")
    is_bare &= all(child.kind is not Kind.NAME for child in noun.children)
    is_explained = noun.relation == "appos" or noun.first("appos") is not None
    if not (is_bare and is_explained and noun.phrase("det") == "the"):
        return False
    return not (dictionary_analyses(noun.word) or kind_of(noun.word))


def _size(walk: Walk, number: Node, place: Place) -> Meaning:
    """If each of the offices has twelve clerks, the offices do not have twelve."""
    if amounts.is_difference(number, walk.sentence):
        return walk.sentence.source(number.extent()[0], number.end + 1)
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
    if any(adjective.word in FORMER for adjective in adjectives):
        return clauses
    is_ranked = any(degree_of(walk, adjective) for adjective in adjectives)
    parts = (*clauses, *(child for child in rest if child.phrase("case") == "with"))
    return [part for part in parts if is_ranked and walk.token_before(part) == ","]


def _head(walk: Walk, node: Node) -> tuple[Edges, list[str]]:
    """The noun's own edges, and the determiner that is part of a word such as "everyone"."""
    if node.word == "one" and node.phrase("det") == "no":
        return (("type", "person"),), []
    if node.word in walk.classes["indefinites"]:
        determiner, _, kind = walk.classes["indefinites"][node.word].partition("_")
        return (("type", kind),) if kind else (), [determiner]
    is_part = node.word in walk.classes["parts"] and not (
        node.word == "half" and node.first("amod")
    )
    if is_part or node.word in (*DEFINITE, *UNIVERSAL, *DENYING):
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
    if any(word in DENYING for word in words):
        is_hedged = any(word.word in walk.classes["hedges"] for word in _before(node))
        if not place.role or place.denied or is_hedged:
            raise walk.unclear(node)
        return (("det", "no"),)
    is_full = walk.detail is Detail.FULL
    if word := next((word for word in words if word in UNIVERSAL), ""):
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
        is_free &= node.word not in ("each", "all") or bool(node.children)  # "Each is long."
        # "Everything from pumps to valves" is only many things.
        is_free &= walk.sentence.lower[node.start :][:2] != ("everything", "from") or (
            "to" not in walk.sentence.lower[node.end :]
        )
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


def is_the_other(noun: Node) -> bool:
    return noun.tag == "NN" and noun.phrase("det") == "the" and noun.phrase("amod") == "other"


def _vague(walk: Walk, noun: Node, word: Node) -> Edges:
    if walk.asked in word.children:
        return (("amount", WHICH),)
    if word.word == "other" and not word.children:
        # "The other pilot" is not just any pilot.
        return (("other", "yes"), *[("quality", "other")] * is_the_other(noun))
    # Most of those who sing need not be most of all, so the amount is tied to the whole phrase.
    is_tied = word.word in PROPORTIONS or (word.word == "many" and len(noun.all("amod")) > 1)
    return (("amount", walk.spelled(noun if is_tied else word)),)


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
    is_sole = not noun.is_plural and (is_definite or degree[0][0] == "order")
    ranks = _ranks(degree, is_sole=is_sole)
    if walk.detail is Detail.FULL:
        # A wh-question's superlative is worked out, where there is no order.
        return tuple(("rank", rank) for rank in ((degree,) if walk.asked and is_sole else ranks))
    return (("amount", "_".join(("ranked", *(str(word) for _, word in ranks[0])))),)


def _ranks(degree: Edges, *, is_sole: bool) -> tuple[Edges, ...]:
    """The oldest town is one of the oldest, and not the other way round."""
    label, word = degree[0]
    if label != "order":
        return ((("order", "first"), *degree), degree) if is_sole else (degree,)
    among = (("order", f"among_{word}"), *degree[1:])
    if not is_sole:
        return (among,)
    return (degree, among) if word in ("first", "last") and not degree[1:] else (degree,)
