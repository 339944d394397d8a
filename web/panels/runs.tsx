import type { Estimate } from "granulearn";
import { Card } from "../components/card.js";
import { Head, Table } from "../components/tables.js";
import { amount, interval, MODEL_NAMES } from "../format.js";
import { baselineName, type Figure, figureNames, figuresOf, sizeText } from "../scores.js";
import { chooseRun, currentRun, type Run, removeRun, runs } from "../state/runs.js";

/** How many of the leading figures the table shows. */
const COMPARED = 2;

function Scores({ figures, of }: { figures: Figure[]; of: (figure: Figure) => Estimate }) {
  if (figures.length === 0)
    return (
      <td colSpan={COMPARED} class="faint">
        Not tested
      </td>
    );
  return figures.slice(0, COMPARED).map((figure) => (
    <td key={figure.name} class="number">
      {figure.format(of(figure).mean)}
      <small>{interval(of(figure), figure.format)}</small>
    </td>
  ));
}

function RunRow({ run }: { run: Run }) {
  return (
    <tr>
      <th scope="row">
        <label class="check">
          <input
            type="radio"
            name="run"
            checked={run === currentRun.value}
            onChange={() => chooseRun(run.id)}
          />
          <span>
            Run {run.id}
            <small>
              {MODEL_NAMES[run.info.kind]}, {sizeText(run.info)}
            </small>
          </span>
        </label>
      </th>
      <Scores figures={figuresOf(run.info.report)} of={({ model }) => model} />
      <td class="wrap">
        {run.settings}
        <small>{run.testing}</small>
      </td>
      <td class="number">
        {run.seconds !== undefined && `${amount(Number(run.seconds.toPrecision(2)))} s`}
      </td>
      <td>
        <button
          type="button"
          class="link"
          aria-label={`Remove run ${run.id}`}
          onClick={() => removeRun(run.id)}
        >
          Remove
        </button>
      </td>
    </tr>
  );
}

/** Runs that answer the same question, and so can be compared. */
function Comparison({ first, group }: { first: Run; group: Run[] }) {
  const title = `${first.info.target} in ${first.file}`;
  // Each way of testing has a baseline of its own.
  const tested = [
    ...new Map(group.filter((run) => run.info.report).map((run) => [run.testing, run])).values(),
  ];
  const headings = figureNames(first.info)
    .slice(0, COMPARED)
    .map((name) => `>${name}`);
  return (
    <Card
      title={title}
      lead="The chosen run is the one under Understand and Use. Small figures are 95% intervals."
    >
      <Table label={`Runs for ${title}`} class="runs">
        <Head columns={["Run", ...headings, "Settings", ">Time", "Action"]} />
        <tbody>
          {group.map((run) => (
            <RunRow key={run.id} run={run} />
          ))}
          {tested.map((run) => (
            <tr key={run.id} class="faint">
              <th scope="row">Baseline</th>
              <Scores figures={figuresOf(run.info.report)} of={({ baseline }) => baseline} />
              <td class="wrap">
                Always {baselineName(run.info)}
                <small>{run.testing}</small>
              </td>
              <td colSpan={2} />
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

export function RunsPanel() {
  const question = ({ file, info }: Run) => JSON.stringify([file, info.target, info.kind]);
  const latest = new Map(runs.value.toReversed().map((run) => [question(run), run]));
  return [...latest].map(([key, first]) => (
    <Comparison key={key} first={first} group={runs.value.filter((run) => question(run) === key)} />
  ));
}
