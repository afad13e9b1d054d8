/* The grammar of morf scripts. Actions only build the tree that parse/tree.h describes. */
%require "3.7"
%define api.pure full
%define api.prefix {script_}
%define api.token.prefix {TOK_}
%define api.token.raw
%define api.value.type {struct node *}
%define parse.error custom
%define parse.lac full
%param {struct parser *parser}
%expect 0

%code requires {
struct node;
struct parser;
}

%code provides {
/* These follow the order of the declarations in the grammar. */
#define TOK_FIRST_WITH_NODE TOK_NUMBER
#define TOK_FIRST_KEYWORD TOK_ENDMODE
#define TOK_FIRST_CLOSER TOK_ENDMODE
#define TOK_LAST_CLOSER TOK_ENDFOR
#define TOK_LAST_OPENER TOK_REFTRI
#define TOK_COUNT (TOK_PICTURE + 1)
}

%code {
#include "parse/parser.h"

static struct node *join(struct node *front, struct node *back);
static struct node *first_of(struct node *list);
static struct node *adopt(struct node *const *lists, size_t count);
static struct node *stretch(struct parser *parser, struct node *node);
static struct node *end_for(struct parser *parser, struct node *head, struct node *body,
                            struct node *end);
static void script_error(struct parser *parser, const char *message);

/* With no lookahead left, recovery has just dropped the latest token. */
#define SKIP() parser_skip(parser, yychar == TOK_SCRIPT_EMPTY)

/* Adds lists to the children of the first argument. */
#define NODE(...) adopt((struct node *[]){__VA_ARGS__}, COUNT_OF(((struct node *[]){__VA_ARGS__})))
}

%token END_OF_SCRIPT 0 "the end of the file"
%token END_OF_INCLUDE "the end of the included file"
%token WORD OPEN_QUOTE OPEN_COMMENT
%token COMMA "," CLOSE ")" CLOSE_BRACE "}" BANG "!"

%token NUMBER "a number" TIME "a time" NAME "a name in double quotes" CONSTANT "a constant"
       IDENTIFIER "a constant's name" EXPRESSION "$(" PAREN "(" BRACE "{"
       PLUS "+" MINUS "-" TIMES "*" DIVIDE "/"
/* The scanner's other forms of a name, and the kinds that nodes are given later. */
%token ESCAPED BARE BARE_NUMBER PATH COMPUTED FAULTY

/* Keywords: those that close a block, those that open one or declare, and the rest. */
%token ENDMODE "endmode" ENDSTAT "endstat" TREND "trend" ACTEND "actend" ENDREPEAT "endrepeat"
       ENDMOVE "endmove" ENDINPUT "endinput" ENDCLIP "endclip" ENDBOOK "endbook" ENDTEST "endtest"
       ENDFOR "endfor"
%token OBJ "obj" STATUS "status" MODE "mode" ACTION "action" TRACK "track" REPEAT "repeat"
       MOVE "move" INPUT "input" BIND "bind" FLIPBOOK "flipbook" TEST "test" FOR "for"
       INCLUDE "include" CONST "const" REFTRI "reftri"
%token SCREEN "screen" EMPTY "empty" PIVOT "pivot" WINDOW "window" POINT "point" LINE "line"
       LSTRIP "lstrip" BOX "box" SPRITE "sprite" ZOOM "zoom" SPIN "spin" TEXT "text"
       VERTEX "vertex" PARENT "parent" CHARS "chars" CLIPS "clips" EXPOSE "expose"
       POSITION "position" VISIBLE "visible"
