/* For other CPUs, under qemu-user and with no libc: the kernels against the reference. The exit
 * status is 0, or the number in enum morf_kernels of those that differ or are missing. */
#include "raster/scenes.h"

#ifdef __ARM_NEON
#define WIDEST MORF_KERNELS_NEON
#else
#define WIDEST MORF_KERNELS_WORD
#endif

void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
void start(void);

void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile uint8_t *)to)[i] = (uint8_t)byte;
    return to;
}

static void exit_with(long status)
{
#if defined(__aarch64__)
    __asm__ volatile("mov x0, %0; mov x8, 93; svc 0" : : "r"(status) : "x0", "x8");
#elif defined(__arm__)
    __asm__ volatile("mov r0, %0; mov r7, #1; svc 0" : : "r"(status) : "r0", "r7");
#elif defined(__powerpc__)
    __asm__ volatile("mr 3, %0; li 0, 1; sc" : : "r"(status) : "r0", "r3");
#else
    (void)status;
#endif
}

static void *allocate(size_t size)
{
    static uint8_t pool[1 << 20];
    static size_t used;
    used += size;
    return pool + used - size;
}

static bool all_agree(enum morf_kernels kernels, const struct scene_art *art, uint8_t *buffers[2])
{
    for (uint32_t seed = 0; seed < 1500; seed++) {
        if (!scene_kernels_agree(kernels, art, seed, buffers))
            return false;
    }
    return true;
}

void start(void)
{
    struct scene_art art;
    uint32_t seed = 1;
    scene_make_art(&art, &seed, allocate);
    uint8_t *buffers[] = {allocate(SCENE_BUFFER_SIZE), allocate(SCENE_BUFFER_SIZE)};
    morf_surface fresh = morf_surface_rgba(NULL, 0, 0, 0), widest = fresh;
    if (!morf_surface_use(&widest, WIDEST) || fresh.paint != widest.paint ||
        !all_agree(WIDEST, &art, buffers))
        exit_with(WIDEST);
    exit_with(0);
}
