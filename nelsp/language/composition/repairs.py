"""Mends the trees that word order shows to be wrong."""

from collections import deque
from dataclasses import replace
from itertools import pairwise

from nelsp.language.composition.agents import mend_agents
from nelsp.language.composition.attachments import mend_attachments
from nelsp.language.composition.causatives import mark_causative
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.commands import spell_out_command
from nelsp.language.composition.distances import mend_distances
from nelsp.language.composition.exceptions import attach_exceptions, mark_exclusive
from nelsp.language.composition.figures import mend_figures, with_value_on_top
from nelsp.language.composition.fixed_phrases import (
    join_fixed_phrases,
    join_participial_preposition,
)
from nelsp.language.composition.limits import mark_limits, mark_market
from nelsp.language.composition.lists import mend_list
from nelsp.language.composition.main_clauses import with_main_clause
from nelsp.language.composition.noun_repairs import clause_past_name, repair_noun
from nelsp.language.composition.places import nest_places, place_division, widen_places
from nelsp.language.composition.prepositions import is_deadline
from nelsp.language.composition.shares import mend_shares
from nelsp.language.composition.terms import split_term
from nelsp.language.composition.titles import attach_titles, drop_honours, is_bare_person, is_person
from nelsp.language.composition.tree import SURE, Node, tree_of
from nelsp.language.syntax.analysis import Analysis
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import dictionary_analyses, tagged
from nelsp.language.words.numbers import score_end

_BE = ("is", "are", "was", "were")
_VERB_TAGS = {"V[part]": "VBN", "V[s]": "VBZ", "V[past]": "VBD", "V[base]": "VBP"}
_CLAUSES = ("xcomp", "ccomp", "advcl", "conj")
_NOT_CARRIED_OVER = ("nsubj", "nsubj:pass", "advmod", "advcl", "conj", "cc", "mark", "parataxis")
_SIMPLE_PAST = ("did", "was", "were")
_BEFORE_A_NOUN = frozenset(("det", "case", "cc", "amod", "compound", "nummod", "nmod:poss"))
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
            node.tag = "VBP" if node.word in _BE and node.tag[0] != "V" else node.tag
        elif _is_clause_like(node) or any(c.relation not in _BEFORE_A_NOUN for c in node.children):
            _repair_phrase(node, sentence, classes)
        else:
            repair_noun(node, classes)
    return root


def _is_clause_like(node: Node) -> bool:
    is_verb = node.is_verb or node.word in _BE
    return is_verb or any(child.relation.startswith(_OF_A_CLAUSE) for child in node.children)


def _repair_phrase(node: Node, sentence: Analysed, classes: WordClasses) -> None:
    _measured_phrase(node)
    join_participial_preposition(node)
    mend_list(node, sentence)
    widen_places(node, classes)
    place_division(node, sentence, classes)
    repair_noun(node, classes)
    mark_market(node, classes)
    clause_past_name(node, sentence, classes)
    if _is_clause_like(node):
        _repair_clause(node, sentence, classes)
    else:
        _stranded_to_object(node)
        _when_to_date(node, sentence)


def _repair_clause(node: Node, sentence: Analysed, classes: WordClasses) -> None:
    _controlled_infinitive(node, classes)
    _plain_object(node, classes)
    _phrases_to_subject(node)
    _stranded_to_object(node)
    _prepositional_passive(node)
    _linked_adjective(node, classes)
    _gerund_with_object(node, classes)
    _second_denial(node)
    _adjective_after_participle(node)
    _rival_to_verb(node)
    _or_not(node)
    _ended_state(node, sentence, classes)
    _two_objects(node)
    _deadline_to_verb(node)
    _score_to_verb(node, sentence, classes)
    _title_as_predicate(node)
    _noun_as_quality(node)
    _verb_tag(node)
    _perfect_passive(node)
    _subject_after_be(node)
    _not_until(node)
    _when_to_date(node, sentence)
    _after_inset(node, sentence)
    _speaker(node, sentence, classes)
    _examples_to_noun(node)
    _phrase_of_opener(node)
    mark_exclusive(node, sentence)
    split_term(node, classes)
    _employer_to_verb(node)
    mend_agents(node, classes)
    _possible_denial(node, classes)
    mend_figures(node, classes)
    _setting_to_subject(node)
    mark_causative(node, classes)
    mark_limits(node, classes)


def _employer_to_verb(verb: Node) -> None:
    """Who plays as a striker for Kell plays for Kell."""
    if verb.word.startswith(("play", "work")) and verb.is_verb:
        for post in (noun for noun in verb.all("obl") if noun.phrase("case") == "as"):
            for body in post.all("nmod"):
                if body.kind is Kind.NAME and body.phrase("case") in ("for", "at"):
                    body.move(post, verb, "obl")