%token SIZE "size" CENTER "center" ANGLE "angle" XANGLE "xangle" YANGLE "yangle" DEPTH "depth"
       TEX "tex" TEXOFF "texoff" UV "uv" UVSIZE "uvsize" PALETTE "palette" COLOR "color"
       ALPHA "alpha" CS "Cs" CD "Cd" AS "As" AD "Ad" FIX "FIX" PRI "pri" MAGNI "magni" HIDE "hide"
       SHOW "show" OPACITY "opacity" BLEND "blend" NORMAL "normal" ADD "add" SUB "sub" OFF "off"
       FILTER "filter" NEAREST "nearest" LINEAR "linear" FLIP "flip" XY "xy" CULL "cull" ON "on"
       SHADE "shade" GLOSS "gloss" DIFFUSE "diffuse" LIGHT "light" ADDALPHA "addalpha" FONT "font"
       STRING "string" ALIGN "align"
%token LAYER "layer" LOCKED "locked" THEN "then" LOOP "loop" WAIT "wait" SET "set" MORF "morf"
       RIGHT "right" LEFT "left" DIRECT "direct" EASE "ease" IN "in" OUT "out" INOUT "inout"
       BACK "back" STEPS "steps" SIGNAL "signal" X "x" Y "y" Z "z" AT "at" VEL "vel"
       BOUNCE "bounce" ACC "acc" UNTIL "until" KEY_TIME "time" CALL "call"
%token START "start" CHASE "chase" KEY_NUMBER "number" DIGITS "digits" DECIMALS "decimals"
       GLYPHS "glyphs" CLIP "clip" CEL "cel" OFFSET "offset" END "end" STOP "stop" VANISH "vanish"
       FROM "from" CHUNK "chunk"
%token PLAY "play" REQUEST "request" SEEK "seek" RAISE "raise" LOWER "lower" EXPECT "expect"
       HIDDEN "hidden" PLAYING "playing" DONE "done" PICTURE "picture"

%left "+" "-"
%left "*" "/"
%precedence SIGN

%%

script: declarations { parser->tree->statements = first_of($1); $$ = NULL; } ;

/* Each list of statements has the same shape: its own statement, a `const`, a `for`, an `include`,
 * and recovery, which skips to the next token that fits the list. */

declarations:
  %empty                                        { $$ = NULL; }
| declarations declaration                      { $$ = join($1, $2); }
| declarations const                            { $$ = join($1, $2); }
| declarations for declarations "endfor"        { $$ = join($1, end_for(parser, $2, $3, $4)); }
| declarations include declarations END_OF_INCLUDE { $$ = join($1, NODE($2, $3)); }
| declarations error                            { $$ = $1; parser->lost_structure = true; }
;

declaration:
  reftri
| "screen" value value                          { $$ = NODE($1, $2, $3); }
| obj NAME kind object_options                  { $$ = NODE($1, $2, $3, $4); }
| "status" NAME modes "endstat"                 { $$ = NODE($1, $2, $3); }
| "action" NAME action_options tracks "actend"  { $$ = NODE($1, $2, $3, $4); }
| "input" NAME input_options binds "endinput"   { $$ = NODE($1, $2, $3, $4); }
| "font" NAME path font_options                 { $$ = NODE($1, $2, $3, $4); }
| "flipbook" NAME clips "endbook"               { $$ = NODE($1, $2, $3); }
| "flipbook" NAME "from" path                   { $$ = NODE($1, $2, $4); }
| "chunk" NAME path                             { $$ = NODE($1, $2, $3); }
| "test" NAME cues "endtest"                    { $$ = NODE($1, $2, $3); }
;

reftri: "reftri" bare path                      { $$ = NODE($1, $3); } ;

/* Objects */

/* The word has no other use, so recovery is over once it is found. */
obj: "obj"                                      { $$ = $1; yyerrok; } ;

kind: "empty" | "pivot" | "window" | "point" | "line" | "lstrip" | "box" | "sprite" | "zoom"
| "spin" | "text" ;

object_options:
  %empty                                        { $$ = NULL; }
