"""Tells whether a weekday, a month or an hour lies in a stated range: "from Tuesday to Sunday".

>>> is_within("Friday", "Tuesday", "Sunday"), is_within("January", "November", "February")
(True, True)
>>> is_within("8 am", "9 am", "5:30 pm"), is_within("14 March", "12 March", "15 March")
(False, True)
>>> is_within("Friday", "9 am", "5 pm") is None
True
"""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from nelsp.executive.answering.constructions import MAX_DEFINING
from nelsp.executive.answering.gazetteer import name_of
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.executive.answering.wordings import Wording, wording
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words.numbers import WEEKDAYS
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula
from nelsp.logic.times import interval
from nelsp.reasoning.statements.archive import family
from nelsp.store.texts import Texts

_HOUR = re.compile(r"(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\.?|(\d\d):(\d\d)")
_ENDS = (("since", "until"), ("from", "to"))
_WHEN = ("time", "on", "in", "at")
_EXCEPTION = re.compile(r"\b(except|but|apart|only|also|break|clos\w+|shut|week\w+s)\b", re.I)
_CLOSING = re.compile(r"\b(close|shut|except|weekend)", re.I)
_SENTENCES_SEARCHED = 40


def times_in_ranges(
    memory: Memory, question: Formula | f.Which, unknown: Mapping[Entity, str]
) -> dict[Formula, str]:
    """A rule from a stated range to the claim, or for opening days to its denial."""
    goal = _wording(question) if isinstance(question, f.Atom) else None
    if not (isinstance(question, f.Atom) and goal and goal.word in word_class("lasting")):
        return {}
    name = partial(name_of, memory, unknown=unknown)
    asked = dict(zip(goal.roles, question.args, strict=True))
    times = [name(asked.pop(role)) for role in _WHEN if role in asked]
    granted: dict[Formula, str] = {}
    for number, fact, said in _facts_like(memory, question, goal) if len(times) == 1 else ():
        stated = dict(zip(said.roles, fact.args, strict=True))
        ends = next(
            ([name(stated.pop(r)) for r in two] for two in _ENDS if {*two} <= {*stated}), []
        )
        is_in = is_within(times[0], *ends) if ends and stated == asked else None
        if is_in is None or _has_exception(memory, number, fact, times[0]):
            continue
        if is_in:
            granted[f.Implies(fact, question)] = (
                f"The range from {ends[0]} to {ends[1]} has no gap."
            )
        elif goal.word == "open" and _position(times[0])[0] == "weekday":
            granted[f.Implies(fact, f.Not(question))] = "The text gives all the days of opening."
    return granted if len(granted) == 1 else {}


def is_within(time: str, start: str, end: str) -> bool | None:
    """None unless all three are of one cycle. A range may run over the end of its cycle."""
    (cycle, at), (first_cycle, first), (last_cycle, last) = map(_position, (time, start, end))
    if not cycle or not cycle == first_cycle == last_cycle or (cycle == "hour" and at == last):
        return None
    return first <= at <= last if first <= last else not last < at < first


def _position(text: str) -> tuple[str, int]:
    """The name of its cycle, which is empty if it has none, and its place in that."""
    lower = text.lower()
    if lower.removesuffix("s") in WEEKDAYS:
        return "weekday", WEEKDAYS.index(lower.removesuffix("s"))
    if hour := _HOUR.fullmatch(lower):
        hours = int(hour[4] or int(hour[1]) % 12 + 12 * (hour[3] == "p"))
        return "hour", 60 * hours + int(hour[2] or hour[5] or 0)
    days = interval(f"{text} 2000") if re.search("[a-z]", lower) else None
    if days is None:
        return "", 0
    return "day" if days.first == days.last else "month", days.first


def _wording(atom: f.Atom) -> Wording | None:
    said = wording(atom.predicate, len(atom.args))
    return said if said and len({*said.roles}) == len(said.roles) else None


def _facts_like(
    memory: Memory, claim: f.Atom, goal: Wording
) -> Iterator[tuple[int, f.Atom, Wording]]:
    """Those about its subject that have its word and tense, each with its statement."""
    theory = memory.theory
    for number in [n for n in theory.about.get(claim.args[0], ()) if n > 0][:MAX_DEFINING]:
        for fact in f.conjuncts(theory.premises[number].formula):
            said = _wording(fact) if isinstance(fact, f.Atom) else None
            if isinstance(fact, f.Atom) and said and (said.tense, said.word) == goal[1:3]:
                yield number, fact, said


def _has_exception(memory: Memory, number: int, fact: f.Atom, time: str) -> bool:
    """Whether the sentence or a later one may say that the range is not all there is to it."""
    record, word = memory.tables.sentence(number), family(fact.predicate)
    about = memory.theory.about.get(fact.args[0], ())
    rows = Texts(memory.tables.connection).following(number, _SENTENCES_SEARCHED)
    own = (found for found in _EXCEPTION.findall(record.text) if not found.startswith(word[:4]))
    is_qualified = any(
        (n in about and word in text) or _CLOSING.search(text) or time.removesuffix("s") in text
        for n, _, text in rows
        if n != number
    )
    is_mixed = sum(day in record.text.lower() for day in WEEKDAYS) > 2
    return any(own) or is_qualified or is_mixed
