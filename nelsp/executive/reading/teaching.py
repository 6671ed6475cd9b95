"""Makes lessons for the parser from a user's examples, and from its own confident parses."""

from dataclasses import replace

from nelsp.errors import NotUnderstood
from nelsp.executive.reading.lessons import TaughtModel
from nelsp.executive.reading.parsing import Parser
from nelsp.language.learning.form_pairs import derive, same_form
from nelsp.language.parsing.form_model import sense_draw
from nelsp.language.parsing.parser import Parse
from nelsp.logic.forms import Form

_WEIGHTS = (1, 2, 4, 16, 64)
_CLEAR_LEAD = 1.5


def teach(taught: TaughtModel, parser: Parser, sentence: str, form: Form) -> None:
    """Adds the example as a lesson, weighted so that its form clearly becomes the best parse."""
    model = taught.current()
    derivation, _, senses = derive(model, sentence, form)
    draws = [*model.draws(derivation), *senses]
    for weight in _WEIGHTS:
        trial = replace(parser, model=model.taught(draws * weight), corrections={})
        best, *rivals = trial.parses(sentence, k=2, margin=_CLEAR_LEAD)
        if same_form(best.form, form) and (not rivals or weight == _WEIGHTS[-1]):
            return taught.add_lesson(None, sentence, form, weight, draws)
    raise NotUnderstood(f"no example can make the grammar prefer this form to {best.form}")


def learn_from(taught: TaughtModel, sentence: str, parse: Parse, *, source: int) -> None:
    """Adds a confident parse as a lesson. Its unknown words, except names, become known."""
    guesses = (w for w in parse.words if w.guessed and isinstance(w.meaning, str))
    draws = [*taught.current().draws(parse.derivation)] if parse.derivation else []
    draws += [sense_draw(word, str(word.meaning)) for word in guesses]
    if draws:
        taught.add_lesson(source, " ".join(sentence.split()), parse.form, 1, draws)
