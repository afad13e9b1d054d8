#include "check/lines.h"

#include <math.h>

/* A line gives values to `channel` and, if it has two, to the next. */
struct line_rule {
    void (*read)(struct draft *draft, const struct node *line, const struct line_rule *rule);
    unsigned kinds; /* for which it means something */
    enum channel channel;
    struct range range;
};

static void draft_set(struct draft *draft, channel_id channel, double value)
{
    if (!draft->is_set[channel])
        draft->channels[draft->count++] = channel;
    draft->is_set[channel] = true;
    draft->values[channel] = value;
}

static void set_reference(struct draft *draft, enum channel channel, size_t index)
{
    draft_set(draft, channel, index == NONE ? -1 : (double)index);
}

static void read_numbers(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    channel_id channel = rule->channel;
    for (const struct node *value = line->children; value; value = value->next)
        draft_set(draft, channel++, read_number(draft->checker->diag, value, rule->range));
}

static void read_uv(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    read_numbers(draft, line, rule);
    draft->uv = line;
}

static void read_opacity(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    read_numbers(draft, line, rule);
    if (draft->values[CHANNEL_OPACITY] < 1 && !draft->facts->fading)
        draft->facts->fading = line;
}

static void read_pri(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    double priority = read_whole(draft->checker->diag, line->children, rule->range);
    draft_set(draft, rule->channel, fmin(priority, MORF_PRIM_PRIORITY));
}

static void read_choice(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    static const uint8_t meanings[TOK_COUNT] = {
        [TOK_ON] = 1,
        [TOK_LINEAR] = 1,
        [TOK_X] = MORF_FLIP_X,
        [TOK_Y] = MORF_FLIP_Y,
        [TOK_XY] = MORF_FLIP_X | MORF_FLIP_Y,
        [TOK_LEFT] = MORF__ALIGN_LEFT,
        [TOK_CENTER] = MORF__ALIGN_CENTER,
        [TOK_RIGHT] = MORF__ALIGN_RIGHT,
    };
    draft_set(draft, rule->channel, meanings[line->children->kind]);
}

static void read_visibility(struct draft *draft, const struct node *line,
                            const struct line_rule *rule)
{
    if (draft->visibility && draft->visibility->kind != line->kind)
        refuse_both(draft->checker->diag, draft->visibility, line);
    draft->visibility = line;
    draft_set(draft, rule->channel, line->kind == TOK_SHOW);
}

/* A list of points or colours, for the vertices from a given one on. */
static void read_vertices(struct draft *draft, const struct node *line,
                          const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    const struct object *object = draft->object;
    uint32_t first = read_count(diag, line->children, rule->range), vertex = first;
    bool has_one_color = line->kind == TOK_COLOR && !is_one_of(object, LINE_KINDS);
    for (const struct node *item = line->children->next; item; item = item->next, vertex++) {
        if (vertex >= object->vertex_count && !has_one_color) {
            diag_error(diag, node_location(vertex == first ? line->children : item),
                       "\"%s\" has no vertex %u: its last is vertex %u", object->name,
                       (unsigned)vertex, (unsigned)object->vertex_count - 1);
            return;
        }
        double values[4];
        unsigned count = line->kind == TOK_COLOR ? 4 : 2;
        if (line->kind == TOK_COLOR) {
            read_color(diag, item, values);
        } else {
            values[0] = read_number(diag, item->children, COORDINATE);
            values[1] = read_number(diag, item->children->next, COORDINATE);
        }
        if (has_one_color && vertex != first)
            continue;
        for (unsigned i = 0; i < count; i++)
            draft_set(draft, channel_of_vertex(rule->channel, has_one_color ? 0 : vertex) + i,
                      values[i]);
    }
}

static void read_reference(struct draft *draft, const struct node *line,
                           const struct line_rule *rule)
{
    const struct node *name = line->children;
    size_t index = NONE;
    if (line->kind == TOK_FONT)
        index = check_font_use(draft->checker, name);
    else if (name && name->kind == TOK_NAME)
        index = check_texture(draft->checker, name);
    set_reference(draft, rule->channel, index);
}

static void read_tex(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    if (draft->uv) {
        diag_warning(diag, node_location(draft->uv),
                     "this `%s` has no effect, since `tex` resets it: put it after `tex`",
                     token_name(draft->uv->kind));
        diag_note(diag, node_location(line), "`tex` is here");
        draft->uv = NULL;
    }
    size_t texture = check_texture(draft->checker, line->children);
    set_reference(draft, rule->channel, texture);
    for (channel_id channel = CHANNEL_U; channel <= CHANNEL_V_SIZE; channel++)
        draft_set(draft, channel, channel_default(draft->object->kind, channel));
    if (draft->object->sized_by_texture && texture != NONE) {
        const struct picture *picture = &draft->checker->script->art.textures.at[texture].picture;
        draft_set(draft, CHANNEL_WIDTH, picture->width);
        draft_set(draft, CHANNEL_HEIGHT, picture->height);
    }
}

