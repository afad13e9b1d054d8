/* `texture`, `textures`, `reftri`, and the textures that lines name. */
#include "art/data_uri.h"
#include "art/import.h"
#include "art/named.h"
#include "base/suggest.h"
#include "check/checker.h"
#include "sheet/import.h"

/* Of all the declared textures: their own, and those of the files that they are made from. */
enum { MAX_TEXELS = 64 << 20, MAX_SOURCE_PIXELS = 1 << 30 };

const char *check_path(struct checker *checker, const struct node *path)
{
    return path_beside(checker->arena, path->origin->source->path, path->text);
}

static struct picture_request read_request(struct checker *checker, const struct node *path)
{
    struct diag *diag = checker->diag;
    const struct node *part = find_option(diag, path->next, TOK_PART);
    const struct node *size = find_option(diag, path->next, TOK_SIZE);
    struct picture_request request = {.at = node_location(path), .path = check_path(checker, path)};
    if (is_data_uri(path->text))
        request.path = path->text;
    uint32_t *numbers[] = {&request.part.x, &request.part.y, &request.part.width,
                           &request.part.height};
    size_t i = 0;
    for (const struct node *value = part ? part->children : NULL; value; value = value->next, i++)
        *numbers[i] = read_count(
            diag, value,
            (struct limits){i < 2 ? "a part's corner" : "a part's side", i >= 2, MAX_SHEET_SIDE});
    if (size) {
        const struct limits side = {"a side of a texture", 1, MORF__TEXTURE_MAX};
        request.width = read_count(diag, size->children, side);
        request.height = read_count(diag, size->children->next, side);
    }
    return request;
}

struct declarer {
    struct checker *checker;
    struct picture_reader reader;
    size_t texels;
};

static void add_declared(struct declarer *declarer, struct texture texture)
{
    struct checker *checker = declarer->checker;
    texture.named = texture.blends = true;
    texture_add(checker->diag, &checker->script->art, texture, "");
    declarer->texels +=
        picture_area(texture.picture.hires ? texture.picture.hires : &texture.picture);
    checker->too_large = declarer->texels > MAX_TEXELS || declarer->reader.work > MAX_SOURCE_PIXELS;
    if (checker->too_large)
        diag_error(checker->diag, texture.at,
                   "this is past the limit of 67,108,864 texels in declared textures, or of "
                   "1,073,741,824 pixels read for them%s",
                   checker->script->art.density > 1 ? "; --density adds to the texels" : "");
}

static void declare_one(struct declarer *declarer, const struct node *name)
{
    struct checker *checker = declarer->checker;
    size_t errors = checker->diag->errors;
    struct picture_request request = read_request(checker, name->next);
    struct texture texture = {.name = name->text, .at = node_location(name)};
    /* A faulty one keeps its place, so that its uses are no news. */
    if (checker->diag->errors > errors ||
        !picture_fetch(checker->diag, &declarer->reader, request, &texture.picture))
        texture.picture = picture_new(checker->arena, 1, 1);
    add_declared(declarer, texture);
}

/* One of those that a `textures` line gives, as if its name stood at `place`. */
static bool declare_member(struct declarer *declarer, const struct node *place,
                           struct texture texture)
{
    struct checker *checker = declarer->checker;
    struct node *name = NEW(checker->arena, struct node, 1);
    *name = *place;
    name->text = texture.name;
    if (names_declare(checker->diag, &checker->textures, name) == NONE)
        return false;
    add_declared(declarer, texture);
    return !checker_is_done(checker);
}

