"""Drops the formulas that some choice of predicates makes true, whatever the others say."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Sequence

from nelsp.reasoning.statements.outlines import Outline


def pruned(outlines: list[Outline], sources: Collection[int], postulates: set[int]) -> list[int]:
    """The positions of those that may take part in a contradiction.

    The formulas other than the `sources` are Horn clauses that are known to agree.
    """
    kept = _unsatisfied(outlines, range(len(outlines)), default=False)
    kept = _without_idle_definitions(outlines, kept, postulates)
    kept = _unsatisfied(outlines, kept, default=False)
    affected = _affected(outlines, kept, (n for n in kept if n in sources))
    kept = _unsatisfied(outlines, kept, default=True, start=affected)
    return _without_idle_definitions(outlines, kept, postulates)


def _watchers(outlines: list[Outline], among: Iterable[int], sign: bool) -> dict[str, list[int]]:
    watching: dict[str, list[int]] = defaultdict(list)
    for n in among:
        for key in outlines[n].keys[sign]:
            watching[key].append(n)
    return watching


def _affected(outlines: list[Outline], among: Sequence[int], sources: Iterable[int]) -> list[int]:
    """The sources, and the rules that what they state can set off."""
    watching = _watchers(outlines, among, sign=False)
    found = list(sources)
    seen = set(found)
    for n in found:
        new = {m for key in outlines[n].keys[True] for m in watching.pop(key, ())} - seen
        seen |= new
        found += sorted(new)
    return found


def _unsatisfied(
    outlines: list[Outline],
    among: Sequence[int],
    *,
    default: bool,
    start: Iterable[int] | None = None,
) -> list[int]:
    """Drop what holds once every predicate that nothing forces has the default value."""
    watching = _watchers(outlines, among, default)
    forced: set[str] = set()
    kept: set[int] = set()
    pending = deque(among if start is None else start)
    while pending:
        n = pending.popleft()
        if n not in kept and not outlines[n].holds(forced, default):
            kept.add(n)
            for key in outlines[n].keys[not default] - forced:
                forced.add(key)
                pending += watching[key]
    return sorted(kept)


def _without_idle_definitions(
    outlines: list[Outline], kept: list[int], postulates: set[int]
) -> list[int]:
    """Drop an equivalence if nothing else uses one of its sides."""
    while True:
        uses = Counter(key for n in kept if n not in postulates for key in outlines[n].all_keys)
        idle = {key for n in kept for key in outlines[n].defines if uses[key] == 1}
        if not idle:
            return kept
        kept = [n for n in kept if idle.isdisjoint(outlines[n].all_keys)]
