"""Which things bear which names. A name can have many bearers, and a thing many names."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from nelsp.executive.entities.memo import Memo
from nelsp.language.reference.short_names import is_short_for, may_be_firm
from nelsp.language.reference.sorts import ANY, PERSON, is_place_name, name_sort
from nelsp.language.reference.traits import Traits
from nelsp.language.words.tokens import plain_characters
from nelsp.logic.formulas import Constant, Entity
from nelsp.reasoning.statements.fetcher import LazyMapping
from nelsp.store.name_table import NameTable
from nelsp.store.records import TITLES, Mention, Style
from nelsp.translators.prolog.facts import is_prolog_file

MAX_BEARERS = 100
LATEST_MENTIONS = 5000
"""How far back a name from another document is looked for by its short form."""
_COUNTED_MENTIONS = 200


@dataclass(slots=True)
class Bearer:
    """How a thing has been mentioned."""

    name: str
    styles: set[Style] = field(default_factory=set)
    last_source: int = 0
    last_mention: int = 0
    opening: int | None = None
    """The sentence that opens its article."""
    spellings: dict[str, set[int]] = field(default_factory=dict)
    """For each of its names, sources that have used it."""


class _Borne(NamedTuple):
    exactly: Sequence[Entity]
    with_kind: Mapping[Entity, str]


_NOBODY = _Borne((), {})


@lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    """What stays the same when a name is typed in another case, or without its stops."""
    folded = unicodedata.normalize("NFKC", plain_characters(name)).casefold()
    return " ".join(re.sub(r"(?<=[^\W\d])\.(?!\w\w)", "", folded).split())


def name_keys(names: list[str]) -> list[str]:
    """Most constants of a large file are plain words, which would only flood the cache."""
    if re.fullmatch(r"[a-z0-9_]*", "".join(names)):
        return names
    return [n.lower() if n.isascii() and n.isidentifier() else name_key(n) for n in names]


def is_description(name: str) -> bool:
    """Whether it is only what a text called a thing, such as "the cat"."""
    return name.startswith("the ")


class Names:
    """Looks names up in the file, so that opening costs nothing however many there are."""

    def __init__(self, table: NameTable, is_kind: Callable[[str], bool]) -> None:
        self._table, self._is_kind = table, is_kind
        self._bearers: dict[Entity, Bearer] = {}
        self.bearers: Mapping[Entity, Bearer] = LazyMapping(
            self._bearers, self._fetcher, self._fetch_all
        )
        self._last_id, self._mentions = table.last_entity(), table.last_mention()
        self._borne, self._titles = Memo(self._find), Memo(table.title_above)
        self._latest = Memo[tuple[str, int], list[tuple[Entity, str]]](
            lambda key: table.latest_with(key[0], LATEST_MENTIONS)
        )
        self._near = Memo[tuple[str, int], list[str]](lambda key: self._find_near(key[0]))
        """Both have the number of mentions in their keys, as a new one may change them."""
        self._is_prolog = Memo[int, bool](lambda source: is_prolog_file(table.source_name(source)))
        self.shown = Memo[Entity, str](lambda entity: str(self.spelled(entity)))
        """How each thing is written in a formula."""

    def spelled(self, entity: Entity) -> Constant | Entity:
        bearer = self.bearers.get(entity)
        return Constant(bearer.name) if bearer else entity

    def new_entity(self, *, named: bool) -> Entity:
        self._last_id += 1
        return Entity(self._last_id, named)

    def new_ids(self, number: int) -> int:
        """The first of so many in a row."""
        self._last_id += number
        return self._last_id - number + 1

    def add(self, mention: Mention, source: int, sentence: int) -> None:
        """Take note of a mention that has been stored."""
        entity = mention.entity
        self._last_id, self._mentions = max(self._last_id, entity.id), self._mentions + 1
        self._fetcher(entity)
        self._note(mention, source, sentence, self._mentions)
        self.shown.pop(entity, None)
        if mention.style is not Style.INDEFINITE:
            self._enter([entity.id], [mention.name], [name_key(mention.name)], named=entity.named)

    def add_bare(
        self, sentences: list[int], entities: list[int], names: list[str], keys: list[str]
    ) -> None:
        """Store many mentions of named things. The bearers in memory are then out of date."""
        self._table.add_bare_mentions(sentences, entities, names)
        self._enter(entities, names, keys, named=True)

    def sole_bearers(self, keys: list[str], atoms: list[str] | None) -> Iterator[tuple[int, int]]:
        """The position of each key that may mean a known thing, with its `sole_bearer`, or 0.

        If the keys are those of Prolog `atoms`, a thing that is spelled otherwise gives 0 too.
        """
        parts = self._parts(keys)
        doubtful = {n for n, some in parts.items() if any(self._table.has(p) for p, _ in some)}
        doubtful |= {n for n in parts if is_description(keys[n]) and self._table.has(keys[n][4:])}
        yield from ((n, 0) for n in doubtful)
        for n, thing, name in self._table.sole_bearers(keys):
            if n not in parts or not (n in doubtful or is_description(keys[n])):
                yield n, thing if atoms is None or atoms[n] == name else 0

    def is_other_atom(self, entity: Entity, name: str) -> bool:
        """Whether a Prolog file has the thing under a variant of the name: 'Co' for 'CO'."""
        spellings = self.bearers[entity].spellings
        return name not in spellings and any(
            self._is_prolog[source]
            for other, sources in spellings.items()
            if name_key(other) == name_key(name)
            for source in sources
        )

    def is_name(self, text: str) -> bool:
        key = name_key(text)
        is_plain = is_description(key) and text[1:].islower()  # unlike "The Hague"
        return not is_plain and self._borne[key] is not _NOBODY

    def with_name(self, name: str) -> Sequence[Entity]:
        """The latest bearers, oldest first."""
        return self._borne[name_key(name)].exactly

    def with_longer_name(self, name: str) -> Mapping[Entity, str]:
        """The bearers of this name with a word of kind, and that word: "river" for "Ohio"."""
        return self._borne[name_key(name)].with_kind

    def long_named(self, short: str, used: Traits) -> list[Entity]:
        """The one thing whose name this shortens, as "Reyes" does "Daniel Reyes", or none."""
        word = "".join(short.split()[-1:])
        named = self.latest_with(word) if word[:1].isupper() else []
        # Without the text in between, only a name that is clearly a person's or a firm's will do.
        found = {
            entity
            for entity, name in named
            if name_sort(name) != ANY and is_short_for(short, used, Traits(frozenset([name])))
            if not is_place_name(short)
            and (name_sort(name) not in PERSON or name.split()[0] != short)
        }
        others = (name for entity, name in named if entity not in found)
        return [*found] if len(found) == 1 and not may_be_firm(short, used, others) else []

    def latest_with(self, word: str) -> list[tuple[Entity, str]]:
        """The things with this word in their names, among those lately mentioned."""
        return self._latest[word, self._table.last_mention()]

    def sole_bearer(self, name: str) -> Entity | None:
        """For a name that can mean just one thing, with or without a word of kind."""
        exactly, with_kind = self._borne[key := name_key(name)]
        is_sole = len(exactly) == 1 and not (with_kind or (" " in key and self._without_kind(key)))
        return exactly[0] if is_sole else None

    def count_sources(self, entity: Entity) -> int:
        """Those that have its first mentions."""
        return self._table.count_sources(entity, _COUNTED_MENTIONS)

    def has_name(self, entity: Entity) -> bool:
        return entity in self.bearers and self._bearers[entity].styles != {Style.INDEFINITE}

    def title_of(self, entity: Entity) -> str | None:
        """Of its article, in full."""
        bearer = self.bearers.get(entity)
        return self._titles[bearer.opening] if bearer and bearer.opening else None

    def near(self, name: str) -> list[str]:
        """Like names, among those that start alike or are one slip away near the start."""
        return self._near[name_key(name), self._table.last_mention()]

    def _find_near(self, key: str) -> list[str]:
        starts = {key[:n] + key[n + 1 :] for n in range(3)} | {key[1::-1] + key[2:]}
        starts |= {
            key[:n] + c + key[n + cut :]
            for n in range(3)
            for cut in (0, 1)
            for c in ascii_lowercase
        }
        names = self._table.around(key, 100)
        for start in starts:
            names |= self._table.around(start, 2)
        return [names[close] for close in get_close_matches(key, names, n=3, cutoff=0.8)]

    def _enter(
        self, entities: list[int], names: list[str], keys: list[str], *, named: bool
    ) -> None:
        """Make the things findable by these names, also without a word of kind."""
        self._table.add(keys, [""] * len(keys), entities, names, named=named)
        shorter = [
            (part, word, entities[n], names[n])
            for n, parts in self._parts(keys).items()
            for part, word in parts
        ]
        if shorter:
            self._table.add(*zip(*shorter, strict=True), named=named)
        for key in self._borne.keys() & [*keys, *(part for part, *_ in shorter)]:
            del self._borne[key]

    def _parts(self, keys: list[str]) -> dict[int, list[tuple[str, str]]]:
        """By the position of each key of several words. Most files of facts have none."""
        numbered = enumerate(keys) if " " in "".join(keys) else ()
        return {n: self._without_kind(key) for n, key in numbered if " " in key}

    def _without_kind(self, key: str) -> list[tuple[str, str]]:
        return [(part, word) for part, word in shortened(key) if self._is_kind(word)]

    def _find(self, key: str) -> _Borne:
        if not self._table.has(key):
            return _NOBODY
        return _Borne(self._table.bearers(key, MAX_BEARERS), self._table.longer(key, MAX_BEARERS))

    def _note(self, mention: Mention, source: int, sentence: int, order: int) -> None:
        bearer = self._bearers.setdefault(mention.entity, Bearer(mention.name))
        if mention.style in TITLES and not bearer.styles & TITLES:
            bearer.name, bearer.opening = mention.name, sentence
        bearer.styles.add(mention.style)
        bearer.spellings.setdefault(mention.name, set()).add(source)
        if order > bearer.last_mention:
            bearer.last_source, bearer.last_mention = source, order

    def _fetcher(self, entity: Entity) -> None:
        if (
            isinstance(entity, Entity)
            and entity not in self._bearers
            and entity.id <= self._last_id
        ):
            for mention in self._table.mentions_of(entity):
                self._note(*mention)

    def _fetch_all(self) -> None:
        for entity in self._table.entities():
            self._fetcher(entity)


def shortened(key: str) -> list[tuple[str, str]]:
    """The name without its first word and without its last, each with that word."""
    words = key.split()
    if len(words) < 2:
        return []
    return [(" ".join(words[1:]), words[0]), (" ".join(words[:-1]), words[-1])]
