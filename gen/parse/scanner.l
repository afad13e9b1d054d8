/* The tokens of morf scripts. The text is valid UTF-8 with no zero byte. */
%option reentrant prefix="script_scanner_" extra-type="struct open_file *"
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

/* The first three last for one token: a mode's name or a path, what follows `string`, and the name
 * after `const` or `for`. */
%x BARE ESCAPES DEFINING SUM COMMENT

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

%%

<INITIAL,BARE,ESCAPES,DEFINING,SUM>{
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

<BARE>{
{number}/"/"[/*]        BEGIN(INITIAL); return TOK_BARE_NUMBER;
{number}                BEGIN(INITIAL); return TOK_BARE_NUMBER;
{bare}/"/"[/*]          BEGIN(INITIAL); return TOK_BARE;
{bare}"/"?|"/"          BEGIN(INITIAL); return TOK_BARE;
}

<ESCAPES>{
\"([^"\\\r\n]|\\[^\r\n])*\" BEGIN(INITIAL); return TOK_ESCAPED;
\"([^"\\\r\n]|\\[^\r\n])*   BEGIN(INITIAL); return TOK_OPEN_QUOTE;
}

<DEFINING>{
{identifier}            BEGIN(INITIAL); return TOK_IDENTIFIER;
{word}("-"{word})*      BEGIN(INITIAL); return TOK_WORD;
}

<SUM>{
{digits}                return TOK_NUMBER;
{digits}{unit}          return TOK_TIME;
{identifier}            return TOK_IDENTIFIER;
"+"                     return TOK_PLUS;
"-"                     return TOK_MINUS;
"*"                     return TOK_TIMES;
"/"                     return TOK_DIVIDE;
"$"{identifier}         return TOK_CONSTANT;
"$("                    yyextra->open_parentheses++; return TOK_EXPRESSION;
"("                     yyextra->open_parentheses++; return TOK_PAREN;
")"                     if (!--yyextra->open_parentheses) { BEGIN(INITIAL); } return TOK_CLOSE;
}

<BARE,ESCAPES,DEFINING,SUM>. READ_AGAIN();

    /* Blocks and declarations */
"obj"                   return TOK_OBJ;
"status"                return TOK_STATUS;
"mode"                  return TOK_MODE;
"action"                return TOK_ACTION;
"track"                 return TOK_TRACK;
"repeat"                return TOK_REPEAT;
"move"                  return TOK_MOVE;
"input"                 return TOK_INPUT;
"bind"                  return TOK_BIND;
"flipbook"              return TOK_FLIPBOOK;
"test"                  return TOK_TEST;
"for"                   BEGIN(DEFINING); return TOK_FOR;
"include"               return TOK_INCLUDE;
"const"                 BEGIN(DEFINING); return TOK_CONST;
"reftri"                return TOK_REFTRI;
"endmode"               return TOK_ENDMODE;
"endstat"               return TOK_ENDSTAT;
"trend"                 return TOK_TREND;
"actend"                return TOK_ACTEND;
"endrepeat"             return TOK_ENDREPEAT;
"endmove"               return TOK_ENDMOVE;
"endinput"              return TOK_ENDINPUT;
"endclip"               return TOK_ENDCLIP;
"endbook"               return TOK_ENDBOOK;
"endtest"               return TOK_ENDTEST;
"endfor"                return TOK_ENDFOR;

    /* Objects */
"screen"                return TOK_SCREEN;
"empty"                 return TOK_EMPTY;
"pivot"                 return TOK_PIVOT;
"window"                return TOK_WINDOW;
"point"                 return TOK_POINT;
"line"                  return TOK_LINE;
"lstrip"|"linestrip"    return TOK_LSTRIP;
"box"                   return TOK_BOX;
"sprite"                return TOK_SPRITE;
"zoom"                  return TOK_ZOOM;
"spin"                  return TOK_SPIN;
"text"                  return TOK_TEXT;
"vertex"                return TOK_VERTEX;
"parent"                return TOK_PARENT;
"chars"                 return TOK_CHARS;
"clips"                 return TOK_CLIPS;
"expose"                return TOK_EXPOSE;
"position"              return TOK_POSITION;
"visible"               return TOK_VISIBLE;

    /* Modes */
"size"                  return TOK_SIZE;
"center"                return TOK_CENTER;
"angle"                 return TOK_ANGLE;
"xangle"                return TOK_XANGLE;
"yangle"                return TOK_YANGLE;
"depth"                 return TOK_DEPTH;
"tex"                   return TOK_TEX;
"texoff"                return TOK_TEXOFF;
"uv"                    return TOK_UV;
"uvsize"                return TOK_UVSIZE;
"palette"               return TOK_PALETTE;
"color"                 return TOK_COLOR;
"alpha"                 return TOK_ALPHA;
"Cs"                    return TOK_CS;
"Cd"                    return TOK_CD;
"As"                    return TOK_AS;
"Ad"                    return TOK_AD;
"FIX"                   return TOK_FIX;
"pri"                   return TOK_PRI;
"magni"                 return TOK_MAGNI;
"hide"                  return TOK_HIDE;
"show"                  return TOK_SHOW;
"opacity"               return TOK_OPACITY;
"blend"                 return TOK_BLEND;
"normal"                return TOK_NORMAL;
"add"                   return TOK_ADD;
"sub"                   return TOK_SUB;
"off"                   return TOK_OFF;
"filter"                return TOK_FILTER;
"nearest"               return TOK_NEAREST;
"linear"                return TOK_LINEAR;
"flip"                  return TOK_FLIP;
"xy"                    return TOK_XY;
"cull"                  return TOK_CULL;
"on"                    return TOK_ON;
"shade"                 return TOK_SHADE;
"gloss"                 return TOK_GLOSS;
"diffuse"               return TOK_DIFFUSE;
"light"                 return TOK_LIGHT;
"addalpha"              return TOK_ADDALPHA;
"font"                  return TOK_FONT;
"string"                BEGIN(ESCAPES); return TOK_STRING;
"align"                 return TOK_ALIGN;

    /* Actions */
"layer"                 return TOK_LAYER;
"locked"                return TOK_LOCKED;
"then"                  return TOK_THEN;
"loop"                  return TOK_LOOP;
"wait"                  return TOK_WAIT;
"set"                   return TOK_SET;
"morf"                  return TOK_MORF;
"right"                 return TOK_RIGHT;
"left"                  return TOK_LEFT;
"direct"                return TOK_DIRECT;
"ease"                  return TOK_EASE;
"in"                    return TOK_IN;
"out"                   return TOK_OUT;
"inout"                 return TOK_INOUT;
"back"                  return TOK_BACK;
"steps"                 return TOK_STEPS;
"signal"                return TOK_SIGNAL;
"x"                     return TOK_X;
"y"                     return TOK_Y;
"z"                     return TOK_Z;
"at"                    return TOK_AT;
"vel"                   return TOK_VEL;
"bounce"                return TOK_BOUNCE;
"acc"                   return TOK_ACC;
"until"                 return TOK_UNTIL;
"time"                  return TOK_KEY_TIME;
"call"                  return TOK_CALL;

    /* Inputs and art */
"start"                 return TOK_START;
"chase"                 return TOK_CHASE;
"number"                return TOK_KEY_NUMBER;
"digits"                return TOK_DIGITS;
"decimals"              return TOK_DECIMALS;
"glyphs"                return TOK_GLYPHS;
"clip"                  return TOK_CLIP;
"cel"                   return TOK_CEL;
"offset"                return TOK_OFFSET;
"end"                   return TOK_END;
"stop"                  return TOK_STOP;
"vanish"                return TOK_VANISH;
"from"                  return TOK_FROM;
"chunk"                 return TOK_CHUNK;

    /* Tests */
"play"                  return TOK_PLAY;
"request"               return TOK_REQUEST;
"seek"                  return TOK_SEEK;
"raise"                 return TOK_RAISE;
"lower"                 return TOK_LOWER;
"expect"                return TOK_EXPECT;
"hidden"                return TOK_HIDDEN;
"playing"               return TOK_PLAYING;
"done"                  return TOK_DONE;
"picture"               return TOK_PICTURE;

{number}                return TOK_NUMBER;
{number}{unit}          return TOK_TIME;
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
{word}|.                return TOK_WORD;

<INITIAL,BARE,ESCAPES,DEFINING,SUM><<EOF>> return TOK_END_OF_SCRIPT;

%%

void scanner_open(struct open_file *file)
{
    if (yylex_init_extra(file, &file->scanner) != 0)
        yy_fatal_error("morf: error: out of memory", NULL);
    yy_scan_bytes(file->origin.source->text, (int)file->origin.source->size, file->scanner);
}

void scanner_close(struct open_file *file)
{
    yylex_destroy(file->scanner);
}

void scanner_allow_bare(void *scanner)
{
    struct yyguts_t *yyg = scanner;
    BEGIN(BARE);
}

void scanner_reset(void *scanner)
{
    struct yyguts_t *yyg = scanner;
    BEGIN(INITIAL);
}
