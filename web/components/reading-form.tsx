import type { Layout } from "granulearn";
import { useState } from "preact/hooks";
import { type Source, sheetName, sheetsOf } from "../source.js";
import { type Choices, Select, TextField } from "./fields.js";
import { FileLines } from "./file-lines.js";
import { Fold } from "./fold.js";

type Options = Source["options"];

const AUTOMATIC = [undefined, "Automatic"] as const;

const DELIMITERS: Choices<Options["delimiter"]> = [
  AUTOMATIC,
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Spaces"],
];
const HEADERS: Choices<Options["header"]> = [AUTOMATIC, [true, "Column names"], [false, "Data"]];
const DECIMALS: Choices<Options["decimal"]> = [
  AUTOMATIC,
  [".", "Point (1,234.5)"],
  [",", "Comma (1.234,5)"],
];
const DATE_ORDERS: Choices<Options["dateOrder"]> = [
  AUTOMATIC,
  ["day-first", "Day first (31/12)"],
  ["month-first", "Month first (12/31)"],
];
const SHORT_ROWS: Choices<Options["shortRows"]> = [
  [undefined, "Stop and say so"],
  ["fill", "The rest are missing"],
  ["skip", "Skip the row"],
];
const LONG_ROWS: Choices<Options["longRows"]> = [
  [undefined, "Stop and say so"],
  ["cut", "Drop the extra cells"],
  ["skip", "Skip the row"],
];
const ENCODINGS: Choices<Options["encoding"]> = [
  [undefined, "UTF-8"],
  ["windows-1252", "Western (windows-1252)"],
  ["windows-1250", "Central European (windows-1250)"],
  ["windows-1251", "Cyrillic (windows-1251)"],
  ["windows-1253", "Greek (windows-1253)"],
  ["windows-1254", "Turkish (windows-1254)"],
  ["windows-1255", "Hebrew (windows-1255)"],
  ["windows-1256", "Arabic (windows-1256)"],
  ["windows-1257", "Baltic (windows-1257)"],
  ["windows-874", "Thai (windows-874)"],
  ["macintosh", "Mac Roman"],
  ["utf-16le", "UTF-16 (Excel's “Unicode text”)"],
  ["utf-16be", "UTF-16, big-endian"],
  ["gb18030", "Chinese (GB18030)"],
  ["big5", "Chinese (Big5)"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["euc-kr", "Korean (EUC-KR)"],
];

interface Props {
  source: Source;
  onChange(source: Source): void;
}

function MissingForm({ source, onChange }: Props) {
  const [text, setText] = useState(source.options.missing?.join("; ") ?? "");
  return (
    <form
      class="with-button"
      onSubmit={(event) => {
        event.preventDefault();
        const words = text.split(";").map((word) => word.trim());
        const missing = text.trim() ? words.filter(Boolean) : undefined;
        onChange({ ...source, options: { ...source.options, missing } });
      }}
    >
      <TextField
        label="Cells that mean “missing”"
        placeholder="Automatic, or a list such as -200; NA"
        value={text}
        onChange={setText}
      />
      <button type="submit">Apply</button>
    </form>
  );
}

export function SheetSelect({ source, onChange }: Props) {
  const sheets = sheetsOf(source);
  if (sheets.length === 0) return null;
  return (
    <Select
      label="Sheet"
      value={sheets[source.sheets?.chosen ?? 0] ?? source}
      choices={sheets.map((sheet) => [sheet, sheetName(sheet) ?? ""])}
      onChange={onChange}
    />
  );
}

/** Overrides for what the reader works out. Each change reads the file again. */
export function ReadingForm({ source, layout, onChange }: Props & { layout?: Layout }) {
  function select<Name extends keyof Options>(
    name: Name,
    label: string,
    choices: Choices<Options[Name]>,
  ) {
    // These three can change the columns' names, to which the chosen types are tied.
    const renames = ["delimiter", "header", "encoding"].includes(name);
    const others = { ...source.options, ...(renames && { types: undefined }) };
    return (
      <Select
        {...{ label, choices }}
        value={source.options[name]}
        onChange={(value) => onChange({ ...source, options: { ...others, [name]: value } })}
      />
    );
  }
  return (
    <>
      <Fold title="Point at the table">
        <small>
          The top and the bottom of the file, as it is. Choose the line that holds the columns'
          names, and the last one that holds data.
        </small>
        <FileLines {...{ source, layout, onChange }} />
      </Fold>
      <div class="fields">
        {!source.sheets && select("encoding", "Encoding", ENCODINGS)}
        {!source.sheets && select("delimiter", "Separator", DELIMITERS)}
        {select("header", "The first row holds", HEADERS)}
        {select("decimal", "Decimal mark", DECIMALS)}
        {select("dateOrder", "Date order", DATE_ORDERS)}
        {!source.sheets && select("shortRows", "Rows with too few cells", SHORT_ROWS)}
        {!source.sheets && select("longRows", "Rows with too many cells", LONG_ROWS)}
        <MissingForm {...{ source, onChange }} />
      </div>
    </>
  );
}
