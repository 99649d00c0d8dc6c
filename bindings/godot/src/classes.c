/* Registers classes, and turns both of Godot's ways of calling a method into one. */
#include <stdlib.h>
#include <string.h>

#include "godot.h"

/* ---- The scope of a call ---- */

struct temporary {
    struct temporary *next;
    variant value;
    uint64_t memory[];
};

void *scoped_memory(call *c, size_t bytes) {
    struct temporary *made = allocate(sizeof *made + bytes);
    made->next = c->temporaries;
    c->temporaries = made;
    return made->memory;
}

const variant *scoped(call *c, variant value) {
    scoped_memory(c, 0);
    c->temporaries->value = value;
    return &c->temporaries->value;
}

const char *scoped_text(call *c, const variant *value) {
    string text;
    unwrap(TYPE(STRING), value, &text);
    GDExtensionInt length = godot.string_to_utf8_chars(&text, NULL, 0);
    char *bytes = scoped_memory(c, (size_t)length + 1);
    godot.string_to_utf8_chars(&text, bytes, length);
    drop_string(TYPE(STRING), text);
    return bytes;
}

const variant *member(call *c, const variant *holder, const char *key) {
    variant found;
    GDExtensionBool valid;
    godot.variant_get(holder, scoped(c, of_text(key)), &found, &valid);
    return scoped(c, found);
}

const char *text_member(call *c, const variant *holder, const char *key) { return scoped_text(c, member(c, holder, key)); }
int64_t int_member(call *c, const variant *holder, const char *key) { return to_int(member(c, holder, key)); }

static void end_scope(call *c) {
    while (c->temporaries) {
        struct temporary *last = c->temporaries;
        c->temporaries = last->next;
        drop(last->value);
        free(last);
    }
}

/* ---- Instances ---- */

/* A class that Godot knows. */
typedef struct {
    const native_class *described;
    string name, parent;
    GDExtensionMethodBindPtr notification;
} known_class;

static known_class classes[8];
static size_t class_count;

typedef struct {
    const native_class *of;
    uint64_t content[];
} instance;

static GDExtensionObjectPtr create_object(void *known, GDExtensionBool notify) {
    enum { NOTIFICATION_POSTINITIALIZE = 0 };
    static const GDExtensionInstanceBindingCallbacks no_callbacks;
    const known_class *k = known;
    GDExtensionObjectPtr object = godot.classdb_construct_object2(&k->parent);
    instance *made = allocate(sizeof *made + k->described->size);
    made->of = k->described;
    godot.object_set_instance(object, &k->name, made);
    godot.object_set_instance_binding(object, godot.library, made, &no_callbacks);
    if (notify) {
        const void *arguments[] = {&(int64_t){NOTIFICATION_POSTINITIALIZE}, &(bool){false}};
        godot.object_method_bind_ptrcall(k->notification, object, arguments, NULL);
    }
    return object;
}

static void free_instance(void *known, GDExtensionClassInstancePtr self) {
    (void)known;
    instance *freed = self;
    if (freed->of->destroy) freed->of->destroy(freed->content);
    free(freed);
}

variant new_instance(const native_class *described, const void *content) {
    known_class *known = classes;
    while (known->described != described) known++;
    GDExtensionObjectPtr object = create_object(known, true);
    variant made = wrap(TYPE(OBJECT), &object);
    memcpy(content_of(described, &made), content, described->size);
    return made;
}

static instance *instance_of(const variant *value) {
    GDExtensionObjectPtr object = NULL;
    if (type_of(value) == TYPE(OBJECT)) unwrap(TYPE(OBJECT), value, &object);
    return object ? godot.object_get_instance_binding(object, godot.library, NULL) : NULL;
}

void *content_of(const native_class *described, const variant *value) {
    instance *found = instance_of(value);
    return found && found->of == described ? found->content : NULL;
}

const native_class *class_of(const variant *value) {
    const instance *found = instance_of(value);
    return found ? found->of : NULL;
}

/* ---- Methods ---- */

