/* `reftri`, and the textures that lines name. */
#include <stdlib.h>
#include <string.h>

#include "art/import.h"
#include "base/input.h"
#include "check/checker.h"

const char *check_path(struct checker *checker, const struct node *path)
{
    return path_beside(checker->arena, path->origin->source->path, path->text);
}

/* A source is opened once, however its path is spelled, so that no texture is stored twice. */
static void use_source(struct checker *checker, struct location at, const char *path)
{
    struct arena *arena = checker->arena;
    size_t index = map_find_name(&checker->source_indices, path);
    if (index == NONE) {
        char *real = realpath(path, NULL);
        const char *key = real ? arena_copy(arena, real, strlen(real)) : path;
        free(real);
        index = map_intern_name(arena, &checker->source_indices, key, checker->sources.count);
        map_intern_name(arena, &checker->source_indices, path, index);
    }
    if (index == checker->sources.count)
        *APPEND(arena, checker->sources) = art_source_open(checker->diag, at, path);
    checker->source = checker->sources.at[index];
    checker->has_source = true;
}

void check_reftri(struct checker *checker, const struct node *reftri)
{
    use_source(checker, node_location(reftri->children), check_path(checker, reftri->children));
}

size_t check_texture(struct checker *checker, const struct node *name)
{
    struct art *art = &checker->script->art;
    if (!checker->has_source)
        use_source(checker, node_location(name),
                   path_beside(checker->arena, checker->script->source->path, "."));
    size_t index = checker->source ? art_source_texture(checker->diag, node_location(name),
                                                        checker->source, name->text, art)
                                   : NONE;
    if (index != NONE)
        art->textures.at[index].named = true;
    checker->has_gaps |= index == NONE;
    return index;
}
