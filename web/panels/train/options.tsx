// The package lists the options, with their ranges and defaults; the page adds only the words.
import type { OptionDescription } from "granulearn";
import { backend } from "../../backend.js";
import { Answered, useAnswer } from "../../components/answer.js";
import { Checkbox, type Choices, Select, TextField } from "../../components/fields.js";
import { kind, tuned, typedOptions } from "../../state/training.js";

const WORDS: Record<string, [label: string, hint: string]> = {
  preset: ["Method", "“As published” follows the paper exactly, and is usually less accurate."],
  seed: ["Random seed", "The same seed gives the same model."],
  vigilance: ["Box tightness (ρ)", "Higher gives more and smaller boxes."],
  choice: ["Preference for small boxes (α)", "Settles which box claims a row."],
  learningRate: ["Box growth (β)", "Below 1, a box grows only part of the way to a row."],
  qRate: ["Rating speed (ξ)", "How far one outcome moves a box's Q-value."],
  discount: ["Reward for a close match (γ)", "Added to a box's Q-value when it wins."],
  choiceWeight: ["Match against rating (λ)", "At 1, the Q-values are ignored."],
  members: ["Voting networks", "More are steadier and slower."],
  maxNodes: ["Most boxes", "Those of least value make way."],
  classWeight: ["Class weights", "Balanced makes rare classes count as much as common ones."],
  shuffle: ["Shuffle the rows", "Files often come sorted by class."],
  global: ["Global formula", "Fitted first, to all the rows."],
  local: ["Local rules", "They correct the formula's errors."],
  training: ["How the rules are fitted", "In one solve, in small steps, or both."],
  contexts: ["Error ranges (p)", "How many contexts the errors are cut into."],
  clusters: ["Rules per range (c)", "More can follow finer detail."],
  fuzzifier: ["Softness of clusters (m)", "Higher shares each row among more rules."],
  ridge: ["Smoothing (ridge)", "Higher keeps the coefficients small."],
};

const CHOICE_WORDS: Record<string, string> = {
  auto: "Adapted to the data",
  paper: "As published (paper)",
  none: "None",
  linear: "Linear",
  quadratic: "Quadratic",
  linguistic: "Linguistic model",
  rbf: "Radial basis network",
  anfn: "Neuro-fuzzy network",
  lse: "Least squares",
  backprop: "Gradient steps",
  hybrid: "Both",
  balanced: "Balanced",
  true: "Yes",
  false: "No",
};

/** These have controls of their own, beside the columns. */
const ELSEWHERE = ["target", "ignore", "keep"];

export function choiceText(choice: unknown): string {
  return CHOICE_WORDS[String(choice)] ?? String(choice);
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
  const { name, min, max } = option;
  const [label, words] = WORDS[name] ?? [name, ""];
  const all = typedOptions.value;
  const bounded = min !== undefined && max !== undefined && max <= 1000;
  const field = {
    label,
    // The package's messages, and the code, call an option by this name.
    hint: (
      <>
        {words} <code>{name}</code>
        {bounded && `, ${Number(min.toFixed(2))} to ${max}`}
      </>
    ),
    value: all[kind.value][name] ?? "",
    onChange(text: string) {
      typedOptions.value = { ...all, [kind.value]: { ...all[kind.value], [name]: text } };
    },
  };
  const choices = choicesOf(option);
  if (choices) return <Select {...field} choices={choices} />;
  return <TextField {...field} placeholder={String(option.default ?? "Automatic")} />;
}

export function OptionsForm() {
  const described = useAnswer(async () => (await backend).describeOptions());
  function reset() {
    typedOptions.value = { ...typedOptions.value, [kind.value]: {} };
    tuned.value = false;
  }
  return (
    <div class="stack">
      <Checkbox
        label="Tune the options"
        hint="Tries several settings for those left blank, and keeps the best. Slower."
        value={tuned.value}
        onChange={(on) => {
          tuned.value = on;
        }}
      />
      <Answered to={described}>
        {(options) =>
          options[kind.value]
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
