import type { JSX } from 'preact';
import { DropZone } from '../../components/drop-zone.tsx';
import { Failure } from '../../components/states.tsx';
import { formatNumber } from '../../format.ts';

interface Props {
  files: File[];
  onFiles(files: File[]): void;
  /** An error that no field settles. */
  error?: string | undefined;
  onRetry?: (() => void) | undefined;
}

export function Files({ files, onFiles, error, onRetry }: Props): JSX.Element {
  if (files.length === 0) {
    return (
      <DropZone look="drop" onFiles={onFiles}>
        <strong>Drop a supplier's file here, or choose one</strong>
        <span class="quiet">
          CSV, Excel, JSON or BMEcat. Several files are one feed. You see a dry run before anything changes.
        </span>
      </DropZone>
    );
  }
  const add = (more: File[]): void =>
    onFiles([...files.filter(({ name }) => !more.some((file) => file.name === name)), ...more]);
  return (
    <section class="card stack" aria-label="Files">
      <div class="row spread">
        <ul class="plain files">
          {files.map((file) => (
            <li key={file.name}>
              <strong>{file.name}</strong> <span class="quiet">{formatNumber(Math.ceil(file.size / 1000))} kB</span>{' '}
              {files.length > 1 && (
                <button
                  type="button"
                  class="as-link"
                  aria-label={`Remove ${file.name}`}
                  onClick={() => onFiles(files.filter((other) => other !== file))}
                >
                  Remove
                </button>
              )}
            </li>
          ))}
        </ul>
        <div class="row">
          <DropZone look="drop small" onFiles={add}>
            Add a file to this feed
          </DropZone>
          <DropZone look="drop small" onFiles={onFiles}>
            Choose again
          </DropZone>
        </div>
      </div>
      {error !== undefined && <Failure message={error} onRetry={onRetry} />}
    </section>
  );
}
