import type { ColumnType } from "granulearn";
import { useAnswer } from "../../components/answer.js";
import { Card } from "../../components/card.js";
import { Head, Table, usePage } from "../../components/tables.js";
import { amount } from "../../format.js";
import { type OpenData, setColumnType, setUse, target, uses } from "../../state/data.js";
import { runs } from "../../state/runs.js";
import type { DatasetInfo } from "../../worker/dataset.js";
import { fitOptions } from "../../worker/recipe.js";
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
    if (origin?.source !== open.source) return false;
    const { target, ignore = [] } = fitOptions(origin.recipe);
    return ![target, ...ignore, ...info.inputs.map((input) => input.name)].includes(name);
  });
}

function ColumnRow({ open, column }: { open: OpenData; column: DatasetInfo["columns"][number] }) {
  const { name, type, missing } = column;
  const summary = useAnswer(() => open.remote.summary(name), open.reading, name).value;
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
      <th scope="row" title={name}>
        {name}
      </th>
      <td>
        <select
          aria-label={`Type of ${name}`}
          value={type}
          onChange={({ currentTarget }) => {
            const wanted = currentTarget.value as ColumnType;
            // It shows the type that the column has, until the file has been read with the new one.
            currentTarget.value = type;
            void setColumnType(open, name, wanted);
          }}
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
