/* Vectors, rotations and matrices of fixed-point numbers. Each function does what the method of that
 * name does in Go's kit/fixed. Sums of products are rounded once. */
#ifndef LOCKSTEP_VECTOR_H
#define LOCKSTEP_VECTOR_H

#include "lockstep_number.h"

typedef struct ls_vec2 { ls_fixed x, y; } ls_vec2;
typedef struct ls_vec3 { ls_fixed x, y, z; } ls_vec3;

/* A rotation in the plane, and one in space. All zeros stands for no rotation. */
typedef struct ls_rot { ls_fixed cos, sin; } ls_rot;
typedef struct ls_quat { ls_fixed x, y, z, w; } ls_quat;

/* A matrix by its columns. */
typedef struct ls_mat3 { ls_vec3 x, y, z; } ls_mat3;

/* Makes a value from its parts, in C or C++. */
static inline ls_vec2 ls_v2(ls_fixed x, ls_fixed y) { ls_vec2 v = {x, y}; return v; }
static inline ls_vec3 ls_v3(ls_fixed x, ls_fixed y, ls_fixed z) { ls_vec3 v = {x, y, z}; return v; }
static inline ls_rot ls_rot_of(ls_fixed cosine, ls_fixed sine) { ls_rot r = {cosine, sine}; return r; }
static inline ls_quat ls_quat_of(ls_vec3 v, ls_fixed w) { ls_quat q = {v.x, v.y, v.z, w}; return q; }
static inline ls_mat3 ls_mat3_of(ls_vec3 x, ls_vec3 y, ls_vec3 z) { ls_mat3 m = {x, y, z}; return m; }

static inline ls_fixed lsi_opposite(ls_fixed a) { return lsi_minus(0, a); }
static inline ls_fixed lsi_cross(ls_fixed a, ls_fixed b, ls_fixed c, ls_fixed d) { return lsi_round(lsi_subtract(lsi_product(a, b), lsi_product(c, d))); }
static inline ls_fixed lsi_dot(ls_fixed a, ls_fixed b, ls_fixed c, ls_fixed d) {
    return lsi_round_sum(lsi_product(a, b), lsi_product(c, d), lsi_join(0, 0), lsi_join(0, 0));
}

/* Scales a part of a vector, whose parts together have the bits `all`, to full precision. */
static inline ls_fixed lsi_rescale(ls_fixed a, uint64_t all) { return all == 0 ? 0 : lsi_signed(lsi_size(a) << lsi_leading_zeros(all) >> 17, a < 0); }

/* ---- In space ---- */

/* Part by part. */
static inline ls_vec3 ls_vec3_add(ls_vec3 v, ls_vec3 w) { return ls_v3(lsi_plus(v.x, w.x), lsi_plus(v.y, w.y), lsi_plus(v.z, w.z)); }
static inline ls_vec3 ls_vec3_sub(ls_vec3 v, ls_vec3 w) { return ls_v3(lsi_minus(v.x, w.x), lsi_minus(v.y, w.y), lsi_minus(v.z, w.z)); }
static inline ls_vec3 ls_vec3_neg(ls_vec3 v) { return ls_vec3_sub(ls_v3(0, 0, 0), v); }
static inline ls_vec3 ls_vec3_mul(ls_vec3 v, ls_vec3 w) { return ls_v3(ls_mul(v.x, w.x), ls_mul(v.y, w.y), ls_mul(v.z, w.z)); }
static inline ls_vec3 ls_vec3_scale(ls_vec3 v, ls_fixed s) { return ls_vec3_mul(v, ls_v3(s, s, s)); }
static inline ls_vec3 ls_vec3_div(ls_vec3 v, ls_fixed s) { return ls_v3(ls_div(v.x, s), ls_div(v.y, s), ls_div(v.z, s)); }
static inline ls_vec3 ls_vec3_min(ls_vec3 v, ls_vec3 w) { return ls_v3(lsi_min(v.x, w.x), lsi_min(v.y, w.y), lsi_min(v.z, w.z)); }
static inline ls_vec3 ls_vec3_max(ls_vec3 v, ls_vec3 w) { return ls_v3(lsi_max(v.x, w.x), lsi_max(v.y, w.y), lsi_max(v.z, w.z)); }
static inline ls_vec3 ls_vec3_abs(ls_vec3 v) { return ls_v3(ls_abs(v.x), ls_abs(v.y), ls_abs(v.z)); }
static inline ls_vec3 ls_vec3_lerp(ls_vec3 v, ls_vec3 w, ls_fixed t) { return ls_v3(ls_lerp(v.x, w.x, t), ls_lerp(v.y, w.y, t), ls_lerp(v.z, w.z, t)); }

