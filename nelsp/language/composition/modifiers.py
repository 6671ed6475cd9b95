"""What follows a noun: prepositional phrases, appositives and clauses."""

from dataclasses import replace
from functools import partial

from nelsp.language.composition.adjectives import degree_of, predicated
from nelsp.language.composition.amounts import AMOUNTS, is_money
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.namings import naming
from nelsp.language.composition.places import cannot_lie_in, is_narrowed
from nelsp.language.composition.prepositions import is_time, phrase_edges, preposition
from nelsp.language.composition.titles import has_more_initials, is_dated_title, is_person, is_post
from nelsp.language.composition.tree import SURE, Node
from nelsp.language.composition.walk import Place, Walk
from nelsp.language.meanings import Edges
from nelsp.language.words.numbers import WEEKDAYS
from nelsp.language.words.place_ranks import are_peers
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name

GAP: Edges = (("gap", "yes"),)
_THRESHOLDS = {"over": "more", "above": "more", "under": "less", "below": "less"}
_RELATIVE_TAGS = ("WDT", "WP", "WP$", "WRB")
_SETTINGS = ("way", "ways", "manner", "place", "places", "reason", "reasons", "extent", "rate")
_POSSESSIVES = {"his": "he", "her": "she", "its": "it", "their": "they", "his/her": "they"}


def modifiers(walk: Walk, noun: Node, dependents: list[Node], place: Place) -> Edges:
    read = partial(modifier, walk, noun, place=place)
    return tuple(edge for child in dependents for edge in walk.optional(child, place, read))


def modifier(walk: Walk, noun: Node, child: Node, place: Place) -> Edges:
    """Raises `NotUnderstood` for a dependent that has no reading."""
    relation = child.relation
    if relation == "nmod:poss":
        if child.word in _POSSESSIVES and child not in walk.gaps:
            return (("of", (("pronoun", _POSSESSIVES[child.word]),)),)
        return tuple(("of", owner) for owner in walk.conjoined(child, place))
    if _is_age(walk, noun, child):
        assert isinstance(child.value, Quantity)
        years: Edges = (("value", Quantity(child.value.value, "years")),)
        return (("compare", (("degree", "old"), ("order", "equal"), ("than", years))),)
    if child.word in ("times", "twice") and child.start < noun.start:
        return (("privative", walk.spelled(child)),)  # "Ten times the size" is not the size.
    if relation.startswith(("nmod", "obl", "appos")) and child.first("case"):
        return _phrase(walk, noun, child, place)
    if relation in ("appos", "nmod:unmarked", "list") or (relation == "flat" and child.value):
        return _appositive(walk, noun, child, place)
    if relation in ("acl:relcl", "advcl:relcl"):
        return relative(walk, noun, child, place)
    if relation in ("acl", "advcl", "nmod", "ccomp", "xcomp") and child.is_clause:
        return _reduced(walk, noun, child, place)
    if relation in ("amod", "acl", "advmod") and child.tag.startswith(("JJ", "RB")):
        if child.word in walk.classes["hedges"]:
            raise walk.unclear(child)
        if not (child.children or relation == "amod"):
            return (("manner", concept_name(child.word)),)
        return predicated(walk, child, place)
    if relation in ("amod", "parataxis") and child.tag in ("VBN", "VBG") and not child.subject:
        return _reduced(walk, noun, child, place)
    raise walk.unclear(child)


def _is_age(walk: Walk, name: Node, number: Node) -> bool:
    """As in "Ann Lee, 52, is a nurse"."""
    is_plain = number.kind is Kind.NUMBER and not (number.children or number.high)
    is_inset = number.start == name.end + 1 and walk.token_before(number) == ","
    is_short = number.word.isdecimal() and len(number.word) < 3
    return (
        name.mark == "PER"
        and is_plain
        and is_inset
        and is_short
        and walk.token_after(number) == ","
    )


