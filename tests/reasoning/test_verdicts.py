import pytest

import nelsp
from nelsp.reasoning import consistency, rebuttals, solver
from nelsp.reasoning.prolog import horn

RIVERS = """The Ald and the Mure are rivers in Kell. The Ald is 310 km long.
The Mure is 95 miles long. Lendry is a country. Tavia is a country."""
CLOSING = "There are 2 rivers in Kell."


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase() as base:
        base.read(RIVERS)
        yield base


def test_a_closed_set_is_cited_in_place_of_an_assumption(kb):
    answer = kb.ask("What is the longest river in Kell?")
    assert not answer.complete and any("known" in text for text in answer.assumptions)
    kb.read(CLOSING)
    answer = kb.ask("What is the longest river in Kell?")
    assert str(answer) == "Ald" and answer.complete and not answer.assumptions
    assert CLOSING in [sentence.text for sentence in answer.evidence]


def test_open_goals_leave_out_mere_synonyms(kb):
    goals = [missing.formula for missing in kb.ask("Does Lendry border Tavia?").missing]
    assert goals[0].startswith("border(") and not any("border." in goal for goal in goals)


def test_a_superlative_question_leaves_no_postulate_behind(kb):
    theory = kb._sessions._corpus.memory.theory
    kb.query("greatest{x v: river(x); length.of(v, x)}(X)")
    before = len(theory.formulas)
    assert str(kb.query("least{x v: river(x); length.of(v, x)}(X)")) == "Mure"
    assert len(theory.formulas) == before


def test_a_proof_shows_each_step_once(kb):
    kb.tell("p(a) & forall x. p(x) -> q(x) & r(x)")
    (proof,) = kb.query("q(a) & r(a)").proofs
    assert [step.rule for step in proof.steps].count("→E") == 1


@pytest.fixture
def told():
    """Gives a knowledge base with just these statements."""
    with nelsp.KnowledgeBase(theories=()) as base:

        def tell(*statements):
            for statement in statements:
                assert not base.tell(statement).conflicts
            return base

        yield tell


FAMILY = (
    "forall x y z. brother.of(x, y) & parent.of(y, z) -> uncle.of(x, z)",
    "forall x y. uncle.of(x, y) -> exists z. brother.of(x, z) & parent.of(z, y)",
    "forall x y. brother.of(x, y) -> male(x)",
    "brother.of(al, bea) & parent.of(bea, cy) & parent.of(bea, di)",
)


def test_a_universal_follows_from_two_rules(told):
    kb = told(*FAMILY)
    assert kb.query("forall x y. uncle.of(x, y) -> male(x)").status == "yes"
    assert kb.query("forall x y. uncle.of(x, y) -> male(y)").status == "unknown"


def test_several_variables_fill_rows(told):
    answer = told(*FAMILY).query("uncle.of(X, Y)")
    assert answer.as_dict()["rows"] == [["al", "cy"], ["al", "di"]] and str(answer) == "al"
    assert not told().query("uncle.of(X, cy)").rows


def test_an_exception_by_cases_is_no_value(told):
    kb = told(
        "generally x. bird(x) -> fly(x)",
        "bird(pi) & bird(jo) & (penguin(pi) | ostrich(pi))",
        "forall x. penguin(x) | ostrich(x) -> ~fly(x)",
    )
    assert [str(kb.query(q)) for q in ("fly(X)", "~fly(X)", "fly(pi)")] == ["jo", "pi", "no"]


@pytest.mark.parametrize("order", [1, -1])
def test_opposite_generics_conflict_in_either_order(told, order):
    some = "exists y. laptop(y) & get(x, y)"
    first, second = [f"generally x. temp(x) -> {sign}({some})" for sign in ("", "~")][::order]
    assert told(first).tell(second).conflicts


def test_none_has_a_proof(told):
    answer = told("forall x. ~unicorn(x)").query("unicorn(X)")
    assert str(answer) == "none" and answer.complete
    assert [proof.steps[-1].rule for proof in answer.proofs] == ["no others"]


def test_a_count_makes_a_member_without_a_name_a_named_one(told):
    kb = told("count{x: river(x)} = 1", "river(ald)", "exists x. river(x) & long(x)")
    assert str(kb.query("long(X)")) == "ald"
    assert kb.tell("~long(ald)").conflicts


def test_a_search_that_is_cut_off_gives_no_count(told, monkeypatch):
    told("n(0) & generally k. n(k) -> n(k + 1)")
    monkeypatch.setattr(told()._sessions._corpus.memory.theory.horn, "_search_steps", 50_000)
    assert told().query("count{k: n(k)} = N").status == "undecided"


