// Python, away from the page's own thread, so that the page can end it at any moment.

const here = (path) => new URL(path, import.meta.url).href;
const report = (text, share = null) => postMessage({ progress: { text, share } });
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

async function fetched(path) {
  const response = await fetch(here(path), { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${path}.`);
  return response;
}

/** Every file by its address. `sizes` comes from the build, since a server may compress them. */
async function download(sizes) {
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let done = 0;
  const files = Object.keys(sizes).map(async (path) => {
    const reader = (await fetched(path)).body.getReader();
    const chunks = [];
    for (let chunk; (chunk = (await reader.read()).value); ) {
      chunks.push(chunk);
      done += chunk.length;
      report(`Loading Python: ${megabytes(done)} of ${megabytes(total)} MB`, done / total);
    }
    return [here(path), new Blob(chunks, { type: path.endsWith(".wasm") ? "application/wasm" : "" })];
  });
  return new Map(await Promise.all(files));
}

async function start() {
  const { sizes, archives } = await (await fetched("files.json")).json();
  const files = await download(sizes);
  report("Starting Python…");
  // Pyodide reports no progress and waits for ever on a failed download, so it is handed its files.
  self.fetch = async (url) => {
    if (!files.has(String(url))) throw new Error(`${url} is not one of the playground's files.`);
    return new Response(files.get(String(url)));
  };
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  const pyodide = await loadPyodide({ indexURL: here("pyodide/"), packageBaseUrl: here("pyodide/") });
  pyodide.setStdin({ error: true });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const path of archives) {
    pyodide.unpackArchive(await files.get(here(path)).arrayBuffer(), "zip", { extractDir });
  }
  files.clear();
  return pyodide.pyimport("in_browser.calls").answer;
}

const started = start();

onmessage = async ({ data: { name, facts } }) => {
  try {
    const answer = await started;
    report("Running…");
    postMessage(JSON.parse(answer(name, JSON.stringify(facts), (kind, text) => postMessage({ output: { kind, text } }))));
  } catch (error) {
    postMessage({ broken: error.message ?? String(error) });
  }
};