def _possible_denial(clause: Node, classes: WordClasses) -> None:
    """ "It may not work" forbids nothing."""
    is_open = clause.word in classes["involuntary"] and not clause.first("aux:pass")
    subject = clause.subject
    if clause.word == "work" and subject and (subject.kind is Kind.NAME or is_person(subject)):
        return
    for may in clause.all("aux") if is_open else ():
        if may.word == "may" and any(n.word == "not" for n in clause.all("advmod")):
            may.word = "might"


def _setting_to_subject(clause: Node) -> None:
    """ "At Dorn, all clerks get a bonus" is about the clerks at Dorn."""
    subject = clause.subject
    if subject is None or subject.phrase("det") not in ("all", "every", "each"):
        return
    for phrase in (phrase for phrase in clause.all("obl") if phrase.end < subject.start):
        is_place = phrase.kind is Kind.NAME and phrase.mark != "MISC"
        if is_place and phrase.phrase("case") in ("at", "in"):
            phrase.move(clause, subject, "nmod")


def _verb_tag(node: Node) -> None:
    """A word with a subject and no copula is a verb, whatever the tagger says."""
    if node.word in _BE and node.tag[0] != "V":
        node.tag = "VBP"
    if node.is_verb or node.kind is not Kind.WORD:
        if (subject := node.first("nsubj:outer")) and not node.first("nsubj", "cop"):
            subject.relation = "nsubj"
        return
    if (subject := node.first("nsubj:outer")) and len(node.all("cop")) == 1:
        subject.relation = "nsubj:outer" if node.first("nsubj") else "nsubj"
    if node.first("cop") or not (node.subject or node.first("expl")):
        return
    found = {analysis.category for analysis in dictionary_analyses(node.word)}
    wanted = ("V[part]",) if node.first("aux:pass") else ("V[s]", "V[past]", "V[base]")
    if not node.first("det") and (category := next((c for c in wanted if c in found), None)):
        node.tag = _VERB_TAGS[category]
        for child in node.all("nmod"):
            child.relation = "obl"


def _perfect_passive(verb: Node) -> None:
    """ "Has been married to Bo" is a passive, though the tree may have a copula."""
    been, subject = verb.first("cop"), verb.first("nsubj")
    if verb.tag == "VBN" and been and been.word == "been" and subject:
        been.relation, subject.relation = "aux:pass", "nsubj:pass"


def _subject_after_be(predicate: Node) -> None:
    """In "What is Ann famous for?" and "Was Ann mayor in 1863?", the name is the subject."""
    be = predicate.first("cop")
    if be and (predicate.tag == "JJ" or be.start == 0) and not predicate.subject:
        for name in predicate.children:
            is_between = name.extent() == (be.end, predicate.start)
            if is_between and name.kind is Kind.NAME and not name.first("case"):
                name.relation, name.doubt = "nsubj", 0.0


def _phrase_of_opener(clause: Node) -> None:
    """In "Based in Kell, Dorn sells pumps", the first phrase can only go with the first word."""
    verb = clause.children[0] if clause.children else clause
    if verb.start or verb.tag not in ("VBN", "VBG") or verb.relation != "advcl":
        return
    for head in (verb, clause):
        for phrase in head.all("obl", "nmod"):
            if phrase.extent()[0] == verb.end and phrase.first("case"):
                head.children.remove(phrase)
                verb.children.insert(0, phrase)
                phrase.relation, phrase.doubt = "obl", 0.0


def _gerund_with_object(verb: Node, classes: WordClasses) -> None:
    """ "Enjoys eating cheese" is about eating, and no kind of cheese."""
    noun = verb.first("obj")
    first = noun.children[0] if noun and noun.children else None
    if not (noun and first and takes_gerund(verb, first.start, first.word, classes)):
        return
    if first.relation in ("amod", "compound") and not first.children:
        noun.children.remove(first)
        verb.children[verb.children.index(noun)] = first
        first.relation, first.tag, first.doubt, first.children = "xcomp", "VBG", 0.0, [noun]


def takes_gerund(verb: Node, start: int, word: str, classes: WordClasses) -> bool:
    """Whether the word at `start` is the form in -ing that a verb such as "enjoy" calls for."""
    if not verb.is_verb or start != verb.end or not word.endswith("ing"):
        return False
    found = {analysis.category for analysis in dictionary_analyses(word)}
    is_verbal = "V[ing]" in found and "A" not in found
    return is_verbal and tagged(verb.word, verb.tag).concept in classes["gerund_verbs"]