| object_options "vertex" value                 { $$ = join($1, NODE($2, $3)); }
| object_options "chars" value                  { $$ = join($1, NODE($2, $3)); }
| object_options "parent" NAME                  { $$ = join($1, NODE($2, $3)); }
| object_options "clips" NAME                   { $$ = join($1, NODE($2, $3)); }
| object_options "expose" exposures             { $$ = join($1, NODE($2, $3)); }
;

exposures: exposure | exposures exposure        { $$ = join($1, $2); } ;
exposure: "position" | "color" | "tex" | "visible" ;

font_options:
  %empty                                        { $$ = NULL; }
| font_options "size" value                     { $$ = join($1, NODE($2, $3)); }
| font_options "glyphs" NAME                    { $$ = join($1, NODE($2, $3)); }
;

/* Modes */

modes:
  %empty                                        { $$ = NULL; }
| modes "mode" bare NAME lines "endmode"        { $$ = join($1, NODE($2, $4, $5)); }
| modes reftri                                  { $$ = join($1, $2); }
| modes const                                   { $$ = join($1, $2); }
| modes for modes "endfor"                      { $$ = join($1, end_for(parser, $2, $3, $4)); }
| modes include modes END_OF_INCLUDE            { $$ = join($1, NODE($2, $3)); }
| modes error                                   { $$ = $1; parser->lost_structure = true; }
;

lines:
  %empty                                        { $$ = NULL; }
| lines line                                    { $$ = join($1, $2); }
| lines const                                   { $$ = join($1, $2); }
| lines for lines "endfor"                      { $$ = join($1, end_for(parser, $2, $3, $4)); }
| lines include lines END_OF_INCLUDE            { $$ = join($1, NODE($2, $3)); }
| lines error                                   { $$ = $1; SKIP(); }
;

line:
  reftri | "texoff" | "hide" | "show"
| takes_one value                               { $$ = NODE($1, $2); }
| takes_two value value                         { $$ = NODE($1, $2, $3); }
| takes_name NAME                               { $$ = NODE($1, $2); }
| "vertex" value vertices                       { $$ = NODE($1, $2, $3); }
| "color" value colors                          { $$ = NODE($1, $2, $3); }
| "alpha" term term term term maybe_value       { $$ = NODE($1, $2, $3, $4, $5, $6); }
| "palette" "off"                               { $$ = NODE($1, $2); }
| "blend" blend                                 { $$ = NODE($1, $2); }
| "filter" filter                               { $$ = NODE($1, $2); }
| "flip" flip                                   { $$ = NODE($1, $2); }
| "align" align                                 { $$ = NODE($1, $2); }
| "cull" cull                                   { $$ = NODE($1, $2); }
| "shade" shade light                           { $$ = NODE($1, $2, $3); }
;

takes_one: "angle" | "xangle" | "yangle" | "depth" | "pri" | "magni" | "opacity" ;
takes_two: "size" | "center" | "uv" | "uvsize" | "addalpha" ;
takes_name: "tex" | "palette" | "font" | "string" ;
term: "Cs" | "Cd" | "As" | "Ad" | "FIX" | value ;
blend: "normal" | "add" | "sub" | "off" ;
filter: "nearest" | "linear" ;
flip: "x" | "y" | "xy" | "off" ;
align: "left" | "center" | "right" ;
cull: "on" | "off" ;
shade: "diffuse" | "off" | "gloss" maybe_value  { $$ = NODE($1, $2); } ;
light: %empty { $$ = NULL; } | "light" NAME     { $$ = $2; } ;

vertices: vertex | vertices vertex              { $$ = join($1, $2); } ;
vertex: point | "!" point                       { $$ = $2; } ;
colors: color | colors color                    { $$ = join($1, $2); } ;

/* Actions */

action_options:
  %empty                                        { $$ = NULL; }
| action_options "layer" NAME                   { $$ = join($1, NODE($2, $3)); }
| action_options "then" NAME                    { $$ = join($1, NODE($2, $3)); }
| action_options "locked"                       { $$ = join($1, $2); }
| action_options "loop"                         { $$ = join($1, $2); }
;

