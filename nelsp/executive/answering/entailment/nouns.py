"""Tells whether a noun of a question, with the words before it, is true of a stated thing."""

from collections.abc import Iterator

from nelsp.executive.answering.entailment import monotonicity, sameness, slots, spans
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.phrases import RELATIVE, Link, Phrase, singular, words_of
from nelsp.executive.answering.entailment.roles import rival_heads
from nelsp.executive.answering.wordings import has_stated_rule, wording
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.model import english_model
from nelsp.language.reference.likenesses import imitates
from nelsp.language.reference.sorts import PERSON, name_sort, noun_sort
from nelsp.language.words import senses
from nelsp.language.words.relatives import NOUN, relatives
from nelsp.logic.vocabulary import concept_name

_ANYTHING = ("thing", "item", "object", "entity", "feature", "factor", "aspect", "element")
"""After "what", these nouns say nothing of the answer."""
_SORTS = {"type", "kind", "sort"}
_BY_MARK = {"ORG": ("organization", "organisation", "group"), "LOC": ("place", "area", "region")}
_ARTICLES = ("the", "a", "an")
_PLAIN = ("total", "official", "current")
"""These leave a role or an attribute what it is. A wine capital is no capital."""


def has_determiner(pair: Pair, asked: Phrase, said: Phrase) -> bool:
    """Whether the sentence speaks of as many of them as the question does."""
    if monotonicity.is_downward(said) and said.determiner != "any":
        return asked.determiner == said.determiner and monotonicity.is_downward(asked)
    is_denial = monotonicity.is_downward(asked) and asked.determiner != "any"
    if is_denial or monotonicity.is_universal(asked):
        return asked.determiner == said.determiner
    if pair.wh or said.is_pronoun or not asked.node.kind is said.node.kind is Kind.WORD:
        return True
    if monotonicity.is_definite(said) and pair.referents.topic.is_it(said):
        return True  # In an article on it, "the lyre" is the kind.
    is_of_all = monotonicity.is_general(said) and {"most", "many"}.isdisjoint(said.modifying_words)
    if asked.node.is_plural and monotonicity.is_definite(asked):
        return is_of_all or (said.node.is_plural and monotonicity.is_definite(said))
    if monotonicity.is_general(asked):
        return is_of_all
    return said.node.is_plural or not asked.node.is_plural


def is_whole(asked: Phrase, said: Phrase, *, is_slot: bool) -> bool:
    """Whether each of the sentence's words for the thing is needed."""
    is_general = monotonicity.is_general(said) and not is_slot
    return is_general or monotonicity.is_universal(asked) or monotonicity.is_ranked(asked)


def with_words(
    pair: Pair, asked: Phrase, said: Phrase, fit: Fit, *, needs_all: bool, is_slot: bool
) -> Fit | None:
    """The fit, if the head and the modifiers agree."""
    own = [n for n in asked.modifiers if n is not pair.wh and n.word != "other"]
    words = [word for node in own for word in words_of(node)]
    assumption = pair.referents.same_thing(asked, said)
    if assumption is not None and not said.is_name:  # a pronoun, or "the town"
        return None if words and asked.is_name else fit.assuming(assumption)
    if assumption is None:
        assumption = _same_head(pair, asked, words, said, needs_all=needs_all, is_slot=is_slot)
    if assumption is None or _splits_word([*words, *asked.head_words], said):
        return None
    fit, stated = fit.assuming(assumption), {*said.modifying_words, *said.head_words}
    for other in sameness.in_apposition(pair, said):
        stated |= {*other.modifying_words, other.word}
    topic, lacking = pair.referents.topic, [word for word in words if word not in stated]
    if lacking and topic.may_own(said) and topic.is_named_by(lacking):
        fit, lacking = fit.assuming(topic.assumption), []
    for word in lacking:
        after = (o for o in said.links if o.role in ("of", "for", "in") and _names(o.target, word))
        if (link := next(after, None)) is None:
            return None
        phrase = f"{said.word} {link.role} {link.target.name or link.target.word}"
        fit = fit.using(link).assuming(f"'{word} {asked.word}' means '{phrase}' here.")
    lost = [] if is_slot else deleted(asked, said)
    needed = (node for node in lost if node.word not in ("all", "both"))
    is_role = said.word in (*pair.vocabulary.roles, *pair.vocabulary.attributes)
    is_changed = any(needs_all or (is_role and node.word not in _PLAIN) for node in needed)
    return fit if _can_lose(lost, asked) and not is_changed else None


def verbatim(
    pair: Pair, asked: Phrase, said: Phrase, fit: Fit, *, needs_all: bool
) -> Iterator[Fit]:
    """The same run of words is the same phrase, whichever trees it got."""
    if any(node is pair.wh for node in asked.node.below()) or asked.is_pronoun:
        return
    words = [word for word in spans.all_words(asked, pair.question) if _counts(word)]
    places = [n for n, word in enumerate(pair.sentence.lower) if _counts(word)]
    runs = (places[n : n + len(words)] for n in range(len(places) - len(words) + 1))
    for run in (
        run for run in runs if words[1:] and [pair.sentence.lower[n] for n in run] == words
    ):
        span = range(run[0], run[-1] + 1)
        is_cut = any((n.start in span) != (n.end - 1 in span) for n in said.node.below())
        is_inner = any(head.node.start in span and not head.is_clause for head, _ in said.uses)
        if said.node.start not in span or is_cut or is_inner:
            continue
        links = (link for head in (said, *rival_heads(pair, said)) for link in head.links)
        inside = [o for o in links if o.target.node.start in span and o.target is not said]
        lost = [word for word in said.modifiers if word.start not in span]
        left = [link for link in said.links if link not in inside and restricts(pair, link)]
        is_role = said.word in (*pair.vocabulary.roles, *pair.vocabulary.attributes)
        if _can_lose(lost, asked) and not (
            (needs_all and left) or (lost and (needs_all or is_role))
        ):
            yield fit.using(*inside)


