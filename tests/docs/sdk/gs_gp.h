/* Stands in for ps2sdk's header: only what docs/ps2.md uses. */
enum { GS_REG_TEXA, GS_REG_FBA, GS_REG_ALPHA, GS_REG_TEST, GS_REG_CLAMP, GS_REG_ZBUF };
unsigned long long GS_SET_TEXA(int, int, int);
unsigned long long GS_SET_ALPHA(int, int, int, int, int);
unsigned long long GS_SET_TEST(int, int, int, int, int, int, int, unsigned);
unsigned long long GS_SET_CLAMP(int, int, int, int, int, int);
unsigned long long GS_SET_ZBUF(unsigned, unsigned, unsigned);
