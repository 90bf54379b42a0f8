import type { JSX } from 'preact';
import { DropZone } from '../../components/drop-zone.tsx';
import { formatNumber } from '../../format.ts';

export function Files({ files, onFiles }: { files: File[]; onFiles(files: File[]): void }): JSX.Element {
  const add = (more: File[]): void =>
    onFiles([...files.filter(({ name }) => !more.some((file) => file.name === name)), ...more]);
  return (
    <section class="card row spread" aria-label="Files">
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
    </section>
  );
}
