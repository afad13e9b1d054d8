/* The files that the editor has open, and how the protocol names a file and a place in it. */
#ifndef GEN_LSP_DOCUMENTS_H
#define GEN_LSP_DOCUMENTS_H

#include <jansson.h>

#include "base/diag.h"

/* What a column counts. */
enum column_unit { COLUMNS_UTF16, COLUMNS_UTF8, COLUMNS_UTF32 };

struct document {
    struct document *next;
    struct arena arena; /* holds the document, but not its text */
    const char *uri;
    const char *path; /* as the editor has it */
    const char *key;  /* see file_key */
    const char *root; /* the path of the script that it is a part of; NULL until that is known */
    char *text;
    size_t size;
    json_int_t version;
};

struct documents {
    struct document *first;
    enum column_unit unit;
};

/* The path of a `file:` URI. Any other URI, as that of a new buffer, serves as its own path. */
const char *path_of_uri(struct arena *arena, const char *uri);

/* The same for every path that leads to a file, even to one that has not been saved yet. */
const char *file_key(struct arena *arena, const char *path);

/* The editor's own URI, if it has the file open. */
const char *uri_of_key(struct arena *arena, const struct documents *documents, const char *key);

/* Each gives NULL if it is not open. */
struct document *document_by_uri(const struct documents *documents, const char *uri);
struct document *document_by_key(const struct documents *documents, const char *key);

/* A document starts empty. */
struct document *document_open(struct documents *documents, const char *uri);
void document_close(struct documents *documents, struct document *document);

/* The lines, counted from 0, that an edit has touched, and how many it has added. */
struct edit {
    json_int_t first, last, added;
};

/* Puts a JSON string in the place of a range, or with none of the whole text. */
struct edit document_edit(const struct documents *documents, struct document *document,
                          const json_t *range, const json_t *text);

/* Whether it is the last byte of an LF, CRLF or CR. */
bool ends_line(const char *byte);

bool is_position(const json_t *position);

/* A position's offset in the document's source, which has no byte order mark. */
uint32_t offset_of(const struct documents *documents, const struct document *document,
                   const json_t *position);

/* `document` is the one that holds the place, or NULL if that file is not open. */
json_t *range_of(const struct documents *documents, const struct document *document,
                 struct location at);

#endif
