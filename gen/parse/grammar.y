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
#define TOK_LAST_CLOSER TOK_ENDIF
#define TOK_LAST_OPENER TOK_REFTRI
}

%code {
#include "parse/building.h"

static void script_error(struct parser *parser, const char *message);

/* With no lookahead left, recovery has just dropped the latest token. */
#define SKIP() parser_skip(parser, yychar == TOK_SCRIPT_EMPTY)

#define FOR(list, head, body) join(list, end_for(parser, head, body))
#define IF(list, head, kept, otherwise) join(list, end_if(parser, head, kept, otherwise))
#define INCLUDE(list, line, holder) join(list, new_include(parser, line, holder))
}

%token END_OF_SCRIPT 0 "the end of the file"
%token WORD OPEN_QUOTE OPEN_COMMENT TOP
%token COMMA "," CLOSE ")" CLOSE_BRACE "}" END_OF_BODY "`}`" BANG "!"

%token NUMBER "a number" TIME "a time" DEGREES "an angle" NAME "a name in double quotes"
       CONSTANT "a constant" IDENTIFIER "a constant's name" EXPRESSION "$(" PAREN "(" BRACE "{"
       PLUS "+" MINUS "-" TIMES "*" DIVIDE "/" MODULO "%" LESS "<" AT_MOST "<=" GREATER ">"
       AT_LEAST ">=" EQUAL "=" UNEQUAL "!="
/* The scanner's other forms of a name, and the kinds that nodes are given later. */
%token ESCAPED GLYPH_LIST BARE BARE_NUMBER PATH QUOTED COMPUTED FAULTY FUNCTION BODY PARAMETER
       NAME_CONSTANT PATH_CONSTANT ESCAPED_CONSTANT PERCENT

/* Keywords, which need no rule in the scanner: those that close a block, those that open one or
 * declare, and the rest. */
%token ENDMODE "endmode" ENDSTAT "endstat" TREND "trend" ACTEND "actend" ENDREPEAT "endrepeat"
       ENDMOVE "endmove" ENDINPUT "endinput" ENDCLIP "endclip" ENDBOOK "endbook" ENDTEST "endtest"
       ENDCOMPONENT "endcomponent" ENDON "endon" ENDFOR "endfor" ELSE "else" ENDIF "endif"
%token OBJ "obj" STATUS "status" MODE "mode" ACTION "action" TRACK "track" REPEAT "repeat"
       MOVE "move" INPUT "input" BIND "bind" FLIPBOOK "flipbook" TEST "test" FOR "for" IF "if"
       COMPONENT "component" USE "use" WHEN "when"
       INCLUDE "include" CONST "const" FOLLOW "follow" TEXTURE "texture" REFTRI "reftri"
       TEXTURES "textures"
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
       STRING "string" ALIGN "align" WIDTH "width" HEIGHT "height" ANCHOR "anchor"
%token RECT "rect" ELLIPSE "ellipse" ARC "arc" KEY_PATH "path" RADIUS "radius" SWEEP "sweep"
       DATA "data" FILL "fill" STROKE "stroke" RADIAL "radial" CONIC "conic" FOCUS "focus"
       CAP "cap" BUTT "butt" ROUND "round" SQUARE "square" JOIN "join" MITER "miter" BEVEL "bevel"
       DASH "dash" TRIM "trim" RULE "rule" NONZERO "nonzero" EVENODD "evenodd" MASK "mask"
       MATTE "matte" INVERT "invert" STRETCH "stretch" SKEW "skew" AS_IT_IS "_"
%token PADDING "padding" DOCK "dock" FIT "fit" STACK "stack" GAP "gap" ACROSS "across" PER "per"
       GROW "grow" MIRROR "mirror" RESIZABLE "resizable"
%token LAYER "layer" LOCKED "locked" LOADED "loaded" MOTION "motion" PERFORM "perform"
       THEN "then" LOOP "loop" WAIT "wait" SET "set" MORF "morf"
       RIGHT "right" LEFT "left" DIRECT "direct" EASE "ease" IN "in" OUT "out" INOUT "inout"
       BACK "back" STEPS "steps" FINE "fine" VIA "via"
       SIGNAL "signal" X "x" Y "y" Z "z" AT "at" VEL "vel"
       BOUNCE "bounce" ACC "acc" UNTIL "until" KEY_TIME "time" CALL "call"
%token START "start" CHASE "chase" KEY_NUMBER "number" DIGITS "digits" DECIMALS "decimals"
       GLYPHS "glyphs" CLIP "clip" CEL "cel" OFFSET "offset" END "end" STOP "stop" VANISH "vanish"
       FROM "from" CHUNK "chunk" RANGE "range" WRAP "wrap" PART "part" GRID "grid" SLICE "slice"
