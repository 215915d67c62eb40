// The workshop's editor. This browser keeps a draft of each starting point, and the server keeps nothing.

import { fetchPage } from "/pages/static/swapping.js";

const TYPING_PAUSE_MS = 350;

const [picker, source, gutter, findings, unkept] = ["starting-point", "source", "gutter", "findings", "unkept"].map(
  (id) => document.getElementById(id),
);
const drafts = new Map(); // for a browser that refuses to store them
const lastChoiceKey = `workshop-choice:${picker.options[0].dataset.version}`; // a new file on the command line opens first
let pause, asking;

const chosen = () => picker.selectedOptions[0];
const draftKey = () => `workshop:${picker.value}:${chosen().dataset.version}`;

function recall(key) {
  try {
    return drafts.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** A value of null is forgotten. */
function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    drafts.delete(key);
  } catch {
    drafts.set(key, value);
  }
  unkept.hidden = drafts.size === 0;
}

function openDraft() {
  source.value = recall(draftKey()) ?? chosen().dataset.text;
  checkSoon();
}

/** Whatever was found, or is still being looked for, was about another text. */
function startOver(words) {
  clearTimeout(pause);
  asking?.abort();
  findings.replaceChildren(words);
  numberLines();
}

function checkSoon() {
  startOver("Checking…");
  pause = setTimeout(ask, TYPING_PAUSE_MS, "/workshop/check");
}

async function ask(address) {
  const { signal } = (asking = new AbortController());
  const body = new URLSearchParams({ name: picker.value, text: source.value });
  let answer;
  try {
    answer = (await fetchPage(address, { method: "POST", body, signal })).page.body.childNodes;
  } catch (fault) {
    answer = [fault instanceof TypeError ? "The demo has stopped. You can still download your file." : fault.message];
  }
  if (signal.aborted) return;
  findings.replaceChildren(...answer);
  numberLines();
}

function numberLines() {
  const count = source.value.split("\n").length;
  while (gutter.children.length > count) gutter.lastChild.remove();
  for (let more = count - gutter.children.length; more > 0; more--) gutter.append(document.createElement("li"));
  for (const marked of gutter.querySelectorAll(".faulty")) marked.className = "";
  for (const fault of findings.querySelectorAll("[data-line]")) {
    gutter.children[fault.dataset.line - 1]?.classList.add("faulty");
  }
  gutter.scrollTop = source.scrollTop;
}

/** It selects nothing, which the next key would erase. */
function goToLine(number) {
  const end = source.value.split("\n", number).join("\n").length;
  source.focus();
  source.setSelectionRange(end, end);
  source.scrollTo(0, gutter.children[number - 1].offsetTop - source.clientHeight / 2);
}

function download() {
  const href = URL.createObjectURL(new Blob([source.value], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${picker.value}.toml` }).click();
  URL.revokeObjectURL(href);
}

source.addEventListener("input", () => {
  keep(draftKey(), source.value);
  checkSoon();
});
source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));

picker.addEventListener("change", () => {
  keep(lastChoiceKey, picker.value);
  openDraft();
  source.scrollTo(0, 0);
});

document.getElementById("workshop").addEventListener("click", ({ target }) => {
  if (target.dataset.line) {
    goToLine(Number(target.dataset.line));
  } else if (target.dataset.balance) {
    startOver("Playing duels…");
    ask(`/workshop/balance/${target.dataset.balance}`);
  } else if (target.id === "download") {
    download();
  } else if (target.id === "reset" && confirm(`Discard your changes to ${picker.value}.toml?`)) {
    keep(draftKey(), null);
    openDraft();
  }
});

// Another tab has changed the draft, and typing here must not undo that.
addEventListener("storage", ({ key }) => key === draftKey() && openDraft());

picker.value = recall(lastChoiceKey);
picker.selectedIndex = Math.max(picker.selectedIndex, 0);
openDraft();
