#include "text/shape.h"

#include <fribidi.h>
#include <hb-ot.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <thai/thwbrk.h>
#include <utf8proc.h>

#include "morf_text_flow.h"

enum { JOINER = 0x200D, EMOJI_SELECTOR = 0xFE0F };

/* What a character's run must agree in, and how a line may break before it. */
struct item {
    size_t face; /* NONE if it is not given to HarfBuzz */
    hb_script_t script;
    FriBidiLevel level;
    bool starts_word;
};

struct exact_glyph {
    size_t glyph;
    double x, y;
};

/* A cluster before it is put on the pixel grid. */
struct exact_cluster {
    enum morf__kind kind;
    int level;
    double advance;
    LIST(struct exact_glyph) glyphs;
};

struct paragraph {
    struct arena *arena;
    struct font_cut *cut;
    hb_language_t language;
    const uint32_t *codes;
    size_t count;
    struct item *items;
    LIST(struct exact_cluster) clusters;
};

bool is_right_to_left(const char *language)
{
    static const char *const languages[] = {"ar",  "arc", "ary", "arz", "azb", "bal", "ckb", "dv",
                                            "fa",  "he",  "iw",  "ks",  "lrc", "mzn", "nqo", "pnb",
                                            "prs", "ps",  "sd",  "syr", "ug",  "ur",  "yi"};
    size_t length = strcspn(language, "-_@.");
    const char *script = language + length + (language[length] != '\0');
    if (strcspn(script, "-_@.") == 4)
        return hb_script_get_horizontal_direction(hb_script_from_string(script, 4)) ==
               HB_DIRECTION_RTL;
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (strlen(languages[i]) == length && strncasecmp(language, languages[i], length) == 0)
            return true;
    }
    return false;
}

static bool is_within(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

static hb_script_t script_of(uint32_t code)
{
    return hb_unicode_script(hb_unicode_funcs_get_default(), code);
}

/* The scripts of India and South-East Asia change their letters only around marks. */
bool needs_shaping(uint32_t code)
{
    if (is_invisible(code))
        return code == JOINER || FRIBIDI_IS_RTL(fribidi_get_bidi_type(code));
    bool is_flag_or_skin_tone =
        is_within(code, 0x1F1E6, 0x1F1FF) || is_within(code, 0x1F3FB, 0x1F3FF);
    bool is_jamo = is_within(code, 0x1100, 0x11FF);
    return is_mark(code) || FRIBIDI_IS_RTL(fribidi_get_bidi_type(code)) || is_flag_or_skin_tone ||
           is_jamo || script_of(code) == HB_SCRIPT_MONGOLIAN;
}

static void find_levels(struct paragraph *p, bool right_to_left)
{
    FriBidiChar *codes = NEW(p->arena, FriBidiChar, p->count);
    FriBidiCharType *types = NEW(p->arena, FriBidiCharType, p->count);
    FriBidiBracketType *brackets = NEW(p->arena, FriBidiBracketType, p->count);
    FriBidiLevel *levels = NEW(p->arena, FriBidiLevel, p->count);
    FriBidiParType direction = right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    FriBidiStrIndex count = (FriBidiStrIndex)p->count;
    for (size_t i = 0; i < p->count; i++)
        codes[i] = p->codes[i] == MORF__CODE_NUMBER ? '0' : p->codes[i];
    fribidi_get_bidi_types(codes, count, types);
    fribidi_get_bracket_types(codes, count, types, brackets);
    if (!fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels))
        out_of_memory();
    for (size_t i = 0; i < p->count; i++)
        p->items[i].level = levels[i];
}