/* The dot and cross products. */
static inline ls_fixed ls_vec3_dot(ls_vec3 v, ls_vec3 w) {
    return lsi_round_sum(lsi_product(v.x, w.x), lsi_product(v.y, w.y), lsi_product(v.z, w.z), lsi_join(0, 0));
}
static inline ls_vec3 ls_vec3_cross(ls_vec3 v, ls_vec3 w) {
    return ls_v3(lsi_cross(v.y, w.z, v.z, w.y), lsi_cross(v.z, w.x, v.x, w.z), lsi_cross(v.x, w.y, v.y, w.x));
}

static inline bool lsi_is_zero(ls_vec3 v) { return (v.x | v.y | v.z) == 0; }
static inline lsi_wide lsi_squares(ls_vec3 v) { return lsi_add(lsi_add(lsi_product(v.x, v.x), lsi_product(v.y, v.y)), lsi_product(v.z, v.z)); }
static inline ls_vec3 lsi_offset(ls_vec3 v, ls_vec3 w) { return ls_v3(ls_sub_sat(w.x, v.x), ls_sub_sat(w.y, v.y), ls_sub_sat(w.z, v.z)); }
static inline uint64_t lsi_all_bits(ls_vec3 v) { return lsi_size(v.x) | lsi_size(v.y) | lsi_size(v.z); }
static inline ls_vec3 lsi_rescaled(ls_vec3 v, uint64_t all) { return ls_v3(lsi_rescale(v.x, all), lsi_rescale(v.y, all), lsi_rescale(v.z, all)); }

/* The length, its square, and the distance between two points. */
static inline ls_fixed ls_vec3_len(ls_vec3 v) { return lsi_saturate(lsi_root(lsi_squares(v)), false); }
static inline ls_fixed ls_vec3_len_sq(ls_vec3 v) { return ls_vec3_dot(v, v); }
static inline ls_fixed ls_vec3_dist(ls_vec3 v, ls_vec3 w) { return ls_vec3_len(lsi_offset(v, w)); }

/* Whether two points are at most radius apart, exactly and with no square root. */
static inline bool ls_vec3_within(ls_vec3 v, ls_vec3 w, ls_fixed radius) {
    uint64_t most = (uint64_t)radius;
    if (radius < 0 || lsi_gap(v.x, w.x) > most || lsi_gap(v.y, w.y) > most || lsi_gap(v.z, w.z) > most) return false;
    return !lsi_above(lsi_squares(ls_vec3_sub(v, w)), lsi_product(radius, radius));
}

static inline ls_vec3 lsi_with_len(ls_vec3 v, ls_fixed length) {
    ls_vec3 full = lsi_rescaled(v, lsi_all_bits(v));
    ls_fixed old = ls_vec3_len(full);
    return ls_v3(ls_mul_div(full.x, length, old), ls_mul_div(full.y, length, old), ls_mul_div(full.z, length, old));
}

/* The same direction with length 1, or with at most a length. Zero stays zero. */
static inline ls_vec3 ls_vec3_normalize(ls_vec3 v) { return lsi_with_len(v, LS_ONE); }
static inline ls_vec3 ls_vec3_clamp_len(ls_vec3 v, ls_fixed limit) { return ls_vec3_within(v, ls_v3(0, 0, 0), limit) ? v : lsi_with_len(v, lsi_max(limit, 0)); }

/* Moves by at most step, and never overshoots. */
static inline ls_vec3 ls_vec3_move_toward(ls_vec3 v, ls_vec3 target, ls_fixed step) { return ls_vec3_add(v, ls_vec3_clamp_len(lsi_offset(v, target), step)); }

/* Some unit vector at a right angle to v. */
static inline ls_vec3 ls_vec3_perp(ls_vec3 v) {
    if (lsi_is_zero(v)) return ls_v3(LS_ONE, 0, 0);
    return ls_vec3_normalize(ls_abs(v.x) > ls_abs(v.z) ? ls_v3(lsi_opposite(v.y), v.x, 0) : ls_v3(0, lsi_opposite(v.z), v.y));
}

