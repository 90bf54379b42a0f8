import type { Session } from './dialect.ts';

export async function inTransaction<T>(
  session: Session,
  begin: string,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  await session.execute(begin);
  try {
    const result = await work(session);
    await session.execute('COMMIT');
    return result;
  } catch (error) {
    // Some errors undo only their statement. After others there is nothing to roll back, or no connection.
    await session.execute('ROLLBACK').catch(() => {});
    throw error;
  }
}
