"""Says any formula in stiff but plain English, one clause for each fact.

Unlike formulas.py, it makes no search, and does not promise that the words read back the same.

>>> from nelsp.logic.syntax import parse_formula
>>> paraphrase(parse_formula("exists f. firm(f) & small(f) & past.sell.time('Acme', f, 1990)"))
'Acme sold a small firm in 1990'
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from nelsp.language.words.dictionary import inflections
from nelsp.language.words.morphology import analyses
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import CONTEXT, signature_of, split_predicate

NameOf = Callable[[Entity], str | None]
_SILENT = ("not_before", "not_after", "unread")
"""Predicates that only keep the books: the days of a date, and what was passed over."""
_DAY = re.compile(r"([12]\d{3})(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")
"""How a day is held as a number."""
_ORDERS = {"=": "", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}
_ROLE_WORDS = {"arg1": "", "arg2": "", "manner": "", "particle": "", "content": "", "unread": ""}
_ROLE_WORDS |= {"time": "in", "place": "in", "recipient": "to"}
_SOME = {"time": "at some time", "place": "somewhere", "because": "for some reason"}
_PREPOSITIONS = """in on at of from to for with by near under over about since until before after
between within as like inside outside along across above below around"""
_PARTICLES = "up down out off over on in away back"
_AUXILIARIES = {"past": "did", "future": "will", "": "does"}


def paraphrase(
    formula: Formula,
    name_of: NameOf = lambda _: None,
    noun_of: NameOf = lambda _: None,
    beside: Iterable[Formula] = (),
) -> str:
    """A thing with no name is described by the formula and those `beside` it, or by its noun."""
    speaker = _Speaker(name_of, noun_of)
    if not (
        isinstance(formula, f.Atom) and len(formula.args) == 1 and "." not in formula.predicate
    ):
        speaker.absorb(list(beside))
    return speaker.say(formula)


class _Speaker:
    def __init__(self, name_of: NameOf, noun_of: NameOf) -> None:
        self._name_of, self._noun_of = name_of, noun_of
        self._words: dict[Term, list[str]] = {}
        """The adjectives and nouns of each thing with no name."""
        self._mentioned: set[Term] = set()

    def absorb(self, parts: list[Formula]) -> list[Formula]:
        """Takes the parts that only describe a thing with no name, and gives back the rest."""
        rest: list[Formula] = []
        for part in parts:
            match part:
                case f.Atom(word, (thing,)) if "." not in word and self._is_nameless(thing):
                    self._words.setdefault(thing, []).append(word.replace("_", " "))
                case _:
                    rest.append(part)
        return rest

    def say(self, formula: Formula) -> str:
        match formula:
            case f.And(parts):
                spoken = [
                    p for p in parts if not (isinstance(p, f.Atom) and p.predicate in _SILENT)
                ]
                return "; ".join(dict.fromkeys(map(self.say, self._clauses(spoken))))
            case f.Atom():
                return self._atom(formula, denied=False)
            case f.Not(f.Atom() as atom):
                return self._atom(atom, denied=True)
            case f.Not(body):
                return f"it is not so that {self._joined(body)}"
            case f.Or(parts) if parts:
                return "either " + " or ".join(map(self._joined, parts))
            case f.Exists(_, body):
                return self.say(body)
            case f.ForAll(_, f.Implies(condition, body), generic):
                rule = f"if {self._joined(condition)}, then {self._joined(body)}"
                return f"as a rule, {rule}" if generic else rule
            case f.Implies(condition, body):
                return f"if {self._joined(condition)}, then {self._joined(body)}"
            case f.Compare(">=" | "<=" as order, f.Variable() | f.Witness(), Quantity() as n) if (
                day := _DAY.fullmatch(str(n.value))
            ) and not n.unit:
                bound = "before" if order == ">=" else "after"
                return f"the date is not {bound} {'-'.join(day.groups())}"
            case f.Compare(order, left, right):
                return f"{self._term(left)} is {_ORDERS[order]}{self._term(right)}"
            case f.Extreme(_, body, f.Atom(measure), subject, operator):
                ranked = f"{self._term(subject)} has the {operator} {measure.removesuffix('.of')}"
                return f"{ranked} of all where {self._joined(body)}"
        return f.show_formula(formula, lambda entity: self._term(entity))

    def _clauses(self, parts: list[Formula]) -> list[Formula]:
        """A description stays a clause of its own if nothing else mentions its thing."""
        others = [p for p in parts if not (isinstance(p, f.Atom) and len(p.args) == 1)]
        others += (p for p in parts if isinstance(p, f.Atom) and "." in p.predicate)
        used = {term for other in others for term in f.walk(other)}
        kept = self.absorb([p for p in parts if isinstance(p, f.Atom) and used >= {*p.args}])
        return [p for p in parts if p in kept or not (isinstance(p, f.Atom) and used >= {*p.args})]

    def _joined(self, formula: Formula) -> str:
        return self.say(formula).replace("; ", " and ")

    def _atom(self, atom: f.Atom, *, denied: bool) -> str:
        concept, named = split_predicate(atom.predicate)
        tense, _, word = concept.rpartition(".")
        if atom.predicate in _SILENT:
            return "what a part that was not read says" if word == "unread" else "the date"
        if word == CONTEXT:
            return f"in some setting, {self._term(atom.args[-1]).removeprefix('that ')}"
        terms, be = [self._term(term) for term in atom.args], _be(tense, denied=denied)
        words = word.replace("_", " ")
        if len(terms) == 1 and not named:
            return f"{terms[0]} {be} {_indefinite(words) if _is_noun(words) else words}"
        if len(terms) == 2 and named == ["of"]:
            return f"{terms[0]} {be} {_indefinite(words)} of {terms[1]}"
        if len(terms) == 2 and not named and words in _PREPOSITIONS.split():
            return f"{terms[0]} {be} {words} {terms[1]}"
        if atom.predicate == "amount":
            return f"the number of {terms[0]} {be} {terms[-1]}"
        if (signature := signature_of(atom.predicate, len(terms))) is None:
            return " ".join(("not " * denied + atom.predicate.replace(".", " "), *terms))
        phrases = []
        for role, term, text in zip(signature.roles, atom.args, terms, strict=True):
            is_clause = role == "time" and isinstance(term, f.Symbol)
            lead = "" if is_clause else _ROLE_WORDS.get(role, role.replace("_", " "))
            if role in _SOME and text == "something":
                lead, text = "", _SOME[role]
            if role in ("manner", "particle") and text in _PARTICLES.split():
                words += f" {text}"
            elif role != "unread":
                phrases.append(f"{lead} {text}".strip())
        subject = phrases.pop(0) if signature.roles[0] in ("arg1", "arg2") else "something"
        is_passive = signature.roles[0] == "arg2"
        verb = f"{be} {_form(words, 'VBN')}" if is_passive else _verb(words, tense, denied=denied)
        return " ".join((subject, verb, *phrases))

    def _term(self, term: Term) -> str:
        match term:
            case f.Constant(name) | f.Symbol(name):
                return name.replace("_", " ") if " " not in name else name
            case Quantity():
                return str(term)
            case f.Aggregate(_, body, "that"):
                return f"that {self._joined(body)}"
            case f.Aggregate(_, body, operator):
                measure = "number" if operator == "count" else operator
                return f"the {measure} of cases where {self._joined(body)}"
            case Entity() if known := self._name_of(term):
                return known
            case Entity() | f.Variable() | f.Witness():
                return self._description(term)
        return f.show_formula(term, lambda entity: self._term(entity))

    def _description(self, thing: Term) -> str:
        is_new, words = thing not in self._mentioned, self._words.get(thing, [])
        self._mentioned.add(thing)
        longest = [w for w in words if not any(other.endswith(f" {w}") for other in words)]
        noun = self._noun_of(thing) if isinstance(thing, Entity) else None
        if not longest:
            return f"the {noun}" if noun else "something" if is_new else "it"
        heads = [w for w in longest if noun and w.endswith(noun)] or [*filter(_is_noun, longest)]
        head = heads[0] if heads else "thing"
        phrase = " ".join((*(w for w in longest if w != head), head))
        return _indefinite(phrase) if is_new else f"the {phrase}"

    def _is_nameless(self, term: Term) -> bool:
        is_unnamed = isinstance(term, Entity) and not self._name_of(term)
        return is_unnamed or isinstance(term, f.Variable | f.Witness)


def _is_noun(words: str) -> bool:
    readings = analyses(words.split()[-1]) if words.strip() else ()
    best = max(readings, key=lambda a: (a.plausibility, a.category == "A"), default=None)
    is_verb = best is not None and best.category == "V[base]"
    return best is not None and (best.category == "N[sg]" or is_verb)


def _indefinite(noun: str) -> str:
    return f"an {noun}" if noun.startswith(tuple("aeio")) or noun[:2] == "un" else f"a {noun}"


def _be(tense: str, *, denied: bool) -> str:
    first = {"": "is", "past": "was", "future": "will"}.get(tense, tense)
    return first + " not" * denied + " be" * (tense not in ("", "past"))


def _verb(words: str, tense: str, *, denied: bool) -> str:
    if words == "be":
        return _be(tense, denied=denied)
    if tense in ("", "past") and not denied:
        return _form(words, "VBD" if tense else "VBZ")
    return f"{_AUXILIARIES.get(tense, tense)}{' not' * denied} {words}"


def _form(words: str, tag: str) -> str:
    verb, space, rest = words.partition(" ")
    forms = inflections(verb) if verb != "born" else {tag: (verb,)}
    with suppress(KeyError):
        return (forms.get(tag) or forms["VBD" if tag == "VBN" else tag])[0] + space + rest
    return (f"{verb}s" if tag == "VBZ" else f"{verb.removesuffix('e')}ed") + space + rest
