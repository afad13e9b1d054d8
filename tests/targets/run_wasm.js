// node run_wasm.js MODULE: runs its main, and gives it the function of output.h.
const fs = require("fs");

const code = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
const output = (at, size) => fs.writeSync(1, new Uint8Array(program.memory.buffer, at, size));
const program = new WebAssembly.Instance(code, { env: { output } }).exports;
process.exitCode = program.main();
