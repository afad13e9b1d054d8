/* Words for syntax errors. */
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/suggest.h"
#include "parse/parser.h"

/* Where a statement may begin, the tokens that fit are too many to list. */
static const struct block {
    script_token_kind_t sign; /* a token that is expected there, and nowhere above in this table */
    script_token_kind_t opener, closer;
    const char *holds;
} BLOCKS[] = {
    {TOK_FOLLOW, TOK_OBJ, TOK_END_OF_BODY, "a mode line, `mode`, `obj`, `follow`"},
    {TOK_TEXOFF, TOK_MODE, TOK_ENDMODE, "a mode line"},
    {TOK_MODE, TOK_STATUS, TOK_ENDSTAT, "`mode`"},
    {TOK_MORF, TOK_TRACK, TOK_TREND, "a step"},
    {TOK_TRACK, TOK_ACTION, TOK_ACTEND, "`track`"},
    {TOK_UNTIL, TOK_MOVE, TOK_ENDMOVE, "a channel, `until`"},
    {TOK_BIND, TOK_INPUT, TOK_ENDINPUT, "`bind`"},
    {TOK_EXPECT, TOK_TEST, TOK_ENDTEST, "a cue, `expect`"},
    {TOK_CEL, TOK_CLIP, TOK_ENDCLIP, "`cel`, an ending"},
    {TOK_CLIP, TOK_FLIPBOOK, TOK_ENDBOOK, "`clip`"},
    {TOK_REQUEST, TOK_ON, TOK_ENDON, "`play`, `request`, `stop`, `signal`, `input`, `focus`"},
};

static bool is_keyword(script_token_kind_t kind)
{
    return kind >= TOK_FIRST_KEYWORD;
}

static const struct block *block_expected(const bool expected[TOK_COUNT])
{
    for (size_t i = 0; i < COUNT_OF(BLOCKS); i++) {
        if (expected[BLOCKS[i].sign])
            return &BLOCKS[i];
    }
    return NULL;
}

static void put_token(struct buffer *out, script_token_kind_t kind)
{
    const char *name = token_name(kind);
    buffer_printf(out, is_keyword(kind) || strlen(name) <= 2 ? "`%s`" : "%s", name);
}

/* "A number" covers all the ways to write one. */
static bool goes_without_saying(const bool expected[TOK_COUNT], script_token_kind_t kind)
{
    if (kind == TOK_CONSTANT || kind == TOK_TIME || kind == TOK_DEGREES || kind == TOK_EXPRESSION)
        return true;
    /* And `+` stands for all the operators. */
    if (kind > TOK_PLUS && kind <= TOK_UNEQUAL)
        return expected[TOK_PLUS] || kind < TOK_LESS;
    return expected[TOK_IDENTIFIER] && expected[TOK_NUMBER] && kind != TOK_NUMBER &&
           kind != TOK_IDENTIFIER;
}

static bool expects_color(const bool expected[TOK_COUNT])
{
    return expected[TOK_BRACE] && expected[TOK_NAME];
}

static void put_choices(struct buffer *out, const bool expected[TOK_COUNT])
{
    script_token_kind_t choices[TOK_COUNT];
    size_t count = 0;
    for (script_token_kind_t kind = 0; kind < TOK_COUNT; kind++) {
        if (expected[kind] && !goes_without_saying(expected, kind) &&
            !(kind == TOK_NAME && expects_color(expected)))
            choices[count++] = kind;
    }
    for (size_t i = 0; i < count; i++) {
        buffer_puts(out, i == 0 ? "" : i + 1 < count ? ", " : " or ");
        if (choices[i] == TOK_BRACE && expects_color(expected))
            buffer_puts(out, "a colour");
        else if (choices[i] == TOK_PLUS)
            buffer_puts(out, "an operator");
        else
            put_token(out, choices[i]);
    }
}

static void put_expected(struct buffer *out, const bool expected[TOK_COUNT])
{
    const struct block *block = block_expected(expected);
    if (!block && !expected[TOK_OBJ]) {
        put_choices(out, expected);
        return;
    }
    buffer_puts(out, block ? block->holds : "a declaration, such as `obj`, `status` or `action`");
    for (script_token_kind_t kind = TOK_FIRST_CLOSER; kind <= TOK_LAST_CLOSER; kind++) {
        if (expected[kind])
            buffer_printf(out, "%s or `%s`", block ? "" : ",", token_name(kind));
    }
    if (expected[TOK_END_OF_BODY])
        buffer_puts(out, " or `}`");
}

/* What word processors and input methods make of ASCII. */
static const char *typing_hint(const char *word)
{
    for (const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)word; *at;) {
        utf8proc_int32_t code;
        at += utf8proc_iterate(at, -1, &code);
        if (code == '\'' || (code >= 0x2018 && code <= 0x201F))
            return "; names stand in straight double quotes";
        if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212)
            return "; that dash is not the ASCII minus sign";
        if (code >= 0xFF01 && code <= 0xFF5E)
            return "; outside names, full-width characters must be written in ASCII";
    }
    return NULL;
}

