"""The part of the search in embedding.py that fits a noun phrase of the question to a thing."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.entailment import (
    amounts,
    assertions,
    bridging,
    deletions,
    derivations,
    monotonicity,
    nouns,
    sameness,
    slots,
    spans,
    values,
)
from nelsp.executive.answering.entailment.antecedents import is_called_apart
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.phrases import (
    NAMELY,
    Link,
    Phrase,
)
from nelsp.executive.answering.entailment.roles import UNMARKED
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.walk import MAX_DOUBT
from nelsp.language.model import english_model
from nelsp.language.words import senses

MAX_STEPS = 2_000
"""A search compares so many pairs of phrases."""
_REGIONS = ("region", "part", "area", "north", "south", "east", "west", "centre", "center", "heart")
_PARTS = ("one", "part", "many", "some", "several", "most", "much", "all", "each", "both")


class NounEmbedder(ABC):
    def __init__(self, pair: Pair, steps: int = 0) -> None:
        self.pair, self._wh, self._classes = pair, pair.wh, english_model().classes
        self._steps = steps

    @abstractmethod
    def links(
        self, links: list[Link], asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool
    ) -> Iterator[Fit]:
        """The ways to fit all these links of `asked`."""

    @abstractmethod
    def _worded(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        """The ways to fit a clause as it is worded."""

    def thing(self, asked: Phrase, link: Link, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        """The filler of a role, by any phrase for it."""
        pair, said = self.pair, link.target
        if known := fit.partner(asked):
            things = sameness.same_as(pair, known)
            wholes = (whole for thing in things for whole in sameness.wholes(pair, thing))
            yield from [fit] * (said in things or (not is_exact and said in wholes))
        elif said.is_clause:
            if asked.node is self._wh and asked.word == "what":
                yield fit.pairing(asked, said).giving(spans.as_written(said, pair.sentence))
            elif not (is_exact or said.is_denied) and said.word in derivations.verbs_of(asked):
                for clause in derivations.clauses_of(asked, said.word, is_transitive=True):
                    if not asked.modifiers:
                        yield from self._worded(clause, said, fit, is_exact=False)
        elif asked.node is self._wh:
            things = [*filter(None, (values.best_named(pair, said, fit), said, *said.same))]
            for other in [other for other in things if not fit.has(other)][:1]:
                found = list(self.noun(asked, other, fit, is_exact=is_exact))
                yield from found or self._earlier(asked, said, fit)
        elif pair.is_slot(asked) or not is_called_apart(asked, said, pair.asserted[0]):
            found = list(self._described_thing(asked, link, fit, is_exact=is_exact))
            for part in () if is_exact else self._members(asked, said):
                found += self.thing(asked, part, fit, is_exact=False)
            if self._wh and not (found or is_exact) and (whole := _sampled(pair, asked)):
                found += self.thing(whole, link, fit, is_exact=False)
            year = slots.year_of(said) if link.role in slots.AT_A_TIME and not is_exact else None
            found += [fit.pairing(asked, said)] * bool(year and year.word == asked.word)
            if not (found or is_exact or self._wh) and link.role in ("in", "at"):
                found += self._wider_place(asked, said, fit)
            yield from found or [*self._earlier(asked, said, fit)] or self._unsaid(asked, said, fit)

    def _unsaid(self, asked: Phrase, said: Phrase, fit: Fit) -> Iterator[Fit]:
        """A name, by a pronoun or a description whose referent the reader did not find."""
        referents = self.pair.referents
        is_bare = asked.is_name and not (asked.links or asked.modifiers)
        if is_bare and bridging.may_stand_for(said, asked.node) and not referents.name_of(said):
            has_other = referents.antecedent(said, is_presupposed=True) is not None
            has_other |= referents.has_rival(said)
            step = None if has_other else nouns.with_anchor(self.pair, asked.node, fit)
            yield from [step.pairing(asked, said)] if step else ()

    def _wider_place(self, asked: Phrase, said: Phrase, fit: Fit) -> Iterator[Fit]:
        """What is in the north of Spain is in Spain, and in Europe."""
        known, wanted = (senses.place(p.name) if p.is_name else None for p in (said, asked))
        is_inside = known and wanted and wanted.wholes[0] in known.wholes and not asked.modifiers
        # Many towns share their names.
        if is_inside and known and wanted and "continent" in wanted.kinds:
            assumption = f"{said.name} is the well-known one, in {asked.name}."
            is_large = {"city", "town", "state"}.isdisjoint(known.kinds) or "country" in known.kinds
            yield from [fit.pairing(asked, said).assuming(assumption)] * is_large
        is_part = said.word in _REGIONS or said.head_words[-1:] == ["region"]
        for link in said.links if slots.is_place(said) or is_part else ():
            if (link.role == "in" or (link.role == "of" and is_part)) and link.doubt <= MAX_DOUBT:
                yield from self.thing(asked, link._replace(role="in"), fit, is_exact=False)

    def _earlier(self, asked: Phrase, said: Phrase, fit: Fit) -> Iterator[Fit]:
        """By the phrase that a pronoun or a description points back to."""
        pair = self.pair
        is_open = said.is_pronoun or not pair.is_slot(asked) or said.determiner != "the"
        is_given = self._wh is not None and not pair.is_slot(asked)
        earlier = pair.referents.antecedent(said, is_presupposed=is_given) if is_open else None
        if earlier is None:
            return
        number, sentence, root, thing = earlier
        if not (self._wh or (said.is_pronoun and number == pair.referents.number)):
            return
        if number != pair.referents.number:
            asserted = assertions.asserted(root, for_wh=True)
            referents = pair.referents.in_sentence(number, root)
            pair = replace(pair, sentence=sentence, asserted=asserted, referents=referents)
            fit = fit._replace(cited=(*fit.cited, number))
        word, meant = spans.as_written(said, self.pair.sentence), spans.as_written(thing, sentence)
        step = fit.assuming(f"'{word}' means '{meant}'.")
        yield from type(self)(pair, self._steps).thing(asked, Link("", thing), step, is_exact=False)

    def _described_thing(
        self, asked: Phrase, link: Link, fit: Fit, *, is_exact: bool
    ) -> Iterator[Fit]:
        pair, said = self.pair, link.target
        is_copular = any(head.word == "be" and use is link for head, use in said.uses)
        others = [said, *sameness.in_apposition(pair, said)]
        others = others if is_copular or is_exact else sameness.same_as(pair, said)
        is_which = pair.is_slot(asked) and not amounts.is_asked(asked)
        named = values.best_named(pair, said, fit) if is_which else None
        if is_which and not is_exact:  # "Gases such as neon glow" says which gas glows.
            kinds = sameness.kinds_of(pair, said)
            others, named = [*others, *kinds], named or (said if kinds else None)
        for other in (other for other in others if not fit.has(other)):
            if named is None:
                yield from self.noun(asked, other, fit, is_exact=is_exact)
            elif not other.is_clause and (value := values.for_what(pair, "which", named, fit)):
                step = fit.pairing(asked, other)
                fits = self.described(_kind(asked), other, step, is_exact=is_exact, is_slot=True)
                yield from (more.giving(value) for more in fits)

    def _members(self, asked: Phrase, said: Phrase) -> list[Link]:
        """What is said of "birds such as wrens", or of "a group of wrens", is said of wrens."""
        if monotonicity.is_downward(said):
            return []
        is_one = said.word == "one" and not (
            asked.node.is_plural or monotonicity.is_definite(asked)
        )
        is_part = (said.word in _PARTS if self._wh else is_one) and not monotonicity.is_ranked(
            asked
        )
        is_part |= said.word in ("all", "both") and not (said.modifiers or said.links[1:])
        is_group = sameness.is_group(said) or (self._wh is not None and sameness.is_measure(said))
        is_group |= self._wh is not None and said.word in word_class("portions")
        # Who owns 2% of Dorn does not own Dorn.
        is_group &= not (said.node.kind is Kind.QUANTITY and any(p.is_name for p in said.all("of")))
        is_group &= all(map(monotonicity.can_go, said.modifiers))
        # But what is a series of novels is no novel.
        is_sort = said.word in self._classes["sorts"]
        is_group &= is_sort or not said.node.first("cop") or asked.node.is_plural
        labels = (*sameness.EXAMPLES, NAMELY, *["of"] * (is_part or is_group))
        links = [link for link in said.links if link.role in labels and link.doubt <= MAX_DOUBT]
        # "One of these: a passport or a licence" need not be a passport.
        is_given = self._wh is not None and not self.pair.is_slot(asked)
        return [o for o in links if is_given or o.joined != "or" or o.role in sameness.EXAMPLES]

    def noun(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        self._steps += 1
        if self._steps > MAX_STEPS or said.is_clause or asked.is_clause:
            return
        pair, fit = self.pair, fit.pairing(asked, said)
        if asked.node is self._wh:
            yield from self._anything(asked, said, fit)
        elif pair.is_slot(asked) and amounts.is_asked(asked):
            yield from amounts.fits(self, asked, said, fit, is_exact=is_exact)
        elif pair.is_slot(asked):
            noun = _kind(asked)
            for more in self.described(noun, said, fit, is_exact=is_exact, is_slot=True):
                yield from map(more.giving, values.for_which(pair, noun, said, more))
        elif is_exact and monotonicity.is_universal(said) and not monotonicity.is_universal(asked):
            return  # Who did not check all of them may have checked some.
        elif nouns.has_determiner(pair, asked, said):
            found = list(self.described(asked, said, fit, is_exact=is_exact))
            needs_all = is_exact or nouns.is_whole(pair, asked, said, is_slot=False)
            found = found or list(nouns.verbatim(pair, asked, said, fit, needs_all=needs_all))
            if self._wh and not found and (kind := _kind(asked)) is not asked:
                found += self.noun(kind, said, fit, is_exact=is_exact)
            yield from found

    def described(
        self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool, is_slot: bool = False
    ) -> Iterator[Fit]:
        """By the head, the modifiers, and the phrases after them."""
        pair = self.pair
        needs_all = is_exact or nouns.is_whole(pair, asked, said, is_slot=is_slot)
        step = nouns.with_words(pair, asked, said, fit, needs_all=needs_all, is_slot=is_slot)
        for other in (other for other in asked.same if not fit.partner(other)):
            if step:
                pairs = [(t, step.pairing(other, t)) for t in sameness.same_as(pair, said)]
                fits = (m for t, f in pairs for m in self.described(other, t, f, is_exact=False))
                step = next(fits, None)
        if step is None:
            return
        links = [link for link in asked.links if not nouns.is_before_noun(pair, link, said)]
        if self._wh:  # "On their backs" is on the backs.
            is_open = said.determiner in ("the", "a", "an") and not said.all("of")
            links = [o for o in links if not (is_open and o.target.node.tag == "PRP$")]
        if gap := next((o for o in links if nouns.asks_for_modifier(pair, o, asked, said)), None):
            links.remove(gap)
            step = step.giving(values.modifiers(pair, asked, said))
        topic = pair.referents.topic
        owners = (link for link in links if link.role in ("of", "in") and topic.is_it(link.target))
        implied = next(owners, None)
        if implied and topic.may_own(said, is_presupposed=self._wh is not None):
            links, step = [o for o in links if o is not implied], step.assuming(topic.assumption)
        for link in [o for o in links if o.role in ("of", "in") and self._wh and not o.is_main]:
            is_bare = not (link.target.links or link.target.modifiers)
            is_open = is_bare and bridging.is_unanchored(said)
            if is_open and (bridged := nouns.with_anchor(pair, link.target.node, step)):
                links, step = [o for o in links if o is not link], bridged
        is_ranked = monotonicity.is_ranked(asked)
        exact = needs_all and (is_ranked or not self._wh)
        for more in self.links(links, asked, said, step, is_exact=exact):
            listed = {o.role for o in said.links if o in more.used and o.joined and not is_ranked}
            if said.node.first("nummod") and any(
                o.joined and o not in more.used for o in said.links
            ):
                continue  # Of 40 shops in Kell and Tolm, fewer may be in Kell.
            left = (o for o in said.links if o not in more.used and nouns.restricts(pair, o))
            left = (o for o in left if not (o.joined == "and" and o.role in listed))
            left = (o for o in left if not _names_the_leader(o, asked))
            if self._wh and needs_all and not is_ranked and (home := _home(said, more)):
                left = (o for o in left if o is not home)
                everyone = spans.as_written(said, pair.sentence)
                more = more.assuming(f"The question is about '{everyone}'.")
            if all(not needs_all and deletions.can_leave(pair, o) for o in left):
                yield more

    def _anything(self, asked: Phrase, said: Phrase, fit: Fit) -> Iterator[Fit]:
        is_apt = {"when": slots.is_time, "where": slots.is_place}.get(asked.word)  # "since when"
        # "Kell is her city" does not say where Kell is.
        is_equated = any(head.word == "be" and use.role in UNMARKED for head, use in said.uses)
        is_bare = all(link.role == "of" for link in said.links) and said.node.kind is Kind.WORD
        if asked.word == "where" and is_equated and is_bare:
            return
        word = "what" if is_apt and is_apt(said) else asked.word
        value = values.for_what(self.pair, word, said, fit)
        for more in self.links(asked.links, asked, said, fit, is_exact=False) if value else ():
            yield more.giving(value or "")


def _home(noun: Phrase, fit: Fit) -> Link | None:
    """The body or the site whose rules a document gives: "visitors to the Calder plant"."""
    links = [link for link in noun.links if link not in fit.used]
    if len(links) != 1 or links[0].role not in ("of", "to") or not slots.may_be_someone(noun):
        return None
    words = (links[0].target.node, *links[0].target.modifiers)
    is_named = any(word.kind is Kind.NAME for word in words)
    is_land = links[0].target.is_name and links[0].target.node.mark != "ORG"
    return links[0] if is_named and not (is_land or links[0].joined) else None


def _kind(asked: Phrase) -> Phrase:
    """ "What kind of engine?" asks for an engine."""
    kinds = asked.all("of") if asked.word in english_model().classes["sorts"] else []
    if not kinds or len(asked.links) > 1:
        return asked
    words = [word for word in asked.modifiers if word.word not in ("what", "which", "other")]
    # "The commonest kind of engine" is the commonest engine.
    kind = kinds[0]
    longer = replace(kind, modifiers=[*words, *kind.modifiers], determiner=asked.determiner)
    return longer if words else kind


def _sampled(pair: Pair, asked: Phrase) -> Phrase | None:
    """One of the causes is a cause, and so is an example of a cause."""
    is_sample = asked.word in ("one", "some", "example") and not asked.modifiers
    is_plain = len(asked.links) == 1 and not pair.is_slot(asked)
    wholes = asked.all("of") if is_sample and is_plain else []
    return next((whole for whole in wholes if not monotonicity.is_ranked(whole)), None)


def _names_the_leader(link: Link, asked: Phrase) -> bool:
    """The second largest, after Kell, is the second largest. Not so the first after the war."""
    is_placed = any(
        word.word != "first" and monotonicity.is_ordinal(word) for word in asked.modifiers
    )
    is_graded = any(word.tag in ("JJS", "RBS") for word in asked.modifiers)
    is_time = slots.is_time(link.target) or derivations.is_event(link.target)
    return is_placed and is_graded and link.role in ("after", "behind") and not is_time
