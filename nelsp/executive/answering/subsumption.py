"""Whether one content says all that another does, and for which values of its variables.

A content is what is said, wanted or possible. Who said that Bo bought a red car in Kell said that
he bought a car. But who denied the first need not have denied the second, so details are dropped
only under the verbs of the class `upward`.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nelsp.language.model import english_model
from nelsp.language.words.dictionary import lemmas
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.vocabulary import signature_of, split_predicate

_CORE = ("arg1", "arg2", "content")


class Match(NamedTuple):
    values: Mapping[Variable, Term]
    """For each variable of the goal, a term of the stated atom."""
    outside: tuple[f.Atom, ...] = ()
    """The goal's atoms that the content does not have. They must be facts."""
    inside: tuple[f.Atom, ...] = ()
    """All that the stated contents say, with their own variables renamed."""
    bearer: Term | None = None
    """The goal's term for a thing that has a content, if the goal says less of that content."""


class _Event(NamedTuple):
    """An atom with its arguments by role. Those of a noun are numbered."""

    word: str
    tense: str
    roles: tuple[tuple[str, Term], ...]


def has_content(atom: f.Atom) -> bool:
    return any(map(_is_content, atom.args))


def is_own(term: Term) -> bool:
    """Whether it is a thing that exists only in a stated content."""
    return isinstance(term, f.Symbol) and term.name.startswith("?")


def matches(goal: f.Atom, stated: f.Atom) -> Iterator[Match]:
    asked, said = _event(goal), _event(stated)
    if asked.tense == said.tense:
        # What a wh-word stands for comes back with all its words.
        is_closed = asked.word == "content" and not f.free_variables(goal.args[-1])
        bearer = goal.args[0] if is_closed and _size(goal) < _size(stated) else None
        found = _events(asked, said, Match({}), is_upward=True)
        yield from (match._replace(bearer=bearer) for match in found)


def among(goals: Sequence[f.Atom], match: Match) -> Iterator[Match]:
    """The match, extended by goals that stand outside the content but are about its own things."""
    if any(goal.args == (match.bearer,) and _judges(goal.predicate) for goal in goals):
        return
    for n, goal in enumerate(goals):
        if any(is_own(match.values.get(v, v)) for v in f.free_variables(goal)):
            for stated in match.inside:
                for more in _events(_event(goal), _event(stated), match, is_upward=True):
                    yield from among((*goals[:n], *goals[n + 1 :]), more)
            return
    yield match._replace(outside=(*match.outside, *goals))


def _size(atom: f.Atom) -> int:
    return sum(len(part.args) for part in f.parts_of(atom, f.Atom))


def _judges(predicate: str) -> bool:
    """Where it is illegal or safe to sell raw milk, it need not be so to sell milk."""
    word = predicate.rpartition(".")[2]
    return "ADJ" in lemmas(word) and word not in english_model().classes["upward"]


def _is_content(term: Term) -> bool:
    return isinstance(term, f.Aggregate) and term.operator == "that"


def _event(atom: f.Atom) -> _Event:
    concept, named = split_predicate(atom.predicate)
    tense, _, word = concept.rpartition(".")
    if signature := signature_of(atom.predicate, len(atom.args)):
        return _Event(word, tense, tuple(zip(signature.roles, atom.args, strict=True)))
    roles = ("arg1", "content") if has_content(atom) else ("arg1", "arg2")
    return _Event(".".join((word, *named)), tense, tuple(zip(roles, atom.args, strict=False)))


def _events(goal: _Event, said: _Event, match: Match, *, is_upward: bool) -> Iterator[Match]:
    if goal.word != said.word or not (goal.tense == said.tense or "" in (goal.tense, said.tense)):
        return
    classes = english_model().classes
    own, lowered = _without_settings(goal)
    given, settings = _without_settings(said)
    if goal.word not in classes["transparent"]:
        # "Where did she say that it stood?" may ask about either clause.
        lowered = tuple(r for r in lowered if r[0] == "in" and "in" not in dict(said.roles))
        own, given, settings = tuple(r for r in goal.roles if r not in lowered), said.roles, ()
    has_object = {"arg2" in dict(roles) for roles in (own, given)}
    if len(has_object) > 1 and any(role == "content" for role, _ in own):
        return  # Who asked Bo to leave did not ask to leave.
    if is_upward or len(own) == len(given):
        is_inner_upward = is_upward and (goal.word in classes["upward"] or goal.word == "content")
        yield from _roles(own, given, match, (lowered, settings), is_upward=is_inner_upward)


_Roles = tuple[tuple[str, Term], ...]