/* Spaces, digits and punctuation take the script before them, or at the start the one after. */
static void find_scripts(struct paragraph *p)
{
    hb_script_t script = HB_SCRIPT_COMMON;
    for (size_t i = 0; i < p->count; i++) {
        hb_script_t own = script_of(p->codes[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (size_t before = 0; script == HB_SCRIPT_COMMON && before < i; before++)
                p->items[before].script = own;
            script = own;
        }
        p->items[i].script = script;
    }
}

/* The first file that has all of a letter and its marks, or else the letter. An emoji that asks to
 * be one prefers a file with colours. */
static size_t choose_face(const struct paragraph *p, size_t start, size_t end)
{
    size_t best = NONE;
    int best_score = 0;
    for (size_t index = 0; !is_invisible(p->codes[start]) && index < p->cut->faces.count; index++) {
        struct face *face = p->cut->faces.at[index];
        bool has_all = true, wants_colors = false;
        for (size_t i = start + 1; i < end; i++) {
            has_all &= is_invisible(p->codes[i]) || face->glyph_for(face, p->codes[i]);
            wants_colors |= p->codes[i] == EMOJI_SELECTOR;
        }
        int score = face->glyph_for(face, p->codes[start])
                        ? 1 + has_all + (has_all && wants_colors && face->has_colors)
                        : 0;
        if (score > best_score) {
            best_score = score;
            best = index;
        }
    }
    return best;
}

static void find_faces(struct paragraph *p)
{
    utf8proc_int32_t state = 0;
    for (size_t start = 0, end = 1; end <= p->count; end++) {
        if (end < p->count &&
            !utf8proc_grapheme_break_stateful((utf8proc_int32_t)p->codes[end - 1],
                                              (utf8proc_int32_t)p->codes[end], &state))
            continue;
        for (size_t face = choose_face(p, start, end); start < end; start++)
            p->items[start].face = face;
    }
}

static void find_thai_words(struct paragraph *p)
{
    thwchar_t *text = NEW(p->arena, thwchar_t, p->count + 1);
    int *breaks = NEW(p->arena, int, p->count);
    bool has_thai = false;
    for (size_t i = 0; i < p->count; i++) {
        bool is_thai = script_of(p->codes[i]) == HB_SCRIPT_THAI;
        text[i] = is_thai ? (thwchar_t)p->codes[i] : L' ';
        has_thai |= is_thai;
    }
    int count = has_thai ? th_brk_wc_find_breaks(NULL, text, breaks, p->count) : 0;
    for (const int *at = breaks; at < breaks + count; at++) {
        if (*at > 0 && (size_t)*at < p->count)
            p->items[*at].starts_word = text[*at] != L' ';
    }
}

static struct exact_cluster *add_cluster(struct paragraph *p, size_t first)
{
    struct exact_cluster *cluster = APPEND(p->arena, p->clusters);
    uint32_t code = p->codes[first];
    cluster->level = (uint8_t)p->items[first].level;
    cluster->kind = code == MORF__CODE_NUMBER ? MORF__KIND_NUMBER : character_kind(code);
    if (cluster->kind == MORF__KIND_LETTER && p->items[first].starts_word)
        cluster->kind = MORF__KIND_WORD;
    return cluster;
}

/* One that no file has as it stands, or that never has a glyph. */
static void add_lone_character(struct paragraph *p, size_t index)
{
    size_t glyph = font_want_shown(p->cut, p->codes[index]);
    if (glyph == NONE && p->codes[index] != MORF__CODE_NUMBER &&
        morf__stand_in(p->codes[index]) == MORF__CODE_NOTHING)
        return;
    struct exact_cluster *cluster = add_cluster(p, index);
    if (glyph != NONE) {
        cluster->advance = p->cut->glyphs.at[glyph].drawn.advance;
        APPEND(p->arena, cluster->glyphs)->glyph = glyph;
    }
}

/* Such scripts need the ligatures that are only ornament in Latin. */
static bool has_letters_to_shape(const struct paragraph *p, size_t start, size_t end)
{
    hb_script_t script = p->items[start].script;
    if (p->cut->faces.at[p->items[start].face]->has_colors)
        return true;
    if (script == HB_SCRIPT_LATIN || script == HB_SCRIPT_GREEK || script == HB_SCRIPT_CYRILLIC)
        return false;
    for (size_t i = start; i < end; i++) {
        if (needs_shaping(p->codes[i]))
            return true;
    }
    return false;
}

static void shape_run(struct paragraph *p, size_t start, size_t end, hb_buffer_t *buffer)
{
    const struct item *item = &p->items[start];
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, p->codes, (int)p->count, (unsigned)start, (int)(end - start));
    hb_buffer_set_direction(buffer, item->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, item->script);
    hb_buffer_set_language(buffer, p->language);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    font_shape(p->cut, item->face, buffer,
               has_letters_to_shape(p, start, end) ? LIGATURES_USUAL : LIGATURES_ASKED);
    /* The clusters into reading order, each with its own glyphs still from left to right. */
    if (item->level & 1)
        hb_buffer_reverse_clusters(buffer);

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    double scale = p->cut->faces.at[item->face]->pixels_per_unit;
    struct exact_cluster *cluster = NULL;
    for (unsigned i = 0; i < count; i++) {
        if (!cluster || glyphs[i].cluster != glyphs[i - 1].cluster)
            cluster = add_cluster(p, glyphs[i].cluster);
        *APPEND(p->arena, cluster->glyphs) = (struct exact_glyph){
            glyphs[i].codepoint ? font_want_glyph(p->cut, item->face, glyphs[i].codepoint)
                                : font_want_shown(p->cut, '?'),
            cluster->advance + places[i].x_offset * scale, -places[i].y_offset * scale};
        cluster->advance += places[i].x_advance * scale;
    }
}

