#include "targets/r5900.h"

#include <stdbool.h>

/* clang-format off */
enum {
    SPECIAL, REGIMM, J, JAL, BEQ, BNE, BLEZ, BGTZ, ADDIU = 9, SLTI, SLTIU, ANDI, ORI, XORI, LUI,
    DADDIU = 25, LDL, LDR, LB = 32, LH, LWL, LW, LBU, LHU, LWR, LWU, SB, SH, SWL, SW, SDL, SDR, SWR,
    LD = 55, SD = 63
};
enum {
    SLL, SRL = 2, SRA, SLLV, SRLV = 6, SRAV, JR, JALR, MOVZ, MOVN, SYSCALL, SYNC = 15, MFHI,
    MFLO = 18, DSLLV = 20, DSRLV = 22, DSRAV, MULT, MULTU, DIV, DIVU, ADDU = 33, SUBU = 35, AND, OR,
    XOR, NOR, SLT = 42, SLTU, DADDU = 45, DSUBU = 47, DSLL = 56, DSRL = 58, DSRA, DSLL32,
    DSRL32 = 62, DSRA32
};
/* clang-format on */

static uint64_t extend(uint64_t word)
{
    return (uint64_t)(int64_t)(int32_t)word;
}

static uint64_t set_halves(struct r5900 *cpu, uint64_t high, uint64_t low)
{
    cpu->hi = extend(high);
    return cpu->lo = extend(low);
}

/* Returns the new value of the destination register, which was `old`. */
static uint64_t run_special(struct r5900 *cpu, uint32_t word, uint64_t s, uint64_t t, uint64_t old)
{
    unsigned function = word & 63, shift = word >> 6 & 31;
    if ((function == DIV || function == DIVU) && (uint32_t)t == 0)
        bus_fault("a division by zero");
    uint64_t product = function == MULT ? extend(s) * extend(t) : (s & UINT32_MAX) * (uint32_t)t;
    /* clang-format off */
    switch (function) {
    case SLL: return extend(t << shift);
    case SRL: return extend((uint32_t)t >> shift);
    case SRA: return extend(extend(t) >> shift);
    case SLLV: return extend(t << s % 32);
    case SRLV: return extend((uint32_t)t >> s % 32);
    case SRAV: return extend(extend(t) >> s % 32);
    case DSLLV: return t << s % 64;
    case DSRLV: return t >> s % 64;
    case DSRAV: return (uint64_t)((int64_t)t >> s % 64);
    case DSLL: case DSLL32: return t << (shift + (function & 4) * 8);
    case DSRL: case DSRL32: return t >> (shift + (function & 4) * 8);
    case DSRA: case DSRA32: return (uint64_t)((int64_t)t >> (shift + (function & 4) * 8));
    case JR: case JALR: cpu->next_pc = (uint32_t)s; return cpu->pc + 4;
    case MOVZ: return t == 0 ? s : old;
    case MOVN: return t != 0 ? s : old;
    case SYSCALL: bus_syscall(cpu); return old;
    case SYNC: return old;
    case MFHI: return cpu->hi;
    case MFLO: return cpu->lo;
    case MULT: case MULTU: return set_halves(cpu, product >> 32, product);
    case DIV: return set_halves(cpu, (int64_t)s % (int64_t)t, (int64_t)s / (int64_t)t);
    case DIVU: return set_halves(cpu, (uint32_t)s % (uint32_t)t, (uint32_t)s / (uint32_t)t);
    case ADDU: return extend(s + t);
    case SUBU: return extend(s - t);
    case DADDU: return s + t;
    case DSUBU: return s - t;
    case AND: return s & t;
    case OR: return s | t;
    case XOR: return s ^ t;
    case NOR: return ~(s | t);
    case SLT: return (int64_t)s < (int64_t)t;
    case SLTU: return s < t;
    default: bus_fault("an unknown instruction");
    }
    /* clang-format on */
}

