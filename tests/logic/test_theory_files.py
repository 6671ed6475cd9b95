from pathlib import Path
from random import Random

import pytest

import nelsp
from nelsp.errors import InputError
from nelsp.logic.syntax import parse_formula
from nelsp.logic.theory_files import MAX_INCLUDE_DEPTH, read_theory
from nelsp.logic.vocabulary import Scale
from nelsp.translators.prolog.facts import read_prolog_facts

ROOT = Path(__file__).resolve().parents[2]
THEORY = """\
% Pets
scale weight: heavy / light
alias "Rex" "King Rex"
forall x. dog(x) ->
    animal(x)  % all of them
e: type(chase) arg1(r: name("Rex")) arg2(c: type(cat))
dog('Rex') & weight.of(12.5 kg, 'Rex') & motto('Rex', '100% dog')

? animal('Rex') => yes
? which x. dog(x) => Rex
? which v. weight.of(v, 'Rex') => 12500 g
? "Is Rex a cat?" => unknown
"""
FACTS = """\
/* Towns */
town('St. John''s', 110525, [east, 'O\\'Fallon']).  % two facts
depth('a\\\\b', -1.5e2).
"""


@pytest.fixture
def file(tmp_path):
    def write(text, name="a.theory"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase(theories=()) as base:
        yield base


def content(theory):
    entries = (*theory.statements, *theory.queries)
    return [(entry.logic, entry.expected) for entry in entries], theory.vocabulary


@pytest.mark.parametrize(
    "path",
    sorted([*ROOT.glob("theories/*.theory"), *ROOT.glob("examples/**/*.theory")]),
    ids=lambda path: path.name,
)
def test_a_shipped_file_passes_its_own_queries(kb, path):
    report = kb.load(path)
    assert report.accepted
    assert (report.failed, report.conflicts, report.skipped) == ((), (), ())


def test_agatha_killed_herself(kb):
    kb.load(ROOT / "examples" / "agatha.theory")
    assert [str(value) for value in kb.query("kill(X, 'Agatha')").values] == ["Agatha"]


def test_every_kind_of_entry(kb, file):
    report = kb.load(path := file(THEORY))
    assert (report.accepted, report.failed) == (3, ())
    vocabulary = read_theory(path).vocabulary
    assert vocabulary.scales["light"] == Scale("weight", rising=False)
    assert vocabulary.aliases == {"Rex|King Rex"}


def test_accents_may_be_separate_characters(file):
    (entry,) = read_theory(file("cafe\u0301(x)")).statements
    assert entry.logic == parse_formula("caf\u00e9(x)")


def test_a_wrong_expectation_is_reported(kb, file):
    report = kb.load(file("dog(rex)\n? dog(rex) => no\n? dog(X) => rex, fido\n? dog(X) => rex"))
    assert [failure.line for failure in report.failed] == [2, 3]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n").rstrip(),
        lambda text: text.replace("    ", "\t"),
        lambda text: (
            text.replace(" ", "\u00a0")
            .replace("'St.\u00a0", "'St. ")
            .replace("King\u00a0", "King ")
            .replace("%\u00a0dog", "% dog")
            .replace("Is\u00a0Rex\u00a0a\u00a0", "Is Rex a ")
        ),
        lambda text: "".join(f"  {line}" for line in text.splitlines(keepends=True)),
    ],
)
def test_a_file_saved_another_way_says_the_same(file, change):
    assert content(read_theory(file(change(THEORY)))) == content(read_theory(file(THEORY)))
    assert content(read_prolog_facts(file(change(FACTS)))) == content(
        read_prolog_facts(file(FACTS))
    )


@pytest.mark.parametrize(
    ("name", "fault", "line", "column", "reason"),
    [
        ("a.theory", "cat(tom) & & dog(tom)", 2, 12, "unexpected '&'"),
        ("a.theory", "forall x. cat(x) ->\n   animal(x", 3, 12, "ends too soon"),
        ("a.theory", "e[x]: type(fly)\n  arg1(-x: type(cat))", 3, 9, "inside the brackets"),
        ("a.theory", "? e[x]: type(fly) => yes", 2, 3, "not a descendant"),
        ("a.theory", "? cat(tom)", 2, 1, "=> ANSWER"),
        ("a.theory", "? cat(tom) => (", 2, 1, "an answer is"),
        ("a.theory", "which x. cat(x)", 2, 1, "starts with '?'"),
        ("a.theory", "cat(#99)", 2, 1, "no entity"),
        ("a.theory", "scale long", 2, 1, "like this"),
        ("a.theory", "alias USA", 2, 1, "in quotes"),
        ("a.theory", 'include "absent.theory"', 2, 1, "cannot find"),
        ("a.theory", f'include "{"x" * 5000}\0"', 2, 1, "cannot find"),
        ("a.theory", f'include "{"x" * 5000}"', 2, 1, "cannot find"),
        ("a.theory", 'include "a.theory"', 2, 1, "includes itself"),
        ("a.theory", "cat(“Tom”)", 2, 5, "straight quotes"),
        ("a.theory", "cat(" + "tom, " * 50_000 + "tom)", 2, 1, "200,000 characters"),
        ("a.theory", "cat(tom) " + "'\\" * 50_000, 2, 10, "unexpected"),
        ("a.theory", "alias " + "“" * 100_000, 2, 1, "in quotes"),
        ("a.pl", "/* " * 100_000, 2, 1, "/* is not closed"),
        ("a.pl", "cat(" + "\\'" * 50_000, 2, 6, "' is not closed"),
        ("a.pl", "cat(tom)\n" * 80_000, 2, 1, "300,000 tokens"),
        ("a.pl", "cat(Tom).", 2, 5, "variable"),
        ("a.pl", "cat(tom) cat(kit).", 2, 10, "a stop should end"),
        ("a.pl", "cat(tom", 2, 5, "no final stop"),
        ("a.pl", "cat(tom, ).", 2, 10, "unexpected"),
        ("a.pl", "cat(" + "[" * 5000 + "]" * 5000 + ").", 2, 65, "nested"),
        ("a.pl", "cat(" + ",".join(["[a,b,c,d]"] * 20) + ").", 2, 1, "more than"),
    ],
    ids=lambda value: str(value)[:20].replace("\0", ""),
)
def test_a_faulty_file_loads_nothing_and_says_where(kb, file, name, fault, line, column, reason):
    path = file(f"dog(rex).\n{fault}\n", name)
    with pytest.raises(InputError) as caught:
        kb.load(path)
    assert str(caught.value).startswith(f"{path}:{line}:{column}: ")
    assert reason in caught.value.reason
    assert kb.query("dog(rex)").status == "unknown"


