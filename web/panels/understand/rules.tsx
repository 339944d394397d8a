import type { IimRule, Rule } from "granulearn";
import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { CopyButton } from "../../components/buttons.js";
import { Card } from "../../components/card.js";
import { Select } from "../../components/fields.js";
import { Head, Table, usePage } from "../../components/tables.js";
import { amount, count, percent, signed } from "../../format.js";
import type { Run } from "../../state/runs.js";

const SCALES = {
  identity: "",
  log: " Amounts are on a logarithmic scale, where 0.1 adds about a tenth.",
  logit: " Amounts are log-odds of the way from the target's least value to its greatest.",
};

const LIMITS = [5, 10, 20, 50, 100];

function ClassRules({ rules }: { rules: Rule[] }) {
  const { start, shown, pager } = usePage(rules, 20, "rules");
  return (
    <>
      <Table label="Rules" class="rules">
        <Head columns={["Rule", "If", "Then", ">Rows", ">Right"]} />
        <tbody>
          {shown.map(({ conditions, label, support, precision, text }, i) => (
            <tr key={text}>
              <th scope="row">{start + i + 1}</th>
              <td class="wrap">
                {conditions.length === 0 && <em>none of the above holds</em>}
                {conditions.map((condition, at) => (
                  <>
                    {at > 0 && <span class="faint"> and </span>}
                    <span class="condition">{condition.text}</span>
                  </>
                ))}
              </td>
              <td class="text">
                <strong>{String(label)}</strong>
              </td>
              <td class="number">{amount(Math.round(support))}</td>
              <td class="number">{support > 0 && percent(precision)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {pager}
    </>
  );
}

export function QfamRules({ run }: { run: Run }) {
  const [limit, setLimit] = useState<number>();
  const answer = useAnswer(() => run.remote.qfam.rules(limit), limit);
  return (
    <Card
      title="The model as rules"
      lead={`Its boxes, boiled down to a list. Read from the top: the first rule that holds gives ${run.info.target}.`}
    >
      <div class="fields">
        <Select<number | undefined>
          label="Length"
          choices={[
            [undefined, "Automatic"],
            ...LIMITS.map((most) => [most, `At most ${count(most, "rule")}`] as const),
          ]}
          value={limit}
          onChange={setLimit}
        />
      </div>
      <Answered to={answer}>
        {({ rules, agreement, rare, rows, text, sql }) => (
          <>
            <ClassRules rules={rules} />
            <p class="lead">
              This list gives the full model's answer {percent(agreement)} of the time.{" "}
              {rows ? `Counted on ${rows}.` : "The counts are estimates, for want of rows."}{" "}
              {rare.length > 0 &&
                `The rules for ${rare.join(", ")} mark the rows most at risk, in which another class may still be likelier.`}
            </p>
            <div class="actions">
              <CopyButton label="Copy the rules" text={text} />
              <CopyButton label="Copy as SQL" text={sql} />
            </div>
          </>
        )}
      </Answered>
    </Card>
  );
}

function Formula({ text }: { text: string }) {
  // Each term starts with a sign and a coefficient.
  const terms = text.split(/ (?=[+-] [\d.e+-]+ \* )/);
  const { shown, pager } = usePage(terms, 10, "terms");
  return (
    <>
      <p class="formula">{shown.join("\n  ")}</p>
      {pager}
    </>
  );
}

function LocalRules({ rules }: { rules: IimRule[] }) {
  const weight = ({ correction, share }: IimRule) => Math.abs(correction) * share;
  const ranked = rules
    .map((rule, index) => ({ ...rule, index }))
    .sort((a, b) => weight(b) - weight(a));
  const { shown, pager } = usePage(ranked, 10, "rules");
  return (
    <>
      <Table label="Local rules" class="rules">
        <Head columns={["Rule", "What it says", ">Adds", ">Share of rows"]} />
        <tbody>
          {shown.map(({ index, text, correction, share }) => (
            <tr key={index}>
              <th scope="row">{index + 1}</th>
              <td class="wrap">{text}</td>
              <td class="number">{signed(correction)}</td>
              <td class="number">{percent(share)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {pager}
    </>
  );
}

export function IimRules({ run }: { run: Run }) {
  const answer = useAnswer(() => run.remote.iim.rules());
  return (
    <Answered to={answer}>
      {({ global, rules, link, text }) => (
        <>
          <Card
            title="The global formula"
            lead={`Every prediction starts from this${global.curved ? ", and from the curves under What matters" : ""}. The terms that weigh the most come first.${SCALES[link]}`}
          >
            <Formula text={global.text} />
            <CopyButton label="Copy the formula and rules" text={text} />
          </Card>
          {rules.length > 0 && (
            <Card
              title="The local rules"
              lead={`Each corrects the formula for some of the rows. Those that change the most come first.${SCALES[link]}`}
            >
              <LocalRules rules={rules} />
            </Card>
          )}
        </>
      )}
    </Answered>
  );
}