tracks:
  %empty                                        { $$ = NULL; }
| tracks "track" NAME steps "trend"             { $$ = join($1, NODE($2, $3, $4)); }
| tracks const                                  { $$ = join($1, $2); }
| tracks for tracks "endfor"                    { $$ = join($1, end_for(parser, $2, $3, $4)); }
| tracks include tracks END_OF_INCLUDE          { $$ = join($1, NODE($2, $3)); }
| tracks error                                  { $$ = $1; parser->lost_structure = true; }
;

steps:
  %empty                                        { $$ = NULL; }
| steps step                                    { $$ = join($1, $2); }
| steps const                                   { $$ = join($1, $2); }
| steps for steps "endfor"                      { $$ = join($1, end_for(parser, $2, $3, $4)); }
| steps include steps END_OF_INCLUDE            { $$ = join($1, NODE($2, $3)); }
| steps error                                   { $$ = $1; SKIP(); }
;

step:
  "wait" value                                  { $$ = NODE($1, $2); }
| "set" bare NAME                               { $$ = NODE($1, $3); }
| "morf" value bare NAME morf_options           { $$ = NODE($1, $2, $4, $5); }
| "signal" NAME                                 { $$ = NODE($1, $2); }
| "clip" NAME                                   { $$ = NODE($1, $2); }
| "move" move_lines "endmove"                   { $$ = NODE($1, $2); }
| repeat maybe_value steps "endrepeat"          { $$ = NODE($1, $2, $3);
                                                  parser->open_repeats--; }
;

repeat: "repeat"                { $$ = $1; parser_nest(parser, &parser->open_repeats, $1); } ;

morf_options:
  %empty                                        { $$ = NULL; }
| morf_options turning                          { $$ = join($1, $2); }
| morf_options "ease" ease                      { $$ = join($1, NODE($2, $3)); }
;

turning: "right" | "left" | "direct" ;

ease:
  "in" | "out" | "inout" | "back"
| "steps" value                                 { $$ = NODE($1, $2); }
| "(" value "," value "," value "," value ")"   { $$ = NODE($1, $2, $4, $6, $8); }
;

move_lines:
  %empty                                        { $$ = NULL; }
| move_lines channel motion_options             { $$ = join($1, NODE($2, $3)); }
| move_lines "until" condition then             { $$ = join($1, NODE($2, $3, $4)); }
| move_lines error                              { $$ = $1; SKIP(); }
;

channel: "x" | "y" | "z" | "xangle" | "yangle" | "angle" ;

motion_options:
  %empty                                        { $$ = NULL; }
| motion_options motion_option value            { $$ = join($1, NODE($2, $3)); }
;

motion_option: "at" | "vel" | "bounce" | "acc" ;

condition:
  channel value                                 { $$ = NODE($1, $2); }
| channel "vel" value                           { $$ = NODE($1, NODE($2, $3)); }
| "time" value                                  { $$ = NODE($1, $2); }
| "call" NAME                                   { $$ = NODE($1, $2); }
;

then: %empty { $$ = NULL; } | "then" NAME       { $$ = $2; } ;

/* Inputs */

input_options:
  %empty                                        { $$ = NULL; }
| input_options "start" value                   { $$ = join($1, NODE($2, $3)); }
| input_options "chase" value                   { $$ = join($1, NODE($2, $3)); }
;

binds:
  %empty                                        { $$ = NULL; }
| binds "bind" NAME stops                       { $$ = join($1, NODE($2, $3, $4)); }
| binds "bind" NAME "number" number_options     { $$ = join($1, NODE($2, $3, NODE($4, $5))); }
| binds const                                   { $$ = join($1, $2); }
| binds for binds "endfor"                      { $$ = join($1, end_for(parser, $2, $3, $4)); }
| binds include binds END_OF_INCLUDE            { $$ = join($1, NODE($2, $3)); }
| binds error                                   { $$ = $1; parser->lost_structure = true; }
;

