"""What a verb implies of its subject, beside what it says."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from nelsp.language.composition.auxiliaries import NOT, Auxiliaries
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.predicates import predicate
from nelsp.language.composition.prepositions import is_time
from nelsp.language.composition.terms import ordinals_of
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import MAX_DOUBT, Place, Walk
from nelsp.language.meanings import Edges


def implied(walk: Walk, verb: Node, place: Place, small: Auxiliaries) -> Iterator[Edges]:
    lemma = walk.lemma(verb.word, verb.tag) if verb.is_verb else ""
    if lemma == "have" and walk.sentence.lower[verb.end :][:1] == ("yet",):
        lemma, place = "have_yet", place._replace(past=True)
    for child in (child for child in verb.children if child.doubt < MAX_DOUBT):
        if child.relation == "ccomp" and lemma in walk.classes["factives"]:
            _hoist_fact(walk, child, place)
        if child.is_verb and lemma in walk.classes["causing"] and place.past and place.asserted:
            _hoist_outcome(walk, verb, child, walk.classes["causing"][lemma])
        if f"{lemma} as" in walk.classes["appointing"] and place.past and place.asserted:
            _hoist_appointment(walk, verb, child)
        if child.relation == "obj" and lemma == "lack":
            said = _lack(walk, verb, place, small)
        elif child.relation == "obj" and lemma in walk.classes["accounting"]:
            said = _account(walk, verb, child, place, small)
        elif child.is_verb and not child.subject:
            said = _event(walk, lemma, child, place, small)
        else:
            yield from filter(None, _states(walk, verb, lemma, child, place, small))
            continue
        yield from filter(None, [said])


def _hoist_fact(walk: Walk, clause: Node, place: Place) -> None:
    """What someone knows or regrets is so. It is a statement of its own, with its own subject."""
    is_plain = clause.subject and clause.phrase("mark") == "that" and place.asserted
    if is_plain:
        walk.tried(clause, walk.hoist)


def _hoist_outcome(walk: Walk, verb: Node, clause: Node, sign: str) -> None:
    """Who was forced to leave left, and who was prevented from leaving did not."""
    is_denied = sign == "not"
    one, marks = verb.first("obj", "nsubj:pass"), clause.all("mark")
    is_complement = clause.phrase("mark") == "from" if is_denied else clause.relation == "xcomp"
    if one is None or not is_complement or clause.subject or clause.first("aux", "aux:pass"):
        return
    is_known = one.kind is Kind.NAME or one.tag == "PRP" or one.phrase("det") == "the"
    if not is_known or one.first("conj"):
        return
    small = replace(verb, tag="VBD", relation="aux", word="did", children=[])
    added = [replace(one, relation="nsubj", children=one.all("det", "amod", "compound")), small]
    added += [replace(small, tag="RB", relation="advmod", word="not")] * is_denied
    rest = (child for child in clause.children if child not in marks)
    if one.kind is Kind.NAME or not one.first("nmod", "acl", "acl:relcl"):
        walk.tried(replace(clause, children=[*added, *rest]), walk.hoist)


def _hoist_appointment(walk: Walk, verb: Node, post: Node) -> None:
    """Whom a firm appointed as its head was its head."""
    one, marks = verb.first("obj"), post.all("case", "mark")
    is_post = post.phrase("case", "mark") == "as" or (post.relation == "xcomp" and not marks)
    is_named = one is not None and one.kind is Kind.NAME and not one.children
    if one and is_named and is_post and post.kind is Kind.WORD and is_person(post):
        be = replace(verb, word="was", tag="VBD", relation="cop", children=[])
        times = [c for c in verb.all("obl") if is_time(walk, c) and c.doubt < MAX_DOUBT]
        # "Its" is the one that appoints.
        owner = replace(verb.subject, relation="nmod:poss") if verb.subject else None
        rest = (owner if c.word == "its" else c for c in post.children if c not in marks)
        parts = [replace(one, relation="nsubj"), be, *filter(None, rest), *times]
        walk.tried(replace(post, children=parts), walk.hoist)


def _lack(walk: Walk, verb: Node, place: Place, small: Auxiliaries) -> Edges | None:
    """Who lacks a thing does not have one."""
    own = [child for child in verb.children if child is not verb.subject]
    if len(own) > 1 or own[0].first("conj"):
        return None
    having = replace(verb, word="has", tag="VBZ", children=own)
    denied = small._replace(operators=(NOT,))
    return walk.tried(having, lambda node: predicate(walk, node, place, denied, (), ()))


def _account(walk: Walk, verb: Node, noun: Node, place: Place, small: Auxiliaries) -> Edges | None:
    """Who reported revenue of $4 million in 2022 had it then."""
    sizes, times = noun.all("nmod"), verb.all("obl", "obl:unmarked")
    is_sum = [(size.kind, size.phrase("case")) for size in sizes] == [(Kind.QUANTITY, "of")]
    # Another phrase may say whose it was: "reported a loss of $4 million at Dorn".
    is_own = is_sum and not sizes[0].first("nmod") and not noun.first("conj")
    if not (is_own and all(is_time(walk, time) and time.doubt < MAX_DOUBT for time in times)):
        return None
    having = replace(verb, word="has", tag="VBZ", children=[noun, *times])
    return walk.tried(having, lambda node: predicate(walk, node, place, small, (), ()))


def _event(walk: Walk, lemma: str, verb: Node, place: Place, small: Auxiliaries) -> Edges | None:
    """Who failed to win did not win, and who left after winning did."""
    word = lemma if verb.relation == "xcomp" else ""
    if verb.relation == "advcl" and verb.first("mark", "advmod"):
        is_use = lemma == "use" and verb.phrase("mark") == "to"
        word = lemma if is_use else walk.opening(verb, "implicatives")
    sign = walk.classes["implicatives"].get(word)
    # Who began to build a bridge need not have built it.
    if sign == "under_way" and verb.first("obj", "xcomp", "ccomp"):
        return None
    # What was made by melting ore did not melt it.
    if not sign or (small.is_passive and word != "after"):
        return None
    is_denied = sign == "not"
    if is_denied and any(w in walk.classes["at_first"] for w in walk.sentence.lower[: verb.start]):
        return None  # Who refused at first may have given in.
    inner = place.restricting()._replace(denied=True) if is_denied else place
    said = walk.tried(verb, partial(walk.clause, place=inner, given=True))
    if not (said and (place.past or is_denied or word in ("use", "continue"))):
        return None
    said += (("tense", "past"),) * (place.past and ("tense", "past") not in said)
    return said + (("not", "yes"),) * is_denied


def _states(
    walk: Walk, verb: Node, lemma: str, role: Node, place: Place, small: Auxiliaries
) -> list[Edges | None]:
    """Who became the mayor, served as the mayor or was elected mayor, was the mayor then."""
    marks = role.phrase("case", "mark")
    verbs = walk.classes["appointing" if small.is_passive else "holding"]
    is_complement = marks == "as" or (not marks and role.relation in ("xcomp", "obj"))
    if not (is_complement and f"{lemma} {marks}".strip() in verbs) or role.is_clause:
        return []
    if lemma == "play" and role.first("acl", "appos"):
        return []  # It is a part in a play, and no position in a team.
    times = [c for c in verb.all("obl", "obl:unmarked") if is_time(walk, c) and c.doubt < MAX_DOUBT]
    if not place.past and any(c not in (*times, role) for c in verb.all("obl", "advcl")):
        return []  # What becomes brittle in the cold need not be brittle.
    own = [child for child in role.children if child.relation not in ("case", "mark")]
    ordinals = ordinals_of(role, walk.classes) if times else []
    parts = [[*(child for child in own if child not in ordinals), *times], *[own] * bool(ordinals)]

    def read(state: Node) -> Edges:
        return predicate(walk, state, place, Auxiliaries(small.tense), (), ())

    return [walk.tried(replace(role, children=children), read) for children in parts]
