"""The Prolog side, and the bridge to it."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import nelsp
from nelsp.errors import BackendError
from nelsp.reasoning import solver
from nelsp.reasoning.prolog import horn

ROOT = Path(__file__).parents[2]


def test_the_plunit_tests_pass():
    command = ["swipl", "--on-warning=status", "--on-error=status", "-g", "run_tests", "-t", "halt"]
    run = subprocess.run([*command, ROOT / "prolog/tests/test_engine.pl"], capture_output=True)
    assert run.returncode == 0, run.stderr.decode()


def test_without_prolog_ask_says_how_to_install_it(tmp_path):
    # pyswip raises on import when it finds no SWI-Prolog.
    (tmp_path / "pyswip.py").write_text("raise OSError('no libswipl')")
    command = [sys.executable, "-m", "nelsp.cli", "query", "dog('Rex')"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert run.returncode != 0
    assert "apt-get install" in run.stderr and "Traceback" not in run.stderr


def test_a_failure_in_prolog_raises_and_nothing_is_lost(monkeypatch):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("dog('Rex')")
        with monkeypatch.context() as patch, pytest.raises(BackendError, match="SWI-Prolog failed"):
            patch.setattr(horn, "_mode", lambda defaults: "not prolog (")
            kb.query("dog('Rex')")
        assert kb.query("dog('Rex')").status == "yes"


def test_no_signal_handler_runs_on_the_thread_of_prolog():
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("dog('Rex')")
        (thread,) = (thread for thread in threading.enumerate() if thread.name == "prolog")
        handled = []
        before = signal.signal(signal.SIGWINCH, lambda *_: handled.append(True))
        try:
            signal.pthread_kill(thread.ident, signal.SIGWINCH)
            assert kb.query("dog('Rex')").status == "yes"
        finally:
            signal.signal(signal.SIGWINCH, before)
    assert not handled


def test_a_failure_in_z3_raises(monkeypatch):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("dog('Rex') | cat('Rex')")
        monkeypatch.setattr(solver._Encoder, "symbol", lambda *_: "(")
        with pytest.raises(BackendError, match="Z3 failed"):
            kb.query("dog('Rex') | cat('Rex') | cow('Rex')")


def test_running_out_in_prolog_is_undecided(monkeypatch):
    monkeypatch.setattr(horn, "SEARCH_STEPS", 50_000)
    with nelsp.KnowledgeBase(theories=(), logic="rules") as kb:
        kb.tell("count_to(0) & forall n. count_to(n) -> count_to(n + 1)")
        assert kb.query("count_to(-1)").status == "undecided"


def test_running_out_in_z3_is_undecided(monkeypatch):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("dog('Rex') | cat('Rex')")
        kb.tell("forall x. dog(x) | cat(x) -> pet(x)")
        assert kb.query("pet('Rex')").status == "yes"
        monkeypatch.setattr(solver, "SOLVER_STEPS", 1)
        assert kb.query("pet('Rex') & pet('Rex')").status == "undecided"
        assert kb.tell("~pet('Rex')").unchecked
        assert kb.check().status == "undecided"


def test_a_time_limit_gives_undecided_and_is_not_remembered():
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("dog('Rex') & count_to(0) & forall n. count_to(n) -> count_to(n + 1)")
        assert kb.query("count_to(-1)", seconds=0.05).status == "undecided"
        assert kb.query("dog('Rex')", seconds=1e-9).status == "undecided"
        assert kb.query("dog('Rex')").status == "yes"
        with pytest.raises(nelsp.NelspError, match="seconds"):
            kb.query("dog('Rex')", seconds=0)
