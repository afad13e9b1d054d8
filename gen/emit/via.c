#include "emit/via.h"

static const char *place(const struct machine_site *site, channel_id channel)
{
    return slot_own_place(site->e, site->track->object, channel);
}

void put_via_start(const struct machine_site *site, struct buffer *code,
                   const struct via_axis axes[2])
{
    for (channel_id axis = 0; axis < 2; axis++) {
        put(code, "morf__route_axis(track->route.%s, %s, %s, %s, %s);", axis ? "y" : "x",
            place(site, CHANNEL_X + axis), axes[axis].first, axes[axis].second, axes[axis].to);
    }
    put(code, "morf__route_measure(&track->route);");
}

void put_via_pose(const struct machine_site *site, struct buffer *code)
{
    put(code, "morf__route_at(&track->route, p, &%s, &%s);", place(site, CHANNEL_X),
        place(site, CHANNEL_Y));
}
