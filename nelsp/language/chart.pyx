# cython: boundscheck=False, wraparound=False
"""The chart and the best-first search.

A first pass finds every constituent with its best inside and outside score, taking each rule at
its upper bound. The search then builds values bottom-up in order of inside score plus outside
bound. The bound is consistent, so whole derivations come out in exact order.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libcpp.pair cimport pair
from libcpp.queue cimport priority_queue
from libcpp.vector cimport vector


cdef struct Step:
    int symbol
    int state

cdef struct Node:
    int state  # a symbol, or the first few symbols of some rules
    int end
    int same_start  # the next node with this symbol and start, or -1
    double inside
    double outside

cdef struct Edge:
    int head
    int left
    int right  # -1 where a rule is completed
    int rule

cdef struct Candidate:
    int node
    int rule  # -1 if it is only the start of a rule, -2 if its value is already built
    int left
    int right
    double score


class TooAmbiguous(Exception):
    """The limit on work was reached."""


cdef class Rules:
    """Rules as a trie of right-hand sides. A unary rule's child must be below its parent."""

    cdef int symbols
    cdef vector[vector[Step]] steps
    cdef vector[vector[int]] completed
    cdef vector[int] parents
    cdef vector[double] bounds

    def __init__(self, int symbols, rules):
        cdef int state
        states = {}
        self.symbols = symbols
        self.steps.resize(symbols)
        self.completed.resize(symbols)
        for number, (parent, children, bound) in enumerate(rules):
            if not all(0 <= symbol < symbols for symbol in (parent, *children)):
                raise ValueError("a rule uses a symbol that is out of range")
            if len(children) == 1 and children[0] >= parent:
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
            self.bounds.push_back(bound)

    def set_bound(self, size_t rule, double bound):
        if rule >= self.bounds.size():
            raise IndexError(rule)
        self.bounds[rule] = bound


