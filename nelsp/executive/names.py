"""Which things bear which names. A name can have many bearers, and a thing many names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from nelsp.language.tokens import plain_characters
from nelsp.logic.formulas import Entity
from nelsp.store.records import Mention, Style


@dataclass
class Bearer:
    """How a thing has been mentioned."""

    name: str
    styles: set[Style] = field(default_factory=set)
    last_source: int = 0
    last_mention: int = 0


@lru_cache(maxsize=100_000)
def name_key(name: str) -> str:
    """What stays the same when a name is typed in another case, or without its stops."""
    folded = unicodedata.normalize("NFKC", plain_characters(name)).casefold()
    return " ".join(re.sub(r"(?<=[^\W\d])\.(?!\w\w)", "", folded).split())


def is_description(name: str) -> bool:
    """Whether it is only what a text called a thing, such as "the cat"."""
    return name.startswith("the ")


class Names:
    def __init__(self, is_kind: Callable[[str], bool]) -> None:
        self._is_kind = is_kind
        self.bearers: dict[Entity, Bearer] = {}
        self._by_key: dict[str, dict[Entity, None]] = defaultdict(dict)
        self._by_part: dict[str, dict[Entity, str]] = defaultdict(dict)
        """By a name without its word of kind, with that word: "Ohio" for "Ohio River"."""
        self._last_id = 0
        self._mentions = 0

    def new_entity(self, *, named: bool) -> Entity:
        self._last_id += 1
        return Entity(self._last_id, named)

    def add(self, mention: Mention, source: int) -> None:
        entity = mention.entity
        self._last_id, self._mentions = max(self._last_id, entity.id), self._mentions + 1
        bearer = self.bearers.setdefault(entity, Bearer(mention.name))
        bearer.styles.add(mention.style)
        bearer.last_source, bearer.last_mention = source, self._mentions
        if mention.style is not Style.INDEFINITE:
            key = name_key(mention.name)
            self._by_key[key][entity] = None
            for part, word in shortened(key):
                if self._is_kind(word):
                    self._by_part[part][entity] = word

    def is_name(self, text: str) -> bool:
        key = name_key(text)
        return not is_description(key) and (key in self._by_key or key in self._by_part)

    def with_name(self, name: str) -> list[Entity]:
        return list(self._by_key.get(name_key(name), ()))

    def with_longer_name(self, name: str) -> dict[Entity, str]:
        return self._by_part.get(name_key(name), {})

    def has_name(self, entity: Entity) -> bool:
        return entity in self.bearers and self.bearers[entity].styles != {Style.INDEFINITE}

    def near(self, name: str) -> list[str]:
        keys = get_close_matches(name_key(name), self._by_key, n=3, cutoff=0.8)
        return [self.bearers[next(iter(self._by_key[key]))].name for key in keys]


def shortened(key: str) -> list[tuple[str, str]]:
    """The name without its first word and without its last, each with that word."""
    words = key.split()
    if len(words) < 2:
        return []
    return [(" ".join(words[1:]), words[0]), (" ".join(words[:-1]), words[-1])]
