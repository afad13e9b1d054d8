#include "lsp/transcript.h"

#include <string.h>

#include "base/input.h"
#include "parse/decode.h"
#include "parse/files.h"

/* The numbers are those of the protocol's SymbolKind and CompletionItemKind. */
const struct role_info ROLES[ROLE_COUNT] = {
    [ROLE_OBJECT] = {"object", 19, 22},     [ROLE_MODE] = {"mode", 22, 20},
    [ROLE_ACTION] = {"action", 12, 3},      [ROLE_INPUT] = {"input", 13, 6},
    [ROLE_CONSTANT] = {"constant", 14, 21}, [ROLE_COMPONENT] = {"component", 5, 7},
    [ROLE_FONT] = {"font", 1, 18},          [ROLE_TEXTURE] = {"texture", 1, 18},
    [ROLE_FLIPBOOK] = {"flipbook", 10, 13}, [ROLE_CLIP] = {"clip", 22, 20},
    [ROLE_LANGUAGE] = {"language", 4, 9},   [ROLE_TEST] = {"test", 6, 2},
    [ROLE_SIGNAL] = {"signal", 24, 23},     [ROLE_LAYER] = {"layer", 3, 9},
    [ROLE_CALL] = {"call", 12, 3},
};

script_token_kind_t holder_of(const struct symbol *block)
{
    while (block && block->first->node.kind == TOK_FOR)
        block = block->parent;
    script_token_kind_t word = block ? block->first->node.kind : TOK_TOP;
    return word == TOK_COMPONENT ? TOK_TOP : word == TOK_USE ? TOK_OBJ : word;
}

struct token_log *transcript_parse(struct arena *arena, const struct transcript *transcript,
                                   const char *text, size_t size, bool asks_what_follows)
{
    struct token_log *log = NEW(arena, struct token_log, 1);
    struct source *source = NEW(arena, struct source, 1);
    struct diag quiet = {.arena = arena};
    struct tree tree = {0};
    struct files files = {.diag = &quiet, .tree = &tree, .log = log};
    struct inclusion inclusion = {.holder = holder_of(transcript->outer)};
    *source = (struct source){transcript->source->path, transcript->source->name, text, size};
    log->asks_what_follows = asks_what_follows;
    read_given_file(&files, &inclusion, source, (struct location){0});
    return log;
}

static void read_source(struct arena *arena, const struct document *document, struct source *source)
{
    struct diag quiet = {.arena = arena};
    struct input_file file = {source->path, (const uint8_t *)"", 0};
    const struct embedded_file *library = library_named(arena, source->path);
    if (library) {
        file = (struct input_file){source->path, (const uint8_t *)library->bytes, library->size};
    } else if (!document) {
        input_read(&quiet, (struct location){0}, source->path, MAX_SCRIPT_SIZE, &file);
    } else if (document->size <= MAX_SCRIPT_SIZE) {
        file.bytes = (const uint8_t *)arena_copy(arena, document->text, document->size);
        file.size = document->size;
    }
    if (quiet.errors || !decode_source(&quiet, file, NULL, NULL, source))
        *source = (struct source){source->path, source->name, "", 0};
}

struct transcript *transcript_read(struct arena *arena, const struct documents *documents,
                                   const char *path, const struct symbol *outer)
{
    struct transcript *transcript = NEW(arena, struct transcript, 1);
    struct source *source = NEW(arena, struct source, 1);
    source->path = source->name = path;
    *transcript = (struct transcript){file_key(arena, path), source, .outer = outer,
                                      .is_library = is_library(source)};
    read_source(arena, document_by_key(documents, transcript->key), source);

    const struct token_log *log =
        transcript_parse(arena, transcript, source->text, source->size, false);
    transcript->tokens.at = NEW(arena, struct token, log->tokens.count + 1);
    EACH (node, log->tokens)
        transcript->tokens.at[transcript->tokens.count++].node = *node;
    transcript_mark(arena, transcript);
    return transcript;
}

const char *transcript_path(struct arena *arena, const struct transcript *transcript,
                            const struct token *token)
{
    const char *written = token->node.text;
    return library_named(arena, written) ? written
                                         : path_beside(arena, transcript->source->path, written);
}

bool is_include_path(const struct token *token)
{
    return token->role == ROLE_PATH && token->node.kind == TOK_NAME &&
           token[-1].node.kind == TOK_INCLUDE;
}

const struct token *token_before(const struct transcript *transcript, size_t offset)
{
    size_t low = 0, high = transcript->tokens.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (transcript->tokens.at[middle].node.offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &transcript->tokens.at[low - 1] : NULL;
}

struct location symbol_location(const struct symbol *symbol)
{
    struct location at = node_location(&symbol->first->node);
    at.length = symbol->last->node.offset + symbol->last->node.length - at.offset;
    return at;
}
