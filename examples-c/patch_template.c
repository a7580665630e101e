/* Changes one property of one template in Root.wad. Only that entry is written anew. */
#include "example.h"

int main(int argc, char **argv) {
    qkc_context *context;
    qkc_archive *wad;
    qkc_object *root, *hat;
    double cost;
    NEED_ARGUMENTS(2, "TYPES.json Root.wad");

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_context_load_types(context, argv[1], &error));
    CHECK(qkc_archive_open(context, argv[2], NULL, &wad, &error));
    CHECK(qkc_archive_root(wad, &root, &error));
    CHECK(qkc_object_entry(root, QKC_STR("ObjectData/Hat.xml"), &hat, &error));
    CHECK(qkc_object_get_double(hat, QKC_STR("m_baseCost"), &cost, &error));
    CHECK(qkc_object_set_double(hat, QKC_STR("m_baseCost"), cost / 2, &error));
    printf("the hat cost %g, and now costs %g\n", cost, cost / 2);
    printf("loaded %lu objects, read %lu bytes\n", counter(wad, QKC_COUNTER_OBJECTS_LOADED),
           counter(wad, QKC_COUNTER_BYTES_READ));

    CHECK(qkc_archive_save(wad, NULL, &error));
    printf("copied %lu bytes, rewrote %lu\n", counter(wad, QKC_COUNTER_BYTES_COPIED),
           counter(wad, QKC_COUNTER_BYTES_REWRITTEN));

    qkc_object_free(hat);
    qkc_object_free(root);
    qkc_archive_free(wad);
    qkc_context_free(context);
    return 0;
}
