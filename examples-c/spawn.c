/* Spawns a CoreObject from a template, frames it as MSG_NEWOBJECT, and parses that back. */
#include "example.h"

/* As objects are shown to other players. */
static const qkc_wire WIRE = {sizeof(qkc_wire), QKC_MODE_CORE, 0, 28, 0};

static qkc_bytes *send_new_object(const qkc_game *game, const qkc_protocol *protocol,
                                  qkc_buffer *buffer) {
    static const float location[3] = {120, -40, 8};
    qkc_object *hat;
    qkc_message *message;
    qkc_bytes *frame;
    CHECK(qkc_game_spawn(game, 100, NULL, &hat, &error));
    CHECK(qkc_object_set_floats(hat, QKC_STR("m_location"), location, 3, &error));
    CHECK(qkc_buffer_encode(buffer, hat, &WIRE, &error));
    CHECK(qkc_protocol_new_message(protocol, QKC_STR("MSG_NEWOBJECT"), QKC_ANY_SERVICE, &message,
                                   &error));
    CHECK(qkc_message_set_buffer(message, QKC_STR("Data"), buffer, &error));
    CHECK(qkc_message_to_frame(message, &frame, &error));
    qkc_message_free(message);
    qkc_object_free(hat);
    return frame;
}

static void receive(const qkc_game *game, const qkc_protocol *protocol, qkc_buffer *buffer,
                    qkc_view stream) {
    qkc_splitter *splitter;
    qkc_frame frame;
    CHECK(qkc_splitter_new(&splitter, &error));
    CHECK(qkc_splitter_feed(splitter, stream.data, stream.length, &error));
    while (qkc_splitter_next(splitter, &frame, NULL) == QKC_OK) {
        qkc_message *message;
        qkc_core_header header;
        qkc_object *object, *behaviors;
        char location[64];
        size_t length, slots;
        CHECK(qkc_protocol_parse(protocol, &frame, &message, &error));
        CHECK(qkc_message_get_buffer(message, QKC_STR("Data"), &WIRE, buffer, &error));
        CHECK(qkc_buffer_header(buffer, &header, &error));
        CHECK(qkc_game_decode_buffer(game, buffer, &object, &error));
        CHECK(qkc_object_get(object, QKC_STR("m_location"), location, sizeof location - 1, &length,
                             &error));
        CHECK(qkc_object_child_named(object, QKC_STR("m_inactiveBehaviors"), &behaviors, &error));
        CHECK(qkc_object_child_count(behaviors, &slots, &error));
        printf("received template %u (core ID %u) at %.*s, with %u behavior slots\n",
               (unsigned)header.template_id, header.core_id, (int)length, location, (unsigned)slots);
        qkc_object_free(behaviors);
        qkc_object_free(object);
        qkc_message_free(message);
    }
    qkc_splitter_free(splitter);
}

int main(int argc, char **argv) {
    qkc_context *context;
    qkc_game *game;
    qkc_protocol *protocol;
    qkc_object *root;
    qkc_archive *wad;
    qkc_buffer *buffer;
    qkc_bytes *frame;
    qkc_view sent;
    char path[4096];
    NEED_ARGUMENTS(2, "TYPES.json GAMEDATA");

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_context_load_types(context, argv[1], &error));
    CHECK(qkc_game_new(context, &game, &error));
    CHECK(qkc_game_open_install(game, argv[2], &error));
    CHECK(qkc_game_set_behavior_class(game, QKC_STR("GlowBehavior"), QKC_STR("class GlowBehavior"),
                                      &error));

    snprintf(path, sizeof path, "%s/Root.wad", argv[2]);
    CHECK(qkc_archive_open(context, path, NULL, &wad, &error));
    CHECK(qkc_archive_root(wad, &root, &error));
    CHECK(qkc_protocol_new(&protocol, &error));
    CHECK(qkc_protocol_add_from(protocol, root, &error));

    CHECK(qkc_buffer_new(&buffer, &error));
    frame = send_new_object(game, protocol, buffer);
    CHECK(qkc_bytes_view(frame, &sent, &error));
    printf("sent MSG_NEWOBJECT in %u bytes\n", (unsigned)sent.length);
    receive(game, protocol, buffer, sent);

    qkc_bytes_free(frame);
    qkc_buffer_free(buffer);
    qkc_protocol_free(protocol);
    qkc_object_free(root);
    qkc_archive_free(wad);
    qkc_game_free(game);
    qkc_context_free(context);
    return 0;
}