def _phrase(walk: Walk, noun: Node, child: Node, place: Place) -> Edges:
    words = preposition(walk, child)
    if denials := tuple(word for word in child.all("advmod") if word.word == "not"):
        # "Staff not on leave"
        said = phrase_edges(walk, child, place.restricting(), denials)
        return (("arg1_of", (("type", "be"), ("arg2", said), ("not", "yes"))),)
    if words == "of" and child.kind is Kind.NUMBER and child.first("det"):
        raise walk.unclear(child)  # "One of the four" is not 4.
    if threshold := _threshold(noun, child, words):
        return threshold
    if words in walk.classes["framing"] and words not in walk.classes["exceptions"]:
        raise walk.unclear(child)
    if words in walk.classes["framing"] or words == "than":
        # "All but Ann", and "a larger city than Kell", restrict their noun.
        walk.heeded.append(child)
        label = "compared" if words == "than" else concept_name(words)
        return tuple((label, part) for part in walk.conjoined(child, place.restricting()))
    if words in walk.classes["examples"]:
        # "The young, like the adults" and "people like this" give no examples.
        is_likeness = child.kind is Kind.WORD and (
            child.phrase("det") == "the" or child.tag[0] != "N"
        )
        label = "like" if words == "like" and (is_likeness or not noun.is_plural) else "include"
        return tuple((label, part) for part in walk.conjoined(child, place, alternatives=True))
    if noun.kind is Kind.NAME and child.kind is Kind.TIME and noun.mark != "MISC":
        raise walk.unclear(child)  # A date is seldom that of a place or a person.
    if noun.word in WEEKDAYS and not is_time(walk, child):
        raise walk.unclear(child)
    if noun.mark == "LOC" and words in ("in", "at") and is_narrowed(child, walk.classes):
        raise walk.unclear(child)  # "In Tolm, mainly in Kell" does not put Tolm in Kell.
    is_loose = words in ("for", "with", "to", "as") and child.kind is not Kind.NAME
    is_loose &= child.doubt > SURE / 2 or (words == "for" and is_time(walk, child))
    is_loose |= words == "as" and noun.mark == "MISC"  # "in Tides as Rex"
    if is_loose and noun.kind is Kind.NAME and not walk.asks:
        raise walk.unclear(child)  # Such a phrase seldom describes a name.
    if words == "with" and noun.kind in AMOUNTS:
        raise walk.unclear(child)
    denial = child.first("det")
    if words == "with" and denial and denial.word == "no":
        return (("without", walk.nominal(child, place.restricting(), (denial,))),)
    if words == "without" and child.kind is Kind.WORD and not child.first("conj"):
        lacked = walk.nominal(child, place.restricting())
        return (("arg1_of", (("type", "have"), ("arg2", lacked), ("not", "yes"))),)
    if words == "with" and child.kind is Kind.WORD and child.first("nmod"):
        had = walk.conjoined(child, place)
        if any(n.kind is Kind.QUANTITY or n.kind is Kind.NUMBER for n in child.all("nmod")):
            return tuple(("arg1_of", (("type", "have"), ("arg2", part))) for part in had)
    edges = phrase_edges(walk, child, place)
    if words == "of" and noun.kind is Kind.WORD and is_time(walk, noun):
        return tuple(("of" if label == "time" else label, target) for label, target in edges)
    if words == "from" and [label for label, _ in edges] == ["since"] and not is_person(noun):
        return (("time", edges[0][1]),)  # "A film from 1995" is no film since then.
    return edges


def _threshold(noun: Node, amount: Node, words: str) -> Edges:
    """ "An expense over $500" is a larger sum, or else costs one."""
    if words not in _THRESHOLDS or not is_money(amount) or noun.kind is not Kind.WORD:
        return ()
    assert amount.value is not None
    bound = ("compare", (("order", _THRESHOLDS[words]), ("than", (("value", amount.value),))))
    ways = ((("type", verb), ("arg2", (bound,))) for verb in ("be", "cost"))
    return (("arg1_of", tuple(("or", way) for way in ways)),)


