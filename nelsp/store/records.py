"""What the knowledge base file holds."""

from dataclasses import dataclass
from enum import StrEnum

from nelsp.logic.formulas import Entity
from nelsp.logic.vocabulary import Vocabulary


class SourceKind(StrEnum):
    TEXT = "text"
    LOGIC = "logic"
    BACKGROUND = "background"
    LEARNED = "learned"


class Standing(StrEnum):
    ACCEPTED = "accepted"
    UNCHECKED = "unchecked"
    LIKELY = "likely"
    DISPUTED = "disputed"
    SKIPPED = "skipped"


class Style(StrEnum):
    """How a thing was mentioned: Ohio; the Ohio; the state of Ohio, or Dayton, Ohio; a state."""

    BARE = "bare"
    ARTICLE = "article"
    QUALIFIED = "qualified"
    INDEFINITE = "indefinite"
    TITLE = "title"
    """It opens the article that has this name as its title."""
    NAMESAKE = "namesake"
    """The same, where the title is qualified: "Georgia (country)"."""


TITLES = frozenset((Style.TITLE, Style.NAMESAKE))


@dataclass(frozen=True)
class SourceRecord:
    id: int
    name: str
    kind: SourceKind
    digest: str
    title: str | None
    vocabulary: Vocabulary


@dataclass(frozen=True)
class SentenceRecord:
    source: int
    position: int
    line: int
    column: int
    text: str
    status: Standing = Standing.SKIPPED
    reason: str | None = None
    form: str | None = None
    formula: str | None = None
    file: str | None = None


@dataclass(frozen=True, slots=True)
class Mention:
    entity: Entity
    name: str
    style: Style
