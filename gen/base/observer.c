#include "base/observer.h"

#include <string.h>

struct memo *quick_memo(const struct diag *diag)
{
    return diag->observer ? diag->observer->memo : NULL;
}

const void *memo_find(const struct memo *memo, const char *key)
{
    size_t index = map_find_name(&memo->keys, key);
    return index == NONE ? NULL : memo->values.at[index];
}

void memo_keep(struct memo *memo, const char *key, const void *bytes, size_t size)
{
    struct arena *arena = &memo->arena;
    map_intern_name(arena, &memo->keys, arena_copy(arena, key, strlen(key)), memo->values.count);
    *APPEND(arena, memo->values) = arena_copy(arena, bytes, size);
    memo->size += size;
}
