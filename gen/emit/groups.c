/* `when` groups: their state, and the tables and the function of each form. */
#include <string.h>

#include "emit/names.h"
#include "emit/reactions.h"
#include "emit/slots.h"
#include "emit/steps.h"

/* A form, with its slots in the order that the runtime takes: widest first. */
struct site {
    const struct group_form *form;
    size_t object; /* of the first member */
    const char *name;
    struct owned *slots;
};

static const struct slot *slot_of(const struct emitter *e, size_t object, const struct owned *owned)
{
    return plan_slot(e->plan, object, owned->channel);
}

static enum c_type type_of(const struct emitter *e, const struct site *site, size_t slot)
{
    return slot_type(e, slot_of(e, site->object, &site->slots[slot]));
}

static struct site site_of(const struct emitter *e, const struct group_form *form)
{
    size_t object = form->members.at[0].group->object, count = 0;
    struct site site = {form, object,
                        TEXT(e, "%s__%s", own_part(e, e->script->objects.at[object].name),
                             channel_name(e, form->slots.at[0].channel)),
                        NEW(e->arena, struct owned, form->slots.count)};
    for (size_t size = 4; size; size /= 2) {
        EACH (owned, form->slots) {
            if (c_type_size(slot_type(e, slot_of(e, object, owned))) == size)
                site.slots[count++] = *owned;
        }
    }
    return site;
}

void put_group_members(const struct emitter *e, struct buffer *header)
{
    EACH (form, e->plan->group_forms) {
        struct site site = site_of(e, *form);
        put(header, "struct {\nmorf__group group;");
        for (size_t i = 0; site.form->takes_time && i < site.form->slots.count; i++) {
            if (site.slots[i].manner >= MORF__MORPHS)
                put(header, "%s from_%s;",
                    c_type_size(type_of(e, &site, i)) == 4 ? "int32_t" : "uint16_t",
                    channel_name(e, site.slots[i].channel));
        }
        put(header, "} when_%s[%zu];", site.name, site.form->members.count);
    }
}

static const char *member_name(const struct emitter *e, size_t object, const struct owned *owned)
{
    return slot_member(e, object, owned->channel, TEXT(e, "%u", channel_vertex(owned->channel)));
}

static void put_slots(const struct emitter *e, struct buffer *code, const struct site *site)
{
    static const char *const manners[] = {"SWITCHES",      "SWITCHES_FORM",  "SWITCHES_VISIBLE",
                                          "SWITCHES_PATH", "KEEPS_OLD_PATH", "MORPHS",
                                          "MORPHS_SIZE",   "MORPHS_BYTE",    "MORPHS_OPACITY",
                                          "MORPHS_LEVEL",  "MORPHS_PATH"};
    _Static_assert(COUNT_OF(manners) == MORF__MORPHS_PATH + 1, "each manner has a name");
    unsigned reformed = 0;
    EACH (owned, site->form->slots)
        reformed |= owned->manner == MORF__SWITCHES_FORM ? owned->set : 0;
    put(code, "static const morf__owned %s_owned__%s[] = {", e->prefix, site->name);
    for (size_t i = 0; i < site->form->slots.count; i++) {
        const struct owned *owned = &site->slots[i];
        put(code, "{.at = offsetof(%s_layout, %s), .size = %zu, .manner = MORF__%s%s},", e->prefix,
            member_name(e, site->object, owned), c_type_size(type_of(e, site, i)),
            manners[owned->manner],
            owned->set & reformed ? TEXT(e, ", .set = %u", owned->set & reformed) : "");
    }
    put(code, "};");
}

/* Rows of a table for each member, of which the first's will do if all are the same. */
struct rows {
    struct buffer all, first;
    bool differ;
};

static void add_rows(struct rows *rows, const struct buffer *own, const char *note)
{
    if (!rows->first.size)
        put_code(&rows->first, own);
    rows->differ |= strcmp(buffer_text(own), buffer_text(&rows->first)) != 0;
    put(&rows->all, "/* %s */", note);
    put_code(&rows->all, own);
}

