/* Private: the texels that a record with MORF_PRIM_PART may show, for every back end. */
#ifndef MORF_PART_H
#define MORF_PART_H

#include "morf_prim.h"

MORF_BEGIN_DECLS

/* Never empty, and inside the image. A quad's second record must follow it. */
void morf__part_texels(morf_area *texels, const morf_prim *prim);

MORF_END_DECLS

#endif
