"""Opens a source by its path or address."""

from pathlib import Path

from nelsp.errors import NelspError
from nelsp.executive.sources.index import Index
from nelsp.executive.sources.protocol import Progress, Source


def open_source(location: str | Path, *, progress: Progress | None = None) -> Source:
    """Opens a file, a folder, or the `api.php` address of a MediaWiki site.

    Files are indexed on first use and whenever they have changed. `progress` is given a line
    now and then during indexing, and whenever nelsp has to wait.
    """
    report = progress or (lambda message: None)
    if isinstance(location, str) and location.lower().startswith(("http://", "https://")):
        from nelsp.executive.sources.site import Site  # httpx is slow to import

        return Site(location, report)
    if not location:
        raise NelspError("the source's path is empty")
    from nelsp.executive.sources.indexing import current_index  # so are the readers of the formats

    return Index(current_index(Path(location).expanduser(), report))
