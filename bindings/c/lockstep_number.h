/* Fixed-point numbers. Add, subtract and compare them as the integers that they are, and use these
 * functions for the rest. They round to nearest, with ties away from zero, and saturate. */
#ifndef LOCKSTEP_NUMBER_H
#define LOCKSTEP_NUMBER_H

#include "lockstep_wide.h"

/* A number with 32 fraction bits, from about -2.1 to 2.1 billion. Angles are in radians. */
typedef int64_t ls_fixed;

/* A compact number with 16 fraction bits, from about -32,768 to 32,768. */
typedef int32_t ls_fixed32;

/* Names an entity: its slot in the low half, and in the high half how many have had that slot. */
typedef uint64_t ls_id;

#define LS_ONE (INT64_C(1) << 32)
#define LS_HALF (LS_ONE / 2)
#define LS_FIXED_MAX INT64_MAX
#define LS_FIXED_MIN (-INT64_MAX)
#define LS_PI INT64_C(13493037705)
#define LS_TWO_PI INT64_C(26986075409)
#define LS_HALF_PI INT64_C(6746518852)
#define LS_ONE32 (INT32_C(1) << 16)

/* ---- Converting ---- */

/* A whole number. */
static inline ls_fixed ls_from_int(int64_t n) { return n > INT32_MAX ? LS_FIXED_MAX : n <= INT32_MIN ? LS_FIXED_MIN : n * LS_ONE; }

/* The greatest whole number that is not above a. */
static inline int32_t ls_to_int(ls_fixed a) { return (int32_t)(uint32_t)((uint64_t)a >> 32); }

/* The nearest number to f, or 0 for NaN. It is for inputs and tools, since floats may differ between peers. */
static inline ls_fixed ls_from_double(double f) {
    double size = (f < 0 ? -f : f) * 4294967296.0;
    if (size >= 9223372036854775808.0) return lsi_signed(INT64_MAX, f < 0);
    if (!(size >= 0)) return 0;
    return lsi_signed((uint64_t)size + (size - (double)(uint64_t)size >= 0.5), f < 0);
}

/* For drawing. */
static inline double ls_to_double(ls_fixed a) { return (double)a / 4294967296.0; }

/* ---- Arithmetic ---- */

/* a * b. */
static inline ls_fixed ls_mul(ls_fixed a, ls_fixed b) { return lsi_round(lsi_product(a, b)); }

/* a / b. Dividing by zero saturates, and 0/0 is 0. */
static inline ls_fixed ls_div(ls_fixed a, ls_fixed b) { return lsi_quotient(lsi_scaled(lsi_size(a)), lsi_size(b), (a < 0) != (b < 0)); }

/* The fraction of two whole numbers, as in ls_ratio(3, 10). */
static inline ls_fixed ls_ratio(int64_t numerator, int64_t denominator) { return ls_div(numerator, denominator); }

/* a * b / c, rounded once. */
static inline ls_fixed ls_mul_div(ls_fixed a, ls_fixed b, ls_fixed c) {
    return lsi_quotient(lsi_multiply(lsi_size(a), lsi_size(b)), lsi_size(c), (a ^ b ^ c) < 0);
}

/* a + b and a - b, which saturate where the operators would overflow. */
static inline ls_fixed ls_add_sat(ls_fixed a, ls_fixed b) {
    ls_fixed sum = lsi_plus(a, b);
    return ((sum ^ a) & (sum ^ b)) < 0 ? lsi_signed(INT64_MAX, a < 0) : lsi_max(sum, LS_FIXED_MIN);
}
static inline ls_fixed ls_sub_sat(ls_fixed a, ls_fixed b) {
    ls_fixed difference = lsi_minus(a, b);
    return ((a ^ b) & (difference ^ a)) < 0 ? lsi_signed(INT64_MAX, a < 0) : lsi_max(difference, LS_FIXED_MIN);
}

/* The size of a, and its sign as -1, 0 or 1. */
static inline ls_fixed ls_abs(ls_fixed a) { return lsi_saturate(lsi_size(a), false); }
static inline int ls_sign(ls_fixed a) { return (a > 0) - (a < 0); }

/* a less its floor, from 0 up to 1. */
static inline ls_fixed ls_frac(ls_fixed a) { return a & (LS_ONE - 1); }

