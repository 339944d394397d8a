import { Card } from "../../components/card.js";
import { FileJob } from "../../components/file-job.js";
import { sizeText } from "../../scores.js";
import { type Source, titleOf } from "../../source.js";
import { addRun, describeSession, type Run } from "../../state/runs.js";

export function Teach({ run }: { run: Run }) {
  async function teach(source: Source, port: MessagePort) {
    const session = await describeSession(await run.remote.teach(source, port));
    return {
      ...session,
      origin: run.origin,
      settings: `Run ${run.id}, taught ${titleOf(source)}`,
      lesson: `Learned ${titleOf(source)}, and went from ${sizeText(run.info)} to ${sizeText(session.info)}. Run ${run.id} is as it was, under Runs.`,
    };
  }
  return (
    <Card
      title="Teach it more rows"
      lead={`It learns new rows with a known ${run.info.target}, new classes included, without going over the old ones.`}
    >
      <FileJob label="Choose rows to teach" work={teach} onDone={addRun} />
      {run.lesson && (
        <p class="notes" role="status">
          {run.lesson}
        </p>
      )}
    </Card>
  );
}
