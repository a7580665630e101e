/* A 32-bit host with 2 GB of addresses, and no room for a map, reads and edits 1.5 GB. */
#include <string.h>
#include <windows.h>

#include "example.h"
#include "expect.h"

enum { ENTRIES = 3, ENTRY_SIZE = 512 << 20, HEADER_SIZE = 12 };

/* A sparse PAK, where each entry ends with its own name. */
static void write_pak(void) {
    struct {
        char name[56];
        uint32_t offset, size;
    } directory[ENTRIES] = {0};
    uint32_t place[2] = {HEADER_SIZE + ENTRIES * ENTRY_SIZE, sizeof directory};
    FILE *file = fopen("large.pak", "wb");
    EXPECT(file && fwrite("PACK", 4, 1, file) && fwrite(place, sizeof place, 1, file));
    for (int i = 0; i < ENTRIES; i++) {
        sprintf(directory[i].name, "%d.bin", i);
        directory[i].offset = HEADER_SIZE + i * ENTRY_SIZE;
        directory[i].size = ENTRY_SIZE;
        EXPECT(!fseek(file, directory[i].offset + ENTRY_SIZE - 5, SEEK_SET));
        EXPECT(fwrite(directory[i].name, 5, 1, file));
    }
    EXPECT(fwrite(directory, sizeof directory, 1, file) && !fclose(file));
}

static void expect_ends_with_name(const qkc_object *root, const char *name, uint64_t size) {
    qkc_object *entry;
    qkc_stream *stream;
    char tail[8];
    size_t length;
    CHECK(qkc_object_entry(root, QKC_STR(name), &entry, &error));
    CHECK(qkc_object_open_stream(entry, &stream, &error));
    CHECK(qkc_stream_seek(stream, size - 5, &error));
    CHECK(qkc_stream_read(stream, tail, sizeof tail, &length, &error));
    EXPECT(length == 5 && memcmp(tail, name, 5) == 0);
    qkc_stream_free(stream);
    qkc_object_free(entry);
}

int main(void) {
    qkc_open_options mapped = {.size = sizeof mapped, .flags = QKC_OPEN_MAP};
    qkc_context *context;
    qkc_archive *pak;
    qkc_object *root;
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    EXPECT((uintptr_t)system.lpMaximumApplicationAddress < 0x80000000u);
    /* What a real host has already taken. */
    for (int i = 0; i < 10; i++) EXPECT(VirtualAlloc(NULL, 64 << 20, MEM_RESERVE, PAGE_NOACCESS));
    write_pak();

    CHECK(qkc_context_new(&context, &error));
    CHECK(qkc_archive_open(context, "large.pak", &mapped, &pak, &error));
    CHECK(qkc_archive_root(pak, &root, &error));
    expect_ends_with_name(root, "2.bin", ENTRY_SIZE);
    CHECK(qkc_object_put(root, QKC_STR("new.c"), QKC_STR("new.c"), NULL, &error));
    CHECK(qkc_archive_save(pak, NULL, &error));
    EXPECT(counter(pak, QKC_COUNTER_BYTES_COPIED) >= ENTRIES * ENTRY_SIZE);
    qkc_object_free(root);
    qkc_archive_free(pak);

    CHECK(qkc_archive_open(context, "large.pak", NULL, &pak, &error));
    CHECK(qkc_archive_root(pak, &root, &error));
    expect_ends_with_name(root, "0.bin", ENTRY_SIZE);
    expect_ends_with_name(root, "2.bin", ENTRY_SIZE);
    expect_ends_with_name(root, "new.c", 5);
    qkc_object_free(root);
    qkc_archive_free(pak);
    qkc_context_free(context);
    return remove("large.pak");
}
