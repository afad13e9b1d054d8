/* The morf command, from its arguments to its exit status. */
#ifndef GEN_CLI_CLI_H
#define GEN_CLI_CLI_H

int cli_main(int argc, char **argv);

#endif
