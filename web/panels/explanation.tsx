// Why the model answers as it does for one row.
import type { QfamVote } from "granulearn";
import { isoDate } from "../axis.js";
import { Fold } from "../components/fold.js";
import { Notes } from "../components/messages.js";
import { Bar, Head, Table } from "../components/tables.js";
import { amount, count, interval, percent, score, signed, span } from "../format.js";
import { colourOf } from "../plots/chart.js";
import type { Explanation } from "../worker/learners.js";
import type { ModelInfo } from "../worker/session.js";
import { points, Why } from "./why.js";

const SHOWN = 5;

type Of<Kind> = { why: Extract<Explanation, { kind: Kind }>; info: ModelInfo };

function boxText({ bounds, categories }: QfamVote, { inputs }: ModelInfo): string {
  const sides = inputs.map(({ name, type }) => {
    if (type === "category") return `${name}: ${categories[name]?.join(", ") || "missing"}`;
    if (!bounds[name]?.every(Number.isFinite)) return `${name}: any`;
    if (type !== "date") return `${name}: ${span(...bounds[name])}`;
    const ends = bounds[name].map((time) => isoDate(time).slice(0, 10));
    return `${name}: ${[...new Set(ends)].join(" to ")}`;
  });
  return sides.join("; ");
}

function placement({ outside }: QfamVote): string {
  if (outside.length === 0) return "Inside";
  return `Outside in ${outside.length > 2 ? count(outside.length, "column") : outside.join(" and ")}`;
}

function Guessing({ why }: { why: Explanation }) {
  return (
    why.doubt && (
      <span class="notes warning">
        <b>This is a guess.</b> {why.doubt.message}
      </span>
    )
  );
}

function Votes({ why, info }: Of<"qfam">) {
  const likeliest = why.probabilities
    .map((share, series) => ({ share, series }))
    .sort((a, b) => b.share - a.share)
    .slice(0, SHOWN);
  const [strongest] = why.votes;
  return (
    <>
      <p class="verdict" role="status">
        <strong>{String(why.prediction)}</strong> {percent(why.confidence)} sure
        <Guessing why={why} />
      </p>
      {why.decided !== undefined && why.decided !== why.prediction && (
        <p class="notes">
          By your choice under Decide, the answer is <strong>{String(why.decided)}</strong>.
        </p>
      )}
      <div class="shares">
        {likeliest.map(({ share, series }) => (
          <div key={series}>
            <span>{String(info.classes[series])}</span>
            <Bar share={share} colour={colourOf(series)} />
            <span class="number">{percent(share)}</span>
          </div>
        ))}
      </div>
      <Why
        why={why}
        unit={{
          label: `Chance of ${why.prediction}`,
          text: percent,
          signed: points,
          tickFormat: "%",
        }}
      />
      <Fold title="The boxes that voted most">
        <p>{why.detail}</p>
        <Table label="Votes">
          <Head columns={["Class", ">Vote", ">Rows", ">Q-value", "This row is"]} />
          <tbody>
            {why.votes.slice(0, SHOWN).map((vote) => (
              <tr key={vote.node}>
                <th scope="row">{String(vote.label)}</th>
                <td class="number">{percent(vote.share)}</td>
                <td class="number">{amount(vote.rewards)}</td>
                <td class="number">{score(vote.q)}</td>
                <td class="wrap">{placement(vote)}</td>
              </tr>
            ))}
          </tbody>
        </Table>
        {strongest && <small>The first box spans {boxText(strongest, info)}.</small>}
      </Fold>
    </>
  );
}

function Sum({ why, info }: Of<"iim">) {
  const value = (number: number) => amount(number, info.spread);
  const rest = why.rules.slice(SHOWN);
  const line = (text: string, shown: string) => (
    <tr key={text}>
      <th scope="row" class="wrap">
        {text}
      </th>
      <td class="number">{shown}</td>
    </tr>
  );
  return (
    <>
      <p class="verdict" role="status">
        <strong>{value(why.prediction)}</strong>{" "}
        {why.interval &&
          `${100 * why.coverage}% likely to be from ${interval(why.interval, value)}`}
        <Guessing why={why} />
      </p>
      <Why why={why} unit={{ label: info.target, text: value, signed }} />
      <Fold title="The formula and the rules">
        <p>{why.detail}</p>
        <Table label="How the prediction adds up">
          <Head columns={["Part", ">Amount"]} />
          <tbody>
            {line("Global formula", value(why.global))}
            {why.rules
              .slice(0, SHOWN)
              .map(({ rule, context, contribution }) =>
                line(`Rule ${rule + 1} (${context})`, signed(contribution)),
              )}
            {rest.length > 0 &&
              line(
                count(rest.length, "other rule"),
                signed(rest.reduce((sum, { contribution }) => sum + contribution, 0)),
              )}
          </tbody>
        </Table>
      </Fold>
    </>
  );
}

export function ExplanationView({ why, info }: { why: Explanation; info: ModelInfo }) {
  const unsaid = why.flags.filter(({ message }) => !why.doubt?.message.includes(message));
  return (
    <>
      {why.kind === "qfam" ? <Votes why={why} info={info} /> : <Sum why={why} info={info} />}
      <Notes title="Take care" notes={unsaid} />
    </>
  );
}
