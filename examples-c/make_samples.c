/* Makes the files that the other examples work on: a PAK, and the Root.wad of an invented game. */
#include "example.h"

static const char *sources, *target;

static const char *in(const char *folder, const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void put_file(const qkc_object *root, const char *path, const char *source) {
    qkc_object *entry;
    CHECK(qkc_object_make_entry(root, QKC_STR(path), &entry, &error));
    CHECK(qkc_object_set_content_from_file(entry, in(sources, source), &error));
    qkc_object_free(entry);
}

/* A megabyte that stands for a game's art and sound. */
static void put_noise(const qkc_object *root, const char *path) {
    static unsigned char noise[1000000];
    uint32_t state = 1;
    size_t i;
    for (i = 0; i < sizeof noise; i++) {
        state = state * 1664525u + 1013904223u;
        noise[i] = (unsigned char)(state >> 24);
    }
    CHECK(qkc_object_put(root, QKC_STR(path), noise, sizeof noise, NULL, &error));
}

static void put_object(const qkc_object *root, const char *path, const qkc_object *object) {
    static const qkc_wire file = {sizeof(qkc_wire), QKC_MODE_DEEP, 7, 0, QKC_WIRE_BIND};
    qkc_buffer *buffer;
    qkc_view bytes;
    CHECK(qkc_buffer_new(&buffer, &error));
    CHECK(qkc_buffer_encode(buffer, object, &file, &error));
    CHECK(qkc_buffer_view(buffer, &bytes, &error));
    CHECK(qkc_object_put(root, QKC_STR(path), bytes.data, bytes.length, NULL, &error));
    qkc_buffer_free(buffer);
}

/* Appends an instance to the list `property` of `owner`, and sets one of its properties. */
static qkc_object *append(const qkc_object *owner, const char *property, const char *class_name,
                          const char *name, const char *value) {
    qkc_object *list, *element;
    CHECK(qkc_object_property_child(owner, QKC_STR(property), &list, &error));
    CHECK(qkc_object_create_instance(list, QKC_LAST, QKC_STR(class_name), &element, &error));
    CHECK(qkc_object_set(element, QKC_STR(name), QKC_STR(value), &error));
    qkc_object_free(list);
    return element;
}

static void fill_pak(const qkc_context *context, const qkc_object *root) {
    (void)context;
    CHECK(qkc_object_put(root, QKC_STR("default.cfg"), QKC_STR("echo The Cellar\n"), NULL, &error));
    put_file(root, "maps/start.qkm", "start.qkm");
    put_noise(root, "sound/wind.wav");
}

static void fill_wad(const qkc_context *context, const qkc_object *root) {
    qkc_object *hat, *manifest, *location;
    CHECK(qkc_context_new_instance(context, QKC_STR("WizItemTemplate"), &hat, &error));
    CHECK(qkc_object_set_uint(hat, QKC_STR("m_templateID"), 100, &error));
    CHECK(qkc_object_set(hat, QKC_STR("m_objectName"), QKC_STR("Lantern Hat"), &error));
    CHECK(qkc_object_set(hat, QKC_STR("m_rarity"), QKC_STR("Rare"), &error));
    CHECK(qkc_object_set_double(hat, QKC_STR("m_baseCost"), 250, &error));
    qkc_object_free(append(hat, "m_behaviors", "BehaviorTemplate", "m_behaviorName", "RenderBehavior"));
    qkc_object_free(append(hat, "m_behaviors", "GlowBehaviorTemplate", "m_behaviorName", "GlowBehavior"));
    put_object(root, "ObjectData/Hat.xml", hat);

    CHECK(qkc_context_new_instance(context, QKC_STR("TemplateManifest"), &manifest, &error));
    location = append(manifest, "m_serializedTemplates", "TemplateLocation", "m_filename",
                      "ObjectData/Hat.xml");
    CHECK(qkc_object_set_uint(location, QKC_STR("m_id"), 100, &error));
    put_object(root, "TemplateManifest.xml", manifest);

    put_file(root, "GameMessages.xml", "GameMessages.xml");
    put_noise(root, "Sound/Theme.ogg");
    qkc_object_free(location);
    qkc_object_free(manifest);
    qkc_object_free(hat);
}

static void make(const qkc_context *context, const char *name, uint32_t format,
                 void (*fill)(const qkc_context *, const qkc_object *)) {
    qkc_archive *archive;
    qkc_object *root;
    CHECK(qkc_archive_new(context, format, &archive, &error));
    CHECK(qkc_archive_root(archive, &root, &error));
    fill(context, root);
    CHECK(qkc_archive_save_as(archive, in(target, name), NULL, &error));
    qkc_object_free(root);
    qkc_archive_free(archive);
}

int main(int argc, char **argv) {
    qkc_context *context;
    NEED_ARGUMENTS(2, "SAMPLE_FOLDER OUTPUT_FOLDER");
    sources = argv[1];
    target = argv[2];

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_context_load_types(context, in(sources, "types.json"), &error));
    make(context, "pak0.pak", QKC_FORMAT_PAK, fill_pak);
    make(context, "Root.wad", QKC_FORMAT_KIWAD, fill_wad);
    qkc_context_free(context);
    return 0;
}
