"""What a verb implies of its subject, beside what it says."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from nelsp.language.composition.auxiliaries import Auxiliaries
from nelsp.language.composition.predicates import predicate
from nelsp.language.composition.prepositions import is_time
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import MAX_DOUBT, Place, Walk
from nelsp.language.meanings import Edges


def implied(walk: Walk, verb: Node, place: Place, small: Auxiliaries) -> Iterator[Edges]:
    lemma = walk.lemma(verb.word, verb.tag) if verb.is_verb else ""
    for child in (child for child in verb.children if child.doubt < MAX_DOUBT):
        if child.is_verb and not child.subject:
            said = _event(walk, lemma, child, place, small)
        else:
            said = _state(walk, verb, lemma, child, place, small)
        yield from filter(None, [said])


def _event(walk: Walk, lemma: str, verb: Node, place: Place, small: Auxiliaries) -> Edges | None:
    """Who failed to win did not win, and who left after winning did."""
    word = {"xcomp": lemma, "advcl": verb.phrase("mark")}.get(verb.relation, "")
    sign = walk.classes["implicatives"].get(word)
    # What was made by melting ore did not melt it.
    if not sign or (small.is_passive and word != "after"):
        return None
    is_denied = sign == "not"
    inner = place.restricting()._replace(denied=True) if is_denied else place
    said = walk.tried(verb, partial(walk.clause, place=inner, given=True))
    if not (said and (place.past or is_denied)):
        return None
    said += (("tense", "past"),) * (place.past and ("tense", "past") not in said)
    return said + (("not", "yes"),) * is_denied


def _state(
    walk: Walk, verb: Node, lemma: str, role: Node, place: Place, small: Auxiliaries
) -> Edges | None:
    """Who became the mayor, served as the mayor or was elected mayor, was the mayor then."""
    marks = role.phrase("case", "mark")
    verbs = walk.classes["appointing" if small.is_passive else "holding"]
    is_complement = marks == "as" or (not marks and role.relation in ("xcomp", "obj"))
    if not (is_complement and f"{lemma} {marks}".strip() in verbs) or role.is_clause:
        return None
    times = [c for c in verb.all("obl", "obl:unmarked") if is_time(walk, c) and c.doubt < MAX_DOUBT]
    own = [child for child in role.children if child.relation not in ("case", "mark")]
    state = replace(role, children=[*own, *times])
    return walk.tried(state, lambda n: predicate(walk, n, place, Auxiliaries(small.tense), (), ()))
