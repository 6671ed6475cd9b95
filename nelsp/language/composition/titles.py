"""Mends the trees of names with a title before them: "poet and painter Ann Lee"."""

import re
from dataclasses import replace
from itertools import pairwise

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import SURE, Node, heads_in
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import kind_of

YEAR = re.compile(r"1\d{3}|20\d\d")
_TITLES = ("compound", "nmod:desc")
PARTIES = frozenset(
    """tenant landlord lessee lessor client customer buyer purchaser seller vendor supplier employer
    employee contractor consultant licensee licensor lender borrower company""".split()  # noqa: SIM905
)
"""A contract writes these nouns with a capital."""


def attach_titles(root: Node) -> None:
    for node in list(root.below()):
        _one_subject(node)
        _party_as_noun(node)
        for name in (name for name in node.all("flat") if name.first("cc")):
            name.relation, name.doubt = "conj", 0.0
        for child in list(node.children):
            _name_after_titles(node, child)
    ends = {node.end: node for node in root.below()}
    for name in [node for node in root.below() if node.kind is Kind.NAME]:
        if (title := ends.get(name.start)) and name.mark in ("PER", "") and is_bare_person(title):
            _join(root, title, name)
        elif title and title.tag == "NNS" and (other := _next_in_pair(name, ends)):
            _join_pair(root, title, name, other)
        elif title and title.kind is Kind.WORD and title.tag[0] == "N":
            _after_description(root, title, name)
    for node in root.below():
        for name in node.all("appos"):
            # Nothing else can be meant in "the region Tolm".
            is_close = name.kind is Kind.NAME and node.kind is Kind.WORD and name.start == node.end
            name.doubt *= not is_close
        for title in node.all(*_TITLES) if node.kind is Kind.NAME else ():
            if not node.first("case") and (case := title.first("case")) and case.tag != "POS":
                title.children.remove(case)
                node.children.insert(0, case)
            title.doubt *= title.kind is not Kind.WORD or title.extent()[1] != node.start
    for name in root.all("nmod") if root.first("cop") else ():
        # The doubt is about which word heads the phrase, as it has only one place.
        name.doubt *= not (name.first("nmod:desc") and name.extent()[0] == root.end)


def drop_honours(root: Node, classes: WordClasses) -> None:
    """The letters after "Ann Lee, CBE" name no other thing."""
    for name in (node for node in root.below() if node.kind is Kind.NAME and node.mark != "LOC"):
        name.children = [
            child
            for child in name.children
            if child.start < name.start
            or not all(n.word in classes["honours"] for n in child.below())
        ]


def is_person(noun: Node) -> bool:
    return kind_of(tagged(noun.word, noun.tag).concept) == "person"


def is_post(name: Node) -> bool:
    """As the name "Count of Kell" is."""
    return " of " in name.word and kind_of(name.word.split()[0]) == "person"


def has_more_initials(initials: Node, name: Node) -> bool:
    """As in "the Ranking by Academic Performance (RAP)", where they are those of a longer name."""
    own = "".join(word[0] for word in name.word.split())
    return len(own) > 1 and initials.word.endswith(own) and initials.word != own


def is_bare_person(noun: Node) -> bool:
    """Such a noun is a title or a predicate, as it cannot stand for a thing by itself."""
    is_bare = noun.kind is Kind.WORD and noun.tag == "NN" and not noun.first("det", "nmod:poss")
    is_agent = kind_of(noun.word) is None and noun.word.endswith(("er", "ist", "ian"))
    return is_bare and (is_agent or is_person(noun))


def _join(root: Node, title: Node, name: Node) -> None:
    """The name becomes the head of both, in the better attested of their two places."""
    heads = {child: node for node in root.below() for child in node.children}
    if root in (title, name) or title.is_clause or name.is_clause or name.relation == "nmod:poss":
        return
    if heads[title] is name or title.relation in (*_TITLES, "xcomp", "appos"):
        return
    if title.relation == "conj" and heads[title].relation in _TITLES:
        return
    if heads[name] is title and name.relation == "appos":
        return
    is_marked = title.first("case", "cc") is not None or name in title.below()
    is_surer = title.doubt < name.doubt and not name.first("case", "cc")
    heads[title].children.remove(title)
    if (is_marked or is_surer) and title not in name.below() and heads[title] not in name.below():
        heads[name].children.remove(name)
        heads[title].children = sorted((*heads[title].children, name), key=lambda n: n.start)
        name.relation, name.doubt = title.relation, title.doubt
    moved = [c for c in title.children if c.relation in ("case", "cc") or c.start > name.start]
    title.children = [child for child in title.children if child not in moved]
    name.children = sorted((*moved, title, *name.children), key=lambda child: child.start)
    title.relation = "nmod:desc"


def _party_as_noun(party: Node) -> None:
    """In "the Client, Dorn Ltd", the first word says what Dorn Ltd is."""
    name = party.first("appos") if party.kind is Kind.NAME and party.word in PARTIES else None
    if name and name.kind is Kind.NAME and name.start == party.end + 1 and party.first("det"):
        party.kind, party.value, party.mark, party.tag, name.doubt = Kind.WORD, None, "", "NN", 0.0


def _next_in_pair(name: Node, ends: dict[int, Node]) -> Node | None:
    word = ends.get(name.end + 1)
    others = (n for n in ends.values() if n.start == name.end + 1 and n.kind is Kind.NAME)
    return next(others, None) if word and word.word == "and" and name.mark == "PER" else None


