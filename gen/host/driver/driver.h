/* What the driver's files share. */
#ifndef GEN_HOST_DRIVER_DRIVER_H
#define GEN_HOST_DRIVER_DRIVER_H

#include "host/wire.h"

_Noreturn void driver_fail(const char *why);

void driver_send(enum wire_kind kind, const void *bytes, size_t size);

/* Sends a WIRE_LINK for each pointer that a list's shapes and masks hold. */
void driver_send_links(const morf_prim *prims, size_t count);

#endif