def _appositive(walk: Walk, noun: Node, child: Node, place: Place) -> Edges:
    if child.is_clause:
        raise walk.unclear(child)
    if (
        child.kind is Kind.WORD
        and child.relation == "nmod:unmarked"
        and _is_rate(walk, noun, child)
    ):
        return (("per", (("name", walk.concept(child)),)),)
    earlier = [word for word in child.all("advmod") if word.word in walk.classes["earlier"]]
    is_past = earlier or is_dated_title(child, walk.sentence, walk.classes)
    if is_past and child.kind is Kind.WORD and not noun.is_plural:
        was = walk.nominal(child, place._replace(role="predicate", past=True), earlier)
        return (("arg1_of", (("type", "be"), ("arg2", was), ("tense", "past"))),)
    is_initials = walk.token_before(child) == "(" and child.kind is Kind.NAME
    # They are those of the last name in "the Kell Rovers of the Tolm League (TL)".
    is_initials &= " of the " not in noun.word or child.word[0] == noun.word[0]
    is_initials &= not has_more_initials(child, noun)
    is_other = (
        child.phrase("cc") == "or" or child.phrase("advmod") in walk.classes["naming_adverbs"]
    )
    if (
        (is_initials or is_other)
        and child.kind is Kind.NAME is noun.kind
        and not child.first("conj")
    ):
        return (("named", walk.name(child)),)
    if child.kind is Kind.TIME and noun.kind is not Kind.TIME:
        return phrase_edges(walk, child, place)
    if noun.kind is Kind.NAME and child.kind is Kind.NAME and not noun.is_plural:
        is_place = child.mark == "LOC" and not (
            is_post(child) or child.all("conj", "det", "cc", "advmod")
        )
        is_place &= len(noun.all("appos", "list")) == 1 or noun.mark == "LOC"
        is_place &= not cannot_lie_in(noun, child) and walk.token_before(child) != "and"
        if is_place and noun.mark != "PER" and not are_peers(noun.word, child.word):
            return (("in", walk.nominal(child, place)),)
        raise walk.unclear(child)
    if child.value is not None and child.kind is not Kind.NAME:
        if noun.kind is not Kind.WORD:
            raise walk.unclear(child)
        label = "number" if child.start == noun.end else "amount"  # "room 12"
        return tuple((label, part) for part in walk.conjoined(child, place))
    sizes = (n for n in child.all("nmod") if n.kind is Kind.QUANTITY and n.phrase("case") == "of")
    if noun.kind is Kind.NAME and any(sizes):
        raise walk.unclear(child)  # "They flew to Kell, a journey of 300 km."
    is_list = noun.is_plural or noun.kind is Kind.NUMBER
    if not is_list and sum(other.kind is Kind.NAME for other in noun.all("appos", "list")) > 1:
        raise walk.unclear(child)  # They are a list, and not names of one thing.
    if child.kind is Kind.WORD and child.tag[0] != "N" and not child.first("nmod", "det"):
        raise walk.unclear(child)
    if child.first("conj") and not is_list and noun.kind is not Kind.NAME:
        raise walk.unclear(child)  # It is the rest of a list, and no other description.
    if any(n.kind is Kind.NAME for n in child.all("conj")) and not is_list:
        raise walk.unclear(child)
    is_part = is_list and bool(child.first("conj") or not child.is_plural)
    is_part &= not (child.kind is Kind.WORD and noun.kind is Kind.NAME)
    is_word = child.start == noun.end and not child.children  # the metal tin
    role = "predicate" if child.kind is Kind.WORD and not (is_part or is_word) else ""
    parts = walk.conjoined(child, place._replace(role=role))
    return tuple(("include" if is_part else "same", part) for part in parts)


def _is_rate(walk: Walk, noun: Node, unit: Node) -> bool:
    """As in "25 days of leave a year" and "18 points a game"."""
    is_unit = is_time(walk, unit) or noun.first("nummod") is not None
    return is_unit and [child.word for child in unit.children] in (["a"], ["an"])


