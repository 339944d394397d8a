// The top and the bottom of a file as it is, for pointing at where the table starts and ends.
import type { Layout, Preview } from "granulearn";
import { backend } from "../backend.js";
import { amount } from "../format.js";
import { shorten } from "../shorten.js";
import { idOf, type Source } from "../source.js";
import { Answered, useAnswer } from "./answer.js";
import { Table } from "./tables.js";

const COLUMNS = 12;
const LONGEST_CELL = 24;

interface Props {
  source: Source;
  /** Where the table was found, if the file could be read. */
  layout?: Layout;
  onChange(source: Source): void;
}

function Line({ line, cells, source, layout, onChange }: Props & Preview["top"][number]) {
  const { headerLine, lastLine, firstLine } = layout ?? source.options;
  const change = (options: Source["options"]) =>
    onChange({ ...source, options: { ...source.options, ...options } });
  const mark = (text: string, pressed: boolean, options: Source["options"]) => (
    <button
      type="button"
      class="link"
      aria-label={`${text}: line ${line}`}
      aria-pressed={pressed}
      onClick={() => change(options)}
    >
      {text}
    </button>
  );
  const outside =
    line !== headerLine && (line < (firstLine ?? headerLine ?? 0) || line > (lastLine ?? line));
  return (
    <tr class={outside ? "outside" : line === headerLine ? "header" : undefined}>
      <th scope="row">{amount(line)}</th>
      <td>
        {/* The chosen types are tied to the columns' names, which another header changes. */}
        {mark("Header", line === headerLine, {
          headerLine: line,
          header: undefined,
          firstLine: undefined,
          types: undefined,
        })}
        {mark("First row", line === firstLine, { firstLine: line })}
        {mark("Last row", line === lastLine, { lastLine: line })}
      </td>
      {cells.slice(0, COLUMNS).map((cell, i) => (
        <td key={i} class="text">
          {shorten(cell, LONGEST_CELL)}
        </td>
      ))}
    </tr>
  );
}

export function FileLines(props: Props) {
  const { source, onChange } = props;
  const { headerLine, firstLine, lastLine, ...others } = source.options;
  const answer = useAnswer(
    async () => (await backend).previewOf(source),
    idOf(source),
    others.encoding,
    others.delimiter,
  );
  // Bytes that are not text have no lines, and the file's own refusal says so.
  if (answer.failure) return null;
  const lines = (part: Preview["top"]) =>
    part.map((line) => <Line key={line.line} {...props} {...line} />);
  return (
    <Answered to={answer}>
      {({ top, bottom }) => (
        <>
          <Table label="The file's lines" class="lines">
            <tbody>{lines(top)}</tbody>
            <tbody>{lines(bottom)}</tbody>
          </Table>
          {(headerLine ?? firstLine ?? lastLine) !== undefined && (
            <div class="actions">
              <button
                type="button"
                onClick={() =>
                  onChange({
                    ...source,
                    options: { ...others, ...(headerLine && { types: undefined }) },
                  })
                }
              >
                Find the table automatically
              </button>
            </div>
          )}
        </>
      )}
    </Answered>
  );
}