/* Whole numbers: down, up, toward zero, and the nearest. */
static inline ls_fixed ls_floor(ls_fixed a) { return lsi_max(a - ls_frac(a), LS_FIXED_MIN); }
static inline ls_fixed ls_ceil(ls_fixed a) { return a > LS_FIXED_MAX - (LS_ONE - 1) ? LS_FIXED_MAX : ls_floor(a + (LS_ONE - 1)); }
static inline ls_fixed ls_trunc(ls_fixed a) { return lsi_max(a - a % LS_ONE, LS_FIXED_MIN); }
static inline ls_fixed ls_round(ls_fixed a) { return lsi_saturate((lsi_size(a) + (uint64_t)LS_HALF) >> 32 << 32, a < 0); }

/* The nearest multiple of step. */
static inline ls_fixed ls_snap(ls_fixed a, ls_fixed step) {
    uint64_t size = lsi_size(step);
    return size == 0 ? a : lsi_saturate((lsi_size(a) + size / 2) / size * size, a < 0);
}

/* The remainder with the sign of b, or 0 if b is. */
static inline ls_fixed ls_mod(ls_fixed a, ls_fixed b) {
    ls_fixed remainder = b == 0 || b == -1 ? 0 : a % b;
    return remainder != 0 && (remainder ^ b) < 0 ? remainder + b : remainder;
}

/* x, kept from low to high. */
static inline ls_fixed ls_clamp(ls_fixed x, ls_fixed low, ls_fixed high) { return lsi_min(lsi_max(x, low), high); }

/* a at t = 0, and b at t = 1. */
static inline ls_fixed ls_lerp(ls_fixed a, ls_fixed b, ls_fixed t) {
    return lsi_round(lsi_add(lsi_subtract(lsi_product(b, t), lsi_product(a, t)), lsi_product(a, LS_ONE)));
}

/* The t at which ls_lerp gives x. */
static inline ls_fixed ls_inverse_lerp(ls_fixed a, ls_fixed b, ls_fixed x) {
    return a == b ? 0 : lsi_quotient(lsi_scaled(lsi_gap(x, a)), lsi_gap(b, a), (x < a) != (b < a));
}

/* Eases from 0 at a to 1 at b. */
static inline ls_fixed ls_smooth_step(ls_fixed a, ls_fixed b, ls_fixed x) {
    ls_fixed t = ls_clamp(ls_inverse_lerp(a, b, x), 0, LS_ONE);
    return lsi_min(ls_mul(t, ls_mul(t, 3 * LS_ONE - 2 * t)), LS_ONE);
}

/* Moves by at most step, and never overshoots. */
static inline ls_fixed ls_move_toward(ls_fixed from, ls_fixed to, ls_fixed step) {
    step = lsi_max(step, 0);
    return lsi_gap(from, to) <= (uint64_t)step ? to : from < to ? from + step : from - step;
}

/* The square root, or 0 below zero. */
static inline ls_fixed ls_sqrt(ls_fixed x) { return (ls_fixed)lsi_root(lsi_scaled((uint64_t)lsi_max(x, 0))); }

/* The length of (x, y), with no overflow on the way. */
static inline ls_fixed ls_hypot(ls_fixed x, ls_fixed y) { return lsi_saturate(lsi_root(lsi_add(lsi_product(x, x), lsi_product(y, y))), false); }

/* ---- Compact numbers ---- */

static inline ls_fixed32 lsi_narrow(int64_t a) { return (ls_fixed32)ls_clamp(a, -INT32_MAX, INT32_MAX); }

/* Converts between the two widths. */
static inline ls_fixed ls_widen(ls_fixed32 a) { return (ls_fixed)a * LS_ONE32; }
static inline ls_fixed32 ls_narrow(ls_fixed a) { return lsi_narrow(lsi_signed(lsi_shift_rounding(lsi_size(a), 16), a < 0)); }

