/* A window, and what the user does in it. */
#ifndef GEN_PLAY_DISPLAY_H
#define GEN_PLAY_DISPLAY_H

#include "base/diag.h"
#include "play/canvas.h"

/* A key that types a character is that character, whatever the keyboard's layout. */
enum key {
    KEY_ENTER = '\n',
    KEY_TAB = '\t',
    KEY_BACKSPACE = '\b',
    KEY_UP = 256,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_HOME,
    KEY_END,
    KEY_BACK_TAB, /* with Shift */
    KEY_ESCAPE
};

struct gesture {
    enum {
        GESTURE_KEY,
        GESTURE_PRESS,
        GESTURE_DRAG,
        GESTURE_RELEASE,
        GESTURE_HOVER,
        GESTURE_WHEEL,
        GESTURE_EXPOSE,
        GESTURE_CLOSE
    } kind;
    int key;
    int x, y;   /* of the pointer */
    int dx, dy; /* of a drag or the wheel */
};

struct display;

/* In diag's arena; NULL after reporting an error. */
struct display *display_open(struct diag *diag, const char *title, int width, int height);
void display_close(struct display *display);

/* The next gesture; false if none is waiting. */
bool display_poll(struct display *display, struct gesture *gesture);

/* Of the window's present size, until the next call. */
struct canvas display_canvas(struct display *display);
void display_show(struct display *display);

#endif
