"""Finds the constructions that the grammar's rules would read in a weaker or a wrong sense."""

from itertools import compress

from nelsp.language.composition.adjectives import is_setting, measured_part
from nelsp.language.composition.agents import is_margin
from nelsp.language.composition.amounts import (
    AMOUNTS,
    FRACTIONS,
    is_difference,
    is_money,
    is_partly_counted,
)
from nelsp.language.composition.attachments import RULED_OUT
from nelsp.language.composition.auxiliaries import is_habit, is_planned, is_rate, is_unfinished
from nelsp.language.composition.causatives import is_causative
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.common_nouns import PERIODS, is_the_other
from nelsp.language.composition.complement_repairs import takes_gerund
from nelsp.language.composition.distances import MEASURES
from nelsp.language.composition.exceptions import EXCEPT
from nelsp.language.composition.figure_chunks import CLOCK
from nelsp.language.composition.figures import is_change
from nelsp.language.composition.fixed_phrases import is_fixed_phrase
from nelsp.language.composition.generality import is_joint_deed
from nelsp.language.composition.limits import is_limit, is_market, kinds_of_case
from nelsp.language.composition.places import is_narrowed
from nelsp.language.composition.predicates import light_object
from nelsp.language.composition.premodifiers import FORMER, is_body_of
from nelsp.language.composition.prepositions import is_deadline
from nelsp.language.composition.requirements import purpose_of
from nelsp.language.composition.titles import YEAR, is_dated_title
from nelsp.language.composition.topics import has_placed_topic
from nelsp.language.composition.tree import EVERY, SURE, Node, heads_in
from nelsp.language.composition.unreal import unreal_events
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.numbers import amounts_from

_SOME = ("various", "numerous", "multiple", "certain")
_ANY = frozenset(("any", "anyone", "anybody", "anything"))
_SIZED = ("population", "one")
_VAGUE_NUMBERS = ("hundreds", "thousands", "millions", "dozens", "lot", "lots")

_Found = dict[str, object]
"""The names of constructions, each with a true value if the node has it."""


def construction_at(sentence: Analysed, node: Node, classes: WordClasses) -> str | None:
    """The name of one that only the composer reads well."""
    for group in (_verbs, _clauses, _nouns, _times, _numbers):
        found = group(sentence, node, classes)
        if name := next(compress(found, found.values()), None):
            return name
    return None


def overstatement(root: Node, classes: WordClasses) -> str | None:
    """Why the rules would count or quantify over more than a statement does, if they would."""
    for noun, head in heads_in(root).items():
        owner = head if noun.relation == "conj" else noun
        is_core = owner.relation.startswith(("nsubj", "obj", "root"))
        number = next((n for n in noun.all("nummod") if n.kind is Kind.NUMBER), None)
        is_share = noun.phrase("amod") in ("many", "several") or _is_fraction(noun)
        is_size = head.word in _SIZED or (noun.phrase("case") == "with" and head.first("cop"))
        is_size = is_size or noun.phrase("case") == "than"
        is_size = is_size or (head.tag == "JJ" and noun.relation == "obl:unmarked")  # "9 ells long"
        if (
            (number or is_share)
            and noun.doubt < SURE
            and not (is_core or is_size or noun.first("det"))
        ):
            return "it has a number in a phrase"
        if number and _is_unanchored(noun, head, root):
            return "it does not say on which occasion it counts"
        if (number and owner.first("nmod:poss")) or _is_fraction(noun):
            return "it has a number that counts only some"
        members = [noun, *noun.all("conj")]
        if noun.relation == "obj" and is_partly_counted(noun):
            return "it has a list in which only some are counted"
        if noun.relation == "obj" and sum(member.tag == "NNS" for member in members) > 2:
            return "it has a list of plurals"
        is_some = noun.tag == "NNS" and noun.phrase("det") == "the" and not noun.first("nummod")
        is_some &= noun.word not in classes["Kinds"] or root.tag == "VBD"
        is_some &= not owner.relation.startswith("nsubj") and noun.phrase("case") != "of"
        if is_some and noun.first("nmod", "acl", "acl:relcl") and not noun.first("det:predet"):
            return "it has a plural that need not cover all"
    return None


def _is_fraction(noun: Node) -> bool:
    """ "Third" and "quarter" more often mean something else."""
    return noun.word == "half" or (noun.word.endswith("s") and noun.word[:-1] in FRACTIONS)


