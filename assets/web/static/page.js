// The page shows what the host sends, and sends back what was pressed. It knows no rule and no word of the game.

import { Connection } from "./connection.js";
import { always, inThisTab } from "./kept.js";
import { pan, showMap, zoom } from "./map.js";
import { patch } from "./patch.js";

const byId = (id) => document.getElementById(id);
const { body, documentElement: root } = document;
const draft = byId("draft");
const KEYS = { " ": "space", ".": "full_stop", "[": "left_square_bracket", "]": "right_square_bracket" };
const DRAG_PIXELS = 10;
const TOAST_MS = 5000;

// What the host gives the page to keep: `profile` for every game, and `place` for this tab of this link.
const { link } = body.dataset;
let state = { draggable: [], sheet: null };

const connection = new Connection({
  hello: () => ({
    type: "hello",
    profile: always.get("profile") ?? {},
    place: inThisTab.get(`place ${link}`) ?? {},
    welcomed: !!always.get(`welcomed ${link}`),
  }),
  received: show,
  changed(status) {
    // That the host has stopped says more than that it cannot be reached.
    if (status !== "lost" || body.dataset.connection !== "stopped") setAttributes(body, { "data-connection": status });
  },
});
const PRESSES = ["tap", "click", "drop", "act", "key"];
const send = (message) => (PRESSES.includes(message.type) ? connection.press(message) : connection.send(message));

// From the host

function show({ parts, spoken, toasts, bell, said, ...changes }) {
  // The host may have come back as another release, whose parts do not fit this page.
  if (changes.release && changes.release !== body.dataset.release) return location.reload();
  const [before, focused] = [state, document.activeElement];
  state = { ...state, ...changes };
  const atEnd = [...document.querySelectorAll(".follows")].filter(
    (list) => list.scrollHeight - list.scrollTop - list.clientHeight < 24,
  );
  for (const [id, html] of Object.entries(parts)) patch(byId(id), html);
  setAttributes(body, { "data-mode": state.mode, "data-sheet": state.sheet });
  setAttributes(root, { lang: state.language, "data-theme": state.profile.theme });
  setAttributes(draft, { placeholder: state.labels.draft });
  for (const list of atEnd) list.scrollTop = list.scrollHeight;
  if (changes.mode || String(state.place.chosen) !== String(before.place?.chosen)) unfold(false);
  else if (parts.question || changes.sheet === "") unfold(byId("question").classList.contains("unfolded"));
  for (const [id, label] of Object.entries(changes.labels ?? {})) byId(id).setAttribute("aria-label", label);
  document.title = state.title;
  const still = state.profile.reduced_motion || matchMedia("(prefers-reduced-motion)").matches;
  root.classList.toggle("still", still);
  showMap(state.box, state.sight, !still);

  if (changes.profile) always.set("profile", state.profile);
  if (changes.place) inThisTab.set(`place ${link}`, state.place);
  if (before.sheet === "welcome" && state.sheet !== "welcome") always.set(`welcomed ${link}`, true);
  if (said && draft.value.startsWith(said)) setDraft(draft.value.slice(said.length));
  if (state.sheet !== before.sheet) turnedSheet();
  else if (!focused.isConnected) focusHome();
  keepHistory();
  tell(byId("spoken"), spoken);
  const inSight = byId("lines").offsetParent ? [...byId("lines").children].map((line) => line.textContent) : [];
  tell(byId("toasts"), toasts.filter((toast) => !inSight.includes(toast)));
  if (bell) ring();
  readChat();
}

