"""What the title of an article says about the subject of its first sentence."""

import re
from dataclasses import dataclass
from typing import Self

from nelsp.executive.entities.names import name_key
from nelsp.language.reference.descriptions import name_of
from nelsp.language.reference.discourse import main_clause, subject_of
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Variable
from nelsp.store.records import Style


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
    lists_senses: bool
    """Whether it heads a page about the name, which is no further thing of that name."""

    @classmethod
    def of(cls, title: str) -> Self:
        name = re.split(r" \(|, ", title)[0]
        before, _, sense = title.partition(" (")
        setting = before.rpartition(", ")[2] if ", " in before else None
        style = Style.TITLE if name == title else Style.NAMESAKE
        return cls(name, style, setting, sense == "disambiguation)")

    def is_name(self, text: str) -> bool:
        return is_own_name(text, self.name)

    def opens(self, sentence: str) -> bool:
        return sentence.removeprefix("The ").lstrip('"“').startswith(self.name)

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
        if (
            len(said) < len(options)
            or said == [self.name]
            or not any(map(self._is_short_for, said))
        ):
            return form
        edges = subject.without("name", "member").edges if isinstance(subject, Form) else ()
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
        words, own = name_key(name).split(), name_key(self.name).split()
        if not (words and own):
            return False
        same_person = len(own) == 2 and (words[0][0], words[-1]) == (own[0][0], own[-1])
        return same_person or (set(own) <= set(words) and own[-1] == words[-1])
