import { Card } from "../../components/card.js";
import { FileJob } from "../../components/file-job.js";
import { count } from "../../format.js";
import { type Source, titleOf } from "../../source.js";
import { addRun, describeSession, type Run } from "../../state/runs.js";

const NAMED = 8;

function Lesson({ run: { info, lessons } }: { run: Run }) {
  const lesson = lessons.at(-1);
  if (!info.taught || !lesson || !("source" in lesson)) return null;
  const { learned, skipped, newClasses } = info.taught;
  return (
    <p class="notes" role="status">
      Learned {count(learned, "row")} of {titleOf(lesson.source)}.{" "}
      {skipped > 0 && `Skipped ${count(skipped, "row")} with no ${info.target}. `}
      {newClasses.length > 0 &&
        `${count(newClasses.length, "new class", "new classes")}: ${newClasses.slice(0, NAMED).join(", ")}${newClasses.length > NAMED ? " and more" : ""}. `}
      The run before is as it was, under Runs.
    </p>
  );
}

export function Teach({ run }: { run: Run }) {
  async function teach(source: Source, port: MessagePort) {
    const session = await describeSession(await run.remote.teach(source, port));
    // With whatever it took to read it.
    const read = session.snapshot.learned.at(-1)?.source ?? source;
    return {
      ...session,
      origin: run.origin,
      settings: `Run ${run.id}, taught ${titleOf(source)}`,
      lessons: [...run.lessons, { source: read }],
    };
  }
  return (
    <Card
      title="Teach it more rows"
      lead={`It learns new rows with a known ${run.info.target}, and gives a new run.`}
    >
      <FileJob label="Choose rows to teach" work={teach} onDone={addRun} />
      <Lesson run={run} />
    </Card>
  );
}
