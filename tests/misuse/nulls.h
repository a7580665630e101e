/* A sound value for each type of argument, for the calls that nulls.rs generates. */
#include "misuse.h"

static qkc_archive *archive;
static qkc_buffer *buffer;
static qkc_bytes *bytes;
static qkc_context *context;
static qkc_game *game;
static qkc_message *message;
static qkc_object *object;
static qkc_objects *objects;
static qkc_protocol *protocol;
static qkc_report *report;
static qkc_search *search;
static qkc_specifics *specifics;
static qkc_splitter *splitter;
static qkc_stream *stream;
static qkc_types *types;
static int failures, calls;

static int32_t QKC_CALL no_read(void *user, uint64_t offset, void *to, size_t length) {
    return (void)user, (void)offset, (void)to, (void)length, 1;
}

static int32_t QKC_CALL write_fn(void *user, const void *data, size_t length) {
    return (void)user, (void)data, (void)length, 0;
}

static void make_handles(const char *messages) {
    object = in_sample(MAP);
    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_object_archive(object, &archive, &error));
    CHECK(qkc_buffer_new(&buffer, &error));
    CHECK(qkc_object_content(object, &bytes, &error));
    CHECK(qkc_game_new(context, &game, &error));
    CHECK(qkc_protocol_new(&protocol, &error));
    CHECK(qkc_protocol_load(protocol, messages, &error));
    CHECK(qkc_protocol_new_message(protocol, QKC_STR("MSG_EMOTE"), QKC_ANY_SERVICE, &message, &error));
    CHECK(qkc_object_find_by_class(object, 0, &objects, &error));
    CHECK(qkc_object_check(object, NULL, &report, &error));
    CHECK(qkc_search_new(context, &search, &error));
    CHECK(qkc_object_specifics(object, &specifics, &error));
    CHECK(qkc_splitter_new(&splitter, &error));
    CHECK(qkc_object_open_stream(object, &stream, &error));
    CHECK(qkc_context_types(context, &types, &error));
}

static void free_handles(void) {
    qkc_archive_free(archive), qkc_buffer_free(buffer), qkc_bytes_free(bytes);
    qkc_context_free(context), qkc_game_free(game), qkc_message_free(message);
    qkc_object_free(object), qkc_objects_free(objects), qkc_protocol_free(protocol);
    qkc_report_free(report), qkc_search_free(search), qkc_specifics_free(specifics);
    qkc_splitter_free(splitter), qkc_stream_free(stream), qkc_types_free(types);
}

/* `refusal` is what the message must say, or null if the argument may be null. */
static void judge(const char *call, const char *refusal, qkc_status status) {
    int is_refused = status == QKC_MISUSE && refusal && strstr(qkc_error_message(error), refusal);
    if (refusal ? !is_refused : status == QKC_INTERNAL) {
        fprintf(stderr, "%s: %s: %s\n", call, qkc_status_name(status), qkc_error_message(error));
        failures++;
    }
    qkc_error_free(error);
    error = NULL;
    calls++;
}
