// The other end of deno.py. Each line in is [source of a function, arguments], each line out its answer.

import { createInterface } from "node:readline";

const load = (path) => import(new URL(path, Deno.args[0]));

/** The case tables look figures up by metric, agent and row. */
async function tabled(reading) {
  const { projections } = await load("core/reading.js");
  return { ...reading, ...projections(reading) };
}

/** A log that was found among the text stands in the list with its lines. */
async function readText(text, context) {
  const parts = await (await load("intake/read.js")).readGiven({ text }, context);
  const readings = await Array.fromAsync(
    parts,
    async ({ reading, files }) =>
      reading ?? { format: "logs", findings: [], log: await files[0].file.text() },
  );
  return Promise.all(readings.map(tabled));
}

const pickedFiles = (files) =>
  files.map(([path, base64], lastModified) => ({
    path,
    file: new File([Uint8Array.fromBase64(base64)], path.split("/").at(-1), { lastModified }),
  }));

/** What the page's workers do between them, in one thread. */
async function readPick(picked) {
  const [{ selectLogs }, { readBatch }] = await Promise.all(
    ["measure/select.js", "measure/read-batch.js"].map(load),
  );
  const { open = [], skipped = [] } = Object.groupBy(selectLogs(picked), ({ file }) =>
    file ? "open" : "skipped",
  );
  return [...(await readBatch(open, () => {})), ...skipped];
}

/** As on the page, all that has been read is merged after each pick. */
async function analysePicks(picks, rows, filter, prices) {
  const { analyser } = await load("measure/analyser.js");
  const results = [];
  let analysis;
  for (const files of picks) {
    results.push(await readPick(pickedFiles(files)));
    analysis = (await analyser(results, rows, prices ?? undefined))(filter);
  }
  return { ...analysis, reading: await tabled(analysis.reading) };
}

const analyse = (files, ...rest) => analysePicks([files], ...rest);

Object.assign(globalThis, { load, readText, pickedFiles, readPick, analysePicks, analyse });

const { worded } = await load("core/notice.js");

/** Notices arrive as the page words them. JSON would write NaN and Infinity as null, and hide them from the tests. */
function forTests(_, value) {
  if (typeof value?.code === "string") return worded(value);
  return typeof value === "number" && !Number.isFinite(value) ? { $number: String(value) } : value;
}

async function answer(line) {
  try {
    const [source, args] = JSON.parse(line);
    const value = await new Function(`return (${source})`)()(...args);
    return JSON.stringify({ value: value ?? null }, forTests);
  } catch (error) {
    return JSON.stringify({ error: error?.stack ?? String(error) });
  }
}

// Standard output carries the answers, so a script that is being debugged prints to the other stream.
console.log = console.error;
for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${await answer(line)}\n`);
}