stops: stop | stops stop                        { $$ = join($1, $2); } ;
stop: value bare NAME                           { $$ = join($1, $3); } ;

number_options:
  %empty                                        { $$ = NULL; }
| number_options "digits" value                 { $$ = join($1, NODE($2, $3)); }
| number_options "decimals" value               { $$ = join($1, NODE($2, $3)); }
;

/* Flipbooks */

clips:
  %empty                                        { $$ = NULL; }
| clips "clip" NAME locked cels ending "endclip" { $$ = join($1, NODE($2, $3, $4, $5, $6)); }
| clips const                                   { $$ = join($1, $2); }
| clips for clips "endfor"                      { $$ = join($1, end_for(parser, $2, $3, $4)); }
| clips include clips END_OF_INCLUDE            { $$ = join($1, NODE($2, $3)); }
| clips error                                   { $$ = $1; parser->lost_structure = true; }
;

locked: %empty { $$ = NULL; } | "locked" ;

cels:
  %empty                                        { $$ = NULL; }
| cels "cel" NAME value                         { $$ = join($1, NODE($2, $3, $4)); }
| cels "cel" NAME value "offset" value value    { $$ = join($1, NODE($2, $3, $4, $6, $7)); }
| cels const                                    { $$ = join($1, $2); }
| cels for cels "endfor"                        { $$ = join($1, end_for(parser, $2, $3, $4)); }
| cels include cels END_OF_INCLUDE              { $$ = join($1, NODE($2, $3)); }
| cels error                                    { $$ = $1; parser->lost_structure = true; }
;

ending:
  %empty                                        { $$ = NULL; }
| "end" | "stop" | "vanish"
| "loop" maybe_value                            { $$ = NODE($1, $2); }
| "loop" maybe_value "from" value               { $$ = NODE($1, $2, NODE($3, $4)); }
;

/* Tests */

cues:
  %empty                                        { $$ = NULL; }
| cues cue                                      { $$ = join($1, $2); }
| cues const                                    { $$ = join($1, $2); }
| cues for cues "endfor"                        { $$ = join($1, end_for(parser, $2, $3, $4)); }
| cues include cues END_OF_INCLUDE              { $$ = join($1, NODE($2, $3)); }
| cues error                                    { $$ = $1; SKIP(); }
;

cue:
  clip_cue
| "request" clip_cue                            { $$ = NODE($1, $2); }
| "request" NAME                                { $$ = NODE($1, $2); }
| named_cue NAME                                { $$ = NODE($1, $2); }
| "seek" NAME value                             { $$ = NODE($1, $2, $3); }
| "input" NAME value                            { $$ = NODE($1, $2, $3); }
| "wait" value                                  { $$ = NODE($1, $2); }
| "expect" NAME object_check                    { $$ = NODE($1, $2, $3); }
| "expect" check                                { $$ = NODE($1, $2); }
;

named_cue: "play" | "stop" | "raise" | "lower" ;
clip_cue: "clip" NAME NAME                      { $$ = NODE($1, $2, $3); } ;

object_check:
  "visible" | "hidden"
| "at" point                                    { $$ = NODE($1, $2); }
| "tex" NAME                                    { $$ = NODE($1, $2); }
| "string" NAME                                 { $$ = NODE($1, $2); }
| "color" color                                 { $$ = NODE($1, $2); }
;

check:
  "done"
| "playing" NAME                                { $$ = NODE($1, $2); }
| "signal" NAME                                 { $$ = NODE($1, $2); }
| "picture" path                                { $$ = NODE($1, $2); }
;

/* Reuse. `include` and `bare` steer the scanner, so they must reduce without a lookahead. */

include: "include" path         { parser_open_include(parser, $2); $$ = NODE($1, $2); } ;

