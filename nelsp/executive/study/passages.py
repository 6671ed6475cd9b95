"""An article as paragraphs, each of which can be read without the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import NamedTuple

from nelsp.executive.entities.titles import Title
from nelsp.executive.sources import Article
from nelsp.executive.sources.boxes import INFOBOX, TABLES
from nelsp.language.words.layout import paragraphs
from nelsp.language.words.sentences import Sentence, split_sentences


class Spot(NamedTuple):
    """A sentence's paragraph, and its place in that paragraph. Both count from 0."""

    paragraph: int
    sentence: int


@dataclass(frozen=True)
class Paragraph:
    text: str
    line: int

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """With their places in the whole article."""
        found = split_sentences(self.text)
        return tuple(replace(s, line=s.line + self.line - 1, may_be_title=False) for s in found)


class Passages:
    """Paragraphs are split into sentences only when they are needed."""

    def __init__(self, article: Article) -> None:
        self.title, self.text = article.title, article.text
        self.name = Title.of(article.title).name
        self.paragraphs: list[Paragraph] = []
        self._before = [0]
        line, offset = 1, 0
        for start, end in paragraphs(self.text):
            line, offset = line + self.text.count("\n", offset, start), start
            self.paragraphs.append(Paragraph(self.text[start:end], line))

    def __getitem__(self, spot: Spot) -> Sentence:
        return self.paragraphs[spot.paragraph].sentences[spot.sentence]

    def spots(self) -> Iterator[Spot]:
        for number, paragraph in enumerate(self.paragraphs):
            yield from (Spot(number, n) for n in range(len(paragraph.sentences)))

    @cached_property
    def opening(self) -> list[Spot]:
        """The first paragraph that has sentences."""
        first = next(self.spots(), Spot(0, 0)).paragraph
        found = self.paragraphs[first : first + 1]
        return [Spot(first, n) for p in found for n in range(len(p.sentences))]

    def infobox(self) -> list[Spot]:
        """The sentences that its infobox became."""
        below = dropwhile(lambda pair: pair[1].text.strip() != INFOBOX, enumerate(self.paragraphs))
        within = takewhile(lambda pair: pair[1].text.strip() != TABLES, below)
        return [Spot(number, n) for number, p in within for n in range(len(p.sentences))]

    def position(self, spot: Spot) -> int:
        """The number of the sentence within the whole article, from 1."""
        while len(self._before) <= spot.paragraph:
            last = self.paragraphs[len(self._before) - 1]
            self._before.append(self._before[-1] + len(last.sentences))
        return self._before[spot.paragraph] + spot.sentence + 1

    def with_context(self, wanted: Iterable[Spot]) -> list[Spot]:
        """The wanted sentences, and those that are needed to resolve their pronouns.

        These are the earlier sentences of the same paragraph, and the article's first sentence,
        which gives the topic.
        """
        last = dict(sorted([*self.opening[:1], *wanted]))
        return [Spot(paragraph, n) for paragraph, end in last.items() for n in range(end + 1)]

    def matching(self, *patterns: re.Pattern[str]) -> Iterator[Spot]:
        """The sentences that match all the patterns."""
        for number, paragraph in enumerate(self.paragraphs):
            if all(pattern.search(paragraph.text) for pattern in patterns):
                for n, sentence in enumerate(paragraph.sentences):
                    if all(pattern.search(sentence.text) for pattern in patterns):
                        yield Spot(number, n)


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the phrases as whole words. A phrase in lower case matches in any case."""
    spaced = ((p.islower(), r"\s+".join(map(re.escape, p.split()))) for p in phrases)
    choices = "|".join(f"(?i:{words})" if loose else words for loose, words in spaced)
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")