def _controlled_infinitive(verb: Node, classes: WordClasses) -> None:
    """In "allowed women to vote", the verb has an object and an infinitive."""
    noun = verb.first("obj", "iobj")
    lemma = tagged(verb.word, verb.tag).concept if noun and verb.is_verb else ""
    if noun and lemma in classes["causing"] and not verb.first("obj"):
        noun.relation = "obj"
    if not noun or lemma not in classes["control"]:
        return
    for head in (noun, verb) if not verb.first("xcomp") else ():
        for clause in head.all("acl", "advcl")[:1]:
            is_next = head is noun or clause.extent()[0] == noun.extent()[1]
            if is_next and clause.phrase("mark") == "to" and not clause.subject:
                clause.move(head, verb, "xcomp")
    if verb.first("xcomp") and not verb.first("obj"):
        noun.relation = "obj"


def _deadline_to_verb(verb: Node) -> None:
    for noun in verb.all("obj"):
        for phrase in filter(is_deadline, noun.all("nmod")):
            noun.children.remove(phrase)
            verb.children.append(phrase)
            phrase.relation = "obl"
    for phrase in filter(is_deadline, verb.all("obl")):
        phrase.doubt *= any(
            clause.start < phrase.start
            for clause in verb.all(*_CLAUSES)
            if clause.start > verb.start
        )


def _score_to_verb(verb: Node, sentence: Analysed, classes: WordClasses) -> None:
    """In "beat Tolm 3–1", the numbers say how."""
    for head in (verb, *verb.all("obj", "obl")) if verb.word in classes["scoring"] else ():
        for score in list(head.children):
            is_bare = verb.is_verb and score.kind is Kind.WORD and not score.children
            if is_bare and score_end(sentence.lower, score.start) == score.end:
                score.move(head, verb, "advmod")
                score.word, score.tag = sentence.source(score.start, score.end), "RB"


def _two_objects(verb: Node) -> None:
    """In "gave the film 29%", the first of two objects is the one that receives."""
    first, *others = verb.all("obj") or [verb]
    is_next = len(others) == 1 and first.start > verb.start and not verb.first("iobj")
    if is_next and first.extent()[1] == others[0].extent()[0] and others[0].kind is not Kind.NAME:
        first.relation = "iobj"
    elif is_next and first.end == others[0].start and others[0].mark == "PER" and is_person(first):
        # But "married the dancer Vera Holm" has one object.
        verb.children.remove(name := others[0])
        name.children += (child for child in first.children if child.start > name.start)
        first.children = [*(c for c in first.children if c.start < name.start), name]
        name.relation, name.doubt = "appos", 0.0


def _second_denial(noun: Node) -> None:
    """ "Is not a cat and not a dog" has two predicates."""
    be = noun.first("cop")
    for other in noun.all("conj") if be and "not" in noun.phrase("advmod").split() else ():
        if be and "not" in other.phrase("advmod").split() and not other.is_clause:
            other.children.insert(0, replace(be, children=[]))


def _adjective_after_participle(verb: Node) -> None:
    """Both have "is" in "is kept in Kell and open to all"."""
    small = verb.all("aux", "aux:pass")
    is_passive = verb.tag == "VBN" and len(small) == 1 and small[0].word in _BE
    for other in verb.all("conj") if is_passive and not verb.first("advmod", "xcomp") else ():
        if other.tag == "JJ" and not (other.is_clause or other.first("det", "case")):
            other.children.insert(0, replace(small[0], relation="cop", children=[]))


def _rival_to_verb(verb: Node) -> None:
    """In "chose tea rather than milk", the last words say how she chose."""
    for noun in verb.all("obj", "obl") if verb.is_verb else ():
        for rival in noun.all("conj"):
            is_noun = rival.tag[0] == "N" and not (rival.is_clause or rival.first("case"))
            if is_noun and rival.phrase("cc") in ("rather than", "instead of"):
                rival.all("cc")[0].relation = "case"
                rival.move(noun, verb, "obl", rival.doubt)


def _or_not(clause: Node) -> None:
    """It adds nothing to "whether"."""
    if clause.phrase("mark") == "whether" and clause.relation != "advcl":
        ends = [c for c in clause.all("conj") if [n.word for n in c.below()] == ["not", "or"]]
        clause.children = [child for child in clause.children if child not in ends]


