/* Eight threads read while one edits, saves and unloads. Each read must give one whole version. */
#include "misuse.h"

#include <pthread.h>
#include <sched.h>

static qkc_object *root;
static int is_done;

/* Each version is a run of one letter, as long as the letter says. */
static void expect_whole(const char *bytes, size_t length) {
    EXPECT(length > 0 && length == (size_t)(bytes[0] - 'a' + 1));
    EXPECT(memcmp(bytes, bytes + 1, length - 1) == 0);
}

static void *read_until_done(void *unused) {
    while (!__atomic_load_n(&is_done, __ATOMIC_RELAXED)) {
        qkc_object *world, *file;
        char bytes[32];
        size_t length;
        EXPECT(qkc_object_find(root, QKC_STR(WORLD), &world, NULL) == QKC_OK);
        EXPECT(qkc_object_get(world, QKC_STR("message"), bytes, sizeof bytes, &length, NULL) == QKC_OK);
        expect_whole(bytes, length);
        EXPECT(qkc_object_entry(root, QKC_STR("default.cfg"), &file, NULL) == QKC_OK);
        EXPECT(qkc_object_read_content(file, bytes, sizeof bytes, &length, NULL) == QKC_OK);
        expect_whole(bytes, length);
        qkc_object_free(world), qkc_object_free(file);
        sched_yield();
    }
    return unused;
}

static void edit(int version) {
    char bytes[32];
    qkc_object *world;
    memset(bytes, 'a' + version, sizeof bytes);
    CHECK(qkc_object_find(root, QKC_STR(WORLD), &world, &error));
    CHECK(qkc_object_set(world, QKC_STR("message"), bytes, version + 1, &error));
    CHECK(qkc_object_put(root, QKC_STR("default.cfg"), bytes, version + 1, NULL, &error));
    qkc_object_free(world);
}

int main(void) {
    pthread_t readers[8];
    qkc_archive *archive;
    int saves;
    root = in_sample("");
    CHECK(qkc_object_archive(root, &archive, &error));
    edit(0);
    for (int i = 0; i < 8; i++) EXPECT(pthread_create(&readers[i], NULL, read_until_done, NULL) == 0);
    for (saves = 0; saves < 20; saves++) {
        edit(saves + 1);
        CHECK(qkc_archive_save(archive, NULL, &error));
        CHECK(qkc_object_unload(root, &error));
    }
    __atomic_store_n(&is_done, 1, __ATOMIC_RELAXED);
    for (int i = 0; i < 8; i++) pthread_join(readers[i], NULL);
    qkc_object_free(root), qkc_archive_free(archive);
    printf("%d saves\n", saves);
    return 0;
}
