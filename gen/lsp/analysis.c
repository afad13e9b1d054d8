#include "lsp/analysis.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "check/load.h"
#include "morf_base.h"
#include "parse/files.h"

const char *analysis_key(struct analysis *analysis, const char *path)
{
    struct arena *arena = &analysis->arena;
    size_t index = map_find_name(&analysis->known_paths, path);
    if (index != NONE)
        return analysis->keys.at[index];
    map_intern_name(arena, &analysis->known_paths, arena_copy(arena, path, strlen(path)),
                    analysis->keys.count);
    return *APPEND(arena, analysis->keys) = file_key(arena, path);
}

const struct transcript *transcript_by_key(const struct analysis *analysis, const char *key)
{
    size_t index = map_find_name(&analysis->known_transcripts, key);
    return index == NONE ? NULL : analysis->transcripts.at[index];
}

json_t *analysis_location(struct analysis *analysis, struct location at)
{
    const char *key = analysis_key(analysis, at.source ? at.source->path : analysis->root);
    const struct document *document = document_by_key(analysis->documents, key);
    const struct transcript *transcript = transcript_by_key(analysis, key);
    if (at.source && !document && access(key, F_OK) != 0)
        return analysis_location(analysis, transcript ? transcript->included_at
                                           : at.via   ? at.via->at
                                                      : (struct location){0});
    return json_pack("{ssso}", "uri", uri_of_key(&analysis->arena, analysis->documents, key),
                     "range", range_of(analysis->documents, document, at));
}

static const char *give_unsaved_text(struct observer *observer, const char *path, size_t *size)
{
    struct analysis *analysis = (struct analysis *)observer;
    const struct document *document =
        document_by_key(analysis->documents, analysis_key(analysis, path));
    if (!document)
        return NULL;
    *size = document->size;
    return document->text;
}

