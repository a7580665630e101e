/* What the parts of the GDNative plugin share. */
#ifndef PLUGIN_H
#define PLUGIN_H

#include <gdnative_api_struct.gen.h>
#include <qkcore.h>

extern const godot_gdnative_core_api_struct *api;
extern const godot_gdnative_ext_nativescript_api_struct *nativescript;

/* One call from a script, whose arguments have been checked against the method's letters. */
typedef struct {
    void *self;
    godot_variant **arguments;
    /* For each argument that is text or bytes; with a NUL after it. */
    qkc_view bytes[3];
    /* For each argument that is an integer. */
    uint32_t numbers[3];
    /* For the library's calls. It is printed and freed afterwards. */
    qkc_error **error;
} method_call;

typedef struct {
    const char *name;
    /* A letter for each argument: `s` a String or a PoolByteArray, `p` a path on disk, `u` an
     * integer of 32 bits, `*` anything. */
    const char *letters;
    godot_variant (*run)(const method_call *call);
} method;

typedef struct {
    const char *name;
    void *(*create)(godot_object *instance, void *unused);
    void (*destroy)(godot_object *instance, void *unused, void *self);
    /* Up to one with no name. */
    const method *methods;
} script_class;

extern const script_class core_class, object_class;

/* plugin.c */
godot_variant new_script(const script_class *definition);

/* object_class.c: a QkObject that takes over `object`, or null for null. */
godot_variant object_variant(godot_variant *script, qkc_object *object);

/* variants.c */
godot_variant nil_variant(void);
godot_variant int_variant(int64_t number);
godot_variant bytes_variant(qkc_view bytes);
/* A String if that loses nothing, else a PoolByteArray. */
godot_variant text_variant(qkc_view bytes);
godot_variant floats_variant(const void *floats, size_t count);
/* A copy of a String as UTF-8 or of a PoolByteArray, to be freed; with null data for the rest. */
qkc_view bytes_of(const godot_variant *variant);
godot_variant call_method(godot_variant *target, const char *name, const godot_variant *argument);

#define BYTES(view) (view).data, (view).length
#define COMPLAIN(message, function) api->godot_print_error(message, function, __FILE__, __LINE__)

#endif
