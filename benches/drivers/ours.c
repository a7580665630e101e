/* The benchmark's jobs, done through qkcore's C interface. */
#include "driver.h"

#include "qkcore.h"

#define OK(call) MUST((call) == QKC_OK)

static qkc_context *context;
static qkc_archive *archive;
static qkc_object *root;
static qkc_search *search;
static qkc_game *game;
static qkc_buffer *buffer;
static qkc_wire wire = {sizeof(qkc_wire), QKC_MODE_CORE, 0, 0, 0};
static char *blob;
static size_t blob_length;
static volatile size_t seen;

static void open_archive(const char *path) {
    OK(qkc_archive_open(context, path, NULL, &archive, NULL));
    OK(qkc_archive_root(archive, &root, NULL));
}

static void close_archive(void) {
    qkc_object_free(root);
    qkc_archive_free(archive);
}

static void read_entry(const char *name) {
    qkc_object *entry;
    size_t length;
    if (search) {
        OK(qkc_search_open(search, QKC_STR(name), 0, &entry, NULL, NULL));
    } else {
        OK(qkc_object_entry(root, QKC_STR(name), &entry, NULL));
    }
    OK(qkc_object_read_content(entry, contents, sizeof contents, &length, NULL));
    qkc_object_free(entry);
}

static void open_one(char **arguments) {
    open_archive(arguments[0]);
    read_entry(arguments[1]);
    close_archive();
}

static void open_with_names(char **arguments) {
    open_archive(arguments[0]);
    read_names(arguments[1]);
}

static void mount_all(char **arguments) {
    qkc_report *failures;
    OK(qkc_search_new(context, &search, NULL));
    OK(qkc_search_mount_archives_in(search, arguments[0], QKC_STR(""), 0, &failures, NULL));
    read_names(arguments[1]);
}

static void read_all(char **arguments) {
    (void)arguments;
    for (size_t i = 0; i < name_count; i++) read_entry(names[i]);
}

/* Values of changing length, so that all that follows them has to shift. */
static const char *next_value(void) {
    static unsigned turn;
    return &"a value of changing length"[turn++ % 20];
}

static void edit_entry(char **arguments) {
    open_archive(arguments[0]);
    OK(qkc_object_put(root, QKC_STR(arguments[1]), QKC_STR(next_value()), NULL, NULL));
    OK(qkc_archive_save(archive, NULL, NULL));
    close_archive();
}

static void edit_specific(char **arguments) {
    qkc_object *object;
    open_archive(arguments[0]);
    OK(qkc_object_find(root, QKC_STR(arguments[1]), &object, NULL));
    OK(qkc_object_set(object, QKC_STR(arguments[2]), QKC_STR(next_value()), NULL));
    OK(qkc_archive_save(archive, NULL, NULL));
    qkc_object_free(object);
    close_archive();
}

static void load_edit_types(char **arguments) {
    OK(qkc_context_load_types(context, arguments[3], NULL));
}

static size_t walk(const qkc_object *object) {
    qkc_specifics *specifics;
    qkc_object *child;
    qkc_view name;
    qkc_value value;
    OK(qkc_object_name(object, &name, NULL));
    OK(qkc_object_specifics(object, &specifics, NULL));
    size_t bytes = name.length;
    for (size_t i = 0; qkc_specifics_get(specifics, i, &name, &value, NULL) == QKC_OK; i++) {
        bytes += name.length + value.length;
    }
    qkc_specifics_free(specifics);
    for (size_t i = 0; qkc_object_child(object, i, &child, NULL) == QKC_OK; i++) {
        bytes += walk(child);
        qkc_object_free(child);
    }
    return bytes;
}

static void load_and_walk(char **arguments) {
    open_archive(arguments[0]);
    OK(qkc_object_load_all(root, NULL));
    seen = walk(root);
    close_archive();
}

static void load_types(char **arguments) {
    qkc_context *own;
    OK(qkc_context_new(&own, NULL));
    OK(qkc_context_load_types(own, arguments[0], NULL));
    qkc_context_free(own);
}

static void start_game(char **arguments) {
    OK(qkc_context_load_types(context, arguments[0], NULL));
    OK(qkc_game_new(context, &game, NULL));
    OK(qkc_buffer_new(&buffer, NULL));
}

