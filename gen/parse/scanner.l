/* The tokens of morf scripts. The text is valid UTF-8 with no zero byte. */
%option reentrant prefix="script_scanner_" extra-type="struct cursor *"
%option 8bit full ecs case-insensitive never-interactive nodefault warn stack
%option noyywrap noinput nounput noyy_top_state

%{
#include "parse/parser.h"

#define YY_DECL script_token_kind_t scanner_next(yyscan_t yyscanner)

#define YY_USER_ACTION                  \
    yyextra->offset += yyextra->length; \
    yyextra->length = (uint32_t)yyleng;

/* Gives the text back, to be read as ordinary tokens. */
#define READ_AGAIN()     \
    yyextra->length = 0; \
    yyless(0);           \
    BEGIN(INITIAL)
%}

/* All but the last two hold for one token: a mode's name or a path, the same in a body, what follows
 * `glyphs` or `string`, the name after `const` or `for`, and the value after that. */
%x BARE BARE_IN_BODY GLYPHS ESCAPES DEFINING DEFINED SUM COMMENT

break       \r\n?|\n
space       [ \t\f\v]|\xC2\xA0|\xE3\x80\x80|\xEF\xBB\xBF

/* Any character beyond ASCII but U+00A0 and U+3000. */
more        [\x80-\xBF]
wide2       \xC2[\x80-\x9F\xA1-\xBF]|[\xC3-\xDF]{more}
wide3       \xE3\x80[\x81-\xBF]|\xE3[\x81-\xBF]{more}|[\xE0-\xE2\xE4-\xEE]{more}{2}
wide3_last  \xEF([\x80-\xBA\xBC-\xBF]{more}|\xBB[\x80-\xBE])
wide        {wide2}|{wide3}|{wide3_last}|[\xF0-\xF4]{more}{3}

