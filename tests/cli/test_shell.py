import os
import sys

import pexpect
from typer.testing import CliRunner

import nelsp
from nelsp.cli.commands import app


def test_a_conversation_is_kept_and_can_be_undone(tmp_path):
    lines = [
        "Tolm is a province.",
        "Of of of.",
        "Its capital is Kell.",
        "what is the capital of tolm",
        "/why",
        "The capital of Tolm is Ostrey.",
        "/undo",
        "Ann sings.",
        "/undo",
        "/about kell",
        "/nonsense",
    ]
    result = CliRunner().invoke(app, ["shell", "--kb", str(tmp_path / "kb")], "\n".join(lines))
    replies = result.stdout.split("\n")
    assert replies[0] == replies[3] == "Noted." and replies[2].startswith("skipped")
    assert replies[4] == "  read as: Kell is a capital of Tolm"
    assert replies[5] == "Kell" and "read as:" in result.stdout
    assert "contradicts" in result.stdout and replies[-2].endswith("Its capital is Kell.")
    assert "no command /nonsense" in result.stderr
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert kb.ask("Is Kell in Tolm?").status == "yes"
        assert kb.ask("Does Ann sing?").status == "unknown" and not kb.check().disputed


def test_completion_and_history_in_a_real_terminal(tmp_path):
    environment = os.environ | {"XDG_STATE_HOME": str(tmp_path), "TERM": "xterm"}
    environment["PROMPT_TOOLKIT_NO_CPR"] = "1"
    shell = pexpect.spawn(
        sys.executable, ["-m", "nelsp.cli", "shell"], env=environment, encoding="utf-8", timeout=60
    )

    def type_keys(keys, reply):
        shell.send(keys)
        shell.expect_exact(reply)

    prompt = "\x1b[?2004h"  # The terminal is told to mark pastes each time that a prompt starts.
    shell.expect_exact(prompt)
    type_keys("Port Ames is a town.\r", "Noted.")
    shell.expect_exact(prompt)
    type_keys("Is port a\t", "Ames")
    type_keys(" a town?\r", "yes")
    shell.expect_exact(prompt)
    type_keys("/undo\r", "Took back")
    shell.expect_exact(prompt)
    type_keys("\x1b[A\x1b[A", "town?")
    type_keys("\r", "unknown")
    shell.expect_exact(prompt)
    type_keys("\x03", prompt)
    shell.sendeof()
    shell.expect(pexpect.EOF)
    assert shell.wait() == 0