static const char *object_note(const struct emitter *e, const struct group_plan *member)
{
    return comment_place(e, e->script->objects.at[member->group->object].name,
                         member->group->lines.at[0].at);
}

static void put_look(const struct emitter *e, struct buffer *code, const struct site *site,
                     size_t object, size_t index)
{
    const struct mode *mode = &e->script->objects.at[object].modes.at[index];
    for (size_t i = 0; i < site->form->slots.count; i++) {
        const struct slot *slot = slot_of(e, object, &site->slots[i]);
        const struct setting *setting = mode_setting(mode, slot->channel);
        buffer_printf(code, "%s.%s = %s", i ? ", " : "{", channel_name(e, slot->channel),
                      slot_literal(e, slot, setting ? setting->value : slot->initial));
    }
    put(code, "},");
}

/* Each of these returns whether every member has rows of its own. */
static bool put_looks(const struct emitter *e, struct buffer *code, const struct site *site)
{
    struct rows rows = {new_code(e), new_code(e), false};
    EACH (member, site->form->members) {
        struct buffer own = new_code(e);
        put_look(e, &own, site, member->group->object, member->group->rest);
        EACH (when, member->group->lines)
            put_look(e, &own, site, member->group->object, when->mode);
        add_rows(&rows, &own, object_note(e, member));
    }
    put(code, "static const struct {");
    for (size_t i = 0; i < site->form->slots.count; i++)
        put(code, "%s %s;", c_type_name(type_of(e, site, i)),
            channel_name(e, site->slots[i].channel));
    put(code, "} %s_looks__%s[] = {\n%s};", e->prefix, site->name,
        buffer_text(rows.differ ? &rows.all : &rows.first));
    return rows.differ;
}

static bool put_times(struct emitter *e, struct buffer *code, const struct site *site)
{
    struct rows rows = {new_code(e), new_code(e), false};
    EACH (member, site->form->members) {
        struct buffer own = new_code(e);
        for (size_t i = 0; i < member->group->lines.count; i++) {
            uint32_t curve = member->curves[i];
            put(&own, "{.ticks = %u%s},", member->group->lines.at[i].ticks,
                curve ? TEXT(e, ", .curve = &%s[%u]", pieces_table(e), curve - 1) : "");
        }
        add_rows(&rows, &own, object_note(e, member));
    }
    put(code, "static const morf__when_time %s_times__%s[] = {\n%s};", e->prefix, site->name,
        buffer_text(rows.differ ? &rows.all : &rows.first));
    return rows.differ;
}

static const char *shift_of(const struct emitter *e, const struct site *site, size_t member)
{
    return TEXT(e, "MORF__DISTANCE(%s_layout, %s, %s)", e->prefix,
                member_name(e, site->object, site->slots),
                member_name(e, site->form->members.at[member].group->object, site->slots));
}

/* Whether the members' slots are neighbours in one array of twins. */
static bool is_evenly_spaced(const struct emitter *e, const struct site *site)
{
    const struct object_plan *first = &e->plan->objects[site->object];
    for (size_t i = 0; i < site->form->members.count; i++) {
        const struct object_plan *own = &e->plan->objects[site->form->members.at[i].group->object];
        if (own->first_twin == NONE || own->first_twin != first->first_twin ||
            own->twin_index != first->twin_index + i)
            return false;
    }
    return true;
}

static void put_shifts(const struct emitter *e, struct buffer *code, struct buffer *row,
                       const struct site *site)
{
    size_t count = site->form->members.count;
    if (count == 1)
        return;
    if (count == 2 || is_evenly_spaced(e, site)) {
        put(row, ".stride = %s,", shift_of(e, site, 1));
        return;
    }
    put(code, "static const int32_t %s_shifts__%s[] = {\n0,", e->prefix, site->name);
    for (size_t i = 1; i < count; i++)
        put(code, "%s,", shift_of(e, site, i));
    put(code, "};");
    put(row, ".shifts = %s_shifts__%s,", e->prefix, site->name);
}

