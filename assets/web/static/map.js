// Zooms and pans the map, keeps the action in sight, and sets armies marching.

import { inThisTab } from "./kept.js";

const frame = document.getElementById("map-frame");
const map = document.getElementById("map");
const narrow = matchMedia("(max-width: 899px)");
const READABLE = 0.74; // pixels to a unit of the map, at which its text is 14 px
const LEGIBLE = 0.52; // below this, each province shows only its ruler
const CLOSEST = 2.2;

let chosen = inThisTab.get("zoom"); // 0.01 stands for the whole map, at any size
let scale = 1;
let sight = [];

const box = () => map.viewBox.baseVal;
const whole = () => Math.min(frame.offsetWidth / box().width, frame.offsetHeight / box().height, CLOSEST) * 0.99;
const usual = () => (narrow.matches || whole() < LEGIBLE ? Math.max(READABLE, whole()) : whole());

// Keeps the point of the map that is at (x, y) on the screen where it is.
function resize(x, y) {
  if (!box()?.width || !frame.offsetWidth) return;
  const [before, old] = [map.getBoundingClientRect(), scale];
  scale = Math.min(Math.max(chosen ?? usual(), whole()), CLOSEST);
  frame.style.setProperty("--width", `${box().width * scale}px`);
  frame.style.setProperty("--larger", Math.min(READABLE / scale, 2));
  frame.classList.toggle("far", scale < (narrow.matches ? READABLE : LEGIBLE));
  const after = map.getBoundingClientRect();
  frame.scrollBy(after.x + ((x - before.x) * scale) / old - x, after.y + ((y - before.y) * scale) / old - y);
}

function middle() {
  const { x, y, width, height } = frame.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function zoomTo(wanted, [x, y] = middle()) {
  chosen = wanted;
  inThisTab.set("zoom", wanted);
  resize(x, y);
}

export function zoom(way) {
  if (way !== "whole") return zoomTo(scale * (way === "in" ? 1.3 : 1 / 1.3));
  zoomTo(scale > whole() * 1.01 ? 0.01 : usual() > scale * 1.01 ? null : scale * 1.6);
  follow("instant");
}

// Pans only if the action is out of sight, so that a second tap finds what the first one did.
function follow(behavior) {
  if (!sight.length) return;
  const [shown, drawn] = [frame.getBoundingClientRect(), map.getBoundingClientRect()];
  const shift = (places, start, end, margin) => {
    const [low, high] = [Math.min(...places) - margin * scale, Math.max(...places) + margin * scale];
    return low >= start && high <= end ? 0 : (low + high - start - end) / 2;
  };
  const xs = sight.map(([x]) => drawn.x + (x - box().x) * scale);
  const ys = sight.map(([, y]) => drawn.y + (y - box().y) * scale);
  frame.scrollBy({ left: shift(xs, shown.left, shown.right, 50), top: shift(ys, shown.top, shown.bottom, 40), behavior });
}

export function showMap(viewBox, places, moves) {
  const isNew = map.getAttribute("viewBox") !== viewBox;
  if (isNew) {
    for (const layer of frame.children) layer.setAttribute("viewBox", viewBox);
    resize(...middle());
    frame.scrollTo((frame.scrollWidth - frame.clientWidth) * 0.7, (frame.scrollHeight - frame.clientHeight) * 0.7);
  }
  if (String(places) !== String(sight) || isNew) {
    sight = places;
    follow(isNew || !moves ? "instant" : "smooth");
  }
  for (const piece of map.querySelectorAll("[data-way]")) {
    if (piece.getAnimations().length) continue;
    const steps = JSON.parse(piece.dataset.way).map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
    const duration = moves ? piece.dataset.seconds * 1000 : 0;
    piece.animate(steps, { duration, easing: "ease-in-out", fill: "both" });
    piece.animate({ opacity: 0 }, { delay: duration, duration: duration / 4, fill: "forwards" });
  }
}

export function pan(dx, dy) {
  frame.scrollBy(-dx, -dy);
}

let spread = 0;
function pinch(event) {
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const [a, b] = event.touches;
  const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const between = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
  if (event.type === "touchmove") zoomTo((scale * now) / spread, between);
  spread = now;
}
frame.addEventListener("touchstart", pinch, { passive: false });
frame.addEventListener("touchmove", pinch, { passive: false });

new ResizeObserver(() => {
  resize(...middle());
  follow("instant");
}).observe(frame, { box: "border-box" });
