"""Puts a question in the word order of a statement, whose tree is more often right."""

import re
from collections.abc import Iterator, Sequence

from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.dictionary import inflections, lemmas

MAX_ORDERS = 5
_BE = ("is", "are", "was", "were")
_AUXILIARIES = (*_BE, "do", "does", "did", "has", "have", "had", "can", "could", "will", "may")
_WH_WORDS = ("what", "which", "who", "whom", "how", "when", "where", "why")
STAND_INS = {"what": "this", "which": "this", "who": "someone", "whom": "someone", "how": "so"}
STAND_INS |= {"when": "then", "where": "here", "why": "thus"}
"""With one of these for its wh-word, a question is parsed as the statement that it then is."""
_ADVERBS = (["when"], ["where"], ["why"], ["how"])
_WHAT_IS = r"(?:what|which) (?P<be>is|are|was|were) "
_OFTEN = "also|commonly|often|usually|sometimes|typically|generally"
_CALLED = rf"(?:(?:{_OFTEN}) )?(?:called|known as|named|termed|referred to as)"
_DESCRIBES = r"(?:that |used |given )?(?:to )?(?:describes?|identify|refers? to)"
_A_NAME = r"(?:the|an?|another|one) (?:other )?(?:terms?|names?|word|title)"
_NAME_FOR = rf"(?:of|for|given to|used for|{_DESCRIBES})"
_NAMINGS = (
    rf"{_WHAT_IS}{_A_NAME} {_NAME_FOR} (?P<thing>.+?)( called)?",
    rf"{_WHAT_IS}(?P<thing>(?!it ).+?) {_CALLED}",
    rf"(?P<thing>.+) (?P<be>is|are|was|were) {_CALLED} what",
    r"(?P<thing>.+) (?P<be>is|are|was|were) (?:also )?known by what (?:other )?(?:name|term|word)",
    rf"(?:what|which) (?:term|word|name) (?:is )?(?!of |for ){_NAME_FOR} (?P<thing>.+)",
    r"by what (?:other )?(?:name|term) (?P<be>is|are|was|were) (?P<thing>.+?) (?:also )?known",
    r"what do (?:you|we) call (?P<thing>.+)",
)
_REASON = re.compile(r"What (?:is|was) (?:the|one|a) reason (?:that|why) (.+)\?")
_FIRST = re.compile(r"Who (?:was|were) the first (?:person |people )?to (?P<verb>\w+) (?P<rest>.+)")
_NUMERALS = ("one", "two", "three", "four", "five", "six")
_COUNTED = re.compile(
    rf"(?P<opening>(?:what|which)(?: are| were)? |name )(?P<all>the )?"
    rf"(?P<number>{'|'.join(_NUMERALS[1:])}) "
    r"(?P<kinds>(?:types|kinds|examples) of )?",
    re.IGNORECASE,
)
_IDENTITIES = (
    r"how much (?P<be>is|are|was|were) (?P<thing>the .+)",
    rf"(?:{_WHAT_IS}|name |give )(?:an|one) example of (?:an? )?(?P<example>.+)",
    rf"{_WHAT_IS}(?:some )?examples of (?P<thing>.+)",
    r"name (?:one of |an? (?:type|kind) of )(?P<thing>.+)",
    r"name one (?P<example>.+)",
    r"name (?P<thing>(?:the|an?) .+)",
)


def plainer(question: str) -> tuple[str, bool] | None:
    """ "What is the part that turns called?" and "Name the part that turns" ask what it is.

    With it comes whether a name is wanted.
    """
    for pattern in (*_NAMINGS, *_IDENTITIES):
        if match := re.fullmatch(pattern, question.strip().rstrip("?. "), re.IGNORECASE):
            parts = match.groupdict()
            thing = parts.get("thing") or f"a {parts['example']}"
            thing = re.sub("^(The|An?) ", lambda article: article[0].lower(), thing)
            return f"What {parts.get('be') or 'is'} {thing}?", pattern in _NAMINGS
    return None


