"""Puts the infobox and the simple tables of a Wikipedia article into sentences.

Only fields whose meaning is known are taken, and only if the value is a plain name, date or amount.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nelsp.executive.sources.prose import first_sentence, printable
from nelsp.executive.sources.tables.dates import MONTHS
from nelsp.executive.sources.titles import bare_name, fold

INFOBOX, TABLES = "# Infobox", "# Tables"
"""The headings above those sentences, at the end of an article's text."""
MAX_ROWS = 500

_NAME_WORD = re.compile(r"[^\W\d_a-z](?:[^\W\d_]|[.'’-])*|of|the|and|de|la|da|van|von|upon")
_NO_NAME = re.compile(r"(?:None|No|Yes|Unknown|Various|Several|Vacant|See|List|Total|TB[AD])\b.*")
_MONTH = f"(?:{'|'.join(MONTHS)})"
_DATE = re.compile(rf"(?:\d\d? {_MONTH} |{_MONTH} \d\d?, |{_MONTH} )?\d{{3,4}}")
_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,12}(?:\.\d+)?"
_UNITS = {
    "km2": "km²",
    "km²": "km²",
    "square kilometres": "km²",
    "ha": "hectares",
    "mi": "miles",
    "sq mi": "square miles",
    "square miles": "square miles",
    "miles": "miles",
    "km": "km",
    "m": "m",
    "ft": "ft",
}
_UNIT = "|".join(_UNITS)
_AMOUNT = re.compile(rf"({_NUMBER})(?: ({_UNIT}))?")
_LABEL = re.compile(rf"(.*?)(?: \(?({_UNIT})\)?)?")
_ASIDE = re.compile(rf" ?\((?:aged? [\d–-]+|\d{{4}}(?: census)?|(?:{_NUMBER}) (?:{_UNIT}))\)$")
"""Brackets that leave the value as it is: an age, the year of a census, or other units."""
_QUALIFIES = re.compile(
    r"\b(?:former|histor|propos|plann|project|fiction|future|defunct|abolish|past|estimat|metro"
    r"|urban|not\b|if\b|would)|\d{3}",
    re.IGNORECASE,
)


class Field(NamedTuple):
    label: str
    value: str
    """The items of a list are on lines of their own."""


class WikiTable(NamedTuple):
    context: str
    """Its caption, and the heading above it."""
    rows: Sequence[Sequence[str]]
    """The header comes first. No cell spans others."""


# By label: what the value must be, and the sentence. `be` and `have` take the article's tense.
_FIELDS = {
    "born|birth date|date of birth": ("date", "{name} was born {value}."),
    "died|death date|date of death": ("date", "{name} died {value}."),
    "birth ?place|place of birth": ("name", "{name} was born in {value}."),
    "death place|place of death": ("name", "{name} died in {value}."),
    r"spouses?|spouse\(s\)": ("spouses", "{name} married {value}."),
    "founded|founded date|foundation": ("date", "{name} was founded {value}."),
    r"founders?|founder\(s\)|founded by": ("names", "{name} was founded by {value}."),
    r"authors?|author\(s\)": ("names", "{name} was written by {value}."),
    "directed by": ("names", "{name} was directed by {value}."),
    "published|pub date|publication date": ("date", "{name} was published {value}."),
    "released|release date": ("date", "{name} was released {value}."),
    "headquarters": ("name", "{name} {be} based in {value}."),
    "capital|capital city|capital and largest city": (
        "name",
        "The capital of {name} {be} {value}.",
    ),
    "county seat": ("name", "The county seat of {name} {be} {value}."),
    "country|state|province|subdivision name": ("home", "{name} {be} in {value}."),
    "population(?: total| census)?": ("number", "{name} {have} a population of {value}."),
    "area(?: total)?|total area": ("measure", "{name} {have} an area of {value}."),
    "elevation": ("measure", "{name} {have} an elevation of {value}."),
    "length": ("measure", "{name} {have} a length of {value}."),
}
_PATTERNS = [(re.compile(labels), *meaning) for labels, meaning in _FIELDS.items()]
_OF_A_PLACE = re.compile("population|elevation")
_PLACE = re.compile("country|nation|territory|region|state|province|city|location")
_FITS_A_PLACE = re.compile("capital|county seat|population|area|total area|elevation")
_PLACE_AFTER_DATE = {"born": "birth place", "died": "death place"}


def with_boxes(
    prose: str, title: str, infobox: Sequence[Field], tables: Iterable[WikiTable]
) -> str:
    """The prose, and then each sentence as a paragraph. A page without prose stays empty."""
    if not prose:
        return prose
    verb = re.search(r"\b(?:is|are|(was|were))\b", first_sentence(prose))
    is_past = bool(verb and verb[1])
    parts = {
        INFOBOX: list(_sentences(bare_name(title), infobox, is_past)),
        TABLES: [sentence for table in tables for sentence in _of_table(table, is_past)],
    }
    added = (line for heading, said in parts.items() if said for line in (heading, *said))
    return "\n\n".join((prose, *dict.fromkeys(added)))


