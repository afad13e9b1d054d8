/* JSON-RPC messages, each after a header that gives its length. */
#ifndef GEN_LSP_TRANSPORT_H
#define GEN_LSP_TRANSPORT_H

#include <jansson.h>
#include <stdbool.h>

/* Bytes that have been read from a descriptor. Start one with that alone, and free `bytes`. */
struct inbox {
    int descriptor;
    char *bytes;
    size_t start, size, capacity; /* those before `start` are used up */
};

/* Waits for more bytes. False at the end. */
bool inbox_fill(struct inbox *inbox);

/* False if no whole message has come. Otherwise gives it, or NULL and what is wrong with it. */
bool inbox_take(struct inbox *inbox, json_t **message, json_error_t *fault);

/* Takes the message over. False if nobody reads it. */
bool send_message(FILE *stream, json_t *message);

#endif
