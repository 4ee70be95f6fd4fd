/** Time that moves only when it is told to. */
export class VirtualClock {
  private alarms = new Set();

  constructor(private time) {}

  now() {
    return this.time;
  }

  at(time, callback) {
    const alarm = { time, callback };
    this.alarms.add(alarm);
    return () => this.alarms.delete(alarm);
  }

  /** Rings the next alarm up to `limit`, or else goes to `limit`. Says whether one rang. */
  ringNext(limit) {
    const [next] = [...this.alarms].filter(({ time }) => time <= limit).sort((a, b) => a.time - b.time);
    this.time = Math.max(this.time, next?.time ?? limit);
    this.alarms.delete(next);
    next?.callback();
    return next !== undefined;
  }
}
