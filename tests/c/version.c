/* Asks the library about the headers of other versions. */
#include <stdio.h>

#include "qkcore.h"

#if QKC_VERSION_MAJOR == 0
#define SERIES QKC_MAKE_VERSION(0, QKC_VERSION_MINOR, 0)
#else
#define SERIES QKC_MAKE_VERSION(QKC_VERSION_MAJOR, 0, 0)
#endif

int main(void) {
    printf("own %d, first of its series %d, newer %d, older series %d\n",
           (int)qkc_is_compatible(qkc_version()), (int)qkc_is_compatible(SERIES),
           (int)qkc_is_compatible(QKC_VERSION + 1), (int)qkc_is_compatible(SERIES - 1));
    return 0;
}
