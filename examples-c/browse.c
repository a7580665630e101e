/* Prints a file's tree to some depth. Nothing below that is read. */
#include "example.h"

static void browse(const qkc_object *object, int depth, int deepest) {
    size_t count, i;
    CHECK(qkc_object_child_count(object, &count, &error));
    for (i = 0; i < count; i++) {
        qkc_object *child;
        qkc_view name;
        qkc_class type;
        CHECK(qkc_object_child(object, i, &child, &error));
        CHECK(qkc_object_name(child, &name, &error));
        CHECK(qkc_object_class(child, &type, &error));
        printf("%*s%.*s (%.*s)\n", 2 * (depth - 1), "", VIEW(name), VIEW(type.description));
        if (depth < deepest) browse(child, depth + 1, deepest);
        qkc_object_free(child);
    }
}

int main(int argc, char **argv) {
    qkc_context *context;
    qkc_archive *archive;
    qkc_object *root;
    NEED_ARGUMENTS(2, "FILE DEPTH");

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_archive_open(context, argv[1], NULL, &archive, &error));
    CHECK(qkc_archive_root(archive, &root, &error));
    browse(root, 1, atoi(argv[2]));
    printf("loaded %lu objects, read %lu bytes\n", counter(archive, QKC_COUNTER_OBJECTS_LOADED),
           counter(archive, QKC_COUNTER_BYTES_READ));

    qkc_object_free(root);
    qkc_archive_free(archive);
    qkc_context_free(context);
    return 0;
}
