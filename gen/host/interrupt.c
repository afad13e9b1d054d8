#include "host/interrupt.h"

#include <signal.h>

#include "base/arena.h"

static const int held[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXFSZ};
static struct sigaction before[COUNT_OF(held)];
static volatile sig_atomic_t noted, follower;

static void end_follower(void)
{
    if (noted && follower)
        kill(-follower, SIGKILL);
}

static void note(int number)
{
    if (number != SIGXFSZ)
        noted = number;
    end_follower();
}

void interrupt_hold(void)
{
    struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        sigaction(held[i], NULL, &before[i]);
        if (before[i].sa_handler != SIG_IGN)
            sigaction(held[i], &action, NULL);
    }
}

bool interrupt_came(void)
{
    return noted != 0;
}

void interrupt_forward(pid_t group)
{
    follower = group;
    end_follower();
}

void interrupt_release(void)
{
    for (size_t i = 0; i < COUNT_OF(held); i++)
        sigaction(held[i], &before[i], NULL);
    int number = noted;
    noted = 0;
    if (number)
        raise(number);
}
