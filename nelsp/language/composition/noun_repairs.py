"""Mends the trees of noun phrases, where their words show them to be wrong."""

import re
from dataclasses import replace
from itertools import pairwise

from nelsp.language.composition.adjectives import is_ordinal
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words import senses
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import NOUN, implied_by, kind_of

_RECENT_YEAR = re.compile(r"(19|20)\d[1-9]|20[1-3]0")
_AGENTS = ("person", "group")
_IN_A_NOUN_PHRASE = ("det", "amod", "compound", "nummod", "nmod", "nmod:poss", "acl", "acl:relcl")


def repair_noun(node: Node, classes: WordClasses) -> None:
    for word in node.all("advmod"):
        if word.word in classes["Privative"] and node.tag[0] == "N" and word.start < node.start:
            word.relation = "amod"
    for name in node.all("compound"):
        for year in name.all("nummod", "compound"):
            if year.kind is Kind.TIME and node.kind is Kind.WORD:
                year.move(name, node, year.relation)  # a 2011 Cold War film
    _ordinal_with_infinitive(node, classes)
    _next_to(node)
    _other_than(node)
    _count_past_owner(node, classes)
    _count_inside_compound(node, classes)
    _year_before_plural(node)
    _number_before_today(node)
    _nation_of_work(node)
    _shared_head(node)
    _parallel_conjuncts(node)
    _class_possessive(node, classes)
    _bare_gerund(node)
    _based_in(node)
    _among_as_one_of(node)
    _bound_to_number(node)
    _the_two(node)


def _the_two(node: Node) -> None:
    """As a subject, these words are a pronoun."""
    is_bare = [child.word for child in node.children] == ["the"]
    if node.word == "two" and is_bare and node.relation.startswith("nsubj"):
        node.word, node.tag, node.kind, node.value = "they", "PRP", Kind.WORD, None
        node.children = []


def _ordinal_with_infinitive(node: Node, classes: WordClasses) -> None:
    """ "The first to climb it" is the first thing to do so, and has no purpose."""
    is_ranking = node.tag == "JJS" or is_ordinal(node.word, classes)
    if not (is_ranking and node.kind is Kind.WORD and node.phrase("det") == "the"):
        return
    for clause in node.all("advcl", "xcomp", "acl"):
        if clause.phrase("mark") == "to" and clause.extent()[0] == node.end and not clause.subject:
            own = [c for c in node.all("advmod", "amod") if c.end == node.start]
            rank = replace(node, tag=node.tag if node.tag == "JJS" else "JJ", children=own)
            rank.relation, rank.doubt, clause.relation, clause.doubt = "amod", 0.0, "acl", 0.0
            rest = (child for child in node.children if child not in own)
            node.children = sorted((*rest, rank), key=lambda child: child.start)
            is_plural = node.phrase("case") in ("of", "among", "amongst")
            is_plural |= node.phrase("cop") in ("are", "were")
            node.word, node.tag = ("ones", "NNS") if is_plural else ("thing", "NN")
            return


def _bound_to_number(noun: Node) -> None:
    """In "fewer than 40 towns", the first words go with the number."""
    for bound in (word for word in noun.all("amod", "advmod") if word.phrase("fixed") == "than"):
        for number in noun.all("nummod"):
            if number.start == bound.extent()[1]:
                bound.move(noun, number, "advmod")


def _next_to(noun: Node) -> None:
    """In "the lands next to the sea", two words make one preposition."""
    for word, phrase in pairwise(list(noun.children)):
        case = phrase.first("case") if word.word in ("next", "close", "due") else None
        is_pair = case is not None and case.word == "to" and case.start == word.end
        if case and is_pair and word.start > noun.start and not word.children:
            noun.children.remove(word)
            case.start, case.word = word.start, f"{word.word} to"


def _other_than(noun: Node) -> None:
    """So do they in "reasons other than pay"."""
    other = next((c for c in noun.children if c.word == "other" and c.start == noun.end), None)
    for head in (noun, other) if other and len(other.children) < 2 else ():
        for phrase in head.all("nmod", "obl"):
            if (case := phrase.first("case")) and (case.word, case.start) == ("than", noun.end + 1):
                phrase.move(head, noun, "nmod")
                noun.children = [child for child in noun.children if child is not other]
                case.start, case.word = noun.end, "other than"
                return


