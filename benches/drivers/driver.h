/* What the C drivers share. Each runs one job some number of times, and prints the best time in
 * nanoseconds and its peak memory in KiB. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MUST(condition)                                                    \
    do {                                                                   \
        if (!(condition)) {                                                \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                       \
        }                                                                  \
    } while (0)

typedef struct {
    const char *name;
    /* Not timed; may be null. */
    void (*prepare)(char **arguments);
    void (*run)(char **arguments);
} job;

static char contents[8 << 20];
static char *names[200000];
static size_t name_count;

static inline char *read_whole(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    MUST(file && fseek(file, 0, SEEK_END) == 0);
    *length = (size_t)ftell(file);
    char *bytes = calloc(*length + 1, 1);
    rewind(file);
    MUST(bytes && fread(bytes, 1, *length, file) == *length && fclose(file) == 0);
    return bytes;
}

static inline void read_names(const char *path) {
    size_t length;
    for (char *name = strtok(read_whole(path, &length), "\n"); name; name = strtok(NULL, "\n")) {
        names[name_count++] = name;
    }
}

static inline void only_names(char **arguments) { read_names(arguments[1]); }

static inline void one_name(char **arguments) { names[name_count++] = arguments[1]; }

/* `getrusage` would include the memory of the process that started this one. */
static inline long peak_kib(void) {
    char line[256];
    long peak = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status) && sscanf(line, "VmHWM: %ld", &peak) != 1) {}
    return peak;
}

/* The arguments are JOB RUNS BATCH, and then the job's own. */
static inline int drive(const job *jobs, int argc, char **argv) {
    MUST(argc > 4);
    while (jobs->name && strcmp(jobs->name, argv[1]) != 0) jobs++;
    int runs = atoi(argv[2]), batch = atoi(argv[3]);
    double best = 0;
    MUST(jobs->name);
    if (jobs->prepare) jobs->prepare(argv + 4);
    for (int run = 0; run < runs; run++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        for (int i = 0; i < batch; i++) jobs->run(argv + 4);
        clock_gettime(CLOCK_MONOTONIC, &end);
        double time = ((double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec)) / batch;
        if (run == 0 || time < best) best = time;
    }
    printf("%f %ld\n", best, peak_kib());
    return 0;
}
