"""Exports, checked with the programs that they are written for."""

import json
import re
import shutil
import subprocess
from collections import Counter
from random import Random
from urllib.parse import unquote

import pytest
import z3
from nltk.sem import Expression, Model, Valuation
from nltk.sem.evaluate import Assignment
from nltk.sem.logic import read_logic
from random_logic import NAMES, random_formula
from random_logic import Model as FiniteModel
from typer.testing import CliRunner

import nelsp
from nelsp.cli.commands import app
from nelsp.errors import InputError
from nelsp.logic import formulas as f
from nelsp.logic.syntax import parse_formula

ODD_NAMES = ["Łódź", "O'Fallon", "St. John's", "a\\b", 'x|"y"; 5%41', "x", "all", "a\nb). halt"]
TEXT = """\
Ohio is a state. Utah is a state. Iowa is a state. There are 3 states.
Utah is the largest state. The area of Utah is 200 square miles. Ohio borders Iowa.
The USA is the United States. Ohio is in the USA. Iowa is in the United States.
Springfield, Ohio is a city. Springfield, Iowa is a city.
Birds fly. Penguins do not fly. Every penguin is a bird. Pingu is a penguin.
A dog chases Pingu. The dog is brown. Ohio is not a state.
"""


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def run(*command, text=""):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=60)
    assert not done.stderr or "time limit" in done.stderr
    return done.stdout


def e_proves(axioms, conjecture):
    """True, False, "absurd" if the axioms are, or None where E cannot tell."""
    problem = f"{axioms}\nfof(goal, conjecture, {conjecture})."
    status = re.search(
        r"SZS status (\w+)", run("eprover", "--auto", "-s", "--cpu-limit=1", text=problem)
    )
    verdicts = {"Theorem": True, "CounterSatisfiable": False, "ContradictoryAxioms": "absurd"}
    return None if status[1] == "ResourceOut" else verdicts[status[1]]


def z3_verdict(script, *assertions):
    solver = z3.SimpleSolver()
    solver.set(timeout=20_000)
    solver.from_string(script + "".join(f"(assert {assertion})" for assertion in assertions))
    return str(solver.check())


def prolog_solutions(program, goal, tmp_path):
    """The values of X."""
    (path := tmp_path / "program.pl").write_text(program, encoding="utf-8")
    show = "format(codes(C), '~w', [X]), print(C), nl"
    lines = run("swipl", "-q", "-g", f"forall(({goal}), ({show}))", "-t", "halt", path)
    return sorted("".join(map(chr, json.loads(line))) for line in lines.splitlines())


@pytest.fixture(scope="module")
def exports():
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(TEXT)
        assert (report.skipped, len(report.conflicts)) == ((), 1)
        return {to: kb.export(to=to) for to in ("fol", "sets", "tptp", "smtlib", "prolog", "nltk")}


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    path = tmp_path_factory.mktemp("odd") / "odd.theory"
    lines = [str(f.Atom("town", (f.Constant(name),))) for name in ODD_NAMES]
    path.write_text("\n".join(lines).replace("a\\\\b", "a\\b"), encoding="utf-8")
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.load(path)
        yield kb


def test_every_export_says_what_became_of_names_and_disputes(exports):
    for text in exports.values():
        assert "Left out, as it is disputed: Ohio is not a state." in text
        assert "Springfield (2) is another Springfield." in text


def test_names_that_an_equation_joins_are_not_said_to_differ():
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("town('Oslo') & port('Christiania')")
        kb.tell("'Oslo' = 'Christiania'")
        assert "'Oslo' = 'Christiania'" in kb.export(to="fol").splitlines()
        script = kb.export(to="smtlib")
    assert "Oslo is also called Christiania." in script
    assert z3_verdict(script) == "sat"
    assert z3_verdict(script, "(not (|port/1| |'Oslo'|))") == "unsat"
    assert z3_verdict(script, "(not (|town/1| |'Christiania'|))") == "unsat"