def _join_pair(root: Node, title: Node, first: Node, second: Node) -> None:
    """In "by sisters Ana and Lidia Petrov", the two names stand where the noun does."""
    heads = heads_in(root)
    is_apart = heads.get(first) is heads.get(title) and second in first.all("conj")
    if is_apart and is_person(title) and title.relation == first.relation and not title.is_clause:
        heads[title].children.remove(title)
        for case in title.all("case"):
            case.move(title, first, "case")
        for case in first.all("case"):
            case.doubt = 0.0
        first.children = sorted((title, *first.children), key=lambda child: child.start)
        first.doubt, title.relation, title.doubt = title.doubt, "nmod:desc", 0.0


def _after_description(root: Node, noun: Node, name: Node) -> None:
    """In "by the miner Ann Lee" and "its rival Dorn", the name is in apposition to the noun."""
    is_definite = noun.phrase("det") == "the" or noun.first("nmod:poss") is not None
    if root in (noun, name) or not is_definite or noun.is_clause or name.is_clause:
        return
    heads = heads_in(root)
    start = min(child.extent()[0] for child in noun.all("det", "nmod:poss"))
    before = [c for c in name.children if c.end <= start and c.relation in ("case", "cc")]
    if not (before or heads[noun] is name) or noun.first("case") or name.relation == "nmod:poss":
        return
    for word in before:
        word.move(name, noun, word.relation)
    if heads[name] is noun:
        return
    if name not in noun.below():
        noun.move(heads[noun], heads[name], name.relation, name.doubt)
    name.move(heads[name], noun, "appos")


def _one_subject(clause: Node) -> None:
    """A noun that stands straight before a name is its title, and no second subject."""
    for title, name in pairwise(clause.all("nsubj", "nsubj:pass")):
        is_title = title.kind is Kind.WORD and title.tag[0] == "N" and name.kind is Kind.NAME
        noun = next((n for n in title.below() if n.end == name.start and n is not title), None)
        if is_title and noun and noun.first("det") and noun.kind is Kind.WORD and is_person(noun):
            name.move(clause, noun, "appos")  # "A test by the chemist Ann Lee showed"
        elif is_title and title.extent()[1] == name.extent()[0]:
            clause.children.remove(title)
            name.children.insert(0, title)
            title.relation = "nmod:desc"


def _name_after_titles(head: Node, first: Node) -> None:
    """ "Poet and painter Ann Lee" is one person."""
    if (
        first.kind is not Kind.WORD
        or first.tag not in ("NN", "NNP")
        or first.first("det", "nmod:poss", "cop")
    ):
        return
    if first.relation in _TITLES or not (others := first.all("conj")):
        return
    last = others[-1]
    if last.kind is Kind.NAME and (title := last.first(*_TITLES)) and title.kind is Kind.WORD:
        name, owner = last, first
        name.children.remove(title)
        title.children += name.all("cc")
        name.children = [child for child in name.children if child.relation != "cc"]
        title.relation = "conj"
        first.children.append(title)
    else:
        pairs = ((node, child) for node in (first, last) for child in node.children)
        found = next(
            ((n, c) for n, c in pairs if c.kind is Kind.NAME and c.start == last.end), None
        )
        if found is None or last.kind is not Kind.WORD:
            return
        owner, name = found
    owner.children.remove(name)
    moved = [c for c in first.children if c.relation == "case" or c.start > name.start]
    first.children = [child for child in first.children if child not in moved]
    name.children = sorted((*moved, first, *name.children), key=lambda child: child.start)
    name.relation, name.doubt, first.relation, first.doubt = (
        first.relation,
        first.doubt,
        "nmod:desc",
        0,
    )
    head.children[head.children.index(first)] = name


def is_dated_title(title: Node, sentence: Analysed, classes: WordClasses) -> bool:
    """ "President Lincoln signed it in 1863" does not say that he is the president.

    Nor does "In 1990 Ann, the mayor of Kell, opened it" say that she is the mayor.
    """
    is_post = title.relation == "appos" and title.first("nmod", "nmod:poss") is not None
    is_title = title.relation in (*_TITLES, "flat")
    if title.word not in classes["titles"] or not (
        is_title or (is_post and title.word != "founder")
    ):
        return False
    lower, tags = sentence.lower, sentence.analysis.tags
    has_year = any(word == "in" and YEAR.fullmatch(year) for word, year in pairwise(lower))
    return has_year and "VBD" in tags and "VBZ" not in tags and not sentence.text.endswith("?")


def name_over_post(noun: Node, sentence: Analysed, classes: WordClasses) -> None:
    """Turns "the mayor of Kell, Ann Lee" round, where the post is only that of its time."""
    name = noun.first("appos")
    if not (name and name.kind is Kind.NAME and noun.tag == "NN") or noun.is_clause:
        return
    outer = [*noun.all("case", "cc", "conj"), *name.children]
    own = [child for child in noun.children if child not in outer and child is not name]
    post = replace(noun, relation="appos", doubt=name.doubt, children=own)
    if is_dated_title(post, sentence, classes):
        noun.take_words(name)
        noun.children = sorted((*outer, post), key=lambda child: child.start)


def name_first(noun: Node) -> Node:
    """ "Dorn's founder, Ann Lee" as "Ann Lee, Dorn's founder". No denial then covers the post."""
    name = noun.first("appos")
    is_known = noun.phrase("det") == "the" or noun.first("nmod:poss") is not None
    if not (name and name.kind is Kind.NAME and noun.kind is Kind.WORD and is_known):
        return noun
    later = (child for child in noun.children if child.start > name.start)
    is_plain = noun.tag == "NN" and not (any(later) or noun.first("conj") or name.first("conj"))
    if not (is_plain and name.doubt < SURE and name.mark in ("PER", "ORG")):
        return noun
    own = [child for child in noun.children if child is not name]
    post = replace(noun, relation="appos", doubt=name.doubt, children=own)
    return replace(name, relation=noun.relation, doubt=noun.doubt, children=[post, *name.children])
