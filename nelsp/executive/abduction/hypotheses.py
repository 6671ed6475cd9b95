"""What must be assumed for a sentence to answer a question, in logic and in words.

Both are put in the flat notation of Hobbs and others (1993). Each word is a thing, with its lemma
as a predicate, and each role is a relation between two such things.
"""

from collections.abc import Iterator
from itertools import groupby

from nelsp.executive.abduction.alignment import Alignment
from nelsp.executive.abduction.costs import Phrase
from nelsp.executive.abduction.graphs import Graph, Role
from nelsp.executive.results.flat_proofs import Hypothesis, Problem
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Atom, Term
from nelsp.logic.vocabulary import concept_name

_HOLDS = "holds"


def problem_for(alignment: Alignment, answer: Phrase | None = None) -> Problem:
    question, sentence = alignment.question, alignment.passage.graph
    asked, pairs = question.graph, dict(alignment.pairs)
    things: dict[int, Term] = {n: f.Symbol(f"w{n + 1}") for n in range(len(sentence.words))}
    if answer and question.slot is not None:
        things[answer.head], pairs[question.slot] = f.Constant(answer.text), answer.head
        verb = sentence.verb_above(answer.head)
        is_spare = sentence.words[verb].is_verb and verb not in pairs.values()
        if question.verb is not None and is_spare and sentence.words[verb].is_content:
            pairs.setdefault(question.verb, verb)
    said = [n for n in range(len(asked.words)) if question.weights[n]]
    variables = {n: f.Variable(f"x{n + 1}") for n in sorted({*said, *pairs})}
    terms = {n: things[pairs[n]] if n in pairs else f.Symbol(f"u{n + 1}") for n in variables}
    content = [n for n, word in enumerate(sentence.words) if word.is_content or n in pairs.values()]
    stated = [_noun(sentence, n, things[n]) for n in content]
    stated += _roles(sentence, {n: things[n] for n in content})

    # One spelling is one word, whichever lemma its tags gave it.
    spelled = (n for n, m in pairs.items() if asked.words[n].text == sentence.words[m].text)
    stated += (_noun(asked, n, terms[n]) for n in spelled)

    found: list[Hypothesis] = []
    for n in (n for n in said if n in pairs and _noun(asked, n, terms[n]) not in stated):
        words = _sameness(alignment, n, pairs[n], answer)
        rule = f.Implies(_noun(sentence, pairs[n], terms[n]), _noun(asked, n, terms[n]))
        found.append(Hypothesis(words, rule))
    found += _silences(alignment, [n for n in said if n not in pairs], terms)
    stated += (Atom("same", (term, term)) for term in dict.fromkeys(terms.values()))
    if loose := [atom for atom in _roles(asked, terms) if atom not in stated]:
        found.append(Hypothesis(_looseness(alignment, pairs, answer), f.conjoin(loose)))
    main = question.slot if answer else question.verb
    main = main if main in variables else said[0]
    assert main is not None
    holds = Atom(_HOLDS, (terms[main],))
    if alignment.frame is not None:
        word = sentence.words[alignment.frame].text
        found.append(Hypothesis(f"it is a fact, though the sentence has '{word}'", holds))
    elif found:
        stated.append(holds)
    else:
        found.append(Hypothesis("the sentence states this, though it was not read so", holds))
    body = (
        *(_noun(asked, n, variables[n]) for n in said),
        *_roles(asked, dict(variables)),
        Atom(_HOLDS, (variables[main],)),
    )
    goal = f.Exists(tuple(variables.values()), f.And(body))
    return Problem(f.And(tuple(dict.fromkeys(stated))), tuple(found), goal, tuple(terms.values()))


def _noun(graph: Graph, word: int, term: Term) -> Atom:
    return Atom(concept_name(graph.words[word].lemma), (term,))


def _roles(graph: Graph, terms: dict[int, Term]) -> list[Atom]:
    links = [*graph.links, *((b, role, a) for a, role, b in graph.links if role is Role.SAME)]
    atoms = (
        Atom(role.name.lower(), (terms[head], terms[word]))
        for head, role, word in links
        if head in terms and word in terms
    )
    return list(dict.fromkeys(atoms))


def _sameness(alignment: Alignment, asked: int, stated: int, answer: Phrase | None) -> str:
    question, sentence = alignment.question, alignment.passage.graph
    ours, theirs = _with_particle(question.graph, asked), _with_particle(sentence, stated)
    is_description = question.graph.words[asked].is_name and sentence.words[stated].tag == "NN"
    if answer and asked == question.slot:
        return f"'{answer.text}' is the '{ours}' that is asked for"
    if sentence.words[stated].tag.startswith("PRP") or is_description:
        return f"'{theirs}' refers to '{question.graph.source(*question.graph.chunk(asked))}'"
    return f"'{theirs}' here means '{ours}'"


def _with_particle(graph: Graph, word: int) -> str:
    return " ".join(graph.words[n].text for n in (word, *graph.under(word, "compound:prt")))


def _silences(
    alignment: Alignment, lacking: list[int], terms: dict[int, Term]
) -> Iterator[Hypothesis]:
    """One for each run of words that the sentence lacks."""
    asked, weights = alignment.question.graph, alignment.question.weights
    said = [n for n in range(len(asked.words)) if weights[n]]
    for (is_lacking, is_earlier), members in groupby(
        said, lambda n: (n in lacking, alignment.in_context[n])
    ):
        if is_lacking and (run := list(members)):
            text = asked.source(run[0], run[-1] + 1)
            words = f"'{text}' holds too, though the sentence does not say so"
            words = f"the sentence goes on about '{text}'" if is_earlier else words
            yield Hypothesis(words, f.conjoin(_noun(asked, n, terms[n]) for n in run))


def _looseness(alignment: Alignment, pairs: dict[int, int], answer: Phrase | None) -> str:
    question, roles = alignment.question, alignment.passage.graph.roles
    for head, role, word in question.graph.links if answer else ():
        is_kept = head in pairs and word in pairs and roles[pairs[head], pairs[word]] == role
        if answer and question.slot in (head, word) and not is_kept:
            return f"'{answer.text}' has the role that is asked about"
    return "the words are related as they are in the question"