@needs("eprover")
def test_a_translated_equation_joins_its_names_and_no_others():
    claim = "town(a) & port(d) & a = b & c = b & c = a"
    axioms = nelsp.translate(claim, to="tptp")
    assert [e_proves(axioms, goal) for goal in ("town(c)", "c != d", "town(d)")] == [
        True,
        True,
        False,
    ]
    script = nelsp.translate(claim, to="smtlib")
    assert (z3_verdict(script), z3_verdict(script, "(= |'c'| |'d'|)")) == ("sat", "unsat")


def test_first_order_text_loads_again(exports, tmp_path):
    (path := tmp_path / "again.theory").write_text(exports["fol"], encoding="utf-8")
    with nelsp.KnowledgeBase(theories=()) as kb:
        assert not kb.load(path).conflicts
        assert str(kb.ask("What is the largest state?").values[0]) == "Utah"
        assert kb.ask("Does Pingu fly?").status == "no"
        assert kb.ask("Does a brown dog chase Pingu?").status == "yes"
        assert len(kb.query("city(X)").values) == 2


@needs("eprover")
@pytest.mark.parametrize(
    "conjecture",
    [
        "border('Iowa', 'Ohio')",
        "?[X]: (in('Ohio', X) & in('Iowa', X))",
        "in('Ohio', 'United States') & in('Iowa', 'USA')",
        "~ state('Pingu')",
        "'Springfield' != 'Springfield (2)'",
        "?[X]: (dog(X) & brown(X) & chase(X, 'Pingu'))",
        "?[X]: 'size.of'(X, 'Utah')",
    ],
)
def test_e_proves_what_follows(exports, conjecture):
    assert e_proves(exports["tptp"], conjecture) is True


@needs("eprover")
def test_e_knows_the_order_of_quantities_and_what_a_superlative_means():
    theory = "long(a, 2 km) & long(b, 300 m) & greatest{x v: river(x); long(x, v)}(b)"
    axioms = nelsp.translate(f"{theory} & forall v. long(b, v) -> v = 300 m", to="tptp")
    assert e_proves(axioms, "~ river(a)") is True
    assert not e_proves(axioms, "~ river(b)")


@pytest.mark.parametrize(
    ("assertion", "verdict"),
    [
        ("(not (|border/2| |'Iowa'| |'Ohio'|))", "unsat"),
        ("(|state/1| |'Pingu'|)", "unsat"),
        ("(= |'Springfield'| |'Springfield (2)'|)", "unsat"),
    ],
)
def test_z3_proves_what_follows(exports, assertion, verdict):
    assert z3_verdict(exports["smtlib"], assertion) == verdict


def test_generics_that_disagree_stay_consistent():
    birds = "(generally x. bird(x) -> fly(x)) & bird(tweety)"
    assert z3_verdict(nelsp.translate(f"{birds} & ~fly(tweety)", to="smtlib")) == "sat"
    usual = "(not (|exception.to.1/1| |'tweety'|))", "(not (|fly/1| |'tweety'|))"
    assert z3_verdict(nelsp.translate(birds, to="smtlib"), *usual) == "unsat"


def test_prolog_runs_the_horn_part_and_is_told_the_rest(exports, tmp_path):
    program = exports["prolog"]
    goal = "border('Iowa', X) ; bird(X) ; chase(D, 'Pingu'), brown(D), X = dog"
    assert prolog_solutions(program, goal, tmp_path) == ["Ohio", "Pingu", "dog"]
    assert re.search(r"% Left out: generally .*bird", program)
    assert re.search(r"% Left out: count.*state", program)


