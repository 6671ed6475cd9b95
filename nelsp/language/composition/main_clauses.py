"""Mends the tree of a sentence whose main verb or subject has been put elsewhere."""

from dataclasses import replace
from itertools import pairwise

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import SURE, Node
from nelsp.language.syntax.sentence import Analysed

_YOU = {"you": "they", "your": "their", "yourself": "themselves"}
_LABELS = ("note", "correction", "erratum", "update", "reminder", "warning", "important")
_SHARES = ("one", "some", "many", "most", "half", "several", "few", "none")


def with_main_clause(root: Node, sentence: Analysed) -> Node:
    """The root, which may be another node."""
    if sentence.text.rstrip().endswith("."):
        root = _predicate_on_top(_after_label(root, sentence))
        root = _without_cleft(_finite_verb(root, sentence))
        _copula_to_first_noun(root)
        _object_of_infinitive(root)
        _opening_description(root, sentence)
        _one_of_two_subjects(root, sentence)
        _whole_to_part(root)
        _age_to_verb(root)
        _subject_after_opener(root, sentence)
        _opening_name(root, sentence)
        _opening_participle(root, sentence)
        _starting_date(root)
        _only_clause_for_opener(root, sentence)
        _impersonal_you(root)
    return root


def _after_label(root: Node, sentence: Analysed) -> Node:
    """ "Note: the shop is closed" says that the shop is closed."""
    is_label = root.start == 0 and root.word in _LABELS and sentence.lower[1:2] == (":",)
    if not (is_label and len(root.children) == 1 and root.children[0].is_clause):
        return root
    clause = root.children[0]
    clause.relation, clause.doubt = "root", 0.0
    return clause


def _predicate_on_top(root: Node) -> Node:
    """In "Ann Lee was a chemist", the noun with "was" is no appositive."""
    noun = root.children[-1] if root.children else root
    be = noun.first("cop")
    if root.is_clause or noun.subject or not be or be.start != noun.extent()[0]:
        return root
    if noun.relation not in ("appos", "parataxis", "acl") or be.tag not in ("VBZ", "VBD", "VBP"):
        return root
    return _over_subject(noun, root)


def _over_subject(predicate: Node, root: Node) -> Node:
    """The old root becomes the subject of its own dependent."""
    root.children.remove(predicate)
    predicate.children.insert(0, root)
    root.relation, root.doubt, predicate.relation, predicate.doubt = "nsubj", 0.0, "root", 0.0
    return predicate


def _finite_verb(root: Node, sentence: Analysed) -> Node:
    """In "The motion, which Ann proposed, passed", the last word is no participle."""
    verb = root.children[-1] if root.children else root
    if root.is_clause or verb.relation != "acl" or verb.tag != "VBD" or verb.first("obl:agent"):
        return root
    if sentence.lower[: verb.start].count(",") % 2 or verb.subject:
        return root
    return _over_subject(verb, root)


def _without_cleft(root: Node) -> Node:
    """ "It was Ann who left" says that Ann left."""
    it, verb = root.first("expl", "nsubj"), root.first("advcl:relcl", "acl:relcl")
    if not (it and verb and it.word == "it" and root.first("cop") and verb.subject):
        return root
    is_bare = all(c in (it, verb) or c.relation in ("cop", "nmod:desc") for c in root.children)
    is_relative = verb.subject.word in ("who", "that") and verb.subject.start == root.end
    if not (is_bare and is_relative and root.kind is Kind.NAME):
        return root
    root.relation, root.doubt, root.children = verb.subject.relation, 0.0, root.all("nmod:desc")
    verb.children[verb.children.index(verb.subject)] = root
    verb.relation, verb.doubt = "root", 0.0
    return verb


def _copula_to_first_noun(root: Node) -> None:
    """In "Bo was a Dane, actor and poet", the first noun has "was", wherever the parser has it."""
    other = next((child for child in root.all("appos", "conj") if child.first("cop")), None)
    if other is None or root.is_clause or other.all("cop")[0].start > root.start:
        return
    for child in [child for child in other.children if child.start < root.start]:
        child.move(other, root, child.relation)
    other.relation = "conj" if other.first("conj") else other.relation
    root.doubt = 0.0


def _object_of_infinitive(root: Node) -> None:
    """In "The first to climb Orm was Ann", Orm is no second subject."""
    for first, other in pairwise(root.all("nsubj")):
        for verb in first.all("acl", "advcl"):
            if verb.tag == "VB" and verb.end == other.extent()[0] and not verb.first("obj"):
                other.move(root, verb, "obj")


def _opening_description(root: Node, sentence: Analysed) -> None:
    """ "The son of a cook, he left" says that he left and was the son of a cook."""
    noun = root.children[0] if root.children else root
    start, end = noun.extent()
    is_opener = start == 0 and sentence.lower[end : end + 2] in ((",", "he"), (",", "she"))
    is_bare = noun.tag == "NN" and noun.first("det") and not (noun.first("case") or noun.is_clause)
    if is_opener and is_bare and noun is not root and is_person(noun):
        verbs = (root, *root.all("aux", "aux:pass", "cop"))
        is_past = any(verb.tag == "VBD" or verb.word == "have" for verb in verbs)
        be, tag = ("was", "VBD") if is_past else ("is", "VBZ")
        noun.children[:0] = (
            replace(noun, word="and", tag="CC", relation="cc", children=[]),
            replace(noun, word=be, tag=tag, relation="cop", children=[]),
        )
        noun.relation, noun.doubt = "conj", 0.0
        root.children = [*root.children[1:], noun]


