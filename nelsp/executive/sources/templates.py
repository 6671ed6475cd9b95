"""The words of the templates that Wikipedia and Wiktionary use inside sentences."""

import calendar
import re
from collections.abc import Callable

from mwparserfromhell.nodes import Template
from mwparserfromhell.wikicode import Wikicode

from nelsp.executive.sources.prose import GAP, superscript

# Marks the start of a fraction, which must not run into a whole number before it.
FRACTION = "\ufdd1"

# Notes, citations, hatnotes, pronunciations and labels: the sentence is whole without.
_SILENT = re.compile(
    r"cite(?: .*)?|citation|sfn.*|efn.*|harv(?:nb|p|col|colnb)?|r:.*|rf.*|#tag:ref|infobox.*"
    r"|r|rp|ref|refn|ref label|note|dead link|anchor|defaultsort:.*|use .*"
    r"|about|for|other .*|redirect.*|distinguish|main|see also|further|short description"
    r"|ipac?-.*|respell|pronunciation|audio-.*"
    r"|defdate|senseid|sid|lb|lbl|label|q|qf|i|qual|qualifier|gloss|gl|attention|topics|c"
)
# Editors' remarks. One may wrap the words that it is about, and those stay.
_REMARK = re.compile(
    r"(?:.*needed|.* source|cn|fact|clarify|dubious|vague|who|whom|by whom\??|when|where|which|why"
    r"|how|update.*?|failed verification|verify.*?)(?P<span>[ -]?span)?"
)
_PLAYER_LABEL = re.compile(r"listen|pronunc|audio|play|help|^$", re.IGNORECASE)
_FIXED = {
    "'": "'",
    "'s": "'s",
    ",": ",",
    "=": "=",
    "nbsp": " ",
    "ndash": "–",
    "mdash": "—",
    "snd": " – ",
    "spaced ndash": " – ",
    "pi": "π",
}
# For templates that only style or link a text: the arguments that may hold it, best first.
_SHOWN = {
    name: arguments
    for names, arguments in [
        ("nowrap nobr small big em strong sc smallcaps abbr tooltip unicode var mvar", "1"),
        ("nihongo flag flagcountry flagu sub vern taxlink taxfmt", "1"),
        ("nobreak nobold noitalic smaller larger underline mono highlight typo", "1"),
        ("w glossary", "2 1"),
        ("vanchor", "text 1"),
        ("lang", "text 2"),
        ("color colour", "2"),
        ("transl transliteration l ll m link mention", "3 2"),
        ("ill", "lt 1"),
    ]
    for name in names.split()
}
_RANGES = {"-": "to", "–": "to", "to(-)": "to", "and(-)": "and", "x": "by", "+/-": "±"} | {
    word: word for word in ("to", "and", "or", "by")
}
# With other values, `convert` shows only a part of the measure, or adds words of the author's.
_WHOLE_MEASURE = {
    "disp": re.compile("|b|br|comma|flip|or|out|output only|semicolon|sqbr"),
    "adj": re.compile(r"|on|off|1|ri\d"),
}
_NUMBER = re.compile(r"[-−+]?[\d.,]*\d(?:[+/]\d+)*")
# Where `convert` has a code of its own for a unit. Other codes are the usual symbols.
_UNITS = {
    "km2": "square kilometres",
    "sqkm": "square kilometres",
    "m2": "square metres",
    "sqm": "square metres",
    "mi2": "square miles",
    "sqmi": "square miles",
    "ft2": "square feet",
    "sqft": "square feet",
    "km3": "cubic kilometres",
    "m3": "cubic metres",
    "cuft": "cubic feet",
    "mi": "miles",
    "nmi": "nautical miles",
    "in": "inches",
    "acre": "acres",
    "ha": "hectares",
    "ly": "light-years",
    "C": "°C",
    "F": "°F",
}
_SCALES = {"e3": "thousand", "e6": "million", "e9": "billion"}


