"""Finds what a question asks for, in its graph."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nelsp.executive.abduction.graphs import Graph
from nelsp.executive.abduction.vocabulary import entry
from nelsp.language.syntax.network import Table

SORTS = (
    *("person", "time", "place", "reason", "manner", "count", "amount"),
    *("group", "kind", "name", "action", "definition", "noun", "thing"),
)
"""What a question can ask for. With "noun", the question has one that is of no other sort."""
_BY_WORD = {"when": "time", "where": "place", "why": "reason", "how": "manner"}
_BY_WORD |= dict.fromkeys(("who", "whom", "whose"), "person")
_QUESTION_WORDS = (*_BY_WORD, "what", "which")
_NOUNS = {
    "time": "year date century decade month day time period era season",
    "amount": """percentage percent number amount population size cost price rate age length height
        temperature speed distance value proportion fraction weight depth rank ranking revenue""",
    "reason": "reason purpose cause goal",
    "kind": "type kind sort form style",
    "name": "name term word title nickname",
}
_BY_NOUN = {noun: sort for sort, nouns in _NOUNS.items() for noun in nouns.split()}
NAMING = ("call", "know", "name", "refer", "term")
_IMPERATIVES = ("name", "list", "give")
_AUXILIARIES = ("be", "do", "have")


@dataclass(frozen=True, eq=False)
class Question:
    """With no `slot`, it is a claim, or a question for yes or no."""

    graph: Graph
    slot: int | None = None
    """The word whose place the answer takes."""
    phrase: tuple[int, ...] = ()
    """The words that only ask, such as "how many" or "what kind"."""
    focus: int | None = None
    """The noun that says what the answer is, as "river" does in "which river"."""
    sort: str = ""

    @cached_property
    def weights(self) -> Table:
        """The share of each word in what the question says."""
        weights = self.graph.weights.copy()
        weights[list(self.phrase)] = 0
        return np.asarray(weights / max(weights.sum(), 1e-6), np.float32)

    @cached_property
    def verb(self) -> int | None:
        """The main one, or the one nearest above the slot."""
        graph = self.graph
        root = next(n for n, word in enumerate(graph.words) if word.head < 0)
        path = [root] if self.slot is None else [self.slot, *graph.above(self.slot)]
        verbs = (n for n in (*path, *range(len(graph.words))) if graph.words[n].is_verb)
        return next((n for n in verbs if self.weights[n]), None)


def question_of(graph: Graph) -> Question:
    words = graph.words
    if words[0].lemma in _IMPERATIVES and words[1:] and words[1].tag in ("DT", "CD"):
        nouns = (n for n, w in enumerate(words) if n and w.tag[0] == "N" and w.head in (-1, 0))
        if (noun := next(nouns, None)) is not None:
            return Question(graph, noun, (0, 1), noun, _sort(graph, noun, noun))
    if (asking := _question_word(graph)) is None:
        return Question(graph)
    word, following = words[asking], words[min(asking + 1, len(words) - 1)]
    slot, phrase, focus, sort = asking, [asking], None, _BY_WORD.get(word.lemma, "thing")
    if word.lemma == "how" and following.tag.startswith(("JJ", "RB")):
        slot, sort = asking + 1, "count" if following.lemma == "many" else "amount"
        phrase.append(slot)
        if following.relation == "amod":
            slot = focus = following.head
    elif word.lemma in ("what", "which"):
        if word.relation == "det" or (word.tag == "WDT" and following.tag[0] in "NJ"):
            slot = focus = word.head if word.head > asking else min(asking + 1, len(words) - 1)
        else:
            focus = _predicate_noun(graph, asking)
        sort = _sort(graph, slot, focus)
        if focus is not None and sort in ("kind", "name", "time"):
            owners = [n for n in graph.under(focus, "nmod") if graph.preposition(n) == "of"]
            phrase += [focus] if focus == slot or sort == "name" else []
            focus = owners[0] if owners and sort != "time" else focus
    elif sort == "person":
        focus = _predicate_noun(graph, asking)
    return Question(graph, slot, tuple(phrase), focus, sort)


def _question_word(graph: Graph) -> int | None:
    words = graph.words
    found = [n for n, word in enumerate(words) if word.lemma in _QUESTION_WORDS]
    is_polar = words[0].lemma in _AUXILIARIES or words[0].tag == "MD"
    if not found or is_polar:
        return None
    if words[-1].text != "?":
        is_clause = words[words[0].head].relation in ("advcl", "csubj")
        opens = found[0] == 0 or (found[0] == 1 and words[0].tag == "IN")
        if opens and not is_clause:
            return found[0]
        inverted = (n for n in found if any(w.relation == "aux" for w in words[n + 1 : n + 2]))
        in_place = (n for n in found if words[n].relation == "det" and len(words) - n <= 3)
        return next(inverted, next(in_place, None)) if words[-1].text != "." else None

    def is_subordinate(n: int) -> bool:
        clause = words[words[n].head].relation
        is_adverbial = clause == "advcl" and words[n].lemma in ("when", "where")
        return is_adverbial or (clause == "acl:relcl" and words[n].lemma != "what")

    return min(found, key=is_subordinate)


def _predicate_noun(graph: Graph, asking: int) -> int | None:
    """ "Capital", in "What is the capital of Peru?"."""
    word = graph.words[asking]
    if graph.under(asking, "cop"):
        nouns = graph.under(asking, "nsubj")
    else:
        nouns = [word.head] if word.relation == "nsubj" and graph.under(word.head, "cop") else []
    return next((n for n in nouns if graph.words[n].tag.startswith("NN")), None)


def _sort(graph: Graph, slot: int, focus: int | None) -> str:
    head = graph.words[graph.words[slot].head]
    if focus is None:
        is_action = head.lemma == "happen" or (head.lemma == "do" and head.relation != "aux")
        return "action" if is_action else "name" if head.lemma in NAMING else "thing"
    noun = graph.words[focus]
    if noun.lemma in _BY_NOUN:
        return _BY_NOUN[noun.lemma]
    if focus != slot and not graph.under(focus, "nmod", "nmod:poss", "acl", "acl:relcl", "amod"):
        return "definition"
    kind = entry(noun.lemma, "NN").kind
    return kind if kind in SORTS else "noun"
