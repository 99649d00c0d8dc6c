/* Holds lockstep_fixed.h to the results of Go's kit, which are in the file that is its argument. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lockstep_fixed.h"

typedef int64_t type_N;
typedef ls_vec2 type_V2;
typedef ls_vec3 type_V3;
typedef ls_rot type_R;
typedef ls_quat type_Q;
typedef ls_mat3 type_M;

static int64_t in[32], out[32];
static size_t results;
static char name[64], text[256];

#define N(i) in[i]
#define S(i) ((ls_fixed32)in[i])
#define V2(i) ls_v2(in[i], in[i + 1])
#define V3(i) ls_v3(in[i], in[i + 1], in[i + 2])
#define R(i) ls_rot_of(in[i], in[i + 1])
#define Q(i) ls_quat_of(V3(i), in[i + 3])
#define M(i) ls_mat3_of(V3(i), V3(i + 3), V3(i + 6))

#define IS(function) (strcmp(name, function) == 0)
#define GIVE(kind, value) do { type_##kind v = value; memcpy(out + results, &v, sizeof v); results += sizeof v / 8; } while (0)
#define CASE(function, kind, value) if (IS(function)) GIVE(kind, value)

static int64_t bits_of(double f) { int64_t bits; memcpy(&bits, &f, 8); return bits; }
static double double_of(int64_t bits) { double f; memcpy(&f, &bits, 8); return f; }

static void calculate(void) {
    CASE("Num.Abs", N, ls_abs(N(0)));
    CASE("Num.AddSat", N, ls_add_sat(N(0), N(1)));
    CASE("Num.Ceil", N, ls_ceil(N(0)));
    CASE("Num.Div", N, ls_div(N(0), N(1)));
    CASE("Num.Floor", N, ls_floor(N(0)));
    CASE("Num.Frac", N, ls_frac(N(0)));
    CASE("Num.Mod", N, ls_mod(N(0), N(1)));
    CASE("Num.Mul", N, ls_mul(N(0), N(1)));
    CASE("Num.Round", N, ls_round(N(0)));
    CASE("Num.Sign", N, ls_sign(N(0)));
    CASE("Num.Snap", N, ls_snap(N(0), N(1)));
    CASE("Num.SubSat", N, ls_sub_sat(N(0), N(1)));
    CASE("Num.Trunc", N, ls_trunc(N(0)));
    CASE("FromInt", N, ls_from_int(N(0)));
    CASE("Ratio", N, ls_ratio(N(0), N(1)));
    CASE("MulDiv", N, ls_mul_div(N(0), N(1), N(2)));
    CASE("Clamp", N, ls_clamp(N(0), N(1), N(2)));
    CASE("Lerp", N, ls_lerp(N(0), N(1), N(2)));
    CASE("InverseLerp", N, ls_inverse_lerp(N(0), N(1), N(2)));
    CASE("SmoothStep", N, ls_smooth_step(N(0), N(1), N(2)));
    CASE("MoveToward", N, ls_move_toward(N(0), N(1), N(2)));
    CASE("Sqrt", N, ls_sqrt(N(0)));
    CASE("Hypot", N, ls_hypot(N(0), N(1)));
    CASE("Sqrt32", N, ls_sqrt32(S(0)));
    CASE("Sin", N, ls_sin(N(0)));
    CASE("Cos", N, ls_cos(N(0)));
    CASE("Tan", N, ls_tan(N(0)));
    CASE("Asin", N, ls_asin(N(0)));
    CASE("Acos", N, ls_acos(N(0)));
    CASE("Atan", N, ls_atan(N(0)));
    CASE("Atan2", N, ls_atan2(N(0), N(1)));
    CASE("WrapAngle", N, ls_wrap_angle(N(0)));
    CASE("Exp", N, ls_exp(N(0)));
    CASE("Log", N, ls_log(N(0)));
    CASE("Log2", N, ls_log2(N(0)));
    CASE("Pow", N, ls_pow(N(0), N(1)));
    CASE("RotFromAngle", R, ls_rot_from_angle(N(0)));
    CASE("RotToward", R, ls_rot_toward(V2(0)));
    CASE("QuatFromAxisAngle", Q, ls_quat_from_axis_angle(V3(0), N(3)));
    CASE("QuatBetween", Q, ls_quat_between(V3(0), V3(3)));
    CASE("QuatFromRotationVector", Q, ls_quat_from_rotation_vector(V3(0)));
    CASE("QuatFromMat3", Q, ls_quat_from_mat3(M(0)));
    CASE("Vec2.Add", V2, ls_vec2_add(V2(0), V2(2)));
    CASE("Vec2.ClampLen", V2, ls_vec2_clamp_len(V2(0), N(2)));
    CASE("Vec2.Dist", N, ls_vec2_dist(V2(0), V2(2)));
    CASE("Vec2.Div", V2, ls_vec2_div(V2(0), N(2)));
    CASE("Vec2.Dot", N, ls_vec2_dot(V2(0), V2(2)));
    CASE("Vec2.Len", N, ls_vec2_len(V2(0)));
    CASE("Vec2.LenSq", N, ls_vec2_len_sq(V2(0)));
    CASE("Vec2.Lerp", V2, ls_vec2_lerp(V2(0), V2(2), N(4)));
    CASE("Vec2.MoveToward", V2, ls_vec2_move_toward(V2(0), V2(2), N(4)));
    CASE("Vec2.Neg", V2, ls_vec2_neg(V2(0)));
    CASE("Vec2.Normalize", V2, ls_vec2_normalize(V2(0)));
    CASE("Vec2.Perp", V2, ls_vec2_perp(V2(0)));
    CASE("Vec2.Scale", V2, ls_vec2_scale(V2(0), N(2)));
    CASE("Vec2.Sub", V2, ls_vec2_sub(V2(0), V2(2)));
    CASE("Vec2.Within", N, ls_vec2_within(V2(0), V2(2), N(4)));
    CASE("Vec2.Angle", N, ls_vec2_angle(V2(0)));
    CASE("Vec2.Cross", N, ls_vec2_cross(V2(0), V2(2)));
    CASE("Vec3.Add", V3, ls_vec3_add(V3(0), V3(3)));
    CASE("Vec3.ClampLen", V3, ls_vec3_clamp_len(V3(0), N(3)));
    CASE("Vec3.Dist", N, ls_vec3_dist(V3(0), V3(3)));
    CASE("Vec3.Div", V3, ls_vec3_div(V3(0), N(3)));
    CASE("Vec3.Dot", N, ls_vec3_dot(V3(0), V3(3)));
    CASE("Vec3.Len", N, ls_vec3_len(V3(0)));
    CASE("Vec3.LenSq", N, ls_vec3_len_sq(V3(0)));
    CASE("Vec3.Lerp", V3, ls_vec3_lerp(V3(0), V3(3), N(6)));
    CASE("Vec3.MoveToward", V3, ls_vec3_move_toward(V3(0), V3(3), N(6)));
    CASE("Vec3.Neg", V3, ls_vec3_neg(V3(0)));
    CASE("Vec3.Normalize", V3, ls_vec3_normalize(V3(0)));
    CASE("Vec3.Perp", V3, ls_vec3_perp(V3(0)));
    CASE("Vec3.Scale", V3, ls_vec3_scale(V3(0), N(3)));
    CASE("Vec3.Sub", V3, ls_vec3_sub(V3(0), V3(3)));
    CASE("Vec3.Within", N, ls_vec3_within(V3(0), V3(3), N(6)));
    CASE("Vec3.Abs", V3, ls_vec3_abs(V3(0)));
    CASE("Vec3.Cross", V3, ls_vec3_cross(V3(0), V3(3)));
    CASE("Vec3.Max", V3, ls_vec3_max(V3(0), V3(3)));
    CASE("Vec3.Min", V3, ls_vec3_min(V3(0), V3(3)));
    CASE("Vec3.Mul", V3, ls_vec3_mul(V3(0), V3(3)));
    CASE("Rot.Angle", N, ls_rot_angle(R(0)));
    CASE("Rot.Inverse", R, ls_rot_inverse(R(0)));
    CASE("Rot.Mul", R, ls_rot_mul(R(0), R(2)));
    CASE("Rot.Normalize", R, ls_rot_normalize(R(0)));
    CASE("Rot.Rotate", V2, ls_rot_rotate(R(0), V2(2)));
    CASE("Rot.Slerp", R, ls_rot_slerp(R(0), R(2), N(4)));
    CASE("Rot.Unrotate", V2, ls_rot_unrotate(R(0), V2(2)));
    CASE("Quat.Dot", N, ls_quat_dot(Q(0), Q(4)));
    CASE("Quat.Integrate", Q, ls_quat_integrate(Q(0), V3(4)));
    CASE("Quat.Inverse", Q, ls_quat_inverse(Q(0)));
    CASE("Quat.Mat3", M, ls_quat_mat3(Q(0)));
    CASE("Quat.Mul", Q, ls_quat_mul(Q(0), Q(4)));
    CASE("Quat.Normalize", Q, ls_quat_normalize(Q(0)));
    CASE("Quat.Rotate", V3, ls_quat_rotate(Q(0), V3(4)));
    CASE("Quat.RotationVector", V3, ls_quat_rotation_vector(Q(0)));
    CASE("Quat.Slerp", Q, ls_quat_slerp(Q(0), Q(4), N(8)));
    CASE("Quat.Unrotate", V3, ls_quat_unrotate(Q(0), V3(4)));
    CASE("Mat3.Add", M, ls_mat3_add(M(0), M(9)));
    CASE("Mat3.Det", N, ls_mat3_det(M(0)));
    CASE("Mat3.Mul", M, ls_mat3_mul(M(0), M(9)));
    CASE("Mat3.MulVec", V3, ls_mat3_mul_vec(M(0), V3(9)));
    CASE("Mat3.Scale", M, ls_mat3_scale(M(0), N(9)));
    CASE("Mat3.Sub", M, ls_mat3_sub(M(0), M(9)));
    CASE("Mat3.Transpose", M, ls_mat3_transpose(M(0)));
    CASE("Mat3.TransposeMulVec", V3, ls_mat3_transpose_mul_vec(M(0), V3(9)));
    CASE("Num.Int", N, ls_to_int(N(0)));
    CASE("Num.Num32", N, ls_narrow(N(0)));
    CASE("Num32.Abs", N, ls_abs32(S(0)));
    CASE("Num32.Div", N, ls_div32(S(0), S(1)));
    CASE("Num32.Mul", N, ls_mul32(S(0), S(1)));
    CASE("Num32.Num", N, ls_widen(S(0)));
    CASE("FromFloat", N, ls_from_double(double_of(N(0))));
    CASE("Num.Float", N, bits_of(ls_to_double(N(0))));
    CASE("Num32.Float", N, bits_of(ls_to_double(ls_widen(S(0)))));
    CASE("Num32.Int", N, ls_to_int(ls_widen(S(0))));
    CASE("SinCos", V2, ls_v2(ls_sin(N(0)), ls_cos(N(0))));
    CASE("Quat.AxisAngle", Q, ls_quat_of(ls_quat_axis(Q(0)), ls_quat_angle(Q(0))));
    if (IS("Mat3.Inverse")) {
        ls_mat3 inverse = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
        bool found = ls_mat3_inverse(M(0), &inverse);
        GIVE(M, inverse);
        GIVE(N, found);
    }
}

static void draw(void) {
    ls_rng r = IS("Key.At") ? ls_rng_at((uint64_t)N(0), text, (uint64_t)N(1), (uint64_t)N(2)) : ls_rng_new((uint64_t)N(0), text);
    if (IS("Shuffle")) {
        for (results = 0; results < 6; results++) out[results] = (int64_t)results;
        ls_rng_shuffle(&r, out, 6, sizeof *out);
        return;
    }
    if (IS("Stream.Zero")) memset(&r, 0, sizeof r);
    if (IS("Stream.Zero") || IS("New") || IS("Key.At")) GIVE(N, (int64_t)ls_rng_bits(&r));
    CASE("Stream.Uint64N", N, (int64_t)ls_rng_below(&r, (uint64_t)N(1)));
    CASE("Stream.IntN", N, ls_rng_range(&r, 0, N(1)));
    CASE("Stream.IntRange", N, ls_rng_range(&r, N(1), N(2)));
    CASE("Stream.NumRange", N, ls_rng_range(&r, N(1), N(2)));
    CASE("Stream.Num", N, ls_rng_fraction(&r));
    CASE("Stream.Bool", N, ls_rng_bool(&r));
    CASE("Stream.Chance", N, ls_rng_chance(&r, N(1)));
    CASE("Stream.Direction", V2, ls_rng_direction(&r));
    CASE("Stream.InDisc", V2, ls_rng_in_disc(&r, N(1)));
    CASE("Weighted", N, ls_rng_weighted(&r, in + 1, 4));
    if (results > 0) GIVE(N, (int64_t)ls_rng_bits(&r));
}

/* Returns whether a line holds. */
static bool check(char *line) {
    size_t count = 0;
    char *word = strtok(line, " \r\n");
    snprintf(name, sizeof name, "%s", word);
    if (IS("Parse") || IS("Num.Text") || IS("Num.String") || IS("Num32.String")) return true; /* C has no text forms */
    text[0] = 0, results = 0;
    while (strcmp(word = strtok(NULL, " \r\n"), "=") != 0) {
        if (*word == '"') snprintf(text, sizeof text, "%.*s", (int)strlen(word) - 2, word + 1);
        else in[count++] = strtoll(word, NULL, 10);
    }
    calculate();
    if (results == 0) draw();
    for (count = 0; (word = strtok(NULL, " \r\n")) != NULL; count++) {
        if (count >= results || out[count] != strtoll(word, NULL, 10)) return false;
    }
    return count == results;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    char line[2048];
    int lines = 0, wrong = 0;
    if (!file) return 2;
    while (fgets(line, sizeof line, file)) {
        lines++;
        if (line[0] != '#' && !check(line) && wrong++ < 20) printf("line %d: %s differs\n", lines, name);
    }
    fclose(file);
    printf("vectors: %d lines, %d differ\n", lines, wrong);
    return wrong > 0 || lines < 1000;
}
