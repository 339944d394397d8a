import { useState } from "preact/hooks";
import { Notes } from "../../components/messages.js";
import { Tabs } from "../../components/tabs.js";
import type { ModelKind } from "../../kinds.js";
import type { Run } from "../../state/runs.js";
import { ClassScores } from "./class-scores.js";
import { ColumnEffects } from "./column-effects.js";
import { Decide } from "./decide.js";
import { AllFigures, Trials } from "./figures.js";
import { bearsOnScore, Headline } from "./headline.js";
import { IimInside } from "./iim-inside.js";
import { NumberScores } from "./number-scores.js";
import { QfamInside } from "./qfam-inside.js";
import { IimRules, QfamRules } from "./rules.js";

const VIEWS = {
  qfam: { Scores: ClassScores, Rules: QfamRules, Inside: QfamInside, inside: "Decision map" },
  iim: { Scores: NumberScores, Rules: IimRules, Inside: IimInside, inside: "Local corrections" },
} satisfies Record<ModelKind, unknown>;

export function UnderstandPanel({ run }: { run: Run }) {
  const [view, setView] = useState("scores");
  const { kind, report, hasRows, classes, notes } = run.info;
  const { Scores, Rules, Inside, inside } = VIEWS[kind];
  const tabs = [
    report && {
      id: "scores",
      label: "Scores",
      content: (
        <>
          <Scores run={run} />
          <AllFigures info={run.info} />
          <Trials info={run.info} />
        </>
      ),
    },
    report &&
      classes.length === 2 && { id: "decide", label: "Decide", content: <Decide run={run} /> },
    { id: "rules", label: "Rules", content: <Rules run={run} /> },
    { id: "columns", label: "What matters", content: <ColumnEffects run={run} /> },
    hasRows && { id: "inside", label: inside, content: <Inside run={run} /> },
  ];
  return (
    <>
      <Headline run={run} />
      <Notes title="Decided while fitting" notes={notes.filter((note) => !bearsOnScore(note))} />
      <Tabs
        label="Views of the model"
        look="pills"
        tabs={tabs.filter((tab) => !!tab)}
        value={view}
        onChange={setView}
      />
    </>
  );
}