%token LANGUAGE "language" FALLBACK "fallback" WEIGHT "weight" INDEX "index" FEATURES "features"
       MONO "mono" OUTLINE "outline" LINES "lines" LEADING "leading" SPACING "spacing"
       REVEAL "reveal" BASELINE "baseline"
%token PLAY "play" REQUEST "request" SEEK "seek" RAISE "raise" LOWER "lower" EXPECT "expect"
       HIDDEN "hidden" PLAYING "playing" DONE "done" PICTURE "picture" PIXEL "pixel" WITHIN "within"
%token DRAG "drag" AROUND "around" STEP "step" SCROLL "scroll" SNAP "snap" TOUCH "touch"
       BLOCK "block" PRESS "press" RELEASE "release" TAP "tap" SWIPE "swipe" WHEEL "wheel"
       ITEMS "items" KEY "key" NEXT "next" PREVIOUS "previous" UP "up" DOWN "down" ENTER "enter"
%token KEY_COUNT "count" RECYCLE "recycle" SWAP "swap" LENIENT "lenient"
%token PRESSED "pressed" HOVERED "hovered" FOCUSED "focused" EDITING "editing" DISABLED "disabled"
       DISABLE "disable" ENABLE "enable" HOLD "hold" BLUR "blur" BY "by" TOGGLE "toggle"

/* One more than the last keyword. */
%token COUNT

%nonassoc "<" "<=" ">" ">=" "=" "!="
%left "+" "-"
%left "*" "/" "%"
%precedence SIGN

%%

file: contents                                  { parser->statements = first_of($1); $$ = NULL; } ;

/* Before its text, a file gets the word that opens the block in which it is included. */
contents:
  TOP declarations                              { $$ = $2; }
| "obj" body                                    { $$ = $2; }
| "status" modes                                { $$ = $2; }
| "mode" lines                                  { $$ = $2; }
| "action" tracks                               { $$ = $2; }
| "track" steps                                 { $$ = $2; }
| "input" binds                                 { $$ = $2; }
| "flipbook" clips                              { $$ = $2; }
| "clip" cels                                   { $$ = $2; }
| "test" cues                                   { $$ = $2; }
| "on" deeds                                    { $$ = $2; }
| "const" any_value                             { $$ = $2; }
;

/* Each list of statements has the same shape: its own statements, `const`, `for`, `if`, `include`,
 * and recovery, which skips to the next token that fits the list. */

declarations:
  %empty                                        { $$ = NULL; }
| declarations declaration                      { $$ = join($1, $2); }
| declarations const                            { $$ = join($1, $2); }
| declarations for declarations "endfor"        { $$ = FOR($1, $2, $3); }
| declarations if declarations "endif"          { $$ = IF($1, $2, $3, NULL); }
| declarations if declarations "else" declarations "endif" { $$ = IF($1, $2, $3, $5); }
| declarations include                          { $$ = INCLUDE($1, $2, TOK_TOP); }
| declarations error                            { $$ = $1; parser->lost_structure = true; }
;

declaration:
  reftri
| "screen" value value                          { $$ = NODE($1, $2, $3); }
| "screen" value value "resizable"              { $$ = NODE($1, $2, $3, $4); }
| object
| heading
| component
| use
| handler
| "status" name modes "endstat"                 { $$ = NODE($1, $2, $3); }
| "action" name action_options tracks "actend"  { $$ = NODE($1, $2, $3, $4); }
| "input" name input_options binds "endinput"   { $$ = NODE($1, $2, $3, $4); }
| "font" name path font_options                 { $$ = NODE($1, $2, $3, $4); }
| "language" name                               { $$ = NODE($1, $2); }
| "language" name path                          { $$ = NODE($1, $2, $3); }
| "flipbook" name clips "endbook"               { $$ = NODE($1, $2, $3); }
| "flipbook" name "from" path                   { $$ = NODE($1, $2, $4); }
| "texture" name path texture_options           { $$ = NODE($1, $2, $3, $4); }
| "textures" name path "grid" value value       { $$ = NODE($1, $2, $3, $5, $6); }
| "textures" path                               { $$ = NODE($1, $2); }
| "chunk" name path                             { $$ = NODE($1, $2, $3); }
| "test" name cues "endtest"                    { $$ = NODE($1, $2, $3); }
;

reftri: "reftri" bare path                      { $$ = NODE($1, $3); } ;

/* Objects */

heading: obj name kind object_options           { $$ = NODE($1, $2, $3, $4); } ;
object: heading open_body body END_OF_BODY      { $$ = NODE($1, end_body(parser, $2, $3)); } ;
open_body: "{"                                  { $$ = open_body(parser, $1); } ;

