"""Fits a question with "be", "have" or "happen" to noun phrases, where there is no such verb."""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.entailment import (
    derivations,
    events,
    measures,
    monotonicity,
    roles,
    sameness,
    slots,
    spans,
    values,
    verbs,
)
from nelsp.executive.answering.entailment.embedding import Embedder, telling
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    NAMELY,
    OBJECT,
    PREDICATE,
    RELATIVE,
    SECOND_OBJECT,
    SUBJECT,
    Link,
    Phrase,
)
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import EVERY
from nelsp.language.model import english_model
from nelsp.language.reference.offices import is_subject_taught
from nelsp.language.words import senses

_SIDES = (SUBJECT, PREDICATE, OBJECT, SECOND_OBJECT, COMPLEMENT)
_EXISTING = ("exist", "present", "occur", "happen", "take place")


def fits(embedder: Embedder, question: Phrase) -> Iterator[Fit]:
    is_able = question.modal == "can" and question.word == "find"
    if question.is_denied or (question.modal and not is_able) or question.joined:
        return
    is_naming = question.word in verbs.NAMING and question.is_passive
    links, wanted = telling(question), (*_SIDES, *["as"] * is_naming)
    sides = [o for o in links if o.role in wanted and not embedder.wh_adverb(o)]
    rest = [link for link in links if link not in sides]
    if any(link.target.is_clause for link in sides):
        return
    if len(sides) == 2 and (is_naming or question.word == "be"):
        yield from () if rest else _colour(embedder, question, [link.target for link in sides])
        for first, second in (sides, sides[::-1]):
            if first.role in (SUBJECT, OBJECT) or embedder.pair.wh:
                yield from _identity(embedder, question, _with(first.target, rest), second.target)
    elif len(sides) == 1 and [link.target.node for link in rest] == [embedder.pair.wh]:
        is_how = rest[0].target.word == "how" and question.node.tag in ("JJ", "RB")
        yield from _size(embedder, question, sides[0].target) if is_how else ()
    elif len(sides) == 1 and question.node.tag == "JJ" and not rest:
        yield from _quality(embedder, question, sides[0].target)
    elif len(sides) == 2 and question.word == "have":
        yield from _having(embedder, question, sides, rest)
    elif len(sides) == 2 and question.word == "include":
        whole, part = (link.target for link in sorted(sides, key=lambda o: o.role != SUBJECT))
        for role in (*sameness.EXAMPLES, NAMELY):
            yield from _existing(
                embedder, question, _with(whole, [Link(role, part, is_main=True), *rest])
            )
    elif len(sides) == 1 and question.word in (*word_class("placing"), *_EXISTING):
        is_plain = (sides[0].role == OBJECT) == (question.word in ("locate", "situate", "find"))
        is_plain &= sides[0].role != PREDICATE and bool(rest or question.node.first("expl"))
        main = [link._replace(is_main=True) for link in rest]
        yield from _existing(embedder, question, _with(sides[0].target, main)) if is_plain else ()
        yield from _happening(embedder, question, sides[0].target, rest)
        if len(rest) == 1 and embedder.wh_adverb(rest[0]) == "when":
            yield from _dated(embedder, sides[0].target)


def _with(noun: Phrase, links: list[Link]) -> Phrase:
    return replace(noun, links=[*noun.links, *links]) if links else noun


def _things(pair: Pair) -> list[Phrase]:
    nouns = (said for said in pair.asserted if not said.is_clause)
    return [said for said in nouns if pair.wh or not monotonicity.is_general(said)]


