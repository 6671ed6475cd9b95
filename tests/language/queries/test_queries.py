"""Training on Datalog, with a small domain of our own."""

import json
import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nelsp
from nelsp.errors import InputError, NelspError, NotUnderstood
from nelsp.language.meanings import Word
from nelsp.language.parsing.grammar_files import SHIPPED
from nelsp.language.queries.pruning import within_beam
from nelsp.translators.queries.datalog import to_query, to_tree
from nelsp.translators.queries.datalog_questions import to_funql
from nelsp.translators.queries.datalog_terms import parse_datalog, same_query

AUTHORS, TOPICS = ["hovik", "tal", "brandt", "okoro"], ["glaciers", "bees", "ships", "clocks"]
BY, ABOUT = "wrote(B,A),const(B,{a})", "topic(A,C),const(C,{t})"
PATTERNS = {
    "which books did {a} write ?": f"answer(A,(book(A),{BY}))",
    "list the books by {a}": f"answer(A,(book(A),{BY}))",
    "which books are about {t} ?": f"answer(A,(book(A),{ABOUT}))",
    "which books are not about {t} ?": f"answer(A,(book(A),\\+ ({ABOUT})))",
    "list the books about {t} by {a}": f"answer(A,(book(A),{ABOUT},{BY}))",
    "how many books are about {t} ?": f"answer(N,count(A,(book(A),{ABOUT}),N))",
    "what is the thickest book by {a} ?": f"answer(A,thickest(A,(book(A),{BY})))",
}
NAMES = "% Authors\r\nparse(NAME, [ida,lund], lund).\r\n\r\nparse([moths], moths).\r\n"
NAMES += "parse([cafés], cafes)."
TYPES = """writer <: person
wrote : person -> book -> t
topic : book -> subject -> t
lund : writer
moths : subject
""" + "".join(f"{a} : person\n{t} : subject\n" for a, t in zip(AUTHORS, TOPICS, strict=True))


def write_pairs(path, pairs):
    lines = (json.dumps({"sentence": s, "meaning": m}) for s, m in pairs)
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    fillers = product(PATTERNS.items(), zip(AUTHORS, TOPICS, strict=True))
    pairs = [(s.format(a=a, t=t), m.format(a=a, t=t)) for (s, m), (a, t) in fillers]
    pairs += [("books", "answer(A,(book(A),cites(A,B),cites(B,A)))")]
    pairs += [("books", "answer(A,(book(A),old(A),red(A)))")]
    write_pairs(folder / "pairs.jsonl", pairs)
    (folder / "names.pl").write_bytes(b"\xef\xbb\xbf" + NAMES.encode())
    (folder / "types.txt").write_text(TYPES)
    return folder


@pytest.fixture(scope="module")
def training(folder):
    files = {"names": folder / "names.pl", "types": folder / "types.txt"}
    return nelsp.train(folder / "pairs.jsonl", folder / "model.json", **files)


@pytest.mark.parametrize(
    ("sentence", "query"),
    [
        ("Which books did Ida Lund write?", f"answer(A,(book(A),{BY.format(a='lund')}))"),
        (
            "list the books that arent about moths",
            f"answer(A,(book(A),\\+ ({ABOUT.format(t='moths')})))",
        ),
        ("books about cafe\u0301s", f"answer(A,(book(A),{ABOUT.format(t='cafes')}))"),
        ("how many books did tal write", f"answer(N,count(A,(book(A),{BY.format(a='tal')}),N))"),
        (
            "what is the thickest book about moths ?",
            f"answer(A,thickest(A,(book(A),{ABOUT.format(t='moths')})))",
        ),
    ],
)
def test_unseen_names_and_combinations_are_parsed(training, sentence, query):
    best = nelsp.parse(sentence, model=training.model)[0]
    assert same_query(parse_datalog(best.written("datalog")), parse_datalog(query))


def test_a_search_that_takes_long_goes_on_among_the_likely_phrases(training, monkeypatch):
    words = [Word("A", 0, 1, -1, ()), Word("B", 1, 2, -1, ()), Word("C", 0, 2, -4, ())]
    assert within_beam([*words, Word("D", 0, 1, -9, ())], 2, 3.0) == words
    expected = nelsp.parse("list the books by tal", model=training.model)[0].form
    monkeypatch.setattr("nelsp.language.queries.model._QUICK_STEPS", 1)
    assert nelsp.parse("list the books by tal", model=training.model)[0].form == expected