/* ---- In the plane: as the functions above ---- */

static inline ls_vec3 lsi_lift(ls_vec2 v) { return ls_v3(v.x, v.y, 0); }
static inline ls_vec2 lsi_flatten(ls_vec3 v) { return ls_v2(v.x, v.y); }

static inline ls_vec2 ls_vec2_add(ls_vec2 v, ls_vec2 w) { return ls_v2(lsi_plus(v.x, w.x), lsi_plus(v.y, w.y)); }
static inline ls_vec2 ls_vec2_sub(ls_vec2 v, ls_vec2 w) { return ls_v2(lsi_minus(v.x, w.x), lsi_minus(v.y, w.y)); }
static inline ls_vec2 ls_vec2_neg(ls_vec2 v) { return ls_vec2_sub(ls_v2(0, 0), v); }
static inline ls_vec2 ls_vec2_scale(ls_vec2 v, ls_fixed s) { return ls_v2(ls_mul(v.x, s), ls_mul(v.y, s)); }
static inline ls_vec2 ls_vec2_div(ls_vec2 v, ls_fixed s) { return ls_v2(ls_div(v.x, s), ls_div(v.y, s)); }
static inline ls_vec2 ls_vec2_lerp(ls_vec2 v, ls_vec2 w, ls_fixed t) { return ls_v2(ls_lerp(v.x, w.x, t), ls_lerp(v.y, w.y, t)); }
static inline ls_fixed ls_vec2_dot(ls_vec2 v, ls_vec2 w) { return lsi_dot(v.x, w.x, v.y, w.y); }
static inline ls_fixed ls_vec2_cross(ls_vec2 v, ls_vec2 w) { return lsi_cross(v.x, w.y, v.y, w.x); }
static inline ls_fixed ls_vec2_len(ls_vec2 v) { return ls_hypot(v.x, v.y); }
static inline ls_fixed ls_vec2_len_sq(ls_vec2 v) { return ls_vec2_dot(v, v); }
static inline ls_fixed ls_vec2_dist(ls_vec2 v, ls_vec2 w) { return ls_hypot(ls_sub_sat(v.x, w.x), ls_sub_sat(v.y, w.y)); }
static inline bool ls_vec2_within(ls_vec2 v, ls_vec2 w, ls_fixed radius) { return ls_vec3_within(lsi_lift(v), lsi_lift(w), radius); }
static inline ls_vec2 ls_vec2_normalize(ls_vec2 v) { return lsi_flatten(ls_vec3_normalize(lsi_lift(v))); }
static inline ls_vec2 ls_vec2_clamp_len(ls_vec2 v, ls_fixed limit) { return lsi_flatten(ls_vec3_clamp_len(lsi_lift(v), limit)); }
static inline ls_vec2 ls_vec2_move_toward(ls_vec2 v, ls_vec2 target, ls_fixed step) {
    return lsi_flatten(ls_vec3_move_toward(lsi_lift(v), lsi_lift(target), step));
}

/* v turned a quarter, from X toward Y; and the angle of v. */
static inline ls_vec2 ls_vec2_perp(ls_vec2 v) { return ls_v2(lsi_opposite(v.y), v.x); }
static inline ls_fixed ls_vec2_angle(ls_vec2 v) { return ls_atan2(v.y, v.x); }

/* The rotation by an angle, and that which turns the X axis toward a direction. */
static inline ls_rot ls_rot_from_angle(ls_fixed angle) { return ls_rot_of(ls_cos(angle), ls_sin(angle)); }
static inline ls_rot ls_rot_toward(ls_vec2 direction) {
    ls_vec2 unit = ls_vec2_normalize(direction);
    return (direction.x | direction.y) == 0 ? ls_rot_of(LS_ONE, 0) : ls_rot_of(unit.x, unit.y);
}

/* Its angle, its opposite, and itself with the drift of many products taken out. */
static inline ls_fixed ls_rot_angle(ls_rot r) { return ls_atan2(r.sin, r.cos); }
static inline ls_rot ls_rot_inverse(ls_rot r) { return ls_rot_of(r.cos, lsi_opposite(r.sin)); }
static inline ls_rot ls_rot_normalize(ls_rot r) { return ls_rot_toward(ls_v2(r.cos, r.sin)); }

