import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These start processes, browsers or servers, so even a short file there takes long. */
const LONG = /\/test\/(package|processes|page|azure-table|migration|http|cli)\/[^/]+$/;

/**
 * A long file that starts last leaves the other workers idle. Vitest guesses a file's time from its size until it has
 * run it once, which on a fresh checkout puts some of the longest at the end.
 */
export class LongFilesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isEarly = ({ project, moduleId }: TestSpecification) => project.config.isolate || LONG.test(moduleId);
    const sorted = await super.sort(files);
    return [...sorted.filter(isEarly), ...sorted.filter((file) => !isEarly(file))];
  }
}