def uncounted(question: str) -> tuple[str, int, bool] | None:
    """ "What are two kinds of kiln?" asks for kilns, and needs two of them.

    Last comes whether those must be all, as with "the two".
    """
    if not (match := _COUNTED.match(question)):
        return None
    opening, rest = match["opening"], question[match.end() :]
    opening = "What are " if opening.lower() == "name " else opening
    rest = f"{'examples of ' if match['kinds'] else ''}{rest}"
    return opening + rest, _NUMERALS.index(match["number"].lower()) + 1, bool(match["all"])


def statements(question: Analysed) -> list[str]:
    """ "Is it tin?" gives "It is tin.", and "What is it made of?" gives "It is made of what?"."""
    words, lower = [token.text for token in question.tokens], question.lower
    if match := _REASON.fullmatch(question.text):
        return [f"{match[1][0].upper()}{match[1][1:]} why?"]
    if match := _FIRST.fullmatch(question.text):
        past = inflections(match["verb"]).get("VBD", ())
        return [f"Who first {form} {match['rest']}" for form in past[:1]]
    verb = next((n for n, word in enumerate(lower) if word in _AUXILIARIES), None)
    is_fronted = any(word in _WH_WORDS for word in lower[:2])
    if verb is None or (verb and not is_fronted):
        return [question.text] * any(word in STAND_INS for word in lower)
    fronted, found = [lower[0], *words[1:verb]] if verb else [], []
    for split in _subject_ends(question, verb):
        places = range(split + 1, len(words) + 1) if fronted else ()
        gaps = [n for n in places if _is_gap(question.analysis.tags[: len(words)], n)]
        is_adjunct = question.analysis.tags[0] == "IN" or fronted in _ADVERBS
        gaps = [] if is_adjunct else gaps
        for gap in gaps or [len(words)]:
            rest = [lower[verb], *words[split:gap]]
            if split < gap and question.analysis.tags[split][0] not in "VR":
                rest[:2] = _inflected(*rest[:2])
            parts = words[verb + 1 : split], rest, fronted, words[gap:]
            text = " ".join(word for part in parts for word in part).replace(" 's", "'s")
            found.append(text[0].upper() + text[1:] + ("?" if fronted else "."))
    return [*[question.text] * (bool(fronted) and (lower[verb] not in _BE or verb > 1)), *found][
        :MAX_ORDERS
    ]


def _inflected(auxiliary: str, verb: str) -> list[str]:
    """A parser may take "does market" for a verb and a noun, but hardly "markets"."""
    tag = {"does": "VBZ", "did": "VBD"}.get(auxiliary, "")
    return [*inflections(verb).get(tag, ())[:1]] or [auxiliary, verb]


def _subject_ends(question: Analysed, verb: int) -> Iterator[int]:
    lower, tags, size = question.lower, question.analysis.tags, len(question.lower)
    ends = [n for n in range(verb + 2, size) if lower[n] not in ("of", "'s", "and", ",")]
    ends = [n for n in ends if tags[n - 1][0] in "NJ" or tags[n - 1] in ("CD", "PRP", "EX", "VBG")]
    if lower[verb] not in _BE:
        # In "Does the firm market oats?", the tagger may have found no verb.
        possible = [n for n in ends if lower[n] in lemmas(lower[n]).get("VERB", ())]
        yield from [n for n in ends if tags[n][0] in "VR"][:1] or possible[:3] or ends[-2:]
    elif verb:
        yield from [n for n in ends if tags[n] in ("VBN", "VBD", "VBG", "RB")][-1:]
        yield from [size] * (size > verb + 1)
    else:
        yield from (n for n in ends if tags[n][0] != "N" or tags[n - 1][:3] != tags[n][:3])


def _is_gap(tags: Sequence[str], place: int) -> bool:
    """Whether a verb or a preposition before this place has no object."""
    is_followed = place < len(tags) and tags[place] not in ("IN", "TO", "WRB")
    return (tags[place - 1][0] == "V" or tags[place - 1] in ("IN", "TO", "RP")) and not is_followed
