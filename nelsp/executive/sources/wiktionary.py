"""Turns the English definitions of a Wiktionary entry into sentences.

The senses of a word are alternatives, not facts about one thing. So the entry's own article has
only the first sense of each part of speech, and a later one is apart: "bank (noun, sense 2)".
"""

import re
from collections import Counter
from collections.abc import Iterator

from nelsp.executive.sources.prose import GAP, first_sentence, tidy
from nelsp.executive.sources.protocol import Article, Page, Redirect
from nelsp.executive.sources.wikitext import plain_text, without_opaque_tags

_PARTS_OF_SPEECH = ("noun", "proper noun", "verb", "adjective")
_SENSE_TITLE = re.compile(rf" \((?:{'|'.join(_PARTS_OF_SPEECH)}), sense \d+\)$")
_HEADING = re.compile(r"(={2,6})([^=]+)=+\s*")
_DEFINITION = re.compile(r"#(?![#:*])(.+)")
_LABELS = re.compile(r"\{\{(?:lb|lbl|label|tlb)\|([^{}]*)")
_NOT_IN_PLAIN_USE = re.compile(
    r"\b(?:obsolete|archaic|dated|rare|slang|vulgar|derogatory|pejorative|offensive|slur|humorous"
    r"|figurative(?:ly)?|dialect(?:al)?|nonstandard|proscribed|poetic|historical)\b"
)
_FORM_OF = re.compile(r"\{\{(?:[^{}|]* of|alt ?form|alt sp)\|(?:en\|)?([^{}|=\[\]#]+)[|}]")
_MASS_NOUN = re.compile(r"\{\{en-noun\|-[|}]")
_PLURAL_NOUN = re.compile(r"\{\{en-plural noun|\{\{en-noun\|p[|}]")
_CONSONANT_SOUND = re.compile(
    r"(?i:[^aeiouh8]|h(?!our|onou?r|onest|eir)|eu|ewe|one\b)|[uU][^n][aeiou]|uni"
)
_LEAD_IN = re.compile(r",? (?:especially|including|such as|namely|specifically)$")
# Places are often defined with no article: "Country in South America".
_BARE_DESCRIPTION = re.compile(
    r"(capital|largest)\b|(?!(?:an?|the|any|one|either|each|some)\b)(?:[a-z]+ ){1,2}(?:in|of) [A-Z]"
)
_PREDICATES = [
    (r"(?:of,? (?:\w+, )*or )?(?:relating|pertaining) to ", "relates to "),
    ("having ", "has "),
    ("being ", "is "),
    ("(?:that|which) ", ""),
]


def is_dictionary(site_name: str) -> bool:
    return "wiktionary" in site_name.lower()


def headword(title: str) -> str:
    """The entry that an article of a dictionary came from."""
    return _SENSE_TITLE.sub("", title)


def read_entry(word: str, source: str) -> Iterator[Page]:
    """The entry's articles, or a redirect if it is only a form of another word."""
    first: list[str] = []
    later: list[Article] = []
    forms_of: list[str] = []
    senses: Counter[str] = Counter()
    for part, head, definition in _definitions(source):
        labels = " ".join(_LABELS.findall(head + definition))
        if _NOT_IN_PLAIN_USE.search(labels):
            continue
        if form := _FORM_OF.search(definition):
            forms_of.append(form[1].removeprefix("w:"))
        elif gloss := _gloss(definition):
            sentence = _sentence(word, part, head, labels, gloss)
            if sentence is None:
                continue
            senses[part] += 1
            if senses[part] == 1:
                first.append(sentence)
            else:
                later.append(Article(f"{word} ({part}, sense {senses[part]})", sentence))
    if first:
        yield Article(word, "\n\n".join(first))
        yield from later
    elif forms_of:
        yield Redirect(word, forms_of[0])


def _definitions(source: str) -> Iterator[tuple[str, str, str]]:
    """Each English definition with its part of speech and the line that gives its inflection."""
    language = part = head = ""
    for line in without_opaque_tags(source).split("\n"):
        if heading := _HEADING.fullmatch(line):
            part, head = heading[2].strip().lower(), ""
            language = part if len(heading[1]) == 2 else language
        elif language == "english" and part in _PARTS_OF_SPEECH:
            if definition := _DEFINITION.match(line):
                yield part, head, definition[1].strip()
            elif line.startswith(("{{en-", "{{head")):
                head = line


def _gloss(definition: str) -> str:
    """The definition up to its first semicolon or stop, to be used inside a sentence."""
    text = re.sub(r" ?\([^()]*\)", "", tidy(plain_text(definition))).strip()
    gloss = _LEAD_IN.sub("", re.split("[;:]", first_sentence(text))[0]).rstrip(" .,")
    if not gloss or GAP in gloss:
        return ""
    # Definitions start with a capital, so only a link's target tells a name from a word.
    opening = gloss.split()[0].rstrip(",")
    is_link = re.search(rf"(?:\[\[|\{{\{{(?:w|tax\w+)\|){re.escape(opening)}\b", definition)
    is_acronym = len(opening) > 1 and not opening[1:].islower()
    return gloss if is_link or is_acronym else gloss[0].lower() + gloss[1:]


def _sentence(word: str, part: str, head: str, labels: str, gloss: str) -> str | None:
    if part == "verb":
        return f"To {word} is {gloss}." if gloss.startswith("to ") else None
    if part == "adjective":
        return f"Something that is {word} {_predicate(gloss)}."
    if part == "proper noun":
        bare = _BARE_DESCRIPTION.match(gloss)
        article = f"{'the' if bare[1] else _indefinite(gloss)} " if bare else ""
        return f"{word} is {article}{gloss}."
    capitalised = word[0].upper() + word[1:]
    if _PLURAL_NOUN.search(head) or "plural only" in labels:
        return f"{capitalised} are {gloss}."
    if "in the plural" in labels:
        return None
    may_be_mass = "~" in head and not re.search(r"\bcountable", labels)
    if (
        _MASS_NOUN.search(head)
        or "uncountable" in labels
        or (may_be_mass and not gloss.startswith(("a ", "an ")))
    ):
        return f"{capitalised} is {gloss}."
    return f"{_indefinite(word).capitalize()} {word} is {gloss}."


def _predicate(gloss: str) -> str:
    """An adjective's definition as what is said of a thing: "having wings" gives "has wings"."""
    for opening, verb in _PREDICATES:
        if match := re.match(opening, gloss):
            return verb + gloss[match.end() :]
    return f"is {gloss}"


def _indefinite(word: str) -> str:
    return "a" if _CONSONANT_SOUND.match(word) else "an"
