# cython: boundscheck=False, wraparound=False
"""Best-first search for the derivations in a forest, when scores depend on meanings.

The signature of a meaning is all that later scores can depend on. Bottom-up, the search finds the
items (a node with a signature) and the ways to make each, in order of inside score plus the
forest's outside bound. Top-down, on the same agenda, it picks one way for each item of a
derivation. The bound is consistent, so derivations come out in exact order, as many as are asked.
"""

from cpython.exc cimport PyErr_CheckSignals
from cython.operator cimport dereference
from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libcpp.pair cimport pair
from libcpp.queue cimport priority_queue
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from nelsp.language.parsing.chart cimport Edge, Forest

from nelsp.language.parsing.chart import TooAmbiguous

cdef enum:
    NONE = -1
    JOIN = -2  # in place of a rule: the way only lengthens the start of a rule
    LEAF = -3

cdef struct Outcome:
    int signature
    double score

cdef struct Way:
    int node
    int signature  # NONE until the rule is scored
    int rule
    int left  # an item, or the number of a leaf
    int right
    int next  # the item's next way
    double score

cdef struct Item:
    int signature
    int ways
    int waiting  # a list of the drafts that next need a way for this item
    int next  # the node's next item
    double inside

cdef struct Draft:  # a derivation, chosen top-down as far as `way`
    int way
    int previous
    int open  # a list of the items that still need a way
    double score

cdef struct Link:
    int value
    int next


cdef inline int64_t key(int64_t first, int second) noexcept:
    return first << 32 | second


cdef class Scorer:
    """Remembers `combine(rule, signatures) -> (signature, score)` from sentence to sentence."""

    cdef object combine
    cdef dict numbers
    cdef list signatures  # each a tuple, for one child or several
    cdef unordered_map[int64_t, int] joined
    cdef unordered_map[int64_t, Outcome] outcomes

    def __init__(self, combine):
        self.combine, self.numbers, self.signatures = combine, {}, []

    @property
    def size(self):
        return self.joined.size() + self.outcomes.size()

    cdef int number(self, tuple signatures) except -1:
        number = self.numbers.setdefault(signatures, len(self.signatures))
        if number == len(self.signatures):
            self.signatures.append(signatures)
        return number

    cdef int join(self, int left, int right) except -1:
        cdef int number
        found = self.joined.find(key(left, right))
        if found != self.joined.end():
            return dereference(found).second
        number = self.number(self.signatures[left] + self.signatures[right])
        self.joined[key(left, right)] = number
        return number

    cdef Outcome outcome(self, int rule, int children) except *:
        cdef Outcome outcome
        found = self.outcomes.find(key(rule, children))
        if found != self.outcomes.end():
            return dereference(found).second
        signature, score = self.combine(rule, self.signatures[children])
        outcome = Outcome(self.number((signature,)), score)
        self.outcomes[key(rule, children)] = outcome
        return outcome