digits      [0-9]+("."[0-9]*)?|"."[0-9]+
number      [-+]?{digits}
unit        s|ms
identifier  [a-z_][a-z0-9_]*
word        [-+]?([a-z0-9_.']|{wide})+

/* A slash belongs to a bare name unless it opens a comment. */
bare_first  [^ \t\f\v\r\n#/"\x80-\xFF]|{wide}
after_slash [^ \t\f\v\r\n#/*\x80-\xFF]|{wide}
bare        ({bare_first}|"/"{after_slash})({bare_first}|\"|"/"{after_slash})*

/* In a body it also ends at a closing brace, unless that belongs to a constant's name. */
inner_first [^ \t\f\v\r\n#/"}\x80-\xFF]|{wide}|"${"{identifier}"}"
inner_slash [^ \t\f\v\r\n#/*}\x80-\xFF]|{wide}|"${"{identifier}"}"
inner       ({inner_first}|"/"{inner_slash})({inner_first}|\"|"/"{inner_slash})*

escaped     \"([^"\\\r\n]|\\[^\r\n])*
listed      \"([^"\r\n]|\\\")*\"

%%

<INITIAL,BARE,BARE_IN_BODY,GLYPHS,ESCAPES,DEFINING,DEFINED,SUM>{
{space}+                |
("#"|"//")[^\r\n]*      ;
{break}                 yyextra->line++;
"/*"                    {
                            yyextra->comment_line = yyextra->line;
                            yyextra->comment_offset = yyextra->offset;
                            yy_push_state(COMMENT, yyscanner);
                        }
}

<COMMENT>{
"*/"                    yy_pop_state(yyscanner);
[^*\r\n]+|"*"           ;
{break}                 yyextra->line++;
<<EOF>>                 {
                            yyextra->line = yyextra->comment_line;
                            yyextra->offset = yyextra->comment_offset;
                            yyextra->length = 2;
                            BEGIN(INITIAL);
                            return TOK_OPEN_COMMENT;
                        }
}

<BARE,BARE_IN_BODY>{
{number}/"/"[/*]        BEGIN(INITIAL); return TOK_BARE_NUMBER;
{number}                BEGIN(INITIAL); return TOK_BARE_NUMBER;
}

<BARE>{
{bare}/"/"[/*]          BEGIN(INITIAL); return TOK_BARE;
{bare}"/"?|"/"          BEGIN(INITIAL); return TOK_BARE;
}

<BARE_IN_BODY>{
{inner}/"/"[/*]         BEGIN(INITIAL); return TOK_BARE;
{inner}"/"?|"/"         BEGIN(INITIAL); return TOK_BARE;
}

<ESCAPES>{
{escaped}\"             BEGIN(INITIAL); return TOK_ESCAPED;
{escaped}               BEGIN(INITIAL); return TOK_OPEN_QUOTE;
}

    /* A list may end in a backslash, so that escapes a quote only if the list closes later. */
<GLYPHS>{
{listed}                BEGIN(INITIAL); return TOK_GLYPH_LIST;
{listed}[^ \t\r\n]      READ_AGAIN();
}

<DEFINING>{
{identifier}            BEGIN(DEFINED); return TOK_IDENTIFIER;
{word}("-"{word})*      BEGIN(INITIAL); return TOK_WORD;
}

    /* A constant keeps its backslashes, since only its use says whether they are escapes. */
<DEFINED>{escaped}\"    BEGIN(INITIAL); return TOK_NAME;

<SUM>{
{digits}                return TOK_NUMBER;
{digits}{unit}          return TOK_TIME;
{digits}deg             return TOK_DEGREES;
{identifier}            return TOK_IDENTIFIER;
"+"                     return TOK_PLUS;
"-"                     return TOK_MINUS;
"*"                     return TOK_TIMES;
"/"                     return TOK_DIVIDE;
"%"                     return TOK_MODULO;
"<"                     return TOK_LESS;
"<="                    return TOK_AT_MOST;
">"                     return TOK_GREATER;
">="                    return TOK_AT_LEAST;
"="                     return TOK_EQUAL;
"!="                    return TOK_UNEQUAL;
","                     return TOK_COMMA;
"$"{identifier}         return TOK_CONSTANT;
"$("                    yyextra->open_parentheses++; return TOK_EXPRESSION;
"("                     yyextra->open_parentheses++; return TOK_PAREN;
")"                     if (!--yyextra->open_parentheses) { BEGIN(INITIAL); } return TOK_CLOSE;
}

<BARE,BARE_IN_BODY,GLYPHS,ESCAPES,DEFINING,DEFINED,SUM>. READ_AGAIN();

    /* Other keywords are words, which tokens.c looks up among those of the grammar. */
"for"                   BEGIN(DEFINING); return TOK_FOR;
"const"                 BEGIN(DEFINING); return TOK_CONST;
"string"                BEGIN(ESCAPES); return TOK_STRING;
"glyphs"                BEGIN(GLYPHS); return TOK_GLYPHS;
"linestrip"             return TOK_LSTRIP;

{number}                return TOK_NUMBER;
{number}{unit}          return TOK_TIME;
{number}deg             return TOK_DEGREES;
\"[^"\r\n]*\"           return TOK_NAME;
\"[^"\r\n]*             return TOK_OPEN_QUOTE;
"$"{identifier}         return TOK_CONSTANT;
"$("                    yyextra->open_parentheses = 1; BEGIN(SUM); return TOK_EXPRESSION;
"("                     return TOK_PAREN;
")"                     return TOK_CLOSE;
"{"                     return TOK_BRACE;
"}"                     return TOK_CLOSE_BRACE;
","                     return TOK_COMMA;
"!"                     return TOK_BANG;
"<"                     return TOK_LESS;
"<="                    return TOK_AT_MOST;
">"                     return TOK_GREATER;
">="                    return TOK_AT_LEAST;
"="                     return TOK_EQUAL;
"!="                    return TOK_UNEQUAL;
"%"                     return TOK_MODULO;
{word}|.                return TOK_WORD;

<INITIAL,BARE,BARE_IN_BODY,GLYPHS,ESCAPES,DEFINING,DEFINED,SUM><<EOF>> return TOK_END_OF_SCRIPT;

%%

void *scanner_open(const struct source *source, struct cursor *cursor)
{
    void *scanner;
    if (yylex_init_extra(cursor, &scanner) != 0)
        yy_fatal_error("morf: error: out of memory", NULL);
    yy_scan_bytes(source->text, (int)source->size, scanner);
    return scanner;
}

void scanner_close(void *scanner)
{
    yylex_destroy(scanner);
}

void scanner_allow_bare(void *scanner, bool in_body)
{
    struct yyguts_t *yyg = scanner;
    BEGIN(in_body ? BARE_IN_BODY : BARE);
}

void scanner_allow_escapes(void *scanner)
{
    struct yyguts_t *yyg = scanner;
    BEGIN(ESCAPES);
}

void scanner_allow_constant(void *scanner)
{
    struct yyguts_t *yyg = scanner;
    BEGIN(DEFINING);
}

void scanner_reset(void *scanner)
{
    struct yyguts_t *yyg = scanner;
    BEGIN(INITIAL);
}
