/* Compiled for i686 with stdcall as the default: the header's declarations must stay cdecl. */
#include "qkcore.h"

#define IS(type, other) __builtin_types_compatible_p(type, other)

_Static_assert(!IS(void (*)(void *), void(__cdecl *)(void *)), "the default is still cdecl");
_Static_assert(IS(qkc_release_fn, void(__cdecl *)(void *)), "a callback");
_Static_assert(IS(__typeof__(&qkc_error_free), void(__cdecl *)(qkc_error *)), "a function");
