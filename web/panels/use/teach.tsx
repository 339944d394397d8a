import { Card } from "../../components/card.js";
import { FileJob } from "../../components/file-job.js";
import { sizeText } from "../../scores.js";
import { addRun, type Run } from "../../state/runs.js";
import type { Source } from "../../worker/source.js";

export function Teach({ run }: { run: Run }) {
  async function teach(source: Source, port: MessagePort) {
    const remote = await run.remote.teach(source, port);
    const info = await remote.describe();
    return {
      remote,
      info,
      file: run.file,
      settings: `Run ${run.id}, taught ${source.name}`,
      lesson: `Learned ${source.name}, and went from ${sizeText(run.info)} to ${sizeText(info)}. Run ${run.id} is as it was, under Runs.`,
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
