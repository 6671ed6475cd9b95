"""Moves a phrase to the one word before it that it can depend on.

Arcs seldom cross, so a phrase depends on the word just before it or on a word above that one. Where
the phrase's own words rule out all of these sites but one, there is no doubt left.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.fragments import is_finite
from nelsp.language.composition.subordinates import is_concession
from nelsp.language.composition.titles import is_person, is_post
from nelsp.language.composition.topics import is_event, is_topic, says_where
from nelsp.language.composition.tree import SURE, Node, heads_in
from nelsp.language.composition.walk import MAX_DOUBT
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.numbers import WEEKDAYS
from nelsp.language.words.relatives import kind_of

_MOVABLE = ("nmod", "obl", "acl", "advcl", "appos", "conj", "parataxis")
_RANGE_ENDS = ("to", "until", "through")
_EXAMPLES = ("such as", "including")
_RELATIVES = ("which", "that", "who")
_ORDERING = ("after", "before", "following", "since")
_FORESEEING = ("promis", "pledg", "forecast", "predict", "propos", "plan", "expect", "demand")
_LEVELS = ("above", "below")
RULED_OUT = 0.99
"""The doubt of an arc that cannot be right. It is below 1, as a score has the log of the rest."""


class _Phrase(NamedTuple):
    node: Node
    head: Node
    sites: list[Node]
    """The nearest first."""
    follows_comma: bool
    is_adjacent: bool
    """Nothing stands between it and the nearest site."""


_Arc = tuple[Node, str]
"""A head, and the relation to it."""


def mend_attachments(root: Node, sentence: Analysed, classes: WordClasses) -> None:
    heads = heads_in(root)
    ends = {node.end: node for node in (root, *heads)}
    later = (n for n, head in heads.items() if n.start > head.start)
    later = (n for n in later if _is_suspect(n, heads[n]) or _is_far_from_verb(n, heads[n]))
    for node in sorted(later, key=lambda node: node.start):
        start = node.extent()[0]
        before = ends.get(start) or ends.get(start - 1)
        if not (sites := _sites(before, start, heads)):
            continue
        follows_comma = sentence.lower[start - 1] == ","
        phrase = _Phrase(node, heads[node], sites, follows_comma, sites[0].end == start)
        is_suspect = _is_suspect(node, heads[node])
        rules = (*_ALWAYS, *_RULES) if is_suspect else _ALWAYS
        if arc := next(filter(None, (rule(phrase, classes) for rule in rules)), None):
            node.move(heads[node], *arc)
            heads[node] = arc[0]
        elif (
            _may_date_a_noun(phrase)
            or _may_date_a_clause(phrase)
            or _may_place_a_noun(phrase, classes)
            or (
                is_suspect
                and (_is_of_another_sort(node, heads[node]) or _may_mean_a_deed(phrase, classes))
            )
        ):
            node.doubt = RULED_OUT


def _is_suspect(node: Node, head: Node) -> bool:
    is_open = (
        _number_of(node) is not None
        or node.doubt > SURE
        or _is_naming(node)
        or node.phrase("nsubj") == "which"
        or (node.phrase("case") == "of" and head.kind is Kind.NAME)
        or _bounds_a_ranking(node)
        or _is_clause_on_noun(node, head)
        or node.phrase("case") in (*_EXAMPLES, *_RANGE_ENDS, *_LEVELS)
    )
    return node.relation.startswith(_MOVABLE) and (is_open or _is_of_another_sort(node, head))


def _is_far_from_verb(node: Node, head: Node) -> bool:
    return node.relation == "obl" and node.start > head.end + 1 and node.first("case") is not None


def _sites(before: Node | None, start: int, heads: dict[Node, Node]) -> list[Node]:
    found = []
    while before:
        found += [before] * (before.start < start)
        before = heads.get(before)
    return found


def _is_of_another_sort(node: Node, head: Node) -> bool:
    """A place is no "who" and no son, a person is no "which", and an expedition is not Ann Lee."""
    if _is_which(node):
        return _is_someone(head) and head.relation in ("nmod", "appos")
    if node.relation == "appos" and node.kind is Kind.WORD and is_post(head):
        return not _may_be_person(node)  # "Head of the Mint, an old body"
    is_place = head.mark == "LOC" or (head.mark == "ORG" and head.relation == "nmod")
    if node.relation == "appos" and node.mark == "PER" and head.relation == "nmod":
        return head.kind is Kind.WORD and node.start > head.end and not _may_be_person(head)
    if node.relation == "appos":
        is_placed = head.phrase("case") in ("in", "at", "near") or head.relation == "appos"
        is_place = head.mark == "LOC" and is_placed
        return is_place and node.kind is Kind.WORD and is_person(node)
    is_who = node.relation == "acl:relcl" and node.phrase("nsubj", "nsubj:pass") == "who"
    return is_who and is_place and head.first("case") is not None


def _is_which(clause: Node) -> bool:
    return clause.relation == "acl:relcl" and clause.phrase("nsubj", "nsubj:pass") == "which"


def _is_someone(noun: Node) -> bool:
    """The mark of an unknown name is too often wrong by itself."""
    titles = (title for title in noun.all("compound", "nmod:desc") if is_person(title))
    if noun.kind is Kind.NAME:
        return noun.mark == "PER" and (" " in noun.word or any(titles))
    return noun.tag == "NN" and is_person(noun) and any(map(_is_someone, noun.all("appos")))


def _thing(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "a statue of Ann Lee, which was unveiled"."""
    if not (_is_which(phrase.node) and _is_of_another_sort(phrase.node, phrase.head)):
        return None
    nouns = takewhile(lambda site: not site.is_clause, phrase.sites)
    things = [n for n in nouns if n.kind is Kind.WORD and not _may_be_person(n)]
    may_be_clause = phrase.follows_comma and not phrase.node.first("aux:pass")
    return (things[0], "acl:relcl") if len(things) == 1 and not may_be_clause else None


