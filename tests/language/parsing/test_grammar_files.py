import gc
import signal
import time
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.parsing.small_grammars import ATTACHMENT, leaves_of, small_model

from nelsp.errors import InputError, NelspError
from nelsp.language.learning.forests import Pair
from nelsp.language.learning.trainer import Trainer
from nelsp.language.meanings import merge, splits
from nelsp.language.parsing.grammar_files import parse_grammar, read_grammar
from nelsp.language.parsing.parser import Derivations, parses


def test_features_and_optional_children_expand_and_weights_are_shared_out():
    grammar = parse_grammar('start S\nvalues n: sg pl\nS -> "the"? N[n]:type 2 | "a" N[sg]:type')
    assert {rule.text: rule.probability for rule in grammar.rules} == pytest.approx(
        {f"{the}N[{n}]:type": 2 / 9 for the in ("", '"the" ') for n in ("sg", "pl")}
        | {'"a" N[sg]:type': 1 / 9}
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'start S\nS -> Top\nTop -> "a"? Low\nLow -> Top',
            r"cycle: (Top -> Low|Low -> Top) -> \w+$",
        ),
        ("start S\nS -> Missing", "2: Missing has no rules"),
        ('start S\nS -> "a"?', "a child that is not optional"),
        ('start S\nS -> "a" 0', "a weight must be"),
        ('start S\nS -> "a"\nconcentration: 0', "3: a weight must be"),
        ("start S\nS -> Name:label", "'label' and 'under' go together"),
        ('start Name\nName -> "a"', "is no class of words"),
        ("start S\nS -> -> a", "2:6: not valid in a grammar"),
    ],
)
def test_faults_are_told_in_the_terms_of_the_file(text, message):
    with pytest.raises(InputError, match=message):
        parse_grammar(text)


def test_no_break_spaces_of_a_pasted_grammar_are_spaces():
    assert small_model(ATTACHMENT.replace(" ", "\u00a0")).grammar == small_model().grammar


def test_a_fault_in_an_included_file_is_placed_there(tmp_path):
    (tmp_path / "main").write_bytes(b'\xef\xbb\xbfstart S\r\ninclude "part"  # nouns\r\nS -> X\r\n')
    (tmp_path / "part").write_text('X -> "a"')
    assert len(read_grammar(tmp_path / "main").rules) == 2
    for text, message in [("\n\nX -> Y", "part:3: Y has"), ('include "main"', "includes itself")]:
        (tmp_path / "part").write_text(text)
        with pytest.raises(InputError, match=message):
            read_grammar(tmp_path / "main")


PIECES = ["S", "NP", "Noun", "Name", ":type", ":*", ":label", ":one", ":none", "?", "|", "->", "\n"]
PIECES += ['"the"', '" "', '"|"', "{a(*)}", "{a(b(c))}", "0.5", "[n]", "learn", "context", ":", ""]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 200), st.sampled_from(PIECES)), min_size=1, max_size=3))
def test_a_mangled_grammar_parses_or_is_refused(edits):
    words = ATTACHMENT.split(" ")
    for place, piece in edits:
        words[place % len(words)] += piece if piece.startswith((":", "?")) else f" {piece}"
    try:
        assert list(parses("the cats see dogs with hats", small_model(" ".join(words)), 3))
    except NelspError as error:
        assert str(error)


EDGES = st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from("xy")), max_size=2).map(tuple)


@given(st.lists(st.tuples(st.sampled_from(["head", "none", "a", "b"]), EDGES), min_size=1), EDGES)
def test_splitting_undoes_merging(children, marks):
    functions = [function for function, _ in children[:3]]
    parts = [() if function == "none" else part for function, part in children[:3]]
    whole = merge(functions, marks, parts)
    found = list(splits(functions, marks, whole))
    assert [sorted(part, key=repr) for part in parts] in [
        [sorted(part, key=repr) for part in split] for split in found if str not in map(type, split)
    ]
    for split in found:
        assert sorted(merge(functions, marks, split), key=repr) == sorted(whole, key=repr)


def endless_search():
    model = small_model('start S\nS -> S S | "x"')
    words, tokens = leaves_of(model, "x " * 150)
    for _ in range(30):
        list(islice(Derivations(model, words, tokens), 10_000))


def long_sweep():
    model = small_model('start S\nS -> S S | "x"')
    words, tokens = leaves_of(model, "x " * 30)
    trainer = Trainer(model)
    example = trainer.example(Pair(len(tokens), (), [(word, []) for word in words]))
    trainer.chain([example] * 100_000, (), 0).sweep()


@pytest.mark.parametrize("work", [endless_search, long_sweep])
def test_compiled_loops_answer_ctrl_c(work):
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    start = time.process_time()
    gc.disable()  # its callbacks would swallow the interrupt
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
        gc.enable()
    assert time.process_time() - start < 3