def _one_of_two_subjects(root: Node, sentence: Analysed) -> None:
    """As in "A keen sailor, Ann left" and "On 1 May, the last day, Ann left"."""
    subjects = [
        subject for subject in root.all("nsubj", "nsubj:pass") if subject.start < root.start
    ]
    if len(subjects) != 2 or sentence.lower[subjects[1].extent()[0] - 1] != ",":
        return
    first, subject = subjects
    if first.kind is not Kind.WORD or not first.first("det"):
        return
    # In "The mayor of Kell, Tolm is Ann", the comma only parts two places.
    last = max(first.below(), key=lambda node: node.start)
    if last.kind is subject.kind is Kind.NAME and not subject.mark == "PER" == last.mark:
        return
    if first.extent()[0] == 0 and (subject.kind is Kind.NAME or first.phrase("det") != "the"):
        first.move(root, subject, "appos")
    elif phrases := [phrase for phrase in root.all("obl") if phrase.start < first.start]:
        first.move(root, phrases[-1], "appos", first.doubt)
    else:
        return
    subject.doubt = 0.0


def _whole_to_part(root: Node) -> None:
    """ "Of the 214 people, 37 died" says that 37 of the 214 people died."""
    part, whole = root.subject, root.children[0] if root.children else root
    is_whole = whole.relation.startswith(("obl", "nmod")) and whole.phrase("case") == "of"
    is_count = part is not None and (part.kind is Kind.NUMBER or part.word in _SHARES)
    if part and is_count and is_whole and whole.start < part.start and not part.first("nmod"):
        root.children.remove(whole)
        part.children.append(whole)
        whole.relation, whole.doubt = "nmod", 0.0


def _age_to_verb(root: Node) -> None:
    """In "Ann died in Kell, aged 65", the age is Ann's."""
    for head in (root, *(n for part in root.all("obl") for n in part.below() if n.mark == "LOC")):
        for age in (c for c in head.children if c.word == "aged" and c.start > root.start):
            if root.is_verb and [number.kind for number in age.children] == [Kind.NUMBER]:
                head.children.remove(age)
                age.children[0].relation = "nummod"
                age.children.insert(0, replace(age, word="at", relation="case", children=[]))
                age.word, age.tag, age.relation, age.doubt = "age", "NN", "obl", 0.0
                root.children.append(age)
                return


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


def _opening_name(root: Node, sentence: Analysed) -> None:
    """In "Dunes is a comedy and drama film", the name before "is" can only be the subject."""
    be = root.first("cop")
    for head in list(root.below()) if be else ():
        for name in (child for child in head.children if child.kind is Kind.NAME):
            opens = sentence.lower[: name.start] in ((), ("the",))
            if be and opens and name.end == be.start and root.subject in (None, name):
                head.children.remove(name)
                root.children.insert(0, name)
                name.relation, name.doubt = "nsubj", 0.0
                return


def _opening_participle(root: Node, sentence: Analysed) -> None:
    """In "Located in Tolm, Kell is a port", the first words are said of the subject."""
    first = root.children[0] if root.children else root
    is_opener = first.start == 0 and sentence.lower[first.extent()[1] :][:1] == (",",)
    if root.subject and is_opener and first.tag == "VBN" and first.relation == "acl":
        first.relation, first.doubt = "advcl", 0.0
    elif root.subject and first.relation == "obl" and first.phrase("case") == "based in":
        verb = first.children.pop(0)
        first.children[:0], first.doubt = verb.children, 0.0
        first.children[0].relation = "case"
        root.children[0] = replace(verb, relation="advcl", children=[first], doubt=0.0)


def _only_clause_for_opener(root: Node, sentence: Analysed) -> None:
    """What stands before the first comma, with the subject straight after, goes with its clause."""
    first, subject = root.children[0] if root.children else root, root.subject
    if subject is None or first.relation not in ("advcl", "obl", "advmod"):
        return
    start, end = first.extent()
    is_marked = first.first("mark", "case") is not None or first.relation == "advmod"
    is_opener = start == 0 and "," in sentence.lower and sentence.lower.index(",") == end
    if is_marked and is_opener and subject.extent()[0] == end + 1 and subject.doubt < SURE:
        first.doubt = min(first.doubt, subject.doubt)


def _starting_date(root: Node) -> None:
    """In "Beginning in 1977, Ann was a judge", Ann did not begin."""
    for verb in root.all("advcl"):
        is_start = verb.word in ("beginning", "starting") and verb.start < root.start
        if is_start and [date.kind for date in verb.children] == [Kind.TIME]:
            date = verb.children[0]
            word = replace(verb, word="since", tag="IN", relation="case", children=[])
            date.children = [word, *(child for child in date.children if child.relation != "case")]
            date.relation, date.doubt = "obl", 0.0
            root.children[root.children.index(verb)] = date


def _impersonal_you(root: Node) -> None:
    """ "If you are late, you must call" is a rule about anyone."""
    words = sorted((n for n in root.below() if n.word in _YOU), key=lambda node: node.start)
    conditions = (clause for clause in root.all("advcl") if clause.phrase("mark") == "if")
    opening = next((c for c in conditions if c.start < root.start), None)
    if words and opening and opening.subject is words[0] and words[0].kind is Kind.WORD:
        for node in words:
            node.word = _YOU[node.word]
        words[0].word, words[0].tag = "someone", "NN"
