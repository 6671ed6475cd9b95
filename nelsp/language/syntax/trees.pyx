# cython: boundscheck=False, wraparound=False
"""Finds the best dependency tree, and how likely each span is to be a phrase. See trees.pyi."""

from libc.math cimport INFINITY, fmax, log
from libcpp.vector cimport vector

import numpy as np


def best_tree(const float[:, :] heads):
    cdef int word, head, size = heads.shape[0]
    cdef vector[int] best = vector[int](size, 0)
    if heads.shape[1] != size:
        raise ValueError("each word needs a probability for each head")
    for word in range(1, size):
        for head in range(size):
            if head != word and heads[word, head] > heads[word, best[word]]:
                best[word] = head
    return best if is_tree(best) else Eisner(heads).tree()


cdef bint is_tree(vector[int]& heads) noexcept:
    cdef int word, above, steps, roots = 0, size = heads.size()
    for word in range(1, size):
        roots += heads[word] == 0
        above, steps = word, 0
        while above and steps < size:
            above, steps = heads[above], steps + 1
        if above:
            return False
    return roots == 1 or size < 2


cdef class Eisner:
    """Eisner's algorithm. A span runs from its head to its far end, in either direction.

    An open span ends at a dependent of its head. A closed one ends where that dependent's own
    dependents do.
    """

    cdef const float[:, :] heads
    cdef double[:, :] open, closed
    cdef int[:, :] open_split, closed_split
    cdef vector[int] found

    def __init__(self, const float[:, :] heads):
        cdef int size = heads.shape[0], width, left
        self.heads = heads
        self.open, self.closed = np.zeros((2, size, size))
        self.open_split, self.closed_split = np.zeros((2, size, size), np.intc)
        for width in range(1, size - 1):
            for left in range(1, size - width):
                self.join(left, left + width)
                self.close(left, left + width, 1)
                self.close(left + width, left, -1)

    cdef inline double arc(self, int head, int word) noexcept:
        return log(self.heads[word, head] + 1e-30)

    cdef void join(self, int left, int right) noexcept:
        cdef double score, best = -INFINITY
        cdef int split
        for split in range(left, right):
            score = self.closed[left, split] + self.closed[right, split + 1]
            if score > best:
                best = score
                self.open_split[left, right] = split
        self.open[left, right] = best + self.arc(left, right)
        self.open[right, left] = best + self.arc(right, left)

    cdef void close(self, int head, int end, int step) noexcept:
        cdef double score
        cdef int word = head
        self.closed[head, end] = -INFINITY
        while word != end:
            word += step
            score = self.open[head, word] + self.closed[word, end]
            if score > self.closed[head, end]:
                self.closed[head, end], self.closed_split[head, end] = score, word

    cdef void follow(self, int head, int end) noexcept:
        if head == end:
            return
        cdef int word = self.closed_split[head, end]
        cdef int left = min(head, word), right = max(head, word)
        self.found[word] = head
        self.follow(left, self.open_split[left, right])
        self.follow(right, self.open_split[left, right] + 1)
        self.follow(word, end)

    cdef list tree(self):
        cdef int word, root = 1, last = self.heads.shape[0] - 1
        cdef double score, best = -INFINITY
        for word in range(1, last + 1):
            score = self.arc(0, word) + self.closed[word, 1] + self.closed[word, last]
            if score > best:
                best, root = score, word
        self.found.assign(last + 1, 0)
        self.follow(root, 1)
        self.follow(root, last)
        return self.found


def subtree_scores(const float[:, :] heads, ignored, double floor):
    cdef int size = heads.shape[0], start, end, word, top
    cdef vector[bint] skipped = [True, *ignored]
    cdef vector[double] inside = vector[double](size)  # that the word's head is in the span
    cdef double product, share
    if heads.shape[1] != size or skipped.size() != <size_t>size:
        raise ValueError("each word needs a probability for each head")
    table = np.zeros((size, size))
    cdef double[:, :] scores = table
    for start in range(1, size):
        inside.assign(size, 0.0)
        for end in range(start, size):
            top = 0
            for word in range(1, size):
                inside[word] += heads[word, end]
                if start <= word <= end and not skipped[word]:
                    if not top or inside[word] < inside[top]:
                        top = word
            product = 1.0
            for word in range(1, size):
                if word != top and not skipped[word]:
                    share = inside[word] if start <= word <= end else 1 - inside[word] + heads[word, top]
                    product *= fmax(share, floor)
            scores[start - 1, end] = log(min(1.0, fmax(product, 1e-300)))
    return table
