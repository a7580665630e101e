/* A plugin host: a thread loads the library, uses it, unloads it and exits, 100 times over. */
#include "expect.h"
#include "qkcore.h"

#ifdef _WIN32
#include <windows.h>
#include <tlhelp32.h>

#define LIBRARY "qkcore.dll"
#define load() LoadLibraryA(LIBRARY)
#define symbol(library, name) (void (*)(void))GetProcAddress(library, name)
#define unload(library) FreeLibrary(library)
#define pause_briefly() Sleep(10)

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
#define symbol(library, name) dlsym(library, name)
#define unload(library) (dlclose(library) == 0)
#define pause_briefly() usleep(10000)

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}
#endif

#define CALL(function) ((__typeof__(&function))symbol(library, #function))

static int most_threads;

static int32_t QKC_CALL watch_threads(void *user, uint64_t done, uint64_t total) {
    int threads = done < total && done % 16 == 0 ? count_threads() : 0;
    (void)user;
    if (threads > most_threads) most_threads = threads;
    return 0;
}

static void use_library(void) {
    static char contents[30000];
    qkc_save_options options = {.size = sizeof options, .progress = watch_threads, .threads = 4};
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
        sprintf(name, "%d.txt", entry);
        EXPECT(CALL(qkc_object_put)(root, QKC_STR(name), contents, sizeof contents, NULL, NULL) ==
               QKC_OK);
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
    EXPECT(!GetModuleHandleA(LIBRARY));
    return unused != NULL;
}

static void run_thread(void) {
    HANDLE thread = CreateThread(NULL, 0, plugin_thread, NULL, 0, NULL);
    EXPECT(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0 && CloseHandle(thread));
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
    EXPECT(most_threads > before + 1);
    return 0;
}
