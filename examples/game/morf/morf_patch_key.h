/* Private: how the GS and GPU back ends know a patch that they have already worked out. */
#ifndef MORF_PATCH_KEY_H
#define MORF_PATCH_KEY_H

#include "morf_fingerprint.h"
#include "morf_records.h"

/* Adds to a hash all that decides a record's texels. A plain colour and the blend do not, so they
 * may change freely. */
static inline uint64_t morf__patch_key(uint64_t hash, const morf_prim *prim)
{
    morf_prim head = *prim;
    head.flags &= (uint8_t)~MORF_PRIM_PRIORITY;
    if (prim->kind == MORF_PRIM_SHAPE || !morf__has_texels(prim)) {
        head.blend = head.fix = 0;
        head.color = (morf_color){0, 0, 0, 0};
    }
    uint64_t key = morf__fingerprint(hash, &head, sizeof head);
    return morf__fingerprint(key, prim + 1, (morf__run_records(prim, SIZE_MAX) - 1) * sizeof *prim);
}

#endif
