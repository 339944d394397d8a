// For two classes: which rows to flag, and what comes of it on rows that the model had not seen.
import type { DecisionRule, DecisionScores } from "granulearn";
import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { Card } from "../../components/card.js";
import { Radios, Select, Slider, TextField } from "../../components/fields.js";
import { Figure } from "../../components/figure.js";
import { RowsTable } from "../../components/rows-table.js";
import { amount, count, percent, significant, typedNumber } from "../../format.js";
import { precisionRecallChart } from "../../plots/precision-recall.js";
import { changeUse, explainRow, type Run } from "../../state/runs.js";
import type { ClassReport } from "../../worker/held-out.js";

type Costs = NonNullable<DecisionRule["costs"]>;

/** Equal costs give the model's usual answers. */
const EVEN: Costs = { falsePositive: 1, falseNegative: 1 };

function CostField(props: {
  label: string;
  hint: string;
  value: number;
  onChange(cost: number): void;
}) {
  const [text, setText] = useState(String(props.value));
  return (
    <TextField
      label={props.label}
      hint={
        typedNumber(text) > 0
          ? props.hint
          : `Give a number above 0. Until then it is ${props.value}.`
      }
      value={text}
      onChange={(typed) => {
        setText(typed);
        if (typedNumber(typed) > 0) props.onChange(typedNumber(typed));
      }}
    />
  );
}

function RuleForm({ run, rule, threshold }: { run: Run; rule: DecisionRule; threshold: number }) {
  const { label, costs } = rule;
  const decide = (decision: DecisionRule) => changeUse(run, { decision });
  const cost = (name: keyof Costs, text: string, hint: string) =>
    costs && (
      <CostField
        label={text}
        hint={hint}
        value={costs[name]}
        onChange={(value) => decide({ label, costs: { ...costs, [name]: value } })}
      />
    );
  return (
    <div class="stack">
      <Select
        label="Class to flag"
        choices={run.info.classes.map((name) => [name, String(name)] as const)}
        value={label}
        onChange={(chosen) => decide({ ...rule, label: chosen })}
      />
      <Radios
        label="Decide by"
        choices={[
          [false, "A threshold"],
          [true, "What mistakes cost"],
        ]}
        value={!!costs}
        onChange={(byCost) => decide(byCost ? { label, costs: EVEN } : { label, threshold })}
      />
      {costs ? (
        <div class="fields">
          {cost("falsePositive", "Cost of a false alarm", `Flagging a row that is not ${label}.`)}
          {cost("falseNegative", "Cost of a miss", `Not flagging one that is ${label}.`)}
        </div>
      ) : (
        <Slider
          label="Threshold"
          hint={`A row is flagged when its chance of ${label} is at least this.`}
          {...{ min: 0, max: 1, step: 0.005, value: rule.threshold ?? threshold }}
          text={`${significant(100 * (rule.threshold ?? threshold), 3)}%`}
          onChange={(value) => decide({ label, threshold: value })}
        />
      )}
    </div>
  );
}

function Outcome({ scores, rows }: { scores: DecisionScores; rows: number }) {
  const { flagged, truePositives, falsePositives, falseNegatives, cost } = scores;
  const figure = (name: string, value: string, detail: string) => (
    <div>
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong>
        <small>{detail}</small>
      </dd>
    </div>
  );
  return (
    <dl class="figures" aria-live="polite">
      {figure(
        "Flagged",
        amount(flagged),
        `of ${count(rows, "unseen row")}, at a chance of ${percent(scores.threshold)} or more`,
      )}
      {figure(
        "Precision",
        flagged > 0 ? percent(scores.precision) : "None",
        `${amount(truePositives)} right, ${count(falsePositives, "false alarm")}`,
      )}
      {figure(
        "Recall",
        percent(scores.recall),
        `${amount(truePositives)} found, ${amount(falseNegatives)} missed`,
      )}
      {cost !== null &&
        figure(
          "Total cost",
          amount(cost),
          `against ${amount(scores.baselineCost ?? 0)} for flagging all rows or none`,
        )}
    </dl>
  );
}

export function Decide({ run }: { run: Run }) {
  const { remote, info } = run;
  const report = info.report as ClassReport;
  const { decision } = run.use.value;
  const rule = decision ?? { label: report.rarest, threshold: 0.5 };
  const answer = useAnswer(async () => ({ ...(await remote.heldOut.decision(rule)), rule }), rule);
  return (
    <Answered to={answer}>
      {({ rule: { label }, ...scores }) => {
        const { thresholds = [], support = 0 } =
          report.perClass.find((scored) => scored.label === label) ?? {};
        return (
          <>
            <Card
              title="Which rows to flag"
              lead={
                decision
                  ? "A scored file and the code follow this choice."
                  : "Flag more rows to miss fewer, or fewer to be right more often. A scored file and the code follow your choice."
              }
            >
              <Outcome scores={scores} rows={report.rows} />
              <div class="pair">
                <div class="stack">
                  <RuleForm run={run} rule={rule} threshold={scores.threshold} />
                  {decision && (
                    <div class="actions">
                      <button type="button" onClick={() => changeUse(run, { decision: undefined })}>
                        Go back to the likeliest class
                      </button>
                    </div>
                  )}
                </div>
                <Figure
                  title="Precision and recall"
                  chart={precisionRecallChart(thresholds, scores, support / report.rows)}
                  note="The dot is your choice. The dashed line is flagging at random."
                />
              </div>
            </Card>
            {scores.flagged > 0 && (
              <Card
                title="Who is flagged"
                lead="The closest calls come first: these are the next to go if you raise the threshold."
              >
                <RowsTable
                  label="Flagged rows"
                  of={[label, scores.flagged]}
                  target={info.target}
                  load={(start, size) =>
                    remote.heldOut.page({ likeliest: scores.flagged, label }, start, size)
                  }
                  onExplain={explainRow}
                />
              </Card>
            )}
          </>
        );
      }}
    </Answered>
  );
}
