// Describing elements, and bringing the document into line with a description.
// Strings only ever become text nodes, so nobody's name or chat can be markup.
// This is our own, because a library would need a build step, or a copy of it kept here.

/**
 * @typedef {string | number | boolean | null | undefined} Attribute
 * @typedef {Record<string, Attribute | Record<string, Attribute> | ((event: any) => void)>} Props
 * @typedef {{tag: string, props: Props, children: Array<View | string>}} View
 * @typedef {View | string | number | false | null | undefined | Children} Child
 * @typedef {{[n: number]: Child, length: number}} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** What each element was last made to match. @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * Among the props, `key` keeps an element while its siblings come and go, `vars` are CSS variables,
 * and `onclick` and its like are listeners.
 * @param {string} selector a tag, then any classes: "p.faint"
 * @param {Props} props
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: flat(children) };
}

/**
 * The names whose values are true, for `class`.
 * @param {Record<string, unknown>} switches
 */
export function classes(switches) {
  return Object.keys(switches)
    .filter((name) => switches[name])
    .join(" ");
}

/**
 * Elements that stay keep their focus, their scroll position and what was typed in them.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, children) {
  const views = flat(children);
  const spare = [...parent.childNodes];
  const nodes = views.map((view) => {
    const place = spare.findIndex((node) => matches(node, view));
    return place < 0 ? create(view, parent) : spare.splice(place, 1)[0];
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) {
      parent.insertBefore(node, parent.childNodes[place] ?? null);
    }
    update(node, views[place]);
  });
}

/** @param {Child} child @returns {Array<View | string>} */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  if (typeof child === "number") return [String(child)];
  return child ? [/** @type {View | string} */ (child)] : [];
}

/** @param {Node} node @param {View | string} view */
function matches(node, view) {
  if (typeof view === "string") return node instanceof Text;
  const old = shown.get(node);
  return old !== undefined && old.tag === view.tag && identity(old) === identity(view);
}

/** @param {View} view */
function identity({ props }) {
  return props.key ?? String(props.class).split(" ")[0];
}

/** @param {View | string} view @param {Element} parent @returns {ChildNode} */
function create(view, parent) {
  if (typeof view === "string") return new Text();
  const drawn = view.tag === "svg" || parent instanceof SVGElement;
  return drawn ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
}

/** @param {Node} node @param {View | string} view */
function update(node, view) {
  if (typeof view === "string") {
    if (node.nodeValue !== view) node.nodeValue = view;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const old = shown.get(node)?.props ?? {};
  for (const name in { ...old, ...view.props }) {
    if (name !== "key" && old[name] !== view.props[name]) set(element, name, view.props[name]);
  }
  shown.set(node, view);
  render(element, view.children);
}

/** @param {HTMLElement} element @param {string} name @param {Props[string]} value */
function set(element, name, value) {
  if (typeof value === "function") {
    // A listener that happened to return false would cancel the tap, and any form under it.
    Object.assign(element, { [name]: (/** @type {Event} */ event) => void value(event) });
  } else if (name.startsWith("on") || name === "valueAsNumber") {
    Object.assign(element, { [name]: value ?? null });
  } else if (name === "vars") {
    // Not as a `style` attribute, which the Content-Security-Policy forbids.
    for (const [variable, to] of Object.entries(value ?? {})) {
      element.style.setProperty(`--${variable}`, String(to));
    }
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}
