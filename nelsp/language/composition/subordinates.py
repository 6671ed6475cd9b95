"""Adverbial clauses of time, reason, purpose and means."""

from functools import partial
from itertools import pairwise

from nelsp.language.composition.auxiliaries import auxiliaries
from nelsp.language.composition.fragments import is_ungoverned
from nelsp.language.composition.modifiers import GAP
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import MAX_DOUBT, Detail, Place, Walk
from nelsp.language.meanings import Edges
from nelsp.logic.vocabulary import concept_name

_PURPOSE = ("to", "in order to", "so as to", "in to", "for to")
_ROLES_IN_WORDS = dict.fromkeys(_PURPOSE, "because") | {"by": "manner", "so that": "because"}
_ALTHOUGH = ("although", "though", "whereas")
_DESPITE = ("despite", "in spite of", "notwithstanding")
_ANY = ("any", "anyone", "anybody", "anything", "ever")
_TAKEN = ("taken", "held", "said", "found", "shown", "seen", "known", "understood", "defined")
_ORDERS = {"before": "before", "after": "after", "time": "during"}


def subordinate(walk: Walk, clause: Node, place: Place) -> Edges:
    """Its words fill a role, so that they answer "When?", "Why?" or "How?"."""
    wh = [c for c in clause.all("advmod") if c.tag == "WRB" or c.word in ("once", "even")]
    words = " ".join(n.word for n in sorted((*wh, *clause.all("mark")), key=lambda n: n.start))
    words = walk.opening(clause, "veridical") or walk.opening(clause, "temporal") or words
    role = walk.classes["veridical"].get(words) or walk.classes["temporal"].get(words)
    # A concession holds whichever clause it is meant for.
    is_free = role == "although" or (role == "while" and walk.token_before(clause) == ",")
    is_free = is_free and place.upward and not walk.asks and is_ungoverned(walk, clause)
    if role and clause.subject and (place.asserted or is_free) and role != "until":
        unread = [word for word in wh if word is not walk.asked]
        start, end = clause.extent()
        outside = (*walk.sentence.lower[:start], *walk.sentence.lower[end:])
        # Who died before he finished a work did not finish it.
        is_averted = any(word in walk.classes["endings"] for word in outside)
        is_averted |= ("put", "out") in pairwise(outside)
        is_averted |= any(node.word in _ANY for node in clause.below())  # before anyone was hurt
        if role == "before" and is_averted:
            return (("time", walk.text(clause)),)
        if role in _ORDERS and _is_one_event(walk, clause):
            return _ordered(walk, clause, role, walk.clause(clause, Place(), without=unread))
        # "Before it could start" does not say that it started.
        if words != "before" and (not walk.asks or role in ("although", "while")):
            walk.hoist(clause, unread)
            is_start = words == "since" and _follows_perfect(walk, clause)
            return (
                ()
                if is_start or role in ("although", "while")
                else ((role, _text(walk, clause, words)),)
            )
        if role == "because":
            return ((role, _text(walk, clause, words)),)
    said = walk.clause(clause, place.restricting(), given=not clause.subject, without=wh)
    role = _ROLES_IN_WORDS.get(words) if place.asserted and not walk.asks else None
    # "Admitted to finding it" and "is taken to be true" give no purpose.
    is_complement = clause.tag == "VBG" or (
        clause.first("cop") and walk.token_before(clause) in _TAKEN
    )
    role = None if words == "to" and is_complement else role
    in_words: Edges = ((role, walk.text(clause)),) if role else ()
    if words in ("", *_PURPOSE) or not words.replace(" ", "").isalpha():
        return (*in_words, ("content", said))
    return (*in_words, ("content", (("type", concept_name(words)), ("content", said))))


def is_concession(clause: Node) -> bool:
    return clause.subject is not None and clause.phrase("mark") in _ALTHOUGH


def concessions(walk: Walk, verb: Node) -> list[Node]:
    """Reads "although ..." and "despite ..." by themselves, as no denial covers them."""
    found = []
    for part in (part for part in verb.all("advcl", "obl") if part.doubt < MAX_DOUBT):
        if is_concession(part) or _is_set_off(walk, part):
            even = [word for word in part.all("advmod") if word.word == "even"]
            said = walk.tried(part, partial(walk.hoist, without=even))
        elif part.phrase("case") in _DESPITE and not part.is_clause:
            said = walk.tried(part, lambda phrase: walk.by_itself(phrase, Place()))
            walk.hoisted += filter(None, [said])
        else:
            continue
        found += [part] if said else []
    return found


def _is_set_off(walk: Walk, clause: Node) -> bool:
    """Nor does a denial cover ", since ..." or an opening "While ...,"."""
    words, before = clause.phrase("mark"), walk.token_before(clause)
    is_apart = before == "," or (not before and walk.token_after(clause) == ",")
    is_past = auxiliaries(walk, clause).tense == "past"
    is_true = words in ("since", "because") or (words == "while" and (is_past or bool(before)))
    return is_apart and is_true and clause.subject is not None and not clause.all("conj")


def is_remark(walk: Walk, part: Node, is_past: bool) -> bool:
    """No denial covers "contrary to belief", or the end of "did not come, citing illness"."""
    first = walk.sentence.lower[part.extent()[0]]
    is_clause = part.relation in ("advcl", "parataxis") and not part.subject
    is_trailing = is_clause and walk.token_before(part) == ","
    is_event = first == "having" or (is_past and part.tag == "VBG" and first == part.word)
    return (is_trailing and is_event) or (first == "contrary" and walk.token_after(part) == ",")


def _follows_perfect(walk: Walk, clause: Node) -> bool:
    """In "has lived here since Bo died", the clause gives a time and no reason."""
    start, end = clause.extent()
    others = (*walk.sentence.lower[:start], *walk.sentence.lower[end:])
    return not {"has", "have", "had"}.isdisjoint(others)


def _is_one_event(walk: Walk, clause: Node) -> bool:
    small = auxiliaries(walk, clause)
    is_plain = small.tense == "past" and not small.operators and clause.is_verb
    return is_plain and walk.detail is Detail.FULL and not clause.first("conj")


def _ordered(walk: Walk, clause: Node, role: str, said: Edges) -> Edges:
    """The time of the main clause, beside that of the other."""
    other = (("such", (*said, ("time", GAP))),)
    text = _text(walk, clause, "when") if role == "time" else walk.text(clause)
    return (("time", (*(() if walk.asks else (("value", text),)), (_ORDERS[role], other))),)


def _text(walk: Walk, clause: Node, opener: str) -> str:
    start, end = clause.extent()
    return walk.sentence.source(min(start + len(opener.split()), end - 1), end)