for: "for" IDENTIFIER value value
{
    parser_nest(parser, &parser->open_fors, $1);
    $1->number = (double)parser->weight;
    $$ = join($1, join($2, join($3, $4)));
} ;

const: "const" IDENTIFIER const_value
{
    $$ = parser->open_fors ? NODE($1, $2, $3) : NULL;
    if (!$$)
        *APPEND(parser->diag->arena, parser->tree->constants) = NODE($1, $2, $3);
} ;

const_value: value | braces ;

/* Values */

bare: %empty                    { $$ = NULL; scanner_allow_bare(parser->file->scanner); } ;
path: NAME                                      { $$ = $1; $$->kind = TOK_PATH; } ;
point: "(" value "," value ")"                  { $$ = stretch(parser, NODE($1, $2, $4)); } ;
color: CONSTANT | braces ;
maybe_value: %empty { $$ = NULL; } | value ;

braces: "{" value "," value "," value "," value "}"
                                        { $$ = stretch(parser, NODE($1, $2, $4, $6, $8)); } ;

value:
  NUMBER | TIME | CONSTANT
| "$(" sum ")"                                  { $$ = stretch(parser, NODE($1, $2)); }
;

sum:
  value
| IDENTIFIER                                    { $$ = $1; $$->kind = TOK_CONSTANT; }
| "(" sum ")"                                   { $$ = $2; }
| "+" sum %prec SIGN                            { $$ = $2; }
| "-" sum %prec SIGN                            { $$ = NODE($1, $2); }
| sum "+" sum                                   { $$ = NODE($2, $1, $3); }
| sum "-" sum                                   { $$ = NODE($2, $1, $3); }
| sum "*" sum                                   { $$ = NODE($2, $1, $3); }
| sum "/" sum                                   { $$ = NODE($2, $1, $3); }
;

%%

/* While it is being built, a list is a ring that is held by its last node. */
static struct node *join(struct node *front, struct node *back)
{
    if (!front || !back)
        return front ? front : back;
    struct node *first = front->next;
    front->next = back->next;
    back->next = first;
    return back;
}

/* Opens the ring. */
static struct node *first_of(struct node *list)
{
    struct node *first = list ? list->next : NULL;
    if (list)
        list->next = NULL;
    return first;
}

static struct node *adopt(struct node *const *lists, size_t count)
{
    struct node *children = NULL, **end = &lists[0]->children;
    for (size_t i = 1; i < count; i++)
        children = join(children, lists[i]);
    while (*end)
        end = &(*end)->next;
    *end = first_of(children);
    return lists[0];
}

/* Makes the node's place reach to the end of the latest token. */
static struct node *stretch(struct parser *parser, struct node *node)
{
    node->length = parser->token.offset + parser->token.length - node->offset;
    return node;
}

/* A `for` holds its variable, its two ends, the weight of its body, and the body. */
static struct node *end_for(struct parser *parser, struct node *head, struct node *body,
                            struct node *end)
{
    struct node *loop = head->next;
    head->next = loop->next;
    loop->next = loop;
    end->number = (double)parser->weight - loop->number;
    loop->children = NULL;
    parser->open_fors--;
    return NODE(loop, head, end, body);
}

const char *token_name(script_token_kind_t kind)
{
    return yysymbol_name((yysymbol_kind_t)kind);
}

static int yyreport_syntax_error(const yypcontext_t *context, struct parser *parser)
{
    yysymbol_kind_t kinds[YYNTOKENS];
    bool expected[YYNTOKENS] = {false};
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    for (int i = 0; i < count; i++)
        expected[kinds[i]] = true;
    if (!parser->gave_up)
        parser_complain(parser, expected);
    return 0;
}

/* Bison calls this only when its stack is full, which nothing but an expression can cause. */
static void script_error(struct parser *parser, const char *message)
{
    (void)message;
    diag_error(parser->diag, node_location(&parser->token), "this expression is nested too deeply");
}
