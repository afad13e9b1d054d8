#include "gs/rig.h"

enum { UNTOUCHED = 0xA5, GUARD = 64 * KIB };

int rig_make(void **state)
{
    struct rig *rig = *state = calloc(1, sizeof *rig);
    rig->setup = (morf_gs_setup){.slots = rig->slots,
                                 .slot_count = RIG_SLOTS,
                                 .vram_start = GSKIT_FREE_VRAM,
                                 .vram_size = MORF_GS_VRAM - GSKIT_FREE_VRAM,
                                 .offset_x = CENTRED,
                                 .offset_y = CENTRED,
                                 .scissor = {0, 0, RIG_WIDTH, RIG_HEIGHT}};
    rig->capacity = 1024;
    rig->replayed = morf_surface_rgba(NEW(&rig->arena, uint32_t, RIG_WIDTH * RIG_HEIGHT), RIG_WIDTH,
                                      RIG_HEIGHT, RIG_WIDTH * 4);
    rig->direct = rig->replayed;
    rig->direct.pixels = NEW(&rig->arena, uint32_t, RIG_WIDTH * RIG_HEIGHT);
    rig->replay = replay_start(&rig->arena, &rig->replayed);
    return 0;
}

int rig_free(void **state)
{
    struct rig *rig = *state;
    arena_free(&rig->arena);
    free(rig);
    return 0;
}

static unsigned own_context(const struct rig *rig)
{
    return rig->setup.context == 2;
}

static uint64_t scissor_value(morf_area area)
{
    return morf__packet_value((uint32_t)(area.x0 | (area.x1 - 1) << 16),
                              (uint32_t)(area.y0 | (area.y1 - 1) << 16));
}

/* As the rest of a program may between two lists. ALPHA and TEST are gsKit's defaults. */
static void disturb(struct rig *rig)
{
    uint64_t *registers = rig->replay->registers;
    for (unsigned context = 0; context < 2; context++) {
        registers[MORF__REG_ALPHA + context] = 0x01;
        registers[MORF__REG_TEST + context] = 0x50802;
        registers[MORF__REG_ZBUF + context] = 280;
        registers[MORF__REG_FBA + context] = 1;
        registers[MORF__REG_CLAMP + context] = 15;
        registers[MORF__REG_TEX0 + context] = 0;
        registers[MORF__REG_TEX1 + context] = 0x21;
        registers[MORF__REG_SCISSOR + context] = 0;
    }
    registers[MORF__REG_PRIM] = 7;
    registers[MORF__REG_RGBAQ] = 0x12345678;
    registers[MORF__REG_PRMODECONT] = registers[MORF__REG_COLCLAMP] = 0;
    registers[MORF__REG_PABE] = 1;
    registers[MORF__REG_TEXA] = 0x8055;
    memset(rig->replay->palette, UNTOUCHED, sizeof rig->replay->palette);
}

/* The VRAM just below the window, or just above it. */
static uint8_t *guard_of(const struct rig *rig, bool above, size_t *size)
{
    uint32_t start = rig->setup.vram_start, end = start + rig->setup.vram_size;
    uint32_t room = above ? MORF_GS_VRAM - end : start;
    *size = room < GUARD ? room : GUARD;
    return rig->replay->vram + (above ? end : start - *size);
}

void rig_connect(struct rig *rig)
{
    assert_true(morf_gs_init(&rig->gs, &rig->setup));
    memset(rig->replay->registers, 0, sizeof rig->replay->registers);
    rig->replay->registers[MORF__REG_XYOFFSET + own_context(rig)] =
        morf__packet_value(rig->setup.offset_x, rig->setup.offset_y);
    memset(rig->replay->vram + rig->setup.vram_start, UNTOUCHED, rig->setup.vram_size);
    for (int above = 0; above < 2; above++) {
        size_t size;
        uint8_t *guard = guard_of(rig, above, &size);
        memset(guard, UNTOUCHED, size);
    }
    disturb(rig);
}

static uint64_t half_at(const morf_qword *qwords, size_t half)
{
    const uint8_t *bytes = (const uint8_t *)qwords + half * 8;
    return morf__packet_value(morf__rgba_at(bytes), morf__rgba_at(bytes + 4));
}

struct counter {
    struct traffic *traffic;
    uint64_t values[REGISTER_COUNT];
    bool unflushed;
};

static void count_write(struct counter *counter, unsigned address, uint64_t value)
{
    struct traffic *traffic = counter->traffic;
    traffic->repeats[address] += traffic->writes[address]++ && counter->values[address] == value;
    counter->values[address] = value;
    traffic->uploads += address == MORF__REG_TRXDIR;
    /* No picture shows a missing TEXFLUSH, but a console needs it. */
    if (address == MORF__REG_TEXFLUSH)
        counter->unflushed = false;
    assert_false(counter->unflushed && (address == MORF__REG_XYZ2 || address / 2 == 3));
}

static void count_traffic(struct rig *rig)
{
    enum { PACKED, REGLIST, IMAGE };
    struct counter counter = {.traffic = &rig->traffic};
    rig->traffic.qwords = rig->sent.count;
    for (size_t at = 0; at < rig->sent.count;) {
        const morf_qword *tag = &rig->sent.at[at++];
        uint64_t head = half_at(tag, 0);
        size_t loops = field(head, 0, 14), registers = field(head, 60, 63);
        if (field(head, 58, 59) == REGLIST) {
            for (size_t i = 0; i < loops * registers; i++)
                count_write(&counter, half_at(tag, 1) >> i % registers * 4 & 15,
                            half_at(tag + 1, i));
            at += (loops * registers + 1) / 2;
            continue;
        }
        if (field(head, 58, 59) == IMAGE) {
            rig->traffic.uploaded_bytes += loops * sizeof *tag;
            counter.unflushed = true;
        } else {
            for (size_t i = 1; i <= loops; i++)
                count_write(&counter, half_at(tag + i, 1) & 0xFF, half_at(tag + i, 0));
        }
        at += loops;
    }
}

