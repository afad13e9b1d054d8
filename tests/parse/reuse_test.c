/* `include`, `const` and `for`. */
#include <sys/stat.h>

#include "base/buffer.h"
#include "support/loading.h"
#include "support/suite.h"

static void assert_objects(struct studio *studio, const char *text, const char *names)
{
    struct buffer found = {.arena = &studio->arena};
    const struct script *script = good_script(studio, text);
    EACH (object, script->objects)
        buffer_printf(&found, "%s%s", found.size ? " " : "", object->name);
    assert_string_equal(buffer_text(&found), names);
}

static void sums_follow_the_usual_rules(void **state)
{
    static const struct {
        const char *sum;
        double value;
    } cases[] = {{"1+2*3", 7},  {"(1+2)*3", 9}, {"8-2-1", 5},    {"8/2/4", 1},
                 {"a -1", 9},   {"a-size", 7},  {"-a*-2", 20},   {"+a - -1", 11},
                 {"$a/4", 2.5}, {"$(a)+1", 11}, {"0.5s*2", 300}, {"1 /* c */ +\n1", 2},
                 {"later", 20}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = "const later $(a*2) const a 10 obj \"o\" box\n"
                           "status \"o\" mode m depth $(@) endmode endstat const size 3";
        const struct script *script =
            good_script(*state, studio_replace(*state, text, "@", cases[i].sum));
        assert_value(value_in(script, 0, 0, CHANNEL_DEPTH), cases[i].value);
    }
}

static void constants_name_times_and_colours(void **state)
{
    const struct script *script = good_script(
        *state,
        "const beat 0.5s const half 64 const red {255, 0, $(half / 2), $half} const same $red\n"
        "obj \"o\" line status \"o\" mode m color 0 {1,1,1,1} $same endmode endstat\n"
        "test \"t\" wait $beat wait $(beat / 4) endtest");
    assert_value(value_in(script, 0, 0, channel_of_vertex(CHANNEL_BLUE, 1)), 32);
    assert_value(value_in(script, 0, 0, channel_of_vertex(CHANNEL_ALPHA, 1)), 64);
    assert_int_equal(script->tests.at[0].cues.at[0].value, 150);
    assert_int_equal(script->tests.at[0].cues.at[1].value, 38);
}

static void for_runs_from_first_to_last(void **state)
{
    assert_objects(*state, "for i -1 1 obj \"a${i}\" box endfor", "a-1 a0 a1");
    assert_objects(*state, "for x 2 0 obj \"${x}${x}\" box endfor", "22 11 00");
    assert_objects(*state, "for i 2147483647 2147483647 obj \"${i}\" box endfor", "2147483647");
    assert_objects(*state, "for i 0 2 for j 0 $i obj \"${i}.${j}\" box endfor endfor",
                   "0.0 1.0 1.1 2.0 2.1 2.2");
    assert_objects(*state, "for i 0 0 obj \"a${i}\" box endfor for i 5 5 obj \"a${i}\" box endfor",
                   "a0 a5");
}

static void a_const_in_a_for_lasts_for_its_round(void **state)
{
    assert_objects(*state, "for i 1 2 const half $(i / 2) obj \"${half}\" box endfor", "0.5 1");
    assert_refused(*state, "for i 1 2 const n 1 endfor screen $n 1", "no constant \"n\"");
}

static void other_dollars_in_names_are_text(void **state)
{
    assert_objects(*state, "const n 3 obj \"${n}\" box obj \"${m}$n${}${n\" box", "3 ${m}$n${}${n");
}

