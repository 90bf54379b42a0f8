import type { Caller } from '../api.ts';
import type { Parameters } from '../location.ts';

export interface ViewProps {
  parameters: Parameters;
  me: Caller;
}