/* A method, with the types that its signature gives. */
typedef struct binding {
    struct binding *next;
    const method *described;
    bool returns;
    GDExtensionVariantType result, argument[MAX_ARGUMENTS];
    int count;
} binding;

static binding *bindings;

static variant run(const binding *b, instance *self, call *c) {
    c->self = self ? self->content : NULL;
    variant result = b->described->body(c);
    end_scope(c);
    return result;
}

/* Untyped code calls with variants, which nothing has checked. */
static void call_with_variants(void *bound, GDExtensionClassInstancePtr self, const GDExtensionConstVariantPtr *arguments,
                               GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const binding *b = bound;
    if (count != b->count) {
        error->error = count < b->count ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        error->expected = b->count;
        return;
    }
    call c = {0};
    for (int i = 0; i < b->count; i++) {
        GDExtensionVariantType given = type_of(arguments[i]), wanted = b->argument[i];
        bool read_in_place = wanted >= TYPE(DICTIONARY);
        if (wanted != TYPE(NIL) && given != wanted && (read_in_place || !godot.variant_can_convert_strict(given, wanted))) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t)wanted};
            return;
        }
        c.argument[i] = arguments[i];
    }
    variant made = run(b, self, &c);
    godot.variant_new_copy(result, &made);
    drop(made);
}

/* Typed code calls with pointers to values, and to a result that is already constructed. */
static void call_with_pointers(void *bound, GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                               GDExtensionTypePtr result) {
    const binding *b = bound;
    variant wrapped[MAX_ARGUMENTS];
    call c = {0};
    for (int i = 0; i < b->count; i++) {
        wrapped[i] = b->argument[i] == TYPE(NIL) ? copy_of(arguments[i]) : wrap(b->argument[i], arguments[i]);
        c.argument[i] = &wrapped[i];
    }
    variant made = run(b, self, &c);
    if (b->returns && b->result == TYPE(NIL)) {
        godot.variant_destroy(result);
        godot.variant_new_copy(result, &made);
    } else if (b->returns && b->result == TYPE(OBJECT)) {
        godot.ref_set_object(result, type_of(&made) == TYPE(OBJECT) ? *(GDExtensionObjectPtr *)inside(&made) : NULL);
    } else if (b->returns) {
        GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(b->result);
        if (destroy) destroy(result);
        unwrap(b->result, &made, result);
    }
    drop(made);
    for (int i = 0; i < b->count; i++) drop(wrapped[i]);
}

/* ---- Registering ---- */

static const struct {
    const char *name;
    GDExtensionVariantType type;
} type_names[] = {
    {"void", TYPE(NIL)},
    {"Variant", TYPE(NIL)},
    {"bool", TYPE(BOOL)},
    {"int", TYPE(INT)},
    {"float", TYPE(FLOAT)},
    {"String", TYPE(STRING)},
    {"Vector2", TYPE(VECTOR2)},
    {"Vector3", TYPE(VECTOR3)},
    {"Quaternion", TYPE(QUATERNION)},
    {"Array", TYPE(ARRAY)},
    {"Dictionary", TYPE(DICTIONARY)},
    {"PackedByteArray", TYPE(PACKED_BYTE_ARRAY)},
    {"PackedInt64Array", TYPE(PACKED_INT64_ARRAY)},
    {"PackedFloat32Array", TYPE(PACKED_FLOAT32_ARRAY)},
};

/* A StringName that lasts as long as the call. */
static void *scoped_name(call *c, const char *text) {
    string name = new_name(text);
    const variant *kept = scoped(c, wrap(TYPE(STRING_NAME), &name));
    drop_string(TYPE(STRING_NAME), name);
    return inside(kept);
}

