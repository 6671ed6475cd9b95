"""How likely a reading of real text is to hold a mistake.

The weights are log odds. Those of `doubt` are adapted from a logistic regression on 400
model-labelled readings of Simple English Wikipedia.
"""

from itertools import pairwise

from nelsp.language.parsing.parser import Parse
from nelsp.language.reference.descriptions import WORD_LABELS, is_name
from nelsp.language.reference.discourse import subject_of
from nelsp.language.words.morphology import WORD_CATEGORIES
from nelsp.language.words.tokens import tokenize
from nelsp.language.words.unread import STRETCHES
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant

_BASE = -2.25
_CONTENT_WORD = _UNKNOWN_NAME = 0.25
_WORDS = {"Number": 0.5, "Within": 0.1}
_FURTHER_MEMBER = 0.9
_BEARING = -0.6  # "To the north" marks where a member of a list ends.
_THEY = 0.5
_PASSED_OVER = 0.03
_GENERIC, _COPULA = 0.7, -0.75
_STRAIN, _LEAST_STRAIN = 0.06, -15.0
_UNSUITED, _THESE = 3.0, 1.0
_CLIPPED_IS, _PARTICULAR = '"\'s"', frozenset(("each", "both"))
_ODDNESS, _MOST_ODDNESS, _USUAL_WORD = 0.2, 12.0, -7.0


def doubt(parse: Parse, strain: float) -> float:
    """The log odds that something which the parse says does not follow from its sentence."""
    words, nodes = list(parse.derivation.words()), list(parse.form.nodes())
    content = [word for word in words if word.category in WORD_CATEGORIES]
    oddness = sum(max(0.0, _USUAL_WORD - word.score) for word in content)
    oddness -= sum(word.score for word in words if word.category == "Within")
    names = sum(word.category == "Name" and word.guessed for word in words)
    # A list of names is as safe as one name. A list of descriptions is hard to divide.
    lists = [[*map(_is_named, n.targets("member"))] for n in nodes if n.has("member")]
    is_general = any(node.concept("det") in ("generic", "these") for node in nodes)
    is_long, is_copular = len(content) > 3, _classifies(parse.form)
    unread = sum(word.end - word.start for word in words if word.category in STRETCHES)
    return (
        _BASE
        + _CONTENT_WORD * len(content)
        + _UNKNOWN_NAME * max(0, names - sum(max(0, sum(named) - 1) for named in lists))
        + _BEARING * sum(node.has("bearing") for node in nodes)
        + _FURTHER_MEMBER * sum(min(len(named) - 1, named.count(False)) for named in lists)
        + sum(_WORDS.get(word.category, 0.0) for word in words)
        + _THEY * is_long * sum(node.concept("pronoun") == "they" for node in nodes)
        + (_COPULA if is_copular else _GENERIC * is_long * is_general + _PASSED_OVER * unread)
        + _STRAIN * max(strain, _LEAST_STRAIN)
        + _ODDNESS * min(oddness, _MOST_ODDNESS)
    )


def doubt_in_articles(parse: Parse, sentence: str) -> float:
    """Further log odds, for readings that suit typed text but seldom an encyclopedia."""
    words, nodes = list(parse.derivation.words()), list(parse.form.nodes())
    categories = [word.category for word in words]
    # "Springfield Ohio" for a place, and "Ann's" for "Ann is".
    is_casual = ("Name", "Name") in pairwise(categories) or _CLIPPED_IS in categories
    indexed = {variable for n in nodes for index in n.indices for variable in index.variables}
    counted = {t.variable for n in nodes for t in n.targets("set") if isinstance(t, Form)}
    ranges = [n for n in nodes if n.variable in indexed - counted and not n.has("member")]
    # "Each tower", "both sexes" and "the two volumes" are those in hand, unless a name says which.
    is_particular = not _PARTICULAR.isdisjoint(token.text.lower() for token in tokenize(sentence))
    is_bound = any(
        not node.has("det") and (is_particular or node.has("among")) and not _has_name(node)
        for node in ranges
    )
    these = any(node.concept("det") == "these" and not _has_name(node) for node in ranges)
    return _UNSUITED * (is_casual or is_bound) + _THESE * these


def _has_name(form: Form) -> bool:
    targets = (edge.target for node in form.nodes() for edge in node.edges)
    return any(isinstance(target, Constant) for target in targets)


def _classifies(clause: Form) -> bool:
    """Whether it says what a name, a pronoun or a kind is, which is easy to read."""
    subject = subject_of(clause)
    is_simple = isinstance(subject, Form) and (
        subject.has("pronoun") or not subject.without("det", "member", "aside", *WORD_LABELS).edges
    )
    return clause.concept() == "be" and (is_simple or is_name(subject))


def _is_named(target: Target) -> bool:
    members = target.targets("member") if isinstance(target, Form) else ()
    return all(map(_is_named, members)) if members else is_name(target)
