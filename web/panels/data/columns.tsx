import type { ColumnType, ColumnUse, ModelOptions } from "granulearn";
import { backend } from "../../backend.js";
import { Answered, useAnswer } from "../../components/answer.js";
import { Card } from "../../components/card.js";
import { Head, lookOf, Table, usePage } from "../../components/tables.js";
import { amount } from "../../format.js";
import { readingOf } from "../../source.js";
import {
  choices,
  type OpenData,
  setColumnType,
  setUse,
  target,
  uses,
  wantedSource,
} from "../../state/data.js";
import { form, kind, scheme } from "../../state/training.js";
import type { DatasetInfo } from "../../worker/dataset.js";
import { Distribution } from "./distribution.js";

const TYPES: Record<ColumnType, string> = {
  number: "Number",
  category: "Category",
  date: "Date",
  text: "Free text",
};

type Reason = ColumnUse["reason"] | "group";

/** Why a column is left out, and whether a tick can overrule that. */
const REASONS: Partial<Record<NonNullable<Reason>, [text: string, fixed?: true]>> = {
  empty: ["It is empty", true],
  constant: ["It is the same in every row", true],
  group: ["It names the groups", true],
  text: ["Free text, which this method does not read"],
  email: ["It looks like email addresses"],
  name: ["It looks like people's names"],
  id: ["It looks like an id"],
  row_number: ["It looks like row numbers"],
};

function ColumnRow(props: {
  open: OpenData;
  column: DatasetInfo["columns"][number];
  reason: Reason;
}) {
  const { open, column, reason } = props;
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
  const [why, fixed] = (reason && REASONS[reason]) || [];
  const usual = !why;
  const used = !fixed && (use ? use === "keep" : usual);
  const tick = (on: boolean) => setUse([name], on === usual ? undefined : on ? "keep" : "ignore");
  return (
    <tr>
      <td>
        {isTarget ? (
          <span class="badge">Target</span>
        ) : (
          <input
            type="checkbox"
            aria-label={`Use ${name}`}
            checked={used}
            disabled={fixed}
            onChange={({ currentTarget }) => tick(currentTarget.checked)}
          />
        )}
      </td>
      <th scope="row" class={lookOf(name)}>
        {name}
        {!used && why && <small class="reason">{why}</small>}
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
  const options = {
    target: target.value,
    preset: (form.value.options[kind.value].preset || undefined) as ModelOptions["preset"],
  };
  const reasons = useAnswer(
    // With a target that will not do, training says why.
    async () =>
      (await backend)
        .leftOut(open.source, kind.value, options)
        .catch(() => new Map<string, ColumnUse["reason"]>()),
    readingOf(open.source),
    kind.value,
    options,
  );
  const relation = scheme.value === "file" ? undefined : choices.value?.relation;
  const group = typeof relation === "object" && relation.option === "groupBy" && relation.column;
  return (
    <Card title="Columns" lead="Untick any that would not be known at the time of predicting.">
      <Answered to={reasons}>
        {(found) => (
          <Table label="The file's columns" class="columns">
            <Head columns={["Use", "Name", "Type", ">Missing", "Distribution"]} />
            <tbody>
              {shown.map((column) => (
                <ColumnRow
                  key={column.name}
                  open={open}
                  column={column}
                  reason={column.name === group ? "group" : found.get(column.name)}
                />
              ))}
            </tbody>
          </Table>
        )}
      </Answered>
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