def _is_unanchored(noun: Node, clause: Node, root: Node) -> bool:
    """ "Six members attended" says so of one occasion, and leaves room for eight at the next."""
    is_past = clause.tag == "VBD" or clause.phrase("cop", "aux", "aux:pass") in ("was", "were")
    is_bare = not any(number.children for number in noun.all("nummod"))
    has_anchor = any(
        node.kind in (Kind.NAME, Kind.TIME) or node.word == "the" for node in root.below()
    )
    return (
        noun is clause.subject and is_past and is_bare and not (has_anchor or clause.first("obj"))
    )


def _lemma(word: str, tag: str) -> str:
    return tagged(word, tag).concept


def _verbs(sentence: Analysed, node: Node, classes: WordClasses) -> _Found:
    if not node.is_verb:
        return {}
    lower, lemma = sentence.lower, tagged(node.word, node.tag).concept
    is_appointment = f"{lemma} as" in classes["appointing"]
    return {
        "a light verb": light_object(node, lemma, classes),
        "a post": (f"{lemma} as" in classes["holding"] and "as" in lower)
        or (is_appointment and any(one.mark == "PER" for one in node.all("obj"))),
        "a noun inside a modifier": node.relation == "amod" and node.all("compound"),
        "a verb that implies another": lemma in classes["implicatives"] and node.first("xcomp"),
        "a verb that implies its clause": lemma in classes["factives"] and node.first("ccomp"),
        "a verb with an outcome": lemma in classes["causing"] and node.first("xcomp", "advcl"),
        "something that one has done by others": is_causative(node, classes),
        "a work in progress": is_unfinished(node, classes),
        "a name that was given up": node.word in classes["namings"]
        and "what" not in lower
        and not {"longer", "anymore", "more", "formerly", "previously", "once"}.isdisjoint(lower),
        "a topic with its own place": has_placed_topic(node, classes),
        "a lack": lemma == "lack",
        "an account": lemma in classes["accounting"] and node.first("obj"),
        "a free choice": node.phrase("aux") in ("can", "may") and "or" in lower,
    }


def _clauses(sentence: Analysed, node: Node, classes: WordClasses) -> _Found:
    lower, subject = sentence.lower, node.subject
    links = ("before", "after", "because", *["when"] * (node.tag == "VBD"))
    is_one_name = subject and subject.kind is Kind.NAME and not subject.first("conj")
    return {
        "a fixed phrase": is_fixed_phrase(node),
        "a verb of size": any(lower[be.start] != be.word for be in node.all("cop")),
        "a clause of time or reason": node.relation == "advcl"
        and subject
        and lower[node.extent()[0]] in links,
        "a clause that is implied": any(
            clause.phrase("mark") in classes["implicatives"] for clause in node.all("advcl")
        ),
        "a rule about each of a kind": node.word == "they"
        and lower[0] == "if"
        and sentence.analysis.tags[1] == "NNS",
        "a name with 'all'": is_one_name and node.phrase("advmod") == "all",
        "a setting for a quality": node.tag == "JJ"
        and any(is_setting(c, node) and c.kind is not Kind.TIME for c in node.children),
        "a limit to some cases": is_limit(node) or kinds_of_case(node, classes),
        "a measure of one part": measured_part(node),
        "a quality within bounds": node.tag == "JJ"
        and any(bound.phrase("case") in ("above", "below") for bound in node.all("obl")),
        "some things in hand with 'all'": subject
        and subject.phrase("det") in ("these", "those")
        and not subject.first("acl", "acl:relcl")
        and node.phrase("advmod") in ("all", "each"),
        "a plural inside a relative clause": node.relation == "acl:relcl"
        and subject
        and subject.tag == "NNS"
        and not (subject.first("det") or node.first("aux")),
        "a 'may' that only says 'perhaps'": lower[node.start] == "may" and node.word == "might",
        "a question whether any do": subject
        and sentence.text.endswith("?")
        and not _ANY.isdisjoint((subject.word, subject.phrase("det")))
        and all(verb.tag != "MD" for verb in node.all("aux")),
        "a phrase that limits all of them": node.relation == "obj"
        and node.phrase("det", "det:predet").startswith(("all", "every"))
        and any(of.phrase("case") != "of" for of in node.all("nmod"))
        and not classes["stopping"].keys().isdisjoint(map(_lemma, lower, sentence.analysis.tags)),
        "a setting for its subject": node.relation.startswith("nsubj")
        and node.kind is Kind.WORD
        and any(phrase.extent()[0] != node.end for phrase in node.all("nmod")[:1])
        and (node.phrase("det") in EVERY or "CD" in sentence.analysis.tags),
        "a list that acts as one": subject
        and subject.phrase("conj")
        and is_joint_deed(node, classes),
        "an exception": node.relation == EXCEPT,
        "a requirement": purpose_of(node),
        "a plan": is_planned(node),
        "a habit": is_habit(node),
        "a birth and a death": node.word == "born" and node.phrase("conj") == "died",
        "a concession": node.phrase("case") == "despite",
        "a gerund": any(takes_gerund(node, c.start, c.word, classes) for c in node.all("xcomp")),
    }


