"""First-order formulas and their terms. formulas.pyi documents them.

They are compiled, as building, comparing and rewriting them is most of what the reasoner does.
What is immutable can be in no cycle, so the garbage collector need not track them.
"""

cimport cython
from cpython.object cimport Py_TYPE, PyObject, PyObject_TypeCheck, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM

from itertools import count
from typing import TypeVar

from nelsp.logic.quantities import Quantity

cdef int MAX_DEPTH = 1000
"""The walks below recurse on the C stack, so nothing deeper is ever built."""


cdef inline bint _equal(one, other) except -1:
    return one is other or one == other


@cython.no_gc
cdef class Node:
    cdef int fill(self, object label, tuple below) except -1:
        self.label, self.below, self.depth = label, below, 1
        for child in below:
            self.depth = max(self.depth, 1 + depth(child))
        if self.depth > MAX_DEPTH:
            raise RecursionError("a formula is nested too deep")
        return 0

    cdef Node rebuilt(self, tuple below):
        cdef Node node = Py_TYPE(self).tp_new(type(self), <PyObject*>(), NULL)
        node.fill(self.label, below)
        return node

    def __eq__(self, other):
        if self is other or type(self) is not type(other):
            return self is other
        cdef tuple theirs = (<Node>other).below
        if not _equal(self.label, (<Node>other).label) or len(self.below) != len(theirs):
            return False
        for n in range(len(theirs)):
            if not _equal(self.below[n], theirs[n]):
                return False
        return True

    def __hash__(self):
        if not self.hashed:
            self.hashed = (hash(self.label) ^ hash(self.below)) >> 1
        return self.hashed

    def __reduce__(self):
        return type(self), tuple([getattr(self, field) for field in self.__match_args__])

    def __repr__(self):
        fields = [f"{field}={getattr(self, field)!r}" for field in self.__match_args__]
        return f"{type(self).__name__}({', '.join(fields)})"

    def __str__(self):
        return show_formula(self)


cdef class _Field:
    """An attribute that gives one child of a node, or else all of them or its label."""

    cdef int position

    def __init__(self, int position):
        self.position = position

    def __get__(self, Node node, owner):
        if node is None:
            return self
        if self.position >= 0:
            return node.below[self.position]
        return node.label if self is _LABEL else node.below


cdef _Field _LABEL = _Field(-1), _ALL = _Field(-1)
cdef _Field _FIRST = _Field(0), _SECOND = _Field(1), _THIRD = _Field(2)


cdef class Named(Node):
    __match_args__ = ("name",)
    name = _LABEL

    def __init__(self, name):
        self.fill(name, ())


cdef class Variable(Named):
    pass


cdef class Constant(Named):
    pass


cdef class Symbol(Named):
    pass


@cython.no_gc
cdef class Entity(Node):
    __match_args__ = ("id", "named")

    def __init__(self, id, bint named=True):
        self.id, self.named = id, named
        self.fill(id if named else (id,), ())


cdef class Witness(Node):
    __match_args__ = ("id",)
    id = _LABEL

    def __init__(self, id):
        self.fill(id, ())


cdef class _Binary(Node):
    __match_args__ = ("operator", "left", "right")
    operator, left, right = _LABEL, _FIRST, _SECOND

    def __init__(self, operator, left, right):
        self.fill(operator, (left, right))


cdef class Arithmetic(_Binary):
    pass


cdef class Compare(_Binary):
    pass


cdef class Atom(Node):
    __match_args__ = ("predicate", "args")
    predicate, args = _LABEL, _ALL

    def __init__(self, predicate, tuple args=()):
        self.fill(predicate, args)


cdef class Not(Node):
    __match_args__ = ("body",)
    body = _FIRST

    def __init__(self, body):
        self.fill("~", (body,))


cdef class And(Node):
    __match_args__ = ("parts",)
    parts = _ALL

    def __init__(self, tuple parts):
        self.fill("&", parts)


cdef class Or(Node):
    __match_args__ = ("parts",)
    parts = _ALL

    def __init__(self, tuple parts):
        self.fill("|", parts)


cdef class Implies(Node):
    __match_args__ = ("condition", "body")
    condition, body = _FIRST, _SECOND

    def __init__(self, condition, body):
        self.fill("->", (condition, body))


@cython.no_gc
cdef class Binder(Node):
    __match_args__ = ("variables", "body")
    body = _FIRST

    def __init__(self, tuple variables, body):
        self.variables = variables
        self.fill("", (body,))

    cdef Node rebuilt(self, tuple below):
        cdef Binder binder = Node.rebuilt(self, below)
        binder.variables = self.variables
        return binder

    cdef object without_names(self):
        if self.nameless is None:
            self.nameless = _without_names(self, {}, 0)
        return self.nameless

    def __eq__(self, other):
        if self is other or type(self) is not type(other):
            return self is other
        return self.without_names() == (<Binder>other).without_names()

    def __hash__(self):
        if not self.hashed:
            self.hashed = hash(self.without_names())
        return self.hashed


cdef class ForAll(Binder):
    __match_args__ = ("variables", "body", "generic")
    generic = _LABEL

    def __init__(self, tuple variables, body, bint generic=False):
        self.variables = variables
        self.fill(generic, (body,))


cdef class Exists(Binder):
    pass


cdef class Which(Binder):
    pass


cdef class Aggregate(Binder):
    __match_args__ = ("variables", "body", "operator")
    operator = _LABEL

    def __init__(self, tuple variables, body, operator):
        self.variables = variables
        self.fill(operator, (body,))


