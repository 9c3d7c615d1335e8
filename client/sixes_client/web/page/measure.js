// Tells the style sheets how much room there is. The units that would do so by themselves are
// missing from televisions, and an iPhone's keyboard covers the page without making it shorter.

/** @param {Element} element @param {string} name @param {number} pixels */
function tell(element, name, pixels) {
  /** @type {HTMLElement} */ (element).style.setProperty(name, `${pixels}px`);
}

export function measureWindow() {
  const view = window.visualViewport;
  const isZoomed = !view || view.scale > 1.01;
  tell(document.documentElement, "--vh", (isZoomed ? innerHeight : view.height) / 100);
  tell(document.documentElement, "--top", isZoomed ? 0 : view.offsetTop);
}

export function measureTable() {
  for (const each of document.querySelectorAll(".felt, .hand")) {
    const { clientWidth: width, clientHeight: height } = each;
    tell(each, "--w", width / 100);
    tell(each, "--h", height / 100);
    if (each.matches(".felt")) each.setAttribute("data-lay", howCardsLie(width, height));
  }
}

/** @param {number} width @param {number} height */
function howCardsLie(width, height) {
  const isWide = width >= 300 && width / height >= 8 / 5;
  if (isWide && height <= 260) return "across overlapping";
  return isWide || (width >= 620 && width / height >= 5 / 4) ? "across" : "upright";
}
