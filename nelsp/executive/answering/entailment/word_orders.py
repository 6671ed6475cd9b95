"""Puts a question in the word order of a statement, whose tree is more often right."""

import re
from collections.abc import Iterator, Sequence

from nelsp.language.syntax.sentence import Analysed

MAX_ORDERS = 4
_BE = ("is", "are", "was", "were")
_AUXILIARIES = (*_BE, "do", "does", "did", "has", "have", "had", "can", "could", "will", "may")
_WH_WORDS = ("what", "which", "who", "whom", "how")
_WHAT_IS = r"what (?P<be>is|are|was|were) "
_NAMINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _WHAT_IS + r"(?P<thing>(?:the|an?) .+ .+) (?:called|known as|named|referred to as)",
        _WHAT_IS + r"the (?:term|name|word) (?:for|given to|used for) (?P<thing>.+ .+)",
        r"how much (?P<be>is|are|was|were) (?P<thing>the .+)",
        r"name (?P<thing>(?:the|an?) .+)",
    )
]


def plainer(question: str) -> str | None:
    """ "What is the part that turns called?" and "Name the part that turns" ask what it is."""
    matches = (pattern.fullmatch(question.strip().rstrip("?. ")) for pattern in _NAMINGS)
    match = next(filter(None, matches), None)
    return match and f"What {match.groupdict().get('be') or 'is'} {match['thing']}?"


def statements(question: Analysed) -> list[str]:
    """ "Is it tin?" gives "It is tin.", and "What is it made of?" gives "It is made of what?"."""
    words, lower = [token.text for token in question.tokens], question.lower
    verb = next((n for n, word in enumerate(lower) if word in _AUXILIARIES), None)
    if verb is None or (verb and not any(word in _WH_WORDS for word in lower[: min(verb, 2)])):
        return []
    fronted, found = [lower[0], *words[1:verb]] if verb else [], []
    for split in _subject_ends(question, verb):
        places = range(split + 1, len(words) + 1) if fronted else ()
        gaps = [n for n in places if _is_gap(question.analysis.tags[: len(words)], n)]
        for gap in gaps or [len(words)]:
            parts = words[verb + 1 : split], [lower[verb]], words[split:gap], fronted, words[gap:]
            text = " ".join(word for part in parts for word in part).replace(" 's", "'s")
            found.append(text[0].upper() + text[1:] + ("?" if fronted else "."))
    return found[:MAX_ORDERS]


def _subject_ends(question: Analysed, verb: int) -> Iterator[int]:
    lower, tags, size = question.lower, question.analysis.tags, len(question.lower)
    ends = [n for n in range(verb + 2, size) if lower[n] not in ("of", "'s", "and", ",")]
    ends = [n for n in ends if tags[n - 1][0] in "NJ" or tags[n - 1] in ("CD", "PRP", "EX", "VBG")]
    if lower[verb] not in _BE:
        yield from [n for n in ends if tags[n][0] in "VR"][:1] or ends[-2:]
    elif verb:
        yield from [n for n in ends if tags[n] in ("VBN", "VBD", "VBG", "RB")][-1:]
        yield from [size] * (size > verb + 1)
    else:
        yield from (n for n in ends if tags[n][0] != "N" or tags[n - 1][:3] != tags[n][:3])


def _is_gap(tags: Sequence[str], place: int) -> bool:
    """Whether a verb or a preposition before this place has no object."""
    is_followed = place < len(tags) and tags[place] not in ("IN", "TO", "WRB")
    return (tags[place - 1][0] == "V" or tags[place - 1] in ("IN", "TO", "RP")) and not is_followed
