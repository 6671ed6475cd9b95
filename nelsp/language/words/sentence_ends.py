"""Finds where the sentences of a stretch of prose end.

The hard case is a stop that belongs to an abbreviation or a letter. It also ends the sentence if
the next word is one that only opens sentences ("in the U.S. It is"), or if a whole clause stands on
each side ("Tam founded Dorn Ltd. Runa is a nurse", but not "The U.S. Army is large").
"""

import re
from collections.abc import Iterator
from enum import IntEnum

from nelsp.language.words import dictionary
from nelsp.language.words.layout import Span


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LEADING = _words(
    """adm approx brig ca capt cf cmdr col cpl e.g esp fr gen gov hon i.e incl lt maj messrs mlle
    mme mr mrs ms mt pres prof pvt rep rev sen sgt ste viz vs"""
)
"""Abbreviations that lead up to the next word, and so end no sentence."""
_BEFORE_NUMBERS = _words(
    """apr art aug ch chap dec eq est feb fig figs fl jan jul jun mar no nos nov nr oct op p para
    pop pp sec sep sept tel ver vol vols"""
)
_ABBREVIATIONS = _words(
    """al assn ave blvd bros calif co corp dept dr ed eds esq etc ft govt inc jr lb lbs ltd oz ph.d
    plc pt rd sp spp sq sr st subsp univ var"""
)
_CLOSING = _words("a.d a.m b.c corp d.c i inc ltd p.m plc")
"""A name seldom goes on after one of these, as it does after "U.S." or "John F."."""
_LABELS = _words(
    """annex appendix block building category class division exhibit factor figure form gate
    generation grade group hepatitis letter level model option part phase plan point schedule
    section series size stage table team tier type unit vitamin volume war wing zone"""
)
"""A letter after one of these is no initial: "type B", "World War I"."""
_OPENERS = _words(
    """a about according after afterwards again all also although among an and another any as at
    because before between both but by currently despite during each eventually every everyone
    finally few following for from furthermore he hence her here his how however if in initially
    instead it its later like many meanwhile moreover most much my neither nevertheless no nobody
    none not nothing of on once one only originally other others our over several she since so some
    someone something such that the their then there therefore these they this those though
    through throughout thus to today together two under unless unlike until upon we what when where
    whereas which while who why with within without yet you your"""
)
"""With a capital, these start a sentence and go on with no name."""
_AUXILIARIES = _words(
    """is are was were has have had does do did can cannot could may might must shall should will
    would became becomes isn't aren't wasn't weren't hasn't doesn't don't didn't can't won't"""
)
_SUBORDINATORS = _words(
    """although because if once that though unless when whenever where whereas whether which while
    who whom whose"""
)
_LINKS = _words("and or but nor yet so as after before since until ; :")
"""Each may join clauses, or only phrases."""
_TAKE_CLAUSES = _words(
    """admit agree allege announce appear argue believe claim conclude confirm decide declare deny
    estimate fear feel find hear hope insist know learn mean note prove report rule say see seem
    show state suggest suppose tell think warn write"""
)
_BEFORE_NOUNS = _words(
    "a an the this these those its his her their of in on at by for from to with"
)
_DETERMINERS = _words("a an the its his her their no every some")
_ADVERBS = _words("also then later now still never often always once first soon")

_NO_SPACE = (
    r"(?<=[a-z]{2}\.)(?=(?:The|Its?|Her?|His|She|They|Their|This|There|In|On) \w)"
    r"|(?<=[a-z]{4}\.)(?=(?:the|its|her|his|she|they|their|this|there|because|but|and|when) \w)"
    r"|(?<=[a-z]{4}\.)(?=[A-Z][a-z]{4,} (?:[a-z]+ )?(?:is|are|was|were|has|have) )"
)
"""Where the space after a stop has been left out."""
_STOP = re.compile(
    rf"""(?<![.?!…])((?:[.?!…]| \.(?= \.| [A-Z]))++)(["')\]]*+)(?:\s+(?=\S)|{_NO_SPACE})"""
)
_LAST_WORD = re.compile(r"[\w.]*$")
_DOTTED = re.compile(r"([^\W\d]{1,2}\.)+[^\W\d]{1,2}")
_PARENTHESIS = re.compile(r"\([^()]{1,200}\)")
_TOKEN = re.compile(r"\w+(?:[-'.,&]\w+)*|[,;:]")
_CLAUSE_END = re.compile(r"""(?<=[\w)]{2})(?<![JSMD]r|St|Co)(?<!Ltd|Inc|Mrs)[.?!]["')]*\s""")
_REACH = 400
"""How many characters on either side of a stop are looked at."""


