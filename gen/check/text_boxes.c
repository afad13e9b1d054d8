/* Between text and layout: a text's box places its neighbours, and they may give it its width. */
#include "check/texts.h"
#include "layout/layout.h"

struct subject_ruler {
    struct text_ruler ruler;
    struct typesetter *setter;
    struct subject **subjects; /* by object */
};

static int32_t wrapping_width(const struct formula *width, size_t language)
{
    return morf__text_width(formula_in(width, language), MORF_FIXED_BITS);
}

/* Whether no string can have more than the lines that it shows now. */
static bool is_one_line(const struct subject *subject, const struct formula *width)
{
    return subject->style.lines == 1 ||
           (subject->text->source == TEXT_OF_NUMBER && formula_is(width, 0));
}

static bool measure(struct text_ruler *ruler, size_t object, size_t language,
                    const struct formula *width, unsigned axis, int32_t *length)
{
    struct typesetter *setter = ((struct subject_ruler *)ruler)->setter;
    const struct subject *subject = ((struct subject_ruler *)ruler)->subjects[object];
    if (!subject->has_fixed_style)
        return false;
    const struct font *font = &setter->checker->script->art.fonts.at[*subject->fonts.at];
    if (axis && is_one_line(subject, width)) {
        *length = font->header[MORF__FONT_LINE_HEIGHT];
        return true;
    }
    enum text_source source = subject->text->source;
    bool is_known =
        source == TEXT_OF_SCRIPT || (source == TEXT_OF_PATTERN && axis && formula_is(width, 0));
    if (!is_known || !formula_is_known(width) || subject->strings.count != 1 ||
        (source == TEXT_OF_SCRIPT && starting_value(subject->object, CHANNEL_STRING) < 0))
        return false;
    struct wording *wording = wording_of(setter, subject->strings.at, *subject->fonts.at, language);
    morf__text text = text_of_wording(setter, subject, wording, language);
    morf__text_box box;
    text.width = wrapping_width(width, language);
    text.layout(&text, NULL, &box);
    *length = axis ? box.y1 - box.y0 : box.x1 - box.x0;
    return true;
}

static void note(struct text_ruler *ruler, size_t object, struct text_setting setting)
{
    const struct checker *checker = ((struct subject_ruler *)ruler)->setter->checker;
    struct subject *subject = ((struct subject_ruler *)ruler)->subjects[object];
    struct text *text = subject->text;
    bool is_known = formula_is_known(setting.width);
    int32_t *widths = NEW(checker->arena, int32_t, language_count(checker->script));
    for (size_t i = 0; is_known && i < language_count(checker->script); i++)
        widths[i] = wrapping_width(setting.width, i);
    subject->widths = widths;
    if (setting.width->high > 0 && text->form == TEXT_PLAIN)
        text->form = TEXT_WRAPPED;
    text->has_anchor |= setting.is_turned;
    text->is_mirrored = setting.mirrors && has_right_to_left(checker->script) &&
                        (text->has_anchor || setting.width->high > 0);
    subject->is_fixed =
        subject->has_fixed_style && is_known && setting.mirrors == setting.may_mirror;
}

void check_arrangement(struct typesetter *setter)
{
    struct checker *checker = setter->checker;
    struct script *script = checker->script;
    if (checker_has_failed(checker))
        return;
    struct subject_ruler ruler = {
        {measure, note}, setter, NEW(checker->arena, struct subject *, script->objects.count)};
    EACH (subject, setter->subjects)
        ruler.subjects[subject->object - script->objects.at] = subject;
    script->arrangement = arrange_script(checker->arena, script, &ruler.ruler);
}
