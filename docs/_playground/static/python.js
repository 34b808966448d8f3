// The page's side of the worker. Nothing is loaded until the first call.

/** Python was ended, by the reader or by a fault, and remembers nothing. */
export class Ended extends Error {}

let worker = null;
/** The calls that await an answer. The worker answers in order, so its messages are for the first. */
const waiting = [];

function receive({ data }) {
  if ("broken" in data) return fail(data.broken);
  if (data.progress) return waiting[0]?.onProgress(data.progress);
  if (data.output) return waiting[0]?.onOutput(data.output);
  const { resolve, reject } = waiting.shift();
  if ("error" in data) reject(new Error(data.error));
  else resolve(data.value);
}

const fail = (cause) => stop(`Python could not run. Try again. ${cause ?? "Its worker did not load."}`);

/** Calls a function of `in_browser`, such as `match.deal`, with `facts` as its keyword arguments. */
export function call(name, facts, { onProgress, onOutput }) {
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    Object.assign(worker, { onmessage: receive, onerror: ({ message }) => fail(message) });
    onProgress({ text: "Loading Python…", share: null });
  }
  worker.postMessage({ name, facts });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject, onProgress, onOutput }));
}

/** An interrupt needs headers that a static host does not send, so the whole worker is ended. */
export function stop(message = "Stopped.") {
  if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
  worker = null;
  for (const { reject } of waiting.splice(0)) reject(new Ended(message));
}