static uint32_t aligned(uint32_t address, unsigned size)
{
    if (address % size != 0)
        bus_fault("a misaligned load or store");
    return address;
}

static uint64_t load(uint32_t address, unsigned size)
{
    return bus_load(aligned(address, size), size);
}

/* The "left" and "right" instructions move the register's high or low bytes, as far as the bounds
 * of the aligned word. Returns the register's new value. */
static uint64_t move_part(uint32_t address, unsigned size, bool left, bool store, uint64_t t)
{
    unsigned count = left ? address % size + 1 : size - address % size;
    for (unsigned i = 0; i < count; i++) {
        unsigned bit = 8 * (left ? size - 1 - i : i);
        uint32_t at = left ? address - i : address + i;
        if (store)
            bus_store(at, 1, t >> bit);
        else
            t = (t & ~((uint64_t)0xFF << bit)) | bus_load(at, 1) << bit;
    }
    return size == 4 && !store ? extend(t) : t;
}

static uint64_t branch(struct r5900 *cpu, bool taken, uint64_t offset, uint64_t t)
{
    if (taken)
        cpu->next_pc = cpu->pc + (uint32_t)offset * 4;
    return t;
}

/* Returns the new value of the register `t`. */
static uint64_t run_immediate(struct r5900 *cpu, uint32_t word, uint64_t s, uint64_t t)
{
    unsigned opcode = word >> 26, size = opcode == SD ? 8 : (opcode & 3) + 1;
    uint64_t bits = word & 0xFFFF, number = (uint64_t)(int64_t)(int16_t)bits;
    uint32_t address = (uint32_t)(s + number);
    /* clang-format off */
    switch (opcode) {
    case REGIMM: return branch(cpu, ((int64_t)s >= 0) == (word >> 16 & 1), number, t);
    case BEQ: return branch(cpu, s == t, number, t);
    case BNE: return branch(cpu, s != t, number, t);
    case BLEZ: return branch(cpu, (int64_t)s <= 0, number, t);
    case BGTZ: return branch(cpu, (int64_t)s > 0, number, t);
    case ADDIU: return extend(s + number);
    case DADDIU: return s + number;
    case SLTI: return (int64_t)s < (int64_t)number;
    case SLTIU: return s < number;
    case ANDI: return s & bits;
    case ORI: return s | bits;
    case XORI: return s ^ bits;
    case LUI: return extend(bits << 16);
    case LB: return (uint64_t)(int64_t)(int8_t)load(address, 1);
    case LH: return (uint64_t)(int64_t)(int16_t)load(address, 2);
    case LW: return extend(load(address, 4));
    case LBU: case LHU: case LWU: return load(address, size);
    case LD: return load(address, 8);
    case SB: case SH: case SW: case SD: bus_store(aligned(address, size), size, t); return t;
    case LWL: case LWR: return move_part(address, 4, opcode == LWL, false, t);
    case LDL: case LDR: return move_part(address, 8, opcode == LDL, false, t);
    case SWL: case SWR: return move_part(address, 4, opcode == SWL, true, t);
    case SDL: case SDR: return move_part(address, 8, opcode == SDL, true, t);
    default: bus_fault("an unknown instruction");
    }
    /* clang-format on */
}

void r5900_step(struct r5900 *cpu)
{
    uint32_t word = (uint32_t)load(cpu->pc, 4), opcode = word >> 26;
    uint64_t s = cpu->r[word >> 21 & 31], *t = &cpu->r[word >> 16 & 31];
    uint64_t *d = &cpu->r[word >> 11 & 31];
    cpu->pc = cpu->next_pc;
    cpu->next_pc += 4;
    if (opcode == SPECIAL) {
        *d = run_special(cpu, word, s, *t, *d);
    } else if (opcode == J || opcode == JAL) {
        cpu->r[opcode == JAL ? 31 : 0] = cpu->pc + 4;
        cpu->next_pc = word << 6 >> 4;
    } else {
        *t = run_immediate(cpu, word, s, *t);
    }
    cpu->r[0] = 0;
}