def is_before_noun(pair: Pair, link: Link, said: Phrase) -> bool:
    """Whether the sentence has "the oil price" for the question's "of oil"."""
    owner = link.target
    if link.role not in ("of", "for") or owner.links or pair.is_slot(owner) or said.all(link.role):
        return False
    own, words = [*owner.modifying_words, *owner.head_words], said.modifying_words
    places = () if slots.may_be_someone(said) else map(senses.place_of, words)
    return {*own} <= {*words, *said.head_words[:-1]} or "_".join(own) in places


def restricts(pair: Pair, link: Link) -> bool:
    """Not so in "wrens, which sing" and "birds such as wrens"."""
    is_aside = (
        link.role == RELATIVE and pair.sentence.lower[link.target.node.extent()[0] - 1] == ","
    )
    return not (is_aside or link.role in ("such as", "including"))


def deleted(asked: Phrase, said: Phrase) -> list[Node]:
    """The modifiers that only the sentence has."""
    phrases = (asked, *asked.all("of", "for"))
    words = {word for p in phrases for word in (*p.modifying_words, *p.head_words)}
    return [node for node in said.modifiers if not {*words_of(node)} <= words]


def _counts(word: str) -> bool:
    return word[0].isalnum() and word not in _ARTICLES


def _names(phrase: Phrase, word: str) -> bool:
    words = phrase.head_words
    return not phrase.is_clause and (word in words or senses.place_of(word) == "_".join(words))


def _same_head(
    pair: Pair, asked: Phrase, modifiers: list[str], said: Phrase, *, needs_all: bool, is_slot: bool
) -> str | None:
    """None unless it is. Otherwise the assumption that this takes, which may be empty."""
    head, theirs = asked.head_words, said.head_words
    if said.is_pronoun:
        return None
    if [*modifiers, *head] == [*said.modifying_words, *theirs]:
        return ""
    if asked.node.kind is Kind.TIME:
        is_range = said.node.high is not None or not {"-", "–"}.isdisjoint(said.word)
        return "" if said.node.kind is Kind.TIME and {*head} <= {*theirs} and not is_range else None
    if asked.node.kind is not Kind.WORD:
        # "The Energy Department" is the Department of Energy.
        is_turned = "of" in theirs and sorted(head) == sorted({*theirs} - {"of", "the"})
        return "" if is_turned or (head == theirs and said.node.kind is not Kind.WORD) else None
    if head[-1:] == theirs[-1:] and not said.is_name:
        return ""
    if {asked.word, said.word} <= _SORTS or (is_slot and asked.word in _ANYTHING):
        return ""
    # A small elephant is no small animal.
    is_relative = any(
        w in pair.vocabulary.scales or w in pair.vocabulary.relative for w in modifiers
    )
    is_likeness = any(imitates(word, said.word) for word in said.modifying_words)
    if (
        needs_all
        or is_relative
        or is_likeness
        or asked.word not in _kinds(said, in_any_sense=is_slot)
    ):
        return None
    # A text that has rules for "metropolis" means no mere synonym of "city".
    noun = wording(concept_name(asked.word), 1)
    if noun and has_stated_rule(pair.theory, noun):
        return None
    return f"'{asked.word}' is true of '{said.name or said.word}'."


def _kinds(said: Phrase, *, in_any_sense: bool) -> Iterator[str]:
    """The nouns that are true of it, besides its own."""
    words = said.word.partition(" of ")[0].replace("-", " ").split()
    noun = singular(words[-1]) if words else ""
    if said.is_name:
        if said.node.mark == "PER" or name_sort(said.name) in PERSON:
            yield from ["person", "individual"] * in_any_sense
            return
        if in_any_sense:
            yield from place.kinds if (place := senses.place(said.name)) else ()
            yield from (*_BY_MARK.get(said.node.mark, ()), *words[:-1][:1])  # "Fort Kell"
        if " " not in said.word or noun_sort(noun) in PERSON:
            return
        yield noun
    yield from entry.implied if (entry := relatives(noun, NOUN)) else ()
    if in_any_sense:
        yield from senses.possibly_implied(noun, NOUN)
        yield from ["place", "area"] * ("place" in senses.categories(noun))


def _splits_word(words: list[str], said: Phrase) -> bool:
    """Whether they have only a part of one of its words, as "wife" is of "ex-wife"."""
    parts = [words_of(node) for node in (*said.modifiers, said.node) if node.kind is Kind.WORD]
    whole = {word for own in parts if {*own} <= {*words} for word in own}
    return any(word in words and word not in whole for own in parts for word in own)


def _can_lose(words: list[Node], asked: Phrase) -> bool:
    """ "About 40" is not 40, the second largest is not the largest, and a great aunt is no aunt."""
    has_figure = any(node.kind is not Kind.WORD for node in (asked.node, *asked.modifiers))
    bounds = {word for bound in english_model().classes["bounds"] for word in bound.split()}
    return all(
        monotonicity.can_go(node)
        and not (has_figure and node.word in bounds)
        and not (monotonicity.is_ranked(asked) and monotonicity.is_rank(node))
        and not imitates(node.word, asked.word)
        and not (node.word == "great" and noun_sort(asked.word) in PERSON)
        for node in words
    )
