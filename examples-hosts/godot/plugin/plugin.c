/* The entry points, and the one way in for every method. */
#include "plugin.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define ENTRY __declspec(dllexport)
#else
#define ENTRY __attribute__((visibility("default")))
#endif

const godot_gdnative_core_api_struct *api;
const godot_gdnative_ext_nativescript_api_struct *nativescript;
static godot_object *library;

static bool read_argument(method_call *call, int index, char letter) {
    const godot_variant *argument = call->arguments[index];
    if (letter == 'u') {
        int64_t number = api->godot_variant_as_int(argument);
        call->numbers[index] = (uint32_t)number;
        return api->godot_variant_get_type(argument) == GODOT_VARIANT_TYPE_INT &&
               number == call->numbers[index];
    }
    qkc_view bytes = call->bytes[index] = bytes_of(argument);
    return letter == '*' || (bytes.data && (letter == 's' || strlen(bytes.data) == bytes.length));
}

static godot_variant dispatch(godot_object *instance, void *data, void *self, int count,
                              godot_variant **arguments) {
    const method *called = data;
    qkc_error *error = NULL;
    method_call call = {.self = self, .arguments = arguments, .error = &error};
    bool fits = self && (size_t)count == strlen(called->letters);
    (void)instance;
    for (int i = 0; fits && i < count; i++) fits = read_argument(&call, i, called->letters[i]);

    godot_variant result = fits ? called->run(&call) : nil_variant();
    if (!fits) COMPLAIN("wrong arguments", called->name);
    if (error) COMPLAIN(qkc_error_message(error), called->name);
    qkc_error_free(error);
    for (size_t i = 0; i < sizeof call.bytes / sizeof *call.bytes; i++) {
        free((void *)call.bytes[i].data);
    }
    return result;
}

static void register_class(void *handle, const script_class *definition) {
    nativescript->godot_nativescript_register_class(
        handle, definition->name, "Reference",
        (godot_instance_create_func){.create_func = definition->create},
        (godot_instance_destroy_func){.destroy_func = definition->destroy});
    for (const method *each = definition->methods; each->name; each++) {
        nativescript->godot_nativescript_register_method(
            handle, definition->name, each->name,
            (godot_method_attributes){GODOT_METHOD_RPC_MODE_DISABLED},
            (godot_instance_method){.method = dispatch, .method_data = (void *)each});
    }
}

godot_variant new_script(const script_class *definition) {
    godot_variant script, resource;
    godot_variant name = text_variant((qkc_view){definition->name, strlen(definition->name)});
    api->godot_variant_new_object(&script, api->godot_get_class_constructor("NativeScript")());
    api->godot_variant_new_object(&resource, library);
    call_method(&script, "set_class_name", &name);
    call_method(&script, "set_library", &resource);
    api->godot_variant_destroy(&name);
    api->godot_variant_destroy(&resource);
    return script;
}

ENTRY void godot_gdnative_init(godot_gdnative_init_options *options) {
    api = options->api_struct;
    library = options->gd_native_library;
    for (unsigned i = 0; i < api->num_extensions; i++) {
        if (api->extensions[i]->type == GDNATIVE_EXT_NATIVESCRIPT) {
            nativescript = (const godot_gdnative_ext_nativescript_api_struct *)api->extensions[i];
        }
    }
}

ENTRY void godot_gdnative_terminate(godot_gdnative_terminate_options *options) { (void)options; }

ENTRY void godot_nativescript_init(void *handle) {
    register_class(handle, &core_class);
    register_class(handle, &object_class);
}
