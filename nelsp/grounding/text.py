"""Words of any language."""

import re
import unicodedata

from nelsp.errors import InputError

MAX_WORDS = 50
"""The longest sentence. Parsing is cubic in its length."""

# Only the accents of Latin, Greek and Cyrillic: other scripts write vowels with combining marks.
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")

# A terminal's colour code and a soft hyphen. Other unseen characters part words.
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|\xad")


def split_words(sentence: str, *, keep_accents: bool = False) -> tuple[str, ...]:
    """The words, without letter case, punctuation or, unless they are kept, accents."""
    sentence = _UNSEEN.sub("", sentence)
    if keep_accents:
        text = re.sub("['’]", "", sentence.lower())
    else:
        text = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFD", sentence.casefold()))
    letters = (" " if unicodedata.category(c)[0] in "PC" else c for c in text)
    words = tuple(unicodedata.normalize("NFC", "".join(letters)).split())
    if len(words) > MAX_WORDS:
        raise InputError(f"the sentence has {len(words)} words, and the limit is {MAX_WORDS}")
    return words
