cdef class Proof:
    cdef readonly object rule, conclusion, statement
    cdef readonly tuple premises, terms


cdef Proof new_step(rule, conclusion, tuple premises, tuple terms)
cpdef list steps_of(proofs)
cpdef bint applies_generic(Proof step) except -1
cpdef Proof together(formula, parts)