def _count_past_owner(noun: Node, classes: WordClasses) -> None:
    """In "several Kuznets' cycles", it is the cycles that are several."""
    for owner in noun.all("nmod:poss"):
        for word in owner.all("amod") if owner.kind is Kind.NAME and not owner.is_plural else ():
            if word.word in classes["vague"]:
                word.move(owner, noun, "amod")


def _number_before_today(day: Node) -> None:
    """ "The population is 80,000 today" counts no days."""
    for number in day.all("nummod") if day.word == "today" and day.first("cop") else ():
        adverb = replace(day, tag="RB", relation="advmod", doubt=0.0, children=[])
        day.children = [*(c for c in day.children if c is not number), *number.children, adverb]
        day.take_words(number)


def _nation_of_work(noun: Node) -> None:
    """ "An American prison drama film" is an American film, wherever its prison is."""
    longer = (part for part in noun.all("compound") if part.first("compound"))
    inner = [word for part in longer for word in (part, *part.all("compound"))]
    for part in inner if inner and "work" in senses.categories(noun.word) else ():
        for adjective in part.all("amod"):
            if senses.place_of(adjective.word) and not adjective.children:
                adjective.move(part, noun, "amod")


def _year_before_plural(noun: Node) -> None:
    """ "Its 2019 reports" are those of that year. "Its 2000 staff" may be so many."""
    for number in (
        noun.all("nummod") if noun.first("nmod:poss") or noun.phrase("det") == "the" else ()
    ):
        if (
            number.kind is Kind.NUMBER
            and _RECENT_YEAR.fullmatch(number.word)
            and not number.children
        ):
            number.kind = Kind.TIME


def _count_inside_compound(noun: Node, classes: WordClasses) -> None:
    """ "Four cylinder engines" need not be four. "Four diesel engines" are."""
    for number in noun.all("nummod"):
        for part in noun.all("compound"):
            is_next = number.kind is Kind.NUMBER and number.end == part.start
            if is_next and part.word in classes["counted_parts"] and not number.children:
                number.move(noun, part, "nummod")


def _among_as_one_of(node: Node) -> None:
    """Who is among the founders of Dorn is one of them. Who is among the trees is not."""
    be, first = node.first("cop"), node.children[0]
    if be and not node.subject and first.relation == "obl" and _is_membership(first):
        # In "Among the largest cats are the lion and the tiger", the subject comes last.
        own = [child for child in node.children if child.start > be.start]
        subject = replace(node, relation="nsubj", doubt=0.0, children=own)
        be.doubt, node.children = 0.0, [*first.children, be, subject]
        node.take_words(first)
    if not (be and node.subject and _is_membership(node)):
        return
    among = node.all("case")[0]
    inside = [c for c in node.children if c.start > among.start and c.relation in _IN_A_NOUN_PHRASE]
    of = replace(among, word="of")
    whole = replace(node, relation="nmod", doubt=0.0, children=[of, *inside])
    node.children = [*(c for c in node.children if c not in (among, *inside)), whole]
    node.take_words(replace(among, word="one", tag="CD"))


def _is_membership(noun: Node) -> bool:
    if noun.phrase("case") not in ("among", "amongst") or noun.tag != "NNS" or noun.first("conj"):
        return False
    is_ranked = any(
        word.tag in ("JJS", "RBS") or word.word in ("first", "last")
        for adjective in noun.all("amod")
        for word in adjective.below()
    )
    is_owned = any(c.relation == "nmod:poss" or c.phrase("case") == "of" for c in noun.children)
    subject = noun.subject
    is_inverted = subject is not None and subject.start > noun.start and subject.kind is Kind.NAME
    is_post = kind_of(tagged(noun.word, noun.tag).concept) == "person" and noun.first("nmod")
    return is_ranked or (is_owned and bool(is_inverted or is_post))


def clause_past_name(noun: Node, sentence: Analysed, classes: WordClasses) -> None:
    """In "a volcano in Tolm that erupted", the clause picks a volcano out, and no Tolm."""
    if noun.kind is not Kind.WORD or noun.phrase("det") not in ("a", "an"):
        return
    for place in noun.all("nmod"):
        kinds = (tagged(plural, "NNS").concept for plural in classes["Kinds"])
        name = place.first("nmod") if place.first("acl:relcl") and place.word in kinds else place
        is_named = name is not None and name.kind is Kind.NAME and name.mark == "LOC"
        for head in (place, name) if name and is_named else ():
            for clause in head.all("acl:relcl"):
                start = clause.extent()[0]
                if name and start == name.end and sentence.lower[start] in ("that", "which"):
                    head.children.remove(clause)
                    noun.children.append(clause)


