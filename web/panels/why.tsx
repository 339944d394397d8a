// What each column, and each word of a text, did to one answer.
import type { WordContribution } from "granulearn";
import { Figure } from "../components/figure.js";
import { count, signed } from "../format.js";
import { contributionsChart } from "../plots/contributions.js";
import type { Explanation } from "../worker/learners.js";

const MOST_BARS = 6;

export interface Unit {
  /** What is being explained. */
  label: string;
  text(value: number): string;
  signed(amount: number): string;
  tickFormat?: string;
}

export const points = (amount: number) => `${signed(Number((100 * amount).toFixed(1)))} points`;

function MarkedText({
  text,
  words,
  unit,
}: {
  text: string;
  words: WordContribution[];
  unit: Unit;
}) {
  const strongest = Math.max(...words.map(({ amount }) => Math.abs(amount)));
  let end = 0;
  const parts = words
    .toSorted((a, b) => a.start - b.start)
    .flatMap((word) => {
      // A pair of words may overlap a word that is marked already.
      if (word.end <= end) return [];
      const [gap, start] = [end, Math.max(word.start, end)];
      end = word.end;
      return [
        text.slice(gap, start),
        <mark
          key={start}
          class={word.amount < 0 ? "against" : "for"}
          style={{ "--share": Math.abs(word.amount) / strongest }}
          title={unit.signed(word.amount)}
        >
          {text.slice(start, end)}
        </mark>,
      ];
    });
  return (
    <blockquote>
      {parts}
      {text.slice(end)}
    </blockquote>
  );
}

export function Why({ why, unit }: { why: Explanation; unit: Unit }) {
  const { reasons, contributions, cells } = why;
  const shown = reasons.length > MOST_BARS + 1 ? reasons.slice(0, MOST_BARS) : reasons;
  const rest = reasons.slice(shown.length);
  const others = {
    text: count(rest.length, "other column"),
    amount: rest.reduce((sum, { amount }) => sum + amount, 0),
  };
  const texts = Object.entries(contributions.words ?? {}).filter(([, words]) => words.length > 0);
  return (
    <>
      <Figure
        title="Why"
        chart={contributionsChart(
          contributions.base,
          rest.length > 0 ? [...shown, others] : shown,
          unit,
        )}
        note={`It starts at ${unit.text(contributions.base)}, the answer for a typical row, and each column moves it in turn.`}
      />
      {texts.map(([column, words]) => (
        <div key={column}>
          <h3>The words that counted in {column}</h3>
          <MarkedText text={String(cells[column])} {...{ words, unit }} />
        </div>
      ))}
      {texts.length > 0 && (
        <small>Underlined words raise the answer, and those struck through lower it.</small>
      )}
    </>
  );
}
