import { userInfo } from 'node:os';

/** A container may run under an id that has no name, and then the id stands for it. */
export function systemUser(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    return process.getuid && `uid ${process.getuid()}`;
  }
}
