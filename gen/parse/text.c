#include "parse/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* No language needs more, and normalizing takes the square of their number. */
enum { MAX_ACCENTS = 30 };

static bool is_escape(const char *at)
{
    return at[0] == '\\' && (at[1] == 'n' || at[1] == '"' || at[1] == '\\');
}

const char *find_bad_escape(const char *text)
{
    text = strchr(text, '\\');
    while (text && is_escape(text))
        text = strchr(text + 2, '\\');
    return text;
}

char *unescape(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (is_escape(from) && *++from == 'n')
            *to++ = '\n';
        else
            *to++ = *from;
    }
    *to = '\0';
    return text;
}

static bool is_accent(utf8proc_int32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property(code);
    return property->combining_class || property->category == UTF8PROC_CATEGORY_MN;
}

bool normalize(struct diag *diag, struct node *name)
{
    const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)name->text;
    size_t accents = 0;
    bool is_ascii = true;
    for (const utf8proc_uint8_t *at = text; *at && accents <= MAX_ACCENTS;) {
        utf8proc_int32_t code = *at;
        is_ascii &= code < 0x80;
        at += code < 0x80 ? 1 : utf8proc_iterate(at, -1, &code);
        accents = code >= 0x80 && is_accent(code) ? accents + 1 : 0;
    }
    if (is_ascii)
        return true;
    char *normal = accents > MAX_ACCENTS ? NULL : (char *)utf8proc_NFC(text);
    if (!normal) {
        diag_error(diag, node_location(name),
                   "a letter here has more than the limit of %d combining marks", MAX_ACCENTS);
        return false;
    }
    if (strcmp(normal, name->text) != 0)
        name->text = arena_copy(diag->arena, normal, strlen(normal));
    free(normal);
    return true;
}
