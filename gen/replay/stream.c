/* GIF tags, and the three forms of data that follow them. */
#include "replay/machine.h"

enum { QWORD = 16 };
enum { PACKED, REGLIST, IMAGE };
enum { ADDRESS_AND_DATA = 14, NO_REGISTER = 15 };

struct tag {
    size_t loops, registers;
    unsigned form;
    bool ends_packet, sets_prim;
    uint64_t prim, descriptors;
};

static uint64_t value_at(const uint8_t *bytes)
{
    return morf__packet_value(morf__rgba_at(bytes), morf__rgba_at(bytes + 4));
}

static struct tag tag_at(const uint8_t *bytes)
{
    uint64_t low = value_at(bytes);
    return (struct tag){.loops = field(low, 0, 14),
                        .ends_packet = field(low, 15, 15),
                        .sets_prim = field(low, 46, 46),
                        .prim = field(low, 47, 57),
                        .form = field(low, 58, 59),
                        .registers = field(low, 60, 63) ? field(low, 60, 63) : 16,
                        .descriptors = value_at(bytes + 8)};
}

static const char *write_packed(struct replay *replay, unsigned descriptor, const uint8_t *data)
{
    uint64_t low = value_at(data), high = value_at(data + 8);
    uint32_t pair = field(low, 0, 15) | field(low, 32, 47) << 16;
    switch (descriptor) {
    case MORF__REG_RGBAQ:
        return replay_write(replay, descriptor,
                            morf__rgba_at((uint8_t[]){data[0], data[4], data[8], data[12]}));
    case MORF__REG_UV:
        return replay_write(replay, descriptor, pair);
    case MORF__REG_XYZ2:
        return replay_write(replay, field(high, 47, 47) ? REGISTER_XYZ3 : descriptor, pair);
    case ADDRESS_AND_DATA:
        return replay_write(replay, field(high, 0, 7), low);
    default:
        return replay_write(replay, descriptor, low);
    }
}

static const char *read_item(struct replay *replay, const struct tag *tag, size_t index,
                             const uint8_t *data)
{
    if (tag->form == IMAGE)
        return vram_upload(replay, data);
    unsigned descriptor = tag->descriptors >> index % tag->registers * 4 & 15;
    if (descriptor == NO_REGISTER)
        return NULL;
    return tag->form == PACKED ? write_packed(replay, descriptor, data)
                               : replay_write(replay, descriptor, value_at(data));
}

static const char *fault_at(struct replay *replay, size_t offset, const char *fault)
{
    return arena_printf(replay->arena, "cannot be drawn: at byte %zu, %s", offset, fault);
}

/* Reads the tag at *offset with its data, and moves past them. */
static const char *read_tag(struct replay *replay, const struct tag *tag, const uint8_t *bytes,
                            size_t size, size_t *offset)
{
    size_t count = tag->form == IMAGE ? tag->loops : tag->loops * tag->registers;
    size_t item_size = tag->form == REGLIST ? QWORD / 2 : QWORD;
    size_t data = *offset + QWORD, data_size = (count * item_size + QWORD - 1) / QWORD * QWORD;
    if (count && tag->form > IMAGE)
        return fault_at(replay, *offset, "a tag's FLG is 3, and not PACKED, REGLIST or IMAGE");
    if (data_size > size - data)
        return arena_printf(replay->arena,
                            "is cut short, or is no GIF stream: the tag at byte %zu needs %zu "
                            "bytes of data, and %zu are left",
                            *offset, data_size, size - data);
    if (count && tag->form == PACKED && tag->sets_prim)
        replay_write(replay, MORF__REG_PRIM, tag->prim);
    for (size_t i = 0; i < count; i++) {
        const char *fault = read_item(replay, tag, i, bytes + data + i * item_size);
        if (fault)
            return fault_at(replay, data + i * item_size, fault);
    }
    *offset = data + data_size;
    return NULL;
}

const char *replay_send(struct replay *replay, const void *bytes, size_t size)
{
    if (size == 0)
        return "is empty";
    if (size % QWORD)
        return arena_printf(replay->arena,
                            "is cut short, or is no GIF stream: its %zu bytes are not a whole "
                            "number of 16-byte quadwords",
                            size);
    struct tag tag = {0};
    for (size_t offset = 0; offset < size;) {
        tag = tag_at((const uint8_t *)bytes + offset);
        const char *fault = read_tag(replay, &tag, bytes, size, &offset);
        if (fault)
            return fault;
    }
    return tag.ends_packet ? NULL : "is cut short: its last tag does not have EOP set";
}

struct replay *replay_start(struct arena *arena, const morf_surface *surface)
{
    enum { WHOLE_AXIS = (MORF_SCREEN_MAX - 1) << 16 };
    struct replay *replay = NEW(arena, struct replay, 1);
    replay->arena = arena;
    replay->surface = *surface;
    replay->registers[MORF__REG_PRMODECONT] = replay->registers[MORF__REG_COLCLAMP] = 1;
    for (unsigned context = 0; context < 2; context++)
        replay->registers[MORF__REG_SCISSOR + context] = morf__packet_value(WHOLE_AXIS, WHOLE_AXIS);
    replay->vram = NEW(arena, uint8_t, MORF_GS_VRAM);
    return replay;
}

const char *replay_stream(struct arena *arena, const morf_surface *surface, const void *bytes,
                          size_t size)
{
    struct replay *replay = replay_start(arena, surface);
    const char *fault = replay_send(replay, bytes, size);
    if (!fault && replay->upload.done < replay->upload.total)
        return arena_printf(arena, "is cut short: its last upload has %u of its %u texels",
                            replay->upload.done, replay->upload.total);
    return fault;
}