def _nouns(sentence: Analysed, node: Node, classes: WordClasses) -> _Found:
    lower, case = sentence.lower, node.phrase("case")
    adjectives, clause = {child.word for child in node.all("amod")}, node.first("acl", "acl:relcl")
    is_ranked = any(word in classes["positions"] or word in classes["Nth"] for word in adjectives)
    return {
        "a clause that 'former' does not reach": not adjectives.isdisjoint(FORMER)
        and (clause or node.relation == "nsubj"),
        "a division with a capital letter": node.kind is Kind.WORD
        and node.word in ("state", "province")
        and sentence.tokens[node.start].text.istitle(),
        "a rank among some only": is_ranked and clause,
        "a whole before its part": lower[0] == "of" and node.relation == "nmod" and node.start < 5,
        "a post in a body": any(is_body_of(node, name, classes) for name in node.children),
        "a word for its reader": node.word in ("you", "your", "i", "my")
        and node.tag[0] == "P"
        and "me" not in lower,  # "Can you tell me" only opens a question.
        "a maker that is no agent": node.relation == "nmod" and case == "by" and "based" in lower,
        "a 'by' that may give no agent": (lower[node.start] == "by" != node.word.split()[0])
        or (node.word in classes["landmarks"] and case == "by" and node.doubt == RULED_OUT),
        "a place that may be a noun's": node.relation == "obl"
        and node.kind is not Kind.TIME
        and node.doubt == RULED_OUT,
        "a place for a period": node.phrase("case") == "to"
        and (node.kind is Kind.QUANTITY or node.word == "life")
        and any(place.kind is Kind.WORD for place in node.all("nmod")),
        "a place where a thing is only liked": is_market(node),
        "a title of its time": is_dated_title(node, sentence, classes),
        "the other of two": is_the_other(node),
        "a companion": node.relation == "obl" and case == "with" and node.mark == "PER",
        "a rival": node.phrase("cc") == "or" and node.phrase("advmod") in classes["hedges"],
        "a word for some only": node.relation == "nsubj" and not adjectives.isdisjoint(_SOME),
        "an event that need not happen": unreal_events(node, classes),
        "a hedged denial": node.word == "no"
        and "".join(lower[: node.start][-1:]) in classes["hedges"],
        "a district in a place": case == "in" and lower[node.extent()[0]] == ",",
        "a series as a predicate": node.word == "series"
        and node.first("cop")
        and node.first("nmod"),
        "a place that narrows another": case in ("in", "at")
        and node.mark == "LOC"
        and is_narrowed(node, classes),
        "what a thing once was": node.relation == "appos"
        and any(word.word in classes["earlier"] for word in node.all("advmod")),
        "an everything that is only many": node.word == "everything"
        and "".join(lower[node.end :][:1]) == "from",
        "a vague setting": "many" in adjectives and case == "in",
        "a far relative": "great" in adjectives
        and node.word.startswith(tuple(classes["great_kin"])),
    }


def _times(sentence: Analysed, node: Node, classes: WordClasses) -> _Found:
    lower, is_time = sentence.lower, node.kind is Kind.TIME
    return {
        "a clause on a date": is_time and node.first("acl:relcl"),
        "a span of time": is_time and node.phrase("case") in ("between", "by"),
        "a time of day": is_time and CLOCK.fullmatch(node.word),
        "a state that goes on": node.word == "since" and "been" in lower,
        "a period in hand": node.word in PERIODS and node.phrase("det") == "this",
        "a date of a participle": node.relation == "acl"
        and node.tag == "VBN"
        and any(c.kind is Kind.TIME and c.extent()[0] == node.end for c in node.children),
        "a date that may be an event's": is_time and node.doubt == RULED_OUT,
        "a part of a year": is_time
        and lower[node.start] in ("start", "beginning", "middle", "end"),
        "a delay": lower[node.start] == "until" != node.word,
        "a deadline": is_deadline(node),
        "a rate": is_rate(node) or (node.relation == "advmod" and node.word in classes["rates"]),
        "an age": node.word == "age" and node.relation == "obl" and node.first("nummod", "nmod"),
        "a time after a name": node.word in classes["measures_of_time"]
        and node.phrase("amod") in ("last", "next")
        and sentence.analysis.tags[: node.start - 1][-1:] == ["NNP"],
    }


