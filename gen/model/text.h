/* The text of a checked script: its languages, its strings, and how each text object shows them. */
#ifndef GEN_MODEL_TEXT_H
#define GEN_MODEL_TEXT_H

#include "base/diag.h"
#include "morf_text.h"

#define LANGUAGE_INPUT "language"

struct language {
    const char *code;
    bool is_right_to_left;
};

/* A string as the runtime takes it. No two are the same. */
struct stored_phrase {
    const char *text;     /* translated, with MORF__CODE_NUMBER for `{}` */
    const uint8_t *bytes; /* shaped or placed; NULL if the text is all that is stored */
    size_t size;
    size_t string, language; /* the first that use it, which give it its name */
};

/* A value of CHANNEL_STRING. Objects that lay one text out differently have a string each. */
struct string {
    const char *text;
    size_t twins;          /* how many earlier strings have this text */
    const size_t *phrases; /* by language; NULL if it only ever starts a text's own buffer */
};

/* What there is to translate. */
struct message {
    const char *text;
    LIST(struct location) places;
    bool has_number; /* its `{}` stands for one */
};

/* Which of the runtime's layouts a text needs. */
enum text_form { TEXT_PLAIN, TEXT_WRAPPED, TEXT_SHAPED, TEXT_PLACED };

/* Where what it shows comes from. All but the first keep a buffer. */
enum text_source {
    TEXT_OF_SCRIPT,
    TEXT_OF_PROGRAM,
    TEXT_OF_BOTH, /* the script's, in each language, until the program sets it */
    TEXT_OF_NUMBER,
    TEXT_OF_PATTERN /* a number, in a string of the script's */
};

struct text {
    enum text_form form;
    enum text_source source;
    bool is_translated; /* the language changes what it shows */
    bool is_mirrored;   /* its `align` turns round in a right-to-left language */
    bool is_by_font;    /* each of its strings is followed by one for each later font */
    bool is_signed;     /* its number may be below 0 */
    bool has_anchor;
    size_t pattern;            /* a string */
    uint32_t chars, char_size; /* of its buffer */
    size_t most_glyphs;        /* with their outlines */
    int largest_glyph;
    int line_height; /* of its font, or 0 if it has several */
};

static inline bool text_has_setter(const struct text *text)
{
    return text && (text->source == TEXT_OF_PROGRAM || text->source == TEXT_OF_BOTH);
}

#endif