/* Turns a vector, or turns it back. */
static inline ls_vec2 ls_rot_rotate(ls_rot r, ls_vec2 v) {
    return (r.cos | r.sin) == 0 ? v : ls_v2(lsi_cross(r.cos, v.x, r.sin, v.y), lsi_dot(r.sin, v.x, r.cos, v.y));
}
static inline ls_vec2 ls_rot_unrotate(ls_rot r, ls_vec2 v) { return ls_rot_rotate(ls_rot_inverse(r), v); }

/* s and then r; and the rotation part of the shorter way from r to s. */
static inline ls_rot ls_rot_mul(ls_rot r, ls_rot s) {
    ls_vec2 v = ls_rot_rotate(r, ls_v2((s.cos | s.sin) == 0 ? LS_ONE : s.cos, s.sin));
    return ls_rot_of(v.x, v.y);
}
static inline ls_rot ls_rot_slerp(ls_rot r, ls_rot s, ls_fixed t) {
    if (t == 0 || t == LS_ONE) return t == 0 ? r : s;
    return ls_rot_mul(r, ls_rot_from_angle(ls_mul(ls_rot_angle(ls_rot_mul(ls_rot_inverse(r), s)), t)));
}

/* ---- Rotations in space: as those in the plane ---- */

static inline ls_vec3 lsi_axis_part(ls_quat q) { return ls_v3(q.x, q.y, q.z); }
static inline ls_quat lsi_or_identity(ls_quat q) { return (q.x | q.y | q.z | q.w) == 0 ? ls_quat_of(ls_v3(0, 0, 0), LS_ONE) : q; }

static inline ls_quat lsi_quat_product(ls_quat q, ls_quat r) {
    ls_quat p = {
        lsi_round_sum(lsi_product(q.w, r.x), lsi_product(q.x, r.w), lsi_product(q.y, r.z), lsi_negate(lsi_product(q.z, r.y))),
        lsi_round_sum(lsi_product(q.w, r.y), lsi_product(q.y, r.w), lsi_product(q.z, r.x), lsi_negate(lsi_product(q.x, r.z))),
        lsi_round_sum(lsi_product(q.w, r.z), lsi_product(q.z, r.w), lsi_product(q.x, r.y), lsi_negate(lsi_product(q.y, r.x))),
        lsi_round_sum(lsi_product(q.w, r.w), lsi_negate(lsi_product(q.x, r.x)), lsi_negate(lsi_product(q.y, r.y)), lsi_negate(lsi_product(q.z, r.z)))};
    return p;
}

/* The rotation about an axis by an angle, and that about a vector by its length. */
static inline ls_quat ls_quat_from_axis_angle(ls_vec3 axis, ls_fixed angle) {
    ls_fixed half = ls_mul(angle, LS_HALF);
    return lsi_is_zero(axis) ? ls_quat_of(axis, LS_ONE) : ls_quat_of(lsi_with_len(axis, ls_sin(half)), ls_cos(half));
}
static inline ls_quat ls_quat_from_rotation_vector(ls_vec3 v) { return ls_quat_from_axis_angle(v, ls_vec3_len(v)); }

/* The reverse of those two. */
static inline ls_vec3 ls_quat_axis(ls_quat q) {
    ls_vec3 axis = lsi_axis_part(q);
    return lsi_is_zero(axis) ? ls_v3(LS_ONE, 0, 0) : ls_vec3_normalize(q.w < 0 ? ls_vec3_neg(axis) : axis);
}
static inline ls_fixed ls_quat_angle(ls_quat q) { return lsi_min(2 * ls_atan2(ls_vec3_len(lsi_axis_part(q)), ls_abs(q.w)), LS_PI); }
static inline ls_vec3 ls_quat_rotation_vector(ls_quat q) { return ls_vec3_scale(ls_quat_axis(q), ls_quat_angle(q)); }

