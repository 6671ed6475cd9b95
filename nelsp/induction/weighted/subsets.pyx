# cython: boundscheck=False, wraparound=False, cdivision=True
"""A Metropolis-Hastings chain over sets of weighted rules. subsets.pyi documents it."""

import numpy as np

from libc.math cimport fabs, log
from libcpp.random cimport mt19937_64
from libcpp.vector cimport vector


cdef class SubsetChain:
    # `_matrix` is the system with Goodnight's sweep operator applied to each rule that is held.
    # What a rule would add or take away can then be read off in constant time.
    cdef vector[double] _system, _matrix, _odds, _row
    cdef vector[int] _order  # the rules that are held come first
    cdef vector[int] _places
    cdef int _size, _held
    cdef mt19937_64 _random
    cdef readonly double log_probability
    cdef readonly long toggles, toggled, swaps, swapped

    def __init__(self, system, log_odds, start, seed):
        self._system, self._odds, self._size = system.ravel().tolist(), log_odds, len(log_odds)
        self._row.resize(self._size + 1)
        self._order = self._places = range(self._size)
        self._random.seed(seed)
        self._restart(start)

    @property
    def held(self):
        return np.array(self._places, int) < self._held

    cdef void _restart(self, vector[int] rules) noexcept:
        self._matrix, self._held, self.log_probability = self._system, 0, 0
        for rule in rules:
            self._toggle(rule)

    cdef inline double _at(self, int row, int column) noexcept:
        return self._matrix[row * (self._size + 1) + column]

    cdef inline double _gain(self, int rule, double pivot, double pull) noexcept:
        cdef int change = -1 if self._places[rule] < self._held else 1
        return (pull * pull / pivot - log(fabs(pivot))) / 2 + change * self._odds[rule]

    cdef inline double _gain_of(self, int rule) noexcept:
        return self._gain(rule, self._at(rule, rule), self._at(rule, self._size))

    cdef inline double _gain_after(self, int first, int rule) noexcept:
        cdef double shared = self._at(first, rule), ratio = shared / self._at(first, first)
        return self._gain(
            rule,
            self._at(rule, rule) - ratio * shared,
            self._at(rule, self._size) - ratio * self._at(first, self._size),
        )

    cdef void _toggle(self, int rule) noexcept:
        cdef int width = self._size + 1, row, column, other
        cdef bint adding = self._places[rule] >= self._held
        cdef double pivot = self._at(rule, rule), factor
        cdef double* cells
        cdef double* own = self._row.data()
        self.log_probability += self._gain_of(rule)
        for column in range(width):
            own[column] = self._at(rule, column)
        for row in range(self._size):
            cells, factor = self._matrix.data() + row * width, own[row] / pivot
            for column in range(width):
                cells[column] -= factor * own[column]
            cells[rule] = factor if adding else -factor
        cells = self._matrix.data() + rule * width
        for column in range(width):
            cells[column] = own[column] / (pivot if adding else -pivot)
        cells[rule] = -1 / pivot
        cdef int place = self._places[rule], border = self._held - (not adding)
        other = self._order[border]
        self._order[place], self._places[other] = other, place
        self._order[border], self._places[rule] = rule, border
        self._held += 1 if adding else -1

    cdef inline bint _accepts(self, double gain) noexcept:
        return gain > -40 and log(((self._random() >> 11) + 0.5) / 9007199254740992.0) < gain

    def run(self, long moves):
        cdef int rule, other
        self._restart(self.held.nonzero()[0].tolist())  # rounding errors must not add up
        for _ in range(moves if self._size else 0):
            if self._random() % 4 == 0:
                rule = self._random() % self._size
                self.toggles += 1
                if self._accepts(self._gain_of(rule)):
                    self.toggled += 1
                    self._toggle(rule)
            elif 0 < self._held < self._size:
                rule = self._order[self._random() % self._held]
                other = self._order[self._held + self._random() % (self._size - self._held)]
                self.swaps += 1
                if self._accepts(self._gain_of(rule) + self._gain_after(rule, other)):
                    self.swapped += 1
                    self._toggle(rule)
                    self._toggle(other)
