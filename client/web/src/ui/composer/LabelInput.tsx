export function LabelInput({ value, onInput }: { value: string; onInput: (text: string) => void }) {
  return (
    <input
      class="field"
      aria-label="Label"
      placeholder="Label"
      autocomplete="off"
      maxLength={200}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
