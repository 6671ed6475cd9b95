"""Finds what a question asks for, and puts its tree into the shape of a statement's."""

from collections.abc import Iterator

from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged

_WH_WORDS = ("what", "which", "who", "whom", "whose", "how", "why", "where", "when")
_EMBEDDING = ("advcl", "acl", "acl:relcl", "advcl:relcl")
_PRONOUNS = ("what", "which", "who", "whom", "many", "much")
_MISPLACED = ("acl", "acl:relcl", "advcl:relcl", "dep", "parataxis", "ccomp")
_SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer")


def is_question(sentence: Analysed, root: Node) -> bool:
    """People leave out the question mark, but then they write no full stop either."""
    ending = sentence.text.rstrip("\"'”’) ")[-1:]
    if ending in ("?", ".", "!"):
        return ending == "?"
    return _is_inverted(root) or any(depth == 0 for depth, _ in _wh_words(root, 0))


def _is_inverted(root: Node) -> bool:
    verb = root.first("aux", "aux:pass", "cop") or (
        root if root.word in ("is", "are", "was", "were") else None
    )
    subject = root.first("expl") or root.subject
    if verb is None or subject is None or verb.start > min(subject.start, root.start):
        return False
    return not any(child.start < verb.start for child in root.all("advmod", "obl"))


def main_clause(root: Node, classes: WordClasses) -> Node:
    """The verb of the question, where the parser has put the phrase before it on top."""
    _attach_how_much(root)
    is_wh = root.word in _WH_WORDS or any(c.word in _WH_WORDS for c in root.all("det", "advmod"))
    be, subject = root.first("cop"), root.subject
    if is_wh and be and subject and (verb := subject.first("acl")) and verb.tag in ("VBN", "VBG"):
        # What are they honoured with? What is it called?
        is_unnamed = verb.word in classes["namings"] and not verb.first("obj", "xcomp", "obl")
        if is_unnamed or _stranded(verb):
            subject.children.remove(verb)
            root.children = [child for child in root.children if child not in (be, subject)]
            be.relation = "aux:pass" if verb.tag == "VBN" else "aux"
            root.relation = "xcomp" if is_unnamed else "obj"
            verb.children[:0] = root, be, subject
            return verb
    later = (c for c in root.children if c.start > root.start and c.relation in _MISPLACED)
    verb = next((c for c in later if c.is_clause and (_is_inverted(c) or not c.subject)), None)
    if root.is_clause or verb is None or not (verb.subject or is_wh):
        return root
    root.children.remove(verb)
    root.relation = "obl" if root.first("case") else "obj" if verb.subject else "nsubj"
    if root.tag[0] in "JRW" and root.word not in _PRONOUNS:
        root.relation = "advmod"
    verb.children.insert(0, root)
    return verb


def _attach_how_much(root: Node) -> None:
    """It goes with a noun straight after it. "How much was the fee?" asks what the fee was."""
    amount = next((c for c in root.children if c.word in ("much", "many") and c.start == 1), None)
    if amount is None or amount.phrase("advmod") != "how":
        return
    nouns = (c for c in root.children if c.tag[0] == "N" and c.extent()[0] == amount.end)
    if noun := next(nouns, None):
        root.children.remove(amount)
        noun.children.insert(0, amount)
        amount.relation = "amod"
    elif root.tag[0] == "N" and root.first("cop") and not root.subject and amount.word == "much":
        amount.word, amount.tag, amount.relation, amount.children = "what", "WP", "nsubj", []


def asked_word(root: Node) -> Node | None:
    """The wh-word that is least deep among subordinate clauses."""
    found = sorted(_wh_words(root, 0), key=lambda pair: (pair[0], pair[1].start))
    if not found or (found[0][0] > 0 and _is_inverted(root) and found[0][1].start > 0):
        return None
    first = next((word for _, word in found if word.start == 0 and word.word != "when"), None)
    return first or found[0][1]


def _wh_words(node: Node, depth: int) -> Iterator[tuple[int, Node]]:
    if node.word in _WH_WORDS:
        yield depth, node
    for child in node.children:
        is_adverbial = child.word in ("when", "where") and depth > 0
        is_relative = child.relation.endswith("relcl")
        yield from _wh_words(
            child, depth + (child.relation in _EMBEDDING) + is_adverbial + 2 * is_relative
        )


def put_in_place(root: Node, asked: Node, classes: WordClasses) -> None:
    """Moves a wh-phrase from the front to where its answer would stand."""
    phrase = next((child for child in root.children if asked in child.below()), None)
    if phrase is None:
        return _drop_name_of(root)
    subjects = root.all(*_SUBJECTS)
    if phrase in subjects and len(subjects) > 1:
        # Treebanks have few questions, so a fronted phrase is often taken for a subject.
        is_named = root.word in classes["namings"]
        phrase.relation = "obl" if phrase.first("case") else "xcomp" if is_named else "obj"
        if be := phrase.first("cop"):
            phrase.children.remove(be)
            be.relation = "aux:pass" if root.tag == "VBN" else "aux"
            root.children.insert(0, be)
    elif not subjects and len(objects := root.all("obj")) > 1:
        objects[-1].relation = "nsubj"
    if phrase.start > root.start or phrase.first("case") or phrase is root.subject:
        return None
    if found := _stranded(root):
        head, preposition = found
        root.children.remove(phrase)
        head.children[head.children.index(preposition)] = phrase
        phrase.relation = "obl" if head.is_verb or head.tag[0] == "J" else "nmod"
        phrase.children.insert(0, preposition)
        preposition.relation = "case"
    elif phrase.relation == "obj" and (verb := root.first("xcomp", "ccomp")) and verb.is_verb:
        # What did she want to buy? Who did she say had won?
        is_subject = verb.relation == "ccomp" and not verb.subject
        is_controller = tagged(root.word, root.tag).concept in classes["control"]
        if (is_subject or not verb.first("obj")) and not (
            is_controller and len(root.all("obj")) == 1
        ):
            root.children.remove(phrase)
            verb.children.insert(0, phrase)
            phrase.relation = "nsubj" if is_subject else "obj"
    return None


def _stranded(root: Node) -> tuple[Node, Node] | None:
    """A preposition with no object, as in "What is it made of?", and its head."""
    for head in root.below():
        for child in head.children:
            is_bare = child.tag in ("IN", "TO") and not child.children and child.start > head.start
            if is_bare and child.relation.startswith(("obl", "nmod", "case")):
                return head, child
    return None


def _drop_name_of(root: Node) -> None:
    """To ask for the name of a thing is to ask for the thing."""
    subject = root.subject
    if subject is None or subject.word not in ("name", "names"):
        return
    rest = [child for child in subject.children if child.relation != "det"]
    if rest and rest[0].phrase("case") == "of":
        thing = rest[0]
        thing.relation = "nsubj"
        thing.children = [*(c for c in thing.children if c.relation != "case"), *rest[1:]]
        root.children[root.children.index(subject)] = thing
