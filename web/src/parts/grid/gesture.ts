// Telling a drag from a click or a scroll. A mouse drags at once; a finger first rests for a moment.

const SLACK = { mouse: 4, finger: 10 };
const MILLISECONDS_TO_HOLD = 350;
const EDGE = 28;

export interface Point {
  x: number;
  y: number;
}

let dragging = false;

/** For `touchmove` and `contextmenu`. A browser heeds only a listener that was there before the touch. */
export const yieldToDrag = (event: Event) => dragging && event.cancelable && event.preventDefault();

function scrollNearEdge(area: Element, { x, y }: Point) {
  const { left, right, top, bottom } = area.getBoundingClientRect();
  const below = area.querySelector(".grid-head")?.getBoundingClientRect().bottom ?? top;
  const push = (at: number, low: number, high: number) => 8 * (+(at > high - EDGE) - +(at < low + EDGE));
  area.scrollBy(push(x, left, right), push(y, below, bottom));
}

/** Letting go after a drag is not a click. */
function ignoreRelease() {
  const stop = new AbortController();
  const manner = { capture: true, signal: stop.signal };
  addEventListener("click", (click) => click.stopPropagation(), manner);
  addEventListener("touchend", (touch) => touch.cancelable && touch.preventDefault(), manner);
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => stop.abort(), manner);
  addEventListener("pointerup", () => setTimeout(() => stop.abort(), 50), manner);
  return () => setTimeout(() => stop.abort(), 50);
}

/** Follow a pointer within `area`, which scrolls. Resolves to whether it was dragged and dropped; Escape gives up. */
export function follow(down: PointerEvent, area: Element, onDrag: (at: Point) => void) {
  return new Promise<boolean>((resolve) => {
    const stop = new AbortController();
    const manner = { signal: stop.signal };
    const byFinger = down.pointerType === "touch";
    let at: Point = down;
    let scrolling: number | undefined;
    const holding = byFinger ? setTimeout(drag, MILLISECONDS_TO_HOLD) : undefined;

    function drag() {
      dragging = true;
      onDrag(at);
    }

    function move(to: PointerEvent) {
      at = to;
      const isAway = Math.hypot(at.x - down.x, at.y - down.y) > SLACK[byFinger ? "finger" : "mouse"];
      if (!dragging && !isAway) return;
      if (!dragging && byFinger) return end(false);
      drag();
      scrolling ??= setInterval(() => {
        scrollNearEdge(area, at);
        drag();
      }, 30);
    }

    function end(released: boolean) {
      stop.abort();
      clearTimeout(holding);
      clearInterval(scrolling);
      if (dragging) {
        const listenAgain = ignoreRelease();
        if (released) listenAgain();
      }
      resolve(dragging && released);
      dragging = false;
    }

    addEventListener("pointermove", move, manner);
    addEventListener("pointerup", () => end(true), manner);
    addEventListener("pointercancel", () => end(false), manner);
    addEventListener("keydown", ({ key }) => key === "Escape" && end(false), manner);
  });
}
