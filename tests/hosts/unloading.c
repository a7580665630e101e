/* A plugin host: a thread loads the library, uses it, unloads it and exits, 100 times over. */
#include <stdatomic.h>
#include <string.h>

#include "expect.h"
#include "qkcore.h"

#ifdef _WIN32
#include <windows.h>
#include <tlhelp32.h>

#define load() LoadLibraryA("qkcore.dll")
#define symbol(library, name) (void (*)(void))GetProcAddress(library, name)
#define unload(library) FreeLibrary(library)
#define pause_briefly() Sleep(10)
#define this_thread() (uintptr_t)GetCurrentThreadId()

static int count_threads(void) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    int count = 0;
    for (BOOL more = Thread32First(snapshot, &entry); more; more = Thread32Next(snapshot, &entry)) {
        count += entry.th32OwnerProcessID == GetCurrentProcessId();
    }
    CloseHandle(snapshot);
    return count;
}
#else
#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#define load() dlopen("libqkcore.so", RTLD_NOW)
#define symbol(library, name) (uintptr_t)dlsym(library, name)
#define unload(library) (dlclose(library) == 0)
#define pause_briefly() usleep(10000)
#define this_thread() (uintptr_t)pthread_self()

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}
#endif

#define CALL(function) ((__typeof__(&function))symbol(library, #function))

static atomic_int reads_on_other_threads;

static int32_t QKC_CALL read_zeros(void *caller, uint64_t offset, void *buffer, size_t length) {
    (void)offset;
    reads_on_other_threads += (uintptr_t)caller != this_thread();
    memset(buffer, 0, length);
    return 0;
}

static void use_library(void) {
    qkc_host_file zeros = {
        .size = sizeof zeros, .user = (void *)this_thread(), .read = read_zeros, .length = 100000};
    qkc_save_options options = {.size = sizeof options, .threads = 4};
    qkc_context *context;
    qkc_archive *zip;
    qkc_object *root;
    qkc_bytes *bytes;
    qkc_error *error = NULL;
    void *library = load();
    EXPECT(library);

    EXPECT(CALL(qkc_context_new)(&context, NULL) == QKC_OK);
    EXPECT(CALL(qkc_archive_open)(context, "missing.pak", NULL, &zip, &error) != QKC_OK && error);
    EXPECT(CALL(qkc_archive_new)(context, QKC_FORMAT_ZIP, &zip, NULL) == QKC_OK);
    EXPECT(CALL(qkc_archive_root)(zip, &root, NULL) == QKC_OK);
    for (int entry = 0; entry < 64; entry++) {
        char name[16];
        qkc_object *file;
        sprintf(name, "%d.txt", entry);
        EXPECT(CALL(qkc_object_make_entry)(root, QKC_STR(name), &file, NULL) == QKC_OK);
        EXPECT(CALL(qkc_object_set_content_from_host)(file, &zeros, NULL) == QKC_OK);
        CALL(qkc_object_free)(file);
    }
    EXPECT(CALL(qkc_archive_to_bytes)(zip, &options, &bytes, NULL) == QKC_OK);

    CALL(qkc_bytes_free)(bytes);
    CALL(qkc_object_free)(root);
    CALL(qkc_archive_free)(zip);
    CALL(qkc_error_free)(error);
    CALL(qkc_context_free)(context);
    EXPECT(unload(library));
}

#ifdef _WIN32
static DWORD WINAPI plugin_thread(void *unused) {
    use_library();
    return unused != NULL;
}

/* A process has 1088, so a library must not take more with each load. */
static void expect_thread_local_slots_left(void) {
    DWORD slots[1000];
    for (int i = 0; i < 1000; i++) EXPECT((slots[i] = TlsAlloc()) != TLS_OUT_OF_INDEXES);
    for (int i = 0; i < 1000; i++) TlsFree(slots[i]);
}

static void run_thread(void) {
    HANDLE thread = CreateThread(NULL, 0, plugin_thread, NULL, 0, NULL);
    EXPECT(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0 && CloseHandle(thread));
    expect_thread_local_slots_left();
}
#else
static void *plugin_thread(void *unused) {
    use_library();
    return unused;
}

static void run_thread(void) {
    pthread_t thread;
    EXPECT(!pthread_create(&thread, NULL, plugin_thread, NULL) && !pthread_join(thread, NULL));
}
#endif

int main(void) {
    int before = count_threads();
    for (int round = 0; round < 100; round++) {
        run_thread();
        /* The system lists a thread for a moment after it has been joined. */
        for (int tries = 0; tries < 1000 && count_threads() != before; tries++) pause_briefly();
        EXPECT(count_threads() == before);
    }
    /* The work really ran on threads of the library's own. */
    EXPECT(reads_on_other_threads > 0);
    return 0;
}
