/* LockstepMirror copies between the bytes of a struct and the script objects that stand for it.
 *
 * It keeps the objects that it has made, and each decode links all of them afresh. So whatever a step
 * did to them, even putting one object in two places, the next step depends only on the bytes. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "extension.h"

/* These are _Kind, of internal/layout.gd. */
typedef enum { BOOL, INT, VECTOR, NATIVE, OBJECT, TEXT, ARRAY, PACKED } kind;

/* A list starts with its count, and its rows follow. */
enum { COUNT_BYTES = sizeof(int64_t) };

/* A copy of an object of internal/layout.gd. */
typedef struct layout {
    kind kind;
    GDExtensionVariantType type;
    size_t offset, size, capacity;
    int64_t low, high;
    variant prototype, label; /* the prototype is an object's script, a native instance or an empty array */
    const native_class *native;
    string name;
    struct layout *parts; /* an object's fields, or the one row of a list */
    size_t part_count;
} layout;

/* The object that is kept for one place in the struct, and those within it. */
typedef struct kept {
    variant value;
    struct kept *parts;
    size_t part_count;
} kept;

typedef struct {
    layout root;
    kept objects;
    char path[200], problem[200]; /* of the last encode that failed */
} mirror;

static void read_layout(call *c, const variant *source, layout *l) {
    const variant *parts = member(c, source, "parts");
    *l = (layout){
        .kind = (kind)int_member(c, source, "kind"),
        .type = (GDExtensionVariantType)int_member(c, source, "type"),
        .offset = (size_t)int_member(c, source, "offset"),
        .size = (size_t)int_member(c, source, "size"),
        .capacity = (size_t)int_member(c, source, "capacity"),
        .low = int_member(c, source, "low"),
        .high = int_member(c, source, "high"),
        .prototype = copy_of(member(c, source, "prototype")),
        .label = copy_of(member(c, source, "name")),
        .name = new_name(text_member(c, source, "name")),
        .part_count = size_of(parts),
    };
    l->native = class_of(&l->prototype);
    l->parts = allocate(l->part_count * sizeof *l->parts);
    for (size_t i = 0; i < l->part_count; i++) read_layout(c, item(parts, i), &l->parts[i]);
}

static void free_layout(layout *l) {
    if (!l->parts) return;
    for (size_t i = 0; i < l->part_count; i++) free_layout(&l->parts[i]);
    free(l->parts);
    drop(l->prototype);
    drop(l->label);
    drop_string(TYPE(STRING_NAME), l->name);
}

static void free_kept(kept *k) {
    for (size_t i = 0; i < k->part_count; i++) free_kept(&k->parts[i]);
    free(k->parts);
    drop(k->value);
}

static void destroy(void *self) {
    mirror *m = self;
    free_layout(&m->root);
    free_kept(&m->objects);
    *m = (mirror){0};
}

/* ---- Decoding. Another peer may have sent the bytes, so each value is brought into range. ---- */

static int64_t clamp(int64_t value, int64_t low, int64_t high) { return value < low ? low : value > high ? high : value; }

static int64_t load_int(const layout *l, const uint8_t *at) {
    switch (l->size) {
    case 1: return l->low < 0 ? *(const int8_t *)at : *at;
    case 2: return l->low < 0 ? *(const int16_t *)at : *(const uint16_t *)at;
    case 4: return l->low < 0 ? (int64_t)*(const int32_t *)at : (int64_t)*(const uint32_t *)at;
    default: return *(const int64_t *)at;
    }
}

static size_t load_count(const layout *l, const uint8_t *at) { return (size_t)clamp(*(const int64_t *)at, 0, (int64_t)l->capacity); }

static variant decode_text(const layout *l, const uint8_t *at) {
    size_t count = load_count(l, at);
    char32_t *letters = memcpy(allocate(count * sizeof *letters), at + COUNT_BYTES, count * sizeof *letters);
    for (size_t i = 0; i < count; i++) {
        bool is_surrogate = letters[i] >= 0xd800 && letters[i] <= 0xdfff;
        if (letters[i] == 0 || letters[i] > 0x10ffff || is_surrogate) letters[i] = 0xfffd;
    }
    string text;
    godot.string_new_with_utf32_chars_and_len(&text, letters, (GDExtensionInt)count);
    variant made = wrap(TYPE(STRING), &text);
    drop_string(TYPE(STRING), text);
    free(letters);
    return made;
}