static bool declare_grid(struct declarer *declarer, const struct node *name)
{
    struct checker *checker = declarer->checker;
    struct diag *diag = checker->diag;
    const struct node *path = name->next, *size = path->next;
    const struct limits side = {"a side of a cell", 1, MORF__TEXTURE_MAX};
    size_t errors = diag->errors;
    uint32_t width = read_count(diag, size, side), height = read_count(diag, size->next, side);
    struct picture_request request = {
        .at = node_location(path), .path = check_path(checker, path), .is_sheet = true};
    struct picture whole;
    if (diag->errors > errors || !picture_fetch(diag, &declarer->reader, request, &whole))
        return false;
    uint32_t columns = whole.width / width, cells = columns * (whole.height / height);
    if (!cells || cells > MAX_NAMES) {
        diag_error(diag, node_location(size), "\"%s\" is %ux%u, so it has %s of %ux%u",
                   request.path, whole.width, whole.height,
                   cells ? "more than the limit of 65,535 cells" : "no whole cell", width, height);
        return false;
    }
    if (whole.width % width || whole.height % height)
        diag_warning(diag, node_location(size),
                     "\"%s\" is %ux%u, which is no whole number of %ux%u cells; what is left at "
                     "its right and bottom is not used",
                     request.path, whole.width, whole.height, width, height);
    for (uint32_t i = 0; i < cells; i++) {
        struct rect cell = {i % columns * width, i / columns * height, width, height};
        struct texture texture = {.name = arena_printf(checker->arena, "%s%u", name->text, i),
                                  .at = node_location(name),
                                  .picture = picture_crop(checker->arena, &whole, cell)};
        if (!declare_member(declarer, name, texture))
            return false;
    }
    return true;
}

static bool declare_atlas(struct declarer *declarer, const struct node *path)
{
    struct checker *checker = declarer->checker;
    texture_list textures = {0};
    if (!art_read_atlas(checker->diag, node_location(path), check_path(checker, path), &textures))
        return false;
    EACH (texture, textures) {
        if (!declare_member(declarer, path, *texture))
            return false;
    }
    return true;
}

void check_declared_textures(struct checker *checker)
{
    struct declarer declarer = {.checker = checker, .reader.density = checker->script->art.density};
    for (size_t i = 0; i < checker->textures.nodes.count && !checker_is_done(checker); i++)
        declare_one(&declarer, checker->textures.nodes.at[i]);
    const struct node *node = checker->tree->statements;
    for (; node && !checker_is_done(checker); node = node->next) {
        if (node->kind == TOK_TEXTURES &&
            !(node->children->next ? declare_grid : declare_atlas)(&declarer, node->children))
            checker->textures.is_incomplete = checker->has_gaps = true;
    }
    arena_free(&declarer.reader.memory);
}

void check_starting_blends(struct checker *checker)
{
    const struct art *art = &checker->script->art;
    EACH (object, checker->script->objects) {
        double start = starting_value(object, CHANNEL_TEXTURE);
        size_t texture = start < 0 ? NONE : (size_t)start;
        if (object->flipbook != NONE && !checker_has_failed(checker))
            texture = art->flipbooks.at[object->flipbook].clips.at[0].cels.at[0].texture;
        object->starts_blending |=
            texture < art->textures.count && art->textures.at[texture].blends;
    }
}

static void suggest_declared(struct checker *checker, const struct node *name)
{
    struct suggestion suggestion = suggest_start(checker->diag, name->text);
    EACH (declared, checker->textures.nodes) {
        if (!suggest_offer(&suggestion, (*declared)->text))
            break;
    }
    if (suggestion.best)
        diag_note(checker->diag,
                  checker->script->art.textures
                      .at[map_find_name(&checker->textures.indices, suggestion.best)]
                      .at,
                  "did you mean \"%s\"?", suggestion.best);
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
    size_t declared = names_look_up(checker->diag, &checker->textures, name);
    if (declared != NONE || checker->textures.is_incomplete)
        return declared;
    const struct node *reftri =
        name->next && name->next->kind == TOK_REFTRI ? name->next : checker->reftri;
    struct art_source *source = find_source(checker, reftri ? reftri->children : NULL, name);
    size_t index =
        source ? art_source_texture(checker->diag, node_location(name), source, name->text, art)
               : NONE;
    if (index != NONE)
        art->textures.at[index].named = true;
    else if (source)
        suggest_declared(checker, name);
    checker->has_gaps |= index == NONE;
    return index;
}