static void set_blend(struct draft *draft, const struct node *line, unsigned blend)
{
    draft_set(draft, CHANNEL_BLEND, blend);
    draft_set(draft, CHANNEL_ADDALPHA, line->kind == TOK_ADDALPHA);
    bool uses_source_alpha = (blend >> 4 & 3) == MORF_AS && (blend & 3) != (blend >> 2 & 3);
    if (blend != MORF_BLEND_OFF && !uses_source_alpha && !draft->facts->unfading)
        draft->facts->unfading = line;
}

static void read_blend(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    static const uint8_t blends[TOK_COUNT] = {[TOK_NORMAL] = MORF_BLEND_NORMAL,
                                              [TOK_ADD] = MORF_BLEND_ADD,
                                              [TOK_SUB] = MORF_BLEND_SUB,
                                              [TOK_OFF] = MORF_BLEND_OFF};
    (void)rule;
    set_blend(draft, line, blends[line->children->kind]);
}

static unsigned read_color_term(struct diag *diag, const struct node *term)
{
    if (term->kind == TOK_CS || term->kind == TOK_CD)
        return term->kind == TOK_CS ? MORF_CS : MORF_CD;
    bool is_zero = (term->kind == TOK_NUMBER || term->kind == TOK_COMPUTED) && term->number == 0;
    if (!is_zero && term->kind != TOK_FAULTY)
        diag_error(diag, node_location(term),
                   "in `alpha A B C D`, A, B and D must each be `Cs`, `Cd` or `0`");
    return MORF_ZERO;
}

static unsigned read_alpha_term(struct diag *diag, const struct node *term)
{
    if (term->kind == TOK_AD || term->kind == TOK_FIX)
        return term->kind == TOK_AD ? MORF_AD : MORF_FIX;
    if (term->kind != TOK_AS)
        diag_error(diag, node_location(term), "in `alpha A B C D`, C must be `As`, `Ad` or `FIX`");
    return MORF_AS;
}

static void read_alpha(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    const struct node *term = line->children;
    unsigned terms[4];
    for (int i = 0; i < 4; i++, term = term->next)
        terms[i] = i == 2 ? read_alpha_term(diag, term) : read_color_term(diag, term);
    set_blend(draft, line, MORF_BLEND(terms[0], terms[1], terms[2], terms[3]));
    if (term)
        draft_set(draft, rule->channel, round(read_number(diag, term, rule->range)));
}

static void read_addalpha(struct draft *draft, const struct node *line,
                          const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    set_blend(draft, line, MORF_BLEND(MORF_CD, MORF_ZERO, MORF_FIX, MORF_CS));
    draft_set(draft, rule->channel, read_number(diag, line->children, rule->range));
    draft_set(draft, CHANNEL_FIX, read_number(diag, line->children->next, rule->range) / 2);
}

static void read_shade(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct checker *checker = draft->checker;
    const struct node *shade = line->children, *light = shade->next;
    draft_set(draft, rule->channel,
              shade->kind == TOK_GLOSS     ? SHADE_GLOSS
              : shade->kind == TOK_DIFFUSE ? SHADE_DIFFUSE
                                           : SHADE_OFF);
    draft_set(draft, CHANNEL_GAIN,
              shade->children ? read_number(checker->diag, shade->children, rule->range)
                              : channel_default(draft->object->kind, CHANNEL_GAIN));
    size_t object = light ? names_find(checker->diag, &checker->objects, light) : NONE;
    set_reference(draft, CHANNEL_LIGHT, shade->kind == TOK_OFF ? NONE : object);
}

static void read_string(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct checker *checker = draft->checker;
    const struct node *string = line->children;
    size_t length = 0;
    for (const char *byte = string->text; *byte; byte++)
        length += (*byte & 0xC0) != 0x80;
    if (length > draft->object->chars) {
        diag_error(checker->diag, node_location(string),
                   "this string has %zu characters, but \"%s\" holds only %u", length,
                   draft->object->name, (unsigned)draft->object->chars);
        diag_note(checker->diag, draft->object->at, "raise `chars` here");
    }
    set_reference(draft, rule->channel, names_mention(checker->diag, &checker->strings, string));
    draft->string = string;
}

