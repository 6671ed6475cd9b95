"""Finds what a tree shows and the grammar's rules would get wrong."""

from collections.abc import Sequence

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.composer import Lexicon, top_qualifiers
from nelsp.language.composition.composer_only import construction_at
from nelsp.language.composition.contrasts import contrasted
from nelsp.language.composition.ellipsis import is_pairing, is_reciprocal, without_gaps
from nelsp.language.composition.generality import is_bare_kind, is_defined_class, is_dichotomy
from nelsp.language.composition.qualifiers import attribution, has_two_heads, retraction
from nelsp.language.composition.questions import is_question
from nelsp.language.composition.tree import SURE, Node
from nelsp.language.composition.walk import MAX_DOUBT, NEGATIONS
from nelsp.language.meanings import Meaning, Word
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.unread import STRETCHES

_MAY_TAKE_BACK = ("retractions", "hedges", "restrictions", "truths_denied")


def veto(
    sentence: Analysed, root: Node, lexicon: Lexicon, meaning: Meaning, words: Sequence[Word]
) -> str | None:
    """Why a derivation with this meaning and these words cannot be right, if it cannot."""
    classes = lexicon.classes
    is_short = any(is_pairing(node) or is_reciprocal(node) for node in root.below())
    if is_short or without_gaps(sentence, root, classes) or contrasted(root)[1:]:
        return "it leaves words out"
    for word in (word for word in words if word.category in STRETCHES):
        text = f" {' '.join(sentence.lower[max(0, word.start - 1) : word.end])} "
        if not {"no", *NEGATIONS}.isdisjoint(sentence.lower[word.start : word.end][:1]):
            return "a part that is not understood may deny the rest"
        if any(f" {phrase} " in text for name in _MAY_TAKE_BACK for phrase in classes[name]):
            return "a part that is not understood may take back the rest"
    nouns = {word.start for word in words if word.category.startswith("N[")}
    for measure in (node for node in root.below() if node.kind is Kind.QUANTITY):
        if not nouns.isdisjoint(range(measure.start, measure.end)):
            return "it takes a unit for a thing"
    if sentence.lower[0] == "it" and root.subject and root.subject.kind is Kind.NAME:
        return "its first word stands for nothing"
    periods = (n for n in root.all("obl:unmarked") if n.word in classes["measures_of_time"])
    is_periodic = any(period.phrase("det") in ("every", "each") for period in periods)
    if is_periodic and not is_question(sentence, root):
        return "it has a rate"
    if has_two_heads(root):
        return "it is unclear which noun is the main one"
    if retraction(root, classes):
        return "a part of it may take back the rest"
    adjectives = {sentence.lower[word.start] for word in words if word.category == "A"}
    before_nouns = {node.word for node in root.below() if node.relation == "amod"}
    if adjectives & before_nouns & classes["Privative"].keys():
        return "it takes a word such as 'potential' for a plain adjective"
    labels = [label for label, _ in meaning] if isinstance(meaning, tuple) else []
    text = f" {' '.join(sentence.lower)} "
    restrictions = {phrase for phrase in classes["restrictions"] if f" {phrase} " in text}
    if attribution(sentence, classes) is not None:
        return "it is only reported"
    if restrictions - {"if"} or ("if" not in labels and top_qualifiers(sentence, root, lexicon)):
        return "it holds only under a condition or within a frame"
    if is_dichotomy(sentence, root) and is_bare_kind(root):
        return "it divides a whole kind"
    subject, is_past = root.subject, root.tag == "VBD" or root.phrase("aux") in ("did", "had")
    is_class = subject is not None and is_defined_class(sentence, subject, is_past=is_past)
    if is_class and (is_past or "generic" not in str(meaning)) and not is_question(sentence, root):
        return "it is about a kind, and not about one of it"
    for node in root.below():
        if reason := _misread(sentence, node, classes, labels, node is root):
            return reason
    return None


def disagreement(sentence: Analysed, root: Node, words: Sequence[Word]) -> str | None:
    """Why the words of a derivation do not fit the tree, if they do not."""
    categories = {word.start: word.category for word in words}
    ends = {node.end for node in root.below() if node.kind is Kind.NAME}
    if root.is_verb and root.doubt < SURE and categories.get(root.start, "").startswith("N["):
        return "it takes the verb for a noun"
    for node in root.below():
        is_compound = node.relation == "compound" and node.kind is Kind.WORD
        if is_compound and node.doubt < SURE and categories.get(node.start, "").startswith("V["):
            return "it takes part of a compound for a verb"
        titles = node.all("nmod:desc", "compound") if node.kind is Kind.NAME else []
        if any(title.first("conj") for title in titles):
            return "several titles go with one name"
        is_unclosed = "".join(sentence.analysis.tags[node.end : node.end + 1]).startswith("V")
        is_second = node.relation == "appos" and node.kind is Kind.NAME and node.start - 1 in ends
        if is_second and is_unclosed and categories.get(node.start - 1) != "Within":
            return "a name after a comma is no apposition, as no comma follows"
    return None


def _misread(
    sentence: Analysed, node: Node, classes: WordClasses, labels: list[str], is_root: bool
) -> str | None:
    if node.word == "always" and not NEGATIONS.isdisjoint(sentence.lower[: node.start]):
        return "'not always' denies less than 'not'"
    if node.relation == "appos" and any(
        word.relation == "nummod" or word.word in ("several", "many") for word in node.below()
    ):
        return "a number inside an appositive would count the whole clause"
    if construction := construction_at(sentence, node, classes):
        return f"it has {construction}"
    if node.high:
        return "it has a range"
    if not node.children:
        return None
    if node.relation == "compound" and node.kind is Kind.WORD and node.first("conj"):
        return "several nouns share one head"
    if any(verb.start < node.start for verb in node.all("acl")) and node.first("compound"):
        return "a noun and a participle stand before the main noun"
    if node.relation == "nmod" and node.kind is Kind.NAME:
        clause = node.first("acl:relcl")
        if clause and clause.phrase("nsubj") == "who":
            return "a relative clause may describe the name before it"
    if node.phrase("det") == "no" and any(
        not other.first("det", "cop") and not other.is_verb for other in node.all("conj")
    ):
        return "'no' covers a list"
    if any(other.doubt > MAX_DOUBT for other in node.all("acl:relcl")) and node.first("nmod"):
        return "it is unclear what a relative clause describes"
    nouns = (other for other in node.all("appos") if other.kind is Kind.WORD)
    if node.mark == "LOC" and any(noun.doubt > MAX_DOUBT for noun in nouns):
        # A list of bearings misleads the network, and not the grammar.
        bearings = sum(word in classes["Direction"] for word in sentence.lower)
        return "it is unclear what an appositive describes" if bearings < 2 else None
    if is_root and node.first("ccomp", "csubj") and "and" in labels:
        return "it is unclear how much of it is reported"
    return None