static void load_blob(char **arguments) {
    start_game(arguments);
    blob = read_whole(arguments[1], &blob_length);
    wire.mode = strcmp(arguments[2], "shallow") == 0 ? QKC_MODE_SHALLOW : QKC_MODE_DEEP;
    wire.mask = 24;
    OK(qkc_game_decode(game, blob, blob_length, &wire, &root, NULL));
}

static void decode(char **arguments) {
    qkc_object *object;
    (void)arguments;
    OK(qkc_game_decode(game, blob, blob_length, &wire, &object, NULL));
    qkc_object_free(object);
}

static void encode(char **arguments) {
    (void)arguments;
    OK(qkc_buffer_encode(buffer, root, &wire, NULL));
}

static void open_install(char **arguments) {
    if (!game) start_game(arguments);
    OK(qkc_game_load_tables(game, arguments[2], NULL));
    OK(qkc_game_open_install(game, arguments[1], NULL));
}

static void spawn(char **arguments) {
    qkc_object *object;
    (void)arguments;
    OK(qkc_game_spawn(game, 1, NULL, &object, NULL));
    OK(qkc_buffer_encode(buffer, object, &wire, NULL));
    qkc_object_free(object);
}

static void first_spawn(char **arguments) {
    open_install(arguments);
    spawn(arguments);
    qkc_game_free(game);
    OK(qkc_game_new(context, &game, NULL));
}

static void load_last_types(char **arguments) {
    OK(qkc_context_load_types(context, arguments[2], NULL));
}

static void count_rows(qkc_report *report) {
    size_t rows;
    OK(qkc_report_count(report, &rows, NULL));
    seen = rows;
    qkc_report_free(report);
    close_archive();
}

static void extract_with(char **arguments, uint32_t flags) {
    qkc_bulk_options options = {sizeof options, NULL, NULL, flags, 0, 0, 0};
    qkc_report *failures;
    open_archive(arguments[0]);
    OK(qkc_object_extract(root, arguments[1], NULL, 0, &options, &failures, NULL));
    count_rows(failures);
    MUST(seen == 0);
}

static void extract(char **arguments) {
    extract_with(arguments, 0);
}

static void extract_json(char **arguments) {
    extract_with(arguments, QKC_BULK_JSON);
}

static void pack(char **arguments) {
    OK(qkc_archive_pack(context, arguments[0], NULL, QKC_FORMAT_KIWAD, &archive, NULL));
    OK(qkc_archive_export(archive, arguments[1], NULL, NULL));
    qkc_archive_free(archive);
}

static void check(char **arguments) {
    qkc_report *problems;
    open_archive(arguments[0]);
    OK(qkc_object_check(root, NULL, &problems, NULL));
    count_rows(problems);
}

static void find(char **arguments) {
    qkc_report *matches;
    open_archive(arguments[0]);
    OK(qkc_object_find_by_specific(root, QKC_STR("m_behaviorName"), arguments[1], NULL, &matches, NULL));
    count_rows(matches);
}

static void diff(char **arguments) {
    qkc_report *differences;
    open_archive(arguments[0]);
    qkc_object *first = root;
    qkc_archive_free(archive);
    open_archive(arguments[1]);
    OK(qkc_object_diff(first, root, NULL, &differences, NULL));
    qkc_object_free(first);
    count_rows(differences);
}

int main(int argc, char **argv) {
    static const job jobs[] = {
        {"open-one", NULL, open_one},
        {"read-all", open_with_names, read_all},
        {"search", mount_all, read_all},
        {"edit-entry", NULL, edit_entry},
        {"edit-specific", NULL, edit_specific},
        {"edit-property", load_edit_types, edit_specific},
        {"walk", NULL, load_and_walk},
        {"load-types", NULL, load_types},
        {"decode", load_blob, decode},
        {"encode", load_blob, encode},
        {"spawn", open_install, spawn},
        {"first-spawn", start_game, first_spawn},
        {"extract", NULL, extract},
        {"extract-json", load_last_types, extract_json},
        {"pack", NULL, pack},
        {"check", NULL, check},
        {"find", load_last_types, find},
        {"diff", NULL, diff},
        {NULL, NULL, NULL},
    };
    OK(qkc_context_new(&context, NULL));
    return drive(jobs, argc, argv);
}
