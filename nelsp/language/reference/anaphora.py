"""Resolves pronouns and definite descriptions, within a sentence and from those before it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from nelsp.errors import NotUnderstood
from nelsp.language.reference.ages import with_ages
from nelsp.language.reference.context import (
    Context,
    has_name,
    traits_with_number,
    unclear_reference,
)
from nelsp.language.reference.dates import with_years
from nelsp.language.reference.definites import described, is_topical_kind
from nelsp.language.reference.descriptions import (
    is_name,
    name_of,
    titled,
    with_compound_sense,
    with_nouns,
    with_owner_described,
    with_participles,
    with_post_sense,
    with_restricted_sense,
    words_of,
)
from nelsp.language.reference.discourse import Discourse, Reference, Resolved, main_clause
from nelsp.language.reference.likenesses import with_likenesses
from nelsp.language.reference.offices import with_offices
from nelsp.language.reference.pronouns import Place
from nelsp.language.reference.recall import long_named, termed
from nelsp.language.reference.salience import Rank, candidates_in, plural_nouns
from nelsp.language.reference.short_names import mark_of
from nelsp.language.reference.sorts import ANY, PERSON, Sort, name_sort, noun_sort
from nelsp.language.reference.traits import NO_TRAITS, Traits, referent_of, subject_of
from nelsp.logic.forms import Edge, Form, Index, Target
from nelsp.logic.formulas import Constant, Entity, Symbol, Variable
from nelsp.logic.vocabulary import Vocabulary

_OBJECT_CONTROL = frozenset(
    """allow permit enable force cause lead compel persuade ask order require prevent help expect
    want urge tell""".split()  # noqa: SIM905
)
"""The object of one of these is the subject of the clause after it."""
_CONSEQUENCE_VERBS = frozenset(
    """cause lead result contribute allow enable force prompt make mean help prevent suggest imply
    increase reduce""".split()  # noqa: SIM905
)
"""Before one of these, "this" is what the last sentence said."""
_STEADS = ("place", "stead", "behalf")
WEATHER = ("rain", "snow", "drizzle", "thunder")
EXPENSES = ("take", "cost")


def resolve(
    form: Form,
    discourse: Discourse,
    vocabulary: Vocabulary,
    known: Callable[[str], bool],
    *,
    text: str = "",
    unnamed: Callable[[str], Entity] | None = None,
) -> Resolved:
    """Replaces pronouns, short names and definite descriptions by what they refer to.

    `known` tells whether a description such as "the cat" may stand as a name. `text` is the
    sentence, which shows the number of its nouns. `unnamed` gives a new thing for a reference
    that is unclear. Without it, such a reference raises `NotUnderstood`.
    """
    form = with_ages(with_likenesses(with_offices(form, discourse.title)))
    form, year = with_years(form, discourse.year if text else None)
    plurals = plural_nouns(form, text)
    context_for = partial(Context, form, text, discourse, vocabulary, known, plurals, unnamed)
    resolution = _Resolution(context_for(), text)
    resolved = resolution.clause(form)
    if unnamed and (word := resolution.contradicted_word(resolved)):
        resolution = _Resolution(context_for(), text, unclear_word=word)
        resolved = resolution.clause(form)
    traits = traits_with_number(resolved, text, plurals)
    for thing, word in resolution.pronominal.items():
        traits[thing] = traits.get(thing, NO_TRAITS) | Traits(pronoun=word)
    for thing in (*resolution.bodies, *_bodies_in_roles(traits, text)):
        traits[thing] = traits.get(thing, NO_TRAITS) | Traits(usage=Sort.GROUP)
    for thing in [*_surnames(traits, text)]:
        traits[thing] |= Traits(is_surname=True)
    # "These animals" may mean one genus, and is still a plural.
    several = {thing for thing, reference in resolution.references if reference.word in plurals}
    candidates = (
        replace(
            c,
            traits=traits.get(c.referent, NO_TRAITS),
            is_plural=c.is_plural or c.referent in several,
        )
        if c.referent
        else c
        for c in candidates_in(resolved, plurals, resolution.pronominal, vocabulary.attributes)
    )
    unclear = tuple(dict.fromkeys(resolution.context.unclear))
    references = tuple(resolution.references)
    return Resolved(resolved, traits, tuple(candidates), unclear, year, text, references)


def _bodies_in_roles(traits: Mapping[Target, Traits], text: str) -> Iterator[Target]:
    """A member, an owner or an exporter is a person by its noun, but may be a firm or a country."""
    for thing, own in traits.items():
        names = (n for n in own.names if name_sort(n) == ANY and n in text)
        if own.nouns and own.sort == PERSON and any(mark_of(n, text) != "PER" for n in names):
            yield thing


def _surnames(traits: Mapping[Target, Traits], text: str) -> Iterator[Target]:
    """The things of which nothing but the model of syntax says that they are people."""
    for thing, own in traits.items():
        is_open = not own.nouns and own.usage & PERSON and own.sort not in PERSON
        names = (n for n in own.names if is_open and n.isalpha() and n.istitle() and n in text)
        if any(mark_of(name, text) == "PER" for name in names):
            yield thing


class _Resolution:
    """One walk over a sentence's form, in the order of its words."""

    def __init__(self, context: Context, text: str, unclear_word: str = "") -> None:
        """`unclear_word` is a pronoun or a noun that is not to be resolved."""
        self.unclear_word = unclear_word
        self.context, self.pronouns, self.text = context, context.pronouns, text
        self.discourse, self.vocabulary = context.discourse, context.vocabulary
        self.open: list[Variable] = []
        """The nodes that enclose the one in hand."""
        self.new_indices: list[Variable] = []
        self.pronominal: dict[Target, str] = {}
        """The pronoun that stands for each thing."""
        self.references: list[tuple[Target, Reference]] = []
        self.bodies: list[Target] = []
        """The surnames that stand for organisations."""
        self.opening = _opening_clause(context.form, text)
        """A clause of time that stands before its main clause."""

    def contradicted_word(self, resolved: Form) -> str:
        """After "Ann was taught by Bo", "She died, leaving it all to Ann" is not about Ann.

        Returns the first pronoun or noun, if the sentence goes on to call its thing otherwise.
        """
        subject = subject_of(main_clause(self.context.form))
        is_open = isinstance(subject, Form) and not (is_name(subject) or subject.has("of"))
        if not (is_open and self.references and self.context.subjects):
            return ""
        (thing, first), *later = self.references
        # Not so in "Because he left, Bo missed it".
        is_first = self.text.lower().startswith((f"{first.word} ", "the "))
        if referent_of(self.context.subjects[0]) != thing or not is_first:
            return ""
        if first.sort != "description" and not (first.sort in ("he", "it") and first.rivals):
            return ""
        is_again = any(
            other == thing and own.sort in ("description", "short name") and own.word != first.word
            for other, own in later
        )
        edges = (e for node in resolved.nodes() for e in node.edges if e.label != "quality")
        names = (e.target for e in edges if isinstance(e.target, Constant) and e.label != "named")
        is_again |= any(self.pronouns.known(name) == thing for name in names)
        return first.word if is_again else ""

    def clause(self, node: Form, subject: Target | None = None) -> Form:
        outer, self.new_indices = self.new_indices, []
        edges: list[Edge] = []
        first = subject_of(node) if node.has("arg1") or not (subject or self.open) else None
        is_copula = node.concept() == "be"
        openings = (t for t in node.targets("time") if t is self.opening)
        opening = next((self.time(t, Place(node, "time")) for t in openings), None)
        for edge in node.edges:
            target, place = edge.target, Place(node, edge.label, subject)
            if target is first and edge.label in ("arg1", "arg2"):
                equated = is_copula and is_name(node.target("arg2"))
                place, first = replace(place, subject=None), None
                target = subject = self.phrase(target, place, Rank.SUBJECT, equated=equated)
                self.context.subjects.append(subject)
            elif edge.label in ("if", "then", "and", "or", "content") and isinstance(target, Form):
                doer = next((e.target for e in edges if e.label == "arg2"), None)
                if edge.label == "content" and doer and node.concept() in _OBJECT_CONTROL:
                    target = self.said_of(doer, target, "arg1")
                else:
                    target = self.clause(target, subject)
                if edge.label == "content":
                    self.pronouns.leave(target)
            elif edge.label == "arg2" and is_copula:
                target = self.phrase(target, replace(place, is_complement=True), None)
            elif edge.label in ("time", "since", "until"):  # No pronoun means a date.
                target = opening if opening and target is self.opening else self.time(target, place)
            else:
                rank = Rank.OBJECT if edge.label == "arg2" else Rank.OTHER
                target = self.phrase(target, place, rank)
            edges.append(replace(edge, target=target))
        indices = (*(Index((variable,)) for variable in self.new_indices), *node.indices)
        self.new_indices = outer
        return replace(node, edges=tuple(edges), indices=indices)

    def time(self, target: Target, place: Place) -> Target:
        """ "Before she left" and "until her death" have references of their own."""
        if not isinstance(target, Form):
            return target
        if target.has("pronoun"):
            return self.phrase(target, replace(place, label="of"), None)
        clause = target.target("such")
        return target.map_targets(
            lambda t: self.clause(t) if t is clause and isinstance(t, Form) else self.time(t, place)
        )

    def phrase(
        self, target: Target, place: Place, rank: Rank | None, *, equated: bool = False
    ) -> Target:
        """A phrase with no `rank` only says more of another, so no pronoun means it."""
        word = target.concept("pronoun") if isinstance(target, Form) else None
        if isinstance(target, Form) and word:
            target = self.pronoun(word, place, target)
        else:
            target = self.lengthened(target, place, subject=rank is Rank.SUBJECT)
            if isinstance(target, Form):
                target = self.noun_phrase(target, place, rank, equated=equated)
        if rank is not None:
            self.pronouns.note(target, place, rank, is_pronoun=bool(word))
        return target

    def noun_phrase(
        self, target: Form, place: Place, rank: Rank | None, *, equated: bool = False
    ) -> Target:
        subject, target = rank is Rank.SUBJECT, with_owner_described(target, self.vocabulary)
        # Asked for, "the neighboring state of Ohio" is not Ohio.
        is_owned = self.context.asks and target.has("privative")
        # Nor is Ohio meant in "Kell is the principal city of Ohio".
        is_said = place.is_complement and place.label == "arg2" and has_name(place.subject)
        is_owned |= is_said and target.has("of") and target.has("quality")
        node = with_nouns(target, self.vocabulary)
        node = node if is_owned else titled(node, self.vocabulary)
        if subject and is_topical_kind(self.context, node):
            self.new_indices.append(node.variable)
            node = replace(node.without("det").adding(Edge("det", Symbol("generic"))), raised=0)
        if node.concept("det") == "the" and not node.has("name", "entity"):
            meant = described(self.context, node, place, subject, equated)
            if words_of(node)[-1:] == [self.unclear_word]:
                reason = unclear_reference(f"the {self.unclear_word}")
                return self.context.stand_in(self.unclear_word, reason)
            if not isinstance(meant, Form):
                self.references.append((meant, Reference(words_of(node)[-1], "description")))
                return meant
            node = meant
        self.open.append(node.variable)
        edges = []
        for edge in node.edges:
            inner = edge.target
            is_complement = place.is_complement and place.label == "arg2"
            # The clause of "Who is the manager?" hangs from the thing that is asked for.
            is_complement |= self.context.asks and node.concept() == "be" and edge.label == "arg2"
            # Nobody is elected in her own place.
            is_complement |= place.label in ("in", "on") and node.concept() in _STEADS
            within = replace(place, label=edge.label, is_complement=is_complement)
            if isinstance(inner, Form) and (edge.label.endswith("_of") or edge.label == "such"):
                inner = self.relative(node, edge.label, inner, place)
            elif edge.label == "member":
                # Nothing after a list picks one member out of it.
                outside = list(self.context.others)
                inner = self.phrase(inner, within, None)
                self.pronouns.note_member(node, inner, within)
                self.context.others = outside
            elif edge.label == "same" and isinstance(inner, Form) and not inner.has("pronoun"):
                self.context.apposed[inner.variable] = node
                inner = self.noun_phrase(inner, place, Rank.SUBJECT if subject else None)
            elif edge.label in ("same", "set"):
                inner = self.phrase(inner, within, None)
            elif edge.label not in ("name", "named", "quality", "entity"):
                is_owner = subject and edge.label == "of" and not self.is_post(node)
                inner = self.phrase(inner, within, Rank.OWNER if is_owner else Rank.OTHER)
            edges.append(replace(edge, target=inner))
        self.open.pop()
        self.pronouns.close_list(node)
        if node.has("top", "bottom") and node.concept() in self.vocabulary.kinds:
            # The largest city of Peru is the largest city in Peru.
            edges = [replace(e, label="in") if e.label == "of" else e for e in edges]
        elif node.concept() in self.vocabulary.attributes and not node.has("of", "top", "bottom"):
            # The population in Peru is its population.
            is_definite = node.concept("det") == "the" and len(node.targets("in")) == 1
            edges = [
                replace(e, label="of") if e.label == "in" and is_definite else e for e in edges
            ]
        node = replace(node, edges=tuple(_with_known_thing(edges)))
        # A name needs no raising: it is outside every scope.
        node = replace(node, raised=0) if node.has("name", "entity") else node
        node = with_restricted_sense(with_participles(node), self.vocabulary)
        node = with_post_sense(with_compound_sense(node))
        self.context.others.append(node)
        return node

    def is_post(self, noun: Form) -> bool:
        """Dorn is no rival for "he" after "Tom Lund, the founder of Dorn"."""
        is_apposed = is_name(self.context.apposed.get(noun.variable))
        return is_apposed and bool(noun_sort(noun.concept() or "") & PERSON)

    def relative(self, head: Form, label: str, clause: Form, place: Place) -> Form:
        if label not in ("arg1_of", "arg2_of") or (label == "arg2_of" and clause.has("arg1")):
            return self.clause(clause)
        # "Kell is a town that is known for its port": the town is Kell.
        if place.label == "arg2" and place.is_complement and place.subject:
            return self.clause(clause, place.subject)
        head = self.context.apposed.get(head.variable, head)
        resolved = self.said_of(head, clause, label)
        self.pronouns.forget(head)
        return resolved

    def said_of(self, thing: Target, clause: Form, label: str) -> Form:
        """A clause whose subject stands outside it: "forced Dorn to close its mill"."""
        self.pronouns.note(thing, Place(clause, label), Rank.SUBJECT)
        return self.clause(clause, thing if is_name(thing) else referent_of(thing))

    def pronoun(self, word: str, place: Place, node: Form) -> Target:
        if word == "here":
            if here := self.discourse.topic or self.discourse.focus:
                return here
            return self.context.stand_in("place", "it is unclear from where the direction is taken")
        if word == "we":
            reason = "it is unclear who is speaking"
            if self.discourse.title:  # An article has no speaker.
                raise NotUnderstood(reason)
            return self.context.stand_in("person", reason)
        if word == "self":
            if place.subject is None:
                raise NotUnderstood("it is unclear what a reflexive pronoun refers to")
            return referent_of(place.subject)
        if word == "this":
            is_cause = place.label == "arg1" and place.clause.concept() in _CONSEQUENCE_VERBS
            if (
                is_cause
                and not (self.context.subjects or self.context.others)
                and self.discourse.statement
            ):
                return Symbol(self.discourse.statement)
            thing = self.context.stand_in("thing", unclear_reference(word))
            self.references.append((thing, Reference(word, "stand-in")))
            return thing
        if word == "it" and subject_of(place.clause) is node and place.clause.concept() in WEATHER:
            return Symbol("weather")
        is_empty = word == "it" and _is_empty_subject(node, place.clause)
        meant = (
            None
            if is_empty or word == self.unclear_word
            else self.pronouns.meaning(word, place, self.open)
        )
        enclosing = [v for v in self.open if v != place.subject]
        if self.context.asks and enclosing and place.label != "of":
            # "Which state has the most rivers running through it?"
            meant = meant if isinstance(meant, Variable | Constant) else enclosing[-1]
        if self.context.is_question and not is_empty and not self.pronouns.is_within(meant):
            meant = self.pronouns.protagonist(word) or meant
        if self.context.is_question and meant is None and not is_empty:
            meant = self.pronouns.first_subject(word, place)
        if word in ("he", "she") and meant and self.context.is_hardly_a_person(meant):
            meant = None
        if meant is None or meant in self.discourse.unidentified:
            if self.pronouns.may_be_bound(word):
                raise NotUnderstood(unclear_reference(word))
            noun = "person" if word in ("he", "she") else "thing"
            meant = self.context.stand_in(noun, unclear_reference(word), meant)
            self.references.append((meant, Reference(word, "stand-in")))
        else:
            self.references.append((referent_of(meant), self.pronouns.choice(word, place, meant)))
        if isinstance(meant, Form):
            self.new_indices.append(meant.variable)
        self.pronouns.meant[word] = referent_of(meant)
        self.pronominal[referent_of(meant)] = word
        return meant

    def is_eponym(self, name: str, used: Traits, bearer: Target) -> bool:
        """Whether a person's surname is that of a firm here, as "Disney" may be."""
        discourse, known = self.discourse, self.discourse.traits.get(bearer, NO_TRAITS)
        is_surname = known.sort & PERSON and any(n.endswith(f" {name}") for n in known.names)
        is_sure = used.usage in PERSON or discourse.title or discourse.protagonist([bearer])
        return bool(is_surname and self.text and not is_sure) and mark_of(name, self.text) == "ORG"

    def lengthened(self, target: Target, place: Place, *, subject: bool) -> Target:
        """For a surname, initials or the like, the thing that the text has named in full."""
        name, node = name_of(target), target if isinstance(target, Form) else None
        if not name or (node and node.has("in", "named")):
            return target
        if node and node.has("det") and not name.isupper():
            thing = termed(self.discourse, name)  # "The Hudson" is not Henry Hudson.
        else:
            used = self.context.traits.get(referent_of(target), NO_TRAITS)
            thing = long_named(self.discourse, name, used, is_subject=subject)
            if thing and self.is_eponym(name, used, thing):
                self.bodies.append(referent_of(target))
                return target
        is_subject = place.subject and self.pronouns.known(place.subject) == thing
        if not thing or (is_subject and place.label != "of"):
            return target  # "Henry Ford joined Ford." But Ann Lee may prove Lee's law.
        self.references.append((thing, Reference(name, "short name")))
        return node.without("name", "det").adding(Edge("entity", thing)) if node else thing


