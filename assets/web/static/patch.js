// Changes a part of the page in place, so that focus, selection, scrolling and half-typed text survive.

const keyOf = (node) => `${node.nodeName} ${node.id || node.dataset?.key || node.dataset?.target || ""}`;

export function patch(part, html) {
  // A copy of the part parses the markup as the part itself would: as SVG inside the map.
  const wanted = part.cloneNode(false);
  wanted.innerHTML = html;
  patchChildren(part, wanted);
}

function patchChildren(parent, wanted) {
  const children = [...wanted.childNodes];
  const keys = new Set(children.map(keyOf));
  for (const old of [...parent.childNodes]) {
    if (!keys.has(keyOf(old))) old.remove();
  }
  let next = parent.firstChild;
  for (const child of children) {
    let match = next;
    while (match && keyOf(match) !== keyOf(child)) match = match.nextSibling;
    if (match === next && match) next = next.nextSibling;
    else parent.insertBefore(match ?? child, next);
    if (match && !match.isEqualNode(child)) patchNode(match, child);
  }
  while (next) {
    const old = next;
    next = next.nextSibling;
    old.remove();
  }
}

function patchNode(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    // Whether a <details> is open is the reader's choice.
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value && name !== "open") node.setAttribute(name, value);
  }
  patchChildren(node, wanted);
}
