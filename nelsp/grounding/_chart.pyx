# cython: boundscheck=False, wraparound=False, cdivision=True
"""The chart parser, and the algorithms over its packed forests."""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport uint64_t
from libcpp.algorithm cimport sort
from libcpp.queue cimport priority_queue
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from nelsp.errors import InputError

cdef enum:
    NONE = -1  # no tail, or a word, which needs no node
    ABSENT = -2
    MAX_EDGES = 60_000_000  # 720 MB
    MAX_CELLS = 200_000_000  # 800 MB

cdef struct Production:
    int head, left, right, rule

cdef struct Edge:
    int left, right, rule

cdef struct Waiting:
    int left, right, rule
    int previous

cdef struct Translation:
    # The written sequence is known by its polynomial hash, which concatenates in constant time.
    uint64_t hash, shift
    double probability
    int written, left, right

cdef Translation EMPTY = Translation(0, 1, 1.0, NONE, NONE, NONE)
cdef uint64_t HASH_BASE = 0x9E3779B97F4A7C15


cdef bint more_probable(const Translation& a, const Translation& b) noexcept nogil:
    return a.probability > b.probability or (a.probability == b.probability and a.hash < b.hash)


cdef class Forest:
    """Packed derivations. Nodes come after their tails, and the last is the root."""

    cdef vector[Edge] edges
    cdef vector[int] first  # the edges of node n are first[n] to first[n + 1]
    cdef int rule_limit

    def __cinit__(self):
        self.first.push_back(0)

    def __len__(self):
        return self.edges.size()

    cdef Forest trimmed(self, int root):
        """A copy with only the nodes that the root reaches."""
        cdef Forest kept = Forest()
        cdef vector[int] number = vector[int](root + 1, ABSENT)
        cdef int node, e
        cdef Edge edge
        number[root] = 0
        for node in range(root, -1, -1):
            if number[node] != ABSENT:
                for e in range(self.first[node], self.first[node + 1]):
                    if self.edges[e].left != NONE:
                        number[self.edges[e].left] = 0
                    if self.edges[e].right != NONE:
                        number[self.edges[e].right] = 0
        for node in range(root + 1):
            if number[node] == ABSENT:
                continue
            number[node] = kept.first.size() - 1
            for e in range(self.first[node], self.first[node + 1]):
                edge = self.edges[e]
                if edge.left != NONE:
                    edge.left = number[edge.left]
                if edge.right != NONE:
                    edge.right = number[edge.right]
                kept.rule_limit = max(kept.rule_limit, edge.rule + 1)
                kept.edges.push_back(edge)
            kept.first.push_back(kept.edges.size())
        kept.edges.shrink_to_fit()
        return kept

    cdef double inside(self, const double[::1] log_weights, vector[double]& shares) except? 1:
        """The log weight of the root. Fills in each edge's share of the weight of its node."""
        cdef int nodes = self.first.size() - 1, node, e
        cdef vector[double] scores = vector[double](nodes + 1, 0.0)
        cdef double* score = scores.data() + 1  # so that NONE scores 0
        cdef double best, total
        if log_weights.shape[0] < self.rule_limit:
            raise ValueError("the forest has rules without a weight")
        PyErr_CheckSignals()
        shares.resize(self.edges.size())
        for node in range(nodes):
            best = -INFINITY
            for e in range(self.first[node], self.first[node + 1]):
                shares[e] = (
                    log_weights[self.edges[e].rule]
                    + score[self.edges[e].left]
                    + score[self.edges[e].right]
                )
                best = max(best, shares[e])
            total = 0.0
            for e in range(self.first[node], self.first[node + 1]):
                if shares[e] > best - 40:  # the rest vanish in the sum
                    shares[e] = exp(shares[e] - best) if shares[e] < best else 1.0
                    total += shares[e]
                else:
                    shares[e] = 0.0
            score[node] = best
            if total > 1.0:
                score[node] += log(total)
                total = 1.0 / total
                for e in range(self.first[node], self.first[node + 1]):
                    shares[e] *= total
        return score[nodes - 1]

    cdef vector[double] outside(self, const vector[double]& shares) noexcept:
        """The expected number of uses of each node n, at n + 1."""
        cdef int nodes = self.first.size() - 1, node, e
        cdef vector[double] uses = vector[double](nodes + 1, 0.0)
        cdef double flow
        uses[nodes] = 1.0
        for node in range(nodes - 1, -1, -1):
            if uses[node + 1] < 1e-100:  # also keeps clear of slow subnormal numbers
                uses[node + 1] = 0.0
                continue
            for e in range(self.first[node], self.first[node + 1]):
                flow = uses[node + 1] * shares[e]
                uses[self.edges[e].left + 1] += flow
                uses[self.edges[e].right + 1] += flow
        return uses

    def count_rules(self, const double[::1] log_weights, double[::1] counts):
        """Inside-outside: adds expected rule counts to `counts`, and returns the log weight."""
        cdef vector[double] shares
        cdef double total = self.inside(log_weights, shares)
        cdef vector[double] uses = self.outside(shares)
        cdef int node, e
        if counts.shape[0] < self.rule_limit:
            raise ValueError("the forest has rules without a count")
        for node in range(<int>self.first.size() - 1):
            if uses[node + 1] > 0.0:
                for e in range(self.first[node], self.first[node + 1]):
                    counts[self.edges[e].rule] += uses[node + 1] * shares[e]
        return total

    def translations(
        self, const double[::1] log_weights, const int[::1] writes, size_t k, double floor
    ):
        """The k most probable distinct outputs, each summed over its derivations.

        A rule writes `writes[rule]` before its tails, or nothing if that is negative. Each node
        keeps its own k best, and parts whose posterior is below `floor` are dropped.
        """
        cdef vector[double] shares
        if self.inside(log_weights, shares) == -INFINITY:
            return []
        if writes.shape[0] < self.rule_limit:
            raise ValueError("the forest has rules without an output")
        cdef vector[double] uses = self.outside(shares)
        cdef vector[Translation] kept = vector[Translation](1, EMPTY), found
        cdef vector[int] starts = [0, 1]  # node n keeps starts[n + 1] to starts[n + 2]
        cdef unordered_map[uint64_t, int] places
        cdef int node, e, left, right, written
        cdef double least, probability
        cdef Edge edge
        cdef Translation joined
        for node in range(<int>self.first.size() - 1):
            if uses[node + 1] >= floor:
                PyErr_CheckSignals()
                least = floor / uses[node + 1]
                for e in range(self.first[node], self.first[node + 1]):
                    if shares[e] < least:
                        continue
                    edge = self.edges[e]
                    written = writes[edge.rule]
                    for left in range(starts[edge.left + 1], starts[edge.left + 2]):
                        for right in range(starts[edge.right + 1], starts[edge.right + 2]):
                            probability = (
                                shares[e] * kept[left].probability * kept[right].probability
                            )
                            if probability < least:
                                break
                            joined.hash = kept[left].hash * kept[right].shift + kept[right].hash
                            joined.shift = kept[left].shift * kept[right].shift
                            if written >= 0:
                                joined.hash += (written + 1) * joined.shift
                                joined.shift *= HASH_BASE
                            if places.count(joined.hash):
                                found[places[joined.hash]].probability += probability
                            else:
                                places[joined.hash] = found.size()
                                found.push_back(
                                    Translation(
                                        joined.hash, joined.shift, probability, written, left, right
                                    )
                                )
                sort(found.begin(), found.end(), more_probable)
                kept.insert(kept.end(), found.begin(), found.begin() + min(k, found.size()))
                found.clear()
                places.clear()
            starts.push_back(kept.size())
        return [
            (spelled(kept, e), kept[e].probability)
            for e in range(starts[starts.size() - 2], starts.back())
        ]


