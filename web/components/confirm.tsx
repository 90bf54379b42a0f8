/** Whatever removes data asks first, and says how much. */
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAction, useRequest } from '../requests.ts';
import { Failure, Loaded } from './states.tsx';

interface Question<Effect> {
  title: string;
  /** On the button that does it. */
  yes: string;
  /** Finds out what it would do. Until then it cannot be done. */
  rehearse?(signal: AbortSignal): Promise<Effect>;
  act(): Promise<unknown>;
  /** Shows while it is rehearsed or done, in place of a bar that knows no share. */
  progress?: JSX.Element;
  children(effect: Effect): ComponentChildren;
}

export function Confirm<Effect>({
  title,
  yes,
  rehearse,
  act,
  progress = <progress aria-label="Working" />,
  onClose,
  children,
}: Question<Effect> & { onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const rehearsal = useRequest(async (signal) => ({ effect: (await rehearse?.(signal)) as Effect }), []);
  const action = useAction(() => act().then(() => dialog.current?.close()));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="confirm"
      aria-labelledby={id}
      onClose={onClose}
      // Closing would not stop it, but would hide its failure.
      onCancel={(event) => action.isRunning && event.preventDefault()}
    >
      <h2 id={id}>{title}</h2>
      <Loaded request={rehearsal}>{({ effect }) => children(effect)}</Loaded>
      {action.error !== undefined && <Failure message={action.error} />}
      {(action.isRunning || (rehearse && rehearsal.isLoading)) && progress}
      <div class="row">
        <button type="button" autofocus disabled={action.isRunning} onClick={() => dialog.current?.close()}>
          Cancel
        </button>
        <button type="button" class="danger" disabled={!rehearsal.data || action.isRunning} onClick={action.run}>
          {yes}
        </button>
      </div>
    </dialog>
  );
}

interface ButtonProps<Effect> extends Question<Effect> {
  label: string;
  /** For a screen reader, where a list has several buttons with one label. */
  fullLabel?: string;
  onClose?(): void;
}

export function ConfirmButton<Effect>({ label, fullLabel, onClose, ...question }: ButtonProps<Effect>): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  function close(): void {
    setAsking(false);
    onClose?.();
  }
  return (
    <>
      <button type="button" aria-label={fullLabel} aria-haspopup="dialog" onClick={() => setAsking(true)}>
        {label}…
      </button>
      {isAsking && <Confirm {...question} onClose={close} />}
    </>
  );
}