@settings(max_examples=25)
@given(st.data())
def test_a_mangled_query_grammar_trains_and_parses_or_is_refused(folder, data):
    lines = (SHIPPED / "queries" / "queries.grammar").read_text().splitlines()
    symbols = st.sampled_from(
        ["Name", "Property", "Relation", "Link", "Phrase", "Lone", "Constant"]
    )
    functions = st.sampled_from(["", ":none", ":one", ":is", ":const", ":name", ":*", ":odd"])
    children = data.draw(
        st.lists(st.tuples(symbols, functions).map("".join), min_size=1, max_size=2)
    )
    parent = data.draw(st.sampled_from(["Query", "Edge", "After", "Constant", "Lone", "Head"]))
    grammar, model = folder / "mangled.grammar", folder / "mangled.json"
    grammar.write_text("\n".join([*lines, f"{parent} -> {' '.join(children)}"]))
    pairs = write_pairs(
        folder / "few.jsonl", [("books by tal", f"answer(A,(book(A),{BY.format(a='tal')}))")]
    )
    try:
        nelsp.train(pairs, model, grammar=grammar)
        assert nelsp.parse("books by books tal", model=model, k=5)[0].written()
    except NelspError as error:
        assert str(error)


def test_no_reading_breaks_the_types(training):
    readings = nelsp.parse("list the books by moths", k=20, model=training.model)
    assert not any("wrote(B,A),const(B,moths)" in str(reading.form) for reading in readings)
    assert sum(reading.probability for reading in readings) <= 1 + 1e-9


def test_pairs_that_cannot_be_derived_are_reported_with_line_and_reason(training):
    assert [pair.line for pair in training.left_out] == [29, 30]
    assert "tree" in training.left_out[0].reason
    assert "no derivation" in training.left_out[1].reason


def test_a_seed_gives_one_file_in_any_process_and_progress_reaches_its_total(folder):
    calls = []
    nelsp.train(folder / "pairs.jsonl", folder / "a", seed=5, progress=lambda *c: calls.append(c))
    script = (
        f"import nelsp; nelsp.train({str(folder / 'pairs.jsonl')!r}, {str(folder / 'b')!r}, seed=5)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert (folder / "a").read_text() == (folder / "b").read_text()
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1]


def test_scores_count_wrong_and_missing_parses_apart(training, tmp_path):
    right = "answer(Z,(const(Y,tal),wrote(Y,Z),book(Z)))"
    pairs = [("list the books by tal", right), ("list the books by hovik", right), ("zzz", right)]
    score = nelsp.evaluate(write_pairs(tmp_path / "test.jsonl", pairs), model=training.model)
    assert (score.precision, score.recall, score.f1) == pytest.approx((50, 100 / 3, 40))


def test_a_knowledge_base_answers_through_the_model(training, tmp_path):
    (tmp_path / "books.pl").write_text(
        "book(ice). book(hive). wrote(tal, ice). wrote(okoro, hive)."
    )
    with nelsp.KnowledgeBase(model=training.model) as kb:
        kb.load(tmp_path / "books.pl")
        assert list(map(str, kb.ask("which books did tal write?").values)) == ["ice"]
        assert kb.ask("which books did tal ever quite write?").status == "unparsed"


def test_a_denial_that_training_never_saw_is_not_passed_over(tmp_path):
    pairs = [(f"books by {a}", f"answer(A,(book(A),{BY.format(a=a)}))") for a in AUTHORS]
    nelsp.train(write_pairs(tmp_path / "pairs.jsonl", pairs), tmp_path / "model.json")
    with nelsp.KnowledgeBase(model=tmp_path / "model.json") as kb:
        kb.tell("book('floe') & wrote('tal', 'floe')")
        assert [str(value) for value in kb.ask("books by tal").values] == ["floe"]
        assert kb.ask("books not by tal").status == "unparsed"


def test_a_notation_that_the_model_cannot_give_is_refused(training):
    with pytest.raises(InputError, match="this model gives datalog"):
        nelsp.parse("list the books by tal", model=training.model)[0].written("form")
    with pytest.raises(InputError, match="this model gives form"):
        nelsp.parse("Rex is a dog.")[0].written("datalog")


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        ("names", "parse([a], a).\nhovik\n", r"faulty:2: an entry is written"),
        ("types", "a : b\n\nc d\n", r"faulty:3: expected"),
        ("grammar", 'start S\nS -> "hello"', "no pair can be learned from"),
        ("pairs", '{"sentence": "a", "meaning": "answer(state(all))"}', "FunQL needs the kind"),
        ("pairs", '{"sentence": "a", "meaning": "answer(A,(a(A)"}', "faulty:1.*ends too soon"),
        ("pairs", "\n", "holds no pairs"),
    ],
)
def test_faulty_files_are_named_and_write_no_model(folder, tmp_path, option, text, message):
    (tmp_path / "faulty").write_text(text)
    options = {"pairs": folder / "pairs.jsonl", option: tmp_path / "faulty"}
    with pytest.raises(InputError, match=message):
        nelsp.train(output=tmp_path / "model", **options)
    assert not (tmp_path / "model").exists()


