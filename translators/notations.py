"""One form or formula in another notation."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache

from nelsp.errors import InputError
from nelsp.files import checked_text
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, form_diagram
from nelsp.logic.scopes import scope_diagram, scope_tree
from nelsp.logic.syntax import parse_logic
from nelsp.logic.theory_files import SHIPPED, read_theory
from nelsp.logic.vocabulary import Vocabulary
from nelsp.translators.plain import to_first_order
from nelsp.translators.sets.notation import show_sets
from nelsp.translators.sets.translation import formula_to_sets, to_sets
from nelsp.translators.writers.dot import write_dot
from nelsp.translators.writers.nltk_logic import nltk_expression
from nelsp.translators.writers.prolog_program import write_prolog
from nelsp.translators.writers.smtlib_script import write_smtlib
from nelsp.translators.writers.statements import Statement
from nelsp.translators.writers.tptp import write_tptp

Logic = Form | f.Formula | f.Which


@cache
def shipped_vocabulary() -> Vocabulary:
    return read_theory(SHIPPED / "geography.theory").vocabulary


def _form(logic: Logic) -> Form:
    if not isinstance(logic, Form):
        raise InputError("this notation needs a logical form, and that is a first-order formula")
    return logic


def _formula(logic: Logic) -> f.Formula | f.Which:
    if isinstance(logic, Form):
        return to_first_order(logic, shipped_vocabulary())
    letters = f.free_variables(logic)
    if isinstance(logic, f.Which):
        return f.Which(logic.variables, f.exists(letters, logic.body))
    return f.for_all(letters, logic)


def _sets(logic: Logic) -> str:
    if isinstance(logic, Form):
        return show_sets(to_sets(logic, shipped_vocabulary()))
    return show_sets(formula_to_sets(_formula(logic)))


def _document(write: Callable[[Iterable[Statement]], str]) -> Callable[[Logic], str]:
    return lambda logic: write([Statement(_formula(logic))])


NOTATIONS: dict[str, Callable[[Logic], str]] = {
    "form": lambda logic: str(_form(logic)),
    "fol": lambda logic: str(_formula(logic)),
    "sets": _sets,
    "tptp": _document(write_tptp),
    "smtlib": _document(write_smtlib),
    "prolog": _document(write_prolog),
    "nltk": lambda logic: nltk_expression(_formula(logic)),
    "dot": lambda logic: write_dot(form_diagram(_form(logic))),
    "scopes": lambda logic: write_dot(scope_diagram(scope_tree(_form(logic)))),
}
_OTHER_SPELLINGS = {
    "form": "forms lf logicalform",
    "fol": "firstorder firstorderlogic fo formula plain text theory",
    "turtle": "ttl rdf",
    "sets": "set settranslation",
    "tptp": "fof",
    "smtlib": "smt smt2 smtlib2 z3",
    "prolog": "pl swipl swiprolog",
    "nltk": "nltksem",
    "dot": "graph graphviz gv dotgraph",
    "scopes": "scope scopetree scopedot scopesdot dotscope dotscopes scopetreedot tree",
}


def translate(form: str | Form, *, to: str = "fol") -> str:
    """A logical form, or the text of a form or formula, in another notation.

    `to` is form, fol, sets, tptp, smtlib, prolog, nltk, dot (the graph) or scopes (the scope tree).
    """
    write = NOTATIONS[notation_named(to, NOTATIONS)]
    return write(form if isinstance(form, Form) else parse_logic(checked_text(form)))


def notation_named(spelling: str, choices: Collection[str]) -> str:
    """The choice that is meant, whatever the letter case and punctuation: "SMT-LIB" is smtlib."""
    key = re.sub(r"[\W_]", "", checked_text(spelling).lower())
    for name in choices:
        if key == name or key in _OTHER_SPELLINGS.get(name, "").split():
            return name
    raise InputError(f"cannot write {spelling!r}; choose one of {', '.join(choices)}")
