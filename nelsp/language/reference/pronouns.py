"""Finds what the pronouns of one sentence mean: a phrase before them, or an earlier thing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from nelsp.language.reference.descriptions import name_of
from nelsp.language.reference.discourse import Discourse, Reference
from nelsp.language.reference.owners import is_inverted, may_have, may_own, may_own_instead
from nelsp.language.reference.salience import (
    Candidate,
    Pronoun,
    Rank,
    antecedent,
    is_plural,
    is_singular,
    may_do,
    most_salient,
)
from nelsp.language.reference.sorts import ANY, PERSON, Sort, is_firm_name
from nelsp.language.reference.traits import NO_TRAITS, Traits, referent_of
from nelsp.language.words.relatives import kind_of
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Entity, Variable


@dataclass(frozen=True)
class Place:
    """Where a phrase stands in its sentence."""

    clause: Form
    label: str
    subject: Target | None = None
    """Of the clause, once that has been resolved."""
    is_complement: bool = False
    """It is the complement of "be", or owns it. In "Ann is her sister", "her" is not Ann."""


@dataclass(frozen=True)
class _Phrase:
    target: Target
    clause: Variable
    rank: Rank
    verb: str | None
    is_pronoun: bool


class Pronouns:
    """It is told of each phrase of the sentence in turn."""

    def __init__(
        self,
        form: Form,
        text: str,
        discourse: Discourse,
        traits: Mapping[Target, Traits],
        plurals: Collection[str],
    ) -> None:
        self._discourse, self._traits, self._plurals = discourse, traits, plurals
        self._text = text
        self._is_rule = any(node.has("if") for node in form.nodes())
        self._indexed = {v for n in form.nodes() for index in n.indices for v in index.variables}
        self._lists = {n.variable for n in form.nodes() if n.has("member") and not n.has("det")}
        self._phrases: list[_Phrase] = []
        self._members: dict[Variable, list[_Phrase]] = {}
        """Of each list that has not ended, those so far."""
        self._out_of_reach: list[_Phrase] = []
        """No pronoun is given one of these, but it may well mean one."""
        self.meant: dict[str, Target] = {}
        """A pronoun keeps its meaning: "Its capital is Lima and its port is Callao"."""
        # In an article "they" means a kind or a list. Other sets are too often misread.
        self._sets = [s for s in discourse.sets if not discourse.title or s.has("det", "member")]
        if sum(node.concept("pronoun") == "they" for node in form.nodes()) == 1:
            # "Everyone ate a pastry. They were sweet": a lone "they" takes the nearest set.
            self._sets = self._sets[-1:] if form.concept() == "be" else self._sets[:1]
            self._sets = [] if self._has_rival_set() else self._sets

    def note(self, target: Target, place: Place, rank: Rank, *, is_pronoun: bool = False) -> None:
        clause = place.clause
        self._phrases.append(_Phrase(target, clause.variable, rank, clause.concept(), is_pronoun))

    def note_member(self, whole: Form, target: Target, place: Place) -> None:
        """Only a later member may refer to it, as in "Bo and his sister"."""
        phrase = _Phrase(target, place.clause.variable, Rank.OWNER, place.clause.concept(), False)
        self._members.setdefault(whole.variable, []).append(phrase)

    def close_list(self, whole: Form) -> None:
        self._out_of_reach += self._members.pop(whole.variable, ())

    def forget(self, target: Target) -> None:
        self._phrases = [phrase for phrase in self._phrases if phrase.target is not target]

    def leave(self, content: Form) -> None:
        """What is only wanted or said is out of reach from outside, but for its names."""
        hidden: set[Target] = {n.variable for n in content.nodes() if not n.has("name", "entity")}
        targets = (edge.target for node in content.nodes() for edge in node.edges)
        hidden |= {t for t in targets if isinstance(t, Constant) and t.name.islower()}
        left = (p for p in self._phrases if referent_of(p.target) in hidden)
        self._out_of_reach += (p for p in left if p.rank in (Rank.SUBJECT, Rank.OBJECT))
        self._phrases = [p for p in self._phrases if referent_of(p.target) not in hidden]
        self.meant = {word: thing for word, thing in self.meant.items() if thing not in hidden}

    def meaning(self, word: str, place: Place, enclosing: Collection[Variable]) -> Target | None:
        """A form as the result is a set of an earlier sentence, which needs its quantifier."""
        pronoun = Pronoun(word, place.label)
        subject = place.subject and self.known(place.subject)
        may_be_subject = place.label == "of" and not place.is_complement
        may_be_subject = may_be_subject and not is_inverted(place.clause, self._text)

        def is_free(thing: Target | None) -> bool:
            return may_be_subject or subject is None or thing != subject

        verb = place.clause.concept() if place.label == "arg1" else None
        edge = _edge_to(enclosing, place.clause)
        owned = edge if place.label == "of" else None
        mentioned = [
            [c for c in said if may_do(c, verb) and may_have(c.traits, owned)]
            for said in self._discourse.mentioned()
        ]
        earlier = mentioned, self._discourse.topic_candidate()
        outer = antecedent(pronoun, *earlier, is_free)
        theme = None if outer else self._discourse.continued_theme(pronoun)
        phrases = [
            phrase
            for phrase in self._phrases
            if self._agrees(pronoun, phrase) and is_free(self.known(phrase.target))
            if phrase.clause != place.clause.variable or place.label == "of"
            if referent_of(phrase.target) not in enclosing or self.known(phrase.target) == subject
        ]
        if place.label == "in":  # "There" is no part of its own clause.
            inside = {node.variable for node in place.clause.nodes()}
            phrases = [phrase for phrase in phrases if phrase.clause not in inside]
        own = [p for p in phrases if p.rank is Rank.SUBJECT and self.known(p.target) == subject]
        if members := self._members_before(pronoun):
            return self._member(members, own, phrases)
        if not own and (same := self.meant.get(word)) and is_free(same):
            return None if self._is_displaced(pronoun, same, phrases) else same
        if own and self._has_firm_as_rival(pronoun, own[-1], phrases):
            return None
        if own and self._has_nearer_owner(own[-1], phrases, edge):
            return None
        if own and self._is_event(own[-1]) and not pronoun.is_personal and (phrases[1:] or outer):
            return None  # "The change of rule in Tolm halved its trade."
        if own and may_be_subject and not self._discourse.title:
            outer = None if self._candidate(own[-1]).traits.names else outer
        # "Dorn restored a book, but it never restored a map."
        repeated = (p for p in phrases if p.verb == verb and verb not in (None, "be", "have"))
        parallel = [phrase for phrase in repeated if phrase.rank is Rank.SUBJECT]
        if phrases:
            return self._within(pronoun, own[-1:] or parallel or phrases, outer)
        unreached = () if place.label == "of" else map(self._candidate, self._out_of_reach)
        if any(map(pronoun.fits, unreached)):
            return None  # "The king promised to send an army, but it never came."
        if theme and is_free(theme):
            return theme
        if self._sets and (word == "they" or (word == "it" and self._is_about_kind())):
            return self._sets.pop(0)
        if word == "they" and self._discourse.sets:
            return None
        rivals = [c for said in earlier[0][:1] for c in said if pronoun.fits(c)]
        # "Her" picks neither of "two daughters, Marta and Liesel".
        is_unrivalled = len(rivals) != 1 and all(c.rank > Rank.OWNER for c in rivals)
        main = self.protagonist(word) if pronoun.is_personal and is_unrivalled else None
        return outer or (main if is_free(main) else None)

    def choice(self, word: str, place: Place, meant: Target) -> Reference:
        """What there was to choose from, where the pronoun was taken to mean this thing."""
        if isinstance(meant, Form) and self._discourse.is_title_set(meant):
            return Reference(word, "kind")
        pronoun, thing = Pronoun(word, place.label), self.known(meant)
        last = [c for said in self._discourse.mentioned()[:1] for c in said]
        own = [self._candidate(phrase) for phrase in self._phrases]
        rivals = {c.referent for c in (*own, *last) if pronoun.fits(c)} - {thing}
        near = (*own, *(c for c in last if c.rank is Rank.SUBJECT))
        return Reference(
            word,
            "he" if pronoun.is_personal else word,
            len(rivals),
            self._traits_of(meant).has_proper_name,
            any(candidate.referent == thing for candidate in near),
        )

    def protagonist(self, word: str) -> Entity | None:
        """The thing that the text is mainly about, if the pronoun fits it."""
        discourse = self._discourse
        main = discourse.protagonist(discourse.subjects)
        mention = Candidate(main, Rank.SUBJECT, discourse.traits[main]) if main else None
        return main if mention and word != "they" and Pronoun(word, "").fits(mention) else None

    def first_subject(self, word: str, place: Place) -> Target | None:
        """A question has no sentence before it, so its pronoun goes back to its own subject."""
        subjects = (phrase for phrase in self._phrases if phrase.rank is Rank.SUBJECT)
        first = next(subjects, None)
        if first is None or not (word == "they" or self._agrees(Pronoun(word, ""), first)):
            return None
        is_own = place.subject is not None and self.known(place.subject) == self.known(first.target)
        return None if is_own and place.label != "of" else referent_of(first.target)

    def names(self) -> list[Constant]:
        """Those that this sentence has had so far."""
        return [phrase.target for phrase in self._phrases if isinstance(phrase.target, Constant)]

    def is_within(self, thing: Target | None) -> bool:
        """Whether this sentence has mentioned it."""
        known = [self.known(phrase.target) for phrase in self._phrases]
        return isinstance(thing, Variable | Constant) or thing in known

    def may_be_bound(self, word: str) -> bool:
        """Whether the pronoun may vary with a quantifier, so that no one thing can stand in for it.

        So does "it" in "Every farmer who owns a cart and a boat paints it".
        """
        phrases = (
            replace(phrase, target=node)
            for phrase in self._phrases
            if isinstance(phrase.target, Form)
            for node in (phrase.target, *phrase.target.targets("member"))
            if isinstance(node, Form) and not node.has("name", "entity")
        )
        is_general = self._is_rule or bool(self._indexed - self._lists)
        return is_general and any(self._agrees(Pronoun(word, ""), phrase) for phrase in phrases)

    def _within(
        self, pronoun: Pronoun, phrases: list[_Phrase], outer: Target | None
    ) -> Target | None:
        """The phrase of this sentence that is meant, unless the `outer` thing might be."""
        for phrase in phrases:
            if phrase.rank is Rank.SUBJECT and _is_variable(phrase.target):
                return referent_of(phrase.target)
        # "If a firm owns a ship, it is rich": a rule keeps its subject.
        subjects = [phrase.target for phrase in phrases if phrase.rank is Rank.SUBJECT]
        if self._is_rule and pronoun.label == "arg1" and len({*map(self.known, subjects)}) == 1:
            return referent_of(subjects[0])
        candidates = [self._candidate(phrase) for phrase in phrases]
        if not (chosen := most_salient(pronoun, candidates)):
            return None
        phrase = phrases[candidates.index(chosen)]
        is_bound = self._is_rule or bool(self._indexed & _variables(phrase.target))
        if outer in (None, chosen.referent) or is_bound or phrase.is_pronoun:
            return referent_of(phrase.target)
        if pronoun.is_personal:
            # A name that need not be a person's is no rival to one in the same sentence.
            is_sure = chosen.traits.has_proper_name and self._traits_of(outer).sort == ANY
            is_sure |= Pronoun(pronoun.word, "").surely_fits(chosen)
            is_sure &= not self._discourse.title
        else:
            is_sure = chosen.traits.has_proper_name or not self._discourse.title
        return referent_of(phrase.target) if is_sure and chosen.rank is Rank.SUBJECT else None

    def _members_before(self, pronoun: Pronoun) -> list[_Phrase]:
        """Those that a possessive fits. In "his son and his cook" it has its meaning already."""
        members = next(reversed(self._members.values()), list[_Phrase]())
        same = self.meant.get(pronoun.word)
        owners = (p.target.target("of") for p in members if isinstance(p.target, Form))
        if pronoun.label != "of" or any(o and referent_of(o) == same for o in owners):
            return []
        return [phrase for phrase in members if pronoun.fits(self._candidate(phrase))]

    def _member(
        self, members: list[_Phrase], own: list[_Phrase], phrases: list[_Phrase]
    ) -> Target | None:
        """The first of a list owns the next, as in "The tax angered farmers and their wives".

        Its rivals are a subject such as "Tom", and its own owner: "the bank of the Orm".
        """
        first = members[0].target
        owners = (p for p in phrases if isinstance(first, Form) and p.target in first.targets("of"))
        is_rivalled = any(may_own(self._candidate(phrase).traits) for phrase in (*own, *owners))
        return None if is_rivalled or members[1:] else referent_of(first)

    def _has_nearer_owner(self, own: _Phrase, phrases: list[_Phrase], owned: Edge | None) -> bool:
        """`owned` leads from the clause to the phrase that has the possessive in it."""
        if owned is None or owned.label in ("arg1", "arg2") or _is_variable(own.target):
            return False
        later = (p for p in phrases[phrases.index(own) + 1 :] if p.clause == own.clause)
        subject = self._candidate(own)
        return any(may_own_instead(self._candidate(p), subject, owned) for p in later)

    def _has_firm_as_rival(self, pronoun: Pronoun, own: _Phrase, phrases: list[_Phrase]) -> bool:
        """As in "Dorn Ltd's purchase of Kell doubled its sales"."""
        traits = self._candidate(own).traits
        others = (name for p in phrases if p is not own for name in self._candidate(p).traits.names)
        is_thing = not (traits.names or traits.sort in PERSON | Sort.GROUP or self._indexed)
        return pronoun.word == "it" and is_thing and any(map(is_firm_name, others))

    def _is_event(self, phrase: _Phrase) -> bool:
        """One with no name seldom owns anything."""
        traits = self._candidate(phrase).traits
        is_nameless = not traits.has_proper_name and not self._indexed - self._lists
        return is_nameless and any(kind_of(noun) in ("act", "event") for noun in traits.nouns)

    def _is_displaced(self, pronoun: Pronoun, same: Target, phrases: list[_Phrase]) -> bool:
        """As in "He hired Bob because he was ill" and "It has a church and it is old"."""
        subjects = (phrase.target for phrase in phrases if phrase.rank is Rank.SUBJECT)
        if any(_is_variable(target) and referent_of(target) == same for target in subjects):
            return False
        candidates = [self._candidate(phrase) for phrase in phrases]
        if all(candidate.referent != same for candidate in candidates):
            return any(candidate.rank is Rank.SUBJECT for candidate in candidates)
        return pronoun.label != "of" and most_salient(pronoun, candidates) is None

    def _candidate(self, phrase: _Phrase) -> Candidate:
        target = phrase.target
        is_new = isinstance(target, Form) and not target.has("det", "name", "entity")
        traits = self._traits_of(target)
        is_repeated = isinstance(target, Variable) and not traits.nouns.isdisjoint(self._plurals)
        return Candidate(
            self.known(target),
            phrase.rank,
            traits,
            is_repeated or is_plural(target, self._plurals),
            phrase.is_pronoun,
            is_new,
            phrase.verb,
        )

    def _agrees(self, pronoun: Pronoun, phrase: _Phrase) -> bool:
        target, candidate = phrase.target, self._candidate(phrase)
        if pronoun.word == "they" and self._is_one_lifeless(candidate.traits):
            return pronoun.fits(candidate)
        if isinstance(target, Variable):
            return phrase.rank is Rank.SUBJECT or not phrase.is_pronoun
        if pronoun.word == "they" and self._is_lone_person(phrase):
            return True
        if not isinstance(target, Form):
            return isinstance(target, Constant | Entity) and pronoun.fits(candidate)
        is_kind = target.concept("det") in ("generic", "these") or target.has("such")
        if pronoun.word != "they":
            is_single = target.concept("det") != "these" and not target.has("pronoun")
            return is_single and pronoun.fits(candidate)
        # "If someone sings then they dance."
        is_open = not target.has("name", "entity", "det") and (
            phrase.rank is Rank.SUBJECT or candidate.traits.sort in PERSON or not target.has("type")
        )
        is_general = self._is_rule or bool(self._indexed)
        return is_kind or (is_open and is_general) or pronoun.fits(candidate)

    def _is_one_lifeless(self, traits: Traits) -> bool:
        """Even in general, "a person" may be "they" and "a claim" may not."""
        is_living = traits.sort & PERSON or traits.sort is Sort.GROUP
        is_one = bool(traits.nouns) and all(is_singular(n, self._text) for n in traits.nouns)
        return is_one and not is_living and "plant" not in traits.categories

    def _is_lone_person(self, phrase: _Phrase) -> bool:
        """As in "If Sam is late, they pay"."""
        candidate = self._candidate(phrase)
        is_person = bool(candidate.traits.names and candidate.traits.sort & PERSON)
        is_lone = not any(self._candidate(other).is_plural for other in self._phrases)
        return self._is_rule and phrase.rank is Rank.SUBJECT and is_person and is_lone

    def known(self, target: Target) -> Target:
        """For a name, the one thing that the text has called so, if there is one."""
        if not (name := name_of(target)):
            return referent_of(target)
        bearers = self._discourse.bearers(name)
        return bearers[0] if len(bearers) == 1 else Constant(name)

    def _traits_of(self, target: Target) -> Traits:
        known = self._discourse.traits.get(self.known(target), NO_TRAITS)
        return known | self._traits.get(referent_of(target), NO_TRAITS)

    def _is_about_kind(self) -> bool:
        """Outside an article, the last sentence must have defined it, in the singular."""
        discourse = self._discourse
        if not self._sets[0].has("det"):
            return False
        if discourse.title:
            return discourse.focus is None
        last = [candidate for said in discourse.recent[:1] for candidate in said]
        subjects = [c for c in last if c.rank is Rank.SUBJECT]
        return [(c.verb, c.is_plural) for c in subjects] == [("be", False)]

    def _has_rival_set(self) -> bool:
        """As in "Cats chase birds. They ...", unless the article is about cats."""
        discourse = self._discourse
        if any(map(discourse.is_title_set, self._sets)):
            return False
        last = (candidate for said in discourse.recent[:1] for candidate in said)
        return any(c.is_plural and c.rank is Rank.OBJECT for c in last) and any(
            c.is_plural and c.rank is Rank.SUBJECT for c in discourse.recent[0]
        )


def _edge_to(enclosing: Collection[Variable], clause: Form) -> Edge | None:
    edges = (edge for edge in clause.edges if isinstance(edge.target, Form))
    return next((edge for edge in edges if referent_of(edge.target) in enclosing), None)


def _is_variable(target: Target) -> bool:
    """Whether it is "something", "someone" or a letter, as in a rule."""
    if not isinstance(target, Form):
        return isinstance(target, Variable)
    return target.concept() in (None, "person") and not target.has("name", "entity", "member")


def _variables(target: Target) -> set[Variable]:
    if isinstance(target, Form):
        return {node.variable for node in target.nodes()}
    return {target} if isinstance(target, Variable) else set()
