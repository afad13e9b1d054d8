#include "model/script.h"

bool script_takes_pointer(const struct script *script)
{
    EACH (object, script->objects) {
        if (object->touch.takes)
            return true;
    }
    return false;
}

bool script_takes_keys(const struct script *script)
{
    EACH (object, script->objects) {
        if (object->touch.focusable)
            return true;
    }
    return script->takes_keys;
}

bool script_takes_touch(const struct script *script)
{
    return script->takes_keys || script_takes_pointer(script);
}

size_t scrolled_window(const struct script *script, size_t input)
{
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct scroll *scroll = script->objects.at[i].touch.scroll;
        if (scroll && scroll->input == input)
            return i;
    }
    return NONE;
}