def _numbers(sentence: Analysed, node: Node, classes: WordClasses) -> _Found:
    lower, tags, subject = sentence.lower, sentence.analysis.tags, node.subject
    has_of = any(child.phrase("case") == "of" for child in node.children)
    is_long_name = node.kind is Kind.NAME and node.end - node.start > 1
    return {
        "a measure of something": node.kind is Kind.QUANTITY and has_of,
        "a distance from a place": node.kind is Kind.QUANTITY
        and "".join(lower[node.end :][:1]) in (*classes["Direction"], "from", "away")
        and node.relation in MEASURES,
        "a number inside a compound": node.relation == "compound"
        and node.word in classes["counted_parts"]
        and node.first("nummod"),
        "a multiple": (node.word in ("times", "twice", "half") and node.relation != "amod")
        and "".join(lower[node.end :][:1]) in ("as", "the")
        and {"many", "much"}.isdisjoint(lower[node.end :][:2]),
        "a part of a whole": node.kind is Kind.NUMBER and node.relation == "obj" and has_of,
        "a bound with no preposition": node.relation == "nmod"
        and not node.first("case")
        and any(n.phrase("advmod") in classes["bounds"] for n in node.all("nummod")),
        "a margin": node.tag == "VBN" and any(map(is_margin, node.children)),
        "an age": node.phrase("case") == "at"
        and node.kind is Kind.NUMBER
        and node.relation == "obl",
        "a change": is_change(node),
        "a difference": is_difference(node, sentence),
        "a difference of measures": node.word in ("more", "less")
        and node.relation == "advmod"
        and any(size.kind is Kind.QUANTITY for size in node.children),
        "a figure for a bare noun": subject is not None
        and any(det.start == subject.start for det in subject.all("det")),
        "a number that is a label": node.kind is Kind.NAME
        and "".join(lower[: node.start][-1:]) in classes["numbered"]
        and node.word[0].isdecimal(),
        "a figure with its own date": node.kind in AMOUNTS
        and node.phrase("case") == "from"
        and any(date.kind is Kind.TIME for date in node.all("nmod")),
        "a count as the value of one thing": subject is not None
        and subject.tag == "NN"
        and node.tag == "NNS"
        and node.first("nummod")
        and not node.first("case"),
        "a number for an earlier noun": node.relation == "obj"
        and any(number.start == node.start for number in node.all("nummod")),
        "a number for a pronoun": node.word == "they" and lower[node.start] == "two",
        "a vague number": node.word in _VAGUE_NUMBERS,
        "a count that may be shared": subject is not None
        and subject.first("conj")
        and any(noun.first("nummod") for noun in node.all("obj")),
        "a share of the things in hand": node.word == "most"
        and any(
            whole.phrase("det") == "the" and not whole.all("nmod", "acl", "acl:relcl")
            for whole in node.all("nmod")
        ),
        "two things in hand": node.phrase("det") == "both"
        or (node.word == "both" and "".join(tags[node.end :][:1]) == "JJ"),
        "a threshold": node.relation == "nmod"
        and is_money(node)
        and node.phrase("case") in ("over", "above", "under", "below"),
        "a count beside a date": node.relation.startswith(("obl", "nmod"))
        and any(number.kind is Kind.NUMBER for number in node.all("nummod"))
        and any(YEAR.fullmatch(word) for word in lower)
        and "VBD" in tags,
        "a number in a name": is_long_name
        and node.mark in ("ORG", "LOC")
        and tags[node.start] == "NNP"
        and any(amounts_from(lower, node.start, ())),
        "the size of a group": (node.word == "one" or node.word in classes["groups"])
        and any(of.first("nummod") and of.phrase("det") == "" for of in node.all("nmod")),
    }