def template_text(template: Template, render: Callable[[Wikicode], str], title: str) -> str | None:
    """The template's words, or None if they are not known."""
    name = " ".join(str(template.name).replace("_", " ").lower().split())
    if _SILENT.fullmatch(name):
        return ""
    if name == "pagename":
        return title
    if name in _FIXED:
        return _FIXED[name]
    if name.startswith("formatnum:"):
        return render(template.name).partition(":")[2].strip()
    remark = _REMARK.fullmatch(name)
    if not (remark or name in _SHOWN or name in _COMPUTED or name in ("sic", "audio")):
        return None
    named = {str(p.name).strip(): render(p.value).strip() for p in template.params}
    if remark:
        return named.get("text") or (named.get("1", "") if remark["span"] else "")
    if name in _SHOWN:
        return next(filter(None, map(named.get, _SHOWN[name].split())), GAP)
    values = _positional(named)
    if name == "sic":
        return "".join(value for value in values if value != "?")
    if name == "audio":
        return "" if _PLAYER_LABEL.search(label := named.get("2", "")) else label
    text = _COMPUTED[name](values, named)
    return GAP if text is None else text


def _positional(named: dict[str, str]) -> list[str]:
    """The numbered arguments up to the last that is given. A blank one keeps its place."""
    values = [named.get(str(number), "") for number in range(1, len(named) + 1)]
    while values and not values[-1]:
        values.pop()
    return values


def _convert(values: list[str], named: dict[str, str]) -> str | None:
    """The measure as the author gave it: "3 to 5 km", "6 ft 2 inches"."""
    if not all(whole.fullmatch(named.get(key, "")) for key, whole in _WHOLE_MEASURE.items()):
        return None
    words: list[str] = []
    # A last number with no unit after it is the precision of the conversion.
    for number, after in zip(values[::2], values[1::2], strict=False):
        if not (_NUMBER.fullmatch(number) and after):
            break
        scale, unit = (after[:2], after[2:]) if after[:2] in _SCALES else ("", after)
        words += [number, _SCALES.get(scale, ""), _RANGES.get(unit) or _UNITS.get(unit, unit)]
    return " ".join(filter(None, words)) if words and words[-1] not in _RANGES else None


def _value(values: list[str], named: dict[str, str]) -> str | None:
    if not values or not values[0] or named.keys() & {"up", "upl", "p", "s", "end"}:
        return None
    if len(values) > 1 and values[1] in _RANGES:
        return None
    power = f" × 10{superscript(named['e'])}" if "e" in named else ""
    return f"{values[0]}{power} {named.get('u') or named.get('ul', '')}".strip()


def _date(values: list[str], named: dict[str, str]) -> str | None:
    if not all(re.fullmatch("[0-9]{0,4}", value) for value in values[:3]):
        return None
    year, month, day = (int(value or 0) for value in [*values, "", "", ""][:3])
    if not year or month > 12:
        return None
    parts = (month and day, calendar.month_name[month], year)
    return " ".join(str(part) for part in parts if part)


def _as_of(values: list[str], named: dict[str, str]) -> str | None:
    date = _date(values, named)
    words = "since" if "since" in named else "as of"
    return named.get("alt") or (date and f"{words if 'lc' in named else words.capitalize()} {date}")


def _fraction(values: list[str], named: dict[str, str]) -> str | None:
    forms = {1: "1/{}", 2: "{}/{}", 3: "{} {}/{}"}
    if len(values) not in forms or not all(values[-2:]):
        return None
    return FRACTION + forms[len(values)].format(*values).strip()


def _circa(values: list[str], named: dict[str, str]) -> str | None:
    return " to ".join(f"about {value}" for value in values[:2] if value) or "about"


_COMPUTED: dict[str, Callable[[list[str], dict[str, str]], str | None]] = {
    "convert": _convert,
    "cvt": _convert,
    "val": _value,
    "as of": _as_of,
    **dict.fromkeys(["frac", "fraction", "sfrac"], _fraction),
    **dict.fromkeys(["circa", "c."], _circa),
    **dict.fromkeys(["birth date", "birth date and age", "death date"], _date),
    **dict.fromkeys(["death date and age", "start date", "end date"], _date),
    "sup": lambda values, _: superscript("".join(values)),
}
