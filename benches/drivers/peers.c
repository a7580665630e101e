/* The benchmark's jobs, done by PhysicsFS and libzip. */
#include "driver.h"

#include <physfs.h>
#include <zip.h>

static zip_t *zip;

static void physfs_read(const char *name) {
    PHYSFS_File *file = PHYSFS_openRead(name);
    MUST(file);
    PHYSFS_sint64 length = PHYSFS_fileLength(file);
    MUST(PHYSFS_readBytes(file, contents, (PHYSFS_uint64)length) == length && PHYSFS_close(file));
}

static void physfs_start(char **arguments) {
    (void)arguments;
    MUST(PHYSFS_init(NULL));
}

static void physfs_open_one(char **arguments) {
    MUST(PHYSFS_mount(arguments[0], NULL, 1));
    physfs_read(arguments[1]);
    MUST(PHYSFS_unmount(arguments[0]));
}

static void physfs_mount(char **arguments) {
    MUST(PHYSFS_init(NULL) && PHYSFS_mount(arguments[0], NULL, 1));
    read_names(arguments[1]);
}

static void physfs_mount_all(char **arguments) {
    MUST(PHYSFS_init(NULL));
    for (int i = 0; i < atoi(arguments[2]); i++) {
        snprintf(contents, sizeof contents, "%s/%04d.pak", arguments[0], i);
        MUST(PHYSFS_mount(contents, NULL, 0));
    }
}

static void physfs_mount_with_names(char **arguments) {
    physfs_mount_all(arguments);
    read_names(arguments[1]);
}

static void physfs_mount_and_list(char **arguments) {
    physfs_mount_all(arguments);
    PHYSFS_freeList(PHYSFS_enumerateFiles("Object"));
    MUST(PHYSFS_deinit());
}

static void physfs_read_all(char **arguments) {
    (void)arguments;
    for (size_t i = 0; i < name_count; i++) physfs_read(names[i]);
}

static void libzip_read(const char *name) {
    zip_file_t *file = zip_fopen(zip, name, 0);
    /* The read that finds the end is the one that checks the CRC. */
    zip_int64_t length = 1;
    while (file && length > 0) length = zip_fread(file, contents, sizeof contents);
    MUST(length == 0 && zip_fclose(file) == 0);
}

static void libzip_open_one(char **arguments) {
    MUST(zip = zip_open(arguments[0], ZIP_RDONLY, NULL));
    libzip_read(arguments[1]);
    zip_discard(zip);
}

static void libzip_open(char **arguments) {
    MUST(zip = zip_open(arguments[0], ZIP_RDONLY, NULL));
    read_names(arguments[1]);
}

static void libzip_read_all(char **arguments) {
    (void)arguments;
    for (size_t i = 0; i < name_count; i++) libzip_read(names[i]);
}

static void libzip_open_some(char **arguments) {
    MUST(zip = zip_open(arguments[0], ZIP_RDONLY, NULL));
    libzip_read_all(arguments);
    zip_discard(zip);
}

static void libzip_edit(char **arguments) {
    MUST(zip = zip_open(arguments[0], 0, NULL));
    for (size_t i = 0; i < name_count; i++) {
        MUST(zip_file_add(zip, names[i], zip_source_buffer(zip, contents, 30, 0), ZIP_FL_OVERWRITE) >= 0);
    }
    MUST(zip_close(zip) == 0);
}

int main(int argc, char **argv) {
    static const job jobs[] = {
        {"physfs-open-one", physfs_start, physfs_open_one},
        {"physfs-read-all", physfs_mount, physfs_read_all},
        {"physfs-mount", NULL, physfs_mount_and_list},
        {"physfs-search", physfs_mount_with_names, physfs_read_all},
        {"libzip-open-one", NULL, libzip_open_one},
        {"libzip-read-all", libzip_open, libzip_read_all},
        {"libzip-open-some", only_names, libzip_open_some},
        {"libzip-edit", one_name, libzip_edit},
        {"libzip-edit-some", only_names, libzip_edit},
        {NULL, NULL, NULL},
    };
    return drive(jobs, argc, argv);
}
