import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber } from '../../format.ts';

export function DropZone({ file, onFile }: { file: File | undefined; onFile(file: File): void }): JSX.Element {
  const [isOver, setOver] = useState(false);
  function take(files: FileList | null | undefined): void {
    if (files?.[0]) onFile(files[0]);
  }
  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take(event.dataTransfer?.files);
  }
  return (
    <label
      class={`drop ${file ? 'filled' : ''} ${isOver ? 'over' : ''}`}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
    >
      <input
        type="file"
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // So that the same file, once mended, can be chosen again.
          currentTarget.value = '';
        }}
      />
      <strong>{file?.name ?? "Drop a supplier's file here, or choose one"}</strong>
      <span class="quiet">
        {file
          ? `${formatNumber(Math.ceil(file.size / 1000))} kB. Drop or choose another to start again.`
          : 'CSV, Excel, JSON or BMEcat. You see a dry run before anything changes.'}
      </span>
    </label>
  );
}
