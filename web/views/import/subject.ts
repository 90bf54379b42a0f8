import type { InboxFile } from '../../api.ts';

/** What is to be imported: files that have been sent, or one in the inbox. */
export interface Subject {
  names: string[];
  upload?: string;
  sendAgain?(): void;
  waiting?: InboxFile;
}
