/* `expect picture`: holding a frame to a PNG file. */
#ifndef GEN_HOST_GOLDEN_H
#define GEN_HOST_GOLDEN_H

#include "host/frame.h"

/* Returns NULL if every pixel is the same. Otherwise it says what differs, in diag's arena, and
 * writes the frame and the difference beside the file. */
const char *golden_check(struct diag *diag, const struct frame *frame, const char *path);

/* Makes the file show the frame, and removes what golden_check wrote. False after an error. */
bool golden_update(struct diag *diag, const struct frame *frame, const char *path, bool *changed);

#endif
