/* `obj` declarations. */
#include <string.h>

#include "check/checker.h"
#include "model/loaded.h"

enum { MAX_CHARS = 4096, MAX_PARTS = 1 << 20 };

/* A count that one kind needs. Without a good one it is the most, which causes no more errors. */
static uint32_t required_count(struct diag *diag, const struct node *kind,
                               const struct node *option, const char *usage, struct limits limits)
{
    size_t errors = diag->errors;
    if (!option)
        diag_error(diag, node_location(kind), "this kind of object needs `%s`", usage);
    uint32_t count = option ? read_count(diag, option->children, limits) : 0;
    return diag->errors > errors || !option || option->children->kind == TOK_FAULTY
               ? (uint32_t)limits.most
               : count;
}

static void check_counts(struct diag *diag, struct object *object, const struct node *kind)
{
    const struct node *vertex = find_option(diag, kind->next, TOK_VERTEX);
    const struct node *chars = find_option(diag, kind->next, TOK_CHARS);
    object->vertex_count = KINDS[object->kind].vertex_count;
    if (object->kind == KIND_STRIP)
        object->vertex_count =
            required_count(diag, kind, vertex, "vertex COUNT",
                           (struct limits){"the number of vertices in a strip", 2, MAX_VERTICES});
    else if (vertex &&
             !(is_number(vertex->children) && vertex->children->number == object->vertex_count))
        diag_warning(diag, node_location(vertex),
                     "`vertex` is only for strips, and is ignored: the kind `%s` has %u",
                     token_name(kind->kind), (unsigned)object->vertex_count);
    if (object->kind == KIND_TEXT && chars)
        object->chars =
            required_count(diag, kind, chars, "chars N", (struct limits){"`chars`", 1, MAX_CHARS});
    else if (chars)
        diag_warning(diag, node_location(chars),
                     "`chars` is only for text objects, and is ignored");
}

static size_t check_parent(struct checker *checker, size_t child, const struct node *name)
{
    struct diag *diag = checker->diag;
    size_t parent = names_find(diag, &checker->objects, name);
    if (parent == child) {
        diag_error(diag, node_location(name), "an object cannot be its own parent");
    } else if (parent != NONE && parent > child) {
        diag_error(diag, node_location(name),
                   "the parent \"%s\" must be declared before its children", name->text);
        diag_note(diag, node_location(checker->objects.nodes.at[parent]), "it is declared here");
    } else if (parent != NONE) {
        checker->facts[child].ancestors = checker->facts[parent].ancestors + 1;
        if (checker->facts[child].ancestors == MAX_NESTING + 1)
            diag_error(diag, node_location(name), "parents are nested deeper than the limit of %d",
                       MAX_NESTING);
        return parent;
    }
    return NONE;
}

static size_t check_clips(struct checker *checker, const struct object *object,
                          const struct node *clips)
{
    if (is_one_of(object, PICTURE_KINDS))
        return names_find(checker->diag, &checker->flipbooks, clips->children);
    diag_error(checker->diag, node_location(clips), "only a sprite or a spin can have `clips`");
    return NONE;
}

static const struct exposure {
    unsigned part, kinds;
} EXPOSURES[TOK_COUNT] = {
    [TOK_POSITION] = {EXPOSE_POSITION, ALL_KINDS}, [TOK_VISIBLE] = {EXPOSE_VISIBLE, ALL_KINDS},
    [TOK_OPACITY] = {EXPOSE_OPACITY, ALL_KINDS},   [TOK_COLOR] = {EXPOSE_COLOR, DRAWN_KINDS},
    [TOK_TEX] = {EXPOSE_TEX, TEXTURED_KINDS},      [TOK_SIZE] = {EXPOSE_SIZE, SIZED_KINDS},
    [TOK_ANGLE] = {EXPOSE_ANGLE, TURNING_KINDS},   [TOK_MOTION] = {EXPOSE_MOTION, ALL_KINDS},
};

