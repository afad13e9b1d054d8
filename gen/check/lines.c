#include "check/lines.h"

#include <assert.h>
#include <math.h>

#include "check/shapes.h"
#include "morf_shape.h"

void read_numbers(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    channel_id channel = rule->channel;
    for (const struct node *value = line->children; value; value = value->next, channel++)
        draft_set(draft, channel,
                  (channel_is_angle(channel) ? read_angle : read_number)(draft->checker->diag,
                                                                         value, rule->limits));
}

static void read_point(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    read_numbers(draft, line->children, rule);
}

static void read_opacity(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    read_numbers(draft, line, rule);
    if (draft->values[CHANNEL_OPACITY] < 1 && !draft->facts->fading)
        draft->facts->fading = line;
}

static void read_pri(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    double priority = read_whole(draft->checker->diag, line->children, rule->limits);
    draft_set(draft, rule->channel, fmin(priority, MORF_PRIM_PRIORITY));
}

void read_choice(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    unsigned value = 0;
    while (rule->words[value] != line->children->kind)
        value++;
    draft_set(draft, rule->channel, value);
}

static void read_visibility(struct draft *draft, const struct node *line,
                            const struct line_rule *rule)
{
    if (draft->visibility && draft->visibility->kind != line->kind &&
        draft->visibility->origin->scope == line->origin->scope)
        refuse_both(draft->checker->diag, draft->visibility, line);
    else
        draft_set(draft, rule->channel, line->kind == TOK_SHOW);
    draft->visibility = line;
}

static void read_disabling(struct draft *draft, const struct node *line,
                           const struct line_rule *rule)
{
    draft_set(draft, rule->channel, line->kind == TOK_DISABLE);
}

static void set_color(struct draft *draft, const struct node *color, uint32_t first, uint32_t end)
{
    double rgba[4];
    if (draft->object->is_shape) {
        set_shape_color(draft, color);
        return;
    }
    read_color(draft->checker->diag, color, draft->color_use, rgba);
    for (uint32_t vertex = first; vertex < end; vertex++) {
        for (unsigned i = 0; i < COUNT_OF(rgba); i++)
            draft_set(draft, channel_of_vertex(CHANNEL_RED, vertex) + i, rgba[i]);
    }
}

/* A list of points or colours, for the vertices from a given one on. */
static void read_vertices(struct draft *draft, const struct node *line,
                          const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    const struct object *object = draft->object;
    uint32_t first = read_count(diag, line->children, rule->limits), vertex = first;
    for (const struct node *item = line->children->next; item; item = item->next, vertex++) {
        if (vertex >= object->vertex_count) {
            diag_error(diag, node_location(vertex == first ? line->children : item),
                       "\"%s\" has no vertex %u: its last is vertex %u", object->name,
                       (unsigned)vertex, (unsigned)object->vertex_count - 1);
            return;
        }
        draft_begin(draft, line, item);
        if (line->kind == TOK_COLOR) {
            set_color(draft, item, vertex, vertex + 1);
            continue;
        }
        channel_id channel = channel_of_vertex(CHANNEL_X, vertex);
        for (const struct node *value = item->children; value; value = value->next)
            draft_set(draft, channel++, read_number(diag, value, COORDINATE));
    }
}

static void read_colors(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct checker *checker = draft->checker;
    const struct node *color = line->children->next;
    bool is_line = has_vertex_colors(draft->object);
    uint32_t count = is_line ? draft->object->vertex_count : 1;
    if (!color) {
        if (checker_spend(checker, node_location(line), count))
            set_color(draft, line->children, 0, count);
    } else if (is_line) {
        read_vertices(draft, line, rule);
    } else {
        read_count(checker->diag, line->children, rule->limits);
        set_color(draft, color, 0, 1);
        if (color->next && draft->object->is_shape)
            diag_warning(checker->diag, node_location(color->next),
                         "this colour has no effect, since a shape has only one; for a gradient, "
                         "use `fill` or `stroke`");
        else if (color->next)
            diag_warning(checker->diag, node_location(color->next),
                         "this colour has no effect, since the kind `%s` has only one; for a "
                         "gradient, use the `fill` of a `rect`",
                         draft->facts->kind_name);
        for (double ignored[4]; (color = color->next);)
            read_color(checker->diag, color, COLOR_PLAIN, ignored);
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
    draft_set_reference(draft, rule->channel, index);
}

static void read_tex(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    size_t texture = check_texture(draft->checker, line->children);
    draft_set_reference(draft, rule->channel, texture);
    for (channel_id channel = CHANNEL_U; channel <= CHANNEL_V_SIZE; channel++)
        draft_set(draft, channel, channel_default(draft->object->kind, channel));
    if (texture == NONE)
        return;
    const struct picture *picture = &draft->checker->script->art.textures.at[texture].picture;
    if (takes_texture_side(draft->object, CHANNEL_WIDTH))
        draft_set(draft, CHANNEL_WIDTH, picture->width);
    if (takes_texture_side(draft->object, CHANNEL_HEIGHT))
        draft_set(draft, CHANNEL_HEIGHT, picture->height);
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
              shade->children ? read_number(checker->diag, shade->children, rule->limits)
                              : channel_default(draft->object->kind, CHANNEL_GAIN));
    size_t object = light ? names_find(checker->diag, &checker->objects, light) : NONE;
    draft_set_reference(draft, CHANNEL_LIGHT, shade->kind == TOK_OFF ? NONE : object);
}

