"""Kills, a full disk, Ctrl-C, rival processes and threads, and files that are not ours."""

import gc
import resource
import signal
import sqlite3
import subprocess
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

import nelsp
from nelsp.errors import StoreError
from nelsp.store import database

PIGEONS = " & ".join(
    [f"({' | '.join(f'sits(p{p}, h{h})' for h in range(12))})" for p in range(13)]
    + ["forall x y h. sits(x, h) & sits(y, h) -> x = y"]
)


@pytest.fixture
def path(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "kb", theories=()) as kb:
        kb.tell("dog('Rex')", source="first")
    return tmp_path / "kb"


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def sizes(path):
    """The number of sentences of each source."""
    query = """SELECT name, count(sentences.id) FROM sources
        LEFT JOIN sentences ON source = sources.id GROUP BY name"""
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return dict(file.execute(query))


LOAD_FOR_EVER = """
import itertools, pathlib, sys, nelsp
kb, facts = nelsp.KnowledgeBase(sys.argv[1]), pathlib.Path(sys.argv[1] + ".pl")
for n in itertools.count():
    facts.write_text("".join(f"has(a{n}, b{m}).\\n" for m in range(1500)))
    kb.load(facts, source=str(n))
    print(n, flush=True)
"""


@pytest.mark.parametrize("delay", [0, 0.04])
def test_a_kill_leaves_every_finished_source_and_no_half(path, delay):
    with python(LOAD_FOR_EVER, path) as writer:
        assert writer.stdout.readline() == b"0\n"
        time.sleep(delay)
        writer.kill()
        finished = ["0", *writer.stdout.read().decode().split()]
    found = sizes(path)
    assert found.pop("first") == 1
    assert set(finished) <= set(found) and set(found.values()) == {1500}
    with nelsp.KnowledgeBase(path) as kb:
        assert kb.query(f"has(a{finished[-1]}, b1499)").status == "yes"


def test_a_kill_in_the_middle_of_replacing_a_text_keeps_the_old_one(path):
    code = """import os, sys, nelsp
nelsp.KnowledgeBase(sys.argv[1]).read(
    "Tom is a cat. Ann sings. Bo sings.", source="first",
    progress=lambda done, _: done == 2 and os.kill(os.getpid(), 9))"""
    with python(code, path) as writer:
        assert writer.wait() == -signal.SIGKILL
    with nelsp.KnowledgeBase(path) as kb:
        assert [kb.query(q).status for q in ("dog('Rex')", "cat('Tom')")] == ["yes", "unknown"]


def test_a_full_disk_is_an_error_that_loses_nothing(path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (900_000, 900_000))

    with python(LOAD_FOR_EVER, path, preexec_fn=limit) as writer:
        finished, error = writer.communicate()
    assert error.splitlines()[-1].startswith(f"nelsp.errors.StoreError: {path}".encode())
    assert sizes(path) == {"first": 1} | dict.fromkeys(finished.decode().split(), 1500)


@pytest.mark.parametrize(
    ("module", "function", "statement"),
    [
        ("reasoning.consistency", "contradiction", "n(0) & ~n(-1) & forall x. n(x) -> n(x + 1)"),
        ("reasoning.solver", "_is_satisfiable", PIGEONS),
        ("store.database", "_patiently", "waits('Ann')"),
    ],
    ids=["Prolog", "Z3", "lock"],
)
def test_ctrl_c_ends_a_command_with_130(path, module, function, statement):
    # With budgets this large, only the signal can end the command within the time allowed.
    code = f"""import nelsp.{module} as module, nelsp.cli
from nelsp.reasoning import consistency, solver
from nelsp.store import database
consistency.STATEMENT_SOLVER_STEPS = 2**31
consistency.CONFLICT_STEPS = consistency.STATEMENT_STEPS = 10**12
solver.SOLVER_STEPS, database.SECONDS_TO_WAIT_FOR_WRITER = 2**31, 600
inner = module.{function}
module.{function} = lambda *arguments: print(flush=True) or inner(*arguments)
nelsp.cli.main()"""
    (theory := path.with_suffix(".theory")).write_text(statement)
    with closing(sqlite3.connect(path)) as rival:
        if function == "_patiently":
            rival.execute("BEGIN IMMEDIATE")
        with python(code, "load", theory, "--kb", path) as command:
            try:
                command.stdout.readline()
                time.sleep(0.5)
                command.send_signal(signal.SIGINT)
                assert command.wait(timeout=15) == 130
                assert b"Traceback" not in command.stderr.read()
            finally:
                command.kill()
    assert sizes(path) == {"first": 1}


def test_readers_go_on_while_one_writes_and_a_second_writer_is_told(path, monkeypatch):
    monkeypatch.setattr(database, "SECONDS_TO_WAIT_FOR_WRITER", 0)

    def meanwhile(*_):
        with nelsp.KnowledgeBase(path) as late:
            assert [kb.query("cat('Tom')").status for kb in (reader, late)] == ["unknown"] * 2
        with pytest.raises(StoreError, match="another process is writing"):
            reader.tell("cat('Kit')")

    with nelsp.KnowledgeBase(path) as writer, nelsp.KnowledgeBase(path) as reader:
        writer.read("Tom is a cat.", progress=meanwhile)
        assert reader.query("cat('Tom')").status == "yes"
        assert reader.tell("~cat('Tom')").conflicts


