"""Works out what a question is about, and what would answer it."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from nelsp.errors import InputError
from nelsp.executive.answering.choices import split_options
from nelsp.executive.results.types import Answer
from nelsp.executive.study.crawler import Crawler
from nelsp.executive.study.cues import concept_of
from nelsp.executive.study.terms import Term, concepts_in, names_in, titles_in
from nelsp.language.parsing.parser import Parse
from nelsp.language.words.morphology import WORD_CATEGORIES
from nelsp.logic import formulas as f
from nelsp.logic.syntax import parse_logic

_BEARERS = 3


@dataclass(frozen=True)
class Needs:
    subjects: tuple[Term, ...]
    """The things whose articles may hold the answer."""
    words: tuple[Term, ...] = ()
    """The question's other nouns and the names in its options, which may need defining."""
    cues: tuple[str, ...] = ()
    """A useful sentence mentions one of these concepts."""
    kinds: tuple[str, ...] = ()
    """The nouns for what is asked for: "state" in "Which states border Ohio?"."""
    relations: int = 0
    """The number of relations in the question, which bounds the hops to its answer."""
    wants_all: bool = False
    """Whether the question needs all its values, as a list, count or superlative does."""


def needs(crawler: Crawler, question: str, answer: Answer) -> Needs:
    question, options = split_options(question)
    parse = crawler.parse_question(question)
    offered = [
        Term(name, True)
        for option in options.values()
        for name in titles_in(f"or {option}", crawler.is_title)
    ]
    names = _names(crawler, question, parse)
    if parse is None:
        return Needs(tuple(Term(name, True) for name in names))
    words = [word for word in parse.words if word.category in WORD_CATEGORIES]
    concepts = [c for c in concepts_in(parse.form) if any(word.meaning == c for word in words)]
    nouns = [str(w.meaning) for w in words if w.category.startswith("N[") and w.meaning in concepts]
    subjects = [Term(name, True) for name in names] or [_noun(noun) for noun in nouns[:1]]
    others = [noun for noun in nouns if _noun(noun) not in subjects]
    rest = [concept for concept in concepts if _noun(concept) not in subjects]
    relations = [concept for concept in rest if concept not in crawler.vocabulary.kinds]
    goal_names, goal_concepts = _open_goals(answer)
    subjects += [Term(name, True) for name in goal_names if not any(name in n for n in names)]
    extra = [c for c in goal_concepts if c not in concepts and not crawler.is_built_in(c)]
    asked = (node for node in parse.form.nodes() if node.concept("det") == "which")
    ranges = any(node.has("top", "bottom", "count") for node in parse.form.nodes())
    return Needs(
        tuple(dict.fromkeys(subjects)),
        (*(_noun(noun) for noun in others if not crawler.is_built_in(noun)), *offered),
        tuple((relations or rest) + extra),
        tuple(_noun(kind).text for node in asked if (kind := node.concept())),
        len(relations),
        ranges or not nouns or any(word.category == "N[pl]" for word in words),
    )


def related_terms(crawler: Crawler, subject: Term, statements: int) -> list[Term]:
    """The kinds and names that the first `statements` about the subject mention."""
    found = []
    with crawler.sessions.open(write=False) as corpus:
        memory = corpus.memory
        bearers = memory.names.with_name(subject.text) if subject.is_name else []
        for entity in bearers[:_BEARERS]:
            numbers = islice(memory.theory.about.get(entity, ()), statements)
            for part in (p for n in numbers for p in f.conjuncts(memory.theory.formulas[n])):
                match part:
                    case f.Atom(_, (first,)) if first == entity:
                        found += [] if crawler.is_built_in(c := concept_of(part)) else [_noun(c)]
                    case f.Atom(_, (first, f.Entity() as other)) if first == entity:
                        if (
                            isinstance(name := memory.names.spelled(other), f.Constant)
                            and other.named
                        ):
                            found.append(Term(name.name, True))
    return list(dict.fromkeys(found))


def _names(crawler: Crawler, question: str, parse: Parse | None) -> list[str]:
    def is_proper(name: str) -> bool:
        """Whether it is a title that its own article never writes in lower case."""
        return any(
            sense.name in sense.text and sense.name.lower() not in sense.text
            for sense in crawler.senses(Term(name, True))[:1]
        )

    if question[1:].islower():
        return titles_in(question, is_proper, any_case=True)
    titles = titles_in(question, crawler.is_title)
    parsed = names_in(parse.form) if parse else []
    return titles + [name for name in parsed if not any(name in title for title in titles)]


def _open_goals(answer: Answer) -> tuple[list[str], list[str]]:
    """The names and the concepts in what the reasoner could not prove."""
    names, concepts = list[str](), list[str]()
    for goal in answer.missing:
        if goal.kind == "goal":
            names += goal.names
            with suppress(InputError):
                formula = parse_logic(goal.text)
                if isinstance(formula, f.Atom) and len(formula.args) == 1:
                    concepts.append(concept_of(formula))
    return names, concepts


def _noun(concept: str) -> Term:
    return Term(concept.replace("_", " "), False)
