import pytest

import nelsp
from nelsp.reasoning import consistency
from nelsp.reasoning.budget import OutOfBudget
from nelsp.reasoning.prolog.horn import Extent, HornStore


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase() as base:
        yield base


def blamed(report):
    (conflict,) = report.conflicts
    return {conflict.text, *(other.text for other in conflict.contradicts)}


def test_a_conflict_blames_just_the_sentences_behind_it(kb):
    report = kb.read("Rex is a dog. Ann sings. No dog flies. Rex flies.")
    assert blamed(report) == {"Rex is a dog.", "No dog flies.", "Rex flies."}
    assert kb.ask("Does Rex fly?").status == "no"
    check = kb.check()
    assert check.status == "consistent" and len(check.disputed) == 1


def test_a_disputed_statement_of_logic_makes_the_check_fail(kb):
    kb.tell("dog('Rex')")
    kb.tell("~dog('Rex')", source="denial")
    assert [sentence.text for sentence in kb.check().conflict] == ["dog('Rex')", "~dog('Rex')"]
    kb.forget("denial")
    assert kb.check().status == "consistent"


def test_the_shorter_of_two_conflicts_is_blamed(kb):
    for text in ("p(a)", "forall x. p(x) -> q(x)", "forall x. q(x) -> r(x)", "r(a) | s(a) & r(a)"):
        kb.tell(text)
    assert blamed(kb.tell("~r(a)")) == {"r(a) | s(a) & r(a)", "~r(a)"}


def test_endless_ancestors_end(kb):
    report = kb.read("Every person has a parent. Every parent is a person. Ann is a person.")
    assert report.accepted == 3
    assert kb.ask("Does Ann have a parent?").status == "yes"
    assert kb.ask("Is Ann a nurse?").status == "unknown"


def test_generics_have_no_contraposition(kb):
    kb.read("Birds fly. Rex does not fly. Every fish swims. Rex does not swim.")
    assert kb.ask("Is Rex a bird?").status == "unknown"
    assert kb.ask("Is Rex a fish?").status == "no"


@pytest.mark.parametrize(
    "texts",
    [
        ("thing('Ann') & thing('Bo')", "exists x. ~see(x, x) & forall y. x = y"),
        ("~(~see('Ann', 'Bo') | see('Bo', 'Bo'))", "'Bo' = 'Ann'"),
        ("big('Ann') & ~big('Bo')", "'Bo' = 'Ann'"),
    ],
)
def test_identity_can_contradict(kb, texts):
    assert [bool(kb.tell(text).conflicts) for text in texts] == [False, True]
    assert kb.query("'Ann' = 'Bo'").status == "no"


def test_names_that_nothing_else_uses_still_count_as_things(kb):
    kb.tell("thing('Ann') & thing('Bo')")
    kb.tell("forall x. (forall y. y = x) | dog(x)")
    assert kb.query("dog('Ann')").status == "yes"


@pytest.fixture
def without_z3(monkeypatch):
    monkeypatch.setattr(consistency, "STATEMENT_SOLVER_STEPS", 1)


def test_bounds_in_one_direction_need_no_solver(kb, without_z3):
    report = kb.read("Ann has many books. Bo has many books. Cy has many books.")
    assert report.accepted == 3 and not report.unchecked


def test_bounds_in_opposite_directions_can_contradict(kb):
    counts = {kind: f"count{{x: {kind}(x)}}" for kind in ("cat", "dog", "hen")}
    assert not kb.tell("{cat} > {dog}".format(**counts)).conflicts
    assert not kb.tell("{dog} > {hen}".format(**counts)).conflicts
    assert kb.tell("{hen} >= {cat}".format(**counts)).conflicts


def test_members_without_names_fill_two_wordings_of_a_count(kb, without_z3):
    kb.read("Ann lives in a state of Kell.")
    texts = "count{s: state.of(s, 'Kell')} = 20", "count{s: state(s) & in(s, 'Kell')} = 20"
    reports = [kb.tell(text) for text in (*texts, "state.of('Orn', 'Kell')")]
    assert not any(report.unchecked or report.conflicts for report in reports)


@pytest.mark.parametrize("last", range(3))
def test_a_count_in_a_period_meets_members_of_unknown_times(kb, last):
    texts = [
        "count{x: exists t. come(x, t) & t > 10} = 1 & come(ann, 11)",
        "forall x. guest(x) -> exists t. come(x, t) & stay(x, t)",
        "guest(bo)",
        "forall x t. stay(x, t) -> t > 20",
    ]
    texts.append(texts.pop(last + 1))
    assert [bool(kb.tell(text).conflicts) for text in texts] == [False, False, False, True]


@pytest.mark.parametrize(
    ("condition", "member"),
    [
        ("~swim(x)", "~swim({})"),
        ("count{y: cub(y, x)} = 2", "count{{y: cub(y, {})}} = 2"),
    ],
)
def test_only_its_members_concern_a_count_of_some_of_a_kind(kb, monkeypatch, condition, member):
    kb.tell(f"count{{x: bear(x) & {condition}}} = 1")
    with monkeypatch.context() as patch:
        patch.setattr(consistency, "STATEMENT_SOLVER_STEPS", 1)
        assert not any(kb.tell(f"bear({name})").unchecked for name in "abc")
    assert [bool(kb.tell(member.format(name)).conflicts) for name in "ab"] == [False, True]


def test_a_count_that_is_handed_on_limits_members_that_lack_something(kb):
    kb.tell("forall n. size(n) -> count{x: bear(x) & ~swim(x)} = n")
    kb.tell("size(1) & bear(a) & bear(b) & ~swim(a)")
    assert kb.tell("~swim(b)").conflicts


@pytest.mark.parametrize(
    ("last", "is_conflict"),
    [
        ("exists v. population.of(v, kell) & v > 900", True),
        ("exists v. population.of(v, kell) & v > 100", False),
        ("river(kell) | lake(kell)", True),
        ("river(kell) | big(kell)", False),
    ],
)
def test_a_near_conflict_is_found_though_the_whole_search_is_cut_off(
    last, is_conflict, monkeypatch
):
    whole = HornStore.relevant

    def only_near(self, clauses, *, extent=Extent.ONE, **options):
        if extent is not Extent.NEAR:
            raise OutOfBudget
        return whole(self, clauses, extent=extent, **options)

    monkeypatch.setattr(HornStore, "relevant", only_near)
    with nelsp.KnowledgeBase() as kb:
        kb.tell("town(kell) & population.of(500, kell)")
        report = kb.tell(last)
        assert (bool(report.conflicts), bool(report.unchecked)) == (is_conflict, not is_conflict)


@pytest.mark.parametrize(("bound", "conflicts"), [(900, 1), (400, 0)])
def test_a_bound_meets_the_known_value_though_the_search_is_cut_off(
    kb, monkeypatch, bound, conflicts
):
    def cut_off(*_):
        raise OutOfBudget

    kb.read("Kell has a population of 500.")
    monkeypatch.setattr(consistency, "contradiction", cut_off)
    report = kb.read(f"Kell has more than {bound} inhabitants.")
    assert (len(report.conflicts), len(report.unchecked)) == (conflicts, 1 - conflicts)


@pytest.mark.parametrize(("whole", "part"), [("country", "city"), ("state", "region")])
def test_a_land_is_not_in_one_of_its_parts(kb, whole, part):
    kb.read(f"Tavia is a {whole}. Kell is a {part} in Tavia. Ulm is a town in Tavia.")
    assert kb.read("Tavia is in Kell.").conflicts
    assert kb.ask("Is Ulm in Kell?").status == "unknown"
