#include "play/geometry.h"

#include <math.h>

#include "play/lettering.h"

enum {
    PANEL_WIDTH = 30 * LETTER_WIDTH + 2 * MARGIN,
    BAR_HEIGHT = 20,
    STATUS_HEIGHT = 24,
    /* The stage starts within these. */
    LEAST_WIDTH = 640,
    LEAST_HEIGHT = 448,
    MOST_WIDTH = 1280,
    MOST_HEIGHT = 720
};

/* From 1 on they are whole, so that all pixels come out the same size. */
static const double zooms[] = {0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32};

static double fitting_zoom(const struct script *script, int width, int height)
{
    size_t i = COUNT_OF(zooms) - 1;
    while (i &&
           (script->screen_width * zooms[i] > width || script->screen_height * zooms[i] > height))
        i--;
    return zooms[i];
}

struct box geometry_window(const struct script *script)
{
    double zoom = fmax(fitting_zoom(script, LEAST_WIDTH, LEAST_HEIGHT + ROW_HEIGHT * 2),
                       fmin(1, fitting_zoom(script, MOST_WIDTH, MOST_HEIGHT)));
    int width = (int)fmax(LEAST_WIDTH, ceil(script->screen_width * zoom));
    int height = (int)fmax(LEAST_HEIGHT, ceil(script->screen_height * zoom));
    return (struct box){0, 0, width + PANEL_WIDTH, height + BAR_HEIGHT + STATUS_HEIGHT};
}

void geometry_arrange(struct player *player, int width, int height)
{
    int right = player->bare ? width : width - PANEL_WIDTH;
    int bottom = player->bare ? height : height - BAR_HEIGHT - STATUS_HEIGHT;
    int keys = KEY_LINES * LETTER_HEIGHT + 2 * MARGIN;
    keys = height < keys + 4 * ROW_HEIGHT ? 0 : keys;
    struct box *parts = player->parts;
    parts[PART_STAGE] = (struct box){0, 0, right, bottom};
    parts[PART_LIST] = (struct box){right, 0, PANEL_WIDTH, height - keys};
    parts[PART_KEYS] = (struct box){right, height - keys, PANEL_WIDTH, keys};
    parts[PART_BAR] = (struct box){0, bottom, right, BAR_HEIGHT};
    parts[PART_STATUS] = (struct box){0, bottom + BAR_HEIGHT, right, STATUS_HEIGHT};

    size_t rows = (size_t)fmax(1, floor((double)parts[PART_LIST].height / ROW_HEIGHT));
    if (player->selected < player->first_row)
        player->first_row = player->selected;
    if (player->selected >= player->first_row + rows)
        player->first_row = player->selected + 1 - rows;
}

double geometry_zoom(const struct player *player)
{
    struct box stage = player->parts[PART_STAGE];
    return player->zoom > 0 ? player->zoom
                            : fitting_zoom(player->version->script, stage.width, stage.height);
}

double geometry_next_zoom(const struct player *player, bool larger)
{
    size_t i = 0;
    while (zooms[i] < geometry_zoom(player))
        i++;
    return zooms[larger ? i + (i + 1 < COUNT_OF(zooms)) : i - (i > 0)];
}

struct box geometry_screen(const struct player *player)
{
    const struct script *script = player->version->script;
    struct box stage = player->parts[PART_STAGE];
    double zoom = geometry_zoom(player);
    double width = script->screen_width * zoom, height = script->screen_height * zoom;
    return (struct box){(int)floor((stage.width - width) / 2 + player->pan_x * zoom),
                        (int)floor((stage.height - height) / 2 + player->pan_y * zoom), (int)width,
                        (int)height};
}

struct box geometry_row(const struct player *player, size_t control)
{
    struct box list = player->parts[PART_LIST];
    return (struct box){list.x, list.y + (int)(control - player->first_row) * ROW_HEIGHT,
                        list.width, ROW_HEIGHT};
}

struct box geometry_track(struct box box)
{
    return (struct box){box.x + MARGIN, box.y, (int)fmax(1, box.width - 2 * MARGIN), box.height};
}
