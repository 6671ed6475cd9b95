"""What the induced theories say of a question that the provers leave open."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from nelsp.executive.workspace.memory import Memory, represented
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.store.induction import current_run

if TYPE_CHECKING:
    from nelsp.executive.workspace.beliefs import Beliefs
    from nelsp.induction.estimates import Estimate


def estimate(
    memory: Memory, question: Formula | f.Which, proved: Sequence[Term] = ()
) -> "Estimate | None":
    """None before `induce`, and for a question of which the theories give no estimate."""
    beliefs = _beliefs(memory)
    return beliefs.estimate(represented(question, memory), proved) if beliefs else None


def argument_kinds(memory: Memory) -> Mapping[tuple[str, int], Mapping[str, float]]:
    """For a predicate and a position, the probability that what stands there is of each type."""
    beliefs = _beliefs(memory)
    return beliefs.argument_kinds if beliefs else {}


def _beliefs(memory: Memory) -> "Beliefs | None":
    if (run := current_run(memory.tables.connection)) is None:
        return None
    from nelsp.executive.workspace.beliefs import Beliefs  # late: it loads NumPy

    loaded = memory.part(_loaded)
    if run not in loaded:
        loaded.clear()
        loaded[run] = Beliefs(memory)
    return loaded[run]


def _loaded(memory: Memory) -> "dict[int, Beliefs]":
    return {}
