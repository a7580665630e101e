/* Counts the entries of pak0.pak. */
#include <stdio.h>

#include <qkcore.h>

int main(void) {
    qkc_context *context = NULL;
    qkc_archive *pak = NULL;
    qkc_object *root = NULL;
    qkc_objects *entries = NULL;
    qkc_error *error = NULL;
    size_t count = 0;
    int failed = qkc_context_new(&context, &error) ||
                 qkc_archive_open(context, "pak0.pak", NULL, &pak, &error) ||
                 qkc_archive_root(pak, &root, &error) ||
                 qkc_object_entries(root, &entries, &error) ||
                 qkc_objects_count(entries, &count, &error);
    if (failed) {
        fprintf(stderr, "%s\n", qkc_error_message(error));
    } else {
        printf("%lu entries\n", (unsigned long)count);
    }
    qkc_error_free(error);
    qkc_objects_free(entries);
    qkc_object_free(root);
    qkc_archive_free(pak);
    qkc_context_free(context);
    return failed;
}
