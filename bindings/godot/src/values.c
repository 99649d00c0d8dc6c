/* Godot's values, as C sees them. */
#include <stdlib.h>
#include <string.h>

#include "godot.h"

struct godot_api godot;

static GDExtensionVariantFromTypeConstructorFunc wrappers[TYPE(VARIANT_MAX)];
static GDExtensionTypeFromVariantConstructorFunc unwrappers[TYPE(VARIANT_MAX)];

bool load_godot(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
#define LOAD(Type, name)                                 \
    godot.name = (GDExtensionInterface##Type)(void (*)(void))find(#name); \
    if (!godot.name) return false;
    GODOT_FUNCTIONS(LOAD)
#undef LOAD
    godot.library = library;
    for (GDExtensionVariantType type = TYPE(BOOL); type < TYPE(VARIANT_MAX); type++) {
        wrappers[type] = godot.get_variant_from_type_constructor(type);
        unwrappers[type] = godot.get_variant_to_type_constructor(type);
    }
    return true;
}

void *allocate(size_t bytes) {
    void *memory = calloc(1, bytes ? bytes : 1);
    if (!memory) abort();
    return memory;
}

void report_error(const char *text) { godot.print_error(text, "lockstep", "", 0, false); }

GDExtensionVariantType type_of(const variant *value) { return godot.variant_get_type(value); }
void drop(variant value) { godot.variant_destroy(&value); }

variant copy_of(const variant *value) {
    variant made;
    godot.variant_new_copy(&made, value);
    return made;
}

variant wrap(GDExtensionVariantType type, const void *value) {
    variant made;
    wrappers[type](&made, (void *)value);
    return made;
}

void unwrap(GDExtensionVariantType type, const variant *value, void *out) { unwrappers[type](out, (void *)value); }
void *inside(const variant *value) { return godot.variant_get_ptr_internal_getter(type_of(value))((void *)value); }

variant of_bool(bool value) { return wrap(TYPE(BOOL), &value); }
variant of_int(int64_t value) { return wrap(TYPE(INT), &value); }
variant of_float(double value) { return wrap(TYPE(FLOAT), &value); }

variant of_text(const char *text) {
    string value;
    godot.string_new_with_utf8_chars(&value, text);
    variant made = wrap(TYPE(STRING), &value);
    drop_string(TYPE(STRING), value);
    return made;
}

variant of_bytes(const void *bytes, size_t count) {
    variant made = empty(TYPE(PACKED_BYTE_ARRAY));
    resize(&made, count);
    if (count > 0) memcpy(godot.packed_byte_array_operator_index(inside(&made), 0), bytes, count);
    return made;
}

variant empty(GDExtensionVariantType type) {
    variant made;
    GDExtensionCallError error;
    godot.variant_construct(type, &made, NULL, 0, &error);
    return made;
}

bool to_bool(const variant *value) {
    bool result;
    unwrap(TYPE(BOOL), value, &result);
    return result;
}

int64_t to_int(const variant *value) {
    int64_t result;
    unwrap(TYPE(INT), value, &result);
    return result;
}

double to_float(const variant *value) {
    double result;
    unwrap(TYPE(FLOAT), value, &result);
    return result;
}

string new_name(const char *text) {
    string name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void drop_string(GDExtensionVariantType type, string value) { godot.variant_get_ptr_destructor(type)(&value); }

static string method_names[CALL_COUNT];

void make_method_names(void) {
#define MAKE(name) method_names[CALL_##name] = new_name(#name);
    GODOT_METHODS(MAKE)
#undef MAKE
}

void drop_method_names(void) {
    for (size_t i = 0; i < COUNT(method_names); i++) drop_string(TYPE(STRING_NAME), method_names[i]);
}

variant invoke(const variant *object, godot_method called, const variant *argument) {
    GDExtensionConstVariantPtr arguments[] = {argument};
    GDExtensionCallError error;
    variant result;
    godot.variant_call((void *)object, &method_names[called], arguments, argument != NULL, &result, &error);
    return result;
}

size_t size_of(const variant *array) {
    variant size = invoke(array, CALL_size, NULL);
    return (size_t)to_int(&size);
}

void resize(const variant *array, size_t count) {
    variant size = of_int((int64_t)count);
    drop(invoke(array, CALL_resize, &size));
}

const variant *item(const variant *array, size_t index) {
    return godot.array_operator_index_const(inside(array), (GDExtensionInt)index);
}

const uint8_t *bytes_of(const variant *packed_bytes) {
    if (size_of(packed_bytes) == 0) return (const uint8_t *)"";
    return godot.packed_byte_array_operator_index_const(inside(packed_bytes), 0);
}

void put(const variant *holder, const char *key, variant value) {
    variant name = of_text(key);
    GDExtensionBool valid;
    godot.variant_set((void *)holder, &name, &value, &valid);
    drop(name);
    drop(value);
}

void put_item(const variant *holder, size_t index, variant value) {
    GDExtensionBool valid, outside;
    godot.variant_set_indexed((void *)holder, (GDExtensionInt)index, &value, &valid, &outside);
    drop(value);
}