static const struct line_rule RULES[TOK_COUNT] = {
    [TOK_VERTEX] = {read_vertices, ALL_KINDS, CHANNEL_X, {"a vertex number", 0, INT32_MAX}},
    [TOK_DEPTH] = {read_numbers, ALL_KINDS, CHANNEL_DEPTH, {"`depth`", -16383, 16383}},
    [TOK_MAGNI] = {read_numbers, ALL_KINDS, CHANNEL_MAGNI, {"`magni`", -64, 64}},
    [TOK_OPACITY] = {read_opacity, ALL_KINDS, CHANNEL_OPACITY, {"`opacity`", 0, 1}},
    [TOK_HIDE] = {read_visibility, ALL_KINDS, CHANNEL_VISIBLE, {0}},
    [TOK_SHOW] = {read_visibility, ALL_KINDS, CHANNEL_VISIBLE, {0}},

    [TOK_COLOR] = {read_vertices, DRAWN_KINDS, CHANNEL_RED, {"a vertex number", 0, INT32_MAX}},
    [TOK_PRI] = {read_pri, DRAWN_KINDS, CHANNEL_PRI, {"`pri`", 0, INT32_MAX}},
    [TOK_BLEND] = {read_blend, DRAWN_KINDS, CHANNEL_BLEND, {0}},
    [TOK_ALPHA] = {read_alpha, DRAWN_KINDS, CHANNEL_FIX, {"FIX", 0, 255}},
    [TOK_ADDALPHA] = {read_addalpha, DRAWN_KINDS, CHANNEL_SOURCE, {"`addalpha`", 0, 256}},
    [TOK_CULL] = {read_choice, DRAWN_KINDS, CHANNEL_CULL, {0}},
    [TOK_SHADE] = {read_shade, DRAWN_KINDS, CHANNEL_SHADE, {"the gain", -32767, 32767}},

    [TOK_TEX] = {read_tex, TEXTURED_KINDS, CHANNEL_TEXTURE, {0}},
    [TOK_TEXOFF] = {read_reference, TEXTURED_KINDS, CHANNEL_TEXTURE, {0}},
    [TOK_PALETTE] = {read_reference, TEXTURED_KINDS, CHANNEL_PALETTE, {0}},
    [TOK_UV] = {read_uv, TEXTURED_KINDS, CHANNEL_U, {"`uv`", -16383, 16383}},
    [TOK_UVSIZE] = {read_uv, TEXTURED_KINDS, CHANNEL_U_SIZE, {"`uvsize`", -16383, 16383}},
    [TOK_FLIP] = {read_choice, TEXTURED_KINDS, CHANNEL_FLIP, {0}},
    [TOK_FILTER] = {read_choice, TEXTURED_KINDS | 1 << KIND_TEXT, CHANNEL_LINEAR, {0}},
    [TOK_SIZE] = {read_numbers, PICTURE_KINDS, CHANNEL_WIDTH, {"a size", -16383, 16383}},
    [TOK_CENTER] = {read_numbers, 1 << KIND_SPIN, CHANNEL_CENTER_X, {"`center`", -16383, 16383}},

    [TOK_ANGLE] = {read_numbers, TURNING_KINDS, CHANNEL_ANGLE, {"an angle", -32767, 32767}},
    [TOK_XANGLE] = {read_numbers, TURNING_KINDS, CHANNEL_XANGLE, {"an angle", -32767, 32767}},
    [TOK_YANGLE] = {read_numbers, TURNING_KINDS, CHANNEL_YANGLE, {"an angle", -32767, 32767}},

    [TOK_FONT] = {read_reference, 1 << KIND_TEXT, CHANNEL_FONT, {0}},
    [TOK_STRING] = {read_string, 1 << KIND_TEXT, CHANNEL_STRING, {0}},
    [TOK_ALIGN] = {read_choice, 1 << KIND_TEXT, CHANNEL_ALIGN, {0}},
};

void draft_read_line(struct draft *draft, const struct node *line)
{
    const struct line_rule *rule = &RULES[line->kind];
    bool comes_from_cel =
        rule->channel == CHANNEL_TEXTURE || rule->channel == CHANNEL_WIDTH || rule->read == read_uv;
    if (!is_one_of(draft->object, rule->kinds))
        diag_warning(draft->checker->diag, node_location(line),
                     "`%s` means nothing for the kind `%s`, and is ignored", token_name(line->kind),
                     draft->facts->kind_name);
    else if (comes_from_cel && draft->facts->has_clips)
        diag_error(draft->checker->diag, node_location(line),
                   "\"%s\" takes its texture and size from its clips, so it cannot have `%s`",
                   draft->object->name, token_name(line->kind));
    else
        rule->read(draft, line, rule);
}