cdef class Extreme(Binder):
    __match_args__ = ("variables", "body", "measure", "subject", "operator")
    measure, subject, operator = _SECOND, _THIRD, _LABEL

    def __init__(self, tuple variables, body, measure, subject, operator):
        self.variables = variables
        self.fill(operator, (body, measure, subject))


Term = Variable | Constant | Entity | Symbol | Witness | Quantity | Arithmetic | Aggregate
Formula = Atom | Compare | Not | And | Or | Implies | ForAll | Exists | Extreme
Expression = Term | Formula | Which
AnyExpression = TypeVar("AnyExpression", bound=Expression)

TRUE = And(())
FALSE = Or(())


def conjuncts(formula):
    return children(formula) if isinstance(formula, And) else (formula,)


def conjoin(formulas):
    parts = tuple({part: None for formula in formulas for part in conjuncts(formula)})
    return parts[0] if len(parts) == 1 else And(parts)


def disjoin(formulas):
    nested = [formula.parts if isinstance(formula, Or) else (formula,) for formula in formulas]
    parts = tuple({part: None for group in nested for part in group})
    return parts[0] if len(parts) == 1 else Or(parts)


def exists(variables, body):
    bound = tuple(variables)
    return Exists(bound, body) if bound else body


def for_all(variables, body, *, generic=False):
    bound = tuple(variables)
    return ForAll(bound, body, generic) if bound else body


def opposite(formula):
    return formula.body if isinstance(formula, Not) else Not(formula)


cpdef int depth(expression) noexcept:
    return (<Node>expression).depth if isinstance(expression, Node) else 1


cpdef tuple children(expression):
    return (<Node>expression).below if isinstance(expression, Node) else ()


def with_children(expression, parts):
    return (<Node>expression).rebuilt(tuple(parts)) if children(expression) else expression


def with_variables(Binder binder not None, tuple variables):
    cdef Binder renamed = binder.rebuilt(binder.below)
    renamed.variables = variables
    return renamed


def map_children(expression, change):
    return with_children(expression, [change(child) for child in children(expression)])


def walk(expression):
    cdef list pending = [expression]
    while pending:
        current = pending.pop()
        yield current
        for child in reversed(children(current)):
            pending.append(child)


cpdef bint has_part(expression, type kind) noexcept:
    if PyObject_TypeCheck(expression, <PyTypeObject*>kind):
        return True
    for child in children(expression):
        if has_part(child, kind):
            return True
    return False


cpdef tuple free_variables(expression):
    if not has_part(expression, Variable):
        return ()
    cdef dict found = {}
    _gather_free(expression, (), found)
    return tuple(found)


cdef int _gather_free(expression, tuple bound, dict found) except -1:
    if isinstance(expression, Variable) and expression not in bound:
        found[expression] = None
    elif isinstance(expression, Binder):
        bound += (<Binder>expression).variables
    for child in children(expression):
        _gather_free(child, bound, found)
    return 0


def entities(expression):
    return parts_of(expression, Entity)


cpdef tuple parts_of(expression, kinds):
    cdef dict found = {}
    _gather(expression, kinds if isinstance(kinds, tuple) else (kinds,), found)
    return tuple(found)


cdef int _gather(expression, tuple kinds, dict found) except -1:
    cdef type kind
    for kind in kinds:
        if PyObject_TypeCheck(expression, <PyTypeObject*>kind):
            found[expression] = None
    for child in children(expression):
        _gather(child, kinds, found)
    return 0


cpdef substitute(expression, values):
    cdef tuple parts = children(expression)
    if not parts:
        if type(values) is dict:
            return (<dict>values).get(expression, expression)
        return values.get(expression, expression)
    if isinstance(expression, Binder):
        expression, values = _apart(expression, values)
    if not values:
        return expression
    cdef tuple changed = PyTuple_New(len(parts))
    for n in range(len(parts)):
        part = substitute(parts[n], values)
        Py_INCREF(part)
        PyTuple_SET_ITEM(changed, n, part)
    return (<Node>expression).rebuilt(changed)


cdef tuple _apart(Binder binder, values):
    """The binder with variables that capture none of the values, and the values for its inside."""
    inside = {old: new for old, new in values.items() if old not in binder.variables}
    incoming = {variable for new in inside.values() for variable in free_variables(new)}
    if incoming.isdisjoint(binder.variables):
        return binder, inside
    taken = incoming.union(parts_of(binder, Variable))
    renamed = {old: fresh_variable(old.name, taken) for old in binder.variables}
    return with_variables(binder, tuple(renamed.values())), inside | renamed


cpdef instance(Binder binder, terms):
    cdef tuple given = tuple(terms)
    if binder is None or len(given) != len(binder.variables):
        raise ValueError("an instance needs one term for each variable")
    return substitute(binder.below[0], {binder.variables[n]: given[n] for n in range(len(given))})


def fresh_variable(stem, taken):
    for n in count(1):
        if (variable := Variable(f"{stem.rstrip('0123456789')}{n}")) not in taken:
            taken.add(variable)
            return variable


cdef _without_names(expression, dict levels, int level):
    if isinstance(expression, Variable):
        return levels.get(expression, expression)
    cdef tuple parts = children(expression)
    if not parts:
        return expression
    if isinstance(expression, Binder):
        levels = dict(levels)
        for variable in (<Binder>expression).variables:
            levels[variable] = level
            level += 1
    nameless = [_without_names(part, levels, level) for part in parts]
    return (type(expression), level, (<Node>expression).label, *nameless)


include "formula_text.pxi"
