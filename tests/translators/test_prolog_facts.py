"""Files of Prolog facts, compared with what SWI-Prolog makes of them."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nelsp.errors import InputError
from nelsp.translators.prolog.facts import read_prolog_facts

TERMS = r"""0x1F -0x1F 0xFF_FF 0o17 0b101 16'ff 36'Z 0'a 0''' 0'\n 0'\x41\ 0'. 1_000 1r3 1e3 007
2.5E-1 a-b a-1 a-b-c a-(b-c) a:b:c 1+2*3 (1+2)*3 2**3 2^3^4 -a -(1) -(-(1)) +1 \+a a=..b (a,b)
(a:-b;c->d) a=b {a,b} {} - (-)-(-) f(-,+) dynamic f(table,1) f([a,b],[]) f([a|[b]]) f(a|b) € é
'a\x41\b' 'a\x41z' '\101\' '\u00e9' 'it''s' '\e\0\' 'a.' '%' '/*' =.. ! ; a=\=b 12/3/2020"""
SPACED = ["1 000 000", "0' ", "- 1", "a - -1", "- - a", "a mod b", "'a\\c  b'", "'a\nb'", "a= \\+"]
SCRIPT = """\
#!/usr/bin/env swipl
:- op(700, xfx, [likes, hates]), op(200, xf, kg).
:- discontiguous p/1.
p(first).
r(X, L) :- X =.. L, X \\== 0'. .
(r(a, b) :- true).
user:p(qualified).
other:p(elsewhere).
p(ann likes bo).
p(5 kg).
:- if(true).
p(taken).
  :- if(fail).
p(inner).
  :- elif(true).
p(second).
  :- else.
p(third).
  :- endif.
:- else.
p(not_taken).
p(x y z).
:- endif.
p(last).
end_of_file.
p(beyond).
It's no Prolog here.
"""


def facts(path):
    return [entry.logic for entry in read_prolog_facts(path).statements]


def as_swipl_reads(path):
    """The facts for p/1, written again with no operators and in decimal numbers."""
    write = "write_term(p(X), [quoted(true), ignore_ops(true), fullstop(true), nl(true)])"
    load = f"set_stream(user_output, encoding(utf8)), load_files('{path}', [encoding(utf8)])"
    goal = f"{load}, forall(p(X), {write})"
    done = subprocess.run(["swipl", "-q", "-g", goal, "-t", "halt"], capture_output=True)
    assert done.stderr == b""
    (plain := path.with_name("plain.pl")).write_bytes(done.stdout)
    return facts(plain)


def test_terms_are_read_as_swipl_reads_them(tmp_path):
    terms = [*TERMS.split(), *SPACED]
    (path := tmp_path / "a.pl").write_text("".join(f"p({term}).\n" for term in terms), "utf-8")
    ours = facts(path)
    assert ours == as_swipl_reads(path) and len(ours) == len(terms)
    assert [str(fact) for fact in ours[:2]] == ["p(31)", "p(-31)"]
    assert ours[terms.index("a-b-c")] != ours[terms.index("a-(b-c)")]


def test_a_script_has_the_facts_that_swipl_finds(tmp_path):
    (path := tmp_path / "a.pl").write_text(SCRIPT)
    assert facts(path) == as_swipl_reads(path) and len(facts(path)) == 7
    reasons = {part.text: part.reason for part in read_prolog_facts(path).left_out}
    assert "not taken" in reasons["p(third)."] and "module" in reasons["other:p(elsewhere)."]
    assert "what follows" in reasons["end_of_file."]


def test_no_branch_is_read_where_only_running_the_condition_would_tell(tmp_path):
    text = ":- if(current_op(_, _, x)).\np(a).\n:- else.\np(b).\n:- endif.\np(c).\n"
    (path := tmp_path / "a.pl").write_text(text)
    assert list(map(str, facts(path))) == ["p('c')"]
    assert [part.line for part in read_prolog_facts(path).left_out if "not run" in part.reason] == [
        2,
        4,
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (":- if(true).\np(a).", "no ':- endif'"),
        (":- else.", "no ':- if'"),
        ("p(1.0Inf).", "not a finite number"),
        ("p(1r0).", "not a finite number"),
        ("p(1e99999999).", "digits"),
        ("p(a = b = c).", "expected"),
        ("p(a), p(b).", "a stop should end"),
        ("p([a|b]).", "tail"),
        (f"p({'-'.join('a' * 5000)}).", "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_faults(tmp_path, text, reason):
    (path := tmp_path / "a.pl").write_text(text)
    with pytest.raises(InputError, match=reason):
        read_prolog_facts(path)


PIECES = [
    *"()[]{},|.'\"`\\- 0aX\n",
    ":-",
    ". ",
    "p(",
    "0'",
    "op(9,xf,a)",
    "if(true)",
    "endif",
    "1e",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_or_refused_with_its_place(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "any.pl").write_text(f"q(a).\n{text} .")
    try:
        assert str(facts(path)[0]) == "q('a')"
    except InputError as error:
        assert error.line > 1 and error.column
