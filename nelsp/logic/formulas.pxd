cdef class Node:
    # What tells it from others of its class that have the same children.
    cdef object label
    cdef tuple below
    cdef Py_hash_t hashed
    cdef int depth

    cdef int fill(self, object label, tuple below) except -1
    cdef Node rebuilt(self, tuple below)


cdef class Binder(Node):
    cdef readonly tuple variables
    cdef object nameless

    cdef object without_names(self)


cdef class Named(Node):
    pass


cdef class Variable(Named):
    pass


cdef class Witness(Node):
    pass


cdef class Entity(Node):
    cdef readonly object id
    cdef readonly bint named


cdef class Atom(Node):
    pass


cdef class And(Node):
    pass


cdef class Implies(Node):
    pass


cdef class ForAll(Binder):
    pass


cdef class Exists(Binder):
    pass


cpdef int depth(expression) noexcept
cpdef tuple children(expression)
cpdef bint has_part(expression, type kind) noexcept
cpdef tuple free_variables(expression)
cpdef tuple parts_of(expression, kinds)
cpdef substitute(expression, values)
cpdef instance(Binder binder, terms)
cpdef str show_formula(expression, name_of=*)
cpdef str quoted(str text, str quote)
cpdef str unquoted(str text)
