/* The little of Godot's GDExtension interface that the add-on needs: values, and classes with methods. */
#ifndef LOCKSTEP_GODOT_H
#define LOCKSTEP_GODOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "gdextension_interface.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

#define GODOT_FUNCTIONS(X)                                          \
    X(ArrayOperatorIndexConst, array_operator_index_const)          \
    X(ClassdbConstructObject2, classdb_construct_object2)           \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4) \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant) \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class) \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor) \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor) \
    X(ObjectGetInstanceBinding, object_get_instance_binding)        \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)          \
    X(ObjectSetInstance, object_set_instance)                       \
    X(ObjectSetInstanceBinding, object_set_instance_binding)        \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index) \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const) \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index) \
    X(PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index) \
    X(PrintError, print_error)                                      \
    X(RefSetObject, ref_set_object)                                 \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)  \
    X(StringNewWithUtf32CharsAndLen, string_new_with_utf32_chars_and_len) \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)           \
    X(StringToUtf32Chars, string_to_utf32_chars)                    \
    X(StringToUtf8Chars, string_to_utf8_chars)                      \
    X(VariantCall, variant_call)                                    \
    X(VariantCanConvertStrict, variant_can_convert_strict)          \
    X(VariantConstruct, variant_construct)                          \
    X(VariantDestroy, variant_destroy)                              \
    X(VariantGet, variant_get)                                      \
    X(VariantGetNamed, variant_get_named)                           \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)   \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)          \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter) \
    X(VariantGetType, variant_get_type)                             \
    X(VariantNewCopy, variant_new_copy)                             \
    X(VariantSet, variant_set)                                      \
    X(VariantSetIndexed, variant_set_indexed)                       \
    X(VariantSetNamed, variant_set_named)

#define DECLARE(Type, name) GDExtensionInterface##Type name;
extern struct godot_api {
    GODOT_FUNCTIONS(DECLARE)
    GDExtensionClassLibraryPtr library;
} godot;
#undef DECLARE

/* Returns false if this Godot lacks a function. */
bool load_godot(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/* ---- Values ---- */

/* A Variant, with room for a double-precision build's. All zero is null. Whoever is given one by
 * value must drop it or pass it on. */
typedef struct { uint64_t opaque[5]; } variant;
#define NIL ((variant){{0}})

/* A String or a StringName. */
typedef struct { void *opaque; } string;

GDExtensionVariantType type_of(const variant *value);
void drop(variant value);
variant copy_of(const variant *value);

/* These convert from and to a type's own layout. unwrap takes uninitialised memory. */
variant wrap(GDExtensionVariantType type, const void *value);
void unwrap(GDExtensionVariantType type, const variant *value, void *out);

/* Returns the value within a variant, in place. */
void *inside(const variant *value);

variant of_bool(bool value);
variant of_int(int64_t value);
variant of_float(double value);
variant of_text(const char *text);
variant of_bytes(const void *bytes, size_t count);
variant empty(GDExtensionVariantType type);

bool to_bool(const variant *value);
int64_t to_int(const variant *value);
double to_float(const variant *value);

string new_name(const char *text);
void drop_string(GDExtensionVariantType type, string value);

/* The methods of Godot's that the add-on calls. Making a name takes longer than most of these calls. */
#define GODOT_METHODS(X) \
    X(duplicate) X(get_script) X(keys) X(new) X(resize) X(size) X(to_byte_array) X(to_int32_array) X(to_int64_array) X(values)

#define DECLARE(name) CALL_##name,
typedef enum { GODOT_METHODS(DECLARE) CALL_COUNT } godot_method;
#undef DECLARE

void make_method_names(void);
void drop_method_names(void);

/* Calls a method, with one argument or none. */
variant invoke(const variant *object, godot_method called, const variant *argument);

/* These are for arrays of any kind. item lends an element of an Array. */
size_t size_of(const variant *array);
void resize(const variant *array, size_t count);
const variant *item(const variant *array, size_t index);
const uint8_t *bytes_of(const variant *packed_bytes);

/* Sets a key of a dictionary or a property of an object, and drops the value. */
void put(const variant *holder, const char *key, variant value);

/* Sets an element of an array or a component of a vector, and drops the value. */
void put_item(const variant *holder, size_t index, variant value);

/* ---- Classes ---- */

enum { MAX_ARGUMENTS = 5 };

/* One call of a method. What is made in its scope is freed when it returns. */
typedef struct call {
    void *self;
    const variant *argument[MAX_ARGUMENTS];
    struct temporary *temporaries;
} call;

void *scoped_memory(call *c, size_t bytes);
const variant *scoped(call *c, variant value);
const char *scoped_text(call *c, const variant *value);

/* These read a key of a dictionary or a property of an object. */
const variant *member(call *c, const variant *holder, const char *key);
const char *text_member(call *c, const variant *holder, const char *key);
int64_t int_member(call *c, const variant *holder, const char *key);

/* The signature reads as "static int mul(int a, int b)". */
typedef struct {
    const char *signature;
    variant (*body)(call *);
} method;

/* A RefCounted class, whose instances hold `size` bytes that start as zero. */
typedef struct {
    const char *name;
    size_t size;
    void (*destroy)(void *self); /* or null */
    const method *methods;
    size_t method_count;
} native_class;

void register_class(const native_class *described);
void unregister_classes(void);
void register_constant(const native_class *owner, const char *name, int64_t value);
void register_int_property(const native_class *owner, const char *name, const char *getter, const char *setter);

/* Makes an instance that holds a copy of `content`. */
variant new_instance(const native_class *described, const void *content);

/* Returns what an instance holds, or null if the value is not of that class. */
void *content_of(const native_class *described, const variant *value);

/* Returns the class of an instance, or null for any other value. */
const native_class *class_of(const variant *value);

/* Prints an error. During a step, that ends the match. */
void report_error(const char *text);

/* Returns zeroed memory, or ends the program, as Godot does. */
void *allocate(size_t bytes);

#endif
