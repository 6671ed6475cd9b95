"""A live MediaWiki site as a source."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from nelsp.executive.sources.api import NOT_AN_API, Api, Json
from nelsp.executive.sources.prose import printable
from nelsp.executive.sources.protocol import Article, Page, Progress, Redirect, Source
from nelsp.executive.sources.titles import distance, fold, may_mean, normal_title
from nelsp.executive.sources.webpage import html_prose
from nelsp.executive.sources.wiktionary import headword, is_dictionary, read_entry

_MAX_TITLE_LENGTH = 255
_MAX_MEANINGS = 500
_MAX_REDIRECTS = 5
_TITLES_A_REQUEST = 50


class Site(Source):
    def __init__(self, address: str, progress: Progress) -> None:
        self._api = Api(address, progress)
        try:
            with self._expected_shape():
                general = self._api.get(action="query", meta="siteinfo")["query"]["general"]
                self._is_dictionary = is_dictionary(general["sitename"])
        except BaseException:
            self.close()
            raise

    def article(self, title: str) -> Article | None:
        with self._expected_shape():
            return self._follow(normal_title(title), _MAX_REDIRECTS)

    def titles(self, name: str) -> list[str]:
        name = normal_title(name)
        own = self.article(name)
        with self._expected_shape():
            if self._is_dictionary:
                return [page.title for page in self._pages(own.title)] if own else []
            if not self._could_be_article(name):
                return []
            spellings = [name] + ([own.title] if own and fold(own.title) == fold(name) else [])
            others = [
                title
                for spelling in dict.fromkeys(s[0].upper() + s[1:] for s in spellings)
                for mark in (" (", ",")
                for title in self._starting_with(spelling + mark)
                if may_mean(name, title)
            ]
            return list(dict.fromkeys(([own.title] if own else []) + self._resolve(others)))

    def search(self, phrases: Sequence[str], *, limit: int = 10) -> list[str]:
        # Each search engine has its own operators, so only words are sent.
        words = (" ".join(re.findall(r"\w+", printable(phrase))) for phrase in phrases)
        query = " ".join(f'"{phrase}"' for phrase in words if phrase)
        if not query or limit <= 0:
            return []
        with self._expected_shape():
            found = self._api.titles(
                "search", srsearch=query, srwhat="text", srprop="", srlimit=str(min(limit, 50))
            )
            return list(itertools.islice(found, limit))

    def articles(self) -> Iterator[Article]:
        with self._expected_shape():
            for title in self._api.titles("allpages", apfilterredir="nonredirects", aplimit="max"):
                for page in self._pages(title):
                    if isinstance(page, Article) and page.text:
                        yield page

    def close(self) -> None:
        self._api.close()

    def _follow(self, title: str, redirects_left: int) -> Article | None:
        entry = headword(title) if self._is_dictionary else title
        if not self._could_be_article(entry):
            return None
        candidates = itertools.chain([entry], self._other_spellings(entry))
        pages = next(filter(None, map(self._pages, candidates)), [])
        page = next((page for page in pages if entry == title or page.title == title), None)
        if isinstance(page, Redirect):
            return self._follow(page.target, redirects_left - 1) if redirects_left else None
        return page

    def _pages(self, title: str) -> list[Page]:
        """What the page of exactly this title holds, after the site's own redirects."""
        # The site expands an article's templates, but a dictionary's hold the grammar we need.
        form = "wikitext" if self._is_dictionary else "text"
        resolved = self._resolve([title])
        if not resolved:
            return []
        answer = self._api.get(action="parse", page=resolved[0], prop=form, disablelimitreport="1")
        if "error" in answer:
            return []
        if self._is_dictionary:
            return list(read_entry(resolved[0], answer["parse"][form]))
        return [Article(resolved[0], html_prose(answer["parse"][form]))]

    def _resolve(self, titles: list[str]) -> list[str]:
        """The articles that these titles lead to. Missing pages and other namespaces drop out."""
        resolved = []
        for start in range(0, len(titles), _TITLES_A_REQUEST):
            pages = self._look_up(titles[start : start + _TITLES_A_REQUEST])
            resolved += sorted(
                normal_title(page["title"])
                for page in pages
                if "pageid" in page and page["ns"] == 0
            )
        return resolved

    def _other_spellings(self, title: str) -> Iterator[str]:
        """Titles that differ in case or accents, as far as the site's search finds them."""
        near = self._api.titles("search", srsearch=title, srwhat="nearmatch", srprop="")
        alike = self._api.titles("prefixsearch", pssearch=title, pslimit="20")
        found = {*itertools.islice(near, 1), *itertools.islice(alike, 20)}
        same = [other for other in found if fold(other) == fold(title)]
        yield from sorted(same, key=lambda other: (distance(title, other), other))

    def _starting_with(self, prefix: str) -> Iterator[str]:
        titles = self._api.titles("allpages", apprefix=prefix, aplimit="max")
        return itertools.islice(titles, _MAX_MEANINGS)

    def _could_be_article(self, title: str) -> bool:
        """False for an invalid title, and for one of another namespace or another wiki."""
        # Titles never hold these characters, and the API gives some of them a meaning.
        if not 0 < len(title) <= _MAX_TITLE_LENGTH or re.search(r"[#<>\[\]|{}]", title):
            return False
        return any(page.get("ns") == 0 for page in self._look_up([title]))

    def _look_up(self, titles: list[str]) -> list[Json]:
        answer = self._api.get(action="query", titles="|".join(titles), redirects="1")
        return list(answer["query"].get("pages", []))

    @contextmanager
    def _expected_shape(self) -> Iterator[None]:
        try:
            yield
        except (KeyError, TypeError, AttributeError) as error:
            raise self._api.fault(NOT_AN_API) from error
