// Every page is rendered by the server. These fetch a newer rendering, and put what changed in place.

const MOMENT = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const THIS_YEAR = new Intl.DateTimeFormat(undefined, MOMENT);
const ANY_YEAR = new Intl.DateTimeFormat(undefined, { ...MOMENT, year: "numeric" });

export function showLocalTimes(page) {
  for (const time of page.querySelectorAll("time")) {
    time.title = time.textContent;
    const at = new Date(time.dateTime);
    time.textContent = (at.getFullYear() === new Date().getFullYear() ? THIS_YEAR : ANY_YEAR).format(at);
  }
}

/** The page at an address, and where any redirect led. It throws the server's own words if it is refused, with the status as their cause. */
export async function fetchPage(address, options) {
  const response = await fetch(address, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error(page.body.textContent.trim(), { cause: response.status });
  showLocalTimes(page);
  return { page, url: response.url };
}

/** Replace each element marked `data-swapped` whose namesake in `page` differs, and keep the keyboard's place. */
export function swapIn(page) {
  const focused = document.activeElement.id;
  for (const part of document.querySelectorAll("[data-swapped]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && !fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
}
