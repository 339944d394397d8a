import type { Label } from "granulearn";
import { useState } from "preact/hooks";
import { Card } from "../../components/card.js";
import { RowsTable } from "../../components/rows-table.js";
import { Table } from "../../components/tables.js";
import { amount, count } from "../../format.js";
import { shortNames } from "../../shorten.js";
import { explainRow, type Run } from "../../state/runs.js";
import type { ClassReport } from "../../worker/held-out.js";

const MOST_CLASSES = 30;
const LABEL_LENGTH = 18;

export function Confusion({ run, report }: { run: Run; report: ClassReport }) {
  const [opened, open] = useState<{ actual: Label; predicted: Label; title: string }>();
  const classes = report.perClass
    .map(({ label, support }, index) => ({ label, support, index }))
    .sort((a, b) => b.support - a.support)
    .slice(0, MOST_CLASSES)
    .sort((a, b) => a.index - b.index);
  const short = shortNames(report.classes, LABEL_LENGTH);
  type Class = (typeof classes)[number];

  function cell(actual: Class, predicted: Class) {
    const rows = report.confusion[actual.index]?.[predicted.index] ?? 0;
    if (rows === 0)
      return (
        <td key={predicted.index} class="faint">
          0
        </td>
      );
    const title = `${count(rows, "row")} of ${actual.label} predicted as ${predicted.label}`;
    const chosen = opened?.title === title;
    return (
      <td key={predicted.index}>
        <button
          type="button"
          class={actual === predicted ? "right" : "wrong"}
          style={{ "--share": Math.sqrt(rows / actual.support) }}
          title={title}
          aria-pressed={chosen}
          onClick={() =>
            open(chosen ? undefined : { actual: actual.label, predicted: predicted.label, title })
          }
        >
          {amount(rows)}
        </button>
      </td>
    );
  }

  const cut = report.classes.length > MOST_CLASSES;
  return (
    <Card
      title="Confusion matrix"
      lead={`Right answers lie on the diagonal. Choose a cell to see its rows.${cut ? ` These are the ${MOST_CLASSES} most common of ${report.classes.length} classes.` : ""}`}
    >
      <Table label="Confusion matrix" class={classes.length > 8 ? "confusion dense" : "confusion"}>
        <thead>
          <tr>
            <th scope="col" class="corner">
              Predicted →<br />
              Actual ↓
            </th>
            {classes.map(({ label, index }) => (
              <th key={index} scope="col" title={String(label)}>
                <span class={String(label).length > 3 ? "long" : undefined}>{short(label)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {classes.map((actual) => (
            <tr key={actual.index}>
              <th scope="row" title={String(actual.label)}>
                {short(actual.label)}
              </th>
              {classes.map((predicted) => cell(actual, predicted))}
            </tr>
          ))}
        </tbody>
      </Table>
      {opened && (
        <>
          <h3>{opened.title}</h3>
          <RowsTable
            of={opened.title}
            label={opened.title}
            target={run.info.target}
            load={(start, size) => run.remote.heldOut.page(opened, start, size)}
            onExplain={explainRow}
          />
        </>
      )}
    </Card>
  );
}