static void replay_part(struct rig *rig, const morf_qword *qwords, size_t count)
{
    const char *fault = replay_send(rig->replay, qwords, count * sizeof *qwords);
    if (fault)
        fail_msg("the packet %s", fault);
}

void rig_drain(struct rig *rig)
{
    /* Of exactly this size, so that a sanitizer sees any step outside. */
    morf_qword *buffer = malloc(rig->capacity * sizeof *buffer);
    rig->traffic = (struct traffic){0};
    rig->sent.count = 0;
    for (size_t size; (size = morf_gs_write(&rig->gs, buffer, rig->capacity)) != 0;) {
        assert_true(size <= rig->capacity && size <= MORF_GS_TRANSFER_MAX);
        assert_true(++rig->traffic.buffers < 100000);
        if (!rig->setup.one_packet)
            replay_part(rig, buffer, size);
        for (size_t i = 0; i < size; i++)
            *APPEND(&rig->arena, rig->sent) = buffer[i];
    }
    free(buffer);
    if (rig->setup.one_packet)
        replay_part(rig, rig->sent.at, rig->sent.count);
    assert_true(morf_gs_done(&rig->gs));
    assert_int_equal(rig->replay->upload.done, rig->replay->upload.total);
    count_traffic(rig);
}

void assert_same_pixels(const struct rig *rig)
{
    const uint32_t *replayed = rig->replayed.pixels, *direct = rig->direct.pixels;
    for (int i = 0; i < RIG_WIDTH * RIG_HEIGHT; i++)
        if (replayed[i] != direct[i])
            fail_msg("pixel (%d, %d) is %08X replayed and %08X drawn, in a window of %u bytes",
                     i % RIG_WIDTH, i / RIG_WIDTH, replayed[i], direct[i], rig->setup.vram_size);
}

static void assert_callers_state_kept(const struct rig *rig)
{
    static const uint8_t paired[] = {
        MORF__REG_TEX0,  MORF__REG_CLAMP, MORF__REG_TEX1, MORF__REG_XYOFFSET, MORF__REG_SCISSOR,
        MORF__REG_ALPHA, MORF__REG_TEST,  MORF__REG_FBA,  MORF__REG_FRAME,    MORF__REG_ZBUF};
    const uint64_t *registers = rig->replay->registers;
    unsigned own = own_context(rig);
    for (size_t i = 0; i < sizeof paired; i++)
        assert_int_equal(rig->traffic.writes[paired[i] + !own], 0);
    assert_int_equal(rig->traffic.writes[MORF__REG_FRAME + own], 0);
    assert_int_equal(registers[MORF__REG_XYOFFSET + own],
                     morf__packet_value(rig->setup.offset_x, rig->setup.offset_y));
    assert_int_equal(registers[MORF__REG_SCISSOR + own], scissor_value(rig->setup.scissor));
    assert_true(rig->setup.restore || field(registers[MORF__REG_ZBUF + own], 32, 32));

    for (int above = 0; above < 2; above++) {
        size_t size;
        const uint8_t *guard = guard_of(rig, above, &size);
        assert_true(size == 0 || (*guard == UNTOUCHED && !memcmp(guard, guard + 1, size - 1)));
    }
}

void rig_draw(struct rig *rig, const morf_prim *prims, size_t count)
{
    const morf_color ground = {40, 90, 160, 77};
    morf_clear(&rig->replayed, ground);
    morf_clear(&rig->direct, ground);
    morf_surface scissored = morf_surface_part(&rig->direct, rig->setup.scissor);
    morf_raster(&scissored, prims, count);

    disturb(rig);
    morf_gs_begin(&rig->gs, prims, count);
    rig_drain(rig);
    assert_same_pixels(rig);
    assert_callers_state_kept(rig);
}

morf_texture rig_texture(struct rig *rig, unsigned format, int width, int height, uint32_t seed)
{
    const morf_image header[] = {MORF_IMAGE_HEADER(width, height, format, 60, 128)};
    size_t size = morf_image_stride(header) * (size_t)height, colors = morf_format_colors(format);
    morf_image *image = NEW(&rig->arena, morf_image, sizeof header + size);
    memcpy(image, header, sizeof header);
    scene_fill(image + sizeof header, size, &seed);
    morf_color *palette = colors ? NEW(&rig->arena, morf_color, colors) : NULL;
    scene_fill((uint8_t *)palette, colors * sizeof *palette, &seed);
    return (morf_texture){image, palette, (uint16_t)width, (uint16_t)height, 0, 0, 0};
}

static uint16_t far_edge(int texels)
{
    return (uint16_t)morf__lesser(texels * 16, 16383);
}

morf_prim sprite_of(morf_texture texture, int x, int y)
{
    morf_prim prim = box(x, y, 0, 0);
    prim.image = texture.image;
    prim.palette = texture.palette;
    prim.with.uv.u1 = far_edge(texture.width);
    prim.with.uv.v1 = far_edge(texture.height);
    prim.x1 += prim.with.uv.u1;
    prim.y1 += prim.with.uv.v1;
    return prim;
}