/* The least rotation that turns one direction into another. */
static inline ls_quat ls_quat_between(ls_vec3 from, ls_vec3 to) {
    const ls_fixed length = LS_ONE << 14;
    ls_vec3 a = lsi_with_len(from, length), b = lsi_with_len(to, length), axis = ls_vec3_cross(a, lsi_with_len(ls_vec3_add(a, b), length));
    ls_fixed angle = ls_atan2(ls_vec3_len(ls_vec3_cross(a, b)), ls_vec3_dot(a, b));
    if (lsi_is_zero(from) || lsi_is_zero(to)) return ls_quat_of(ls_v3(0, 0, 0), LS_ONE);
    if (angle == LS_PI) axis = ls_abs(a.z) > ls_abs(a.x) ? ls_v3(0, -a.z, a.y) : ls_v3(-a.y, a.x, 0);
    return ls_quat_from_axis_angle(axis, angle);
}

static inline ls_quat ls_quat_mul(ls_quat q, ls_quat r) { return lsi_quat_product(lsi_or_identity(q), lsi_or_identity(r)); }
static inline ls_quat ls_quat_inverse(ls_quat q) { return ls_quat_of(ls_vec3_neg(lsi_axis_part(q)), q.w); }
static inline ls_vec3 ls_quat_rotate(ls_quat q, ls_vec3 v) {
    q = lsi_or_identity(q);
    return lsi_axis_part(lsi_quat_product(lsi_quat_product(q, ls_quat_of(v, 0)), ls_quat_inverse(q)));
}
static inline ls_vec3 ls_quat_unrotate(ls_quat q, ls_vec3 v) { return ls_quat_rotate(ls_quat_inverse(q), v); }
static inline ls_fixed ls_quat_dot(ls_quat q, ls_quat r) {
    q = lsi_or_identity(q), r = lsi_or_identity(r);
    return lsi_round_sum(lsi_product(q.x, r.x), lsi_product(q.y, r.y), lsi_product(q.z, r.z), lsi_product(q.w, r.w));
}
static inline ls_quat ls_quat_normalize(ls_quat q) {
    uint64_t all = lsi_all_bits(lsi_axis_part(q)) | lsi_size(q.w);
    ls_vec3 v = lsi_rescaled(lsi_axis_part(q), all);
    ls_fixed w = lsi_rescale(q.w, all), length = (ls_fixed)lsi_root(lsi_add(lsi_squares(v), lsi_product(w, w)));
    return all == 0 ? lsi_or_identity(q) : ls_quat_of(ls_vec3_div(v, length), ls_div(w, length));
}
static inline ls_quat ls_quat_slerp(ls_quat q, ls_quat r, ls_fixed t) {
    ls_quat way = ls_quat_mul(ls_quat_inverse(q), r);
    if (t == 0 || t == LS_ONE) return t == 0 ? q : r;
    return ls_quat_mul(q, ls_quat_from_axis_angle(ls_quat_axis(way), ls_mul(ls_quat_angle(way), t)));
}

/* q turned further by a rotation vector, such as a spin times a tick's length. */
static inline ls_quat ls_quat_integrate(ls_quat q, ls_vec3 turn) { return ls_quat_normalize(ls_quat_mul(ls_quat_from_rotation_vector(turn), q)); }

/* ---- Matrices ---- */

/* Part by part, and with rows and columns exchanged. */
static inline ls_mat3 ls_mat3_add(ls_mat3 m, ls_mat3 n) { return ls_mat3_of(ls_vec3_add(m.x, n.x), ls_vec3_add(m.y, n.y), ls_vec3_add(m.z, n.z)); }
static inline ls_mat3 ls_mat3_sub(ls_mat3 m, ls_mat3 n) { return ls_mat3_of(ls_vec3_sub(m.x, n.x), ls_vec3_sub(m.y, n.y), ls_vec3_sub(m.z, n.z)); }
static inline ls_mat3 ls_mat3_scale(ls_mat3 m, ls_fixed s) { return ls_mat3_of(ls_vec3_scale(m.x, s), ls_vec3_scale(m.y, s), ls_vec3_scale(m.z, s)); }
static inline ls_mat3 ls_mat3_transpose(ls_mat3 m) { return ls_mat3_of(ls_v3(m.x.x, m.y.x, m.z.x), ls_v3(m.x.y, m.y.y, m.z.y), ls_v3(m.x.z, m.y.z, m.z.z)); }

