"""Says first-order facts and rules in English."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product

from nelsp.errors import InputError, NotUnderstood
from nelsp.language.generation.realising import sentence_for
from nelsp.language.meanings import Edges, Meaning
from nelsp.language.model import english_model
from nelsp.language.parsing.scoping import to_form
from nelsp.language.words.dictionary import inflections
from nelsp.language.words.morphology import analyses
from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.theory_files import SHIPPED, read_theory
from nelsp.logic.vocabulary import Scale, Vocabulary, signature_of, split_predicate
from nelsp.translators.plain import to_first_order

_LETTERS = "XYZWVU"
_MAX_LITERALS, _MAX_TRIES = 8, 16
_STAND_IN = re.compile(r"\bXq([a-z])\b")
_BE = ("type", "be")


def in_english(formula: f.Expression) -> str | None:
    """One sentence that says just this, or None. Things must be given as constants, by name.

    The sentence is one that nelsp reads back as the formula, but for the names, which are put in
    as they are.
    """
    parts = list(f.walk(formula))
    names = list(dict.fromkeys(part for part in parts if isinstance(part, f.Constant)))
    if sum(isinstance(part, f.Atom | f.Compare) for part in parts) > _MAX_LITERALS or names[26:]:
        return None
    stand_ins = {name: f.Constant(f"Xq{chr(97 + n)}") for n, name in enumerate(names)}
    if (pattern := _pattern(f.substitute(formula, stand_ins))) is None:
        return None
    text = _STAND_IN.sub(lambda match: names[ord(match[1]) - 97].name, pattern)
    return text[0].upper() + text[1:] if text.startswith(("the ", "some ")) else text


@lru_cache(maxsize=4096)
def _pattern(formula: f.Expression) -> str | None:
    ranks = bool(f.parts_of(formula, f.Extreme))
    vocabulary = _scales() if ranks else Vocabulary()
    for meaning, said, checked in islice(_candidates(formula), _MAX_TRIES):
        try:
            if _normal(to_first_order(to_form(meaning), vocabulary)) == _normal(checked):
                return sentence_for(to_form(said), english_model())
        except (InputError, NotUnderstood):
            continue
    return None


def _candidates(formula: f.Expression) -> Iterator[tuple[Edges, Edges, f.Expression]]:
    """A meaning to check, the meaning to say if it passes, and the formula that it must give."""
    if not isinstance(formula, f.Extreme):
        yield from ((meaning, meaning, formula) for meaning in _meanings(formula))
        return
    # Alone, it does not say that its subject is a member. Its parts are checked where it does.
    member = f.substitute(formula.body, {formula.variables[0]: formula.subject})
    if isinstance(subject := formula.subject, f.Constant):
        for noun, word in product(
            _described(formula.variables[0], formula.body), _degrees(formula)
        ):
            beyond = ("compare", (("degree", word), ("order", "more"), ("than", subject)))
            said = _BE, ("arg1", (*noun, ("det", "no"))), ("arg2", (beyond,))
            yield _best(subject, noun, (("degree", word),)), said, f.conjoin((member, formula))


def _meanings(formula: f.Expression) -> Iterator[Edges]:
    if not isinstance(formula, f.ForAll):
        yield from _clauses(formula, {})
        return
    if not isinstance(formula.body, f.Implies) or len(formula.variables) > len(_LETTERS):
        return
    condition, conclusion = f.children(formula.body)
    if len(formula.variables) == 1 and isinstance(condition, f.Atom):
        for noun in _nouns(condition.predicate):
            for determiner in ("every", "generic"):
                subject = (*noun, ("det", determiner))
                yield from _clauses(conclusion, {formula.variables[0]: subject})
    letters: dict[f.Term, Meaning] = {
        variable: (("letter", letter),)
        for variable, letter in zip(f.free_variables(formula.body), _LETTERS, strict=False)
    }
    for first, second in product(_clauses(condition, letters), _clauses(conclusion, letters)):
        yield ("if", first), ("then", second)


def _clauses(formula: f.Expression, phrases: dict[f.Term, Meaning]) -> Iterator[Edges]:
    match formula:
        case f.And((*_, f.Extreme(subject=f.Constant() as subject) as extreme)):
            tops: list[Edges] = [(("degree", word),) for word in _degrees(extreme)]
            size = "large" if extreme.operator == "greatest" else "small"
            tops += [(*noun, ("degree", size)) for noun in _nouns(_attribute(extreme))]
            for noun, top in product(_described(extreme.variables[0], extreme.body), tops):
                yield _best(subject, noun, top)
        case f.Compare("=", f.Aggregate((counted,), body, "count"), Quantity() as number):
            for noun in _described(counted, body):
                yield ("type", "exist"), ("arg1", (("set", noun), ("exactly", number)))
        case f.And(parts) | f.Or(parts) if parts:
            label = "and" if isinstance(formula, f.And) else "or"
            for clauses in product(*(_clauses(part, phrases) for part in parts)):
                yield tuple((label, clause) for clause in clauses)
        case f.Not(f.Atom() | f.Compare() as inner):
            yield from ((*clause, ("not", "yes")) for clause in _clauses(inner, phrases))
        case f.Compare("=", left, right):
            yield from _clauses(f.Atom("be", (left, right)), phrases)
        case f.Atom(predicate, terms):
            args = [
                t if isinstance(t, f.Constant | Quantity) else phrases.get(t, ()) for t in terms
            ]
            if () not in args:
                yield from _atom(predicate, args)


def _atom(predicate: str, args: list[Meaning]) -> Iterator[Edges]:
    concept, named = split_predicate(predicate)
    tense, _, word = concept.rpartition(".")
    marks: Edges = (("tense", tense),) if tense else ()

    def being(subject: Meaning, what: Meaning) -> Edges:
        return _BE, ("arg1", subject), ("arg2", what), *marks

    if len(args) == 1 and not named:
        whats = [*_nouns(word), *([(("quality", word),)] if "_" not in word else [])]
        yield from (being(args[0], what) for what in whats[:: -1 if _is_adjective(word) else 1])
    elif len(args) == 2 and named == ["of"]:
        for noun in _nouns(word):
            if isinstance(args[0], Quantity):
                yield being((*noun, ("of", args[1]), ("det", "the")), args[0])
            yield being(args[0], (*noun, ("of", args[1])))
    elif len(args) == 2 and not named and word.replace("_", " ") in _prepositions():
        yield being(args[0], ((word, args[1]),))
        return
    if signature := signature_of(predicate, len(args)):
        roles = dict(zip(signature.roles, args, strict=True))
        if "arg1" not in roles and "arg2" in roles:
            roles["arg1"], marks = roles.pop("arg2"), (*marks, ("voice", "passive"))
        yield ("type", word), *roles.items(), *marks


def _described(thing: f.Variable, body: f.Formula) -> Iterator[Edges]:
    """A noun with modifiers, for a conjunction of atoms about the thing and names."""
    first, *rest = f.conjuncts(body)
    if not isinstance(first, f.Atom) or first.args[0] != thing:
        return
    owner = [("of", arg) for arg in first.args[1:] if isinstance(arg, f.Constant)]
    for noun in _nouns(first.predicate.removesuffix(".of")):
        for modifiers in product(*(_modifiers(thing, part) for part in rest)):
            yield *noun, *owner, *modifiers


def _modifiers(thing: f.Variable, part: f.Formula) -> Iterator[tuple[str, Meaning]]:
    match part:
        case f.Atom(predicate, (_,)):
            yield "quality", predicate
        case f.Atom(predicate, (_, f.Constant() as name)) if predicate in _prepositions():
            yield predicate, name
        case f.Atom(_, (first, *_)):
            gap: Edges = (("gap", "yes"),)
            for clause in _clauses(part, {thing: gap}):
                if first == thing:
                    yield "arg1_of", tuple(edge for edge in clause if edge != ("arg1", gap))
                else:
                    yield "such", clause


def _best(subject: f.Constant, noun: Edges, top: Edges) -> Edges:
    return _BE, ("arg1", subject), ("arg2", (*noun, ("top", top), ("det", "the")))


def _attribute(extreme: f.Extreme) -> str:
    measure = extreme.measure
    return measure.predicate.removesuffix(".of") if isinstance(measure, f.Atom) else ""


def _degrees(extreme: f.Extreme) -> list[str]:
    """The first adjective that ranks things so: "long", for the greatest length."""
    scale = Scale(_attribute(extreme), extreme.operator == "greatest")
    return [word for word, other in _scales().scales.items() if other == scale][:1]


@cache
def _scales() -> Vocabulary:
    return read_theory(SHIPPED / "geography.theory").vocabulary


def _nouns(name: str) -> Iterator[Edges]:
    *modifiers, head = name.split("_")
    if head and "." not in name:
        yield *(("modifier", modifier) for modifier in modifiers), ("type", head)


def _is_adjective(word: str) -> bool:
    """Of the words that are also nouns, "red" has degrees and "animal" has not."""
    classes = {analysis.category for analysis in analyses(word) if analysis.in_dictionary}
    return "A" in classes and ("N[sg]" not in classes or "JJR" in inflections(word))


def _prepositions() -> tuple[str, ...]:
    return english_model().grammar.word_lists["Prep"]


def _normal(formula: f.Expression) -> f.Expression:
    """Closed, and with its variables bound in the order of their first use."""
    if isinstance(formula, f.ForAll):
        return f.with_variables(formula, f.free_variables(formula.body))
    return _normal(f.ForAll(free, formula)) if (free := f.free_variables(formula)) else formula  # type: ignore[arg-type]
