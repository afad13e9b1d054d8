/* What the scanner, the grammar and their helpers share. */
#ifndef GEN_PARSE_PARSER_H
#define GEN_PARSE_PARSER_H

#include "parse/tree.h"

/* A file that is being read. Each has a scanner of its own. */
struct open_file {
    struct open_file *includer;
    struct origin origin;
    void *scanner;                 /* NULL for a file that is skipped */
    uint32_t line, offset, length; /* of the latest token */
    uint32_t end_line, end_offset; /* just after it, while the scanner skips space */
    uint32_t comment_line, comment_offset;
    unsigned open_parentheses; /* in a `$(` */
};

struct parser {
    struct diag *diag;
    struct tree *tree;
    const char *encoding;
    struct open_file *file;
    struct map known_paths, known_files;
    unsigned open_includes, open_fors, open_repeats;

    struct node token;                    /* the latest: only its kind and place are set */
    struct node *lookahead;               /* its node, if it has one */
    const struct node *latest[TOK_COUNT]; /* of each kind, before that one */
    script_token_kind_t previous_kind;
    size_t weight;       /* bytes of the tokens so far, with a space after each */
    bool lost_structure; /* a declaration or a block fell to an error */
    bool gave_up;
};

/* scanner.l */
void scanner_open(struct open_file *file);
void scanner_close(struct open_file *file);
script_token_kind_t scanner_next(void *scanner);
void scanner_allow_bare(void *scanner); /* for the next token */
void scanner_reset(void *scanner);

/* files.c: a file that cannot be read, or has been already, ends at once. */
void parser_open_include(struct parser *parser, const struct node *path);
void parser_close_file(struct parser *parser);

/* Counts one more level of nesting, or gives up past the limit. */
void parser_nest(struct parser *parser, unsigned *depth, const struct node *opener);

/* tokens.c */
script_token_kind_t script_lex(struct node **value, struct parser *parser);

/* complaints.c: the latest token is none of those expected. */
void parser_complain(struct parser *parser, const bool expected[TOK_COUNT]);

/* Notes that recovery has passed over something inside a mode, a track or a test. */
void parser_skip(struct parser *parser, bool dropped_token);

#endif
