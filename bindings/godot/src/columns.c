/* Reads a state by path: single values, whole columns, and columns straight into a MultiMesh. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "extension.h"

/* Prints the error of a bad path. Having no state yet is no mistake. */
static bool find(call *c, int32_t from, const char *path, ls_value *value) {
    *value = (ls_value){.size = sizeof *value, .text = ""};
    ls_handle id = ((handle *)c->self)->id;
    ls_result result = id ? ls_get(id, from, path, value) : LS_ERR_BUSY;
    if (result < 0 && result != LS_ERR_BUSY) report_error(ls_error());
    return result >= 0;
}

/* An Array of a script's state has room for more rows than it holds, and counts them beside. */
static void trim_to_array(call *c, int32_t from, const char *path, size_t length, ls_value *value) {
    const handle *h = c->self;
    if (h->state_bytes == 0 || from == LS_INFO) return;
    char *counter = scoped_memory(c, length + sizeof ".count");
    strcat(memcpy(counter, path, length), ".count");
    ls_value count = {.size = sizeof count};
    if (ls_get(h->id, from, counter, &count) >= 0 && (uint64_t)count.integer < value->count) value->count = (size_t)count.integer;
}

/* Finds a column of numbers, whose type is that of one row. */
static bool find_column(call *c, int32_t from, const char *path, ls_value *column) {
    const char *star = strstr(path, "[*]");
    if (!find(c, from, path, column)) return false;
    if (!star || column->type > LS_FIXED) {
        char problem[300];
        snprintf(problem, sizeof problem, "%.200s is not a column of numbers, such as Units[*].Position.X", path);
        report_error(problem);
        column->count = 0;
        return false;
    }
    trim_to_array(c, from, path, (size_t)(star - path), column);
    return true;
}

static inline int64_t integer_at(const ls_value *column, size_t row) {
    const void *at = (const char *)column->data + row * column->stride;
    bool is_signed = column->type == LS_INT || column->type == LS_FIXED;
    switch (column->bytes) {
    case 1: return is_signed ? *(const int8_t *)at : *(const uint8_t *)at;
    case 2: return is_signed ? *(const int16_t *)at : *(const uint16_t *)at;
    case 4: return is_signed ? (int64_t)*(const int32_t *)at : (int64_t)*(const uint32_t *)at;
    default: return *(const int64_t *)at;
    }
}

static inline float number_at(const ls_value *column, size_t row) {
    const void *at = (const char *)column->data + row * column->stride;
    if (column->type == LS_FLOAT) return column->bytes == sizeof(float) ? *(const float *)at : (float)*(const double *)at;
    return (float)integer_at(column, row) / (float)((int64_t)1 << column->fraction_bits);
}

/* ---- Values and columns ---- */

#define FROM ((int32_t)to_int(c->argument[0]))
#define PATH scoped_text(c, c->argument[1])

variant read_value(call *c) {
    ls_value value;
    if (!find(c, FROM, PATH, &value)) return NIL;
    if (strstr(PATH, "[*]")) {
        report_error("a path with [*] is a column; read it with read_floats or read_ints");
        return NIL;
    }
    switch (value.type) {
    case LS_BOOL: return of_bool(value.integer != 0);
    case LS_INT:
    case LS_UINT: return of_int(value.integer);
    case LS_FLOAT:
    case LS_FIXED: return of_float(value.number);
    case LS_LIST: return value.bytes == 1 ? of_bytes(value.data, value.count) : of_text(value.text);
    default: return of_text(value.text);
    }
}

variant read_text(call *c) {
    ls_value value;
    find(c, FROM, PATH, &value);
    return of_text(value.text);
}

variant read_count(call *c) {
    ls_value value;
    const char *path = PATH, *star = strstr(path, "[*]");
    if (find(c, FROM, path, &value) && star) trim_to_array(c, FROM, path, (size_t)(star - path), &value);
    return of_int((int64_t)value.count);
}

variant read_floats(call *c) {
    ls_value column;
    variant made = empty(TYPE(PACKED_FLOAT32_ARRAY));
    if (!find_column(c, FROM, PATH, &column) || column.count == 0) return made;
    resize(&made, column.count);
    float *out = godot.packed_float32_array_operator_index(inside(&made), 0);
    for (size_t row = 0; row < column.count; row++) out[row] = number_at(&column, row);
    return made;
}

variant read_ints(call *c) {
    ls_value column;
    variant made = empty(TYPE(PACKED_INT64_ARRAY));
    if (!find_column(c, FROM, PATH, &column) || column.count == 0) return made;
    resize(&made, column.count);
    int64_t *out = godot.packed_int64_array_operator_index(inside(&made), 0);
    for (size_t row = 0; row < column.count; row++) {
        out[row] = column.type == LS_FLOAT ? (int64_t)number_at(&column, row) : integer_at(&column, row);
    }
    return made;
}

/* ---- A MultiMesh ---- */

enum { X, Y, Z, ID, FACING_X, FACING_Y, CUSTOM, COLUMN_COUNT = CUSTOM + 4 };

/* The properties of a LockstepInstances that hold the columns' paths. */
static const char *const column_names[COLUMN_COUNT] = {"x", "y", "z", "id", "facing_x", "facing_y", "custom_r", "custom_g", "custom_b", "custom_a"};

/* The columns of one state. One that is not named has the type 0. */
typedef struct {
    ls_value column[COLUMN_COUNT];
    size_t rows; /* that all of them have */
} table;

