import { KINDS } from "../kinds.js";
import { sizeText } from "../scores.js";
import { titleOf } from "../source.js";
import type { Run } from "../state/runs.js";

export function originName({ origin }: Run): string {
  return "source" in origin ? titleOf(origin.source) : origin.name;
}

/** Says which model a panel is about: it may come from another file than the open one. */
export function RunLabel({ run }: { run: Run }) {
  const { id, info, settings, testing } = run;
  const parts = [
    `Run ${id}`,
    originName(run),
    `${KINDS[info.kind].name} with ${sizeText(info)}${info.networks > 1 ? ` in ${info.networks} networks` : ""}`,
    settings,
    testing,
  ];
  return <p class="lead">{parts.filter(Boolean).join(" · ")}</p>;
}
