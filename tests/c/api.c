/* Calls every export, and checks what it does. It runs in a folder that has the samples. */
#include <string.h>

#include "example.h"

#define EXPECT(condition)                                                   \
    do {                                                                    \
        if (!(condition)) {                                                 \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                        \
        }                                                                   \
    } while (0)

/* Handles that are freed at the end, oldest first, so that each outlives what it came from. */
static struct {
    void *handle;
    void (*free)(void *);
} held[256];
static size_t held_count;

static void *newest;

#define HOLDER(type)                                                     \
    static void free_##type(void *handle) { qkc_##type##_free(handle); } \
    static qkc_##type *hold_##type(void) {                               \
        held[held_count].free = free_##type;                             \
        return held[held_count++].handle = newest;                       \
    }
HOLDER(archive)
HOLDER(buffer)
HOLDER(bytes)
HOLDER(context)
HOLDER(game)
HOLDER(message)
HOLDER(object)
HOLDER(objects)
HOLDER(protocol)
HOLDER(report)
HOLDER(search)
HOLDER(specifics)
HOLDER(splitter)
HOLDER(stream)
HOLDER(types)

/* Calls a function whose last output is a new handle, and gives that handle. */
#define MAKE(type, function, ...) \
    (succeed(function(__VA_ARGS__, (qkc_##type **)&newest, &error), __LINE__), hold_##type())
#define NEW(type) (succeed(qkc_##type##_new((qkc_##type **)&newest, &error), __LINE__), hold_##type())

static qkc_context *context;
static char text[256];
static size_t length, number;
static uint32_t word;
static qkc_view view;
static qkc_value value;
static qkc_row row;

static void succeed(qkc_status status, int line) {
    if (status == QKC_OK) return;
    fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, line, qkc_status_name(status), qkc_error_message(error));
    exit(1);
}

static int is(qkc_view bytes, const char *expected) {
    return bytes.length == strlen(expected) && memcmp(bytes.data, expected, bytes.length) == 0;
}

static qkc_view view_of(const qkc_bytes *bytes) {
    CHECK(qkc_bytes_view(bytes, &view, &error));
    return view;
}

static int has(const qkc_object *object, const char *name, const char *expected) {
    CHECK(qkc_object_get(object, QKC_STR(name), text, sizeof text, &length, &error));
    return strcmp(text, expected) == 0;
}

static qkc_value bytes_value(uint32_t kind, const void *data, size_t size) {
    qkc_value made = {0};
    made.kind = kind, made.data = data, made.length = size;
    return made;
}

static qkc_object *root_of(const qkc_archive *archive) {
    return MAKE(object, qkc_archive_root, archive);
}

static qkc_object *open_root(const char *path) {
    return root_of(MAKE(archive, qkc_archive_open, context, path, NULL));
}

static qkc_object *at(const qkc_object *from, const char *path) {
    return MAKE(object, qkc_object_find, from, QKC_STR(path));
}

static size_t rows_of(const qkc_report *report, size_t index) {
    CHECK(qkc_report_count(report, &number, &error));
    EXPECT(qkc_report_row(report, index, &row, NULL) == (index < number ? QKC_OK : QKC_NOT_FOUND));
    return number;
}

static void errors(void) {
    qkc_open_options options = {sizeof options, 0, 0, "broken.qrk"};
    qkc_archive *archive = NULL;
    EXPECT(qkc_version() == QKC_VERSION && qkc_is_compatible(QKC_VERSION));
    EXPECT(qkc_archive_open_memory(context, QKC_STR("QQRKSRC1\n{ a = b }"), &options, &archive, &error) == QKC_CORRUPT);
    EXPECT(!archive && qkc_error_status(error) == QKC_CORRUPT && qkc_error_line(error) == 2 && qkc_error_offset(error) == -1);
    EXPECT(strncmp(qkc_error_message(error), "broken.qrk: line 2: ", 20) == 0);
    qkc_error_free(error);
    options.size = 0;
    EXPECT(qkc_archive_open(context, "pak0.pak", &options, &archive, NULL) == QKC_MISUSE);
    EXPECT(qkc_object_get(open_root("pak0.pak"), QKC_STR("none"), text, sizeof text, &length, &error) == QKC_NOT_FOUND && !error);
}

static void objects(void) {
    qkc_object *root = open_root("pak0.pak"), *map = MAKE(object, qkc_object_entry, root, QKC_STR("MAPS/start.qkm"));
    qkc_object *floor, *again, *lights, *clone;
    const qkc_object *copied[1];
    qkc_view old_name;
    qkc_class class, registered;
    uint64_t id, same_id;

    CHECK(qkc_object_state(map, &word, &error));
    EXPECT(word == 0);
    CHECK(qkc_object_load(map, &error));
    CHECK(qkc_object_unload(map, &error));
    CHECK(qkc_object_state(map, &word, &error));
    EXPECT(word == 0);
    CHECK(qkc_object_load_all(root, &error));
    CHECK(qkc_object_format(map, &word, &error));
    EXPECT(word == QKC_FORMAT_QUARK_TEXT);

    floor = at(map, "worldspawn:b/floor:p"), lights = at(map, "worldspawn:b/Lights:g");
    CHECK(qkc_object_rename(floor, QKC_STR("slab:mine"), &error));
    CHECK(qkc_object_name(floor, &old_name, &error));
    CHECK(qkc_context_register_class(context, QKC_STR(":mine"), QKC_STR("ours"), QKC_CLASS_CONTAINER, &registered, &error));
    CHECK(qkc_object_class(floor, &class, &error));
    EXPECT(class.id == registered.id && class.flags == QKC_CLASS_CONTAINER && is(class.description, "ours"));
    CHECK(qkc_object_rename(floor, QKC_STR("floor:p"), &error));
    EXPECT(is(old_name, "slab:mine"));

    CHECK(qkc_object_set_host_word(floor, 42, &error));
    CHECK(qkc_object_remove(floor, &number, &error));
    EXPECT(number == 2 && qkc_object_index(floor, &number, NULL) == QKC_NOT_FOUND);
    CHECK(qkc_object_insert(lights, 1, floor, &error));
    again = MAKE(object, qkc_object_retain, MAKE(object, qkc_object_child, MAKE(object, qkc_object_parent, floor), 1));
    CHECK(qkc_object_id(floor, &id, &error));
    CHECK(qkc_object_id(again, &same_id, &error));
    CHECK(qkc_object_host_word(again, &number, &error));
    CHECK(qkc_object_state(root, &word, &error));
    EXPECT(id == same_id && number == 42 && word == (QKC_STATE_LOADED | QKC_STATE_MODIFIED));
    EXPECT(qkc_object_path(floor, NULL, 0, &length, NULL) == QKC_BUFFER_TOO_SMALL && length == 44);
    CHECK(qkc_object_path(floor, text, sizeof text, &length, &error));
    EXPECT(strcmp(text, "maps/start.qkm/worldspawn:b/Lights:g/floor:p") == 0);

    copied[0] = clone = MAKE(object, qkc_object_clone, floor, lights, QKC_LAST);
    CHECK(qkc_object_kind(clone, &word, &error));
    view = view_of(MAKE(bytes, qkc_object_serialize, copied, 1, QKC_FORMAT_QUARK_BINARY));
    CHECK(qkc_objects_count(MAKE(objects, qkc_object_paste, map, 0, view.data, view.length), &number, &error));
    EXPECT(word == QKC_KIND_OBJECT && number == 1 && has(at(map, "floor:p/up:f"), "tex", "gothic_a1"));
}

static void specifics(void) {
    static const float floats[2] = {1.5f, -2};
    qkc_object *object = root_of(MAKE(archive, qkc_archive_new, context, QKC_FORMAT_QUARK_BINARY));
    qkc_value array = bytes_value(QKC_VALUE_FLOATS, floats, sizeof floats), zeros = bytes_value(QKC_VALUE_BYTES, "a\0b", 3);
    qkc_specifics *snapshot;
    int64_t whole;
    uint64_t unsigned_whole;
    int32_t packed;

    CHECK(qkc_object_add(object, QKC_STR("empty"), NULL, 0, &error));
    CHECK(qkc_object_set_value(object, QKC_STR("v"), &array, &error));
    CHECK(qkc_object_insert_specific(object, 0, QKC_STR("v"), &zeros, &error));
    CHECK(qkc_object_set_int(object, QKC_STR("n"), -7, &error));
    CHECK(qkc_object_set_packed(object, QKC_STR("color"), 0x123456, &error));
    snapshot = MAKE(specifics, qkc_object_specifics, object);
    CHECK(qkc_object_get_int(object, QKC_STR("N"), &whole, &error));
    CHECK(qkc_object_get_packed(object, QKC_STR("color"), &packed, &error));
    EXPECT(whole == -7 && packed == 0x123456 && qkc_object_get_uint(object, QKC_STR("n"), &unsigned_whole, NULL) == QKC_OUT_OF_RANGE);
    CHECK(qkc_object_get_value(object, QKC_STR("v"), text, sizeof text, &value, &error));
    EXPECT(value.kind == QKC_VALUE_BYTES && value.length == 3 && memcmp(value.data, "a\0b", 3) == 0);

    CHECK(qkc_object_replace_specific(object, 1, QKC_STR("full"), &zeros, &error));
    CHECK(qkc_object_remove_specific(object, 2, &error));
    CHECK(qkc_object_unset(object, QKC_STR("v"), &error));
    EXPECT(qkc_object_has(object, QKC_STR("v"), NULL) == QKC_NOT_FOUND && qkc_object_has(object, QKC_STR("full"), NULL) == QKC_OK);

    CHECK(qkc_specifics_find(snapshot, QKC_STR("V"), 1, &number, &error));
    CHECK(qkc_specifics_get(snapshot, number, &view, &value, &error));
    EXPECT(number == 2 && is(view, "v") && value.kind == QKC_VALUE_FLOATS && memcmp(value.data, floats, sizeof floats) == 0);
    CHECK(qkc_specifics_count(snapshot, &number, &error));
    EXPECT(number == 5);
}

typedef struct {
    char bytes[1024];
    size_t length;
    int released, reports;
} memory_file;

static int32_t read_memory(void *file, uint64_t offset, void *buffer, size_t size) {
    memcpy(buffer, ((memory_file *)file)->bytes + offset, size);
    return 0;
}

static int32_t write_memory(void *user, const void *data, size_t size) {
    memory_file *file = user;
    if (file->length + size > sizeof file->bytes) return 1;
    memcpy(file->bytes + file->length, data, size);
    file->length += size;
    return 0;
}

static void release_memory(void *file) {
    ((memory_file *)file)->released++;
}

static int32_t cancel(void *file, uint64_t done, uint64_t total) {
    return (((memory_file *)file)->reports += done <= total);
}

static memory_file written = {"from the host", 13, 0, 0}, zip_file;

static void entries(void) {
    qkc_archive *pak = MAKE(archive, qkc_archive_new, context, QKC_FORMAT_PAK), *zip;
    qkc_save_options as_zip = {sizeof as_zip, NULL, &zip_file, QKC_FORMAT_ZIP, 9, 1, 0};
    qkc_host_file host = {sizeof host, &written, read_memory, release_memory, 13};
    qkc_object *root = root_of(pak), *folder = MAKE(object, qkc_object_make_folder, root, QKC_STR("a/b")), *entry;
    qkc_stream *stream;
    uint64_t position, size;

    CHECK(qkc_object_set_content_from_host(MAKE(object, qkc_object_make_entry, folder, QKC_STR("c")), &host, &error));
    CHECK(qkc_object_set_content(MAKE(object, qkc_object_make_entry, root, QKC_STR("d")), QKC_STR("two"), &error));
    CHECK(qkc_archive_write(pak, write_memory, &zip_file, &as_zip, &error));
    EXPECT(view_of(MAKE(bytes, qkc_archive_to_bytes, pak, &as_zip)).length == zip_file.length);
    as_zip.progress = cancel;
    EXPECT(qkc_archive_export(pak, "cancelled.zip", &as_zip, NULL) == QKC_CANCELLED && zip_file.reports == 1);
    EXPECT(qkc_archive_write(MAKE(archive, qkc_archive_open, context, "pak0.pak", NULL), write_memory, &written, NULL, NULL) == QKC_IO);

    host.user = &zip_file, host.length = zip_file.length;
    zip = MAKE(archive, qkc_archive_open_host, context, &host, NULL);
    entry = MAKE(object, qkc_objects_get, MAKE(objects, qkc_object_entries, root_of(zip)), 0);
    CHECK(qkc_archive_format(MAKE(archive, qkc_object_archive, entry), &word, &error));
    CHECK(qkc_object_entry_path(entry, text, sizeof text, &length, &error));
    CHECK(qkc_object_content_size(entry, &size, &error));
    EXPECT(word == QKC_FORMAT_ZIP && strcmp(text, "a/b/c") == 0 && size == 13 && is(view_of(MAKE(bytes, qkc_object_content, entry)), "from the host"));
    EXPECT(qkc_object_read_content(entry, text, 12, &length, NULL) == QKC_BUFFER_TOO_SMALL && length == 13);

    stream = MAKE(stream, qkc_object_open_stream, entry);
    CHECK(qkc_stream_seek(stream, 9, &error));
    CHECK(qkc_stream_read(stream, text, sizeof text, &length, &error));
    CHECK(qkc_stream_tell(stream, &position, &size, &error));
    EXPECT(length == 4 && memcmp(text, "host", 4) == 0 && position == 13 && size == 13);

    CHECK(qkc_object_set_entry_field(entry, QKC_STR("comment"), QKC_STR("note"), &error));
    CHECK(qkc_specifics_get(MAKE(specifics, qkc_object_entry_fields, entry), 2, &view, &value, &error));
    CHECK(qkc_archive_save_as(zip, "host.zip", NULL, &error));
    CHECK(qkc_archive_is_stale(zip, &word, &error));
    EXPECT(is(view, "comment") && word == 0 && has(at(open_root("host.zip"), "a/b/c"), "comment", "note"));
}

static void types(void) {
    qkc_types *list = MAKE(types, qkc_context_types, context);
    qkc_context *other;
    qkc_property_class class;
    qkc_property property;
    size_t index;
    uint32_t hash;

    CHECK(qkc_string_id(QKC_STR("class WizItemTemplate"), &hash, &error));
    CHECK(qkc_types_find(list, QKC_STR("WizItemTemplate"), &index, &error));
    CHECK(qkc_types_find_hash(list, hash, &number, &error));
    CHECK(qkc_types_class(list, index, &class, &error));
    CHECK(qkc_types_base(list, index, 0, &view, &error));
    EXPECT(number == index && class.hash == hash && class.base_count == 3 && class.property_count == 7 && is(view, "GameObjectTemplate"));
    CHECK(qkc_types_property(list, index, 0, &property, &error));
    EXPECT(is(property.name, "m_behaviors") && property.kind == QKC_VALUE_OBJECT && property.is_list && property.flags == 7);
    CHECK(qkc_types_find_property(list, index, QKC_STR("m_rarity"), &property, &error));
    CHECK(qkc_property_hash(QKC_STR("enum Rarity"), QKC_STR("m_rarity"), &hash, &error));
    CHECK(qkc_types_option(list, index, 6, 2, &view, &word, &error));
    EXPECT(property.key == hash && property.option_count == 3 && is(view, "Epic") && word == 2);

    other = NEW(context);
    CHECK(qkc_context_share_types(other, list, &error));
    CHECK(qkc_context_add_types(other, QKC_STR("{\"class Extra\": {\"hash\": 5}}"), &error));
    CHECK(qkc_types_count(MAKE(types, qkc_context_types, other), &index, &error));
    CHECK(qkc_types_count(list, &number, &error));
    EXPECT(index == number + 1);
    CHECK(qkc_context_set_max_inflated(other, 10, &error));
    CHECK(qkc_context_set_max_unpacked(other, 1 << 20, &error));
    EXPECT(qkc_object_load(at(root_of(MAKE(archive, qkc_archive_open, other, "Root.wad", NULL)), "ObjectData/Hat.xml"), NULL) == QKC_LIMIT);
}

static void properties(void) {
    qkc_object *hat = at(open_root("Root.wad"), "ObjectData/Hat.xml"), *copy;
    qkc_value first = bytes_value(QKC_VALUE_BYTES, "first", 5), second = bytes_value(QKC_VALUE_BYTES, "second", 6), cost = {0};
    qkc_specifics *snapshot;
    qkc_wire wire;
    uint32_t key;

    CHECK(qkc_property_hash(QKC_STR("float"), QKC_STR("m_baseCost"), &key, &error));
    cost.kind = QKC_VALUE_INT, cost.integer = 3;
    CHECK(qkc_object_set_by_key(hat, key, &cost, &error));
    CHECK(qkc_object_get_by_key(hat, key, NULL, 0, &value, &error));
    EXPECT(value.kind == QKC_VALUE_FLOAT && value.single == 3 && qkc_object_set_int(hat, QKC_STR("m_templateID"), -1, NULL) == QKC_OUT_OF_RANGE);

    CHECK(qkc_object_insert_element(hat, QKC_STR("m_adjectiveList"), QKC_LAST, &first, &error));
    CHECK(qkc_object_insert_element(hat, QKC_STR("m_adjectiveList"), 0, &first, &error));
    CHECK(qkc_object_replace_element(hat, QKC_STR("m_adjectiveList"), 1, &second, &error));
    CHECK(qkc_object_remove_element(hat, QKC_STR("m_adjectiveList"), 0, &error));
    snapshot = MAKE(specifics, qkc_object_specifics, hat);
    CHECK(qkc_specifics_find(snapshot, QKC_STR("m_adjectiveList"), 0, &number, &error));
    CHECK(qkc_specifics_element(snapshot, number, 0, &value, &error));
    EXPECT(value.length == 6 && qkc_specifics_element(snapshot, number, 1, &value, NULL) == QKC_NOT_FOUND);

    view = view_of(MAKE(bytes, qkc_object_to_json, hat, NULL));
    copy = MAKE(object, qkc_object_from_json, context, view.data, view.length, NULL);
    CHECK(qkc_object_wire(copy, &wire, &error));
    CHECK(qkc_object_instance_class(copy, (qkc_types **)&newest, &word, &error));
    hold_types();
    CHECK(qkc_string_id(QKC_STR("class WizItemTemplate"), &key, &error));
    EXPECT(wire.options == QKC_WIRE_BIND && wire.flags == 7 && word == key && has(copy, "m_adjectiveList", "second"));
}

static const char *core_class(void *user, uint8_t core_id) {
    return core_id == 77 ? user : NULL;
}

static const char *behavior_class(void *user, const char *behavior) {
    return user && strcmp(behavior, "RenderBehavior") == 0 ? "" : NULL;
}

static void core_ids(void *user, const char *template_class, qkc_core_header *header) {
    if (user && header->template_id == 100 && strcmp(template_class, "class WizItemTemplate") == 0) header->core_id = 77;
}

static uint8_t spawned_core_id(const qkc_game *game) {
    qkc_core_header header;
    CHECK(qkc_object_core_header(MAKE(object, qkc_game_spawn, game, 100, NULL), &header, &error));
    return header.core_id;
}

static void core_objects(const char *tables) {
    static char client_object[] = "ClientObject";
    qkc_game *game = MAKE(game, qkc_game_new, context);
    qkc_game_hooks hooks = {sizeof hooks, client_object, core_class, behavior_class, core_ids, NULL};
    qkc_object *info = MAKE(object, qkc_context_new_instance, context, QKC_STR("CoreObjectInfo")), *object;
    qkc_search *search = MAKE(search, qkc_search_new, context);
    qkc_core_header header = {7, 2, 2};
    qkc_wire core = {sizeof core, QKC_MODE_CORE, 0, 0, QKC_WIRE_ENVELOPE};
    qkc_buffer *buffer;

    CHECK(qkc_search_mount(search, "Root.wad", NULL, 0, QKC_MOUNT_MAP, NULL, &error));
    CHECK(qkc_game_use_search(game, search, &error));
    CHECK(qkc_game_set_cache_limit(game, 1 << 20, &error));
    EXPECT(rows_of(MAKE(report, qkc_game_unmapped_behaviors, game, 100), 0) == 1 && is(row.name, "GlowBehavior"));
    CHECK(qkc_game_load_tables(game, tables, &error));
    CHECK(qkc_object_set(info, QKC_STR("m_location"), QKC_STR("1 2 3"), &error));
    object = MAKE(object, qkc_game_spawn, game, 100, info);
    EXPECT(has(object, "m_location", "1 2 3") && has(at(object, "m_inactiveBehaviors/1"), "m_isLit", "true"));
    EXPECT(has(MAKE(object, qkc_game_behavior_template, game, object, 1), "m_radius", "2.5"));

    CHECK(qkc_game_register_template(game, 101, QKC_STR("ObjectData/Hat.xml"), &error));
    CHECK(qkc_game_template_id(game, QKC_STR("ObjectData/Hat.xml"), &word, &error));
    CHECK(qkc_game_template_path(game, 100, text, sizeof text, &length, &error));
    EXPECT(word == 101 && strcmp(text, "ObjectData/Hat.xml") == 0 && has(MAKE(object, qkc_game_template, game, 101), "m_rarity", "Rare"));
    view = view_of(MAKE(bytes, qkc_game_manifest, game));
    EXPECT(has(at(MAKE(object, qkc_game_decode, game, view.data, view.length, NULL), "m_serializedTemplates/1"), "m_id", "101"));

    CHECK(qkc_game_set_template_class_ids(game, QKC_STR("WizItemTemplate"), 9, 9, &error));
    EXPECT(spawned_core_id(game) == 9);
    CHECK(qkc_game_set_template_ids(game, 100, 66, 2, &error));
    CHECK(qkc_game_set_core_class(game, 66, QKC_STR("ClientObject"), &error));
    EXPECT(spawned_core_id(game) == 66);
    CHECK(qkc_game_add_tables(game, QKC_STR("{\"template_ids\": {\"100\": [5, 2]}}"), &error));
    EXPECT(spawned_core_id(game) == 5);
    CHECK(qkc_game_set_hooks(game, &hooks, &error));
    EXPECT(spawned_core_id(game) == 77);

    object = MAKE(object, qkc_game_new_core_object, game, &header);
    CHECK(qkc_object_kind(MAKE(object, qkc_game_add_behavior, game, object, QKC_STR("RenderBehavior")), &word, &error));
    header.template_id = 8;
    CHECK(qkc_object_set_core_header(object, &header, &error));
    buffer = NEW(buffer);
    CHECK(qkc_buffer_encode(buffer, object, &core, &error));
    CHECK(qkc_buffer_view(buffer, &view, &error));
    memcpy(text, view.data, view.length);
    CHECK(qkc_buffer_assign(buffer, text, view.length, &core, &error));
    CHECK(qkc_buffer_header(buffer, &header, &error));
    EXPECT(word == QKC_KIND_NULL && header.template_id == 8 && header.core_id == 2);
}

static void messages(const char *definitions) {
    qkc_frame frame = {{"alive", 5}, 1, 3, 0, 0};
    qkc_value hello = bytes_value(QKC_VALUE_BYTES, "hi", 2);
    qkc_protocol *protocol;
    qkc_splitter *splitter;
    qkc_message *message;
    qkc_message_type type;
    qkc_property field;

    protocol = NEW(protocol);
    CHECK(qkc_protocol_load(protocol, definitions, &error));
    CHECK(qkc_protocol_add_xml(protocol, QKC_STR("<M><_ProtocolInfo><RECORD><ServiceID>1</ServiceID></RECORD></_ProtocolInfo><PING/></M>"), &error));
    CHECK(qkc_protocol_message_type(protocol, 0, &type, &error));
    EXPECT(is(type.name, "PING") && type.service == 1 && type.number == 1 && type.field_count == 0);

    message = MAKE(message, qkc_protocol_new_message, protocol, QKC_STR("MSG_EMOTE"), 5);
    CHECK(qkc_message_definition(message, &type, &error));
    CHECK(qkc_message_set(message, QKC_STR("Text"), &hello, &error));
    CHECK(qkc_message_get(message, QKC_STR("Text"), &value, &error));
    EXPECT(type.field_count == 4 && value.kind == QKC_VALUE_WIDE && memcmp(value.data, "h\0i\0", 4) == 0);
    CHECK(qkc_message_field(message, 1, &field, &value, &error));
    EXPECT(is(field.name, "Mood") && is(field.type_name, "BYT") && value.integer == -1);

    splitter = NEW(splitter);
    view = view_of(MAKE(bytes, qkc_frame_to_bytes, &frame));
    CHECK(qkc_splitter_feed(splitter, view.data, 6, &error));
    EXPECT(qkc_splitter_next(splitter, &frame, NULL) == QKC_NOT_FOUND);
    CHECK(qkc_splitter_feed(splitter, view.data + 6, view.length - 6, &error));
    memset(&frame, 0, sizeof frame);
    CHECK(qkc_splitter_next(splitter, &frame, &error));
    EXPECT(frame.is_control && frame.opcode == 3 && is(frame.body, "alive"));
}

static void searching(void) {
    qkc_search *search = MAKE(search, qkc_search_new, context);
    qkc_object *mod = root_of(MAKE(archive, qkc_archive_new, context, QKC_FORMAT_ZIP)), *file;
    qkc_resolve_options resolving = {sizeof resolving, NULL, NULL, NULL, "maps/sizes.qrk", 0, 0};
    uint64_t pak_id, mod_id, supplier;

    CHECK(qkc_object_put(mod, QKC_STR("start.qkm"), QKC_STR("QQRKSRC1{ t = ! }"), NULL, &error));
    CHECK(qkc_object_put(mod, QKC_STR("sizes.qrk"), QKC_STR("QQRKSRC1{ t:incl = { size = \"9\" } }"), NULL, &error));
    CHECK(qkc_search_mount(search, "pak0.pak", NULL, 0, 0, &pak_id, &error));
    CHECK(qkc_search_mount_object(search, mod, QKC_STR("maps"), 0, &mod_id, &error));
    CHECK(qkc_search_open(search, QKC_STR("maps/start.qkm"), 0, (qkc_object **)&newest, &supplier, &error));
    file = hold_object();
    EXPECT(supplier == mod_id && rows_of(MAKE(report, qkc_search_list, search, QKC_STR(""), 0), 2) == 3);
    EXPECT(row.kind == QKC_ROW_FOLDER && is(row.name, "sound") && row.id == pak_id);

    resolving.search = search;
    EXPECT(has(root_of(MAKE(archive, qkc_object_effective, file, &resolving)), "size", "9"));
    EXPECT(qkc_object_effective(file, NULL, (qkc_archive **)&newest, NULL) == QKC_UNRESOLVED);

    CHECK(qkc_search_unmount(search, mod_id, &error));
    EXPECT(rows_of(MAKE(report, qkc_search_reload, search), 0) == 0 && rows_of(MAKE(report, qkc_search_mounts, search), 0) == 1 && row.id == pak_id);
}

static void bulk(void) {
    static const char *const globs[] = {"maps", "*.cfg", "*.none"};
    qkc_object *pak = open_root("pak0.pak"), *packed;
    EXPECT(rows_of(MAKE(report, qkc_object_extract, pak, "out", globs, 3, NULL), 0) == 1 && row.status == QKC_NOT_FOUND);
    packed = root_of(MAKE(archive, qkc_archive_pack, context, "out", "new.pk3", QKC_FORMAT_NONE));
    view = view_of(MAKE(bytes, qkc_object_to_json, packed, NULL));
    EXPECT(has(at(root_of(MAKE(archive, qkc_archive_from_json, context, view.data, view.length)), "maps/start.qkm"), "Game", "Quake 1"));

    CHECK(qkc_object_set(at(packed, "maps/start.qkm"), QKC_STR("Game"), QKC_STR("Hexen II"), &error));
    EXPECT(rows_of(MAKE(report, qkc_object_diff, pak, packed, NULL), 1) == 2 && row.kind == QKC_ROW_CHANGED);
    EXPECT(is(row.path, "maps/start.qkm") && is(row.name, "Game") && is(row.old_value, "Quake 1") && is(row.value, "Hexen II"));
    EXPECT(rows_of(MAKE(report, qkc_object_find_by_specific, pak, QKC_STR("light"), "1*", NULL), 0) == 1 && is(row.value, "150"));
    CHECK(qkc_object_put(packed, QKC_STR("broken.qrk"), QKC_STR("QQRKSRC1{"), NULL, &error));
    EXPECT(rows_of(MAKE(report, qkc_object_check, packed, NULL), 0) == 1 && row.kind == QKC_ROW_ERROR && row.status == QKC_CORRUPT);
}

static void free_all(void) {
    size_t i;
    for (i = 0; i < held_count; i++) held[i].free(held[i].handle);
    memset(held, 0, sizeof held);
    held_count = 0;
}

int main(int argc, char **argv) {
    NEED_ARGUMENTS(3, "TYPES TABLES MESSAGES");
    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_context_load_types(context, argv[1], &error));
    errors(), objects(), specifics(), entries(), types(), properties();
    core_objects(argv[2]), messages(argv[3]), searching(), bulk();
    qkc_context_free(context);
    free_all();
    EXPECT(written.released == 1 && zip_file.released == 1);
    puts("all as expected");
    return 0;
}
