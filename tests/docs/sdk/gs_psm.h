/* Stands in for ps2sdk's header: only what docs/ps2.md uses. */
enum { GS_PSM_32, GS_PSM_16 = 2, GS_PSM_16S = 10 };
