"""The stages of the pipeline that need only the text in hand, and nothing that is stored.

So `read_all` can run them in other processes. pipeline.py has the stages between and after them.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from nelsp.executive.entities.marking import Marked, Naming, mark_form
from nelsp.executive.entities.titles import Title
from nelsp.executive.reading import fact_doubt, interpreting, plausibility
from nelsp.executive.reading.interpreting import Links, Meaning
from nelsp.executive.reading.local_rules import refuse_local_rules
from nelsp.executive.reading.skolemizing import Description, descriptions_in
from nelsp.language.reference.descriptions import with_owners
from nelsp.language.reference.discourse import Discourse, Resolved
from nelsp.language.reference.traits import Traits
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Entity, Formula, Variable
from nelsp.logic.vocabulary import Vocabulary
from nelsp.store.records import Mention, Style
from nelsp.translators.normal import normalised
from nelsp.translators.plain import to_first_order


@dataclass(frozen=True)
class Draft:
    """What a sentence states, with a placeholder for each name."""

    formula: Formula
    marked: Marked
    unnamed: tuple[Mention, ...]
    """One for each reference that could not be resolved."""
    descriptions: Mapping[Variable, Description]
    subject: Mention | None
    opener: Mention | None
    """The subject again, where it is what the title of an article names."""
    topic: Entity | None
    """What the article is known to be about."""
    gives_topic: bool
    """Its subject becomes the topic, if there is none."""
    usage: Mapping[str, Traits]
    is_likely: bool
    unclear: tuple[str, ...]

    def renumbered(self, things: Mapping[Entity, Entity]) -> "Draft":
        def moved(mention: Mention) -> Mention:
            return Mention(things[mention.entity], mention.name, mention.style)

        fresh = frozenset(things[entity] for entity in self.marked.fresh)
        return replace(
            self,
            formula=f.substitute(self.formula, things),
            marked=Marked(tuple(map(moved, self.marked.mentions)), fresh),
            unnamed=tuple(map(moved, self.unnamed)),
            subject=self.subject and moved(self.subject),
            opener=self.opener and moved(self.opener),
            topic=self.topic and things[self.topic],
        )


class Linked(NamedTuple):
    """A draft with its entities."""

    meaning: Meaning
    links: Links
    introduced: dict[Variable, Entity]


class Drafter:
    """Follows the discourse of one text."""

    def __init__(
        self,
        title: str | None,
        vocabulary: Vocabulary,
        names: Naming,
        is_doubted: Callable[[str], bool],
    ) -> None:
        """`is_doubted` tells whether facts of a sentence may be withheld."""
        self.title = Title.of(title) if title else None
        """Only an article of an encyclopedia has one."""
        self.discourse = Discourse(title=self.title.name if self.title else None)
        self._vocabulary, self._names, self._is_doubted = vocabulary, names, is_doubted
        self._position = self._line = 0
        self._last: tuple[Resolved, Form] | None = None

    def arrive(self, position: int, line: int, column: int) -> None:
        """At the next sentence, whose position counts from 1. Nothing refers back across a gap."""
        if position > self._position + 1:
            self.discourse.lose_track()
        if self.title and column == 1 and line > self._line + 1 > 1:
            self.discourse.start_paragraph()
        self._position, self._line = position, line

    def pass_over(self, text: str) -> None:
        interpreting.pass_over(self.discourse, text, self.title, opening=self._position == 1)

    def draft(self, parsed: Form, text: str, stored: list[Mention]) -> Draft:
        title, discourse, opening = self.title, self.discourse, self._position == 1

        # 3. Resolve pronouns, short names and definite descriptions.
        form = title.applied(parsed) if title and opening else parsed
        form = with_owners(form, text, self._vocabulary)
        resolved, unnamed = interpreting.resolve_references(
            form, text, discourse, self._vocabulary, self._names, stored
        )

        # 4. Put a placeholder entity in the place of each name.
        form, marked = mark_form(resolved.form, self._names, lambda _: [], asking=False)

        # 5. Spell out times, amounts and modal verbs, and translate to first-order logic.
        normal = normalised(form, self._vocabulary, marked.names, asks=False)
        formula = interpreting.as_statement(to_first_order(normal, self._vocabulary))
        interpreting.refuse_if_mostly_unread(formula)
        if title:
            plausibility.refuse_if_bound_to_context(formula)
        if title and not opening:  # The opening sentence may word its kind otherwise.
            refuse_local_rules(formula, title.name, marked.names)
        descriptions = descriptions_in(form, formula)
        if text and self._is_doubted(text):
            facts = fact_doubt.weighed_facts(
                formula, resolved, marked.names, in_article=bool(title)
            )
            formula = fact_doubt.without_doubtful(formula, facts, in_article=bool(title))

        self._last, subject = (resolved, form), interpreting.subject_mention(form, marked)
        is_first = opening or bool(title and title.style is Style.TITLE and not discourse.topic)
        return Draft(
            formula,
            marked,
            unnamed,
            descriptions,
            subject,
            interpreting.title_mention(subject, title) if is_first else None,
            discourse.topic,
            bool(title and subject and (opening or subject.name == title.name)),
            interpreting.name_usage(resolved) if text and not title else {},
            parsed.has("hedge"),
            resolved.unclear,
        )

    def remember(self, draft: Draft, linked: Linked, kinds: Iterable[str]) -> None:
        """Stage 8, for the last draft. `kinds` are those that it implies of its subject."""
        assert self._last
        resolved, form = self._last
        title, discourse, subject = self.title, self.discourse, draft.subject
        interpreting.remember(discourse, resolved, form, *linked)
        discourse.unidentified.update(mention.entity for mention in draft.unnamed)
        if title and subject and draft.gives_topic:
            topic = linked.links[subject.entity]
            interpreting.set_topic(discourse, topic, subject.name, title, kinds)
        elif title and self._position == 1 and title.is_name_in(resolved.text):
            discourse.topic_name = title.name  # "It" still means what the title names.
