# cython: auto_pickle=False, binding=False
"""The nodes of a dependency tree. nodes.pyi documents them."""

cimport cython
from cpython.pyport cimport PY_SSIZE_T_MAX

from bisect import insort
from operator import attrgetter

from nelsp.language.composition.chunks import Kind


cdef extern from "Python.h":
    # Compiled code recurses on the C stack. These raise RecursionError before that overflows.
    int Py_EnterRecursiveCall(const char* where) except *
    void Py_LeaveRecursiveCall()


cdef object WORD = Kind.WORD, START = attrgetter("start")
cdef tuple SUBJECTS = ("nsubj:outer", "nsubj", "nsubj:pass", "csubj", "csubj:pass", "csubj:outer")


cdef inline bint is_among(str relation, tuple relations) except -1:
    for other in relations:
        if other is relation or <str?>other == relation:
            return True
    return False


@cython.final
@cython.dataclasses.dataclass(eq=False)
cdef class Node:
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    kind: object
    value: object
    mark: str
    high: object
    word: str
    tag: str
    relation: str
    doubt: cython.double
    children: list = cython.dataclasses.field(default_factory=list)

    def all(self, *relations):
        cdef Node child
        return [child for child in self.children if is_among(child.relation, relations)]

    def first(self, *relations):
        return self.first_of(relations)

    cdef Node first_of(self, tuple relations):
        cdef Node child
        for child in self.children:
            if is_among(child.relation, relations):
                return child
        return None

    cpdef Node copy(self):
        cdef Node child, twin = Node.__new__(Node)
        twin.take_words(self)
        twin.relation, twin.doubt = self.relation, self.doubt
        Py_EnterRecursiveCall(" in a tree")
        try:
            twin.children = [child.copy() for child in self.children]
        finally:
            Py_LeaveRecursiveCall()
        return twin

    cpdef take_words(self, Node other):
        self.start, self.end, self.word, self.tag = other.start, other.end, other.word, other.tag
        self.kind, self.value, self.mark, self.high = other.kind, other.value, other.mark, other.high

    def move(self, Node old not None, Node new not None, str relation, double doubt=0.0):
        old.children.remove(self)
        insort(new.children, self, key=START)
        self.relation, self.doubt = relation, doubt

    def below(self):
        cdef Below nodes = Below.__new__(Below)
        nodes.todo = [self]
        return nodes

    def extent(self):
        cdef Node node
        cdef list nodes = [self]
        cdef Py_ssize_t start = PY_SSIZE_T_MAX, end = 0
        for node in nodes:
            nodes += node.children
            if node.relation != "punct":
                start, end = min(start, node.start), max(end, node.end)
        return (start, end) if start <= end else (self.start, self.end)

    def phrase(self, *relations):
        cdef Node child, part
        cdef str text = None
        for child in self.children:
            if is_among(child.relation, relations):
                text = child.word if text is None else f"{text} {child.word}"
                for part in child.children:
                    if part.relation == "fixed":
                        text = f"{text} {part.word}"
        return text or ""

    @property
    def subject(self):
        return self.first_of(SUBJECTS)

    @property
    def is_verb(self):
        return is_verb(self)

    @property
    def is_clause(self):
        return is_verb(self) or self.first_of(("cop",)) is not None

    @property
    def is_plural(self):
        return self.tag in ("NNS", "NNPS")

    def __reduce__(self):
        chunk = self.start, self.end, self.kind, self.value, self.mark, self.high
        return Node, (*chunk, self.word, self.tag, self.relation, self.doubt, self.children)


cdef bint is_verb(Node node) except -1:
    return node.kind is WORD and (node.tag.startswith("VB") or node.tag.startswith("MD"))


@cython.final
cdef class Below:
    cdef list todo
    cdef Node last

    def __iter__(self):
        return self

    def __next__(self):
        if self.last is not None:
            self.todo += self.last.children
        self.last = self.todo.pop() if self.todo else None
        if self.last is None:
            raise StopIteration
        return self.last


def heads_in(Node root not None):
    cdef Node node
    return {child: node for node in root.below() for child in node.children}
