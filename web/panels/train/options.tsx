// The package lists the options, with their ranges and defaults; the page adds only the words.
import type { OptionDescription } from "granulearn";
import { backend } from "../../backend.js";
import { Answered, useAnswer } from "../../components/answer.js";
import { Checkbox, type Choices, Select, TextField } from "../../components/fields.js";
import { significant } from "../../format.js";
import { choiceText, OPTION_WORDS } from "../../option-words.js";
import { changeForm, form, kind, type Typed } from "../../state/training.js";

/** The columns have controls of their own, and switching a stage off is for those who study it. */
const ELSEWHERE = [
  "target",
  "ignore",
  "keep",
  "without",
  "decimal",
  "dateOrder",
  "missing",
  "types",
];

function setOptions(typed: Typed): void {
  changeForm({ options: { ...form.value.options, [kind.value]: typed } });
}

/** Just the values that the package takes. A bound that is only there to stop overflow is not said. */
function rangeText({ min, max, minExclusive, maxExclusive }: OptionDescription): string {
  const low = min !== undefined && `${minExclusive ? "above" : "from"} ${significant(min, 12)}`;
  const high = max !== undefined && max <= 1000 && `${maxExclusive ? "below" : "up to"} ${max}`;
  return high ? ["", low, high].filter((part) => part !== false).join(", ") : "";
}

function choicesOf(option: OptionDescription): Choices<string> | undefined {
  if (option.name === "classWeight")
    return [
      ["", "Equal for every row"],
      ["balanced", choiceText("balanced")],
    ];
  const values = option.kind === "boolean" ? ["true", "false"] : option.choices;
  if (!values?.length) return undefined;
  return [
    ["", option.default === null ? "Automatic" : choiceText(option.default)],
    ...values
      .filter((value) => value !== String(option.default))
      .map((value) => [value, choiceText(value)] as const),
  ];
}

function OptionField({ option }: { option: OptionDescription }) {
  const { name } = option;
  const [label, words] = OPTION_WORDS[name] ?? [name, ""];
  const typed = form.value.options[kind.value];
  const field = {
    label,
    // The package's messages, and the code, call an option by this name.
    hint: (
      <>
        {words} <code>{name}</code>
        {rangeText(option)}
      </>
    ),
    value: typed[name] ?? "",
    onChange: (text: string) => setOptions({ ...typed, [name]: text }),
  };
  const choices = choicesOf(option);
  if (choices) return <Select {...field} choices={choices} />;
  return <TextField {...field} placeholder={String(option.default ?? "Automatic")} />;
}

export function OptionsForm() {
  const described = useAnswer(async () => (await backend).describeOptions(kind.value), kind.value);
  function reset() {
    setOptions({});
    changeForm({ tuned: false });
  }
  return (
    <div class="stack">
      <Checkbox
        label="Tune the options"
        hint="Tries several settings for those left blank, and keeps the best. Slower."
        value={form.value.tuned}
        onChange={(tuned) => changeForm({ tuned })}
      />
      <Answered to={described}>
        {(options) =>
          options
            .filter(({ name }) => !ELSEWHERE.includes(name))
            .map((option) => <OptionField key={option.name} option={option} />)
        }
      </Answered>
      <button type="button" onClick={reset}>
        Reset the options
      </button>
    </div>
  );
}
