/* Stands in for ps2sdk's header: only what docs/ps2.md uses. */
typedef struct {
    unsigned width, height, psm;
} framebuffer_t;
typedef struct {
    unsigned enable, method, address, zsm, mask;
} zbuffer_t;
enum { ZTEST_METHOD_ALLPASS = 1 };