static void shape_runs(struct paragraph *p)
{
    hb_buffer_t *buffer = hb_buffer_create();
    for (size_t start = 0, end; start < p->count; start = end) {
        const struct item *first = &p->items[start];
        for (end = start + 1; end < p->count && first->face != NONE; end++) {
            const struct item *item = &p->items[end];
            if (item->face != first->face || item->script != first->script ||
                item->level != first->level)
                break;
        }
        if (first->face == NONE)
            add_lone_character(p, start);
        else
            shape_run(p, start, end, buffer);
    }
    hb_buffer_destroy(buffer);
}

/* The clusters' indices from left to right, were the paragraph one line. */
static size_t *visual_order(const struct paragraph *p)
{
    size_t count = p->clusters.count, *order = NEW(p->arena, size_t, count);
    int deepest = 0;
    for (size_t i = 0; i < count; i++) {
        order[i] = i;
        deepest = p->clusters.at[i].level > deepest ? p->clusters.at[i].level : deepest;
    }
    for (int level = deepest; level > 0; level--) {
        for (size_t start = 0, end; start < count; start = end + 1) {
            for (end = start; end < count && p->clusters.at[order[end]].level >= level;)
                end++;
            for (size_t low = start, high = end; low + 1 < high; low++) {
                size_t other = order[--high];
                order[high] = order[low];
                order[low] = other;
            }
        }
    }
    return order;
}

static int to_metric(double pixels)
{
    return (int)fmin(fmax(pixels, -MAX_FONT_METRIC), MAX_FONT_METRIC);
}

/* Places are rounded, and not advances, so that errors do not add up along a line. */
static void put_on_grid(const struct paragraph *p, struct shaping *shaping)
{
    struct font_cut *cut = p->cut;
    size_t first = shaping->clusters.count, *order = visual_order(p);
    for (size_t i = 0; i < p->clusters.count; i++)
        (void)APPEND(p->arena, shaping->clusters);
    double x = 0;
    for (size_t i = 0; i < p->clusters.count; i++) {
        const struct exact_cluster *exact = &p->clusters.at[order[i]];
        struct cluster *cluster = &shaping->clusters.at[first + order[i]];
        cluster->kind = exact->kind;
        cluster->level = (unsigned)exact->level;
        if (cluster->level >= MORF__CLUSTER_LEVELS)
            cluster->level = MORF__CLUSTER_LEVELS - 2 + cluster->level % 2;
        cluster->advance = to_metric(round(x + exact->advance) - round(x));
        EACH (glyph, exact->glyphs) {
            int y = to_metric(round(glyph->y));
            *APPEND(p->arena, cluster->glyphs) =
                (struct shaped_glyph){glyph->glyph, to_metric(round(x + glyph->x) - round(x)), y};
            cut->ink_above = -y > cut->ink_above ? -y : cut->ink_above;
            cut->ink_below = y > cut->ink_below ? y : cut->ink_below;
        }
        x += exact->advance;
    }
}