static variant decode_packed(const layout *l, const uint8_t *at) {
    variant bytes = of_bytes(at + COUNT_BYTES, load_count(l, at) * l->parts->size);
    if (l->type == TYPE(PACKED_BYTE_ARRAY)) return bytes;
    variant made = invoke(&bytes, l->type == TYPE(PACKED_INT32_ARRAY) ? CALL_to_int32_array : CALL_to_int64_array, NULL);
    drop(bytes);
    return made;
}

static void keep(kept *k, variant value, size_t part_count) {
    k->value = value;
    k->parts = allocate(part_count * sizeof *k->parts);
    k->part_count = part_count;
}

static variant decode(const layout *l, kept *k, const uint8_t *at);

static variant decode_object(const layout *l, kept *k, const uint8_t *at) {
    if (!k->parts) keep(k, invoke(&l->prototype, CALL_new, NULL), l->part_count);
    for (size_t i = 0; i < l->part_count; i++) {
        const layout *field = &l->parts[i];
        variant value = decode(field, &k->parts[i], at + field->offset);
        GDExtensionBool valid;
        godot.variant_set_named(&k->value, &field->name, &value, &valid);
        drop(value);
    }
    return copy_of(&k->value);
}

/* The array itself is new each time, since a step may have made the last one read-only. */
static variant decode_array(const layout *l, kept *k, const uint8_t *at) {
    if (!k->parts) keep(k, NIL, l->capacity);
    size_t count = load_count(l, at);
    variant array = invoke(&l->prototype, CALL_duplicate, NULL);
    resize(&array, count);
    for (size_t i = 0; i < count; i++) put_item(&array, i, decode(l->parts, &k->parts[i], at + COUNT_BYTES + i * l->parts->size));
    return array;
}

static variant decode(const layout *l, kept *k, const uint8_t *at) {
    switch (l->kind) {
    case BOOL: return of_bool(*at != 0);
    case INT: return of_int(clamp(load_int(l, at), l->low, l->high));
    case VECTOR: return wrap(l->type, at);
    case NATIVE:
        if (!k->parts) keep(k, new_instance(l->native, at), 0);
        memcpy(content_of(l->native, &k->value), at, l->size);
        return copy_of(&k->value);
    case OBJECT: return decode_object(l, k, at);
    case TEXT: return decode_text(l, at);
    case ARRAY: return decode_array(l, k, at);
    case PACKED: return decode_packed(l, at);
    }
    return NIL;
}

/* ---- Encoding, into bytes that start as zero ---- */

static bool refuse(mirror *m, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(m->problem, sizeof m->problem, format, arguments);
    va_end(arguments);
    m->path[0] = 0;
    return false;
}

/* Adds to the front of the path of a refused value. */
static bool within(mirror *m, const char *opening, const char *label, const char *closing) {
    char longer[2 * sizeof m->path];
    snprintf(longer, sizeof longer, "%s%.100s%s%s", opening, label, closing, m->path);
    memcpy(m->path, longer, sizeof m->path - 1);
    return false;
}

static bool store_int(mirror *m, const layout *l, int64_t value, uint8_t *at) {
    if (value < l->low || value > l->high) {
        return refuse(m, "is %" PRId64 ", outside its range of %" PRId64 " to %" PRId64, value, l->low, l->high);
    }
    memcpy(at, &value, l->size); /* Godot runs only on little-endian machines */
    return true;
}

static bool store_count(mirror *m, const layout *l, size_t count, uint8_t *at) {
    *(int64_t *)at = (int64_t)count;
    if (count <= l->capacity) return true;
    return refuse(m, "holds %" PRId64 " and has room for %" PRId64 "; raise that in its class's CAPACITY", (int64_t)count, (int64_t)l->capacity);
}

