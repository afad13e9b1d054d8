#include "art/folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <utf8proc.h>

#include "base/input.h"
#include "base/suggest.h"

struct listing {
    LIST(const char *) names;
    LIST(const char *) png_stems;
    struct map by_loose_name;
};

const char *base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

const char *without_extension(struct arena *arena, const char *name)
{
    static const char *const extensions[] = {
        "png", "jpg",  "jpeg", "gif", "svg", "svgz", "ase", "aseprite", "bmp", "tga",
        "tif", "tiff", "webp", "psd", "psb", "swf",  "pvr", "ktx",      "ico", "json"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && dot != name && i < COUNT_OF(extensions); i++) {
        if (strcasecmp(dot + 1, extensions[i]) == 0)
            return arena_copy(arena, name, (size_t)(dot - name));
    }
    return name;
}

char *normal_name(struct arena *arena, const char *name)
{
    char *normal = (char *)utf8proc_NFC((const utf8proc_uint8_t *)name);
    char *copy = arena_printf(arena, "%s", normal ? normal : name);
    free(normal);
    return copy;
}

static char *loose_name(struct arena *arena, const char *name)
{
    char *loose = normal_name(arena, name);
    for (char *letter = strrchr(loose, '.'); letter && *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    }
    return loose;
}

/* NULL if the name is not that of a PNG file. */
static const char *png_stem(struct arena *arena, const char *loose)
{
    const char *dot = strrchr(loose, '.');
    return dot && strcmp(dot, ".png") == 0 ? arena_copy(arena, loose, (size_t)(dot - loose)) : NULL;
}

/* Not alphasort, whose order follows the locale. */
static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static struct listing list_folder(struct arena *arena, const char *folder)
{
    struct listing listing = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, by_bytes);
    for (int i = 0; i < count; i++) {
        const char *loose = loose_name(arena, entries[i]->d_name), *stem = png_stem(arena, loose);
        map_intern_name(arena, &listing.by_loose_name, loose, listing.names.count);
        *APPEND(arena, listing.names) = arena_printf(arena, "%s", entries[i]->d_name);
        if (stem)
            *APPEND(arena, listing.png_stems) = stem;
        free(entries[i]);
    }
    free(entries);
    return listing;
}

static const struct listing *listing_beside(struct arena *arena, struct folders *folders,
                                            const char *path)
{
    const char *folder = path_beside(arena, path, ".");
    size_t index = map_intern_name(arena, &folders->known, folder, folders->listings.count);
    if (index == folders->listings.count)
        *APPEND(arena, folders->listings) = list_folder(arena, folder);
    return &folders->listings.at[index];
}

const char *folder_find(struct diag *diag, struct folders *folders, const char *path)
{
    if (access(path, F_OK) == 0)
        return path;
    const struct listing *listing = listing_beside(diag->arena, folders, path);
    size_t index = map_find_name(&listing->by_loose_name, loose_name(diag->arena, base_name(path)));
    if (index != NONE)
        return path_beside(diag->arena, path, listing->names.at[index]);
    input_record(diag, path);
    return NULL;
}

const char *folder_suggest(struct diag *diag, struct folders *folders, const char *path)
{
    const struct listing *listing = listing_beside(diag->arena, folders, path);
    const char *stem = png_stem(diag->arena, base_name(path));
    const char *bare = png_stem(diag->arena, loose_name(diag->arena, stem));
    struct suggestion suggestion = suggest_start(diag, bare ? bare : stem);
    EACH (name, listing->png_stems) {
        if (!suggest_offer(&suggestion, *name))
            break;
    }
    return suggest_text(&suggestion);
}

struct input_file without_bom(struct input_file file)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t size = strncmp((const char *)file.bytes, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    return (struct input_file){file.path, file.bytes + size, file.size - size};
}
