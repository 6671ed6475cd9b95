import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import nelsp

NAMES = [f"{a}{b}" for a in ("Bar", "Cor", "Dur", "Fen", "Gal") for b in ("ok", "um", "ix", "oth")]
NAMES += [f"{side} {name}" for side in ("Upper",) for name in NAMES]
RING = {
    name: f"{name} is a state. It borders {following}.\n\nIt is wet."
    for name, following in zip(NAMES, NAMES[1:] + NAMES[:1], strict=True)
}


def contents(path):
    query = """SELECT name, position, text, status, form, formula
        FROM sentences JOIN sources ON sources.id = source
        WHERE title IS NOT NULL ORDER BY sentences.id"""
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def texts(path):
    """Without the formulas, whose entities are numbered as they come."""
    return [row[:-1] for row in contents(path)]


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_study_keeps_whole_articles_and_resumes(encyclopedia, tmp_path, stop, status):
    source, path = encyclopedia(RING), tmp_path / "kb.nelsp"
    command = [sys.executable, "-m", "nelsp.cli", "study", "--source", source, "--kb", path]
    options = ["--title", NAMES[0], "--depth", "30"]
    with subprocess.Popen(command + options, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith(NAMES[2]))
        process.send_signal(stop)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == status
    kept = len(contents(path))
    assert kept % 3 == 0 and 9 <= kept < 3 * 31
    with nelsp.KnowledgeBase(path) as kb:
        report = kb.study([], source, titles=NAMES[:1], depth=30)
        assert kb.ask(f"Does {NAMES[30]} border {NAMES[29]}?").status == "yes"
    assert report.resumed_at == kept // 3
    assert [visit.title for visit in report.trail] == NAMES[:31]


def test_an_interrupted_study_goes_on_with_the_next_question(encyclopedia, tmp_path):
    source, path = encyclopedia(RING), tmp_path / "kb.nelsp"
    questions = ["Is Barok dry?", "Is Galum a state?"]

    def interrupt(line):
        if "Galum" in line:
            raise KeyboardInterrupt

    with nelsp.KnowledgeBase(path) as kb, pytest.raises(KeyboardInterrupt):
        kb.study(questions, source, progress=interrupt)
    lines = []
    with nelsp.KnowledgeBase(path) as kb:
        assert kb.study(questions, source, progress=lines.append).answered == 1
    assert lines[0] == "Pass 1: Is Galum a state?"


def test_reading_all_gives_the_same_with_any_workers_and_after_a_stop(encyclopedia, tmp_path):
    source = encyclopedia(RING | {"Odd": "Of of of. Is it wet?"})
    with nelsp.KnowledgeBase(tmp_path / "one") as kb:
        coverage = kb.read_all(source, jobs=1)
        assert (coverage.articles, coverage.accepted, coverage.skipped) == (41, 80, 2)
        assert kb.ask("Does Barum border Barok?").status == "yes"
    with nelsp.KnowledgeBase(tmp_path / "two") as kb:
        assert kb.read_all(source, limit=7, jobs=1).articles == 7
    with nelsp.KnowledgeBase(tmp_path / "two") as kb:
        assert kb.read_all(source, jobs=2).read_now == 34
        assert kb.read_all(source, jobs=2).read_now == 0
    assert texts(tmp_path / "one") == texts(tmp_path / "two")


def test_reading_whole_articles_after_their_openings(encyclopedia):
    source = encyclopedia(RING)
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(source, limit=2, jobs=1)
        assert kb.ask("Is Barok wet?").status == "unknown"
        assert kb.read_all(source, limit=2, whole=True, jobs=1).accepted == 6
        assert kb.ask("Is Barok wet?").status == "yes"
