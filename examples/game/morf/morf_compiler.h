/* Private: all that the runtime asks of a compiler beyond C99. Each has a plain form, which gives
 * the same results. */
#ifndef MORF_COMPILER_H
#define MORF_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* With a 16-bit int the arithmetic would be wrong, so the compiler must stop here. */
typedef char morf__needs_an_int_of_32_bits[sizeof(int) == 4 ? 1 : -1];

/* Whether there are GNU attributes and builtins. clang has them even when it poses as MSVC. */
#if defined(__GNUC__) || defined(__clang__)
#define MORF__GNU 1
#else
#define MORF__GNU 0
#endif

/* Begins a helper of an inner loop, which must be inlined even at -Os. */
#if MORF__GNU && defined(__OPTIMIZE__)
#define MORF__INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER) && !MORF__GNU
#define MORF__INLINE static __forceinline
#else
#define MORF__INLINE static inline
#endif

/* Goes before a function's type, and keeps it out of its callers, with its stack frame. */
#if MORF__GNU
#define MORF__NOINLINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define MORF__NOINLINE __declspec(noinline)
#else
#define MORF__NOINLINE
#endif

/* Marks code that clang would unroll and inline even in a build for size. */
#if defined(__clang__) && defined(__OPTIMIZE_SIZE__)
#define MORF__COMPACT __attribute__((minsize))
#else
#define MORF__COMPACT
#endif

#if MORF__GNU
#define MORF__LIKELY(condition) __builtin_expect(!!(condition), 1)
#define MORF__UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define MORF__LIKELY(condition) (condition)
#define MORF__UNLIKELY(condition) (condition)
#endif

/* Goes after `struct`. C99 has no way to say it, so no result may depend on it. */
#if MORF__GNU
#define MORF__ALIGNED(bytes) __attribute__((aligned(bytes)))
#elif defined(_MSC_VER)
#define MORF__ALIGNED(bytes) __declspec(align(bytes))
#elif defined(__TINYC__)
#define MORF__ALIGNED(bytes) __attribute((aligned(bytes))) /* glibc defines __attribute__ away */
#else
#define MORF__ALIGNED(bytes)
#endif

/* Marks a type that may lie over any other. It is a courtesy to callers with GNU compilers: the
 * runtime's own code uses morf__load32 and morf__store32, which are right everywhere. */
#if MORF__GNU
#define MORF__MAY_ALIAS __attribute__((may_alias))
#else
#define MORF__MAY_ALIAS
#endif

/* memcpy and memset, for which a freestanding compiler has no header. */
#if MORF__GNU
#define MORF__COPY(to, from, size) ((void)__builtin_memcpy(to, from, size))
#define MORF__FILL(to, byte, size) ((void)__builtin_memset(to, byte, size))
#else
#define MORF__COPY(to, from, size) morf__copy_bytes((uint8_t *)(to), (const uint8_t *)(from), size)
#define MORF__FILL(to, byte, size) morf__fill_bytes((uint8_t *)(to), byte, size)

static inline void morf__copy_bytes(uint8_t *to, const uint8_t *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = from[i];
}

static inline void morf__fill_bytes(uint8_t *to, uint8_t byte, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = byte;
}
#endif

/* Four bytes at an address that is a multiple of 4, whatever their type, in the CPU's order. */
#if MORF__GNU
typedef uint32_t MORF__MAY_ALIAS morf__any_word;

MORF__INLINE uint32_t morf__load32(const void *address)
{
    return *(const morf__any_word *)address;
}

MORF__INLINE void morf__store32(void *address, uint32_t word)
{
    *(morf__any_word *)address = word;
}
#else
MORF__INLINE uint32_t morf__load32(const void *address)
{
    uint32_t word;
    MORF__COPY(&word, address, sizeof word);
    return word;
}

MORF__INLINE void morf__store32(void *address, uint32_t word)
{
    MORF__COPY(address, &word, sizeof word);
}
#endif

/* No standard macro gives the byte order. An optimising compiler makes this a constant. */
MORF__INLINE bool morf__little_endian(void)
{
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 1;
}

/* The word that lies in memory as these two 16-bit numbers do. */
MORF__INLINE uint32_t morf__word_of_halves(uint32_t first, uint32_t second)
{
    return morf__little_endian() ? second << 16 | first : first << 16 | second;
}

/* From the CPU's order to little-endian, or back. */
MORF__INLINE uint32_t morf__little32(uint32_t word)
{
    if (morf__little_endian())
        return word;
    word = (word & 0x00FF00FFU) << 8 | (word >> 8 & 0x00FF00FFU);
    return word << 16 | word >> 16;
}

/* The zero bits above and below the ones of a word that is not 0. Where the CPU has no instruction
 * for these, the builtins would call a library. */
#if MORF__GNU && (defined(__x86_64__) || defined(__i386__) || defined(__wasm__) ||                 \
                  (defined(__ARM_FEATURE_CLZ) && __ARM_ARCH >= 7))
MORF__INLINE int morf__leading_zeros(uint32_t word)
{
    return __builtin_clz(word);
}

MORF__INLINE int morf__trailing_zeros(uint32_t word)
{
    return __builtin_ctz(word);
}
#else
static inline int morf__leading_zeros(uint32_t word)
{
    int zeros = 0;
    for (int bits = 16; bits > 0; bits >>= 1) {
        if (word >> (32 - bits) == 0) {
            word <<= bits;
            zeros += bits;
        }
    }
    return zeros;
}

static inline int morf__trailing_zeros(uint32_t word)
{
    return 31 - morf__leading_zeros(word & (0 - word));
}
#endif

#endif
