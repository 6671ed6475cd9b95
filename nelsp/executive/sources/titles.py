"""Compares titles as people mean them."""

import re
import unicodedata

from nelsp.executive.sources.prose import printable

# Unicode does not decompose these into a plain letter and an accent.
_PLAIN = str.maketrans(
    dict(zip("łøđħı’‘–—", "lodhi''--", strict=True)) | {"æ": "ae", "œ": "oe", "ʻ": ""}
)
_OTHER_NAMESPACE = re.compile(
    r"(?:Category|Wikipedia|Wiktionary|Project|MediaWiki|Template|Module|Help|File|Image|Portal"
    r"|Draft|User|Talk)(?: talk)?:\S"
)
_QUALIFIER = re.compile(r" \([^()]*\)$|, (?![a-z]).*")


def normal_title(title: str) -> str:
    return printable(title.replace("_", " "))


def is_about_the_wiki(title: str) -> bool:
    """Whether it is in one of the usual namespaces for talk, categories, templates and the like."""
    return _OTHER_NAMESPACE.match(title) is not None


def fold(title: str) -> str:
    """The title without its case and accents."""
    letters = unicodedata.normalize("NFKD", normal_title(title).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN)


def bare_name(title: str) -> str:
    """The name in a title: "Georgia" for "Georgia (country)" and for "Georgia, Vermont"."""
    return _QUALIFIER.sub("", title)


def distance(asked: str, title: str) -> int:
    """How far a title is from the name asked for, from 0 (the same) to 5 (a place so named)."""
    matches = (
        title == asked,
        title == asked[:1].upper() + asked[1:],
        title.casefold() == asked.casefold(),
        fold(title) == fold(asked),
        title.endswith(")"),
        True,
    )
    return matches.index(True)


def may_mean(name: str, title: str) -> bool:
    return fold(name) in (fold(title), fold(bare_name(title)))