static GDExtensionPropertyInfo describe(call *c, const char *type_name, const char *name) {
    enum { USAGE_DEFAULT = 6, USAGE_NIL_IS_VARIANT = 1 << 17 };
    GDExtensionVariantType type = TYPE(OBJECT);
    for (size_t i = 0; i < COUNT(type_names); i++) {
        if (strcmp(type_names[i].name, type_name) == 0) type = type_names[i].type;
    }
    return (GDExtensionPropertyInfo){
        .type = type,
        .name = scoped_name(c, name),
        .class_name = scoped_name(c, type == TYPE(OBJECT) ? type_name : ""),
        .hint_string = inside(scoped(c, of_text(""))),
        .usage = type == TYPE(NIL) ? USAGE_DEFAULT | USAGE_NIL_IS_VARIANT : USAGE_DEFAULT,
    };
}

/* Returns the next word of a signature, or null at its end. */
static const char *next_word(call *c, const char **rest) {
    *rest += strspn(*rest, " (,)");
    size_t length = strcspn(*rest, " (,)");
    const char *word = length ? memcpy(scoped_memory(c, length + 1), *rest, length) : NULL;
    *rest += length;
    return word;
}

static void register_method(call *c, const native_class *owner, const method *described) {
    const char *rest = described->signature, *result_type = next_word(c, &rest);
    bool is_static = strcmp(result_type, "static") == 0;
    if (is_static) result_type = next_word(c, &rest);
    void *name = scoped_name(c, next_word(c, &rest));
    GDExtensionPropertyInfo result = describe(c, result_type, ""), arguments[MAX_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata no_metadata[MAX_ARGUMENTS] = {0};

    binding *b = allocate(sizeof *b);
    *b = (binding){.next = bindings, .described = described, .returns = strcmp(result_type, "void") != 0, .result = result.type};
    bindings = b;
    for (const char *type = next_word(c, &rest); type; type = next_word(c, &rest)) {
        arguments[b->count] = describe(c, type, next_word(c, &rest));
        b->argument[b->count] = arguments[b->count].type;
        b->count++;
    }
    GDExtensionClassMethodInfo info = {
        .name = name,
        .method_userdata = b,
        .call_func = call_with_variants,
        .ptrcall_func = call_with_pointers,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | (is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0),
        .has_return_value = b->returns,
        .return_value_info = &result,
        .argument_count = (uint32_t)b->count,
        .arguments_info = arguments,
        .arguments_metadata = no_metadata,
    };
    godot.classdb_register_extension_class_method(godot.library, scoped_name(c, owner->name), &info);
}

void register_class(const native_class *described) {
    const GDExtensionInt notification_hash = 4023243586; /* of its signature, from Godot's API dump */
    call c = {0};
    known_class *known = &classes[class_count++];
    *known = (known_class){described, new_name(described->name), new_name("RefCounted"),
                           godot.classdb_get_method_bind(scoped_name(&c, "Object"), scoped_name(&c, "notification"), notification_hash)};
    GDExtensionClassCreationInfo4 info = {
        .is_exposed = true, .create_instance_func = create_object, .free_instance_func = free_instance, .class_userdata = known};
    godot.classdb_register_extension_class4(godot.library, &known->name, &known->parent, &info);
    for (size_t i = 0; i < described->method_count; i++) register_method(&c, described, &described->methods[i]);
    end_scope(&c);
}

void register_constant(const native_class *owner, const char *name, int64_t value) {
    call c = {0};
    godot.classdb_register_extension_class_integer_constant(godot.library, scoped_name(&c, owner->name), scoped_name(&c, ""),
                                                            scoped_name(&c, name), value, false);
    end_scope(&c);
}

void register_int_property(const native_class *owner, const char *name, const char *getter, const char *setter) {
    call c = {0};
    GDExtensionPropertyInfo info = describe(&c, "int", name);
    godot.classdb_register_extension_class_property(godot.library, scoped_name(&c, owner->name), &info, scoped_name(&c, setter),
                                                    scoped_name(&c, getter));
    end_scope(&c);
}

void unregister_classes(void) {
    while (class_count > 0) {
        const known_class *last = &classes[--class_count];
        godot.classdb_unregister_extension_class(godot.library, &last->name);
        drop_string(TYPE(STRING_NAME), last->name);
        drop_string(TYPE(STRING_NAME), last->parent);
    }
    while (bindings) {
        binding *last = bindings;
        bindings = last->next;
        free(last);
    }
}