def _without_settings(event: _Event) -> tuple[_Roles, _Roles]:
    """The roles that stay with a verb such as "begin", and those that its clause may have."""
    if sum(role == "content" for role, _ in event.roles) != 1:
        return event.roles, ()
    core = tuple(pair for pair in event.roles if pair[0] in _CORE)
    return core, tuple(pair for pair in event.roles if pair not in core)


def _roles(
    goal: _Roles, said: _Roles, match: Match, settings: tuple[_Roles, _Roles], *, is_upward: bool
) -> Iterator[Match]:
    if not goal:
        yield match
        return
    role, term = goal[0]
    for n, (other_role, other) in enumerate(said):
        if role != other_role:
            continue
        if isinstance(term, f.Aggregate) and isinstance(other, f.Aggregate):
            found = _contents(term, other, match, settings, is_upward=is_upward)
        else:
            found = _terms(term, other, match)
        for more in found:
            rest = (*said[:n], *said[n + 1 :])
            yield from _roles(goal[1:], rest, more, settings, is_upward=is_upward)


def _terms(goal: Term, said: Term, match: Match) -> Iterator[Match]:
    if isinstance(goal, Variable) and goal not in match.values:
        if not _is_content(said):
            yield match._replace(values={**match.values, goal: said})
    elif (match.values[goal] if isinstance(goal, Variable) else goal) == said:
        yield match


def _contents(
    goal: f.Aggregate,
    said: f.Aggregate,
    match: Match,
    settings: tuple[_Roles, _Roles],
    *,
    is_upward: bool,
) -> Iterator[Match]:
    wanted, (bound, given) = _atoms(goal.body), _parts(said.body)
    if wanted is None or len(goal.variables) != len(said.variables) or goal.operator != "that":
        return
    own: dict[Term, Term] = {v: f.Symbol(f"?{v.name}") for v in (*said.variables, *bound)}
    stated = [f.substitute(atom, own) for part in given for atom in _certain(part)]
    subjects = {v: own[w] for v, w in zip(goal.variables, said.variables, strict=True)}
    match = Match({**match.values, **subjects}, match.outside, (*match.inside, *stated))
    goals, events = _set_in(wanted, settings[0]), _set_in(stated, settings[1])
    if is_upward or (len(goals) == len(events) == len(given)):
        yield from _all(goals, events, match, is_upward=is_upward)


def _set_in(atoms: Sequence[f.Atom], settings: _Roles) -> list[tuple[f.Atom, _Event]]:
    """The last atom is that of the verb. It gets the settings."""
    events = [(atom, _event(atom)) for atom in atoms]
    last = [(atom, e._replace(roles=(*e.roles, *settings))) for atom, e in events[-1:]]
    return [*events[:-1], *last]


def _all(
    goals: Sequence[tuple[f.Atom, _Event]],
    stated: Sequence[tuple[f.Atom, _Event]],
    match: Match,
    *,
    is_upward: bool,
    is_verb: bool = True,
) -> Iterator[Match]:
    """From the verb back, so that what describes its arguments finds them bound."""
    if not goals:
        yield match
        return
    (atom, goal), rest = goals[-1], goals[:-1]
    for _, said in stated:
        for more in _events(goal, said, match, is_upward=is_upward):
            yield from _all(rest, stated, more, is_upward=is_upward, is_verb=False)
    terms = [match.values.get(t, t) if isinstance(t, Variable) else t for t in atom.args]
    is_about_things = not any(is_own(t) or isinstance(t, Variable | f.Aggregate) for t in terms)
    is_noun = split_predicate(atom.predicate)[1] in ([], ["of"]) and not is_verb
    if is_upward and is_about_things and is_noun and (len(terms) == 1 or "." in atom.predicate):
        # A noun that is true of a known thing is so outside the content too.
        more = match._replace(outside=(*match.outside, atom))
        yield from _all(rest, stated, more, is_upward=is_upward, is_verb=False)


def _parts(body: Formula) -> tuple[tuple[Variable, ...], tuple[Formula, ...]]:
    if isinstance(body, f.Exists):
        return body.variables, tuple(f.conjuncts(body.body))
    return (), tuple(f.conjuncts(body))


def _atoms(body: Formula) -> list[f.Atom] | None:
    """None unless it is a conjunction of atoms."""
    found = [_certain(part) for part in _parts(body)[1]]
    return [atoms[0] for atoms in found] if found and all(found) else None


def _certain(part: Formula) -> list[f.Atom]:
    """The atom that it is. A participle is a choice between the tenses of one."""
    options = part.parts if isinstance(part, f.Or) else (part,)
    atoms = [option for option in options if isinstance(option, f.Atom)]
    is_one = len({(_event(atom).word, _event(atom).roles) for atom in atoms}) == 1
    return atoms[:1] if is_one and len(atoms) == len(options) else []
