#include "parse/colors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "parse/values.h"

static bool read_hex(const char *text, unsigned bytes[4])
{
    if (*text++ != '#')
        return false;
    size_t size = strspn(text, "0123456789abcdefABCDEF"), step = size > 4 ? 2 : 1;
    if (text[size] || (size != 3 && size != 4 && size != 6 && size != 8))
        return false;
    bytes[3] = 255;
    for (size_t i = 0; i < size; i += step) {
        char digits[] = {text[i], text[i + step - 1], '\0'};
        bytes[i / step] = (unsigned)strtoul(digits, NULL, 16);
    }
    return true;
}

bool is_see_through(const struct node *node)
{
    unsigned bytes[4];
    return node->kind == TOK_QUOTED && read_hex(node->text, bytes) && bytes[3] < 255;
}

void read_color(struct diag *diag, const struct node *node, enum color_use use, double rgba[4])
{
    unsigned bytes[4];
    if (node->kind == TOK_QUOTED && read_hex(node->text, bytes)) {
        for (int i = 0; i < 4; i++)
            rgba[i] = i == 3 || use == COLOR_TINT ? round(bytes[i] * 128.0 / 255) : bytes[i];
        return;
    }
    const struct node *part = node->kind == TOK_BRACE ? node->children : NULL;
    if (node->kind == TOK_QUOTED)
        diag_error(diag, node_location(node),
                   "\"%s\" is no colour: write \"#rgb\", \"#rgba\", \"#rrggbb\" or \"#rrggbbaa\"",
                   node->text);
    else if (!part && node->kind != TOK_FAULTY)
        diag_error(diag, node_location(node), "expected a colour, but this constant is %s",
                   value_noun(node));
    for (int i = 0; i < 4; i++, part = part ? part->next : NULL)
        rgba[i] = part ? round(read_number(diag, part, (struct limits){"a colour", 0, 255})) : 128;
}
