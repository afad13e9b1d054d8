/* The stack of files that the parser reads. */
#include <string.h>
#include <sys/stat.h>

#include "parse/decode.h"
#include "parse/parse.h"
#include "parse/parser.h"

static bool is_new(struct arena *arena, struct map *known, const void *key, size_t size)
{
    if (map_find(known, key, size) != NONE)
        return false;
    map_intern(arena, known, arena_copy(arena, key, size), size, 0);
    return true;
}

/* Starts the file's scanner, unless the file has been read before. False after an error. */
static bool start_reading(struct parser *parser, struct source *source, struct location named_at)
{
    struct diag *diag = parser->diag;
    if (!is_new(diag->arena, &parser->known_paths, source->path, strlen(source->path)))
        return true;

    struct stat status;
    if (stat(source->path, &status) == 0) {
        uintmax_t identity[] = {status.st_dev, status.st_ino};
        if (!is_new(diag->arena, &parser->known_files, identity, sizeof identity))
            return true;
        if ((uintmax_t)status.st_size + parser->tree->size > MAX_SCRIPT_SIZE) {
            input_record(diag, source->path);
            diag_error(diag, named_at.source ? named_at : (struct location){source, .line = 1},
                       "the script is larger than the limit of %d MiB", MAX_SCRIPT_MIB);
            return false;
        }
    }

    struct input_file file;
    if (!input_read(diag, named_at, source->path, MAX_SCRIPT_SIZE, &file))
        return false;
    parser->tree->size += file.size;
    if (!decode_source(diag, file, parser->encoding, parser->file->origin.via, source))
        return false;
    scanner_open(parser->file);
    return true;
}

static void open_file(struct parser *parser, const char *path, const char *name,
                      const struct expansion *via)
{
    struct source *source = NEW(parser->diag->arena, struct source, 1);
    *source = (struct source){path, name, "", 0};
    struct open_file *file = NEW(parser->diag->arena, struct open_file, 1);
    *file = (struct open_file){
        .includer = parser->file, .origin = {source, via}, .line = 1, .end_line = 1};
    parser->file = file;
    if (!parser->gave_up && !start_reading(parser, source, via ? via->at : (struct location){0}))
        parser->lost_structure = true;
}

static void open_script(struct parser *parser, const char *path)
{
    const char *slash = strrchr(path, '/');
    path = arena_copy(parser->diag->arena, path, strlen(path));
    open_file(parser, path, slash ? strrchr(path, '/') + 1 : path, NULL);
}

void parser_open_include(struct parser *parser, const struct node *path)
{
    struct arena *arena = parser->diag->arena;
    struct expansion *via = NEW(arena, struct expansion, 1);
    via->at = node_location(path);
    parser_nest(parser, &parser->open_includes, parser->latest[TOK_INCLUDE]);
    open_file(parser, path_beside(arena, via->at.source->path, path->text),
              path_beside(arena, via->at.source->name, path->text), via);
}

void parser_close_file(struct parser *parser)
{
    if (parser->file->scanner)
        scanner_close(parser->file);
    parser->file = parser->file->includer;
    if (parser->file)
        parser->open_includes--;
}

void parser_nest(struct parser *parser, unsigned *depth, const struct node *opener)
{
    if (++*depth <= MAX_NESTING)
        return;
    diag_error(parser->diag, node_location(opener), "`%s` is nested deeper than the limit of %d",
               token_name(opener->kind), MAX_NESTING);
    parser->gave_up = true;
}

bool parse_script(struct diag *diag, const char *path, const char *encoding, struct tree *tree)
{
    struct parser parser = {.diag = diag, .tree = tree, .encoding = encoding};
    *tree = (struct tree){0};
    open_script(&parser, path);
    tree->source = parser.file->origin.source;
    bool reached_end = script_parse(&parser) == 0;
    while (parser.file)
        parser_close_file(&parser);
    return reached_end && !parser.lost_structure && !parser.gave_up;
}
