import { figure, summarise } from "./report.js";

const [WIDTH, LEFT, RIGHT, ROW] = [760, 215, 70, 19];
const DECADES = ["1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms"];

/** An SVG of each contender's mean time for each workload, as dots on a logarithmic scale. */
export function chart(races) {
  const xOf = (microseconds) =>
    (LEFT + (Math.log10(microseconds) / (DECADES.length - 1)) * (WIDTH - LEFT - RIGHT)).toFixed(1);
  const marks = [];
  let y = 34;
  for (const { workload, contenders } of summarise(races).slice(0, 4)) {
    marks.push(`<text x="12" y="${(y += ROW + 8)}" font-weight="700">${workload}</text>`);
    for (const { name, mean, isOurs } of contenders.filter((row) => !row.isAside).toSorted((a, b) => a.mean - b.mean)) {
      const colour = isOurs ? "#0b6e4f" : "#6b7280";
      y += ROW;
      marks.push(
        `<g fill="${colour}"><text x="12" y="${y}">${name}</text>` +
          `<path d="M${LEFT} ${y - 4}H${xOf(mean)}" stroke="${colour}" stroke-opacity=".3"/>` +
          `<circle cx="${xOf(mean)}" cy="${y - 4}" r="5"/><text x="${xOf(mean)}" dx="10" y="${y}">${figure(mean)} µs</text></g>`,
      );
    }
  }
  const scale = DECADES.map(
    (label, power) =>
      `<path d="M${xOf(10 ** power)} 46V${y + 6}" stroke="#e5e7eb"/><text x="${xOf(10 ** power)}" y="40" text-anchor="middle" fill="#6b7280">${label}</text>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + 18}" font-family="system-ui, sans-serif" font-size="12" fill="#111827">`,
    `<rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="12" y="20" font-size="14" font-weight="700">Mean time for a query (logarithmic scale; left is faster)</text>`,
    ...scale,
    ...marks,
    "</svg>\n",
  ].join("\n");
}
