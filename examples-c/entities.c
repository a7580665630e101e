/* Lists a map's point entities with their origins. */
#include "example.h"

int main(int argc, char **argv) {
    qkc_context *context;
    qkc_archive *archive;
    qkc_object *root, *entity;
    qkc_objects *entities;
    qkc_class point_entity;
    size_t i;
    NEED_ARGUMENTS(1, "FILE");

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_archive_open(context, argv[1], NULL, &archive, &error));
    CHECK(qkc_archive_root(archive, &root, &error));
    CHECK(qkc_context_class_of(context, QKC_STR(":e"), &point_entity, &error));
    CHECK(qkc_object_find_by_class(root, point_entity.id, &entities, &error));

    for (i = 0; qkc_objects_get(entities, i, &entity, NULL) == QKC_OK; i++) {
        qkc_view name;
        float origin[3];
        size_t count;
        CHECK(qkc_object_name(entity, &name, &error));
        /* It does not matter whether the origin is text or a float array. */
        if (qkc_object_get_floats(entity, QKC_STR("origin"), origin, 3, &count, NULL) == QKC_OK &&
            count == 3) {
            printf("%.*s at %g %g %g\n", VIEW(name), origin[0], origin[1], origin[2]);
        } else {
            printf("%.*s has no origin\n", VIEW(name));
        }
        qkc_object_free(entity);
    }

    qkc_objects_free(entities);
    qkc_object_free(root);
    qkc_archive_free(archive);
    qkc_context_free(context);
    return 0;
}
