import { useState } from "preact/hooks";
import { Tabs } from "../../components/tabs.js";
import { BoxesPlayground } from "./boxes.js";
import { CurvePlayground } from "./curve.js";
import { DriftPlayground } from "./drift.js";

export function Playground() {
  const [view, setView] = useState("boxes");
  const tabs = [
    {
      id: "boxes",
      label: "Classes (QFAM)",
      content: <BoxesPlayground visible={view === "boxes"} />,
    },
    { id: "curve", label: "Numbers (IIM)", content: <CurvePlayground /> },
    {
      id: "drift",
      label: "A rule that drifts",
      content: <DriftPlayground visible={view === "drift"} />,
    },
  ];
  return (
    <div class="stack">
      <Tabs label="Playgrounds" look="main" tabs={tabs} value={view} onChange={setView} />
    </div>
  );
}
