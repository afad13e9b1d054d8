/* `if`, `for ... in`, string constants, the functions of `$( )`, and definitions from outside. */
#include "base/buffer.h"
#include "support/loading.h"
#include "support/suite.h"

static const char *names_in(struct studio *studio, const struct script *script)
{
    struct buffer found = {.arena = &studio->arena};
    assert_non_null(script);
    EACH (object, script->objects)
        buffer_printf(&found, "%s%s", found.size ? " " : "", object->name);
    return buffer_text(&found);
}

#define assert_objects(text, names)                                                                \
    assert_string_equal(names_in(*state, good_script(*state, text)), names)

static void operators_and_functions(void **state)
{
    static const struct {
        const char *sum;
        double value;
    } cases[] = {
        {"7 % 4", 3},
        {"-1 % 4", 3},
        {"5.5 % -2", -0.5},
        {"0.3 % 0.1", 0},
        {"1 + 7 % 4 * 2", 7},
        {"1 < 2", 1},
        {"2 <= 2", 1},
        {"2 > 2", 0},
        {"1 >= 2", 0},
        {"1 + 1 = 2", 1},
        {"0.1 + 0.2 != 0.3", 0},
        {"(1 < 2) + (2 < 3)", 2},
        {"min(3, min)", 2},
        {"max (-3, -4)", -3},
        {"floor(-0.5)", -1},
        {"floor(.29*100)", 29},
        {"sin(30deg)", 0.5},
        {"sin(180deg)", 0},
        {"COS(-2048)", -1},
        {"45deg*2", 1024},
        {"min*min", 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = "const min 2 obj \"o\" box { x $(@) }";
        const struct script *script =
            good_script(*state, studio_replace(*state, text, "@", cases[i].sum));
        assert_value(value_in(script, 0, 0, CHANNEL_X), cases[i].value);
    }
}

static void if_keeps_one_part(void **state)
{
    assert_objects("if 0.5 obj \"a\" box else obj \"b\" box endif if 0 obj \"c\" box endif", "a");
    assert_objects("for i 0 4 if $(i % 2) obj \"o${i}\" box endif endfor", "o1 o3");
    assert_objects("obj \"o${n}\" box if $late const n 1 else const n 2 endif const late 0", "o2");
    assert_objects("if 1 if 1 const n 3 endif endif if $(n = 3) obj \"a\" box endif", "a");
    assert_objects("if 0 obj $missing box { x $(1 / 0) } endif", "");
    assert_refused(*state, "if 0 const n 1 endif screen $n $n", "no constant \"n\"");
}

static void if_stands_in_every_list(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state,
        "obj \"o\" box status \"o\" if 1 mode m if 0 x 1 else x 2 endif endmode endif endstat\n"
        "action \"a\" if 1 track \"o\" if 1 wait 1 endif trend endif actend\n"
        "input \"i\" if 0 bind \"o\" 0 m endif endinput\n"
        "flipbook \"f\" if 1 clip \"c\" if 1 cel \"a\" 1 endif endclip endif endbook\n"
        "test \"t\" if 0 wait 1 else wait 2 endif endtest");
    assert_value(value_in(script, 0, 0, CHANNEL_X), 2);
    assert_int_equal(script->actions.at[0].tracks.at[0].steps.count, 1);
    assert_int_equal(script->inputs.at[0].binds.count, 0);
    assert_int_equal(script->art.flipbooks.at[0].clips.at[0].cels.count, 1);
    assert_int_equal(script->tests.at[0].cues.at[0].value, 2);
}

static void a_dropped_part_includes_nothing(void **state)
{
    studio_write_text(*state, "a.morf", "const n 7 obj \"a\" box");
    studio_write_text(*state, "b.morf", "obj \"b\" box include $other");
    studio_write_text(*state, "broken.morf", "endmode");
    assert_objects("if 0 include \"missing\" include \"broken.morf\" endif", "");
    assert_objects("if 0 include \"a.morf\" endif obj \"z\" box include \"a.morf\"", "z a");
    assert_objects("if 1 include \"a.morf\" endif obj \"z${n}\" box include \"a.morf\"", "a z7");
    assert_objects("obj \"z${n}\" box if 0 include \"a.morf\" else include \"a.morf\" endif",
                   "z7 a");
    assert_objects("const other \"a.morf\" include \"b.morf\" obj \"z${n}\" box", "b a z7");
    assert_objects("for other in \"b.morf\" \"a.morf\" include $other endfor", "b a");
}

