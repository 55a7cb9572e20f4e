// The bar above the views of a text: which text and page is open, and opening others.

import { upload } from "./api.js";
import { byId, element, onFile, openView, singleClick } from "./dom.js";
import { onOptions, showOptions } from "./options.js";
import { announce, report } from "./status.js";
import { addText, deleteText, opened, openKey, openText, save, storedTexts, titleOf, turnTo } from "./texts.js";

const [texts, pages, encoding, restore] = ["texts", "pages", "text-encoding", "restore-text"].map(byId);
const deleted = [];
let refusedFile = null;

/** The order is that of the keys, so that it holds while the arrow keys go through the list. */
function listTexts() {
  const all = [...new Map([...storedTexts(), [openKey, opened]])].sort(([a], [b]) => b.localeCompare(a));
  texts.replaceChildren(...all.map(([value, text]) => element("option", { value, selected: value === openKey }, titleOf(text))));
}

function draw() {
  const count = opened.pages.length;
  pages.replaceChildren(...opened.pages.map((_, number) => element("option", {}, `Page ${number + 1} of ${count}`)));
  pages.selectedIndex = opened.pageNumber;
  pages.hidden = count === 1;
  restore.hidden = !deleted.length;
  listTexts();
  showOptions(opened.options);
}

async function openFile(file) {
  report("");
  const answer = await upload("text", file, refusedFile ? encoding.value : "");
  refusedFile = answer ? null : file;
  encoding.parentElement.hidden = Boolean(answer);
  if (!answer) return;
  encoding.value = "";
  addText(answer.text, file.name);
  announce(`Opened ${file.name}.`);
}

onFile(byId("text-file"), openFile);
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  if (!byId("shelf").hidden) openFile(file);
});
encoding.addEventListener("change", () => refusedFile && openFile(refusedFile));
texts.addEventListener("change", () => openText(texts.value));
pages.addEventListener("change", () => turnTo(pages.selectedIndex));
byId("new-text").addEventListener("click", () => {
  addText("");
  openView("convert");
  byId("text").focus();
});
byId("delete-text").addEventListener(
  "click",
  singleClick(() => {
    announce(`Deleted “${titleOf(opened)}”.`);
    deleted.push(deleteText());
    restore.hidden = false;
  }),
);
restore.addEventListener("click", () => {
  deleted.pop()();
  texts.focus();
});
onOptions((options) => {
  opened.options = options;
  save();
  dispatchEvent(new Event("edited"));
});
for (const event of ["text-opened", "reconnected"]) addEventListener(event, draw);
addEventListener("text-saved", () => {
  if (texts.value === openKey) texts.selectedOptions[0].text = titleOf(opened);
  else listTexts();
});
addEventListener("storage", listTexts);
draw();