cdef list spelled(const vector[Translation]& kept, int index):
    cdef vector[int] stack = vector[int](1, index)
    output = []
    while not stack.empty():
        index = stack.back()
        stack.pop_back()
        if kept[index].shift != 1:
            if kept[index].written >= 0:
                output.append(kept[index].written)
            stack.push_back(kept[index].right)
            stack.push_back(kept[index].left)
    return output


cdef class ChartParser:
    """A CKY parser for (head, left, right, rule) productions, with -1 for a missing tail.

    Words are symbols too. A silent symbol derives only the empty string.
    """

    cdef vector[vector[Production]] binary  # by left tail
    cdef vector[vector[Production]] unary  # by the tail with words; right is a silent node or NONE
    cdef vector[int] rank, ranked  # an order in which a symbol follows all it needs in one span
    cdef vector[int] silent_nodes
    cdef Forest silent_forest
    cdef int start

    def __init__(self, productions, silent, int start):
        cdef vector[bint] is_silent = silent
        cdef int size = is_silent.size(), symbol
        cdef vector[vector[Production]] by_head = vector[vector[Production]](size)
        cdef Production p
        self.start = start
        self.binary.resize(size)
        self.unary.resize(size)
        for p.head, p.left, p.right, p.rule in productions:
            if p.left != NONE and p.right != NONE and is_silent[p.left]:
                p.left, p.right = p.right, p.left
            if p.right != NONE and not is_silent[p.right]:
                self.binary[p.left].push_back(p)
            else:
                by_head[p.head].push_back(p)
        self.sort_symbols(by_head)
        self.silent_forest = Forest()
        self.silent_nodes.assign(size, ABSENT)
        for symbol in self.ranked:
            for p in by_head[symbol]:
                if p.right != NONE:
                    p.right = self.silent_nodes[p.right]
                if is_silent[symbol] and p.left != NONE:
                    p.left = self.silent_nodes[p.left]
                if p.left == ABSENT or p.right == ABSENT:
                    continue
                if is_silent[symbol]:
                    self.silent_forest.edges.push_back(Edge(p.left, p.right, p.rule))
                elif p.left != NONE:
                    self.unary[p.left].push_back(p)
            if <int>self.silent_forest.edges.size() > self.silent_forest.first.back():
                self.silent_nodes[symbol] = self.silent_forest.first.size() - 1
                self.silent_forest.first.push_back(self.silent_forest.edges.size())

    cdef sort_symbols(self, vector[vector[Production]]& by_head):
        cdef int size = by_head.size(), symbol, tail
        cdef vector[int] needs = vector[int](size, 0)
        cdef vector[vector[int]] needed_by = vector[vector[int]](size)
        cdef size_t done = 0
        cdef Production p
        for symbol in range(size):
            for p in by_head[symbol]:
                for tail in (p.left, p.right):
                    if tail != NONE:
                        needs[symbol] += 1
                        needed_by[tail].push_back(symbol)
            if needs[symbol] == 0:
                self.ranked.push_back(symbol)
        self.rank.resize(size)
        while done < self.ranked.size():
            self.rank[self.ranked[done]] = done
            for symbol in needed_by[self.ranked[done]]:
                needs[symbol] -= 1
                if needs[symbol] == 0:
                    self.ranked.push_back(symbol)
            done += 1
        if done < <size_t>size:
            raise ValueError("the grammar has a cycle that derives no words")

    def parse(self, vector[int] words):
        """The forest of the words, or None."""
        cdef int n = words.size(), width, i, j, split, symbol, node, w
        cdef size_t size = self.rank.size()
        cdef Forest forest = Forest()
        cdef vector[vector[int]] nodes = vector[vector[int]]((n + 1) * (n + 1))
        cdef vector[vector[int]] symbols = vector[vector[int]]((n + 1) * (n + 1))
        cdef _Agenda agenda = _Agenda(self)
        cdef int* right_nodes
        cdef Production* p
        cdef size_t q
        cdef Waiting found
        forest.edges = self.silent_forest.edges
        forest.first = self.silent_forest.first
        for width in range(1, n + 1):
            for i in range(n - width + 1):
                PyErr_CheckSignals()
                if forest.edges.size() > MAX_EDGES or size * n * (n + 1) // 2 > MAX_CELLS:
                    raise InputError(f"a sentence of {n} words has too many readings to parse")
                j = i + width
                nodes[i * (n + 1) + j].assign(size, ABSENT)
                if width == 1:
                    agenda.ranks.push(-self.rank[words[i]])
                for split in range(i + 1, j):
                    right_nodes = nodes[split * (n + 1) + j].data()
                    for symbol in symbols[i * (n + 1) + split]:
                        node = nodes[i * (n + 1) + split][symbol]
                        for q in range(self.binary[symbol].size()):
                            p = &self.binary[symbol][q]
                            if right_nodes[p.right] != ABSENT:
                                agenda.add(p.head, Edge(node, right_nodes[p.right], p.rule))
                while not agenda.ranks.empty():
                    symbol = self.ranked[-agenda.ranks.top()]
                    agenda.ranks.pop()
                    node = NONE
                    w = agenda.last[symbol]
                    if w != NONE:
                        agenda.last[symbol] = NONE
                        while w != NONE:
                            found = agenda.waiting[w]
                            forest.edges.push_back(Edge(found.left, found.right, found.rule))
                            w = found.previous
                        node = forest.first.size() - 1
                        forest.first.push_back(forest.edges.size())
                    nodes[i * (n + 1) + j][symbol] = node
                    if not self.binary[symbol].empty():
                        symbols[i * (n + 1) + j].push_back(symbol)
                    for q in range(self.unary[symbol].size()):
                        p = &self.unary[symbol][q]
                        agenda.add(p.head, Edge(node, p.right, p.rule))
                agenda.waiting.clear()
        node = nodes[n][self.start] if n else self.silent_nodes[self.start]
        return None if node == ABSENT else forest.trimmed(node)


cdef class _Agenda:
    """The edges found in one span, listed by head, and those heads in order of rank."""

    cdef vector[Waiting] waiting
    cdef vector[int] last
    cdef priority_queue[int] ranks
    cdef const int* rank

    def __cinit__(self, ChartParser parser):
        self.last.assign(parser.rank.size(), NONE)
        self.rank = parser.rank.data()

    cdef inline int add(self, int head, Edge edge) except -1:
        if self.last[head] == NONE:
            self.ranks.push(-self.rank[head])
        self.waiting.push_back(Waiting(edge.left, edge.right, edge.rule, self.last[head]))
        self.last[head] = self.waiting.size() - 1
        return 0
