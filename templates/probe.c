
#include "probe.h"

static void probe_init(void *layout)
{
    name_init(layout);
}

static void probe_listen(void *layout, morf_handler *handler, void *data)
{
    name_listen(layout, handler, data);
}

static void probe_answer(void *layout, morf_asker *asker, void *data)
{
#if $asks
    name_answer(layout, asker, data);
#else
    (void)layout, (void)asker, (void)data;
#endif
}

static void probe_play(void *layout, unsigned action)
{
    name_play(layout, action);
}

static bool probe_request(void *layout, unsigned action)
{
    return name_request(layout, action);
}

static void probe_stop(void *layout, unsigned action)
{
    name_stop(layout, action);
}

static void probe_seek(void *layout, unsigned action, morf_ticks ticks)
{
    name_seek(layout, action, ticks);
}

static bool probe_playing(const void *layout, unsigned action)
{
    return name_playing(layout, action);
}

#if $performers
static bool probe_perform(void *layout, const morf_action *action, int root)
{
    return name_perform(layout, action, root);
}

static bool probe_performing(const void *layout, const morf_action *action)
{
    return name_performing(layout, action, MORF_NONE);
}

#endif
static void probe_set_input(void *layout, unsigned input, int32_t value)
{
#if $inputs
    name_set_input(layout, input, value);
#else
    (void)layout, (void)input, (void)value;
#endif
}

static int32_t probe_input(const void *layout, unsigned input)
{
#if $inputs
    return name_input(layout, input);
#else
    (void)layout, (void)input;
    return 0;
#endif
}

/* $probe_access */

static bool probe_clip(void *layout, unsigned object, unsigned clip, bool force)
{
#if $players
#if $object_ids
    object = name_id_of(object);
#endif
    return force ? name_force_clip(layout, object, clip) : name_request_clip(layout, object, clip);
#else
    (void)layout, (void)object, (void)clip, (void)force;
    return false;
#endif
}

#if $resizable
static void probe_resize(void *layout, int32_t width, int32_t height)
{
    name_resize(layout, width, height);
}

#endif
#if $touch
static int probe_touch(void *layout, const struct probe_touch *touch)
{
    name_layout *self = layout;
    switch (touch->call) {
    case PROBE_POINTER:
        return name_pointer(self, touch->x, touch->y, touch->value);
    case PROBE_WHEEL:
        name_wheel(self, touch->x, touch->y);
        break;
    case PROBE_KEY:
        name_key(self, (enum morf_key)touch->value);
        break;
    case PROBE_FOCUS:
        return self->touch.focused - 1;
    case PROBE_ITEMS:
        /* $item_cases */
        break;
    }
    return MORF_NONE;
}

#endif
static void probe_advance(void *layout, morf_ticks ticks)
{
    name_advance(layout, ticks);
}

static size_t probe_draw(void *layout, morf_prim *prims)
{
    return name_draw(layout, prims);
}

#if $pieces
static const struct probe_piece probe_pieces[] = {
    /* $piece_list */
};
#endif

static const struct probe_phrase probe_phrases[] = {
    /* $phrase_list */
    {NULL, NULL},
};

const struct probe morf_probe = {
    .layout_size = sizeof(name_layout),
    .max_prims = NAME_MAX_PRIMS,
#if $pieces
    .pieces = probe_pieces,
    .piece_count = $pieces,
#endif
    .phrases = probe_phrases,
    .init = probe_init,
    .listen = probe_listen,
    .answer = probe_answer,
#if $performers
    .perform = probe_perform,
    .performing = probe_performing,
#endif
    .play = probe_play,
    .request = probe_request,
    .stop = probe_stop,
    .seek = probe_seek,
    .playing = probe_playing,
    .set_input = probe_set_input,
    .input = probe_input,
    .set = probe_set,
    .read = probe_read,
#if $resizable
    .resize = probe_resize,
#endif
    .clip = probe_clip,
#if $touch
    .touch = probe_touch,
#endif
    .advance = probe_advance,
    .draw = probe_draw,
    .inspect = name_inspect_any,
};