def test_a_file_is_included_once_and_its_faults_are_its_own(file):
    file("dog(rex)", "b.theory")
    file('include "b.theory"', "c.theory")
    main = file('include "b.theory"\ninclude "c.theory"')
    assert len(read_theory(main).statements) == 1
    other = file("\ndog(", "b.theory")
    with pytest.raises(InputError) as caught:
        read_theory(main)
    assert (caught.value.source, caught.value.line) == (str(other), 2)


def test_includes_have_a_limit(file):
    paths = [file(f'include "{n + 1}.theory"', f"{n}.theory") for n in range(MAX_INCLUDE_DEPTH + 2)]
    with pytest.raises(InputError, match="nested"):
        read_theory(paths[0])


def test_plain_lines_are_read_as_the_tokenizer_reads_them(file):
    random = Random(0)
    terms = ["a", "b_1", "é", "aé", "'St. Kitts-Nevis'", "'a  b'", "'a,b'", "'a).'", "''", "'7'"]
    terms += ["'a''b'", r"'a\nb'", "'a\tb'", "'%'", "7", "-7", "0.50", "1e3", "1r3", "9" * 40]
    terms += [f"n{n}" for n in range(100)]
    lines = [
        random.choice(["", "", "  ", "\t", "\n"])
        + random.choice("pq")
        + f"({random.choice([',', ', ']).join(random.choices(terms, k=random.randint(1, 3)))})."
        + random.choice(["", "", " ", " q(a).", "\n  "])
        for _ in range(9000)
    ]
    plain, commented = (
        [entry._replace(file="") for entry in read_prolog_facts(file(end.join(lines))).statements]
        for end in ("\n", "%\n")
    )
    assert plain == commented and len(plain) > 9000


def test_prolog_facts_are_data(file):
    facts = [entry.logic for entry in read_prolog_facts(file(FACTS)).statements]
    town = 'town("St. John\'s", 110525, {})'
    both = " & ".join(town.format(side) for side in ("east", '"O\'Fallon"'))
    assert facts == [parse_formula(both), parse_formula(r"depth('a\\b', -150)")]


def test_a_character_code_in_a_rule_opens_no_quote(file):
    read = read_prolog_facts(file("a(X) :- X = 0'a ; X = 0'\" ; X = `it's`. dog('rex').", "a.pl"))
    assert ([str(s.logic) for s in read.statements], len(read.left_out)) == (["dog('rex')"], 1)


def test_nothing_in_a_prolog_file_is_run(kb, file, tmp_path):
    trace = tmp_path / "trace"
    write = f"open('{trace}', write, S), close(S)"
    report = kb.load(file(f":- {write}.\ndog(X) :- {write}.\nhalt.\ndog(rex).\n", "a.pl"))
    assert [skipped.line for skipped in report.skipped] == [1, 2]
    assert [str(value) for value in kb.query("dog(X)").values] == ["rex"]
    assert kb.query("halt()").status == "yes"
    assert not trace.exists()


@pytest.mark.parametrize(("read", "text"), [(read_theory, THEORY), (read_prolog_facts, FACTS)])
def test_a_mangled_file_is_read_or_refused_with_its_place(file, read, text):
    rng, refused = Random(0), 0
    for _ in range(200):
        at, other = rng.randrange(len(text)), rng.randrange(len(text))
        patch = rng.choice(
            ("", text[other : other + rng.randint(1, 9)], rng.choice("\0\x0c\\'\"`"))
        )
        try:
            read(file(text[:at] + patch + text[at + rng.randint(0, 3) :]))
        except InputError as error:
            assert error.source and error.line and error.column
            refused += 1
    assert 50 < refused < 200
