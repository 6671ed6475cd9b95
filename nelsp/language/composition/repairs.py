"""Mends the trees that word order shows to be wrong, by one repair after another."""

from collections import deque

from nelsp.language.composition import (
    complement_repairs,
    denial_repairs,
    phrase_repairs,
    predicate_repairs,
)
from nelsp.language.composition.agents import mend_agents
from nelsp.language.composition.attachments import mend_attachments
from nelsp.language.composition.causatives import mark_causative
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.commands import spell_out_command
from nelsp.language.composition.contrasts import parallel_while
from nelsp.language.composition.distances import mend_distances
from nelsp.language.composition.exceptions import attach_exceptions, mark_exclusive
from nelsp.language.composition.figures import mend_figures, with_extras, with_value_on_top
from nelsp.language.composition.fixed_phrases import (
    join_fixed_phrases,
    join_participial_preposition,
)
from nelsp.language.composition.gapping import keep_phrases_to_first_object
from nelsp.language.composition.limits import mark_limits, mark_market
from nelsp.language.composition.lists import mend_list
from nelsp.language.composition.main_clauses import with_main_clause
from nelsp.language.composition.noun_repairs import clause_past_name, repair_noun
from nelsp.language.composition.places import nest_places, place_division, widen_places
from nelsp.language.composition.shares import mend_shares
from nelsp.language.composition.sizes import size_as_quality
from nelsp.language.composition.terms import split_term
from nelsp.language.composition.titles import attach_titles, drop_honours, name_over_post
from nelsp.language.composition.tree import BE, BEFORE_A_NOUN, Node, tree_of
from nelsp.language.composition.variants import unify_variants
from nelsp.language.syntax.analysis import Analysis
from nelsp.language.syntax.sentence import Analysed

_OF_A_CLAUSE = ("nsubj", "csubj", "expl", "ob", "iobj", "cop", "aux", "mark", "xcomp", "advcl")
_latest: deque[tuple[Analysis, object, Node]] = deque(maxlen=8)
"""Reading looks at the tree of a sentence again, to weigh its facts."""


def repaired(sentence: Analysed, classes: WordClasses) -> Node:
    """The tree of the sentence, mended. The caller may change it."""
    key = sentence.text, sentence.titles, classes
    for analysis, known, tree in tuple(_latest):
        if analysis is sentence.analysis and known == key:
            return tree.copy()
    _latest.append((sentence.analysis, key, tree := _repaired(sentence, classes)))
    return tree.copy()


def _repaired(sentence: Analysed, classes: WordClasses) -> Node:
    root = tree_of(sentence, classes)
    unify_variants(root)
    attach_exceptions(sentence, root, classes)
    join_fixed_phrases(sentence, root, classes)
    mend_distances(root, classes)
    nest_places(root)
    root = with_main_clause(with_value_on_top(root), sentence)
    drop_honours(root, classes)
    attach_titles(root)
    spell_out_command(root, sentence, classes)
    mend_attachments(root, sentence, classes)
    mend_shares(root, sentence)
    for node in list(root.below()):
        if not node.children:
            node.tag = "VBP" if node.word in BE and node.tag[0] != "V" else node.tag
        elif _is_clause_like(node) or any(c.relation not in BEFORE_A_NOUN for c in node.children):
            _repair_phrase(node, sentence, classes)
        else:
            repair_noun(node, classes)
    return root


def _is_clause_like(node: Node) -> bool:
    is_verb = node.is_verb or node.word in BE
    return is_verb or any(child.relation.startswith(_OF_A_CLAUSE) for child in node.children)


def _repair_phrase(node: Node, sentence: Analysed, classes: WordClasses) -> None:
    predicate_repairs.measured_phrase(node)
    join_participial_preposition(node)
    with_extras(node)
    mend_list(node, sentence)
    widen_places(node, classes)
    place_division(node, sentence, classes)
    repair_noun(node, classes)
    name_over_post(node, sentence, classes)
    mark_market(node, classes)
    clause_past_name(node, sentence, classes)
    if _is_clause_like(node):
        _repair_clause(node, sentence, classes)
    else:
        phrase_repairs.price_as_rate(node)
        phrase_repairs.stranded_to_object(node)
        phrase_repairs.when_to_date(node, sentence)


def _repair_clause(node: Node, sentence: Analysed, classes: WordClasses) -> None:
    predicate_repairs.going_to(node)
    size_as_quality(node, classes)
    parallel_while(node)
    complement_repairs.controlled_infinitive(node, classes)
    complement_repairs.plain_object(node, classes)
    phrase_repairs.phrases_to_subject(node)
    phrase_repairs.stranded_to_object(node)
    predicate_repairs.prepositional_passive(node)
    complement_repairs.linked_adjective(node, classes)
    complement_repairs.gerund_with_object(node, classes)
    denial_repairs.second_denial(node)
    predicate_repairs.adjective_after_participle(node)
    phrase_repairs.rival_to_verb(node)
    denial_repairs.or_not(node)
    denial_repairs.ended_state(node, sentence, classes)
    complement_repairs.two_objects(node)
    phrase_repairs.deadline_to_verb(node)
    phrase_repairs.score_to_verb(node, sentence, classes)
    predicate_repairs.title_as_predicate(node)
    predicate_repairs.noun_as_quality(node)
    predicate_repairs.verb_tag(node)
    predicate_repairs.present_price(node, sentence)
    predicate_repairs.perfect_passive(node)
    predicate_repairs.subject_after_be(node)
    denial_repairs.not_until(node)
    phrase_repairs.when_to_date(node, sentence)
    phrase_repairs.subject_after_conjunction(node)
    phrase_repairs.after_inset(node, sentence)
    predicate_repairs.speaker(node, sentence, classes)
    phrase_repairs.examples_to_noun(node)
    phrase_repairs.phrase_of_opener(node)
    mark_exclusive(node, sentence)
    split_term(node, classes)
    phrase_repairs.employer_to_verb(node)
    phrase_repairs.particle_of_verb(node)
    phrase_repairs.once_of_rate(node)
    phrase_repairs.account_after_colon(node, sentence, classes)
    mend_agents(node, classes)
    denial_repairs.possible_denial(node, classes)
    denial_repairs.possible_mishap(node, classes)
    mend_figures(node, classes)
    phrase_repairs.setting_to_subject(node)
    mark_causative(node, classes)
    mark_limits(node, classes)
    keep_phrases_to_first_object(node, sentence, classes)
