"""The meaning of a sentence, from its dependency tree."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.language.composition import (
    clauses,
    coordination,
    ellipsis,
    fragments,
    gapping,
    qualifiers,
    questions,
    requirements,
)
from nelsp.language.composition.auxiliaries import auxiliaries
from nelsp.language.composition.brackets import Bracket, refuse_restrictions
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.contrasts import contrasted
from nelsp.language.composition.glosses import gloss
from nelsp.language.composition.limits import kinds_of_case
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.tree import SURE, Node
from nelsp.language.composition.unreal import unreal_events
from nelsp.language.composition.walk import Detail, Place, Walk
from nelsp.language.meanings import Edges, Meaning, Word
from nelsp.language.syntax.sentence import Analysed, analysed
from nelsp.language.words import unread
from nelsp.language.words.tokens import tokenize
from nelsp.logic.formulas import Constant

_SHORTEST_CLAUSE = 3  # words


class Lexicon(NamedTuple):
    classes: WordClasses
    sense: Callable[[Word], Word]
    """Gives a word the meaning that it has been taught, and says whether it is known."""
    is_name: Callable[[str], bool]


class Composed(NamedTuple):
    meaning: Edges
    words: tuple[Word, ...]
    passed: int
    """How many tokens were passed over."""
    weakened: int


def compose(
    sentence: Analysed, root: Node, brackets: Sequence[Bracket], lexicon: Lexicon, detail: Detail
) -> Composed:
    """Raises `NotUnderstood` if no sound reading of the tree is found."""
    walk = _Composer(sentence, lexicon, detail, questions.is_question(sentence, root), brackets)
    if walk.asks:
        root = questions.main_clause(root.copy(), walk.classes)
        meaning = _question(walk, root)
    elif whole := gapping.without_gaps(sentence, root, walk.classes):
        meaning = tuple(("and", _statement(*walk.reading(text))) for text in whole)
    else:
        parts = [_statement(walk, tree) for tree in spelled_out(root)]
        meaning = tuple(("and", part) for part in parts) if parts[1:] else parts[0]
    qualifiers.refuse_unheeded(walk, root)
    left = [bracket for bracket in brackets if bracket not in walk.glossed]
    if left and walk.asks:
        raise NotUnderstood(f"it is unclear what '({left[0].text})' means here")
    refuse_restrictions(root, left)
    remarks = {b: said for b in left if detail > Detail.CORE and (said := _remark(walk, root, b))}
    if remarks:
        meaning = tuple(("and", part) for part in (meaning, *remarks.values()))
        left = [bracket for bracket in left if bracket not in remarks]
    passed = {n for node in walk.passed for n in range(*node.extent())}
    words = tuple(word for start, word in sorted(walk.words.items()) if start not in passed)
    return Composed(meaning + asides(sentence, left), words, len(passed) + len(left), walk.weakened)


def _remark(walk: "_Composer", root: Node, bracket: Bracket) -> Edges | None:
    """A whole clause in brackets holds by itself, if nothing before it could govern it."""
    text, words = bracket.text, bracket.text.split()
    is_apart = walk.sentence.lower[bracket.after :][:1] in ((), (",",), (";",), ("and",), ("but",))
    if len(words) < _SHORTEST_CLAUSE or not (is_apart and words[0].isalpha()) or '"' in text:
        return None
    if not fragments.is_ungoverned(walk, replace(root, start=bracket.after - 1, children=[])):
        return None
    inner, clause = walk.reading(f"{text[0].upper()}{text[1:]}.")
    subject = clause.subject
    is_whole = subject is not None and subject.extent()[0] == 0 and fragments.is_finite(clause)
    is_sure = subject is not None and max(clause.doubt, subject.doubt) < SURE
    if not (is_whole and is_sure) or any(
        node.tag[0] == "W" for node in (subject or clause).below()
    ):
        return None

    def read(clause: Node) -> Edges:
        said = _statement(inner, clause)
        qualifiers.refuse_unheeded(inner, clause)
        return said

    return inner.tried(clause, read)


def spelled_out(root: Node) -> list[Node]:
    """A tree for each of the clauses that the sentence says as one."""
    trees = (tree for pair in ellipsis.paired_off(root) for tree in ellipsis.reciprocated(pair))
    return [side for tree in trees for side in contrasted(tree)]


def asides(sentence: Analysed, brackets: Sequence[Bracket]) -> Edges:
    """The marks that brackets were passed over."""
    lower = sentence.lower
    return tuple(
        ("aside", unread.marked((*lower[:after], text.lower(), *lower[after:]), after, after + 1))
        for after, text in brackets
    )


def with_brackets(
    meaning: Meaning, sentence: Analysed, root: Node, brackets: Sequence[Bracket], lexicon: Lexicon
) -> Meaning:
    """The meaning of a derivation, with what brackets say of its names. Others are passed over."""
    walk = _Composer(sentence, lexicon, Detail.FULL, False, brackets)
    names = {node.value: node for node in root.below() if node.kind is Kind.NAME}

    def glossed(part: Meaning) -> Meaning:
        if not isinstance(part, tuple):
            return part
        name = next((target for label, target in part if label == "name"), None)
        node = names.pop(name, None) if isinstance(name, Constant) else None
        edges = tuple((label, glossed(target)) for label, target in part)
        return edges + walk.glosses(node) if node else edges

    found = glossed(meaning)
    left = [bracket for bracket in brackets if bracket not in walk.glossed]
    refuse_restrictions(root, left)
    return found + asides(sentence, left) if isinstance(found, tuple) else found


def top_qualifiers(sentence: Analysed, root: Node, lexicon: Lexicon) -> list[Node]:
    """The conditions, exceptions and frames of the main clauses."""
    walk = _Composer(sentence, lexicon, Detail.FULL, False, ())
    is_past = auxiliaries(walk, root).tense == "past"
    parts = (root, *root.all("conj"))
    return [q.node for part in parts for q in qualifiers.qualifiers(walk, part, is_past=is_past)]


def _note_nouns(walk: Walk, root: Node) -> None:
    """Those that say less of their things than they would by themselves."""
    for node in (node for node in root.below() if node.children):
        walk.unreal.update(unreal_events(node, walk.classes))
        walk.narrowed.update(kinds_of_case(node, walk.classes))


def _statement(walk: Walk, root: Node) -> Edges:
    _note_nouns(walk, root)
    if not root.is_clause:
        raise NotUnderstood("it is not a whole sentence")
    if ellipsis.may_pair_off(root, walk.classes):
        raise NotUnderstood("it is unclear whether its two lists pair off")
    if root.subject and walk.is_quoted(root) and not qualifiers.names_speaker(walk, root):
        raise NotUnderstood("it is part of a quotation")
    if walk.detail is Detail.FULL and (purpose := requirements.purpose_of(root)):
        return _with_hoisted(walk, requirements.requirement(walk, root, purpose, Place()))
    return _with_hoisted(walk, walk.clause(walk.needed(root), Place()))


def _question(walk: Walk, root: Node) -> Edges:
    if asked := questions.asked_word(root):
        questions.put_in_place(root, asked, walk.classes)
    walk.asked = asked
    _note_nouns(walk, root)
    if not root.is_clause:
        if asked is None:
            raise NotUnderstood("it is not a whole sentence")
        return (("type", "exist"), ("arg1", walk.nominal(root, Place())))
    meaning = _with_hoisted(walk, walk.clause(root, Place()))
    if walk.counted is not None:
        return (("count", (*walk.counted, ("such", meaning))), ("det", "which"))
    return meaning if asked else (*meaning, ("mood", "question"))


def _with_hoisted(walk: Walk, main: Edges) -> Edges:
    parts, walk.hoisted = [main, *walk.hoisted], []
    if not {"PRP", "PRP$"}.isdisjoint(walk.sentence.analysis.tags):  # It may point back.
        parts.sort(key=lambda part: part is not walk.first_clause)
    return tuple(("and", part) for part in parts) if parts[1:] else main


class _Composer(Walk):
    def __init__(
        self,
        sentence: Analysed,
        lexicon: Lexicon,
        detail: Detail,
        asks: bool,
        brackets: Sequence[Bracket],
    ) -> None:
        super().__init__(sentence, lexicon.classes, lexicon.sense, detail, asks)
        self._lexicon, self._brackets = lexicon, brackets

    def clause(
        self,
        node: Node,
        place: Place,
        *,
        given: bool = False,
        without: Collection[Node] = (),
        extra: Edges = (),
    ) -> Edges:
        return clauses.clause(self, node, place, given, without, extra)

    def nominal(self, node: Node, place: Place, without: Collection[Node] = ()) -> Edges:
        return coordination.group(self, node, place, without)

    def conjoined(
        self,
        node: Node,
        place: Place,
        without: Collection[Node] = (),
        *,
        alternatives: bool = False,
    ) -> list[Edges]:
        word, members = coordination.members(self, node, place, without)
        if word == "nor":
            raise self.unclear(node)
        return members if word == "and" or alternatives else [tuple(("member", m) for m in members)]

    def by_itself(self, node: Node, place: Place) -> Edges:
        return fragments.statement(self, node, place)

    def glosses(self, noun: Node) -> Edges:
        edges: Edges = ()
        for bracket in self._brackets if self.detail > Detail.CORE else ():
            if bracket.after == noun.end:
                try:
                    edges += gloss(self, noun, bracket.text, self.reading)
                except NotUnderstood:
                    continue
                self.glossed.append(bracket)
        return edges

    def reading(self, text: str) -> tuple[Walk, Node]:
        """The tree of a sentence that spells out a part of this one, with a walk over it."""
        tokens = tokenize(text)
        sentence = analysed(text, tokens, self._lexicon.is_name)
        walk = _Composer(sentence, self._lexicon, Detail.PLAIN, False, ())
        return walk, repaired(sentence, self.classes)