def _may_mean_a_deed(phrase: _Phrase, classes: WordClasses) -> bool:
    """Kell surprised nobody in "She moved to Kell, which surprised Bo"."""
    clause, noun, sites = phrase.node, phrase.head, phrase.sites
    if not (phrase.follows_comma and clause.phrase("nsubj") == "which" and clause.is_verb):
        return False
    if clause.relation != "acl:relcl" or _number_of(clause) or is_event(noun):
        return False
    verb = tagged(clause.word, clause.tag).concept
    if verb in classes["outcomes"]:
        return any(is_event(site) or site.phrase("mark") == "to" for site in sites)
    is_deed = any(site.is_verb and site.tag not in ("VBZ", "VBP") for site in sites)
    return is_deed and verb in classes["effects"]


def _may_date_a_noun(phrase: _Phrase) -> bool:
    """In "died a week after the crash on 5 May", it may be the crash that has the date.

    So it is in "made a film about the war in 1944", "apologised for the breach in 2019" and
    "promised a ban by 2035", wherever a second date follows that is no time of day, and wherever
    a year follows a first date: "was arrested on Friday for a robbery in 2019".
    """
    node, verb, case = phrase.node, phrase.head, phrase.node.phrase("case")
    nouns = list(takewhile(lambda site: not site.is_clause, phrase.sites))
    if not (phrase.is_adjacent and node.kind is Kind.TIME and verb.is_verb and nouns):
        return False
    if case == "by":
        return verb.word.startswith(_FORESEEING) and nouns[-1].relation == "obj"
    cases = {noun.phrase("case") for noun in nouns if noun.kind is Kind.WORD and noun.tag[0] == "N"}
    topics = (noun for noun in nouns if noun.phrase("case") == "about" or _is_ground(noun))
    later = (c for c in verb.all("obl") if c.extent()[0] == node.end and c.kind is Kind.TIME)
    is_topic = any(map(is_event, topics)) or any(
        c.phrase("case") in ("in", "on") and nouns[0].kind is Kind.WORD for c in later
    )
    is_second = node.word.isdigit() and nouns[0].kind is Kind.WORD and _is_dated_before(verb, node)
    return case in ("in", "on") and (is_topic or is_second or not cases.isdisjoint(_ORDERING))


def _is_dated_before(verb: Node, date: Node) -> bool:
    phrases = (child for child in verb.children if child.relation.startswith("obl"))
    times = (c for c in phrases if c.kind is Kind.TIME or c.word.lower() in WEEKDAYS)
    return any(c.start < date.start and c.phrase("case") in ("in", "on", "") for c in times)


