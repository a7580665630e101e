/* Open files, sharing and file names on Windows. It runs in a folder of samples. */
#include <string.h>
#include <windows.h>

#include <sddl.h>

#include "example.h"
#include "expect.h"

static qkc_context *context;

typedef struct {
    qkc_archive *archive;
    qkc_object *root;
} pak;

static pak open_pak(const char *path, uint32_t flags) {
    qkc_open_options options = {.size = sizeof options, .flags = flags};
    pak opened;
    CHECK(qkc_archive_open(context, path, &options, &opened.archive, &error));
    CHECK(qkc_archive_root(opened.archive, &opened.root, &error));
    return opened;
}

static void close_pak(pak file) {
    qkc_object_free(file.root);
    qkc_archive_free(file.archive);
}

static void set_config(pak file, const char *text) {
    CHECK(qkc_object_put(file.root, QKC_STR("default.cfg"), QKC_STR(text), NULL, &error));
}

static int config_starts(pak file, const char *text) {
    char buffer[64];
    size_t length;
    qkc_object *entry;
    CHECK(qkc_object_entry(file.root, QKC_STR("default.cfg"), &entry, &error));
    CHECK(qkc_object_read_content(entry, buffer, sizeof buffer, &length, &error));
    qkc_object_free(entry);
    return length >= strlen(text) && memcmp(buffer, text, strlen(text)) == 0;
}

static int file_config_starts(const char *path, const char *text) {
    pak file = open_pak(path, 0);
    int starts = config_starts(file, text);
    close_pak(file);
    return starts;
}

static uint32_t is_stale(pak file) {
    uint32_t stale;
    CHECK(qkc_archive_is_stale(file.archive, &stale, &error));
    return stale;
}

static HANDLE open_as_other(const char *path, DWORD access, DWORD sharing) {
    return CreateFileA(path, access, sharing, NULL, OPEN_EXISTING, 0, NULL);
}

static void saves_over_a_file_that_others_read(uint32_t flags) {
    EXPECT(CopyFileA("pak0.pak", "shared.pak", FALSE));
    pak editor = open_pak("shared.pak", flags), engine = open_pak("shared.pak", flags);
    set_config(editor, "first");
    CHECK(qkc_archive_save(editor.archive, NULL, &error));
    set_config(editor, "second");
    CHECK(qkc_archive_save(editor.archive, NULL, &error));
    EXPECT(file_config_starts("shared.pak", "second") && !is_stale(editor));
    EXPECT(config_starts(engine, "echo") && is_stale(engine));
    EXPECT(qkc_archive_save(engine.archive, NULL, NULL) == QKC_SOURCE_CHANGED);
    close_pak(editor);
    close_pak(engine);
}

static void another_program_replaces_but_cannot_write(void) {
    EXPECT(CopyFileA("pak0.pak", "held.pak", FALSE));
    pak held = open_pak("held.pak", 0);
    EXPECT(open_as_other("held.pak", GENERIC_WRITE, 7) == INVALID_HANDLE_VALUE);

    /* A copy has the same size and the same time. */
    EXPECT(CopyFileA("held.pak", "twin.pak", FALSE));
    EXPECT(MoveFileA("held.pak", "held.bak") && MoveFileA("twin.pak", "held.pak"));
    EXPECT(DeleteFileA("held.bak"));
    EXPECT(config_starts(held, "echo") && is_stale(held));
    set_config(held, "mine");
    EXPECT(qkc_archive_save(held.archive, NULL, NULL) == QKC_SOURCE_CHANGED);
    close_pak(held);
}

static void a_locked_file_stays_old_and_the_edits_stay(void) {
    EXPECT(CopyFileA("pak0.pak", "locked.pak", FALSE));
    pak file = open_pak("locked.pak", 0);
    HANDLE game = open_as_other("locked.pak", GENERIC_READ, FILE_SHARE_READ);
    set_config(file, "edited");
    EXPECT(qkc_archive_save(file.archive, NULL, NULL) == QKC_IO);
    EXPECT(file_config_starts("locked.pak", "echo") && CloseHandle(game));
    CHECK(qkc_archive_save(file.archive, NULL, &error));
    EXPECT(file_config_starts("locked.pak", "edited"));
    close_pak(file);
}

static void names_are_unicode_and_may_be_long(void) {
    char longest[256];
    pak file = open_pak("pak0.pak", 0);
    EXPECT(CreateDirectoryW(L"é地", NULL));
    CHECK(qkc_archive_save_as(file.archive, "é地\\ж🗺.pak", NULL, &error));
    EXPECT(GetFileAttributesW(L"é地\\ж🗺.pak") != INVALID_FILE_ATTRIBUTES);
    EXPECT(file_config_starts("é地/ж🗺.pak", "echo"));
    memset(longest, 'n', 255);
    longest[255] = 0;
    CHECK(qkc_archive_save_as(file.archive, longest, NULL, &error));
    EXPECT(file_config_starts(longest, "echo"));
    close_pak(file);
}

static int everyone_has_access(const char *path) {
    DWORD descriptor[1024], needed;
    char *text;
    EXPECT(GetFileSecurityA(path, DACL_SECURITY_INFORMATION, descriptor, sizeof descriptor, &needed));
    EXPECT(ConvertSecurityDescriptorToStringSecurityDescriptorA(descriptor, SDDL_REVISION_1,
                                                                DACL_SECURITY_INFORMATION, &text, NULL));
    int has = strstr(text, ";WD)") != NULL;
    LocalFree(text);
    return has;
}

static void a_save_keeps_the_access_list(void) {
    const char *lists[] = {"D:P(A;;FA;;;AU)", "D:P(A;;FA;;;WD)"};
    for (int is_open = 0; is_open < 2; is_open++) {
        PSECURITY_DESCRIPTOR descriptor;
        EXPECT(CopyFileA("pak0.pak", "guarded.pak", FALSE));
        EXPECT(ConvertStringSecurityDescriptorToSecurityDescriptorA(lists[is_open], SDDL_REVISION_1, &descriptor, NULL));
        EXPECT(SetFileSecurityA("guarded.pak", DACL_SECURITY_INFORMATION, descriptor));
        LocalFree(descriptor);
        pak file = open_pak("guarded.pak", 0);
        set_config(file, "guarded");
        CHECK(qkc_archive_save(file.archive, NULL, &error));
        close_pak(file);
        EXPECT(everyone_has_access("guarded.pak") == is_open);
    }
}

int main(void) {
    WIN32_FIND_DATAA litter;
    qkc_archive *folder;
    CHECK(qkc_context_new(&context, &error));
    saves_over_a_file_that_others_read(0);
    saves_over_a_file_that_others_read(QKC_OPEN_MAP);
    another_program_replaces_but_cannot_write();
    a_locked_file_stays_old_and_the_edits_stay();
    names_are_unicode_and_may_be_long();
    a_save_keeps_the_access_list();
    EXPECT(qkc_archive_open(context, ".", NULL, &folder, NULL) == QKC_UNSUPPORTED);
    EXPECT(FindFirstFileA(".qkc-*", &litter) == INVALID_HANDLE_VALUE);
    qkc_context_free(context);
    return 0;
}
