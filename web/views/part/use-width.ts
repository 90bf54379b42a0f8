import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** The width of the element that gets the ref, or 0 until it is known. A drawing is laid out for it, so its text keeps its size. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(frame.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    observer.observe(frame.current as Element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [frame, width];
}
