# cython: boundscheck=False, wraparound=False, cdivision=True
"""Finds the best dependency tree, and how likely each span is to be a phrase. See trees.pyi."""

from libc.math cimport INFINITY, fabs, fmax, log
from libcpp.vector cimport vector

import numpy as np

cdef double LEAST_ARC = 1e-9  # keeps the matrix invertible


def tree_marginals(const float[:, :] heads, vector[double] as_root):
    cdef int word, head, size = heads.shape[0] - 1
    cdef double arc
    if heads.shape[1] != size + 1 or as_root.size() != <size_t>size:
        raise ValueError("each word needs a probability for each head")
    # The Laplacian, with the scores of the roots in its first row.
    cdef vector[double] matrix = vector[double](size * size, 0.0)
    for word in range(size):
        for head in range(size):
            if head != word:
                arc = heads[word + 1, head + 1] + LEAST_ARC
                matrix[word * size + word] += arc
                matrix[head * size + word] = -arc
        as_root[word] *= heads[word + 1, 0] + LEAST_ARC
        matrix[word] = as_root[word]
    invert(matrix.data(), size)
    table = np.zeros((size + 1, size + 1), np.float32)
    cdef float[:, :] marginals = table
    for word in range(size):
        marginals[word + 1, 0] = clipped(as_root[word] * matrix[word * size])
        matrix[word * size] = 0
        for head in range(size):
            arc = heads[word + 1, head + 1] + LEAST_ARC
            arc *= matrix[word * size + word] - matrix[word * size + head]
            marginals[word + 1, head + 1] = clipped(arc)
    return table


cdef inline double clipped(double chance) noexcept:
    return 1 if chance > 1 else chance if chance > 0 else 0


cdef void invert(double* matrix, int size) noexcept:
    """In place, by Gauss-Jordan elimination with partial pivoting."""
    cdef vector[int] pivots = vector[int](size)
    cdef int step, row, n
    cdef double factor
    cdef double* own
    cdef double* other
    for step in range(size):
        pivots[step] = step
        for row in range(step + 1, size):
            if fabs(matrix[row * size + step]) > fabs(matrix[pivots[step] * size + step]):
                pivots[step] = row
        own, other = matrix + step * size, matrix + pivots[step] * size
        for n in range(size):
            own[n], other[n] = other[n], own[n]
        factor, own[step] = 1 / own[step], 1
        for n in range(size):
            own[n] *= factor
        for row in range(size):
            if row != step:
                other = matrix + row * size
                factor, other[step] = other[step], 0
                for n in range(size):
                    other[n] -= factor * own[n]
    for step in range(size - 1, -1, -1):
        for row in range(size):
            own = matrix + row * size
            own[step], own[pivots[step]] = own[pivots[step]], own[step]


cdef int best_column(const float[:, :] table, int row, int barred) noexcept:
    cdef int column, best = barred == 0 and table.shape[1] > 1
    for column in range(best + 1, table.shape[1]):
        if table[row, column] > table[row, best] and column != barred:
            best = column
    return best


def likeliest(const float[:, :] table, list names):
    cdef int row
    if table.shape[1] != len(names) or not names:
        raise ValueError("each column needs a name")
    return [names[best_column(table, row, -1)] for row in range(1, table.shape[0])]


cdef class Labelling:
    cdef const float[:, :] heads, relations, other_relations
    cdef vector[int] first, second

    def __init__(self, heads, relations, other_relations):
        self.heads, self.relations, self.other_relations = heads, relations, other_relations
        if heads.shape != (len(relations),) * 2 or relations.shape != other_relations.shape:
            raise ValueError("each word needs a probability for each head and relation")
        cdef int word
        for word in range(self.heads.shape[0]):
            self.first.push_back(best_column(self.heads, word, -1))
            self.second.push_back(best_column(self.heads, word, self.first[word]))

    def labelled(self):
        cdef size_t word
        return [(self.first[word] - 1, self.second[word] - 1) for word in range(1, self.first.size())]

    def expected(self, vector[int] labels):
        cdef vector[double] counts = vector[double](self.first.size(), 0.0)
        cdef int word, label, first, second
        for label in labels:
            if not 0 <= label < self.relations.shape[1]:
                raise ValueError("there is no such relation")
            for word in range(1, self.heads.shape[0]):
                first, second = self.first[word], self.second[word]
                counts[first] += self.heads[word, first] * self.relations[word, label]
                counts[second] += self.heads[word, second] * self.other_relations[word, label]
        return list(counts)[1:]

    def arcs(self, const float[:, :] marginals, vector[int] kinds):
        if marginals.shape[0] != self.heads.shape[0] or kinds.size() != <size_t>self.relations.shape[1]:
            raise ValueError("each word needs its marginals, and each relation its kind")
        cdef vector[int] heads = tree_in(marginals)
        cdef int word, head, rival, label, other
        cdef double sure
        cdef const float[:, :] labels
        found = []
        for word in range(1, marginals.shape[0]):
            head, rival, labels, sure = heads[word], self.first[word], self.other_relations, 0
            if head == rival:
                rival, labels = self.second[word], self.relations
            label = best_column(labels, word, -1)
            if head == self.first[word] or head == self.second[word]:
                for other in range(labels.shape[1]):
                    if kinds[other] == kinds[label]:
                        sure += labels[word, other]
            found.append((head - 1, label, marginals[word, head], marginals[word, rival], sure))
        return found


def best_tree(const float[:, :] heads):
    return tree_in(heads)


cdef vector[int] tree_in(const float[:, :] heads) except *:
    cdef int word, head, size = heads.shape[0]
    cdef vector[int] best = vector[int](size, 0)
    if heads.shape[1] != size:
        raise ValueError("each word needs a probability for each head")
    for word in range(1, size):
        for head in range(size):
            if head != word and heads[word, head] > heads[word, best[word]]:
                best[word] = head
    if not is_tree(best):
        best = Eisner(heads).tree()
    return best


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
