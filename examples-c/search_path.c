/* Loads a file as an engine would: from a folder and all archives in it, through a stream. */
#include "example.h"

int main(int argc, char **argv) {
    qkc_context *context;
    qkc_search *search;
    qkc_report *failures;
    qkc_row failure;
    qkc_object *file;
    qkc_stream *stream;
    char chunk[4096];
    size_t i, length;
    NEED_ARGUMENTS(2, "FOLDER PATH");

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_search_new(context, &search, &error));
    CHECK(qkc_search_mount(search, argv[1], QKC_STR(""), 0, NULL, &error));
    CHECK(qkc_search_mount_archives_in(search, argv[1], QKC_STR(""), 0, &failures, &error));
    for (i = 0; qkc_report_row(failures, i, &failure, NULL) == QKC_OK; i++) {
        fprintf(stderr, "not mounted: %.*s\n", VIEW(failure.value));
    }

    CHECK(qkc_search_open(search, QKC_STR(argv[2]), QKC_SEARCH_IGNORE_CASE, &file, NULL, &error));
    CHECK(qkc_object_open_stream(file, &stream, &error));
    do {
        CHECK(qkc_stream_read(stream, chunk, sizeof chunk, &length, &error));
        fwrite(chunk, 1, length, stdout);
    } while (length > 0);

    qkc_stream_free(stream);
    qkc_object_free(file);
    qkc_report_free(failures);
    qkc_search_free(search);
    qkc_context_free(context);
    return 0;
}