def _may_date_a_clause(phrase: _Phrase) -> bool:
    """As in "bought a vase made in China in 1400" and "announced plans to open a shop in 2030"."""
    node, verb = phrase.node, phrase.head
    is_date = node.kind is Kind.TIME and node.phrase("case") in ("in", "on")
    nearer = takewhile(lambda site: site is not verb, phrase.sites)
    is_open = is_date and phrase.is_adjacent and verb.is_verb and verb in phrase.sites
    return is_open and any(site.is_verb and site.relation.startswith("acl") for site in nearer)


def _may_place_a_noun(phrase: _Phrase, classes: WordClasses) -> bool:
    """In "condemned the raid in Kell", it may be only the raid that was in Kell."""
    verb = phrase.head
    nouns = takewhile(lambda site: site is not verb and site.tag[0] == "N", phrase.sites)
    is_open = phrase.is_adjacent and verb.is_verb and says_where(phrase.node)
    return is_open and any(is_topic(noun, verb, classes) for noun in nouns)


def _is_ground(noun: Node) -> bool:
    """As a known deed is after "blamed him for" or "sued over"."""
    return noun.phrase("case") in ("for", "over") and noun.phrase("det") == "the"


def _may_be_person(noun: Node) -> bool:
    concept = tagged(noun.word, noun.tag).concept
    return noun.is_plural or kind_of(concept) in ("person", "animal", None)


