"""The measures from which the cost model judges an explanation."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nelsp.executive.abduction.alignment import DERIVED, RELATED, Alignment
from nelsp.executive.abduction.graphs import Role
from nelsp.executive.abduction.questions import SORTS, Question
from nelsp.executive.abduction.spans import ARTICLES, Spans, spans_of
from nelsp.executive.abduction.vocabulary import HINDERING, entry
from nelsp.language.syntax.network import Table

MARKS = {"person": "PER", "place": "LOC", "group": "ORG", "time": "TIME"}
MARKS |= dict.fromkeys(("count", "amount"), "NUMBER")


def question_features(question: Question) -> Table:
    """What it asks for, and in which role."""
    assert question.slot is not None
    roles = question.graph.roles[:, question.slot]
    is_plural = question.focus is not None and question.graph.words[question.focus].tag == "NNS"
    sorts = (question.sort == sort for sort in SORTS)
    places = (role in roles for role in (Role.AGENT, Role.PATIENT, Role.OBLIQUE, Role.SAME))
    return np.array([*sorts, *places, is_plural, question.focus == question.slot, 1], np.float32)


def phrase_features(alignments: Sequence[Alignment]) -> Table:
    """A row for each phrase of each sentence: how well it stands where the question has its gap."""
    wholes = np.array([[*_sentence_features(a), a.is_denied] for a in alignments], np.float32)
    wholes = np.hstack((wholes, wholes[:, :4] - wholes[:, :4].max(0)))
    blocks = []
    for alignment, whole in zip(alignments, wholes, strict=True):
        spans = spans_of(alignment.passage.graph)
        parts = (_nearness, _role_features, _focus_features, _neighbour_features)
        columns = [*whole, *(column for part in parts for column in part(alignment, spans))]
        block = np.empty((len(spans.heads), len(columns)), np.float32)
        for number, column in enumerate(columns):
            block[:, number] = column
        blocks.append(block)
    return np.vstack(blocks)


def gap_features(alignment: Alignment) -> Table:
    """How much of the question has to be assumed, and how much speaks against it."""
    question, best = alignment.question, alignment.likeness.max(1)
    words, weights = question.graph.words, question.weights
    lacking = [n for n in np.flatnonzero(weights).tolist() if best[n] < RELATED]
    new = [n for n in lacking if not alignment.in_context[n]]
    distances = alignment.passage.graph.distances
    stretches = [float(distances[head, word]) for _, head, word in alignment.paired_links()]
    inexact = [n for n in alignment.inexact if not alignment.in_context[n]]
    asked, stated = ({w.lemma for w in g.words} for g in (question.graph, alignment.passage.graph))
    measures = (
        *_sentence_features(alignment),
        alignment.contraries,
        not HINDERING.isdisjoint(asked - stated),
        not HINDERING.isdisjoint(stated - asked),
        any(words[n].tag[0] in "JR" and best[n] >= RELATED for n in inexact),
        any(words[n].tag[0] == "N" and best[n] >= RELATED for n in inexact),
        len(inexact) == 1 and np.count_nonzero(weights) > 3,
        not alignment.inexact,
        weights[new].sum(),
        min(len(new), 4) / 4,
        not new,
        not lacking,
        any(words[n].is_name for n in new),
        any(words[n].is_figure for n in new),
        any(words[n].tag[0] in "JR" for n in new),
        any(words[n].tag in ("NN", "NNS") for n in new),
        any(words[n].is_name for n in lacking),
        any(words[n].is_figure for n in lacking),
        bool(alignment.opposites),
        bool(alignment.rivals),
        any(words[n].is_name or words[n].is_figure for n, _ in alignment.rivals),
        any(words[n].relation in ("amod", "compound", "nummod") for n, _ in alignment.rivals),
        bool(alignment.swapped),
        1 in alignment.replaced,
        2 in alignment.replaced,
        bool(alignment.replaced) and len(lacking) == 1,
        max((best[n] for n in lacking), default=0),
        question.verb in lacking,
        any(words[n].tag in ("JJS", "JJR", "RBS", "RBR") for n in lacking),
        min(max(stretches, default=0), 6) / 6,
        sum(stretch > 2 for stretch in stretches) / max(len(stretches), 1),
        min(int(np.count_nonzero(weights)), 10) / 10,
    )
    return np.array(measures, np.float32)


def placing_features(alignment: Alignment, head: int) -> Table:
    """How the words of the question lie around the head of its answer."""
    question, stated = alignment.question, alignment.passage.graph
    assert question.slot is not None
    asked, distances = question.graph.distances[question.slot], stated.distances[head]
    pairs = [(n, m) for n, m in alignment.pairs.items() if alignment.likeness[n, m] >= RELATED]
    detours = [(question.weights[n], distances[m] - asked[n]) for n, m in pairs]
    verb = stated.verb_above(head)
    is_other_verb = stated.words[verb].is_content and alignment.likeness[:, verb].max() < RELATED
    measures = (
        sum(weight for weight, detour in detours if detour <= 0),
        sum(weight for weight, detour in detours if detour > 2),
        min(max((float(detour) for _, detour in detours), default=0.0), 6) / 6,
        min([6, *(distances[m] for m in alignment.pairs.values() if m != head)]) / 6,
        is_other_verb,
        is_other_verb and question.verb is not None,
        stated.is_denied(verb) != question.graph.is_negative,
        alignment.is_denied,
        question.graph.is_negative,
        alignment.frame is not None,
        question.sort in ("person", "time", "count"),
        question.sort in ("thing", "reason", "manner", "action"),
    )
    return np.array(measures, np.float32)


def _sentence_features(alignment: Alignment) -> Iterator[float]:
    question, likeness, stated = alignment.question, alignment.likeness, alignment.passage.graph
    weights, best = question.weights, likeness.max(1)
    yield alignment.passage.relevance
    yield weights @ best
    yield alignment.coverage
    yield weights @ np.maximum(best, alignment.in_context)
    yield weights @ (best >= DERIVED)
    yield (likeness[1:, 1:] * likeness[:-1, :-1]).max(1, initial=0) @ weights[1:]
    yield 0.5 if question.verb is None else best[question.verb]
    links = [link for link in question.graph.links if weights[link[0]] and weights[link[2]]]
    kept = [
        likeness[head, one] * likeness[word, other] * (1 + (stated.roles[one, other] == role)) / 2
        for (head, role, word), one, other in alignment.paired_links()
        if stated.roles[one, other] or stated.roles[other, one]
    ]
    yield sum(kept) / max(len(links), 1)
    meaning = stated.weights @ stated.vectors
    yield (weights @ question.graph.vectors) @ meaning / max(np.linalg.norm(meaning), 1e-6)
    yield min(len(stated.words), 60) / 60


def _nearness(alignment: Alignment, spans: Spans) -> Iterator[ArrayLike]:
    """Where the words of the question are, as seen from each phrase."""
    question, stated = alignment.question, alignment.passage.graph
    weights, places = question.weights, np.arange(len(stated.words))
    before, after = spans.starts[:, None] - 1 - places, places - spans.ends[:, None]
    inside = (before < 0) & (after < 0)

    def reached(nearness: ArrayLike, table: Table = alignment.support) -> Table:
        return np.asarray((np.asarray(nearness, np.float32)[:, None, :] * table).max(2))

    echoes = (alignment.likeness * (weights > 0)[:, None]).max(0)
    is_echo, content = echoes >= DERIVED, inside * stated.weights
    yield content @ is_echo / content.sum(1)
    yield content @ echoes / content.sum(1)
    yield content @ ~is_echo == 0
    yield is_echo[spans.heads]
    yield (inside @ is_echo.astype(np.float32)).clip(max=3) / 3
    yield (alignment.likeness.max(1) - reached(~inside, alignment.likeness)) @ weights
    yield reached(~inside) @ weights
    order = np.arange(len(weights))
    verb = question.verb if question.verb is not None else len(weights)
    for gaps in (before, after):
        yield reached((gaps >= 0) * 0.6 ** gaps.clip(0)) @ weights
        wide = reached((gaps >= 0) * 0.9 ** gaps.clip(0))
        yield wide @ weights
        for part in (order < verb, order > verb):
            yield wide @ (weights * part) / max(float(weights @ part), 1e-6)
        yield wide @ (order == verb)
        is_reversed = (order > (question.slot or 0)) == (gaps is before)
        yield wide @ (weights * is_reversed)
    distances = stated.distances[spans.heads]
    for decay in (0.4, 0.75):
        near = reached(~inside * decay ** (distances - 1).clip(0))
        yield near @ weights
        yield near @ (order == verb)
        yield near.max(1)
    asked = question.graph.distances[question.slot]
    mismatch = np.abs(distances[:, None, :] - asked[:, None])
    placed = (~inside[:, None, :] * alignment.support * 0.5**mismatch).max(2)
    yield placed @ weights
    closeness = weights * 0.5**asked
    yield placed @ closeness / max(closeness.sum(), 1e-6)


def _role_features(alignment: Alignment, spans: Spans) -> Iterator[ArrayLike]:
    """Whether each phrase has the links that the gap has."""
    question, stated, support = alignment.question, alignment.passage.graph, alignment.support
    asked, slot = question.graph, question.slot
    assert slot is not None
    for ours, theirs in ((asked.roles[:, slot], stated.roles), (asked.roles[slot], stated.roles.T)):
        linked = support * (ours > 0)[:, None]
        yield (linked.max(0)[:, None] * (theirs > 0)).max(0)[spans.heads]
        yield (linked[:, :, None] * (theirs == ours[:, None, None])).max((0, 1))[spans.heads]
    roles = [role for role in asked.roles[:, slot] if role]
    yield np.isin(stated.roles[:, spans.heads], roles).any(0)
    anchors = (support * (question.weights > 0)[:, None]).max(0)
    yield (anchors[:, None] * (stated.roles > 0)).max(0)[spans.heads]
    yield (anchors[:, None] * (stated.roles == Role.SAME)).max(0)[spans.heads]
    yield (anchors * (stated.roles > 0)).max(1)[spans.heads]
    # A sister: both fill roles of one word, which the question may put in other words.
    sisters = (anchors * (stated.roles > 0)).max(1)
    yield (sisters[:, None] * (stated.roles > 0)).max(0)[spans.heads]
    verbs = [stated.verb_above(n) for n in range(len(stated.words))]
    has_verb = question.verb is not None
    cosines = alignment.cosines[question.verb] if has_verb else np.zeros(len(verbs))
    yield cosines[verbs][spans.heads]
    yield anchors[verbs][spans.heads]
    stranded = [w.lemma for w in asked.words[-2:] if w.tag in ("IN", "TO", "RP")]
    wanted = asked.preposition(slot) or "".join(stranded[:1])
    given = np.array([stated.preposition(n) for n in range(len(stated.words))])[spans.heads]
    yield (given == wanted) * bool(wanted)
    yield (given != wanted) * bool(wanted)
    yield (given != "") * (not wanted)


def _focus_features(alignment: Alignment, spans: Spans) -> Iterator[ArrayLike]:
    """Whether each phrase is of the kind that is asked for."""
    question, stated = alignment.question, alignment.passage.graph
    words, places = stated.words, np.arange(len(stated.words))
    inside = (places >= spans.starts[:, None]) & (places < spans.ends[:, None])
    is_marked = np.array([word.mark == MARKS.get(question.sort) for word in words])
    yield is_marked[spans.heads]
    yield (inside & is_marked).any(1)
    yield ~(inside & is_marked).any(1) * (question.sort in MARKS)
    if question.focus is None:
        yield from [0.0] * 11
        return
    focus = question.graph.words[question.focus]
    likeness, cosines = alignment.likeness[question.focus], alignment.cosines[question.focus]
    is_other = (likeness < DERIVED) & (stated.weights > 0)
    entries = [entry(word.lemma, word.tag) for word in words]
    kind = entry(focus.lemma, "NN").kind
    yield likeness[spans.heads]
    yield (inside * likeness).max(1)
    yield (cosines * is_other)[spans.heads] * 2
    yield (inside * cosines * is_other).max(1) * 2
    yield np.array([focus.lemma in other.implied for other in entries])[spans.heads]
    yield np.array([bool(kind) and other.kind == kind for other in entries])[spans.heads]
    yield (~inside * likeness * 0.5 ** stated.distances[spans.heads]).max(1) * 2
    yield np.append(likeness, 0)[spans.ends]
    yield np.append(likeness, 0)[spans.starts - 1]
    yield (likeness[:, None] * (stated.roles == Role.SAME)).max(0)[spans.heads]
    yield (likeness[:, None] * (stated.roles == Role.MODIFIER)).max(0)[spans.heads]


def _neighbour_features(alignment: Alignment, spans: Spans) -> Iterator[ArrayLike]:
    """Whether the words on either side of a phrase are those on either side of the gap."""
    question = alignment.question
    asked = [w.lemma for w in question.graph.words if w.text != "?"]
    stated = [*(word.lemma for word in alignment.passage.graph.words), ""]
    is_equal = np.array([[one == other for other in stated] for one in asked], np.float32)
    is_equal[:, :-1] = np.maximum(is_equal[:, :-1], alignment.likeness[: len(asked)])
    is_article = np.array([lemma in ARTICLES for lemma in stated])
    previous = spans.starts - 1 - is_article[spans.starts - 1]
    first, last = question.phrase[0], max(question.phrase[-1], question.slot or 0)
    is_fronted = first <= 1 or asked[first - 1] == ","
    edge = len(asked) - 1 if is_fronted else first - 1
    yield is_equal[edge][previous]
    yield is_equal[edge][previous] * is_equal[edge - 1][(previous - 1).clip(-1)]
    yield is_equal[min(last + 1, len(asked) - 1)][spans.ends]
    yield is_equal[min(last + 2, len(asked) - 1)][(spans.ends + 1).clip(max=len(stated) - 1)]
    yield is_equal.max(0)[previous]
    yield is_equal.max(0)[spans.ends]