body:
  %empty                                        { $$ = NULL; }
| body member                                   { $$ = join($1, $2); }
| body const                                    { $$ = join($1, $2); }
| body for body "endfor"                        { $$ = FOR($1, $2, $3); }
| body if body "endif"                          { $$ = IF($1, $2, $3, NULL); }
| body if body "else" body "endif"              { $$ = IF($1, $2, $3, $5); }
| body include                                  { $$ = INCLUDE($1, $2, TOK_OBJ); }
| body error                                    { $$ = $1; SKIP(); }
;

member:
  line | mode | object | use | when | handler
| "follow" name binding                         { $$ = NODE($1, $2, $3); }
| touch_line
;

touch_line:
  "block"
| "touch" value                                 { $$ = NODE($1, $2); }
| "scroll" scroll_way                           { $$ = NODE($1, $2); }
| "scroll" scroll_way "snap" value              { $$ = NODE($1, $2, NODE($3, $4)); }
| "drag" drag_way name value value              { $$ = NODE($1, $2, $3, $4, $5); }
| "drag" drag_way name value value "step" value { $$ = NODE($1, $2, $3, $4, $5, NODE($6, $7)); }
;

scroll_way: "x" | "y" ;
drag_way: "x" | "y" | "around" ;

/* The word has no other use, so recovery is over once it is found. */
obj: "obj"                                      { $$ = $1; yyerrok; } ;

kind: "empty" | "pivot" | "window" | "point" | "line" | "lstrip" | "box" | "sprite" | "zoom"
| "spin" | "text" | "rect" | "ellipse" | "arc" | "path" ;

object_options:
  %empty                                        { $$ = NULL; }
| object_options "vertex" value                 { $$ = join($1, NODE($2, $3)); }
| object_options "chars" value                  { $$ = join($1, NODE($2, $3)); }
| object_options "parent" name                  { $$ = join($1, NODE($2, $3)); }
| object_options "clips" name                   { $$ = join($1, NODE($2, $3)); }
| object_options "expose" exposures             { $$ = join($1, NODE($2, $3)); }
;

exposures: exposure | exposures exposure        { $$ = join($1, $2); } ;
exposure: "position" | "color" | "tex" | "visible" | "size" | "angle" | "opacity" | "motion" ;

font_options:
  %empty                                        { $$ = NULL; }
| font_options "size" value                     { $$ = join($1, NODE($2, $3)); }
| font_options "weight" value                   { $$ = join($1, NODE($2, $3)); }
| font_options "index" value                    { $$ = join($1, NODE($2, $3)); }
| font_options "glyphs" name                    { $$ = join($1, NODE($2, $3)); }
| font_options "range" name                     { $$ = join($1, NODE($2, $3)); }
| font_options "features" name                  { $$ = join($1, NODE($2, $3)); }
| font_options "fallback" paths                 { $$ = join($1, NODE($2, $3)); }
| font_options "outline" value color            { $$ = join($1, NODE($2, $3, $4)); }
| font_options "mono"                           { $$ = join($1, $2); }
;

paths: path | paths path                        { $$ = join($1, $2); } ;

texture_options:
  %empty                                        { $$ = NULL; }
| texture_options "size" value value            { $$ = join($1, NODE($2, $3, $4)); }
| texture_options "part" value value value value { $$ = join($1, NODE($2, $3, $4, $5, $6)); }
;

/* Components */

component:
  component_head declarations "endcomponent"    { $$ = end_component(parser, $1, $2); }
| component_word name "from" path import_options { $$ = NODE($1, $2, NODE($3, $4), $5); }
;

import_options:
  %empty                                        { $$ = NULL; }
| import_options "size" value value             { $$ = join($1, NODE($2, $3, $4)); }
| import_options "swap" color color             { $$ = join($1, NODE($2, $3, $4)); }
| import_options "lenient"                      { $$ = join($1, $2); }
;

component_head:
  component_word name                           { $$ = NODE($1, $2); }
| component_word name parameters                { $$ = NODE($1, $2, $3); }
;

component_word: "component"                     { $$ = start_weighing(parser, $1); } ;
use_word: "use"                                 { $$ = start_weighing(parser, $1); yyerrok; } ;
use_head: use_word name name use_options        { $$ = NODE($1, $2, $3, $4); } ;

use:
  use_head                                      { $$ = end_weighing(parser, $1); }
| use_head open_body body END_OF_BODY { $$ = end_weighing(parser, NODE($1, end_body(parser, $2, $3))); }
;

use_options:
  %empty                                        { $$ = NULL; }
