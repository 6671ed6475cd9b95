"""Makes one word of a phrase such as "in front of" or "to date", whose noun stands for no thing."""

from dataclasses import replace

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node, heads_in
from nelsp.language.syntax.sentence import Analysed

_GRADED = ("JJ", "VBN", "VBD")


def join_fixed_phrases(sentence: Analysed, root: Node, classes: WordClasses) -> None:
    lower, tags = sentence.lower, sentence.analysis.tags
    for n in range(1, len(lower) - 2):
        if lower[n : n + 3] == ("at", "least", "as"):  # "As large as" says so already.
            _leave_out(root, range(n, n + 2))
        if lower[n : n + 2] == ("all", "but") and tags[n + 2] in _GRADED:
            _as_hedge(root, n)
        if lower[n] == "or" and tags[n - 1] in ("IN", "RP") and tags[n + 1] == "IN":
            _as_one_preposition(root, n - 1, " ".join(lower[n - 1 : n + 2]))
    for noun in [node for node in root.below() if node.kind is Kind.WORD and node.first("case")]:
        start = noun.all("case")[0].start
        words, longer = (" ".join(sentence.lower[start:end]) for end in (noun.end, noun.end + 1))
        if longer in classes["long_prepositions"]:
            _as_preposition(root, noun, start, longer)
        elif words in classes["fixed_adverbials"] or words in classes["connectives"]:
            _as_adverb(root, noun, start, words)


def join_participial_preposition(verb: Node) -> None:
    """Nothing is owed in "owing to fog"."""
    nouns = verb.all("obl", "obj")
    if verb.word != "owing" or len(nouns) != 1 or verb.subject:
        return
    noun = nouns[0]
    words = [word for word in (*verb.children, *noun.children) if word.start == verb.end]
    if [word.word for word in words] == ["to"]:
        case = replace(words[0], start=verb.start, word="owing to", relation="case")
        own = (child for child in (*verb.children, *noun.children) if child not in (noun, *words))
        verb.children = sorted((case, *own), key=lambda child: child.start)
        verb.take_words(noun)
        verb.relation = "obl"


def is_fixed_phrase(node: Node) -> bool:
    return node.kind is Kind.WORD and node.end - node.start > 1


def _leave_out(root: Node, places: range) -> None:
    for node, head in heads_in(root).items():
        if all(part.start in places for part in node.below()):
            head.children.remove(node)


def _as_hedge(root: Node, start: int) -> None:
    """What is "all but finished" is almost finished."""
    heads = heads_in(root)
    words = [node for node in heads if start <= node.start < start + 2]
    graded = next((node for node in root.below() if node.start == start + 2), None)
    if graded and len(words) == 2 and not any(word.children for word in words):
        for word in words:
            heads[word].children.remove(word)
        almost = replace(words[0], end=start + 2, word="almost", tag="RB", relation="advmod")
        graded.children = sorted((*graded.children, almost), key=lambda child: child.start)


def _as_one_preposition(root: Node, start: int, words: str) -> None:
    """As "on or before" is."""
    heads = heads_in(root)
    parts = [node for node in heads if start <= node.start < start + 3]
    nouns = [heads[part] for part in parts if part.relation == "case"]
    nouns += [child for part in parts for child in part.children]
    nouns += [n for n in heads if n.extent()[0] == start + 3 and n.relation in ("obl", "nmod")]
    noun = next((noun for noun in nouns if noun.start >= start + 3 and not noun.is_clause), None)
    if noun is None or any(c not in (*parts, noun) for part in parts for c in part.children):
        return
    top = noun
    while heads.get(top) in parts:
        top = heads[top]
    if top is not noun:
        noun.move(heads[noun], heads[top], "obl" if heads[top].is_clause else "nmod", top.doubt)
    for part in parts:
        heads[part].children.remove(part)
    case = replace(parts[0], start=start, end=start + 3, word=words, tag="IN", relation="case")
    noun.children.insert(0, case)


def _as_preposition(root: Node, noun: Node, start: int, words: str) -> None:
    """The object of its last word takes the place of the noun."""
    heads = heads_in(root)
    last = next((node for node in heads if node.start == noun.end), None)
    if last is None or last.relation not in ("case", "mark"):
        return
    complement = heads[last]
    if noun in complement.below() or (complement.is_clause and noun.is_clause):
        return
    heads[complement].children.remove(complement)
    last.start, last.word = start, words
    others = (child for child in noun.children if not start <= child.start < noun.end)
    noun.take_words(complement)
    noun.children = sorted((*others, *complement.children), key=lambda child: child.start)
    if complement.is_clause:
        noun.relation = "advcl" if noun.relation.startswith("obl") else "acl"


def _as_adverb(root: Node, noun: Node, start: int, words: str) -> None:
    """It goes to the clause, even where the tree has it on a noun: "sent the report on time"."""
    if noun.is_clause or noun.extent() != (start, noun.end) or noun.relation == "conj":
        return
    heads = heads_in(root)
    clause = heads.get(noun)
    while clause and not clause.is_clause:
        clause = heads.get(clause)
    if clause:
        heads[noun].children.remove(noun)
        clause.children = sorted((*clause.children, noun), key=lambda child: child.start)
        noun.start, noun.word, noun.children = start, words, []
        noun.tag, noun.relation, noun.doubt = "RB", "advmod", 0.0
