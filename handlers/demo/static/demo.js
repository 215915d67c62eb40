// The room is plain forms and links. This sends them without leaving the page.

import { fetchPage, showLocalTimes, swapIn } from "/pages/static/swapping.js";

const [log, scroller, command, file, trouble, menu] = ["log", "scroller", "command", "file", "trouble", "menu"].map(
  (id) => document.getElementById(id),
);
const isBusy = () => document.body.ariaBusy === "true";

/** Keep the messages that have not changed, so that a screen reader hears only the new. Returns the last of those. */
function mergeLog(page) {
  const latest = Math.max(0, ...[...log.children].map(numberOf));
  const fresh = [...page.getElementById("log").children];
  const kept = new Set(fresh.map((entry) => entry.id));
  for (const old of [...log.children]) if (!kept.has(old.id)) old.remove();
  fresh.forEach((entry, place) => {
    const old = log.children[place];
    if (old?.id !== entry.id) log.insertBefore(entry, old ?? null);
    else if (!entry.querySelector(".buttons")) old.querySelector(".buttons")?.remove();
    else if (!old.isEqualNode(entry)) old.replaceWith(entry);
  });
  return [...log.children].findLast((entry) => numberOf(entry) > latest);
}

function numberOf(entry) {
  return Number(entry.id.replace("entry-", ""));
}

/** Returns whether the server took it. */
async function show(address, options) {
  document.body.ariaBusy = "true";
  try {
    const { page, url } = await fetchPage(address, options);
    for (const id of ["composer", "new-duel"]) {
      document.getElementById(id).action = page.getElementById(id).getAttribute("action");
    }
    command.placeholder = page.getElementById("command").placeholder;
    const news = mergeLog(page);
    swapIn(page);
    history.replaceState(null, "", url);
    scrollToNews(news);
    if (news && document.activeElement === document.body) focusOnButtons();
    trouble.hidden = true;
  } catch (fault) {
    trouble.textContent = fault instanceof TypeError ? "The demo has stopped. Start it again, and reload." : fault.message;
    trouble.hidden = false;
  }
  document.body.ariaBusy = "false";
  return trouble.hidden;
}

/** To the end, unless that would hide how the newest message begins. */
function scrollToNews(news) {
  scroller.scrollTop = log.children.length ? scroller.scrollHeight : 0;
  if (news?.offsetHeight > scroller.clientHeight) news.scrollIntoView();
}

/** A pressed button has gone with its turn. From its successors' row, Tab leads to the next choice. */
function focusOnButtons() {
  const row = [...log.querySelectorAll(".buttons")].at(-1);
  row?.setAttribute("tabindex", "-1");
  row?.focus({ preventScroll: true });
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (isBusy() || (form.id === "restart" && !confirm("Erase this room and start over?"))) return;
  const body = new FormData(form, event.submitter);
  if (menu.matches(":popover-open")) menu.hidePopover();
  const isTaken = await show(form.action, { method: "POST", body });
  if (form.id === "play") scroller.parentElement.scrollIntoView(); // on a phone, the room is below the workshop
  if (form.id !== "composer") return;
  if (isTaken && command.value === body.get("text")) command.value = "";
  file.value = "";
  markChosenFile();
});

function markChosenFile() {
  file.classList.toggle("chosen", file.files.length > 0);
}

file.addEventListener("change", markChosenFile);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    if (!isBusy()) show(link.href);
  } else if (event.target.matches(".command") && getSelection().isCollapsed) {
    command.value = event.target.textContent.replace(/^\/duel /, "");
    command.focus();
  }
});

// Another tab can be another player.
document.addEventListener("visibilitychange", () => document.hidden || isBusy() || show(location.href));

showLocalTimes(document);
