#include "parse/files.h"

#include <string.h>
#include <sys/stat.h>

#include "base/suggest.h"
#include "lottie/lottie.h"
#include "parse/decode.h"
#include "parse/imports.h"

#define LIBRARY_MARK "morf:"
#define LIBRARY_FOLDER "templates/library/"

static struct origin *new_origin(struct arena *arena, const struct source *source,
                                 const struct expansion *via)
{
    struct origin *origin = NEW(arena, struct origin, 1);
    *origin = (struct origin){.source = source, .via = via};
    return origin;
}

static void parse(struct files *files, const struct origin *origin, struct script_file *file)
{
    if (!files->keywords.count)
        list_keywords(files->diag->arena, &files->keywords);
    struct parser parser = {.diag = files->diag,
                            .tree = files->tree,
                            .keywords = &files->keywords,
                            .holder = file->reader->holder,
                            .log = files->log,
                            .cursor = {.line = 1},
                            .nesting = file->reader->nesting,
                            .token = {.line = 1, .origin = origin}};
    parser.scanner = scanner_open(origin->source, &parser.cursor);
    files->are_broken |= script_parse(&parser) != 0 || parser.lost_structure || parser.gave_up;
    scanner_close(parser.scanner);

    file->statements = parser.statements;
    file->weight = parser.weight;
    const struct node *other = file->statements;
    while (other && other->kind == TOK_CONST)
        other = other->next;
    file->has_only_constants = !other;
}

static bool read_text(struct files *files, struct source *source, const struct expansion *via,
                      uintmax_t size)
{
    struct diag *diag = files->diag;
    if (!via && is_lottie_path(source->path))
        return import_script(files, source);
    if (size + files->tree->size > MAX_SCRIPT_SIZE) {
        input_record(diag, source->path);
        diag_error(diag, via ? via->at : (struct location){source, .line = 1},
                   "the script is larger than the limit of %d MiB", MAX_SCRIPT_MIB);
        return false;
    }
    struct input_file file;
    if (!input_read(diag, via ? via->at : (struct location){0}, source->path, MAX_SCRIPT_SIZE,
                    &file))
        return false;
    files->tree->size += file.size;
    return decode_source(diag, file, files->encoding, via, source);
}

static struct script_file *read_file(struct files *files, struct source *source,
                                     const struct inclusion *reader, const struct expansion *via)
{
    struct arena *arena = files->diag->arena;
    size_t index = map_find_name(&files->known_paths, source->path);
    if (index != NONE)
        return files->all.at[index];
    struct stat status = {0};
    index = files->all.count;
    if (stat(source->path, &status) == 0) {
        uintmax_t identity[] = {status.st_dev, status.st_ino};
        index = map_intern(arena, &files->known_files, arena_copy(arena, identity, sizeof identity),
                           sizeof identity, index);
    }
    map_intern_name(arena, &files->known_paths, source->path, index);
    if (index < files->all.count)
        return files->all.at[index];

    struct script_file *file = NEW(arena, struct script_file, 1);
    *APPEND(arena, files->all) = file;
    *file = (struct script_file){.reader = reader, .has_only_constants = true};
    if (read_text(files, source, via, (uintmax_t)status.st_size))
        parse(files, new_origin(arena, source, via), file);
    else
        files->are_broken = true;
    return file;
}

static struct source *new_source(struct arena *arena, const char *path, const char *name)
{
    struct source *source = NEW(arena, struct source, 1);
    *source = (struct source){path, name, "", 0};
    return source;
}

struct script_file *read_main_file(struct files *files, const char *path)
{
    static const struct inclusion command_line = {.holder = TOK_TOP};
    struct arena *arena = files->diag->arena;
    path = arena_copy(arena, path, strlen(path));
    const char *slash = strrchr(path, '/');
    struct source *source = new_source(arena, path, slash ? slash + 1 : path);
    files->tree->source = source;
    struct script_file *file = read_file(files, source, &command_line, NULL);
    file->owner = &command_line;
    return file;
}

