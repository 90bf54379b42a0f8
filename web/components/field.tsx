import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';

/** What ties a control to its label and its error. */
export interface Wiring {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby': string | undefined;
}

interface FieldProps {
  label: string;
  /** What may be typed. An error takes its place. */
  hint?: string | undefined;
  error?: string | undefined;
  children(wiring: Wiring): ComponentChildren;
}

/** A labelled control, with the error that it mends beside it. */
export function Field({ label, hint, error, children }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-invalid': error !== undefined, 'aria-describedby': (error ?? hint) && `${id}-note` })}
      {error !== undefined && (
        <p class="field-error" id={`${id}-note`} role="alert">
          {error}
        </p>
      )}
      {error === undefined && hint && (
        <p class="field-hint" id={`${id}-note`}>
          {hint}
        </p>
      )}
    </div>
  );
}
