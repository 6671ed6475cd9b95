"""Natural deduction proofs. proofs.pyi documents them."""

cimport cython

from nelsp.logic.formulas cimport ForAll, children
from nelsp.logic.formulas import FALSE, Not
from nelsp.reasoning.rules import Rule

cdef object AND_INTRO = Rule.AND_INTRO, FORALL_ELIM = Rule.FORALL_ELIM


@cython.final
@cython.no_gc
cdef class Proof:
    def __init__(self, rule, conclusion, tuple premises=(), tuple terms=(), statement=None):
        self.rule, self.conclusion, self.statement = rule, conclusion, statement
        self.premises, self.terms = premises, terms

    def steps(self):
        return steps_of((self,))

    def statements(self):
        used = [step.statement for step in self.steps() if step.statement is not None]
        return list(dict.fromkeys(used))

    def generic_steps(self):
        return [step for step in self.steps() if applies_generic(step)]

    def __repr__(self):
        return f"<Proof of {self.conclusion}>"


cdef Proof new_step(rule, conclusion, tuple premises, tuple terms):
    cdef Proof step = Proof.__new__(Proof)
    step.rule, step.conclusion, step.premises, step.terms = rule, conclusion, premises, terms
    return step


cdef Proof DONE = Proof.__new__(Proof)


cpdef list steps_of(proofs):
    cdef list ordered = [], pending = list(proofs)[::-1]
    cdef set seen = set()
    cdef Proof step
    # A chain can be too long for recursion. A step comes up again once its premises are done.
    while pending:
        step = pending.pop()
        if step is DONE:
            ordered.append(pending.pop())
        elif step is None:
            raise TypeError("a proof is missing")
        elif step not in seen:
            seen.add(step)
            pending.append(step)
            pending.append(DONE)
            for premise in reversed(step.premises):
                pending.append(premise)
    return ordered


cpdef bint applies_generic(Proof step) except -1:
    if step.rule is not FORALL_ELIM:
        return False
    general = (<Proof?>step.premises[0]).conclusion
    return isinstance(general, ForAll) and (<ForAll>general).label


def supposed(formula):
    return Proof(Rule.ASSUMPTION, formula)


cpdef Proof together(formula, parts):
    return new_step(AND_INTRO if children(formula) else Rule.TRUTH, formula, tuple(parts), ())


def absurd(first, second):
    pair = (first, second) if second.conclusion == Not(first.conclusion) else (second, first)
    return Proof(Rule.NOT_ELIM, FALSE, pair)
