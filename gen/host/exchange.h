/* Sends requests to a session's driver, and takes its answers into the session: see wire.h. */
#ifndef GEN_HOST_EXCHANGE_H
#define GEN_HOST_EXCHANGE_H

#include "host/session.h"

/* Each returns once the whole answer is in. The second has bytes that follow the request. */
void ask(struct session *session, enum wire_order order, size_t target, int32_t value);
void ask_with(struct session *session, enum wire_order order, size_t target, int32_t value,
              const void *bytes, size_t size);

/* Closes the driver's input, which ends it, and reports an end that is not `expected` or clean. */
void end_driver(struct session *session, bool expected);

#endif