def is_about(title: str, name: str) -> bool:
    """Whether an infobox with this name at its top is about the article's subject."""
    own, said = (set(re.findall(r"\w+", fold(text))) for text in (bare_name(title), name))
    return not said or own <= said


def is_known_label(text: str) -> bool:
    label, _ = _label(text)
    return any(pattern.fullmatch(label) for pattern, *_ in _PATTERNS)


def _of_table(table: WikiTable, is_past: bool) -> Iterator[str]:
    header, *rows = table.rows or [[]]
    at = int(bool(header) and printable(header[0]).lower() in ("rank", "#", "no.", "flag", ""))
    if len(header) <= at or len(rows) > MAX_ROWS or _QUALIFIES.search(table.context + header[at]):
        return
    # A column of some year may be one of a past census.
    header = ["" if re.search(r"\d{4}", label) else label for label in header]
    if not _describes_its_rows([_label(label)[0] for label in header[at:] if label]):
        return
    names = [printable(row[at]) for row in rows if len(row) == len(header)]
    # Rows that share a name, or have a year, tell of different times.
    if len(set(names)) < len(names) or any(fold(h) in ("year", "date", "years") for h in header):
        return
    for row in rows:
        if len(row) == len(header) and _is_name(name := printable(row[at])):
            yield from _sentences(name, list(map(Field, header, row))[at + 1 :], is_past)


def _describes_its_rows(labels: list[str]) -> bool:
    """Under "Country" and "Population", an article on a language counts only its speakers.

    Nor is "Released" or "Founded" said of a country. Two fields that fit the rows are safer.
    """
    first, *others = labels or [""]
    known = [label for label in others if is_known_label(label) and not _PLACE.fullmatch(label)]
    if _PLACE.fullmatch(first) and not all(map(_FITS_A_PLACE.match, known)):
        return False
    return len(set(known)) > 1 or any(label.startswith("capital") for label in known)


def _sentences(name: str, fields: Sequence[Field], is_past: bool) -> Iterator[str]:
    labelled = [(_label(field.label), _items(field.value)) for field in fields]
    for (label, _), items in list(labelled):
        dates = [n for n, item in enumerate(items) if _DATE.fullmatch(_ASIDE.sub("", item))]
        if label in _PLACE_AFTER_DATE and len(dates) == 1:
            # On a page, one cell has the full name, the date and the place.
            labelled.append(((_PLACE_AFTER_DATE[label], ""), items[dates[0] + 1 :]))
            items[:] = [items[dates[0]]]
    is_place = any(_OF_A_PLACE.match(label) and items for (label, _), items in labelled)
    be, have = ("was", "had") if is_past else ("is", "has")
    for pattern, sort, sentence in _PATTERNS:
        found = [
            (unit, items) for (label, unit), items in labelled if items and pattern.fullmatch(label)
        ]
        if sort != "home" and len({unit for unit, _ in found}) < len(found):
            continue  # Two populations, say, are of different years.
        # A film or a book has a country too, but does not lie in it.
        for unit, items in found[:1] if sort != "home" else found * is_place:
            for value in _values(sort, items, unit):
                if fold(value) != fold(name):
                    text = sentence.format(name=name, value=value, be=be, have=have)
                    yield text.replace("..", ".")


def _label(text: str) -> tuple[str, str]:
    """The words in lower case, and any unit."""
    words = re.sub(r" \(\d{4}(?: census)?\)", "", printable(text.replace("_", " ")).lower())
    match = _LABEL.fullmatch(words.rstrip(":"))
    return (match[1], match[2] or "") if match else (words, "")


def _items(value: str) -> list[str]:
    lines = value.split("\n") if len(value) <= 2_000 else ()
    return [item for line in lines if (item := printable(line).strip("*, "))]


def _values(sort: str, items: list[str], unit: str) -> list[str]:
    if sort == "spouses":  # However a marriage ended, it took place.
        return [n for item in items if _is_name(n := re.sub(r" \((?:m\. )?\d.*", "", item))]
    if sort == "names":
        return items if all(map(_is_name, items)) else []
    if len(items) != 1:
        return []
    if sort in ("name", "home"):
        return items if _is_name(items[0]) else []
    text = _ASIDE.sub("", items[0])
    if sort == "date":
        has_day = re.search(r"\b\d\d?\b", text)
        return [f"{'on' if has_day else 'in'} {text}"] if _DATE.fullmatch(text) else []
    amount = _AMOUNT.fullmatch(text)
    if not amount or (sort == "measure") != bool(unit := amount[2] or unit):
        return []
    return (
        [] if sort == "number" and "." in text else [f"{amount[1]} {_UNITS.get(unit, '')}".strip()]
    )


def _is_name(text: str) -> bool:
    is_short = 0 < len(text) <= 100 and text[0].isupper()
    words = text.replace(",", " ").split()
    has_name_words = is_short and len(words) <= 12 and all(map(_NAME_WORD.fullmatch, words))
    return has_name_words and words[-1][0].isupper() and not _NO_NAME.fullmatch(text)
