// Products of matrices of bytes, for each set of vector instructions, and the choice among those.
//
// Weights lie in panels of PANEL columns. A panel has the first four weights of each column, then
// the next four of each, and so on, as the instructions sum four products at once.

#pragma once

#include <cstdint>
#include <cstring>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__ARM_FEATURE_DOTPROD)
#include <arm_neon.h>
#define NELSP_DOT
#elif defined(__aarch64__) && defined(__linux__) && !defined(__clang__)
#include <arm_neon.h>
#include <sys/auxv.h>
#define NELSP_DOT __attribute__((target("arch=armv8.2-a+dotprod")))
#endif

namespace nelsp {

constexpr int PANEL = 64;

enum Instructions { PLAIN, AVX2, AVX512_VNNI, NEON_DOT };

using Sums = int32_t (*)[PANEL];  // a row of sums for each row of a tile

// Some rows of `depth` bytes each, and the panel that they are multiplied with.
struct Tile {
    const uint8_t* bytes;
    const int8_t* panel;
    const int8_t* next;  // half a panel to bring into the cache meanwhile
    int depth;

    int32_t four(int row, int k) const {
        int32_t found;
        std::memcpy(&found, bytes + row * depth + k, sizeof found);
        return found;
    }

    const int8_t* weights(int k, int column) const { return panel + k * PANEL + 4 * column; }

    void prefetch(int k) const {
        __builtin_prefetch(next + k * PANEL / 2, 0, 2);
        __builtin_prefetch(next + k * PANEL / 2 + 64, 0, 2);
    }
};

// For products that keep their sums in registers. The number of rows must then be a constant.
template <class Products>
struct InRegisters {
    static constexpr int TILE = 6;

    template <int ROWS = TILE>
    static void multiply_rows(int rows, Tile tile, Sums sums) {
        if (rows == ROWS) return Products::template multiply<ROWS>(tile, sums);
        if constexpr (ROWS > 1) multiply_rows<ROWS - 1>(rows, tile, sums);
    }
};

// In each of these, BYTES is the size of a vector, SHIFT is taken from every byte of a row, and
// TILE is the most rows that multiply_rows takes.
struct Plain : InRegisters<Plain> {
    static constexpr int BYTES = 16, SHIFT = 0;

    // Shifts split each lane into its two halves. Two products fit 16 bits, as weights have seven.
    template <int ROWS>
    static void multiply(Tile tile, Sums sums) {
        typedef int16_t Shorts __attribute__((vector_size(BYTES), may_alias));
        typedef uint16_t Halves __attribute__((vector_size(BYTES)));
        typedef int32_t Ints __attribute__((vector_size(BYTES), may_alias));
        typedef uint32_t Wholes __attribute__((vector_size(BYTES)));
        std::memset(sums, 0, ROWS * sizeof *sums);
        for (int k = 0; k < tile.depth; k += 4) {
            Shorts low[ROWS], high[ROWS];
            for (int r = 0; r < ROWS; r++) {
                Halves four = (Halves)(Ints{} + tile.four(r, k));
                low[r] = (Shorts)(four & 255), high[r] = (Shorts)(four >> 8);
            }
            for (int column = 0; column < PANEL; column += 4) {
                Shorts weights = *(const Shorts*)tile.weights(k, column);
                Shorts lower = (Shorts)((Halves)weights << 8) >> 8, higher = weights >> 8;
                for (int r = 0; r < ROWS; r++) {
                    Ints pairs = (Ints)(low[r] * lower + high[r] * higher);
                    *(Ints*)(sums[r] + column) += ((Ints)((Wholes)pairs << 16) >> 16) + (pairs >> 16);
                }
            }
        }
    }
};

#ifdef __x86_64__
#define NELSP_AVX2 __attribute__((target("avx2")))
#define NELSP_AVX512 __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")))

// AVX2 takes one multiplication for products of bytes, and another to widen them. So it adds eight
// products in 16 bits before it widens their sum. With 128 taken from each byte, that sum fits if the
// sizes of the eight weights add up to less than 256, as nearly all do.
struct Avx2 {
    static constexpr int BYTES = 32, SHIFT = 0, TILE = 64;
    typedef int32_t Ints __attribute__((vector_size(BYTES), may_alias));
    typedef uint16_t Shorts __attribute__((vector_size(BYTES)));

    NELSP_AVX2 static Shorts pairs(__m256i bytes, __m256i weights) {
        return (Shorts)_mm256_maddubs_epi16(bytes, weights);
    }

    NELSP_AVX2 static Ints widened(Shorts sums) {
        return (Ints)_mm256_madd_epi16((__m256i)sums, _mm256_set1_epi16(1));
    }