static void read_string(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct checker *checker = draft->checker;
    const struct node *string = line->children;
    size_t length = 0;
    for (const char *byte = string->text; *byte; byte++)
        length += (*byte & 0xC0) != 0x80;
    if (draft->object->chars && length > draft->object->chars) {
        diag_error(checker->diag, node_location(string),
                   "this string has %zu characters, but \"%s\" holds only %u", length,
                   draft->object->name, (unsigned)draft->object->chars);
        diag_note(checker->diag, draft->object->at, "raise `chars` here");
    }
    draft_set_reference(draft, rule->channel,
                        names_mention(checker->diag, &checker->strings, string));
    draft->string = string;
}

#define WITHIN(what, limit) .limits = {what, -(limit), limit}
#define FROM_ZERO(what, most) .limits = {what, 0, most}
#define ONE_OF(...) .words = {__VA_ARGS__}
#define NO_VALUES .words = {0}

_Static_assert(MORF_FLIP_X == 1 && MORF_FLIP_Y == 2 && MORF__ALIGN_CENTER == 1 &&
                   MORF__ALIGN_RIGHT == 2 && MORF__CAP_SQUARE == 2 && MORF__JOIN_BEVEL == 2 &&
                   MORF__MASK_INVERT == 2,
               "the words of a choice stand in the order of their values");

