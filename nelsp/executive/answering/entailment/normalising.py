"""Puts a dependency tree into normal form. No word of it is left out."""

from collections.abc import Sequence
from dataclasses import replace

from nelsp.executive.answering.entailment.mending import mend_bounds, mend_clause
from nelsp.executive.answering.entailment.modals import with_modal_verb
from nelsp.executive.answering.entailment.monotonicity import can_go
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    NAMELY,
    NEGATIONS,
    OBJECT,
    PREDICATE,
    RELATIVE,
    RIVAL,
    SECOND_OBJECT,
    SUBJECT,
    UNKNOWN,
    Link,
    Phrase,
    in_order,
    lemma_of,
)
from nelsp.executive.answering.entailment.recasting import recast
from nelsp.executive.answering.entailment.tenses import HELPERS, set_tense
from nelsp.language.composition import ellipsis
from nelsp.language.composition.agents import is_margin
from nelsp.language.composition.causatives import is_causative
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.gapping import without_gaps
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import MAX_DOUBT
from nelsp.language.model import english_model
from nelsp.language.syntax.sentence import Analysed
from nelsp.logic.objects import GIVING

MAX_TOKENS = 100
"""A longer question or sentence is not tried."""
_SUBJECTS = ("nsubj", "nsubj:pass")
_BEFORE_NOUN = ("amod", "compound", "nummod", "nmod:desc", "flat", "det:predet")
_MARKERS = ("case", "mark", "cc", "cc:preconj", "punct", "fixed", "det", "expl", "cop")
_OF_CLAUSE = (
    *(*_SUBJECTS, *HELPERS, "csubj", "ccomp", "xcomp", "advcl", "parataxis"),
    *("obl", "obl:unmarked", "advmod", "mark", "expl"),
)
_RELATIVES = ("which", "who", "whom", "that")
_NO_AGENTS = ("name", "title", "nickname", "chance", "accident", "mistake", "hand")
"""After a passive and "by", none of these is the agent."""
_LABELS = {"within": "in", "inside": "in", "upon": "on", "towards": "toward", "out of": "of"}
_LABELS |= {"amongst": "among", "'s": "of", "'": "of", "in order": "to", "in order to": "to"}
_LABELS |= {"on or before": "by", "rather than": RIVAL}
_LABELS |= {"because of": "because", "due to": "because", "owing to": "because"}


def is_whole(sentence: Analysed, root: Node) -> bool:
    """Not so in "Ann was born in Leeds and Bo in York", and with "respectively"."""
    has_gaps = without_gaps(sentence, root, english_model().classes)
    may_pair = ellipsis.may_pair_off(root, english_model().classes)
    return not (has_gaps or may_pair or any(map(ellipsis.is_pairing, root.below())))


def clause(
    node: Node,
    subjects: Sequence[Link] = (),
    first: Phrase | None = None,
    noun: Phrase | None = None,
) -> Phrase:
    """`subjects` serve if it has none of its own. `first` is the clause that it is joined to, and
    `noun` is what a relative pronoun in it stands for."""
    if (outer := node.first("nsubj:outer")) and any(
        m.start > outer.start for m in node.all("mark")[:1]
    ):
        return _equation(node, outer)
    node = with_modal_verb(node)
    mend_clause(node)
    is_nominal = not node.is_verb and (node.tag[0] != "J" or node.first("det", "case") is not None)
    words = ["be"] if is_nominal else [lemma_of(node), *node.phrase("compound:prt").split()]
    words += ["done"] * is_causative(node, english_model().classes)
    made = Phrase(node, " ".join(words), is_clause=True)
    set_tense(made, first)
    own = [child for child in node.children if not is_nominal or _is_of_clause(child, node)]
    role = "to" if _is_given_to(made) else OBJECT if made.is_passive else SUBJECT
    if subject := node.first(*_SUBJECTS):
        add_nominal(made, role, subject, noun)
    for link in () if subject else subjects:
        made.add(role, link.target, link.doubt, link.joined)
    shared = list(made.links)
    if is_nominal:
        label = _label(node, "case") or (ADVERB if node.word == "there" else PREDICATE)
        add_nominal(made, label, node, noun, without=own)
    for child in (child for child in own if child is not subject):
        _add_to_clause(made, child, shared, noun)
    return recast(made)


