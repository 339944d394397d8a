import { Card } from "../../components/card.js";
import { Figure } from "../../components/figure.js";
import { Head, Table, usePage } from "../../components/tables.js";
import { amount, percent, score } from "../../format.js";
import { COLOURS } from "../../plots/chart.js";
import { rocChart } from "../../plots/roc.js";
import { shortNames } from "../../shorten.js";
import type { Run } from "../../state/runs.js";
import type { ClassReport } from "../../worker/held-out.js";
import { Confusion } from "./confusion.js";

export function ClassScores({ run }: { run: Run }) {
  const report = run.info.report as ClassReport;
  const short = shortNames(report.classes, 18);
  const classes = report.perClass.map((scores, series) => ({ ...scores, series }));
  const { shown, pager } = usePage(classes, COLOURS, "classes");
  return (
    <>
      <Confusion run={run} report={report} />
      <div class="pair">
        <Card
          title="Each class"
          lead="Recall is the share of a class that was found. Precision is how often that answer was right."
        >
          <Table label="Scores by class">
            <Head columns={["Class", ">Rows", ">Recall", ">Precision", ">F1"]} />
            <tbody>
              {shown.map(({ label, series, support, recall, precision, f1 }) => (
                <tr key={series}>
                  <th scope="row" title={String(label)}>
                    {short(label)}
                  </th>
                  <td class="number">{amount(support)}</td>
                  <td class="number">{percent(recall)}</td>
                  <td class="number">{percent(precision)}</td>
                  <td class="number">{score(f1)}</td>
                </tr>
              ))}
            </tbody>
          </Table>
          {pager}
        </Card>
        <div class="card">
          <Figure
            title="ROC curves"
            chart={rocChart(shown.filter(({ auc }) => auc !== null))}
            note="Each class against the rest. The nearer a curve comes to the top left, the better; the dashed line is chance."
          />
        </div>
      </div>
    </>
  );
}