static const struct line_rule RULES[TOK_COUNT] = {
    [TOK_VERTEX] = {read_vertices, ALL_KINDS, CHANNEL_X, FROM_ZERO("a vertex number", INT32_MAX)},
    [TOK_AT] = {read_point, ALL_KINDS, CHANNEL_X, WITHIN("a coordinate", MAX_LENGTH)},
    [TOK_X] = {read_numbers, ALL_KINDS, CHANNEL_X, WITHIN("a coordinate", MAX_LENGTH)},
    [TOK_Y] = {read_numbers, ALL_KINDS, CHANNEL_Y, WITHIN("a coordinate", MAX_LENGTH)},
    [TOK_DEPTH] = {read_numbers, ALL_KINDS, CHANNEL_DEPTH, WITHIN("`depth`", MAX_LENGTH)},
    [TOK_MAGNI] = {read_numbers, ALL_KINDS, CHANNEL_MAGNI, WITHIN("`magni`", 64)},
    [TOK_OPACITY] = {read_opacity, ALL_KINDS, CHANNEL_OPACITY, FROM_ZERO("`opacity`", 1)},
    [TOK_HIDE] = {read_visibility, ALL_KINDS, CHANNEL_VISIBLE, NO_VALUES},
    [TOK_SHOW] = {read_visibility, ALL_KINDS, CHANNEL_VISIBLE, NO_VALUES},
    [TOK_DISABLE] = {read_disabling, ALL_KINDS, CHANNEL_DISABLED, NO_VALUES},
    [TOK_ENABLE] = {read_disabling, ALL_KINDS, CHANNEL_DISABLED, NO_VALUES},

    [TOK_SIZE] = {read_size, SIZED_KINDS, CHANNEL_WIDTH, WITHIN("a size", MAX_LENGTH)},
    [TOK_WIDTH] = {read_size, SIZED_KINDS | 1 << KIND_TEXT, CHANNEL_WIDTH,
                   WITHIN("a size", MAX_LENGTH)},
    [TOK_HEIGHT] = {read_size, SIZED_KINDS, CHANNEL_HEIGHT, WITHIN("a size", MAX_LENGTH)},
    [TOK_ANCHOR] = {read_anchor, BOXED_KINDS, CHANNEL_ANCHOR_X, WITHIN("`anchor`", 64)},

    [TOK_PADDING] = {read_padding, ALL_KINDS, CHANNEL_PADDING_X, WITHIN("`padding`", MAX_LENGTH)},
    [TOK_DOCK] = {read_dock, ALL_KINDS, CHANNEL_DOCK_X, WITHIN("`dock`", 64)},
    [TOK_STACK] = {read_stack, ALL_KINDS, CHANNEL_STACK, WITHIN("`gap`", MAX_LENGTH)},
    [TOK_GROW] = {read_grow, ALL_KINDS, CHANNEL_GROW, NO_VALUES},
    [TOK_MIRROR] = {read_mirror, ALL_KINDS, CHANNEL_MIRROR, NO_VALUES},

    [TOK_COLOR] = {read_colors, DRAWN_KINDS, CHANNEL_RED, FROM_ZERO("a vertex number", INT32_MAX)},
    [TOK_PRI] = {read_pri, DRAWN_KINDS, CHANNEL_PRI, FROM_ZERO("`pri`", INT32_MAX)},
    [TOK_BLEND] = {read_blend, DRAWN_KINDS, CHANNEL_BLEND, NO_VALUES},
    [TOK_ALPHA] = {read_alpha, DRAWN_KINDS, CHANNEL_FIX, FROM_ZERO("FIX", 255)},
    [TOK_ADDALPHA] = {read_addalpha, DRAWN_KINDS, CHANNEL_SOURCE, FROM_ZERO("`addalpha`", 256)},
    [TOK_CULL] = {read_choice, DRAWN_KINDS, CHANNEL_CULL, ONE_OF(TOK_OFF, TOK_ON)},
    [TOK_SHADE] = {read_shade, DRAWN_KINDS, CHANNEL_SHADE, WITHIN("the gain", 32767)},

    [TOK_TEX] = {read_tex, TEXTURED_KINDS, CHANNEL_TEXTURE, NO_VALUES},
    [TOK_TEXOFF] = {read_reference, TEXTURED_KINDS, CHANNEL_TEXTURE, NO_VALUES},
    [TOK_PALETTE] = {read_reference, TEXTURED_KINDS, CHANNEL_PALETTE, NO_VALUES},
    [TOK_UV] = {read_numbers, TEXTURED_KINDS, CHANNEL_U, WITHIN("`uv`", MAX_LENGTH)},
    [TOK_UVSIZE] = {read_numbers, TEXTURED_KINDS, CHANNEL_U_SIZE, WITHIN("`uvsize`", MAX_LENGTH)},
    [TOK_SLICE] = {read_slice, TEXTURED_KINDS, CHANNEL_SLICE_LEFT,
                   FROM_ZERO("a margin", MORF__TEXTURE_MAX)},
    [TOK_FLIP] = {read_choice, TEXTURED_KINDS, CHANNEL_FLIP, ONE_OF(TOK_OFF, TOK_X, TOK_Y, TOK_XY)},
    [TOK_FILTER] = {read_choice, TEXTURED_KINDS | 1 << KIND_TEXT, CHANNEL_LINEAR,
                    ONE_OF(TOK_NEAREST, TOK_LINEAR)},
    [TOK_CENTER] = {read_numbers, 1 << KIND_SPIN, CHANNEL_CENTER_X, WITHIN("`center`", MAX_LENGTH)},

    [TOK_ANGLE] = {read_numbers, TURNING_KINDS, CHANNEL_ANGLE, WITHIN("an angle", 32767)},
    [TOK_XANGLE] = {read_numbers, TURNING_KINDS, CHANNEL_XANGLE, WITHIN("an angle", 32767)},
    [TOK_YANGLE] = {read_numbers, TURNING_KINDS, CHANNEL_YANGLE, WITHIN("an angle", 32767)},

    [TOK_STRETCH] = {read_some_numbers, 1 << KIND_PIVOT, CHANNEL_STRETCH_X,
                     WITHIN("`stretch`", 64)},
    [TOK_SKEW] = {read_numbers, 1 << KIND_PIVOT, CHANNEL_SKEW, WITHIN("an angle", 32767)},
    [TOK_MATTE] = {read_matte, ALL_KINDS, CHANNEL_MATTE, NO_VALUES},

    [TOK_RADIUS] = {read_radii, 1 << KIND_RECT | 1 << KIND_ARC, CHANNEL_RADIUS,
                    FROM_ZERO("a radius", MAX_LENGTH)},
    [TOK_SWEEP] = {read_some_numbers, 1 << KIND_ARC, CHANNEL_SWEEP_FROM, WITHIN("an angle", 32767)},
    [TOK_DATA] = {read_data, 1 << KIND_PATH, CHANNEL_DATA, NO_VALUES},
    [TOK_FILL] = {read_fill, SHAPE_KINDS, CHANNEL_FILL, NO_VALUES},
    [TOK_STROKE] = {read_stroke, SHAPE_KINDS, CHANNEL_STROKE,
                    FROM_ZERO("a stroke's width", MAX_LENGTH)},
    [TOK_CAP] = {read_choice, SHAPE_KINDS, CHANNEL_CAP, ONE_OF(TOK_BUTT, TOK_ROUND, TOK_SQUARE)},
    [TOK_JOIN] = {read_join, SHAPE_KINDS, CHANNEL_JOIN, ONE_OF(TOK_MITER, TOK_ROUND, TOK_BEVEL)},
    [TOK_DASH] = {read_dash, SHAPE_KINDS, CHANNEL_DASHES, FROM_ZERO("a dash", MAX_LENGTH)},
    [TOK_TRIM] = {read_trim, SHAPE_KINDS, CHANNEL_TRIM_FROM, FROM_ZERO("`trim`", 1)},
    [TOK_RULE] = {read_choice, SHAPE_KINDS, CHANNEL_RULE, ONE_OF(TOK_NONZERO, TOK_EVENODD)},
    [TOK_MASK] = {read_choice, SHAPE_KINDS, CHANNEL_MASK, ONE_OF(TOK_OFF, TOK_ON, TOK_INVERT)},

    [TOK_FONT] = {read_reference, 1 << KIND_TEXT, CHANNEL_FONT, NO_VALUES},
    [TOK_STRING] = {read_string, 1 << KIND_TEXT, CHANNEL_STRING, NO_VALUES},
    [TOK_LINES] = {read_lines, 1 << KIND_TEXT, CHANNEL_LINES, FROM_ZERO("`lines`", 255)},
    [TOK_LEADING] = {read_numbers, 1 << KIND_TEXT, CHANNEL_LEADING,
                     .limits = {"`leading`", 1, 4096}},
    [TOK_SPACING] = {read_numbers, 1 << KIND_TEXT, CHANNEL_SPACING, WITHIN("`spacing`", 1024)},
    [TOK_REVEAL] = {read_numbers, 1 << KIND_TEXT, CHANNEL_REVEAL, FROM_ZERO("`reveal`", 1)},
    [TOK_ALIGN] = {read_choice, 1 << KIND_TEXT, CHANNEL_ALIGN,
                   ONE_OF(TOK_LEFT, TOK_CENTER, TOK_RIGHT)},
};

