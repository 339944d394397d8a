// The curves and words that the model starts from, before its boxes or rules have their say.
import type { GlobalCurve, GlobalStage as Stage } from "granulearn";
import { Answered, useAnswer } from "../../components/answer.js";
import { Card } from "../../components/card.js";
import { Figure } from "../../components/figure.js";
import { usePage } from "../../components/tables.js";
import { type Chart, COLOURS } from "../../plots/chart.js";
import { curveName, globalCurveChart, type Series } from "../../plots/global-curve.js";
import { globalEffectsChart } from "../../plots/global-effects.js";
import type { Run } from "../../state/runs.js";
import type { ModelInfo } from "../../worker/session.js";

const MOST_NAMED = 12;
const NAMES = { missing: "(missing)", other: "(any other)" };

function curveChart(curve: GlobalCurve, target: string, series: Series): Chart {
  if (curve.axis !== "category") return globalCurveChart(curve, target, series);
  const named = curve.steps.flatMap((step) =>
    step.kind === "range" || step.share === 0
      ? []
      : {
          name: step.kind === "category" ? String(step.category) : NAMES[step.kind],
          effects: step.effects,
        },
  );
  return globalEffectsChart(named.slice(0, MOST_NAMED), target, series);
}

function Terms({ stage: { curves, pairs, words }, info }: { stage: Stage; info: ModelInfo }) {
  const { target, classes, report } = info;
  const page = usePage(classes, COLOURS, "classes");
  // Of two classes, one's curve is the other's upside down.
  const only =
    classes.length === 2 &&
    Math.max(0, classes.indexOf(report && "rarest" in report ? report.rarest : ""));
  const series = only === false ? page : { shown: classes.slice(only, only + 1), start: only };
  const terms = [
    ...words.map(({ column, words }) => ({
      title: `Words in ${column}`,
      chart: () =>
        globalEffectsChart(
          words.slice(0, MOST_NAMED).map(({ word, effects }) => ({ name: word, effects })),
          target,
          series,
        ),
    })),
    ...curves.map((curve) => ({
      title: curveName(curve),
      chart: () => curveChart(curve, target, series),
    })),
  ];
  const { shown, pager } = usePage(terms, 4, "curves");
  if (terms.length === 0) return null;
  const together = pairs
    .slice(0, 3)
    .map(({ first, second }) => `${curveName(first)} with ${curveName(second)}`);
  return (
    <Card
      title="The curves that it starts from"
      lead="How each column moves the answer for an otherwise typical row. Words come first, and then the strongest curves. They are part of the model, and not a summary of it."
    >
      <div class="pair">
        {shown.map(({ title, chart }) => (
          <Figure key={title} title={title} chart={chart()} />
        ))}
      </div>
      {together.length > 0 && (
        <p class="lead">Some columns also act together: {together.join("; ")}.</p>
      )}
      <div class="actions">
        {pager}
        {page.pager}
      </div>
    </Card>
  );
}

export function GlobalStage({ run }: { run: Run }) {
  const answer = useAnswer(() => run.remote.effects.globalStage());
  return <Answered to={answer}>{(stage) => <Terms stage={stage} info={run.info} />}</Answered>;
}
