# cython: auto_pickle=False
"""Forward chaining over ground facts. facts.pyi documents it.

All data are records in one array of cells, and refer to each other by position. A record with a key
is `[next in its hash bucket, size of the key, key…]`, with its fields in the cells before it.

    fact        key: predicate, terms…         fields: STATE, REASONS, then NEXT for each list
    predicate   key: PREDICATE, predicate      fields: FIRST, COUNT, TRIGGERS, TRIGGER_COUNT, TRACED
    list        key: -position, term           fields: FIRST, COUNT, NEXT list of that term
    term        key: CONSTANT, code            fields: FIRST, COUNT of its lists, FLAGS
                or:  FUNCTION, function, terms…
    triggers    key: GUARDED, position, guard  fields: FIRST, COUNT

    rule        [origin, definite, tests, variables, goals, head, goal…]
    literal     [predicate, arity, argument…]; an argument is a term, a variable, or 0 and a literal
    trigger     [next, rule, which goal]
    reason      [next, origin, size, fact…]

A position is `MAX_ARITY * predicate + place`. A rule is tried on a new fact only if a term of that
fact meets the rule's guard: it is a certain term, or it also stands in a certain position.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free, realloc
from libcpp.vector cimport vector

from nelsp.reasoning.budget import OutOfBudget

cdef enum:
    ARITY = 32, GOALS = 128, DEEPEST = 3, MERGE = 3
    PREDICATE = -1, CONSTANT = -2, FUNCTION = -3, GUARDED = -4
    STATE = -1, REASONS = -2, NEXT = -3
    FIRST = -1, COUNT = -2, FLAGS = -3, TRIGGERS = -3, TRIGGER_COUNT = -4, TRACED = -5
    SIZE = 1, KEY = 2, ARGUMENTS = 3
    ORIGIN = 0, DEFINITE = 1, TESTS = 2, VARIABLES = 3, GOAL_COUNT = 4, HEAD = 5, BODY = 6
    MANY = 1, PROMISED = 2, MERGED = 4, DEPTH = 8
    STEPS_PER_FACT = 10, STEPS_PER_TEST = 50

NAMED, UNNAMED, NUMBER, SKOLEM = range(4)
CLASH, MERGES, MAX_ARITY, MAX_GOALS = 0, MERGE, ARITY, GOALS


cdef inline uint64_t _hash(const int* key, int size) noexcept:
    cdef uint64_t mixed = 0
    cdef int n
    for n in range(size):
        mixed = (mixed ^ <unsigned int>key[n]) * 0x9E3779B97F4A7C15ULL
        mixed ^= mixed >> 29
    return mixed


@cython.final
cdef class Facts:
    cdef int* cells
    cdef int64_t capacity, records
    cdef int top, fresh, kept, stamp, one, tests_kept
    """Cells from `fresh` came with this statement, and changes below `kept` go on the trail."""
    cdef vector[int] buckets, trail, tried, queue, clashes
    cdef size_t followed
    cdef int values[GOALS]
    cdef int used[GOALS]
    cdef list tests
    cdef public int64_t steps_left

    def __init__(self, one):
        self.top, self.tests = 1, [None]
        self.buckets.resize(1024)
        self.one = self._term(one)

    def __dealloc__(self):
        free(self.cells)

    @property
    def megabytes(self):
        return 4 * (self.top + self.buckets.size()) >> 20

    def begin(self, *, trial):
        self.fresh, self.kept, self.tests_kept = self.top, self.top if trial else 0, len(self.tests)
        self.stamp += 1
        self.followed = 0
        self.trail.clear()
        self.tried.clear()
        self.queue.clear()
        self.clashes.clear()

    def undo(self):
        cdef int record
        cdef int* link
        cdef Py_ssize_t n
        for record in self.tried:
            link = self._bucket(self.cells + record + KEY, self.cells[record + SIZE])
            while link[0] != record:
                link = self.cells + link[0]
            link[0] = self.cells[record]
        self.records -= self.tried.size()
        for n in range(<Py_ssize_t>self.trail.size() - 2, -1, -2):
            self.cells[self.trail[n]] = self.trail[n + 1]
        self.top = self.kept
        del self.tests[self.tests_kept:]
        self.begin(trial=False)

    def trace(self, int predicate):
        cdef int listed = self._predicate(predicate)
        self._set(listed + TRACED, True)

    def add_fact(self, literal, int origin):
        cdef int key[ARITY + 1]
        cdef int n
        key[0] = literal[0]
        for n in range(1, len(literal)):
            key[n] = self._term(literal[n])
        self._derive(key, len(literal), origin, 0, True, True)

    def add_rule(self, head, goals, int variables, tests, int origin, *, definite):
        cdef int n, size = len(goals)
        literals = [self._write(self._encoded(literal)) for literal in (head, *goals)]
        if tests:
            self.tests.append(tests)
        fields = origin, definite, len(self.tests) - 1 if tests else 0, variables, size
        cdef int rule = self._write([*fields, *literals])
        for n in range(size):
            self._listen(rule, n)
        self._start(rule)
        self._join(rule, size)

    def follow(self, int fact):
        self._visit(fact)

    def saturate(self):
        while self.followed < self.queue.size():
            self.followed += 1
            self._dispatch(self.queue[self.followed - 1])

    def take_clashes(self):
        found = [self._reason(reason) for reason in self.clashes]
        self.clashes.clear()
        return found

    def find(self, literal):
        cdef int key[ARITY + 1]
        cdef int n
        key[0] = literal[0]
        for n in range(1, len(literal)):
            key[n] = self._term(literal[n])
        return self._find(key, len(literal))

    def having(self, int predicate, int place, term):
        cdef int listed = self._list(ARITY * predicate + place, self._term(term))
        cdef int fact = self.cells[listed + FIRST] if listed else 0
        found = []
        while fact:
            found.append(fact)
            fact = self.cells[fact + NEXT - 1 - place]
        return found

    def literal(self, int fact):
        return self._decoded(fact + KEY, self.cells[fact + SIZE])

    def is_certain(self, int fact):
        return self.cells[fact + STATE] & 1 == 1

    def reasons(self, int fact):
        cdef int reason = self.cells[fact + REASONS]
        found = []
        while reason:
            found.append(self._reason(reason))
            reason = self.cells[reason]
        return found

    def parts(self, skolem):
        cdef int term = skolem >> 2
        return self._decoded(term + KEY + 1, self.cells[term + SIZE] - 1)

    def is_many(self, term):
        return term & 3 == SKOLEM and self.cells[<int>(term >> 2) + FLAGS] & MANY != 0

    def is_promised(self, term):
        return term & 3 == SKOLEM and self.cells[<int>(term >> 2) + FLAGS] & PROMISED != 0

    # Cells and records. Allocating moves the cells, so no pointer into them outlives it.

    cdef int _allocate(self, int size) except -1:
        cdef int* moved
        cdef int n
        if self.top + <int64_t>size > self.capacity:
            if self.top + <int64_t>size >= 2**31 - 1:
                raise MemoryError
            moved = <int*>realloc(self.cells, 4 * (5 * <int64_t>self.top // 4 + size + 4096))
            if not moved:
                raise MemoryError
            self.cells = moved
            self.capacity = min(5 * <int64_t>self.top // 4 + size + 4096, 2**31 - 2)
        for n in range(size):
            self.cells[self.top + n] = 0
        self.top += size
        return self.top - size

    cdef int _write(self, list contents) except -1:
        cdef int n, start = self._allocate(len(contents))
        for n in range(len(contents)):
            self.cells[start + n] = contents[n]
        return start

    cdef inline int _set(self, int cell, int value) except -1:
        if cell < self.kept:
            self.trail.push_back(cell)
            self.trail.push_back(self.cells[cell])
        self.cells[cell] = value
        return 0

    cdef inline int _push(self, int listed, int item, int link) except -1:
        """Put the item first in a list, given its own cell for the next item."""
        self.cells[link] = self.cells[listed + FIRST]
        self._set(listed + FIRST, item)
        return self._set(listed + COUNT, self.cells[listed + COUNT] + 1)

    cdef inline int* _bucket(self, const int* key, int size) noexcept:
        return self.buckets.data() + (_hash(key, size) & (self.buckets.size() - 1))

    cdef int _find(self, const int* key, int size) noexcept:
        cdef int n, record = self._bucket(key, size)[0]
        while record:
            if self.cells[record + SIZE] == size:
                for n in range(size):
                    if self.cells[record + KEY + n] != key[n]:
                        break
                else:
                    return record
            record = self.cells[record]
        return 0

    cdef int _enter(self, const int* key, int size, int fields) except -1:
        """The record with this key, which is made if there is none."""
        cdef int n, record = self._find(key, size)
        if record:
            return record
        record = self._allocate(fields + KEY + size) + fields
        self.cells[record + SIZE] = size
        for n in range(size):
            self.cells[record + KEY + n] = key[n]
        self._link(record)
        if self.kept:
            self.tried.push_back(record)
        self.records += 1
        if self.records > <int64_t>self.buckets.size():
            self._rehash()
        return record

    cdef inline void _link(self, int record) noexcept:
        cdef int* bucket = self._bucket(self.cells + record + KEY, self.cells[record + SIZE])
        self.cells[record], bucket[0] = bucket[0], record

    cdef int _rehash(self) except -1:
        cdef vector[int] old
        cdef int record, following
        old.swap(self.buckets)
        self.buckets.resize(2 * old.size())
        for record in old:
            while record:
                following = self.cells[record]
                self._link(record)
                record = following
        return 0

    cdef inline int _list(self, int position, int term) noexcept:
        cdef int[2] key = [-position, term]
        return self._find(key, 2)

    cdef inline int _predicate(self, int predicate) except -1:
        cdef int[2] key = [PREDICATE, predicate]
        return self._enter(key, 2, 5)

    cdef inline int _triggers(self, int position, int guard) noexcept:
        cdef int[3] key = [GUARDED, position, guard]
        return self._find(key, 3)

    cdef inline int _spend(self, int steps) except -1:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfBudget
        return 0

    # Terms

    cdef int _term(self, int64_t code) except -1:
        cdef int[2] key = [CONSTANT, <int>code]
        return <int>(code >> 2) if code & 3 == 3 else self._enter(key, 2, 3)

    cdef int64_t _code(self, int term) noexcept:
        if self.cells[term + KEY] == CONSTANT:
            return self.cells[term + KEY + 1]
        return 4 * <int64_t>term + 3

    cdef list _decoded(self, int start, int size):
        return [self.cells[start], *[self._code(self.cells[start + n]) for n in range(1, size)]]

    cdef list _encoded(self, literal):
        found = [literal[0], len(literal) - 1]
        for term in literal[1:]:
            if type(term) is tuple:
                found += [0, *self._encoded(term)]
            else:
                found.append(term if term < 0 else self._term(term))
        return found

    cdef int _instantiate(self, int at, int* key) except -1:
        """Fill in a key from the literal at this cell. Returns the cell after that literal."""
        cdef int inner[ARITY + 2]
        cdef int n, argument, size, arity = self.cells[at + 1]
        key[0] = self.cells[at]
        at += 2
        for n in range(1, arity + 1):
            argument = self.cells[at]
            at += 1
            if argument:
                key[n] = argument if argument > 0 else self.values[-1 - argument]
            else:
                size = self.cells[at + 1] + 2
                at = self._instantiate(at, inner + 1)
                key[n] = self._skolem(inner, size)
        return at

    cdef int _skolem(self, int* key, int size) except -1:
        """A negative function is that of promised members, and its first argument their number."""
        cdef int n, term, depth = 0, flags = 0
        key[0] = FUNCTION
        for n in range(2, size):
            flags |= self.cells[key[n] + FLAGS] & (MANY | PROMISED)
            depth = max(depth, self.cells[key[n] + FLAGS] // DEPTH)
        if key[1] < 0:
            flags |= PROMISED if key[2] == self.one else PROMISED | MANY
        if depth == DEEPEST:
            size, depth, flags = 2, DEEPEST - 1, MANY | PROMISED
        term = self._enter(key, size, 3)
        if not self.cells[term + FLAGS]:
            self.cells[term + FLAGS] = flags + DEPTH * (depth + 1)
        return term

    # Facts

    cdef int _derive(
        self, const int* key, int size, int origin, int grounds, bint certain, bint is_new
    ) except -1:
        """The first `grounds` of `used` give this fact. Without `is_new`, they did so before."""
        cdef int n, reason, fact = self._find(key, size)
        if not fact:
            fact, is_new = self._insert(key, size), True
        elif self.cells[fact + STATE] & 1:
            n = self._predicate(key[0])
            if not self.cells[n + TRACED]:
                return 0
            if is_new:
                reason, n = self._new_reason(origin, grounds), self.cells[fact + REASONS]
                self.cells[reason] = self.cells[n]
                self._set(n, reason)
            return self._visit(fact)
        for n in range(1, size):
            certain = certain and not self.cells[key[n] + FLAGS] & MANY
        if certain or is_new:
            reason = self._new_reason(origin, grounds)
            self.cells[reason] = self.cells[fact + REASONS]
            self._set(fact + REASONS, reason)
        if certain:
            self._set(fact + STATE, 1)
        return self._visit(fact)

    cdef int _insert(self, const int* key, int size) except -1:
        cdef int place, listed, fact = self._enter(key, size, 2 + size)
        cdef int pair[2]
        self._push(self._predicate(key[0]), fact, fact + NEXT)
        for place in range(size - 1):
            pair[0], pair[1] = -(ARITY * key[0] + place), key[place + 1]
            listed = self._enter(pair, 2, 3)
            if not self.cells[listed + COUNT]:
                self._push(pair[1], listed, listed + NEXT)
            self._push(listed, fact, fact + NEXT - 1 - place)
        if key[0] == MERGE:
            self._set(key[1] + FLAGS, self.cells[key[1] + FLAGS] | MERGED)
        self.steps_left -= STEPS_PER_FACT
        return fact

    cdef inline int _visit(self, int fact) except -1:
        if self.cells[fact + STATE] >> 1 != self.stamp:
            self.cells[fact + STATE] = 2 * self.stamp + (self.cells[fact + STATE] & 1)
            self.queue.push_back(fact)
        return 0

    cdef int _new_reason(self, int origin, int grounds) except -1:
        cdef int n, reason = self._allocate(3 + grounds)
        self.cells[reason + 1], self.cells[reason + 2] = origin, grounds
        for n in range(grounds):
            self.cells[reason + 3 + n] = self.used[n]
        return reason

    cdef tuple _reason(self, int reason):
        grounds = [self.cells[reason + 3 + n] for n in range(self.cells[reason + 2])]
        return self.cells[reason + 1], grounds

    # Finding the rules for a fact

    cdef int _listen(self, int rule, int which) except -1:
        """List the rule under the predicate of one goal, and under a guard for each place."""
        cdef int goal = self.cells[rule + BODY + which]
        cdef int place, listed = self._predicate(self.cells[goal])
        cdef int key[3]
        self._add_trigger(listed + TRIGGERS - FIRST, rule, which)
        for place in range(self.cells[goal + 1]):
            key[0], key[1] = GUARDED, ARITY * self.cells[goal] + place
            key[2] = self._guard(rule, which, self.cells[goal + 2 + place])
            self._add_trigger(self._enter(key, 3, 2), rule, which)
        return 0

    cdef int _add_trigger(self, int listed, int rule, int which) except -1:
        cdef int trigger = self._write([0, rule, which])
        return self._push(listed, trigger, trigger)

    cdef int _guard(self, int rule, int which, int argument) except? -1:
        """A term, the negated position with the fewest facts that a variable also has, or 0."""
        cdef int n, place, goal, listed, guard = 0, fewest = 0
        if argument > 0:
            return argument
        for n in range(self.cells[rule + GOAL_COUNT]):
            goal = self.cells[rule + BODY + n]
            listed = self._predicate(self.cells[goal])
            for place in range(self.cells[goal + 1] if n != which else 0):
                if self.cells[goal + 2 + place] == argument:
                    if not guard or self.cells[listed + COUNT] < fewest:
                        guard = -(ARITY * self.cells[goal] + place)
                        fewest = self.cells[listed + COUNT]
        return guard

    cdef int _dispatch(self, int fact) except -1:
        cdef int predicate = self.cells[fact + KEY]
        cdef int listed = self._predicate(predicate)
        cdef int place, term, cost, unguarded, best = -1, least = self.cells[listed + TRIGGER_COUNT]
        self._copy(fact)
        for place in range(self.cells[fact + SIZE] - 1 if least > 2 else 0):
            unguarded = self._triggers(ARITY * predicate + place, 0)
            cost = self.cells[self.cells[fact + ARGUMENTS + place] + COUNT] // 4
            cost += self.cells[unguarded + COUNT] if unguarded else 0
            if cost < least:
                best, least = place, cost
        if best < 0:
            return self._fire(listed + TRIGGERS - FIRST, fact)
        term, place = self.cells[fact + ARGUMENTS + best], ARITY * predicate + best
        self._fire(self._triggers(place, 0), fact)
        self._fire(self._triggers(place, term), fact)
        listed = self.cells[term + FIRST]
        while listed:
            self._spend(1)
            self._fire(self._triggers(place, self.cells[listed + KEY]), fact)
            listed = self.cells[listed + NEXT]
        return 0

    cdef int _fire(self, int listed, int fact) except -1:
        cdef int rule, trigger = self.cells[listed + FIRST] if listed else 0
        while trigger:
            rule = self.cells[trigger + 1]
            self._start(rule)
            self._try(rule, self.cells[trigger + 2], fact, self.cells[rule + GOAL_COUNT])
            trigger = self.cells[trigger]
        return 0

    # Joins

    cdef inline void _start(self, int rule) noexcept:
        cdef int n
        for n in range(self.cells[rule + VARIABLES]):
            self.values[n] = 0
        for n in range(self.cells[rule + GOAL_COUNT]):
            self.used[n] = 0

    cdef int _try(self, int rule, int which, int fact, int left) except -1:
        """Match one of the goals that are `left` with the fact, and go on to the others."""
        cdef int bound[ARITY]
        cdef int place, argument, term, size = 0, goal = self.cells[rule + BODY + which]
        self._spend(1)
        for place in range(self.cells[goal + 1]):
            argument, term = self.cells[goal + 2 + place], self.cells[fact + ARGUMENTS + place]
            if argument < 0 and not self.values[-1 - argument]:
                self.values[-1 - argument], bound[size] = term, -1 - argument
                size += 1
            elif term != (argument if argument > 0 else self.values[-1 - argument]):
                break
        else:
            self.used[which] = fact
            self._join(rule, left - 1)
            self.used[which] = 0
        for place in range(size):
            self.values[bound[place]] = 0
        return 0

    cdef int _join(self, int rule, int left) except -1:
        """Take the goal with the fewest facts to try first."""
        cdef int n, count, first = 0, link = 0, best = -1, least = 0, fact = 0, step = 0
        if not left:
            return self._test(rule) if self.cells[rule + TESTS] else self._conclude(rule)
        for n in range(self.cells[rule + GOAL_COUNT]):
            if not self.used[n]:
                count = self._candidates(self.cells[rule + BODY + n], &first, &link)
                if not count:
                    return 0
                if best < 0 or count < least:
                    best, least, fact, step = n, count, first, link
        while fact:
            self._try(rule, best, fact, left)
            fact = self.cells[fact + step] if step else 0
        return 0

    cdef int _candidates(self, int goal, int* first, int* link) except -1:
        """How many facts may match. Sets the first, and the field that leads on, or else 0."""
        cdef int key[ARITY + 1]
        cdef int place, argument, listed, best = 0, free = 0, arity = self.cells[goal + 1]
        self._spend(1)
        key[0] = self.cells[goal]
        for place in range(arity):
            argument = self.cells[goal + 2 + place]
            key[place + 1] = argument if argument > 0 else self.values[-1 - argument]
            free += not key[place + 1]
        if not free:
            first[0], link[0] = self._find(key, arity + 1), 0
            return first[0] != 0
        for place in range(arity):
            if key[place + 1]:
                listed = self._list(ARITY * key[0] + place, key[place + 1])
                if not listed:
                    return 0
                if not best or self.cells[listed + COUNT] < self.cells[best + COUNT]:
                    best, link[0] = listed, NEXT - 1 - place
        if not best:
            best, link[0] = self._predicate(key[0]), NEXT
        first[0] = self.cells[best + FIRST]
        return self.cells[best + COUNT]

    cdef int _test(self, int rule) except -1:
        cdef int n
        self._spend(STEPS_PER_TEST)
        codes = [
            self._code(self.values[n]) if self.values[n] else None
            for n in range(self.cells[rule + VARIABLES])
        ]
        for row in self.tests[self.cells[rule + TESTS]](codes):
            calculated = [n for n in range(len(codes)) if codes[n] is None and row[n] is not None]
            for n in calculated:
                self.values[n] = self._term(row[n])
            self._conclude(rule)
            for n in calculated:
                self.values[n] = 0
        return 0

    cdef int _conclude(self, int rule) except -1:
        cdef int key[ARITY + 1]
        cdef int n, head = self.cells[rule + HEAD], size = self.cells[rule + GOAL_COUNT]
        cdef bint certain = self.cells[rule + DEFINITE], is_new = rule >= self.fresh
        if not self.cells[head]:
            self.clashes.push_back(self._new_reason(self.cells[rule + ORIGIN], size))
            return self._spend(STEPS_PER_TEST)
        for n in range(size):
            certain = certain and self.cells[self.used[n] + STATE] & 1
            is_new = is_new or self.used[n] >= self.fresh
        self._instantiate(head, key)
        n = self.cells[head + 1] + 1
        return self._derive(key, n, self.cells[rule + ORIGIN], size, certain, is_new)

    # Things that may be one

    cdef int _copy(self, int fact) except -1:
        cdef int place, listed, other
        if self.cells[fact + KEY] == MERGE:
            listed = self.cells[self.cells[fact + ARGUMENTS] + FIRST]
            while listed:
                place, other = -self.cells[listed + KEY] % ARITY, self.cells[listed + FIRST]
                while other and self.cells[other + KEY] != MERGE:
                    self._restate(other, place, fact)
                    other = self.cells[other + NEXT - 1 - place]
                listed = self.cells[listed + NEXT]
            return 0
        for place in range(self.cells[fact + SIZE] - 1):
            if self.cells[self.cells[fact + ARGUMENTS + place] + FLAGS] & MERGED:
                listed = self._list(ARITY * MERGE, self.cells[fact + ARGUMENTS + place])
                other = self.cells[listed + FIRST]
                while other:
                    self._restate(fact, place, other)
                    other = self.cells[other + NEXT - 1]
        return 0

    cdef int _restate(self, int fact, int place, int merge) except -1:
        cdef int key[ARITY + 1]
        cdef int n, size = self.cells[fact + SIZE]
        self._spend(1)
        for n in range(size):
            key[n] = self.cells[fact + KEY + n]
        key[place + 1] = self.cells[merge + ARGUMENTS + 1]
        self.used[0], self.used[1] = fact, merge
        return self._derive(key, size, 0, 2, False, max(fact, merge) >= self.fresh)
