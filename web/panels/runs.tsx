import type { Estimate } from "granulearn";
import { Card } from "../components/card.js";
import { Head, Table } from "../components/tables.js";
import { count, interval, significant } from "../format.js";
import { KINDS } from "../kinds.js";
import { type Figure, figuresOf, sizeText } from "../scores.js";
import { idOf } from "../source.js";
import { chosenKey, currentRun, type Run, removeRun, runs } from "../state/runs.js";
import { originName } from "./run-label.js";

/** How many of the leading figures the table shows. */
const COMPARED = 2;

function groupsOf(
  all: readonly Run[],
  keyOf: (run: Run) => unknown[],
): [string, [Run, ...Run[]]][] {
  const groups = new Map<string, [Run, ...Run[]]>();
  for (const run of all) {
    const key = JSON.stringify(keyOf(run));
    groups.set(key, [...(groups.get(key) ?? []), run] as [Run, ...Run[]]);
  }
  return [...groups];
}

function Scores({ run, of }: { run: Run; of: (figure: Figure) => Estimate }) {
  return figuresOf(run.info.report)
    .slice(0, COMPARED)
    .map((figure) => (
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
            onChange={() => {
              chosenKey.value = run.key;
            }}
          />
          <span>
            Run {run.id}
            <small>
              {KINDS[run.info.kind].name}, {sizeText(run.info)}
            </small>
          </span>
        </label>
      </th>
      <Scores run={run} of={({ model }) => model} />
      <td class="wrap">
        {run.settings}
        {run.info.search?.sawTestRows && (
          <small>The search saw these rows, which flatters it a little.</small>
        )}
      </td>
      <td class="number">{run.seconds !== undefined && `${significant(run.seconds, 2)} s`}</td>
      <td>
        <button
          type="button"
          class="link"
          aria-label={`Remove run ${run.id}`}
          onClick={() => removeRun(run)}
        >
          Remove
        </button>
      </td>
    </tr>
  );
}

/** Runs that were scored on the same rows, and so can be compared, above their baseline. */
function Comparison({ title, group }: { title: string; group: [Run, ...Run[]] }) {
  const [first] = group;
  const { report, kind } = first.info;
  const testing = report ? `${first.testing}: ${count(report.rows, "row")} scored` : "Not tested";
  const headings = figuresOf(report).map(({ name }) => `>${name}`);
  return (
    <div class="stack tight">
      <h3>{testing}</h3>
      <Table label={`Runs for ${title}. ${testing}`} class="runs">
        <Head columns={["Run", ...headings.slice(0, COMPARED), "Settings", ">Time", "Action"]} />
        <tbody>
          {group.map((run) => (
            <RunRow key={run.key} run={run} />
          ))}
          {report && (
            <tr class="faint">
              <th scope="row">Baseline</th>
              <Scores run={first} of={({ baseline }) => baseline} />
              <td class="wrap" colSpan={3}>
                Always {KINDS[kind].baseline}
              </td>
            </tr>
          )}
        </tbody>
      </Table>
    </div>
  );
}

export function RunsPanel() {
  const question = ({ origin, info }: Run) => [
    "source" in origin ? idOf(origin.source) : origin.model.id,
    info.target,
    info.kind,
  ];
  return groupsOf(runs.value.toReversed(), question).map(([key, group]) => {
    const title = `${group[0].info.target} in ${originName(group[0])}`;
    const tests = groupsOf(group.toReversed(), ({ info, testing }) => [info.testRows, testing]);
    return (
      <Card
        key={key}
        title={title}
        lead={`The chosen run is the one under Understand and Use. Small figures are 95% intervals.${tests.length > 1 ? " Compare runs only within one table: each was scored on other rows." : ""}`}
      >
        {tests.map(([key, group]) => (
          <Comparison key={key} {...{ title, group }} />
        ))}
      </Card>
    );
  });
}