/* HarfBuzz can join Arabic from a font's presentation forms, and place marks by their sizes. For
 * the scripts of India and their kin it has only the font's rules. */
static void note_needs(const struct paragraph *p, struct shaping *shaping)
{
    enum { INITIAL_LAM = 0xFEDF };
    for (size_t i = 0; i < p->count; i++) {
        uint32_t code = p->codes[i];
        if (p->items[i].face == NONE)
            continue;
        struct face *face = p->cut->faces.at[p->items[i].face];
        bool joins = fribidi_get_joining_type(code) == FRIBIDI_JOINING_TYPE_D && code != JOINER;
        bool is_indic = is_within(code, 0x0900, 0x0DFF) || is_within(code, 0x0F00, 0x109F) ||
                        is_within(code, 0x1780, 0x17FF);
        shaping->has_joins |= joins;
        if (!shaping->unformed &&
            (joins ? !face->glyph_for(face, INITIAL_LAM) : is_indic && is_mark(code)) &&
            !hb_ot_layout_has_substitution(hb_font_get_face(face->tables)))
            shaping->unformed = code;
    }
}

struct shaping shape_text(struct font_cut *cut, code_list codes, const char *language)
{
    struct arena *arena = cut->diag->arena;
    struct shaping shaping = {.is_right_to_left = is_right_to_left(language)};
    for (size_t start = 0, end; start < codes.count; start = end + 1) {
        for (end = start; end < codes.count && codes.at[end] != '\n';)
            end++;
        struct paragraph p = {arena,
                              cut,
                              hb_language_from_string(language, -1),
                              codes.at + start,
                              end - start,
                              .items = NEW(arena, struct item, end - start)};
        find_levels(&p, shaping.is_right_to_left);
        find_scripts(&p);
        find_faces(&p);
        note_needs(&p, &shaping);
        find_thai_words(&p);
        shape_runs(&p);
        put_on_grid(&p, &shaping);
        if (end < codes.count)
            APPEND(arena, shaping.clusters)->kind = MORF__KIND_NEWLINE;
    }
    return shaping;
}

static bool is_same_glyph(const struct font_cut *cut, size_t a, size_t b)
{
    const struct cut_glyph *left = &cut->glyphs.at[a], *right = &cut->glyphs.at[b];
    return a == b || (left->face == right->face && left->id == right->id && left->face != NONE);
}

bool is_shaping_idle(struct font_cut *cut, code_list codes, const struct shaping *shaping)
{
    EACH (code, codes) {
        if (needs_shaping(*code))
            return false;
    }
    code_list visible = {0};
    EACH (code, codes) {
        if (!is_invisible(*code))
            *APPEND(cut->diag->arena, visible) = *code;
    }
    size_t count = 0;
    EACH (cluster, shaping->clusters) {
        if (cluster->level || cluster->kind == MORF__KIND_WORD || cluster->glyphs.count > 1)
            return false;
        count += cluster->glyphs.count;
    }
    if (count != visible.count || shaping->is_right_to_left)
        return false;
    const uint32_t *next = visible.at;
    EACH (cluster, shaping->clusters) {
        if (cluster->glyphs.count && next &&
            !is_same_glyph(cut, cluster->glyphs.at->glyph, font_want_shown(cut, *next++)))
            return false;
    }
    return true;
}
