"""Encyclopedias to study: files of several formats, or a live MediaWiki site."""

from nelsp.executive.sources.opening import open_source
from nelsp.executive.sources.protocol import Article, Source

__all__ = ["Article", "Source", "open_source"]
