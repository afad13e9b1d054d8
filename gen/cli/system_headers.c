#include "cli/system_headers.h"

#include <ctype.h>
#include <string.h>

static const char system_headers[] =
    /* C */
    " assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal"
    " stdalign stdarg stdatomic stdbit stdckdint stdio stdlib stdnoreturn string tgmath threads"
    " time uchar wchar wctype"
    /* POSIX */
    " aio cpio devctl dirent dlfcn endian fcntl fmtmsg fnmatch ftw glob grp iconv langinfo libgen"
    " libintl monetary mqueue ndbm netdb nl_types poll pthread pwd regex sched search semaphore"
    " spawn strings stropts syslog tar termios ulimit unistd utime utmpx wordexp"
    /* glibc, musl, newlib and the BSDs */
    " _ansi _newlib_version alloca ar argp argz byteswap elf envz err error execinfo "
    "features-time64"
    " fstab fts getopt ieee754 ieeefp ifaddrs link malloc memory mntent newlib obstack paths"
    " picolibc printf pty reent resolv shadow stdc-predef stdio_ext syscall sysexits ucontext utmp"
    " values wait xlocale"
    /* Windows */
    " conio corecrt crtdefs direct intrin io process sal share tchar vadefs vcruntime windows"
    /* compilers */
    " arm_acle arm_neon cpuid emmintrin immintrin mm_malloc mmintrin stdint-gcc syslimits unwind"
    " varargs x86intrin xmmintrin ";

void warn_of_hidden_header(struct diag *diag, const char *name)
{
    /* Case does not tell files apart on Windows and macOS. */
    char *word = arena_printf(diag->arena, " %s ", name);
    for (char *letter = word; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (!strchr(name, ' ') && strstr(system_headers, word))
        diag_warning(diag, (struct location){0},
                     "%s.h can hide the system header of that name; pick another with --name",
                     name);
}