def _is_given_to(made: Phrase) -> bool:
    """As in "Ann was given a medal"."""
    return made.is_passive and made.word in GIVING and made.node.first("obj") is not None


def _equation(node: Node, subject: Node) -> Phrase:
    """ "The aim was to win" says what the aim was, and not that anyone won."""
    start = node.all("mark")[0].start
    outer = replace(node, children=[child for child in node.children if child.start < start])
    inner = replace(node, children=[child for child in node.children if child.start >= start])
    made = Phrase(replace(outer, tag="NN"), "be", is_clause=True)
    set_tense(made, None)
    add_nominal(made, SUBJECT, subject)
    for child in (child for child in outer.children if child is not subject):
        _add_to_clause(made, child, [], None)
    made.add(PREDICATE, clause(inner))
    return made


def _is_of_clause(child: Node, predicate: Node) -> bool:
    """As opposed to the noun after "be"."""
    if child.relation == "conj":
        return child.is_clause or child.subject is not None
    return child.relation in _OF_CLAUSE and not _says_of_first(child, predicate)


def _says_of_first(child: Node, noun: Node) -> bool:
    """The first to cross it did cross it."""
    is_infinitive = child.phrase("mark") == "to" and not child.subject
    return is_infinitive and any(n.word in ("first", "last", "only") for n in noun.all("amod"))


def _add_to_clause(made: Phrase, child: Node, subjects: list[Link], noun: Phrase | None) -> None:
    relation, label = child.relation, _label(child, "case")
    is_predicate = child.is_clause or child.tag[0] == "J"
    if relation in (*_MARKERS, *HELPERS, "compound:prt"):
        _add_strays(made, [child] if child.word in NEGATIONS else child.children)
    elif relation == "obj" and made.word == "fine" and (made.is_passive or made.node.first("iobj")):
        add_nominal(made, "by", child, noun)  # It says how much.
    elif relation == "obj":
        add_nominal(
            made,
            SECOND_OBJECT if made.is_passive and not _is_given_to(made) else OBJECT,
            child,
            noun,
        )
    elif relation == "iobj":
        add_nominal(made, OBJECT if made.word in ("call", "name", "fine") else "to", child, noun)
    elif relation.startswith(("obl", "nmod")) and not child.is_clause:
        is_time = child.kind is Kind.TIME
        is_agent = child.phrase("case") == "by" and made.is_passive and child.word not in _NO_AGENTS
        is_size = is_margin(child) and all(o.phrase("case") != "of" for o in child.all("nmod"))
        role = SUBJECT if is_agent and not (is_time or is_size) else label
        add_nominal(made, role or ("in" if is_time else "for"), child, noun)
    elif relation == "advmod":
        _add_adverb(made, child, noun)
    elif relation in ("xcomp", "ccomp") and not child.is_clause:
        add_nominal(made, label or COMPLEMENT, child, noun)
    elif relation in ("xcomp", "ccomp"):
        objects = [link for link in made.links if link.role == OBJECT]
        made.add(COMPLEMENT, clause(child, objects or subjects), child.doubt)
    elif relation == "advcl" and is_predicate:
        when = next((adverb.word for adverb in child.all("advmod") if adverb.word == "when"), "")
        role = _label(child, "mark") or when or "while"
        # In "was formed by joining two towns", it is not said who joined them.
        is_open = made.is_passive and role == "by"
        # Nor is it in "arrested a man selling drugs", whichever head the tree gives.
        follows = any(thing.extent()[1] == child.start for thing in made.node.all("obj"))
        is_open |= follows and child.tag == "VBG" and child.word != "using"
        doers = () if is_open else subjects
        made.add(role, clause(child, doers), child.doubt)
    elif relation == "conj" and is_predicate:
        word = _joining(made.node, is_of_clauses=True)
        made.joined.append(Link(word, clause(child, subjects, made), child.doubt))
    elif relation == "parataxis" and is_predicate:
        made.joined.append(Link(";", clause(child, subjects), child.doubt))
    else:
        made.add(UNKNOWN, nominal(child), child.doubt)


