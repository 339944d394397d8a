import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** What is inside is built when it is first opened, so a closed fold costs nothing. */
export function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  const [opened, setOpened] = useState(false);
  return (
    <details onToggle={() => setOpened(true)}>
      <summary>{title}</summary>
      {opened && <div class="stack tight">{children}</div>}
    </details>
  );
}
