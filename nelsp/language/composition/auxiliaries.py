"""What the small words around a predicate say: its tense, voice, modality and negation."""

from typing import NamedTuple

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import EVERY, Node
from nelsp.language.composition.walk import NEGATIONS, Walk
from nelsp.language.meanings import Edges
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import VERB, kind_of
from nelsp.logic.vocabulary import concept_name

NOT = "not"
_PAST = ("was", "were", "did", "had", "has", "have", "'ve", "having", "got")
_FUTURE = ("will", "wo", "'ll")
_GOALS = ("to", "into", "across", "through")
_MODALS = {"ca": "can", "'d": "would", "sha": "shall", "need": "need", "dare": "dare"}


class Auxiliaries(NamedTuple):
    tense: str = ""
    is_passive: bool = False
    operators: tuple[str, ...] = ()
    """Negations, modal verbs and hedges, outermost first."""
    nodes: tuple[Node, ...] = ()

    @property
    def is_denied(self) -> bool:
        return NOT in self.operators

    @property
    def is_modal(self) -> bool:
        return any(word != NOT for word in self.operators)

    def applied(self, predicate: Edges) -> Edges:
        for word in reversed(self.operators):
            if word == NOT:
                predicate += (("not", "yes"),)
            else:
                predicate = (("type", word), ("content", predicate))
        return predicate + ((("tense", self.tense),) if self.tense else ())


def auxiliaries(walk: Walk, node: Node) -> Auxiliaries:
    verbs = node.all("aux", "aux:pass", "cop")
    words = [verb.word for verb in verbs]
    is_past = any(word in _PAST for word in words) or (node.tag == "VBD" and not words)
    is_perfect = any(word in ("has", "have", "had", "having", "'ve") for word in words)
    is_passive = (
        node.is_verb
        and node.tag in ("VBN", "VBD")
        and bool(
            node.first("aux:pass", "obl:agent")
            or (node.tag == "VBN" and not is_perfect and not (node.subject and not words))
        )
    )
    is_past |= node.tag == "VBN" and not words and not is_passive
    operators, used = [], list(verbs)
    around = (*node.children, *(c for verb in verbs for c in verb.all("advmod")))
    for child in sorted(around, key=lambda child: child.start):
        if (
            child in verbs
            and (child.tag == "MD" or child.word in _MODALS)
            and child.word not in _FUTURE
        ):
            operators.append(_MODALS.get(child.word, child.word))
        elif (
            child.relation in ("advmod", "cc:preconj", "det")
            and (found := _operators(walk, node, child, operators)) is not None
        ):
            operators += found
            used.append(child)
    if is_planned(node):
        operators.insert(0, "be_to")
    if operators[:2] in (["can", NOT], ["could", NOT], ["need", NOT]):
        operators[:2] = NOT, operators[0]
    is_future = any(word in _FUTURE for word in words)
    is_modal = any(verb.tag == "MD" for verb in verbs)
    tense = "future" if is_future else "past" if is_past and not is_modal else ""
    is_state = not is_passive or node.word in (*walk.classes["stative"], "married")
    if words[:2] in (["has", "been"], ["have", "been"]) and is_state and _has_start(node):
        tense = ""  # "It has been a bank since 2010" says that it is one.
    if is_past and is_modal:
        operators.append("have")
    return Auxiliaries(tense, is_passive, tuple(operators), tuple(used))


def is_habit(verb: Node) -> bool:
    """Whether "always" says more than its clause does. It adds nothing to "every" or a duty."""
    subject = verb.subject
    is_strict = subject is None or subject.phrase("det") in EVERY
    is_strict |= any(small.tag == "MD" for small in verb.all("aux"))
    return not is_strict and "always" in verb.phrase("advmod").split()


def is_rate(node: Node) -> bool:
    """As are "twice a year", "three times per week" and "every 24 hours"."""
    if node.kind is Kind.QUANTITY:
        return node.phrase("det") == "every" and len(node.children) == 1
    periods = (c for c in node.children if c.start > node.start and c.tag == "NN")
    is_per = any(period.phrase("det", "case") in ("a", "an", "per", "every") for period in periods)
    return is_per and node.word in ("once", "twice", "times")


def is_planned(verb: Node) -> bool:
    """As in "She was to have directed it"."""
    first = verb.first("aux", "aux:pass", "cop")
    is_be = first is not None and first.word in ("is", "are", "was", "were")
    return is_be and any(c.word == "to" and c.start < verb.start for c in verb.all("mark"))