| use_options "parent" name                     { $$ = join($1, NODE($2, $3)); }
| use_options "count" value                     { $$ = join($1, NODE($2, $3)); }
| use_options "count" value "recycle" value     { $$ = join(join($1, NODE($2, $3)), NODE($4, $5)); }
| use_options parameters                        { $$ = join($1, $2); }
;

parameters:
  "(" defining ")"                              { $$ = NULL; }
| "(" defining error ")"                        { $$ = NULL; parser->lost_structure = true; }
| "(" parameter_list ")"                        { $$ = $2; }
| "(" parameter_list "," defining ")"           { $$ = $2; }
;

parameter_list: parameter | parameter_list "," parameter { $$ = join($1, $3); } ;
parameter: defining IDENTIFIER any_value        { $$ = new_parameter(parser, $2, $3); } ;

/* Modes */

mode: "mode" bare NAME lines "endmode"          { $$ = NODE($1, $3, $4); } ;

modes:
  %empty                                        { $$ = NULL; }
| modes mode                                    { $$ = join($1, $2); }
| modes reftri                                  { $$ = join($1, $2); }
| modes const                                   { $$ = join($1, $2); }
| modes for modes "endfor"                      { $$ = FOR($1, $2, $3); }
| modes if modes "endif"                        { $$ = IF($1, $2, $3, NULL); }
| modes if modes "else" modes "endif"           { $$ = IF($1, $2, $3, $5); }
| modes include                                 { $$ = INCLUDE($1, $2, TOK_STATUS); }
| modes error                                   { $$ = $1; parser->lost_structure = true; }
;

lines:
  %empty                                        { $$ = NULL; }
| lines line                                    { $$ = join($1, $2); }
| lines const                                   { $$ = join($1, $2); }
| lines for lines "endfor"                      { $$ = FOR($1, $2, $3); }
| lines if lines "endif"                        { $$ = IF($1, $2, $3, NULL); }
| lines if lines "else" lines "endif"           { $$ = IF($1, $2, $3, $5); }
| lines include                                 { $$ = INCLUDE($1, $2, TOK_MODE); }
| lines error                                   { $$ = $1; SKIP(); }
;

line:
  reftri | "texoff" | "hide" | "show" | shape_line | layout_line
| "disable" | "enable"
| takes_one value                               { $$ = NODE($1, $2); }
| takes_two value value                         { $$ = NODE($1, $2, $3); }
| takes_name name                               { $$ = NODE($1, $2); }
| "vertex" value vertices                       { $$ = NODE($1, $2, $3); }
| "at" point                                    { $$ = NODE($1, $2); }
| "color" value colors                          { $$ = NODE($1, $2, $3); }
| "color" color                                 { $$ = NODE($1, $2); }
| "string" string                               { $$ = NODE($1, $2); }
| "anchor" value anchor_down                    { $$ = NODE($1, $2, $3); }
| "alpha" term term term term maybe_value       { $$ = NODE($1, $2, $3, $4, $5, $6); }
| "palette" "off"                               { $$ = NODE($1, $2); }
| "slice" value value value value               { $$ = NODE($1, $2, $3, $4, $5); }
| "slice" "off"                                 { $$ = NODE($1, $2); }
| "blend" blend                                 { $$ = NODE($1, $2); }
| "filter" filter                               { $$ = NODE($1, $2); }
| "flip" flip                                   { $$ = NODE($1, $2); }
| "align" align                                 { $$ = NODE($1, $2); }
| "cull" cull                                   { $$ = NODE($1, $2); }
| "shade" shade light                           { $$ = NODE($1, $2, $3); }
;

takes_one: "angle" | "xangle" | "yangle" | "depth" | "pri" | "magni" | "opacity" | "x" | "y"
| "lines" | "leading" | "spacing" | "reveal" ;
takes_two: "center" | "uv" | "uvsize" | "addalpha" ;
anchor_down: value | "baseline" ;
takes_name: "tex" | "palette" | "font" ;
term: "Cs" | "Cd" | "As" | "Ad" | "FIX" | value ;
blend: "normal" | "add" | "sub" | "off" ;
filter: "nearest" | "linear" ;
flip: "x" | "y" | "xy" | "off" ;
align: "left" | "center" | "right" ;
cull: "on" | "off" ;
shade: "diffuse" | "off" | "gloss" maybe_value  { $$ = NODE($1, $2); } ;
light: %empty { $$ = NULL; } | "light" name     { $$ = $2; } ;

vertices: vertex | vertices vertex              { $$ = join($1, $2); } ;
vertex: point | "!" point                       { $$ = $2; } ;
colors: color | colors color                    { $$ = join($1, $2); } ;

/* Layout */

layout_line:
  "grow"
