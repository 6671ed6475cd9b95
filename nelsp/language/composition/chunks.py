"""Finds the runs of tokens that act as one word: names, dates and amounts."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from nelsp.language.composition.classes import WordClasses
from nelsp.language.meanings import Leaf
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words import numbers
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import dictionary_analyses, tagged
from nelsp.language.words.relatives import kind_of
from nelsp.language.words.senses import place as known_place
from nelsp.language.words.senses import place_of
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity

YEARS = re.compile(r"\d{3,4}[-–/]\d{1,4}")
CLOCK = re.compile(r"\d\d?([:.]\d\d)? ?([ap]\.?m\.?|o'clock)|([01]?\d|2[0-3]):[0-5]\d")
_MODEL = re.compile(r"\d+[A-Z]{1,2}")
"""As in "iPhone 5C"."""
_REGNAL = re.compile("[IVX]+")
_CLITICS = ("'s", "n't", "'m", "'re", "'ll", "'ve", "'", "!")
_FIRST_YEAR, _LAST_YEAR = 1000, 2100
"""A number outside these is a year only after a word such as "in"."""
_PARTS_OF_A_PERIOD = ("early", "mid", "late")
_ROUND = 50
"""A large count is often a multiple of this."""
_PROPER_TAGS = ("NNP", "NNPS")
_OPENING_TAGS = (*_PROPER_TAGS, "CD", "$")
_INDEFINITE = re.compile("(every|some|any|no)(one|body|thing)")
_NAME_OPENERS = ("New", "Old", "Great", "Little", "Upper", "Lower", "St.")
_LATIN_ENDINGS = ("a", "ae", "i", "is", "us", "um", "ens", "ans", "or", "ops", "ex")
_ADJECTIVE_ENDINGS = tuple(
    "an ish ese ic i al ar ary ine ite ist ous ive esque ant ent ed ing less ful ble y".split()  # noqa: SIM905
)
_NUMBERED = ("army", "corps", "division", "brigade", "regiment", "battalion", "squadron", "fleet")
_SMALL_WORD = 4  # letters
_SMALL_ENGLISH_WORDS = ("reserved", "Prep", "units", "between_names", "connectives")
_ENGLISH_LINKS = ("of", "the", "and", "for", "upon", "do")
_SINGULAR_VERBS = ("is", "was", "has")
_AFTER_A_NAME = (*_SINGULAR_VERBS, "", ",", "in")


class Kind(Enum):
    WORD = auto()
    NAME = auto()
    TIME = auto()
    NUMBER = auto()
    QUANTITY = auto()


class Chunk(NamedTuple):
    start: int
    end: int
    kind: Kind
    value: Leaf | None = None
    mark: str = ""
    """PER, ORG, LOC or MISC, for a name that the network has marked."""
    high: Quantity | None = None
    """The upper end of a range, whose lower end is `value`."""


def chunks(sentence: Analysed, classes: WordClasses) -> Iterator[Chunk]:
    """They cover the tokens, in order."""
    titles, start = dict(sentence.titles), 0
    while start < len(sentence.tokens):
        if end := titles.get(start):
            end = _after_suffix(sentence, end, classes) or end
            mark = "MISC" if sentence.tokens[start].quoted else ""
            chunk = Chunk(start, end, Kind.NAME, Constant(sentence.source(start, end)), mark)
        elif _is_plain_word(sentence, start):
            chunk = Chunk(start, start + 1, Kind.WORD)
        else:
            chunk = (
                _range(sentence, start, classes)
                or _time(sentence, start, classes)
                or _name(sentence, start, classes)
                or _score(sentence, start, classes)
                or _amount(sentence, start, classes)
                or Chunk(start, start + 1, Kind.WORD)
            )
        yield chunk
        start = chunk.end


def _is_plain_word(sentence: Analysed, n: int) -> bool:
    """Most words can open no name, date or amount."""
    word = sentence.lower[n]
    is_plain = word == sentence.tokens[n].text and sentence.analysis.tags[n] not in _OPENING_TAGS
    return is_plain and word not in ("year", "between") and not numbers.may_open_figure(word)


def _time(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    lower = sentence.lower
    if lower[start] == "year" and re.fullmatch(r"\d{3,4}", "".join(lower[start + 1 : start + 2])):
        return Chunk(start, start + 2, Kind.TIME, Quantity(Fraction(lower[start + 1])))
    end = max(numbers.date_ends(lower, start), default=0) or _clock_end(lower, start)
    if lower[start + 1 : start + 2] == ("–",) and YEARS.fullmatch("".join(lower[start:][:3])):
        end = end or start + 3
    month = "".join(lower[start + 1 : start + 2]) if lower[start] in _PARTS_OF_A_PERIOD else ""
    if month in numbers.MONTHS and _is_capital(sentence, start + 1):
        end = end or (0 if _is_capital(sentence, start + 2) else start + 2)
    is_month = lower[start] in numbers.MONTHS and sentence.analysis.marks[start] == "O"
    is_month &= sentence.analysis.tags[start] == "NNP" and not _is_capital(sentence, start + 1)
    if (
        end
        and lower[end - 1] == "century"
        and all(_is_capital(sentence, n) for n in (end - 1, end))
    ):
        return None  # 20th Century Fox
    if end or is_month or (YEARS.fullmatch(lower[start]) and not _edition(sentence, start)):
        end = end or start + 1
        return Chunk(start, end, Kind.TIME, Constant(sentence.source(start, end)))
    if not (lower[start].isdecimal() and 3 <= len(lower[start]) <= 4) or _edition(sentence, start):
        return None
    end, quantity = max(numbers.amounts_from(lower, start, classes["units"]), key=lambda a: a[0])
    arc = sentence.analysis.arcs[start]
    counts = arc.relation == "nummod" and sentence.analysis.tags[arc.head] == "NNS"
    counts &= lower[:start][-1:] != ("the",)  # the 2004 games
    is_usual = _FIRST_YEAR <= quantity.value <= _LAST_YEAR
    # "1974 World Cup matches", but "2000 US soldiers".
    counts &= not (is_usual and quantity.value % _ROUND and _is_capital(sentence, start + 1))
    follows = start > 0 and lower[start - 1] in ("in", "since", "until")
    if end == start + 1 and not counts and (is_usual or (follows and arc.relation != "nummod")):
        return Chunk(start, end, Kind.TIME, quantity)
    return None


def _clock_end(lower: tuple[str, ...], start: int) -> int:
    """Where a time of day such as "7:30" or "6 p.m." ends, or 0."""
    if not lower[start][0].isdecimal():
        return 0
    ends = (end for end in (start + 2, start + 1) if end <= len(lower))
    return next((end for end in ends if CLOCK.fullmatch(" ".join(lower[start:end]))), 0)


def _range(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    lower = sentence.lower
    may_open = sentence.analysis.tags[start] in ("CD", "$") or lower[start] == "between"
    if not (may_open or lower[start][0].isdecimal()) or lower[:start][-1:] in (("from",), ("by",)):
        return None
    if not (found := numbers.range_from(lower, start, classes["units"])):
        return None
    end, low, high = found
    counts = bool(high.unit) or high.value > _LAST_YEAR or "," in "".join(lower[start:end])
    if not (counts or "NNS" in sentence.analysis.tags[end : end + 2]):
        return None  # years, or a score
    unit = _as_written(sentence, start, end, high.unit) if high.unit else ""
    kind = Kind.QUANTITY if unit else Kind.NUMBER
    return Chunk(start, end, kind, Quantity(low.value, unit), high=Quantity(high.value, unit))


def _score(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    """As in "beat Tolm 3–1"."""
    end = numbers.score_end(sentence.lower, start)
    if not end or classes["scoring"].keys().isdisjoint(sentence.lower[:start]):
        return None
    return Chunk(start, end, Kind.WORD)


def _amount(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    found = list(numbers.amounts_from(sentence.lower, start, classes["units"]))
    if not found:
        return None
    end, value = max(found, key=lambda amount: amount[0])
    label, word = "".join(sentence.lower[:start][-1:]), sentence.lower[start]
    if label in classes["numbered"] and end == start + 1 and re.fullmatch(r"\d+\.\d+0", word):
        return Chunk(start, end, Kind.NAME, Constant(word))  # Clause 7.10 is not clause 7.1.
    if sentence.lower[start:end] == ("one",) and sentence.analysis.arcs[start].relation != "nummod":
        return None
    if value.unit:
        value = Quantity(value.value, _as_written(sentence, start, end, value.unit))
    return Chunk(start, end, Kind.QUANTITY if value.unit else Kind.NUMBER, value)


def _as_written(sentence: Analysed, start: int, end: int, unit: str) -> str:
    written = " ".join(token.text for token in sentence.tokens[start:end][-len(unit.split()) :])
    return written if written.lower() == unit else unit


def _is_capital(sentence: Analysed, n: int) -> bool:
    if n >= len(sentence.tokens):
        return False
    text, analysis = sentence.tokens[n].text, sentence.analysis
    is_marked = analysis.marks[n] != "O"
    follows_capital = n > 0 and sentence.tokens[n - 1].text != sentence.lower[n - 1]
    if text == sentence.lower[n]:
        return analysis.tags[n] in _PROPER_TAGS and _is_name_in_lower_case(sentence, n)
    if text == "I" and analysis.tags[n] == "PRP" and not is_marked:
        return n > 1 and n + 1 == len(sentence.tokens) and follows_capital  # Otto I
    if text in ("He", "She", "They") and analysis.tags[n] == "PRP" and not is_marked:
        return False
    if not text[0].isalpha():
        is_beside = follows_capital or _is_capital(sentence, n + 1)  # iPhone 5C, 3D Realms
        return _MODEL.fullmatch(text) is not None and is_beside
    is_division = sentence.lower[n : n + 2] in (("state", "of"), ("province", "of"))
    if is_division and n > 1 and sentence.tokens[n - 1].text[0].isupper():
        return False  # "The U.S. State of Ohio" is Ohio.
    if n and sentence.lower[n - 1] != ":" and not _opens_quotation(sentence, n):
        return True
    if text.endswith("s") and sentence.lower[n + 1 : n + 2] == ("are",):
        return False  # "Wumpuses are shy" is about a kind.
    if is_first_plural(sentence, n):
        return False
    if analysis.tags[n] in _PROPER_TAGS:
        return True
    is_strange = analysis.tags[n] in ("NN", "FW") and not dictionary_analyses(sentence.lower[n])
    is_strange |= analysis.tags[n] == "JJ" and not _may_be_adjective(sentence.lower[n])
    is_strange &= not _INDEFINITE.fullmatch(sentence.lower[n])
    if "-" in text and text[1:].islower():  # "Full-time staff"
        is_strange &= not all(map(lemmas, sentence.lower[n].split("-")))
    if is_strange or not _is_capital(sentence, n + 1):
        return is_strange
    # "Lake Orm" is one name, and "Poet Ann Lee" is not.
    is_kind = analysis.tags[n] == "NN" and analysis.marks[n + 1][2:] in ("LOC", "ORG")
    is_kind |= analysis.tags[n] == "NN" and bool(_REGNAL.fullmatch(sentence.tokens[n + 1].text))
    # "Private Lives" is one name, and "Modern Peru" is not.
    is_title = analysis.tags[n] == "NN" and kind_of(sentence.lower[n]) == "person"
    is_modifier = analysis.tags[n] in ("JJ", "NN") and not is_title
    is_kind |= is_modifier and _is_ordinary_noun(sentence, n + 1)
    return is_kind or text in _NAME_OPENERS or (is_marked and analysis.tags[n][0] in "NJ")


def _is_name_in_lower_case(sentence: Analysed, n: int) -> bool:
    """Not so "fair" in "Ann saw the fair", where only the other words would have shown it."""
    tags = sentence.analysis.tags
    is_alone = tags[n - 1] == "DT" and "".join(tags[n + 1 : n + 2]) in ("", ".")
    is_everyday = is_alone and sentence.text.endswith(".") and bool(lemmas(sentence.lower[n]))
    return sentence.text[1:].islower() and not is_everyday


def _may_be_adjective(word: str) -> bool:
    """Of a word with a capital. "Tolmish" may be one, and "Tolm" is a name."""
    return "-" in word or word.endswith(_ADJECTIVE_ENDINGS) or bool(lemmas(word) or place_of(word))


def is_first_plural(sentence: Analysed, n: int) -> bool:
    """As in "Wrens sing", where the capital is only that of the first word."""
    if n or "VBP" not in sentence.analysis.tags[1:2]:
        return False
    return any(found.category == "N[pl]" for found in dictionary_analyses(sentence.lower[0]))


def _is_ordinary_noun(sentence: Analysed, n: int) -> bool:
    is_marked = sentence.analysis.marks[n][2:] in ("PER", "LOC")
    is_noun = not is_marked and kind_of(tagged(sentence.lower[n], "NNS").concept)
    return is_noun not in (None, False, "person", "communication")


def _opens_quotation(sentence: Analysed, n: int) -> bool:
    return sentence.tokens[n].quoted not in (0, sentence.tokens[n - 1].quoted)


def _edition(sentence: Analysed, n: int) -> bool:
    """As in "the 1964 Olympics"."""
    follows_the = n > 0 and sentence.lower[n - 1] == "the"
    if sentence.lower[n + 1 : n + 2] == ("century",) and sentence.lower[n][0].isdecimal():
        return _is_capital(sentence, n + 1) and _is_capital(sentence, n + 2)
    if follows_the and kind_of("".join(sentence.lower[n + 1 : n + 2])) == "person":
        return False  # the 45th Governor
    # "The German 1st Army" and "2nd Brigade", but not "her 2nd World Cup".
    is_unit = (
        sentence.lower[n].endswith(("st", "nd", "rd", "th")) and sentence.lower[n][0].isdecimal()
    )
    is_unit = is_unit and any(word in _NUMBERED for word in sentence.lower[n + 1 : n + 4])
    if not (
        (follows_the or is_unit)
        and numbers.is_edition(sentence.lower[n])
        and _is_capital(sentence, n + 1)
    ):
        return False
    return sentence.analysis.tags[n + 1] in _PROPER_TAGS


def _name(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    is_currency = sentence.lower[start : start + 2] == ("us", "$")
    if is_currency or not (_is_capital(sentence, start) or _edition(sentence, start)):
        return None
    lower, analysis = sentence.lower, sentence.analysis
    end = start + 1
    while further := _goes_on(sentence, start, end, classes):
        end = further
    words = lower[start:end]
    is_adjective = analysis.tags[start].startswith("JJ") and _may_be_adjective(words[0])
    is_title = words[-1] in classes["titles"] and analysis.marks[end - 1] != "I-PER"
    is_title &= words[0] in classes["titles"] or words[0] == "chief"
    if (is_adjective and len(words) == 1) or (is_title and lower[start - 1 : start] != ("mr",)):
        return None
    if len(words) == 1 and words[0] in classes["honorifics"]:
        return None
    marks = Counter(mark[2:] for mark in analysis.marks[start:end] if mark != "O")
    mark = marks.most_common(1)[0][0] if marks else ""
    if mark in ("PER", "") and (start, end) == (1, 2) and lower[:3:2] in (("in", ","), ("at", ",")):
        mark = "LOC"  # The network guesses at a strange name in "In Tolm, ...".
    return Chunk(start, end, Kind.NAME, Constant(sentence.source(start, end)), mark)


def _goes_on(sentence: Analysed, start: int, end: int, classes: WordClasses) -> int:
    """The next end of a name that has come as far as `end`, or 0."""
    lower, analysis = sentence.lower, sentence.analysis
    if end == len(lower) or any(numbers.date_ends(lower, end)) or _score(sentence, end, classes):
        return 0
    if lower[end] == "et" and "".join(lower[end + 1 : end + 2]) in ("al", "al."):
        return end + 2
    if lower[end] == "'s" and "".join(lower[end + 1 : end + 2]) in _AFTER_A_NAME:
        return end + 1 if analysis.tags[end] == "POS" else 0  # St. John's is a city.
    if _owns_a_thing(sentence, end, classes):
        return end + 2
    if after := dict(sentence.titles).get(end):
        # Robert "Bo" Dunn
        is_nickname = sentence.tokens[end].quoted and analysis.marks[end - 1][2:] == "PER"
        return after + 1 if is_nickname and _is_capital(sentence, after) else 0
    marks, word, before = analysis.marks, lower[end], lower[end - 1]
    if after := _after_suffix(sentence, end, classes):
        return after
    if _opens_quotation(sentence, end) and analysis.marks[end - 1][2:] != "PER":
        return 0  # the Hymn "Abide"
    if _is_capital(sentence, end):
        return 0 if _starts_another(sentence, start, end, classes) else end + 1
    if word.isdecimal() and analysis.arcs[end].head in range(start, end):
        # In "Was the population of Kell 900?" the number is the predicate.
        is_apart = lower[0] in ("is", "was") and marks[end] == "O"
        is_apart |= (
            "".join(lower[end + 1 :][:1]) in numbers.CURRENCIES.values()
        )  # "paid Bo 5 euros"
        is_piece = analysis.arcs[end].relation in ("nummod", "flat", "goeswith")
        return end + 1 if is_piece and not is_apart else 0
    if _is_model_number(sentence, end) or _is_species(sentence, start, end):
        return end + 1
    if after := _after_foreign_words(sentence, start, end, classes) or _after_epithet(
        sentence, start, end
    ):
        return after
    last = end
    while last < len(lower) and (lower[last] in classes["name_links"] or lower[last] in _CLITICS):
        if _is_capital(sentence, last):
            break
        last += 1
    if last == end or not _is_capital(sentence, last) or any(numbers.date_ends(lower, last)):
        return 0
    links = lower[end:last]
    if links[0] == "of":
        is_one = marks[end][0] == "I" or marks[last][0] == "I"
        is_one |= (
            bool(dictionary_analyses(before))
            and marks[end - 1][2:] != "PER"
            and (end > 1 or analysis.tags[0] == "NNP")
        )
        is_given_name = end - start == 1 or _REGNAL.fullmatch(sentence.tokens[end - 1].text)
        is_team = analysis.tags[end - 1] == "NNPS" and end - start > 1
        is_team &= links[1:] == ("the",) or "league" in lower[last : last + 3]
        is_one &= not (is_team and marks[last][2:] != "LOC")  # the Kell Rovers of the Esk League
        # Mary of Teck
        is_one |= bool(is_given_name) and marks[end - 1][2:] == "PER" and marks[last][2:] == "LOC"
        return last + 1 if is_one and before not in classes["titles"] else 0
    if links[0] == "for" and before in classes["institutions"] and marks[last][2:] != "PER":
        return last + 1  # the Centre for the Arts
    if links[0] == "and" and known_place(sentence.source(start, last + 1)):
        return last + 1  # Trinidad and Tobago
    if links == ("and",) and _joins_one_name(sentence, start, end, classes):
        return last + 1
    if links[0] in ("and", "for", "the", ":", "–", *_CLITICS):
        is_inside = all(mark.startswith("I-") for mark in marks[end : last + 1])
        is_inside |= links == ("–",) and " " not in sentence.source(end - 1, last + 1)
        is_pair = links[0] == "and" and marks[last][2:] in ("PER", "LOC")
        return last + 1 if (is_inside and not is_pair) or links == ("n't",) else 0
    return last + 1


def _after_foreign_words(sentence: Analysed, start: int, n: int, classes: WordClasses) -> int:
    """Where a name ends that goes on as "Wijk bij Duurstede" or "Alphen aan den Rijn", or 0."""
    lower, tags = sentence.lower, sentence.analysis.tags

    def is_foreign(m: int) -> bool:
        word = lower[m]
        if word in classes["foreign_links"] or is_foreign_link(word, classes):
            return True
        is_small = word.isalpha() and len(word) <= _SMALL_WORD and tags[m][0] != "V"
        # "Ann Lee et Bo Lund" are two.
        is_small &= n - start == 1 or not _is_capital(sentence, m + 2)
        is_listed = any(word in classes[name] for name in _SMALL_ENGLISH_WORDS)
        return is_small and not (is_listed or word.endswith(("s", "ed")) or lemmas(word))

    last = n
    while last < len(lower) and not _is_capital(sentence, last) and is_foreign(last):
        last += 1
    is_english = lower[n:last] in (("an",), ("i",), ("ten",)) or lower[n - 1] == "i"
    return last + 1 if last > n and _is_capital(sentence, last) and not is_english else 0


def is_foreign_link(word: str, classes: WordClasses) -> bool:
    return word in classes["name_links"] and word.isalpha() and word not in _ENGLISH_LINKS


def _after_epithet(sentence: Analysed, start: int, n: int) -> int:
    """Where a name ends that goes on as "Edward the Confessor" does, or 0."""
    arcs, marks = sentence.analysis.arcs, sentence.analysis.marks
    if sentence.lower[n] != "the" or not _is_capital(sentence, n + 1):
        return 0
    is_one_word = not _is_capital(sentence, n + 2) and bool(lemmas(sentence.lower[n + 1]))
    is_joined = arcs[n + 1].head in range(start, n) or arcs[n - 1].head == n + 1
    return n + 2 if is_one_word and is_joined and marks[n - 1][2:] == "PER" else 0


def _after_suffix(sentence: Analysed, end: int, classes: WordClasses) -> int:
    """Where a name ends that goes on with ", Jr." or "plc", or 0."""
    n = end + (sentence.lower[end : end + 1] == (",",))
    return n + 1 if "".join(sentence.lower[n : n + 1]) in classes["name_suffixes"] else 0


def _is_model_number(sentence: Analysed, n: int) -> bool:
    """As in "a Boeing 747 jet", where both words may be taken to depend on the noun."""
    name, number = sentence.analysis.arcs[n - 1 : n + 1]
    is_short = sentence.lower[n].isdecimal() and len(sentence.lower[n]) < 4
    is_inside = name.relation == "compound" and name.head == number.head > n
    return is_short and is_inside and sentence.analysis.tags[number.head] == "NN"


def _is_species(sentence: Analysed, start: int, n: int) -> bool:
    """Whether the word ends a name such as "Yersinia pestis" or "S. elgini"."""
    genus, word = sentence.lower[n - 1], sentence.tokens[n].text
    is_latin = word.islower() and word.isalpha() and word.endswith(_LATIN_ENDINGS)
    is_latin = is_latin and sentence.analysis.tags[n] in ("NN", "NNS", "NNP", "FW")
    is_unknown = is_latin and not (dictionary_analyses(word) or dictionary_analyses(genus))
    return n == start + 1 and is_unknown and kind_of(word) is None and len(word) > 3


def _owns_a_thing(sentence: Analysed, n: int, classes: WordClasses) -> bool:
    """Whether a name goes on from there as "Boyle's Law" does, and "Verdi's Aida" does not."""
    words = sentence.lower[n : n + 2]
    is_eponym = words[:1] == ("'s",) and words[-1] in classes["eponyms"]
    is_eponym = is_eponym and not sentence.tokens[n + 1].quoted
    return is_eponym and _is_capital(sentence, n + 1) and not _is_capital(sentence, n + 2)


def _joins_one_name(sentence: Analysed, start: int, link: int, classes: WordClasses) -> bool:
    """As "and" does in "the Salt and Coal Museum", "North and South Peru" and "A and B is"."""
    lower, end = sentence.lower, link + 1
    while _is_capital(sentence, end):
        end += 1
    first, second = lower[start:link], lower[link + 1 : end]
    if first[-1] in classes["Compass"] and second[0] in classes["Compass"]:
        return True
    has_article = lower[:start][-1:] == ("the",)
    bodies, marks = classes["bodies"].keys() | classes["institutions"], sentence.analysis.marks
    if end - start == 3 and all(mark[2:] == "ORG" for mark in marks[start:end]):
        return True  # The network takes "and" itself for part of a firm's name.
    if has_article and second[1:] and second[-1] in classes["bodies"]:
        return classes["bodies"].keys().isdisjoint(first)
    if "of" in first and not bodies.isdisjoint(first) and bodies.isdisjoint(second):
        # The Museum of Salt and Coal, but not the University of Kell and Ann Lee.
        words = (link - 1, *range(link + 1, end))
        if all(dictionary_analyses(lower[n]) and marks[n][2:] not in ("PER", "LOC") for n in words):
            return True
    return start == has_article and "".join(lower[end : end + 1]) in _SINGULAR_VERBS


def _starts_another(sentence: Analysed, start: int, n: int, classes: WordClasses) -> bool:
    """As a person's name does after a title, and a title after the name of a firm."""
    lower, analysis = sentence.lower, sentence.analysis
    before, mark = analysis.marks[n - 1], analysis.marks[n]
    if (
        n == start + 1
        and lower[n - 1] in numbers.WEEKDAYS
        and lower[:start][-1:] in (("on",), ("last",))
    ):
        return True
    if _owns_a_thing(sentence, n + 1, classes):
        return False  # Queen Anne's War
    if lower[n - 1] in classes["place_titles"]:
        return False  # Fort Ann Lee
    is_rank = n == start + 1 and lower[start] in classes["ranks"] and mark[2:] == "PER"
    if is_rank and _is_capital(sentence, n + 1) and lower[n] not in classes["ranks"]:
        return True
    if lower[n - 1] in classes["honorifics"]:
        return _is_capital(sentence, n + 1)  # "Mrs. Lund" is all of her name that is given.
    if lower[n - 1] in classes["titles"] and lower[n] not in classes["titles"]:
        # Not so Prince Edward Island, or Martin Luther King Day.
        return (mark[2:] in ("PER", "") and before[2:] != "PER") or (
            mark[2:] == "PER" and n == start + 1
        )
    if n == 1 and lower[0].endswith("ist") and kind_of(lower[0]) == "person":
        return _is_capital(sentence, n + 1) and analysis.marks[n + 1][2:] == "PER"
    if mark == "B-PER" and before[2:] != "PER":
        if lower[:start][-1:] == ("of",) and lower[start - 2] in classes["titles"]:
            return True  # Secretary of State Ann Lee
        return analysis.arcs[n - 1].relation == "nmod:desc"
    if lower[n] in classes["titles"] and mark == "O" and before != "O":
        return True
    # Two phrases meet in "In Kell Ann sang" and "gave Ann Rex".
    outside = [m for m in range(start, n + 1) if not start <= analysis.arcs[m].head <= n + 1]
    is_argument = analysis.arcs[outside[0]].relation in ("obl", "iobj") if outside else False
    return len(outside) > 1 and is_argument and not mark.startswith("I-")