bool is_library(const struct source *source)
{
    return !strncmp(source->path, LIBRARY_MARK, strlen(LIBRARY_MARK));
}

struct script_file *read_given_file(struct files *files, const struct inclusion *inclusion,
                                    const struct source *source, struct location cause)
{
    struct arena *arena = files->diag->arena;
    struct expansion *via = NEW(arena, struct expansion, 1);
    struct script_file *file = NEW(arena, struct script_file, 1);
    via->at = cause;
    file->reader = inclusion;
    files->tree->size += source->size;
    parse(files, new_origin(arena, source, via), file);
    return file;
}

/* NULL after an error. */
static const struct embedded_file *find_library(struct diag *diag, const struct node *path)
{
    struct suggestion suggestion = suggest_start(diag, path->text);
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (strncmp(file->path, LIBRARY_FOLDER, strlen(LIBRARY_FOLDER)) != 0)
            continue;
        const char *base = file->path + strlen(LIBRARY_FOLDER);
        const char *name =
            arena_printf(diag->arena, LIBRARY_MARK "%.*s", (int)strcspn(base, "."), base);
        if (!strcmp(name, path->text))
            return file;
        suggest_offer(&suggestion, name);
    }
    diag_error(diag, node_location(path), "morf has no library \"%s\"%s", path->text,
               suggest_text(&suggestion));
    return NULL;
}

const struct embedded_file *library_named(struct arena *arena, const char *name)
{
    struct diag quiet = {.arena = arena};
    struct node path = {.origin = &(struct origin){0}, .text = name};
    return strncmp(name, LIBRARY_MARK, strlen(LIBRARY_MARK)) != 0 ? NULL
                                                                  : find_library(&quiet, &path);
}

static struct script_file *read_library(struct files *files, const struct inclusion *inclusion,
                                        const struct node *path)
{
    struct arena *arena = files->diag->arena;
    size_t index = map_intern_name(arena, &files->known_paths, path->text, files->all.count);
    if (index < files->all.count)
        return files->all.at[index];
    const struct embedded_file *library = find_library(files->diag, path);
    struct source *source = new_source(arena, path->text, path->text);
    if (library) {
        source->text = library->bytes;
        source->size = library->size;
    }
    files->are_broken |= !library;
    struct script_file *file = read_given_file(files, inclusion, source, node_location(path));
    *APPEND(arena, files->all) = file;
    return file;
}

struct script_file *read_included_file(struct files *files, const struct inclusion *inclusion,
                                       const struct node *path)
{
    struct arena *arena = files->diag->arena;
    if (!strncmp(path->text, LIBRARY_MARK, strlen(LIBRARY_MARK)))
        return read_library(files, inclusion, path);
    struct expansion *via = NEW(arena, struct expansion, 1);
    via->at = node_location(path);
    return read_file(files,
                     new_source(arena, path_beside(arena, via->at.source->path, path->text),
                                path_beside(arena, via->at.source->name, path->text)),
                     inclusion, via);
}

struct node *read_value(struct files *files, const char *title, const char *text, bool is_text)
{
    static const struct inclusion definition = {.holder = TOK_CONST};
    struct arena *arena = files->diag->arena;
    struct source *source = new_source(arena, title, title);
    struct input_file bytes = {title, (const uint8_t *)text, strlen(text)};
    if (!decode_source(files->diag, bytes, NULL, NULL, source)) {
        files->are_broken = true;
        return NULL;
    }
    const struct origin *origin = new_origin(arena, source, NULL);
    struct script_file file = {.reader = &definition};
    if (is_text) {
        file.statements = node_new(arena, files->tree);
        *file.statements =
            (struct node){TOK_QUOTED, 1, 0, (uint32_t)source->size, origin, .text = source->text};
    } else {
        parse(files, origin, &file);
    }
    return file.statements;
}
