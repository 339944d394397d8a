import { type TabSpec, Tabs } from "../components/tabs.js";
import { idOf } from "../source.js";
import { data } from "../state/data.js";
import { currentRun, runs } from "../state/runs.js";
import { type Tab, tab } from "../state/view.js";
import { restoring } from "../state/work.js";
import { DataPanel } from "./data/index.js";
import { FileCard, PasteOffer, Refusal, Welcome } from "./data/open.js";
import { ExplanationDialog } from "./explanation-dialog.js";
import { RunsPanel } from "./runs.js";
import { TrainPanel } from "./train/index.js";
import { UnderstandPanel } from "./understand/index.js";
import { UsePanel } from "./use/index.js";

export function Workbench() {
  const open = data.value;
  const run = currentRun.value;
  if (!open && !run) return <Welcome />;

  const noModel = (
    <p class="card empty">
      {restoring.value
        ? "Bringing back your runs…"
        : "There is no model yet. Choose what to predict and press Train."}
    </p>
  );
  const tabs: TabSpec<Tab>[] = [
    {
      id: "data",
      label: "Data",
      content: (
        <>
          <Refusal />
          {open ? (
            <DataPanel key={idOf(open.source)} open={open} />
          ) : (
            <p class="card empty">No file is open.</p>
          )}
        </>
      ),
    },
    {
      id: "understand",
      label: "Understand",
      content: run ? (
        <UnderstandPanel key={`${run.key} ${run.info.testRows}`} run={run} />
      ) : (
        noModel
      ),
    },
    { id: "use", label: "Use", content: run ? <UsePanel key={run.key} run={run} /> : noModel },
    {
      id: "runs",
      label: run ? `Runs (${runs.value.length})` : "Runs",
      content: run ? <RunsPanel /> : noModel,
    },
  ];
  return (
    <div class="split">
      <div class="side stack">
        <FileCard />
        {open && <TrainPanel open={open} />}
      </div>
      <div class="stack" id="results">
        <PasteOffer />
        <Tabs
          label="Steps"
          look="main"
          tabs={tabs}
          value={tab.value}
          onChange={(id) => {
            tab.value = id;
          }}
        />
      </div>
      {run && <ExplanationDialog run={run} />}
    </div>
  );
}
