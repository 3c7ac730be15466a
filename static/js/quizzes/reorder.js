// A question moves by its number: dragged with a mouse or a thumb, or with the arrow keys.

const EDGE_PX = 30;

/**
 * @param {HTMLElement} bench
 * @param {(row: HTMLElement, to: number) => Promise<void>} move
 */
export function offerReordering(bench, move) {
  const rowOf = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest(".handle")?.parentElement;
  let moving = Promise.resolve();

  bench.addEventListener("keydown", (event) => {
    const [row, step] = [rowOf(event), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (!row || !step) return;
    event.preventDefault();
    // Each press waits for the last, and goes on from where that one left the row.
    moving = moving.then(() => {
      const now = bench.querySelector(`[data-move="${row.dataset.move}"]`);
      if (now instanceof HTMLElement) return move(now, Number(now.dataset.position) + step || 1);
    });
  });

  bench.addEventListener("pointerdown", (event) => {
    const row = rowOf(event);
    if (row && event.button === 0) drag(row, (to) => move(row, to));
  });
}

/**
 * The other rows move round it, since moving the row itself would end a touch.
 * @param {HTMLElement} row
 * @param {(to: number) => void} drop
 */
function drag(row, drop) {
  const list = /** @type {HTMLElement} */ (row.parentElement);
  const first = Number(list.children[0].getAttribute("data-position"));
  const done = new AbortController();
  const { signal } = done;
  const middleOf = (/** @type {Element} */ each) => {
    const { top, height } = each.getBoundingClientRect();
    return top + height / 2;
  };

  function follow(/** @type {PointerEvent} */ { clientY }) {
    const { top, bottom } = list.getBoundingClientRect();
    list.scrollTop += clientY < top + EDGE_PX ? -8 : clientY > bottom - EDGE_PX ? 8 : 0;
    for (let above; (above = row.previousElementSibling) && clientY < middleOf(above);)
      row.after(above);
    for (let below; (below = row.nextElementSibling) && clientY > middleOf(below);)
      row.before(below);
  }

  function end() {
    done.abort();
    row.classList.remove("dragged");
    const to = first + [...list.children].indexOf(row);
    if (to !== Number(row.dataset.position)) drop(to);
  }

  row.classList.add("dragged");
  addEventListener("pointermove", follow, { signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal });
}
