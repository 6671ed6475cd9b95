"""Resolves pronouns and definite descriptions, within a sentence and from those before it."""

import re
from collections.abc import Callable
from dataclasses import replace

from nelsp.errors import NotUnderstood
from nelsp.language.reference.descriptions import WORD_LABELS, is_name, name_of, titled, words_of
from nelsp.language.reference.discourse import Discourse, subject_of
from nelsp.logic.forms import Edge, Form, Index, Target
from nelsp.logic.formulas import Constant, Entity, Symbol, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import Vocabulary, concept_name

_SETTLEMENTS = ("city", "town", "village")


def resolve(
    form: Form, discourse: Discourse, vocabulary: Vocabulary, known: Callable[[str], bool]
) -> Form:
    """`known` tells whether a description such as "the cat" may stand as a name."""
    return _Resolution(form, discourse, vocabulary, known).clause(form)


class _Resolution:
    def __init__(
        self, form: Form, discourse: Discourse, vocabulary: Vocabulary, known: Callable[[str], bool]
    ) -> None:
        self.discourse, self.vocabulary, self.known = discourse, vocabulary, known
        self.is_general = any(node.indices or node.has("if") for node in form.nodes())
        self.asks = any(node.concept("det") == "which" for node in form.nodes())
        self.is_question = self.asks or form.has("mood")
        self.is_past = form.concept("tense") == "past"
        targets = (edge.target for node in form.nodes() for edge in node.edges)
        self.has_number = any(isinstance(target, Quantity) for target in targets)
        self.subjects: list[Target] = []
        self.others: list[Target] = []
        self.meant: dict[str, Entity] = {}
        """A pronoun keeps its meaning: "Its capital is Lima and its port is Callao"."""
        self.open: list[Variable] = []
        """The nodes that enclose the one in hand."""
        self.new_indices: list[Variable] = []
        # In an article "they" means a kind or a list. Other sets are too often misread.
        self.sets = [s for s in discourse.sets if not discourse.title or s.has("det", "member")]
        self.denies = any(n.negations or any(i.negations for i in n.indices) for n in form.nodes())
        if sum(node.concept("pronoun") == "they" for node in form.nodes()) == 1:
            # "Everyone ate a pastry. They were sweet": a lone "they" takes the nearest set.
            self.sets = self.sets[-1:] if form.concept() == "be" else self.sets[:1]

    def clause(self, node: Form, subject: Target | None = None) -> Form:
        outer, self.new_indices = self.new_indices, []
        edges = []
        first = subject_of(node) if node.has("arg1") or not (subject or self.open) else None
        for edge in node.edges:
            if edge.target is first and edge.label in ("arg1", "arg2"):
                equated = node.concept() == "be" and is_name(node.target("arg2"))
                subject = self.phrase(edge.target, None, None, subject=True, equated=equated)
                self.subjects.append(subject)
                edges.append(replace(edge, target=subject))
            elif edge.label in ("if", "then", "and", "or", "content") and isinstance(
                edge.target, Form
            ):
                edges.append(replace(edge, target=self.clause(edge.target, subject)))
            elif edge.label in ("time", "since", "until"):
                edges.append(edge)  # No pronoun means a date.
            else:
                owner = None if node.concept() == "be" else subject
                edges.append(replace(edge, target=self.phrase(edge.target, subject, owner)))
        indices = (*(Index((variable,)) for variable in self.new_indices), *node.indices)
        self.new_indices = outer
        return replace(node, edges=tuple(edges), indices=indices)

    def phrase(
        self,
        target: Target,
        clause_subject: Target | None,
        owner: Target | None,
        *,
        subject: bool = False,
        equated: bool = False,
    ) -> Target:
        """`owner` is the subject that a possessive inside the phrase may refer to."""
        if self.is_short_name(target, subject):
            return self.discourse.topic or target
        if not isinstance(target, Form):
            self.others += [target] if isinstance(target, Constant) else []
            return target
        if pronoun := target.concept("pronoun"):
            return self.pronoun(pronoun, clause_subject)
        # Asked for, "the neighboring state of Ohio" is not Ohio.
        node = target if self.asks and target.has("privative") else titled(target, self.vocabulary)
        if subject and self.is_topical_kind(node):
            self.new_indices.append(node.variable)
            node = replace(node.without("det").adding(Edge("det", Symbol("generic"))), raised=0)
        if node.concept("det") == "the" and not node.has("name"):
            described = self.described(node, subject, equated)
            if not isinstance(described, Form):
                return described
            node = described
        self.open.append(node.variable)
        edges = []
        for edge in node.edges:
            inner = edge.target
            if isinstance(inner, Form) and (edge.label.endswith("_of") or edge.label == "such"):
                inner = self.clause(inner, node.variable if edge.label == "arg1_of" else None)
            elif edge.label == "member":
                # No pronoun in the sentence picks one member out of a list.
                outside = list(self.others)
                inner = self.phrase(inner, clause_subject, owner)
                self.others = outside
            elif edge.label not in ("name", "named", "quality"):
                excluded = None if edge.label == "of" and owner else clause_subject
                inner = self.phrase(
                    inner, excluded, owner, subject=subject and edge.label == "same"
                )
            edges.append(replace(edge, target=inner))
        self.open.pop()
        if node.has("top", "bottom") and node.concept() in self.vocabulary.kinds:
            # The largest city of Peru is the largest city in Peru.
            edges = [replace(e, label="in") if e.label == "of" else e for e in edges]
        elif node.concept() in self.vocabulary.attributes and not node.has("of", "top", "bottom"):
            # The population in Peru is its population.
            is_definite = node.concept("det") == "the" and len(node.targets("in")) == 1
            edges = [
                replace(e, label="of") if e.label == "in" and is_definite else e for e in edges
            ]
        # A name needs no raising: it is outside every scope.
        node = replace(node, edges=tuple(edges), raised=0 if node.has("name") else node.raised)
        self.others.append(node)
        return node

    def pronoun(self, word: str, clause_subject: Target | None) -> Target:
        if word == "here":
            if place := self.discourse.topic or self.discourse.focus:
                return place
            raise NotUnderstood("it is unclear from where the direction is taken")
        if word == "self":
            if clause_subject is None:
                raise NotUnderstood("it is unclear what a reflexive pronoun refers to")
            return _reference(clause_subject)
        if (same := self.meant.get(word)) and same != clause_subject:
            return same
        earlier = [*self.subjects, *(reversed(self.others) if self.is_general else ())]
        for candidate in earlier:
            reference = _reference(candidate)
            taken = clause_subject is not None and reference == _reference(clause_subject)
            if not taken and reference not in self.open and self.agrees(word, candidate):
                return reference
        if self.asks and (enclosing := [v for v in self.open if v != clause_subject]):
            # "Which state has the most rivers running through it?"
            return enclosing[-1]
        about_kind = word == "it" and self.discourse.title and self.discourse.focus is None
        if self.sets and (word == "they" or (about_kind and self.sets[0].has("det"))):
            members = self.sets.pop(0)
            self.new_indices.append(members.variable)
            return members
        focus = self.discourse.focus
        is_person = focus is not None and self.discourse.pronouns.get(focus) in ("he", "she")
        if word == "it" and is_person and self.discourse.object:
            return self.discourse.object
        if focus is None and word != "they" and self.discourse.topic_name:
            return Constant(self.discourse.topic_name)
        if focus is None or word == "they" or (word == "it" and self.discourse.focus_has_rival):
            raise NotUnderstood(f"it is unclear what '{word}' refers to")
        if not self.agrees(word, focus) or (clause_subject is not None and clause_subject == focus):
            raise NotUnderstood(f"it is unclear what '{word}' refers to")
        self.discourse.pronouns[focus], self.meant[word] = word, focus
        return focus

    def is_topical_kind(self, node: Form) -> bool:
        """In the article on lions, "the lion" and "a lion" are lions in general."""
        if self.discourse.topic or not node.has("type") or node.without("det", *WORD_LABELS).edges:
            return False
        is_open = node.concept("det") == "the" or not (
            node.has("det") or self.is_general or self.is_past
        )
        return is_open and self.discourse.is_about_kind(words_of(node))

    def is_short_name(self, target: Target, subject: bool) -> bool:
        """Whether it is the initials of the article's topic, or its last name if it is a person."""
        discourse = self.discourse
        if not (isinstance(target, Constant) and discourse.topic and discourse.topic_name):
            return False
        full = discourse.topic_name
        if len(target.name) > 1 and target.name == "".join(re.findall(r"\b[A-Z]", full)):
            return True
        if not full.endswith(f" {target.name}") or " of " in full or self.is_place(discourse.topic):
            return False
        return subject or discourse.pronouns.get(discourse.topic) in ("he", "she")

    def is_place(self, thing: Entity | None) -> bool:
        words = self.discourse.words.get(thing, ()) if thing else ()
        return not self.vocabulary.kinds.isdisjoint(words)

    def agrees(self, word: str, candidate: Target) -> bool:
        if isinstance(candidate, Entity):
            expected = "it" if self.is_place(candidate) else word
            return word != "they" and self.discourse.pronouns.get(candidate, expected) == word
        if not isinstance(candidate, Form):
            return word != "they" and not isinstance(candidate, Quantity | Symbol)
        plural = candidate.has("set", "member") or candidate.concept("det") in ("generic", "these")
        if word == "they":
            return plural or not candidate.has("name", "det")
        return not plural and (word != "it" or candidate.concept() != "person")

    def described(self, node: Form, subject: bool, equated: bool) -> Target:
        """What "the" picks out, where the description does not say so itself."""
        if any(
            e.label not in (*WORD_LABELS, "det", "top", "bottom", "same", "aside")
            for e in node.edges
        ):
            return node
        discourse, vocabulary = self.discourse, self.vocabulary
        words = words_of(node)
        if not words:
            return node
        about = discourse.topic if self.is_place(discourse.topic) else discourse.focus
        is_place = self.is_place(about)
        is_ranked = self.is_question and node.has("top", "bottom")
        if about and not vocabulary.roles.isdisjoint(words) and not is_ranked:
            # "Lima is the capital" of what was spoken of before, not of itself.
            is_named = (discourse.topic_name or "") in map(name_of, self.subjects)
            said = discourse.words.get(about, set())
            if about in self.subjects or is_named or not said.isdisjoint(_SETTLEMENTS):
                raise NotUnderstood(f"it is unclear whose {words[0]} is meant")
            return node.adding(Edge("of", about))
        if about and words[-1] in vocabulary.attributes and (self.has_number or self.is_question):
            if about != discourse.focus and self.is_place(discourse.focus):
                raise NotUnderstood(f"it is unclear whose {words[-1]} is meant")
            return node.adding(Edge("of", about))
        if node.has("same", "aside") and not node.has("top", "bottom"):
            return node
        if node.has("top", "bottom"):
            same_kind = about is not None and node.concept() in discourse.words.get(about, ())
            relative = not same_kind and (is_place or (subject and about == discourse.topic))
            relative &= (subject or bool(discourse.title)) and not self.is_question
            return node.adding(Edge("of", about)) if about and relative else node
        for earlier in reversed([*self.others, *self.subjects]):
            if isinstance(earlier, Form) and set(words) <= set(words_of(earlier)):
                return earlier.variable
        for thing in (discourse.topic, *reversed(discourse.words)):
            if thing and set(words) <= discourse.words.get(thing, set()):
                return thing
        if discourse.topic and concept_name(discourse.topic_name or "_").endswith(
            "_".join(("", *words))
        ):
            return discourse.topic
        if about and equated and (is_place or about == discourse.topic):
            return node.adding(Edge("of", about))
        description = " ".join(("the", *words)).replace("_", " ")
        if self.known(description):
            return node.adding(Edge("name", Constant(description)))
        if self.denies and not self.is_question:
            # "The species is not rare" would come to say that none is.
            raise NotUnderstood(f"it is unclear what '{description}' refers to")
        return node


def _reference(target: Target) -> Target:
    return target.variable if isinstance(target, Form) else target