static void for_takes_a_list(void **state)
{
    assert_objects("const c \"c\" for n in \"a\" \"b${c}\" $c obj $n box endfor", "a bc c");
    assert_objects("for in in 5 -1.5 $(2 * 2) 1s obj \"${in}\" box endfor", "5 -1.5 4 300");
    const struct script *script = good_script(
        *state, "for c in {1, 2, 3, 128} \"#040506\" const same $c\n"
                "if 0 endif endfor obj \"o\" line { for c in \"#070809\" color $c endfor }");
    assert_value(value_in(script, 0, 0, channel_of_vertex(CHANNEL_BLUE, 1)), 9);
}

static void a_string_constant_is_what_its_place_needs(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state, "const file \".\\font.fnt\" const lines \"A\\nB\" const both \"${lines}-\"\n"
                "const name \"e\xCC\x81\" font $name $file\n"
                "obj $name text { font \"é\" string $both mode m string \"${lines}.\" endmode }");
    assert_string_equal(script->objects.at[0].name, "é");
    assert_string_equal(script->strings.at[0].text, "A\nB-");
    assert_string_equal(script->strings.at[1].text, "A\nB.");
}

static void text_cannot_grow_without_end(void **state)
{
    struct studio *studio = *state;
    struct buffer text = {.arena = &studio->arena};
    buffer_puts(&text, "const s0 \"ha\"");
    for (int i = 1; i < 60; i++)
        buffer_printf(&text, " const s%d \"${s%d}${s%d}\"", i, i - 1, i - 1);
    assert_refused(studio, buffer_text(&text), "larger than the limit of 16 MiB");
    assert_refused(studio, "const a \"${b}\" const b \"${a}\"", "depends on itself");
}

static const struct script *defining(struct studio *studio, const char *definition)
{
    const char *text = "const n 1 const m $(n + 1) const word \"w\" const tint {0, 0, 0, 128}\n"
                       "obj \"${word}${m}\" box { color $tint } for i 0 0 const inner 1 endfor";
    const char *const definitions[] = {"n=5", definition};
    struct load_options options = {.definitions = definitions, .definition_count = 2};
    return load_script(&studio->diag, studio_write_text(studio, "main.morf", text), options);
}

static void definitions_replace_values(void **state)
{
    static const char *const cases[][2] = {
        {"n=-3", "w-2"},  {"n=1s", "w301"},     {"m=$(n * n)", "w25"}, {"word=a b#", "a b#6"},
        {"word=7", "76"}, {"word=\"q\"", "q6"}, {"word=", "6"},        {"word=a=b", "a=b6"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(names_in(*state, defining(*state, cases[i][0])), cases[i][1]);
    assert_value(value_in(defining(*state, "tint=#f80"), 0, 0, CHANNEL_GREEN), 0x88);
    assert_value(value_in(defining(*state, "tint={1,2,3,128}"), 0, 0, CHANNEL_GREEN), 2);
    assert_silent(*state);

    static const char *const faults[][2] = {
        {"wrod=x", "no constant \"wrod\"; did you mean \"word\"?"},
        {"inner=2", "no constant \"inner\""},
        {"n=many", "-D n:1:1: error: expected a number"},
        {"n=1 2", "-D n:1:3: error"},
        {"word=\xFF", "UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_null(defining(*state, faults[i][0]));
        assert_said(*state, faults[i][1]);
    }
}

static void new_words_leave_old_scripts_alone(void **state)
{
    const struct script *script = good_script(
        *state,
        "const if 1 const floor 2 const m 3 for else $if $floor endfor obj \"o\" box\n"
        "status \"o\" mode $m endmode mode 90deg endmode mode follow endmode\n"
        "mode a} endmode mode \"#fff\" depth $(floor*if) endmode mode rest endmode endstat\n"
        "action \"a\" track \"o\" set $m morf 1 90deg set a} set rest trend actend");
    static const char *const names[] = {"$m", "90deg", "follow", "a}", "#fff", "rest"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(script->objects.at[0].modes.at[i].name, names[i]);
    assert_int_equal(script->actions.at[0].tracks.at[0].steps.at[3].target, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(operators_and_functions),
        STUDIO_TEST(if_keeps_one_part),
        STUDIO_TEST(if_stands_in_every_list),
        STUDIO_TEST(a_dropped_part_includes_nothing),
        STUDIO_TEST(for_takes_a_list),
        STUDIO_TEST(a_string_constant_is_what_its_place_needs),
        STUDIO_TEST(text_cannot_grow_without_end),
        STUDIO_TEST(definitions_replace_values),
        STUDIO_TEST(new_words_leave_old_scripts_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
