"""check_r5900.py FILE...: holds R5900 programs to a list of instructions, and to safe short loops."""

import re
import subprocess
import sys
import tempfile

# A list of what is allowed, because objdump prints what the R5900 lacks under other names: dmult
# and ll as .word, and clz as madd1. r5900.c runs the same instructions.
BRANCHES = set("beq bne blez bgtz bltz bgez j".split())
ALLOWED = BRANCHES | set(
    """jal jalr jr syscall sync sync.p
    addiu addu subu negu daddiu daddu dsubu dnegu dli lui and andi or ori xor xori nor
    slt slti sltu sltiu movn movz mult multu div divu mfhi mflo
    sll srl sra sllv srlv srav dsll dsrl dsra dsll32 dsrl32 dsra32 dsllv dsrlv dsrav
    lb lbu lh lhu lw lwu ld lwl lwr ldl ldr sb sh sw sd swl swr sdl sdr""".split()
)

# The chip may leave a loop of this many instructions or fewer early, unless its delay slot is a nop.
SHORT_LOOP = 6

LINE = re.compile(r"^ *([0-9a-f]+):\t([0-9a-f]{8}) \t(\S+)\t?(.*)$", re.MULTILINE)


def faults_in(path):
    command = ["mipsel-linux-gnu-objdump", "-dz", "-M", "no-aliases", path]
    lines = LINE.findall(subprocess.check_output(command, text=True))
    if not lines:
        yield "no code"
    for index, (address, _, name, operands) in enumerate(lines):
        if name not in ALLOWED:
            yield f"{address}: {name} is not allowed"
        if name in BRANCHES:
            target = int(re.search(r"(\w+)( <.*)?$", operands)[1], 16)
            length = (int(address, 16) - target) // 4 + 1
            if 0 < length <= SHORT_LOOP and int(lines[index + 1][1], 16) != 0:
                yield f"{address}: a short loop has its delay slot filled"


def check_that_faults_are_found():
    sample = ".set noreorder\n1: addiu $2, -1\nbnez $2, 1b\naddiu $3, 1\n.set mips64\nclz $2, $3\n"
    with tempfile.NamedTemporaryFile() as made:
        command = ["mipsel-linux-gnu-as", "-march=r5900", "-n32", "-msingle-float", "-o", made.name]
        subprocess.run(command, input=sample, text=True, check=True)
        found = [fault.split(":")[0] for fault in faults_in(made.name)]
    assert found == ["4", "c"], found


check_that_faults_are_found()
faults = [f"{path}: {fault}" for path in sys.argv[1:] for fault in faults_in(path)]
sys.exit("\n".join(faults) or None)
