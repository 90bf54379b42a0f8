import type { Parameters } from '../location.ts';

export interface ViewProps {
  parameters: Parameters;
  mayWrite: boolean;
}
