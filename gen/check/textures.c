/* `reftri`, and the textures that lines name. */
#include "art/import.h"
#include "base/input.h"
#include "check/checker.h"

const char *check_path(struct checker *checker, const struct node *path)
{
    return path_beside(checker->arena, path->origin->source->path, path->text);
}

/* That of a `reftri`'s path, or with none the main script's folder. NULL after an error. */
static struct art_source *find_source(struct checker *checker, const struct node *written,
                                      const struct node *user)
{
    const char *path = written ? check_path(checker, written)
                               : path_beside(checker->arena, checker->script->source->path, ".");
    size_t count = checker->sources.count;
    size_t index = map_intern_name(checker->arena, &checker->source_indices, path, count);
    if (index == count)
        *APPEND(checker->arena, checker->sources) =
            art_source_open(checker->diag, node_location(written ? written : user), path);
    return checker->sources.at[index];
}

void check_reftri(struct checker *checker, const struct node *reftri)
{
    checker->reftri = reftri;
    find_source(checker, reftri->children, reftri);
}

size_t check_texture(struct checker *checker, const struct node *name)
{
    struct art *art = &checker->script->art;
    const struct node *reftri =
        name->next && name->next->kind == TOK_REFTRI ? name->next : checker->reftri;
    struct art_source *source = find_source(checker, reftri ? reftri->children : NULL, name);
    size_t index =
        source ? art_source_texture(checker->diag, node_location(name), source, name->text, art)
               : NONE;
    if (index != NONE)
        art->textures.at[index].named = true;
    checker->has_gaps |= index == NONE;
    return index;
}
