"""A live MediaWiki site as a source."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from nelsp.executive.sources.api import NOT_AN_API, Api, Json
from nelsp.executive.sources.prose import printable
from nelsp.executive.sources.protocol import Article, Page, Progress, Redirect, Source
from nelsp.executive.sources.titles import distance, fold, may_mean, normal_title
from nelsp.executive.sources.webpage import html_article
from nelsp.executive.sources.wiktionary import headword, is_dictionary, read_entry

_MAX_TITLE_LENGTH = 255
_MAX_MEANINGS = 500
_MAX_REDIRECTS = 5
_TITLES_A_REQUEST = 50


class Site(Source):
    def __init__(self, address: str, progress: Progress) -> None:
        self._api = Api(address, progress)
        self._articles: set[str] = set()
        """Titles that the site has given as those of articles, and that need no looking up."""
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
        if self._is_dictionary:
            entry = self.article(name)
            with self._expected_shape():
                return [page.title for page in self._pages(entry.title)] if entry else []
        with self._expected_shape():
            others = self._qualified(name)
            own = self._own_article(name)
            if own and fold(own) == fold(name) and distance(name, own) > 1:
                others += self._qualified(own)
            return list(dict.fromkeys(([own] if own else []) + self._resolve(others)))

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
            titles = list(itertools.islice(found, limit))
        self._articles.update(titles)
        return titles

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
        own = self._own_article(entry)
        pages = self._pages(own) if own else []
        page = next((page for page in pages if entry == title or page.title == title), None)
        if isinstance(page, Redirect):
            return self._follow(page.target, redirects_left - 1) if redirects_left else None
        return page

    def _pages(self, title: str) -> list[Page]:
        """What the article of exactly this title holds."""
        # The site expands an article's templates, but a dictionary's hold the grammar we need.
        form = "wikitext" if self._is_dictionary else "text"
        answer = self._api.get(
            action="parse", page=title, prop=form, redirects="1", disablelimitreport="1"
        )
        if "error" in answer:
            return []
        title = normal_title(answer["parse"].get("title", title))
        if self._is_dictionary:
            return list(read_entry(title, answer["parse"][form]))
        return [Article(title, html_article(answer["parse"][form], title))]

    def _own_article(self, name: str) -> str | None:
        """The title that a name leads to, as it is spelled or else in another case or accents."""
        if name in self._articles:
            return name
        pages = self._look_up(name).get("query", {}).get("pages", [])
        if not any(page.get("ns") == 0 for page in pages):
            return None  # The title is invalid, or one of another namespace or another wiki.
        others = (
            title for other in self._other_spellings(name) for title in self._resolve([other])
        )
        return next(itertools.chain(self._articles_among(pages), others), None)

    def _look_up(self, name: str) -> Json:
        """One request finds the page of this name, and the titles that add a qualifier to it."""
        # Titles never hold these characters, and the API gives some of them a meaning.
        if not 0 < len(name) <= _MAX_TITLE_LENGTH or re.search(r"[#<>\[\]|{}]", name):
            return {}
        lookup = {"action": "query", "titles": name, "redirects": "1"}
        if not self._is_dictionary:
            # The site sorts a space as "_", so little else lies from "Name," to "Name (…".
            span = {"apfrom": f"{_capitalised(name)},", "apto": f"{_capitalised(name)} )"}
            answer = self._api.get(**lookup, **span, list="allpages", aplimit=str(_MAX_MEANINGS))
            if "error" not in answer:  # A name may be too long to take a qualifier.
                return answer
        return self._api.get(**lookup)

    def _qualified(self, name: str) -> list[str]:
        """The titles like "Name (x)" and "Name, X"."""
        answer = self._look_up(name)
        titles = [page["title"] for page in answer.get("query", {}).get("allpages", [])]
        if "continue" in answer:
            rest = self._api.titles("allpages", apprefix=f"{_capitalised(name)} (", aplimit="max")
            titles += itertools.islice(rest, _MAX_MEANINGS)
        return [title for title in titles if may_mean(name, title)]

    def _resolve(self, titles: list[str]) -> list[str]:
        """The articles that these titles lead to. Missing pages and other namespaces drop out."""
        resolved = []
        for start in range(0, len(titles), _TITLES_A_REQUEST):
            batch = "|".join(titles[start : start + _TITLES_A_REQUEST])
            answer = self._api.get(action="query", titles=batch, redirects="1")
            resolved += self._articles_among(answer["query"].get("pages", []))
        return sorted(resolved)

    def _articles_among(self, pages: list[Json]) -> list[str]:
        titles = [normal_title(p["title"]) for p in pages if "pageid" in p and p["ns"] == 0]
        self._articles.update(titles)
        return titles

    def _other_spellings(self, title: str) -> Iterator[str]:
        """Titles that differ in case or accents, as far as the site's search finds them."""
        near = {"srsearch": title, "srwhat": "nearmatch", "srprop": ""}
        alike = {"pssearch": title, "pslimit": "20"}
        lists = self._api.get(action="query", list="search|prefixsearch", **near, **alike)
        pages = (
            [] if "error" in lists else lists["query"]["search"] + lists["query"]["prefixsearch"]
        )
        same = {page["title"] for page in pages if fold(page["title"]) == fold(title)}
        yield from sorted(same, key=lambda other: (distance(title, other), other))

    @contextmanager
    def _expected_shape(self) -> Iterator[None]:
        try:
            yield
        except (KeyError, TypeError, AttributeError) as error:
            raise self._api.fault(NOT_AN_API) from error


def _capitalised(name: str) -> str:
    return name[0].upper() + name[1:]
