"""Moves the roles of a finished clause to where its meaning has them."""

from dataclasses import replace

from nelsp.executive.answering.entailment.phrases import COMPLEMENT, OBJECT, SUBJECT, Phrase
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.model import english_model


def recast(made: Phrase) -> Phrase:
    """The clause itself, changed, or a report that has it as its content."""
    _share_with_joined(made)
    _find_name(made)
    _raise_agent(made)
    return _as_report(made)


def _share_with_joined(made: Phrase) -> None:
    """ "Wrote and directed Tides" gives both verbs the object."""
    for other in (link.target for link in made.joined):
        is_adjacent = other.node.start == made.node.end + 1 and other.is_passive == made.is_passive
        for one, two in ((made, other), (other, made)) if is_adjacent else ():
            roles = {link.role for link in one.links}
            later = [link for link in two.links if link.target.node.start > other.node.start]
            for link in later if one.word in english_model().classes["transitive"] else ():
                if link.role not in roles:
                    one.add(link.role, link.target, link.doubt, link.joined)


def _find_name(made: Phrase) -> None:
    """Of the two objects in "What did Ann call the gas?", the first is the name."""
    objects = [link for link in made.links if link.role == OBJECT and not link.joined]
    if made.word in ("call", "name", "term", "dub") and len(objects) == 2:
        name = next((o for o in objects if o.target.node.tag[0] == "W"), objects[1])
        made.links.remove(name)
        name.target.uses.remove((made, name))
        made.add(COMPLEMENT, name.target, name.doubt)


def _raise_agent(made: Phrase) -> None:
    """In "was forced to resign by the strike", it is the strike that forced."""
    is_open = made.is_passive and made.word in word_class("compelling") and not made.all(SUBJECT)
    for deed in made.all(COMPLEMENT) if is_open else ():
        for link in [o for o in deed.links if o.role == "by" and not deed.is_passive]:
            if not link.target.is_clause and link.target.node.kind in (Kind.WORD, Kind.NAME):
                deed.links.remove(link)
                link.target.uses.remove((deed, link))
                made.add(SUBJECT, link.target, link.doubt, link.joined)


def _as_report(made: Phrase) -> Phrase:
    """ "According to Ann, it rained" is "Ann says that it rained"."""
    sources = [link for link in made.links if link.role == "according to"]
    if not sources:
        return made
    made.links = [link for link in made.links if link not in sources]
    node = replace(made.node, word="says", tag="VBZ", kind=Kind.WORD, children=[])
    report = Phrase(node, "say", is_clause=True, tense="present")
    for link in sources:
        link.target.uses.clear()
        report.add(SUBJECT, link.target, link.doubt, link.joined)
    report.add(COMPLEMENT, made)
    return report
