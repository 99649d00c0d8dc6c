/* FixedVector2, FixedVector3 and FixedQuaternion. Their methods return new objects. */
#include "extension.h"

/* ---- What the three share ---- */

static const void *content_or_zero(const native_class *wanted, const variant *value) {
    static const ls_quat zero;
    const void *content = content_of(wanted, value);
    if (!content) report_error("a fixed-point argument is null, or of another class");
    return content ? content : &zero;
}

#define SELF(type) (*(const ls_##type *)c->self)
#define ARGUMENT(type, index) (*(const ls_##type *)content_or_zero(&type##_class, c->argument[index]))

variant of_vec2(ls_vec2 v) { return new_instance(&vec2_class, &v); }
static variant of_vec3(ls_vec3 v) { return new_instance(&vec3_class, &v); }
static variant of_quat(ls_quat q) { return new_instance(&quat_class, &q); }

/* Converts to one of Godot's own types, whose components have the same names. */
static variant to_floats(GDExtensionVariantType type, const ls_fixed *components, size_t count) {
    variant made = empty(type);
    for (size_t i = 0; i < count; i++) put_item(&made, i, of_float(ls_to_double(components[i])));
    return made;
}

#define COMPONENT(name, index)                                   \
    METHOD(get_##name, of_int(((ls_fixed *)c->self)[index]))     \
    static variant set_##name(call *c) {                         \
        ((ls_fixed *)c->self)[index] = INT(0);                   \
        return NIL;                                              \
    }
#define COMPONENT_ROWS(name) {"int get_" #name "()", get_##name}, {"void set_" #name "(int value)", set_##name}

COMPONENT(x, 0)
COMPONENT(y, 1)
COMPONENT(z, 2)
COMPONENT(w, 3)