cdef class Search:
    """An iterator over (score, value), best first. It ends at a score below `floor`.

    `values` are those of the forest's leaves, and `signature_of(value)` gives their signatures.
    `build(rule, values)` makes the value of a constituent, and is called only for the derivations
    that are given out.
    """

    cdef public double floor
    cdef Forest forest
    cdef Scorer scorer
    cdef object values, build
    cdef dict built
    cdef long budget
    cdef vector[int] uses  # for each node, a list of the edges that it is a tail of
    cdef vector[int] first_item
    cdef unordered_map[int64_t, int] item_of
    cdef vector[Item] items
    cdef vector[Way] ways
    cdef vector[Draft] drafts
    cdef vector[Link] links
    # Ways count down from -1. On a tie the newest draft goes first, so that it gets finished.
    cdef priority_queue[pair[double, int]] agenda

    def __init__(self, Forest forest not None, Scorer scorer not None, values, signature_of, build,
                 long budget):
        cdef int number, node, signature
        cdef Edge edge
        if <size_t>len(values) != forest.leaf_nodes.size():
            raise ValueError("each leaf needs one value")
        self.forest, self.scorer, self.values, self.build = forest, scorer, values, build
        self.built, self.budget, self.floor = {}, budget, -INFINITY
        self.uses.assign(forest.nodes.size(), NONE)
        self.first_item.assign(forest.nodes.size(), NONE)
        for number in range(<int>forest.edges.size() - 1, -1, -1):
            edge = forest.edges[number]
            if forest.nodes[edge.head].outside > -INFINITY:
                self.uses[edge.left] = self.link(number, self.uses[edge.left])
                if edge.right >= 0:
                    self.uses[edge.right] = self.link(number, self.uses[edge.right])
        for number in range(<int>forest.leaf_nodes.size()):
            node = forest.leaf_nodes[number]
            if forest.nodes[node].outside > -INFINITY:
                signature = scorer.number((signature_of(values[number]),))
                self.offer(Way(node, signature, LEAF, number, NONE, NONE, forest.leaf_scores[number]))

    def __iter__(self):
        return self

    def __next__(self):
        cdef int number
        while not self.agenda.empty() and self.agenda.top().first >= self.floor:
            if self.budget < 0:
                raise TooAmbiguous
            PyErr_CheckSignals()
            number = self.agenda.top().second
            self.agenda.pop()
            if number >= 0:
                if self.drafts[number].open == NONE:
                    return self.drafts[number].score, self.value(number)
                self.go_on(number)
            elif self.ways[~number].signature != NONE or self.score(~number):
                self.accept(~number)
        raise StopIteration

    cdef void offer(self, Way way) noexcept:
        self.budget -= 1
        self.ways.push_back(way)
        self.schedule(self.ways.size() - 1)

    cdef inline void schedule(self, int number) noexcept:
        cdef Way* way = &self.ways[number]
        self.agenda.push(pair[double, int](way.score + self.forest.nodes[way.node].outside, ~number))

    cdef bint score(self, int number) except -1:
        """Put the true score in place of the bound. True if the way is still the best."""
        cdef Way way = self.ways[number]
        cdef int signature = self.items[way.left].signature
        cdef Outcome outcome
        cdef double shortfall
        if way.rule == JOIN:
            self.ways[number].signature = self.scorer.join(signature, self.items[way.right].signature)
            return True
        outcome = self.scorer.outcome(way.rule, signature)
        shortfall = outcome.score - self.forest.bounds.values[way.rule]
        if shortfall > 1e-9:
            raise ValueError("a rule scores above its bound")
        self.ways[number].signature = outcome.signature
        if shortfall >= 0:
            return True
        if shortfall > -INFINITY:
            self.ways[number].score += shortfall
            self.schedule(number)
        return False

    cdef void accept(self, int number) noexcept:
        cdef Way way = self.ways[number]
        cdef int link, item
        found = self.item_of.find(key(way.node, way.signature))
        if found != self.item_of.end():
            item = dereference(found).second
            self.ways[number].next, self.items[item].ways = self.items[item].ways, number
            link = self.items[item].waiting
            while link != NONE:
                self.choose(self.links[link].value, number)
                link = self.links[link].next
            return
        item = self.item_of[key(way.node, way.signature)] = self.items.size()
        self.items.push_back(Item(way.signature, number, NONE, self.first_item[way.node], way.score))
        self.first_item[way.node] = item
        if way.node == self.forest.goal:
            self.draft(Draft(NONE, NONE, self.link(item, NONE), way.score))
        self.extend(way.node, item)

    cdef void extend(self, int node, int item) noexcept:
        cdef Edge edge
        cdef int other, link = self.uses[node]
        cdef double inside = self.items[item].inside, score
        while link != NONE:
            edge = self.forest.edges[self.links[link].value]
            link = self.links[link].next
            if edge.right < 0:
                score = inside + self.forest.bounds.values[edge.rule] + edge.cost
                self.offer(Way(edge.head, NONE, edge.rule, item, NONE, NONE, score))
                continue
            other = self.first_item[edge.right if edge.left == node else edge.left]
            while other != NONE:
                score = inside + self.items[other].inside
                if edge.left == node:
                    self.offer(Way(edge.head, NONE, JOIN, item, other, NONE, score))
                else:
                    self.offer(Way(edge.head, NONE, JOIN, other, item, NONE, score))
                other = self.items[other].next

    cdef void go_on(self, int draft) noexcept:
        cdef int item = self.links[self.drafts[draft].open].value
        cdef int way = self.items[item].ways
        self.items[item].waiting = self.link(draft, self.items[item].waiting)
        while way != NONE:
            self.choose(draft, way)
            way = self.ways[way].next

    cdef void choose(self, int draft, int number) noexcept:
        cdef Way way = self.ways[number]
        cdef Link top = self.links[self.drafts[draft].open]
        cdef int rest = top.next
        cdef double loss = min(0.0, way.score - self.items[top.value].inside)
        if way.rule == JOIN:
            rest = self.link(way.right, rest)
        if way.rule != LEAF:
            rest = self.link(way.left, rest)
        self.draft(Draft(number, draft, rest, self.drafts[draft].score + loss))

    cdef inline void draft(self, Draft draft) noexcept:
        self.budget -= 1
        self.agenda.push(pair[double, int](draft.score, self.drafts.size()))
        self.drafts.push_back(draft)

    cdef inline int link(self, int value, int rest) noexcept:
        self.links.push_back(Link(value, rest))
        return self.links.size() - 1

    cdef value(self, int draft):
        """Goes through the choices backwards, which meets children before their parents."""
        cdef Way way
        cdef list stack = []
        cdef tuple children
        while self.drafts[draft].way != NONE:
            way = self.ways[self.drafts[draft].way]
            draft = self.drafts[draft].previous
            if way.rule == LEAF:
                stack.append((self.values[way.left],))
                continue
            children = stack.pop()
            if way.rule == JOIN:
                stack.append(children + stack.pop())
                continue
            known = (way.rule, *[<size_t><void*>child for child in children])
            built = self.built.get(known)
            if built is None:
                built = self.built[known] = (self.build(way.rule, children),)
            stack.append(built)
        return stack[0][0]
