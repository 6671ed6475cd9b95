"""Reads what stands in brackets after a noun phrase, as a clause about its thing."""

import re
from collections.abc import Callable
from fractions import Fraction

from nelsp.language.composition.brackets import Event, event, period
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.modifiers import relative
from nelsp.language.composition.titles import PARTIES
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Place, Walk
from nelsp.language.meanings import Edges
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.numbers import MONTHS
from nelsp.language.words.relatives import kind_of
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity

_EXAMPLES = re.compile(r"(e\.g\.|for example|for instance|such as|including|like|especially),? ")
_OTHER_WORDS = re.compile(r"(i\.e\.|that is|or|abbreviated|short for|meaning|literally),? ")
_OTHER_LANGUAGE = re.compile(r"(?:in |from )?[A-Z][\w ]{2,20}: ?")
_FOREIGN_NAME = re.compile(r"(?:in )?[A-Z][\w ]{2,20}: ?(\w[^,;]{0,60})")
_DEFINED_TERM = re.compile(
    r'(?:hereinafter (?:called |referred to as )?)?(?:the "|"the )([A-Z][a-z]+)"'
)
"""As a contract has it: Dorn Ltd (the "Tenant")."""
_PARTY = re.compile(r"(?:hereinafter )?the ([A-Z][a-z]+)")
_PARTICIPLE = re.compile(
    r"((also|now|often|once|then|later|\w+ly) )?"
    r"([a-z]+ed|known|made|built|written|sold|given|shown|held|taken) "
)
_ADJECTIVE_PHRASE = re.compile(r"[a-z]+ (to|with|for) ")
_FIGURE_OR_PHRASE = re.compile(r"^(out of |up from )?[$€£]?\d|: | (for|in|at|on|to|by) ")
_RELATIVE = re.compile(r"(whose|whom|\w+ (of )?(whom|which)) ")
_MONTH = f"(?i:{'|'.join(sorted(MONTHS))})"
_PLAIN_DATE = re.compile(rf"(\d\d? {_MONTH} |{_MONTH} \d\d?, )?(1\d|20)\d\d")
_PASSIVE = ("voice", "passive")
_LIFE = re.compile(r"(born|b\.|died|d\.) (?:on )?(.*)")
_BIRTH_NAME = re.compile(r"(?:born|née|né) (?:as )?((?:[A-Z][\w.'-]*(?: |$))+)(?:(?:on|,) (.*))?")

Reader = Callable[[str], tuple[Walk, Node]]
"""Gives the tree of a short sentence, with a walk over it."""


