"""Knowledge bases that the process may not write to."""

import os
import subprocess
import sys

import pytest

import nelsp

# Root may write anywhere, so it gives up that right.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
ASKER = """import sys, nelsp
with nelsp.KnowledgeBase(sys.argv[1]) as kb:
    for line in sys.stdin:
        try:
            print(kb.ask(line) if "?" in line else kb.read(line), flush=True)
        except nelsp.NelspError as error:
            print(error, flush=True)"""


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_it_answers_leaves_nothing_and_sees_later_writes(tmp_path, locked):
    path = tmp_path / "a #1?.nelsp"
    with nelsp.KnowledgeBase(path) as kb:
        kb.read("Rex is a dog.")
    target = tmp_path if locked == "folder" else path
    target.chmod(0o500)
    command = [*UNPRIVILEGED, sys.executable, "-c", ASKER, path]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as asker:

        def reply(line):
            print(line, file=asker.stdin, flush=True)
            return asker.stdout.readline().strip()

        assert [reply("Is Rex a dog?"), reply("Is Tom a cat?")] == ["yes", "unknown"]
        assert "read-only" in reply("Kit is a cat.")
        assert list(tmp_path.iterdir()) == [path]
        target.chmod(0o700)
        with nelsp.KnowledgeBase(path) as kb:
            kb.read("Tom is a cat.")
            target.chmod(0o500)
            assert reply("Is Tom a cat?") == "yes"
            target.chmod(0o700)