    // Adds the products of 16 bytes of each row with 16 columns, and `shifts` to each row too.
    NELSP_AVX2 static void add_block(int rows, Tile tile, int k, int column, Sums sums, Ints (&shifts)[2]) {
        const __m256i ones = _mm256_set1_epi8(1);
        __m256i weights[4][2];
        Shorts starts[2] = {}, sizes[2] = {};
        for (int step = 0; step < 4; step++) {
            for (int n = 0; n < 2; n++) {
                weights[step][n] = ((const __m256i*)tile.weights(k + 4 * step, column))[n];
                starts[n] -= pairs(ones, weights[step][n]);
                sizes[n] += pairs(ones, _mm256_abs_epi8(weights[step][n]));
            }
        }
        if (!_mm256_testz_si256((__m256i)(sizes[0] | sizes[1]), _mm256_set1_epi16(-256))) {
            for (int r = 0; r < rows; r++) {
                for (int step = 0; step < 4; step++) {
                    __m256i four = _mm256_set1_epi32(tile.four(r, k + 4 * step));
                    for (int n = 0; n < 2; n++) ((Ints*)(sums[r] + column))[n] += widened(pairs(four, weights[step][n]));
                }
            }
            return;
        }
        for (int n = 0; n < 2; n++) shifts[n] += widened(starts[n] <<= 7);
        for (int r = 0; r < rows; r++) {
            Shorts own[2] = {starts[0], starts[1]};
            for (int step = 0; step < 4; step++) {
                __m256i four = _mm256_set1_epi32(tile.four(r, k + 4 * step));
                for (int n = 0; n < 2; n++) own[n] += pairs(four, weights[step][n]);
            }
            for (int n = 0; n < 2; n++) ((Ints*)(sums[r] + column))[n] += widened(own[n]);
        }
    }

    NELSP_AVX2 static void multiply_rows(int rows, Tile tile, Sums sums) {
        std::memset(sums, 0, rows * sizeof *sums);
        Ints shifts[PANEL / 16][2] = {};
        for (int k = 0; k < tile.depth; k += 16) {
            for (int column = 0; column < PANEL; column += 16) {
                for (int line = 0; line < 4; line++) __builtin_prefetch(tile.weights(k + 64 + 4 * line, column));
                add_block(rows, tile, k, column, sums, shifts[column / 16]);
            }
        }
        for (int r = 0; r < rows; r++) {
            for (int n = 0; n < PANEL / 8; n++) ((Ints*)sums[r])[n] -= shifts[n / 2][n % 2];
        }
    }
};

struct Avx512 : InRegisters<Avx512> {
    static constexpr int BYTES = 64, SHIFT = 0;

    template <int ROWS>
    NELSP_AVX512 static void multiply(Tile tile, Sums sums) {
        typedef int32_t Ints __attribute__((vector_size(BYTES)));
        Ints own[ROWS][4] = {};
        for (int k = 0; k < tile.depth; k += 4) {
            tile.prefetch(k);
            const __m512i* weights = (const __m512i*)tile.weights(k, 0);
            for (int r = 0; r < ROWS; r++) {
                __m512i four = _mm512_set1_epi32(tile.four(r, k));
                for (int n = 0; n < 4; n++) own[r][n] = (Ints)_mm512_dpbusd_epi32((__m512i)own[r][n], four, weights[n]);
            }
        }
        for (int r = 0; r < ROWS; r++) {
            for (int n = 0; n < 4; n++) _mm512_store_si512(sums[r] + 16 * n, (__m512i)own[r][n]);
        }
    }
};

template <class Work>
NELSP_AVX2 __attribute__((flatten)) void with_avx2(Work work) { work(Avx2()); }

template <class Work>
NELSP_AVX512 __attribute__((flatten)) void with_avx512(Work work) { work(Avx512()); }
#endif

#ifdef NELSP_DOT
struct NeonDot : InRegisters<NeonDot> {
    static constexpr int BYTES = 16, SHIFT = 128;  // its instruction takes signed bytes

    template <int ROWS>
    NELSP_DOT static void multiply(Tile tile, Sums sums) {
        for (int column = 0; column < PANEL; column += 16) {
            int32x4_t own[ROWS][4] = {};
            for (int k = 0; k < tile.depth; k += 4) {
                if (column == 0) tile.prefetch(k);
                for (int r = 0; r < ROWS; r++) {
                    int8x16_t four = vreinterpretq_s8_s32(vdupq_n_s32(tile.four(r, k)));
                    for (int n = 0; n < 4; n++) {
                        own[r][n] = vdotq_s32(own[r][n], four, vld1q_s8(tile.weights(k, column + 4 * n)));
                    }
                }
            }
            for (int r = 0; r < ROWS; r++) {
                for (int n = 0; n < 4; n++) vst1q_s32(sums[r] + column + 4 * n, own[r][n]);
            }
        }
    }
};
#endif

inline bool is_available(Instructions set) {
#if defined(__x86_64__)
    if (set == AVX2) return __builtin_cpu_supports("avx2");
    if (set == AVX512_VNNI) return __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw");
#elif defined(__ARM_FEATURE_DOTPROD)
    if (set == NEON_DOT) return true;
#elif defined(NELSP_DOT)
    if (set == NEON_DOT) return getauxval(AT_HWCAP) & HWCAP_ASIMDDP;
#endif
    return set == PLAIN;
}

// Calls `work` with the products of this set. All of `work` is compiled anew for each set.
template <class Work>
void with(Instructions set, Work work) {
#ifdef __x86_64__
    if (set == AVX512_VNNI) return with_avx512(work);
    if (set == AVX2) return with_avx2(work);
#elif defined(NELSP_DOT)
    if (set == NEON_DOT) return work(NeonDot());
#endif
    work(Plain());
}

}  // namespace nelsp
