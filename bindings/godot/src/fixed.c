/* Fixed and LockstepRandom: lockstep_fixed.h for GDScript, where an int holds the raw bits. */
#include "extension.h"

/* ---- Fixed ---- */

METHOD(from_int, of_int(ls_from_int(INT(0))))
METHOD(whole_part, of_int(ls_to_int(INT(0))))
METHOD(from_float, of_int(ls_from_double(to_float(c->argument[0]))))
METHOD(as_float, of_float(ls_to_double(INT(0))))

/* Each of these has its name in lockstep_number.h, and its parameters. */
#define FUNCTIONS(ONE, TWO, THREE)                                                                            \
    ONE(floor, x) ONE(ceil, x) ONE(round, x) ONE(trunc, x) ONE(frac, x) ONE(sqrt, x) ONE(exp, x) ONE(log, x)  \
    ONE(sin, angle) ONE(cos, angle) ONE(tan, angle) ONE(asin, x) ONE(acos, x) ONE(atan, x)                    \
    ONE(wrap_angle, angle)                                                                                    \
    TWO(ratio, numerator, denominator) TWO(mul, a, b) TWO(div, a, b) TWO(mod, a, b) TWO(snap, x, step)        \
    TWO(hypot, x, y) TWO(atan2, y, x) TWO(pow, x, y)                                                          \
    THREE(mul_div, a, b, divisor) THREE(lerp, a, b, t) THREE(inverse_lerp, a, b, x)                           \
    THREE(smooth_step, a, b, x) THREE(move_toward, from, to, step)

#define BODY1(name, ...) METHOD(fixed_##name, of_int(ls_##name(INT(0))))
#define BODY2(name, ...) METHOD(fixed_##name, of_int(ls_##name(INT(0), INT(1))))
#define BODY3(name, ...) METHOD(fixed_##name, of_int(ls_##name(INT(0), INT(1), INT(2))))
FUNCTIONS(BODY1, BODY2, BODY3)

#define ROW1(name, a) {"static int " #name "(int " #a ")", fixed_##name},
#define ROW2(name, a, b) {"static int " #name "(int " #a ", int " #b ")", fixed_##name},
#define ROW3(name, a, b, c) {"static int " #name "(int " #a ", int " #b ", int " #c ")", fixed_##name},

static const method fixed_methods[] = {
    {"static int from_int(int n)", from_int},
    {"static int to_int(int x)", whole_part},
    {"static int from_float(float f)", from_float},
    {"static float to_float(int x)", as_float},
    FUNCTIONS(ROW1, ROW2, ROW3)
};

static const native_class fixed_class = {"Fixed", 0, NULL, fixed_methods, COUNT(fixed_methods)};

/* ---- LockstepRandom ---- */

static variant of_stream(ls_rng stream) { return new_instance(&random_class, &stream); }

METHOD(seeded, of_stream(ls_rng_new((uint64_t)INT(0), TEXT(1))))
METHOD(keyed, of_stream(ls_rng_at((uint64_t)INT(0), TEXT(1), (uint64_t)INT(2), (uint64_t)INT(3))))
METHOD(bits, of_int((int64_t)ls_rng_bits(c->self)))
METHOD(int_n, of_int(ls_rng_range(c->self, 0, INT(0))))
METHOD(range, of_int(ls_rng_range(c->self, INT(0), INT(1))))
METHOD(boolean, of_bool(ls_rng_bool(c->self)))
METHOD(chance, of_bool(ls_rng_chance(c->self, INT(0))))
METHOD(fraction, of_int(ls_rng_fraction(c->self)))
METHOD(direction, of_vec2(ls_rng_direction(c->self)))
METHOD(in_disc, of_vec2(ls_rng_in_disc(c->self, INT(0))))

static variant shuffle(call *c) {
    const variant *array = c->argument[0];
    for (size_t count = size_of(array); count > 1; count--) {
        size_t other = (size_t)ls_rng_below(c->self, count);
        variant last = copy_of(item(array, count - 1));
        put_item(array, count - 1, copy_of(item(array, other)));
        put_item(array, other, last);
    }
    return NIL;
}

static variant weighted(call *c) {
    size_t count = size_of(c->argument[0]);
    int64_t *weights = scoped_memory(c, count * sizeof *weights);
    for (size_t i = 0; i < count; i++) weights[i] = to_int(item(c->argument[0], i));
    return of_int(ls_rng_weighted(c->self, weights, (int)count));
}

static uint64_t *word_at(const call *c) { return &((ls_rng *)c->self)->state[INT(0) & 3]; }

METHOD(get_word, of_int((int64_t)*word_at(c)))

static variant set_word(call *c) {
    *word_at(c) = (uint64_t)INT(1);
    return NIL;
}

static const method random_methods[] = {
    {"static LockstepRandom seeded(int match_seed, String purpose)", seeded},
    {"static LockstepRandom keyed(int match_seed, String purpose, int tick, int entity)", keyed},
    {"int bits()", bits},
    {"int int_n(int n)", int_n},
    {"int int_range(int low, int high)", range},
    {"bool boolean()", boolean},
    {"bool chance(int probability)", chance},
    {"int fraction()", fraction},
    {"FixedVector2 direction()", direction},
    {"FixedVector2 in_disc(int radius)", in_disc},
    {"void shuffle(Array array)", shuffle},
    {"int weighted(Array weights)", weighted},
    {"int _get_word(int index)", get_word},
    {"void _set_word(int index, int word)", set_word},
};

const native_class random_class = {"LockstepRandom", sizeof(ls_rng), NULL, random_methods, COUNT(random_methods)};

void register_fixed_point(void) {
    register_class(&fixed_class);
    register_constant(&fixed_class, "ONE", LS_ONE);
    register_constant(&fixed_class, "HALF", LS_HALF);
    register_constant(&fixed_class, "PI", LS_PI);
    register_constant(&fixed_class, "MAX", LS_FIXED_MAX);
    register_vectors();
    register_class(&random_class);
}