| "width" length                                { $$ = NODE($1, $2); }
| "height" length                               { $$ = NODE($1, $2); }
| "size" length length                          { $$ = NODE($1, $2, $3); }
| "size" "fit"                                  { $$ = NODE($1, $2); }
| "padding" value maybe_value                   { $$ = NODE($1, $2, $3); }
| "dock" value value                            { $$ = NODE($1, $2, $3); }
| "stack" stack_axis stack_options              { $$ = NODE($1, $2, $3); }
| "mirror" mirroring                            { $$ = NODE($1, $2); }
;

length: value | "fit" | value "%"               { $$ = NODE(retag($2, TOK_PERCENT), $1); } ;
stack_axis: "x" | "y" ;
across: "start" | "center" | "end" ;
mirroring: "on" | "off" ;

stack_options:
  %empty                                        { $$ = NULL; }
| stack_options "gap" value                     { $$ = join($1, NODE($2, $3)); }
| stack_options "across" across                 { $$ = join($1, NODE($2, $3)); }
| stack_options "per" value                     { $$ = join($1, NODE($2, $3)); }
;

/* Shapes */

shape_line:
  "radius" value                                { $$ = NODE($1, $2); }
| "radius" value value value value              { $$ = NODE($1, $2, $3, $4, $5); }
| "sweep" blank blank                           { $$ = NODE($1, $2, $3); }
| "stretch" blank blank                         { $$ = NODE($1, $2, $3); }
| "skew" value                                  { $$ = NODE($1, $2); }
| "data" name                                   { $$ = NODE($1, $2); }
| "fill" "off"                                  { $$ = NODE($1, $2); }
| "fill" paint                                  { $$ = NODE($1, $2); }
| "stroke" "off"                                { $$ = NODE($1, $2); }
| "stroke" blank paint                          { $$ = NODE($1, $2, $3); }
| "stroke" blank "_"                            { $$ = NODE($1, $2, $3); }
| "cap" cap                                     { $$ = NODE($1, $2); }
| "join" join                                   { $$ = NODE($1, $2); }
| "dash" "off"                                  { $$ = NODE($1, $2); }
| "dash" values                                 { $$ = NODE($1, $2); }
| "dash" values "offset" value                  { $$ = NODE($1, $2, NODE($3, $4)); }
| "trim" blank blank                            { $$ = NODE($1, $2, $3); }
| "trim" blank blank "offset" blank             { $$ = NODE($1, $2, $3, $5); }
| "rule" rule                                   { $$ = NODE($1, $2); }
| "mask" masking                                { $$ = NODE($1, $2); }
| "matte" "off"                                 { $$ = NODE($1, $2); }
| "matte" name                                  { $$ = NODE($1, $2); }
| "matte" name "invert"                         { $$ = NODE($1, $2, $3); }
;

paint:
  color
| "linear" point point color_stops              { $$ = NODE($1, $2, $3, $4); }
| "radial" point value focus color_stops        { $$ = NODE($1, $2, $3, $4, $5); }
| "conic" point value value color_stops         { $$ = NODE($1, $2, $3, $4, $5); }
;

color_stops:
  value color                                   { $$ = join($1, $2); }
| color_stops value color                       { $$ = join(join($1, $2), $3); }
;

focus: %empty { $$ = NULL; } | "focus" point    { $$ = NODE($1, $2); } ;
blank: value | "_" ;
values: value | values value                    { $$ = join($1, $2); } ;
cap: "butt" | "round" | "square" ;
join: "round" | "bevel" | "miter" maybe_value   { $$ = NODE($1, $2); } ;
rule: "nonzero" | "evenodd" ;
masking: "off" | "on" | "invert" ;

/* Actions */

action_options:
  %empty                                        { $$ = NULL; }
| action_options "layer" name                   { $$ = join($1, NODE($2, $3)); }
| action_options "then" name                    { $$ = join($1, NODE($2, $3)); }
| action_options "locked"                       { $$ = join($1, $2); }
| action_options "loaded"                       { $$ = join($1, $2); }
| action_options "loop"                         { $$ = join($1, $2); }
;

tracks:
  %empty                                        { $$ = NULL; }
| tracks "track" name steps "trend"             { $$ = join($1, NODE($2, $3, $4)); }
| tracks const                                  { $$ = join($1, $2); }
| tracks for tracks "endfor"                    { $$ = FOR($1, $2, $3); }
| tracks if tracks "endif"                      { $$ = IF($1, $2, $3, NULL); }
| tracks if tracks "else" tracks "endif"        { $$ = IF($1, $2, $3, $5); }
| tracks include                                { $$ = INCLUDE($1, $2, TOK_ACTION); }
| tracks error                                  { $$ = $1; parser->lost_structure = true; }
;

