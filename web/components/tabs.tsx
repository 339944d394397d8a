import type { ComponentChildren } from "preact";
import { useErrorBoundary, useId, useRef } from "preact/hooks";
import { Problem } from "./messages.js";

export interface TabSpec<Id> {
  id: Id;
  label: string;
  content: ComponentChildren;
}

/** A fault in drawing one panel leaves the others, and the user's work, as they are. */
function Contained({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((fault) => reportError(fault));
  if (!error) return children;
  return (
    <Problem failure={{ message: `This view could not be drawn (${error}). Your work is kept.` }}>
      <button type="button" onClick={retry}>
        Try again
      </button>
    </Problem>
  );
}

/** A panel is built when it is first shown, and then kept, with whatever was typed into it. */
export function Tabs<Id extends string>(props: {
  label: string;
  look: "main" | "pills";
  tabs: TabSpec<Id>[];
  value: Id;
  onChange(id: Id): void;
}) {
  const { tabs, onChange } = props;
  const prefix = useId();
  const at = Math.max(
    0,
    tabs.findIndex(({ id }) => id === props.value),
  );
  const current = tabs[at]?.id;
  const visited = useRef(new Set<Id | undefined>()).current.add(current);

  function move(event: KeyboardEvent) {
    const targets: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: (at + 1) % tabs.length,
      Home: 0,
      End: -1,
    };
    const index = targets[event.key];
    const next = index === undefined ? undefined : tabs.at(index);
    if (!next) return;
    event.preventDefault();
    onChange(next.id);
    document.getElementById(`${prefix}-${next.id}`)?.focus();
  }

  return (
    <>
      <div class={`tabs ${props.look}`} role="tablist" aria-label={props.label} onKeyDown={move}>
        {tabs.map(({ id, label }) => (
          <button
            key={id}
            id={`${prefix}-${id}`}
            type="button"
            role="tab"
            aria-selected={id === current}
            aria-controls={`${prefix}-${id}-panel`}
            tabIndex={id === current ? 0 : -1}
            onClick={() => onChange(id)}
          >
            {label}
          </button>
        ))}
      </div>
      {tabs.map(({ id, content }) => (
        <div
          key={id}
          id={`${prefix}-${id}-panel`}
          class="stack"
          role="tabpanel"
          aria-labelledby={`${prefix}-${id}`}
          hidden={id !== current}
        >
          {visited.has(id) && <Contained>{content}</Contained>}
        </div>
      ))}
    </>
  );
}