def _based_in(noun: Node) -> None:
    """ "A Kell based firm" is a firm that is based in Kell."""
    for place, verb in pairwise(list(noun.children)):
        is_before = verb.word == "based" and place.extent()[1] == verb.start < noun.start
        if is_before and place.mark == "LOC" and not verb.children:
            noun.children.remove(place)
            place.children.insert(
                0, replace(verb, word="in", tag="IN", relation="case", children=[])
            )
            verb.children, verb.relation, verb.tag, verb.doubt = [place], "acl", "VBN", 0.0
            place.relation, place.doubt = "obl", 0.0


def _bare_gerund(node: Node) -> None:
    """In "good at planning" the last word is a noun."""
    is_bare = node.tag == "VBG" and len(node.children) == 1 and node.relation != "root"
    if is_bare and node.phrase("case", "mark") in ("at", "in", "of", "for", "about"):
        node.tag, node.children[0].relation = "NN", "case"
        node.relation = {"advcl": "obl", "acl": "nmod"}.get(node.relation, node.relation)


def _shared_head(first: Node) -> None:
    """ "A car and truck maker" is no car, while "a singer and record producer" is a singer."""
    others = first.all("conj")
    if not others or any(n.kind is not Kind.WORD or n.tag != "NN" for n in (first, *others)):
        return
    last = others[-1]
    has_own = any(c.start > first.start for c in last.all("det", "nmod:poss", "cop"))
    if has_own or not last.first("compound") or first.first("nmod"):
        return
    is_agent = kind_of(last.word) in _AGENTS and kind_of(first.word) not in (*_AGENTS, None)
    # "Apple and pear juice": an apple is more like a pear than like juice.
    likeness = [_likeness(first.word, noun.word) for noun in (last.all("compound")[0], last)]
    if is_agent or (likeness[0] > likeness[1] and not first.first("cop")):
        before = [c for c in last.children if first.start < c.start < last.start]
        for child in last.all("compound"):
            child.relation = "conj"
        own = [*first.all("compound"), *others[:-1], *before]
        modifier = replace(first, relation="compound", children=own, doubt=0.0)
        rest = [c for c in (*first.children, *last.children) if c not in (*own, last)]
        first.children = sorted((*rest, modifier), key=lambda child: child.start)
        first.take_words(last)


def _likeness(noun: str, other: str) -> int:
    """How many kinds they both belong to."""
    kinds = [implied_by(word, NOUN) for word in (noun, other)]
    return len({*kinds[0]} & {*kinds[1]})


def _parallel_conjuncts(noun: Node) -> None:
    """In "the chairman of the club and spokesman", the spokesman is joined to the chairman."""
    if noun.kind is not Kind.WORD or noun.tag[0] != "N":
        return
    for owner in noun.all("nmod"):
        for other in owner.all("conj")[-1:]:
            if other.kind is not Kind.WORD or other.tag[0] != "N" or other.first("case"):
                continue
            if owner.kind is Kind.NAME:
                is_parallel = owner.phrase("case") == "of" and _has_owner(other)
                is_parallel &= other.phrase("det") == noun.phrase("det")
            else:
                is_parallel = is_person(noun) and is_person(other) and not is_person(owner)
                is_parallel &= other.is_plural == noun.is_plural
            if is_parallel:
                owner.children.remove(other)
                noun.children.append(other)


def _has_owner(noun: Node) -> bool:
    return any(phrase.phrase("case") == "of" for phrase in noun.all("nmod"))


def _class_possessive(noun: Node, classes: WordClasses) -> None:
    """A children's author is a kind of author, and belongs to no children."""
    for owner in noun.all("nmod:poss"):
        dets = owner.all("det")
        if owner.word in classes["audiences"] and (dets == [] or dets[0].word in ("a", "an")):
            noun.children += (child for child in owner.children if child.relation != "case")
            noun.children.sort(key=lambda child: child.start)
            owner.relation, owner.children = "compound", []
