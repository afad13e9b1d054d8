/* A hash table from bytes to an index. */
#ifndef GEN_BASE_MAP_H
#define GEN_BASE_MAP_H

#include <stdint.h>

#include "base/arena.h"

/* The index of nothing. */
#define NONE SIZE_MAX

/* Zero is an empty map. */
struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

/* The key's index, or NONE. */
size_t map_find(const struct map *map, const void *key, size_t size);

/* The key's index; a new key gets `index`. Keys are not copied, and must outlive the map. */
size_t map_intern(struct arena *arena, struct map *map, const void *key, size_t size, size_t index);

/* The same, for names. */
size_t map_find_name(const struct map *map, const char *name);
size_t map_intern_name(struct arena *arena, struct map *map, const char *name, size_t index);

/* 64-bit FNV-1a. */
uint64_t hash_bytes(const void *bytes, size_t size);

#endif
