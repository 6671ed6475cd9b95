import json

import pytest

import nelsp
from nelsp.errors import InputError, NotUnderstood, StoreError
from nelsp.executive.reading.parsing import parser_of, taught_model
from nelsp.executive.reading.teaching import learn_from
from nelsp.language.model import ENGLISH_MODEL, current_counts, english_model
from nelsp.language.parsing.grammar_files import english, parse_grammar

ABUTS = "Velmar abuts Kestria.", 'b: type(border) arg1("Velmar") arg2("Kestria")'


def best(kb, sentence):
    with kb._sessions.open(write=False) as corpus:
        return next(parser_of(corpus.memory).parses(sentence))


def test_a_taught_word_works_at_once_in_every_inflection_and_is_kept(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb, nelsp.KnowledgeBase() as other:
        kb.teach(*ABUTS)
        for base in (kb, other):
            base.read("Orlund abuts Tessin.")
        assert kb.ask("Does Tessin border Orlund?").status == "yes"
        assert other.ask("Does Tessin border Orlund?").status == "unknown"
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert list(map(str, kb.ask("What is abutted by Tessin?").values)) == ["Orlund"]
    assert nelsp.parse("Orlund abuts Tessin.")[0].form.concept() == "abut"


def test_a_taught_attachment_holds_for_those_words_only():
    with nelsp.KnowledgeBase() as kb:
        assert not best(kb, "Ivo paints the wall in a shed.").form.has("in")
        form = 'p: type(paint) arg1("Mira") arg2(w: type(wall)) in(b: type(barn))'
        kb.teach("Mira paints a wall in a barn.", form)
        assert best(kb, "Ivo paints the wall in a shed.").form.has("in")
        assert not best(kb, "Ivo sells the door in a shed.").form.has("in")


@pytest.mark.parametrize(
    ("sentence", "form", "error"),
    [
        ("Velmar abuts Kestria.", 'b: type(border) arg1("Oslo") arg2("Kestria")', NotUnderstood),
        ("of of of", ABUTS[1], NotUnderstood),
        (ABUTS[0], "border('Velmar', 'Kestria')", InputError),
        (ABUTS[0], "b: type(", InputError),
    ],
)
def test_a_lesson_that_cannot_be_learned_changes_nothing(sentence, form, error):
    with nelsp.KnowledgeBase() as kb:
        with pytest.raises(error):
            kb.teach(sentence, form)
        assert best(kb, ABUTS[0]).form.concept() == "abut"


def test_a_confident_parse_makes_its_words_known_until_its_source_is_forgotten():
    definition = "A zorple is a bird."
    with nelsp.KnowledgeBase() as kb:
        kb.read(definition, source="glossary")
        assert best(kb, "Every zorple sings.").unknown_words == ("zorple",)
        with kb._sessions.open(write=True) as corpus:
            parse = next(parser_of(corpus.memory).parses(definition))
            source = corpus.tables.source("glossary").id
            learn_from(taught_model(corpus.memory), definition, parse, source=source)
        assert best(kb, "All zorples sing.").unknown_words == ()
        kb.forget("glossary")
        assert best(kb, "Every zorple sings.").unknown_words == ("zorple",)


def test_a_knowledge_base_keeps_the_model_that_it_was_made_with(tmp_path):
    pairs, model = tmp_path / "pairs.jsonl", tmp_path / "model.json"
    pairs.write_text(json.dumps(dict(zip(("sentence", "meaning"), ABUTS, strict=True))))
    assert nelsp.train(pairs, model).left_out == ()
    nelsp.KnowledgeBase(tmp_path / "kb", model=model).close()
    nelsp.KnowledgeBase(tmp_path / "kb", model=model).close()
    with pytest.raises(StoreError, match="another model"):
        nelsp.KnowledgeBase(tmp_path / "kb", model=ENGLISH_MODEL)
    model.unlink()
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert best(kb, "Orlund abuts Tessin.").form.concept() == "border"


def test_the_seeds_can_all_be_derived_and_most_are_parsed_as_they_are_given(tmp_path):
    seeds = ENGLISH_MODEL.with_name("seeds.jsonl")
    assert nelsp.train(seeds, tmp_path / "model.json").left_out == ()
    assert nelsp.evaluate(seeds).f1 > 85


def test_counts_follow_their_rules_through_an_edit_of_the_grammar():
    counts = list(english_model().hdp.counts())
    moved = parse_grammar(f'Sentence -> "hello" Statement\n{english().text}')
    assert current_counts(moved, counts) == counts
    gone = parse_grammar('start Sentence\nSentence -> "hello"')
    assert {path[0].partition("[")[0] for path, _, _ in current_counts(gone, counts)} == {"sense"}


SEEN = "Ann sees a man with a telescope."


@pytest.mark.parametrize(
    ("fact", "sees_with"),
    [
        ("exists m t. man(m) & telescope(t) & see.with('Bob', m, t)", True),
        ("forall x y z. see.with(x, y, z) -> man(y) & telescope(z)", True),
        ("exists m t. man(m) & telescope(t) & have(m, t)", False),
        ("exists m t. cat(m) & torch(t) & see.with('Bob', m, t)", False),
    ],
)
def test_the_theory_decides_where_a_phrase_attaches(fact, sees_with):
    with nelsp.KnowledgeBase() as kb:
        kb.tell(fact)
        assert best(kb, SEEN).form.has("with") == sees_with


def test_the_kind_of_a_known_name_counts_too():
    sentence = "Ann visits a museum in Brask."
    with nelsp.KnowledgeBase() as kb:
        assert not best(kb, sentence).form.has("in")
        kb.tell("exists m. museum(m) & city('Brask') & visit.in('Ann', m, 'Brask')")
        assert best(kb, sentence).form.has("in")


def test_the_prior_reads_a_large_theory_from_its_index(tmp_path):
    facts = tmp_path / "facts.pl"
    lines = (f"man(m{n}). telescope(t{n}). 'see.with'(p{n}, m{n}, t{n})." for n in range(250))
    facts.write_text("\n".join(lines))
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.load(facts)
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        parse = best(kb, SEEN)
        assert parse.form.has("with")
        assert parse.log_prior <= 0


def test_a_partial_parse_marks_unknown_words_with_spans_and_types():
    sentence = "Zorblat is a wumpus that glorps a wumpus."
    reading = nelsp.parse(sentence)[0]
    found = [(u.mark, sentence[u.start : u.end], u.word_class, u.types) for u in reading.unknowns]
    assert found == [
        ("?1", "Zorblat", "name", ("wumpus",)),
        ("?2", "wumpus", "noun", ()),
        ("?3", "glorps", "verb", ()),
        ("?2", "wumpus", "noun", ()),
    ]
    assert "arg1(?1)" in reading.partial
    assert "type(?3)" in reading.partial
    assert nelsp.parse("Every dog barks.")[0].partial is None


def test_the_theory_suggests_the_type_of_an_unknown_name():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Velmar is a province. Kestria is a province. Velmar borders Kestria.")
        sentence = "Velmar borders Zorblat."
        with kb._sessions.open(write=False) as corpus:
            parse = next(parser_of(corpus.memory).parses(sentence))
            (unknown,) = parser_of(corpus.memory).unknowns(sentence, parse)
    assert (unknown.text, unknown.types) == ("Zorblat", ("province",))


def test_posteriors_fall_and_do_not_depend_on_how_many_are_asked_for():
    readings = nelsp.parse(SEEN, k=5)
    chances = [reading.probability for reading in readings]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1)
    assert 0.3 < nelsp.parse(SEEN)[0].probability == chances[0] < 1
