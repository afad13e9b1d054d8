/* Between the scanner and the grammar: gives each token its node. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "morf_base.h"
#include "parse/building.h"
#include "parse/text.h"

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
    char *text = copy_text(parser, 1, 1);
    for (const char *at = text; (at = find_bad_escape(at)) && !diag_is_full(parser->diag); at++) {
        struct location place = node_location(&parser->token);
        place.offset += (uint32_t)(at - text) + 1;
        place.length = 2;
        diag_error(parser->diag, place, BAD_ESCAPE);
    }
    return unescape(text);
}

/* Only a quote is escaped, since other backslashes have always been glyphs to list. */
static const char *read_glyph_list(struct parser *parser)
{
    char *text = copy_text(parser, 1, 1), *to = text;
    for (const char *from = text; *from; from++) {
        if (from[0] != '\\' || from[1] != '"')
            *to++ = *from;
    }
    *to = '\0';
    return text;
}

static void fill_in(struct parser *parser, struct node *node)
{
    if (node->kind == TOK_NUMBER) {
        node->number = read_decimal(parser);
    } else if (node->kind == TOK_TIME) {
        node->number = read_time(parser);
    } else if (node->kind == TOK_DEGREES) {
        node->number = read_decimal(parser) * FULL_TURN / 360;
    } else if (node->kind == TOK_NAME) {
        node->text = copy_text(parser, 1, 1);
    } else if (node->kind == TOK_ESCAPED) {
        node->kind = TOK_NAME;
        node->text = read_escaped(parser);
    } else if (node->kind == TOK_GLYPH_LIST) {
        node->kind = TOK_NAME;
        node->text = read_glyph_list(parser);
    } else if (node->kind == TOK_BARE_NUMBER || node->kind == TOK_BARE) {
        node->text = copy_text(parser, 0, 0);
        if (node->kind == TOK_BARE_NUMBER)
            diag_error(parser->diag, node_location(node),
                       "a name that reads as a number needs its quotes: \"%s\"", node->text);
        node->kind = TOK_NAME;
    } else if (node->kind == TOK_IDENTIFIER) {
        node->text = copy_text(parser, 0, 0);
    } else if (node->kind == TOK_CONSTANT) {
        node->text = copy_text(parser, 1, 0);
    }
}

/* Reports a fault that the scanner found; the parser then recovers without another word. */
static script_token_kind_t refuse(struct parser *parser, const char *message)
{
    diag_error(parser->diag, node_location(&parser->token), "%s", message);
    parser->lost_structure = true;
    return TOK_SCRIPT_error;
}

static void to_lower(char *to, const char *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = (char)tolower((unsigned char)from[i]);
}

void list_keywords(struct arena *arena, struct map *keywords)
{
    for (script_token_kind_t kind = TOK_FIRST_KEYWORD; kind < TOK_COUNT; kind++) {
        size_t size = strlen(token_name(kind));
        char *word = NEW(arena, char, size);
        to_lower(word, token_name(kind), size);
        map_intern(arena, keywords, word, size, (size_t)kind);
    }
}

static script_token_kind_t keyword_or_word(const struct parser *parser)
{
    char word[32]; /* longer than any keyword */
    size_t size = parser->token.length;
    if (size > sizeof word)
        return TOK_WORD;
    to_lower(word, token_text(parser), size);
    size_t kind = map_find(parser->keywords, word, size);
    return kind == NONE ? TOK_WORD : (script_token_kind_t)kind;
}

/* The two uses of `}` are different tokens, so that a faulty colour does not end a body. */
static script_token_kind_t refine(struct parser *parser, script_token_kind_t kind)
{
    if (kind == TOK_WORD)
        kind = keyword_or_word(parser);
    bool ends_body = kind == TOK_CLOSE_BRACE && parser->nesting.bodies && !parser->in_color;
    if (kind == TOK_BRACE || kind == TOK_CLOSE_BRACE || kind >= TOK_FIRST_KEYWORD)
        parser->in_color = kind == TOK_BRACE;
    return ends_body ? TOK_END_OF_BODY : kind;
}

static void log_token(struct parser *parser, const struct node *node)
{
    if (!parser->log)
        return;
    struct node *token = APPEND(parser->diag->arena, parser->log->tokens);
    *token = *node;
    token->next = NULL;
}

script_token_kind_t script_lex(struct node **value, struct parser *parser)
{
    if (parser->lookahead)
        parser->latest[parser->lookahead->kind] = parser->lookahead;
    *value = parser->lookahead = NULL;
    parser->gave_up |= diag_is_full(parser->diag);
    if (parser->gave_up)
        return TOK_END_OF_SCRIPT;
    if (parser->holder) {
        script_token_kind_t holder = parser->holder;
        parser->holder = 0;
        return holder;
    }

    struct cursor *cursor = &parser->cursor;
    parser->previous = parser->token;
    script_token_kind_t kind = scanner_next(parser->scanner);
    if (kind == TOK_END_OF_SCRIPT) {
        parser->token.offset += parser->token.length;
        parser->token.length = 0;
        if (parser->log && parser->log->asks_what_follows) {
            parser->log->asks_what_follows = false;
            kind = TOK_WORD;
        }
        return parser->token.kind = kind;
    }
    parser->token = (struct node){kind, cursor->line, cursor->offset, cursor->length,
                                  .origin = parser->token.origin};
    parser->token.kind = kind = refine(parser, kind);
    parser->weight += cursor->length + 1;

    if (kind < TOK_FIRST_WITH_NODE)
        log_token(parser, &parser->token);
    if (kind == TOK_OPEN_QUOTE)
        return refuse(parser, "this quote is not closed on its line");
    if (kind == TOK_OPEN_COMMENT)
        return refuse(parser, "this comment is not closed: `*/` is missing");
    if (kind < TOK_FIRST_WITH_NODE)
        return kind;
    *value = new_node(parser, &parser->token, kind);
    fill_in(parser, *value);
    log_token(parser, *value);
    parser->lookahead = *value;
    return (*value)->kind;
}
