import { Head, Table } from "../../components/tables.js";
import { amount, percent } from "../../format.js";
import { predictionText } from "../../scores.js";
import { explainRow } from "../../state/runs.js";
import type { Fix, ScoredPage, ScoringChoice } from "../../worker/scoring.js";
import type { ModelInfo } from "../../worker/session.js";

interface Props {
  info: ModelInfo;
  page: ScoredPage & { choice: ScoringChoice };
  onFix(fix: Fix): void;
}

/** A class can be fixed where it stands. */
function Prediction({
  info,
  row,
  onFix,
}: Omit<Props, "page"> & { row: ScoredPage["rows"][number] }) {
  const { classes } = info;
  const { index, prediction, before, fixed } = row;
  if (classes.length === 0) return <td class="number">{predictionText(prediction, info)}</td>;
  return (
    <td>
      <select
        aria-label={`Answer for row ${index + 1}`}
        onChange={({ currentTarget }) =>
          onFix([index, classes[currentTarget.selectedIndex] ?? prediction])
        }
      >
        {classes.map((label) => (
          <option key={String(label)} selected={label === prediction}>
            {String(label)}
          </option>
        ))}
      </select>
      {(fixed || before !== prediction) && (
        <small>
          <span class="badge">{fixed ? "Fixed" : "Changed"}</span>{" "}
          {before !== prediction && `from ${before}`}
        </small>
      )}
    </td>
  );
}

export function ScoredRows({ info, page, onFix }: Props) {
  const ofClasses = info.classes.length > 0;
  const capital = (name: string) => `>${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  return (
    <>
      <Table label="Scored rows" class="scored">
        <Head
          columns={[
            "Row",
            ofClasses ? "Predicted" : ">Predicted",
            ...page.figures.map(capital),
            "Why",
          ]}
        />
        <tbody>
          {page.rows.map((row) => (
            <tr key={row.index}>
              <th scope="row">
                {amount(row.index + 1)}
                <button
                  type="button"
                  class="link"
                  aria-label={`Explain scored row ${row.index + 1}`}
                  onClick={() =>
                    explainRow({ index: row.index, cells: row.cells, scoring: page.choice })
                  }
                >
                  Explain
                </button>
              </th>
              <Prediction {...{ info, row, onFix }} />
              {row.figures.map((figure, i) => (
                <td key={page.figures[i]} class="number">
                  {ofClasses ? percent(figure) : amount(figure, info.spread)}
                </td>
              ))}
              <td class="wrap">
                {row.doubt && (
                  <p>
                    <span class="badge warning">Guessing</span> {row.doubt.message}
                  </p>
                )}
                {row.reasons.map((reason) => (
                  <small key={reason}>{reason}</small>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {ofClasses && (
        <small>Is an answer wrong? Choose the right one, and rows like it will follow.</small>
      )}
    </>
  );
}
