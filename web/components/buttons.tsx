import { useState } from "preact/hooks";

/** A real file input, dressed as a button. It takes any file: data comes under many extensions. */
export function FileButton(props: { label: string; primary?: boolean; onFile(file: File): void }) {
  return (
    <label
      class={props.primary ? "button primary" : "button"}
      onDrop={(event) => {
        const file = event.dataTransfer?.files[0];
        event.preventDefault();
        if (file) props.onFile(file);
      }}
    >
      {props.label}
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) props.onFile(file);
          // Choosing the same file again, after mending it, must count as a change.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: "Copied." });
    } catch {
      setOutcome({ text, message: "The browser refused. Select the text and copy it by hand." });
    }
  }
  return (
    <div class="actions">
      <button type="button" onClick={copy}>
        {label}
      </button>
      <span role="status">{outcome?.text === text && outcome.message}</span>
    </div>
  );
}
