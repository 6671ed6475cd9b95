# cython: boundscheck=False, wraparound=False, cdivision=True
"""Collapsed Gibbs sampling of derivations, with a Metropolis-Hastings correction (Saparov 3.2.2).

The HDPs are a Chinese restaurant franchise. A cell is one dish in one restaurant. A step of a
derivation, which is a rule or a leaf, draws from some cells and has a constant weight.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from nelsp.language.parsing.chart cimport Edge, Forest

cdef enum:
    NONE = -1

cdef struct Restaurant:
    double concentration
    int customers

cdef struct Cell:
    int restaurant
    int parent
    double base
    int customers
    double total  # of the customers, over all the samples that were recorded

cdef struct Move:
    int cell
    int table
    int change

cdef struct Arc:
    int head
    int left
    int right
    int step  # NONE if it only lengthens the start of a rule
    int next  # the head's next arc


cdef class Example:
    """The derivations of one pair. `steps` has (cells, log weight) for each rule, then each leaf."""

    cdef vector[Arc] arcs  # bottom-up
    cdef vector[int] first_arc
    cdef vector[vector[int]] cells
    cdef vector[double] weights
    cdef int goal, last_cell

    def __init__(self, Forest forest not None, steps):
        cdef int rules = forest.rules.parents.size(), number, cell
        cdef vector[int] nodes = vector[int](forest.nodes.size(), NONE)
        cdef Edge edge
        if forest.goal < 0 or len(steps) != rules + forest.leaf_nodes.size():
            raise ValueError("it needs a derivation, and a step for each rule and leaf")
        for cells, weight in steps:
            self.cells.push_back(cells)
            self.weights.push_back(exp(weight))
            for cell in cells:
                if cell < 0:
                    raise ValueError("a cell is out of range")
                self.last_cell = max(self.last_cell, cell)
        for number in range(<int>nodes.size()):
            if forest.nodes[number].outside > -INFINITY:
                nodes[number] = self.first_arc.size()
                self.first_arc.push_back(NONE)
        self.goal = nodes[forest.goal]
        for number in range(<int>forest.leaf_nodes.size()):
            self.add(nodes[forest.leaf_nodes[number]], NONE, NONE, rules + number)
        for edge in forest.edges:
            if edge.right < 0:
                self.add(nodes[edge.head], nodes[edge.left], NONE, edge.rule)
            else:
                self.add(nodes[edge.head], nodes[edge.left], nodes[edge.right], NONE)

    cdef void add(self, int head, int left, int right, int step) noexcept:
        if head != NONE:
            self.arcs.push_back(Arc(head, left, right, step, self.first_arc[head]))
            self.first_arc[head] = self.arcs.size() - 1


cdef class Chain:
    """`restaurants` has their concentrations, and `cells` (restaurant, parent or -1, base)."""

    cdef vector[Restaurant] restaurants
    cdef vector[Cell] cells
    cdef vector[vector[int]] tables  # for each cell, the sizes; a table can stand empty
    cdef vector[Move] moves
    cdef list examples
    cdef vector[vector[int]] chosen
    cdef vector[double] factors
    cdef vector[long double] inside
    cdef uint64_t state
    cdef int samples
    cdef readonly long proposed, accepted

    def __init__(self, restaurants, cells, examples, uint64_t seed):
        cdef Example example
        for concentration in restaurants:
            self.restaurants.push_back(Restaurant(concentration, 0))
        for restaurant, parent, base in cells:
            if not (0 <= restaurant < len(restaurants) and NONE <= parent < <int>self.cells.size()):
                raise ValueError("a cell needs a restaurant, and a parent before it")
            self.cells.push_back(Cell(restaurant, parent, base, 0, 0.0))
        self.tables.resize(self.cells.size())
        self.examples, self.state = list(examples), seed
        for example in self.examples:
            if example.last_cell >= <int>self.cells.size():
                raise ValueError("a cell is out of range")
        self.chosen.resize(len(self.examples))

    def observe(self, size_t cell):
        """Seat a customer who stays."""
        if cell >= self.cells.size():
            raise ValueError("a cell is out of range")
        self.seat(cell)

    def sweep(self):
        """Resample each derivation in turn. The first sweep draws each given those before it."""
        cdef size_t number
        for number in range(self.chosen.size()):
            PyErr_CheckSignals()
            self.resample(self.examples[number], self.chosen[number])

    def record(self):
        cdef size_t cell
        self.samples += 1
        for cell in range(self.cells.size()):
            self.cells[cell].total += self.cells[cell].customers

    def mean_customers(self):
        """For each cell that had any, the mean over the recorded samples."""
        cdef size_t cell
        return {
            cell: self.cells[cell].total / self.samples
            for cell in range(self.cells.size())
            if self.cells[cell].total
        }

    def derivations(self):
        """The steps of each example's derivation, parents first."""
        return self.chosen

    cdef void resample(self, Example example, vector[int]& old) noexcept:
        cdef vector[int] new
        cdef int step, cell, position, draw
        cdef double odds = 0  # the log of the acceptance ratio
        cdef Move move
        self.moves.clear()
        # Customers leave last first, so each has the probability that it had on being seated.
        for position in range(<int>old.size() - 1, -1, -1):
            step = old[position]
            for draw in range(<int>example.cells[step].size() - 1, -1, -1):
                cell = example.cells[step][draw]
                self.unseat(cell)
                odds -= log(self.probability(cell))
        if self.sum_inside(example):
            self.draw(example, example.goal, new)
        for step in old:
            odds += log(self.factors[step])
        for step in new:
            odds -= log(self.factors[step])
            for cell in example.cells[step]:
                odds += log(self.probability(cell))
                self.seat(cell)
        self.proposed += 1
        if not new.empty() and (old.empty() or log(self.uniform()) < odds):
            self.accepted += 1
            old.swap(new)
            return
        for move in self.moves:
            self.apply(move.cell, move.table, -move.change)

    cdef bint sum_inside(self, Example example) noexcept:
        """Under the proposal, where each draw is taken alone."""
        cdef size_t step
        cdef int cell
        cdef Arc arc
        self.factors.assign(example.cells.size(), 1.0)
        for step in range(example.cells.size()):
            for cell in example.cells[step]:
                self.factors[step] *= self.probability(cell)
        self.inside.assign(example.first_arc.size(), 0.0)
        for arc in example.arcs:
            self.inside[arc.head] += self.mass(example, arc)
        return self.inside[example.goal] > 0

    cdef inline long double mass(self, Example example, Arc arc) noexcept:
        if arc.step == NONE:
            return self.inside[arc.left] * self.inside[arc.right]
        cdef long double own = self.factors[arc.step] * example.weights[arc.step]
        return own if arc.left == NONE else own * self.inside[arc.left]

    cdef void draw(self, Example example, int node, vector[int]& steps) noexcept:
        cdef long double rest = self.uniform() * self.inside[node]
        cdef Arc arc = example.arcs[example.first_arc[node]]
        while arc.next != NONE:
            rest -= self.mass(example, arc)
            if rest < 0:
                break
            arc = example.arcs[arc.next]
        if arc.step != NONE:
            steps.push_back(arc.step)
        if arc.left != NONE:
            self.draw(example, arc.left, steps)
        if arc.right != NONE:
            self.draw(example, arc.right, steps)

    cdef double probability(self, int number) noexcept:
        cdef Cell* cell = &self.cells[number]
        cdef Restaurant* place = &self.restaurants[cell.restaurant]
        return (cell.customers + self.new_table(cell)) / (place.customers + place.concentration)

    cdef inline double new_table(self, Cell* cell) noexcept:
        cdef double above = cell.base if cell.parent == NONE else self.probability(cell.parent)
        return self.restaurants[cell.restaurant].concentration * above

    cdef void seat(self, int number) noexcept:
        cdef Cell* cell = &self.cells[number]
        cdef double place = self.uniform() * (cell.customers + self.new_table(cell))
        cdef size_t table = 0
        if place < cell.customers:
            self.move(number, self.table_at(number, <int>place), 1)
            return
        while table < self.tables[number].size() and self.tables[number][table]:
            table += 1
        if table == self.tables[number].size():
            self.tables[number].push_back(0)
        self.move(number, table, 1)
        if cell.parent != NONE:
            self.seat(cell.parent)

    cdef void unseat(self, int number) noexcept:
        cdef Cell* cell = &self.cells[number]
        cdef int table = self.table_at(number, <int>(self.uniform() * cell.customers))
        self.move(number, table, -1)
        if not self.tables[number][table] and cell.parent != NONE:
            self.unseat(cell.parent)

    cdef int table_at(self, int cell, int customer) noexcept:
        cdef int table = 0
        while customer >= self.tables[cell][table]:
            customer -= self.tables[cell][table]
            table += 1
        return table

    cdef inline void move(self, int cell, int table, int change) noexcept:
        self.moves.push_back(Move(cell, table, change))
        self.apply(cell, table, change)

    cdef inline void apply(self, int cell, int table, int change) noexcept:
        self.tables[cell][table] += change
        self.cells[cell].customers += change
        self.restaurants[self.cells[cell].restaurant].customers += change

    cdef inline double uniform(self) noexcept:
        """SplitMix64, so that a seed gives the same chain with any compiler."""
        self.state += 0x9E3779B97F4A7C15ULL
        cdef uint64_t bits = (self.state ^ (self.state >> 30)) * 0xBF58476D1CE4E5B9ULL
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
        return ((bits ^ (bits >> 31)) >> 11) / 9007199254740992.0
