"""Whether a subject stands for a whole kind, for some of it, or for several things together."""

from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.composition.auxiliaries import Auxiliaries
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.coordination import conjunction
from nelsp.language.composition.ellipsis import is_reciprocal
from nelsp.language.composition.predicates import is_people
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Walk
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged

_SOME = frozenset(("some", "many", "several", "certain", "few", "other", "rare"))


def is_general(walk: Walk, node: Node, subject: Node, small: Auxiliaries) -> bool:
    """ "Lions are cats" is about lions. "Tourists visit Kell" is about some tourists."""
    if small.tense or subject.start > node.start or walk.asked is not None:
        return False
    if node.phrase("mark") == "whether" or "given" in subject.phrase("amod").split():
        return False  # "to decide whether a number is prime"
    if subject.first("flat") or _is_named(walk, subject):
        return False  # "Form B"
    if any(part.kind is Kind.NAME for part in subject.all("appos")):
        return False
    if node.first("ccomp") and walk.lemma(node.word, node.tag) in walk.classes["attesting"]:
        return False  # "Critics say that ..."
    if any(_is_partial(phrase) for phrase in node.all("obl") if phrase.start < subject.start):
        return False  # "In some species, juveniles breed."
    if node.relation == "acl:relcl" and not small.operators:
        return False  # "a park that tourists visit"
    is_law = conjunction(node.all("conj")) == "or" or node.phrase("advmod") in ("never", "always")
    if is_dichotomy(walk.sentence, node) and is_bare_kind(node):
        return True
    if subject.phrase("det") in ("a", "an") and is_law:
        return True  # "A guest either pays or leaves." "A judge never lies."
    if is_people(node, subject):
        return True
    if node.first("cop"):
        is_one = (
            node.kind is not Kind.WORD or node.first("nmod:poss") or "the" in node.phrase("det")
        )
        # "Related fields are logic and algebra" lists some.
        is_list = subject.is_plural and node.tag == "NN" and not node.first("det")
        is_one = is_one or (is_list and bool(node.first("conj")))
        is_alike = (
            subject.phrase("det") == "" or node.tag[0] == "J" or node.phrase("det") in ("a", "an")
        )
        return is_alike and not is_one and not node.first("case")
    is_process = (node.tag == "VBG" and node.first("aux")) or node.first("compound:prt")
    if subject.phrase("det") or (is_process and not small.operators):
        return False
    if walk.lemma(node.word, node.tag) in walk.classes["presenting"]:
        return False
    is_anchored = any(part.kind in (Kind.NAME, Kind.TIME) for part in node.below())
    return bool(small.operators) or not is_anchored


def _is_partial(phrase: Node) -> bool:
    return not _SOME.isdisjoint(word.word for word in phrase.all("det", "amod"))


def _is_named(walk: Walk, noun: Node) -> bool:
    verbs = (verb for verb in noun.all("acl") if verb.word in walk.classes["namings"])
    return not noun.is_plural and any(c.kind is Kind.NAME for v in verbs for c in v.children)


def is_defined_class(sentence: Analysed, subject: Node, *, is_past: bool) -> bool:
    """ "Members who pay get a vote" is about whoever pays. So is "People who paid got a vote"."""
    clause = subject.first("acl:relcl")
    if not clause or subject.tag != "NNS" or subject.first("det"):
        return False
    is_apart = sentence.lower[clause.extent()[0] - 1] == ","
    return not is_apart and (subject.word == "people" or not is_past)


def is_bare_kind(clause: Node) -> bool:
    """Whether its subject is like "a guest" or "guests", and its verb is in the present."""
    subject, verb = clause.subject, clause.first("cop", "aux", "aux:pass") or clause
    if subject is None or subject.kind is not Kind.WORD or verb.tag not in ("VBZ", "VBP"):
        return False
    return subject.phrase("det") in ("a", "an") or (subject.is_plural and not subject.first("det"))


def is_dichotomy(sentence: Analysed, node: Node) -> bool:
    """ "Guests either pay or leave" divides the whole kind, and leaves room for no exception."""
    verb = min(part.start for part in (node, *node.all("aux", "aux:pass", "cop")))
    return "either" in sentence.lower[max(0, verb - 1) : verb + 2] and "or" in sentence.lower


def is_collective(walk: Walk, node: Node, subject: Node) -> bool:
    """ "Ann and Bo have three children" need not hold of each alone."""
    if not subject.first("conj"):
        return False
    if node.first("cop") and node.phrase("case") in ("in", "from", "at", "on", "near"):
        return node.kind is Kind.WORD and node.phrase("det") != "the"  # "Ann and Bo are in love."
    if node.first("cop"):
        return node.tag == "NN" or node.kind is not Kind.WORD
    said = [part for child in node.children if child is not subject for part in child.below()]
    is_joint = any(is_joint_deed(verb, walk.classes) for verb in (node, *node.all("conj")))
    # "Ann, Bo and Cy played Di, Ed and Flo" may pair them off.
    size = len(subject.all("conj"))
    is_joint |= size > 1 and any(len(part.all("conj")) == size for part in said)
    # Nor need each of them have made all of "cars such as the Kestrel and the Merlin".
    is_joint |= any(p.phrase("case") in walk.classes["examples"] and p.first("conj") for p in said)
    return is_joint or any(part.kind in AMOUNTS or is_reciprocal(part) for part in said)


def is_joint_deed(verb: Node, classes: WordClasses) -> bool:
    """Whether the members of a list do it only together, as with "make up" or "jointly"."""
    lemma, particle = tagged(verb.word, verb.tag).concept, verb.phrase("compound:prt")
    is_joint = verb.is_verb and any(w in classes["joint"] for w in (lemma, f"{lemma} {particle}"))
    if lemma == "make" and not particle:  # Where Dorn and Acme make cars, each makes some.
        is_joint &= not any(n.is_plural and not n.first("det", "nmod") for n in verb.all("obj"))
    own = (child for child in verb.children if not (child.is_clause and child.relation == "conj"))
    return is_joint or any(part.word in classes["jointly"] for c in own for part in c.below())
