/* `reftri`, and the textures that lines name. */
#include "art/import.h"
#include "base/input.h"
#include "check/checker.h"

const char *check_path(struct checker *checker, const struct node *path)
{
    return path_beside(checker->arena, path->origin->source->path, path->text);
}

static void use_source(struct checker *checker, struct location at, const char *path)
{
    size_t count = checker->sources.count;
    size_t index = map_intern_name(checker->arena, &checker->source_indices, path, count);
    if (index == count)
        *APPEND(checker->arena, checker->sources) = art_source_open(checker->diag, at, path);
    checker->source = checker->sources.at[index];
}

void check_reftri(struct checker *checker, const struct node *reftri)
{
    use_source(checker, node_location(reftri->children), check_path(checker, reftri->children));
}

size_t check_texture(struct checker *checker, const struct node *name)
{
    struct art *art = &checker->script->art;
    if (!checker->sources.count)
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