/* As the functions without 32. */
static inline ls_fixed32 ls_mul32(ls_fixed32 a, ls_fixed32 b) { return ls_narrow((int64_t)a * b); }
static inline ls_fixed32 ls_div32(ls_fixed32 a, ls_fixed32 b) { return lsi_narrow(lsi_quotient(lsi_join(0, lsi_size(a) << 16), lsi_size(b), (a < 0) != (b < 0))); }
static inline ls_fixed32 ls_abs32(ls_fixed32 a) { return lsi_narrow((int64_t)lsi_size(a)); }
static inline ls_fixed32 ls_sqrt32(ls_fixed32 x) { return (ls_fixed32)lsi_root(lsi_join(0, (uint64_t)lsi_max(x, 0) << 16)); }

/* ---- Angles. Inside, a whole turn is 2^64, and a name that ends in Qn has n fraction bits. ---- */

#define LSI_PI_Q62 UINT64_C(0xc90fdaa22168c235)
#define LSI_QUARTER_TURN (UINT64_C(1) << 62)

/* size * (high * 2^64 + low), less its lowest 64 bits. */
static inline lsi_wide lsi_times_constant(uint64_t size, uint64_t high, uint64_t low) {
    return lsi_add(lsi_multiply(size, high), lsi_join(0, lsi_high(size, low)));
}

static inline uint64_t lsi_turn(ls_fixed angle) {
    lsi_wide turns = lsi_times_constant(lsi_size(angle), UINT64_C(0x28be60db9391054a), UINT64_C(0x7f09d5f47d4d3770));
    return turns.high << 32 | turns.low >> 32;
}

/* 1/n[last] - square * (1/n[last - 1] - square * (...)), in Q64. */
static inline uint64_t lsi_alternating(uint64_t square, const uint64_t *n, int count) {
    uint64_t series = 0;
    for (int i = 0; i < count; i++) series = lsi_inverse(n[i]) - lsi_high(square, series);
    return series;
}

static inline uint64_t lsi_sine_size_q63(uint64_t turn) {
    static const uint64_t odd[] = {UINT64_C(6227020800), 39916800, 362880, 5040, 120, 6};
    static const uint64_t even[] = {UINT64_C(87178291200), 479001600, 3628800, 40320, 720, 24, 2};
    uint64_t from_zero = lsi_size((int64_t)(turn << 1)) >> 1, x, square;
    if (from_zero < LSI_QUARTER_TURN / 2) {
        x = lsi_high(from_zero << 3, LSI_PI_Q62);
        square = lsi_high(x, x);
        return (x - lsi_high(lsi_high(x, square), lsi_alternating(square, odd, 6))) >> 1;
    }
    x = lsi_high((LSI_QUARTER_TURN - from_zero) << 2, LSI_PI_Q62) << 1;
    square = lsi_high(x, x);
    return (UINT64_C(1) << 63) - (lsi_high(square, lsi_alternating(square, even, 7)) >> 1);
}

static inline ls_fixed lsi_sine(uint64_t turn, bool flipped) {
    return lsi_signed(lsi_shift_rounding(lsi_sine_size_q63(turn), 31), (turn >> 63 != 0) != flipped);
}

/* The sine, cosine and tangent of any angle. */
static inline ls_fixed ls_sin(ls_fixed angle) { return lsi_sine(lsi_turn(angle), angle < 0); }
static inline ls_fixed ls_cos(ls_fixed angle) { return lsi_sine(lsi_turn(angle) + LSI_QUARTER_TURN, false); }
static inline ls_fixed ls_tan(ls_fixed angle) {
    uint64_t turn = lsi_turn(angle), ahead = turn + LSI_QUARTER_TURN;
    return lsi_quotient(lsi_scaled(lsi_sine_size_q63(turn)), lsi_sine_size_q63(ahead), ((turn ^ ahead) >> 63 != 0) != (angle < 0));
}

