import type { ColumnType } from "granulearn";
import { backend } from "../../backend.js";
import { useAnswer } from "../../components/answer.js";
import { Card } from "../../components/card.js";
import { Head, lookOf, Table, usePage } from "../../components/tables.js";
import { amount } from "../../format.js";
import { fitOptions } from "../../recipe.js";
import { readingOf } from "../../source.js";
import {
  type OpenData,
  setColumnType,
  setUse,
  target,
  uses,
  wantedSource,
} from "../../state/data.js";
import { runs } from "../../state/runs.js";
import type { DatasetInfo } from "../../worker/dataset.js";
import { Distribution } from "./distribution.js";

const TYPES: Record<ColumnType, string> = {
  number: "Number",
  category: "Category",
  date: "Date",
  text: "Free text",
};

/** Whether a fit that was free to use the column chose not to, as it does with ids. */
function wasLeftOut(open: OpenData, name: string): boolean {
  return runs.value.some(({ origin, info }) => {
    if (!("source" in origin) || readingOf(origin.source) !== readingOf(open.source)) return false;
    const { target, ignore = [] } = fitOptions(origin.recipe);
    return ![target, ...ignore, ...info.inputs.map((input) => input.name)].includes(name);
  });
}

function ColumnRow({ open, column }: { open: OpenData; column: DatasetInfo["columns"][number] }) {
  const { name, type, missing } = column;
  const summary = useAnswer(
    async () => (await backend).columnSummary(open.source, name),
    readingOf(open.source),
    name,
  ).value;
  // A type that was asked for shows at once, while the file is read again.
  const asked = new Map(Object.entries(wantedSource.value?.options.types ?? {})).get(name);
  const isTarget = name === target.value;
  const use = uses.value.get(name);
  const usual = type !== "text" && !wasLeftOut(open, name);
  const tick = (used: boolean) =>
    setUse([name], used === usual ? undefined : used ? "keep" : "ignore");
  return (
    <tr>
      <td>
        {isTarget ? (
          <span class="badge">Target</span>
        ) : (
          <input
            type="checkbox"
            aria-label={`Use ${name}`}
            checked={use ? use === "keep" : usual}
            onChange={({ currentTarget }) => tick(currentTarget.checked)}
          />
        )}
      </td>
      <th scope="row" class={lookOf(name)}>
        {name}
      </th>
      <td>
        <select
          aria-label={`Type of ${name}`}
          value={asked ?? type}
          onChange={({ currentTarget }) => setColumnType(name, currentTarget.value as ColumnType)}
        >
          {Object.entries(TYPES).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </td>
      <td class={missing > 0 ? "number" : "number faint"}>{amount(missing)}</td>
      <td>{summary && <Distribution summary={summary} />}</td>
    </tr>
  );
}

export function Columns({ open }: { open: OpenData }) {
  const { columns } = open.info;
  const { shown, pager } = usePage(columns, 20, "columns");
  const names = columns.map(({ name }) => name);
  return (
    <Card title="Columns" lead="Untick any that would not be known at the time of predicting.">
      <Table label="The file's columns" class="columns">
        <Head columns={["Use", "Name", "Type", ">Missing", "Distribution"]} />
        <tbody>
          {shown.map((column) => (
            <ColumnRow key={column.name} open={open} column={column} />
          ))}
        </tbody>
      </Table>
      <div class="actions">
        <button type="button" onClick={() => setUse(names, undefined)}>
          Reset the ticks
        </button>
        <button type="button" onClick={() => setUse(names, "ignore")}>
          Untick all
        </button>
        {pager}
      </div>
    </Card>
  );
}
