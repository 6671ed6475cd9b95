"""Finds, in its words, the whole sentences that one with a shared verb stands for."""

import re
from itertools import groupby, product

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.place_ranks import is_country
from nelsp.language.words.relatives import kind_of
from nelsp.language.words.senses import place as known_place

_UNSPLIT = frozenset(("not", "n't", "never", "no", "between", "both", "among", "if", "or"))
_LONGEST_SUBJECT = 6
_SEPARATORS = ("and", "but", ",", ";")
_DENIED_SHORT = tuple(product(("do", "does", "did"), ("not", "n't")))
_AND = ("and", ",")
_IN_NOUN_PHRASES = ("N", "JJ", "CD", "DT", "$", "SYM", "PRP$")
_IN_PHRASES = (*_IN_NOUN_PHRASES, "RB")
"""The tagger takes "am" for an adverb."""


def without_gaps(sentence: Analysed, root: Node, classes: WordClasses) -> list[str]:
    """For "Ann was born in Leeds and Bo in York", a whole sentence for each. Otherwise none.

    A parser seldom finds this, so it is found in the words. After the last verb come two phrases
    or more that start alike, each but the first after a noun phrase of its own.
    """
    lower, tags = sentence.lower, sentence.analysis.tags[: len(sentence.lower)]
    verbs = [n for n, tag in enumerate(tags) if tag.startswith(("VB", "MD"))]
    if both := _with_verb_phrase(sentence, verbs):
        return both
    if (
        not verbs
        or not _UNSPLIT.isdisjoint(lower)
        or not classes["Direction"].keys().isdisjoint(lower)
    ):
        return []
    names = {node.start: node for node in root.below() if node.kind is Kind.NAME}
    after = verbs[-1] + 1
    is_simple = verbs == list(range(verbs[0], after)) and 0 < verbs[0] <= _LONGEST_SUBJECT
    # The first noun phrase is the subject, or else a name straight after the verb.
    options = [((0, verbs[0]), after)] if is_simple and "," not in lower[:after] else []
    options += [((after, names[after].end), names[after].end)] if after in names else []
    if options and is_simple and tags[after : after + 2] == ["JJ", "IN"]:
        options.append(((0, verbs[0]), after + 1))
    if (
        is_simple
        and 0 in names
        and names[0].mark == "PER"
        and (end := _end_of_thing(sentence, after))
    ):
        options.append(((0, verbs[0]), end))  # "Ann won the prize in 1990 and Bo in 1991"
    for (start, end), phrase in options:
        found = [
            span
            for n in range(phrase + 2, len(lower) - 1)
            if lower[n - 1] in _SEPARATORS and (span := _remnant(sentence, names, n))
            if _is_like(
                sentence, names.get(start), phrase, names.get(n), span, is_subject=start == 0
            )
        ]
        if found:
            stops = [*(_before_separators(lower, n) for n, _ in found), len(lower)]
            texts = [sentence.source(0, stops[0])]
            for (first, last), stop in zip(found, stops[1:], strict=True):
                spans = (0, start), (first, last), (end, phrase), (last, stop)
                texts.append(" ".join(sentence.source(a, b) for a, b in spans if a < b))
            return [f"{text[0].upper()}{text[1:]}." for text in texts]
    pairs = _with_each_pair(sentence, after) if is_simple else []
    return pairs or _with_each_object(sentence, root)


def keep_phrases_to_first_object(verb: Node, sentence: Analysed, classes: WordClasses) -> None:
    """In "sells hats to farmers and boots", the boots need not go to farmers."""
    phrases = _phrases_between_objects(verb)
    if phrases and not (verb.relation == "root" and without_gaps(sentence, verb, classes)):
        for phrase in phrases:
            phrase.move(verb, verb.all("obj")[0], "nmod", phrase.doubt)


def _phrases_between_objects(verb: Node) -> list[Node]:
    """Those of the verb that stand between the first of its objects and the next."""
    objects = [thing for thing in verb.all("obj") if thing.first("conj")]
    return [
        phrase
        for thing in objects
        for phrase in verb.all("obl")
        if thing.start < phrase.start < thing.all("conj")[0].start
    ]


