"""States an embedding as a proof, in the flat notation of Hobbs and others (1993).

Each phrase is a thing, with its words as predicates, and each role relates two such things.
"""

from collections.abc import Iterator, Mapping

from nelsp.executive.answering.entailment.fits import Fit
from nelsp.executive.answering.entailment.phrases import Phrase
from nelsp.executive.results import types as results
from nelsp.executive.results.flat_proofs import Hypothesis, Problem, checked_proof
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Atom, Term
from nelsp.logic.vocabulary import concept_name

BY_WORDING = "The rest of the sentence does not take back what it says in the question's words."
_ASSUMPTION = "assumption"
_HOLDS = "holds"


def proof_of(
    question: Phrase, root: Phrase, fit: Fit, sentence: results.Sentence, conclusion: str
) -> results.Proof:
    things: dict[Phrase, Term] = {p: f.Symbol(f"w{n}") for n, p in enumerate(root.below(), 1)}
    partners = {asked: said for asked, said in fit.pairs if said in things}
    variables: dict[Phrase, Term] = {
        p: f.Variable(f"x{n}") for n, p in enumerate(question.below(), 1)
    }
    # A phrase that is matched as a run of words has no partner of its own.
    terms = {
        p: things[partners[p]] if p in partners else f.Symbol(f"u{v}") for p, v in variables.items()
    }
    stated = [*dict.fromkeys(_atoms(things))]
    holds = Atom(_HOLDS, (terms[question],))
    hypotheses = [Hypothesis(BY_WORDING, holds)]
    if lacking := [atom for atom in dict.fromkeys(_atoms(terms)) if atom not in stated]:
        used = [atom for atom in stated if {*atom.args} <= {*terms.values()}] or stated[:1]
        words = " ".join(fit.assumptions) or "The question says the same in another construction."
        hypotheses.append(Hypothesis(words, f.Implies(f.conjoin(used), f.And(tuple(lacking)))))
    body = f.And((*_atoms(variables), Atom(_HOLDS, (variables[question],))))
    goal = f.Exists(f.free_variables(body), body)
    by_variable = {variable: terms[phrase] for phrase, variable in variables.items()}
    instance = tuple(by_variable[variable] for variable in goal.variables)
    problem = Problem(f.And(tuple(stated)), tuple(hypotheses), goal, instance)
    return checked_proof(problem, sentence, conclusion, _ASSUMPTION)


def _atoms(terms: Mapping[Phrase, Term]) -> Iterator[Atom]:
    for phrase, term in terms.items():
        words = (phrase.word, *phrase.modifying_words, *["not"] * phrase.is_denied)
        yield from (Atom(concept_name(word), (term,)) for word in words)
        for link in phrase.links:
            yield Atom(concept_name(link.role), (term, terms[link.target]))
