import type { ColumnSummary } from "granulearn";
import { isoDate } from "../../axis.js";
import { amount, count, span } from "../../format.js";
import { shortNames } from "../../shorten.js";

const MOST_BARS = 12;
const NAMED_VALUES = 3;

function describe(summary: ColumnSummary): string {
  if ("top" in summary) {
    const values = summary.top.slice(0, NAMED_VALUES).map(({ value }) => value);
    const names = values.map(shortNames(values, 14));
    const more = summary.distinct > NAMED_VALUES ? ", …" : "";
    return `${count(summary.distinct, "value")}: ${names.join(", ")}${more}`;
  }
  const { min, median, max } = summary;
  if (min === null || median === null || max === null) return "No values";
  if (summary.type === "date")
    return `${isoDate(min).slice(0, 10)} to ${isoDate(max).slice(0, 10)}`;
  return `${span(min, max)}, median ${amount(median, max - min)}`;
}

/** A histogram the size of a word, with the same in figures. */
export function Distribution({ summary }: { summary: ColumnSummary }) {
  const counted = "top" in summary;
  const bins = counted ? summary.top.slice(0, MOST_BARS) : summary.histogram;
  const tallest = Math.max(1, ...bins.map((bin) => bin.count));
  return (
    <span class="distribution">
      <span class={counted ? "spark counted" : "spark"} aria-hidden="true">
        {bins.map((bin, i) => (
          <span
            key={i}
            style={{ height: bin.count ? `max(1px, ${(100 * bin.count) / tallest}%)` : "0" }}
          />
        ))}
      </span>
      {describe(summary)}
    </span>
  );
}
