"""What is known while the references of one sentence are resolved."""

from collections.abc import Callable
from dataclasses import replace

from nelsp.errors import NotUnderstood
from nelsp.language.reference.descriptions import is_name
from nelsp.language.reference.discourse import Discourse
from nelsp.language.reference.pronouns import Pronouns
from nelsp.language.reference.salience import is_people, plural_names
from nelsp.language.reference.sorts import is_rarely_a_person
from nelsp.language.reference.traits import NO_TRAITS, Traits, referent_of, traits_in
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Entity, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import Vocabulary

_SOME = frozenset(("some", "another", "one"))


class Context:
    def __init__(
        self,
        form: Form,
        text: str,
        discourse: Discourse,
        vocabulary: Vocabulary,
        known: Callable[[str], bool],
        plurals: frozenset[str],
        unnamed: Callable[[str], Entity] | None,
    ) -> None:
        self.discourse, self.vocabulary = discourse, vocabulary
        self.known, self.unnamed, self.plurals = known, unnamed, plurals
        self.traits = traits_with_number(form, text, plurals)
        self.pronouns = Pronouns(form, text, discourse, self.traits, plurals)
        self.is_general = any(node.indices or node.has("if") for node in form.nodes())
        self.asks = any(node.concept("det") == "which" for node in form.nodes())
        self.is_question = self.asks or form.has("mood")
        self.is_past = form.concept("tense") == "past"
        targets = (edge.target for node in form.nodes() for edge in node.edges)
        self.has_number = any(isinstance(target, Quantity) for target in targets)
        self.denies = any(n.negations or any(i.negations for i in n.indices) for n in form.nodes())
        self.form = form
        self.has_some = not _SOME.isdisjoint(text.lower().split())
        """A form does not show these words."""
        self.subjects: list[Target] = []
        self.others: list[Target] = []
        self.apposed: dict[Variable, Form] = {}
        """For "a chemist" in "Ann, a chemist", the node of Ann."""
        self.unclear: list[str] = []

    def is_hardly_a_person(self, thing: Target) -> bool:
        """All that is known of it is a noun such as "study", which means a person only rarely."""
        referent = referent_of(thing)
        earlier = self.discourse.traits.get(referent, NO_TRAITS)
        traits = earlier | self.traits.get(referent, NO_TRAITS)
        has_only_nouns = bool(traits.nouns) and not (traits.names or traits.pronoun)
        return has_only_nouns and all(map(is_rarely_a_person, traits.nouns))

    def stand_in(self, noun: str, reason: str, earlier: Target | None = None) -> Target:
        """A thing with no name for a reference that is unclear: a new one, or the `earlier`."""
        if not self.unnamed:
            raise NotUnderstood(reason)
        self.unclear.append(reason)
        return earlier or self.unnamed(noun)


def traits_with_number(form: Form, text: str, plurals: frozenset[str]) -> dict[Target, Traits]:
    traits = traits_in(form)
    peoples = {referent_of(node) for node in form.nodes() if is_people(node, text)}
    for thing, own in traits.items():
        is_described = not own.has_proper_name and not plurals.isdisjoint(own.nouns)
        if thing in peoples or (own.names and (is_described or any(plural_names(own.names, text)))):
            traits[thing] = replace(own, is_plural=True)
    return traits


def unclear_reference(words: str) -> str:
    return f"it is unclear what '{words}' refers to"


def has_name(target: Target | None) -> bool:
    entity = target and referent_of(target)
    return entity.named if isinstance(entity, Entity) else is_name(target)