def _identity(embedder: Embedder, question: Phrase, known: Phrase, other: Phrase) -> Iterator[Fit]:
    """By an apposition, a name or examples."""
    pair = embedder.pair
    if pair.is_slot(known):
        return
    kinds = other.all("of") if other.word == "example" and not other.modifiers else []
    for said in _things(pair) if len(kinds) == 1 and pair.is_slot(kinds[0]) else ():
        for fit in embedder.noun(known, said, Fit(), is_exact=False):
            for kind in sameness.kinds_of(pair, said):
                yield from embedder.noun(kinds[0], kind, fit, is_exact=False)
    for said in (said for said in _things(pair) if _is_current(pair, question, said)):
        for fit in embedder.noun(known, said, Fit(), is_exact=False):
            for same in _others(pair, known, said, other):
                yield from embedder.noun(other, same, fit, is_exact=False)
            is_picked = bool(known.all(RELATIVE)) and said.is_name and not known.is_name
            if is_picked and other.node is pair.wh:  # "the lake that ...": the Tolm Lake
                yield fit.giving(spans.as_written(said, pair.sentence))
    if other.node is pair.wh and known.all(RELATIVE) and not monotonicity.is_ranked(known):
        yield from _cleft(embedder, question, known)
    if other.node is pair.wh and not known.modifiers:
        yield from _doer(embedder, question, known, other)


def _cleft(embedder: Embedder, question: Phrase, known: Phrase) -> Iterator[Fit]:
    """ "What is one crop that Kell grows?" asks which crop Kell grows."""
    pair = embedder.pair
    kind = replace(known, modifiers=[word for word in known.modifiers if word.word != "one"])
    for said in (said for said in _things(pair) if _is_current(pair, question, said)):
        is_other = said.word != known.word or bool(said.modifiers and not pair.wants_name)
        step = Fit().pairing(kind, said)
        fits = embedder.described(kind, said, step, is_exact=False, is_slot=True)
        examples = [] if monotonicity.is_definite(known) else said.all(*sameness.EXAMPLES)
        for fit in fits if examples or (is_other and not (said.same or said.is_pronoun)) else ():
            texts = [spans.as_written(example, pair.sentence) for example in examples]
            yield from map(fit.giving, texts or values.for_which(pair, kind, said, fit))


def _others(pair: Pair, known: Phrase, said: Phrase, other: Phrase) -> list[Phrase]:
    if not pair.wh:
        kinds = sameness.kinds_of(pair, said) if other.determiner in ("a", "an") else []
        return [*sameness.in_apposition(pair, said), *kinds]
    is_open = known.determiner in ("a", "an", "some") or not monotonicity.is_definite(known)
    others = sameness.in_apposition(pair, said)
    if known.all(RELATIVE) or pair.wants_name:
        others = sameness.same_as(pair, said)[1:]
    others += said.all(NAMELY, *sameness.EXAMPLES * is_open)
    others += (p for p in said.all("of") if slots.is_size(p, of_something=bool(known.links)))
    is_attribute = said.word in pair.vocabulary.attributes
    others += (p for p in said.all("of") if is_attribute and p.node.kind is Kind.NUMBER)
    if pair.wants_name:
        others = [other for other in others if values.is_term(pair, other, said)]
        return [other for other in others if other in sameness.in_apposition(pair, said)] or others
    if any(other.is_name for other in others):
        listed = said.all(NAMELY, *sameness.EXAMPLES)
        return [other for other in others if other.is_name or other in listed]
    return others


def _size(embedder: Embedder, question: Phrase, thing: Phrase) -> Iterator[Fit]:
    """ "How long is the trial?", after "a trial of six months"."""
    pair = embedder.pair
    for said in (said for said in _things(pair) if _is_current(pair, question, said)):
        if figure := measures.size_of(question.word, said):
            value = spans.source(pair.sentence, figure.extent()[0], figure.extent()[1])
            fits = embedder.noun(thing, said, Fit().pairing(question, said), is_exact=False)
            yield from (fit.giving(value.removeprefix("of ")) for fit in fits)


