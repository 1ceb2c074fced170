// Files are read synchronously, which is fastest. Without a pause now and then, this thread would
// hear neither of the other threads' results nor that `refdist compare` has ended.

const PAUSE_EVERY_MS = 100;
let lastPause = performance.now();

export async function pause() {
  await new Promise((resume) => setTimeout(resume));
  lastPause = performance.now();
}

export const pauseIfDue = () => (performance.now() - lastPause < PAUSE_EVERY_MS ? undefined : pause());
