/* Each of a game's hooks spawns, decodes and changes the tables of the game that is asking it. */
#include "misuse.h"

static const qkc_wire wire = {sizeof(qkc_wire), QKC_MODE_CORE, 0, 0, 0};
static qkc_game *game;
static int is_inside, core_classes, behavior_classes, core_ids;

static void spawn_and_decode(void) {
    qkc_object *hat, *decoded;
    qkc_buffer *buffer;
    CHECK(qkc_game_spawn(game, 100, NULL, &hat, &error));
    CHECK(qkc_buffer_new(&buffer, &error));
    CHECK(qkc_buffer_encode(buffer, hat, &wire, &error));
    CHECK(qkc_game_decode_buffer(game, buffer, &decoded, &error));
    qkc_object_free(hat), qkc_object_free(decoded), qkc_buffer_free(buffer);
}

static const char *call_back_in(int *count) {
    if (is_inside) return NULL;
    is_inside = ++*count;
    spawn_and_decode();
    CHECK(qkc_game_set_template_ids(game, 7, 2, 2, &error));
    is_inside = 0;
    return NULL;
}

static const char *QKC_CALL on_core_class(void *user, uint8_t core_id) {
    return (void)user, (void)core_id, call_back_in(&core_classes);
}

static const char *QKC_CALL on_behavior_class(void *user, const char *behavior) {
    return (void)user, (void)behavior, call_back_in(&behavior_classes);
}

static void QKC_CALL on_core_ids(void *user, const char *template_class, qkc_core_header *header) {
    (void)user, (void)template_class, (void)header, call_back_in(&core_ids);
}

int main(int argc, char **argv) {
    const qkc_game_hooks hooks = {sizeof hooks, NULL, on_core_class, on_behavior_class, on_core_ids, NULL};
    qkc_context *context;
    NEED_ARGUMENTS(1, "TYPES.json");
    alarm(120); /* A hang ends as a failure. */
    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_context_load_types(context, argv[1], &error));
    CHECK(qkc_game_new(context, &game, &error));
    CHECK(qkc_game_open_install(game, ".", &error));
    CHECK(qkc_game_set_hooks(game, &hooks, &error));
    spawn_and_decode();
    EXPECT(core_classes > 0 && behavior_classes > 0 && core_ids > 0);
    qkc_game_free(game), qkc_context_free(context);
    puts("all came back");
    return 0;
}
