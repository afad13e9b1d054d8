/* For what only the pen knows: the outlines of paths and lines, and masks. */
#include "morf_toucher.h"

const struct morf__asking morf__asking = {morf__contains, morf__is_unmasked};
