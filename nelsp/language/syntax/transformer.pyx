# cython: boundscheck=False, wraparound=False, auto_pickle=False, infer_types=True, cdivision=True
# distutils: depends = nelsp/language/syntax/kernels.h nelsp/language/syntax/products.h
# distutils: include_dirs = nelsp/language/syntax
# distutils: extra_compile_args = -std=c++17 -O3 -fno-wrapv -ffp-contract=off -fno-trapping-math
"""The forward pass of the network that scripts/syntax/student.py trains. See transformer.pyi."""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport sqrt
from libc.stdint cimport int8_t, int32_t, uint8_t, uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset
from libcpp.vector cimport vector

import numpy as np


cdef extern from "kernels.h" namespace "nelsp":
    const int LANES, PANEL

    cdef enum Instructions:
        PLAIN, AVX2, AVX512_VNNI, NEON_DOT

    cdef cppclass Rows:
        float* data
        int count, width, stride
        float* operator[](int row)

    cdef struct Weights:
        const int8_t* panels
        const int32_t* totals
        const float* steps
        const float* biases

    bint is_available(Instructions)
    void gelu(Instructions, Rows x)
    void softmax(Instructions, Rows x)
    void add_and_norm(Instructions, Rows x, Rows other, const float* gains, const float* biases)
    void multiply(Instructions, Rows a, Rows b, float scale, Rows out)
    void linear(Instructions, Rows x, Weights, uint8_t* room, Rows out)


_SETS = {"AVX-512 VNNI": AVX512_VNNI, "AVX2": AVX2, "NEON dot product": NEON_DOT, "plain": PLAIN}
INSTRUCTIONS = tuple([name for name, number in _SETS.items() if is_available(number)])


@cython.final
cdef class Matrix:
    """Owns its rows, which start at a cache line and have room for whole panels."""

    cdef void* memory
    cdef Rows rows

    def __dealloc__(self):
        free(self.memory)


