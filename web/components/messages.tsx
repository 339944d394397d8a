import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Job } from "../job.js";
import { failureText, type Message, noteTexts } from "../wording.js";

export function Problem(props: {
  failure: Message | undefined;
  /** Said first. */
  about?: string;
  /** Scrolls to each new failure: it answers a press that may have been far away. */
  reveal?: boolean;
  children?: ComponentChildren;
}) {
  const { failure, about, reveal } = props;
  const alert = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (reveal && failure) alert.current?.scrollIntoView({ block: "nearest" });
  }, [reveal, failure]);
  if (!failure) return null;
  return (
    <div class="problem">
      <p role="alert" ref={alert}>
        {about} {failureText(failure)}
      </p>
      {props.children}
    </div>
  );
}

const NOTES_SHOWN = 3;

function NoteList({ texts }: { texts: string[] }) {
  return (
    <ul>
      {texts.map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}

/** What the package decided on the user's behalf. */
export function Notes({
  title,
  notes,
  warning,
}: {
  title: string;
  notes: readonly Message[];
  warning?: boolean;
}) {
  if (notes.length === 0) return null;
  const texts = noteTexts(notes);
  return (
    <div class={warning ? "notes warning" : "notes"}>
      <strong>{title}</strong>
      <NoteList texts={texts.slice(0, NOTES_SHOWN)} />
      {notes.length > NOTES_SHOWN && (
        <details>
          <summary>{notes.length - NOTES_SHOWN} more</summary>
          <NoteList texts={texts.slice(NOTES_SHOWN)} />
        </details>
      )}
    </div>
  );
}

export function JobProgress({ job, label }: { job: Job; label: string }) {
  const share = job.progress.value;
  if (share === undefined) return job.cancelled.value ? <p role="status">Cancelled.</p> : null;
  return (
    <div class="job">
      {share > 0 ? <progress aria-label={label} value={share} /> : <progress aria-label={label} />}
      <button type="button" onClick={() => job.cancel()}>
        Cancel
      </button>
    </div>
  );
}
