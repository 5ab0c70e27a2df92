// When fresh data is drawn, a control that has slid into place takes no click, and the focus is not lost.

import { options } from "preact";

const CONTROLS = "button, a, summary, label.check";
const ROWS = "li, article";
const MILLISECONDS_TO_NOTICE = 500;

let shifting = false;
let firstOfDoubleClick: Element | null = null;
const slid = new Map<Element, number>();

/** The next drawing is not of the person's own doing, so it may move what they are aiming at. */
export function expectShift() {
  shifting = true;
}

const placesOfControls = () =>
  new Map([...document.querySelectorAll(CONTROLS)].map((each) => [each, each.getBoundingClientRect()]));

function shield(control: Element) {
  clearTimeout(slid.get(control));
  control.toggleAttribute("data-slid", true);
  const release = () => {
    control.removeAttribute("data-slid");
    slid.delete(control);
  };
  slid.set(control, setTimeout(release, MILLISECONDS_TO_NOTICE));
}

/** Who gets the focus if its holder goes. Never a control, which a second Enter would press. */
function heirsOf(focused: Element | null) {
  const heirs: (Element | null)[] = [];
  for (let each = focused?.parentElement && focused; each; each = each.parentElement) {
    if (each.matches(ROWS)) heirs.push(each, each.nextElementSibling, each.previousElementSibling);
    else heirs.push(each);
  }
  return heirs.filter((each): each is HTMLElement => !!each?.matches(`${ROWS}, section, dialog, main`));
}

function drawSteadily(draw: () => void) {
  const focused = document.activeElement as HTMLElement | null;
  const heirs = heirsOf(focused);
  const before = shifting && placesOfControls();
  shifting = false;
  draw();
  if (document.activeElement === document.body && focused !== document.body) {
    // Moving an element among its siblings also drops its focus.
    const heir = focused?.isConnected ? focused : heirs.find((each) => each.isConnected);
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }
  if (!before) return;
  for (const [control, { x, y }] of placesOfControls()) {
    const was = before.get(control);
    if (!was || Math.hypot(x - was.x, y - was.y) > 4) shield(control);
  }
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The style sheet lets the pointer through such a control, and what lies beneath must not take it either. */
function guardWhatSlid(event: MouseEvent) {
  const isHit = (control: Element) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const isAimedAt = left <= event.x && event.x <= right && top <= event.y && event.y <= bottom;
    return isAimedAt && (event.target as Element).contains(control);
  };
  if ((event.detail || event.type === "pointerdown") && [...slid.keys()].some(isHit)) swallow(event);
}

/** The second half of a double click goes only to the control that took the first. */
function guardDoubleClick(event: MouseEvent) {
  const control = (event.target as Element).closest(CONTROLS);
  if (event.detail === 1) firstOfDoubleClick = control;
  else if (event.detail > 1 && control && control !== firstOfDoubleClick) swallow(event);
}

export function holdSteady() {
  options.debounceRendering = (draw) => queueMicrotask(() => drawSteadily(draw));
  addEventListener("click", guardDoubleClick, true);
  addEventListener("click", guardWhatSlid, true);
  addEventListener("pointerdown", guardWhatSlid, true);
}
