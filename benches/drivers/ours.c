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
static qkc_protocol *protocol;
static qkc_splitter *splitter;
static qkc_bytes *framed;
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

static void mount(const char *folder) {
    qkc_report *failures;
    OK(qkc_search_new(context, &search, NULL));
    OK(qkc_search_mount_archives_in(search, folder, QKC_STR(""), 0, &failures, NULL));
    qkc_report_free(failures);
}

static void mount_with_names(char **arguments) {
    mount(arguments[0]);
    read_names(arguments[1]);
}

static void mount_and_list(char **arguments) {
    qkc_report *listed;
    mount(arguments[0]);
    OK(qkc_search_list(search, QKC_STR("Object"), 0, &listed, NULL));
    qkc_report_free(listed);
    qkc_search_free(search);
}

static void read_all(char **arguments) {
    (void)arguments;
    for (size_t i = 0; i < name_count; i++) read_entry(names[i]);
}

static void open_some(char **arguments) {
    open_archive(arguments[0]);
    read_all(arguments);
    close_archive();
}

static void stream(char **arguments) {
    qkc_object *entry;
    qkc_stream *reader;
    size_t length = 1;
    open_archive(arguments[0]);
    OK(qkc_object_entry(root, QKC_STR(arguments[1]), &entry, NULL));
    OK(qkc_object_open_stream(entry, &reader, NULL));
    while (length > 0) OK(qkc_stream_read(reader, contents, 64 << 10, &length, NULL));
    qkc_stream_free(reader);
    qkc_object_free(entry);
    close_archive();
}

static void list(char **arguments) {
    qkc_objects *entries;
    qkc_object *entry;
    size_t length;
    open_archive(arguments[0]);
    OK(qkc_object_entries(root, &entries, NULL));
    for (size_t i = 0; qkc_objects_get(entries, i, &entry, NULL) == QKC_OK; i++) {
        OK(qkc_object_entry_path(entry, contents, sizeof contents, &length, NULL));
        qkc_object_free(entry);
    }
    qkc_objects_free(entries);
    close_archive();
}

/* Values of changing length, so that all that follows them has to shift. */
static const char *next_value(void) {
    static unsigned turn;
    return &"a value of changing length"[turn++ % 20];
}

static void edit_some(char **arguments) {
    const char *value = next_value();
    open_archive(arguments[0]);
    for (size_t i = 0; i < name_count; i++) OK(qkc_object_put(root, QKC_STR(names[i]), QKC_STR(value), NULL, NULL));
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

static void load_last_types(char **arguments) {
    while (arguments[1]) arguments++;
    if (strstr(arguments[0], ".json")) OK(qkc_context_load_types(context, arguments[0], NULL));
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

static int32_t QKC_CALL drop_bytes(void *user, const void *data, size_t length) {
    (void)user, (void)data, (void)length;
    return 0;
}

static void write_away(uint32_t format) {
    const qkc_save_options options = {.size = sizeof options, .format = format};
    OK(qkc_archive_write(archive, drop_bytes, NULL, &options, NULL));
    close_archive();
}

static void retexture(const qkc_object *object) {
    qkc_object *child;
    qkc_view name;
    OK(qkc_object_name(object, &name, NULL));
    if (name.length == 4 && memcmp(name.data, "up:f", 4) == 0) {
        OK(qkc_object_set(object, QKC_STR("tex"), QKC_STR("sky"), NULL));
    }
    for (size_t i = 0; qkc_object_child(object, i, &child, NULL) == QKC_OK; i++) {
        retexture(child);
        qkc_object_free(child);
    }
}

static void retexture_and_write(char **arguments) {
    open_archive(arguments[0]);
    retexture(root);
    write_away(QKC_FORMAT_NONE);
}

static void build(char **arguments) {
    qkc_object *light;
    OK(qkc_archive_new(context, QKC_FORMAT_QUARK_BINARY, &archive, NULL));
    OK(qkc_archive_root(archive, &root, NULL));
    for (int i = 0, count = atoi(arguments[0]); i < count; i++) {
        OK(qkc_object_create_child(root, QKC_LAST, QKC_STR("light:e"), QKC_KIND_OBJECT, &light, NULL));
        OK(qkc_object_set_int(light, QKC_STR("light"), i, NULL));
        qkc_object_free(light);
    }
    write_away(QKC_FORMAT_NONE);
}

static void convert(char **arguments) {
    open_archive(arguments[0]);
    write_away((uint32_t)atoi(arguments[1]));
}

static void dump(char **arguments) {
    qkc_bytes *json;
    open_archive(arguments[0]);
    OK(qkc_object_to_json(root, NULL, &json, NULL));
    qkc_bytes_free(json);
    close_archive();
}

static void from_json(char **arguments) {
    blob = read_whole(arguments[0], &blob_length);
    OK(qkc_archive_from_json(context, blob, blob_length, &archive, NULL));
    free(blob);
    write_away(QKC_FORMAT_NONE);
}

static void resolve(char **arguments) {
    qkc_archive *effective;
    open_archive(arguments[0]);
    OK(qkc_object_effective(root, NULL, &effective, NULL));
    qkc_archive_free(effective);
    close_archive();
}

static void write_message(char **arguments) {
    const qkc_value id = {.kind = QKC_VALUE_UINT, .integer = (int64_t)1 << 60};
    const qkc_value text = {.kind = QKC_VALUE_BYTES, .data = arguments[1], .length = strlen(arguments[1])};
    qkc_message *message;
    OK(qkc_protocol_new_message(protocol, QKC_STR("MSG_EMOTE"), -1, &message, NULL));
    OK(qkc_message_set(message, QKC_STR("GlobalID"), &id, NULL));
    OK(qkc_message_set(message, QKC_STR("Text"), &text, NULL));
    qkc_bytes_free(framed);
    OK(qkc_message_to_frame(message, &framed, NULL));
    qkc_message_free(message);
}

static void load_protocol(char **arguments) {
    OK(qkc_protocol_new(&protocol, NULL));
    OK(qkc_protocol_load(protocol, arguments[0], NULL));
    OK(qkc_splitter_new(&splitter, NULL));
    write_message(arguments);
}

static void read_message(char **arguments) {
    qkc_view bytes;
    qkc_frame frame;
    qkc_message *message;
    qkc_value text;
    (void)arguments;
    OK(qkc_bytes_view(framed, &bytes, NULL));
    OK(qkc_splitter_feed(splitter, bytes.data, bytes.length, NULL));
    OK(qkc_splitter_next(splitter, &frame, NULL));
    OK(qkc_protocol_parse(protocol, &frame, &message, NULL));
    OK(qkc_message_get(message, QKC_STR("Text"), &text, NULL));
    qkc_message_free(message);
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
    OK(qkc_object_find_by_specific(root, QKC_STR(arguments[1]), arguments[2], NULL, &matches, NULL));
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
        {"open-some", only_names, open_some},
        {"mount", NULL, mount_and_list},
        {"search", mount_with_names, read_all},
        {"stream", NULL, stream},
        {"list", NULL, list},
        {"edit-some", only_names, edit_some},
        {"edit-entry", one_name, edit_some},
        {"edit-specific", NULL, edit_specific},
        {"edit-property", load_last_types, edit_specific},
        {"walk", NULL, load_and_walk},
        {"retexture", NULL, retexture_and_write},
        {"build", NULL, build},
        {"convert", NULL, convert},
        {"dump", NULL, dump},
        {"from-json", NULL, from_json},
        {"resolve", NULL, resolve},
        {"write-message", load_protocol, write_message},
        {"read-message", load_protocol, read_message},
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
