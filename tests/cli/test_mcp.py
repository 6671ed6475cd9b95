"""The MCP server, as the SDK's own client sees it."""

import asyncio
import os
import subprocess
import sys
from itertools import combinations

import pytest
from mcp import Client, StdioServerParameters

import nelsp
from nelsp.cli.mcp_calls import MAX_ITEMS, Calls, shortened
from nelsp.workers import LimitExceeded

COMMAND = ["-m", "nelsp.cli", "mcp", "--kb"]


@pytest.fixture
def path(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.read("Rex is a dog. Every dog barks.", source="notes")
    return tmp_path / "kb"


def session(path, options, calls):
    """The names of the tools, and the result of each call."""

    async def talk():
        arguments = [*COMMAND, str(path), *options]
        server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        async with Client(server) as client:
            tools = {tool.name for tool in (await client.list_tools()).tools}
            return tools, [await client.call_tool(name, given) for name, given in calls]

    return asyncio.run(talk())


def test_a_model_consults_with_evidence_and_cannot_write(path):
    before = path.read_bytes()
    tools, (faulty, asked, queried, about, names, written) = session(
        path,
        ["--seconds", "600"],
        [
            ("query", {"formula": "dog("}),
            ("ask", {"question": "Who barks?"}),
            ("query", {"formula": "bark.arg1('Rex')", "proofs": True}),
            ("about", {"name": "rex"}),
            ("names", {"prefix": "r"}),
            ("read", {"text": "Tib is a cat."}),
        ],
    )
    assert tools == {"ask", "query", "verify", "about", "names"}
    assert faulty.is_error and "1:5" in faulty.content[0].text
    answer = asked.structured_content
    assert (answer["status"], answer["values"], "proofs" in answer) == ("found", ["Rex"], False)
    assert [s["text"] for s in answer["evidence"]] == ["Rex is a dog.", "Every dog barks."]
    assert queried.structured_content["status"] == "yes" and queried.structured_content["proofs"]
    assert about.structured_content["evidence"][0]["source"] == "notes"
    assert names.structured_content == {"names": ["Rex"], "more": False}
    assert written.is_error and path.read_bytes() == before


def test_a_model_verifies_its_draft(path):
    _, (result,) = session(
        path, ["--seconds", "600"], [("verify", {"text": "Rex barks. Rex sings."})]
    )
    first, second = result.structured_content["claims"]
    assert (first["verdict"], second["verdict"]) == ("supported", "unsupported")
    assert first["answer"]["evidence"][0]["text"] == "Rex is a dog."
    assert "proofs" not in first["answer"]


def test_with_write_it_takes_text_and_never_a_path(path, tmp_path):
    (file := tmp_path / "other.txt").write_text("Zed is a dog.")
    tools, (read, _, long, _, _) = session(
        path,
        ["--write", "--seconds", "600"],
        [
            ("read", {"text": "Tib is a dog."}),
            ("read", {"text": str(file)}),
            ("read", {"text": "Bo is a dog. " * 20_000}),
            ("tell", {"formula": "dog('Ed')"}),
            ("forget", {"source": "notes"}),
        ],
    )
    assert {"read", "tell", "forget"} < tools and read.structured_content["accepted"] == 1
    assert long.is_error and "200,000 characters" in long.content[0].text
    with nelsp.KnowledgeBase(path) as kb:
        assert str(kb.query("dog(X)")) == "Ed, Tib"


def test_a_call_past_its_limit_is_an_error(path):
    _, [late] = session(path, ["--seconds", "0.001"], [("ask", {"question": "Who barks?"})])
    assert late.is_error and "takes more than 0.001 s" in late.content[0].text


def test_a_write_that_is_cut_off_leaves_nothing(path):
    names = ("".join(letters).title() for letters in combinations("abcdefghijklmnopqrstuvwxyz", 5))
    calls = Calls(path, 3)
    with pytest.raises(LimitExceeded):
        calls.make("read", " ".join(f"{name} is a dog." for name in names))
    calls.close()
    with nelsp.KnowledgeBase(path) as kb:
        assert kb.names() == ("Rex",) and kb.read("Tib is a dog.").accepted == 1


def test_a_long_list_is_cut_and_says_so():
    result = shortened({"values": list(range(500)), "evidence": [1]})
    assert (len(result["values"]), result["truncated"]) == (MAX_ITEMS, {"values": 500})


def test_a_mistyped_knowledge_base_is_not_made(tmp_path):
    command = [sys.executable, *COMMAND, str(tmp_path / "none")]
    result = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert result.returncode == 1 and "no such knowledge base" in result.stderr
    assert not list(tmp_path.iterdir())
