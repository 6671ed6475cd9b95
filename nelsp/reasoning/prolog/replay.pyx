"""Rewrites Prolog's derivations as natural deduction. replay.pyi documents it."""

cimport cython

from nelsp.logic import formulas as f
from nelsp.logic.formulas cimport (
    And, Atom, Exists, ForAll, Implies, children, has_part, instance, substitute,
)
from nelsp.logic.quantities import Quantity, calculate
from nelsp.logic.shapes import filled
from nelsp.reasoning.prolog.conditions import is_compound, is_test
from nelsp.reasoning.proofs cimport Proof, new_step, together
from nelsp.reasoning.proofs import Rule, absurd, supposed

cdef object AND_ELIM = Rule.AND_ELIM, FORALL_ELIM = Rule.FORALL_ELIM
cdef object IMPLIES_ELIM = Rule.IMPLIES_ELIM
cdef type Arithmetic = f.Arithmetic, Or = f.Or


@cython.final
@cython.freelist(8)
cdef class _Use:
    """What one use of a clause supplies, in the order in which the compiler asked for it."""

    cdef Py_ssize_t value, premise, end, choice
    """Where the next of each kind is, and where the step ends."""
    cdef object body


@cython.final
cdef class Replay:
    cdef object symbols
    cdef dict origins, entities, facts
    cdef list derivation, proofs, roots
    cdef dict opened, suppositions, members
    """`opened` has the rank of each supposition about witnesses, why they exist, and which."""

    def __init__(self, symbols, dict origins, list derivation):
        self.symbols, self.origins, self.derivation = symbols, origins, derivation
        self.entities, self.proofs, self.roots = symbols.entities, [], []
        self.facts, self.opened, self.suppositions, self.members = {}, {}, {}, {}
        cdef Py_ssize_t start = 0
        cdef _Use use
        while start < len(derivation):
            number, use = derivation[start], _Use.__new__(_Use)
            use.value = start + 2
            use.premise = use.value + <Py_ssize_t>derivation[start + 1] + 1
            start = use.end = use.premise + <Py_ssize_t>derivation[use.premise - 1]
            if number:
                self.proofs.append(self.step(number, use))
            else:
                self.roots.append(use)

    def solutions(self, tuple variables, formula, body):
        cdef _Use use
        found = []
        for use in self.roots:
            use.body, values = body, self.take(use, len(variables))
            claim = substitute(formula, dict(zip(variables, values))) if values else formula
            found.append((values, self.closed(self.condition(claim, use))))
        return found

    def contradiction(self):
        if not self.roots:
            return None
        proofs = self.other_premises(self.roots[0])
        return self.closed(absurd(*proofs) if len(proofs) == 2 else proofs[0])

    cdef tuple take(self, _Use use, Py_ssize_t number):
        cdef list terms = []
        for position in range(use.value, use.value + number):
            value = self.derivation[position]
            known = self.entities.get(value) if type(value) is int else None
            terms.append(self.symbols.decode(value) if known is None else known)
        use.value += number
        return tuple(terms)

    cdef Proof next_premise(self, _Use use):
        if use.premise >= use.end:
            raise IndexError("a step of the derivation lacks a premise")
        cdef Py_ssize_t premise = self.derivation[use.premise]
        use.premise += 1
        if premise >= 0:
            return self.proofs[premise]
        if (proof := self.facts.get(number := -premise)) is None:
            proof = self.facts[number] = self.step(number, _Use.__new__(_Use))
        return proof

    cdef list other_premises(self, _Use use):
        return [self.next_premise(use) for _ in range(use.end - use.premise)]

    cdef Proof step(self, number, _Use use):
        cdef Proof proof
        clause, source = <tuple>self.origins[number]
        use.body = clause.body
        if isinstance(source, Proof):
            return self.head(source, clause, use)
        if source is None:
            premises = self.other_premises(use)
            things = tuple([self.members[member] for member in premises[1:]])
            return Proof(Rule.COUNTING, f.FALSE, tuple(premises), things)
        counted = filled(source, self.take(use, len(f.free_variables(source))))
        (thing,) = self.take(use, 1)
        proof = self.condition(instance(counted, (thing,)), use)
        # A copy, as one proof can show the membership of different things in different sets.
        proof = Proof(proof.rule, proof.conclusion, proof.premises, proof.terms, proof.statement)
        self.members[proof] = thing
        return proof

    cdef Proof head(self, Proof proof, clause, _Use use):
        cdef tuple path = clause.path, universals = (), terms
        cdef Py_ssize_t turn = 0
        cdef bint bound = False
        while True:
            formula = proof.conclusion
            kind, parts = type(formula), children(formula)
            if kind is And:
                proof, turn = new_step(AND_ELIM, parts[path[turn]], (proof,), ()), turn + 1
            elif kind is ForAll and not (bound and (<ForAll>formula).label):
                terms, bound = self.take(use, len((<ForAll>formula).variables)), True
                universals += terms
                proof = new_step(FORALL_ELIM, instance(formula, terms), (proof,), terms)
            elif kind is Implies:
                proof = new_step(IMPLIES_ELIM, parts[1], (proof, self.condition(parts[0], use)), ())
                bound = bound or has_part(parts[0], Exists)
            elif kind is Exists:
                numbers = path[turn : turn + len(formula.variables)]
                turn += len(numbers)
                proof = self.open(proof, tuple([self.symbols.skolem(n, universals) for n in numbers]))
            elif clause.denies:
                return absurd(proof, self.condition(f.opposite(formula), use))
            elif has_part(formula, Arithmetic) and (result := _calculated(formula)) != formula:
                return Proof(Rule.ARITHMETIC, result, (proof,))
            else:
                return proof

    cdef Proof open(self, Proof existence, tuple terms):
        if terms not in self.suppositions:
            self.suppositions[terms] = supposed(instance(existence.conclusion, terms))
            self.opened[self.suppositions[terms]] = len(self.opened), existence, terms
        return self.suppositions[terms]

    cdef Proof closed(self, Proof proof):
        """Discharge what was supposed of witnesses, the latest first."""
        if not self.opened:
            return proof
        used = self.supposed_in(proof)
        while used:
            _, existence, terms = used.pop(max(used))
            proof = Proof(Rule.EXISTS_ELIM, proof.conclusion, (existence, proof), terms)
            used |= self.supposed_in(existence)
        return proof

    cdef dict supposed_in(self, Proof proof):
        """By their ranks."""
        return {self.opened[s][0]: self.opened[s] for s in proof.steps() if s in self.opened}

    cdef Proof condition(self, formula, _Use use):
        cdef Proof proof
        kind, parts = type(formula), children(formula)
        if kind is not Atom and is_test(formula):
            return _tested(formula)
        # Only disjunctions can make too many cases.
        if kind is Atom or not (kind is And and not has_part(formula, Or) or is_compound(formula)):
            proof = self.next_premise(use)
            is_same = proof.conclusion == formula
            return proof if is_same else Proof(Rule.ARITHMETIC, formula, (proof,))
        if kind is And:
            return together(formula, [self.condition(part, use) for part in parts])
        if kind is Or:
            option, use.choice = parts[use.body.choices[use.choice]], use.choice + 1
            return Proof(Rule.OR_INTRO, formula, (self.condition(option, use),))
        terms = self.take(use, len(formula.variables))
        proof = self.condition(instance(formula, terms), use)
        return Proof(Rule.EXISTS_INTRO, formula, (proof,), terms)


def _tested(test):
    match test:
        case f.Compare("=", left, right) if left == right:
            return Proof(Rule.SAME, test)
        case f.Not(f.Compare("=", left, right)) if not (children(left) or children(right)):
            numbers = isinstance(left, Quantity) and isinstance(right, Quantity)
            return Proof(Rule.ARITHMETIC if numbers else Rule.DISTINCT, test)
        case f.Not(f.Compare("=", _, _)) if (plain := _calculated(test)) != test:
            return Proof(Rule.ARITHMETIC, test, (_tested(plain),))
    return Proof(Rule.ARITHMETIC, test)


def _calculated(expression):
    """With each sum, difference, product and quotient of numbers worked out."""
    if not has_part(expression, Arithmetic):
        return expression
    expression = f.map_children(expression, _calculated)
    if isinstance(expression, Arithmetic):
        left, right = children(expression)
        if isinstance(left, Quantity) and isinstance(right, Quantity):
            return calculate(expression.operator, left, right) or expression
    return expression
