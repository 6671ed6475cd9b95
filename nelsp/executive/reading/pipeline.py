"""The stages that take a sentence into the theory, in order.

`read`, `study` and `read_all` all come this way. A stage that rejects a sentence raises
`NotUnderstood`, with the reason that the user is shown.

    text -> parses -> logical form -> formula -> formula about known entities -> theory
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from nelsp.executive.entities.marking import mark_formula
from nelsp.executive.entities.namesakes import Context
from nelsp.executive.reading import interpreting, plausibility
from nelsp.executive.reading.credence import credible
from nelsp.executive.reading.drafting import Draft, Drafter, Linked
from nelsp.executive.reading.homes import with_homes
from nelsp.executive.reading.interpreting import Meaning
from nelsp.executive.reading.parsing import Parser
from nelsp.executive.reading.partners import with_partners
from nelsp.executive.reading.skolemizing import skolemize, unique_referent
from nelsp.executive.workspace.memory import Memory
from nelsp.language.parsing.parser import Parse
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Formula, Which
from nelsp.reasoning.consistency import Consistency, Finding
from nelsp.store.records import Mention, SourceKind, SourceRecord
from nelsp.translators.prolog.facts import is_prolog_file


def credible_parses(sentence: str, parser: Parser, *, in_article: bool) -> Iterator[Parse]:
    """The parses come best first, and each is searched for only when it is asked for."""
    # 1. Parse.
    parses = parser.parses(sentence, fallbacks=True, wary=in_article)
    # 2. Drop the parses that are too likely to be wrong.
    yield from credible(sentence, parses, in_article=in_article)


class Pipeline:
    """The later stages, for the sentences of one source. It hands each stage what that needs."""

    def __init__(
        self,
        memory: Memory,
        source: SourceRecord,
        is_doubted: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """`is_doubted` tells whether facts of a sentence may be withheld."""
        self._theory, self._consistency = memory.theory, memory.consistency
        self._names, self._resolver = memory.names, memory.resolver
        self._namesakes = memory.resolver.namesakes
        self._referent = partial(unique_referent, self._theory, self._namesakes, memory.has_name)
        self._source = source
        self.drafter = Drafter(source.title, self._theory.vocabulary, self._names, is_doubted)

    def interpret(self, parsed: Form, text: str = "", stored: Sequence[Mention] = ()) -> Meaning:
        """The formula that a logical form states, given the sentences before it.

        `text` is its sentence, if it has one. `stored` holds the mentions of a sentence that was
        read before, whose names then keep the entities that they had.
        """
        # 3 to 5. Resolve references, mark names and translate.
        unused = list(stored)
        draft = self.drafter.draft(parsed, text, unused)
        linked = self.link(draft, unused if stored else None)
        if self._source.kind is not SourceKind.TEXT:
            return linked.meaning

        # 8. Remember what later sentences can refer to.
        about = linked.links[draft.subject.entity] if draft.subject and draft.gives_topic else None
        kinds = self._namesakes.said(about, linked.meaning.formula).kinds if about else ()
        self.drafter.remember(draft, linked, kinds)
        return self.without_asides(draft, linked)

    def link(self, draft: Draft, stored: list[Mention] | None = None) -> Linked:
        formula, marked, title = draft.formula, draft.marked, self.drafter.title
        mentions = (*marked.mentions, *draft.unnamed)
        interpreting.refuse_unknown_entities(formula, mentions, self._names)

        # 6. Link each name to an entity: a known one, or a new one.
        if stored is not None:
            links = interpreting.stored_links(marked, stored)
        else:
            context = Context(self._source.id, draft.topic, title, draft.opener, usage=draft.usage)
            links = self._resolver.resolve(formula, marked, context)
            if title:
                plausibility.refuse_if_it_merges(formula, marked, links, self._namesakes)
        meaning = interpreting.linked(formula, marked, links, draft.opener)
        mentions = (*meaning.mentions, *draft.unnamed)
        meaning = Meaning(meaning.formula, mentions, (), draft.is_likely, draft.unclear)
        if self._source.kind is not SourceKind.TEXT:
            return Linked(meaning, links, {})

        # 7. Give an entity to each thing that is only said to exist, such as "a dog".
        meaning, introduced = skolemize(
            meaning, draft.descriptions, self._names, self._referent, stored or []
        )
        formula = with_partners(with_homes(meaning, self._names, self._namesakes))
        return Linked(replace(meaning, formula=formula), links, introduced)

    def without_asides(self, draft: Draft, linked: Linked) -> Meaning:
        # 9. Drop what an article says of well-known things only in passing.
        if not self.drafter.title:
            return linked.meaning
        about = linked.links[draft.subject.entity] if draft.subject else None
        topic = draft.topic or (about if draft.gives_topic else None)
        kept = plausibility.without_asides(linked.meaning.formula, topic, about, self._namesakes)
        return replace(linked.meaning, formula=kept)

    def admit(self, meaning: Meaning, number: int) -> Finding:
        # 10. Add the formula to the theory, unless it contradicts it or is only said to be likely.
        if meaning.is_likely:
            return Finding(Consistency.CONSISTENT)
        return self._consistency.admit(number, meaning.formula)

    def interpret_formula(self, given: Formula | Which) -> Meaning:
        """A statement that was written in first-order logic only needs its names linked."""
        marked_formula, marked = mark_formula(given, self._names)
        formula = interpreting.as_statement(marked_formula)
        interpreting.refuse_unknown_entities(formula, marked.mentions, self._names)
        context = Context(
            self._source.id, is_prolog=is_prolog_file(self._source.name), is_formula=True
        )
        links = self._resolver.resolve(formula, marked, context)
        return interpreting.linked(formula, marked, links)
