/* Reads every file of an archive with PhysicsFS or libzip, and compares it with a folder's copy:
 * read_back physfs|libzip ARCHIVE FOLDER NAME... */
#include <physfs.h>
#include <stdio.h>
#include <string.h>
#include <zip.h>

static char expected[16 << 20], actual[sizeof expected];

static long by_physfs(const char *archive, const char *name) {
    if (!PHYSFS_isInit() && !(PHYSFS_init(NULL) && PHYSFS_mount(archive, NULL, 1))) return -1;
    PHYSFS_File *file = PHYSFS_openRead(name);
    return file ? (long)PHYSFS_readBytes(file, actual, sizeof actual) : -1;
}

static long by_libzip(const char *archive, const char *name) {
    static zip_t *zip;
    /* The strict check refuses these two of Info-ZIP's before any edit. */
    int strictness = strstr(archive, "streamed") || strstr(archive, "wide") ? 0 : ZIP_CHECKCONS;
    if (!zip && !(zip = zip_open(archive, ZIP_RDONLY | strictness, NULL))) return -1;
    zip_file_t *file = zip_fopen(zip, name, 0);
    long length = file ? (long)zip_fread(file, actual, sizeof actual) : -1;
    /* The read that finds the end checks the CRC. */
    return length >= 0 && zip_fread(file, actual + length, 1) == 0 ? length : -1;
}

int main(int argc, char **argv) {
    for (int i = 4; i < argc; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", argv[3], argv[i]);
        FILE *file = fopen(path, "rb");
        long length = (strcmp(argv[1], "physfs") == 0 ? by_physfs : by_libzip)(argv[2], argv[i]);
        if (!file || length != (long)fread(expected, 1, sizeof expected, file) || memcmp(actual, expected, (size_t)length) != 0) {
            fprintf(stderr, "%s reads %s of %s wrongly\n", argv[1], argv[i], argv[2]);
            return 1;
        }
        fclose(file);
    }
    printf("%s reads %d files of %s\n", argv[1], argc - 4, argv[2]);
    return argc > 4 ? 0 : 2;
}
