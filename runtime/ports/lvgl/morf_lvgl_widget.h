/* Private: what the files of the LVGL widget share. */
#ifndef MORF_LVGL_WIDGET_H
#define MORF_LVGL_WIDGET_H

#include "morf_lvgl.h"

#if LVGL_VERSION_MAJOR != 9 || LVGL_VERSION_MINOR < 2
#error "morf's widget needs LVGL 9.2 or a later 9.x"
#endif

/* A widget's class needs it. Builds have either LVGL's root or its src on the include path. */
#if __has_include("lvgl_private.h")
#include "lvgl_private.h"
#else
#include "src/lvgl_private.h"
#endif

/* It lies apart from the lv_obj_t, which a layout's handler may delete in the middle of a call. */
typedef struct morf__lvgl {
    lv_obj_t *obj; /* NULL once deleted */
    void *layout;
    morf__lvgl_script script;
    lv_timer_t *timer;
    morf_clock clock;
    unsigned depth; /* of calls between morf__lvgl_enter and morf__lvgl_leave */

    lv_indev_t *pointer; /* the last to press or hover. It may have been deleted since */
    lv_point_t point;    /* where that was, in the layout */
    bool is_pressed, is_hovered;

    bool is_stale; /* the list was not kept up while the widget was out of sight */
    size_t count;
    morf_prim prims[]; /* what LVGL shows, or will when it has drawn what is invalid */
} morf__lvgl;

/* These go around calls that can run the layout's handler. The second invalidates what has changed;
 * or frees the widget, if the handler deleted it. */
void morf__lvgl_enter(morf__lvgl *widget);
void morf__lvgl_leave(morf__lvgl *widget);

/* Between those two. False if the widget has been deleted. */
bool morf__lvgl_catch_up(morf__lvgl *widget);

/* Passes an event on to a layout that takes touch, if it is input. */
void morf__lvgl_take_input(morf__lvgl *widget, lv_event_t *event);

/* Finds what LVGL has no event for: a mouse's moves, and a press that has been cut short. */
void morf__lvgl_poll_pointer(morf__lvgl *widget);

/* Draws a list over what a layer holds, inside `stage`, whose corner is the list's (0, 0). */
void morf__lvgl_paint(lv_layer_t *layer, const lv_area_t *stage, const morf_prim *prims,
                      size_t count, lv_opa_t opacity);

#endif
