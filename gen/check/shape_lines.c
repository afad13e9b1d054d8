/* The lines that give a shape its outline, and those of strokes and mattes. */
#include <string.h>

#include "check/shapes.h"
#include "model/shape.h"

static void set_unless_left(struct draft *draft, channel_id channel, const struct node *value,
                            struct limits limits)
{
    if (value->kind != TOK_AS_IT_IS)
        draft_set(draft, channel,
                  (channel_is_angle(channel) ? read_angle : read_number)(draft->checker->diag,
                                                                         value, limits));
}

void warn_if_all_is_left(struct draft *draft, const struct node *line)
{
    const struct node *value = line->children;
    while (value && value->kind == TOK_AS_IT_IS)
        value = value->next;
    if (!value)
        diag_warning(draft->checker->diag, node_location(line),
                     "`%s` has no effect, since `_` leaves each value alone",
                     token_name(line->kind));
}

void read_some_numbers(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    warn_if_all_is_left(draft, line);
    set_unless_left(draft, rule->channel, line->children, rule->limits);
    set_unless_left(draft, rule->channel + 1, line->children->next, rule->limits);
}

void read_trim(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    const struct node *offset = line->children->next->next;
    read_some_numbers(draft, line, rule);
    if (offset)
        set_unless_left(draft, CHANNEL_TRIM_OFFSET, offset,
                        (struct limits){"the offset of a `trim`", -MAX_LENGTH, MAX_LENGTH});
}

void read_radii(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    const struct node *value = line->children;
    bool is_arc = draft->object->kind == KIND_ARC;
    if (is_arc && value->next)
        diag_error(draft->checker->diag, node_location(value->next), "an arc has only one radius");
    double radius = 0;
    for (channel_id corner = 0; corner < (is_arc ? 1U : 4U); corner++) {
        if (value) {
            radius = read_number(draft->checker->diag, value, rule->limits);
            value = value->next;
        }
        draft_set(draft, rule->channel + corner, radius);
    }
}

void read_join(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    const struct node *limit = line->children->children;
    read_choice(draft, line, rule);
    if (line->children->kind != TOK_MITER)
        return;
    draft_set(draft, CHANNEL_MITER_LIMIT,
              limit ? read_number(draft->checker->diag, limit,
                                  (struct limits){"a miter's limit", 1, MAX_LENGTH})
                    : CHANNELS[CHANNEL_MITER_LIMIT].initial);
}

void read_dash(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    const struct node *value = line->children->kind == TOK_OFF ? NULL : line->children;
    unsigned count = 0;
    for (; value && value->kind != TOK_OFFSET; value = value->next) {
        if (count == DASHES_MAX) {
            diag_error(diag, node_location(value), "a `dash` has at most %d lengths", DASHES_MAX);
            return;
        }
        draft_set(draft, CHANNEL_DASH + count++, read_number(diag, value, rule->limits));
    }
    draft_set(draft, rule->channel, count);
    if (count)
        draft_set(draft, CHANNEL_DASH_OFFSET,
                  value ? read_number(diag, value->children,
                                      (struct limits){"a dash's offset", -MAX_LENGTH, MAX_LENGTH})
                        : 0);
}

void read_matte(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct checker *checker = draft->checker;
    const struct node *name = line->children;
    size_t source =
        name->kind == TOK_OFF ? NONE : names_find(checker->diag, &checker->objects, name);
    draft_set_reference(draft, rule->channel, source);
    draft_set(draft, CHANNEL_MATTING,
              source == NONE ? MORF__MASK_OFF
              : name->next   ? MORF__MASK_INVERT
                             : MORF__MASK_ON);
    if (source != NONE) {
        checker->script->objects.at[source].is_matte = true;
        *APPEND(checker->arena, draft->facts->mattes) = (struct matte_use){name, source};
    }
}

/* Points into the string, if that stands in the script just as it was read. */
static void refuse_data(struct diag *diag, const struct node *string, struct path_error error)
{
    struct location at = node_location(string);
    size_t size = strlen(string->text);
    if (at.length == size + 2 && !memcmp(at.source->text + at.offset + 1, string->text, size)) {
        at.offset += (uint32_t)error.offset + 1;
        at.length = error.length ? (uint32_t)error.length : 1;
        diag_error(diag, at, "%s", error.message);
    } else {
        diag_error(diag, at, "%s, at byte %zu of this data", error.message, error.offset + 1);
    }
}

static size_t add_path(struct draft *draft, const struct node *string)
{
    struct checker *checker = draft->checker;
    struct script *script = checker->script;
    struct known_path known = {0};
    struct path_error error;
    if (!path_parse(checker->arena, string->text, strlen(string->text), &known.path, &error)) {
        refuse_data(checker->diag, string, error);
        return NONE;
    }
    if (script->paths.count == MAX_NAMES) {
        diag_error(checker->diag, node_location(string), "this is past the limit of 65,535 paths");
        checker->too_large = true;
        return NONE;
    }
    known.kin =
        map_intern_name(checker->arena, &checker->path_kins,
                        path_commands(checker->arena, &known.path), checker->path_kins.count);
    *APPEND(checker->arena, script->paths) = known;
    return map_intern_name(checker->arena, &checker->paths, string->text, script->paths.count - 1);
}

void read_data(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    const struct node *string = line->children;
    size_t index = NONE;
    if (string->kind != TOK_FAULTY) {
        index = map_find_name(&draft->checker->paths, string->text);
        index = index == NONE ? add_path(draft, string) : index;
    }
    draft_set_reference(draft, rule->channel, index);
}
