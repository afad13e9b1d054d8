/* Stands in for gsKit's header: only what docs/ps2.md uses. */
typedef struct {
    unsigned char ATE, ATST, AREF, AFAIL, DATE, DATM, ZTE, ZTST;
} GSTEST;
typedef struct {
    unsigned char WMS, WMT;
    int MINU, MAXU, MINV, MAXV;
} GSCLAMP;
typedef struct {
    int Width, Height, OffsetX, OffsetY, PSMZ, ZBuffering;
    unsigned CurrentPointer, ZBuffer;
    unsigned long long PrimAlpha;
    unsigned char PABE;
    GSTEST *Test;
    GSCLAMP *Clamp;
} GSGLOBAL;
enum { GSKIT_ALLOC_ERROR, GSKIT_ALLOC_USERBUFFER };
enum { GS_TEXA, GS_PABE, GS_ALPHA_2, GS_TEST_2, GS_CLAMP_2, GS_ZBUF_2 };
unsigned long long GS_SETREG_TEXA(int, int, int);
unsigned long long GS_SETREG_TEST(int, int, int, int, int, int, int, int);
unsigned long long GS_SETREG_CLAMP(int, int, int, int, int, int);
unsigned long long GS_SETREG_ZBUF_1(unsigned, int, int);
unsigned gsKit_vram_alloc(GSGLOBAL *gs, unsigned size, unsigned char type);
void gsKit_queue_exec(GSGLOBAL *gs);
void gsKit_sync_flip(GSGLOBAL *gs);
