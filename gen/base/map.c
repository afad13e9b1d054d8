#include "base/map.h"

#include <string.h>

struct map_entry {
    const void *key;
    size_t size, index;
    uint64_t hash;
};

uint64_t hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

/* The key's entry, or the free one where it belongs. */
static struct map_entry *probe(const struct map *map, const void *key, size_t size, uint64_t hash)
{
    for (size_t at = (size_t)(hash ^ hash >> 32);; at++) {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static void grow(struct arena *arena, struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = NEW(arena, struct map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const struct map_entry *entry = &old.entries[i];
        if (entry->key)
            *probe(map, entry->key, entry->size, entry->hash) = *entry;
    }
}

size_t map_find(const struct map *map, const void *key, size_t size)
{
    if (!map->count)
        return NONE;
    const struct map_entry *entry = probe(map, key, size, hash_bytes(key, size));
    return entry->key ? entry->index : NONE;
}

size_t map_intern(struct arena *arena, struct map *map, const void *key, size_t size, size_t index)
{
    if (map->count * 4 >= map->capacity * 3)
        grow(arena, map);
    uint64_t hash = hash_bytes(key, size);
    struct map_entry *entry = probe(map, key, size, hash);
    if (!entry->key) {
        *entry = (struct map_entry){key, size, index, hash};
        map->count++;
    }
    return entry->index;
}

size_t map_find_name(const struct map *map, const char *name)
{
    return map_find(map, name, strlen(name));
}

size_t map_intern_name(struct arena *arena, struct map *map, const char *name, size_t index)
{
    return map_intern(arena, map, name, strlen(name), index);
}
