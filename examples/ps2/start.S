/* From the loader to main, and calls to the kernel, which takes their number in $3. */
#define STACK_SIZE 0x20000
#define EXIT 0x04
#define SETUP_THREAD 0x3C

    .set noreorder
    .section .text.start, "ax"

    .global _start
_start:
    la $8, bss_start
    la $9, bss_end
1:  sd $0, 0($8)
    addiu $8, $8, 8
    bne $8, $9, 1b
    nop

    move $4, $0 /* no global pointer */
    li $5, -1   /* a stack at the top of memory */
    li $6, STACK_SIZE
    la $7, arguments
    la $8, finish
    li $3, SETUP_THREAD
    syscall
    move $sp, $2
    jal main
    nop
finish:
    move $4, $0
    li $3, EXIT
    syscall

/* void kernel_call(uint32_t first, uint32_t second, uint32_t third, uint32_t number) */
    .global kernel_call
kernel_call:
    move $3, $7
    syscall
    jr $31
    nop

    .bss
    .balign 16
arguments: /* the kernel leaves argc, argv and their text here */
    .space 512
