"""An article as paragraphs, each of which can be read without the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from nelsp.executive.sources import Article
from nelsp.executive.sources.titles import bare_name
from nelsp.language.sentences import Sentence, split_sentences

_PARAGRAPH = re.compile(r"(?:^[^\S\n]*\S.*\n?)+", re.MULTILINE)
_POINTS_BACK = re.compile(
    r"\b(it|its|he|him|his|she|her|they|them|their|this|these|those|there(?! (is|are|w)))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Paragraph:
    text: str
    line: int

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """With their places in the whole article."""
        found = split_sentences(self.text)
        return tuple(replace(s, line=s.line + self.line - 1, may_be_title=False) for s in found)

    @property
    def leans_on_previous(self) -> bool:
        return not self.sentences or bool(_POINTS_BACK.search(self.sentences[0].text))


class Passages:
    """Paragraphs are numbered from 0, and split into sentences only when they are needed."""

    def __init__(self, article: Article) -> None:
        self.title, self.text = article.title, article.text
        self.name = bare_name(article.title)
        self.paragraphs: list[Paragraph] = []
        line, offset = 1, 0
        for match in _PARAGRAPH.finditer(self.text):
            line, offset = line + self.text.count("\n", offset, match.start()), match.start()
            self.paragraphs.append(Paragraph(match[0], line))

    def position(self, paragraph: int) -> int:
        """Of the paragraph's first sentence among all of the article's, from 1."""
        return 1 + sum(len(earlier.sentences) for earlier in self.paragraphs[:paragraph])

    def with_context(self, wanted: Iterable[int]) -> list[int]:
        """The paragraphs, the opening, and those that their pronouns may point back to."""
        chosen = {0}
        for number in wanted:
            while number not in chosen:
                chosen.add(number)
                number -= self.paragraphs[number].leans_on_previous
        return sorted(chosen)

    def matching(self, *patterns: re.Pattern[str]) -> Iterator[tuple[int, Sentence]]:
        """The sentences that match all the patterns, each with its paragraph."""
        for number, paragraph in enumerate(self.paragraphs):
            if all(pattern.search(paragraph.text) for pattern in patterns):
                for sentence in paragraph.sentences:
                    if all(pattern.search(sentence.text) for pattern in patterns):
                        yield number, sentence


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the phrases as whole words. A phrase in lower case matches in any case."""
    spaced = ((p.islower(), r"\s+".join(map(re.escape, p.split()))) for p in phrases)
    choices = "|".join(f"(?i:{words})" if loose else words for loose, words in spaced)
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")
