// The room is plain forms and links. This sends them without leaving the page.

import { fetchPage, showLocalTimes, swapIn } from "/pages/static/swapping.js";

const DOUBLE_CLICK_MS = 400;
const POLL_MS = 1000;

const [log, scroller, command, file, privately, trouble, menu] = "log scroller command file private trouble menu"
  .split(" ")
  .map((id) => document.getElementById(id));
const isBusy = () => document.body.ariaBusy === "true";
let lastAsked = 0;
let copiedInPrivate = "";

/** Keep the messages that have not changed, so that a screen reader hears only the new. Returns those said since. */
function mergeLog(freshLog) {
  const fresh = [...freshLog.children];
  const news = fresh.filter((part) => Number(part.id.split("-")[1]) > log.dataset.version);
  const kept = new Set(fresh.map((part) => part.id));
  for (const old of [...log.children]) if (!kept.has(old.id)) old.remove();
  fresh.forEach((part, place) => {
    const old = log.children[place];
    if (old?.id !== part.id) log.insertBefore(part, old ?? null);
    else if (!old.isEqualNode(part)) old.replaceWith(part);
  });
  log.dataset.version = freshLog.dataset.version;
  return news;
}

/** Returns what is new in the log. An answer that a later request has overtaken is dropped. */
async function show(address, options) {
  const asked = ++lastAsked;
  const { page, url } = await fetchPage(address, options);
  if (asked !== lastAsked) return [];
  for (const id of ["composer", "new-duel"]) {
    document.getElementById(id).action = page.getElementById(id).getAttribute("action");
  }
  command.placeholder = page.getElementById("command").placeholder;
  const hadFocus = log.contains(document.activeElement);
  const news = mergeLog(page.getElementById("log"));
  swapIn(page);
  if (news.length || url !== location.href || !log.children.length) scrollToNews(news);
  history.replaceState(null, "", url);
  if (hadFocus && !log.contains(document.activeElement)) focusOnButtons([...log.children]);
  return news;
}

/** As `show`, for something that the person did. Returns null if the server did not take it, and says why. */
async function act(address, options) {
  document.body.ariaBusy = "true";
  trouble.hidden = true;
  try {
    return await show(address, options);
  } catch (fault) {
    report(fault);
    return null;
  } finally {
    document.body.ariaBusy = "false";
  }
}

function report(fault) {
  trouble.textContent = fault instanceof TypeError ? "The demo has stopped. Start it again, and reload." : fault.message;
  trouble.hidden = false;
}

/** To the end, unless that would hide how the answer to the last command begins. */
function scrollToNews(news) {
  const entries = news.filter((part) => !part.matches(".buttons"));
  const cause = entries.findLastIndex((entry) => entry.matches(".typed, .jump"));
  const first = entries[cause]?.matches(".jump") ? entries.at(-1) : entries[cause + 1];
  scroller.scrollTop = log.children.length ? scroller.scrollHeight : -scroller.scrollHeight;
  if (first) scroller.scrollTop += Math.min(first.getBoundingClientRect().top - scroller.getBoundingClientRect().top, 0);
}

function focusOnButtons(parts) {
  parts.findLast((part) => part.matches(".buttons"))?.firstElementChild.focus({ preventScroll: true });
}

/** The second half of a double click would land on whatever has taken the button's place. */
function isSecondPress() {
  if (document.body.classList.contains("pausing")) return true;
  document.body.classList.add("pausing");
  setTimeout(() => document.body.classList.remove("pausing"), DOUBLE_CLICK_MS);
  return false;
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (isBusy() || (form.id !== "composer" && isSecondPress())) return;
  if (form.id === "restart" && !confirm("Erase this room and start over?")) return;
  const body = new FormData(form, event.submitter);
  if (menu.matches(":popover-open")) menu.hidePopover();
  const news = await act(form.action, { method: "POST", body });
  if (form.id === "play") scroller.parentElement.scrollIntoView(); // on a phone, the room is below the workshop
  if (form.id === "composer") clearComposer(news && command.value === body.get("text"));
  else if (news && !["say", "wait"].includes(form.id)) focusOnButtons(news);
});

// The focus passes from move to move, so a key that is held down would play them all.
log.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

function clearComposer(isSent) {
  if (isSent) {
    command.value = "";
    markCopied(false);
  }
  file.value = "";
  markChosenFile();
}

/** What comes from a private message is sent unseen, but from the hall, where a challenge has to be made. */
function markCopied(isPrivate) {
  if (privately.checked && privately.value !== "unseen") return; // ticked by hand
  privately.checked = isPrivate;
  privately.value = isPrivate ? "unseen" : "on";
}

privately.addEventListener("change", () => (privately.value = "on"));
document.addEventListener("copy", () => {
  const selection = getSelection();
  const isPrivate = [...log.querySelectorAll(".private")].some((entry) => selection.containsNode(entry, true));
  copiedInPrivate = isPrivate ? selection.toString().trim() : "";
});
command.addEventListener("paste", ({ clipboardData }) => {
  if (copiedInPrivate && clipboardData.getData("text").trim() === copiedInPrivate) markCopied(true);
});

function markChosenFile() {
  file.classList.toggle("chosen", file.files.length > 0);
}

file.addEventListener("change", markChosenFile);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    if (!isBusy()) act(link.href);
  } else if (event.target.matches(".command") && getSelection().isCollapsed) {
    command.value = event.target.textContent.replace(/^\/duel /, "");
    markCopied(Boolean(event.target.closest(".private")));
    command.focus();
  }
});

/** Another window can be another player. */
async function keepUp() {
  if (!document.hidden) {
    const version = await (await fetch("/version")).text();
    if (version !== log.dataset.version && !isBusy()) await show(location.href);
  }
  keepUpSoon();
}

function keepUpSoon() {
  setTimeout(() => keepUp().catch(report), POLL_MS);
}

showLocalTimes(document);
keepUpSoon();
