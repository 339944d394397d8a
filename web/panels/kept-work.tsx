import { useState } from "preact/hooks";
import { Problem } from "../components/messages.js";
import { files } from "../state/data.js";
import { runs } from "../state/runs.js";
import { unkept } from "../state/store.js";
import { forgetEverything, lostRun } from "../state/work.js";

/** Says where the work is kept, with the one button that ends that. */
export function KeptWork() {
  const [forgetting, setForgetting] = useState(false);
  if (files.value.length === 0 && runs.value.length === 0 && !lostRun.value) return null;
  return (
    <footer class="stack tight">
      <Problem failure={lostRun.value} />
      <div class="actions">
        <span class={unkept.value ? "notes warning" : "lead"} role="status">
          {unkept.value
            ? "This browser refused to keep some of your work. Save your model before you leave."
            : "Your files, settings and runs are kept in this browser, and nowhere else."}
        </span>
        <button
          type="button"
          aria-disabled={forgetting}
          onClick={() => {
            setForgetting(true);
            void forgetEverything();
          }}
        >
          Forget everything
        </button>
      </div>
    </footer>
  );
}
