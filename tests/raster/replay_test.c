/* The stream reader: what PCSX2's frames do not show, and streams that are wrong. */
#include <stdio.h>

#include "morf_gs_packet.h"
#include "raster/fixture.h"
#include "replay/replay.h"

enum { SIDE = 8, TEXTURE_BLOCK = 100 };
enum {
    POINT = 0,
    TRIANGLE = 3,
    SPRITE = 6,
    GOURAUD = 1 << 3,
    BLENDED = 1 << 6,
    CONTEXT_2 = 1 << 9
};
#define TEXTURED (1 << 4 | 1 << 8)
#define BIT(number) ((uint64_t)1 << (number))
/* A PSMCT32 texture of 4 by 1 texels. */
#define TEXTURE (TEXTURE_BLOCK | BIT(14) | (uint64_t)2 << 26 | BIT(34))

struct stream {
    morf_qword qwords[64];
    morf__packet gif;
    morf_color frame[SIDE][SIDE];
    char fault[200];
};

static morf__packet *start(struct stream *stream)
{
    memset(stream, 0, sizeof *stream);
    morf__packet_start(&stream->gif, stream->qwords, COUNT_OF(stream->qwords));
    return &stream->gif;
}

static const char *replay_bytes(struct stream *stream, const void *bytes, size_t size)
{
    struct arena arena = {0};
    morf_surface surface = morf_surface_rgba(stream->frame, SIDE, SIDE, sizeof *stream->frame);
    const char *fault = replay_stream(&arena, &surface, bytes, size);
    snprintf(stream->fault, sizeof stream->fault, "%s", fault ? fault : "");
    arena_free(&arena);
    return stream->fault;
}

/* Empty for success. */
static const char *finish(struct stream *stream)
{
    return replay_bytes(stream, stream->qwords, morf__packet_finish(&stream->gif, true) * 16);
}

static void assert_mentions(const char *fault, const char *words)
{
    if (!strstr(fault, words))
        fail_msg("\"%s\" does not say \"%s\"", fault, words);
}

static void begin_upload(morf__packet *gif, unsigned width)
{
    morf__packet_set(gif, MORF__REG_BITBLTBUF, morf__packet_value(0, TEXTURE_BLOCK | 1 << 16));
    morf__packet_set(gif, MORF__REG_TRXREG, morf__packet_value(width, 1));
    morf__packet_set(gif, MORF__REG_TRXDIR, 0);
}

/* Texel x has the red 10 + 10 x. */
static void upload_texture(morf__packet *gif)
{
    const morf_color texels[] = {{10, 0, 0, 128}, {20, 0, 0, 128}, {30, 0, 0, 128}, {40, 0, 0, 77}};
    begin_upload(gif, 4);
    memcpy(morf__packet_image(gif, 1), texels, sizeof texels);
    morf__packet_set(gif, MORF__REG_TEX0, TEXTURE);
}

/* The top row, with a texel to each pixel. A third vertex makes a triangle of it. */
static void draw_row(morf__packet *gif, unsigned prim)
{
    morf__packet_set(gif, MORF__REG_PRIM, prim);
    morf__packet_set(gif, MORF__REG_RGBAQ, 0x80808080U);
    morf__packet_set(gif, MORF__REG_UV, 0);
    morf__packet_set(gif, MORF__REG_XYZ2, 0);
    morf__packet_set(gif, MORF__REG_UV, SIDE * 16);
    morf__packet_set(gif, MORF__REG_XYZ2, SIDE * 16 | 16 << 16);
    morf__packet_set(gif, MORF__REG_RGBAQ, 0);
    morf__packet_set(gif, MORF__REG_XYZ2, 64 << 16);
}

static void assert_reds(const morf_gs_register *settings, size_t count, const uint8_t reds[SIDE])
{
    struct stream stream;
    upload_texture(start(&stream));
    for (size_t i = 0; i < count; i++)
        morf__packet_set(&stream.gif, settings[i].address, settings[i].value);
    draw_row(&stream.gif, SPRITE | TEXTURED);
    assert_string_equal(finish(&stream), "");
    for (int x = 0; x < SIDE; x++)
        assert_int_equal(stream.frame[0][x].r, reds[x]);
}

static void indices_wrap_as_clamp_says(void **state)
{
    (void)state;
    const morf_gs_register repeat[] = {{0, MORF__REG_CLAMP}, {0x61, MORF__REG_TEX1}};
    const morf_gs_register clamp[] = {{1, MORF__REG_CLAMP}, {0x61, MORF__REG_TEX1}};
    const morf_gs_register region[] = {{2 | 1 << 4 | 2 << 14, MORF__REG_CLAMP},
                                       {0x61, MORF__REG_TEX1}};
    assert_reds(repeat, 1, (uint8_t[]){10, 20, 30, 40, 10, 20, 30, 40});
    assert_reds(repeat, 2, (uint8_t[]){25, 15, 25, 35, 25, 15, 25, 35});
    assert_reds(clamp, 1, (uint8_t[]){10, 20, 30, 40, 40, 40, 40, 40});
    assert_reds(clamp, 2, (uint8_t[]){10, 15, 25, 35, 40, 40, 40, 40});
    assert_reds(region, 1, (uint8_t[]){20, 20, 30, 30, 30, 30, 30, 30});
    assert_reds(region, 2, (uint8_t[]){20, 20, 25, 30, 30, 30, 30, 30});
}

static void the_alpha_test_takes_any_reference(void **state)
{
    (void)state;
    const morf_gs_register test = {0x3000F | 77 << 4, MORF__REG_TEST};
    assert_reds(&test, 1, (uint8_t[]){10, 20, 30, 0, 10, 20, 30, 0});
}