def _person(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "the students of Kell College who left", and "was born in Kell, the son of Bo"."""
    node, sites = phrase.node, phrase.sites
    if _is_which(node) or not _is_of_another_sort(node, phrase.head):
        return None
    subjects = [site.subject for site in sites if site.word == "born" and site.subject]
    people = [s for s in sites if s.mark == "PER" or (s.kind is Kind.WORD and is_person(s))]
    fitting = subjects if node.relation == "appos" and node.kind is Kind.WORD else people
    return (fitting[0], node.relation) if len(fitting) == 1 else None


def _number_of(clause: Node) -> bool | None:
    """Whether the verb of "which is ..." is plural. None if it does not show, or has a subject."""
    subject = clause.subject
    if clause.relation != "acl:relcl" or not subject or subject.word not in _RELATIVES:
        return None
    verb = clause.first("aux", "aux:pass", "cop") or clause
    is_plural = verb.word in ("are", "were") or verb.tag == "VBP"
    return is_plural if is_plural or verb.word == "was" or verb.tag == "VBZ" else None


def _agreeing_noun(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "a council of deputies which is ..." and "layers of rock that are ..."."""
    is_plural = _number_of(phrase.node)
    nouns = list(takewhile(lambda site: not site.is_verb, phrase.sites))
    if is_plural is None or any(noun.relation == "conj" or noun.first("conj") for noun in nouns):
        return None
    # A name may have either number, and a "which" after a comma may mean the whole clause.
    fitting = [
        noun
        for noun in nouns
        if noun.kind is not Kind.WORD or noun.tag[0] != "N" or noun.is_plural == is_plural
    ]
    may_be_clause = phrase.follows_comma and not is_plural and not phrase.node.first("aux:pass")
    if len(fitting) != 1 or not nouns[1:] or (may_be_clause and fitting[0] is not phrase.head):
        return None
    return (fitting[0], "acl:relcl") if fitting[0].tag[0] == "N" else None


def _end_of_range(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """ "From Kell to Tolm" and "by $5 to $20" go with one word, whichever that is."""
    node, first = phrase.node, phrase.sites[0]
    if node.phrase("case") not in _RANGE_ENDS or not phrase.is_adjacent or node.is_clause:
        return None
    is_start = first.phrase("case") == "from" or (
        first.phrase("case") == "by" and first.kind in AMOUNTS
    )
    is_alike = node.kind is first.kind is not Kind.WORD
    return (first, "nmod") if is_start and is_alike else None


def _level(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "a height of 12 m below sea level"."""
    measure = phrase.sites[0]
    is_value = measure.kind is Kind.QUANTITY and measure.phrase("case") == "of"
    is_level = phrase.is_adjacent and phrase.node.phrase("case") in _LEVELS
    return (measure, "nmod") if is_value and is_level else None


def _examples(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """They are examples of a plural, and not of the one place where those things are."""
    if phrase.node.phrase("case") not in _EXAMPLES:
        return None
    plurals = [site for site in phrase.sites if site.is_plural and site.kind is Kind.WORD]
    return (plurals[0], "nmod") if len(plurals) == 1 else None


def _after_participle(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "based on facts" and "mapped by him"."""
    node, verb = phrase.node, phrase.sites[0]
    if not (phrase.is_adjacent and verb.tag == "VBN" and node.first("case")) or node.is_clause:
        return None
    return verb, "obl:agent" if node.relation == "obl:agent" else "obl"


def _date_of_nearest(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "bought a portrait painted in 1650" and "died after the war ended in 1945"."""
    node, verb = phrase.node, phrase.sites[0]
    is_open = phrase.is_adjacent and node.kind is Kind.TIME and verb is not phrase.head
    is_open &= verb.is_verb and verb.relation in ("acl", "advcl") and verb.tag in ("VBN", "VBD")
    return (verb, "obl") if is_open else None


def _bound_of_all(phrase: _Phrase, classes: WordClasses) -> _Arc | None:
    """Who cancelled all flights to Rome did not cancel all flights."""
    node, noun, verb = phrase.node, phrase.sites[0], phrase.head
    is_open = phrase.is_adjacent and noun in verb.all("obj") and node.kind is not Kind.TIME
    is_open &= noun.phrase("det", "det:predet").startswith(("all", "every"))
    is_open &= node.phrase("case") in ("to", "from", "in", "at") and verb.is_verb
    ends_it = is_open and tagged(verb.word, verb.tag).concept in classes["stopping"]
    return (noun, "nmod") if ends_it else None


def _place_of_term(phrase: _Phrase, classes: WordClasses) -> _Arc | None:
    """Who was sentenced to ten years in prison was not sentenced there."""
    node, term = phrase.node, phrase.sites[0]
    unit = term.word.split()[-1].removesuffix("s")
    is_term = term.phrase("case") == "to" and unit in (*classes["measures_of_time"], "life")
    is_open = phrase.is_adjacent and node.phrase("case") in ("in", "behind")
    is_open &= node.kind is Kind.WORD and term.kind is not Kind.TIME and not term.first("det")
    return (term, "nmod") if is_term and is_open else None


def _adverbial_clause(phrase: _Phrase, classes: WordClasses) -> _Arc | None:
    """It needs a clause. A concession holds whichever clause that is."""
    node, word = phrase.node, phrase.node.phrase("mark")
    clauses = [site for site in phrase.sites if site.is_clause]
    if not (node.is_clause and clauses) or node.first("cc"):
        return None
    is_beside = word in ("while", "as") and node.subject is not None and is_finite(node)
    if (is_concession(node) or is_beside) and phrase.follows_comma:
        return clauses[0], "advcl"
    is_marked = node.subject is not None and (
        word in classes["temporal"] or (word in classes["veridical"] and phrase.follows_comma)
    )
    is_result = phrase.follows_comma and node.tag == "VBG" and not (word or node.subject)
    is_result &= tagged(node.word, node.tag).concept in classes["resulting"]
    return (clauses[0], "advcl") if (is_marked or is_result) and not clauses[1:] else None


def _reason_of_inset(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """In "..., when it shut because it leaked", no comma takes the reason out of its clause."""
    node, clause = phrase.node, phrase.head
    is_reason = node.phrase("mark") == "because" and phrase.is_adjacent
    is_nearest = clause is next((site for site in phrase.sites if site.is_clause), None)
    is_inset = clause.relation.endswith("relcl") and clause.phrase("advmod") in ("when", "where")
    return (clause, "advcl") if is_reason and is_nearest and is_inset else None


def _infinitive(phrase: _Phrase, classes: WordClasses) -> _Arc | None:
    """As in "orders to leave" and "the right to vote"."""
    node, noun = phrase.node, phrase.sites[0]
    is_open = phrase.is_adjacent and node.phrase("mark") == "to" and not node.subject
    takes_one = noun.tag[0] == "N" and tagged(noun.word, noun.tag).concept in classes["intentions"]
    return (noun, "acl") if is_open and takes_one and node.is_clause else None


def _charge(phrase: _Phrase, classes: WordClasses) -> _Arc | None:
    """As in "cleared Bo of theft"."""
    node, (one, *above) = phrase.node, phrase.sites
    if not (above and phrase.is_adjacent and node.phrase("case") == "of" and one.relation == "obj"):
        return None
    is_charge = tagged(above[0].word, above[0].tag).concept in classes["charging"]
    is_charge &= one.kind is Kind.NAME and node.kind is Kind.WORD and not node.is_clause
    return (above[0], "obl") if is_charge else None


def _name_after_noun(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "the archaeologist Ann Lee"."""
    node, noun = phrase.node, phrase.sites[0]
    is_bare = node.mark == "PER" and not node.first("case", "det", "cc")
    is_title = noun.kind is Kind.WORD and noun.tag == "NN" and is_person(noun)
    is_open = node.doubt > MAX_DOUBT and phrase.is_adjacent
    return (noun, "appos") if is_bare and is_title and is_open else None


def _only_site(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """Nothing else comes before "by Ann" in "Research by Ann shows it"."""
    node, noun = phrase.node, phrase.sites[0]
    is_open = phrase.is_adjacent and not phrase.sites[1:] and noun is phrase.head
    is_subject = noun.relation.startswith("nsubj") and noun.tag in ("NN", "NNS")
    is_plain = (node.relation == "nmod" and node.first("case")) or (
        node.relation == "acl" and node.tag in ("VBG", "VBN")
    )
    return (noun, node.relation) if is_open and is_subject and is_plain else None


def _name_of_nearest(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "the shore of a lake called Orm"."""
    noun = phrase.sites[0]
    is_new = phrase.is_adjacent and noun.phrase("det") in ("a", "an")
    is_other = phrase.head.phrase("det") == "the" and not phrase.head.is_clause
    return (noun, "acl") if _is_naming(phrase.node) and is_new and is_other else None


def _is_naming(node: Node) -> bool:
    return node.relation == "acl" and node.word in ("called", "named") and not node.first("obl")


def _field_of_ranking(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "the worst flood in 50 years" and "the largest town in Tolm by area"."""
    nouns = takewhile(lambda site: not site.is_verb, phrase.sites)
    ranked = [noun for noun in nouns if any(word.tag == "JJS" for word in noun.all("amod"))]
    is_open = phrase.is_adjacent and _bounds_a_ranking(phrase.node)
    return (ranked[0], "nmod") if is_open and len(ranked) == 1 else None


def _bounds_a_ranking(node: Node) -> bool:
    case, is_bare = node.phrase("case"), len(node.children) == 1
    is_span = node.word.endswith(("years", "decades", "centuries")) or node.word == "history"
    return (case == "in" and is_span) or (case == "by" and is_bare and node.tag == "NN")


def _rate(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """As in "200 people per square mile"."""
    noun = phrase.sites[0]
    is_counted = noun.kind in AMOUNTS or noun.first("nummod") is not None
    is_per = phrase.is_adjacent and phrase.node.phrase("case") == "per"
    return (noun, "nmod") if is_per and is_counted else None


def _joined_clause(phrase: _Phrase, _: WordClasses) -> _Arc | None:
    """A whole clause after "and" or "but" is joined to a clause, and to no noun."""
    node, clauses = phrase.node, [site for site in phrase.sites if site.is_clause]
    if not _is_clause_on_noun(node, phrase.head) or len(clauses) != 1 or node.first("mark"):
        return None
    return clauses[0], "conj"


def _is_clause_on_noun(node: Node, head: Node) -> bool:
    is_joined = node.relation == "conj" and node.phrase("cc") in ("and", "but")
    return is_joined and node.is_clause and node.subject is not None and not head.is_clause


_ALWAYS = (_date_of_nearest, _bound_of_all, _place_of_term)
"""These apply however sure the network is."""
_RULES: tuple[Callable[[_Phrase, WordClasses], _Arc | None], ...] = (
    _person,
    _thing,
    _agreeing_noun,
    _end_of_range,
    _level,
    _examples,
    _after_participle,
    _adverbial_clause,
    _reason_of_inset,
    _infinitive,
    _charge,
    _name_after_noun,
    _only_site,
    _name_of_nearest,
    _field_of_ranking,
    _rate,
    _joined_clause,
)
