#include "lsp/transport.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/arena.h"

enum { READ_SIZE = 1 << 16, MAX_HEADER = 1 << 12, MAX_MESSAGE_MIB = 128 };

static const char LENGTH_FIELD[] = "Content-Length:";

bool inbox_fill(struct inbox *inbox)
{
    inbox->size -= inbox->start;
    if (inbox->start)
        memmove(inbox->bytes, inbox->bytes + inbox->start, inbox->size);
    inbox->start = 0;
    if (inbox->capacity < inbox->size + READ_SIZE) {
        inbox->capacity = 2 * inbox->size + READ_SIZE;
        char *moved = realloc(inbox->bytes, inbox->capacity);
        if (!moved)
            out_of_memory();
        inbox->bytes = moved;
    }
    ssize_t count = read(inbox->descriptor, inbox->bytes + inbox->size, READ_SIZE);
    inbox->size += count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && errno == EINTR);
}

/* The number of bytes up to the end of the first empty line, or 0. */
static size_t header_size(const char *bytes, size_t size)
{
    for (size_t i = 1; i < size; i++) {
        if (bytes[i] == '\n' &&
            (bytes[i - 1] == '\n' || (i > 1 && bytes[i - 1] == '\r' && bytes[i - 2] == '\n')))
            return i + 1;
    }
    return 0;
}

/* Negative if there is none. The field need not begin a line, since what is left of a faulty
 * message may come before it. */
static long long content_length(const char *header, size_t size)
{
    long long length = -1;
    for (size_t i = 0; i + strlen(LENGTH_FIELD) < size; i++) {
        if (strncasecmp(header + i, LENGTH_FIELD, strlen(LENGTH_FIELD)) != 0)
            continue;
        const char *digits = header + i + strlen(LENGTH_FIELD);
        digits += strspn(digits, " \t");
        size_t count = strspn(digits, "0123456789");
        length = count && strchr(" \t\r\n", digits[count]) ? strtoll(digits, NULL, 10) : -1;
    }
    return length;
}

bool inbox_take(struct inbox *inbox, json_t **message, json_error_t *fault)
{
    size_t size = inbox->size - inbox->start;
    const char *bytes = size ? inbox->bytes + inbox->start : "";
    size_t header = header_size(bytes, size);
    if (!header) {
        inbox->start += size > MAX_HEADER ? size - MAX_HEADER : 0;
        return false;
    }
    long long length = content_length(bytes, header);
    if (length < 0 || length > MAX_MESSAGE_MIB << 20) {
        snprintf(fault->text, sizeof fault->text,
                 "a message needs a Content-Length of up to %d MiB", MAX_MESSAGE_MIB);
        inbox->start += header;
        *message = NULL;
        return true;
    }
    if (size - header < (size_t)length)
        return false;
    *message = json_loadb(bytes + header, (size_t)length, JSON_DECODE_ANY | JSON_ALLOW_NUL, fault);
    inbox->start += header + (size_t)length;
    return true;
}

bool send_message(FILE *stream, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT);
    if (!text)
        out_of_memory();
    fprintf(stream, "%s %zu\r\n\r\n%s", LENGTH_FIELD, strlen(text), text);
    free(text);
    json_decref(message);
    return fflush(stream) == 0;
}