#define VECTOR_BODIES(v)                                                                \
    METHOD(v##_copy, of_##v(SELF(v)))                                                   \
    METHOD(v##_equals, of_bool(ls_##v##_within(SELF(v), ARGUMENT(v, 0), 0)))            \
    METHOD(v##_add, of_##v(ls_##v##_add(SELF(v), ARGUMENT(v, 0))))                      \
    METHOD(v##_sub, of_##v(ls_##v##_sub(SELF(v), ARGUMENT(v, 0))))                      \
    METHOD(v##_negated, of_##v(ls_##v##_neg(SELF(v))))                                  \
    METHOD(v##_scale, of_##v(ls_##v##_scale(SELF(v), INT(0))))                          \
    METHOD(v##_div, of_##v(ls_##v##_div(SELF(v), INT(0))))                              \
    METHOD(v##_dot, of_int(ls_##v##_dot(SELF(v), ARGUMENT(v, 0))))                      \
    METHOD(v##_length, of_int(ls_##v##_len(SELF(v))))                                   \
    METHOD(v##_distance_to, of_int(ls_##v##_dist(SELF(v), ARGUMENT(v, 0))))             \
    METHOD(v##_is_within, of_bool(ls_##v##_within(SELF(v), ARGUMENT(v, 0), INT(1))))    \
    METHOD(v##_normalized, of_##v(ls_##v##_normalize(SELF(v))))                         \
    METHOD(v##_limit_length, of_##v(ls_##v##_clamp_len(SELF(v), INT(0))))               \
    METHOD(v##_lerp, of_##v(ls_##v##_lerp(SELF(v), ARGUMENT(v, 0), INT(1))))            \
    METHOD(v##_move_toward, of_##v(ls_##v##_move_toward(SELF(v), ARGUMENT(v, 0), INT(1))))

#define VECTOR_ROWS(v, CLASS)                                           \
    {CLASS " copy()", v##_copy},                                        \
    {"bool equals(" CLASS " other)", v##_equals},                       \
    {CLASS " add(" CLASS " other)", v##_add},                           \
    {CLASS " sub(" CLASS " other)", v##_sub},                           \
    {CLASS " negated()", v##_negated},                                  \
    {CLASS " scale(int factor)", v##_scale},                            \
    {CLASS " div(int divisor)", v##_div},                               \
    {"int dot(" CLASS " other)", v##_dot},                              \
    {"int length()", v##_length},                                       \
    {"int distance_to(" CLASS " other)", v##_distance_to},              \
    {"bool is_within(" CLASS " other, int radius)", v##_is_within},     \
    {CLASS " normalized()", v##_normalized},                            \
    {CLASS " limit_length(int limit)", v##_limit_length},               \
    {CLASS " lerp(" CLASS " to, int t)", v##_lerp},                     \
    {CLASS " move_toward(" CLASS " to, int step)", v##_move_toward}

/* ---- FixedVector2 ---- */

VECTOR_BODIES(vec2)
METHOD(vec2_of, of_vec2(ls_v2(INT(0), INT(1))))
METHOD(vec2_from_ints, of_vec2(ls_v2(ls_from_int(INT(0)), ls_from_int(INT(1)))))
METHOD(vec2_cross, of_int(ls_vec2_cross(SELF(vec2), ARGUMENT(vec2, 0))))
METHOD(vec2_angle, of_int(ls_vec2_angle(SELF(vec2))))
METHOD(vec2_rotated, of_vec2(ls_rot_rotate(ls_rot_from_angle(INT(0)), SELF(vec2))))
METHOD(to_vector2, to_floats(TYPE(VECTOR2), c->self, 2))

static const method vec2_methods[] = {
    COMPONENT_ROWS(x),
    COMPONENT_ROWS(y),
    VECTOR_ROWS(vec2, "FixedVector2"),
    {"static FixedVector2 of(int x, int y)", vec2_of},
    {"static FixedVector2 from_ints(int x, int y)", vec2_from_ints},
    {"int cross(FixedVector2 other)", vec2_cross},
    {"int angle()", vec2_angle},
    {"FixedVector2 rotated(int angle)", vec2_rotated},
    {"Vector2 to_vector2()", to_vector2},
};

const native_class vec2_class = {"FixedVector2", sizeof(ls_vec2), NULL, vec2_methods, COUNT(vec2_methods)};

/* ---- FixedVector3 ---- */

VECTOR_BODIES(vec3)
METHOD(vec3_of, of_vec3(ls_v3(INT(0), INT(1), INT(2))))
METHOD(vec3_from_ints, of_vec3(ls_v3(ls_from_int(INT(0)), ls_from_int(INT(1)), ls_from_int(INT(2)))))
METHOD(vec3_cross, of_vec3(ls_vec3_cross(SELF(vec3), ARGUMENT(vec3, 0))))
METHOD(to_vector3, to_floats(TYPE(VECTOR3), c->self, 3))

static const method vec3_methods[] = {
    COMPONENT_ROWS(x),
    COMPONENT_ROWS(y),
    COMPONENT_ROWS(z),
    VECTOR_ROWS(vec3, "FixedVector3"),
    {"static FixedVector3 of(int x, int y, int z)", vec3_of},
    {"static FixedVector3 from_ints(int x, int y, int z)", vec3_from_ints},
    {"FixedVector3 cross(FixedVector3 other)", vec3_cross},
    {"Vector3 to_vector3()", to_vector3},
};

const native_class vec3_class = {"FixedVector3", sizeof(ls_vec3), NULL, vec3_methods, COUNT(vec3_methods)};

/* ---- FixedQuaternion, whose zero value is no rotation ---- */

METHOD(quat_of, of_quat(ls_quat_of(ls_v3(INT(0), INT(1), INT(2)), INT(3))))
METHOD(quat_from_axis_angle, of_quat(ls_quat_from_axis_angle(ARGUMENT(vec3, 0), INT(1))))
METHOD(quat_between, of_quat(ls_quat_between(ARGUMENT(vec3, 0), ARGUMENT(vec3, 1))))
METHOD(quat_copy, of_quat(SELF(quat)))
METHOD(quat_mul, of_quat(ls_quat_mul(SELF(quat), ARGUMENT(quat, 0))))
METHOD(quat_inverse, of_quat(ls_quat_inverse(SELF(quat))))
METHOD(quat_normalized, of_quat(ls_quat_normalize(SELF(quat))))
METHOD(quat_slerp, of_quat(ls_quat_slerp(SELF(quat), ARGUMENT(quat, 0), INT(1))))
METHOD(quat_rotate, of_vec3(ls_quat_rotate(SELF(quat), ARGUMENT(vec3, 0))))

static variant to_quaternion(call *c) {
    ls_quat unit = ls_quat_normalize(SELF(quat));
    return to_floats(TYPE(QUATERNION), (const ls_fixed[]){unit.x, unit.y, unit.z, unit.w}, 4);
}

static const method quat_methods[] = {
    COMPONENT_ROWS(x),
    COMPONENT_ROWS(y),
    COMPONENT_ROWS(z),
    COMPONENT_ROWS(w),
    {"static FixedQuaternion of(int x, int y, int z, int w)", quat_of},
    {"static FixedQuaternion from_axis_angle(FixedVector3 axis, int angle)", quat_from_axis_angle},
    {"static FixedQuaternion between(FixedVector3 from, FixedVector3 to)", quat_between},
    {"FixedQuaternion copy()", quat_copy},
    {"FixedQuaternion mul(FixedQuaternion other)", quat_mul},
    {"FixedQuaternion inverse()", quat_inverse},
    {"FixedQuaternion normalized()", quat_normalized},
    {"FixedQuaternion slerp(FixedQuaternion to, int t)", quat_slerp},
    {"FixedVector3 rotate(FixedVector3 vector)", quat_rotate},
    {"Quaternion to_quaternion()", to_quaternion},
};

const native_class quat_class = {"FixedQuaternion", sizeof(ls_quat), NULL, quat_methods, COUNT(quat_methods)};

static void register_with_components(const native_class *described) {
    static const char *const names[][3] = {{"x", "get_x", "set_x"}, {"y", "get_y", "set_y"}, {"z", "get_z", "set_z"}, {"w", "get_w", "set_w"}};
    register_class(described);
    for (size_t i = 0; i < described->size / sizeof(ls_fixed); i++) register_int_property(described, names[i][0], names[i][1], names[i][2]);
}

void register_vectors(void) {
    register_with_components(&vec2_class);
    register_with_components(&vec3_class);
    register_with_components(&quat_class);
}