def _add_adverb(made: Phrase, adverb: Node, noun: Phrase | None) -> None:
    denials = (node.end for node in made.node.below() if node.word in NEGATIONS)
    if adverb.word == "only" and adverb.start in denials:
        _add_strays(made, [child for child in adverb.children if child.word not in NEGATIONS])
    elif adverb.word in NEGATIONS or (adverb.word == "when" and made.node.relation == "advcl"):
        _add_strays(made, [child for child in adverb.children if child.word != "only"])
    elif noun and adverb.word in ("where", "when"):
        made.add("in", noun)
    else:
        # In "leads directly to ruin", the phrase is the verb's.
        phrases = adverb.all("obl", "nmod") if adverb.word.endswith("ly") else []
        for phrase in phrases:
            _add_to_clause(made, phrase, [], noun)
        made.add(ADVERB, nominal(adverb, phrases), adverb.doubt)


def _add_strays(head: Phrase, nodes: Sequence[Node]) -> None:
    """What a wrong tree has under a function word must not get lost: it may be "not"."""
    for node in (node for node in nodes if node.relation not in ("fixed", "punct")):
        head.add(UNKNOWN, nominal(node), node.doubt)


def _label(node: Node, relation: str) -> str:
    label = node.phrase(relation)
    is_reason = english_model().classes["long_prepositions"].get(label) == "because"
    return "because" if is_reason else _LABELS.get(label, label)


def _joining(first: Node, *, is_of_clauses: bool = False) -> str:
    members = (node for node in first.below() if node.relation == "conj" and node is not first)
    words = {member.phrase("cc") for member in members if _is_member(member, first)} - {""}
    adding = {"and", "&", "as well as", *("but", "yet", "while", "whereas") * is_of_clauses}
    return "and" if words <= adding else "or"


def _is_member(member: Node, first: Node) -> bool:
    return any(child is member or _is_member(member, child) for child in first.all("conj"))


def add_nominal(
    head: Phrase, role: str, node: Node, noun: Phrase | None = None, without: Sequence[Node] = ()
) -> None:
    """Each member of a list gets the role."""
    doubt = 0.0 if node is head.node else node.doubt
    if noun and node.word in _RELATIVES:
        head.add(role, noun, doubt)
        return
    members = [member for member in node.all("conj") if member not in without]
    for member in members:
        members += member.all("conj")
    joined = _joining(node) if members else ""
    if excluded := _excluded(head, members):
        members = members[: -len(excluded)]
        joined = "and" if all(m.phrase("cc") in ("", "and") for m in members) else "or"
        joined *= bool(members)
    is_denied = any(member.phrase("cc") == "nor" for member in members)
    head.add(role, first := nominal(node, without, noun), doubt, joined)
    first.determiner = "no" if is_denied else first.determiner
    for member in members:
        own, other = _label(member, "case") or role, nominal(member)
        marks = [word.word for word in member.all("advmod", "cc")]
        if not {*marks}.isdisjoint((*NEGATIONS, "rather")):
            is_rival = (
                marks in (["rather"], ["not"]) and not head.is_denied and member is members[-1]
            )
            own = RIVAL if is_rival else UNKNOWN
            other.modifiers = [n for n in other.modifiers if not (is_rival and n.word == "not")]
        own = UNKNOWN if head.is_denied and member.phrase("cc") == "but" else own
        # "No cars and buses" denies both.
        other.determiner = other.determiner or "no" * (node.phrase("det") in ("no", "neither"))
        other.determiner = "no" if is_denied else other.determiner
        # "A former judge and author" may be neither now.
        other.modifiers += (
            () if other.determiner else (n for n in node.all("amod") if not can_go(n))
        )
        # "Her sponsor and mentor" is her mentor.
        if not (other.determiner or member.first("nmod:poss") or other.is_name or other.modifiers):
            for owner in node.all("nmod:poss") if member.tag == node.tag else ():
                other.add("of", nominal(owner), owner.doubt)
        is_agent = own == "by" and role == SUBJECT
        head.add(role if is_agent else own, other, max(doubt, member.doubt), joined)
    for member in excluded:
        other = nominal(member, member.all("advmod"))
        head.add(RIVAL, other, max(doubt, member.doubt))


