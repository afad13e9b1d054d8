#include "size/units.h"

#include <stdlib.h>
#include <string.h>

static void add_units(struct units *units, const struct compiled_file *file)
{
    size_t first = units->list.count;
    EACH (section, file->object.sections) {
        *APPEND(units->arena, units->list) = (struct unit){.origin = file->origin,
                                                           .flash = section->flash,
                                                           .alignment = section->alignment,
                                                           .is_code = section->is_code};
    }
    EACH (symbol, file->object.symbols) {
        if (symbol->section == NONE || (!symbol->is_global && file->origin == ORIGIN_RUNTIME))
            continue;
        map_intern_name(units->arena, &units->name_numbers, symbol->name, units->names.count);
        *APPEND(units->arena, units->names) = (struct unit_name){
            symbol->name, first + symbol->section, symbol->size, symbol->is_global};
    }
}

static void add_uses(struct units *units, const struct elf_object *object, size_t first)
{
    for (size_t i = 0; i < object->sections.count; i++) {
        EACH (reference, object->sections.at[i].references) {
            const struct elf_symbol *symbol = &object->symbols.at[reference->symbol];
            size_t used = symbol->section != NONE ? first + symbol->section
                          : symbol->is_global     ? unit_named(units, symbol->name)
                                                  : NONE;
            if (used == NONE)
                *APPEND(units->arena, units->list.at[first + i].missing) = symbol->name;
            else if (used != first + i)
                *APPEND(units->arena, units->list.at[first + i].uses) =
                    (struct unit_use){used, reference->type};
        }
    }
}

/* Lines are "PLACE:FUNCTION<tab>BYTES<tab>KIND". gcc names its copies of a function FUNCTION.part.0
 * and so on, but not alike here and in the object, so each gets the largest frame of them all. */
static void add_frames(struct units *units, const struct compiled_file *file, size_t first)
{
    struct map numbers = {0};
    LIST(size_t) frames = {0};
    char *text = arena_copy(units->arena, file->frames, strlen(file->frames)), *rest;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const char *colon = strrchr(line, ':'), *tab = colon ? strchr(colon, '\t') : NULL;
        if (!tab)
            continue;
        size_t frame = strtoul(tab, NULL, 10);
        size_t number =
            map_intern(units->arena, &numbers, colon + 1, strcspn(colon + 1, ".\t"), frames.count);
        size_t *largest = number < frames.count ? &frames.at[number] : APPEND(units->arena, frames);
        *largest = frame > *largest ? frame : *largest;
    }
    EACH (symbol, file->object.symbols) {
        size_t number = map_find(&numbers, symbol->name, strcspn(symbol->name, "."));
        if (number < frames.count && symbol->section != NONE &&
            file->object.sections.at[symbol->section].is_code)
            units->list.at[first + symbol->section].frame = frames.at[number];
    }
    units->has_frames |= frames.count != 0;
}

struct units units_link(struct arena *arena, const struct compiled_file *files, size_t count)
{
    struct units units = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        add_units(&units, &files[i]);
    for (size_t i = 0, first = 0; i < count; first += files[i++].object.sections.count) {
        add_uses(&units, &files[i].object, first);
        if (files[i].frames)
            add_frames(&units, &files[i], first);
    }
    return units;
}

size_t unit_named(const struct units *units, const char *name)
{
    size_t number = map_find_name(&units->name_numbers, name);
    return number < units->names.count ? units->names.at[number].unit : NONE;
}

size_t symbol_size(const struct units *units, const char *name)
{
    size_t number = map_find_name(&units->name_numbers, name);
    return number < units->names.count ? units->names.at[number].size : 0;
}

void units_mark(const struct units *units, size_t first, bool *marked)
{
    if (first == NONE || marked[first])
        return;
    marked[first] = true;
    EACH (use, units->list.at[first].uses)
        units_mark(units, use->unit, marked);
}

void units_mark_named(const struct units *units, const char *start, bool *marked)
{
    EACH (symbol, units->names) {
        if (symbol->is_global && strncmp(symbol->name, start, strlen(start)) == 0)
            units_mark(units, symbol->unit, marked);
    }
}
