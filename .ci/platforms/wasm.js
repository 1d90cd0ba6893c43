// Calls one function of the module that wasm.rs makes. A panic is printed, and then traps.
const { readFileSync } = require('node:fs');

const [file, name] = process.argv.slice(2);
const print = (text, len) => console.log(Buffer.from(wasm.memory.buffer, text, len).toString());
const program = new WebAssembly.Module(readFileSync(file));
const wasm = new WebAssembly.Instance(program, { env: { print } }).exports;
wasm.print_panics();
wasm[name]();
