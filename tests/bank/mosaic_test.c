/* Textures of several panes, in a bank. */
#include <string.h>

#include "bank/bank.h"
#include "morf_bank_format.h"
#include "morf_slices.h"
#include "support/studio.h"
#include "support/suite.h"

static struct buffer write_wide_bank(struct studio *studio)
{
    struct picture picture = picture_new(&studio->arena, 2100, 2);
    for (size_t i = 0; i < picture_area(&picture); i++)
        picture.pixels[i] = (morf_color){(uint8_t)(i % 7), 1, 1, 128};
    studio_add(studio, picture)->trimmable = true;
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    return bank_write(&studio->arena, &studio->art, NO_ACTIONS);
}

static size_t draw(const morf_texture *texture, bool in_parts, morf_prim *prims)
{
    morf_pen pen;
    morf__pen_start(&pen, prims, 0, 1);
    assert_true(morf__pen_pass(&pen) && morf__visit(&pen, 0, 0, 0, 0));
    pen.look.texture = texture;
    if (in_parts)
        morf__put_sliced_rect(&pen, NULL, 0, 0, MORF_PIXELS(1050), MORF_PIXELS(2));
    else
        morf__put_rect(&pen, 0, 0, MORF_PIXELS(1050), MORF_PIXELS(2));
    return (size_t)(pen.next - prims);
}

static void each_pane_is_an_image_and_other_code_draws_only_the_first(void **state)
{
    struct buffer bytes = write_wide_bank(*state);
    morf_bank bank;
    morf_texture texture;
    morf_prim prims[3];
    assert_int_equal(morf_bank_open(&bank, bytes.bytes, bytes.size), MORF_BANK_OK);
    assert_true(morf_bank_texture(&bank, 0, &texture) && texture.width == 2100);
    assert_int_equal(draw(&texture, true, prims), 3);
    assert_int_equal(morf_image_width(prims[1].image), 1023);
    assert_int_equal(morf_image_width(prims[2].image), 56);
    morf_texture last = {prims[2].image, prims[2].palette, 56, 2, 0, 0, 0};
    assert_int_equal(texel_at(&last, 55, 0).r, 2099 % 7);
    assert_int_equal(draw(&texture, false, prims), 1);
    assert_ptr_equal(prims[0].image, texture.image);
}

static void panes_that_are_not_as_the_size_says_are_refused(void **state)
{
    struct buffer bytes = write_wide_bank(*state);
    uint8_t *start = (uint8_t *)bytes.bytes, *record = (uint8_t *)morf__texture_record(start, 0);
    uint8_t *first = start + morf__read32(record), *second = first + morf__image_size(first);
    uint8_t *const fields[] = {record + MORF__TEXTURE_WIDTH,
                               record + MORF__TEXTURE_WIDTH + 1,
                               record + MORF__TEXTURE_HEIGHT,
                               record + MORF__TEXTURE_LEFT,
                               second,
                               second + 2,
                               second + 4};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        morf_bank bank;
        *fields[i] ^= 7;
        bank_seal(start, bytes.size);
        assert_int_equal(morf_bank_open(&bank, start, bytes.size), MORF_BANK_MALFORMED);
        *fields[i] ^= 7;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_pane_is_an_image_and_other_code_draws_only_the_first),
        STUDIO_TEST(panes_that_are_not_as_the_size_says_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
