# cython: boundscheck=False, wraparound=False
"""The syntactic chart: every constituent, with its best inside and outside score."""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, fmax

cdef size_t MAX_EDGES = 10_000_000


class TooAmbiguous(Exception):
    """The limit on work was reached."""


cdef class Rules:
    """Rules as a trie of right-hand sides. A unary rule's child must be below its parent."""

    def __init__(self, int symbols, rules, subtrees=()):
        cdef int state, symbol
        cdef bint is_subtree
        states = {}
        self.symbols = symbols
        self.steps.resize(symbols)
        self.completed.resize(symbols)
        for number, (parent, children) in enumerate(rules):
            for symbol in (parent, *children):
                if not 0 <= symbol < symbols:
                    raise ValueError("a rule uses a symbol that is out of range")
            if not children or (len(children) == 1 and children[0] >= parent):
                raise ValueError("symbols must be numbered in the order of the unary rules")
            state = children[0]
            for symbol in children[1:]:
                if (state, symbol) not in states:
                    states[state, symbol] = self.steps.size()
                    self.steps[state].push_back(Step(symbol, self.steps.size()))
                    self.steps.resize(self.steps.size() + 1)
                    self.completed.resize(self.steps.size())
                state = states[state, symbol]
            self.completed[state].push_back(number)
            self.parents.push_back(parent)
            is_subtree = len(children) > 1 and parent in subtrees
            self.builds_subtree.push_back(is_subtree)


cdef class Bounds:
    """For each rule, its greatest log probability over all meanings."""

    def __init__(self, values):
        self.values = values


cdef class Forest:
    """All derivations of a sentence. `leaves` holds (symbol, start, end, score).

    A rule that builds a subtree also pays `spans[start, end]`. Minus infinity prunes the span.
    """

    def __init__(self, Rules rules not None, Bounds bounds not None, int length, leaves, int start,
                 spans=None):
        self.is_guided = spans is not None
        if self.is_guided:
            self.spans = spans
            if min(self.spans.shape[0], self.spans.shape[1]) <= length:
                raise ValueError("each span needs a score")
        if bounds.values.size() != rules.parents.size():
            raise ValueError("each rule needs one bound")
        if not 0 <= start < rules.symbols:
            raise ValueError("the start symbol is out of range")
        self.rules, self.bounds, self.length = rules, bounds, length
        self.inside(leaves, start)
        self.table.clear()
        if self.goal >= 0:
            self.outside()

    def __bool__(self):
        return self.goal >= 0

    def used_rules(self):
        """The rules that are in some derivation."""
        cdef Edge edge
        cdef set used = set()
        for edge in self.edges:
            if edge.right < 0 and self.nodes[edge.head].outside > -INFINITY:
                used.add(edge.rule)
        return used

    cdef int reach(self, int state, int end, double score) noexcept:
        """The node for a state from the current start to `end`, raised to at least this score."""
        cdef size_t cell = end * self.rules.steps.size() + state
        cdef int node = self.table[cell]
        if node < 0:
            node = self.table[cell] = self.nodes.size()
            self.nodes.push_back(Node(state, end, -1, score, -INFINITY))
            self.ending[end].push_back(node)
        elif score > self.nodes[node].inside:
            self.nodes[node].inside = score
        return node

    cdef void complete(self, int node, int start, int end, priority_queue[pair[int, int]]& todo) noexcept:
        cdef int rule, head
        cdef double cost
        cdef size_t known
        for rule in self.rules.completed[self.nodes[node].state]:
            cost = self.spans[start, end] if self.is_guided and self.rules.builds_subtree[rule] else 0
            if cost == -INFINITY:
                continue
            known = self.nodes.size()
            head = self.reach(
                self.rules.parents[rule], end, self.nodes[node].inside + self.bounds.values[rule] + cost
            )
            self.edges.push_back(Edge(head, node, -1, rule, cost))
            if self.nodes.size() > known:
                todo.push(pair[int, int](-self.rules.parents[rule], head))

    cdef int inside(self, leaves, int goal_symbol) except -1:
        cdef int start, end, node, right, head, state, position, leaf
        cdef int symbols = self.rules.symbols
        cdef size_t states = self.rules.steps.size()
        cdef double score
        cdef Step step
        cdef vector[int] starting = vector[int]((self.length + 1) * symbols, -1)
        cdef vector[vector[int]] by_start = vector[vector[int]](self.length)
        cdef vector[pair[int, int]] leaf_cells
        cdef priority_queue[pair[int, int]] todo
        self.table.assign((self.length + 1) * states, -1)
        self.ending.resize(self.length + 1)
        self.goal = -1
        for state, start, end, score in leaves:
            if not (0 <= state < symbols and 0 <= start < end <= self.length):
                raise ValueError("a leaf is out of range")
            by_start[start].push_back(leaf_cells.size())
            leaf_cells.push_back(pair[int, int](state, end))
            self.leaf_scores.push_back(score)
        self.leaf_nodes.resize(leaf_cells.size())

        # Right to left, so that all that can follow a constituent is known when it is found.
        for start in range(self.length - 1, -1, -1):
            for leaf in by_start[start]:
                self.leaf_nodes[leaf] = self.reach(
                    leaf_cells[leaf].first, leaf_cells[leaf].second, self.leaf_scores[leaf]
                )
            for end in range(start + 1, self.length + 1):
                for position in range(<int>self.ending[end].size()):
                    node = self.ending[end][position]
                    state = self.nodes[node].state
                    if state < symbols:
                        todo.push(pair[int, int](-state, node))
                    else:
                        self.complete(node, start, end, todo)
                while not todo.empty():
                    node = todo.top().second
                    todo.pop()
                    self.complete(node, start, end, todo)

                for node in self.ending[end]:
                    state = self.nodes[node].state
                    self.table[end * states + state] = -1
                    if state < symbols:
                        self.nodes[node].same_start = starting[start * symbols + state]
                        starting[start * symbols + state] = node
                    if start == 0:
                        self.reached = end
                        if end == self.length and state == goal_symbol:
                            self.goal = node
                    for step in self.rules.steps[state]:
                        right = starting[end * symbols + step.symbol]
                        while right >= 0:
                            head = self.reach(
                                step.state,
                                self.nodes[right].end,
                                self.nodes[node].inside + self.nodes[right].inside,
                            )
                            self.edges.push_back(Edge(head, node, right, -1, 0))
                            right = self.nodes[right].same_start
                self.ending[end].clear()
                if self.edges.size() > MAX_EDGES:
                    raise TooAmbiguous
            PyErr_CheckSignals()
        return 0

    cdef void outside(self) noexcept:
        cdef int number
        cdef Edge edge
        cdef Node* left
        cdef Node* right
        cdef double above
        self.nodes[self.goal].outside = 0
        for number in range(<int>self.edges.size() - 1, -1, -1):
            edge = self.edges[number]
            above = self.nodes[edge.head].outside
            if above == -INFINITY:
                continue
            left = &self.nodes[edge.left]
            if edge.right < 0:
                left.outside = fmax(left.outside, above + self.bounds.values[edge.rule] + edge.cost)
            else:
                right = &self.nodes[edge.right]
                left.outside = fmax(left.outside, above + right.inside)
                right.outside = fmax(right.outside, above + left.inside)
