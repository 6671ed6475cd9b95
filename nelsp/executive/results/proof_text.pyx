"""Writes checked proofs as numbered steps. proof_text.pyi documents it."""

from cpython.object cimport PyObject_GenericSetAttr

from nelsp.executive.results import types as results
from nelsp.logic.formulas cimport show_formula
from nelsp.reasoning.proofs cimport Proof, applies_generic, steps_of
from nelsp.reasoning.rules import TAKEN_FOR_GRANTED, Rule

cdef tuple MINOR = (Rule.AND_ELIM, Rule.AND_INTRO, Rule.FORALL_ELIM, Rule.TRUTH)
cdef object Step = results.Step, blank = object.__new__
cdef dict BY_RULE = {
    rule: vars(Step(0, str(rule), "", (), minor=rule in MINOR)) for rule in Rule
}


cdef class ProofWriter:
    cdef readonly set statements
    cdef readonly list granted
    cdef object name_of, sentences
    cdef dict fields

    def __init__(self, name_of, sentences):
        self.name_of, self.sentences = name_of, sentences
        self.statements, self.granted, self.fields = set(), [], {}

    def write(self, Proof proof not None):
        cdef dict numbers = {}, taken = {}, fields
        cdef list steps = []
        cdef Proof step
        for step in steps_of((proof,)):
            fields = self.fields.get(step) or self.fields_of(step)
            premises = tuple([numbers[premise] for premise in step.premises])
            key = step.conclusion, fields["rule"], premises, step.statement
            number = numbers[step] = taken.setdefault(key, len(steps) + 1)
            if number > len(steps):
                fields = fields.copy()
                fields["number"], fields["premises"] = number, premises
                steps.append(_frozen(Step, fields))
        return results.Proof(fields["formula"], tuple(steps))

    cdef dict fields_of(self, Proof step):
        """What is the same in every proof that takes the step."""
        cdef dict fields = (<dict>BY_RULE[step.rule]).copy()
        fields["formula"] = show_formula(step.conclusion, self.name_of)
        if step.statement is None:
            if applies_generic(step) or step.rule in TAKEN_FOR_GRANTED:
                self.granted.append(step)
        elif step.statement > 0:
            fields["sentence"] = self.sentences[step.statement]
            self.statements.add(step.statement)
        else:
            fields["rule"] = "by meaning"
        self.fields[step] = fields
        return fields


cdef _frozen(kind, dict fields):
    """A frozen dataclass is slow to set its fields one by one."""
    made = blank(kind)
    PyObject_GenericSetAttr(made, "__dict__", fields)
    return made
