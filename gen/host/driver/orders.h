/* The requests that change a layout. The driver and the page both obey them, so this uses no libc
 * but memcpy and memset. */
#ifndef GEN_HOST_DRIVER_ORDERS_H
#define GEN_HOST_DRIVER_ORDERS_H

#include "probe.h"
#include "wire.h"

struct driven_layout {
    void *layout;
    morf_handler *handler; /* its data is this struct */
    morf_bank bank;
    bool raised[UINT16_MAX + 1];
};

/* `bytes` are those that follow the request, and a zero. They are aligned as a bank, and those of
 * WIRE_BANK must stay. Gives the answer of WIRE_PERFORM or WIRE_TOUCH. */
int obey_order(struct driven_layout *subject, struct wire_request request, const void *bytes);

/* Of an action in code, or counted on from `in_code` of a loaded one. */
bool is_playing(const struct driven_layout *subject, uint32_t action, uint32_t in_code);

#endif
