"""Which readings of a sentence are fit to be believed."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from nelsp.errors import NotUnderstood
from nelsp.language.parsing.parser import Parse
from nelsp.language.reference.descriptions import WORD_LABELS
from nelsp.language.words.tokens import tokenize
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant

MAX_STRAIN_IN_ARTICLES = 10.0
"""Nobody chose an article's sentences with the grammar in mind, so a strained reading is wrong."""
_CLIPPED_IS, _PARTICULAR = '"\'s"', frozenset(("each", "both"))


def credible(sentence: str, parses: Iterable[Parse], *, in_article: bool) -> Iterator[Parse]:
    """With none, says why."""
    if sentence.rstrip("\"'”’)").endswith("?"):
        raise NotUnderstood("it is a question")
    is_any = False
    for parse in parses:
        if any(map(_denies_without_setting, (parse.form, *parse.form.targets("and")))):
            raise NotUnderstood("it does not say where or when there were none")
        if not (in_article and _suits_only_typed_text(parse, sentence)):
            is_any = True
            yield parse
    if not is_any:
        raise NotUnderstood("its best reading is too likely to be wrong")


def _denies_without_setting(clause: Target) -> bool:
    """ "There were no roads" is not to say that there never were any."""
    if not (isinstance(clause, Form) and clause.concept() == "exist" and clause.negations):
        return False
    thing = clause.target("arg1")
    is_bare = isinstance(thing, Form) and not thing.without(*WORD_LABELS).edges
    is_past = clause.concept("tense") == "past"
    return is_bare and is_past and not clause.without("type", "arg1", "tense").edges


def _suits_only_typed_text(parse: Parse, sentence: str) -> bool:
    nodes, categories = list(parse.form.nodes()), [word.category for word in parse.words]
    # "Springfield Ohio" for a place, and "Ann's" for "Ann is".
    is_casual = ("Name", "Name") in pairwise(categories) or _CLIPPED_IS in categories
    if parse.derivation and (is_casual or parse.strain > MAX_STRAIN_IN_ARTICLES):
        return True
    if any(map(_renames_past_a_noun, nodes)):
        return True
    indexed = {variable for n in nodes for index in n.indices for variable in index.variables}
    counted = {t.variable for n in nodes for t in n.targets("set") if isinstance(t, Form)}
    ranges = [n for n in nodes if n.variable in indexed - counted and not n.has("member")]
    # "Each tower" and "the two volumes" are those in hand, unless a name says which.
    is_particular = not _PARTICULAR.isdisjoint(token.text.lower() for token in tokenize(sentence))
    return any(
        node.concept("det") == "these"
        or (not node.has("det") and (is_particular or node.has("among")))
        for node in ranges
        if not _has_name(node)
    )


def _renames_past_a_noun(clause: Form) -> bool:
    """In "Dunes is the first album by the band, Orm", the last name is not that of the album."""
    noun = clause.target("arg2")
    if clause.concept() != "be" or not isinstance(noun, Form):
        return False
    nearer = (t for label in ("by", "of", "from", "with") for t in noun.targets(label))
    has_rival = any(
        isinstance(t, Form) and t.has("type") and not t.has("name", "same") for t in nearer
    )
    return has_rival and isinstance(noun.target("same"), Constant)


def _has_name(form: Form) -> bool:
    targets = (edge.target for node in form.nodes() for edge in node.edges)
    return any(isinstance(target, Constant) for target in targets)
