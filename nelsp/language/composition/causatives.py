"""Having something done: a king who "had a rival arrested" did not just have a rival."""

from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import Node

_HAVE = ("have", "has", "had", "having")
_OF_THE_THING = ("born", "based", "located", "aged")


def is_causative(verb: Node, classes: WordClasses) -> bool:
    return verb.word in _HAVE and any(_is_deed(done, classes) for done in verb.all("xcomp"))


def _is_deed(participle: Node, classes: WordClasses) -> bool:
    return participle.tag == "VBN" and participle.word not in (*classes["namings"], *_OF_THE_THING)


def mark_causative(verb: Node, classes: WordClasses) -> None:
    """Where the participle was taken to describe the object."""
    subject, thing = verb.subject, verb.first("obj")
    if not (verb.word == "had" and subject and thing and (done := thing.first("acl"))):
        return
    is_someone = subject.mark == "PER" or subject.word in ("he", "she") or is_person(subject)
    if is_someone and _is_deed(done, classes) and done.start == thing.end:
        done.move(thing, verb, "xcomp", done.doubt)
