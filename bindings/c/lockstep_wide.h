/* The 128-bit arithmetic under lockstep_number.h. Nothing here is for games to call. */
#ifndef LOCKSTEP_WIDE_H
#define LOCKSTEP_WIDE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct lsi_wide { uint64_t high, low; } lsi_wide;

static inline lsi_wide lsi_join(uint64_t high, uint64_t low) { lsi_wide w = {high, low}; return w; }

#if defined(__SIZEOF_INT128__) && !defined(LS_NO_INT128)
__extension__ typedef unsigned __int128 lsi_u128;

static inline lsi_wide lsi_multiply(uint64_t a, uint64_t b) {
    lsi_u128 product = (lsi_u128)a * b;
    return lsi_join((uint64_t)(product >> 64), (uint64_t)product);
}

/* The quotient must fit: w.high is less than the divisor. */
static inline uint64_t lsi_divide(lsi_wide w, uint64_t divisor) { return (uint64_t)(((lsi_u128)w.high << 64 | w.low) / divisor); }
#else
static inline lsi_wide lsi_multiply(uint64_t a, uint64_t b) {
    uint64_t a0 = a & UINT32_MAX, a1 = a >> 32, b0 = b & UINT32_MAX, b1 = b >> 32;
    uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (first & UINT32_MAX);
    return lsi_join(a1 * b1 + (first >> 32) + (second >> 32), a * b);
}

static inline uint64_t lsi_divide(lsi_wide w, uint64_t divisor) {
    if (w.high == 0) return w.low / divisor;
    for (int bit = 0; bit < 64; bit++) {
        bool overflows = w.high >> 63 != 0;
        w = lsi_join(w.high << 1 | w.low >> 63, w.low << 1);
        if (overflows || w.high >= divisor) w = lsi_join(w.high - divisor, w.low | 1);
    }
    return w.low;
}
#endif

static inline uint64_t lsi_high(uint64_t a, uint64_t b) { return lsi_multiply(a, b).high; }
static inline lsi_wide lsi_add(lsi_wide a, lsi_wide b) { return lsi_join(a.high + b.high + (a.low + b.low < a.low), a.low + b.low); }
static inline lsi_wide lsi_subtract(lsi_wide a, lsi_wide b) { return lsi_join(a.high - b.high - (a.low < b.low), a.low - b.low); }
static inline lsi_wide lsi_negate(lsi_wide w) { return lsi_subtract(lsi_join(0, 0), w); }
static inline bool lsi_above(lsi_wide a, lsi_wide b) { return a.high != b.high ? a.high > b.high : a.low > b.low; }

static inline int lsi_leading_zeros(uint64_t a) {
    int zeros = 0;
    if (a == 0) return 64;
    for (int width = 32; width > 0; width /= 2) {
        if (a >> (64 - width) == 0) zeros += width, a <<= width;
    }
    return zeros;
}

/* Signed sums wrap, as they do in Go, where C would leave them undefined. */
static inline int64_t lsi_plus(int64_t a, int64_t b) { return (int64_t)((uint64_t)a + (uint64_t)b); }
static inline int64_t lsi_minus(int64_t a, int64_t b) { return (int64_t)((uint64_t)a - (uint64_t)b); }
static inline int64_t lsi_min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t lsi_max(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t lsi_signed(uint64_t size, bool negative) { return (int64_t)(negative ? 0 - size : size); }
static inline uint64_t lsi_size(int64_t a) { return a < 0 ? 0 - (uint64_t)a : (uint64_t)a; }
static inline uint64_t lsi_gap(int64_t a, int64_t b) { return (uint64_t)lsi_max(a, b) - (uint64_t)lsi_min(a, b); }
static inline int64_t lsi_saturate(uint64_t size, bool negative) { return lsi_signed(size > INT64_MAX ? (uint64_t)INT64_MAX : size, negative); }
static inline uint64_t lsi_shift_rounding(uint64_t a, int by) { return (by < 64 ? a >> by : 0) + (a >> (by - 1) & 1); }

/* The exact signed product. */
static inline lsi_wide lsi_product(int64_t a, int64_t b) {
    lsi_wide w = lsi_multiply((uint64_t)a, (uint64_t)b);
    return lsi_join(w.high - (a < 0 ? (uint64_t)b : 0) - (b < 0 ? (uint64_t)a : 0), w.low);
}

/* Rounds 64 fraction bits to 32, with ties away from zero, and saturates. */
static inline int64_t lsi_round(lsi_wide w) {
    bool negative = w.high >> 63 != 0;
    w = lsi_add(w, lsi_join(0, (UINT64_C(1) << 31) - negative));
    if ((int64_t)w.high < INT32_MIN || (int64_t)w.high > INT32_MAX) return lsi_signed(INT64_MAX, negative);
    return lsi_max((int64_t)(w.high << 32 | w.low >> 32), -INT64_MAX);
}

/* Rounds a sum of up to four signed products, which may need more than 128 bits. */
static inline int64_t lsi_round_sum(lsi_wide a, lsi_wide b, lsi_wide c, lsi_wide d) {
    lsi_wide terms[] = {a, b, c, d}, total = {0, 0};
    int top = 0;
    for (int i = 0; i < 4; i++) {
        lsi_wide next = lsi_add(total, terms[i]);
        top += (int)lsi_above(total, next) - (int)(terms[i].high >> 63);
        total = next;
    }
    return top == -(int)(total.high >> 63) ? lsi_round(total) : lsi_signed(INT64_MAX, top < 0);
}

/* Divides, rounds to nearest and saturates. 0/0 is 0. */
static inline int64_t lsi_quotient(lsi_wide w, uint64_t divisor, bool negative) {
    w = lsi_add(w, lsi_join(0, divisor / 2));
    if (w.high >= divisor) return (w.high | w.low) == 0 ? 0 : lsi_signed(INT64_MAX, negative);
    return lsi_saturate(lsi_divide(w, divisor), negative);
}

static inline lsi_wide lsi_scaled(uint64_t a) { return lsi_join(a >> 32, a << 32); }

/* The nearest whole square root, by Newton's method from above. */
static inline uint64_t lsi_root(lsi_wide w) {
    int bits = w.high != 0 ? 128 - lsi_leading_zeros(w.high) : 64 - lsi_leading_zeros(w.low);
    uint64_t root = bits > 126 ? UINT64_MAX : UINT64_C(1) << (bits + 1) / 2;
    if (bits == 0) return 0;
    while (w.high < root) {
        uint64_t other = lsi_divide(w, root), mean = (root & other) + ((root ^ other) >> 1);
        if (mean >= root) break;
        root = mean;
    }
    return root + lsi_above(w, lsi_multiply(root, root + 1));
}

/* One step of a series by Horner's rule, whose coefficient is 2^64 / n. */
static inline uint64_t lsi_inverse(uint64_t n) { return UINT64_MAX / n + ((n & (n - 1)) == 0); }

#endif