def _excluded(head: Phrase, members: list[Node]) -> list[Node]:
    """The last members of "tuition and fees, but not books or parking"."""
    starts = (
        n for n, m in enumerate(members) if (m.phrase("cc"), m.phrase("advmod")) == ("but", "not")
    )
    last = members[next(starts, len(members)) :]
    is_plain = all(m.phrase("cc") in ("", "or") and not m.first("advmod") for m in last[1:])
    return last if is_plain and not head.is_denied else []


def nominal(node: Node, without: Sequence[Node] = (), noun: Phrase | None = None) -> Phrase:
    word = " ".join((lemma_of(node), *(part.word for part in node.all("fixed"))))
    mend_bounds(node)
    made = Phrase(node, word, determiner=node.phrase("det").replace("whose", ""))
    for child in (child for child in node.children if child not in without):
        if child.word == "whose":
            made.add("of", noun or nominal(child), child.doubt)
        elif child.relation in _MARKERS:
            _add_strays(made, child.children)
        elif child.relation != "conj":
            _add_to_noun(made, child, noun)
    return made


def _add_to_noun(made: Phrase, child: Node, noun: Phrase | None) -> None:
    relation, is_later, itself = child.relation, child.start > made.node.start, [Link("", made)]
    is_reduced = relation == "acl" and not (child.subject or child.first("mark"))
    is_reduced |= relation == "amod" and is_later and child.first("obl") is not None
    if is_reduced or _says_of_first(child, made.node):
        made.add(RELATIVE, clause(child, itself), child.doubt)
    elif relation in _BEFORE_NOUN or (relation == "advmod" and not is_later):
        made.modifiers += in_order(child)
    elif relation == "nmod:poss":
        made.add("of", nominal(child), child.doubt)
    elif relation.startswith(("nmod", "obl")):
        add_nominal(made, _label(child, "case") or UNKNOWN, child, noun)
    elif relation == "appos" and child.first("conj"):
        add_nominal(made, NAMELY, child)
    elif relation == "appos" and _is_same(child, made.node):
        made.same.append(other := nominal(child))
        other.same.append(made)
    elif relation == "acl:relcl":
        made.add(RELATIVE, _relative(child, made), child.doubt)
    elif relation == "acl":
        made.add(_label(child, "mark") or UNKNOWN, clause(child, itself), child.doubt)
    else:
        made.add(UNKNOWN, nominal(child), child.doubt)


def _is_same(appositive: Node, noun: Node) -> bool:
    """Not so if it may be the next of a list, or may go with a noun in between."""
    is_listed = appositive.kind is noun.kind and noun.first("conj") is not None
    has_rival = any(phrase.start < appositive.start for phrase in noun.all("nmod"))
    return not (is_listed or (has_rival and appositive.doubt > MAX_DOUBT))


def _relative(node: Node, noun: Phrase) -> Phrase:
    """With no relative pronoun, the noun is the object: "the book Ann wrote"."""
    made = clause(node, noun=noun)
    is_used = any(
        noun in phrase.all(*(link.role for link in phrase.links)) for phrase in made.below()
    )
    if not (is_used or made.all(OBJECT, COMPLEMENT)):
        made.add(OBJECT, noun)
    return made
