/* What the examples share: stop at the first failure, and say why. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>

#include "qkcore.h"

static qkc_error *error;

/* Runs a call whose last argument is `&error`. */
#define CHECK(call)                                                                        \
    do {                                                                                   \
        qkc_status status = (call);                                                        \
        if (status != QKC_OK) {                                                            \
            fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, qkc_status_name(status), \
                    qkc_error_message(error));                                             \
            qkc_error_free(error);                                                         \
            exit(1);                                                                       \
        }                                                                                  \
    } while (0)

#define NEED_ARGUMENTS(count, usage)                        \
    do {                                                    \
        if (argc != (count) + 1) {                          \
            fprintf(stderr, "usage: %s %s\n", argv[0], usage); \
            return 2;                                       \
        }                                                   \
    } while (0)

/* The arguments for `%.*s`. */
#define VIEW(view) (int)(view).length, (view).data

static inline unsigned long counter(const qkc_archive *archive, uint32_t which) {
    uint64_t value;
    CHECK(qkc_archive_counter(archive, which, &value, &error));
    return (unsigned long)value;
}

#endif