static inline uint64_t lsi_atan_q62(uint64_t rise, uint64_t run) {
    static const uint64_t of_sixteenths[] = {
        0, UINT64_C(0x03feab76e59fbd39), UINT64_C(0x07f56ea6ab0bdb72), UINT64_C(0x0bdcbda5e72d8113), UINT64_C(0x0fadbafc96406eb1),
        UINT64_C(0x1362773707ebcbcd), UINT64_C(0x16f61941e4def08e), UINT64_C(0x1a64eec3cc23fcb7), UINT64_C(0x1dac670561bb4f69),
        UINT64_C(0x20cafd29b6619f8b), UINT64_C(0x23c01757bdfd67e7), UINT64_C(0x268be0399c6f7688), UINT64_C(0x292f1f464d3dc249),
        UINT64_C(0x2bab130e2d363020), UINT64_C(0x2e014f8af08c679d), UINT64_C(0x3033a16e2b149990), UINT64_C(0x3243f6a8885a308d)};
    static const uint64_t odd[] = {9, 7, 5, 3};
    int shift = lsi_leading_zeros(run);
    uint64_t less = rise << shift >> 6, more = run << shift >> 6, k = 16 * less / more;
    uint64_t x = lsi_divide(lsi_join(16 * less - k * more, 0), 16 * more + k * less), square = lsi_high(x, x);
    return of_sixteenths[k] + ((x - lsi_high(lsi_high(x, square), lsi_alternating(square, odd, 4))) >> 2);
}

/* The angle of (x, y), from -pi to pi. */
static inline ls_fixed ls_atan2(ls_fixed y, ls_fixed x) {
    uint64_t rise = lsi_size(y), run = lsi_size(x), angle;
    if ((rise | run) == 0) return 0;
    angle = rise > run ? LSI_PI_Q62 / 2 - lsi_atan_q62(run, rise) : lsi_atan_q62(rise, run);
    return lsi_signed(lsi_shift_rounding(x < 0 ? LSI_PI_Q62 - angle : angle, 30), y < 0);
}

static inline int64_t lsi_leg_q62(ls_fixed x) { return ls_clamp(x, -LS_ONE, LS_ONE) * (INT64_C(1) << 30); }
static inline int64_t lsi_other_leg(int64_t leg) { return (int64_t)lsi_root(lsi_subtract(lsi_join(UINT64_C(1) << 60, 0), lsi_product(leg, leg))); }

/* The inverse functions. The last two keep x from -1 to 1. */
static inline ls_fixed ls_atan(ls_fixed x) { return ls_atan2(x, LS_ONE); }
static inline ls_fixed ls_asin(ls_fixed x) { return ls_atan2(lsi_leg_q62(x), lsi_other_leg(lsi_leg_q62(x))); }
static inline ls_fixed ls_acos(ls_fixed x) { return ls_atan2(lsi_other_leg(lsi_leg_q62(x)), lsi_leg_q62(x)); }

/* The same direction, from -pi to pi. */
static inline ls_fixed ls_wrap_angle(ls_fixed angle) {
    int64_t turn = (int64_t)lsi_turn(angle);
    if (angle >= -LS_PI && angle <= LS_PI) return angle;
    return lsi_signed(lsi_shift_rounding(lsi_high(lsi_size(turn), LSI_PI_Q62), 29), (turn < 0) != (angle < 0));
}

/* ---- Powers ---- */

#define LSI_LN2_Q64 UINT64_C(0xb17217f7d1cf79ac)

static inline int64_t lsi_exponent(ls_fixed x) { return 31 - lsi_leading_zeros((uint64_t)x); }

/* The natural logarithm of x scaled to lie from 1 to 2. */
static inline uint64_t lsi_log_of_mantissa_q64(ls_fixed x) {
    static const uint64_t of_sixteenths[] = {
        0, UINT64_C(0x0f85186008b15331), UINT64_C(0x1e27076e2af2e5ea), UINT64_C(0x2bfe60e14f27a791), UINT64_C(0x391fef8f35344358),
        UINT64_C(0x459d72aeae98380e), UINT64_C(0x51862f08717b09f4), UINT64_C(0x5ce75fdaef401a74), UINT64_C(0x67cc8fb2fe612fcb),
        UINT64_C(0x723fdf1e6a6886b1), UINT64_C(0x7c4a3d7ebc1bb2cd), UINT64_C(0x85f39721295415b5), UINT64_C(0x8f42faf3820681ef),
        UINT64_C(0x983eb99a7885f0fe), UINT64_C(0xa0ec7f4233957323), UINT64_C(0xa9516932de2d5774)};
    static const uint64_t terms[] = {11 * 1024, 9 * 256, 7 * 64, 5 * 16, 3 * 4};
    uint64_t mantissa = (uint64_t)x << (lsi_leading_zeros((uint64_t)x) - 1), tabled = mantissa >> 58 << 58;
    uint64_t s = lsi_divide(lsi_join(2 * (mantissa - tabled), 0), mantissa + tabled), square = lsi_high(s, s), series = 0;
    for (int i = 0; i < 5; i++) series = lsi_inverse(terms[i]) + lsi_high(square, series);
    return of_sixteenths[mantissa >> 58 & 15] + s + lsi_high(s, lsi_high(square, series));
}

