export const HTTP_LIMITS = {
  uploadBytes: 2_000_000_000,
  uploadFiles: 100,
  /** An upload that sends nothing for this long is given up, so that stalled ones do not keep others out. */
  idleSeconds: 60,
  /** Uploads that are kept for later imports: how many, of one sender, their size together, and how long after their last use. */
  keptUploads: { count: 30, ofASender: 10, bytes: 4_000_000_000, seconds: 1800 },
  orderBytes: 1_000_000,
  jsonBytes: 1_000_000,
  /** Numbers in one `resolve` or `restore`. */
  batch: 1000,
  pageSize: 1000,
  ids: 10_000,
  /** Imports that are being uploaded, are waiting or are running. */
  openImports: 20,
  /** Other calls that take a process, running or waiting. */
  slowCalls: 100,
  /**
   * This many ended imports keep their reports and rejected rows. Dry runs are counted apart, up to the same number.
   */
  keptImports: 50,
} as const;
