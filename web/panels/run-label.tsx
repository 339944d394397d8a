import { MODEL_NAMES } from "../format.js";
import { sizeText } from "../scores.js";
import type { Run } from "../state/runs.js";

/** Says which model a panel is about: it may come from another file than the open one. */
export function RunLabel({ run }: { run: Run }) {
  const { id, info, file, settings, testing } = run;
  const parts = [
    `Run ${id}`,
    file,
    `${MODEL_NAMES[info.kind]} with ${sizeText(info)}${info.networks > 1 ? ` in ${info.networks} networks` : ""}`,
    settings,
    testing,
  ];
  return <p class="lead">{parts.filter(Boolean).join(" · ")}</p>;
}
