/* Random numbers that every peer draws alike. */
#ifndef LOCKSTEP_RANDOM_H
#define LOCKSTEP_RANDOM_H

#include <stddef.h>

#include "lockstep_vector.h"

/* A stream of random numbers. Keep it in the state, so that it rolls back with the rest. */
typedef struct ls_rng { uint64_t state[4]; } ls_rng;

#define LSI_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t lsi_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static inline uint64_t lsi_absorb(uint64_t seed, const char *name) {
    if (!name || !*name) return seed;
    while (*name) seed = lsi_mix(seed + LSI_GOLDEN) ^ (unsigned char)*name++;
    return lsi_mix(seed);
}

/* The stream that a match's seed has under a name. Streams of different names are independent. */
static inline ls_rng ls_rng_new(uint64_t seed, const char *name) {
    ls_rng r;
    seed = lsi_absorb(seed, name);
    for (int i = 0; i < 4; i++) r.state[i] = lsi_mix(seed += LSI_GOLDEN);
    return r;
}

/* A stream for one entity on one tick, which needs no state. It suits a bot, or work in any order. */
static inline ls_rng ls_rng_at(uint64_t seed, const char *name, uint64_t tick, uint64_t entity) {
    return ls_rng_new(lsi_mix(lsi_mix(lsi_mix(~lsi_absorb(seed, name)) + tick * LSI_GOLDEN) + entity * LSI_GOLDEN), NULL);
}

/* 64 random bits. */
static inline uint64_t ls_rng_bits(ls_rng *r) {
    uint64_t *s = r->state, second;
    if ((s[0] | s[1] | s[2] | s[3]) == 0) *r = ls_rng_new(0, NULL);
    second = s[1];
    s[2] ^= s[0], s[3] ^= s[1], s[1] ^= s[2], s[0] ^= s[3];
    s[2] ^= second << 17, s[3] = s[3] << 45 | s[3] >> 19;
    return (second * 5 << 7 | second * 5 >> 57) * 9;
}

/* A whole number from 0 up to n, without bias. It is 0 if n is. */
static inline uint64_t ls_rng_below(ls_rng *r, uint64_t n) {
    while (n != 0) {
        lsi_wide scaled = lsi_multiply(ls_rng_bits(r), n);
        if (scaled.low >= n || scaled.low >= (0 - n) % n) return scaled.high;
    }
    return 0;
}

/* A whole or a fixed-point number from low up to high, or low if there is none. */
static inline int64_t ls_rng_range(ls_rng *r, int64_t low, int64_t high) { return lsi_plus(low, (int64_t)ls_rng_below(r, lsi_gap(lsi_max(high, low), low))); }

/* A number from 0 up to 1; a fair coin; and true with a probability. */
static inline ls_fixed ls_rng_fraction(ls_rng *r) { return (ls_fixed)(ls_rng_bits(r) >> 32); }
static inline bool ls_rng_bool(ls_rng *r) { return ls_rng_bits(r) >> 63 != 0; }
static inline bool ls_rng_chance(ls_rng *r, ls_fixed probability) { return ls_rng_fraction(r) < probability; }

/* A unit vector, and a point in a disc around the origin. */
static inline ls_vec2 ls_rng_direction(ls_rng *r) {
    ls_fixed angle = ls_rng_range(r, 0, LS_TWO_PI);
    return ls_v2(ls_cos(angle), ls_sin(angle));
}
static inline ls_vec2 ls_rng_in_disc(ls_rng *r, ls_fixed radius) {
    ls_vec2 point;
    do {
        point.x = ls_rng_range(r, -LS_ONE, LS_ONE);
        point.y = ls_rng_range(r, -LS_ONE, LS_ONE);
    } while (!ls_vec2_within(point, ls_v2(0, 0), LS_ONE));
    return ls_vec2_scale(point, radius);
}

/* Puts count items of a size in a random order. */
static inline void ls_rng_shuffle(ls_rng *r, void *items, size_t count, size_t size) {
    for (; count > 1; count--) {
        unsigned char *last = (unsigned char *)items + (count - 1) * size, *other = (unsigned char *)items + ls_rng_below(r, count) * size;
        for (size_t i = 0; i < size; i++) {
            unsigned char kept = last[i];
            last[i] = other[i], other[i] = kept;
        }
    }
}

/* An index, with a probability in proportion to its weight. It is -1 if no weight is above zero, or their sum overflows. */
static inline int ls_rng_weighted(ls_rng *r, const int64_t *weights, int count) {
    uint64_t total = 0, rest;
    for (int i = 0; i < count; i++) {
        if (weights[i] > 0 && (total += (uint64_t)weights[i]) < (uint64_t)weights[i]) return -1;
    }
    rest = ls_rng_below(r, total);
    for (int i = 0; i < count; rest -= (uint64_t)lsi_max(weights[i++], 0)) {
        if (weights[i] > 0 && rest < (uint64_t)weights[i]) return i;
    }
    return -1;
}

#endif
