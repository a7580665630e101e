/* Frees six related handles in every order, after a removal and a save. Those that are left must
 * work, and their views must hold. */
#include "misuse.h"

enum { ARCHIVE, ROOT, WORLDSPAWN, SPECIFICS, BYTES, STREAM, COUNT };

static void *held[COUNT];
static qkc_view name, key, contents;

static void make(void) {
    qkc_object *root = in_sample(""), *other = in_sample(""), *world, *map, *file;
    qkc_archive *archive;
    qkc_value value;
    CHECK(qkc_object_archive(root, &archive, &error));
    CHECK(qkc_object_find(root, QKC_STR(MAP), &map, &error));
    CHECK(qkc_object_find(root, QKC_STR(WORLD), &world, &error));
    CHECK(qkc_object_find(root, QKC_STR("default.cfg"), &file, &error));
    held[ARCHIVE] = archive, held[ROOT] = root, held[WORLDSPAWN] = world;
    CHECK(qkc_object_specifics(world, (qkc_specifics **)&held[SPECIFICS], &error));
    CHECK(qkc_object_content(file, (qkc_bytes **)&held[BYTES], &error));
    CHECK(qkc_object_open_stream(file, (qkc_stream **)&held[STREAM], &error));
    CHECK(qkc_object_name(world, &name, &error));
    CHECK(qkc_specifics_get(held[SPECIFICS], 0, &key, &value, &error));
    CHECK(qkc_bytes_view(held[BYTES], &contents, &error));

    EXPECT(qkc_object_insert(world, 0, map, NULL) == QKC_MISUSE);
    EXPECT(qkc_object_insert(other, 0, file, NULL) == QKC_MISUSE);
    CHECK(qkc_object_rename(world, QKC_STR("renamed"), &error));
    CHECK(qkc_object_remove_specific(world, 0, &error));
    CHECK(qkc_object_remove(world, NULL, &error));
    CHECK(qkc_object_remove(map, NULL, &error));
    CHECK(qkc_archive_save_as(archive, "saved.pak", NULL, &error));
    qkc_object_free(other), qkc_object_free(map), qkc_object_free(file);
}

static void use_what_is_left(void) {
    size_t count;
    uint32_t format;
    char start[4];
    if (held[ARCHIVE]) EXPECT(qkc_archive_format(held[ARCHIVE], &format, NULL) == QKC_OK);
    if (held[ROOT]) EXPECT(qkc_object_load_all(held[ROOT], NULL) == QKC_OK);
    if (held[SPECIFICS]) EXPECT(is(key, "message"));
    if (held[BYTES]) EXPECT(is(contents, "echo The Cellar\n"));
    if (held[WORLDSPAWN]) {
        CHECK(qkc_object_child_count(held[WORLDSPAWN], &count, &error));
        EXPECT(count == 3 && is(name, "worldspawn:b"));
    }
    if (held[STREAM]) {
        CHECK(qkc_stream_seek(held[STREAM], 0, &error));
        CHECK(qkc_stream_read(held[STREAM], start, sizeof start, &count, &error));
        EXPECT(memcmp(start, "echo", 4) == 0);
    }
}

static void release(int which) {
    switch (which) {
    case ARCHIVE: qkc_archive_free(held[which]); break;
    case SPECIFICS: qkc_specifics_free(held[which]); break;
    case BYTES: qkc_bytes_free(held[which]); break;
    case STREAM: qkc_stream_free(held[which]); break;
    default: qkc_object_free(held[which]);
    }
    held[which] = NULL;
}

int main(void) {
    int order;
    for (order = 0; order < 720; order++) {
        int left[COUNT] = {0, 1, 2, 3, 4, 5}, digits = order;
        make();
        for (int count = COUNT; count > 0; digits /= count--) {
            release(left[digits % count]);
            left[digits % count] = left[count - 1];
            use_what_is_left();
        }
    }
    printf("%d orders\n", order);
    return 0;
}
