"""Finds what a tree shows and the grammar's rules would get wrong."""

from collections.abc import Sequence
from itertools import pairwise

from nelsp.language.composition.attachments import RULED_OUT
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.composer import Lexicon, top_qualifiers
from nelsp.language.composition.composer_only import construction_at
from nelsp.language.composition.contrasts import contrasted
from nelsp.language.composition.ellipsis import (
    is_pairing,
    is_reciprocal,
    may_pair_off,
)
from nelsp.language.composition.gapping import without_gaps
from nelsp.language.composition.generality import is_bare_kind, is_defined_class, is_dichotomy
from nelsp.language.composition.qualifiers import (
    attribution,
    has_two_heads,
    opens_with_condition,
    retraction,
)
from nelsp.language.composition.questions import is_question
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import MAX_DOUBT, NEGATIONS
from nelsp.language.meanings import Meaning, Word
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.unread import STRETCHES

_OPENING = 4  # "To the far north"
_IDLE = frozenset(("the", "a", "an", "of", "in", "on", "to", "by", "and", "is", "was", "are"))
_SMALL = ("det", "case", "cc", "cop", "aux", "aux:pass", "mark")
"""No construction is found at one of those words, in one of these relations."""
_QUALIFIED = "it holds only under a condition or within a frame"
_MAY_TAKE_BACK = ("retractions", "hedges", "restrictions", "truths_denied")


def lists_bearings(sentence: Analysed, classes: WordClasses) -> bool:
    """Such a list misleads the network, and not the grammar."""
    pairs = pairwise(("", *sentence.lower))
    bearings = (before for before, word in pairs if word in classes["Direction"])
    count = sum(before not in classes["units"] for before in bearings)  # not "3 km south"
    opens = not classes["Direction"].keys().isdisjoint(sentence.lower[:_OPENING])
    return count > 1 and (opens or not classes["bordering"].keys().isdisjoint(sentence.lower))


def veto_of_all(sentence: Analysed, root: Node, classes: WordClasses) -> str | None:
    """Why no derivation can be right, if none can."""
    is_short = any(is_pairing(node) or is_reciprocal(node) for node in root.below())
    is_short |= may_pair_off(root, classes)
    if is_short or without_gaps(sentence, root, classes) or contrasted(root)[1:]:
        return "it leaves words out"
    if sentence.text[-1].isalnum() and not (root.is_clause or is_question(sentence, root)):
        return "it is not a whole sentence"  # A caption would get a noun for its verb.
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
    if attribution(sentence, classes) is not None:
        return "it is only reported"
    text = f" {' '.join(sentence.lower)} "
    if any(f" {phrase} " in text for phrase in classes["restrictions"] if phrase != "if"):
        return _QUALIFIED
    if opens_with_condition(sentence):
        return _QUALIFIED
    if is_dichotomy(sentence, root) and is_bare_kind(root):
        return "it divides a whole kind"
    nodes = () if lists_bearings(sentence, classes) else root.below()  # Its tree tells nothing.
    return next(filter(None, (_misread(sentence, node, classes) for node in nodes)), None)


def veto(
    sentence: Analysed, root: Node, lexicon: Lexicon, meaning: Meaning, words: Sequence[Word]
) -> str | None:
    """Why a derivation with this meaning and these words cannot be right, if it cannot."""
    classes = lexicon.classes
    for word in (word for word in words if word.category in STRETCHES):
        text = f" {' '.join(sentence.lower[max(0, word.start - 1) : word.end])} "
        if not {"no", *NEGATIONS}.isdisjoint(sentence.lower[word.start : word.end][:1]):
            return "a part that is not understood may deny the rest"
        if any(f" {phrase} " in text for name in _MAY_TAKE_BACK for phrase in classes[name]):
            return "a part that is not understood may take back the rest"
    verbs = (word.start for word in words if word.guessed and word.category.startswith("V"))
    if any(n and sentence.tokens[n].text.istitle() for n in verbs):
        return "it takes a name for a verb"
    nouns = {word.start for word in words if word.category.startswith("N[")}
    for measure in (node for node in root.below() if node.kind is Kind.QUANTITY):
        if not nouns.isdisjoint(range(measure.start, measure.end)):
            return "it takes a unit for a thing"
    adjectives = {sentence.lower[word.start] for word in words if word.category == "A"}
    before_nouns = {node.word for node in root.below() if node.relation == "amod"}
    if adjectives & before_nouns & classes["Privative"].keys():
        return "it takes a word such as 'potential' for a plain adjective"
    labels = [label for label, _ in meaning] if isinstance(meaning, tuple) else []
    if "if" not in labels and top_qualifiers(sentence, root, lexicon):
        return _QUALIFIED
    if root.first("ccomp", "csubj") and "and" in labels:
        return "it is unclear how much of it is reported"
    subject, is_past = root.subject, root.tag == "VBD" or root.phrase("aux") in ("did", "had")
    is_class = subject is not None and is_defined_class(sentence, subject, is_past=is_past)
    if is_class and (is_past or "generic" not in str(meaning)) and not is_question(sentence, root):
        return "it is about a kind, and not about one of it"
    return None


def _misread(sentence: Analysed, node: Node, classes: WordClasses) -> str | None:
    if node.word in _IDLE and node.relation in _SMALL and not node.children:
        return None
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
    limit = MAX_DOUBT if node.first("nmod") else RULED_OUT
    if any(other.doubt >= limit for other in node.all("acl:relcl")):
        return "it is unclear what a relative clause describes"
    nouns = (other for other in node.all("appos") if other.kind is Kind.WORD)
    if node.mark == "LOC" and any(noun.doubt > MAX_DOUBT for noun in nouns):
        return "it is unclear what an appositive describes"
    return None
