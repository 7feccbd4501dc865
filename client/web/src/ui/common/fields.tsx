import type { Signal } from "@preact/signals";
import { useId } from "preact/hooks";

interface TextProps {
  label: string;
  value: Signal<string>;
  type?: "text" | "password";
  placeholder?: string;
  maxLength?: number;
  required?: boolean;
}

export function TextField({ label, value, type, ...rest }: TextProps) {
  return (
    <label class="labelled">
      {label}
      <input
        {...rest}
        type={type as "password"}
        class="field"
        autocomplete="off"
        value={value.value}
        onInput={(event) => {
          value.value = event.currentTarget.value;
        }}
      />
    </label>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChange: (value: string) => void;
  /** The label is for screen readers only. */
  bare?: boolean;
}

export function Select({ label, value, options, onChange, bare }: SelectProps) {
  const id = useId();
  return (
    <div class="labelled select">
      <label for={id} class={bare ? "visually-hidden" : ""}>
        {label}
      </label>
      <select
        id={id}
        class="field clip"
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options.map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