/* Constants written as other languages have them. */
static const char *constant_hint(const struct parser *parser, const bool expected[TOK_COUNT])
{
    const char *text = parser->token.origin->source->text + parser->token.offset;
    if (expected[TOK_IDENTIFIER] || expected[TOK_PLUS] || !text[0])
        return NULL;
    if (strchr("+-*/", text[0]) && (text[1] == '$' || parser->previous.kind == TOK_CONSTANT))
        return "; arithmetic stands inside `$( )`, as in $(-a) or $(a + 1)";
    if (expected[TOK_NUMBER] && text[0] == '$' && text[1] == '{')
        return "; `${NAME}` is for quoted names, and as a value it is `$NAME`";
    return NULL;
}

static const char *hint(struct parser *parser, const bool expected[TOK_COUNT], const char *word)
{
    if (expected[TOK_NUMBER] && parser->previous.kind == TOK_VERTEX &&
        parser->token.kind == TOK_PAREN)
        return "; the number of the first vertex comes before this, and counts from 0";
    if (expected[TOK_BRACE] && expected[TOK_CHARS] && parser->nesting.bodies)
        return "; inside a body, an object needs braces of its own, even if they hold nothing";
    if (parser->previous.kind == TOK_EQUAL && parser->token.kind == TOK_EQUAL)
        return "; one `=` compares";
    if (constant_hint(parser, expected))
        return constant_hint(parser, expected);
    if (parser->token.kind != TOK_WORD && !is_keyword(parser->token.kind))
        return "";
    if (typing_hint(word))
        return typing_hint(word);
    if (expected[TOK_NUMBER] && strchr("0123456789+-.", word[0]))
        return "; numbers are plain decimals, times are like 0.5s or 250ms, and angles like 90deg";
    if (parser->token.kind != TOK_WORD)
        return "";
    struct suggestion suggestion = suggest_start(parser->diag, word);
    for (script_token_kind_t kind = TOK_FIRST_KEYWORD; kind < TOK_COUNT; kind++) {
        if (expected[kind])
            suggest_offer(&suggestion, token_name(kind));
    }
    return suggest_text(&suggestion);
}

/* Whether the token suggests that the block around it was left open. */
static bool belongs_outside(script_token_kind_t kind)
{
    return kind == TOK_END_OF_SCRIPT || kind == TOK_END_OF_BODY ||
           (kind >= TOK_FIRST_CLOSER && kind <= TOK_LAST_OPENER);
}

void parser_skip(struct parser *parser, bool dropped_token)
{
    parser->tree->has_gaps = true;
    parser->lost_structure |= dropped_token && belongs_outside(parser->token.kind);
}

/* A colour that has no quotes begins a comment, so the token that does not fit comes after it. */
static bool refuse_unquoted_color(struct parser *parser)
{
    struct location at = node_location(&parser->previous);
    const char *text = at.source->text + at.offset + at.length;
    text += strspn(text, " \t");
    at.offset = (uint32_t)(text - at.source->text);
    at.length = *text == '#' ? 1 + (uint32_t)strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (at.length < strlen("#rgb"))
        return false;
    diag_error(parser->diag, at, "`#` begins a comment here; as a colour it needs quotes: \"%.*s\"",
               (int)at.length, text);
    parser->tree->has_gaps = true;
    return true;
}

static void log_complaint(struct token_log *log, const struct node *token,
                          const bool expected[TOK_COUNT])
{
    if (token->length) {
        log->culprit = *token;
    } else if (token->kind == TOK_WORD) {
        log->has_answer = true;
        memcpy(log->expected, expected, sizeof log->expected);
    }
}

void parser_complain(struct parser *parser, const bool expected[TOK_COUNT])
{
    const struct node *token = &parser->token;
    struct diag *diag = parser->diag;
    scanner_reset(parser->scanner);
    if (parser->log) {
        log_complaint(parser->log, token, expected);
        return;
    }

    /* What would have closed these was most likely skipped after an earlier error. */
    if (token->kind == TOK_END_OF_SCRIPT && parser->lost_structure &&
        (expected[TOK_ENDFOR] || expected[TOK_ENDCOMPONENT] || expected[TOK_ENDIF] ||
         expected[TOK_END_OF_BODY]))
        return;
    if (expects_color(expected) && refuse_unquoted_color(parser))
        return;

    struct buffer wanted = {.arena = diag->arena};
    put_expected(&wanted, expected);
    const char *word =
        arena_copy(diag->arena, token->origin->source->text + token->offset, token->length);
    if (token->kind == TOK_END_OF_SCRIPT)
        diag_error(diag, node_location(token), "expected %s, but the file ends",
                   buffer_text(&wanted));
    else
        diag_error(diag, node_location(token), "expected %s, not `%s`%s", buffer_text(&wanted),
                   word, hint(parser, expected, word));

    const struct block *block = block_expected(expected);
    if (!block || !expected[block->closer] || !belongs_outside(token->kind))
        return;
    const struct node *opener = block->opener == TOK_OBJ
                                    ? parser->bodies[parser->nesting.bodies - 1]
                                    : parser->latest[block->opener];
    diag_note(diag, node_location(opener), "this `%s` is still open", token_name(opener->kind));
}
