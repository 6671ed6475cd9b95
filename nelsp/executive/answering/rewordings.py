"""The rules that lead from the words of a theory to those of a question.

They are made for one question, from the synonyms and converses that theories declare, from modal
verbs, and from WordNet. WordNet's are generic, so they are listed as assumptions, and what was read
overrides them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from nelsp.executive.answering.wordings import (
    ITSELF,
    OWNED,
    Wording,
    has_stated_rule,
    rule,
    wording,
    wordings_in,
)
from nelsp.language.words.relatives import ADJECTIVE, NOUN, VERB, relatives, words_related_to
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.logic.vocabulary import Signature, Vocabulary, signature_of
from nelsp.reasoning.statements.theory import Theory

_MODAL_STEPS = {("may", "can"), ("can", "may"), ("", "can"), ("must", "may"), ("must", "should")}
_NOT_BY_BIRTH = ("step", "foster_")
_AGENT_ENDINGS = ("er", "or")

Roles = Mapping[str, str]


class _Step(NamedTuple):
    roles: Roles
    """Those that change on the way."""
    is_strict: bool


def projections(theory: Theory, rules: Iterable[Formula]) -> Iterator[Formula]:
    """From what is known with more roles, to the conditions of rules that are only assumed."""
    for goal in (goal for goal in wordings_in(rules) if not _has_postulates(theory, goal.atom)):
        known = theory.indexer.predicates_of(goal.word, theory.vocabulary)
        for other in filter(None, (wording(*predicate) for predicate in known)):
            is_longer = other.tense == goal.tense and len(other.roles) > len(goal.roles)
            if is_longer and (pair := _aligned(other, goal, {})):
                yield rule(*pair, is_strict=True)


def shortened(theory: Theory, rules: Iterable[Formula]) -> list[Formula]:
    """Without the roles that a condition has no use for, where a postulate drops them anyway.

    A verb may be known with hundreds of choices of roles, and one rule then serves for all.
    """
    return list(dict.fromkeys(_shortened(theory, one) for one in rules))


def _shortened(theory: Theory, whole: Formula) -> Formula:
    match whole:
        case f.ForAll(_, f.Implies(f.Atom(predicate, terms), conclusion), generic) if terms[1:]:
            used = f.free_variables(conclusion)
            kept = [
                n
                for n, term in enumerate(terms)
                if not isinstance(term, Variable) or term in used or terms.count(term) > 1
            ]
            if 0 < len(kept) < len(terms) and (long := signature_of(predicate, len(terms))):
                short = Signature(long.event, tuple(long.roles[n] for n in kept))
                atom = f.Atom(short.predicate, tuple(terms[n] for n in kept))
                is_part = signature_of(atom.predicate, len(kept)) == short and atom != conclusion
                if is_part and long.holds_with_only(short.roles) and _has_postulates(theory, atom):
                    return rule(atom, conclusion, is_strict=not generic)
    return whole


def _has_postulates(theory: Theory, atom: f.Atom) -> bool:
    """Whether it is a flat event that the theory derives from each such event with more roles."""
    key = atom.predicate, len(atom.args)
    return signature_of(*key) is not None and theory.indexer.has_met(*key, theory.vocabulary)


def content_projections(theory: Theory, question: f.Expression) -> Iterator[Formula]:
    """Who said on Monday that it rained said that it rained. Each content needs its own rule."""
    for atom in f.parts_of(question, f.Atom):
        goal = signature_of(atom.predicate, len(atom.args))
        if goal is None or "content" not in goal.roles:
            continue
        word = goal.event.rpartition(".")[2]
        for predicate, arity in theory.indexer.predicates_of(word, theory.vocabulary):
            whole = signature_of(predicate, arity)
            if whole and "arg2" in {*whole.roles} - {*goal.roles} and _lacks_subject(atom):
                continue  # Who asked Bo to leave did not ask to leave.
            if whole and whole.event == goal.event and Counter(goal.roles) < Counter(whole.roles):
                given = list(zip(goal.roles, atom.args, strict=True))
                terms = [
                    given.pop(0)[1] if given and given[0][0] == role else Variable(f"_{role}{n}")
                    for n, role in enumerate(whole.roles)
                ]
                yield rule(f.Atom(predicate, tuple(terms)), atom, is_strict=True)


def _lacks_subject(atom: f.Atom) -> bool:
    return any(isinstance(content, f.Aggregate) and content.variables for content in atom.args)


def rewordings(theory: Theory, goals: Iterable[f.Expression], *, wordnet: bool) -> list[Formula]:
    rules: list[Formula] = []
    for goal in wordings_in(goals):
        links = _linked(goal, theory.vocabulary)
        related = words_related_to(goal.word) if wordnet else frozenset()
        entry = relatives(goal.word, NOUN) if goal.roles == ITSELF else None
        if entry and has_stated_rule(theory, goal):
            # A text that has rules for "metropolis" means no mere synonym of "city".
            related -= {*entry.implied}
        words = {goal.word, *links, *related, *(_stems(goal.word) if wordnet else ())}
        for word in sorted(words):
            if known := tuple(theory.indexer.predicates_of(word, theory.vocabulary)):
                rules += _rules_from(known, goal, theory.vocabulary, wordnet=wordnet)
    return shortened(theory, rules)


@lru_cache(maxsize=2048)
def _rules_from(
    predicates: tuple[tuple[str, int], ...], goal: Wording, vocabulary: Vocabulary, *, wordnet: bool
) -> tuple[Formula, ...]:
    """In a large theory a word has hundreds of predicates, and each reading needs their rules."""
    links, known = _linked(goal, vocabulary), filter(None, (wording(*p) for p in predicates))
    return tuple(r for k in known for r in _rules(k, goal, links, vocabulary, wordnet=wordnet))


def _rules(
    known: Wording,
    goal: Wording,
    links: Mapping[str, list[Roles]],
    vocabulary: Vocabulary,
    *,
    wordnet: bool,
) -> Iterator[Formula]:
    forward, backward = [], []
    for roles in links.get(known.word, ()):
        inverse = {new: old for old, new in roles.items()}
        if _tense_follows(known, goal):
            forward.append(_Step(inverse, is_strict=True))
        if _tense_follows(goal, known):
            backward.append(_Step(roles, is_strict=True))
    if known.word == goal.word and known.tense != goal.tense:
        forward += [_Step({}, is_strict=True)] * _tense_follows(known, goal)
        backward += [_Step({}, is_strict=True)] * _tense_follows(goal, known)
    # A theory that declares two kinds knows best how they are related.
    if wordnet and not vocabulary.kinds.issuperset((known.word, goal.word)):
        # The director of a film does not go on directing it.
        is_over = known.roles[:2] == OWNED and goal.word in vocabulary.once and not goal.tense
        forward += () if is_over else _implied(known, goal)
        backward += _implied(goal, known)
        yield from _from_event_noun(known, goal)
        entry = relatives(known.word, ADJECTIVE) if known.roles == goal.roles == ITSELF else None
        if entry and goal.word in entry.antonyms and known.tense == goal.tense == "":
            yield rule(known.atom, f.Not(goal.atom), is_strict=False)
    for step in forward:
        if pair := _aligned(known, goal, step.roles):
            yield rule(*pair, is_strict=step.is_strict)
    for step in backward:
        if pair := _aligned(goal, known, step.roles):
            yield rule(f.Not(pair[1]), f.Not(pair[0]), is_strict=step.is_strict)
            yield from [rule(*pair, is_strict=True)] * step.is_strict


def _tense_follows(given: Wording, other: Wording) -> bool:
    return given.tense == other.tense or (given.tense, other.tense) in _MODAL_STEPS


def _implied(given: Wording, other: Wording) -> Iterator[_Step]:
    """By a synonym, a more general word, or the noun for who does something."""
    for part in given.parts_of_speech if given.tense == other.tense else ():
        entry = relatives(given.word, part)
        # A mother of someone is a parent of theirs. A capital of a land is no seat of it.
        keeps_owner = entry and (given.roles[:2] != OWNED or entry.kind == "person")
        # WordNet calls a stepfather a parent, but he is no father and has no such son.
        is_kin = given.roles[:2] == OWNED and given.word.startswith(_NOT_BY_BIRTH)
        is_implied = entry and other.word in entry.implied and part in other.parts_of_speech
        if is_implied and keeps_owner and not is_kin:
            yield _Step({}, is_strict=False)
    for noun, verb, roles in ((given, other, {"of": "arg2"}), (other, given, {"arg2": "of"})):
        entry = relatives(noun.word, NOUN) if noun.roles[:2] == OWNED else None
        is_agent = entry and entry.kind == "person" and noun.word.endswith(_AGENT_ENDINGS)
        if entry and is_agent and verb.word in (*entry.verbs, *_stems(noun.word)):
            # Who has made a thing stays its maker.
            is_lasting = (made := relatives(verb.word, VERB)) and made.kind == "creation"
            if noun.tense == verb.tense or (
                is_lasting and (noun.tense, verb.tense) == ("", "past")
            ):
                yield _Step(roles, is_strict=False)


def _stems(noun: str) -> tuple[str, ...]:
    """WordNet gives the verb of "organizer", and not that of its other spelling."""
    return (noun[:-1],) if noun.endswith("iser") else ()


def _from_event_noun(noun: Wording, verb: Wording) -> Iterator[Formula]:
    """ "The founding of Dorn by Ann in 1921" says that she founded it then."""
    entry = relatives(noun.word, NOUN) if noun.roles[:2] == OWNED and not noun.tense else None
    if not (entry and entry.kind in ("act", "event") and verb.word in entry.verbs):
        return
    owner = "arg2" if "arg2" in verb.roles else "arg1"
    if verb.tense != "past" or owner not in verb.roles or not {*noun.roles[2:]} <= {*verb.roles}:
        return
    event = Variable("event")
    own = f.Atom(noun.predicate, (event, Variable(owner), *map(Variable, noun.roles[2:])))
    others = (role for role in verb.roles if role not in (owner, *noun.roles[2:]))
    links = (f.Atom("by" if role == "arg1" else role, (event, Variable(role))) for role in others)
    yield rule(f.conjoin((own, *links)), verb.atom, is_strict=False)


@lru_cache(maxsize=8)
def _steps_from(links: frozenset[str]) -> dict[str, list[tuple[str, Wording, Wording]]]:
    """Each two words of a declaration, with its kind, by the first of them."""
    steps: dict[str, list[tuple[str, Wording, Wording]]] = {}
    for kind, *names in (link.split("|") for link in sorted(links)):
        for start, end in permutations(filter(None, (wording(name, 2) for name in names)), 2):
            steps.setdefault(start.word, []).append((kind, start, end))
    return steps


@lru_cache(maxsize=256)
def _linked(goal: Wording, vocabulary: Vocabulary) -> dict[str, list[Roles]]:
    """For each word that declarations join to the goal's, the roles that change on the way."""
    paths = [(goal.word, {role: role for role in goal.roles})]
    for word, roles in paths:
        for kind, start, end in _steps_from(vocabulary.links).get(word, ()):
            ends = end.roles[::-1] if kind == "converse" else end.roles
            # "Lies in" is "is in", but "lies" alone is something else.
            is_whole = {*start.roles} <= {*roles.values()} or start.roles == ends
            # To be a parent of Ann is to have her as a child, but a parent is no child.
            is_swapped = kind == "converse" and goal.roles != ITSELF
            moved = _moved(roles, dict(zip(start.roles, ends, strict=True)))
            if (is_whole or is_swapped) and moved and (end.word, moved) not in paths:
                paths.append((end.word, moved))
    found: dict[str, list[Roles]] = {}
    for word, roles in paths[1:]:
        found.setdefault(word, []).append(roles)
    return found


def _moved(roles: Roles, changes: Roles) -> dict[str, str] | None:
    moved = {role: changes.get(now, now) for role, now in roles.items()}
    return moved if len({*moved.values()}) == len(moved) else None


def _aligned(given: Wording, other: Wording, changes: Roles) -> tuple[f.Atom, f.Atom] | None:
    """The two atoms with their shared arguments, if the first has all that the second needs."""
    taken = {*changes.values()} - {*changes}
    roles = [f"{role}_" if role in taken else changes.get(role, role) for role in given.roles]
    if not {*other.roles} <= {*roles} or len({*other.roles}) < len(other.roles):
        return None
    kept = [old for old, new in zip(given.roles, roles, strict=True) if new in other.roles]
    signature = signature_of(given.predicate, len(given.roles))
    if signature and not signature.holds_with_only(kept):
        return None
    names = [role if role not in roles[:n] else f"{role}{n}" for n, role in enumerate(roles)]
    return f.Atom(given.predicate, tuple(map(Variable, names))), other.atom
