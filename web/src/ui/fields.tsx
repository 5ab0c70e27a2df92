// Labelled fields. Each takes a `Binding` as `bind`.

import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";
import { classes } from "../core/words";
import type { Binding } from "./form";

export interface FieldProps<T> {
  label: string;
  bind: Binding<T>;
  hint?: ComponentChildren;
  /** The label is only for screen readers, as in a row that says what it is about. */
  unlabelled?: boolean;
  disabled?: boolean;
  required?: boolean;
  autofocus?: boolean;
}

interface Shared {
  id: string;
  disabled?: boolean;
  required?: boolean;
  autofocus?: boolean;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

function Field<T>({ of, children }: { of: FieldProps<T>; children(shared: Shared): ComponentChildren }) {
  const {
    label,
    bind: { problem },
    hint,
    unlabelled,
    disabled,
    required,
    autofocus,
  } = of;
  const id = useId();
  const note = problem || hint ? `${id}-note` : undefined;
  return (
    <div class={classes("field", unlabelled && "unlabelled")}>
      <label for={id} class={classes(unlabelled && "unseen")}>
        {label}
      </label>
      {children({
        id,
        disabled,
        required,
        autofocus,
        "aria-describedby": note,
        "aria-invalid": problem ? true : undefined,
      })}
      {problem ? (
        <small id={note} class="bad" role="alert">
          {problem}
        </small>
      ) : (
        hint && <small id={note}>{hint}</small>
      )}
    </div>
  );
}

function pick<T>(bind: Binding<T>, value: T) {
  bind.set(value);
  bind.commit?.();
}

interface TextProps
  extends FieldProps<string>,
    Pick<
      InputHTMLAttributes,
      | "placeholder"
      | "autocomplete"
      | "autocapitalize"
      | "inputMode"
      | "min"
      | "max"
      | "step"
      | "minLength"
      | "name"
    > {
  /** The value is always the field's text: "45", "2027-01-12", "14:30" or "2027-01-12T14:30". */
  type?:
    | "text"
    | "password"
    | "search"
    | "email"
    | "tel"
    | "url"
    | "number"
    | "date"
    | "time"
    | "datetime-local";
  suggestions?: string[];
}

export function TextField(props: TextProps) {
  const { label, bind, hint, unlabelled, suggestions, type = "text", ...more } = props;
  return (
    <Field of={props}>
      {(shared) => (
        <>
          <input
            autocomplete="off"
            {...more}
            {...shared}
            type={type as "text"}
            value={bind.value}
            list={(suggestions && `${shared.id}-list`) as undefined}
            onInput={({ currentTarget }) => bind.set(currentTarget.value)}
            onBlur={bind.commit}
            onKeyDown={({ key }) => key === "Enter" && bind.commit?.()}
          />
          {suggestions && (
            <datalist id={`${shared.id}-list`}>
              {suggestions.map((each) => (
                <option key={each} value={each} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

export function TextArea({ rows = 3, ...props }: FieldProps<string> & { rows?: number }) {
  const { bind } = props;
  return (
    <Field of={props}>
      {(shared) => (
        <textarea
          {...shared}
          rows={rows}
          value={bind.value}
          onInput={({ currentTarget }) => bind.set(currentTarget.value)}
          onBlur={bind.commit}
        />
      )}
    </Field>
  );
}

/** Each value's label. An object puts keys that are numbers first, so those go in a list of pairs. */
export type Choices<T extends string> = Partial<Record<T, string>> | [value: T, label: string][];

export function Select<T extends string>({
  choices,
  ...props
}: FieldProps<T> & { choices: Choices<NoInfer<T>> }) {
  const { bind } = props;
  const listed = Array.isArray(choices) ? choices : Object.entries<string | undefined>(choices);
  // A value that is no longer on offer must not pass for the first that is.
  const all = listed.some(([value]) => value === bind.value) ? listed : [[bind.value, bind.value], ...listed];
  return (
    <Field of={props}>
      {(shared) => (
        <select
          {...shared}
          value={bind.value}
          onChange={({ currentTarget }) => pick(bind, currentTarget.value as T)}
        >
          {all.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({
  label,
  bind,
  disabled,
}: Pick<FieldProps<boolean>, "label" | "bind" | "disabled">) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={bind.value}
        disabled={disabled}
        onChange={({ currentTarget }) => pick(bind, currentTarget.checked)}
      />
      {label}
      {bind.problem && (
        <small class="bad" role="alert">
          {bind.problem}
        </small>
      )}
    </label>
  );
}

/** Text to take away, such as a token or a message. */
export function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <input
      readOnly
      autofocus
      aria-label={label}
      value={text}
      onFocus={({ currentTarget }) => currentTarget.select()}
    />
  );
}