def gloss(walk: Walk, noun: Node, text: str, read: Reader) -> Edges:
    """Raises `NotUnderstood` where the words have no such reading."""

    def said(predicate: str) -> Edges:
        inner, root = read(f"It {predicate}.")
        subject = root.subject
        if subject is None or subject.start > 0 or not root.is_clause:
            raise inner.unclear(root)
        return (
            ("arg1_of", inner.clause(root, Place(asserted=False), given=True, without=[subject])),
        )

    def happened(verb: str, when: Event) -> Edges:
        return _on_date(verb, when) or said(f"{verb} {when}")

    def things(label: str, phrase: str) -> Edges:
        inner, root = read(f"It has {phrase}.")
        thing = root.first("obj")
        if (
            root.start != 1
            or thing is None
            or thing.tag[0] not in "NC$"
            or len([c for c in root.children if c.relation != "punct"]) != 2
        ):
            raise inner.unclear(root)
        return tuple(
            (label, part)
            for part in inner.conjoined(thing, Place(asserted=False), alternatives=True)
        )

    is_name, is_subject = noun.kind is Kind.NAME, _is_subject(walk, noun)
    if dates := period(text):
        first, last = dates
        # Years alone, after a name inside a sentence, are as often those of a reign.
        is_person = noun.mark == "PER" or _is_called_person(walk, noun)
        is_life = (is_person and is_subject) or text.startswith("born")
        if is_name and (is_life or (not first.date.isdecimal() and noun.mark in ("PER", ""))):
            return happened("was born", first) + happened("died", last)
        is_inside = noun.relation == "nmod" or (is_name and not is_subject)
        if is_inside and noun.mark not in ("PER", "MISC"):
            raise walk.unclear(noun)  # "Counsel to the Navy (1977–1979)"
        return things("since", first.date) + things("until", last.date)
    if (
        is_name
        and (match := _BIRTH_NAME.fullmatch(text))
        and not re.search(r"\d", text[: match.end(1)])
    ):
        birth = said(f"was born {event(match[2]) or f'on {match[2]}'}") if match[2] else ()
        return (("named", Constant(match[1].strip())), *birth)
    if match := _LIFE.fullmatch(text):
        verb = "was born" if match[1][0] == "b" else "died"
        if when := event(match[2]):
            return happened(verb, when)
        has_word = match[2].startswith(("in ", "c. ", "around "))
        return said(f"{verb} {'' if has_word else 'on '}{match[2]}")
    if match := _EXAMPLES.match(text):
        is_likeness = match[1] == "like" and not noun.is_plural
        return things("like" if is_likeness else "include", text[match.end() :])
    if is_name and (match := _DEFINED_TERM.fullmatch(text)) and "NOUN" in lemmas(match[1].lower()):
        return said(f"is a {match[1].lower()}")
    if is_name and (match := _PARTY.fullmatch(text)) and match[1].lower() in PARTIES:
        return said(f"is a {match[1].lower()}")
    if match := _FOREIGN_NAME.fullmatch(text):
        return (("gloss", Constant(match[1])),)
    if _OTHER_LANGUAGE.match(text):
        raise walk.unclear(noun)
    if re.fullmatch(r"\d{4}", text):
        # After a person the year is that of a paper, and after a place that of the clause.
        if noun.mark in ("PER", "LOC") or (noun.relation == "nmod" and not is_name):
            raise walk.unclear(noun)
        return things("time", text)
    first_word = text.split()[0]
    if first_word in ("which", "who"):
        return said(text.partition(" ")[2])
    if _RELATIVE.match(text) and noun.kind in (Kind.NAME, Kind.WORD):
        return _relative(noun, text, read)
    is_described = (
        first_word in ("a", "an") and not noun.is_plural and noun.kind in (Kind.NAME, Kind.WORD)
    )
    is_adjective = _ADJECTIVE_PHRASE.match(text) and "ADJ" in lemmas(first_word)
    if (
        is_described
        or is_adjective
        or first_word in walk.classes["Prep"]
        or _PARTICIPLE.match(text)
    ):
        return said(f"{'was' if first_word in walk.classes['earlier'] else 'is'} {text}")
    match = _OTHER_WORDS.match(text)
    # A figure or a translation in brackets is no other word for its noun.
    if not match and (noun.kind is Kind.TIME or _FIGURE_OR_PHRASE.search(text)):
        raise walk.unclear(noun)
    if not match and _has_rival(noun, text):
        raise walk.unclear(noun)
    return things("gloss", text[match.end() :] if match else text)


def _has_rival(noun: Node, text: str) -> bool:
    """In "the reform of local councils (Law 142)", the brackets may go with either noun.

    Initials that fit the last noun can only be its own. After a person, a name may be a role.
    """
    if text.isupper() and text.lower().endswith(noun.word.split()[-1][0]):
        return False
    is_inner = noun.relation == "nmod" and (noun.kind is Kind.WORD or text[0].islower())
    return is_inner or (noun.mark == "PER" and noun.relation in ("obj", "conj") and text.istitle())


def _on_date(verb: str, when: Event) -> Edges:
    """A birth or a death with a plain date alone, which is common and needs no tree."""
    if when.place or not _PLAIN_DATE.fullmatch(when.date):
        return ()
    year: Edges = (("value", Quantity(Fraction(when.date))),) if when.date.isdecimal() else ()
    time = ("time", year or (("name", Constant(when.date)),))
    said = (("type", "die"), time) if verb == "died" else (("type", "born"), time, _PASSIVE)
    return (("arg1_of", (*said, ("tense", "past"))),)


def _relative(noun: Node, text: str, read: Reader) -> Edges:
    """As in "(whose son fled)" and "(some of whom fled)"."""
    inner, root = read(f"{'They are people' if noun.is_plural else 'It is a thing'}, {text}.")
    clauses = [child for child in root.children if child.start > root.start]
    if root.start > 3 or [clause.relation for clause in clauses] != ["acl:relcl"]:
        raise inner.unclear(root)
    return relative(inner, root, clauses[0], Place(asserted=False))


def _is_subject(walk: Walk, noun: Node) -> bool:
    """The name is one too in "The painter Ann Lee left"."""
    arcs = walk.sentence.analysis.arcs
    words = range(noun.start - 1, noun.end) if noun.relation == "appos" and noun.start else ()
    return any(r.startswith("nsubj") for r in (noun.relation, *(arcs[n].relation for n in words)))


def _is_called_person(walk: Walk, subject: Node) -> bool:
    """As the subject of "... was a painter" is."""
    arcs = walk.sentence.analysis.arcs
    heads = {arc.head for arc in arcs[subject.start : subject.end] if arc.relation == "nsubj"}
    return any(kind_of(word) == "person" for n in heads for word in walk.sentence.lower[n : n + 1])
