import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { amount } from "../format.js";

/** Scrolls sideways where it must, by keyboard too. */
export function Table(props: { label: string; class?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region has to take focus
    <section class="scroll" aria-label={props.label} tabIndex={0}>
      <table class={props.class}>{props.children}</table>
    </section>
  );
}

/** A long text wraps in its cell: cut at its end, it could not be told from one that begins alike. */
export function lookOf(text: string): string {
  return text.length > 28 ? "long-text" : "text";
}

/** A heading that starts with ">" is set to the right, over numbers. */
export function Head({ columns }: { columns: string[] }) {
  return (
    <thead>
      <tr>
        {columns.map((text) => (
          <th key={text} scope="col" class={text.startsWith(">") ? "number" : undefined}>
            {text.replace(/^>/, "")}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Pager(props: {
  of: string;
  start: number;
  size: number;
  total: number;
  onChange(start: number): void;
}) {
  const { of, start, size, total, onChange } = props;
  if (total <= size) return null;
  const end = Math.min(start + size, total);
  // Not `disabled`: a button that disables itself throws the keyboard's focus away.
  const step = (text: string, to: number) => (
    <button
      type="button"
      aria-label={`${text} ${of}`}
      aria-disabled={to < 0 || to >= total}
      onClick={() => to >= 0 && to < total && onChange(to)}
    >
      {text}
    </button>
  );
  return (
    <div class="pager">
      <span role="status">
        {amount(start + 1)}–{amount(end)} of {amount(total)} {of}
      </span>
      {step("Previous", start - size)}
      {step("Next", end)}
    </div>
  );
}

/** One page of a list, and the control that turns it. */
export function usePage<T>(items: readonly T[], size: number, of: string) {
  const [wanted, setStart] = useState(0);
  const start = wanted < items.length ? wanted : 0;
  return {
    start,
    shown: items.slice(start, start + size),
    pager: <Pager {...{ of, start, size }} total={items.length} onChange={setStart} />,
  };
}

/** A share from 0 to 1, as a bar beside its text. */
export function Bar({ share, colour }: { share: number; colour?: string }) {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${100 * share}%`, background: colour }} />
    </span>
  );
}
