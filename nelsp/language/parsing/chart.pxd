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
    double outside  # minus infinity if no derivation of the sentence has this node

cdef struct Edge:
    int head
    int left
    int right  # -1 where a rule is completed
    int rule
    double cost  # of the span, where the rule must build a subtree


cdef class Rules:
    cdef int symbols
    cdef vector[vector[Step]] steps
    cdef vector[vector[int]] completed
    cdef vector[int] parents
    cdef vector[bint] builds_subtree


cdef class Bounds:
    cdef vector[double] values


cdef class Forest:
    cdef Rules rules
    cdef Bounds bounds
    cdef const double[:, :] spans
    cdef bint is_guided
    cdef int length, goal
    cdef readonly int reached
    cdef vector[Node] nodes
    cdef vector[Edge] edges  # each after all the edges into its tails
    cdef vector[int] leaf_nodes
    cdef vector[double] leaf_scores
    # Scratch for the current start position.
    cdef vector[int] table
    cdef vector[vector[int]] ending

    cdef int reach(self, int state, int end, double score) noexcept
    cdef void complete(self, int node, int start, int end, priority_queue[pair[int, int]]& todo) noexcept
    cdef int inside(self, leaves, int goal_symbol) except -1
    cdef void outside(self) noexcept
