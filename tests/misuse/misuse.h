/* What the programs here share. They run in a folder that has the samples. */
#define _POSIX_C_SOURCE 200809L
#include <string.h>
#include <unistd.h>

#include "example.h"

#include "../hosts/expect.h"

#define MAP "maps/start.qkm"
#define WORLD MAP "/worldspawn:b"

/* The object at `path` of the sample PAK, which it keeps open. */
static inline qkc_object *in_sample(const char *path) {
    qkc_context *context;
    qkc_archive *archive;
    qkc_object *root, *found;
    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_archive_open(context, "pak0.pak", NULL, &archive, &error));
    CHECK(qkc_archive_root(archive, &root, &error));
    CHECK(qkc_object_find(root, QKC_STR(path), &found, &error));
    qkc_context_free(context);
    qkc_archive_free(archive);
    qkc_object_free(root);
    return found;
}

static inline int is(qkc_view bytes, const char *expected) {
    return bytes.length == strlen(expected) && memcmp(bytes.data, expected, bytes.length) == 0;
}
