/* What the parts of the extension share. */
#ifndef LOCKSTEP_EXTENSION_H
#define LOCKSTEP_EXTENSION_H

#include "godot.h"
#include "lockstep.h"
#include "lockstep_fixed.h"

/* For the body of a method, whose call is c. */
#define INT(index) to_int(c->argument[index])
#define TEXT(index) scoped_text(c, c->argument[index])
#define METHOD(name, result) static variant name(call *c) { return result; }

/* What a LockstepHandle holds. */
typedef struct {
    ls_handle id;
    ls_request request; /* its kind is 0 while none is open */

    /* These are zero for a game that is built into the library. */
    size_t state_bytes, input_bytes, *command_bytes;
} handle;

extern const native_class handle_class, mirror_class, vec2_class, vec3_class, quat_class, random_class;

void register_fixed_point(void);
void register_vectors(void);
variant of_vec2(ls_vec2 v);

/* Methods of LockstepHandle, from columns.c. */
variant read_value(call *c);
variant read_text(call *c);
variant read_count(call *c);
variant read_floats(call *c);
variant read_ints(call *c);
variant fill_multimesh(call *c);

#endif
