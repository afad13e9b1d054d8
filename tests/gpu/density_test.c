/* `--density`: hi-res copies, from the compiler to the target. */
#include "bank/bank.h"
#include "check/load.h"
#include "gpu/model.h"
#include "host/frame.h"
#include "morf_bank.h"
#include "morf_hires.h"
#include "support/studio.h"

static const char script_path[] = "tests/gpu/finer.morf";

struct shot {
    struct session *session;
    struct prim_list drawing;
    struct frame frame; /* as `morf render` draws it */
};

static struct shot shoot(struct diag *diag, unsigned density, const char *definition)
{
    const struct load_options options = {
        .density = density, .definitions = &definition, .definition_count = 1};
    const struct script *script = load_script(diag, script_path, options);
    assert_non_null(script);
    struct shot shot = {session_open(diag, script), .frame = frame_new(diag->arena, script)};
    assert_non_null(shot.session);
    shot.drawing = session_draw(shot.session);
    frame_draw(&shot.frame, shot.drawing);
    return shot;
}

/* The sum of the differences between a frame and a list on the GPU at that frame's size. */
static long distance(struct model *model, const struct shot *shot, const struct frame *frame)
{
    long sum = 0;
    model->view = (morf_area){0, 0, (int16_t)frame->width, (int16_t)frame->height};
    assert_null(model_draw(model, shot->drawing.prims, shot->drawing.count,
                           (double)frame->width / shot->frame.width, FRAME_BACKGROUND));
    for (size_t i = 0; i < (size_t)frame->width * frame->height * 3; i++)
        sum += abs((&model->pixels[i / 3 / frame->width][i / 3 % frame->width].r)[i % 3] -
                   (&frame->pixels[i / 3].r)[i % 3]);
    return sum;
}

static void text_and_svg_look_as_if_written_at_the_targets_size(void **state)
{
    struct arena arena = {0};
    struct diag diag = {.arena = &arena, .stream = stderr};
    struct shot shots[] = {shoot(&diag, 0, "k=1"), shoot(&diag, 0, "k=3"), shoot(&diag, 3, "k=1"),
                           shoot(&diag, 8, "k=1")};
    const struct shot *plain = &shots[0], *large = &shots[1], *exact = &shots[2], *more = &shots[3];
    const long coarse = distance(*state, plain, &large->frame);
    assert_in_range(distance(*state, exact, &large->frame), 0, coarse / 20);
    assert_in_range(distance(*state, more, &large->frame), 0, coarse / 4);

    /* At its own size, nothing has changed. */
    for (size_t i = 0; i < (size_t)plain->frame.width * plain->frame.height; i++)
        assert_true(same_rgb(plain->frame.pixels[i], more->frame.pixels[i]));
    assert_int_equal(distance(*state, more, &plain->frame), distance(*state, plain, &plain->frame));
    for (size_t i = 0; i < COUNT_OF(shots); i++)
        assert_true(session_close(shots[i].session));
    arena_free(&arena);
}

static void a_bank_holds_hires_and_is_refused_if_one_is_unsound(void **state)
{
    struct studio *studio = *state;
    const struct script *script =
        load_script(&studio->diag, script_path, (struct load_options){.density = 2});
    struct buffer bytes = bank_write(&studio->arena, &script->art, NO_ACTIONS);
    morf_bank bank;
    morf_texture texture;
    assert_int_equal(morf_bank_open(&bank, bytes.bytes, bytes.size), MORF_BANK_OK);
    assert_true(morf_bank_texture(&bank, 0, &texture));
    assert_int_equal(morf__hires_density(texture.image), 2);
    const uint8_t *hires = morf__hires_of(texture.image);
    const uint8_t *const fields[] = {texture.image + MORF_IMAGE_HEADER_SIZE - 1, hires, hires + 3,
                                     hires + 4};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        ++*(uint8_t *)fields[i];
        *(uint8_t *)fields[i] ^= 0x40;
        bank_seal(bytes.bytes, bytes.size);
        assert_int_equal(morf_bank_open(&bank, bytes.bytes, bytes.size), MORF_BANK_MALFORMED);
        *(uint8_t *)fields[i] ^= 0x40;
        --*(uint8_t *)fields[i];
    }
}

static void pixel_fonts_get_no_hires_and_large_ones_a_smaller(void **state)
{
    struct studio *studio = *state;
    const char *path =
        studio_write_text(studio, "main.morf",
                          "const sans \"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf\"\n"
                          "font \"hard\" $sans size 12 mono\n"
                          "font \"huge\" $sans size 200\n"
                          "obj \"a\" text { font \"hard\"  string \"i\" }\n"
                          "obj \"b\" text { font \"huge\"  string \"i\" }\n");
    const struct art *art =
        &load_script(&studio->diag, path, (struct load_options){.density = 16})->art;
    assert_silent(studio);
    assert_int_equal(morf__hires_density(packed_texture(art, art->fonts.at[0].first_page).image),
                     0);
    assert_int_equal(morf__hires_density(packed_texture(art, art->fonts.at[1].first_page).image),
                     3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(text_and_svg_look_as_if_written_at_the_targets_size),
        STUDIO_TEST(a_bank_holds_hires_and_is_refused_if_one_is_unsound),
        STUDIO_TEST(pixel_fonts_get_no_hires_and_large_ones_a_smaller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