steps:
  %empty                                        { $$ = NULL; }
| steps step                                    { $$ = join($1, $2); }
| steps const                                   { $$ = join($1, $2); }
| steps for steps "endfor"                      { $$ = FOR($1, $2, $3); }
| steps if steps "endif"                        { $$ = IF($1, $2, $3, NULL); }
| steps if steps "else" steps "endif"           { $$ = IF($1, $2, $3, $5); }
| steps include                                 { $$ = INCLUDE($1, $2, TOK_TRACK); }
| steps error                                   { $$ = $1; SKIP(); }
;

step:
  "wait" value                                  { $$ = NODE($1, $2); }
| "set" bare NAME                               { $$ = NODE($1, $3); }
| "morf" value bare NAME morf_options           { $$ = NODE($1, $2, $4, $5); }
| "signal" name                                 { $$ = NODE($1, $2); }
| "clip" name                                   { $$ = NODE($1, $2); }
| "move" move_lines "endmove"                   { $$ = NODE($1, $2); }
| repeat maybe_value steps "endrepeat"          { $$ = NODE($1, $2, $3);
                                                  parser->nesting.repeats--; }
;

repeat: "repeat"                { $$ = $1; parser_nest(parser, &parser->nesting.repeats, $1); } ;

morf_options:
  %empty                                        { $$ = NULL; }
| morf_options turning                          { $$ = join($1, $2); }
| morf_options "via" point point                { $$ = join($1, NODE($2, $3, $4)); }
| morf_options "ease" ease                      { $$ = join($1, NODE($2, $3)); }
;

turning: "right" | "left" | "direct" ;

ease:
  "in" | "out" | "inout" | "back"
| "steps" value                                 { $$ = NODE($1, $2); }
| "(" value "," value "," value "," value ")"   { $$ = NODE($1, $2, $4, $6, $8); }
| "(" value "," value "," value "," value ")" "fine" { $$ = NODE($1, $2, $4, $6, $8, $10); }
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
| "call" name                                   { $$ = NODE($1, $2); }
;

then: %empty { $$ = NULL; } | "then" name       { $$ = $2; } ;

/* Inputs */

input_options:
  %empty                                        { $$ = NULL; }
| input_options "start" value                   { $$ = join($1, NODE($2, $3)); }
| input_options "range" value value             { $$ = join($1, NODE($2, $3, $4)); }
| input_options "wrap" value                    { $$ = join($1, NODE($2, $3)); }
| input_options "chase" value                   { $$ = join($1, NODE($2, $3)); }
| input_options "chase" value "ease" ease       { $$ = join($1, NODE($2, $3, $5)); }
;

binds:
  %empty                                        { $$ = NULL; }
| binds "bind" name binding                     { $$ = join($1, NODE($2, $3, $4)); }
| binds const                                   { $$ = join($1, $2); }
| binds for binds "endfor"                      { $$ = FOR($1, $2, $3); }
| binds if binds "endif"                        { $$ = IF($1, $2, $3, NULL); }
| binds if binds "else" binds "endif"           { $$ = IF($1, $2, $3, $5); }
| binds include                                 { $$ = INCLUDE($1, $2, TOK_INPUT); }
| binds error                                   { $$ = $1; parser->lost_structure = true; }
;

binding: stops | "number" number_options        { $$ = NODE($1, $2); } ;
stops: stop | stops stop                        { $$ = join($1, $2); } ;
stop: value bare NAME                           { $$ = join($1, $3); } ;

number_options:
  %empty                                        { $$ = NULL; }
| number_options "digits" value                 { $$ = join($1, NODE($2, $3)); }
| number_options "decimals" value               { $$ = join($1, NODE($2, $3)); }
| number_options "in" escapes string            { $$ = join($1, NODE($2, $4)); }
;

/* States and handlers */

when:
  "when" state bare NAME                        { $$ = NODE($1, $2, $4); }
| "when" state bare NAME value                  { $$ = NODE($1, $2, $4, $5); }
| "when" state bare NAME value "ease" ease      { $$ = NODE($1, $2, $4, $5, $7); }
;

state: comparison | object_state | name object_state { $$ = NODE($2, $1); } ;
object_state: "pressed" | "hovered" | "focused" | "editing" | "disabled" ;
comparison: name comparator value               { $$ = NODE($2, $1, $3); } ;
comparator: "=" | "!=" | "<" | ">" | "<=" | ">=" ;

handler: "on" event deeds "endon"               { $$ = NODE($1, $2, $3); } ;

event:
  "press" | "release" | "tap" | "hold" | "focus" | "blur" | "start" | comparison