cdef class Search:
    """An iterator over (score, value) for the derivations of a sentence, best first.

    `leaves` holds (symbol, start, end, score, value, signature). `build(rule, values)` returns
    (value, signature, shortfall), where the rule's true score is its bound plus the shortfall, at
    most 0. The signature is all that later scores may depend on: only the `width` best values
    with one signature are kept in a cell, so the first `width` results are exact.
    """

    cdef Rules rules
    cdef object build
    cdef int length, goal, width
    cdef long budget
    cdef readonly int reached
    cdef vector[Node] nodes
    cdef vector[Edge] edges
    cdef vector[vector[int]] uses, finished
    cdef vector[Candidate] candidates
    cdef priority_queue[pair[double, int]] agenda
    cdef vector[double] scores
    cdef vector[char] constituents  # whether an item is one constituent, and not a tuple of them
    cdef list values, signatures
    cdef dict kept
    # Scratch for the current start position.
    cdef vector[int] table
    cdef vector[vector[int]] ending

    def __init__(self, Rules rules, int length, leaves, int start, build, int width, long budget):
        cdef int node
        self.rules, self.length, self.build = rules, length, build
        self.width, self.budget = width, budget
        self.values, self.signatures, self.kept = [], [], {}
        for leaf in leaves:
            if not (0 <= leaf[0] < rules.symbols and 0 <= leaf[1] < leaf[2] <= length):
                raise ValueError("a leaf is out of range")
        if not 0 <= start < rules.symbols:
            raise ValueError("the start symbol is out of range")
        leaf_nodes = self.inside(leaves, start)
        if self.goal < 0:
            return
        self.outside()
        for node, leaf in leaf_nodes:
            if self.nodes[node].outside > -INFINITY:
                self.push(Candidate(node, -2, self.store(leaf[3], leaf[4], leaf[5]), -1, leaf[3]))

    cdef int reach(self, int state, int end, double score):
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

    cdef void complete(self, int node, int end, priority_queue[pair[int, int]]& unfinished):
        cdef int rule, head
        cdef size_t known
        for rule in self.rules.completed[self.nodes[node].state]:
            known = self.nodes.size()
            head = self.reach(
                self.rules.parents[rule], end, self.nodes[node].inside + self.rules.bounds[rule]
            )
            self.edges.push_back(Edge(head, node, -1, rule))
            if self.nodes.size() > known:
                unfinished.push(pair[int, int](-self.rules.parents[rule], head))

    cdef list inside(self, leaves, int goal_symbol):
        cdef int start, end, node, right, head, state, position
        cdef int symbols = self.rules.symbols
        cdef size_t states = self.rules.steps.size()
        cdef Step step
        cdef vector[int] starting = vector[int]((self.length + 1) * symbols, -1)
        cdef priority_queue[pair[int, int]] unfinished
        self.table.assign((self.length + 1) * states, -1)
        self.ending.resize(self.length + 1)
        self.goal = -1
        by_start = [[] for _ in range(self.length)]
        for leaf in leaves:
            by_start[leaf[1]].append(leaf)
        leaf_nodes = []

        # Right to left, so that all that can follow a constituent is known when it is found.
        for start in range(self.length - 1, -1, -1):
            for leaf in by_start[start]:
                leaf_nodes.append((self.reach(leaf[0], leaf[2], leaf[3]), leaf))
            for end in range(start + 1, self.length + 1):
                for position in range(<int>self.ending[end].size()):
                    node = self.ending[end][position]
                    state = self.nodes[node].state
                    if state < symbols:
                        unfinished.push(pair[int, int](-state, node))
                    else:
                        self.complete(node, end, unfinished)
                while not unfinished.empty():
                    node = unfinished.top().second
                    unfinished.pop()
                    self.complete(node, end, unfinished)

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
                            self.edges.push_back(Edge(head, node, right, -1))
                            right = self.nodes[right].same_start
                self.ending[end].clear()
                if <long>self.edges.size() > 100 * self.budget:
                    raise TooAmbiguous
            PyErr_CheckSignals()
        return leaf_nodes

    cdef void outside(self):
        cdef int number
        cdef Edge edge
        cdef double above
        self.uses.resize(self.nodes.size())
        self.finished.resize(self.nodes.size())
        self.nodes[self.goal].outside = 0
        # An edge was made only after its tails were final, so this order is top-down.
        for number in range(<int>self.edges.size() - 1, -1, -1):
            edge = self.edges[number]
            above = self.nodes[edge.head].outside
            if above == -INFINITY:
                continue
            if edge.right < 0:
                self.offer(edge.left, number, above + self.rules.bounds[edge.rule])
            else:
                self.offer(edge.left, number, above + self.nodes[edge.right].inside)
                self.offer(edge.right, number, above + self.nodes[edge.left].inside)

    cdef inline void offer(self, int node, int edge, double outside):
        self.uses[node].push_back(edge)
        if outside > self.nodes[node].outside:
            self.nodes[node].outside = outside

    cdef int store(self, double score, value, signature):
        self.scores.push_back(score)
        self.values.append(value)
        self.signatures.append(signature)
        return self.scores.size() - 1

    cdef inline void push(self, Candidate candidate):
        cdef double priority = candidate.score + self.nodes[candidate.node].outside
        self.agenda.push(pair[double, int](priority, self.candidates.size()))
        self.candidates.push_back(candidate)

    def __iter__(self):
        return self

    def __next__(self):
        cdef Candidate top
        cdef int item
        cdef double shortfall
        while not self.agenda.empty():
            self.budget -= 1
            if self.budget < 0:
                raise TooAmbiguous
            PyErr_CheckSignals()
            top = self.candidates[self.agenda.top().second]
            self.agenda.pop()
            item = top.left
            if top.rule != -2:
                values, signature = self.values[top.left], self.signatures[top.left]
                if self.constituents[top.left]:
                    values, signature = (values,), (signature,)
                if top.rule == -1:
                    values += (self.values[top.right],)
                    signature += (self.signatures[top.right],)
                    item = self.store(top.score, values, signature)
                else:
                    value, signature, shortfall = self.build(top.rule, values)
                    item = self.store(top.score + shortfall, value, signature)
                    if shortfall < 0:
                        if shortfall > -INFINITY:
                            self.push(Candidate(top.node, -2, item, -1, top.score + shortfall))
                        continue
            if self.finish(top.node, item) and top.node == self.goal:
                return self.scores[item], self.values[item]
        raise StopIteration

    cdef bint finish(self, int node, int item) except -1:
        cdef Edge edge
        cdef int number, other
        cdef double score = self.scores[item]
        key = (node, self.signatures[item])
        cdef int rivals = self.kept.get(key, 0)
        if rivals >= self.width:
            return False
        self.kept[key] = rivals + 1
        self.constituents.resize(self.scores.size())
        self.constituents[item] = self.nodes[node].state < self.rules.symbols
        self.finished[node].push_back(item)
        for number in self.uses[node]:
            edge = self.edges[number]
            if edge.right < 0:
                self.push(
                    Candidate(edge.head, edge.rule, item, -1, score + self.rules.bounds[edge.rule])
                )
            elif edge.left == node:
                for other in self.finished[edge.right]:
                    self.push(Candidate(edge.head, -1, item, other, score + self.scores[other]))
            else:
                for other in self.finished[edge.left]:
                    self.push(Candidate(edge.head, -1, other, item, score + self.scores[other]))
        return True
