"""Finds what a tree shows and the grammar's rules would get wrong."""

import re
from collections.abc import Sequence

from nelsp.language.composition.amounts import is_money
from nelsp.language.composition.auxiliaries import is_habit, is_planned, is_rate
from nelsp.language.composition.chunks import CLOCK, Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.composer import Lexicon, top_qualifiers
from nelsp.language.composition.contrasts import contrasted
from nelsp.language.composition.ellipsis import is_pairing, is_reciprocal, without_gaps
from nelsp.language.composition.exceptions import EXCEPT
from nelsp.language.composition.fixed_phrases import is_fixed_phrase
from nelsp.language.composition.generality import is_bare_kind, is_defined_class, is_dichotomy
from nelsp.language.composition.nominals import is_body_of
from nelsp.language.composition.predicates import light_object
from nelsp.language.composition.prepositions import is_deadline
from nelsp.language.composition.qualifiers import attribution, has_two_heads, retraction
from nelsp.language.composition.questions import is_question
from nelsp.language.composition.repairs import takes_gerund
from nelsp.language.composition.requirements import purpose_of
from nelsp.language.composition.tree import SURE, Node
from nelsp.language.composition.walk import MAX_DOUBT, NEGATIONS
from nelsp.language.meanings import Meaning, Word
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.numbers import amounts_from
from nelsp.language.words.unread import STRETCHES

YEAR = re.compile(r"1\d{3}|20\d\d")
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
    if reason := _needs_composer(sentence, node, classes):
        return reason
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
    if node.mark == "LOC" and any(other.doubt > MAX_DOUBT for other in node.all("appos")):
        return "it is unclear what an appositive describes"
    if is_root and node.first("ccomp", "csubj") and "and" in labels:
        return "it is unclear how much of it is reported"
    return None


def _needs_composer(sentence: Analysed, node: Node, classes: WordClasses) -> str | None:
    """The rules would read these constructions in a weaker or a wrong sense."""
    lower, words = sentence.lower, {child.word for child in node.all("amod")}
    is_first = not words.isdisjoint(classes["positions"]) or not words.isdisjoint(classes["Nth"])
    lemma = tagged(node.word, node.tag).concept if node.is_verb else ""
    marks = (
        lemma if c.relation == "xcomp" else c.phrase("mark") for c in node.all("xcomp", "advcl")
    )
    checks = {
        "a fixed phrase": is_fixed_phrase(node) or light_object(node, lemma, classes),
        "a clause of time or reason": node.relation == "advcl"
        and lower[node.extent()[0]]
        in ("before", "after", "because", *["when"] * (node.tag == "VBD"))
        and node.subject,
        "a measure of something": node.kind is Kind.QUANTITY
        and any(child.phrase("case") == "of" for child in node.children),
        "a rule about each of a kind": node.word == "they"
        and lower[0] == "if"
        and sentence.analysis.tags[1] == "NNS",
        "a clause on a date": node.kind is Kind.TIME and node.first("acl:relcl"),
        "a count that may be shared": node.subject is not None
        and node.subject.first("conj")
        and any(noun.first("nummod") for noun in node.all("obj")),
        "a name with 'all'": node.phrase("advmod") == "all"
        and node.subject is not None
        and node.subject.kind is Kind.NAME
        and not node.subject.first("conj"),
        "a post": (f"{lemma} as" in classes["holding"] and "as" in lower)
        or (
            f"{lemma} as" in classes["appointing"]
            and any(one.mark == "PER" for one in node.all("obj"))
        ),
        "a clause that 'former' does not reach": not words.isdisjoint(("former", "retired"))
        and (node.first("acl", "acl:relcl") or node.relation == "nsubj"),
        "an exception": node.relation == EXCEPT,
        "a rank among some only": is_first and node.first("acl", "acl:relcl"),
        "a span of time": node.kind is Kind.TIME and node.phrase("case") in ("between", "by"),
        "a state that goes on": node.word == "since" and "been" in lower,
        "a requirement": purpose_of(node),
        "a noun inside a modifier": node.relation == "amod"
        and node.is_verb
        and node.all("compound"),
        "a delay": lower[node.start] == "until" != node.word,
        "a verb that implies another": any(mark in classes["implicatives"] for mark in marks),
        "a verb that implies its clause": lemma in classes["factives"] and node.first("ccomp"),
        "a plan": is_planned(node),
        "a whole before its part": lower[0] == "of" and node.relation == "nmod" and node.start < 5,
        "a rate": is_rate(node) or (node.relation == "advmod" and node.word in classes["rates"]),
        "a post in a body": any(is_body_of(node, name, classes) for name in node.children),
        "an age": node.word == "age" and node.relation == "obl" and node.first("nummod", "nmod"),
        "a time after a name": node.word in classes["measures_of_time"]
        and node.phrase("amod") in ("last", "next")
        and sentence.analysis.tags[: node.start - 1][-1:] == ["NNP"],
        "a birth and a death": node.word == "born" and node.phrase("conj") == "died",
        "a concession": node.phrase("case") == "despite",
        "a habit": is_habit(node),
        "a lack": lemma == "lack",
        "an account": lemma in classes["accounting"] and node.first("obj"),
        "a part of a whole": node.kind is Kind.NUMBER
        and node.relation == "obj"
        and any(whole.phrase("case") == "of" for whole in node.children),
        "a vague number": node.word
        in ("hundreds", "thousands", "millions", "dozens", "lot", "lots"),
        "a share of the things in hand": node.word == "most"
        and any(
            whole.phrase("det") == "the" and not whole.all("nmod", "acl", "acl:relcl")
            for whole in node.all("nmod")
        ),
        "two things in hand": (node.phrase("det") == "both" and node.relation[:5] != "nsubj")
        or (node.word == "both" and "".join(sentence.analysis.tags[node.end :][:1]) == "JJ"),
        "a threshold": node.relation == "nmod"
        and is_money(node)
        and node.phrase("case") in ("over", "above", "under", "below"),
        "a deadline": is_deadline(node),
        "a time of day": node.kind is Kind.TIME and CLOCK.fullmatch(node.word),
        "a word for its reader": node.word in ("you", "your", "i", "my") and node.tag[0] == "P",
        "a verb with an outcome": lemma in classes["causing"] and node.first("xcomp", "advcl"),
        "a maker that is no agent": node.relation == "nmod"
        and node.phrase("case") == "by"
        and "based" in lower,
        "a count beside a date": node.relation.startswith(("obl", "nmod"))
        and any(number.kind is Kind.NUMBER for number in node.all("nummod"))
        and any(YEAR.fullmatch(word) for word in lower)
        and "VBD" in sentence.analysis.tags,
        "a number in a name": node.kind is Kind.NAME
        and node.end - node.start > 1
        and node.mark in ("ORG", "LOC")
        and sentence.analysis.tags[node.start] == "NNP"
        and any(amounts_from(lower, node.start, ())),
        "a companion": node.relation == "obl"
        and node.phrase("case") == "with"
        and node.mark == "PER",
        "the size of a group": (node.word == "one" or node.word in classes["groups"])
        and any(of.first("nummod") and of.phrase("det") == "" for of in node.all("nmod")),
        "a free choice": node.phrase("aux") in ("can", "may") and node.is_verb and "or" in lower,
        "a vague setting": "many" in words and node.phrase("case") == "in",
        "a gerund": any(takes_gerund(node, c.start, c.word, classes) for c in node.all("xcomp")),
        "a far relative": "great" in words and node.word.startswith(tuple(classes["great_kin"])),
    }
    return next((f"it has {what}" for what, is_found in checks.items() if is_found), None)
