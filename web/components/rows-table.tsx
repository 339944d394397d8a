import type { Cell } from "granulearn";
import { useState } from "preact/hooks";
import { amount, cellText } from "../format.js";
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

function Rows({ page, label, target, spread, onExplain }: Props & { page: RowPage }) {
  const others = page.columns.filter((name) => name !== target);
  const { shown, pager } = usePage(others, COLUMNS, "columns");
  const columns =
    target !== undefined && page.columns.includes(target) ? [target, ...shown] : shown;
  const predicted = page.rows[0]?.heldOut;
  const numeric = (name: string) => page.rows.some(({ cells }) => typeof cells[name] === "number");
  return (
    <>
      <Table label={label} class="rows">
        <thead>
          <tr>
            <th scope="col">Row</th>
            {predicted !== undefined && (
              <th scope="col" class={typeof predicted === "number" ? "number" : undefined}>
                Predicted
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
              {typeof row.heldOut === "number" && !Number.isInteger(row.heldOut) ? (
                <td class="number">{amount(row.heldOut, spread)}</td>
              ) : (
                row.heldOut !== undefined && (
                  <Value cell={row.heldOut} numeric={typeof row.heldOut === "number"} />
                )
              )}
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

/** Rows that stay in the worker and come a page at a time. Give it a new key for other rows. */
export function RowsTable(props: Props) {
  const [start, setStart] = useState(0);
  const answer = useAnswer(() => props.load(start, ROWS), start);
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
