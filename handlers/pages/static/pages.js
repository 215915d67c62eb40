// Comforts only: every page works without this.

import { fetchPage, showLocalTimes, swapIn } from "./swapping.js";

const REFRESH_EVERY = 10_000;
const PLAY_EVERY = 1_500;
const NOT_FOUND = 404;

const byId = (id) => document.getElementById(id);

function followLive() {
  setInterval(async () => {
    if (document.hidden) return;
    const { page, cause } = await fetchPage(location.href).catch((refusal) => refusal);
    if (cause === NOT_FOUND) return location.reload(); // which says that the link is gone
    if (!page) return; // the next look may fare better
    const slider = page.getElementById("slider");
    if (slider) return location.replace(`?step=${slider.max}`);
    const isSameKind = page.querySelector("[data-live]") && !page.getElementById("corners") === !byId("corners");
    if (isSameKind) swapIn(page);
    else location.reload();
  }, REFRESH_EVERY);
}

function stepInPlace() {
  const [slider, play] = [byId("slider"), byId("play")];
  const last = Number(slider.max);
  let wanted = slider.valueAsNumber;
  let isLoading = false;
  let timer;

  const stepsOfButtons = () => ({ first: 0, previous: Math.max(wanted - 1, 0), next: Math.min(wanted + 1, last), last });

  // They are changed in place, since a button that is replaced while it is pressed loses the click.
  function pointButtons() {
    for (const [id, step] of Object.entries(stepsOfButtons())) {
      byId(id).search = `?step=${step}`;
      if (step === wanted) byId(id).setAttribute("aria-disabled", "true");
      else byId(id).removeAttribute("aria-disabled");
    }
  }

  // One request at a time, for the latest step that is wanted, however fast the slider moves.
  async function show(step) {
    slider.value = wanted = Math.min(Math.max(step, 0), last);
    pointButtons();
    if (isLoading) return;
    isLoading = true;
    while (Number(byId("moment").dataset.number) !== wanted) {
      const address = `?step=${wanted}`;
      const { page } = await fetchPage(address).catch(() => ({}));
      if (!page) return location.assign(address);
      swapIn(page);
      history.replaceState(null, "", address);
    }
    isLoading = false;
  }

  function pause() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }

  function advance() {
    show(wanted === last ? 0 : wanted + 1);
    if (wanted === last) pause();
  }

  function goTo(step) {
    pause();
    show(step);
  }

  play.hidden = false;
  byId("go").hidden = true;
  play.addEventListener("click", () => {
    if (timer) return pause();
    play.textContent = "Pause";
    timer = setInterval(advance, PLAY_EVERY);
    advance();
  });
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  byId("stepper").addEventListener("click", (event) => {
    const step = stepsOfButtons()[event.target.id];
    if (step === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(step);
  });
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider && !event.altKey && !event.metaKey) goTo(wanted + by);
  });
}

showLocalTimes(document);
if (byId("stepper")) stepInPlace();
if (document.querySelector("[data-live]")) followLive();
