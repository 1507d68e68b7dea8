// What the game needs around textual-serve's script, which draws the terminal and keeps it to itself:
// a font size that fits the board, the focus, the title and bell, the guest's settings, and reconnecting.
"use strict";

const FONT = '"Roboto Mono"';
const LETTER_WIDTH = 0.6; // of the font size
const SETTINGS = "samurai-settings";
const RETRY_MS = 1500;
// The first of these that the window can hold at a readable size is used.
const GRIDS = [
  { columns: 120, rows: 36, smallestFont: 11, largestFont: 21 },
  { columns: 80, rows: 24, smallestFont: 4, largestFont: 21 },
];

const terminal = document.getElementById("terminal");
const notice = document.getElementById("notice");
const touch = matchMedia("(pointer: coarse)").matches;
let sound = null;

// Size

// As xterm.js measures it. A canvas in the page can give a narrower letter than one off the screen.
function cellSize(fontSize) {
  const canvas = window.OffscreenCanvas ? new OffscreenCanvas(1, 1) : document.createElement("canvas");
  const context = canvas.getContext("2d");
  context.font = `${fontSize}px ${FONT}`;
  const glyph = context.measureText("W");
  const height = glyph.fontBoundingBoxAscent + glyph.fontBoundingBoxDescent;
  return { width: glyph.width, height: Math.ceil(height * devicePixelRatio) / devicePixelRatio };
}

function holds(grid, fontSize) {
  const cell = cellSize(fontSize);
  return grid.columns * cell.width <= terminal.clientWidth && grid.rows * cell.height <= terminal.clientHeight;
}

// Only sizes whose letters are a whole number of device pixels wide, so that every renderer agrees on a cell.
function bestFontSize() {
  const step = 1 / LETTER_WIDTH / devicePixelRatio;
  for (const grid of GRIDS) {
    for (let pixels = Math.floor(grid.largestFont / step); pixels * step >= grid.smallestFont; pixels--) {
      const size = Math.ceil(pixels * step * 100) / 100;
      if (holds(grid, size)) return size;
    }
  }
  return GRIDS.at(-1).smallestFont;
}

// The font size is fixed when the terminal is made, so another one takes a reload. That loses nothing.
function reloadIfBadlySized() {
  const now = Number(terminal.dataset.fontSize);
  const best = bestFontSize();
  const typing = touch && input().inputMode !== "none";
  if (best !== now && !typing && (!holds(GRIDS.at(-1), now) || (now < 11 && best > now + 1))) location.reload();
}

// Keyboard

function input() {
  return terminal.querySelector("textarea");
}

// On a touch screen, the keyboard would cover the board at every tap, so it comes only when asked for.
function toggleKeyboard() {
  input().inputMode = input().inputMode === "none" ? "text" : "none";
  input().blur();
  input().focus();
}

// What the game says to the page. Each is a message of its own.

function ring() {
  if (sound?.state === "running") {
    const tone = new OscillatorNode(sound, { frequency: 880 });
    const volume = new GainNode(sound, { gain: 0.1 });
    volume.gain.exponentialRampToValueAtTime(0.001, sound.currentTime + 0.6);
    tone.connect(volume).connect(sound.destination);
    tone.start();
    tone.stop(sound.currentTime + 0.6);
  }
}

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // the browser keeps nothing for this page
  }
}

function readOutput(bytes) {
  if (bytes.byteLength > 500) {
    notice.hidden = true;
    return;
  }
  const text = new TextDecoder().decode(bytes);
  const [, command, argument] = /^\x1b\](\d+);(.*)\x07$/.exec(text) ?? [];
  if (text === "\x07") ring();
  if (command === "2") document.title = argument;
  if (command === "7268") withStorage((storage) => storage.setItem(SETTINGS, argument));
}

// The connection

function showNotice(reason, offerReturn = false) {
  const words = notice.querySelector("p");
  words.textContent = words.dataset[reason];
  notice.querySelector("button").hidden = !offerReturn;
  notice.hidden = false;
  if (offerReturn) notice.querySelector("button").focus();
}

async function reloadWhenTheHostIsBack() {
  const answer = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (!answer?.headers.has("Samurai-Protocol")) setTimeout(reloadWhenTheHostIsBack, RETRY_MS);
  else if (answer.ok) location.reload();
  else showNotice("link_replaced");
}

class GameSocket extends WebSocket {
  constructor(url) {
    const settings = withStorage((storage) => storage.getItem(SETTINGS)) ?? "";
    super(`${url}&${new URLSearchParams({ language: document.documentElement.lang, settings })}`);
    let reason = "lost";
    this.addEventListener("message", ({ data }) => {
      if (typeof data === "string") reason = JSON.parse(data)[1];
      else readOutput(data);
    });
    this.addEventListener("close", () => {
      const comesBack = reason === "lost" || reason === "stopped";
      showNotice(reason, !comesBack && reason !== "link_replaced");
      if (comesBack) setTimeout(reloadWhenTheHostIsBack, RETRY_MS);
    });
  }

  send(data) {
    if (this.readyState === WebSocket.OPEN) super.send(data);
  }
}

const startTerminal = window.onload;
window.WebSocket = GameSocket;
window.onload = async () => {
  if (location.search) history.replaceState(null, "", location.pathname); // that script would obey `?ping=URL`
  await document.fonts.load(`16px ${FONT}`).catch(() => null);
  terminal.dataset.fontSize = bestFontSize();
  terminal.dataset.sessionWebsocketUrl = `${location.origin.replace(/^http/, "ws")}${location.pathname}/screen`;
  // In an emulated phone this reports the wrong size, and the board is drawn too large. Safari does without it.
  if (touch) delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  startTerminal();
  if (touch) input().inputMode = "none";
  input().focus();

  let resized;
  addEventListener("resize", () => {
    clearTimeout(resized);
    resized = setTimeout(reloadIfBadlySized, 500);
  });
  addEventListener("focus", () => notice.hidden && input().focus());
  // A browser plays no sound before the first key or tap.
  for (const kind of ["keydown", "pointerup"]) addEventListener(kind, () => (sound ??= new AudioContext()), true);
  document.getElementById("keyboard").addEventListener("click", toggleKeyboard);
  notice.querySelector("button").addEventListener("click", () => location.reload());
};