def _colour(embedder: Embedder, question: Phrase, sides: list[Phrase]) -> Iterator[Fit]:
    """ "What colour are the crystals?", after "pale green crystals". Not so "the Black Sea"."""
    pair = embedder.pair
    asked, thing = sorted(sides, key=lambda side: not pair.is_slot(side))
    if asked.word not in ("colour", "color") or not pair.is_slot(asked):
        return
    for said in (said for said in _things(pair) if _is_current(pair, question, said)):
        colours = [n for n in said.modifiers if n.word in word_class("colours") and n.tag == "JJ"]
        shades = [n for n in said.modifiers if n.word in word_class("shades")]
        is_plain = all(map(monotonicity.can_go, said.modifiers)) and not said.is_name
        if colours and is_plain and {*thing.modifying_words}.isdisjoint(n.word for n in colours):
            start = colours[0].start - any(shade.end == colours[0].start for shade in shades)
            fit = (
                Fit()
                .pairing(asked, said)
                .giving(spans.source(pair.sentence, start, colours[-1].end))
            )
            yield from embedder.noun(thing, said, fit, is_exact=False)
    for said in (c for c in pair.asserted if c.is_clause and c.word in word_class("colours")):
        shades = [o.target.node for o in said.links if o.target.word in word_class("shades")]
        is_plain = len(said.links) == 1 + len(shades) and not said.joined and pair.holds(said)
        if is_plain and verbs.is_in_time(pair, question, said):
            value = spans.source(pair.sentence, said.node.start - len(shades), said.node.end)
            fit = Fit().pairing(asked, said).giving(value)
            for owner in (link for link in said.links if link.role == SUBJECT):
                yield from embedder.thing(thing, owner, fit, is_exact=False)


def _quality(embedder: Embedder, question: Phrase, thing: Phrase) -> Iterator[Fit]:
    """A Danish writer is Danish, and where there is a high tax, the tax is high.

    But Jumbo, a small elephant, need not be small.
    """
    pair, is_national = embedder.pair, senses.place_of(question.word) is not None
    for said in _things(pair) if not pair.wh and monotonicity.is_definite(thing) else ():
        is_only = [p for p in pair.asserted if p.word == thing.word and not p.is_name] == [said]
        is_own = is_only and bool(thing.links) and events.is_actual(pair, said)
        for kind in sameness.same_as(pair, said) if is_national else [said] * is_own:
            is_so = question.tense == "past" or verbs.tense_of(kind)[0] != "past"
            is_so &= question.word in (node.word for node in kind.node.all("amod"))
            is_so &= not is_subject_taught(question.word, kind.word)
            if is_so and all(map(monotonicity.can_go, kind.modifiers)):
                rest = [word for word in said.modifiers if word.word != question.word]
                plain = replace(said, modifiers=rest)
                yield from embedder.noun(
                    thing, plain if kind is said else said, Fit(), is_exact=False
                )


def _doer(embedder: Embedder, question: Phrase, noun: Phrase, wh: Phrase) -> Iterator[Fit]:
    """The leader of the march led it, and Ann's conclusion is what she concluded."""
    is_agent, reporting = derivations.is_agent(noun), english_model().classes["reporting"]
    is_owned = any(owner.node.relation == "nmod:poss" for owner in noun.all("of"))
    for verb in derivations.verbs_of(noun):
        if not (is_agent or (is_owned and verb in reporting)):
            continue
        for clause in derivations.clauses_of(noun, verb, is_transitive=is_agent):
            links = [link for link in clause.links if link.target is not noun]
            clause.links = [*links, Link(SUBJECT if is_agent else OBJECT, wh)]
            yield from _as_verb(embedder, question, noun, clause) if links else ()


