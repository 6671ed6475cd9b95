"""Says an induced rule in English, even where the grammar has no one sentence for it."""

import re
from collections.abc import Callable

from nelsp.induction.clauses import Clause, Literal
from nelsp.language.generation.formulas import in_english
from nelsp.logic import formulas as f


def rule_in_english(clause: Clause) -> str:
    """The rule in English. Its entities must already be replaced by their names."""
    return in_english(clause.formula) or _if_then(clause, _said)


def rule_spelled_out(clause: Clause) -> str:
    """The rule with its predicates in quotes. This needs no search through the grammar."""
    return _if_then(clause, _spelled_out)


def _if_then(clause: Clause, say: Callable[[Literal], str]) -> str:
    conditions = [say(condition) for condition in clause.conditions]
    if clause.distinct:
        conditions.append(" is not ".join(map(_name, clause.head.args)))
    some = "".join(f"for some {_name(variable)}, " for variable in clause.unnamed)
    return f"If {' and '.join(conditions)}, then generally {some}{say(clause.head)}."


def _said(literal: Literal) -> str:
    """A predicate that is no English, such as `locatedIn`, is spelled out as it stands."""
    names = [_name(arg) for arg in literal.args]
    if sentence := in_english(literal.relation.of(tuple(map(f.Constant, names)))):
        sentence = sentence.removesuffix(".")
        return sentence if sentence.startswith(tuple(names)) else sentence[0].lower() + sentence[1:]
    return _spelled_out(literal)


def _spelled_out(literal: Literal) -> str:
    names = [_name(arg) for arg in literal.args]
    words = re.sub(r"[._]|(?<=[a-z])(?=[A-Z])", " ", literal.relation.name).lower()
    others = " and ".join(names[1:])
    if others and re.match(r"\w+[^su ]s\b", words):  # already a verb, as in `carries_out`
        return f'{"it is false that " * literal.relation.denied}{names[0]} "{words}" {others}'
    verb = "is not" if literal.relation.denied else "is"
    return f'{names[0]} {verb} "{words}" {others}'.rstrip()


def _name(term: f.Term) -> str:
    if isinstance(term, f.Variable):
        return term.name.upper()
    return term.name if isinstance(term, f.Constant | f.Symbol) else str(term)
