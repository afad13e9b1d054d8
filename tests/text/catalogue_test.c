/* Reading .po files, and the template that they start from. */
#include <string.h>

#include "support/studio.h"
#include "support/suite.h"
#include "text/catalogue.h"

#define SAMPLE "tests/fuzz/po/plain.po"

static const char *sample_with(struct studio *studio, const char *old, const char *with)
{
    return studio_replace(studio, (const char *)studio_read(studio, SAMPLE).bytes, old, with);
}

static struct catalogue *read_bytes(struct studio *studio, const char *bytes, size_t size)
{
    struct catalogue *catalogue = NEW(&studio->arena, struct catalogue, 1);
    struct input_file file = {"de.po", (const uint8_t *)bytes, size};
    return catalogue_read(&studio->diag, file, catalogue) ? catalogue : NULL;
}

static struct catalogue *read_text(struct studio *studio, const char *text)
{
    return read_bytes(studio, text, strlen(text));
}

static void assert_is_sample(struct studio *studio, const struct catalogue *catalogue)
{
    static const char *const wanted[][2] = {
        {"{} km/h", "{} Stundenkilometer"},
        {"Open", "Öffnen"},
        {"Two \"long\"\nlines", "Zwei „lange“\nZeilen\\"},
        {"Close", "Zu"},
        {"Lap", "Runde"},
        {"Later", ""},
    };
    assert_silent(studio);
    assert_int_equal(catalogue->entries.count, COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const struct translation *found = catalogue_find(catalogue, wanted[i][0]);
        assert_non_null(found);
        assert_string_equal(found->text, wanted[i][1]);
        assert_int_equal(found->is_fuzzy, strcmp(wanted[i][0], "Close") == 0);
    }
}

static void a_catalogue_reads_the_same_however_it_was_saved(void **state)
{
    struct studio *studio = *state;
    const char *changes[][2] = {
        {"Language", "Language"},
        {"# A", "\xEF\xBB\xBF# A"},
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n\n", "\n"},
        {"\nmsg", " \t\n  msg"},
        {"msgstr \"", "msgstr\""},
        {"Öffnen", "O\u0308ff\"\n\"nen"},
        {"Öffnen", "\\303\\x96ffnen"},
        {"charset=UTF-8", "charset=CHARSET"},
        {"msgid \"Later\"", "msgid \"Lap\"\nmsgstr \"Runde\"\nmsgid \"Later\""},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        assert_is_sample(studio,
                         read_text(studio, sample_with(studio, changes[i][0], changes[i][1])));

    const char *older = sample_with(studio, "UTF-8", "CP1252");
    older = studio_replace(studio, studio_replace(studio, older, "Ö", "\xD6"), "„", "\x84");
    assert_is_sample(studio, read_text(studio, studio_replace(studio, older, "“", "\x93")));
    assert_int_equal(
        catalogue_find(read_text(studio, sample_with(studio, "\n", "\r\n")), "Open")->at.line, 19);
}

static void a_wrong_catalogue_gets_its_line_and_cause(void **state)
{
    struct studio *studio = *state;
    const char *cases[][3] = {
        {"Öffnen\"", "Öffnen", "de.po:19:8: error: this quote is not closed"},
        {"Öffnen", "Öff\"nen", "de.po:19:13: error: expected `msgid` here"},
        {"\"Öffnen\"", "„Öffnen“", "de.po:19:7: error: text in straight double quotes"},
        {"Öffnen", "C:\\dos", "de.po:19:11: error: this is no escape"},
        {"Öffnen", "\\0", "this is no escape"},
        {"Öffnen", "\xD6", "de.po:19:1: error: this entry is not valid UTF-8"},
        {"msgstr \"Öffnen\"", "", "de.po:18:1: error: this `msgid` has no `msgstr`"},
        {"msgctxt \"door\"", "", "de.po:19:1: error: this text is translated twice"},
        {"UTF-8", "KLINGON", "cannot be read as KLINGON"},
        {"# A", "\xDE\x12\x04\x95", "a compiled .mo file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(read_text(studio, sample_with(studio, cases[i][0], cases[i][1])));
        assert_said(studio, cases[i][2]);
    }
    assert_null(read_bytes(studio, "m\0s\0", 4));
    assert_said(studio, "save it as UTF-8");
}

static void a_template_reads_back(void **state)
{
    struct studio *studio = *state;
    const struct message messages[] = {{.text = "a\"\\\t\a\n\nb\n"}, {"{} é", .has_number = true}};
    struct buffer pot = {.arena = &studio->arena};
    template_write(&pot, "odd\"name\n", messages, COUNT_OF(messages));
    const struct catalogue *catalogue = read_text(studio, buffer_text(&pot));
    assert_int_equal(catalogue->entries.count, COUNT_OF(messages));
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        assert_string_equal(catalogue->entries.at[i].original, messages[i].text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_catalogue_reads_the_same_however_it_was_saved),
        STUDIO_TEST(a_wrong_catalogue_gets_its_line_and_cause),
        STUDIO_TEST(a_template_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
