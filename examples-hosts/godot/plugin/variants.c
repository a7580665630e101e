/* Between Godot's values and C's. */
#include "plugin.h"

#include <stdlib.h>
#include <string.h>

godot_variant nil_variant(void) {
    godot_variant variant;
    api->godot_variant_new_nil(&variant);
    return variant;
}

godot_variant int_variant(int64_t number) {
    godot_variant variant;
    api->godot_variant_new_int(&variant, number);
    return variant;
}

/* The body of a function that returns `count` items at `items` as a pool array of `kind`. */
#define RETURN_POOL(kind, items, count)                                                            \
    godot_variant variant = nil_variant();                                                         \
    godot_pool_##kind##_array array;                                                               \
    api->godot_pool_##kind##_array_new(&array);                                                    \
    if ((count) <= INT32_MAX) api->godot_pool_##kind##_array_resize(&array, (godot_int)(count));   \
    if ((size_t)api->godot_pool_##kind##_array_size(&array) == (count)) {                          \
        void *access = api->godot_pool_##kind##_array_write(&array);                               \
        void *target = api->godot_pool_##kind##_array_write_access_ptr(access);                    \
        size_t size = sizeof *api->godot_pool_##kind##_array_write_access_ptr(access);             \
        if (count) memcpy(target, items, (count) * size);                                          \
        api->godot_pool_##kind##_array_write_access_destroy(access);                               \
        api->godot_variant_new_pool_##kind##_array(&variant, &array);                              \
    } else {                                                                                       \
        COMPLAIN("too large for an array", __func__);                                              \
    }                                                                                              \
    api->godot_pool_##kind##_array_destroy(&array);                                                \
    return variant

godot_variant bytes_variant(qkc_view bytes) { RETURN_POOL(byte, bytes.data, bytes.length); }

godot_variant floats_variant(const void *floats, size_t count) { RETURN_POOL(real, floats, count); }

/* Spares Godot, which complains aloud, the bytes of a code page. */
static bool has_utf8_shape(qkc_view bytes) {
    int to_come = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.data[i];
        if (((byte & 0xC0) == 0x80) != (to_come > 0)) return false;
        to_come = to_come ? to_come - 1 : (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
    }
    return to_come == 0;
}

godot_variant text_variant(qkc_view bytes) {
    godot_variant variant;
    godot_string string;
    if (bytes.length > INT32_MAX || !has_utf8_shape(bytes)) return bytes_variant(bytes);
    api->godot_string_new(&string);
    api->godot_string_parse_utf8_with_len(&string, bytes.data, (godot_int)bytes.length);
    api->godot_variant_new_string(&variant, &string);
    api->godot_string_destroy(&string);

    qkc_view again = bytes_of(&variant);
    bool is_same = again.data && again.length == bytes.length && !memcmp(again.data, BYTES(bytes));
    free((void *)again.data);
    if (is_same) return variant;
    api->godot_variant_destroy(&variant);
    return bytes_variant(bytes);
}

static qkc_view copy_of(const void *data, godot_int length) {
    char *copy = calloc((size_t)length + 1, 1);
    if (copy && length) memcpy(copy, data, (size_t)length);
    return (qkc_view){copy, (size_t)length};
}

qkc_view bytes_of(const godot_variant *variant) {
    qkc_view copy = {NULL, 0};
    if (api->godot_variant_get_type(variant) == GODOT_VARIANT_TYPE_STRING) {
        godot_string string = api->godot_variant_as_string(variant);
        godot_char_string utf8 = api->godot_string_utf8(&string);
        copy = copy_of(api->godot_char_string_get_data(&utf8), api->godot_char_string_length(&utf8));
        api->godot_char_string_destroy(&utf8);
        api->godot_string_destroy(&string);
    } else if (api->godot_variant_get_type(variant) == GODOT_VARIANT_TYPE_POOL_BYTE_ARRAY) {
        godot_pool_byte_array array = api->godot_variant_as_pool_byte_array(variant);
        godot_pool_byte_array_read_access *access = api->godot_pool_byte_array_read(&array);
        copy = copy_of(api->godot_pool_byte_array_read_access_ptr(access),
                       api->godot_pool_byte_array_size(&array));
        api->godot_pool_byte_array_read_access_destroy(access);
        api->godot_pool_byte_array_destroy(&array);
    }
    return copy;
}

godot_variant call_method(godot_variant *target, const char *name, const godot_variant *argument) {
    godot_variant_call_error error;
    godot_string string = api->godot_string_chars_to_utf8(name);
    godot_variant result = api->godot_variant_call(target, &string, &argument, !!argument, &error);
    api->godot_string_destroy(&string);
    return result;
}