def test_prolog_concludes_nothing_that_a_model_denies(tmp_path):
    rng, concluded = Random(0), 0
    for _ in range(8):
        model = FiniteModel.random(rng, 3)
        truths = filter(model.holds, (random_formula(rng) for _ in range(60)))
        program = nelsp.translate(str(f.conjoin(truths)), to="prolog")
        goal = (
            "member(P, [cat, dog, not_cat, not_dog]), current_predicate(P/1), "
            "member(N, ['Ann', 'Bo']), call(P, N), format(atom(X), '~w(~w)', [P, N])"
        )
        for literal in prolog_solutions(program, goal, tmp_path):
            assert model.holds(parse_formula(literal.replace("not_", "~"))), program
            concluded += 1
    assert concluded > 16


def test_prolog_compares_across_units(tmp_path):
    rule = "forall x v. v > 1 km & length(x, v) -> ~short(x)"
    facts = "length(a, 1 mile) & length(b, 900 m) & length(c, 5000 s) & length(d, e)"
    program = nelsp.translate(f"{facts} & {rule}", to="prolog")
    assert prolog_solutions(program, "not_short(X)", tmp_path) == ["a"]


@pytest.mark.parametrize(
    ("theory", "found"),
    [
        ("parent(p, a) & parent(p, b) & parent(q, c)", ["a", "b"]),
        ("parent(p, a) & exists w. parent(p, w)", []),
        ("parent(p, a) & parent(p, b) & a = b", []),
        ("parent(p, 1) & parent(p, 2) & parent(q, 5 dollars) & parent(q, 4 euros)", ["1", "2"]),
        ("parent(p, 1) & parent(p, a)", ["1", "a"]),
    ],
)
def test_prolog_keeps_a_rule_about_things_that_differ(tmp_path, theory, found):
    rule = "forall x y z. x != y & parent(z, x) & parent(z, y) -> sibling(x)"
    program = nelsp.translate(f"({theory}) & {rule}", to="prolog")
    assert prolog_solutions(program, "sibling(X)", tmp_path) == found


@pytest.mark.parametrize(
    ("rule", "goal"),
    [
        ("forall x y. border(x, y) -> x != y", "X = a, not_border(X, a), \\+ not_border(X, b)"),
        ("~(exists x y. age(x, y) & old(x) & y != 9)", "not_old(X)"),
        ("forall x v. ~(v > 5) & age(x, v) -> young(x)", "young(X)"),
    ],
)
def test_prolog_keeps_other_denied_comparisons(tmp_path, rule, goal):
    program = nelsp.translate(f"age(a, 5) & age(b, 9) & {rule}", to="prolog")
    assert prolog_solutions(program, goal, tmp_path) == ["a"]


@needs("cvc5")
def test_a_strict_parser_takes_smtlib(exports, odd):
    rng = Random(0)
    formulas = [
        "true",
        "false",
        "`@p`(a) & `.q`(@b, '@c') & `and`()",
        "count{x: p(x)} = 0 & count{x: p(x)} < 20 & sum{v y: a(v, y)} = -1/3",
        "p(a, 3 km / 1 s) & q(5 dollars, that{x: r(x)})",
        "which x. greatest{y v: s(y); a(v, y)}(x)",
        str(f.conjoin(random_formula(rng) for _ in range(60))),
    ]
    scripts = [exports["smtlib"], odd.export(to="smtlib")]
    for script in (*scripts, *(nelsp.translate(formula, to="smtlib") for formula in formulas)):
        assert run("cvc5", "--lang=smt2", "--strict-parsing", "--parse-only", text=script) == ""


@pytest.mark.parametrize("others", [0, 40])
def test_quantities_that_do_not_convert_are_not_said_to_differ(others):
    names = "".join(f" & town(t{n})" for n in range(others))
    theory = f"cost(a, 5 dollars) & cost(b, 6 dollars) & cost(a, 4 euros){names}"
    one_cost = "forall x v w. cost(x, v) & cost(x, w) -> v = w"
    for claim, verdict in [
        ("true", "sat"),
        ("cost(a, 6 dollars)", "unsat"),
        ("cost(a, b)", "unsat"),
    ]:
        formula = f"{theory} & {claim} & {one_cost}"
        assert z3_verdict(nelsp.translate(formula, to="smtlib")) == verdict
        if shutil.which("eprover"):
            is_absurd = e_proves(nelsp.translate(formula, to="tptp"), "unrelated") == "absurd"
            assert is_absurd == (verdict == "unsat")