class _Verb(IntEnum):
    """How sure it is that a word is the verb of a clause."""

    NO = 0
    PERHAPS = 1
    """It may also be a noun or a participle: "works", "founded"."""
    SURELY = 2


def sentence_spans(prose: str) -> Iterator[Span]:
    """Together they hold every character but the white space between them."""
    # A stop inside a short parenthesis, as in "(b. 1946)", ends nothing.
    masked = _PARENTHESIS.sub(lambda match: re.sub(r"[.?!…](?!\))", "_", match[0]), prose)
    start = len(prose) - len(prose.lstrip())
    for stop in _STOP.finditer(masked, start):
        before = masked[max(start, stop.start() - _REACH) : stop.start()]
        if _ends(before, stop[1], stop[2], masked[stop.end() : stop.end() + _REACH]):
            yield start, stop.end(2)
            start = stop.end()
    if start < (end := len(prose.rstrip())):
        yield start, end


def _ends(before: str, stop: str, closers: str, after: str) -> bool:
    following = re.sub(r"""^["'(\[\s]+""", "", after)
    if not any(map(str.isalnum, before)) or following[:1] in ".,;:":
        return False
    goes_on = following.split(maxsplit=1)[0].islower() and not before.islower()
    if stop != "." or closers:
        # "Jeopardy! is a show", '"Who?" he asked', "and so on ... until"
        is_aside = closers.endswith(")") and not before.lstrip("\"'").startswith("(")
        if stop[-1] in "?!" and not closers and not after.startswith("("):
            return not goes_on
        if is_aside or after.startswith("(") or ".." in stop.replace(" ", "") or "…" in stop:
            return following[0].isupper() and (_opens(following) or _is_whole(before, following))
        return not goes_on
    match = _LAST_WORD.search(before[-40:])
    word = match[0] if match else ""
    short = word.lower()
    if short in _BEFORE_NUMBERS and following[0].isdigit():
        return False
    if short in _LEADING and (word.islower() or word.istitle()):
        # "Ann is a sales rep. She ...", but "e.g. The Times"
        return word in ("rep", "gen", "ms", "col", "prof") and _opens(following)
    is_letter = len(word) == 1 and word.isalpha() and before[-2:-1] not in ("'", "°", "/", "&")
    is_shortened = short in _ABBREVIATIONS and (word.islower() or word.istitle())
    if is_letter or is_shortened or _DOTTED.fullmatch(word):
        if after.startswith("("):
            return _opens(following)
        return _ends_after_abbreviation(before, word, following)
    # Before a small letter, a short word that no dictionary has is an abbreviation too.
    return not goes_on or len(word) > 4 or bool(dictionary.lemmas(short))


def _ends_after_abbreviation(before: str, word: str, after: str) -> bool:
    *_, previous, _ = "", "", *_TOKEN.findall(before)
    if word == "v" or not (after[0].isupper() or before.islower()):
        # "It is 30 m. 400 people live there", but "c. 1900" and "Y. pestis"
        is_unit = previous[:1].isdigit() and word not in ("b", "c", "d")
        return is_unit and after[0].isdigit() and _is_whole(before, after, is_likely=True)
    if _opens(after) or (word == "etc" and after[0].isupper()):
        return True
    is_title = word in ("Dr", "St", "Ft", "Pt") and not previous.istitle()
    if is_title or (len(word) == 1 and re.match(r"[A-Z]\. ", after)):
        return False
    is_unit = previous[:1].isdigit() and word not in ("N", "S", "E", "W")
    if len(word) == 1 and (previous.lower() in _LABELS or is_unit):
        return word.islower() or previous == "War" or _has_main_verb(_TOKEN.findall(before))
    is_variable = word in ("X", "Y", "Z") and previous.islower()
    return _is_whole(before, after, is_likely=is_variable or word.lower() in _CLOSING)


def _opens(text: str) -> bool:
    """Whether its first word is one that only starts sentences, and no initial as in "A. Lee"."""
    match = re.match(r"[A-Z][a-z]*(?=[\s,']|$)", text)
    return match is not None and match[0].lower() in _OPENERS


