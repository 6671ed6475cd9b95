"""What the title of an article says about the subject of its first sentence."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Self

from nelsp.executive.entities.names import name_key
from nelsp.language.reference.descriptions import name_of
from nelsp.language.reference.discourse import main_clause, subject_of
from nelsp.language.reference.short_names import NAME_SUFFIXES, initials
from nelsp.language.reference.sorts import (
    FIRM_NOUNS,
    FIRM_WORDS,
    NEUTER,
    PERSON,
    name_sort,
    name_words,
    noun_sort,
)
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Variable
from nelsp.store.records import Style

_COMMA = re.compile(r", (?!(?:An?|No|Not|My|Our|Your|I|You|We|It|And|Or|But)\b|[a-z])")
"""Before a qualifier, as in "Dayton, Ohio", and unlike the one in "Full Dark, No Stars"."""
_LIKE_SPELLING = 0.85


def is_own_name(text: str, title: str) -> bool:
    """The title, or what may be the surname in it."""
    return text == title or (title.istitle() and title.split(" ")[1:] == [text])


@dataclass(frozen=True)
class Title:
    name: str
    """Without what tells it from its namesakes: "(country)", or ", Ohio"."""
    style: Style
    setting: str | None
    """What follows its last comma."""
    sense: str
    """What stands in its brackets."""

    @classmethod
    def of(cls, title: str) -> Self:
        before, _, sense = title.partition(" (")
        name, *qualifiers = _COMMA.split(before)
        setting = qualifiers[-1] if qualifiers else None
        style = Style.TITLE if name == title else Style.NAMESAKE
        return cls(name, style, setting, sense.removesuffix(")"))

    @property
    def lists_senses(self) -> bool:
        """Whether it heads a page about the name, which is no further thing of that name."""
        return self.sense == "disambiguation"

    def is_name(self, text: str) -> bool:
        return is_own_name(text, self.name)

    def is_name_in(self, opening: str) -> bool:
        """Whether it names the topic of an article that opens so. "History of Peru" need not."""
        is_description = " of " in self.name and self.name.lower() not in opening.lower()
        return self.name[1:] != self.name[1:].lower() and not is_description

    def opens(self, sentence: str) -> bool:
        start, name = (text.lstrip('"“').removeprefix("The ") for text in (sentence, self.name))
        return start.lstrip('"“').startswith(name)

    def applied(self, form: Form) -> Form:
        """Give the title to a subject that has a fuller form of it: "the Republic of Peru"."""
        subject = subject_of(main_clause(form))
        # An article that opens "Ceylon or Sri Lanka is" gives two names, not two options.
        options = (
            subject.targets("member")
            if isinstance(subject, Form) and not subject.has("det")
            else []
        )
        said = [name for name in map(name_of, options or (subject,)) if name]
        further = subject.targets("named") if isinstance(subject, Form) else []
        defines = main_clause(form).concept() in ("be", "born")
        is_topic = Constant(self.name) in further or any(
            self._is_short_for(name)
            or (defines and (self._is_variant_of(name) or self._starts_alike(name, form)))
            or (_classifies(main_clause(form)) and self._resembles(name, form))
            for name in said
        )
        if not said or len(said) < len(options) or said == [self.name] or not is_topic:
            return form
        edges = subject.without("name", "member").edges if isinstance(subject, Form) else ()
        edges = tuple(edge for edge in edges if edge != Edge("named", Constant(self.name)))
        others = (Edge("named", Constant(n)) for n in said if name_key(n) != name_key(self.name))
        names = (Edge("name", Constant(self.name)), *others)
        variable = subject.variable if isinstance(subject, Form) else Variable("topic")
        renamed = Form(variable, (*names, *edges))

        def change(target: Target) -> Target:
            if target is subject:
                return renamed
            return target.map_targets(change) if isinstance(target, Form) else target

        return form.map_targets(change)

    def _is_short_for(self, name: str) -> bool:
        words, own = _plain_words(name), _plain_words(self.name)
        if not (words and own):
            return False
        same_person = len(own) == 2 and (words[0][0], words[-1]) == (own[0][0], own[-1])
        same_person |= (
            len(own) == 3 and (words[0], words[-1]) == (own[0], own[-1]) and len(own[1]) == 1
        )
        return same_person or (set(own) <= set(words) and own[-1] == words[-1])

    def _starts_alike(self, name: str, definition: Form) -> bool:
        """As "Napoleon Bonaparte" does for Napoleon, and "Kell is a province" for Kell Province."""
        words, own = _plain_words(name), _plain_words(self.name.removeprefix("The "))
        concepts = {part for n in definition.nodes() for part in (n.concept() or "").split("_")}
        if not (words and own) or words[0] != own[0]:
            return False
        if "born" in concepts or words == own:
            return True
        is_firm = self.name.split()[-1] in FIRM_WORDS and not FIRM_NOUNS.isdisjoint(concepts)
        return own[:-1] == words and (own[-1] in concepts or is_firm)

    def _resembles(self, name: str, definition: Form) -> bool:
        """It has more words than the title, fewer, or nearly its spelling, or it has life dates."""
        words, own = _plain_words(name), _plain_words(self.name.removeprefix("The "))
        if not (words and own) or any(w.islower() and len(w) > 3 for w in self.name.split()):
            return False
        if own[1:] and noun_sort(own[0]) in PERSON and own[1] == words[0]:
            own = own[1:]  # "Princess Ilsa"
        is_shorter = {*words} <= {*own} and words[-1] == own[-1] and "of" not in own
        if ({*own} <= {*words} and " " in self.name) or is_shorter:
            return "of" in own or "of" not in words
        has_life = any(node.concept() in ("born", "die") for node in definition.nodes())
        likeness = SequenceMatcher(None, "".join(words), "".join(own)).ratio()
        return likeness > _LIKE_SPELLING or (has_life and len(own) > 1)

    def _is_variant_of(self, name: str) -> bool:
        """Looser likenesses, which count only in a sentence that says what its subject is."""
        words, own = _plain_words(name), _plain_words(self.name)
        if len(words) < 2 or not own:
            return False
        sorts = name_sort(name), name_sort(self.name)
        if any(sort in PERSON for sort in sorts) and sorts[0] & sorts[1] and own[1:]:
            # "Robert Henry Cole" for Bob Cole, and "Ana Reyes Lima" for Ana Reyes.
            return words[-1] == own[-1] or words[: len(own)] == own
        full = [word for word in name_words(name) if word not in FIRM_WORDS]
        if full == name_words(self.name) or self.name in (initials(name), initials(" ".join(full))):
            return True
        # "Kell Town Football Club" for Kell Town F.C.
        capitals = re.sub(r"[^A-Z]", "", self.name)
        return sorts[0] in NEUTER and capitals == initials(name) and words[0] == own[0]


def _classifies(clause: Form) -> bool:
    noun = clause.target("arg2")
    return clause.concept() == "be" and isinstance(noun, Form) and noun.has("type", "same")


def _plain_words(name: str) -> list[str]:
    """Without case, accents, quotation marks or a suffix such as "Jr."."""
    kept = " ".join(word for word in name_words(name) if word not in NAME_SUFFIXES)
    letters = unicodedata.normalize("NFKD", name_key(kept))
    return "".join(c for c in letters if not unicodedata.combining(c) and c != '"').split()