def _ended_state(clause: Node, sentence: Analysed, classes: WordClasses) -> None:
    """ "Was a nurse, but no longer" ends in "is not a nurse"."""
    is_past = clause.tag == "VBD" or clause.phrase("cop", "aux:pass") in ("was", "were")
    for end in clause.all("conj") if is_past and not clause.first("aux") else ():
        start, stop = end.extent()
        words = [word for word in sentence.lower[start:stop] if word not in _BE]
        phrases = {" ".join(words[n:]) for n in (1, 1 + (words[1:2] == ["not"]))}
        if words[0] != "but" or phrases.isdisjoint(classes["ended"]) or words[1] == "any":
            continue
        own = (c for c in clause.children if c.relation not in _NOT_CARRIED_OVER and c is not end)
        parts = [child.copy() for child in own if child.kind is not Kind.TIME]
        for be in (part for part in parts if part.relation in ("cop", "aux:pass")):
            be.word, be.tag = "is", "VBZ"
        small = replace(end, start=start, end=start + 1, doubt=0.0, children=[])
        but = replace(small, word="but", tag="CC", relation="cc")
        denial = replace(small, word="not", tag="RB", relation="advmod")
        now = replace(clause, relation="conj", doubt=0.0, children=[but, denial, *parts])
        if clause.tag == "VBD":
            now.word, now.tag = tagged(clause.word, "VBD").concept, "VBP"
        clause.children[clause.children.index(end)] = now


def _title_as_predicate(verb: Node) -> None:
    """In "She was managing director", nobody is managed."""
    title, be = verb.first("obj"), verb.all("aux")[-1:]
    if verb.tag == "VBG" and title and be and title.start == verb.end and is_bare_person(title):
        be[0].relation = "cop"
        word = replace(verb, relation="amod", children=[], doubt=0.0)
        others = (child for child in verb.children if child is not title)
        verb.children = sorted((*others, word, *title.children), key=lambda child: child.start)
        verb.take_words(title)


def _noun_as_quality(word: Node) -> None:
    """ "Is liquid above 30 degrees" has an adjective."""
    is_bare = word.tag == "NN" and word.first("cop") and word.first("obl")
    if is_bare and not (word.first(*_BEFORE_A_NOUN, "nmod") or is_person(word)):
        word.tag = "JJ" if "ADJ" in lemmas(word.word) else word.tag


def _speaker(clause: Node, sentence: Analysed, classes: WordClasses) -> None:
    """In "It is cold, said Ann", the last verb reports the clause before it."""
    for verb in clause.all("acl", "advcl", "conj"):
        is_report = verb.is_verb and tagged(verb.word, verb.tag).concept in classes["reporting"]
        is_last = is_report and verb.extent()[1] == len(sentence.lower)
        is_bare = is_last and [child.relation for child in verb.children] == ["nsubj"]
        if is_bare and clause.subject and sentence.lower[verb.extent()[0] - 1] == ",":
            verb.relation, verb.doubt, verb.children[0].doubt = "parataxis", 0.0, 0.0
            verb.tag = "VBD" if verb.tag == "VBN" else verb.tag


def _examples_to_noun(verb: Node) -> None:
    """In "Trucks were sold, such as the Hilux", the example is of the only plural."""
    for examples in verb.all("obl"):
        plurals = [child for child in verb.children if child.is_plural and child is not examples]
        if examples.phrase("case") in ("such as", "including") and len(plurals) == 1:
            verb.children.remove(examples)
            plurals[0].children.append(examples)
            examples.relation = "nmod"


def _not_until(clause: Node) -> None:
    """ "She did not marry until 1990" says that she married, and then."""
    denial = next((child for child in clause.all("advmod") if child.word in ("not", "n't")), None)
    words = (word for child in clause.all("obl", "advcl") for word in child.all("case", "mark"))
    until = next((word for word in words if word.word in ("until", "till")), None)
    if denial and until and clause.is_verb and clause.phrase("aux", "aux:pass") in _SIMPLE_PAST:
        clause.children.remove(denial)
        until.word = "at" if until.relation == "case" else "when"


def _after_inset(verb: Node, sentence: Analysed) -> None:
    """In "bought Dorn, which makes pumps, for $5", the commas shut the phrase out of the inset."""
    insets = (inset for noun in verb.all("obj", "obl") for inset in noun.all("appos", "acl:relcl"))
    for inset in list(insets):
        last = inset.children[-1] if inset.children else inset
        commas = (sentence.lower[part.extent()[0] - 1] == "," for part in (inset, last))
        if last.relation == "obl" and last.doubt > SURE and all(commas):
            verb.children.append(inset.children.pop())
        start, end = inset.extent()
        if sentence.lower[start - 1] == "," == "".join(sentence.lower[end : end + 1]):
            for phrase in verb.all("obl"):
                phrase.doubt *= phrase.extent()[0] != end + 1


