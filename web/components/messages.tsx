import type { Note } from "granulearn";
import type { ComponentChildren } from "preact";
import type { Failure } from "../backend.js";
import type { Job } from "../job.js";

/** The package's messages name its options. This is where the page keeps them. */
const PLACES: [named: RegExp, place: string][] = [
  [/option "keep"/, "tick it under Data"],
  [/"types"/, "change its type under Data"],
  [
    /(option|set) "(missing|header|delimiter|decimal|dateOrder)"/,
    "that is one of the reading settings",
  ],
  [/Use (Iim|Qfam)/, "change the target, or what “The answer is”"],
];

function withPlace(message: string): string {
  const place = PLACES.find(([named]) => named.test(message))?.[1];
  return place ? `${message} On this page, ${place}.` : message;
}

export function Problem(props: { failure: Failure | undefined; children?: ComponentChildren }) {
  if (!props.failure) return null;
  return (
    <div class="problem">
      <p role="alert">{withPlace(props.failure.message)}</p>
      {props.children}
    </div>
  );
}

const NOTES_SHOWN = 3;

function NoteList({ notes }: { notes: readonly Pick<Note, "message">[] }) {
  return (
    <ul>
      {notes.map(({ message }) => (
        <li key={message}>{withPlace(message)}</li>
      ))}
    </ul>
  );
}

/** What the package decided on the user's behalf. */
export function Notes({
  title,
  notes,
}: {
  title: string;
  notes: readonly Pick<Note, "message">[];
}) {
  if (notes.length === 0) return null;
  return (
    <div class="notes">
      <strong>{title}</strong>
      <NoteList notes={notes.slice(0, NOTES_SHOWN)} />
      {notes.length > NOTES_SHOWN && (
        <details>
          <summary>{notes.length - NOTES_SHOWN} more</summary>
          <NoteList notes={notes.slice(NOTES_SHOWN)} />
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