def test_a_generic_waits_for_the_search_for_exceptions(monkeypatch):
    monkeypatch.setattr(horn, "CONFLICT_STEPS", 50_000)
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("bird(pi) & generally x. bird(x) -> fly(x, 0)")
        kb.tell("~fly(pi, 100000) & forall x k. fly(x, k) -> fly(x, k + 1)")
        assert kb.query("fly(pi, 0)").status == "undecided"


def test_an_unchecked_statement_does_not_prove_both_sides(told, monkeypatch):
    kb = told("dog(rex) & forall x. dog(x) -> pet(x)")
    with monkeypatch.context() as patch:
        patch.setattr(consistency, "STATEMENT_STEPS", 0)
        patch.setattr(consistency, "CONFLICT_STEPS", 0)
        patch.setattr(rebuttals, "STATEMENT_STEPS", 0)
        assert kb.tell("~pet(rex) & tame(rex)").unchecked
    claims = ("pet(rex)", "~pet(rex)", "tame(rex)")
    assert [str(kb.query(claim)) for claim in claims] == ["yes", "undecided", "yes"]


def test_a_count_that_its_named_members_fill_promises_no_others(told, monkeypatch):
    monkeypatch.setattr(solver, "SOLVER_STEPS", 1)
    kb = told("count{x: lake(x) & deep(x)} = 2", "lake(a) & deep(a) & lake(b) & deep(b)")
    assert not kb.tell("count{x: lake(x)} = 2").unchecked


def test_a_count_whose_members_depend_on_what_it_denies(told):
    kb = told("forall x. tame(x) -> pet(x)", "count{x: pet(x) & ~tame(x)} <= 1", "pet(a) & pet(b)")
    assert kb.query("tame(b)").status == "unknown"
    assert told("~tame(a)").query("tame(b)").status == "yes"


def test_a_generic_applies_where_only_a_case_split_gives_its_condition(told):
    kb = told(
        "robin(jo) | wren(jo)",
        "forall x. robin(x) | wren(x) -> bird(x) & small(x)",
        "generally x. bird(x) & small(x) -> fly(x)",
    )
    assert kb.query("fly(jo)").status == "yes"
    assert str(kb.query("fly(X)")) == "jo"


def test_an_event_that_a_rule_gives_has_its_flat_atom(told):
    kb = told(
        "forall x. cook(x) -> exists e. sell.event(e) & arg1(e, x) & arg2(e, soup)",
        "cook(ann) & sell(bo, tea)",
    )
    assert str(kb.query("sell(X, soup)")) == "ann"
    assert kb.query("exists e. sell.event(e) & arg1(e, bo)").status == "yes"
    assert kb.tell("~sell(ann, soup)").conflicts


@pytest.mark.parametrize(
    ("first", "asked", "status"),
    [
        ("generally", "exists y. eat(tom, y) & rodent(y)", "yes"),
        ("generally", "exists y. eat(tom, y) & in(y, peru)", "unknown"),
        ("forall", "exists y. eat(tom, y) & in(y, peru)", "yes"),
    ],
)
def test_what_a_generic_brings_in_gets_only_its_kinds_from_others(told, first, asked, status):
    kb = told(
        "cat(tom)",
        f"{first} x. cat(x) -> exists y. mouse(y) & eat(x, y)",
        "generally y. mouse(y) -> rodent(y) & in(y, peru)",
    )
    assert kb.query(asked).status == status


def test_a_rival_generic_may_be_about_another_thing_that_the_conclusion_reaches(told):
    kb = told(
        "jockey(ann) & twin(ann, bo)",
        "forall x y. twin(x, y) & short(x) -> short(y)",
        "generally x. jockey(x) -> short(x)",
        "generally x. giant(x) -> ~short(x)",
    )
    assert kb.query("short(ann)").status == "yes"
    kb.tell("giant(bo)")
    assert kb.query("short(ann)").status == "unknown"


@pytest.mark.parametrize(("denial", "dancers"), [("~sing(x)", ["ann"]), ("tall(x)", [])])
def test_a_thing_is_the_exception_only_if_it_fails_the_rule(told, denial, dancers):
    kb = told(
        "forall x. child(x) & x != ann -> sing(x)", f"exists x. child(x) & {denial} & dance(x)"
    )
    assert list(map(str, kb.query("dance(X)").values)) == dancers
    assert bool(kb.query("dance(ann)")) == bool(dancers)


def test_too_many_tuples_to_try_are_never_listed(told):
    kb = told(
        " & ".join(f"item(n{n})" for n in range(200)), "forall w x y z. fit(w, x, y, z) | odd(w)"
    )
    assert kb.query("fit(W, X, Y, Z)").status == "undecided"
