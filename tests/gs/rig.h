/* The writer wired to a replayed GS, with the rasterizer beside it drawing the same lists. */
#ifndef TESTS_GS_RIG_H
#define TESTS_GS_RIG_H

#include "raster/fixture.h"
#include "replay/machine.h"

enum { RIG_WIDTH = 200, RIG_HEIGHT = 120, RIG_SLOTS = 128 };
enum { KIB = 1024, CENTRED = 2048 * 16, GSKIT_FREE_VRAM = 0x348000 };

/* What the last list took. */
struct traffic {
    size_t qwords, buffers;
    size_t uploads, uploaded_bytes;
    size_t writes[REGISTER_COUNT];
    size_t repeats[REGISTER_COUNT]; /* writes of the value that the list had already put there */
};

struct rig {
    struct arena arena;
    morf_gs_slot slots[RIG_SLOTS];
    morf_gs_setup setup; /* to change before rig_connect, which may be called again */
    size_t capacity;     /* of each buffer */

    morf_gs gs;
    struct replay *replay;
    morf_surface replayed, direct;
    struct traffic traffic;
    LIST(morf_qword) sent;
};

/* cmocka's state: a rig set up as gsKit leaves the GS. */
int rig_make(void **state);
int rig_free(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_make, rig_free)

/* Starts a writer, on a GS whose other registers hold values that would spoil the picture. */
void rig_connect(struct rig *rig);

/* Sends the rest of the list that was begun. */
void rig_drain(struct rig *rig);

/* Draws a list both ways. Fails unless the pixels agree, and all that is the caller's is intact. */
void rig_draw(struct rig *rig, const morf_prim *prims, size_t count);

void assert_same_pixels(const struct rig *rig);

/* Noise, so that any wrong texel shows. */
morf_texture rig_texture(struct rig *rig, unsigned format, int width, int height, uint32_t seed);

/* All of a texture at its own size. */
morf_prim sprite_of(morf_texture texture, int x, int y);

#endif
