#include "parse/passes.h"

bool parse_script(struct diag *diag, const char *path, struct parse_options options,
                  struct tree *tree)
{
    *tree = (struct tree){0};
    struct files files = {
        .diag = diag, .tree = tree, .encoding = options.encoding, .is_lenient = options.is_lenient};
    struct constants constants = {.diag = diag, .tree = tree};
    struct components components = {.files = &files, .constants = &constants};
    struct script_file *script = read_main_file(&files, path);
    tree->statements = script->statements;
    gather_constants(&components, script, options);
    if (files.are_broken || !expand_script(&components) ||
        (tree->instances.count && !name_members(diag, tree)))
        return false;
    unnest_bodies(diag, tree);
    return true;
}
