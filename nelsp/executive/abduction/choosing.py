"""Chooses among the phrases of the articles that a question is about.

The cost model assumes a paragraph that holds the answer. In an encyclopedia there may be none, and
there is more to go by: rules between patterns, the articles on the phrases, and how often each
recurs. So a log-linear model weighs the cheapest phrases again, against the choice of no answer.
scripts/abduction/train_articles.py fits it.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log1p
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nelsp.executive.abduction.alignment import RELATED
from nelsp.executive.abduction.articles import Skimmed, Topic, skimmed
from nelsp.executive.abduction.costs import MAX_LIKELY, Phrase, candidates, overlaps, shipped_costs
from nelsp.executive.abduction.features import MARKS
from nelsp.executive.abduction.paraphrases import Rule, reliabilities
from nelsp.executive.abduction.patterns import asked_patterns, uses_in
from nelsp.executive.abduction.questions import NAMING, Question
from nelsp.executive.abduction.search import Hit, forms_of, stems_of
from nelsp.executive.abduction.spans import has_spans
from nelsp.executive.abduction.vocabulary import entry
from nelsp.executive.workspace.memory import Memory
from nelsp.files import read_text
from nelsp.language.reference.sorts import PERSON, is_place_name, name_sort
from nelsp.language.syntax.network import Table

SHIPPED_WEIGHTS = Path(__file__).with_suffix(".txt")
MAX_CHEAPEST = 30
"""So many of the cheapest phrases are weighed, besides all names and figures."""
_NAMED_SORTS = ("person", "place", "group")
_SMALL_WORDS = ("IN", "DT", "CC", "POS", ",")

Features = dict[str, float]


class Option(NamedTuple):
    phrase: Phrase
    features: Features
    rule: tuple[str, Rule] | None
    """A pattern of the phrase, and the rule that leads from it to the question's words."""


def options_for(
    memory: Memory,
    question: Question,
    topics: Sequence[Topic],
    rules: Mapping[str, Rule],
    others: Sequence[Hit],
) -> list[Option]:
    goals = asked_patterns(question)
    promising = skimmed(memory, question, topics, reliabilities(goals, rules), others)
    if not (sentences := [s for s in promising if has_spans(s.match.alignment.passage.graph)]):
        return []
    found = candidates([sentence.match.alignment for sentence in sentences])
    scores = shipped_costs().scores(found.features, found.question)
    cheapest = {*np.argsort(-scores, kind="stable")[:MAX_CHEAPEST].tolist()}
    shares = scores - np.logaddexp.reduce(scores)
    about = {s.match.alignment: _sentence_features(s, sentences, topics) for s in sentences}
    text = " ".join(row[2] for topic in topics for row in topic.sentences)
    options = []
    for n, phrase in enumerate(found.phrases):
        if (n in cheapest or _is_whole_name(phrase)) and not _is_the_asked_person(phrase, topics):
            patterns = _patterns(phrase)
            ruled = [(pattern, rules[pattern]) for pattern in patterns if pattern in rules]
            rule = max(ruled, key=lambda pair: pair[1].reliability, default=None)
            features = {
                "cost": float(shares[n]) / 3,
                "share": float(np.exp(shares[n])),
                "asked pattern": not {*goals}.isdisjoint(patterns),
                "rule": rule[1].reliability * 2 if rule else 0,
                "rule's cases": log1p(rule[1].held) / 3 if rule else 0,
                "recurs": log1p(text.count(phrase.text)) / 2 * _is_whole_name(phrase),
                **about[phrase.alignment],
                **_phrase_features(phrase, patterns, topics),
                **_kind_features(memory, phrase),
            }
            options.append(Option(phrase, features, None if features["asked pattern"] else rule))
    return options


def no_answer(question: Question) -> Features:
    """The features of the choice to give none."""
    return {"none": 1, f"none for {question.sort}": 1}


def likeliest(options: Sequence[Option]) -> Iterator[tuple[Option, float]]:
    """The best that share no word. Each has the probability of those that overlap it by half."""
    weights, question = shipped_weights(), options[0].phrase.alignment.question
    rows = (*(option.features for option in options), no_answer(question))
    scores = np.array([sum(weights.get(k, 0) * value for k, value in r.items()) for r in rows])
    for n, chance in chosen(scores, overlaps([option.phrase for option in options])):
        yield options[n], chance


