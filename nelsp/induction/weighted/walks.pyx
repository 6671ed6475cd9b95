# cython: boundscheck=False, wraparound=False, cdivision=True
"""Follows paths through the facts. walks.pyi documents it.

Arrays are typed as buffers, since memoryviews would make this much slower to compile.
"""

import numpy as np

from libc.stdint cimport int64_t
from libcpp.algorithm cimport lower_bound
from libcpp.pair cimport pair
from libcpp.vector cimport vector

ctypedef int64_t number
ctypedef number* Key
ctypedef pair[Key, Key] Span

cdef enum:
    BITS = 32
    LOW = 0x7FFFFFFF
    FAN = 200

MAX_FAN = FAN


cdef class Edges:
    cdef readonly object starts, keys
    cdef Key _starts, _keys
    cdef number _nothing
    cdef vector[double] _mass
    cdef vector[number] _reached
    cdef vector[pair[number, double]] _earlier

    def __init__(self, object[number, mode="c"] starts, object[number, mode="c"] keys):
        self.starts, self.keys, self._nothing = starts, keys, len(starts) - 2
        self._starts, self._keys = &starts[0], &keys[0]
        self._mass.resize(len(starts))

    def __reduce__(self):
        return Edges, (self.starts, self.keys)

    cdef inline Span _all(self, number thing) noexcept:
        return Span(self._keys + self._starts[thing], self._keys + self._starts[thing + 1])

    cdef inline Span _span(self, number thing, number step) noexcept:
        cdef Span found = self._all(thing)
        found.first = lower_bound(found.first, found.second, step << BITS)
        found.second = lower_bound(found.first, found.second, (step + 1) << BITS)
        return found

    cdef inline bint _has(self, number thing, number step, number other) noexcept:
        cdef Span found = self._all(thing)
        cdef number key = step << BITS | other
        cdef number* place = lower_bound(found.first, found.second, key)
        return place != found.second and place[0] == key

    def has(self, object[number] things, number step, object[number] others):
        found = np.zeros(len(things), np.int64)
        cdef object[number] out = found
        cdef Py_ssize_t n
        for n in range(len(things)):
            out[n] = self._has(things[n], step, others[n])
        return found > 0

    def degrees(self, object[number] things, number step):
        found = np.zeros(len(things), np.int64)
        cdef object[number] out = found
        cdef Span span
        cdef Py_ssize_t n
        for n in range(len(things)):
            span = self._span(things[n], step)
            out[n] = span.second - span.first
        return found

    def walk(self, object[number] things, vector[number] path, object[number] draws):
        found = np.array(things)
        cdef object[number] out = found
        cdef Py_ssize_t n, place, length = path.size(), size
        cdef Span span
        for n in range(len(things)):
            for place in range(length):
                span = self._span(out[n], path[place])
                size = span.second - span.first
                if size == 0 or (size > FAN and place < length - 1):
                    out[n] = -1
                    break
                out[n] = span.first[draws[n * length + place] % size] & LOW
        return found

    cdef double _spread(self, vector[number]& path, number x, number y, number hidden) noexcept:
        """Leaves in `_mass` where a walk from x is before its last step, and gives the total."""
        cdef number thing, step, skipped, other
        cdef Py_ssize_t place, size
        cdef number* key
        cdef double total = 0
        cdef pair[number, double] item
        cdef Span span
        for thing in self._reached:
            self._mass[thing] = 0
        self._reached.assign(1, x)
        self._mass[x] = 1
        for place in range(<Py_ssize_t>path.size() - 1):
            step = path[place]
            self._earlier.clear()
            for thing in self._reached:
                self._earlier.push_back(pair[number, double](thing, self._mass[thing]))
                self._mass[thing] = 0
            self._reached.clear()
            for item in self._earlier:
                span, skipped = self._span(item.first, step), -1
                if y >= 0 and step == hidden and item.first == x:
                    skipped = y
                elif y >= 0 and step == hidden ^ 1 and item.first == y:
                    skipped = x
                size = span.second - span.first - (skipped >= 0)
                key = span.first if size <= FAN else span.second
                while key != span.second:
                    other = key[0] & LOW
                    key += 1
                    if other != skipped:
                        if self._mass[other] == 0:
                            self._reached.push_back(other)
                        self._mass[other] += item.second / size
        for thing in self._reached:
            total += self._mass[thing]
        return total

    def votes(self, vector[number] path, object[number] xs, object[number] ys, number hidden):
        votes, chances = np.zeros(len(xs)), np.zeros(len(xs))
        cdef object[double] vote = votes, chance = chances
        cdef number x, y, thing, last = path.back(), spread_from = -1
        cdef bint recurs = False, stated
        cdef double total = 0
        cdef number* key
        cdef vector[number] voters
        cdef Span span
        cdef Py_ssize_t n
        for thing in path:
            recurs |= thing >> 1 == hidden >> 1
        for n in range(len(xs)):
            x, y = xs[n], ys[n]
            stated = recurs and self._has(x, hidden, y)
            if stated or x != spread_from:
                total = self._spread(path, x, y if stated else -1, hidden)
                spread_from = -1 if stated else x
            if total == 0:
                continue
            voters.clear()
            span = self._span(y, last ^ 1)
            if span.second - span.first > 8 * <Py_ssize_t>self._reached.size():
                for thing in self._reached:
                    if self._has(thing, last, y):
                        voters.push_back(thing)
            else:
                key = span.first
                while key != span.second:
                    if self._mass[key[0] & LOW] > 0:
                        voters.push_back(key[0] & LOW)
                    key += 1
            for thing in voters:
                if not (stated and _is_own(thing, last, y, x, hidden, y)):
                    span = self._span(thing, last)
                    vote[n] += self._mass[thing] / total
                    chance[n] += self._mass[thing] / (span.second - span.first)
        return votes, chances

    cdef number* _pick(self, number thing, number like, number draw) noexcept:
        """An edge of the thing: by the relation of the step `like` if it has one, or else any."""
        cdef Span span = self._span(thing, like) if like >= 0 else self._all(thing)
        if span.first == span.second:
            span = self._span(thing, like ^ 1)
        if span.first == span.second:
            span = self._all(thing)
        return span.first + draw % (span.second - span.first)

    def routes(
        self, object[number] xs, object[number] ys, number hidden,
        object[number, ndim=2, mode="c"] draws,
    ):
        cdef vector[number] found
        cdef Py_ssize_t n, width = draws.shape[1]
        ends = []
        for n in range(len(xs)):
            self._routes(found, xs[n], ys[n], hidden, &draws[n, 0], width)
            ends.append(found.size() // 3)
        rows = np.empty(found.size(), np.int64)
        cdef object[number] out = rows
        for n in range(len(out)):
            out[n] = found[n]
        return np.repeat(np.arange(len(xs)), np.diff([0, *ends])), rows.reshape(-1, 3)

    cdef void _routes(
        self, vector[number]& found, number x, number y, number hidden, Key draws, number width
    ) noexcept:
        cdef number z, w, first, second
        cdef Span span = self._all(x)
        cdef number* key
        cdef Py_ssize_t n, size = span.second - span.first
        self._close(found, -1, -1, x, x, y, hidden)
        for n in range(min(size, FAN)):
            key = span.first + n * size // min(size, FAN)
            first, z = key[0] >> BITS, key[0] & LOW
            if self._is_open(x, first, z) and not _is_own(x, first, z, x, hidden, y):
                self._close(found, first, -1, z, x, y, hidden)
        for n in range(0, width, 4):
            key = self._pick(x, hidden if draws[n] % 2 else -2, draws[n + 1])
            first, z = key[0] >> BITS, key[0] & LOW
            if z != y and self._is_open(x, first, z):
                key = self._pick(z, first ^ 1 if draws[n + 2] % 2 else -2, draws[n + 3])
                second, w = key[0] >> BITS, key[0] & LOW
                if w != x and w != y and self._is_open(z, second, w):
                    self._close(found, first, second, w, x, y, hidden)

    cdef inline bint _is_open(self, number start, number step, number end) noexcept:
        """Whether a path may go on from the end of an edge. It may not from a type's."""
        cdef Span span = self._span(start, step)
        return end != self._nothing and span.second - span.first <= FAN

    cdef void _close(
        self, vector[number]& found, number first, number second, number thing,
        number x, number y, number hidden,
    ) noexcept:
        """Adds the paths whose last step leads from the thing to y."""
        cdef Span own = self._all(thing), other = self._all(y)
        cdef bint forwards = own.second - own.first <= other.second - other.first
        cdef Span span = own if forwards else other
        cdef number last, end = y if forwards else thing
        if span.second - span.first > 10 * FAN:
            return
        while span.first != span.second:
            last = span.first[0] >> BITS ^ (not forwards)
            if span.first[0] & LOW == end and not _is_own(thing, last, y, x, hidden, y):
                found.push_back(first)
                found.push_back(second)
                found.push_back(last)
            span.first += 1


cdef inline bint _is_own(
    number start, number step, number end, number x, number hidden, number y
) noexcept:
    """Whether an edge is the fact that is to be explained, in either direction."""
    if step == hidden:
        return start == x and end == y
    return step == hidden ^ 1 and start == y and end == x
