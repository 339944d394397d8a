// The ways to get a file in: picked, dropped, pasted or a sample.
import { useState } from "preact/hooks";
import { FileButton } from "../../components/buttons.js";
import { Problem } from "../../components/messages.js";
import { ReadingForm, SheetSelect } from "../../components/reading-form.js";
import { count } from "../../format.js";
import { SAMPLES } from "../../samples/index.js";
import {
  data,
  openFile,
  opening,
  openPasted,
  openSample,
  readSource,
  refusal,
} from "../../state/data.js";
import { PLAYGROUND } from "../../state/view.js";
import type { Source } from "../../worker/source.js";

function PasteForm() {
  const [text, setText] = useState("");
  return (
    <form
      class="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        void openPasted(text);
      }}
    >
      <textarea
        aria-label="Rows to paste"
        placeholder="Paste CSV text, or cells from a spreadsheet"
        rows={4}
        required
        spellcheck={false}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <button type="submit">Read these rows</button>
    </form>
  );
}

function Samples({ brief }: { brief?: boolean }) {
  return (
    <ul class={brief ? "actions" : "samples"}>
      {SAMPLES.map((sample) => (
        <li key={sample.title}>
          <button type="button" onClick={() => openSample(sample)}>
            {brief ? sample.title : <strong>{sample.title}</strong>}
            {!brief && <span>{sample.question}</span>}
          </button>
          {!brief && <small>{sample.credit}</small>}
        </li>
      ))}
    </ul>
  );
}

function Opening() {
  return (
    <p role="status" class="waiting-inline">
      {opening.value !== undefined && `Reading ${opening.value}…`}
    </p>
  );
}

export function Refusal() {
  if (!refusal.value) return null;
  const { name, failure, retry } = refusal.value;
  const again = (source: Source) => retry && readSource(source, retry.origin);
  return (
    <Problem failure={{ message: `${name} could not be read. ${failure.message}` }}>
      {retry && (
        <>
          <p>
            {failure.code === "invalid_encoding"
              ? "Choose its encoding below. Excel on Windows most often saves “Western”."
              : "Mend the file and open it again, or change how it is read:"}
          </p>
          <SheetSelect source={retry.source} onChange={again} />
          <ReadingForm source={retry.source} onChange={again} />
        </>
      )}
      {data.value && (
        <button
          type="button"
          onClick={() => {
            refusal.value = undefined;
          }}
        >
          Keep what is open
        </button>
      )}
    </Problem>
  );
}

export function Welcome() {
  return (
    <div class="welcome stack">
      <header>
        <h2>From a table to a model you can read</h2>
        <p>
          Open a file, choose the column to predict, and see how well that works and why. It all
          happens in this tab, with nothing to install and nothing uploaded.
        </p>
      </header>
      <div class="drop stack">
        <FileButton label="Choose a file" primary onFile={openFile} />
        <p>or drop one here: CSV, an Excel workbook, or a saved model</p>
        <details>
          <summary>Paste rows instead</summary>
          <PasteForm />
        </details>
        <Opening />
      </div>
      <Refusal />
      <h3>Or try a sample</h3>
      <Samples />
      <p>
        New to these models? <a href={PLAYGROUND}>Watch them learn in the playground.</a>
      </p>
    </div>
  );
}

export function FileCard() {
  const open = data.value;
  return (
    <section class="card stack tight" aria-label="File">
      {open && (
        <header>
          <h2>{open.source.name}</h2>
          <p class="lead">
            {count(open.info.rowCount, "row")}, {count(open.info.columns.length, "column")}
          </p>
          {open.credit && <small>Data: {open.credit}</small>}
        </header>
      )}
      {open && <SheetSelect source={open.source} onChange={(source) => readSource(source, open)} />}
      <FileButton label={open ? "Open another file" : "Open a file"} onFile={openFile} />
      <details>
        <summary>Samples, or paste rows</summary>
        <div class="stack tight">
          <Samples brief />
          <PasteForm />
        </div>
      </details>
      <Opening />
    </section>
  );
}
