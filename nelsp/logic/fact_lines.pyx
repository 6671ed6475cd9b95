# cython: infer_types=True
"""Reads lines that each hold one plain Prolog fact. fact_lines.pyi documents it."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector

from fractions import Fraction

from nelsp.logic.quantities import Quantity

cdef Py_ssize_t FAILED = -1, MAX_DIGITS = 30, BATCH = 4096

cdef extern from "Python.h":
    Py_UCS4 character "PyUnicode_READ_CHAR"(object text, Py_ssize_t n) noexcept
    Py_ssize_t length_of "PyUnicode_GET_LENGTH"(object text) noexcept

cdef struct Word:
    uint64_t hashed
    Py_ssize_t start, length  # of its first use; the length is 0 in an empty slot
    int64_t number


cdef inline bint _is_in_words(Py_UCS4 c) noexcept:
    if c > 127:
        return c.isalnum()
    return "a" <= c <= "z" or "0" <= c <= "9" or "A" <= c <= "Z" or c == "_"


@cython.final
cdef class _Numbers:
    """A number for each different stretch of a text. A dict would need a string for every use."""

    cdef str text
    cdef vector[Word] slots
    cdef size_t size

    def __init__(self, str text):
        self.text = text
        self.slots.resize(64)

    cdef Word* find(self, Py_ssize_t start, Py_ssize_t end, uint64_t tag) except NULL:
        """The number of a new one is -1. Stretches with different tags are different."""
        cdef uint64_t hashed = 0xCBF29CE484222325
        for n in range(start, end):
            hashed = (hashed ^ <uint64_t>ord(character(self.text, n))) * 0x100000001B3ULL
        hashed = (hashed ^ hashed >> 32) + tag
        if 3 * self.size > 2 * self.slots.size():
            self.grow()
        cdef size_t mask = self.slots.size() - 1, at = hashed & mask
        while self.slots[at].length:
            if self.slots[at].hashed == hashed and self.spells(self.slots[at], start, end):
                return &self.slots[at]
            at = (at + 1) & mask
        self.slots[at], self.size = Word(hashed, start, end - start, -1), self.size + 1
        return &self.slots[at]

    cdef bint spells(self, Word word, Py_ssize_t start, Py_ssize_t end) except -1:
        if word.length != end - start:
            return False
        for n in range(word.length):
            if character(self.text, word.start + n) != character(self.text, start + n):
                return False
        return True

    cdef int grow(self) except -1:
        cdef vector[Word] old
        old.swap(self.slots)
        self.slots.resize(2 * old.size())
        cdef size_t mask = self.slots.size() - 1, at
        for word in old:
            if word.length:
                at = word.hashed & mask
                while self.slots[at].length:
                    at = (at + 1) & mask
                self.slots[at] = word
        return 0


@cython.final
cdef class FactLines:
    cdef str text, file
    cdef object facts
    cdef list terms
    cdef _Numbers term_numbers, kind_numbers
    cdef vector[Py_ssize_t] bounds  # of the predicate and the terms of one fact

    def __init__(self, str text not None, str file, facts):
        self.text, self.file, self.facts, self.terms = text, file, facts, facts.terms
        self.term_numbers, self.kind_numbers = _Numbers(text), _Numbers(text)

    def read(self, Py_ssize_t offset, Py_ssize_t line):
        cdef list kinds = [], arguments = [], ends = [], texts = [], lines = [], columns = []
        cdef Py_ssize_t start, stop, end, total = len(self.facts.arguments)
        while True:
            start = self.after_blanks(offset)
            is_whole_line = offset == 0 or self.at(offset - 1) == "\n"
            stop = self.fact(start) if is_whole_line and self.at(start) != "\n" else start
            end = self.after_blanks(stop)
            is_plain = self.at(end) == "\n"
            if is_plain and stop > start:
                kinds.append(self.kind())
                for n in range(2, self.bounds.size(), 2):
                    arguments.append(self.term(self.bounds[n], self.bounds[n + 1]))
                total += self.bounds.size() // 2 - 1
                ends.append(total)
                texts.append(self.text[start:stop])
                lines.append(line)
                columns.append(start - offset + 1)
            if len(kinds) == BATCH or (kinds and not is_plain):
                PyErr_CheckSignals()
                self.facts.extend(kinds, arguments, ends, texts, self.file, lines, columns)
                kinds, arguments, ends, texts, lines, columns = [], [], [], [], [], []
            if not is_plain:
                return offset
            offset, line = end + 1, line + 1

    cdef inline Py_UCS4 at(self, Py_ssize_t n) noexcept:
        return character(self.text, n) if 0 <= n < length_of(self.text) else 0

    cdef Py_ssize_t after_blanks(self, Py_ssize_t n) noexcept:
        while self.at(n) in " \t":
            n += 1
        return n

    cdef Py_ssize_t fact(self, Py_ssize_t n) except -2:
        """This and the next three give the end of what starts there, or FAILED."""
        cdef Py_ssize_t end = self.word(n)
        if self.at(end) != "(":
            return FAILED
        self.bounds.clear()
        self.bounds.push_back(n)
        self.bounds.push_back(end)
        while True:
            n = end + 1 + (self.at(end) == "," and self.at(end + 1) == " ")
            end = self.quoted(n) if self.at(n) == "'" else max(self.word(n), self.number(n))
            self.bounds.push_back(n)
            self.bounds.push_back(end)
            if self.at(end) != ",":
                return end + 2 if self.at(end) == ")" and self.at(end + 1) == "." else FAILED

    cdef Py_ssize_t word(self, Py_ssize_t n) noexcept:
        if not "a" <= self.at(n) <= "z":
            return FAILED
        while _is_in_words(self.at(n)):
            n += 1
        return n

    cdef Py_ssize_t quoted(self, Py_ssize_t n) noexcept:
        """With no escape, and no spacing that the text of an entry would change."""
        n += 1
        while self.at(n) != "'":
            is_lone_space = self.at(n) == " " and self.at(n + 1) != " "
            if self.at(n) in "\0\\" or (self.at(n).isspace() and not is_lone_space):
                return FAILED
            n += 1
        return n + 1

    cdef Py_ssize_t number(self, Py_ssize_t n) noexcept:
        cdef Py_ssize_t end = self.digits(n + (self.at(n) == "-"))
        return self.digits(end + 1) if self.at(end) == "." else end

    cdef Py_ssize_t digits(self, Py_ssize_t start) noexcept:
        cdef Py_ssize_t n = start
        while "0" <= self.at(n) <= "9":
            n += 1
        return n if 0 < n - start <= MAX_DIGITS else FAILED

    cdef int64_t kind(self) except -1:
        cdef Py_ssize_t start = self.bounds[0], end = self.bounds[1]
        cdef size_t arity = self.bounds.size() // 2 - 1
        cdef Word* word = self.kind_numbers.find(start, end, arity)
        if word.number < 0:
            word.number = self.facts.kind(self.text[start:end], arity)
        return word.number

    cdef int64_t term(self, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef Word* word = self.term_numbers.find(start, end, 0)
        if word.number < 0:
            word.number = len(self.terms)
            if self.at(start) == "'":
                self.terms.append(self.text[start + 1 : end - 1])
            elif self.at(start) >= "a":
                self.terms.append(self.text[start:end])
            else:
                self.terms.append(Quantity(Fraction(self.text[start:end])))
        return word.number
