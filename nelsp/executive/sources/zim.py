"""Reads the articles of a ZIM file, the format of Kiwix."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nelsp.errors import InputError
from nelsp.executive.sources.protocol import Article, Page, Redirect
from nelsp.executive.sources.streams import MAX_LENGTH
from nelsp.executive.sources.webpage import html_article

# ZIM cannot redirect to a section, so such a redirect is stored as a page that refreshes.
_REFRESH = re.compile(r"""<meta http-equiv="refresh" content="0; ?URL=('?)([^"]+)\1"[ />]""", re.I)


def read_zim(path: Path) -> Iterator[Page]:
    try:
        from libzim.reader import Archive
    except ImportError:
        reason = "reading a ZIM file needs libzim, the extra named zim: pip install libzim"
        raise InputError(reason, source=str(path)) from None
    try:
        archive = Archive(path)
        for number in range(archive.entry_count):
            # libzim has no public way to go through all entries.
            page = _page(archive, archive._get_entry_by_id(number))
            if page:
                yield page
    except (RuntimeError, UnicodeDecodeError) as error:
        raise InputError(f"not a readable ZIM file ({error})", source=str(path)) from None


def _page(archive: Any, entry: Any) -> Page | None:
    if entry.is_redirect:
        return Redirect(entry.title, entry.get_redirect_entry().title)
    item = entry.get_item()
    if not item.mimetype.startswith("text/html"):
        return None
    if item.size > MAX_LENGTH:  # the user cannot mend one page, so it must not cost them the rest
        return Article(entry.title, "")
    html = bytes(item.content).decode()
    if refresh := _REFRESH.search(html):
        # The address is relative to the page, whose path has a folder if its title has a "/".
        address = unquote(unescape(refresh[2]).partition("#")[0])
        path = posixpath.normpath(posixpath.join(posixpath.dirname(entry.path), address))
        if not archive.has_entry_by_path(path):
            return None
        return Redirect(entry.title, archive.get_entry_by_path(path).title)
    return Article(entry.title, html_article(html, entry.title))
