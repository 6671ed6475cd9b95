"""Tells the agent of a passive from the other phrases with "by": margins, means, times, places."""

from nelsp.language.composition.amounts import FRACTIONS
from nelsp.language.composition.attachments import RULED_OUT
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged


def mend_agents(verb: Node, classes: WordClasses) -> None:
    """A phrase that is no agent gets a preposition that says so. An ambiguous one is in doubt."""
    phrases = [phrase for phrase in verb.all("obl", "obl:agent") if phrase.phrase("case") == "by"]
    agents = [phrase for phrase in phrases if phrase.kind in (Kind.NAME, Kind.WORD)]
    # In "was set up by the king by an order", the order is the means.
    if len(agents) == 2 and (agents[0].mark == "PER" or is_person(agents[0])):
        _reword(agents.pop(), "through")
    if not agents or not verb.is_verb or verb.tag != "VBN" or verb.first("nsubj"):
        return
    lemma = tagged(verb.word, verb.tag).concept
    for phrase in agents:
        noun, is_bare = phrase.word, not phrase.all("det", "nmod:poss", "nummod")
        if noun in classes["means"] and is_bare and phrase.kind is Kind.WORD:
            _reword(phrase, "through")
        elif noun in classes["margins"] and _has_only_figures(phrase):
            _reword(phrase, "with")
        elif noun in classes["deadlines"] and lemma not in classes["affecting"]:
            _reword(phrase, "on or before")
        elif noun in classes["landmarks"] and lemma in classes["placing"]:
            # A delta is built by a river in one sense, and a mill in another.
            phrase.doubt = RULED_OUT


def is_margin(phrase: Node) -> bool:
    """What "was cut by 30%" was not cut by anything that is 30%."""
    is_size = phrase.kind is Kind.QUANTITY or (phrase.word == "much" and phrase.first("advmod"))
    is_fraction = phrase.word.removesuffix("s") in FRACTIONS and not phrase.first("nmod")
    return phrase.phrase("case") == "by" and bool(is_size or is_fraction)


def _has_only_figures(phrase: Node) -> bool:
    """As "a majority of 12" has. "A majority of the members" can act."""
    parts = phrase.all("nmod", "nmod:poss")
    return all(part.kind in (Kind.NUMBER, Kind.QUANTITY) or part.first("nummod") for part in parts)


def _reword(phrase: Node, preposition: str) -> None:
    phrase.relation, phrase.all("case")[0].word = "obl", preposition
