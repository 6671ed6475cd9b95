"""Model files, and the shipped English model."""

from functools import cache

from nelsp.language.form_model import FormModel
from nelsp.language.grammar_files import english


@cache
def english_model() -> FormModel:
    return FormModel(english())
