// Builds elements. Strings only ever become text nodes, so nothing that a user types is markup.

export const byId = (id) => document.getElementById(id);
export const fieldsOf = (form) => Object.fromEntries(new FormData(form));

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat());
  return node;
}

export function table(headings, rows, attributes = {}) {
  const cell = (content) => (content instanceof HTMLTableCellElement ? content : element("td", {}, content));
  return element(
    "table",
    attributes,
    element("thead", {}, element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)))),
    element("tbody", {}, rows.map((cells) => element("tr", {}, cells.map(cell)))),
  );
}

export const button = (text, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, text);
export const note = (...content) => element("span", { class: "note" }, ...content);

export const link = (text, onclick, attributes = {}) => button(text, onclick, { class: "link", ...attributes });
export const unseen = (text) => element("span", { class: "unseen" }, text);
export const filledFields = (form) => Object.fromEntries(Object.entries(fieldsOf(form)).filter(([, value]) => value));

/** The second click of a double one would land on whatever the first has put there. */
export const singleClick = (action) => (event) => event.detail > 1 || action(event);

/** Hands over each chosen file. The field is emptied, or the same file could not be chosen again. */
export function onFile(field, action) {
  field.addEventListener("change", () => {
    const [file] = field.files;
    field.value = "";
    if (file) action(file);
  });
}

export function saveFile(name, text) {
  // Without the byte-order mark, a spreadsheet reads a table in the local code page.
  const href = URL.createObjectURL(new Blob([name.endsWith(".tsv") ? "\ufeff" : "", text]));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(fieldsOf(form));
  });
}

export function fill(form, values) {
  for (const field of form.elements) if (field.name in values) field.value = values[field.name];
}

/** Shows a view by its name; `main.js` hears of it at once. */
export function openView(name) {
  history.pushState(null, "", `#${name}`);
  dispatchEvent(new PopStateEvent("popstate"));
}
