// Small pieces of the page. Every string goes in as a text node, never as markup.

const find = (selector) => document.querySelector(selector);
const template = (id) => document.getElementById(id).content.cloneNode(true);
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

// Children may be nested in arrays, and any that is empty is left out.
function fill(parent, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child) fragment.append(typeof child === "string" ? visible(child) : child);
  }
  parent.replaceChildren(fragment);
  return parent;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  return children.length ? fill(made, children) : made;
}

function button(className, action, ...children) {
  const made = element("button", className, children);
  made.type = "button";
  made.addEventListener("click", () => action());
  return made;
}

function field(properties) {
  return Object.assign(element("input"), { autocomplete: "off" }, properties);
}

const badge = (entity) => element("span", `badge ${entity.colour}`, String(entity.id + 1));

function bar(share) {
  const filled = element("span");
  filled.style.width = `${100 * Math.abs(share)}%`;
  return element("span", share < 0 ? "bar against" : "bar", filled);
}

function table(className, headings, rows) {
  const row = (tag, cells) => element("tr", "", cells.map((cell) => element(tag, "", cell)));
  return element("table", className, row("th", headings), rows.map((cells) => row("td", cells)));
}

// The item that a key leads to in a list, or undefined for any other key.
function stepped(key, [back, forward], items, item) {
  const place = items.indexOf(item);
  const target = { [back]: place - 1, [forward]: place + 1, Home: 0, End: items.length - 1 }[key];
  return target === undefined ? undefined : items[Math.min(Math.max(target, 0), items.length - 1)];
}

// A list of any length is one stop for the Tab key.
function moveTabStop(container, target) {
  container.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  target?.setAttribute("tabindex", 0);
}
