"""The words of the templates that Wikipedia and Wiktionary use inside sentences."""

import calendar
import re
from collections.abc import Callable

from mwparserfromhell.nodes import Template
from mwparserfromhell.wikicode import Wikicode

from nelsp.executive.sources.prose import GAP, superscript

# Notes, citations, pronunciations, labels and editors' remarks: the sentence is whole without.
_SILENT = re.compile(
    r"cit(?:e|ation).*|sfn.*|efn.*|harv.*|r:.*|rf.*|#tag:ref|.*needed|.* source|infobox.*|use .*"
    r"|r|rp|ref|refn|ref label|note|cn|fact|clarify|dubious|vague|who|whom|by whom\??|when|where"
    r"|which|why|how|dead link|update.*|failed verification|verify.*|anchor|sic|defaultsort:.*"
    r"|ipac?-.*|respell|pronunciation|audio.*"
    r"|defdate|senseid|sid|lb|lbl|label|q|qf|i|qual|qualifier|gloss|gl|attention|topics|c"
)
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
        ("w glossary", "2 1"),
        ("lang", "2"),
        ("transl transliteration l ll m link mention", "3 2"),
        ("ill", "lt 1"),
    ]
    for name in names.split()
}
_RANGES = {"-": "to", "–": "to", "to(-)": "to", "and(-)": "and", "x": "by", "+/-": "±"} | {
    word: word for word in ("to", "and", "or", "by")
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
    if name not in _SHOWN and name not in _COMPUTED:
        return None
    named = {str(p.name).strip(): render(p.value).strip() for p in template.params}
    if name in _SHOWN:
        return next(filter(None, map(named.get, _SHOWN[name].split())), GAP)
    values = [value for key, value in named.items() if key.isdigit() and value]
    return _COMPUTED[name](values, named) or GAP


def _convert(values: list[str], named: dict[str, str]) -> str | None:
    """The measure as the author gave it: "3 to 5 km", "6 ft 2 inches"."""
    words: list[str] = []
    # A last number with no unit after it is the precision of the conversion.
    for number, after in zip(values[::2], values[1::2], strict=False):
        if not _NUMBER.fullmatch(number):
            break
        scale, unit = (after[:2], after[2:]) if after[:2] in _SCALES else ("", after)
        words += [number, _SCALES.get(scale, ""), _RANGES.get(unit) or _UNITS.get(unit, unit)]
    return " ".join(filter(None, words)) if words and words[-1] not in _RANGES else None


def _value(values: list[str], named: dict[str, str]) -> str | None:
    if not values or named.keys() & {"up", "upl", "p", "s"}:
        return None
    power = f" × 10{superscript(named['e'])}" if "e" in named else ""
    return f"{values[0]}{power} {named.get('u') or named.get('ul', '')}".strip()


def _date(values: list[str], named: dict[str, str]) -> str | None:
    if not values or not all(re.fullmatch("[0-9]{1,4}", value) for value in values[:3]):
        return None
    year, month, day = [*map(int, values[:3]), 0, 0][:3]
    if month > 12:
        return None
    return " ".join(str(part) for part in (day, calendar.month_name[month], year) if part)


def _as_of(values: list[str], named: dict[str, str]) -> str | None:
    date = _date(values, named)
    words = "since" if "since" in named else "as of"
    return named.get("alt") or (date and f"{words if 'lc' in named else words.capitalize()} {date}")


def _fraction(values: list[str], named: dict[str, str]) -> str | None:
    forms = {1: "1/{}", 2: "{}/{}", 3: "{} {}/{}"}
    return forms[len(values)].format(*values) if len(values) in forms else None


_COMPUTED: dict[str, Callable[[list[str], dict[str, str]], str | None]] = {
    "convert": _convert,
    "cvt": _convert,
    "val": _value,
    "as of": _as_of,
    **dict.fromkeys(["frac", "fraction", "sfrac"], _fraction),
    **dict.fromkeys(["circa", "c."], lambda values, _: " ".join(["about", *values[:1]])),
    **dict.fromkeys(["birth date", "birth date and age", "death date"], _date),
    **dict.fromkeys(["death date and age", "start date", "end date"], _date),
    "sup": lambda values, _: superscript("".join(values)),
}
