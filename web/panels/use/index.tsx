import type { Run } from "../../state/runs.js";
import { RunLabel } from "../run-label.js";
import { Code, Keep } from "./keep.js";
import { ScoreFile } from "./score-file.js";
import { Teach } from "./teach.js";
import { WhatIf } from "./what-if.js";

export function UsePanel({ run }: { run: Run }) {
  return (
    <>
      <RunLabel run={run} />
      <WhatIf run={run} />
      <ScoreFile run={run} />
      <div class="pair">
        <Teach run={run} />
        <Keep run={run} />
      </div>
      <Code run={run} />
    </>
  );
}