def _with_each_object(sentence: Analysed, verb: Node) -> list[str]:
    """For "pays $5 on weekdays and $8 on Sundays", where the tree gives the verb one phrase."""
    phrases, thing = _phrases_between_objects(verb), verb.first("obj")
    if thing is None or len(phrases) != 1 or verb.children[-1].start > phrases[0].start:
        return []
    others, start = thing.all("conj"), thing.extent()[0]
    if any(other.first("nmod") is None for other in others):
        return []
    if {p.phrase("case") for o in others for p in o.all("nmod")[:1]} != {phrases[0].phrase("case")}:
        return []
    spans = [(start, phrases[0].extent()[1])]
    for first, end in (other.extent() for other in others):
        spans.append((next(n for n in range(first, end) if sentence.lower[n] not in _AND), end))
    return [f"{sentence.source(0, start)} {sentence.source(*span)}." for span in spans]


def _with_verb_phrase(sentence: Analysed, verbs: list[int]) -> list[str]:
    """For "Dorn sells hats, but Acme does not", the second clause in full."""
    lower, tags = sentence.lower, sentence.analysis.tags
    if (
        len(verbs) != 2
        or lower[verbs[1] :] not in _DENIED_SHORT
        or not _UNSPLIT.isdisjoint(lower[:-1])
    ):
        return []
    verb, do = verbs
    joins = [n for n in range(verb + 1, do - 1) if lower[n] in ("but", "while", "whereas")]
    if len(joins) != 1 or (lemma := tagged(lower[verb], tags[verb]).concept) == "be":
        return []
    end = _before_separators(lower, joins[0])
    rest = sentence.source(verb + 1, end) if verb + 1 < end else ""
    if any(tag.startswith("PRP") for tag in tags[verb:end]):
        return []  # "His" may be another's in the second clause.
    second = f"{sentence.source(joins[0] + 1, len(lower))} {lemma} {rest}".strip()
    return [f"{sentence.source(0, end)}.", f"{second[0].upper()}{second[1:]}."]


def _end_of_thing(sentence: Analysed, start: int) -> int:
    """Where a phrase ends that has an article and is not about people, or 0."""
    tags = " ".join(sentence.analysis.tags[start:])
    match = re.match(r"DT( JJ| NNP?)* NNP?(?= IN)", tags)
    end = start + len(match[0].split()) if match else 0
    return end if end and kind_of(sentence.lower[end - 1]) not in ("person", "group") else 0


def _with_each_pair(sentence: Analysed, after: int) -> list[str]:
    """For "makes hats in Kell and boots in Tolm", a sentence for each object with its phrase."""
    lower = sentence.lower
    places = range(after, len(lower))
    runs = [list(run) for apart, run in groupby(places, lambda n: lower[n] in _AND) if not apart]
    if len(runs) < 2:
        return []
    if parallel := _with_each_run(sentence, after, runs):
        return parallel
    owners = [[n for n in run if lower[n] == "of"] for run in runs]
    if len(owners[0]) == 1 and not any(owners[1:]):
        # In "a population of 500 in 1900 and 900 in 2000", the noun is shared too.
        of = owners[0][0]
        is_shared = all(sentence.analysis.tags[run[0]] in ("CD", "$") for run in runs[1:])
        return _with_each_pair(sentence, of + 1) if is_shared else []
    # A further phrase may follow the last pair.
    words = [n for n, token in enumerate(runs[-1]) if _is_preposition(sentence, token)]
    shapes = {_shape(sentence, run) for run in (*runs[:-1], runs[-1][: (*words, None, None)[1]])}
    if len(shapes) > 1 or None in shapes or "and" not in lower[after:]:
        return []
    texts = (_with_counted_noun(sentence, runs[0], run) for run in runs)
    return [f"{sentence.source(0, after)} {text}." for text in texts]


def _with_each_run(sentence: Analysed, after: int, runs: list[list[int]]) -> list[str]:
    """For "moved to Kell in 1920 and to Tolm in 1935", where several prepositions recur."""
    lower, tags = sentence.lower, sentence.analysis.tags
    marks = [[n for n in run if _is_preposition(sentence, n)] for run in runs]
    first, *others = ([lower[n] for n in own] for own in marks)
    words = (n for run in runs[1:] for n in run if lower[n] != "of")
    is_plain = all(_is_preposition(sentence, n) or tags[n].startswith(_IN_PHRASES) for n in words)
    size = len(others[0])
    if size < 2 or not is_plain or any(own != first[-size:] for own in others):
        return []
    opens = {own[0] == run[0] for own, run in zip(marks[1:], runs[1:], strict=True)}
    if len(opens) > 1 or "and" not in lower[after:] or not (True in opens or len(first) == size):
        return []
    start = marks[0][-size] if True in opens else after
    spans = [(start, runs[0][-1] + 1), *((run[0], run[-1] + 1) for run in runs[1:])]
    return [f"{sentence.source(0, start)} {sentence.source(*span)}." for span in spans]