static bool find_table(call *c, int32_t from, int column_count, table *t) {
    *t = (table){.rows = SIZE_MAX};
    for (int i = 0; i < column_count; i++) {
        const char *path = text_member(c, c->argument[1], column_names[i]);
        if (!*path) continue;
        if (!find_column(c, from, path, &t->column[i])) return false;
        if (t->column[i].count < t->rows) t->rows = t->column[i].count;
    }
    if (t->rows == SIZE_MAX) t->rows = 0;
    return true;
}

static inline float cell(const table *t, int column, size_t row) { return t->column[column].type ? number_at(&t->column[column], row) : 0; }

/* Finds the rows of the previous state by id, since a tick may reorder them. It is open addressing,
 * and a slot holds a row plus one. */
typedef struct {
    const ls_value *ids;
    uint32_t *slots;
    size_t mask;
} row_index;

static uint32_t *slot_of(const row_index *index, int64_t id) {
    size_t at = (size_t)((uint64_t)id * 0x9e3779b97f4a7c15u >> 32) & index->mask;
    while (index->slots[at] && integer_at(index->ids, index->slots[at] - 1) != id) at = (at + 1) & index->mask;
    return &index->slots[at];
}

static row_index index_rows(call *c, const table *t) {
    size_t size = 1;
    while (size <= 2 * t->rows) size *= 2;
    row_index index = {&t->column[ID], scoped_memory(c, size * sizeof(uint32_t)), size - 1};
    for (size_t row = 0; row < t->rows; row++) *slot_of(&index, integer_at(index.ids, row)) = (uint32_t)row + 1;
    return index;
}

typedef struct {
    table now, before;
    row_index index;
    float alpha, snap_distance;
    bool is_3d, has_colors, has_custom_data;
} drawing;

static void blend_position(const drawing *d, size_t row, float at[3]) {
    size_t earlier = d->index.slots ? (size_t)*slot_of(&d->index, integer_at(&d->now.column[ID], row)) - 1 : row;
    float back[3], distance_squared = 0;
    for (int axis = X; axis <= Z; axis++) {
        at[axis] = cell(&d->now, axis, row);
        back[axis] = earlier < d->before.rows ? cell(&d->before, axis, earlier) - at[axis] : 0;
        distance_squared += back[axis] * back[axis];
    }
    if (distance_squared > d->snap_distance * d->snap_distance) return;
    for (int axis = X; axis <= Z; axis++) at[axis] += back[axis] * (1 - d->alpha);
}

/* Writes a row in the layout of MultiMesh.buffer, and returns where the next one goes. */
static float *write_instance(const drawing *d, size_t row, float *out) {
    float at[3], x = cell(&d->now, FACING_X, row), y = cell(&d->now, FACING_Y, row), length = sqrtf(x * x + y * y);
    float cosine = length > 0 ? x / length : 1, sine = length > 0 ? y / length : 0;
    blend_position(d, row, at);
    if (d->is_3d) {
        memcpy(out, (float[]){cosine, 0, -sine, at[X], 0, 1, 0, at[Y], sine, 0, cosine, at[Z]}, 12 * sizeof *out);
    } else {
        memcpy(out, (float[]){cosine, -sine, 0, at[X], sine, cosine, 0, at[Y]}, 8 * sizeof *out);
    }
    out += d->is_3d ? 12 : 8;
    for (int i = 0; d->has_colors && i < 4; i++) *out++ = 1;
    for (int i = 0; d->has_custom_data && i < 4; i++) *out++ = cell(&d->now, CUSTOM + i, row);
    return out;
}

/* Returns false, and shows nothing, if a column cannot be read. */
variant fill_multimesh(call *c) {
    const variant *mesh = c->argument[0];
    drawing d = {
        .alpha = (float)to_float(c->argument[2]),
        .snap_distance = (float)to_float(member(c, c->argument[1], "snap_distance")),
        .is_3d = int_member(c, mesh, "transform_format") == 1,
        .has_colors = to_bool(member(c, mesh, "use_colors")),
        .has_custom_data = to_bool(member(c, mesh, "use_custom_data")),
    };
    bool found = find_table(c, LS_STATE, COLUMN_COUNT, &d.now) && find_table(c, LS_PREVIOUS, ID + 1, &d.before);
    if (!found || d.now.rows == 0) {
        put(mesh, "visible_instance_count", of_int(0));
        return of_bool(found);
    }
    if (d.now.column[ID].type) d.index = index_rows(c, &d.before);

    size_t capacity = (size_t)int_member(c, mesh, "instance_count");
    if (capacity < d.now.rows) {
        capacity = d.now.rows + d.now.rows / 4;
        put(mesh, "instance_count", of_int((int64_t)capacity));
    }
    size_t stride = (d.is_3d ? 12u : 8u) + (d.has_colors ? 4u : 0u) + (d.has_custom_data ? 4u : 0u), shown = 0;
    variant buffer = empty(TYPE(PACKED_FLOAT32_ARRAY));
    resize(&buffer, capacity * stride);
    float *out = godot.packed_float32_array_operator_index(inside(&buffer), 0);
    for (size_t row = 0; row < d.now.rows; row++) {
        bool removed = d.index.slots && integer_at(&d.now.column[ID], row) == 0;
        if (removed) continue;
        out = write_instance(&d, row, out);
        shown++;
    }
    put(mesh, "visible_instance_count", of_int((int64_t)shown));
    put(mesh, "buffer", buffer);
    return of_bool(true);
}
