import json

import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NELSP_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def encyclopedia(tmp_path):
    """Writes articles, given by title, and returns the path of the source."""

    def write(articles, name="wiki.jsonl"):
        lines = (json.dumps({"title": title, "text": text}) for title, text in articles.items())
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return write
