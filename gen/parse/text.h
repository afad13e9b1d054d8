/* The text of names and strings. */
#ifndef GEN_PARSE_TEXT_H
#define GEN_PARSE_TEXT_H

#include "parse/tree.h"

#define BAD_ESCAPE "the only escapes are \\n, \\\" and \\\\"

/* The first backslash that begins no escape, or NULL. */
const char *find_bad_escape(const char *text);

/* Works out the escapes in place, and gives the text back. */
char *unescape(char *text);

/* Puts a name into NFC. False after an error. */
bool normalize(struct diag *diag, struct node *name);

#endif