| "key" "back"                                  { $$ = $2; }
| "signal" name                                 { $$ = NODE($1, $2); }
| "end" name                                    { $$ = NODE($1, $2); }
;

deeds:
  %empty                                        { $$ = NULL; }
| deeds named_deed name                         { $$ = join($1, NODE($2, $3)); }
| deeds "input" name change                     { $$ = join($1, NODE($2, $3, $4)); }
| deeds const                                   { $$ = join($1, $2); }
| deeds for deeds "endfor"                      { $$ = FOR($1, $2, $3); }
| deeds if deeds "endif"                        { $$ = IF($1, $2, $3, NULL); }
| deeds if deeds "else" deeds "endif"           { $$ = IF($1, $2, $3, $5); }
| deeds include                                 { $$ = INCLUDE($1, $2, TOK_ON); }
| deeds error                                   { $$ = $1; SKIP(); }
;

named_deed: "play" | "request" | "stop" | "signal" | "focus" ;
change: value | "toggle" | "by" value           { $$ = NODE($1, $2); } ;

/* Flipbooks */

clips:
  %empty                                        { $$ = NULL; }
| clips "clip" name locked cels ending "endclip" { $$ = join($1, NODE($2, $3, $4, $5, $6)); }
| clips const                                   { $$ = join($1, $2); }
| clips for clips "endfor"                      { $$ = FOR($1, $2, $3); }
| clips if clips "endif"                        { $$ = IF($1, $2, $3, NULL); }
| clips if clips "else" clips "endif"           { $$ = IF($1, $2, $3, $5); }
| clips include                                 { $$ = INCLUDE($1, $2, TOK_FLIPBOOK); }
| clips error                                   { $$ = $1; parser->lost_structure = true; }
;

locked: %empty { $$ = NULL; } | "locked" ;

cels:
  %empty                                        { $$ = NULL; }
| cels "cel" name value                         { $$ = join($1, NODE($2, $3, $4)); }
| cels "cel" name value "offset" value value    { $$ = join($1, NODE($2, $3, $4, $6, $7)); }
| cels const                                    { $$ = join($1, $2); }
| cels for cels "endfor"                        { $$ = FOR($1, $2, $3); }
| cels if cels "endif"                          { $$ = IF($1, $2, $3, NULL); }
| cels if cels "else" cels "endif"              { $$ = IF($1, $2, $3, $5); }
| cels include                                  { $$ = INCLUDE($1, $2, TOK_CLIP); }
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
| cues for cues "endfor"                        { $$ = FOR($1, $2, $3); }
| cues if cues "endif"                          { $$ = IF($1, $2, $3, NULL); }
| cues if cues "else" cues "endif"              { $$ = IF($1, $2, $3, $5); }
| cues include                                  { $$ = INCLUDE($1, $2, TOK_TEST); }
| cues error                                    { $$ = $1; SKIP(); }
;

cue:
  clip_cue | gesture
| "request" clip_cue                            { $$ = NODE($1, $2); }
| "request" name                                { $$ = NODE($1, $2); }
| named_cue name                                { $$ = NODE($1, $2); }
| "perform" name                                { $$ = NODE($1, $2); }
| "perform" name name                           { $$ = NODE($1, $2, $3); }
| "seek" name value                             { $$ = NODE($1, $2, $3); }
| "input" name value                            { $$ = NODE($1, $2, $3); }
| "wait" value                                  { $$ = NODE($1, $2); }
| "set" name setting                            { $$ = NODE($1, $2, $3); }
| "screen" value value                          { $$ = NODE($1, $2, $3); }
| "expect" name object_check                    { $$ = NODE($1, $2, $3); }
| "expect" check                                { $$ = NODE($1, $2); }
;

gesture:
  "release"
| "press" point                                 { $$ = NODE($1, $2); }
| "point" point                                 { $$ = NODE($1, $2); }
| "tap" point                                   { $$ = NODE($1, $2); }
| "tap" name                                    { $$ = NODE($1, $2); }
| "swipe" point point value                     { $$ = NODE($1, $2, $3, $4); }
| "wheel" value value                           { $$ = NODE($1, $2, $3); }
| "key" key_name                                { $$ = NODE($1, $2); }
| "items" name value                            { $$ = NODE($1, $2, $3); }
;

key_name: "next" | "previous" | "left" | "right" | "up" | "down" | "enter" | "back" ;
named_cue: "play" | "stop" | "raise" | "lower" ;
clip_cue: "clip" name name                      { $$ = NODE($1, $2, $3); } ;

setting:
  "visible" | "hidden"
