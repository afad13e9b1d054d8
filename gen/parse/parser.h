/* What the scanner, the grammar and their helpers share. Each file is parsed by itself. */
#ifndef GEN_PARSE_PARSER_H
#define GEN_PARSE_PARSER_H

#include "parse/tree.h"

/* Where a scanner is. */
struct cursor {
    uint32_t line, offset, length; /* of the latest token */
    uint32_t comment_line, comment_offset;
    unsigned open_parentheses; /* in a `$(` */
};

/* The blocks that are open, in this file and those that include it. */
struct nesting {
    unsigned includes, fors, ifs, repeats, bodies;
};

/* An `include` line. */
struct inclusion {
    struct node *path;
    script_token_kind_t holder; /* the word that opens the block around it; or TOK_TOP */
    struct nesting nesting;
};

/* What an editor wants to know of a text: its tokens, or which could follow it. */
struct token_log {
    LIST(struct node) tokens; /* with no links; names and constants have their text */
    bool asks_what_follows;   /* then a word that fits nowhere is put after the text */
    bool has_answer;          /* it has none if the parser was still recovering from an error */
    bool expected[TOK_COUNT];
    struct node culprit; /* the token of the latest syntax error */
};

struct parser {
    struct diag *diag;
    struct tree *tree;
    const struct map *keywords;
    script_token_kind_t holder; /* the token that comes before the text; 0 once it has */
    struct token_log *log;      /* or NULL */
    void *scanner;
    struct cursor cursor;
    struct nesting nesting;
    struct node *statements; /* the result */

    struct node token, previous;          /* the latest two: only their kinds and places are set */
    struct node *lookahead;               /* the latest's node, if it has one */
    const struct node *latest[TOK_COUNT]; /* of each kind, before that one */
    const struct node *bodies[MAX_NESTING]; /* the `obj` or `use` of each that is open */
    size_t weight; /* bytes of the tokens so far, with a space after each */
    bool in_color;
    bool lost_structure; /* a declaration or a block fell to an error */
    bool gave_up;
};

/* scanner.l */
void *scanner_open(const struct source *source, struct cursor *cursor);
void scanner_close(void *scanner);
script_token_kind_t scanner_next(void *scanner);
void scanner_allow_bare(void *scanner, bool in_body); /* for the next token */
void scanner_allow_escapes(void *scanner);            /* likewise */
void scanner_allow_constant(void *scanner);           /* its name, and then its value */
void scanner_reset(void *scanner);

/* tokens.c */
void list_keywords(struct arena *arena, struct map *keywords);
script_token_kind_t script_lex(struct node **value, struct parser *parser);

/* complaints.c: the latest token is none of those expected. */
void parser_complain(struct parser *parser, const bool expected[TOK_COUNT]);

/* Notes that recovery has passed over something inside a mode, a body, a track or a test. */
void parser_skip(struct parser *parser, bool dropped_token);

#endif