// Setting one, even to what it is, would have the whole page styled again.
function setAttributes(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

function unfold(whole) {
  const { classList } = byId("question");
  const detail = byId("question").querySelector(".detail");
  classList.toggle("unfolded", whole);
  const bottom = detail.lastElementChild?.getBoundingClientRect().bottom ?? 0;
  classList.toggle("overflows", bottom + detail.scrollTop > detail.getBoundingClientRect().bottom + 2);
}

function tell(list, sentences) {
  for (const sentence of sentences) {
    const line = list.appendChild(Object.assign(document.createElement("p"), { textContent: sentence }));
    setTimeout(() => line.remove(), TOAST_MS);
  }
}

let audio = null;
function ring() {
  if (!navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(80);
  audio ??= new AudioContext();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio, { gain: 0.15 })];
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.15);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 1);
}

// Sheets, the chat, and a visit to a lesson, the replay or the review. The browser's Back closes each in turn.

const isTyping = () => document.activeElement.matches("input");
const hasSheet = () => !!state.sheet && state.sheet !== "welcome";
const isCovered = () => body.classList.contains("chatting") || hasSheet() || !!state.visiting;

function focusHome() {
  (state.sheet ? byId("sheet").firstElementChild : byId("question")).focus({ preventScroll: true });
}

function turnedSheet() {
  byId("game").inert = byId("sheet").firstElementChild?.matches(".whole") ?? false;
  if (!isTyping()) focusHome();
  // A phone's keyboard would hide the welcome.
  if (state.sheet === "welcome" && !matchMedia("(pointer: coarse)").matches) byId("sheet").querySelector("input")?.focus();
  byId("sheet").querySelector(".start, details[open], .fresh, .chronicle > :last-child")?.scrollIntoView({ block: "start" });
}

// One entry of the history stands for whatever covers the table.
let goingBack = false;
function keepHistory() {
  if (goingBack || isCovered() === !!history.state) return;
  goingBack = !isCovered();
  if (goingBack) history.back();
  else history.pushState("covered", "");
}

addEventListener("popstate", () => {
  const byReader = !goingBack;
  goingBack = false;
  if (byReader && body.classList.contains("chatting")) chat(false);
  else if (byReader && hasSheet()) send({ type: "open", sheet: "" });
  else if (byReader && state.visiting) send({ type: "visit", table: "game" });
  else keepHistory();
});

function chat(opens) {
  body.classList.toggle("chatting", opens);
  if (opens) draft.focus();
  else focusHome();
  byId("lines").scrollTop = byId("lines").scrollHeight;
  keepHistory();
  readChat();
}

function readChat() {
  const isSeen = document.hasFocus() && byId("lines").offsetParent;
  if (state.unread && isSeen && send({ type: "chat" })) state.unread = 0;
}
addEventListener("focus", readChat);
// A phone's keyboard makes the list shorter.
new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight)).observe(byId("lines"));

function setDraft(text) {
  if (draft.value !== text) draft.value = text;
  inThisTab.set(`draft ${link}`, text);
}
setDraft(inThisTab.get(`draft ${link}`) ?? "");
draft.addEventListener("input", () => setDraft(draft.value));
draft.addEventListener("paste", (event) => {
  // The browser would cut a long text short in silence.
  const length = draft.value.length - (draft.selectionEnd - draft.selectionStart);
  const isCut = length + event.clipboardData.getData("text").length > draft.maxLength;
  if (isCut) tell(byId("toasts"), [state.cut_short]);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.type) send({ type: form.dataset.type, ...Object.fromEntries(new FormData(form)) });
  if (event.submitter?.value) send(JSON.parse(event.submitter.value));
});

// Keys. What is typed in a field, and any key with Ctrl or Alt, is the browser's.

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || event.keyCode === 229 || event.ctrlKey !== event.altKey || event.metaKey) return;
  if (key === "Escape" && (target === draft || body.classList.contains("chatting"))) return chat(false);
  if (isTyping() || (["Enter", " "].includes(key) && target.matches("button, a, summary"))) return;
  if (key === ",") {
    event.preventDefault();
    return chat(true);
  }
  if (body.classList.contains("chatting") && key.length === 1) return draft.focus();
  const moves = /^(Arrow|Page|Home|End| $)/.test(key);
  if (!(key.length === 1 || moves || /^(Enter|Escape|Backspace)$/.test(key)) || (moves && state.sheet)) return;
  if (event.altKey && moves) return;
  event.preventDefault();
  if (event.repeat && !moves) return;
  if (!state.sheet) focusHome();
  send({ type: "key", key: KEYS[key] ?? key.replace("Arrow", "").toLowerCase() });
});