| "text" escapes string                         { $$ = NODE($1, $3); }
| "position" maybe_value point                  { $$ = NODE($1, $2, $3); }
| "color" value color                           { $$ = NODE($1, $2, $3); }
| "color" color                                 { $$ = NODE($1, $2); }
| "tex" name                                    { $$ = NODE($1, $2); }
| "size" value value                            { $$ = NODE($1, $2, $3); }
| "angle" value                                 { $$ = NODE($1, $2); }
| "opacity" value                               { $$ = NODE($1, $2); }
;

object_check:
  "visible" | "hidden"
| "at" point                                    { $$ = NODE($1, $2); }
| "tex" name                                    { $$ = NODE($1, $2); }
| "string" string                               { $$ = NODE($1, $2); }
| "size" value value                            { $$ = NODE($1, $2, $3); }
| "color" color                                 { $$ = NODE($1, $2); }
;

check:
  "done"
| "playing" name                                { $$ = NODE($1, $2); }
| "signal" name                                 { $$ = NODE($1, $2); }
| "input" name value                            { $$ = NODE($1, $2, $3); }
| "pixel" point color                           { $$ = NODE($1, $2, $3); }
| "pixel" point color "within" value            { $$ = NODE($1, $2, $3, $5); }
| "focus" name                                  { $$ = NODE($1, $2); }
| "focus" "off"                                 { $$ = NODE($1, $2); }
| "picture" path                                { $$ = NODE($1, $2); }
;

/* Reuse */

include: "include" path                         { $$ = NODE($1, $2); } ;
const: "const" IDENTIFIER any_value             { $$ = NODE($1, $2, $3); } ;
if: "if" value                                  { $$ = open_if(parser, NODE($1, $2)); } ;

for:
  "for" IDENTIFIER value value                  { $$ = open_for(parser, $1, $2, join($3, $4)); }
| "for" IDENTIFIER "in" any_values              { $$ = open_for(parser, $1, $2, NODE($3, $4)); }
;

any_values: any_value | any_values any_value    { $$ = join($1, $2); } ;
any_value: value | braces | quoted ;

/* Values */

/* These steer the scanner, so they must reduce without a lookahead. */
bare: %empty            { $$ = NULL; scanner_allow_bare(parser->scanner, parser->nesting.bodies); } ;
defining: %empty        { $$ = NULL; scanner_allow_constant(parser->scanner); } ;
escapes: %empty         { $$ = NULL; scanner_allow_escapes(parser->scanner); } ;

name: NAME | CONSTANT                           { $$ = retag($1, TOK_NAME_CONSTANT); } ;
quoted: NAME                                    { $$ = retag($1, TOK_QUOTED); } ;

string:
  NAME                                          { $$ = retag($1, TOK_ESCAPED); }
| CONSTANT                                      { $$ = retag($1, TOK_ESCAPED_CONSTANT); }
;

path:
  NAME                                          { $$ = retag($1, TOK_PATH); }
| CONSTANT                                      { $$ = retag($1, TOK_PATH_CONSTANT); }
;

point: "(" value "," value ")"                  { $$ = stretch(parser, NODE($1, $2, $4)); } ;
color: CONSTANT | braces | quoted ;
maybe_value: %empty { $$ = NULL; } | value ;

braces: "{" value "," value "," value "," value "}"
                                        { $$ = stretch(parser, NODE($1, $2, $4, $6, $8)); } ;

value:
  NUMBER | TIME | DEGREES | CONSTANT
| "$(" sum ")"                                  { $$ = stretch(parser, NODE($1, $2)); }
;

sum:
  value
| IDENTIFIER                                    { $$ = retag($1, TOK_CONSTANT); }
| IDENTIFIER "(" sums ")"                       { $$ = new_function(parser, $1, $3); }
| "(" sum ")"                                   { $$ = $2; }
| "+" sum %prec SIGN                            { $$ = $2; }
| "-" sum %prec SIGN                            { $$ = NODE($1, $2); }
| sum "+" sum                                   { $$ = NODE($2, $1, $3); }
| sum "-" sum                                   { $$ = NODE($2, $1, $3); }
| sum "*" sum                                   { $$ = NODE($2, $1, $3); }
| sum "/" sum                                   { $$ = NODE($2, $1, $3); }
| sum "%" sum                                   { $$ = NODE($2, $1, $3); }
| sum "<" sum                                   { $$ = NODE($2, $1, $3); }
| sum "<=" sum                                  { $$ = NODE($2, $1, $3); }
| sum ">" sum                                   { $$ = NODE($2, $1, $3); }
| sum ">=" sum                                  { $$ = NODE($2, $1, $3); }
| sum "=" sum                                   { $$ = NODE($2, $1, $3); }
| sum "!=" sum                                  { $$ = NODE($2, $1, $3); }
;

sums: sum | sums "," sum                        { $$ = join($1, $3); } ;

%%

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
