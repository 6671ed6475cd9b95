"""Verdicts and conflicts against finite models, alone and among many other statements."""

import os
import shutil
from contextlib import ExitStack
from random import Random

import pytest
from reasoning.finite_models import ATOMS, NAMES, UNARY, Models, padding, theory

import nelsp
from nelsp.executive.workspace import memory

SEEDS = range(*map(int, os.environ.get("NELSP_SEEDS", "0 8").split()))


@pytest.fixture(scope="module")
def padded_files(tmp_path_factory):
    folder, paths = tmp_path_factory.mktemp("padding"), {}
    for things in (False, True):
        (folder / "padding.theory").write_text("\n".join(padding(things=things)))
        paths[things] = folder / f"kb{things}"
        with (
            pytest.MonkeyPatch.context() as patch,
            nelsp.KnowledgeBase(paths[things], theories=()) as kb,
        ):
            patch.setattr(memory, "INDEXED_ABOVE", 0)
            report = kb.load(folder / "padding.theory")
            assert not report.conflicts and not report.unchecked
    return paths


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("guarded", [True, False], ids=["some things", "all things"])
def test_a_random_theory_agrees_with_its_models(guarded, seed, padded_files, tmp_path):
    random = Random(f"{guarded} {seed}")
    statements, models = theory(random, 9, guarded=guarded), Models()
    path = shutil.copy(padded_files[guarded], tmp_path / "kb")
    with nelsp.KnowledgeBase(theories=()) as alone, ExitStack() as files:
        opened, chance = [], Random(seed).random

        def both(method, text):
            """Now and then the padded file is opened anew, and has to fetch all that it needs."""
            if not opened or chance() < 0.2:
                files.close()
                opened[:] = [files.enter_context(nelsp.KnowledgeBase(path))]
            return [getattr(kb, method)(text) for kb in (alone, *opened)]

        for text in statements:
            for report in both("tell", text):
                assert not report.unchecked, (statements, text)
                assert bool(report.conflicts) != models.allow(text), (statements, text)
                for conflict in report.conflicts:
                    assert_minimal([text, *(other.text for other in conflict.contradicts)])
            if models.allow(text):
                models.add(text)
        condition, conclusion = random.sample(UNARY, 2)
        conclusion = "~" * (random.random() < 0.3) + conclusion
        guard = "here(x) & " * guarded
        reports = both("tell", f"generally x. {guard}{condition}(x) -> {conclusion}(x)")
        expected = verdicts(models, None if reports[0].conflicts else (condition, conclusion))
        assert bool(reports[0].conflicts) == bool(reports[1].conflicts)

        for atom in random.sample(ATOMS, 4):
            statuses = {str(answer.status) for answer in both("query", atom)}
            assert len(statuses) == 1 and statuses <= expected(atom), (statements, atom)
            denied = alone.query(f"~{atom}").status
            assert {denied, *statuses} in ({"yes", "no"}, {"unknown"}), (statements, atom)
        for kind in (*UNARY, f"~{random.choice(UNARY)}"):
            answers = {name: str(alone.query(f"{kind}({name})").status) for name in NAMES}
            assert all(answers[n] in expected(f"{kind}({n})") for n in NAMES), (statements, kind)
            for answer in both("query", f"here(X) & {kind}(X)"):
                values = set(map(str, answer.values))
                assert values == {n for n in NAMES if answers[n] == "yes"}, (statements, kind)
                assert answer.status != "undecided", (statements, kind)
                others = "".join(f" & x != {value}" for value in values)
                assert not (
                    answer.complete and models.allow(f"exists x. here(x) & {kind}(x){others}")
                )


def verdicts(models, generic):
    """For a claim, the statuses that are right. Only instances at odds leave a choice."""
    applied = []
    for name in NAMES * len(NAMES) if generic else ():
        condition, conclusion = (f"{predicate}({name})" for predicate in generic)
        if models.verdict(condition, *applied) == "yes" and models.allow(conclusion):
            applied.append(conclusion)

    def of(claim):
        if (strict := models.verdict(claim)) != "unknown":
            return {strict}
        if models.allow(*applied):
            return {models.verdict(claim, *applied)}
        return {"yes", "no", "unknown"}

    return of


def assert_minimal(texts):
    """The first statement names the things, which a conflict may take for granted."""
    assert not Models().allow(*texts), texts
    for n, text in enumerate(texts):
        assert text.startswith("here(") or Models().allow(*texts[:n], *texts[n + 1 :]), texts