def test_no_predicate_is_taken_for_one_of_prologs_own(tmp_path):
    defined = "member(M, [system, user]), current_predicate(M:N/A), \\+ sub_atom(N, 0, _, _, $)"
    known = prolog_solutions("", f"{defined}, format(atom(X), '~w/~w', [N, A])", tmp_path)
    pairs = {
        tuple(name.rsplit("/", 1))
        for name in (*known, "end_of_file/0", ":-/1", "-->/2", "mod/0", "public/0")
    }
    atoms = (f.Atom(name, (f.Constant("a"),) * int(arity)) for name, arity in sorted(pairs))
    rule = "forall x. mod() & public() & x = dynamic & shell(y, y) -> last(x)"
    program = nelsp.translate(f"{f.conjoin(atoms)} & shell(y, y) & {rule}", to="pl")
    (path := tmp_path / "all.pl").write_text(program, encoding="utf-8")
    assert run("swipl", "-q", "-g", "last(X), write(X)", "-t", "halt", path) == "dynamic"


def test_nltk_reads_an_export(exports):
    assert Expression.fromstring("state(Ohio)") in read_logic(exports["nltk"])


def test_nltk_gives_a_formula_the_same_value():
    rng = Random(0)
    for _ in range(100):
        formula, model = random_formula(rng), FiniteModel.random(rng, 3)
        values = [(name, str(n)) for n, name in enumerate(NAMES)]
        for word in ("cat", "dog", "see"):
            values.append((word, {tuple(map(str, t[1:])) for t in model.facts if t[0] == word}))
        theirs = Model(set("012"), Valuation(values))
        expression = Expression.fromstring(nelsp.translate(str(formula), to="nltk"))
        assert theirs.satisfy(expression, Assignment(theirs.domain)) == model.holds(formula)


def test_odd_names_come_back_unchanged(odd, tmp_path):
    expected = sorted(ODD_NAMES)
    assert sorted(map(str, odd.query("town(X)").values)) == expected
    assert sorted(map(str, odd.ask("What is a town?").values)) == expected
    assert prolog_solutions(odd.export(to="prolog"), "town(X)", tmp_path) == expected
    assert all(str(f.Constant(name)) in odd.export(to="sets") for name in ODD_NAMES)

    towns = [e for e in read_logic(odd.export(to="nltk")) if str(e).startswith("town")]
    assert sorted(unquote(str(e.args[0]).replace("_", " ").strip()) for e in towns) == expected
    facts = [a for a in z3.parse_smt2_string(odd.export(to="smtlib")) if a.num_args() == 1]
    assert sorted(unquote(fact.arg(0).decl().name()[1:-1]) for fact in facts) == expected

    for to, name in (("fol", "again.theory"), ("prolog", "again.pl")):
        (path := tmp_path / name).write_text(odd.export(to=to), encoding="utf-8")
        with nelsp.KnowledgeBase(theories=()) as kb:
            kb.load(path)
            assert sorted(map(str, kb.query("town(X)").values)) == expected


@needs("eprover")
def test_odd_names_come_back_from_e(odd):
    clauses = run("eprover", "--cnf", "-s", text=odd.export(to="tptp"))
    words = re.findall(r"\(town\((.*)\)\)\)\.", clauses)
    names = (unquote(re.sub(r"\\(.)", r"\1", word.strip("'"))) for word in words)
    assert sorted(names) == sorted(ODD_NAMES)


def test_names_in_english_come_back_unchanged():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Łódź is a city. O'Fallon is a city. St. John's is a city.")
        assert sorted(map(str, kb.ask("What are the cities?").values)) == sorted(ODD_NAMES[:3])


