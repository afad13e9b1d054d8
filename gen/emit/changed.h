/* A layout reports a change only if it could be seen: not one to an object that is hidden. */
#ifndef GEN_EMIT_CHANGED_H
#define GEN_EMIT_CHANGED_H

#include "emit/machine.h"

/* Gathers the objects that some code changes. */
struct changed {
    struct emitter *e;
    LIST(size_t) hiders; /* for each, the nearest object at or above it that is not always shown */
    bool always;
};

/* `may_hide` says that the code sets the object's visibility, which must then not be asked. */
void add_changed(struct changed *changed, size_t object, bool may_hide);

/* The test of whether any of them shows: "true", "false", or C that reads the layout. */
const char *any_shows(const struct changed *changed);

/* Adds the statement that notes the change, if one is needed. */
void put_changed(const struct changed *changed, struct buffer *code);

/* The same for the objects of a machine. */
void put_machine_changed(const struct machine_site *site, struct buffer *code, bool may_hide);

/* Call once, before the functions above. It fills in `hiders_differ`. */
void compare_hiders(struct emitter *e);

#endif
