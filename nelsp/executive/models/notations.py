"""Writes the meaning that any kind of model gives in a notation of the user's choice."""

from nelsp.errors import InputError
from nelsp.logic.forms import Form
from nelsp.translators.notations import NOTATIONS, notation_named, translate
from nelsp.translators.queries import datalog_terms, funql_terms
from nelsp.translators.queries.datalog_questions import datalog_question, to_funql
from nelsp.translators.queries.funql import funql_question


def written(meaning: Form | datalog_terms.Term | funql_terms.Term, to: str | None) -> str:
    own = {Form: "form", datalog_terms.Term: "datalog", funql_terms.Term: "funql"}[type(meaning)]
    name = own if to is None else notation_named(to, [*NOTATIONS, "datalog", "funql"])
    if name == own:
        return str(meaning)
    if isinstance(meaning, datalog_terms.Term):
        if name == "funql" or (name != "form" and is_about_geoquery(meaning)):
            return written(to_funql(meaning), name)
        if name != "form":
            return NOTATIONS[name](datalog_question(meaning))
    if name in ("form", "datalog", "funql"):
        raise InputError(f"this model gives {own}; for {name}, train one on pairs that hold it")
    if isinstance(meaning, funql_terms.Term):
        return NOTATIONS[name](funql_question(meaning))
    assert isinstance(meaning, Form)
    return translate(meaning, to=name)


def is_about_geoquery(query: datalog_terms.Term) -> bool:
    """Whether it has what only GeoQuery defines: constants with a kind, or goals within goals."""
    logical = (datalog_terms.AND, datalog_terms.OR, datalog_terms.NOT)
    goals = (term for term in query.args[1].subterms() if term.name not in logical)
    return any(arg.args for goal in goals for arg in goal.args)
