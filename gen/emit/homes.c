#include "emit/homes.h"

#include "emit/names.h"
#include "emit/sharing.h"

static const char *array_name(struct housing *housing, const struct member *member)
{
    const struct emitter *e = housing->e;
    const char *stem = TEXT(e, "%s_%s", housing->prefix, pattern_part(e, member)), *name = stem;
    size_t index = housing->names.count;
    for (size_t rank = 2; map_intern_name(e->arena, &housing->names, name, index) != index; rank++)
        name = TEXT(e, "%s__v%zu", stem, rank);
    return name;
}

void find_home(struct housing *housing, struct home *home, const char *name,
               const struct member *member, size_t kin)
{
    const struct emitter *e = housing->e;
    *home = (struct home){.name = TEXT(e, "%s_%s", housing->prefix, own_part(e, name)), .count = 1};
    if (kin == NONE)
        return;
    size_t index = map_intern(e->arena, &housing->kins, arena_copy(e->arena, &kin, sizeof kin),
                              sizeof kin, housing->firsts.count);
    if (index == housing->firsts.count) {
        *APPEND(e->arena, housing->firsts) = home;
        return;
    }
    struct home *first = housing->firsts.at[index];
    if (!first->first)
        first->name = array_name(housing, member);
    home->first = first->first = first;
    home->index = first->count++;
}

const char *home_declarator(const struct emitter *e, const struct home *home)
{
    if (!home->first)
        return home->name;
    return home->index ? NULL : TEXT(e, "%s[%zu]", home->name, home->count);
}

const char *home_member(const struct emitter *e, const struct home *home)
{
    if (!home->first)
        return home->name;
    return TEXT(e, "%s[%s]", home->first->name, blank_int(e, "place", (int32_t)home->index));
}

const char *home_name(const struct home *home)
{
    return home->first ? home->first->name : home->name;
}