/* The array under the key, which is made if there is none. */
static json_t *array_at(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static void take_message(struct observer *observer, enum severity severity, struct location at,
                         const char *text)
{
    struct analysis *analysis = (struct analysis *)observer;
    json_t *place = analysis_location(analysis, at);
    if (severity == SEVERITY_NOTE) {
        json_array_append_new(array_at(analysis->latest_diagnostic, "relatedInformation"),
                              json_pack("{soss}", "location", place, "message", text));
        return;
    }
    analysis->latest_diagnostic =
        json_pack("{sOsissss}", "range", json_object_get(place, "range"), "severity",
                  severity == SEVERITY_ERROR ? 1 : 2, "source", "morf", "message", text);
    json_array_append_new(
        array_at(analysis->diagnostics, json_string_value(json_object_get(place, "uri"))),
        analysis->latest_diagnostic);
    json_decref(place);
}

static void take_name(struct observer *observer, const char *noun, const struct node *name)
{
    json_t *names = ((struct analysis *)observer)->names;
    if (!observer->memo)
        return;
    if (!json_object_get(names, noun))
        json_object_set_new(names, noun, json_object());
    json_object_set_new(json_object_get(names, noun), name->text, json_true());
}

static void spell_value(struct buffer *out, const struct node *value)
{
    if (value->kind == TOK_QUOTED) {
        buffer_printf(out, "\"%s\"", value->text);
    } else if (value->kind == TOK_BRACE) {
        for (const struct node *part = value->children; part; part = part->next) {
            buffer_puts(out, part == value->children ? "{" : ", ");
            spell_value(out, part);
        }
        buffer_puts(out, "}");
    } else if (value->kind == TOK_TIME) {
        buffer_printf(out, "%.6gs (%.10g ticks)", value->number / MORF_TICKS_PER_SECOND,
                      value->number);
    } else if (value->kind == TOK_DEGREES) {
        buffer_printf(out, "%.10gdeg", value->number * 360 / FULL_TURN);
    } else if (is_number(value)) {
        buffer_printf(out, "%.10g", value->number);
    }
}

static void add_value(struct arena *arena, struct link *link, const struct node *value)
{
    struct buffer text = {.arena = arena};
    spell_value(&text, value);
    for (size_t i = 0; i < link->value_count; i++) {
        if (!strcmp(link->values[i], buffer_text(&text)))
            return;
    }
    if (link->value_count < MAX_VALUES)
        link->values[link->value_count] = buffer_text(&text);
    link->value_count++;
}

static void take_link(struct observer *observer, struct location use, struct location declaration,
                      const struct node *value)
{
    struct analysis *analysis = (struct analysis *)observer;
    struct arena *arena = &analysis->arena;
    if (!observer->memo || !use.source || !declaration.source)
        return;
    uintptr_t key[] = {(uintptr_t)use.source, use.offset, (uintptr_t)declaration.source,
                       declaration.offset};
    size_t index = map_find(&analysis->known_links, key, sizeof key);
    if (index == NONE) {
        index = map_intern(arena, &analysis->known_links, arena_copy(arena, key, sizeof key),
                           sizeof key, analysis->links.count);
        *APPEND(arena, analysis->links) = (struct link){.use = use, .declaration = declaration};
    }
    struct link *link = &analysis->links.at[index];
    if (value && value->kind != TOK_FAULTY && link->value_count <= MAX_VALUES)
        add_value(arena, link, value);
}

/* The compiler reads no further includes once a file is broken, so this follows them itself. */
static void add_transcript(struct analysis *analysis, const char *path, const struct token *line,
                           unsigned depth)
{
    struct arena *arena = &analysis->arena;
    if (depth > MAX_NESTING || transcript_by_key(analysis, analysis_key(analysis, path)))
        return;
    struct transcript *transcript =
        transcript_read(arena, analysis->documents, path, line ? line->block : NULL);
    transcript->included_at = line ? node_location(&line->node) : (struct location){0};
    map_intern_name(arena, &analysis->known_transcripts, transcript->key,
                    analysis->transcripts.count);
    *APPEND(arena, analysis->transcripts) = transcript;
    EACH (token, transcript->tokens) {
        if (is_include_path(token))
            add_transcript(analysis, transcript_path(arena, transcript, token), token, depth + 1);
    }
}

/* An open file that the compiler did not get to, as in a dropped `if`, still has its syntax
 * checked. */
static void check_unread_files(struct analysis *analysis, struct diag *diag)
{
    struct map read = {0};
    EACH (path, diag->inputs)
        map_intern_name(diag->arena, &read, analysis_key(analysis, *path), 0);
    EACH (each, analysis->transcripts) {
        const struct transcript *unread = *each;
        if (map_find_name(&read, unread->key) != NONE ||
            !document_by_key(analysis->documents, unread->key))
            continue;
        struct files files = {.diag = diag, .tree = &(struct tree){0}};
        struct inclusion inclusion = {.holder = holder_of(unread->outer)};
        read_given_file(&files, &inclusion, unread->source, unread->included_at);
    }
}

static void add_transcripts(struct analysis *analysis, const struct diag *diag)
{
    add_transcript(analysis, analysis->root, NULL, 0);
    /* Only the compiler knows the files whose paths have constants in them. */
    EACH (path, diag->inputs) {
        const char *ending = strrchr(*path, '.');
        if (ending && !strcmp(ending, ".morf"))
            add_transcript(analysis, *path, NULL, 0);
    }
}

struct analysis *analysis_run(const struct documents *documents, const char *root,
                              struct memo *memo)
{
    struct analysis *analysis = malloc(sizeof *analysis);
    if (!analysis)
        out_of_memory();
    *analysis =
        (struct analysis){.observer = {give_unsaved_text, take_message, take_name, take_link, memo},
                          .documents = documents,
                          .diagnostics = json_object(),
                          .names = json_object()};
    analysis->root = arena_copy(&analysis->arena, root, strlen(root));
    struct diag diag = {.arena = &analysis->arena, .observer = &analysis->observer};
    load_script(&diag, root, (struct load_options){0});
    if (memo) {
        add_transcripts(analysis, &diag);
        check_unread_files(analysis, &diag);
    }
    return analysis;
}

void analysis_free(struct analysis *analysis)
{
    if (!analysis)
        return;
    json_decref(analysis->diagnostics);
    json_decref(analysis->names);
    arena_free(&analysis->arena);
    free(analysis);
}
