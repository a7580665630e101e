/* QkObject: a file, a QuArK object or an instance, with its children and specifics. */
#include "plugin.h"

#include <stdlib.h>

typedef struct {
    qkc_object *object;
    /* Its own class, to make others of. */
    godot_variant script;
} node;

static void *create(godot_object *instance, void *unused) {
    node *self = calloc(1, sizeof *self);
    (void)instance, (void)unused;
    if (self) self->script = nil_variant();
    return self;
}

static void destroy(godot_object *instance, void *unused, void *data) {
    node *self = data;
    (void)instance, (void)unused;
    if (!self) return;
    qkc_object_free(self->object);
    api->godot_variant_destroy(&self->script);
    free(self);
}

godot_variant object_variant(godot_variant *script, qkc_object *object) {
    if (!object) return nil_variant();
    godot_variant made = call_method(script, "new", NULL);
    node *self = nativescript->godot_nativescript_get_userdata(api->godot_variant_as_object(&made));
    if (self) {
        self->object = object;
        api->godot_variant_new_copy(&self->script, script);
    } else {
        qkc_object_free(object);
    }
    return made;
}

static const qkc_object *object_of(const method_call *call) { return ((node *)call->self)->object; }

static godot_variant relative(const method_call *call, qkc_object *object) {
    return object_variant(&((node *)call->self)->script, object);
}

static godot_variant get_name(const method_call *call) {
    qkc_view name;
    return qkc_object_name(object_of(call), &name, call->error) ? nil_variant() : text_variant(name);
}

static godot_variant get_child_count(const method_call *call) {
    size_t count;
    if (qkc_object_child_count(object_of(call), &count, call->error)) return nil_variant();
    return int_variant((int64_t)count);
}

static godot_variant get_child(const method_call *call) {
    qkc_object *child = NULL;
    qkc_object_child(object_of(call), call->numbers[0], &child, call->error);
    return relative(call, child);
}

static godot_variant find(const method_call *call) {
    qkc_object *found = NULL;
    qkc_object_find(object_of(call), BYTES(call->bytes[0]), &found, call->error);
    return relative(call, found);
}

static godot_variant get_specific_names(const method_call *call) {
    qkc_specifics *specifics;
    qkc_view name;
    qkc_value value;
    godot_array names;
    godot_variant result;
    if (qkc_object_specifics(object_of(call), &specifics, call->error)) return nil_variant();
    api->godot_array_new(&names);
    for (size_t i = 0; qkc_specifics_get(specifics, i, &name, &value, call->error) == QKC_OK; i++) {
        godot_variant each = text_variant(name);
        api->godot_array_append(&names, &each);
        api->godot_variant_destroy(&each);
    }
    api->godot_variant_new_array(&result, &names);
    api->godot_array_destroy(&names);
    qkc_specifics_free(specifics);
    return result;
}

/* The specific as text or as floats, in a buffer that grows until it fits. */
static godot_variant get_copied(const method_call *call, bool as_floats) {
    godot_variant result = nil_variant();
    qkc_status status = QKC_BUFFER_TOO_SMALL;
    for (size_t count = 64; status == QKC_BUFFER_TOO_SMALL;) {
        void *buffer = calloc(count, as_floats ? sizeof(float) : 1);
        status = as_floats ? qkc_object_get_floats(object_of(call), BYTES(call->bytes[0]), buffer,
                                                   count, &count, call->error)
                           : qkc_object_get(object_of(call), BYTES(call->bytes[0]), buffer, count,
                                            &count, call->error);
        if (status == QKC_OK) {
            result = as_floats ? floats_variant(buffer, count)
                               : text_variant((qkc_view){buffer, count});
        }
        free(buffer);
    }
    return result;
}

static godot_variant get_text(const method_call *call) { return get_copied(call, false); }

static godot_variant get_floats(const method_call *call) { return get_copied(call, true); }

static godot_variant get_int(const method_call *call) {
    int64_t number;
    qkc_status status =
        qkc_object_get_int(object_of(call), BYTES(call->bytes[0]), &number, call->error);
    return status ? nil_variant() : int_variant(number);
}