def _is_whole(before: str, after: str, *, is_likely: bool = False) -> bool:
    """Whether there is a clause on each side. If an end `is_likely`, less evidence will do."""
    left = _TOKEN.findall(_PARENTHESIS.sub("", before))
    right = _TOKEN.findall(_PARENTHESIS.sub("", _CLAUSE_END.split(after, maxsplit=1)[0]))
    if not (right and _has_main_verb(left)):
        return False
    verb, is_next = _first_verb(right)
    if is_likely:
        return verb is not _Verb.NO
    is_common = bool(dictionary.lemmas(right[0].lower()))
    if _may_start_clause(left) and (is_common or not _ends_list(left)):
        return False
    is_initial = len(left[-1]) == 1 and left[-1] not in "VX"
    if verb is _Verb.PERHAPS:
        # "U.S. Army bases" and "a book by John F. Kennedy published in 1956" have no new verb.
        is_plural = right[0].endswith("s") and right[1] in _base_verbs(right[1])
        return not is_initial and (is_plural or not is_common)
    return verb is _Verb.SURELY and (is_next or not is_initial)


def _has_main_verb(words: list[str]) -> bool:
    """Whether a verb is left when each "who", "that" or "if" has had its own."""
    waiting, found = 0, False
    for n, word in enumerate(words):
        if word.lower() in _SUBORDINATORS:
            waiting += 1
        elif _verb_at(words, n) and not (n and words[n - 1] in _AUXILIARIES):
            found, waiting = found or not waiting, max(0, waiting - 1)
    return found and not waiting


def _may_start_clause(words: list[str]) -> bool:
    """Whether its last phrase may be a subject: "... and the U.S.", "... said the U.S."."""
    for n in range(len(words) - 2, -1, -1):
        word = words[n]
        if word in _LINKS or (word == "," and n < len(words) - 2):
            return True
        if word == "," and len(words[-1]) == 1:  # an initial, unlike the Jr. of "King, Jr."
            return True
        if _verb_at(words, n):
            takes_clause = not _TAKE_CLAUSES.isdisjoint(_base_verbs(word))
            return takes_clause and words[n + 1] not in _BEFORE_NOUNS - _DETERMINERS
    return False


def _ends_list(words: list[str]) -> bool:
    """Whether it ends as "Spain, Peru and the U.S." does, with a name on each side of "and"."""
    text = " ".join(words[-6:])
    return re.search(r"\b[A-Z]\w+ (and|or) the [A-Z]\.[A-Z]$", text) is not None


def _first_verb(words: list[str]) -> tuple[_Verb, bool]:
    """The verb for a subject that opens these words, and whether only capitals come before it."""
    commas, is_next = 0, True
    for n, word in enumerate(words[1:], start=1):
        joins_names = word == "and" and "".join(words[n + 1 : n + 2])[:1].isupper()
        if word == ",":
            commas += 1
        elif commas % 2 == 0:
            if word in _SUBORDINATORS or (word in _LINKS and not joins_names):
                break
            if (verb := _verb_at(words, n)) is _Verb.SURELY or (verb and is_next):
                return verb, is_next
        is_counted = n == 1 and words[0].isdigit()
        is_adverb = word in _ADVERBS or word.endswith("ly")
        is_next &= word[0].isupper() or joins_names or is_counted or is_adverb
    return _Verb.NO, False


def _verb_at(words: list[str], n: int) -> _Verb:
    word, following = words[n], "".join(words[n + 1 : n + 2])
    if n == 0 or not word.islower() or words[n - 1].lower() in _BEFORE_NOUNS:
        return _Verb.NO
    if word in _AUXILIARIES:
        return _Verb.SURELY
    lemmas = _base_verbs(word)
    tags = {t for v in lemmas for t, forms in dictionary.inflections(v).items() if word in forms}
    if word in lemmas and (words[n - 1].endswith("s") or "and" in words[max(0, n - 2) : n]):
        tags.add("VBZ")  # as good as one, after a plural
    if tags.isdisjoint(("VBZ", "VBD")) or ("VBZ" not in tags and following == "by"):
        # An unknown word can be a verb too: "Tam glorps Dorn Ltd."
        is_unknown = word.endswith(("s", "ed")) and words[n - 1][0].isupper()
        is_unknown &= word not in _OPENERS and not dictionary.lemmas(word)
        return _Verb.PERHAPS if is_unknown else _Verb.NO
    if word in ("called", "named", "titled", "entitled") and following not in _DETERMINERS:
        return _Verb.NO
    is_other = "NOUN" in dictionary.lemmas(word) or word.endswith("ed") or "VBN" in tags
    is_other |= "VBD" in tags and all("VBN" not in dictionary.inflections(v) for v in lemmas)
    return _Verb.PERHAPS if is_other and following not in _DETERMINERS else _Verb.SURELY


def _base_verbs(word: str) -> tuple[str, ...]:
    return dictionary.lemmas(word).get("VERB", ())
