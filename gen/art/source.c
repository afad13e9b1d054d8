/* The textures of a `reftri` line, from a folder or a pack. */
#include "art/import.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "art/folder.h"
#include "art/picture.h"
#include "art/tri.h"

struct art_source {
    const char *path;
    const char *name;      /* the last part of the path, or "." for the script's own folder */
    const char *identity;  /* the same for every path that leads here */
    struct tri_pack *pack; /* NULL for a folder */
    struct folders folders;
};

static struct tri_pack *open_pack(struct diag *diag, struct location at, const char *path)
{
    struct input_file file;
    if (!input_read(diag, at, path, MAX_ART_FILE_SIZE, &file))
        return NULL;
    struct tri_pack *pack = NEW(diag->arena, struct tri_pack, 1);
    const char *fault = tri_open(diag->arena, file.bytes, file.size, pack);
    if (fault)
        diag_error(diag, at, "\"%s\" is not a sound .tri pack: %s", path, fault);
    return fault ? NULL : pack;
}

static const char *identify(struct arena *arena, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return "";
    return arena_printf(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

struct art_source *art_source_open(struct diag *diag, struct location at, const char *path)
{
    struct arena *arena = diag->arena;
    struct art_source *source = NEW(arena, struct art_source, 1);
    size_t length = strlen(path);
    while (length > 1 && (path[length - 1] == '/' || memcmp(path + length - 2, "/.", 2) == 0))
        length--;
    path = length ? arena_copy(arena, path, length) : ".";

    source->path = folder_find(diag, &source->folders, path);
    if (!source->path)
        source->path = folder_find(diag, &source->folders, arena_printf(arena, "%s.tri", path));
    struct stat status;
    if (!source->path || stat(source->path, &status) != 0) {
        diag_error(diag, at, "cannot find the folder or .tri pack \"%s\"", path);
        return NULL;
    }
    source->identity = identify(arena, source->path);
    /* Keys reach generated code, which must not depend on what the script's folder is called. */
    const char *home = at.source ? identify(arena, path_beside(arena, at.source->path, ".")) : "";
    source->name = strcmp(home, source->identity) == 0 ? "." : base_name(path);
    if (S_ISDIR(status.st_mode))
        return source;
    source->pack = open_pack(diag, at, source->path);
    return source->pack ? source : NULL;
}

static bool read_from_pack(struct diag *diag, const struct art_source *source,
                           struct texture *texture)
{
    size_t entry = tri_find(source->pack, texture->name);
    if (entry == NONE) {
        diag_error(diag, texture->at, "no texture \"%s\" in \"%s\"", texture->name, source->path);
        return false;
    }
    const char *fault = tri_decode(diag->arena, source->pack, entry, &texture->picture);
    if (fault)
        diag_error(diag, texture->at, "cannot read texture \"%s\" of \"%s\": %s", texture->name,
                   source->path, fault);
    return !fault;
}

/* Says how to use a picture of another kind that has the texture's name, if there is one. */
static bool offer_other_kind(struct diag *diag, struct art_source *source,
                             const struct texture *texture, const char *wanted)
{
    static const char *const extensions[] = {".jpg", ".jpeg", ".svg", ".aseprite",
                                             ".ase", ".gif",  ""};
    const char *stem = without_extension(diag->arena, wanted);
    const char *home =
        texture->at.source ? path_beside(diag->arena, texture->at.source->path, "") : "";
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const char *name = arena_printf(diag->arena, "%s%s", stem, extensions[i]);
        /* The name may come with its extension. */
        if (strcmp(without_extension(diag->arena, name), name) == 0)
            continue;
        const char *path = folder_find(diag, &source->folders, name);
        if (!path || strcasecmp(path + strlen(path) - strlen(".png"), ".png") == 0)
            continue;
        path += strncmp(path, home, strlen(home)) == 0 ? strlen(home) : 0;
        diag_error(diag, texture->at,
                   "no texture \"%s\": there is no file \"%s\", and only PNG files are found by "
                   "name; to use \"%s\", declare it: texture \"%s\" \"%s\"",
                   texture->name, wanted, base_name(path), texture->name, path);
        return true;
    }
    return false;
}

static bool read_from_folder(struct diag *diag, struct art_source *source, struct texture *texture)
{
    const char *inside =
        strcmp(source->path, ".") == 0 ? "" : arena_printf(diag->arena, "%s/", source->path);
    const char *wanted =
        path_beside(diag->arena, inside, arena_printf(diag->arena, "%s.png", texture->name));
    const char *path = folder_find(diag, &source->folders, wanted);
    if (!path && !offer_other_kind(diag, source, texture, wanted))
        diag_error(diag, texture->at, "no texture \"%s\": there is no file \"%s\"%s", texture->name,
                   wanted, folder_suggest(diag, &source->folders, wanted));
    struct input_file file;
    if (!path || !input_read(diag, texture->at, path, MAX_ART_FILE_SIZE, &file))
        return false;
    const char *fault = picture_decode(picture_from_png, diag, diag->arena, file, MORF__TEXTURE_MAX,
                                       &texture->picture);
    if (fault)
        diag_error(diag, texture->at, "\"%s\" %s", path, fault);
    return !fault;
}

size_t art_source_texture(struct diag *diag, struct location at, struct art_source *source,
                          const char *name, struct art *art)
{
    const char *origin = arena_printf(diag->arena, "%s/%s", source->identity, name);
    size_t index = map_find_name(&art->origins, origin);
    if (index != NONE || diag_is_full(diag))
        return index;
    struct texture texture = {.name = arena_printf(diag->arena, "%s", name), .at = at};
    if (!(source->pack ? read_from_pack(diag, source, &texture)
                       : read_from_folder(diag, source, &texture)))
        return NONE;
    index = texture_add(diag, art, texture, source->name);
    if (index != NONE)
        map_intern_name(diag->arena, &art->origins, origin, index);
    return index;
}