def is_unfinished(verb: Node, classes: WordClasses) -> bool:
    """Who was building a house need not have built it, but who was selling hats sold some."""
    words = verb.phrase("aux", "aux:pass").split()
    is_passive = verb.tag == "VBN" and "being" in words
    is_progressive = is_passive or (verb.tag == "VBG" and verb.is_verb)
    if not is_progressive or {"was", "were", "been"}.isdisjoint(words):
        return False
    lemma, thing = tagged(verb.word, verb.tag).concept, verb.first("obj", "nsubj:pass")
    if lemma in classes["culminating"] or verb.first("compound:prt"):
        return True
    if thing is None:
        return any(goal.phrase("case") in _GOALS for goal in verb.all("obl") if goal.mark == "LOC")
    is_bounded = thing.kind is not Kind.WORD or thing.tag in ("PRP", "WP")
    is_bounded |= thing.first("det", "nummod", "nmod:poss") is not None
    return lemma not in classes["continuous"] and (is_bounded or creates(lemma))


def creates(verb: str) -> bool:
    return verb == "make" or kind_of(verb, VERB) == "creation"


def _has_start(node: Node) -> bool:
    return any(part.phrase("case", "mark") == "since" for part in node.below())


def _operators(walk: Walk, predicate: Node, adverb: Node, before: list[str]) -> list[str] | None:
    """None for an adverb that is an ordinary modifier."""
    words = [n.word for n in sorted(adverb.below(), key=lambda n: n.start) if n.relation != "punct"]
    following = walk.sentence.lower[adverb.end : adverb.end + 1]
    if adverb.relation == "det" or (adverb.relation == "cc:preconj" and words != ["neither"]):
        return None
    if walk.is_asked_in(adverb) or is_rate(adverb):
        return None
    if words[-2:] in (["not", "only"], ["not", "just"]) or (
        words == ["not"] and following in (("only",), ("just",))
    ):
        return []
    if words == ["only"] and walk.token_before(adverb) == "not":
        return []
    if words == ["neither"] and predicate.first("cop"):
        return None
    if words[0] == "no" and following == ("than",):
        raise walk.unclear(adverb, "{} may bound a number")
    if words in (["no", "longer"], ["no", "more"], ["neither"], ["nowhere"]):
        return [NOT]
    if words[0] in NEGATIONS:
        is_light = all(word in ("yet", "even", "again", "ever") for word in words[1:])
        return [NOT] if is_light else [NOT, concept_name(" ".join(words[1:]))]
    if words[-1] == "never" and words[0] in walk.classes["hedges"]:
        return [concept_name(" ".join(words))]
    if words == ["always"]:
        return ["always"] if NOT in before else None if is_habit(predicate) else []
    is_degree = (
        predicate.tag[0] == "J"
        and adverb.end == predicate.start
        and adverb.word in walk.classes["Hedge"]
    )
    is_operator = (
        adverb.word in walk.classes["hedges"]
        or " ".join(words) in walk.classes["hedges"]
        or (
            adverb.word in walk.classes["Frequency"]
            and (bool(before) or not _holds_without(walk, predicate, adverb))
        )
    )
    return [concept_name(" ".join(words))] if is_operator and not is_degree else None


def _holds_without(walk: Walk, verb: Node, adverb: Node) -> bool:
    """Who often sings, sings. But if birds often sing, it need not be that birds sing as a rule."""
    auxiliary = verb.phrase("aux", "aux:pass")
    if not verb.is_verb or verb.subject is None:
        return False
    if verb.tag == "VBD" or auxiliary in ("was", "were", "had", "had been"):
        return True
    is_one = verb.subject.kind is Kind.NAME or verb.subject.word in ("he", "she", "it")
    is_habit = adverb.word in walk.classes["habitual"]
    return is_habit or (is_one and adverb.word in walk.classes["occasional"])


def inherited(own: Auxiliaries, node: Node, first: Auxiliaries, head: Node) -> Auxiliaries:
    """In "must sign and date" and "was built and sold", both verbs have the auxiliaries."""
    if node.all("aux", "aux:pass", "cop"):
        return own
    has_verbs = any(n.relation in ("aux", "aux:pass", "cop") for n in first.nodes)
    is_finite = node.tag in ("VBZ", "VBP", "VBD") and not own.is_passive
    if is_finite or not has_verbs:
        adverbs = () if has_verbs else first.operators
        is_passive = own.is_passive and (first.is_passive or node.first("obl:agent") is not None)
        tense = own.tense or ("" if node.tag in ("VBZ", "VBP") else first.tense)
        return Auxiliaries(tense, is_passive, (*adverbs, *own.operators), own.nodes)
    is_passive = own.is_passive and (first.is_passive or head.first("cop") is not None)
    return Auxiliaries(first.tense, is_passive, (*first.operators, *own.operators), own.nodes)
