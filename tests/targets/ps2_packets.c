/* The PS2 example with no console under it: prints the packets of one round. */
#include "../examples/ps2/console.h"
#include "targets/output.h"

int main(void);

void console_send(const morf_qword *packet, size_t qwords)
{
    output(packet, qwords * sizeof *packet);
}

void console_show(unsigned page)
{
    (void)page;
}

int main(void)
{
    play_shows();
    return 0;
}
