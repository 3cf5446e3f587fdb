// Draws a small plot in an SVG element, on axes that grow in round steps to hold it.

/**
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} Plot
 * @property {{x: string, y: string}} labels
 * @property {boolean} isLogarithmic Both axes then start from 1, and otherwise from 0.
 * @property {Point[]} line
 * @property {Point[]} dots
 */

const MARGIN = { left: 40, right: 16, top: 22, bottom: 32 };
const MOST_INTERVALS = 5;
const LEAST_END = 10;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/**
 * @param {SVGSVGElement} svg
 * @param {Plot} plot
 */
export function drawPlot(svg, { labels, isLogarithmic, line, dots }) {
  const { width, height } = svg.getBoundingClientRect();
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const [top, bottom] = [MARGIN.top, height - MARGIN.bottom];
  const points = dots.length ? dots : line;
  const makeAxis = isLogarithmic ? logarithmicAxis : linearAxis;
  const across = makeAxis(Math.max(LEAST_END, ...points.map(({ x }) => x)));
  const up = makeAxis(Math.max(LEAST_END, ...points.map(({ y }) => y)));
  const placeX = (/** @type {number} */ x) => left + across.share(x) * (right - left);
  const placeY = (/** @type {number} */ y) => bottom + up.share(y) * (top - bottom);

  svg.ariaLabel = `${labels.y} against ${labels.x}${isLogarithmic ? ", on log axes" : ""}`;
  svg.replaceChildren(
    ...across.ticks.flatMap((x) => [
      shape("line", { x1: placeX(x), x2: placeX(x), y1: top, y2: bottom }),
      shape("text", { x: placeX(x), y: bottom + 13, class: "middle" }, COMPACT.format(x)),
    ]),
    ...up.ticks.flatMap((y) => [
      shape("line", { x1: left, x2: right, y1: placeY(y), y2: placeY(y) }),
      shape("text", { x: left - 6, y: placeY(y) + 3, class: "end" }, COMPACT.format(y)),
    ]),
    shape("text", { x: 8, y: 13 }, labels.y),
    shape("text", { x: width - 8, y: height - 6, class: "end" }, labels.x),
    ...dots.map(({ x, y }) => shape("circle", { cx: placeX(x), cy: placeY(y), r: 2 })),
    shape("polyline", {
      class: dots.length ? "fit" : "curve",
      points: line.map(({ x, y }) => `${placeX(x)},${placeY(y)}`).join(" "),
    }),
  );
}

/** @param {number} most */
function linearAxis(most) {
  const interval = roundUp(most / MOST_INTERVALS);
  const count = Math.ceil(most / interval);
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => index * interval),
    share: (/** @type {number} */ value) => value / (count * interval),
  };
}

/** @param {number} most */
function logarithmicAxis(most) {
  const decades = Math.log10(roundUp(most));
  return {
    ticks: Array.from({ length: Math.floor(decades) + 1 }, (_, power) => 10 ** power),
    share: (/** @type {number} */ value) => Math.log10(value) / decades,
  };
}

/**
 * The next number that is 1, 2 or 5 times a power of ten.
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((digit) => digit * power >= value) ?? 10);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}
