"""Writes statements as a theory file, or in the set translation."""

from collections.abc import Iterable, Iterator

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Variable
from nelsp.logic.vocabulary import Vocabulary
from nelsp.translators.sets.notation import show_sets
from nelsp.translators.sets.translation import formula_to_sets
from nelsp.translators.writers.statements import Statement, comments


def write_theory(
    statements: Iterable[Statement], remarks: Iterable[str], vocabulary: Vocabulary
) -> str:
    """A file that `load` takes back."""
    lines = [*comments("%", *remarks), *_declarations(vocabulary)]
    for group in _sharing_things(statements):
        lines += [*comments("%", *(s.remark for s in group)), str(_together(group))]
    return "\n".join(lines)


def write_sets(statements: Iterable[Statement], remarks: Iterable[str]) -> str:
    lines = comments("%", *remarks)
    for group in _sharing_things(statements):
        lines += comments("%", *(statement.remark for statement in group))
        lines.append(show_sets(formula_to_sets(_together(group))))
    return "\n".join(lines)


def _declarations(vocabulary: Vocabulary) -> Iterator[str]:
    for word, scale in sorted(vocabulary.scales.items()):
        yield f"scale {scale.attribute}: {'' if scale.rising else '/ '}{word}"
    for keyword, words in (
        ("attribute", vocabulary.attributes),
        ("role", vocabulary.roles),
        ("kind", vocabulary.kinds),
        ("relative", vocabulary.relative),
        ("located", vocabulary.located),
    ):
        if words:
            yield " ".join((keyword, *sorted(words)))
    yield from (link.replace("|", " ") for link in sorted(vocabulary.links))
    for keyword in ("counts", "crosses", "namesakes"):
        yield from (
            f"{keyword} {e.replace('|', ': ')}" for e in sorted(getattr(vocabulary, keyword))
        )
    for alias in sorted(vocabulary.aliases):
        names = (f"'{name}'" if '"' in name else f'"{name}"' for name in alias.split("|"))
        yield " ".join(("alias", *names))


def _sharing_things(statements: Iterable[Statement]) -> list[list[Statement]]:
    """Statements about the same nameless thing ("a dog … it") must share one quantifier."""
    groups: list[list[Statement]] = []
    group_of: dict[Entity, int] = {}
    for statement in statements:
        things = f.entities(statement.formula)
        first, *others = sorted({group_of[t] for t in things if t in group_of}) or [len(groups)]
        if first == len(groups):
            groups.append([])
        moved = [*(earlier for n in others for earlier in groups[n]), statement]
        for n in others:
            groups[n] = []
        groups[first] += moved
        group_of.update((thing, first) for s in moved for thing in f.entities(s.formula))
    return [group for group in groups if group]


def _together(group: list[Statement]) -> f.Formula:
    whole = f.conjoin(s.formula for s in group if not isinstance(s.formula, f.Which))
    taken = set(f.parts_of(whole, Variable))
    variables = {thing: f.fresh_variable("thing", taken) for thing in f.entities(whole)}
    return f.exists(variables.values(), f.substitute(whole, variables))
