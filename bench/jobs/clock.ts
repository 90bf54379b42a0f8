/** Gives a function that sets this process's `Date`, which runs on from there. Timers and `performance` stay real. */
export function takeOverClock(): (time: Date) => void {
  const RealDate = Date;
  let offset = 0;
  const now = (): number => RealDate.now() + offset;
  // A proxy, unlike a subclass, leaves `instanceof Date` true of the dates that Node itself makes.
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, values, derived) => Reflect.construct(target, values.length > 0 ? values : [now()], derived),
    get: (target, name) => (name === 'now' ? now : Reflect.get(target, name)),
  });
  return (time) => {
    offset = time.getTime() - RealDate.now();
  };
}