static void put_items(struct emitter *e, struct buffer *row, const struct site *site)
{
    size_t count = site->form->members.count;
    int32_t *items = NEW(e->arena, int32_t, count);
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        size_t item = site->form->members.at[i].item;
        items[i] = item == NONE ? 0 : (int32_t)item + 1;
        any |= item != NONE;
    }
    struct column column = {TEXT(e, "items__%s", site->name), items, count};
    if (any)
        put(row, ".items = %s,", column_table(e, column, C_UINT16, count));
}

/* So that a press need not ask each of many groups. */
static void put_subjects(struct emitter *e, struct buffer *row, const struct site *site)
{
    enum { FEW = 4 };
    size_t count = site->form->members.count, spread = 0;
    if (count <= FEW || site->form->members.at[0].touched.first == NONE)
        return;
    int32_t *subjects = NEW(e->arena, int32_t, count);
    for (size_t i = 0; i < count; i++) {
        struct object_span span = site->form->members.at[i].touched;
        subjects[i] = (int32_t)span.first;
        spread = span.last - span.first > spread ? span.last - span.first : spread;
    }
    struct column column = {TEXT(e, "subjects__%s", site->name), subjects, count};
    put(row, ".subjects = %s,\n.spread = %zu,", column_table(e, column, C_UINT16, count), spread);
}

static bool owns(const struct group_form *form, channel_id channel)
{
    EACH (owned, form->slots) {
        if (owned->channel == channel)
            return true;
    }
    return false;
}

static void put_form(struct emitter *e, struct buffer *code, struct buffer *row,
                     const struct group_form *form)
{
    struct site site = site_of(e, form);
    const char *prefix = e->prefix, *name = site.name;
    size_t count = form->members.count;
    put(code, "/* ---- when, in %s%s ---- */\n", object_note(e, form->members.at),
        count > 1 ? TEXT(e, " and %zu more of the same form", count - 1) : "");
    put_aim(e, code, form, name);
    put_slots(e, code, &site);
    put(row, "{\n.aim = %s_aim__%s,", prefix, name);
    put(row, ".watches = %s,", watched_by(e, form));
    put(row, ".slots = %s_owned__%s,\n.slot_count = %zu,", prefix, name, form->slots.count);
    put(row, ".looks = %s_looks__%s,", prefix, name);
    put(row, ".look_size = sizeof %s_looks__%s[0],", prefix, name);
    if (put_looks(e, code, &site))
        put(row, ".own_looks = true,");
    put(row, ".times = %s_times__%s,", prefix, name);
    if (put_times(e, code, &site))
        put(row, ".own_times = true,");
    put(row, ".line_count = %zu,", form->members.at[0].group->lines.count);
    put(row, ".groups_at = offsetof(%s_layout, when_%s),", prefix, name);
    put(row, ".group_size = sizeof((%s_layout *)0)->when_%s[0],", prefix, name);
    put(row, ".count = %zu,", count);
    put_shifts(e, code, row, &site);
    put_items(e, row, &site);
    put_subjects(e, row, &site);
    if (owns(form, CHANNEL_DISABLED))
        put(row, ".disables = true,");
    put(row, "},");
    buffer_puts(code, "\n");
}

void put_groups(struct emitter *e, struct buffer *code)
{
    struct buffer rows = new_code(e);
    bool morphs_paths = false;
    EACH (form, e->plan->group_forms) {
        put_form(e, code, &rows, *form);
        morphs_paths |= owns(*form, CHANNEL_DATA_FROM) && e->drawing->uses_paths;
    }
    put(code, "static const morf__group_form %s_group_forms[] = {\n%s};\n", e->prefix,
        buffer_text(&rows));
    put(code, "static const morf__groups %s_groups = {", e->prefix);
    put(code, ".forms = %s_group_forms,\n.form_count = %zu,", e->prefix,
        e->plan->group_forms.count);
    if (morphs_paths)
        put(code, ".paths = %s_paths,", e->prefix);
    put(code, ".reactor_at = offsetof(%s_layout, reactor),\n};\n", e->prefix);
}