def _with_counted_noun(sentence: Analysed, first: list[int], run: list[int]) -> str:
    """After "14 people in Kell", "3 in Tolm" are 3 people."""
    tags, text = sentence.analysis.tags, sentence.source(run[0], run[-1] + 1)
    ends = [next(n for n in own if _is_preposition(sentence, n)) for own in (first, run)]
    start = max((n + 1 for n in range(first[0], ends[0]) if tags[n] == "CD"), default=ends[0])
    if start == ends[0] or tags[ends[1] - 1] != "CD" or "$" in text:
        return text
    parts = (run[0], ends[1]), (start, ends[0]), (ends[1], run[-1] + 1)
    return " ".join(sentence.source(*part) for part in parts)


def _shape(sentence: Analysed, run: list[int]) -> tuple[str, str, str] | None:
    """The preposition between two plain noun phrases, and their sorts, which must differ."""
    lower, tags = sentence.lower, sentence.analysis.tags
    others = [n for n in run if not tags[n].startswith(_IN_NOUN_PHRASES)]
    others = [n for n in others if lower[n] not in ("of", "else")]
    if len(others) != 1 or others[0] not in run[1:-1] or not _is_preposition(sentence, others[0]):
        return None

    def sort(phrase: range) -> str:
        if tags[phrase[-1]].startswith("NNP"):
            return "name"
        if re.fullmatch(r"\d{4}", lower[phrase[-1]]):
            return "year"
        return "number" if any(tags[n] == "CD" for n in phrase) else "noun"

    first, second = sort(range(run[0], others[0])), sort(range(others[0] + 1, run[-1] + 1))
    first = "noun" if (first, second) == ("name", "year") else first
    return (first, lower[others[0]], second) if first != second else None


def _is_preposition(sentence: Analysed, n: int) -> bool:
    return sentence.analysis.tags[n] in ("IN", "TO") and sentence.lower[n] != "of"


def _remnant(sentence: Analysed, names: dict[int, Node], start: int) -> tuple[int, int] | None:
    """A name, a noun with a possessive, or a person like the subject, that something follows."""
    lower, tags = sentence.lower, sentence.analysis.tags
    is_person = all(lower[n] == "the" and kind_of(lower[n + 1]) == "person" for n in (0, start))
    if start in names:
        end = names[start].end
    elif (is_person and tags[2][0] in "VM") or (
        tags[start] == "PRP$" and tags[start + 1][0] == "N"
    ):
        end = start + 2
    else:
        return None
    return (start, end) if end < len(sentence.lower) else None


def _before_separators(lower: tuple[str, ...], n: int) -> int:
    while lower[n - 1] in _SEPARATORS:
        n -= 1
    return n


def _is_like(
    sentence: Analysed,
    first: Node | None,
    phrase: int,
    name: Node | None,
    span: tuple[int, int],
    *,
    is_subject: bool,
) -> bool:
    lower, tags, (start, end) = sentence.lower, sentence.analysis.tags, span
    are_people = first is not None and name is not None and first.mark == name.mark == "PER"
    if first and name and first.mark == "PER" and lower[end] == lower[phrase] == "in":
        # After "Ann lives in Kell,", the network takes any short name for a place.
        are_people |= " " not in first.word + name.word and not known_place(name.word)
    if "and" not in lower[start - 1 :] and lower[start - 1] == "," and not are_people:
        return False  # "In Leeds, Yorkshire in England"
    if tags[phrase] in ("IN", "TO"):
        is_one = not {"IN", "TO"} & set(tags[phrase + 1 : start][:3])
        is_alike = name is None or first is not None
        is_alike &= are_people or not (is_subject and tags[phrase - 1][0] == "N")
        return lower[end] == lower[phrase] != "of" and is_one and is_alike
    if not is_subject or first is None:
        return False
    if lower[end] in ("a", "an") or tags[end] == "CD":
        return lower[phrase] in ("a", "an") or tags[phrase] == "CD"
    are_countries = name is not None and is_country(first.word) and is_country(name.word)
    is_same_sort = are_people or are_countries
    return is_same_sort and tags[phrase][0] == tags[end][0] in "NJ" and end + 1 == len(lower)
