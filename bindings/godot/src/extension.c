/* The entry point that lockstep.gdextension names. */
#include "extension.h"

static void initialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    make_method_names();
    register_fixed_point();
    register_class(&mirror_class);
    register_class(&handle_class);
}

static void deinitialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    ls_close_all();
    unregister_classes();
    drop_method_names();
}

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

EXPORT GDExtensionBool lockstep_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                           GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){
        .minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE, .initialize = initialize, .deinitialize = deinitialize};
    return load_godot(find, library);
}
