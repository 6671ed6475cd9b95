"""Having something done: a king who "had a rival arrested" did not just have a rival."""

from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import Node

_HAVE = ("have", "has", "had", "having")
_OF_THE_THING = ("born", "based", "located", "aged")


def is_causative(verb: Node) -> bool:
    return verb.word in _HAVE and any(done.tag == "VBN" for done in verb.all("xcomp"))


def mark_causative(verb: Node, classes: WordClasses) -> None:
    """Where the participle was taken to describe the object."""
    subject, thing = verb.subject, verb.first("obj")
    if not (verb.word == "had" and subject and thing and (done := thing.first("acl"))):
        return
    is_someone = subject.mark == "PER" or subject.word in ("he", "she") or is_person(subject)
    is_done = done.tag == "VBN" and done.word not in (*classes["namings"], *_OF_THE_THING)
    if is_someone and is_done and done.start == thing.end:
        done.move(thing, verb, "xcomp", done.doubt)
