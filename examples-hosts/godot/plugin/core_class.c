/* QkCore: a search path of folders and archives, and the CoreObjects of the templates in it. */
#include "plugin.h"

#include <stdlib.h>

typedef struct {
    qkc_context *context;
    qkc_search *search;
    qkc_game *game;
    godot_variant object_script;
} core;

static void destroy(godot_object *instance, void *unused, void *data) {
    core *self = data;
    (void)instance, (void)unused;
    if (!self) return;
    qkc_game_free(self->game);
    qkc_search_free(self->search);
    qkc_context_free(self->context);
    api->godot_variant_destroy(&self->object_script);
    free(self);
}

/* A handle that cannot be made stays null, which each use of it then reports. */
static void *create(godot_object *instance, void *unused) {
    core *self = calloc(1, sizeof *self);
    (void)instance, (void)unused;
    if (!self) return NULL;
    qkc_context_new(&self->context, NULL);
    qkc_search_new(self->context, &self->search, NULL);
    qkc_game_new(self->context, &self->game, NULL);
    self->object_script = new_script(&object_class);
    return self;
}

static godot_variant mount(const method_call *call) {
    core *self = call->self;
    return int_variant(
        qkc_search_mount(self->search, call->bytes[0].data, NULL, 0, 0, NULL, call->error));
}

static godot_variant mount_archives_in(const method_call *call) {
    core *self = call->self;
    qkc_report *failures = NULL;
    qkc_row failure;
    qkc_status status = qkc_search_mount_archives_in(self->search, call->bytes[0].data, NULL, 0, 0,
                                                     &failures, call->error);
    for (size_t i = 0; qkc_report_row(failures, i, &failure, NULL) == QKC_OK; i++) {
        godot_variant message = text_variant(failure.value);
        qkc_view terminated = bytes_of(&message);
        if (terminated.data) COMPLAIN(terminated.data, "mount_archives_in");
        free((void *)terminated.data);
        api->godot_variant_destroy(&message);
        status = failure.status;
    }
    qkc_report_free(failures);
    return int_variant(status);
}

static godot_variant open_file(const method_call *call) {
    core *self = call->self;
    qkc_object *file = NULL;
    qkc_search_open(self->search, BYTES(call->bytes[0]), 0, &file, NULL, call->error);
    return object_variant(&self->object_script, file);
}

static godot_variant load_types(const method_call *call) {
    core *self = call->self;
    return int_variant(qkc_context_load_types(self->context, call->bytes[0].data, call->error));
}

static godot_variant load_tables(const method_call *call) {
    core *self = call->self;
    return int_variant(qkc_game_load_tables(self->game, call->bytes[0].data, call->error));
}

static godot_variant use_templates(const method_call *call) {
    core *self = call->self;
    return int_variant(qkc_game_use_search(self->game, self->search, call->error));
}

static godot_variant spawn(const method_call *call) {
    core *self = call->self;
    qkc_object *object = NULL;
    qkc_game_spawn(self->game, call->numbers[0], NULL, &object, call->error);
    return object_variant(&self->object_script, object);
}

static godot_variant decode(const method_call *call) {
    core *self = call->self;
    qkc_wire wire = {.size = sizeof wire, .mode = call->numbers[1], .mask = call->numbers[2]};
    qkc_object *object = NULL;
    qkc_game_decode(self->game, BYTES(call->bytes[0]), &wire, &object, call->error);
    return object_variant(&self->object_script, object);
}

static const method methods[] = {
    {"mount", "p", mount},
    {"mount_archives_in", "p", mount_archives_in},
    {"open", "s", open_file},
    {"load_types", "p", load_types},
    {"load_tables", "p", load_tables},
    {"use_templates", "", use_templates},
    {"spawn", "u", spawn},
    {"decode", "suu", decode},
    {NULL, NULL, NULL},
};

const script_class core_class = {"QkCore", create, destroy, methods};