@needs("dot")
@pytest.mark.parametrize("name", ["Łódź", "a\\Nb\\", '"]; &lt; <b>'])
def test_graphviz_draws_a_name_as_it_is(name):
    form = f"e[x]: type(see) arg1(x: type(cat)) arg2({f.Constant(name)}) with(x)"

    def drawn(to):
        graph = json.loads(run("dot", "-Tjson", text=nelsp.translate(form, to=to)))
        return [op["text"] for node in graph["objects"] for op in node["_ldraw_"] if "text" in op]

    assert sorted(drawn("dot")) == sorted(["e[x]", "see", "x", "cat", f"“{name}”"])
    assert drawn("scope-tree") == ["{}", "{}", "{∃e}"]


@needs("eprover")
def test_our_verdicts_agree_with_e_on_random_theories():
    rng, agreed = Random(0), Counter()
    for _ in range(14):
        with nelsp.KnowledgeBase(theories=()) as kb:
            kb.tell("thing('Ann') & thing('Bo')")
            for _ in range(4):
                kb.tell(str(random_formula(rng)))
            axioms = kb.export(to="tptp")
            if e_proves(axioms, "unrelated") == "absurd":
                # A statement is admitted on a slice of the theory, but a check sees all of it.
                assert kb.check().status != "consistent"
                continue
            for _ in range(3):
                claim = str(random_formula(rng, depth=2))
                goal = re.match(r"fof\(s1, axiom, (.*)\)\.", nelsp.translate(claim, to="tptp"))[1]
                sides = e_proves(axioms, goal), e_proves(axioms, f"~ {goal}")
                status = str(kb.query(claim).status)
                if None not in sides and status != "undecided":
                    assert sides == (status == "yes", status == "no"), (kb.export(), claim)
                    agreed[status] += 1
    assert min(agreed["yes"], agreed["no"], agreed["unknown"]) >= 3


@pytest.mark.shared_data
@pytest.mark.slow
def test_all_of_geobase(shared_data, tmp_path):
    with nelsp.KnowledgeBase() as kb:
        kb.read(shared_data / "geoquery" / "geobase.txt")
        neighbours = sorted(map(str, kb.ask("Which states border Texas?").values))
        goal = "border(X, 'Texas'), state(X)"
        assert prolog_solutions(kb.export(to="prolog"), goal, tmp_path) == neighbours
        assert len(z3.parse_smt2_string(kb.export(to="smtlib"))) > 1300
        assert len(read_logic(kb.export(to="nltk"))) > 1300
        if shutil.which("eprover"):
            assert run("eprover", "--cnf", "-s", text=kb.export(to="tptp")).count("cnf(") > 1300


@pytest.mark.parametrize(
    ("spelling", "name"), [("SMT-LIB", "smtlib"), ("first_order", "fol"), ("Scope Tree", "scopes")]
)
def test_other_spellings_of_a_notation(spelling, name):
    assert nelsp.translate("x: type(a)", to=spelling) == nelsp.translate("x: type(a)", to=name)


def test_a_notation_that_cannot_be_written_is_refused(odd):
    with pytest.raises(InputError, match="choose one of fol, sets, tptp"):
        odd.export(to="dot")
    with pytest.raises(InputError, match="needs a logical form"):
        nelsp.translate("cat(tom)", to="dot")


def test_the_commands(tmp_path):
    with nelsp.KnowledgeBase(path := tmp_path / "a.nelsp", theories=()) as kb:
        kb.tell("town('Łódź')")
    assert CliRunner().invoke(app, ["export", "--kb", str(path)]).stdout == "town('Łódź')\n"
    result = CliRunner().invoke(app, ["translate", "-", "--to", "nltk", "--json"], "x: type(cat)")
    assert json.loads(result.stdout) == {"to": "nltk", "text": "(exists x1.cat(x1))"}
