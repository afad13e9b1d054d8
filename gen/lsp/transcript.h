/* A transcript is one file as an editor sees it: the tokens that the compiler's parser took, each
 * with the role that its place gives it. Unlike the tree it keeps what syntax errors drop, and also
 * what is never checked, such as a component that nothing uses. */
#ifndef GEN_LSP_TRANSCRIPT_H
#define GEN_LSP_TRANSCRIPT_H

#include "lsp/documents.h"
#include "parse/parser.h"

/* What a name is the name of. */
enum role {
    ROLE_NONE,
    ROLE_OBJECT,
    ROLE_MODE,
    ROLE_ACTION,
    ROLE_INPUT,
    ROLE_CONSTANT,
    ROLE_COMPONENT,
    ROLE_FONT,
    ROLE_TEXTURE,
    ROLE_FLIPBOOK,
    ROLE_CLIP,
    ROLE_LANGUAGE,
    ROLE_TEST,
    ROLE_SIGNAL, /* these three need no declaration, so each mention counts as one */
    ROLE_LAYER,
    ROLE_CALL,
    ROLE_STATE,     /* after `when`: an input or an object */
    ROLE_PARAMETER, /* in a `use` */
    ROLE_ARGUMENT,  /* the value after that */
    ROLE_PATH,
    ROLE_TEXT,
    ROLE_NEW, /* a name that is being declared */
    ROLE_COUNT
};

/* How the checker and the protocol speak of a role that names can be declared in. */
struct role_info {
    const char *noun;
    int symbol_kind, completion_kind;
};

extern const struct role_info ROLES[ROLE_COUNT];

/* A declaration, a block, or both. */
struct symbol {
    enum role role; /* of the name that it declares, or ROLE_NONE */
    const struct transcript *transcript;
    const struct token *first, *name, *last; /* `name` may be NULL */
    const struct symbol *parent;             /* the block around it, in any file; or NULL */
    const struct symbol *subject;            /* of a mode: the `obj`, `use` or `status` */
    bool has_body;
};

struct token {
    struct node node;
    enum role role, next_role;     /* as a name; and that of a name that would follow it */
    const struct symbol *declares; /* these three may be NULL */
    const struct symbol *block;    /* the innermost that is open after it */
    const struct symbol *subject;  /* whose modes or parameters can be named after it */
    bool leaves_sum_open;
};

struct transcript {
    const char *key;
    const struct source *source;
    const struct symbol *outer; /* the block in which it is included, or NULL */
    struct location included_at;
    bool is_library;
    LIST(struct token) tokens;
    LIST(struct symbol *) symbols;
};

/* A file that cannot be read gives an empty transcript. */
struct transcript *transcript_read(struct arena *arena, const struct documents *documents,
                                   const char *path, const struct symbol *outer);

/* What the parser makes of a text in the transcript's place. */
struct token_log *transcript_parse(struct arena *arena, const struct transcript *transcript,
                                   const char *text, size_t size, bool asks_what_follows);

/* The file that a token with ROLE_PATH names. */
const char *transcript_path(struct arena *arena, const struct transcript *transcript,
                            const struct token *token);
bool is_include_path(const struct token *token);

/* The last token that starts before the offset, or NULL. */
const struct token *token_before(const struct transcript *transcript, size_t offset);

/* The word that opens the block, passing over `for` and `component`; or TOK_TOP. */
script_token_kind_t holder_of(const struct symbol *block);

/* All of its text. */
struct location symbol_location(const struct symbol *symbol);

/* roles.c: finds the roles of the tokens, and the symbols. */
void transcript_mark(struct arena *arena, struct transcript *transcript);

#endif
