/* What the parts of the checker that deal with text share. texts.c shows the order of the work. */
#ifndef GEN_CHECK_TEXTS_H
#define GEN_CHECK_TEXTS_H

#include "check/checker.h"
#include "text/catalogue.h"
#include "text/shape.h"

enum { MAX_FONTS = 256 };

/* A font that some object may use. */
struct used_font {
    const struct node *name;
    struct font_cut *cut;
    bool keeps_listed;   /* a text with `chars` uses it */
    bool is_resampled;   /* a text that may be filtered, scaled or turned uses it */
    bool shows_any_text; /* a text that the program sets uses it */
};

/* One of the script's strings in one language and font. */
struct wording {
    const char *text; /* with MORF__CODE_NUMBER for `{}` */
    code_list codes;
    const struct translation *translation; /* NULL if it is as written */
    size_t font;
    bool is_shaped;
    struct shaping shaping;
    struct buffer clusters; /* once the font is baked */
};

/* A text object, while its strings are worked out. */
struct subject {
    struct object *object;
    const struct object_facts *facts;
    struct text *text;
    LIST(size_t) fonts;
    LIST(struct shown_string) strings;
    bool may_cut;         /* it has `lines` */
    bool has_fixed_style; /* only its width can change how its strings are laid out */
    bool is_fixed;        /* its width is known too, so it can be laid out when compiling */
    morf__text style;
    const int32_t *widths; /* by language, in place of the style's; or NULL */
};

struct typesetter {
    struct checker *checker;
    LIST(struct used_font) fonts; /* in the order of art.fonts */
    LIST(struct subject) subjects;
    LIST(struct wording *) wordings;
    struct map known_wordings, known_strings, known_phrases, twins, said;
    LIST(size_t) twin_counts;
};

/* The script's own words count as one language, if it declares none. */
static inline size_t language_count(const struct script *script)
{
    return script->languages.count ? script->languages.count : 1;
}

bool has_right_to_left(const struct script *script);

/* Whether this kind of warning has not yet been given at this place. Asking notes that it has. */
bool is_first_report(struct typesetter *setter, struct location at, const char *thing);

/* fonts.c. The first gives NULL after an error. */
struct font_cut *open_font(struct checker *checker, const struct node *name);
void want_listed_glyphs(struct checker *checker, const struct used_font *font);
bool bake_font(struct checker *checker, const struct used_font *font);

/* Warns of the first character that none of these fonts can show. */
void warn_of_missing_glyph(struct typesetter *setter, const size_t *fonts, size_t count,
                           code_list codes, struct location at);

/* languages.c. The second gives NULL if the string stays as written. */
void list_messages(struct checker *checker);
const struct translation *translate(struct typesetter *setter, const struct shown_string *string,
                                    size_t language);

/* wordings.c: each is made once. Making it asks the font for its glyphs. */
struct wording *wording_of(struct typesetter *setter, const struct shown_string *string,
                           size_t font, size_t language);
void want_wording_pairs(struct typesetter *setter, const struct wording *wording, bool is_live);
void want_digits(struct font_cut *cut, bool is_signed); /* with the point, and their kerning */
void warn_of_wording(struct typesetter *setter, const struct subject *subject,
                     const struct shown_string *string, size_t language);

/* text_boxes.c, once the fonts are baked: works out the layout, and with it the widths of texts. */
void check_arrangement(struct typesetter *setter);

/* phrases.c: a wording in its subject's style. A number counts as its shortest. */
morf__text text_of_wording(const struct typesetter *setter, const struct subject *subject,
                           struct wording *wording, size_t language);

/* phrases.c, once the fonts are baked: adds a subject's strings to the script. */
void store_strings(struct typesetter *setter, struct subject *subject);

#endif
