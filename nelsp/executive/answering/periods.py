"""Works out ages, durations, decades and centuries from the dates that simpler questions give.

>>> time_between("3 May 1900", "2 April 1950"), time_between("1756", "1763")
('49 years', 'about 7 years')
>>> age_at("1902", "1950"), age_at("3 May 1900", "June 1950")
('47 or 48', '50')
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from fractions import Fraction

from nelsp.executive.results.types import Answer, Value
from nelsp.logic.times import Interval, interval
from nelsp.reasoning.verdicts import Status

Ask = Callable[[str], Answer]
WORKED_OUT = "The figure is worked out from the two dates."
_YEAR, _MONTH = 10_000, 100
"""In a day that is written YYYYMMDD."""
_AGE_WHEN = re.compile(
    r"(?:how old|what age) was (?P<who>.+?) "
    r"(?:when (?:he|she|they|it|(?P=who)) (?P<event>.+)|(?:in|on) (?P<date>[^?]*\d{3}\w*))",
    re.IGNORECASE,
)
_AGE_AT = re.compile(r"at what age (?P<verb>did|was) (?P<rest>.+)", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:[A-Z][\w.'-]* )+|s?he ")
_HOW_LONG = re.compile(
    r"(?:for )?how (?:long|many (?P<unit>year|month|day)s) "
    r"(?P<verb>did|does|do|will|was|were|is|are) (?P<rest>.+?)(?: for)?",
    re.IGNORECASE,
)
_FROM_TO = re.compile(r"from (.+) (?:to|until) (.+)")
_WHICH_PERIOD = re.compile(r"(?:in |during )?(?:what|which) (decade|century)\b", re.IGNORECASE)
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def worked_out(question: str, ask: Ask) -> Answer | None:
    """None unless it asks for an age or a duration, and `ask` proves one date for each end."""
    text = question.strip().rstrip("?. ")
    if match := _AGE_WHEN.fullmatch(text):
        then = f"{match['who']} {match['event']} when?" if match["event"] else None
        return _age(ask, match["who"], then, match["date"])
    if (match := _AGE_AT.fullmatch(text)) and (subject := _SUBJECT.match(match["rest"])):
        return _age(ask, subject[0].strip(), "When {verb} {rest}?".format_map(match.groupdict()))
    match = _HOW_LONG.fullmatch(text)
    for start, end, answers in _ends(ask, match["verb"], match["rest"]) if match else ():
        figure = time_between(start, end)
        if match and figure and (match["unit"] or "").lower() in figure:
            return _answer(figure, answers)
    return None


def as_asked_period(question: str, answer: Answer) -> Answer:
    """ "In which decade?" is answered by "the 1970s", and not by 1972."""
    if not (match := _WHICH_PERIOD.match(question.strip())) or len(answer.values) != 1:
        return answer
    days = interval(answer.values[0].text)
    if days is None or days.first < _YEAR:
        return answer
    name = _decade if match[1].lower() == "decade" else _century
    first, last = (name(day // _YEAR) for day in days)
    return replace(answer, values=(Value(first),)) if first == last else answer


def age_at(birth: str, time: str) -> str | None:
    """In whole years. There are two choices if a date lacks the day that would decide."""
    born, then = _one_year(birth), _one_year(time)
    if not (born and then) or then.first <= born.last:
        return None
    least, most = (then.first - born.last) // _YEAR, (then.last - born.first) // _YEAR
    return str(least) if least == most else f"{least} or {most}"


def time_between(start: str, end: str, *, with_both_ends: bool = True) -> str | None:
    """In the largest unit that it has two of. `with_both_ends` matters only to a count of days."""
    first, last = _one_year(start), _one_year(end)
    if not (first and last) or last.first <= first.last:
        return None
    years = last.first // _YEAR - first.first // _YEAR
    if _YEAR > max(first.last - first.first, last.last - last.first) > _MONTH:
        return f"about {_counted(years, 'year')}"
    months = 12 * years + (last.first % _YEAR // _MONTH - first.first % _YEAR // _MONTH)
    is_exact = first.first == first.last and last.first == last.last
    months -= is_exact and last.first % _MONTH < first.first % _MONTH
    if is_exact and months < 2:
        with suppress(ValueError):
            return _counted((_day(last.first) - _day(first.first)).days + with_both_ends, "day")
        return None
    figure = _counted(months // 12, "year") if months >= 24 else _counted(months, "month")
    return figure if is_exact else f"about {figure}"


def _age(ask: Ask, who: str, question: str | None, time: str | None = None) -> Answer | None:
    """At the time that answers the `question`, or else at one when they are known to be alive."""
    born = ask(f"When was {who} born?")
    if not (birth := sole_value(born)):
        return None
    then = ask(question or f"Was {who} alive in {time}?")
    time = sole_value(then) if question else time if then.status is not Status.NO else None
    age = age_at(birth, time) if time else None
    return _answer(age, [born, then] if then else [born]) if age else None


def _ends(ask: Ask, verb: str, rest: str) -> Iterator[tuple[str, str, list[Answer]]]:
    """The start and the end of what is asked about, with the answers that give them."""
    subject, _, last = rest.rpartition(" ")
    if verb.lower() == "did" and last == "live":
        questions = [f"When was {subject} born?", f"When did {subject} die?"]
    elif last == "last":
        questions = [f"When {verb} {subject} {word}?" for word in ("begin", "end")]
    else:
        if span := _FROM_TO.fullmatch(sole_value(when := ask(f"When {verb} {rest}?")) or ""):
            yield span[1], span[2], [when]
        return
    if (start := sole_value(first := ask(questions[0]))) and (
        end := sole_value(then := ask(questions[1]))
    ):
        yield start, end, [first, then]


def _answer(figure: str, answers: list[Answer]) -> Answer:
    value = Value(figure, Fraction(figure) if figure.isdecimal() else None)
    return replace(joined(answers, WORKED_OUT), values=(value,))


def joined(answers: list[Answer], *more: str) -> Answer:
    """One or two answers as one, under `more` assumptions. It has no value yet."""
    *earlier, last = answers
    proof = last.proofs[0].after(earlier[0].proofs[0]) if earlier else last.proofs[0]
    evidence = dict.fromkeys(sentence for answer in answers for sentence in answer.evidence)
    assumptions = dict.fromkeys(text for answer in answers for text in answer.assumptions)
    return Answer(
        Status.FOUND,
        probability=1.0,
        proofs=(proof,),
        evidence=tuple(evidence),
        assumptions=(*assumptions, *more),
    )


def sole_value(answer: Answer) -> str | None:
    is_sole = answer.status is Status.FOUND and len(answer.values) == 1
    return answer.values[0].text if is_sole else None


def _one_year(text: str) -> Interval | None:
    """For a date of our era that lies within a year."""
    days = interval(text)
    return days if days and days.first > _YEAR and days.last - days.first < _YEAR else None


def _day(number: int) -> date:
    return date(number // _YEAR, number % _YEAR // _MONTH, number % _MONTH)


def _counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"


def _decade(year: int) -> str:
    return f"the {year // 10 * 10}s"


def _century(year: int) -> str:
    number = (year + 99) // 100
    ending = "th" if 10 < number < 20 else _ENDINGS.get(number % 10, "th")
    return f"the {number}{ending} century"
