/* Builds a map from nothing, a cube with a light in it, and saves it as QuArK text. */
#include "example.h"

static qkc_object *add(const qkc_object *parent, const char *name) {
    qkc_object *child;
    CHECK(qkc_object_create_child(parent, QKC_LAST, QKC_STR(name), QKC_KIND_OBJECT, &child, &error));
    return child;
}

static void add_cube(const qkc_object *world) {
    static const struct {
        const char *name;
        float points[9];
    } faces[] = {
        {"east:f", {64, 0, 0, 64, 128, 0, 64, 0, 128}},
        {"west:f", {-64, 0, 0, -64, -128, 0, -64, 0, 128}},
        {"north:f", {0, 64, 0, -128, 64, 0, 0, 64, 128}},
        {"south:f", {0, -64, 0, 128, -64, 0, 0, -64, 128}},
        {"up:f", {0, 0, 64, 128, 0, 64, 0, 128, 64}},
        {"down:f", {0, 0, -64, 128, 0, -64, 0, -128, -64}},
    };
    qkc_object *cube = add(world, "cube:p");
    size_t i;
    for (i = 0; i < sizeof faces / sizeof *faces; i++) {
        qkc_object *face = add(cube, faces[i].name);
        CHECK(qkc_object_set_floats(face, QKC_STR("v"), faces[i].points, 9, &error));
        CHECK(qkc_object_set(face, QKC_STR("tex"), QKC_STR("gothic_a1"), &error));
        qkc_object_free(face);
    }
    qkc_object_free(cube);
}

int main(int argc, char **argv) {
    qkc_context *context;
    qkc_archive *map;
    qkc_object *root, *world, *light;
    NEED_ARGUMENTS(1, "NEW.qkm");

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_archive_new(context, QKC_FORMAT_QUARK_TEXT, &map, &error));
    CHECK(qkc_archive_root(map, &root, &error));
    CHECK(qkc_object_add_pair(root, QKC_STR("Root=worldspawn:b"), &error));
    world = add(root, "worldspawn:b");
    add_cube(world);
    light = add(world, "light:e");
    CHECK(qkc_object_set(light, QKC_STR("origin"), QKC_STR("0 0 96"), &error));
    CHECK(qkc_object_set_int(light, QKC_STR("light"), 300, &error));

    CHECK(qkc_archive_save_as(map, argv[1], NULL, &error));
    printf("wrote %lu bytes; interning saved %lu\n", counter(map, QKC_COUNTER_BYTES_REWRITTEN),
           counter(map, QKC_COUNTER_BYTES_INTERNED));

    qkc_object_free(light);
    qkc_object_free(world);
    qkc_object_free(root);
    qkc_archive_free(map);
    qkc_context_free(context);
    return 0;
}
