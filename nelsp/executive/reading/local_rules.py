"""Refuses the rules that an article states only of the things in hand.

"Members are elected" in the article on one council is not about all members. Once its reading as a
rule is refused, the sentence is read as being about some of them.
"""

from collections.abc import Iterable, Iterator, Mapping

from nelsp.errors import NotUnderstood
from nelsp.language.words.morphology import analyses
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Variable
from nelsp.logic.vocabulary import concept_name


def refuse_local_rules(formula: Formula, title: str, names: Mapping[Entity, str]) -> None:
    """A rule must be about the kind that the title names, or be tied to a particular thing."""
    for part in f.conjuncts(formula.body if isinstance(formula, f.Exists) else formula):
        match part:
            case f.ForAll(variables, f.Implies(condition, body)):
                # "She wrote no novels" is about her.
                tied = part if isinstance(body, f.Not) and not part.generic else condition
                is_tied = _has_particular(tied, names) or bool(f.free_variables(part))
                # "Kiwis are birds" belongs in the article on birds.
                said = (*f.parts_of(condition, f.Atom), *_kinds(body, variables))
                if not (is_tied or _has_title(said, title, names)):
                    raise NotUnderstood("it may hold only of the things in hand")
            case f.Compare(">", f.Aggregate() as some, f.Aggregate()):
                if not _has_title(f.parts_of(some, f.Atom), title, names):
                    raise NotUnderstood("it may be about most of the things in hand")


def _kinds(body: Formula, variables: tuple[Variable, ...]) -> Iterator[f.Atom]:
    for part in f.conjuncts(body.body if isinstance(body, f.Exists) else body):
        if isinstance(part, f.Atom) and len(part.args) == 1 and part.args[0] in variables:
            yield part


def _has_particular(formula: Formula, names: Mapping[Entity, str]) -> bool:
    """The name of a stuff, such as "gold", is that of no particular thing."""
    found = (names.get(entity, "") for entity in f.entities(formula))
    return any(name.startswith("the ") or not name.islower() for name in found)


def _has_title(atoms: Iterable[f.Atom], title: str, names: Mapping[Entity, str]) -> bool:
    said: set[str] = set()
    for atom in atoms:
        things = (names.get(term, "") for term in atom.args if isinstance(term, Entity))
        said.update(concept_name(" ".join((*atom.predicate.split("."), *things))).split("_"))
    words = concept_name(title).split("_")
    return all(said & {word, *(found.concept for found in analyses(word))} for word in words)
