/* Moves the player's start in a map inside a PAK, and saves by copying all the rest. */
#include "example.h"

int main(int argc, char **argv) {
    static const float origin[3] = {-512, 64, 24};
    qkc_context *context;
    qkc_archive *pak;
    qkc_object *root, *start;
    NEED_ARGUMENTS(1, "PAK");

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_archive_open(context, argv[1], NULL, &pak, &error));
    CHECK(qkc_archive_root(pak, &root, &error));
    CHECK(qkc_object_find(root, QKC_STR("maps/start.qkm/worldspawn:b/info_player_start:e"), &start,
                          &error));
    CHECK(qkc_object_set_floats(start, QKC_STR("origin"), origin, 3, &error));
    printf("loaded %lu objects, read %lu bytes\n", counter(pak, QKC_COUNTER_OBJECTS_LOADED),
           counter(pak, QKC_COUNTER_BYTES_READ));

    CHECK(qkc_archive_save(pak, NULL, &error));
    printf("copied %lu bytes, rewrote %lu\n", counter(pak, QKC_COUNTER_BYTES_COPIED),
           counter(pak, QKC_COUNTER_BYTES_REWRITTEN));

    qkc_object_free(start);
    qkc_object_free(root);
    qkc_archive_free(pak);
    qkc_context_free(context);
    return 0;
}
