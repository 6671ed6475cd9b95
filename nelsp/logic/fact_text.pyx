# cython: infer_types=True
"""Prints plain facts straight from their columns. fact_text.pyi documents it."""

cimport cython
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int64_t
from libcpp.string cimport string, to_string

from nelsp.logic.formulas cimport quoted, show_formula
from nelsp.logic.formulas import Atom


@cython.final
cdef class FactPrinter:
    cdef const int64_t[:] kinds, starts, arguments, entities
    cdef list terms, openings
    cdef dict others

    def __init__(self, facts, entities):
        self.kinds, self.starts, self.arguments = facts.kinds, facts.starts, facts.arguments
        self.terms, self.entities, self.others = facts.terms, entities, {}
        self.openings = [show_formula(Atom(predicate))[:-1] for predicate, _ in facts.signatures]

    def show(self, const int64_t[:] positions, *, bint resolved):
        cdef list texts = []
        cdef string text
        for n in range(len(positions)):
            fact = positions[n]
            text.clear()
            _append(text, self.openings[self.kinds[fact]])
            for slot in range(self.starts[fact], self.starts[fact + 1]):
                if slot > self.starts[fact]:
                    text.append(b", ")
                term = self.arguments[slot]
                if resolved and self.entities[term]:
                    text.append(b"#").append(to_string(self.entities[term]))
                else:
                    self.add_term(text, term)
            texts.append(text.append(b")").decode())
        return texts

    cdef int add_term(self, string& text, Py_ssize_t number) except -1:
        term = self.terms[number]
        if type(term) is not str:
            if number not in self.others:
                self.others[number] = show_formula(term)
            return _append(text, self.others[number])
        if not _is_plain(term):
            return _append(text, quoted(term, "'"))
        text.append(b"'")
        _append(text, term)
        text.append(b"'")
        return 0


cdef bint _is_plain(str name) except -1:
    for c in name:
        if c < " " or c > "~" or c in "'\\":
            return False
    return True


cdef int _append(string& text, str more) except -1:
    cdef Py_ssize_t size
    cdef const char* start = PyUnicode_AsUTF8AndSize(more, &size)
    text.append(start, size)
    return 0
