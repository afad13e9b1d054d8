/* Colours that are written out, and the ways to write one that has been picked. */
#include <math.h>

#include "art/picture.h"
#include "lsp/answers.h"
#include "parse/colors.h"

enum { BRACE_TOKENS = 9 };

/* Makes a colour's node of the tokens from `token` on. False if they are not a plain colour. */
static bool color_at(const struct token *token, struct node *color, struct node parts[4])
{
    *color = token->node;
    if (color->kind == TOK_NAME) {
        color->kind = TOK_QUOTED;
        return color->text[0] == '#' && (token->role == ROLE_NONE || token->role == ROLE_ARGUMENT);
    }
    for (int i = 0; i < 4; i++) {
        const struct token *before = token + 2 * (size_t)i;
        if (before->node.kind != (i ? TOK_COMMA : TOK_BRACE) || before[1].node.kind != TOK_NUMBER)
            return false;
        parts[i] = before[1].node;
        parts[i].next = i < 3 ? &parts[i + 1] : NULL;
    }
    const struct node *close = &token[BRACE_TOKENS - 1].node;
    color->children = parts;
    color->length = close->offset + close->length - color->offset;
    return close->kind == TOK_CLOSE_BRACE;
}

json_t *answer_colors(const struct query *query)
{
    json_t *list = json_array();
    EACH (token, query->transcript->tokens) {
        struct node color, parts[4];
        if (!color_at(token, &color, parts))
            continue;
        struct diag quiet = {.arena = query->arena};
        double rgba[4];
        read_color(&quiet, &color, COLOR_PLAIN, rgba);
        if (quiet.errors)
            continue;
        json_array_append_new(
            list, json_pack("{sos{sfsfsfsf}}", "range",
                            range_of(query->documents, query->document, node_location(&color)),
                            "color", "red", rgba[0] / 255, "green", rgba[1] / 255, "blue",
                            rgba[2] / 255, "alpha", fmin(rgba[3] / OPAQUE_ALPHA, 1)));
    }
    return list;
}

static unsigned scaled(double fraction, double most)
{
    return (unsigned)lround(fmin(fmax(fraction, 0), 1) * most);
}

json_t *answer_color_forms(const struct query *query)
{
    double red, green, blue, alpha;
    json_t *range = json_object_get(query->parameters, "range");
    const json_t *start = json_object_get(range, "start");
    if (!is_position(start) ||
        json_unpack(json_object_get(query->parameters, "color"), "{sFsFsFsF}", "red", &red, "green",
                    &green, "blue", &blue, "alpha", &alpha) != 0)
        return NULL;
    unsigned r = scaled(red, 255), g = scaled(green, 255), b = scaled(blue, 255),
             a = scaled(alpha, 255);
    const char *forms[] = {
        a == 255 ? arena_printf(query->arena, "\"#%02x%02x%02x\"", r, g, b)
                 : arena_printf(query->arena, "\"#%02x%02x%02x%02x\"", r, g, b, a),
        arena_printf(query->arena, "{%u, %u, %u, %u}", r, g, b, scaled(alpha, OPAQUE_ALPHA))};
    /* The form that is there comes first, since on a texture the two mean different things. */
    const struct token *token = token_before(
        query->transcript, (size_t)offset_of(query->documents, query->document, start) + 1);
    size_t first = token && token->node.kind == TOK_BRACE;
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *form = forms[i ^ first];
        json_array_append_new(list, json_pack("{sss{sOss}}", "label", form, "textEdit", "range",
                                              range, "newText", form));
    }
    return list;
}
