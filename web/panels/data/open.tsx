// The ways to get a file in: picked, dropped, pasted or a sample.
import { useEffect, useRef, useState } from "preact/hooks";
import { FileButton } from "../../components/buttons.js";
import { Select } from "../../components/fields.js";
import { Problem } from "../../components/messages.js";
import { ReadingForm, SheetSelect } from "../../components/reading-form.js";
import { count } from "../../format.js";
import { SAMPLES } from "../../samples/index.js";
import { idOf, type Source, titleOf } from "../../source.js";
import {
  choices,
  data,
  files,
  opening,
  readSource,
  refusal,
  showSource,
} from "../../state/data.js";
import { fileOfText, openFile, openSample, pasted } from "../../state/open.js";
import { PLAYGROUND } from "../../state/view.js";

function PasteForm() {
  const [text, setText] = useState("");
  return (
    <form
      class="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        void openFile(fileOfText(text));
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
      {opening.value && `Reading ${opening.value.name}…`}
    </p>
  );
}

export function Refusal() {
  if (!refusal.value) return null;
  const { name, failure, retry } = refusal.value;
  const again = (source: Source) => readSource(source, retry);
  return (
    <Problem about={`${name} could not be read.`} failure={failure} reveal>
      {retry && (
        <>
          <p>Mend the file and open it again, or change its reading settings:</p>
          <SheetSelect source={retry.source} onChange={showSource} />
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

/** A stray Ctrl+V must not take the open file away. */
export function PasteOffer() {
  const file = pasted.value;
  const offer = useRef<HTMLDivElement>(null);
  useEffect(() => file && offer.current?.scrollIntoView({ block: "nearest" }), [file]);
  if (!file) return null;
  return (
    <div class="notes actions" ref={offer}>
      <span role="status">Open what you pasted as a table?</span>
      <button type="button" onClick={() => openFile(file)}>
        Open it
      </button>
      <button
        type="button"
        onClick={() => {
          pasted.value = undefined;
        }}
      >
        No
      </button>
    </div>
  );
}

/** Each comes back with all that was chosen for it. */
function EarlierFiles() {
  const open = data.value?.source;
  const earlier = files.value
    .map(({ source }) => source)
    .filter(({ content }) => content.id !== open?.content.id);
  if (earlier.length === 0) return null;
  return (
    <Select
      key={open && idOf(open)}
      label="Back to an earlier file"
      value={undefined}
      choices={[
        [undefined, "Choose one"],
        ...earlier.map((source) => [source, titleOf(source)] as const),
      ]}
      onChange={(source) => source && readSource(source)}
    />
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
  const credit = choices.value?.credit;
  const open = data.value;
  return (
    <section class="card stack tight" aria-label="File">
      {open && (
        <header>
          <h2>{open.source.name}</h2>
          <p class="lead">
            {count(open.info.rowCount, "row")}, {count(open.info.columns.length, "column")}
          </p>
          {credit && <small>Data: {credit}</small>}
        </header>
      )}
      {open && <SheetSelect source={open.source} onChange={showSource} />}
      <FileButton label={open ? "Open another file" : "Open a file"} onFile={openFile} />
      <EarlierFiles />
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
