"""Mends the tree of a sentence whose main verb or subject has been put elsewhere."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed

_YOU = {"you": "they", "your": "their", "yourself": "themselves"}


def with_main_clause(root: Node, sentence: Analysed) -> Node:
    """The root, which may be another node."""
    if sentence.text.rstrip().endswith("."):
        root = _finite_verb(root, sentence)
        _subject_after_opener(root, sentence)
        _opening_participle(root, sentence)
        _impersonal_you(root)
    return root


def _finite_verb(root: Node, sentence: Analysed) -> Node:
    """In "The motion, which Ann proposed, passed", the last word is no participle."""
    verb = root.children[-1] if root.children else root
    if root.is_clause or verb.relation != "acl" or verb.tag != "VBD" or verb.first("obl:agent"):
        return root
    if sentence.lower[: verb.start].count(",") % 2 or verb.subject:
        return root
    root.children.remove(verb)
    verb.children.insert(0, root)
    root.relation, root.doubt, verb.relation, verb.doubt = "nsubj", 0.0, "root", 0.0
    return verb


def _subject_after_opener(root: Node, sentence: Analysed) -> None:
    """In "After the war, Ann left", a verb with no other subject has Ann."""
    if root.subject or root.first("expl") or root.tag not in ("VBD", "VBZ", "VBP"):
        return
    for opener in (phrase for phrase in root.all("obl") if phrase.start < root.start):
        found = [n for n in opener.all("appos") if sentence.lower[n.extent()[0] - 1] == ","]
        if len(found) == 1:
            later = [child for child in opener.children if child.start > found[0].start]
            opener.children = [c for c in opener.children if c not in (*found, *later)]
            found[0].children += later
            found[0].relation, found[0].doubt = "nsubj", 0.0
            root.children.insert(root.children.index(opener) + 1, found[0])
            return


def _opening_participle(root: Node, sentence: Analysed) -> None:
    """In "Located in Tolm, Kell is a port", the first words are said of the subject."""
    first = root.children[0] if root.children else root
    is_opener = first.start == 0 and sentence.lower[first.extent()[1] :][:1] == (",",)
    if root.subject and is_opener and first.tag == "VBN" and first.relation == "acl":
        first.relation, first.doubt = "advcl", 0.0


def _impersonal_you(root: Node) -> None:
    """ "If you are late, you must call" is a rule about anyone."""
    words = sorted((n for n in root.below() if n.word in _YOU), key=lambda node: node.start)
    conditions = (clause for clause in root.all("advcl") if clause.phrase("mark") == "if")
    opening = next((c for c in conditions if c.start < root.start), None)
    if words and opening and opening.subject is words[0] and words[0].kind is Kind.WORD:
        for node in words:
            node.word = _YOU[node.word]
        words[0].word, words[0].tag = "someone", "NN"