static inline lsi_wide lsi_log2_q64(ls_fixed x) {
    uint64_t log = lsi_log_of_mantissa_q64(x);
    return lsi_add(lsi_join((uint64_t)lsi_exponent(x), log), lsi_join(0, lsi_high(log, UINT64_C(0x71547652b82fe177))));
}

/* Logarithms to the bases e and 2. They are LS_FIXED_MIN unless x is above zero. */
static inline ls_fixed ls_log(ls_fixed x) {
    lsi_wide whole = lsi_multiply(lsi_size(lsi_exponent(x)), LSI_LN2_Q64);
    if (x <= 0) return LS_FIXED_MIN;
    return lsi_round(lsi_add(lsi_join(0, lsi_log_of_mantissa_q64(x)), lsi_exponent(x) < 0 ? lsi_negate(whole) : whole));
}
static inline ls_fixed ls_log2(ls_fixed x) { return x <= 0 ? LS_FIXED_MIN : lsi_round(lsi_log2_q64(x)); }

static inline ls_fixed lsi_two_to(lsi_wide size_q64, bool negative) {
    lsi_wide power = negative ? lsi_negate(size_q64) : size_q64;
    int64_t whole = (int64_t)power.high;
    uint64_t r = lsi_high(power.low, LSI_LN2_Q64), series = 0, factorial = UINT64_C(6402373705728000);
    if (whole >= 31 || whole < -33) return whole > 0 ? LS_FIXED_MAX : 0;
    for (uint64_t n = 18; n >= 2; factorial /= n--) series = lsi_inverse(factorial) + lsi_high(r, series);
    return lsi_saturate(lsi_shift_rounding((UINT64_C(1) << 63) + ((r + lsi_high(r, lsi_high(r, series))) >> 1), (int)(31 - whole)), false);
}

/* e to the power x. */
static inline ls_fixed ls_exp(ls_fixed x) {
    uint64_t size = lsi_size(ls_clamp(x, -64 * LS_ONE, 64 * LS_ONE));
    lsi_wide power = lsi_times_constant(size, UINT64_C(0x5c551d94ae0bf85d), UINT64_C(0xdf43ff68348e9f44));
    return lsi_two_to(lsi_join(power.high >> 30, power.high << 34 | power.low >> 30), x < 0);
}

static inline ls_fixed lsi_positive_power(ls_fixed x, ls_fixed y) {
    lsi_wide log = lsi_log2_q64(x), lower, upper;
    bool below_one = log.high >> 63 != 0;
    if (below_one) log = lsi_negate(log);
    lower = lsi_multiply(log.low, lsi_size(y));
    upper = lsi_add(lsi_multiply(log.high, lsi_size(y)), lsi_join(0, lower.high));
    return lsi_two_to(lsi_join(upper.high << 32 | upper.low >> 32, upper.low << 32 | lower.low >> 32), below_one != (y < 0));
}

/* x to the power y. It is 0 where that is no real number. */
static inline ls_fixed ls_pow(ls_fixed x, ls_fixed y) {
    ls_fixed result = LS_ONE;
    if (y == 0 || y == LS_ONE) return y == 0 ? LS_ONE : lsi_max(x, LS_FIXED_MIN);
    if (x == 0 || (x < 0 && ls_frac(y) != 0)) return x == 0 && y < 0 ? LS_FIXED_MAX : 0;
    if (y < 0 || ls_frac(x) != 0 || ls_frac(y) != 0) {
        return lsi_signed((uint64_t)lsi_positive_power(ls_abs(x), y), x < 0 && (ls_to_int(y) & 1) != 0);
    }
    for (int32_t exponent = ls_to_int(y); exponent > 0; exponent /= 2, x = ls_mul(x, x)) {
        if (exponent % 2 == 1) result = ls_mul(result, x);
    }
    return result;
}

#endif
