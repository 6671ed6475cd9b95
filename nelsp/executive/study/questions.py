"""Works out what a question is about, and what would answer it."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from nelsp.errors import InputError
from nelsp.executive.abduction.graphs import graph_of
from nelsp.executive.abduction.questions import Question, question_of
from nelsp.executive.answering.choices import split_options
from nelsp.executive.results.types import Answer
from nelsp.executive.study.crawler import Crawler
from nelsp.executive.study.cues import concept_of
from nelsp.executive.study.subjects import subjects_in
from nelsp.executive.study.terms import Term, concepts_in, names_in, titles_in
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
    asked: Question | None = None
    """Its graph, which it has even if it does not parse."""


def needs(crawler: Crawler, question: str, answer: Answer) -> Needs:
    question, options = split_options(question)
    parse = crawler.parse_question(question)
    offered = [
        Term(name, True)
        for option in options.values()
        for name in titles_in(f"or {option}", crawler.is_title)
    ]
    asked = question_of(graph) if (graph := graph_of(question)) else None
    titled = subjects_in(crawler, graph) if graph else []
    names = [term.text for term in titled if term.is_name]
    if parse is None:
        return Needs(tuple(titled), kinds=_focus(asked), asked=asked)
    spelled = " ".join(names).casefold()
    names += [name for name in names_in(parse.form) if name.casefold() not in spelled]
    words = [word for word in parse.words if word.category in WORD_CATEGORIES]
    concepts = [c for c in concepts_in(parse.form) if any(word.meaning == c for word in words)]
    nouns = [str(w.meaning) for w in words if w.category.startswith("N[") and w.meaning in concepts]
    subjects = [Term(name, True) for name in names] or [_noun(noun) for noun in nouns[:1]]
    subjects += [] if names or not (asked and asked.slot is not None) else titled
    others = [noun for noun in nouns if _noun(noun) not in subjects]
    rest = [concept for concept in concepts if _noun(concept) not in subjects]
    relations = [concept for concept in rest if concept not in crawler.vocabulary.kinds]
    goal_names, goal_concepts = _open_goals(answer)
    subjects += [Term(name, True) for name in goal_names if not any(name in n for n in names)]
    extra = [c for c in goal_concepts if c not in concepts and not crawler.is_built_in(c)]
    gaps = (node for node in parse.form.nodes() if node.concept("det") == "which")
    ranges = any(node.has("top", "bottom", "count") for node in parse.form.nodes())
    is_single = asked is not None and asked.sort in ("person", "place", "time")
    return Needs(
        tuple(dict.fromkeys(subjects)),
        (*(_noun(noun) for noun in others if not crawler.is_built_in(noun)), *offered),
        tuple((relations or rest) + extra),
        tuple(_noun(kind).text for node in gaps if (kind := node.concept())) or _focus(asked),
        len(relations),
        ranges or any(word.category == "N[pl]" for word in words) or not (nouns or is_single),
        asked,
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


def _focus(asked: Question | None) -> tuple[str, ...]:
    """The noun after "which" or "what kind of"."""
    if asked is None or asked.focus is None or (asked.sort != "kind" and asked.focus != asked.slot):
        return ()
    return () if asked.sort in ("time", "count") else (asked.graph.words[asked.focus].lemma,)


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
