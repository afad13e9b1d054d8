#include "parse/imports.h"

#include <string.h>

#include "lottie/lottie.h"
#include "parse/colors.h"
#include "parse/expander.h"
#include "parse/values.h"

/* Messages about the text must not seem to be about the lines of the file. */
static bool take_text(struct files *files, const struct lottie_request *request,
                      struct source *source)
{
    const char *text = lottie_script(files->diag, request);
    if (!text)
        return false;
    source->path = arena_printf(files->diag->arena, "%s (imported)", request->path);
    source->text = text;
    source->size = strlen(text);
    return true;
}

bool import_script(struct files *files, struct source *source)
{
    struct lottie_request request = {.path = source->path, .is_lenient = files->is_lenient};
    return take_text(files, &request, source);
}

static struct node value_of(struct components *components, const struct node *written,
                            const struct origin *round)
{
    struct node value = in_round(written, round);
    evaluate(components->constants, &value);
    return value;
}

static void read_swap(struct components *components, const struct node *written,
                      const struct origin *round, struct lottie_swap *swap)
{
    struct node from = value_of(components, written->children, round);
    struct node to = value_of(components, written->children->next, round);
    swap->at = node_location(&from);
    read_color(components->files->diag, &from, COLOR_PLAIN, swap->from);
    read_color(components->files->diag, &to, COLOR_PLAIN, swap->to);
    swap->to[3] *= 255.0 / 128;
}

static void read_options(struct components *components, const struct node *first,
                         const struct origin *round, struct lottie_request *request)
{
    struct diag *diag = components->files->diag;
    const struct node *size = find_option(diag, first, TOK_SIZE);
    request->is_lenient = find_option(diag, first, TOK_LENIENT);
    if (size) {
        const struct limits side = {"a side of an animation", 1, COORDINATE.most};
        struct node width = value_of(components, size->children, round);
        struct node height = value_of(components, size->children->next, round);
        request->width = read_number(diag, &width, side);
        request->height = read_number(diag, &height, side);
    }
    for (const struct node *option = first; option; option = option->next) {
        if (option->kind == TOK_SWAP)
            read_swap(components, option, round, APPEND(diag->arena, request->swaps));
    }
}

const struct node *import_component(struct components *components, const struct node *node,
                                    const struct origin *round)
{
    const struct node *from = node->children->next->next;
    if (from->kind != TOK_FROM)
        return node;
    struct files *files = components->files;
    struct arena *arena = files->diag->arena;
    size_t errors = files->diag->errors;
    struct node path = in_round(from->children, round);
    struct lottie_request request = {.at = node_location(&path), .component = "imported"};
    read_options(components, from->next, round, &request);
    if (evaluate_text(components->constants, &path) && files->diag->errors == errors) {
        static const struct inclusion top = {.holder = TOK_TOP};
        struct source *source = NEW(arena, struct source, 1);
        request.path = path_beside(arena, request.at.source->path, path.text);
        source->name = path_beside(arena, request.at.source->name, path.text);
        if (take_text(files, &request, source)) {
            const struct node *made = read_given_file(files, &top, source, request.at)->statements;
            if (!files->are_broken && tree_grow(files->diag, files->tree, &path, 0))
                return made;
        }
    }
    files->are_broken = true;
    return NULL;
}
