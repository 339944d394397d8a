import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface FieldProps<T> {
  label: string;
  hint?: ComponentChildren;
  value: T;
  onChange(value: T): void;
}

type ControlProps = { id: string; "aria-describedby": string | undefined };

function Field(props: {
  label: string;
  hint?: ComponentChildren;
  children: (control: ControlProps) => ComponentChildren;
}) {
  const id = useId();
  const hintId = props.hint ? `${id}-hint` : undefined;
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.children({ id, "aria-describedby": hintId })}
      {props.hint && <small id={hintId}>{props.hint}</small>}
    </div>
  );
}

export type Choices<T> = readonly (readonly [value: T, text: string])[];

export function named<T extends string>(names: readonly T[]): Choices<T> {
  return names.map((name) => [name, name]);
}

/** Values of any type; they never pass through the element as text. */
export function Select<T>(props: FieldProps<T> & { choices: Choices<T> }) {
  const { choices, value, onChange } = props;
  const chosen = choices.findIndex(([choice]) => choice === value);
  return (
    <Field label={props.label} hint={props.hint}>
      {(control) => (
        <select
          {...control}
          onChange={({ currentTarget }) => {
            const choice = choices[currentTarget.selectedIndex];
            if (choice) onChange(choice[0]);
          }}
        >
          {choices.map(([, text], i) => (
            <option key={i} selected={i === chosen}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** With `lines`, a box for a longer text, which takes the whole width of its form. */
export function TextField(
  props: FieldProps<string> & {
    placeholder?: string;
    lines?: number;
    children?: ComponentChildren;
  },
) {
  const { value, placeholder, lines } = props;
  const typed = {
    ...{ value, placeholder, autocomplete: "off", spellcheck: false },
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      props.onChange(currentTarget.value),
  };
  return (
    <Field label={props.label} hint={props.hint}>
      {(control) => (
        <>
          {lines ? (
            <textarea {...control} {...typed} rows={lines} />
          ) : (
            <input {...control} {...typed} type="text" />
          )}
          {props.children}
        </>
      )}
    </Field>
  );
}

export function Slider(
  props: FieldProps<number> & { min: number; max: number; step: number; text?: string },
) {
  const { min, max, step, value, text = String(value) } = props;
  return (
    <Field label={props.label} hint={props.hint}>
      {(control) => (
        <div class="slider">
          <input
            {...control}
            type="range"
            {...{ min, max, step, value }}
            aria-valuetext={text}
            onInput={({ currentTarget }) => props.onChange(currentTarget.valueAsNumber)}
          />
          <span aria-hidden="true">{text}</span>
        </div>
      )}
    </Field>
  );
}

export function Checkbox({ label, hint, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export function Radios<T>(
  props: FieldProps<T> & { choices: readonly (readonly [value: T, text: string, hint?: string])[] },
) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      {props.choices.map(([value, text, hint]) => (
        <label class="check" key={text}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span>
            {text}
            {hint && <small>{hint}</small>}
          </span>
        </label>
      ))}
      {props.hint && <small>{props.hint}</small>}
    </fieldset>
  );
}
