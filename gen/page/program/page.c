/* The program around a script's generated code in a web page. templates/page/page.js calls it. */
#include "morf_raster.h"
#include "orders.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) name
#define IMPORT(name) __attribute__((import_name(#name))) name
#define MEMORY_PAGES() __builtin_wasm_memory_size(0)
#define GROW_MEMORY(pages) __builtin_wasm_memory_grow(0, pages)

/* With bulk memory, each of these is one instruction. */
void *memcpy(void *to, const void *from, size_t size)
{
    return __builtin_memcpy(to, from, size);
}

void *memset(void *bytes, int value, size_t size)
{
    return __builtin_memset(bytes, value, size);
}
#else
/* For tools that read this file as the host's C. */
#define EXPORT(name) name
#define IMPORT(name) name
size_t MEMORY_PAGES(void);
void GROW_MEMORY(size_t pages);
#endif

enum { PAGE_SIZE = 65536 };

void IMPORT(hear)(unsigned signal, morf_ticks tick);

/* Memory that only grows. */
struct room {
    uint8_t *bytes;
    size_t size;
};

static struct driven_layout subject;
static struct room layout, prims, pixels, payload;

static void *make_room(struct room *room, size_t size)
{
    if (size > room->size) {
        size_t pages = size / PAGE_SIZE + 1;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        *room = (struct room){(uint8_t *)(MEMORY_PAGES() * PAGE_SIZE), pages * PAGE_SIZE};
        GROW_MEMORY(pages);
    }
    return room->bytes;
}

static void pass_on_signal(void *data, const morf_event *event)
{
    (void)data;
    if (event->kind == MORF_EVENT_SIGNAL && event->id != MORF_NO_ID)
        hear(event->id, event->tick);
}

/* Where the bytes of the next request go. */
void *EXPORT(room_for)(size_t size)
{
    uint8_t *bytes = make_room(&payload, size + 1);
    bytes[size] = 0;
    return bytes;
}

void EXPORT(obey)(uint32_t order, uint32_t target, int32_t value, uint32_t size)
{
    subject.layout = make_room(&layout, morf_probe.layout_size);
    subject.handler = pass_on_signal;
    obey_order(&subject, (struct wire_request){order, target, value, size}, payload.bytes);
    if (order == WIRE_BANK)
        payload = (struct room){0};
}

void EXPORT(touch)(int call, int32_t x, int32_t y, int32_t value)
{
    obey_order(&subject, (struct wire_request){.order = WIRE_TOUCH},
               &(struct probe_touch){call, x, y, value});
}

bool EXPORT(playing)(uint32_t action, uint32_t in_code)
{
    return is_playing(&subject, action, in_code);
}

int32_t EXPORT(input)(unsigned index)
{
    return morf_probe.input(subject.layout, index);
}

/* The frame as a canvas takes it; NULL if it has not changed. */
const morf_color *EXPORT(draw)(int width, int height)
{
    if (!((const morf__core *)subject.layout)->changed)
        return NULL;
    size_t count = (size_t)width * (size_t)height;
    morf_color *frame = make_room(&pixels, count * sizeof *frame);
    morf_prim *list = make_room(&prims, morf_probe.max_prims * sizeof *list);
    morf_surface surface = morf_surface_rgba(frame, width, height, width * (int)sizeof *frame);
    morf_clear(&surface, (morf_color){0, 0, 0, 128});
    morf_raster(&surface, list, morf_probe.draw(subject.layout, list));
    for (size_t i = 0; i < count; i++)
        frame[i].a = 255;
    return frame;
}
