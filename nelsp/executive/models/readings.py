"""Parses and generates with a model, outside any knowledge base."""

from nelsp.errors import InputError
from nelsp.executive.models.model_files import StrPath, load_model
from nelsp.executive.models.protocol import Reading
from nelsp.files import checked_text
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic

MAX_READINGS = 100


def parse(sentence: str, *, k: int = 1, model: StrPath | None = None) -> tuple[Reading, ...]:
    """The k best readings of a sentence. Raises `NotUnderstood` if it has none."""
    if not isinstance(k, int) or not 1 <= k <= MAX_READINGS:
        raise InputError(f"the number of readings must be from 1 to {MAX_READINGS}")
    return tuple(load_model(model).readings(" ".join(checked_text(sentence).split()), k))


def generate(form: str | Form, *, model: StrPath | None = None) -> str:
    """A sentence whose best reading is the form. Of first-order formulas, says facts and rules."""
    loaded = load_model(model)
    logic = form if isinstance(form, Form) else parse_logic(checked_text(form))
    return loaded.generate(logic)
