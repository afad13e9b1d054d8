#include "support/loading.h"

#include <string.h>

#include "base/buffer.h"
#include "support/suite.h"

struct script *try_script(struct studio *studio, const char *text)
{
    return load_script(&studio->diag, studio_write_text(studio, "main.morf", text),
                       (struct load_options){0});
}

void assert_sound(struct studio *studio)
{
    assert_int_equal(fflush(studio->diag.stream), 0);
    for (const char *said = studio->said + studio->heard; (said = strstr(said, ": warning: "));
         said++) {
        if (!strstr(arena_copy(&studio->arena, said, strcspn(said, "\n")), " has no effect"))
            assert_silent(studio);
    }
    if (strstr(studio->said + studio->heard, ": error: "))
        assert_silent(studio);
    studio->heard = studio->said_size;
}

struct script *good_script(struct studio *studio, const char *text)
{
    struct script *script = try_script(studio, text);
    assert_sound(studio);
    assert_non_null(script);
    return script;
}

void assert_refused(struct studio *studio, const char *text, const char *words)
{
    assert_null(try_script(studio, text));
    assert_said(studio, words);
}

double value_in(const struct script *script, size_t object, size_t mode, channel_id channel)
{
    const struct setting *setting =
        mode_setting(&script->objects.at[object].modes.at[mode], channel);
    assert_non_null(setting);
    return setting->value;
}

void write_sample_art(struct studio *studio)
{
    static const morf_color palette[] = {{0, 0, 0, 0}, {255, 0, 0, 128}, {0, 0, 255, 128}};
    studio_write_png(studio, "a.png", studio_sketch(studio, palette, 3, "012 011"));
    studio_write_png(studio, "b.png", studio_sketch(studio, palette, 3, "021 022"));
    studio_write_png(studio, "c.png", studio_sketch(studio, palette, 3, "010 020"));

    static const unsigned codes[] = {' ', '-', '.', '0', '1', '?', 'A', 'B', 0xE9};
    struct buffer font = {.arena = &studio->arena};
    buffer_puts(&font, "info size=2\ncommon lineHeight=2 base=2 scaleW=3 scaleH=2 pages=1\n"
                       "page id=0 file=\"a.png\"\n");
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        buffer_printf(&font,
                      "char id=%u x=1 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 "
                      "page=0 chnl=15\n",
                      codes[i]);
    studio_write_text(studio, "font.fnt", buffer_text(&font));
}
