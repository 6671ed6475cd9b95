"""Answers "Who is older, Ann or Bo?" and "How much older?" through simpler questions."""

import re
from dataclasses import replace

from nelsp.executive.answering.periods import Ask, joined, sole_value, time_between
from nelsp.executive.results.types import Answer, Value
from nelsp.language.words.morphology import tagged
from nelsp.logic.quantities import Quantity
from nelsp.logic.times import interval
from nelsp.reasoning.verdicts import Status

BY_BIRTH = "The one who was born earlier is older."
SUBTRACTED = "The figure is the difference of the two."
_WHICH, _OPTIONS = r"(?:who|which(?: one)?)", r"[,:]? (?P<one>[^,]+?) or (?P<other>[^,]+)"
_MORE = re.compile(
    rf"{_WHICH} (?P<verb>is|was|are|were) (?P<more>\w+er|(?:more|less) \w+){_OPTIONS}", re.I
)
_SOONER = re.compile(
    rf"{_WHICH} (?P<event>.+?) (?P<order>first|earlier|last|later){_OPTIONS}", re.I
)
_OLDER = re.compile(
    r"(?:is|was) (?P<one>.+) (?P<more>older|younger) than (?P<other>.+)"
    r"|how (?:much|many years) (?P<gap>older|younger) (?:is|was) (?P<first>.+) than (?P<second>.+)",
    re.IGNORECASE,
)
_GAP = re.compile(
    r"how much (?:(?P<more>\w+er) (?P<be>is|was|are|were) (?P<one>.+)"
    r"|(?P<sign>more|less) (?P<do>does|did|do) (?P<subject>.+) (?P<verb>cost|weigh|earn))"
    r" than (?P<other>.+)",
    re.IGNORECASE,
)
_BARE_EVENTS = ("came", "was", "happened")


def compared(question: str, ask: Ask) -> Answer | None:
    text = question.strip().rstrip("?. ")
    if (match := _OLDER.fullmatch(text)) and (found := _by_birth(match, ask)) is not None:
        return found
    if match := _GAP.fullmatch(text):
        return _difference(match, ask)
    if match := _SOONER.fullmatch(text):
        return _by_dates(match, ask)
    match = _MORE.fullmatch(text)
    pairs = ((match["one"], match["other"]), (match["other"], match["one"])) if match else ()
    for one, other in pairs:
        if match and (
            answer := ask(f"{match['verb'].title()} {one} {match['more']} than {other}?")
        ):
            return replace(answer, status=Status.FOUND, values=(Value(one),))
    return None


def _by_birth(match: re.Match[str], ask: Ask) -> Answer | None:
    people = match["one"] or match["first"], match["other"] or match["second"]
    births = [ask(f"When was {person} born?") for person in people]
    births = births[::-1] if (match["more"] or match["gap"]).lower() == "younger" else births
    if (is_so := _is_before(*births)) is None:
        return None
    if match["more"]:
        status = Status.YES if is_so else Status.NO
        return replace(
            joined(births, BY_BIRTH), status=status, complete=True, probability=1.0 * is_so
        )
    gap = time_between(*(sole_value(birth) or "" for birth in births), with_both_ends=False)
    return replace(joined(births, BY_BIRTH), values=(Value(gap),)) if gap else None


def _difference(match: re.Match[str], ask: Ask) -> Answer | None:
    """In the unit of the first. None if the question has the two the wrong way round."""
    things = match["one"] or match["subject"], match["other"]
    if match["verb"]:
        is_rising = match["sign"].lower() == "more"
        sizes = [ask(f"How much {match['do']} {thing} {match['verb']}?") for thing in things]
    else:
        if not ask(f"{match['be'].title()} {things[0]} {match['more']} than {things[1]}?"):
            return None
        is_rising, plain = None, tagged(match["more"].lower(), "JJR").concept
        sizes = [ask(f"How {plain} {match['be']} {thing}?") for thing in things]
    one, other = map(_sole_size, sizes)
    if not (one and other and one.dimension == other.dimension):
        return None
    gap = one.value - other.in_unit(one.unit).value
    if not gap or is_rising not in (None, gap > 0):
        return None
    value = Value(str(Quantity(abs(gap), one.unit)), abs(gap), one.unit or None)
    return replace(joined(sizes, SUBTRACTED), values=(value,))


def _sole_size(answer: Answer) -> Quantity | None:
    """Not a rate, such as "$5 per hour"."""
    value = answer.values[0] if sole_value(answer) else None
    is_plain = value is not None and " per " not in value.text
    return Quantity(value.number, value.unit or "") if value and value.number and is_plain else None


def _by_dates(match: re.Match[str], ask: Ask) -> Answer | None:
    options, event = (match["one"], match["other"]), match["event"]
    dates = [
        ask(
            f"When was {one}?"
            if event in _BARE_EVENTS
            else f"{one[0].upper()}{one[1:]} {event} when?"
        )
        for one in options
    ]
    if (is_before := _is_before(*dates)) is None:
        return None
    is_first = is_before == (match["order"].lower() in ("first", "earlier"))
    return replace(joined(dates), values=(Value(options[not is_first]),))


def _is_before(one: Answer, other: Answer) -> bool | None:
    """None unless each gives one date, and the two do not overlap."""
    first, second = (interval(sole_value(answer) or "") for answer in (one, other))
    if not (first and second):
        return None
    return True if first.last < second.first else False if second.last < first.first else None