def chosen(scores: Table, shared: Table) -> Iterator[tuple[int, float]]:
    """`scores` ends with that of no answer."""
    shares = np.exp(scores - np.logaddexp.reduce(scores))[:-1]
    masses, taken = (shared >= 0.5) @ shares, list[int]()
    for n in np.argsort(-(shared @ shares + masses + shares), kind="stable").tolist():
        if len(taken) < MAX_LIKELY and not shared[n, taken].any():
            taken.append(n)
            yield n, float(masses[n])


@cache
def shipped_weights() -> dict[str, float]:
    rows = (line.split("\t") for line in read_text(SHIPPED_WEIGHTS).splitlines())
    return {row[0]: float(row[1]) for row in rows if row[1:]}


def _sentence_features(
    sentence: Skimmed, all_found: Sequence[Skimmed], topics: Sequence[Topic]
) -> Features:
    alignment, topic, position = (
        sentence.match.alignment,
        sentence.topic,
        sentence.match.record.position,
    )
    question, best = alignment.question, alignment.likeness.max(1)
    title = stems_of(topic.name) if topic else frozenset()
    is_titled = np.array([not title.isdisjoint(stems_of(w.text)) for w in question.graph.words])
    rest = question.weights * ~is_titled
    is_name = np.array([word.is_name or word.is_figure for word in question.graph.words])
    is_lacking = (best < RELATED) & (rest > 0)
    is_opening = topic is not None and position == 1
    return {
        "in a topic": topic is not None,
        "in the best topic": topic is topics[0],
        "topic's share": topic.share if topic else 0,
        "promise": sentence.promise,
        "most promise": sentence.promise == max(other.promise for other in all_found),
        "opening": is_opening,
        "opening for definition": is_opening and not rest.any(),
        "early": position**-0.5,
        "other words": float(rest @ best / rest.sum()) if rest.any() else 0,
        "lacks words": float(rest @ is_lacking) * 2,
        "lacks a name": bool((is_lacking & is_name & ~np.array(alignment.in_context)).any()),
        "speaks of the topic": bool((best[is_titled] >= RELATED).any()),
        "denied": alignment.is_denied,
        "framed": alignment.frame is not None,
    }


def _phrase_features(phrase: Phrase, patterns: Sequence[str], topics: Sequence[Topic]) -> Features:
    question, graph = phrase.alignment.question, phrase.alignment.passage.graph
    head, sort, is_whole = graph.words[phrase.head], question.sort, _is_whole_name(phrase)
    words = [word for word in graph.words[phrase.start : phrase.end] if word.is_content]
    asked = stems_of(question.graph.text).union(stems_of(topics[0].name))
    echo = sum(not asked.isdisjoint(stems_of(word.text)) for word in words) / len(words)
    roles = {goal.partition(" ")[2] for goal in asked_patterns(question)}
    stranded = (word.lemma for word in question.graph.words[-2:] if word.tag in ("IN", "TO"))
    wanted = next(stranded, "")
    verb = graph.verb_above(phrase.head)
    has_verbs = question.verb is not None and verb != phrase.head and graph.words[verb].is_verb
    is_under_verb = has_verbs and bool(phrase.alignment.likeness[question.verb, verb] >= RELATED)
    wants_name = sort in _NAMED_SORTS or (question.focus is not None and sort != "definition")
    return {
        "whole name": is_whole and head.is_name,
        "name for a name": head.is_name and wants_name,
        f"name for {sort}": head.is_name,
        "mark fits": head.mark == MARKS.get(sort),
        f"{head.mark or 'no mark'} for {sort}": sort in _NAMED_SORTS,
        "unasked figure": head.is_figure and sort not in ("time", "count", "amount"),
        "no figure": not any(w.is_figure for w in words) and sort in ("time", "count", "amount"),
        "echo": echo,
        "all echo": echo == 1,
        "topic's other name": _may_name_topic(phrase, topics) and not patterns[1:],
        "predicate for definition": sort == "definition" and bool(graph.under(phrase.head, "cop")),
        "asked role": any(pattern.partition(" ")[2] in roles for pattern in patterns),
        "follows the asked preposition": bool(wanted) and graph.preposition(phrase.head) == wanted,
        "under the verb": is_under_verb,
        "under another verb": has_verbs and not is_under_verb,
        "first of its sort": not any(w.mark == head.mark for w in graph.words[verb : phrase.start]),
        "quoted": graph.text[: graph.words[phrase.start].start].endswith(('"', "“")),
        "cut by a quotation mark": '"' in phrase.text,
        "modifies a noun": head.relation in ("compound", "amod"),
        "length": min(len(words), 8) / 4,
        "has a verb": any(word.is_verb for word in words),
        "later in a list": head.relation in ("conj", "appos"),
        "given name for person": sort == "person" and name_sort(phrase.text) in PERSON,
        "place name for person": sort == "person" and is_place_name(phrase.text),
    }


