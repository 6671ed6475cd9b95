"""Teaches the parser, and mends the readings that are stored so that they agree with it."""

from contextlib import suppress

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.models.pair_files import parse_form
from nelsp.executive.reading import teaching
from nelsp.executive.reading.parsing import Parser, parser_of, taught_model
from nelsp.executive.reading.pipeline import credible_parses
from nelsp.executive.results.meanings import readings_of
from nelsp.executive.results.types import Reading
from nelsp.executive.session.documents import Corpus
from nelsp.language.words.dictionary import inflections
from nelsp.language.words.framing import is_unasserted
from nelsp.language.words.morphology import analyses
from nelsp.language.words.sentences import split_sentences
from nelsp.language.words.tokens import tokenize
from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Symbol, Variable
from nelsp.logic.syntax import parse_logic
from nelsp.store.records import Standing
from nelsp.store.texts import Texts
from nelsp.translators.plain import UNREAD


def teach(corpus: Corpus, sentence: str, form_text: str) -> None:
    sentence, form = " ".join(sentence.split()), parse_form(form_text)
    memory = corpus.memory
    teaching.teach(taught := taught_model(memory), parser_of(memory), sentence, form)
    if sentence in taught.corrections:
        taught.add_correction(sentence, form)
    corpus.revise(_new_forms(corpus, sentence, form, is_learned=True))


def correct(corpus: Corpus, sentence: str, meaning: str) -> tuple[Reading, ...]:
    """Gives the new reading of the sentence, and of each other that the lesson changes."""
    sentence, tables = " ".join(sentence.split()), corpus.tables
    texts = Texts(tables.connection)
    if not texts.with_text(sentence):
        raise InputError(f"no text has the sentence {sentence!r}; give it whole, as it was written")
    taught, parser = taught_model(corpus.memory), parser_of(corpus.memory)
    form, is_learned = _form_of(meaning, parser), False
    with suppress(NotUnderstood):  # the grammar may have no way to this form
        teaching.teach(taught, parser, sentence, form)
        is_learned = True
    taught.add_correction(sentence, form)
    forms = _new_forms(corpus, sentence, form, is_learned=is_learned)
    changed = [tables.sentence(n) for n in {*forms, *(n for n, _, _ in texts.with_text(sentence))}]
    corpus.revise(forms)
    for number, _, _ in texts.with_text(sentence):
        if (record := tables.sentence(number)).status is Standing.SKIPPED:
            raise NotUnderstood(f"the meaning cannot stand in that place: {record.reason}")
    places = {(record.source, record.position) for record in changed}
    return tuple(
        reading
        for source in filter(None, map(tables.source, sorted({source for source, _ in places})))
        for reading in readings_of(corpus.memory, source)
        if (source.id, reading.position) in places
    )


def _form_of(meaning: str, parser: Parser) -> Form:
    """Of a form, or of one or more sentences that are read in full."""
    with suppress(InputError):
        if isinstance(form := parse_logic(meaning), Form):
            return form
    forms = []
    for sentence in split_sentences(meaning):
        try:
            parse = next(credible_parses(sentence.text, parser, in_article=False))
        except NotUnderstood as error:
            raise NotUnderstood(f"{sentence.text!r} is not understood: {error}") from None
        if not parse.is_full or any(node.has(UNREAD) for node in parse.form.nodes()):
            raise NotUnderstood(f"{sentence.text!r} is read only in part; put it more plainly")
        forms.append(parse.form)
    if not forms:
        raise InputError("the meaning is empty")
    if len(forms) == 1:
        return forms[0]
    apart = (
        form.renamed({n.variable: Variable(f"{n.variable.name}_{number}") for n in form.nodes()})
        for number, form in enumerate(forms, start=1)
    )
    return Form(Variable("x"), tuple(Edge("and", form) for form in apart))


def _new_forms(corpus: Corpus, sentence: str, form: Form, *, is_learned: bool) -> dict[int, Form]:
    """By the numbers of the stored sentences that are now read in another way."""
    texts, parser = Texts(corpus.tables.connection), parser_of(corpus.memory)
    same = texts.with_text(sentence)
    found = {number: form for number, _, _ in same if sentence in parser.corrections}
    spellings = _reinterpreted(sentence, form, parser) if is_learned else set()
    for number, source, text in sorted(
        {*same, *(r for s in spellings for r in texts.containing(s))}
    ):
        record = corpus.tables.sentence(number)
        is_used = text == sentence or spellings & _words(text)
        if is_used and number not in found and not is_unasserted(record.reason or ""):
            origin = corpus.tables.source(source)
            with suppress(NotUnderstood):
                parses = credible_parses(text, parser, in_article=bool(origin and origin.title))
                found[number] = next(parses).form
    return {n: new for n, new in found.items() if str(new) != corpus.tables.sentence(n).form}


def _reinterpreted(sentence: str, form: Form, parser: Parser) -> set[str]:
    """Every inflection of each word of the sentence whose own concept the form lacks."""
    targets = (edge.target for node in form.nodes() for edge in node.edges)
    concepts = {target.name for target in targets if isinstance(target, Symbol)}
    named = _words(str(form).replace("(", " ").replace(")", " "))
    found = set()
    for word in _words(sentence) - named - parser.model.lexicon.reserved:
        lemmas = {analysis.concept for analysis in analyses(word)}
        if not lemmas & concepts:
            forms = (forms for lemma in lemmas for forms in inflections(lemma).values())
            found |= {word, *(spelling for spellings in forms for spelling in spellings)}
    return found


def _words(text: str) -> set[str]:
    return {token.text.lower() for token in tokenize(text) if token.text.isalpha()}