/* Products, and the determinant. */
static inline ls_vec3 ls_mat3_transpose_mul_vec(ls_mat3 m, ls_vec3 v) { return ls_v3(ls_vec3_dot(m.x, v), ls_vec3_dot(m.y, v), ls_vec3_dot(m.z, v)); }
static inline ls_vec3 ls_mat3_mul_vec(ls_mat3 m, ls_vec3 v) { return ls_mat3_transpose_mul_vec(ls_mat3_transpose(m), v); }
static inline ls_mat3 ls_mat3_mul(ls_mat3 m, ls_mat3 n) { return ls_mat3_of(ls_mat3_mul_vec(m, n.x), ls_mat3_mul_vec(m, n.y), ls_mat3_mul_vec(m, n.z)); }
static inline ls_fixed ls_mat3_det(ls_mat3 m) { return ls_vec3_dot(m.x, ls_vec3_cross(m.y, m.z)); }

static inline ls_fixed lsi_largest(ls_vec3 v) { return lsi_max(lsi_max(ls_abs(v.x), ls_abs(v.y)), ls_abs(v.z)); }
static inline ls_vec3 lsi_inverse_row(ls_vec3 c, ls_vec3 column, ls_vec3 scaled, ls_fixed det) {
    ls_fixed was = lsi_largest(column), is = lsi_largest(scaled);
    return ls_vec3_div(ls_v3(ls_mul_div(c.x, is, det), ls_mul_div(c.y, is, det), ls_mul_div(c.z, is, det)), was);
}

/* Sets *inverse and returns true, or leaves it alone if m has none. */
static inline bool ls_mat3_inverse(ls_mat3 m, ls_mat3 *inverse) {
    ls_mat3 s = ls_mat3_of(lsi_with_len(m.x, 1024 * LS_ONE), lsi_with_len(m.y, 1024 * LS_ONE), lsi_with_len(m.z, 1024 * LS_ONE));
    ls_fixed det = ls_mat3_det(s);
    if (ls_abs(det) < LS_ONE / 16) return false;
    *inverse = ls_mat3_transpose(ls_mat3_of(lsi_inverse_row(ls_vec3_cross(s.y, s.z), m.x, s.x, det), lsi_inverse_row(ls_vec3_cross(s.z, s.x), m.y, s.y, det),
                                            lsi_inverse_row(ls_vec3_cross(s.x, s.y), m.z, s.z, det)));
    return true;
}

/* Converts a rotation to a matrix, and back. */
static inline ls_mat3 ls_quat_mat3(ls_quat q) {
    ls_fixed x = lsi_plus(q.x, q.x), y = lsi_plus(q.y, q.y), z = lsi_plus(q.z, q.z);
    return ls_mat3_of(ls_v3(lsi_minus(LS_ONE, lsi_dot(y, q.y, z, q.z)), lsi_dot(x, q.y, z, q.w), lsi_cross(x, q.z, y, q.w)),
                      ls_v3(lsi_cross(x, q.y, z, q.w), lsi_minus(LS_ONE, lsi_dot(x, q.x, z, q.z)), lsi_dot(y, q.z, x, q.w)),
                      ls_v3(lsi_dot(x, q.z, y, q.w), lsi_cross(y, q.z, x, q.w), lsi_minus(LS_ONE, lsi_dot(x, q.x, y, q.y))));
}
static inline ls_quat ls_quat_from_mat3(ls_mat3 m) {
    ls_fixed trace = lsi_plus(lsi_plus(m.x.x, m.y.y), m.z.z), most = lsi_max(lsi_max(trace, m.x.x), lsi_max(m.y.y, m.z.z));
    ls_fixed lead = lsi_minus(lsi_plus(LS_ONE, lsi_plus(most, most)), trace);
    ls_vec3 turn = ls_v3(lsi_minus(m.y.z, m.z.y), lsi_minus(m.z.x, m.x.z), lsi_minus(m.x.y, m.y.x));
    ls_fixed xy = lsi_plus(m.x.y, m.y.x), zx = lsi_plus(m.z.x, m.x.z), yz = lsi_plus(m.y.z, m.z.y);
    if (most == trace) return ls_quat_normalize(ls_quat_of(turn, lead));
    if (most == m.x.x) return ls_quat_normalize(ls_quat_of(ls_v3(lead, xy, zx), turn.x));
    if (most == m.y.y) return ls_quat_normalize(ls_quat_of(ls_v3(xy, lead, yz), turn.y));
    return ls_quat_normalize(ls_quat_of(ls_v3(zx, yz, lead), turn.z));
}

#endif
