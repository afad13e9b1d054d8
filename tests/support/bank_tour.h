/* Reads all that a bank offers, as a game would. It is freestanding, to run on other CPUs. */
#ifndef TESTS_SUPPORT_BANK_TOUR_H
#define TESTS_SUPPORT_BANK_TOUR_H

#include "morf_bank.h"

/* Made by the first release, and never to be made again: every later runtime must read it. */
#define FIRST_BANK "tests/fuzz/bank/version-1.bank"
#define FIRST_BANK_TOUR 0x1DF4CB5BU

/* A hash of every texel, colour and chunk, and of the first cels that each clip plays. */
uint32_t bank_tour(const morf_bank *bank);

#endif
