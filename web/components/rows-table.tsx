import type { Cell } from "granulearn";
import { useState } from "preact/hooks";
import { amount, cellText, percent } from "../format.js";
import { shorten } from "../shorten.js";
import type { NumberedRow, RowPage } from "../worker/rows.js";
import { Answered, useAnswer } from "./answer.js";
import { lookOf, Pager, Table, usePage } from "./tables.js";

const ROWS = 8;
const COLUMNS = 40;
const LONGEST_CELL = 140;

interface Props {
  label: string;
  load(start: number, count: number): Promise<RowPage>;
  /** Whatever settles which rows they are. When it changes, they are loaded from the start. */
  of?: unknown;
  /** Comes first, beside the prediction. */
  target?: string;
  /** Says how many digits of a predicted number matter. */
  spread?: number;
  onExplain?(row: NumberedRow): void;
}

function Value({ cell, numeric }: { cell: Cell | undefined; numeric: boolean }) {
  const text = cellText(cell);
  const look = `${numeric ? "number" : lookOf(text)}${cell === null ? " missing" : ""}`;
  return (
    <td class={look} title={text.length > LONGEST_CELL ? text : undefined}>
      {shorten(text, LONGEST_CELL)}
    </td>
  );
}

function Prediction({ row: { heldOut, chance }, spread }: { row: NumberedRow; spread?: number }) {
  if (chance !== undefined) return <td class="number">{percent(chance)}</td>;
  if (heldOut === undefined) return null;
  if (spread !== undefined) return <td class="number">{amount(Number(heldOut), spread)}</td>;
  return <Value cell={heldOut} numeric={typeof heldOut === "number"} />;
}

function Rows({ page, label, target, spread, onExplain }: Props & { page: RowPage }) {
  const others = page.columns.filter((name) => name !== target);
  const { shown, pager } = usePage(others, COLUMNS, "columns");
  const columns =
    target !== undefined && page.columns.includes(target) ? [target, ...shown] : shown;
  const { heldOut, chance } = page.rows[0] ?? {};
  const predicted = chance ?? heldOut;
  const numeric = (name: string) => page.rows.some(({ cells }) => typeof cells[name] === "number");
  return (
    <>
      <Table label={label} class="rows">
        <thead>
          <tr>
            <th scope="col">Row</th>
            {predicted !== undefined && (
              <th scope="col" class={typeof predicted === "number" ? "number" : undefined}>
                {chance === undefined ? "Predicted" : "Chance"}
              </th>
            )}
            {columns.map((name) => (
              <th key={name} scope="col" class={`${numeric(name) ? "number" : ""} ${lookOf(name)}`}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {page.rows.map((row) => (
            <tr key={row.index}>
              <th scope="row">
                {amount(row.index + 1)}
                {onExplain && (
                  <button
                    type="button"
                    class="link"
                    aria-label={`Explain row ${row.index + 1}`}
                    onClick={() => onExplain(row)}
                  >
                    Explain
                  </button>
                )}
              </th>
              <Prediction row={row} spread={spread} />
              {columns.map((name) => (
                <Value key={name} cell={row.cells[name]} numeric={numeric(name)} />
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {pager}
    </>
  );
}

/** Rows that stay in the worker and come a page at a time. */
export function RowsTable(props: Props) {
  const of = JSON.stringify(props.of);
  const [turned, turn] = useState({ of, start: 0 });
  const start = turned.of === of ? turned.start : 0;
  const setStart = (to: number) => turn({ of, start: to });
  const answer = useAnswer(() => props.load(start, ROWS), of, start);
  return (
    <Answered to={answer}>
      {(page) => (
        <>
          <Rows {...props} page={page} />
          <Pager of="rows" start={start} size={ROWS} total={page.total} onChange={setStart} />
        </>
      )}
    </Answered>
  );
}
