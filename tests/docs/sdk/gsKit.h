/* Stands in for gsKit's header: only what docs/ps2.md calls. */
typedef struct {
    int Width, Height, OffsetX, OffsetY;
} GSGLOBAL;
enum { GSKIT_ALLOC_USERBUFFER = 1 };
unsigned gsKit_vram_alloc(GSGLOBAL *gs, unsigned size, unsigned char type);
void gsKit_queue_exec(GSGLOBAL *gs);
void gsKit_sync_flip(GSGLOBAL *gs);