def _when_to_date(verb: Node, sentence: Analysed) -> None:
    """In "until 1978, when she left", the clause describes the date."""
    if "when" not in sentence.lower:
        return
    dates = {node.end: node for node in verb.below() if node.kind is Kind.TIME}
    for head in (verb, *dates.values()):
        for clause in head.all("advcl", "acl:relcl", "advcl:relcl"):
            start = clause.extent()[0]
            if sentence.lower[start - 1 : start + 1] == (",", "when") and start - 1 in dates:
                head.children.remove(clause)
                dates[start - 1].children.append(clause)
                clause.relation, clause.doubt = "acl:relcl", 0.0


def _measured_phrase(measure: Node) -> None:
    """In "Kell is 12 m below the sea", the head is the sea, wherever the parser has put "is"."""
    phrase = next((child for child in measure.all("nmod") if child.first("cop")), None)
    if phrase and measure.kind is Kind.QUANTITY and (subject := measure.subject or phrase.subject):
        own = [child for child in measure.children if child not in (phrase, subject)]
        size = replace(measure, relation="nmod:unmarked", children=own, doubt=0.0)
        measure.take_words(phrase)
        measure.children = sorted({subject, size, *phrase.children}, key=lambda n: n.start)
        subject.doubt = 0.0


def _plain_object(verb: Node, classes: WordClasses) -> None:
    """A name straight after an active verb is its object, unless the verb is like "become"."""
    name = verb.first("xcomp")
    if name and name.kind is Kind.NAME and not (name.is_clause or verb.first("obj", "aux:pass")):
        is_linking = tagged(verb.word, verb.tag).concept in classes["linking"]
        if (verb.tag != "VBN" or verb.first("nsubj")) and not is_linking:
            name.relation = "obj"


def _phrases_to_subject(clause: Node) -> None:
    """In "Staff with a badge enter", a phrase between the subject and its verb describes staff."""
    subject = clause.first("nsubj", "nsubj:pass")
    if subject and subject.mark == "PER" and clause.is_verb:
        # But in "Ann in her book argues", Ann is in no book.
        for phrase in subject.all("nmod"):
            if phrase.phrase("case") == "in" and phrase.first("nmod:poss"):
                phrase.move(subject, clause, "obl")
    if subject is None or subject.kind is not Kind.WORD or subject.tag[0] != "N":
        return
    verb = min((clause, *clause.all("aux", "aux:pass", "cop")), key=lambda node: node.start)
    for phrase in clause.all("obl"):
        if phrase.start < verb.start and phrase.extent()[0] == subject.extent()[1]:
            clause.children.remove(phrase)
            subject.children.append(phrase)
            phrase.relation = "nmod"


def _prepositional_passive(verb: Node) -> None:
    """The last word of "was accounted for" and "is referred to as a wren" has no object."""
    subject = verb.first("nsubj:pass")
    is_gap = subject is None or subject.tag[0] == "W" or verb.relation.endswith("relcl")
    for word in verb.all("obl", "advmod") if not is_gap and verb.word != "referred" else ():
        if word.tag in ("IN", "TO") and word.start == verb.end and not word.children:
            word.relation, word.doubt = "compound:prt", 0.0
    for word, name in pairwise(list(verb.children)) if verb.word == "referred" else ():
        if word.word == "to" and not word.children and name.phrase("case") == "as":
            verb.children.remove(word)
            name.doubt = 0.0


def _linked_adjective(verb: Node, classes: WordClasses) -> None:
    """Nothing else can be meant by the last word of "remained intact"."""
    if verb.is_verb and tagged(verb.word, verb.tag).concept in classes["linking"]:
        for word in verb.all("xcomp", "advmod", "advcl"):
            if word.tag == "JJ" and word.start == verb.end and not verb.first("obj"):
                word.relation, word.doubt = "xcomp", 0.0


def _stranded_to_object(head: Node) -> None:
    """A preposition straight before a phrase that has none belongs to that phrase."""
    for word, phrase in pairwise(list(head.children)):
        is_bare = (
            word.tag in ("IN", "TO") and word.relation in ("obl", "nmod") and not word.children
        )
        is_open = phrase.relation in ("obl", "nmod") and not phrase.first("case")
        if is_bare and is_open and word.end == phrase.extent()[0]:
            head.children.remove(word)
            phrase.children.insert(0, word)
            word.relation = "case"
