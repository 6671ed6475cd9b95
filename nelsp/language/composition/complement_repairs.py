"""Mends the trees that mistake the object of a verb, or the clause or quality that it takes."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import dictionary_analyses, tagged


def gerund_with_object(verb: Node, classes: WordClasses) -> None:
    """ "Enjoys eating cheese" is about eating, and no kind of cheese."""
    noun = verb.first("obj")
    first = noun.children[0] if noun and noun.children else None
    if not (noun and first and takes_gerund(verb, first.start, first.word, classes)):
        return
    if first.relation in ("amod", "compound") and not first.children:
        noun.children.remove(first)
        verb.children[verb.children.index(noun)] = first
        first.relation, first.tag, first.doubt, first.children = "xcomp", "VBG", 0.0, [noun]


def takes_gerund(verb: Node, start: int, word: str, classes: WordClasses) -> bool:
    """Whether the word at `start` is the form in -ing that a verb such as "enjoy" calls for."""
    if not verb.is_verb or start != verb.end or not word.endswith("ing"):
        return False
    found = {analysis.category for analysis in dictionary_analyses(word)}
    is_verbal = "V[ing]" in found and "A" not in found
    return is_verbal and tagged(verb.word, verb.tag).concept in classes["gerund_verbs"]


def controlled_infinitive(verb: Node, classes: WordClasses) -> None:
    """In "allowed women to vote", the verb has an object and an infinitive."""
    noun = verb.first("obj", "iobj")
    lemma = tagged(verb.word, verb.tag).concept if noun and verb.is_verb else ""
    if noun and lemma in classes["causing"] and not verb.first("obj"):
        noun.relation = "obj"
    if not noun or lemma not in classes["control"]:
        return
    for head in (noun, verb) if not verb.first("xcomp") else ():
        for clause in head.all("acl", "advcl")[:1]:
            is_next = head is noun or clause.extent()[0] == noun.extent()[1]
            if is_next and clause.phrase("mark") == "to" and not clause.subject:
                clause.move(head, verb, "xcomp")
    if verb.first("xcomp") and not verb.first("obj"):
        noun.relation = "obj"


def two_objects(verb: Node) -> None:
    """In "gave the film 29%", the first of two objects is the one that receives."""
    first, *others = verb.all("obj") or [verb]
    is_next = len(others) == 1 and first.start > verb.start and not verb.first("iobj")
    if is_next and first.extent()[1] == others[0].extent()[0] and others[0].kind is not Kind.NAME:
        first.relation = "iobj"
    elif is_next and first.end == others[0].start and others[0].mark == "PER" and is_person(first):
        # But "married the dancer Vera Holm" has one object.
        verb.children.remove(name := others[0])
        name.children += (child for child in first.children if child.start > name.start)
        first.children = [*(c for c in first.children if c.start < name.start), name]
        name.relation, name.doubt = "appos", 0.0


def plain_object(verb: Node, classes: WordClasses) -> None:
    """A name straight after an active verb is its object, unless the verb is like "become"."""
    name = verb.first("xcomp")
    if name and name.kind is Kind.NAME and not (name.is_clause or verb.first("obj", "aux:pass")):
        is_linking = tagged(verb.word, verb.tag).concept in classes["linking"]
        if (verb.tag != "VBN" or verb.first("nsubj")) and not is_linking:
            name.relation = "obj"


def linked_adjective(verb: Node, classes: WordClasses) -> None:
    """Nothing else can be meant by the last word of "remained intact"."""
    if verb.is_verb and tagged(verb.word, verb.tag).concept in classes["linking"]:
        for word in verb.all("xcomp", "advmod", "advcl"):
            if word.tag == "JJ" and word.start == verb.end and not verb.first("obj"):
                word.relation, word.doubt = "xcomp", 0.0
