#include "check/load.h"

#include "art/import.h"
#include "base/observer.h"
#include "check/shapes.h"
#include "check/states.h"
#include "check/touch.h"
#include "parse/parse.h"

static struct names *names_declared_by(struct checker *checker, const struct node *statement)
{
    if (statement->kind == TOK_OBJ)
        return &checker->objects;
    if (statement->kind == TOK_ACTION)
        return is_loaded_action(statement) ? &checker->loaded : &checker->actions;
    if (statement->kind == TOK_INPUT)
        return &checker->inputs;
    if (statement->kind == TOK_FLIPBOOK)
        return &checker->flipbooks;
    if (statement->kind == TOK_FONT)
        return &checker->fonts;
    if (statement->kind == TOK_TEXTURE)
        return &checker->textures;
    if (statement->kind == TOK_LANGUAGE)
        return &checker->languages;
    if (statement->kind == TOK_TEST)
        return &checker->tests;
    return NULL;
}

/* First of all, since a name may be used before it is declared. */
static void declare_names(struct checker *checker)
{
    const struct node *node = checker->tree->statements;
    for (; node && !checker_is_done(checker); node = node->next) {
        struct names *names = names_declared_by(checker, node);
        if (!names)
            continue;
        names_declare(checker->diag, names, node->children);
        checker->too_large = names->is_incomplete;
    }
}

static void check_screen(struct checker *checker)
{
    const struct limits side = {"a side of the screen", 1, MORF_SCREEN_MAX};
    const struct node *screen = find_option(checker->diag, checker->tree->statements, TOK_SCREEN);
    struct script *script = checker->script;
    script->screen_width = screen ? read_count(checker->diag, screen->children, side) : 640;
    script->screen_height = screen ? read_count(checker->diag, screen->children->next, side) : 448;
    script->is_resizable = screen && screen->children->next->next;
}

/* What depends on its place in the script: on the latest `reftri`, or on the objects so far. */
static void check_in_order(struct checker *checker)
{
    checker->clips = NEW(checker->arena, struct names, checker->flipbooks.nodes.count);
    size_t declared = 0;
    const struct node *node = checker->tree->statements;
    for (; node && !checker_is_done(checker); node = node->next) {
        if (declared < checker->objects.nodes.count &&
            checker->objects.nodes.at[declared] == node->children)
            declared++;
        else if (node->kind == TOK_REFTRI)
            check_reftri(checker, node);
        else if (node->kind == TOK_STATUS || node->kind == TOK_BODY)
            check_status(checker, node, declared);
        else if (node->kind == TOK_FLIPBOOK)
            check_flipbook(checker, node);
        else if (node->kind == TOK_CHUNK)
            check_chunk(checker, node);
    }
}

static void list_mentions(struct checker *checker)
{
    struct script *script = checker->script;
    EACH (name, checker->layers.nodes)
        *APPEND(checker->arena, script->layers) = (*name)->text;
    EACH (name, checker->signals.nodes)
        *APPEND(checker->arena, script->signals) = (*name)->text;
    EACH (name, checker->calls.nodes)
        *APPEND(checker->arena, script->calls) = (*name)->text;
}

static void (*const PASSES[])(struct checker *) = {
    declare_names,
    declare_language_input,
    declare_scroll_inputs,
    arrange_members,
    check_instances,
    check_languages,
    check_screen,
    check_objects,
    check_declared_textures,
    check_in_order,
    check_starting_blends,
    check_actions,
    check_inputs,
    check_touch,
    check_handlers,
    check_whens,
    check_recycled_arrays,
    ask_for_touched_boxes,
    list_mentions,
    check_owners,
    check_timing,
    mark_watched,
    check_cascades,
    check_fading,
    check_idle_lines,
    check_layout,
    check_tests,
    check_texts,
    check_masks,
    spell_out_morphs,
    check_members,
};

struct script *load_script(struct diag *diag, const char *path, struct load_options options)
{
    size_t earlier_errors = diag->errors;
    struct tree tree;
    struct parse_options parsing = {options.encoding, options.definitions, options.definition_count,
                                    options.is_lenient};
    if (!parse_script(diag, path, parsing, &tree))
        return NULL;

    struct script *script = NEW(diag->arena, struct script, 1);
    script->source = tree.source;
    script->art.density = options.density;
    struct checker checker = {
        .diag = diag,
        .arena = diag->arena,
        .tree = &tree,
        .script = script,
        .earlier_errors = earlier_errors,
        .has_gaps = tree.has_gaps,
        .objects = {.noun = "object", .kind = MEMBER_OBJECT},
        .actions = {.noun = "action", .kind = MEMBER_ACTION},
        .loaded = {.noun = "loaded action", .kind = MEMBER_ACTION},
        .inputs = {.noun = "input", .kind = MEMBER_INPUT},
        .flipbooks = {.noun = "flipbook", .kind = MEMBER_ART},
        .textures = {.noun = "texture", .kind = MEMBER_ART},
        .fonts = {.noun = "font", .kind = MEMBER_ART},
        .named_fonts = {.noun = "font"},
        .languages = {.noun = "language"},
        .lists_strings = options.lists_strings,
        .tests = {.noun = "test"},
        .layers = {.noun = "layer"},
        .signals = {.noun = "signal", .kind = MEMBER_SIGNAL},
        .calls = {.noun = "call", .kind = MEMBER_CALL},
        .strings = {.noun = "string"},
    };
    for (size_t i = 0; i < COUNT_OF(PASSES) && !checker_is_done(&checker); i++)
        PASSES[i](&checker);
    if (checker_has_failed(&checker) || checker_is_done(&checker))
        return NULL;
    if (options.lists_strings || quick_memo(diag))
        return script;
    note_texture_uses(&checker);
    return (options.dither ? art_pack_dithered : art_pack)(diag, &script->art, options.colors)
               ? script
               : NULL;
}
