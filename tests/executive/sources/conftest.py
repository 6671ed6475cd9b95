import pytest

from nelsp.executive.sources import open_source


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NELSP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("NELSP_CONTACT", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def opened():
    """Opens sources, and closes them after the test."""
    sources = []

    def open_(location, **options):
        sources.append(open_source(location, **options))
        return sources[-1]

    yield open_
    for source in sources:
        source.close()


@pytest.fixture
def write(tmp_path):
    """Writes a file into the folder `wiki`, and returns its path."""

    def write_(name, content):
        path = tmp_path / "wiki" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_