static godot_variant get_float(const method_call *call) {
    double number;
    godot_variant result = nil_variant();
    if (!qkc_object_get_double(object_of(call), BYTES(call->bytes[0]), &number, call->error)) {
        api->godot_variant_new_real(&result, number);
    }
    return result;
}

static qkc_status set_floats(const method_call *call) {
    godot_pool_real_array array = api->godot_variant_as_pool_real_array(call->arguments[1]);
    godot_pool_real_array_read_access *access = api->godot_pool_real_array_read(&array);
    qkc_status status = qkc_object_set_floats(
        object_of(call), BYTES(call->bytes[0]), api->godot_pool_real_array_read_access_ptr(access),
        (size_t)api->godot_pool_real_array_size(&array), call->error);
    api->godot_pool_real_array_read_access_destroy(access);
    api->godot_pool_real_array_destroy(&array);
    return status;
}

static qkc_status set_vector(const method_call *call) {
    godot_vector3 vector = api->godot_variant_as_vector3(call->arguments[1]);
    float floats[3];
    for (int i = 0; i < 3; i++) floats[i] = api->godot_vector3_get_axis(&vector, i);
    return qkc_object_set_floats(object_of(call), BYTES(call->bytes[0]), floats, 3, call->error);
}

static godot_variant set_specific(const method_call *call) {
    const qkc_object *object = object_of(call);
    const godot_variant *value = call->arguments[1];
    qkc_view name = call->bytes[0];
    if (call->bytes[1].data) {
        return int_variant(qkc_object_set(object, BYTES(name), BYTES(call->bytes[1]), call->error));
    }
    switch (api->godot_variant_get_type(value)) {
    case GODOT_VARIANT_TYPE_BOOL:
    case GODOT_VARIANT_TYPE_INT:
        return int_variant(
            qkc_object_set_int(object, BYTES(name), api->godot_variant_as_int(value), call->error));
    case GODOT_VARIANT_TYPE_REAL:
        return int_variant(qkc_object_set_double(object, BYTES(name),
                                                 api->godot_variant_as_real(value), call->error));
    case GODOT_VARIANT_TYPE_VECTOR3:
        return int_variant(set_vector(call));
    case GODOT_VARIANT_TYPE_POOL_REAL_ARRAY:
        return int_variant(set_floats(call));
    default:
        COMPLAIN("a specific cannot hold a value of this type", "set_specific");
        return int_variant(QKC_WRONG_TYPE);
    }
}

static godot_variant get_content(const method_call *call) {
    godot_variant result = nil_variant();
    qkc_bytes *bytes = NULL;
    qkc_view view;
    if (!qkc_object_content(object_of(call), &bytes, call->error) &&
        !qkc_bytes_view(bytes, &view, call->error)) {
        result = bytes_variant(view);
    }
    qkc_bytes_free(bytes);
    return result;
}

static godot_variant encode(const method_call *call) {
    godot_variant result = nil_variant();
    qkc_wire wire = {.size = sizeof wire, .mode = call->numbers[0], .mask = call->numbers[1]};
    qkc_buffer *buffer = NULL;
    qkc_view view;
    if (!qkc_buffer_new(&buffer, call->error) &&
        !qkc_buffer_encode(buffer, object_of(call), &wire, call->error) &&
        !qkc_buffer_view(buffer, &view, call->error)) {
        result = bytes_variant(view);
    }
    qkc_buffer_free(buffer);
    return result;
}

static godot_variant save(const method_call *call) {
    qkc_archive *archive = NULL;
    qkc_status status = qkc_object_archive(object_of(call), &archive, call->error);
    if (status == QKC_OK) status = qkc_archive_save(archive, NULL, call->error);
    qkc_archive_free(archive);
    return int_variant(status);
}

static const method methods[] = {
    {"get_name", "", get_name},
    {"get_child_count", "", get_child_count},
    {"get_child", "u", get_child},
    {"find", "s", find},
    {"get_specific_names", "", get_specific_names},
    {"get_text", "s", get_text},
    {"get_int", "s", get_int},
    {"get_float", "s", get_float},
    {"get_floats", "s", get_floats},
    {"set_specific", "s*", set_specific},
    {"get_content", "", get_content},
    {"encode", "uu", encode},
    {"save", "", save},
    {NULL, NULL, NULL},
};

const script_class object_class = {"QkObject", create, destroy, methods};
