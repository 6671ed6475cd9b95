"""Finds the name that starts at a token, and where it ends."""

from collections import Counter

from nelsp.language.composition.capitals import (
    REGNAL,
    is_capital,
    may_be_adjective,
    opens_edition,
    opens_quotation,
)
from nelsp.language.composition.chunks import Chunk, Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.figure_chunks import score_at
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words import numbers
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import dictionary_analyses
from nelsp.language.words.relatives import kind_of
from nelsp.language.words.senses import place as known_place
from nelsp.logic.formulas import Constant

_CLITICS = ("'s", "n't", "'m", "'re", "'ll", "'ve", "'", "!")
_LATIN_ENDINGS = ("a", "ae", "i", "is", "us", "um", "ens", "ans", "or", "ops", "ex")
_SMALL_WORD = 4  # letters
_SMALL_ENGLISH_WORDS = ("reserved", "Prep", "units", "between_names", "connectives")
_ENGLISH_LINKS = ("of", "the", "and", "for", "upon", "do")
_SINGULAR_VERBS = ("is", "was", "has")
_AFTER_A_NAME = (*_SINGULAR_VERBS, "", ",", "in")


def name_at(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    is_currency = sentence.lower[start : start + 2] == ("us", "$")
    if is_currency or not (is_capital(sentence, start) or opens_edition(sentence, start)):
        return None
    lower, analysis = sentence.lower, sentence.analysis
    end = start + 1
    while further := _goes_on(sentence, start, end, classes):
        end = further
    words = lower[start:end]
    is_adjective = analysis.tags[start].startswith("JJ") and may_be_adjective(words[0])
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
    if end == len(lower) or any(numbers.date_ends(lower, end)) or score_at(sentence, end, classes):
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
        return after + 1 if is_nickname and is_capital(sentence, after) else 0
    marks, word, before = analysis.marks, lower[end], lower[end - 1]
    if after := after_suffix(sentence, end, classes):
        return after
    if opens_quotation(sentence, end) and analysis.marks[end - 1][2:] != "PER":
        return 0  # the Hymn "Abide"
    if is_capital(sentence, end):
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
        if is_capital(sentence, last):
            break
        last += 1
    if last == end or not is_capital(sentence, last) or any(numbers.date_ends(lower, last)):
        return 0
    links = lower[end:last]
    if links[0] == "of":
        is_one = marks[end][0] == "I" or marks[last][0] == "I"
        is_one |= (
            bool(dictionary_analyses(before))
            and marks[end - 1][2:] != "PER"
            and (end > 1 or analysis.tags[0] == "NNP")
        )
        is_given_name = end - start == 1 or REGNAL.fullmatch(sentence.tokens[end - 1].text)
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
        is_small &= n - start == 1 or not is_capital(sentence, m + 2)
        is_listed = any(word in classes[name] for name in _SMALL_ENGLISH_WORDS)
        return is_small and not (is_listed or word.endswith(("s", "ed")) or lemmas(word))

    last = n
    while last < len(lower) and not is_capital(sentence, last) and is_foreign(last):
        last += 1
    is_english = lower[n:last] in (("an",), ("i",), ("ten",)) or lower[n - 1] == "i"
    return last + 1 if last > n and is_capital(sentence, last) and not is_english else 0


def is_foreign_link(word: str, classes: WordClasses) -> bool:
    return word in classes["name_links"] and word.isalpha() and word not in _ENGLISH_LINKS


def _after_epithet(sentence: Analysed, start: int, n: int) -> int:
    """Where a name ends that goes on as "Edward the Confessor" does, or 0."""
    arcs, marks = sentence.analysis.arcs, sentence.analysis.marks
    if sentence.lower[n] != "the" or not is_capital(sentence, n + 1):
        return 0
    is_one_word = not is_capital(sentence, n + 2) and bool(lemmas(sentence.lower[n + 1]))
    is_joined = arcs[n + 1].head in range(start, n) or arcs[n - 1].head == n + 1
    return n + 2 if is_one_word and is_joined and marks[n - 1][2:] == "PER" else 0


def after_suffix(sentence: Analysed, end: int, classes: WordClasses) -> int:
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
    return is_eponym and is_capital(sentence, n + 1) and not is_capital(sentence, n + 2)


def _joins_one_name(sentence: Analysed, start: int, link: int, classes: WordClasses) -> bool:
    """As "and" does in "the Salt and Coal Museum", "North and South Peru" and "A and B is"."""
    lower, end = sentence.lower, link + 1
    while is_capital(sentence, end):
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
    if is_rank and is_capital(sentence, n + 1) and lower[n] not in classes["ranks"]:
        return True
    if lower[n - 1] in classes["honorifics"]:
        return is_capital(sentence, n + 1)  # "Mrs. Lund" is all of her name that is given.
    if lower[n - 1] in classes["titles"] and lower[n] not in classes["titles"]:
        # Not so Prince Edward Island, or Martin Luther King Day.
        return (mark[2:] in ("PER", "") and before[2:] != "PER") or (
            mark[2:] == "PER" and n == start + 1
        )
    if n == 1 and lower[0].endswith("ist") and kind_of(lower[0]) == "person":
        return is_capital(sentence, n + 1) and analysis.marks[n + 1][2:] == "PER"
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