cdef Matrix empty(int count, int width):
    cdef Matrix made = Matrix.__new__(Matrix)
    made.rows.count, made.rows.width = count, width
    made.rows.stride = (width + PANEL - 1) // PANEL * PANEL
    made.memory = malloc(sizeof(float) * count * made.rows.stride + 64)
    if not made.memory:
        raise MemoryError
    made.rows.data = <float*>((<uintptr_t>made.memory + 63) // 64 * 64)
    return made


cdef Matrix zeros(int count, int width):
    cdef Matrix made = empty(count, width)
    memset(made.rows.data, 0, sizeof(float) * count * made.rows.stride)
    return made


cdef inline Rows columns(Rows rows, int start, int width) noexcept:
    rows.data, rows.width = rows.data + start, width
    return rows


cdef Matrix copied(Rows rows):
    cdef Matrix made = empty(rows.count, rows.width)
    for row in range(rows.count):
        memcpy(made.rows[row], rows[row], sizeof(float) * rows.width)
    return made


cdef Matrix transposed(Rows rows):
    cdef Matrix made = zeros(rows.width, rows.count)
    cdef Rows turned = made.rows
    for row in range(rows.count):
        for column in range(rows.width):
            turned[column][row] = rows[row][column]
    return made


cdef void copy_out(array, void* target, Py_ssize_t size) except *:
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    memcpy(target, view.buf, min(size, view.len))
    PyBuffer_Release(&view)


cdef Matrix matrix_of(array, int width):
    if array.dtype != np.float32 or array.shape[array.ndim - 1] != width or not array.size:
        raise ValueError("its parts do not fit together")
    cdef Matrix made = zeros(array.size // width, width)
    for row, values in enumerate(array.reshape(-1, width)):
        copy_out(values, made.rows[row], sizeof(float) * width)
    return made


cdef object array_of(Rows rows):
    cdef Py_buffer view
    array = np.empty((rows.count, rows.width), np.float32)
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    for row in range(rows.count):
        memcpy(<float*>view.buf + row * rows.width, rows[row], sizeof(float) * rows.width)
    PyBuffer_Release(&view)
    return array


@cython.final
cdef class Linear:
    cdef int inputs, outputs
    cdef Matrix panels, steps, biases
    cdef vector[int32_t] totals

    def __init__(self, arrays, str name, int inputs):
        codes = arrays[f"{name}.codes"]
        self.inputs, self.outputs = inputs, len(codes)
        if codes.dtype != np.int8 or codes.shape[1:] != (inputs,) or inputs % PANEL:
            raise ValueError("its parts do not fit together")
        self.steps = matrix_of(arrays[f"{name}.steps"], self.outputs)
        self.biases = matrix_of(arrays[f"{name}.bias"], self.outputs)
        self.totals.resize(self.steps.rows.stride)
        self.panels = zeros(1, self.steps.rows.stride * inputs // sizeof(float))
        cdef vector[int8_t] own = vector[int8_t](inputs)
        cdef int8_t* panel
        cdef int column, k, total
        for column in range(self.outputs):
            copy_out(codes[column], own.data(), inputs)
            panel = <int8_t*>self.panels.rows.data + column // PANEL * PANEL * inputs
            for k in range(0, inputs, 4):
                memcpy(panel + k * PANEL + 4 * (column % PANEL), &own[k], 4)
            total = 0
            for k in range(inputs):
                total += own[k]
            self.totals[column] = total

    cdef Matrix of(self, Instructions how, Rows x):
        cdef Matrix room = empty(1, x.count * x.width // sizeof(float))
        cdef Matrix out = empty(x.count, self.outputs)
        cdef Weights weights
        weights.panels, weights.totals = <int8_t*>self.panels.rows.data, self.totals.data()
        weights.steps, weights.biases = self.steps.rows.data, self.biases.rows.data
        linear(how, x, weights, <uint8_t*>room.rows.data, out.rows)
        return out


@cython.final
cdef class Norm:
    cdef Matrix gains, biases

    def __init__(self, arrays, str name, int width):
        self.gains = matrix_of(arrays[f"{name}.weight"], width)
        self.biases = matrix_of(arrays[f"{name}.bias"], width)

    cdef Matrix of_sum(self, Instructions how, Matrix x, Matrix other):
        add_and_norm(how, x.rows, other.rows, self.gains.rows.data, self.biases.rows.data)
        return x


@cython.final
cdef class Layer:
    """Of BERT's encoder. One product gives its queries, keys and values."""

    cdef int heads
    cdef Linear attention, mix, expand, contract
    cdef Norm first_norm, last_norm

    def __init__(self, arrays, str name, int width, int heads):
        self.heads = heads
        self.attention = Linear(arrays, f"{name}.attention", width)
        self.mix = Linear(arrays, f"{name}.mix", width)
        self.first_norm = Norm(arrays, f"{name}.first_norm", width)
        self.expand = Linear(arrays, f"{name}.expand", width)
        self.contract = Linear(arrays, f"{name}.contract", self.expand.outputs)
        self.last_norm = Norm(arrays, f"{name}.last_norm", width)
        widths = self.attention.outputs, self.mix.outputs, self.contract.outputs
        if widths != (3 * width, width, width) or heads < 1 or width % (heads * LANES):
            raise ValueError("its parts do not fit together")

    cdef Matrix of(self, Instructions how, Matrix x):
        cdef Matrix inner = self.attended(how, x.rows)
        x = self.first_norm.of_sum(how, self.mix.of(how, inner.rows), x)
        inner = self.expand.of(how, x.rows)
        gelu(how, inner.rows)
        return self.last_norm.of_sum(how, self.contract.of(how, inner.rows), x)

    cdef Matrix attended(self, Instructions how, Rows x):
        cdef int head, start, width = x.width, size = width // self.heads
        cdef Matrix parts = self.attention.of(how, x), keys
        cdef Matrix shares = empty(x.count, x.count), out = empty(x.count, width)
        for head in range(self.heads):
            start = head * size
            keys = transposed(columns(parts.rows, width + start, size))
            multiply(how, columns(parts.rows, start, size), keys.rows, 1 / sqrt(size), shares.rows)
            softmax(how, shares.rows)
            values = columns(parts.rows, 2 * width + start, size)
            multiply(how, shares.rows, values, 1, columns(out.rows, start, size))
        return out


@cython.final
cdef class Scorer:
    """As `Scorer` in scripts/syntax/network.py."""

    cdef int tags, marks, arc, label
    cdef Linear project, bilinear, length, relation

    def __init__(self, arrays, int width, int tags, int marks):
        self.tags, self.marks = tags, marks
        self.arc = len(arrays["bilinear.bias"])
        self.label = arrays["relation.codes"].shape[1] // 2
        self.project = Linear(arrays, "project", width)
        self.bilinear = Linear(arrays, "bilinear", self.arc)
        self.length = Linear(arrays, "length", self.arc)
        self.relation = Linear(arrays, "relation", 2 * self.label)
        widths = tags + marks + 2 * (self.arc + self.label), self.arc, 1
        if (self.project.outputs, self.bilinear.outputs, self.length.outputs % 2) != widths:
            raise ValueError("its parts do not fit together")

    cdef list of(self, Instructions how, Rows words):
        cdef Matrix parts = self.project.of(how, words), scores
        cdef int start = self.tags + self.marks
        gelu(how, columns(parts.rows, start, 2 * self.arc))
        cdef Matrix arcs = self.arcs(how, columns(parts.rows, start, 2 * self.arc))
        cdef Rows ends = columns(parts.rows, start + 2 * self.arc, 2 * self.label)
        cdef vector[int] first = best_columns(arcs.rows, vector[int](words.count, -1))
        tables = []
        for scores in (
            copied(columns(parts.rows, 0, self.tags)),
            copied(columns(parts.rows, self.tags, self.marks)),
            arcs,
            self.relations(how, ends, first),
            self.relations(how, ends, best_columns(arcs.rows, first)),
        ):
            softmax(how, scores.rows)
            tables.append(array_of(scores.rows))
        return tables

    cdef Matrix arcs(self, Instructions how, Rows ends):
        """`ends` has each word's vector as a dependent, and then that as a head."""
        cdef Rows children = columns(ends, 0, self.arc)
        cdef Matrix heads = transposed(columns(ends, self.arc, self.arc))
        cdef Matrix wanted = self.bilinear.of(how, children), lengths = self.length.of(how, children)
        cdef Matrix arcs = empty(ends.count, ends.count)
        cdef int word, head, reach = self.length.outputs // 2
        multiply(how, wanted.rows, heads.rows, 0.25, arcs.rows)
        for word in range(ends.count):
            for head in range(ends.count):
                arcs.rows[word][head] += lengths.rows[word][reach + max(-reach, min(reach, head - word))]
        return arcs

    cdef Matrix relations(self, Instructions how, Rows ends, vector[int] heads):
        cdef Matrix pairs = empty(ends.count, ends.width)
        cdef int word, n, size = self.label
        for word in range(ends.count):
            child, head, pair = ends[word], ends[heads[word]] + size, pairs.rows[word]
            for n in range(size):
                pair[n], pair[size + n] = child[n] + head[n], child[n] * head[n]
        gelu(how, columns(pairs.rows, 0, size))
        return self.relation.of(how, pairs.rows)


cdef vector[int] best_columns(Rows scores, vector[int] barred):
    """In each row, the column with the highest score but for the barred one."""
    cdef vector[int] best = vector[int](scores.count, 0)
    for row in range(scores.count):
        for column in range(1, scores.width):
            is_better = best[row] == barred[row] or scores[row][column] > scores[row][best[row]]
            if is_better and column != barred[row]:
                best[row] = column
    return best


@cython.final
cdef class Transformer:
    cdef Instructions how
    cdef int width
    cdef bytes codes
    cdef Matrix steps, shapes, places
    cdef Norm norm
    cdef list layers
    cdef Scorer scorer

    def __init__(self, arrays, int layers, int heads, int tags, int marks, instructions=None):
        if instructions not in (None, *INSTRUCTIONS):
            raise ValueError(f"this processor lacks {instructions}")
        self.how = _SETS[instructions or INSTRUCTIONS[0]]
        codes = arrays["pieces.codes"]
        self.width, self.codes = 2 * codes.shape[1], codes.tobytes()
        self.steps = matrix_of(arrays["pieces.steps"], len(codes))
        self.shapes = matrix_of(arrays["shapes"], self.width)
        self.places = matrix_of(arrays["places"], self.width)
        self.norm = Norm(arrays, "norm", self.width)
        self.layers = [Layer(arrays, f"layers.{n}", self.width, heads) for n in range(layers)]
        self.scorer = Scorer(arrays, self.width, tags, marks)

    def vectors(self, vector[int] pieces):
        cdef Matrix found = self.embedded(pieces)
        return array_of(found.rows)

    def scores(self, vector[int] pieces, vector[int] shapes, vector[int] firsts):
        cdef int n, k, count = pieces.size()
        if shapes.size() != pieces.size() or firsts.empty():
            raise ValueError("each piece needs a shape, and there must be a root")
        check(shapes, self.shapes.rows.count)
        check(firsts, count)
        cdef Matrix states = self.embedded(pieces), places = empty(count, self.width)
        for n in range(count):
            state, shape = states.rows[n], self.shapes.rows[shapes[n]]
            for k in range(self.width):
                state[k] += shape[k]
            place = self.places.rows[min(n, self.places.rows.count - 1)]
            memcpy(places.rows[n], place, sizeof(float) * self.width)
        states = self.norm.of_sum(self.how, states, places)
        for layer in self.layers:
            states = (<Layer>layer).of(self.how, states)
        cdef Matrix words = empty(firsts.size(), self.width)
        for n in range(words.rows.count):
            memcpy(words.rows[n], states.rows[firsts[n]], sizeof(float) * self.width)
        return self.scorer.of(self.how, words.rows)

    cdef Matrix embedded(self, vector[int]& pieces):
        """The low four bits of a piece's bytes are the first half of its vector."""
        check(pieces, self.steps.rows.width)
        cdef Matrix found = empty(pieces.size(), self.width)
        cdef int n, k, half = self.width // 2
        cdef float middle = 7.5
        for n in range(found.rows.count):
            codes, step = <const uint8_t*>self.codes + pieces[n] * half, self.steps.rows[0][pieces[n]]
            row = found.rows[n]
            for k in range(half):
                row[k], row[half + k] = ((codes[k] & 15) - middle) * step, ((codes[k] >> 4) - middle) * step
        return found


cdef void check(vector[int]& numbers, int limit) except *:
    for number in numbers:
        if not 0 <= number < limit:
            raise IndexError(f"{number} is out of range")
