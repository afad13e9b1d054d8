/* A layout as a widget of LVGL 9.2 or later, with LVGL's clock and input.
 *
 *     MORF_LVGL_WIDGET(gauge, GAUGE)
 *     static gauge_layout gauge;
 *     ...
 *     gauge_init(&gauge);
 *     lv_obj_center(gauge_lvgl_create(lv_screen_active(), &gauge));
 */
#ifndef MORF_LVGL_H
#define MORF_LVGL_H

#include "lvgl.h"
#include "morf.h"

MORF_BEGIN_DECLS

/* Given a script's prefix in both cases, it defines
 *
 *     static lv_obj_t *name_lvgl_create(lv_obj_t *parent, name_layout *layout);
 *
 * which gives NULL if LVGL's heap is full. The layout must be initialized and outlive the widget.
 * The widget calls its `advance` and `draw`, and the program may call all else. */
#define MORF_LVGL_WIDGET(name, NAME)                                                               \
    MORF__LVGL_BASICS(name)                                                                        \
    MORF__LVGL_IF(NAME##_TAKES_TOUCH, MORF__LVGL_TOUCH, MORF__LVGL_NO_TOUCH)                       \
    (name) MORF__LVGL_IF(NAME##_RESIZABLE, MORF__LVGL_RESIZE, MORF__LVGL_NO_RESIZE)(               \
        name) static inline lv_obj_t *name##_lvgl_create(lv_obj_t *parent, name##_layout *layout)  \
    {                                                                                              \
        morf__lvgl_script script = {NAME##_SCREEN_WIDTH,  NAME##_SCREEN_HEIGHT, NAME##_MAX_PRIMS,  \
                                    name##__lvgl_advance, name##__lvgl_changed, name##__lvgl_draw, \
                                    name##__lvgl_resize,  name##__lvgl_touch};                     \
        return morf__lvgl_create(parent, layout, &script);                                         \
    }

extern const lv_obj_class_t morf_lvgl_class;

/* Brings the layout to LVGL's present time, and invalidates what has changed. The widget's timer
 * does this, so it is needed only before lv_refr_now. A layout's handler must not call it. */
void morf_lvgl_update(lv_obj_t *obj);

/* The widget's timer, for lv_timer_set_period. It starts at LV_DEF_REFR_PERIOD. */
lv_timer_t *morf_lvgl_timer(lv_obj_t *obj);

/* Private from here on: a script's functions, behind types that suit any script. */

typedef struct morf__lvgl_touch {
    void (*pointer)(void *layout, int32_t x, int32_t y, bool down);
    void (*forbid_tap)(void *layout); /* for the present press */
    void (*wheel)(void *layout, int32_t dy);
    void (*key)(void *layout, enum morf_key key);
    bool (*hits)(const void *layout, int32_t x, int32_t y);
} morf__lvgl_touch;

typedef struct morf__lvgl_script {
    int32_t width, height;
    size_t max_prims;
    void (*advance)(void *layout, morf_ticks ticks);
    bool (*changed)(const void *layout);
    size_t (*draw)(void *layout, morf_prim *prims);
    void (*resize)(void *layout, int32_t width, int32_t height); /* or NULL */
    const morf__lvgl_touch *touch;                               /* or NULL */
} morf__lvgl_script;

lv_obj_t *morf__lvgl_create(lv_obj_t *parent, void *layout, const morf__lvgl_script *script);

/* `yes` if `flag` is a macro for 1, and `no` if it is undefined. Only in the first case does the
 * pasted name expand, and its comma then moves `yes` into second place. */
#define MORF__LVGL_IF(flag, yes, no) MORF__LVGL_PASTE(flag, yes, no)
#define MORF__LVGL_PASTE(flag, yes, no) MORF__LVGL_EXPAND(MORF__LVGL_COMMA_##flag yes, no, ~)
#define MORF__LVGL_COMMA_1 ~,
#define MORF__LVGL_EXPAND(...) MORF__LVGL_SECOND(__VA_ARGS__)
#define MORF__LVGL_SECOND(first, second, ...) second

#define MORF__LVGL_BASICS(name)                                                                    \
    static void name##__lvgl_advance(void *layout, morf_ticks ticks)                               \
    {                                                                                              \
        name##_advance((name##_layout *)layout, ticks);                                            \
    }                                                                                              \
    static bool name##__lvgl_changed(const void *layout)                                           \
    {                                                                                              \
        return name##_changed((const name##_layout *)layout);                                      \
    }                                                                                              \
    static size_t name##__lvgl_draw(void *layout, morf_prim *prims)                                \
    {                                                                                              \
        return name##_draw((name##_layout *)layout, prims);                                        \
    }

#define MORF__LVGL_NO_RESIZE(name)                                                                 \
    static void (*const name##__lvgl_resize)(void *, int32_t, int32_t) = NULL;
#define MORF__LVGL_RESIZE(name)                                                                    \
    static void name##__lvgl_resize(void *layout, int32_t width, int32_t height)                   \
    {                                                                                              \
        name##_resize((name##_layout *)layout, width, height);                                     \
    }

#define MORF__LVGL_NO_TOUCH(name) static const morf__lvgl_touch *const name##__lvgl_touch = NULL;
#define MORF__LVGL_TOUCH(name)                                                                     \
    static void name##__lvgl_pointer(void *layout, int32_t x, int32_t y, bool down)                \
    {                                                                                              \
        name##_pointer((name##_layout *)layout, x, y, down);                                       \
    }                                                                                              \
    static void name##__lvgl_forbid_tap(void *layout)                                              \
    {                                                                                              \
        ((name##_layout *)layout)->touch.taps = false;                                             \
    }                                                                                              \
    static void name##__lvgl_wheel(void *layout, int32_t dy)                                       \
    {                                                                                              \
        name##_wheel((name##_layout *)layout, 0, dy);                                              \
    }                                                                                              \
    static void name##__lvgl_key(void *layout, enum morf_key key)                                  \
    {                                                                                              \
        name##_key((name##_layout *)layout, key);                                                  \
    }                                                                                              \
    static bool name##__lvgl_hits(const void *layout, int32_t x, int32_t y)                        \
    {                                                                                              \
        return name##_hit((const name##_layout *)layout, x, y) != MORF_NONE;                       \
    }                                                                                              \
    static const morf__lvgl_touch name##__lvgl_touch[] = {                                         \
        {name##__lvgl_pointer, name##__lvgl_forbid_tap, name##__lvgl_wheel, name##__lvgl_key,      \
         name##__lvgl_hits}};

MORF_END_DECLS

#endif
