/* Each kind of callback reads, edits and saves the archive that is calling it. Each such call must
 * work or be refused, and none may hang. */
#include "misuse.h"

static const char text[] = "QQRKSRC1{ k = \"v\" }";
static qkc_archive *archive;
static qkc_object *root, *entry;
static int is_inside, reads, releases, reports, writes;

static void allow(qkc_status status) { EXPECT(status == QKC_OK || status == QKC_MISUSE); }

static void call_back_in(int *count) {
    qkc_view name;
    qkc_bytes *contents = NULL, *saved = NULL;
    qkc_object *made = NULL;
    if (is_inside || !entry) return;
    is_inside = ++*count;
    CHECK(qkc_object_name(entry, &name, &error));
    CHECK(qkc_object_load_all(root, &error));
    allow(qkc_object_content(entry, &contents, NULL));
    allow(qkc_object_put(root, QKC_STR("from a callback"), QKC_STR("bytes"), &made, NULL));
    allow(qkc_object_unload(root, NULL));
    allow(qkc_archive_to_bytes(archive, NULL, &saved, NULL));
    qkc_bytes_free(contents), qkc_bytes_free(saved), qkc_object_free(made);
    is_inside = 0;
}

static int32_t QKC_CALL on_read(void *user, uint64_t offset, void *buffer, size_t length) {
    call_back_in(user);
    memcpy(buffer, text + offset, length);
    return 0;
}

static void QKC_CALL on_release(void *user) { (void)user, call_back_in(&releases); }

static int32_t QKC_CALL on_progress(void *user, uint64_t done, uint64_t total) {
    call_back_in(user);
    return done > total;
}

static int32_t QKC_CALL on_write(void *user, const void *data, size_t length) {
    call_back_in(user);
    return length > 0 && !data;
}

int main(void) {
    const qkc_host_file file = {sizeof file, &reads, on_read, on_release, sizeof text - 1};
    const qkc_save_options save = {.size = sizeof save, .progress = on_progress, .user = &reports, .threads = 1};
    const qkc_bulk_options bulk = {.size = sizeof bulk, .progress = on_progress, .user = &reports, .threads = 1};
    qkc_report *problems;
    qkc_object *last;
    alarm(120); /* A hang ends as a failure. */
    root = in_sample("");
    CHECK(qkc_object_archive(root, &archive, &error));
    CHECK(qkc_object_find(root, QKC_STR(MAP), &entry, &error));
    CHECK(qkc_object_set_content_from_host(entry, &file, &error));
    CHECK(qkc_object_set_content_from_host(entry, &file, &error));
    EXPECT(releases == 1);
    CHECK(qkc_archive_save(archive, &save, &error));
    CHECK(qkc_object_set_content_from_host(entry, &file, &error));
    CHECK(qkc_object_set(entry, QKC_STR("k"), QKC_STR("edited"), &error));
    CHECK(qkc_object_check(root, &bulk, &problems, &error));
    CHECK(qkc_archive_write(archive, on_write, &writes, &save, &error));
    CHECK(qkc_archive_save(archive, &save, &error));
    EXPECT(reads > 0 && reports > 0 && writes > 0);
    last = entry, entry = NULL;
    qkc_object_free(last), qkc_object_free(root), qkc_archive_free(archive), qkc_report_free(problems);
    qkc_object_free(in_sample("from a callback"));
    puts("all came back");
    return 0;
}