def _happening(
    embedder: Embedder, question: Phrase, noun: Phrase, rest: list[Link]
) -> Iterator[Fit]:
    """ "When was the seizure of the fort?" asks when it was seized."""
    links = [o._replace(role=ADVERB) if o.role == PREDICATE else o for o in rest]
    is_event = not (derivations.is_agent(noun) or noun.modifiers or embedder.pair.is_slot(noun))
    for verb in derivations.verbs_of(noun) if is_event and embedder.pair.wh else ():
        for is_transitive in (True, False):
            for clause in derivations.clauses_of(noun, verb, is_transitive=is_transitive):
                clause.links += links
                # When Kell defeated Tolm, that was not the defeat of Kell.
                for fit in _as_verb(embedder, question, noun, clause):
                    said = fit.partner(clause)
                    yield from [fit] * bool(is_transitive or (said and not said.all(OBJECT)))


def _dated(embedder: Embedder, noun: Phrase) -> Iterator[Fit]:
    """ "The 1702 flood" was in 1702, and so was a flood that "struck Kell in 1702"."""
    pair = embedder.pair
    for said in (p for p in _things(pair) if _is_occurrence(p) and verbs.tense_of(p)[0] == "past"):
        years = [*filter(None, [slots.year_of(said)])]
        dates = [spans.source(pair.sentence, year.start, year.end) for year in years]
        for head, _ in () if years else said.uses:
            if (
                head.node.subject is said.node
                and head.word in word_class("striking")
                and pair.holds(head)
            ):
                times = (part for part in head.all(*slots.AT_A_TIME) if slots.is_time(part))
                dates += (spans.as_written(time, pair.sentence) for time in times)
        for fit in embedder.noun(noun, said, Fit(), is_exact=False) if len(dates) == 1 else ():
            yield fit.giving(dates[0])


def _is_occurrence(noun: Phrase) -> bool:
    return any("event" in senses.categories(word) for word in noun.head_words[-1:])


def _as_verb(embedder: Embedder, question: Phrase, noun: Phrase, clause: Phrase) -> Iterator[Fit]:
    clause.tense, clause.uses = question.tense, []
    assumption = f"The verb '{clause.word}' implies the noun '{noun.word}'."
    return (fit.assuming(assumption) for fit in embedder.fits(clause))


def _having(
    embedder: Embedder, question: Phrase, sides: list[Link], rest: list[Link]
) -> Iterator[Fit]:
    """Kell has the gates of Kell, and a town with gates has those."""
    owner, owned = (link.target for link in sorted(sides, key=lambda o: o.role != SUBJECT))
    if owned.node is not embedder.pair.wh and not derivations.is_event(owned):
        noun = _with(owned, [Link("of", owner, is_main=True), *rest])
        yield from _existing(embedder, question, noun)
    noun = _with(owner, [Link("with", _with(owned, rest), is_main=True)])
    yield from _existing(embedder, question, noun)


def _existing(embedder: Embedder, question: Phrase, noun: Phrase) -> Iterator[Fit]:
    pair = embedder.pair
    if noun.node is pair.wh or any(link.role in roles.UNMARKED[:3] for link in noun.links):
        return
    for said in _things(pair):
        is_past = verbs.tense_of(said)[0] == "past" and not said.is_name
        is_real = events.is_actual(pair, said) or (said.is_name and pair.wh)
        # That each room has two beds does not say how many there are.
        subjects = (part for head, _ in said.uses for part in head.all(SUBJECT) if part is not said)
        is_real = is_real and not (pair.wh and any(s.determiner in EVERY for s in subjects))
        if is_real and (question.tense == "past" or not is_past):
            yield from embedder.noun(noun, said, Fit(), is_exact=False)


def _is_current(pair: Pair, question: Phrase, noun: Phrase) -> bool:
    """ "Ann, the mayor, resigned" does not say who is the mayor."""
    vocabulary, things = pair.vocabulary, (noun, *noun.same)
    may_change = noun.word in (*vocabulary.roles, *vocabulary.attributes)
    may_change |= slots.may_be_someone(noun) or bool(noun.all("of") and not pair.wh)
    tenses = (verbs.tense_of(thing)[0] for thing in things)
    return question.tense == "past" or pair.wants_name or not may_change or "past" not in tenses
