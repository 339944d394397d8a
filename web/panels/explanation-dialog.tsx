import { useLayoutEffect, useRef } from "preact/hooks";
import { Answered, useAnswer } from "../components/answer.js";
import { cellText } from "../format.js";
import { predictionText } from "../scores.js";
import { type Run, type Subject, subject, whatIf } from "../state/runs.js";
import { show } from "../state/view.js";
import { ExplanationView } from "./explanation.js";

function Dialog({ run, about }: { run: Run; about: Subject }) {
  const { title, cells, heldOut, scoring } = about;
  const { info } = run;
  const dialog = useRef<HTMLDialogElement>(null);
  const answer = useAnswer(
    () =>
      scoring
        ? run.remote.scoring.explain(scoring, cells)
        : run.remote.explain(cells, run.use.value.decision),
    cells,
  );
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const actual = cells[info.target];
  const learnedSince = heldOut !== undefined && run.snapshot.test?.part.role === "trained";

  function tryChanges() {
    whatIf.value = { run: run.key, cells, from: title };
    dialog.current?.close();
    show("use");
    document.getElementById("results")?.scrollIntoView();
  }

  return (
    <dialog
      ref={dialog}
      aria-labelledby="explained"
      closedby="any"
      onClose={() => {
        subject.value = undefined;
      }}
    >
      <div class="stack">
        <div class="figure-head">
          <h2 id="explained">{title}</h2>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        {actual !== undefined && (
          <p class="lead">
            Its actual {info.target} is <strong>{cellText(actual)}</strong>.{" "}
            {heldOut !== undefined && (
              <>
                In testing, unseen, it was predicted as{" "}
                <strong>{predictionText(heldOut, info)}</strong>.{" "}
              </>
            )}
            {learnedSince
              ? "The finished model has since learned it, and says:"
              : "The model says:"}
          </p>
        )}
        <Answered to={answer}>{(why) => <ExplanationView why={why} info={info} />}</Answered>
        <details>
          <summary>Its values</summary>
          <dl class="values">
            {info.inputs.map(({ name }) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{cellText(cells[name])}</dd>
              </div>
            ))}
          </dl>
        </details>
        <div class="actions">
          <button type="button" onClick={tryChanges}>
            Try changing its values
          </button>
        </div>
      </div>
    </dialog>
  );
}

export function ExplanationDialog({ run }: { run: Run }) {
  return subject.value ? <Dialog run={run} about={subject.value} /> : null;
}
