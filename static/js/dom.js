// Pages are updated in place, so that focus and half-typed text survive a frame.

export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/**
 * Touches the element only if its text differs, which keeps screen readers quiet.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Only for what the server has rendered and escaped. Anything else goes in through `write`.
 * @param {HTMLElement} element
 * @param {string} html
 */
export function drawHtml(element, html) {
  // eslint-disable-next-line no-restricted-properties -- This is the one way in for markup.
  element.innerHTML = html;
}

/**
 * Show the element with this text, or hide it if there is none.
 * @param {HTMLElement} element
 * @param {string | false | null | undefined} text
 */
export function say(element, text) {
  element.hidden = !text;
  write(element, text || "");
}

/**
 * Write a name, and tell the styles how long it is, so that a long one can be set smaller.
 * @param {HTMLElement} holder of a `<bdi>`
 * @param {string} name
 */
export function writeName(holder, name) {
  write(find("bdi", holder), name);
  holder.style.setProperty("--letters", String(name.length || 1));
}

/**
 * Keep `--cqw` at 1% of this box's width, in a browser whose styles cannot do that themselves.
 * @param {HTMLElement} box
 */
export function scaleWithWidth(box) {
  if (CSS.supports("width: 1cqw")) return;
  const scale = () => box.style.setProperty("--cqw", `${box.clientWidth / 100}px`);
  new ResizeObserver(scale).observe(box);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className = "", ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  if (tag === "button") element.setAttribute("type", "button");
  element.append(...children);
  return element;
}

/** @param {string} selector of a `<template>` */
export function copyOf(selector) {
  const template = /** @type {HTMLTemplateElement} */ (find(selector));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}

/**
 * Make a list's children match `items`, reusing the element that each key already has.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {string} template
 * @param {(item: Item, index: number) => string | number} keyOf
 * @param {(element: HTMLElement, item: Item, index: number) => void} draw
 */
export function drawList(list, items, template, keyOf, draw) {
  const keys = items.map((item, index) => String(keyOf(item, index)));
  const known = new Map(childrenOf(list).map((child) => [child.dataset.key ?? "", child]));
  for (const [key, child] of known) if (!keys.includes(key)) child.remove();
  items.forEach((item, index) => {
    const element = known.get(keys[index]) ?? copyOf(template);
    element.dataset.key = keys[index];
    draw(element, item, index);
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
  });
}

/**
 * Slide a list's children from where they were to where `change` puts them.
 * @param {HTMLElement} list
 * @param {() => void} change
 */
export function sliding(list, change) {
  const place = (/** @type {HTMLElement} */ child) => child.offsetTop - list.offsetTop;
  const before = new Map(childrenOf(list).map((child) => [child, place(child)]));
  change();
  if (REDUCED_MOTION.matches) return;
  for (const [child, top] of before) {
    const moved = child.isConnected ? top - place(child) : 0;
    if (moved)
      child.animate({ translate: [`0 ${moved}px`, "0 0"] }, { duration: 450, easing: "ease" });
  }
}

/** @param {HTMLElement} list */
const childrenOf = (list) => /** @type {HTMLElement[]} */ ([...list.children]);
