"""The stages that take a sentence into the theory, in order.

`read`, `study` and `read_all` all come this way. A stage that rejects a sentence raises
`NotUnderstood`, with the reason that the user is shown.

    text -> parses -> logical form -> formula -> formula about known entities -> theory
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from nelsp.executive.entities.marking import mark_form, mark_formula
from nelsp.executive.entities.namesakes import Context
from nelsp.executive.entities.titles import Title
from nelsp.executive.reading import interpreting, plausibility
from nelsp.executive.reading.credence import credible
from nelsp.executive.reading.interpreting import Meaning
from nelsp.executive.reading.parsing import Parser
from nelsp.executive.reading.skolemizing import skolemize, unique_referent
from nelsp.executive.workspace.memory import Memory
from nelsp.language.parsing.parser import Parse
from nelsp.language.reference.discourse import Discourse
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Formula, Which
from nelsp.reasoning.consistency import Consistency, Finding
from nelsp.store.records import Mention, SourceKind, SourceRecord, Style
from nelsp.translators.normal import normalised
from nelsp.translators.plain import to_first_order
from nelsp.translators.prolog.facts import is_prolog_file


def credible_parses(sentence: str, parser: Parser, *, in_article: bool) -> Iterator[Parse]:
    """The stages that change nothing, so that `read_all` can run them in other processes.

    The parses come best first, and each is searched for only when it is asked for.
    """
    # 1. Parse.
    parses = parser.parses(sentence, fallbacks=True)
    # 2. Drop the parses that are too likely to be wrong.
    yield from credible(sentence, parses, in_article=in_article)


class Pipeline:
    """The later stages, for the sentences of one source. It hands each stage what that needs."""

    def __init__(self, memory: Memory, source: SourceRecord) -> None:
        self._theory, self._consistency = memory.theory, memory.consistency
        self._names, self._resolver = memory.names, memory.resolver
        self._namesakes = memory.resolver.namesakes
        self._referent = partial(unique_referent, self._theory, self._namesakes, memory.has_name)
        self._source = source
        self.title = Title.of(source.title) if source.title else None
        """Only an article of an encyclopedia has one."""
        self.discourse = Discourse(title=self.title.name if self.title else None)

    def interpret(
        self, parsed: Form, text: str = "", *, opening: bool = False, stored: Sequence[Mention] = ()
    ) -> Meaning:
        """The formula that a logical form states, given the sentences before it.

        `text` is its sentence, if it has one. `opening` marks the first sentence of the source.
        `stored` holds the mentions of a sentence that was read before, whose names then keep the
        entities that they had.
        """
        title, discourse, names = self.title, self.discourse, self._names
        vocabulary, namesakes, unused = self._theory.vocabulary, self._namesakes, list(stored)

        # 3. Resolve pronouns, short names and definite descriptions.
        form = title.applied(parsed) if title and opening else parsed
        resolved, unnamed = interpreting.resolve_references(
            form, text, discourse, vocabulary, names, unused
        )

        # 4. Put a placeholder entity in the place of each name.
        form, marked = mark_form(resolved.form, names, self._resolver.bearers_of, asking=False)

        # 5. Spell out times, amounts and modal verbs, and translate to first-order logic.
        mentions = (*marked.mentions, *unnamed)
        normal = normalised(form, vocabulary, marked.names, asks=False)
        formula = interpreting.as_statement(to_first_order(normal, vocabulary), mentions, names)
        interpreting.refuse_if_mostly_unread(formula)
        if title:
            plausibility.refuse_if_bound_to_context(formula)

        # 6. Link each name to an entity: a known one, or a new one.
        subject = interpreting.subject_mention(form, marked)
        is_first = opening or bool(title and title.style is Style.TITLE and not discourse.topic)
        opener = interpreting.title_mention(subject, title) if is_first else None
        if stored:
            links = interpreting.stored_links(marked, unused)
        else:
            usage = interpreting.name_usage(resolved) if text and not title else {}
            context = Context(self._source.id, discourse.topic, title, opener, usage=usage)
            links = self._resolver.resolve(formula, marked, context)
            if title:
                plausibility.refuse_if_it_merges(formula, marked, links, namesakes)
        meaning = interpreting.linked(formula, marked, links, opener)
        mentions = (*meaning.mentions, *unnamed)
        meaning = Meaning(meaning.formula, mentions, (), parsed.has("hedge"), resolved.unclear)
        if self._source.kind is not SourceKind.TEXT:
            return meaning

        # 7. Give an entity to each thing that is only said to exist, such as "a dog".
        meaning, introduced = skolemize(meaning, form, names, self._referent, unused)

        # 8. Remember what later sentences can refer to.
        interpreting.remember(discourse, resolved, form, meaning, links, introduced)
        discourse.unidentified.update(mention.entity for mention in unnamed)
        about = links[subject.entity] if subject else None
        if title and subject and about and (opening or subject.name == title.name):
            kinds = namesakes.said(about, meaning.formula).kinds
            interpreting.set_topic(discourse, about, subject.name, title, kinds)
        elif title and opening and title.name[1:] != title.name[1:].lower():
            discourse.topic_name = title.name  # "It" still means what the title names.

        # 9. Drop what an article says of well-known things only in passing.
        if title:
            kept = plausibility.without_asides(meaning.formula, discourse.topic, about, namesakes)
            meaning = replace(meaning, formula=kept)
        return meaning

    def admit(self, meaning: Meaning, number: int) -> Finding:
        # 10. Add the formula to the theory, unless it contradicts it or is only said to be likely.
        if meaning.is_likely:
            return Finding(Consistency.CONSISTENT)
        return self._consistency.admit(number, meaning.formula)

    def interpret_formula(self, given: Formula | Which) -> Meaning:
        """A statement that was written in first-order logic only needs its names linked."""
        marked_formula, marked = mark_formula(given, self._names)
        formula = interpreting.as_statement(marked_formula, marked.mentions, self._names)
        context = Context(self._source.id, is_prolog=is_prolog_file(self._source.name))
        links = self._resolver.resolve(formula, marked, context)
        return interpreting.linked(formula, marked, links)
