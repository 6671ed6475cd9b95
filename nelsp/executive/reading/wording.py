"""Gives the label of a column, class or property the predicates that English text would give it.

The label is put into a short sentence, which is parsed. So a question about "the start date" meets
the column "Start date", however the translation names its predicates.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.models.readings import parse
from nelsp.language.reference.anaphora import resolve
from nelsp.language.reference.discourse import Discourse
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import analyses
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Formula
from nelsp.logic.vocabulary import concept_name
from nelsp.translators.notations import shipped_vocabulary
from nelsp.translators.plain import UNREAD, to_first_order

THING, VALUE = f.Variable("thing"), f.Variable("value")
MAX_WORDS = 5
"""A longer label is one opaque word."""
_NAMES = {f.Constant("Zed"): THING, f.Constant("Yon"): VALUE, f.Constant("4 May 1234"): VALUE}
_PREPOSITIONS = frozenset(["at", "by", "for", "from", "in", "of", "on", "to", "with"])
_ACTIVE = frozenset(["died", "lived", "worked", "joined", "left", "graduated", "retired"])
"""Other participles tell what was done to the thing: "Founded", "Hired"."""
_AMOUNTS = re.compile(
    "asset|cost|debt|due|earning|emission|expenditure|expense|export|fee|fund|import|liability|loss"
    "|price|proceed|profit|receipt|reserve|revenue|sale|saving|tax|wage"
)
"""In the plural, these name one amount and count nothing: sales of 5,000."""


class Relation(NamedTuple):
    """How a thing is related to a value."""

    atom: f.Atom
    """What is stated of each pair."""
    implied: tuple[Formula, ...] = ()
    """What else the label says of them."""


@lru_cache(maxsize=4096)
def kind_atoms(label: str) -> tuple[f.Atom, ...]:
    """What "Senior engineers" or "Retired" says of a `THING`."""
    phrase = singular(_phrase(label))
    category = _category(phrase.rpartition(" ")[2])
    article = (
        "" if category in ("A", "V[part]", "V[past]") else "an " if phrase[:1] in "aeiou" else "a "
    )
    said = _meaning(f"Zed is {article}{phrase}.", phrase, {THING})
    atoms = [part for part in said if isinstance(part, f.Atom)]
    return (
        tuple(atoms)
        if atoms and len(atoms) == len(said)
        else (f.Atom(concept_name(phrase), (THING,)),)
    )


@lru_cache(maxsize=4096)
def relation(label: str, *, of_times: bool = False, as_verb: bool = False) -> Relation:
    """What "Start date", "Reports to" or "Born" says of a `THING` and a `VALUE`.

    With `as_verb`, a label such as "knows" is a verb, though it could be a plural.
    """
    phrase = _phrase(label).removeprefix("has ").removeprefix("is ")
    sentences = _sentences(phrase, of_times, as_verb)
    said = dict.fromkeys(p for text in sentences for p in _meaning(text, phrase, {THING, VALUE}))
    own = f.Atom(f"{concept_name(singular(phrase))}.of", (VALUE, THING))
    parts = [part for part in said if part != own]
    if own not in said and len(parts) == 1 and isinstance(parts[0], f.Atom):
        return Relation(parts[0])
    if phrase.rpartition(" ")[2] in _PREPOSITIONS:
        own = f.Atom(concept_name(phrase), (THING, VALUE))
    return Relation(own, tuple(part for part in parts if part != own))


def counted(label: str) -> Relation | None:
    """For "Pages" or "Number of pages" above whole numbers: the thing has so many of them."""
    phrase, says_number = re.subn(r"^(?:number|no\.?|num) (?:of )?", "", _phrase(label))
    if not is_plural(phrase) or not _PREPOSITIONS.isdisjoint(phrase.split()):
        return None
    if not says_number and _AMOUNTS.fullmatch(singular(phrase).rpartition(" ")[2]):
        return None
    one, noun = f.Variable("one"), concept_name(singular(phrase))
    kind = f.substitute(f.conjoin(kind_atoms(phrase)), {THING: one})
    # For "How many pages does it have?" and for "the number of pages of it".
    wordings = f.conjoin((kind, f.Atom("have", (THING, one)))), f.Atom(f"{noun}.of", (one, THING))
    counts = (f.Compare("=", f.Aggregate((one,), body, "count"), VALUE) for body in wordings)
    return Relation(f.Atom(f"{noun}_count.of", (VALUE, THING)), tuple(counts))


def bridge(meaning: Relation) -> Formula:
    """The rule by which each stated pair has all that the label says."""
    return f.ForAll((THING, VALUE), f.Implies(meaning.atom, f.conjoin(meaning.implied)))


def is_plural(label: str) -> bool:
    return singular(phrase := _phrase(label)) != phrase


def singular(phrase: str) -> str:
    *others, last = phrase.split() or [""]
    plural = (a.concept for a in analyses(last) if a.category == "N[pl]" and a.plausibility > 0.1)
    return " ".join((*others, next(plural, last))) if last.islower() else phrase


def _phrase(label: str) -> str:
    """In lower case, but for initialisms: "HR manager"."""
    words = label.split()
    return " ".join(
        w if w.isupper() and len(w) < 5 and not _is_word(w) else w.lower() for w in words
    )


def _is_word(word: str) -> bool:
    return word.lower() in _PREPOSITIONS or (len(word) > 2 and bool(lemmas(word.lower())))


def _category(word: str) -> str:
    best = max(analyses(word), key=lambda analysis: analysis.plausibility, default=None)
    return best.category if best and word.islower() else "N[sg]"


def _sentences(phrase: str, of_times: bool, as_verb: bool) -> Iterator[str]:
    words = phrase.split() or [""]
    categories = {a.category for a in analyses(words[0]) if a.in_dictionary}
    has_preposition = words[-1] in _PREPOSITIONS
    is_event = _category(words[0]) in ("V[part]", "V[past]") or words[0] in _ACTIVE
    copula = "" if words[0] in _ACTIVE else "was "
    if of_times and is_event and len(words) == 1 + has_preposition:
        yield f"Zed {copula}{words[0]} on 4 May 1234."
    elif "V[s]" in categories and (has_preposition or (as_verb and len(words) == 1)):
        yield f"Zed {phrase} Yon."
    elif has_preposition and is_event:
        yield f"Zed {copula}{phrase} Yon."
        if copula and words[0] != "born":  # The label has no tense: "owned by", "founded by".
            yield f"Zed is {phrase} Yon."
    elif has_preposition:
        yield f"Zed is {'a ' if words[-1] == 'of' and phrase != 'part of' else ''}{phrase} Yon."
    else:
        yield f"What is the {singular(phrase)} of Zed?"


def _meaning(sentence: str, phrase: str, about: set[f.Variable]) -> tuple[Formula, ...]:
    """The conjuncts of its formula. There are none unless it plainly relates just these things."""
    words = phrase.split()
    if not 0 < len(words) <= MAX_WORDS or not all(w.replace("-", "").isalpha() for w in words):
        return ()
    with suppress(NotUnderstood, InputError):
        form = parse(sentence)[0].form
        if not isinstance(form, Form) or form.has("hedge"):
            return ()
        resolved = resolve(form, Discourse(), shipped_vocabulary(), lambda _: False)
        formula = to_first_order(resolved.form, shipped_vocabulary())
        if isinstance(formula, f.Which):
            formula = f.instance(formula, (VALUE,))
        formula = f.substitute(formula, _NAMES)
        parts = list(f.walk(formula))
        is_plain = all(isinstance(p, f.Atom | f.And | f.Exists | f.Variable) for p in parts)
        is_read = all(part.predicate != UNREAD for part in parts if isinstance(part, f.Atom))
        if is_plain and is_read and set(f.free_variables(formula)) == about:
            return f.conjuncts(formula)
    return ()
