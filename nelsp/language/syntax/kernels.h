// The arithmetic of the network, with the vector instructions that the processor has.
//
// Every set of instructions gives the same bits: sums of integers are exact, and sums of floats
// are taken in one fixed order. setup.py tells the compiler not to fuse a product with a sum.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "products.h"

namespace nelsp {

constexpr int LANES = 16;  // floats that are worked on side by side

// Each row has room up to a multiple of LANES, which may be read and overwritten.
struct Rows {
    float* data;
    int count, width, stride;

    float* operator[](int row) const { return data + std::ptrdiff_t(row) * stride; }
};

// A matrix of integers in panels (see products.h), and for each of its columns three numbers.
struct Weights {
    const int8_t* panels;
    const int32_t* totals;
    const float *steps, *biases;
};

inline float larger(float a, float b) { return a > b ? a : b; }
inline float smaller(float a, float b) { return a < b ? a : b; }
inline float plus(float a, float b) { return a + b; }

// To the nearest whole number: a float of this size has no bits for a fraction.
inline float rounded(float x) { return (x + 0x1.8p23f) - 0x1.8p23f; }

template <float join(float, float)>
inline float joined(const float (&lanes)[LANES]) {
    float eight[8], four[4];
    for (int n = 0; n < 8; n++) eight[n] = join(lanes[n], lanes[n + 8]);
    for (int n = 0; n < 4; n++) four[n] = join(eight[n], eight[n + 4]);
    return join(join(four[0], four[2]), join(four[1], four[3]));
}

// Joins term(0) to term(width - 1), for a width that is a multiple of LANES.
template <float join(float, float), class Term>
inline float reduced(int width, Term term) {
    float lanes[LANES];
    for (int n = 0; n < LANES; n++) lanes[n] = term(n);
    for (int start = LANES; start < width; start += LANES) {
#pragma GCC unroll 1  // or GCC unrolls it before it sees that it is one vector instruction
        for (int n = 0; n < LANES; n++) lanes[n] = join(lanes[n], term(start + n));
    }
    return joined<join>(lanes);
}

// For x <= 0. It is 2^k e^r with a small r, and e^r is its Taylor series.
inline float exponential(float x) {
    float k = rounded(larger(x, -60.f) * 1.44269504f);
    float r = larger(x, -60.f) - k * 0.693359375f + k * 2.12194440e-4f;  // log 2, in two parts
    float sum = 1.f / 5040;
    for (float term : {1.f / 720, 1.f / 120, 1.f / 24, 1.f / 6, 0.5f, 1.f, 1.f}) sum = sum * r + term;
    int32_t bits = (int32_t(k) + 127) << 23;
    float power;
    std::memcpy(&power, &bits, sizeof power);
    return x > -60.f ? sum * power : 0.f;
}

// x times the normal distribution function at x, by formula 7.1.26 of Abramowitz and Stegun.
inline float gelu_of(float x) {
    float z = std::fabs(x) * 0.70710678f, t = 1 / (1 + 0.3275911f * z), sum = 1.061405429f;
    for (float term : {-1.453152027f, 1.421413741f, -0.284496736f, 0.254829592f}) sum = sum * t + term;
    float tail = 0.5f * sum * t * exponential(-z * z);
    return x * (x > 0 ? 1 - tail : tail);
}

inline int padded(int width) { return (width + LANES - 1) / LANES * LANES; }

inline void gelu(Instructions set, Rows x) {
    with(set, [=](auto) {
        for (int row = 0; row < x.count; row++) {
            float* values = x[row];
            for (int n = 0; n < x.width; n++) values[n] = gelu_of(values[n]);
        }
    });
}

inline void softmax(Instructions set, Rows x) {
    with(set, [=](auto) {
        int width = padded(x.width);
        for (int row = 0; row < x.count; row++) std::fill(x[row] + x.width, x[row] + width, -1e30f);
        for (int row = 0; row < x.count; row++) {
            float* values = x[row];
            float most = reduced<larger>(width, [=](int n) { return values[n]; });
            for (int n = 0; n < width; n++) values[n] = exponential(values[n] - most);
        }
        for (int row = 0; row < x.count; row++) {
            float* values = x[row];
            float share = 1 / reduced<plus>(width, [=](int n) { return values[n]; });
            for (int n = 0; n < width; n++) values[n] *= share;
        }
    });
}

// Layer normalisation of x + other, into x.
inline void add_and_norm(Instructions set, Rows x, Rows other, const float* gains, const float* biases) {
    with(set, [=](auto) {
        for (int row = 0; row < x.count; row++) {
            float *values = x[row], *added = other[row];
            for (int n = 0; n < x.width; n++) values[n] += added[n];
            float mean = reduced<plus>(x.width, [=](int n) { return values[n]; }) / x.width;
            for (int n = 0; n < x.width; n++) values[n] -= mean;
            float squares = reduced<plus>(x.width, [=](int n) { return values[n] * values[n]; });
            float scale = 1 / std::sqrt(squares / x.width + 1e-12f);
            for (int n = 0; n < x.width; n++) values[n] = values[n] * scale * gains[n] + biases[n];
        }
    });
}

// out = scale a b, in floats.
inline void multiply(Instructions set, Rows a, Rows b, float scale, Rows out) {
    with(set, [=](auto products) {
        typedef float Floats __attribute__((vector_size(products.BYTES), aligned(4), may_alias));
        constexpr int TOGETHER = 4;  // rows, so that no sum waits for the one before
        for (int row = 0; row < a.count; row += TOGETHER) {
            int rows[TOGETHER];
            for (int r = 0; r < TOGETHER; r++) rows[r] = std::min(row + r, a.count - 1);
            for (int column = 0; column < b.width; column += sizeof(Floats) / sizeof(float)) {
                Floats sums[TOGETHER] = {};
                for (int k = 0; k < a.width; k++) {
                    for (int r = 0; r < TOGETHER; r++) sums[r] += a[rows[r]][k] * *(Floats*)(b[k] + column);
                }
                for (int r = 0; r < TOGETHER; r++) *(Floats*)(out[rows[r]] + column) = sums[r] * scale;
            }
        }
    });
}

// x is about step * (byte - zero).
struct Quantised {
    float step;
    int zero;
};

// Spreads the range of x, with 0, over the 256 values of a byte.
inline Quantised quantise(Rows x, int shift, uint8_t* __restrict bytes) {
    float least = 0, most = 0;
    for (int row = 0; row < x.count; row++) {
        const float* values = x[row];
        least = smaller(least, reduced<smaller>(x.width, [=](int n) { return values[n]; }));
        most = larger(most, reduced<larger>(x.width, [=](int n) { return values[n]; }));
    }
    float step = most > least ? (most - least) / 255 : 1, zero = rounded(-least / step);
    for (int row = 0; row < x.count; row++, bytes += x.width) {
        const float* values = x[row];
        for (int n = 0; n < x.width; n++) {
            bytes[n] = int(smaller(larger(rounded(values[n] / step) + zero, 0), 255)) - shift;
        }
    }
    return {step, int(zero) - shift};
}

// out = x weights + biases. `bytes` is room for x, and rows of `out` have room for whole panels.
inline void linear(Instructions set, Rows x, Weights weights, uint8_t* bytes, Rows out) {
    with(set, [=](auto products) {
        Quantised q = quantise(x, products.SHIFT, bytes);
        constexpr int TILE = decltype(products)::TILE;
        int tiles = (x.count + TILE - 1) / TILE;
        for (int column = 0; column < out.width; column += PANEL) {
            const int8_t* panel = weights.panels + std::ptrdiff_t(column) * x.width;
            for (int tile = 0; tile < tiles; tile++) {
                int first = tile * x.count / tiles, rows = (tile + 1) * x.count / tiles - first;
                alignas(64) int32_t sums[TILE][PANEL];
                // The weights do not fit the nearer caches, so two tiles fetch the next panel.
                const int8_t* next = panel + (tile < 2 ? (2 + tile) * PANEL / 2 * x.width : 0);
                products.multiply_rows(rows, {bytes + first * x.width, panel, next, x.width}, sums);
                for (int r = 0; r < rows; r++) {
                    float* __restrict values = out[first + r] + column;
                    for (int n = 0; n < PANEL; n++) {
                        int32_t sum = sums[r][n] - q.zero * weights.totals[column + n];
                        values[n] = sum * (q.step * weights.steps[column + n]) + weights.biases[column + n];
                    }
                }
            }
        }
    });
}

}  // namespace nelsp
