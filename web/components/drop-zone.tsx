import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

export function DropZone({
  look,
  onFiles,
  children,
}: {
  onFiles(files: File[]): void;
  look: string;
  children: ComponentChildren;
}): JSX.Element {
  const [isOver, setOver] = useState(false);
  function take(files: FileList | null | undefined): void {
    if (files?.length) onFiles([...files]);
  }
  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take(event.dataTransfer?.files);
  }
  return (
    <label class={isOver ? `${look} over` : look} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <input
        type="file"
        multiple
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // So that the same file, once mended, can be chosen again.
          currentTarget.value = '';
        }}
      />
      {children}
    </label>
  );
}
