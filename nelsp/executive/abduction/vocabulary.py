"""What abduction knows of single words."""

import re
from functools import lru_cache
from math import log

from nelsp.language.syntax.network import shipped_network
from nelsp.language.words import numbers
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import ADJECTIVE, NOUN, VERB, Relatives, relatives

TOKEN = re.compile(
    r"(?:[A-Za-z]\.){2,}|\b(?:Mrs?|Ms|Dr|St|Mt|Jr|Inc|Ltd|Co|[A-Z])\.(?= )|\w+(?=n't\b)|n't\b|'s\b"
    r"|\w+(?:(?:[-–/'&](?!s\b)|(?<=\d)[.,:](?=\d))\w+)*|(?<=s)'|[^\w\s\"']"
)
"""Unlike the reader's tokens, these include what stands in brackets."""
NEGATIONS = frozenset(("not", "never", "no", "neither", "nor", "none", "without", "cannot"))
_HINDERING = """unable fail lack prevent refuse avoid deny rarely seldom barely hardly few little
    least less lose stop cease reject"""
HINDERING = frozenset(_HINDERING.split())
"""Words that deny without "not"."""
_CONTRARIES = """before:after inside:outside within:outside above:below over:under with:without
    more:less more:fewer most:least many:few all:few all:some up:down for:against first:last
    win:lose gain:lose man:woman male:female weak:strong weakly:strongly slowly:quickly
    slowly:rapidly rarely:often rarely:usually never:always north:south east:west northern:southern
    eastern:western begin:end start:end start:stop rise:fall increase:reduce raise:lower
    include:exclude buy:sell accept:reject support:oppose allow:prevent cause:prevent create:destroy
    succeed:fail open:close enter:leave join:leave add:remove early:late old:new ancient:modern
    good:bad best:worst high:low major:minor maximum:minimum majority:minority common:rare
    same:different similar:different born:die"""
"""Opposites that WordNet lacks, or gives for no dominant sense."""
_CONTRARY_PAIRS = frozenset(frozenset(pair.split(":")) for pair in _CONTRARIES.split())
_PREFIXES = (("over", "under"), ("hyper", "hypo"), ("in", "de"), ("in", "ex"), ("pre", "post"))
_ONCE = "found establish create invent discover design build write compose paint direct kill"
ONCE_DONE = tuple(_ONCE.split())
"""Verbs for what is done to a thing just once, so that one agent speaks against another."""
ONCE_UNDERGONE = ("born", "die", *ONCE_DONE)
"""Those that have one place."""
_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve"
_LEMMAS = {"n't": "not", "ca": "can", "wo": "will", "%": "percent"}
_LEMMAS |= {word: str(number) for number, word in enumerate(_NUMERALS.split())}
_YEAR = re.compile(r"(1\d|20)\d\d(s|[-–/]\d+)?")
_ERAS = ("century", "centuries", "bc", "bce", "ad", "ce")
_ENDING = re.compile(r"(at)?(ions?|ings?|e[drs]s?|ors?|ments?|al|ally|ly|ity|ive|ic|an|[esy])$")
_SHORTEST_STEM = 4
_PARTS = {"N": NOUN, "V": VERB, "J": ADJECTIVE}
_NO_RELATIVES = Relatives("", (), (), (), (), ())
_COMMONEST_PIECE, _RAREST_PIECE = 500, 30_000
"""The network lists its WordPieces by frequency, after the single characters."""


@lru_cache(maxsize=16_384)
def lemma_of(word: str, tag: str) -> str:
    lower = word.lower()
    if lower in _LEMMAS:
        return _LEMMAS[lower]
    if lower.isalpha() and tag[0] in "NV" and tag != "NNP":
        return tagged(lower, tag).concept
    return lower.replace(",", "") if lower[0].isdigit() else lower


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    """What "invade", "invaded" and "invaders" share. The word is in lower case."""
    shorter = _ENDING.sub("", word)
    return shorter if len(shorter) >= _SHORTEST_STEM and word.isalpha() else word


@lru_cache(maxsize=16_384)
def rarity(word: str) -> float:
    """From about 0.4 for "the" to 1 for a word that the network has no single piece for."""
    rank = shipped_network().piece_number(word.lower()) or _RAREST_PIECE
    return log(max(rank - _COMMONEST_PIECE, 100) / 10) / log(_RAREST_PIECE / 10)


def entry(lemma: str, tag: str) -> Relatives:
    return (tag[0] in _PARTS and relatives(lemma, _PARTS[tag[0]])) or _NO_RELATIVES


def is_contrary(one: str, other: str) -> bool:
    return {one, other} in _CONTRARY_PAIRS


@lru_cache(maxsize=16_384)
def are_antonyms(one: str, tag: str, other: str, other_tag: str) -> bool:
    """Also as comparatives and adverbs, and through a synonym: "slowly" and "rapidly"."""
    if any(
        x.startswith(a) and y.startswith(b) and x[len(a) :] == y[len(b) :] and x[len(a) + 4 :]
        for a, b in _PREFIXES
        for x, y in ((one, other), (other, one))
    ):
        return True
    (one, first), (other, second) = _plain(one, tag), _plain(other, other_tag)
    if other in first.antonyms or one in second.antonyms:
        return True
    is_graded = tag[0] in "JR" and other_tag[0] in "JR"
    return is_graded and bool(
        {*first.antonyms} & {*second.implied} | {*second.antonyms} & {*first.implied}
    )


def _plain(lemma: str, tag: str) -> tuple[str, Relatives]:
    """An adverb or a comparative gives its adjective."""
    if tag[0] not in "JR" or tag == "JJ":
        return lemma, entry(lemma, tag)
    base = re.sub("(ly|er|est)$", "", lemma)
    guesses = (base, f"{base}e", re.sub("i$", "y", base), base[:-1], lemma)
    return next(((g, e) for g in guesses if (e := relatives(g, ADJECTIVE))), (lemma, _NO_RELATIVES))


def is_time(word: str, tag: str, relation: str) -> bool:
    is_month = word.lower() in numbers.MONTHS and tag == "NNP"
    is_year = _YEAR.fullmatch(word) is not None and (relation != "nummod" or len(word) == 4)
    return is_month or is_year or (word.lower() in _ERAS and tag[0] == "N")


def is_number(word: str, tag: str) -> bool:
    return tag == "CD" or word[0].isdigit()
