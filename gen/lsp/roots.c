#include "lsp/roots.h"

#include <glob.h>
#include <string.h>

#include "base/buffer.h"
#include "base/input.h"
#include "lsp/transcript.h"

enum { FOLDERS_ABOVE = 2, FOLDERS_BELOW = 4, MAX_SCRIPTS = 2000 };

struct finder {
    struct arena *arena;
    const struct documents *documents;
    LIST(const char *) scripts; /* nearest first */
    struct map known, passed;
};

/* `below` is a pattern for the rest of the path. */
static void add_scripts(struct finder *finder, const char *folder, const char *below)
{
    struct buffer pattern = {.arena = finder->arena};
    for (; *folder; folder++)
        buffer_printf(&pattern, strchr("*?[\\", *folder) ? "\\%c" : "%c", *folder);
    buffer_printf(&pattern, "%s*.morf", below);
    glob_t found = {0};
    if (finder->scripts.count < MAX_SCRIPTS && glob(buffer_text(&pattern), 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc && finder->scripts.count < MAX_SCRIPTS; i++) {
            const char *key = file_key(finder->arena, found.gl_pathv[i]);
            size_t count = finder->scripts.count;
            if (map_intern_name(finder->arena, &finder->known, key, count) == count)
                *APPEND(finder->arena, finder->scripts) = key;
        }
    }
    globfree(&found);
}

/* Few files even mention the name, and the others need not be parsed. */
static bool includes(const struct finder *finder, const char *script, const char *key)
{
    struct arena scratch = {0};
    struct diag quiet = {.arena = &scratch};
    struct input_file file;
    const char *slash = strrchr(key, '/');
    bool does = false;
    if (input_read(&quiet, (struct location){0}, script, MAX_SCRIPT_SIZE, &file) &&
        strstr((const char *)file.bytes, slash ? slash + 1 : key)) {
        const struct transcript *transcript =
            transcript_read(&scratch, finder->documents, script, NULL);
        EACH (token, transcript->tokens) {
            does |= is_include_path(token) &&
                    !strcmp(file_key(&scratch, transcript_path(&scratch, transcript, token)), key);
        }
    }
    arena_free(&scratch);
    return does;
}

/* NULL if there is none. Files may include each other, so each is given only once. */
static const char *find_includer(struct finder *finder, const char *key)
{
    map_intern_name(finder->arena, &finder->passed, key, 0);
    EACH (script, finder->scripts) {
        if (map_find_name(&finder->passed, *script) == NONE && includes(finder, *script, key))
            return *script;
    }
    return NULL;
}

const char *find_root(struct arena *arena, const struct documents *documents, const json_t *folders,
                      const struct document *document)
{
    struct arena scratch = {0};
    struct finder finder = {.arena = &scratch, .documents = documents};
    const char *folder = path_beside(&scratch, document->key, "");
    for (int up = 0; up <= FOLDERS_ABOVE && folder[0] == '/'; up++) {
        add_scripts(&finder, folder, "");
        folder = arena_printf(&scratch, "%s../", folder);
    }
    const char *below = "/";
    for (int down = 0; down <= FOLDERS_BELOW; down++) {
        for (size_t i = 0; i < json_array_size(folders); i++)
            add_scripts(&finder,
                        path_of_uri(&scratch, json_string_value(json_array_get(folders, i))),
                        below);
        below = arena_printf(&scratch, "%s*/", below);
    }
    const char *root = document->path;
    for (const char *key = document->key; (key = find_includer(&finder, key));)
        root = key;
    root = arena_copy(arena, root, strlen(root));
    arena_free(&scratch);
    return root;
}