def relative(walk: Walk, noun: Node, clause: Node, place: Place) -> Edges:
    further = [other for other in clause.all("conj") if other.subject]
    edges = _relative(walk, noun, clause, place._replace(asserted=False), further)
    for other in further:
        if other.phrase("cc") == "or":
            raise walk.unclear(clause)
        edges += walk.optional(other, place, lambda n: relative(walk, noun, n, place))
    return edges


def _relative(walk: Walk, noun: Node, clause: Node, place: Place, further: list[Node]) -> Edges:
    words = sorted((n for n in clause.below() if n.relation != "punct"), key=lambda n: n.start)
    words = [n for n in words if n.start <= clause.start and n is not walk.asked]
    pronoun = next((n for n in words if n.tag in _RELATIVE_TAGS), None)
    pronoun = pronoun or next((n for n in words[:2] if n.word == "that"), None)
    if pronoun and pronoun is clause.subject:
        return (("arg1_of", walk.clause(clause, place, given=True, without=(*further, pronoun))),)
    if not clause.subject:
        if clause.relation == "conj" or pronoun:
            raise walk.unclear(clause)
        return _reduced(walk, noun, clause, place)
    if pronoun and _is_conjunction(walk, pronoun, noun, clause):
        return (("content", walk.clause(clause, place.restricting(), without=(*further, pronoun))),)
    if pronoun and pronoun.tag != "WRB" and pronoun.relation != "mark":
        walk.gaps.add(pronoun)
        return (("such", walk.clause(clause, place, without=further)),)
    stranded = [n for n in clause.all("obl", "compound:prt") if n.tag == "IN" and not n.children]
    if pronoun and pronoun.tag == "WRB":
        label = walk.classes["wh_roles"].get(pronoun.word)
    elif stranded:
        label = concept_name(stranded[0].word)
    elif is_time(walk, noun):
        label = "time"
    elif noun.word == "way":
        label = "manner"
    elif clause.is_verb and not clause.first("obj", "aux:pass", "xcomp", "ccomp"):
        label = "arg2"
    else:
        label = None
    if label is None or (clause.relation == "conj" and not pronoun):
        raise walk.unclear(clause)
    without = (*further, *stranded, *filter(None, [pronoun]))
    return (("such", walk.clause(clause, place, without=without, extra=((label, GAP),))),)


def _is_conjunction(walk: Walk, word: Node, noun: Node, clause: Node) -> bool:
    """As "that" is in "the theory that Orm founded Kell", where the clause lacks nothing."""
    if word.word != "that" or word not in clause.children or word.children:
        return False
    if word.relation == "obj":
        return bool(clause.all("obj")[1:])
    is_stranded = any(n.tag in ("IN", "TO") and not n.children for n in clause.all("obl"))
    is_setting = is_time(walk, noun) or noun.word in _SETTINGS
    return word.relation in ("obl:unmarked", "advmod") and not (is_setting or is_stranded)


def _reduced(walk: Walk, noun: Node, clause: Node, place: Place) -> Edges:
    """A participle is true of the noun. Any other clause is only its content: "a plan to go"."""
    marks = clause.phrase("mark")
    is_ranked = any(degree_of(walk, adjective) is not None for adjective in noun.all("amod"))
    if marks == "to" and is_ranked and place.past and not clause.subject:
        # The first woman to win did win.
        said = walk.clause(clause, place._replace(asserted=False), given=True)
        return (("arg1_of", (*said, ("tense", "past"))),)
    if marks or clause.subject or clause.tag not in ("VBN", "VBD", "VBG"):
        return (("content", walk.clause(clause, place.restricting(), given=not clause.subject)),)
    if clause.tag == "VBD" and not clause.first("obj"):
        clause = replace(clause, tag="VBN")  # "The forest lost in 1990" did not lose.
    if title := naming(walk, clause, place, modifier, is_plural=noun.is_plural):
        return title
    return (("arg1_of", walk.clause(clause, place._replace(asserted=False), given=True)),)