document.addEventListener("focusin", ({ target }) => {
  if (target.dataset?.target && target.matches(":focus-visible")) send({ type: "hover", target: target.dataset.target });
});

// The mouse and fingers

const targetAt = (element) => element?.closest("[data-target]")?.dataset.target ?? null;
let press = null;
let byFinger = false;
let hovered = null;

document.addEventListener("pointerdown", (event) => {
  byFinger = event.pointerType !== "mouse";
  const source = targetAt(event.target);
  const onMap = event.target.closest("#map-frame");
  const drags = state.draggable.includes(source) && !(byFinger && onMap);
  press = event.button ? null : { x: event.clientX, y: event.clientY, source: drags && source, pans: onMap && !byFinger };
});

document.addEventListener("pointermove", (event) => {
  const { clientX: x, clientY: y } = event;
  if (press && !press.moved && (press.source || press.pans) && Math.hypot(x - press.x, y - press.y) > DRAG_PIXELS) {
    press.moved = true;
    if (press.source) send({ type: "drag", source: press.source });
  }
  if (press?.moved && !press.source) return pan(event.movementX, event.movementY);
  byId("dragged").hidden = !press?.moved;
  byId("dragged").style.translate = `${x}px ${y}px`;
  if (event.pointerType !== "mouse" && !press?.moved) return;
  const target = targetAt(document.elementFromPoint(x, y));
  if (target !== hovered) send({ type: "hover", target });
  hovered = target;
});

function release(event) {
  byId("dragged").hidden = true;
  if (press?.moved && press.source) {
    const target = event.type === "pointerup" ? targetAt(document.elementFromPoint(event.clientX, event.clientY)) : null;
    send({ type: "drop", source: press.source, target });
  }
  // The click that follows a drag is none.
  const ended = press;
  setTimeout(() => {
    if (press === ended) press = null;
  });
}
document.addEventListener("pointerup", release);
document.addEventListener("pointercancel", release);

document.addEventListener("click", (event) => {
  if (press?.moved) return;
  const control = event.target.closest("[data-send], [data-local], [data-target]");
  if (!control) {
    if (event.target.closest("#map-frame")) send({ type: "click", target: null });
    return;
  }
  const { send: message, local, target } = control.dataset;
  // Or Enter would press this button again, and not the selected choice.
  if (event.detail && !control.closest("#sheet")) focusHome();
  if (local === "chat") return chat(!body.classList.contains("chatting"));
  if (local === "detail") return unfold(byId("question").classList.contains("overflows"));
  if (local === "tray") return control.setAttribute("aria-pressed", body.classList.toggle("map-only"));
  if (local) return zoom(local);
  if (body.classList.contains("chatting")) chat(false);
  if (message) send(JSON.parse(message));
  else if (byFinger && event.detail) send({ type: "tap", target });
  else send({ type: "click", target, count: Math.max(event.detail, 1), on_button: !!control.closest("#question") });
});

document.addEventListener("contextmenu", (event) => {
  const target = targetAt(event.target);
  if (!target || event.target.closest("#question")) return;
  event.preventDefault();
  send({ type: "click", target, inspects: true });
});

// A phone's keyboard covers the foot of the page, where the chat's field is.
visualViewport.addEventListener("resize", () => {
  root.style.setProperty("--height", visualViewport.scale < 1.01 && isTyping() ? `${visualViewport.height}px` : null);
  if (visualViewport.scale < 1.01) scrollTo(0, 0);
});
