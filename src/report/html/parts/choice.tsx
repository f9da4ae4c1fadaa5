import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Props<T> {
  label: string;
  options: readonly (readonly [value: T, title: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** Radio buttons that look like one control. */
export function Choice<T>({ label, options, value, onChange }: Props<T>): VNode {
  const name = useId();
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map(([option, title]) => (
        <label key={title}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {title}
        </label>
      ))}
    </fieldset>
  );
}
