"""Answers "how many", "how much" and "what percentage" from the figure of a noun phrase."""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.entailment import nouns, slots, spans
from nelsp.executive.answering.entailment.fits import Fit, Fitter
from nelsp.executive.answering.entailment.phrases import Link, Phrase, words_of
from nelsp.executive.answering.word_tables.lexicon import implies
from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.words.relatives import NOUN

_SHARES = ("percentage", "percent", "proportion", "fraction", "share", "number", "amount")
_LIMITING = ("in", "from", "with", "without", "under", "over")


def is_asked(asked: Phrase) -> bool:
    """Of the phrase that has the wh-word."""
    is_count = any(node.word in ("many", "much") for node in (asked.node, *asked.modifiers))
    return is_count or asked.word in _SHARES


def fits(fitter: Fitter, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
    sentence = fitter.pair.sentence
    own = [n for n in asked.modifiers if n.word not in ("how", "many", "much", "about", "over")]
    noun, is_bare = replace(asked, modifiers=own), asked.word in ("many", "much", "money")
    if slots.is_figure(said):
        unit = {word.removesuffix("s") for word in said.word.split()}
        words = (*noun.modifying_words, *noun.head_words)
        is_unit = all(any(word == u or implies(u, word, NOUN) for u in unit) for word in words)
        stuff = replace(noun, node=replace(noun.node))  # The question's own node has its partner.
        links = asked.links if is_bare or is_unit or asked.word in _SHARES else [Link("of", stuff)]
        for more in fitter.links(links, asked, said, fit, is_exact=False):
            text = spans.as_written(said, sentence)
            is_named = all(o in more.used for o in said.links if o.role == "of")
            yield more.giving(text.partition(" of ")[0] if is_named else text)
        return
    figures = [n for n in said.node.all("nummod") if n.kind in AMOUNTS]
    figures = figures or [n for n in said.node.all("amod") if n.word == "single"]
    is_bare |= asked.word == "number" and bool(asked.all("of"))
    if not figures or (asked.word in _SHARES and not is_bare):
        return
    end = figures[0].extent()[1]
    start = min(node.start for node in said.modifiers)
    later = [node for node in said.modifiers if node.start >= end]
    counted = replace(said, modifiers=later, determiner="some")
    noun = next(iter(asked.all("of")), noun) if is_bare else noun
    is_any = is_bare and not asked.links
    for more in [fit] if is_any else fitter.described(noun, counted, fit, is_exact=is_exact):
        # Three navigable rivers are not all the rivers.
        is_fewer = nouns.deleted(noun, counted) or noun.head_words != words_of(said.node)
        # Nor are twelve patients in one group all the patients.
        unasked = (o.target.node for o in said.links if o.role in _LIMITING and o not in more.used)
        ends = [node.extent()[1] for node in unasked if node.start > said.node.start]
        last = max(ends, default=said.node.end if is_fewer else end)
        yield more.giving(spans.source(sentence, start, last))
