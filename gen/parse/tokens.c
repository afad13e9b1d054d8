/* Between the scanner and the grammar: gives each token its node. */
#include <stdlib.h>

#include "morf_base.h"
#include "parse/parser.h"

static const char *token_text(const struct parser *parser)
{
    return parser->token.origin->source->text + parser->token.offset;
}

static char *copy_text(struct parser *parser, size_t skip_front, size_t skip_back)
{
    return arena_copy(parser->diag->arena, token_text(parser) + skip_front,
                      parser->token.length - skip_front - skip_back);
}

static double read_decimal(struct parser *parser)
{
    const char *text = token_text(parser);
    /* Most are short and whole, and those are much quicker without strtod. */
    uint32_t whole = 0, size = 0;
    for (; size < 9 && text[size] >= '0' && text[size] <= '9'; size++)
        whole = whole * 10 + (uint32_t)(text[size] - '0');
    return size == parser->token.length ? whole : strtod(copy_text(parser, 0, 0), NULL);
}

static double read_time(struct parser *parser)
{
    char unit = token_text(parser)[parser->token.length - 2];
    double ticks = read_decimal(parser) * MORF_TICKS_PER_SECOND;
    return round_ticks(unit == 'm' || unit == 'M' ? ticks / 1000 : ticks);
}

static const char *read_escaped(struct parser *parser)
{
    char *text = copy_text(parser, 1, 1), *to = text;
    for (const char *from = text; *from; from++) {
        if (*from != '\\') {
            *to++ = *from;
        } else if (from[1] == 'n') {
            *to++ = '\n';
            from++;
        } else if (from[1] == '"' || from[1] == '\\') {
            *to++ = *++from;
        } else if (!diag_is_full(parser->diag)) {
            struct location at = node_location(&parser->token);
            at.offset += (uint32_t)(from - text) + 1;
            at.length = 2;
            diag_error(parser->diag, at, "the only escapes are \\n, \\\" and \\\\");
        }
    }
    *to = '\0';
    return text;
}

static void fill_in(struct parser *parser, struct node *node)
{
    switch (node->kind) {
    case TOK_NUMBER:
        node->number = read_decimal(parser);
        break;
    case TOK_TIME:
        node->number = read_time(parser);
        break;
    case TOK_NAME:
        node->text = copy_text(parser, 1, 1);
        break;
    case TOK_ESCAPED:
        node->kind = TOK_NAME;
        node->text = read_escaped(parser);
        break;
    case TOK_BARE_NUMBER:
    case TOK_BARE:
        node->text = copy_text(parser, 0, 0);
        if (node->kind == TOK_BARE_NUMBER)
            diag_error(parser->diag, node_location(node),
                       "a name that reads as a number needs its quotes: \"%s\"", node->text);
        node->kind = TOK_NAME;
        break;
    case TOK_IDENTIFIER:
        node->text = copy_text(parser, 0, 0);
        break;
    case TOK_CONSTANT:
        node->text = copy_text(parser, 1, 0);
        break;
    default:
        break;
    }
}

/* Reports a fault that the scanner found; the parser then recovers without another word. */
static script_token_kind_t refuse(struct parser *parser, const char *message)
{
    diag_error(parser->diag, node_location(&parser->token), "%s", message);
    parser->lost_structure = true;
    return TOK_SCRIPT_error;
}

static script_token_kind_t end_file(struct parser *parser)
{
    struct open_file *file = parser->file;
    parser->token = (struct node){file->includer ? TOK_END_OF_INCLUDE : TOK_END_OF_SCRIPT,
                                  file->end_line, file->end_offset, .origin = &file->origin};
    if (file->includer)
        parser_close_file(parser);
    return parser->token.kind;
}

script_token_kind_t script_lex(struct node **value, struct parser *parser)
{
    struct open_file *file = parser->file;
    if (parser->lookahead)
        parser->latest[parser->lookahead->kind] = parser->lookahead;
    *value = parser->lookahead = NULL;
    parser->gave_up |= diag_is_full(parser->diag);
    if (parser->gave_up)
        return TOK_END_OF_SCRIPT;

    parser->previous_kind = parser->token.kind;
    script_token_kind_t kind = file->scanner ? scanner_next(file->scanner) : TOK_END_OF_SCRIPT;
    if (kind == TOK_END_OF_SCRIPT)
        return end_file(parser);
    file->end_line = file->line;
    file->end_offset = file->offset + file->length;

    parser->token =
        (struct node){kind, file->line, file->offset, file->length, .origin = &file->origin};
    parser->weight += file->length + 1;

    if (kind == TOK_OPEN_QUOTE)
        return refuse(parser, "this quote is not closed on its line");
    if (kind == TOK_OPEN_COMMENT)
        return refuse(parser, "this comment is not closed: `*/` is missing");
    if (kind < TOK_FIRST_WITH_NODE)
        return kind;
    *value = node_new(parser->diag->arena, parser->tree);
    **value = parser->token;
    (*value)->next = *value;
    fill_in(parser, *value);
    parser->lookahead = *value;
    return (*value)->kind;
}