static bool encode(call *c, const layout *l, const variant *value, uint8_t *at);

static bool encode_object(call *c, const layout *l, const variant *object, uint8_t *at) {
    variant script = invoke(object, CALL_get_script, NULL);
    bool is_declared_class = godot.variant_get_object_instance_id(&script) == godot.variant_get_object_instance_id(&l->prototype);
    drop(script);
    if (!is_declared_class) return refuse(c->self, "is null, or not of exactly the declared class");
    for (size_t i = 0; i < l->part_count; i++) {
        const layout *field = &l->parts[i];
        variant value;
        GDExtensionBool valid;
        godot.variant_get_named(object, &field->name, &value, &valid);
        bool stored = encode(c, field, &value, at + field->offset);
        drop(value);
        if (!stored) return within(c->self, ".", scoped_text(c, &field->label), "");
    }
    return true;
}

static bool encode_array(call *c, const layout *l, const variant *array, uint8_t *at) {
    size_t count = size_of(array);
    if (!store_count(c->self, l, count, at)) return false;
    for (size_t i = 0; i < count; i++) {
        if (encode(c, l->parts, item(array, i), at + COUNT_BYTES + i * l->parts->size)) continue;
        return within(c->self, "[", scoped_text(c, scoped(c, of_int((int64_t)i))), "]");
    }
    return true;
}

static bool encode_packed(call *c, const layout *l, const variant *array, uint8_t *at) {
    size_t count = size_of(array);
    if (!store_count(c->self, l, count, at)) return false;
    const variant *bytes = l->type == TYPE(PACKED_BYTE_ARRAY) ? array : scoped(c, invoke(array, CALL_to_byte_array, NULL));
    memcpy(at + COUNT_BYTES, bytes_of(bytes), count * l->parts->size);
    return true;
}

static bool encode(call *c, const layout *l, const variant *value, uint8_t *at) {
    if (type_of(value) != l->type) return refuse(c->self, "is null, or not of its declared type");
    switch (l->kind) {
    case BOOL: *at = to_bool(value); return true;
    case INT: return store_int(c->self, l, to_int(value), at);
    case VECTOR: unwrap(l->type, value, at); return true;
    case NATIVE: {
        const void *content = content_of(l->native, value);
        if (!content) return refuse(c->self, "is null");
        memcpy(at, content, l->size);
        return true;
    }
    case OBJECT: return encode_object(c, l, value, at);
    case TEXT: {
        GDExtensionInt count = godot.string_to_utf32_chars(inside(value), (char32_t *)(at + COUNT_BYTES), (GDExtensionInt)l->capacity);
        return store_count(c->self, l, (size_t)count, at);
    }
    case ARRAY: return encode_array(c, l, value, at);
    case PACKED: return encode_packed(c, l, value, at);
    }
    return false;
}

/* ---- Methods ---- */

static variant set_layout(call *c) {
    mirror *m = c->self;
    destroy(m);
    read_layout(c, c->argument[0], &m->root);
    return NIL;
}

/* Returns null unless the bytes are those of one struct. */
static variant decode_bytes(call *c) {
    mirror *m = c->self;
    if (!m->root.parts || size_of(c->argument[0]) != m->root.size) return NIL;
    return decode(&m->root, &m->objects, bytes_of(c->argument[0]));
}

/* Returns the bytes, or a String that says what is wrong. */
static variant encode_value(call *c) {
    mirror *m = c->self;
    uint8_t *bytes = scoped_memory(c, m->root.size);
    if (encode(c, &m->root, c->argument[0], bytes)) return of_bytes(bytes, m->root.size);
    char text[600];
    snprintf(text, sizeof text, "%.100s%s %s", scoped_text(c, &m->root.label), m->path, m->problem);
    return of_text(text);
}

static const method methods[] = {
    {"void set_layout(Object layout)", set_layout},
    {"Variant decode(PackedByteArray bytes)", decode_bytes},
    {"Variant encode(Variant value)", encode_value},
};

const native_class mirror_class = {"LockstepMirror", sizeof(mirror), destroy, methods, COUNT(methods)};
