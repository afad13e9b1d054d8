/* Private: the hash by which back ends know what they have uploaded. */
#ifndef MORF_FINGERPRINT_H
#define MORF_FINGERPRINT_H

#include "morf_base.h"

MORF_BEGIN_DECLS

/* Adds bytes, a multiple of 4, to a hash. */
uint64_t morf__fingerprint(uint64_t hash, const void *bytes, size_t size);

MORF_END_DECLS

#endif