unsigned exposed_part(script_token_kind_t word)
{
    return EXPOSURES[word].part;
}

static unsigned check_exposure(struct checker *checker, size_t index, const struct node *word)
{
    const struct object *object = &checker->script->objects.at[index];
    const struct exposure *exposure = &EXPOSURES[word->kind];
    if (!is_one_of(object, exposure->kinds))
        diag_warning(checker->diag, node_location(word),
                     "`expose %s` means nothing for the kind `%s`, and is ignored",
                     token_name(word->kind), checker->facts[index].kind_name);
    else if (exposure->part & (EXPOSE_TEX | EXPOSE_SIZE) && object->flipbook != NONE)
        diag_error(checker->diag, node_location(word),
                   "\"%s\" takes its %s from its clips, so it cannot expose `%s`", object->name,
                   word->kind == TOK_TEX ? "texture" : "size", token_name(word->kind));
    else
        return exposure->part;
    return 0;
}

static void check_object(struct checker *checker, size_t index)
{
    const struct node *name = checker->objects.nodes.at[index], *kind = name->next;
    struct object *object = APPEND(checker->arena, checker->script->objects);
    struct object_facts *facts = &checker->facts[index];
    object->name = name->text;
    object->at = node_location(name);
    while (strcmp(KINDS[object->kind].keyword, token_name(kind->kind)) != 0)
        object->kind++;
    object->is_shape = kind_has(object->kind, TRAIT_SHAPE);
    facts->kind_name = token_name(kind->kind);
    facts->modes = (struct names){.noun = "mode", .owner = name->text};
    check_counts(checker->diag, object, kind);

    const struct node *parent = find_option(checker->diag, kind->next, TOK_PARENT);
    const struct node *clips = find_option(checker->diag, kind->next, TOK_CLIPS);
    object->parent = parent ? check_parent(checker, index, parent->children) : NONE;
    object->flipbook = clips ? check_clips(checker, object, clips) : NONE;
    facts->has_clips = clips != NULL;

    facts->expose = find_option(checker->diag, kind->next, TOK_EXPOSE);
    for (const struct node *word = facts->expose ? facts->expose->children : NULL; word;
         word = word->next)
        object->exposed |= check_exposure(checker, index, word);

    object->has_width = object->has_height = object->exposed & EXPOSE_SIZE;
    object->sized_by_texture = is_one_of(object, PICTURE_KINDS) && !object->has_width;
    facts->is_turned =
        object->exposed & EXPOSE_ANGLE || exposed_drives(object) >> MORF__DRIVE_ANGLE;
    facts->fading = object->exposed & EXPOSE_OPACITY ? facts->expose : NULL;
    if (object->kind == KIND_TEXT || clips || object->exposed & EXPOSE_TEX)
        facts->color_use = COLOR_TINT;
}

void check_objects(struct checker *checker)
{
    size_t count = checker->objects.nodes.count, parts = 0;
    checker->facts = NEW(checker->arena, struct object_facts, count);
    for (size_t i = 0; i < count && !checker_is_done(checker); i++) {
        check_object(checker, i);
        const struct object *object = &checker->script->objects.at[i];
        parts += object->chars ? object->chars : object->vertex_count;
        if (parts > MAX_PARTS) {
            diag_error(checker->diag, object->at,
                       "this is past the limit of 1,048,576 vertices and characters in all");
            checker->too_large = true;
        }
    }
}

void check_fading(struct checker *checker)
{
    for (size_t i = 0; i < checker->script->objects.count; i++) {
        const struct object *object = &checker->script->objects.at[i];
        struct object_facts *facts = &checker->facts[i];
        if (!facts->fading && object->parent != NONE)
            facts->fading = checker->facts[object->parent].fading;
        if (!facts->fading || !facts->unfading)
            continue;
        diag_warning(checker->diag, node_location(facts->unfading),
                     "this blend ignores As, so `opacity` cannot fade \"%s\"", object->name);
        diag_note(checker->diag, node_location(facts->fading), "the opacity is set here");
    }
}