def _may_name_topic(phrase: Phrase, topics: Sequence[Topic]) -> bool:
    """Whether it is a name before the "is" that opens an article."""
    graph = phrase.alignment.passage.graph
    copula = next((n for n, word in enumerate(graph.words) if word.lemma == "be"), 0)
    is_opening = graph.text in (topic.sentences[0][2] for topic in topics)
    return is_opening and phrase.end <= copula and graph.words[phrase.head].is_name


def _is_the_asked_person(phrase: Phrase, topics: Sequence[Topic]) -> bool:
    """ "Whom did Ann Holt marry?" is not answered by "Ann Holt (born Anna Holtz) is a poet"."""
    question = phrase.alignment.question
    if question.sort != "person" or question.verb is None:
        return False
    is_naming = question.graph.words[question.verb].lemma in NAMING
    head = phrase.alignment.passage.graph.words[phrase.head]
    is_agent = phrase.alignment.passage.graph.preposition(phrase.head) in ("by", "of", "to", "with")
    return not (is_naming or is_agent) and head.mark == "PER" and _may_name_topic(phrase, topics)


def _kind_features(memory: Memory, phrase: Phrase) -> Features:
    """Whether the phrase, or the opening of the article on it, has the noun that is asked for."""
    question, graph = phrase.alignment.question, phrase.alignment.passage.graph
    if question.focus is None or question.sort == "definition":
        return {}
    bearers = (memory.names.bearers[thing] for thing in memory.names.with_name(phrase.text)[-3:])
    openings = [memory.tables.sentence(b.opening).text for b in bearers if b.opening]
    noun = forms_of(question.graph.words[question.focus].lemma)
    is_kind = any(not noun.isdisjoint(stems_of(text)) for text in openings)
    cosines = phrase.alignment.cosines[question.focus, phrase.start : phrase.end]
    lemma, kinds = (
        question.graph.words[question.focus].lemma,
        {*map(_defining_noun, openings)} - {""},
    )
    is_defined = any(lemma in (kind, *entry(kind, "NN").implied) for kind in kinds)
    return {
        "defined as the kind": is_defined,
        "defined otherwise": bool(kinds) and not is_defined,
        "of the kind": is_kind,
        "of another kind": bool(openings) and not is_kind,
        "has the noun": lemma in phrase.text.lower().split() and _is_whole_name(phrase),
        "like the noun": float(cosines[cosines < 0.95].max(initial=0)) * 3,
        "beside the noun": any(
            graph.distances[phrase.head, n] <= 1 and not noun.isdisjoint(stems_of(word.text))
            for n, word in enumerate(graph.words)
        ),
    }


def _defining_noun(opening: str) -> str:
    """ "City", in "Kell is a large city in a state of Vell"."""
    patterns = (pattern for use in uses_in(opening)[:3] for pattern in use.patterns)
    return next((pattern.split()[0] for pattern in patterns if pattern.endswith(" is")), "")


def _is_whole_name(phrase: Phrase) -> bool:
    """Or a whole figure."""
    graph = phrase.alignment.passage.graph
    words = graph.words[phrase.start : phrase.end]
    return (
        len(words) < 7
        and all(w.is_name or w.is_figure or w.tag in _SMALL_WORDS for w in words)
        and graph.chunk(phrase.start)[0] == phrase.start
        and graph.chunk(phrase.end - 1)[1] == phrase.end
    )


def _patterns(phrase: Phrase) -> tuple[str, ...]:
    """Those of the name that its head is in."""
    graph = phrase.alignment.passage.graph
    at = graph.words[phrase.head].start
    uses = (use for use in uses_in(graph.text) if use.start <= at < use.start + len(use.name))
    return next((use.patterns for use in uses), ())