static void for_repeats_every_kind_of_statement(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state, "obj \"o\" lstrip vertex 3\n"
                "status \"o\" for m 0 1 mode \"m${m}\"\n"
                "    for v 0 2 vertex $v ($(v * 10 + m), 0) color $v {$v, 0, 0, 0} endfor\n"
                "endmode endfor endstat\n"
                "for a 0 1 action \"a${a}\" for t 0 2 track \"o\" for s 1 4 wait $s endfor trend "
                "endfor actend endfor\n"
                "input \"i\" for b 1 1 bind \"o\" $b m${b} endfor endinput\n"
                "flipbook \"f\" for c 0 1 clip \"c${c}\" for k 1 3 cel \"a\" $k endfor endclip "
                "endfor endbook\n"
                "test \"t\" for k 0 1 play \"a${k}\" endfor endtest");
    assert_value(value_in(script, 0, 1, channel_of_vertex(CHANNEL_X, 2)), 21);
    assert_value(value_in(script, 0, 1, channel_of_vertex(CHANNEL_RED, 1)), 1);
    assert_int_equal(script->actions.at[1].tracks.at[2].steps.at[3].ticks, 4);
    assert_int_equal(script->inputs.at[0].binds.at[0].stops.at[0].mode, 1);
    assert_int_equal(script->art.flipbooks.at[0].clips.at[1].cels.at[2].ticks, 3);
    assert_int_equal(script->tests.at[0].cues.at[1].target, 1);
}

static void a_file_is_included_once_in_place(void **state)
{
    struct studio *studio = *state;
    assert_int_equal(mkdir(studio_path(studio, "sub"), 0777), 0);
    studio_write_text(
        studio, "sub/one.morf",
        "obj \"b\" box include \"two.morf\" include \"../main.morf\" # no line break");
    studio_write_text(studio, "sub/two.morf", "\xEF\xBB\xBFobj \"c\" box include \"one.morf\"");
    const char *text =
        "obj \"a\" box include \"sub\\one.morf\" obj \"d\" box include \"./sub/two.morf\"";
    assert_objects(studio, text, "a b c d");
    assert_string_equal(good_script(studio, text)->objects.at[2].at.source->name, "sub/two.morf");
    assert_int_equal(studio->diag.inputs.count, 3);
    assert_string_equal(studio->diag.inputs.at[2], studio_path(studio, "sub/two.morf"));
}

static void paths_are_relative_to_the_file_that_names_them(void **state)
{
    write_sample_art(*state);
    assert_int_equal(mkdir(studio_path(*state, "sub"), 0777), 0);
    studio_write_text(*state, "sub/art.morf",
                      "reftri ..\\ test \"t\" expect picture \"p.png\" endtest");
    const struct script *script = good_script(
        *state, "obj \"o\" sprite obj \"p\" sprite status \"o\" mode m tex \"a\" endmode endstat\n"
                "include \"sub/art.morf\" status \"p\" mode m tex \"a\" endmode endstat");
    assert_int_equal(script->art.textures.count, 1);
    assert_string_equal(script->tests.at[0].cues.at[0].text, studio_path(*state, "sub/p.png"));
}

static void an_include_may_stand_inside_a_block(void **state)
{
    studio_write_text(*state, "steps.morf", "wait $i signal \"s${i}\"");
    const struct script *script =
        good_script(*state, "obj \"o\" box action \"a\" track \"o\" for i 1 2 include "
                            "\"steps.morf\" endfor trend actend");
    assert_int_equal(script->actions.at[0].tracks.at[0].steps.at[2].ticks, 2);
    assert_string_equal(script->signals.at[1], "s2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(sums_follow_the_usual_rules),
        STUDIO_TEST(constants_name_times_and_colours),
        STUDIO_TEST(for_runs_from_first_to_last),
        STUDIO_TEST(a_const_in_a_for_lasts_for_its_round),
        STUDIO_TEST(other_dollars_in_names_are_text),
        STUDIO_TEST(for_repeats_every_kind_of_statement),
        STUDIO_TEST(a_file_is_included_once_in_place),
        STUDIO_TEST(paths_are_relative_to_the_file_that_names_them),
        STUDIO_TEST(an_include_may_stand_inside_a_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