bool line_applies(const struct object *object, const struct node *line)
{
    return is_one_of(object, RULES[line->kind].kinds);
}

static bool comes_from_cel(enum channel channel)
{
    return channel == CHANNEL_TEXTURE || channel == CHANNEL_WIDTH || channel == CHANNEL_HEIGHT ||
           channel == CHANNEL_U || channel == CHANNEL_U_SIZE;
}

void draft_read_line(struct draft *draft, const struct node *line)
{
    const struct line_rule *rule = &RULES[line->kind];
    assert(rule->read && "a line of the grammar has no rule");
    draft_begin(draft, line, line);
    if (!line_applies(draft->object, line))
        diag_warning(draft->checker->diag, node_location(line),
                     "`%s` means nothing for the kind `%s`, and is ignored%s",
                     token_name(line->kind), draft->facts->kind_name,
                     line->kind == TOK_ANCHOR && draft->object->kind == KIND_SPIN
                         ? "; `center` places it"
                         : "");
    else if (rule->kinds == SHAPE_KINDS && !draft->object->is_shape)
        diag_warning(draft->checker->diag, node_location(line),
                     "`%s` has no effect, since this line has neither `stroke` nor `fill`",
                     token_name(line->kind));
    else if (comes_from_cel(rule->channel) && draft->facts->has_clips)
        diag_error(draft->checker->diag, node_location(line),
                   "\"%s\" takes its texture and size from its clips, so it cannot have `%s`",
                   draft->object->name, token_name(line->kind));
    else
        rule->read(draft, line, rule);
}