static void each_context_has_its_own_registers(void **state)
{
    (void)state;
    struct stream stream;
    morf__packet *gif = start(&stream);
    morf__packet_set(gif, MORF__REG_SCISSOR, 1 | 1 << 16);
    morf__packet_set(gif, MORF__REG_SCISSOR + 1, 5 | 5 << 16);
    draw_row(gif, SPRITE | CONTEXT_2);
    assert_string_equal(finish(&stream), "");
    assert_int_equal(stream.frame[0][1].a, 0);
    assert_int_equal(stream.frame[0][5].a, 128);
}

static void a_packed_vertex_can_be_queued_without_drawing(void **state)
{
    (void)state;
    const uint64_t tag = 1 | BIT(15) | BIT(46) | (uint64_t)POINT << 47 | (uint64_t)3 << 60;
    const uint64_t values[] = {tag, 0x551, 9, 0, 0, BIT(47), 16, 0};
    struct stream stream = {0};
    assert_string_equal(replay_bytes(&stream, values, sizeof values), "");
    assert_int_equal(stream.frame[0][0].r, 0);
    assert_int_equal(stream.frame[0][1].r, 9);
}

static void what_is_not_supported_is_named(void **state)
{
    (void)state;
    static const struct {
        const char *words;
        uint64_t value;
        unsigned address, prim;
    } cases[] = {
        {"register 0x63", 0, 0x63, SPRITE},
        {"type is 5", 0, MORF__REG_UV, 5},
        {"Gouraud", 0, MORF__REG_UV, TRIANGLE | GOURAUD},
        {"a point or a line", 0, MORF__REG_UV, POINT | TEXTURED},
        {"FST is 0", 0, MORF__REG_UV, SPRITE | 1 << 4},
        {"FRAME's PSM is 2", BIT(25), MORF__REG_FRAME, SPRITE},
        {"COLCLAMP is 0", 0, MORF__REG_COLCLAMP, SPRITE | BLENDED},
        {"reserved", 0x34, MORF__REG_ALPHA, SPRITE | BLENDED},
        {"depth test", 0x50000, MORF__REG_TEST, SPRITE},
        {"alpha test", 0x30005, MORF__REG_TEST, SPRITE},
        {"only uploads", 2, MORF__REG_TRXDIR, SPRITE},
        {"pixel format 0x01", TEXTURE | BIT(20), MORF__REG_TEX0, SPRITE | TEXTURED},
        {"more than 1024", TEXTURE | (uint64_t)11 << 30, MORF__REG_TEX0, SPRITE | TEXTURED},
        {"CSM1", TEXTURE | MORF_PSMT8 << 20 | BIT(55) | BIT(61), MORF__REG_TEX0, SPRITE},
        {"region repeat", 3, MORF__REG_CLAMP, SPRITE | TEXTURED},
        {"filters differ", 0x21, MORF__REG_TEX1, SPRITE | TEXTURED},
        {"frame's own VRAM", 4 << 16, MORF__REG_FRAME, SPRITE | TEXTURED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct stream stream;
        upload_texture(start(&stream));
        morf__packet_set(&stream.gif, cases[i].address, cases[i].value);
        draw_row(&stream.gif, cases[i].prim);
        assert_mentions(finish(&stream), cases[i].words);
    }
}

static void an_upload_takes_just_its_own_data(void **state)
{
    (void)state;
    struct stream stream;
    morf__packet_image(start(&stream), 1);
    assert_string_equal(finish(&stream), "cannot be drawn: at byte 16, there is IMAGE data that no "
                                         "upload is waiting for");

    begin_upload(start(&stream), 8);
    morf__packet_image(&stream.gif, 1);
    assert_string_equal(finish(&stream), "is cut short: its last upload has 4 of its 8 texels");

    begin_upload(start(&stream), 8);
    begin_upload(&stream.gif, 8);
    assert_mentions(finish(&stream), "when the last has 0 of its 8 texels");

    morf__packet_set(start(&stream), MORF__REG_FRAME, 4 << 16);
    begin_upload(&stream.gif, 8);
    assert_mentions(finish(&stream), "into the frame's own VRAM");

    begin_upload(start(&stream), 7);
    morf__packet_image(&stream.gif, 1);
    morf__packet_image(&stream.gif, 1);
    assert_string_equal(finish(&stream), "");
}

static void a_cut_stream_is_refused(void **state)
{
    (void)state;
    struct stream stream;
    upload_texture(start(&stream));
    draw_row(&stream.gif, SPRITE | TEXTURED);
    size_t size = morf__packet_finish(&stream.gif, true) * 16;
    assert_string_equal(replay_bytes(&stream, stream.qwords, 0), "is empty");
    for (size_t cut = 4; cut < size; cut += 4)
        assert_mentions(replay_bytes(&stream, stream.qwords, cut), "is cut short");

    const uint64_t no_form[] = {1 | BIT(15) | (uint64_t)3 << 58, 0, 0, 0};
    assert_mentions(replay_bytes(&stream, no_form, sizeof no_form), "FLG is 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_wrap_as_clamp_says),
        cmocka_unit_test(the_alpha_test_takes_any_reference),
        cmocka_unit_test(each_context_has_its_own_registers),
        cmocka_unit_test(a_packed_vertex_can_be_queued_without_drawing),
        cmocka_unit_test(what_is_not_supported_is_named),
        cmocka_unit_test(an_upload_takes_just_its_own_data),
        cmocka_unit_test(a_cut_stream_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
