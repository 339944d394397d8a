import { Card } from "../../components/card.js";
import { Head, Table, usePage } from "../../components/tables.js";
import { amount, count, interval } from "../../format.js";
import { figuresOf } from "../../scores.js";
import type { ModelInfo } from "../../worker/session.js";

export function AllFigures({ info }: { info: ModelInfo }) {
  const { rows = 0, skipped = 0 } = info.report ?? {};
  const repeats = info.report?.split?.repeats ?? 1;
  const left = skipped > 0 ? ` ${count(skipped, "row")} had no ${info.target}.` : "";
  return (
    <Card
      title="All the figures"
      lead={`Measured on ${count(rows, "unseen row")}${repeats > 1 ? `, counting a row once in each of ${repeats} repeats` : ""}.${left}`}
    >
      <Table label="Figures">
        <Head columns={["Figure", ">Model", ">95% interval", ">Baseline"]} />
        <tbody>
          {figuresOf(info.report).map(({ name, meaning, format, model, baseline }) => (
            <tr key={name}>
              <th scope="row" class="wrap">
                {name}
                <small>{meaning}</small>
              </th>
              <td class="number">{format(model.mean)}</td>
              <td class="number faint">{interval(model, format)}</td>
              <td class="number faint">{format(baseline.mean)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

export function Trials({ info }: { info: ModelInfo }) {
  const trials = info.search?.trials ?? [];
  const figure = figuresOf(info.report).find(({ key }) => key === info.search?.metric);
  const direction = figure?.lowerIsBetter ? 1 : -1;
  const ranked = trials.toSorted((a, b) => direction * (a.score - b.score));
  const { shown, pager } = usePage(ranked, 10, "settings");
  if (trials.length === 0 || !figure) return null;
  // What the first trial has, every trial was given.
  const searched = (options: object) =>
    Object.entries(options)
      .filter(([name]) => !Object.hasOwn(trials[0]?.options ?? {}, name))
      .map(([name, value]) => `${name} ${typeof value === "number" ? amount(value) : value}`);
  return (
    <Card
      title="Settings that were tried"
      lead="Best first. These scores chose the winner, so its own is a little flattering."
    >
      <Table label="Tuning trials">
        <Head columns={["Settings", `>${figure.name}`]} />
        <tbody>
          {shown.map(({ options, score }) => (
            <tr key={JSON.stringify(options)}>
              <td class="wrap">{searched(options).join(", ") || "Untuned"}</td>
              <td class="number">{figure.format(score)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {pager}
    </Card>
  );
}