def _with_known_thing(edges: list[Edge]) -> list[Edge]:
    """A remark on a known thing holds outside every scope: "could sign the lease, which ended"."""
    if len(edges) < 2 or edges[0].label != "same":
        return edges
    first, *remarks = edges
    if not all(edge.label in ("arg1_of", "arg2_of", "such") for edge in remarks):
        return edges
    if isinstance(first.target, Entity):
        return [Edge("entity", first.target), *remarks]
    is_known = isinstance(first.target, Form) and first.target.has("name")
    return [*first.target.edges, *remarks] if isinstance(first.target, Form) and is_known else edges


def _opening_clause(form: Form, text: str) -> Target | None:
    """In "After Ann left, she wrote", the pronoun comes after the name."""
    for clause in form.nodes():
        time, subject = clause.target("time"), subject_of(clause)
        words = time.concept("value") if isinstance(time, Form) else None
        is_first = words and any(t.startswith(words) for t in (text, text.partition(" ")[2]))
        if (
            is_first
            and isinstance(subject, Form)
            and any(n.has("pronoun") for n in subject.nodes())
        ):
            return time
    return None


def _is_empty_subject(pronoun: Form, clause: Form) -> bool:
    """As in "it is said that Ann sings" and "it takes an hour to walk there"."""
    if subject_of(clause) is not pronoun:
        return False
    complement = clause.target("arg2") if clause.concept() == "be" else clause
    content = complement.target("content") if isinstance(complement, Form) else None
    if clause.concept() in EXPENSES and content is not None:
        return True
    is_extraposed = isinstance(content, Form) and content.has("arg1")
    is_active = clause.concept() != "be" and clause.target("arg1") is pronoun
    return is_extraposed and not is_active