def test_training_does_not_write_over_its_pairs(folder):
    with pytest.raises(InputError, match="a file of its own"):
        nelsp.train(folder / "pairs.jsonl", folder / "pairs.jsonl")


@settings(max_examples=60)
@given(st.data())
def test_a_damaged_model_parses_or_is_refused(training, folder, data):
    record = json.loads((folder / "model.json").read_text())
    holder, key = record, data.draw(st.sampled_from(sorted(record)))
    while isinstance(inner := holder[key], list | dict) and inner and data.draw(st.integers(0, 4)):
        keys = range(len(inner)) if isinstance(inner, list) else sorted(inner)
        holder, key = inner, data.draw(st.sampled_from(keys))
    holder[key] = data.draw(st.sampled_from([None, -1, 2, 1e400, "", "x(", "f(Z)", [], [[]], {}]))
    (folder / "damaged.json").write_text(json.dumps(record))
    try:
        assert nelsp.parse("which books did tal write", model=folder / "damaged.json")
    except NelspError as error:
        assert str(error)


QUERIES = {
    "answer(A,largest(A,(lake(A),loc(A,B),const(B,stateid('new tessin')))))": (
        "largest(intersection(lake(all), loc_2(stateid('new tessin'))))"
    ),
    "answer(A,smallest(B,(lake(A),depth(A,B))))": "smallest_one(depth_1(lake(all)))",
    "answer(A,most(A,B,(lake(A),feeds(B,A),brook(B))))": "most(lake(feeds_1(brook(all))))",
    "answer(A,count(B,(lake(B),\\+ deep(B)),A))": "count(exclude(lake(all), deep(lake(all))))",
    "answer(A,(size(B,A),const(B,cityid(brask,_))))": "size_1(cityid('brask', _))",
}


@pytest.mark.parametrize("text", [*QUERIES, "answer(A,(pays(A,5,'a year'),(red(A);old(A))))"])
def test_queries_come_back_from_their_trees(text):
    query = parse_datalog(text)
    assert same_query(to_query(to_tree(query)), query)
    assert parse_datalog(str(query)) == query


@pytest.mark.parametrize(("text", "funql"), QUERIES.items())
def test_queries_as_funql(text, funql):
    assert str(to_funql(parse_datalog(text))) == f"answer({funql})"


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("q(A,(p(A,B),p(B,C),r(C)))", "q(Z,(r(X),p(Y,X),p(Z,Y)))", True),
        ("q(A,(p(A,B),p(B,C),r(C)))", "q(Z,(r(Y),p(Y,X),p(Z,Y)))", False),
        ("q(A,p(A,B))", "q(A,p(A,A))", False),
        ("q(A,p(A,A))", "q(A,p(A,B))", False),
        ("q(A,p(A,'a'))", "q(A,p(A,a))", True),
        ("q(A,p(A,'5'))", "q(A,p(A,5))", False),
        ("q(A,(r(A),not(p(A))))", "q(A,(\\+ p(A),r(A)))", True),
        ("q(A,(r(A),\\+ p(A)))", "q(A,\\+ (p(A),r(A)))", False),
    ],
)
def test_equality_is_up_to_renaming_and_order_only(first, second, same):
    assert same_query(parse_datalog(first), parse_datalog(second)) == same


GOALS = st.recursive(
    st.sampled_from(
        ["A", "B", "G", "X", "_", "a", "5", "()", "''", "p(A)", "r(A,B)", "const(B,k)"]
    ),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["({},{})", "({};{})", "\\+ {}", "const({},{})", "f({},{})", "g(A,{},{})"]),
        inner,
        inner,
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(GOALS)
def test_any_query_makes_a_faithful_tree_or_is_refused(goal):
    query = parse_datalog(f"answer(A,{goal})")
    try:
        assert same_query(to_query(to_tree(query)), query)
        to_funql(query)
    except NotUnderstood as error:
        assert str(error)
