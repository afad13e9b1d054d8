"use strict";
// A request is [order, target, value], and perhaps its bytes in base64: the same that the morf
// command sends to generated code.
const layout = JSON.parse(document.getElementById("layout").textContent);
const { orders, touches } = layout;
const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const TICKS_A_MILLISECOND = 0.3, LONGEST_FRAME = 75, SIGNALS_SHOWN = 6, LINE_PIXELS = 40;
const KEYS = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", Enter: "enter",
  " ": "enter", Escape: "back", Backspace: "back", PageDown: "next", PageUp: "previous",
};

let wasm, cues = [], paused = false, lastTime, spareTicks = 0;
const refreshers = []; // each brings one control up to date

const decode = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

function send([order, target = 0, value = 0, base64 = ""]) {
  const bytes = decode(base64), address = wasm.room_for(bytes.length);
  new Uint8Array(wasm.memory.buffer).set(bytes, address);
  wasm.obey(order, target, value, bytes.length);
  if (order === orders.resize)
    setSize(target, value);
}

function setSize(width, height) {
  if (canvas.width !== width || canvas.height !== height)
    Object.assign(canvas, { width, height });
  fit();
}

// The viewer takes over from a test that is still playing.
function takeOver() {
  cues = [];
  setPaused(false);
}

function act(request) {
  takeOver();
  send(request);
}

function touch(call, x, y, value) {
  takeOver();
  wasm.touch(call, x, y, value);
}

function advance(ticks) {
  while (cues.length && (ticks || cues[0][0] !== orders.advance)) {
    const [order, , wait] = cues[0];
    if (order !== orders.advance || wait <= ticks) {
      send(cues.shift());
      ticks -= order === orders.advance ? wait : 0;
    } else {
      cues[0] = [order, 0, wait - ticks];
      break;
    }
    if (!cues.length && layout.pausesAtEnd)
      return setPaused(true);
  }
  send([orders.advance, 0, ticks]);
}

function setPaused(value) {
  paused = value;
  document.getElementById("pause").textContent = paused ? "Play" : "Pause";
}

function restart() {
  send([orders.restart]);
  setSize(layout.width, layout.height);
  document.getElementById("signals").replaceChildren();
  for (const button of document.getElementById("calls").children)
    button.ariaPressed = false;
  cues = [...layout.cues];
  setPaused(layout.pausesAtEnd && !cues.length);
  advance(0);
}

function show() {
  const { width, height } = canvas, address = wasm.draw(width, height);
  if (address) {
    const pixels = new Uint8ClampedArray(wasm.memory.buffer, address, width * height * 4);
    context.putImageData(new ImageData(pixels, width, height), 0, 0);
  }
  refreshers.forEach((refresh) => refresh());
}

function frame(time) {
  spareTicks += Math.min((time - (lastTime ?? time)) * TICKS_A_MILLISECOND, LONGEST_FRAME);
  lastTime = time;
  const ticks = Math.floor(spareTicks);
  spareTicks -= ticks;
  if (!paused)
    advance(ticks);
  show();
  requestAnimationFrame(frame);
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function hear(signal, tick) {
  const list = document.getElementById("signals");
  const seconds = (tick / TICKS_A_MILLISECOND / 1000).toFixed(2);
  list.prepend(add(list, "div", { textContent: `${seconds} s \u2003${layout.signals[signal]}` }));
  list.children[SIGNALS_SHOWN]?.remove();
}

function addControls() {
  layout.actions.forEach(({ name, request }, index) => {
    const button = add(document.getElementById("actions"), "button", { textContent: name });
    button.onclick = () => act(request);
    refreshers.push(() => {
      const playing = String(Boolean(wasm.playing(index, layout.actionsInCode)));
      if (button.ariaPressed !== playing)
        button.ariaPressed = playing;
    });
  });
  layout.inputs.forEach(({ name, min, max }, index) => {
    const label = add(document.getElementById("inputs"), "label");
    add(label, "span", { textContent: name });
    const number = add(label, "output"), slider = add(label, "input", { type: "range", min, max });
    slider.oninput = () => act([orders.input, index, slider.valueAsNumber]);
    refreshers.push(() => {
      const value = wasm.input(index);
      if (number.value === String(value))
        return;
      // A scrolling window's range is known only as it runs.
      slider.max = Math.max(slider.max, value);
      slider.value = number.value = value;
    });
  });
  layout.calls.forEach((name, index) => {
    const button = add(document.getElementById("calls"), "button", { textContent: name });
    button.onclick = () => {
      button.ariaPressed = button.ariaPressed !== "true";
      act([button.ariaPressed === "true" ? orders.raise : orders.lower, index]);
    };
  });
  document.getElementById("pause").onclick = () => setPaused(!paused);
  document.getElementById("restart").onclick = restart;
}

function passPointer() {
  let down = false;
  const report = (event) => {
    if (!event.isPrimary || ((cues.length || paused) && !down && event.type !== "pointerup"))
      return;
    const box = canvas.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) * canvas.width) / box.width);
    const y = Math.floor(((event.clientY - box.top) * canvas.height) / box.height);
    touch(touches.pointer, x, y, down);
  };
  canvas.classList.add("touched");
  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || event.button)
      return;
    down = true;
    canvas.setPointerCapture(event.pointerId);
    report(event);
  };
  canvas.onpointermove = canvas.onpointerleave = report;
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    down &&= !event.isPrimary;
    report(event);
  };
  canvas.onwheel = (event) => {
    const unit = event.deltaMode ? LINE_PIXELS : canvas.width / canvas.clientWidth;
    event.preventDefault();
    touch(touches.wheel, Math.round(event.deltaX * unit), Math.round(event.deltaY * unit), 0);
  };
}

function passKeys() {
  canvas.onkeydown = (event) => {
    const key = layout.keys[KEYS[event.key]];
    if (key === undefined || event.ctrlKey || event.altKey || event.metaKey)
      return;
    event.preventDefault();
    touch(touches.key, 0, 0, key);
  };
  document.getElementById("hint").textContent =
    "Keys: arrows, Page Down and Page Up move the focus; Enter presses, and Esc goes back.";
  canvas.focus({ preventScroll: true, focusVisible: false });
}

// At a whole number of the device's pixels where one fits, so that every pixel stays sharp.
function fit() {
  const { clientWidth, clientHeight } = canvas.parentElement, margin = 16;
  const room = Math.min((clientWidth - margin) / canvas.width, (clientHeight - margin) / canvas.height);
  const whole = Math.floor(room * devicePixelRatio);
  canvas.style.width = `${canvas.width * (whole ? whole / devicePixelRatio : room)}px`;
  canvas.style.imageRendering = whole ? "pixelated" : "auto";
}

async function start() {
  document.title = canvas.ariaLabel = document.querySelector("h1").textContent = layout.title;
  new ResizeObserver(fit).observe(canvas.parentElement);
  wasm = (await WebAssembly.instantiate(decode(layout.code), { env: { hear } })).instance.exports;
  layout.setup.forEach(send);
  addControls();
  if (layout.takesPointer)
    passPointer();
  if (layout.takesKeys)
    passKeys();
  restart();
  show();
  requestAnimationFrame(frame);
}

start().catch((error) => {
  document.getElementById("hint").textContent = `This browser could not run the page: ${error}`;
});
