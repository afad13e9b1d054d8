/* Putting off the signals that end a program for as long as it has temporary files. */
#ifndef GEN_HOST_INTERRUPT_H
#define GEN_HOST_INTERRUPT_H

#include <stdbool.h>
#include <sys/types.h>

/* From here on such a signal is only noted, and the limit on file sizes gives an error. */
void interrupt_hold(void);

bool interrupt_came(void);

/* An interrupt, even one that has come already, ends this process group. 0 for none. */
void interrupt_forward(pid_t group);

/* Lets a noted signal take its course. */
void interrupt_release(void);

#endif
