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