def test_writers_that_start_together_wait_their_turn(tmp_path):
    def write(n):
        with nelsp.KnowledgeBase(tmp_path / "kb", theories=()) as kb:
            kb.tell(f"dog(d{n})")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert sorted(map(str, kb.query("dog(X)").values)) == ["d0", "d1", "d2", "d3"]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(script)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p: p.write_text("Dear diary, " * 50), "not a nelsp knowledge base"),
        (lambda p: p.unlink() or run_sql(p, "CREATE TABLE t (c)"), "not a nelsp knowledge base"),
        (lambda p: run_sql(p, "PRAGMA user_version = 99"), "version 99, needs a newer nelsp"),
        (lambda p: p.write_bytes(p.read_bytes()[:9000]), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes()[:8192].ljust(p.stat().st_size, b"?")), "damaged"),
        (lambda p: run_sql(p, "UPDATE sentences SET formula = '(('"), "damaged"),
    ],
    ids=["text", "other database", "newer", "cut short", "overwritten", "edited"],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message) as refusal, nelsp.KnowledgeBase(path) as kb:
        kb.tell("cat('Tom')")
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_reading_again_adds_nothing_and_a_change_replaces(path):
    with nelsp.KnowledgeBase(path) as kb:
        first = kb.read("Tom is a cat.", source="notes")
        assert kb.read("Tom is a cat.", source="notes") == first
        assert kb.read("Tom is not a cat.", source="rival").conflicts
        kb.read("Kit is a cat.", source="notes")
        assert [kb.query(f"cat({name})").status for name in ("tom", "kit")] == ["no", "yes"]
    assert sizes(path) == {"first": 1, "notes": 1, "rival": 1}


def test_a_file_of_format_version_1_opens(tmp_path):
    run_sql(tmp_path / "kb", (Path(__file__).parent / "version1.sql").read_text("utf-8"))
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        answer = kb.ask("Is Łódź in Europe?")
        assert answer.status == "yes"
        assert [s.source for s in answer.evidence] == ["rule", "notes", "notes"]
        assert [conflict.text for conflict in kb.check().disputed] == ["Rex flies."]
        kb.forget("dogs")
        assert kb.ask("Does Rex fly?").status == "yes"


def test_a_file_of_format_version_1_is_upgraded_by_a_write_and_not_before(tmp_path, monkeypatch):
    def layout(path):
        with closing(sqlite3.connect(path)) as file:
            names = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            return file.execute("PRAGMA user_version").fetchone(), names

    monkeypatch.setattr("nelsp.executive.reading.loading.BULK", 0)
    run_sql(old := tmp_path / "old", (Path(__file__).parent / "version1.sql").read_text("utf-8"))
    with nelsp.KnowledgeBase(tmp_path / "new") as kb:
        kb.forget(kb.tell("dog(rex)").source)  # this makes the last index
    (tmp_path / "facts.pl").write_text("likes(ann, rex).")
    before = layout(old)
    with nelsp.KnowledgeBase(old) as kb:
        assert kb.ask("Is Łódź in Europe?").status == "yes"
        with pytest.raises(nelsp.NelspError):
            kb.forget("nothing")
        assert layout(old) == before
        kb.load(tmp_path / "facts.pl")
    assert layout(old) == layout(tmp_path / "new") != before
    with nelsp.KnowledgeBase(old) as kb:
        assert kb.ask("Is Łódź in Europe?").status == "yes"
        assert str(kb.query("likes(ann, X)")) == "Rex"


def test_a_call_from_a_progress_callback_is_refused_and_spoils_nothing():
    def meddle(done, total):
        for call in (kb.query, kb.tell):
            with pytest.raises(StoreError, match="in the midst"):
                call("state('Utah')")

    with nelsp.KnowledgeBase() as kb:
        assert kb.read("Ohio is a state. Texas is a state.", progress=meddle).accepted == 2
        assert str(kb.query("state(X)")) == "Ohio, Texas"


def test_eight_threads_agree(path):
    with nelsp.KnowledgeBase(path) as kb, ThreadPoolExecutor(8) as pool:
        kb.tell("(cat('Tom') | dog('Tom')) & forall x. cat(x) | dog(x) -> pet(x)")
        queries = ["pet('Tom')", "pet('Rex')", "cat('Rex')", "~dog('Rex')"] * 8
        statuses = [answer.status for answer in pool.map(kb.query, queries)]
    assert statuses == ["yes", "yes", "unknown", "no"] * 8


def test_knowledge_bases_share_nothing():
    def run(n):
        with nelsp.KnowledgeBase(theories=()) as kb:
            kb.tell(f"forall x. dog(x) -> {'~' * (n % 2)}pet(x)")
            kb.tell(f"dog('Rex') & dog(d{n})")
            return str(kb.query("pet('Rex')")), sorted(map(str, kb.query("dog(X)").values))

    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(run, range(16)))
    assert found == [("no" if n % 2 else "yes", ["Rex", f"d{n}"]) for n in range(16)]


def test_opens_and_questions_leave_nothing_behind(path):
    def work(kb):
        for _ in range(25):
            nelsp.KnowledgeBase(path).close()
            kb.query("exists y. owns('Rex', y) & bone(y)")
            kb.query("dog(X)")
        gc.collect()
        # SQLite keeps dead references to its cursors, and sweeps them after every 200.
        return sum(type(o) is not weakref.ref or o() is not None for o in gc.get_objects())

    with nelsp.KnowledgeBase(path) as kb:
        kb.tell("forall x. dog(x) -> exists y. owns(x, y) & bone(y)")
        _, *counts = (work(kb) for _ in range(4))
    # A leak of one object a round shows in every stretch; a cache that fills does not.
    assert min(after - before for before, after in pairwise(counts)) < 25
