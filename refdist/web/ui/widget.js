// Wires up the comparison. What reads input or draws results loads on first use.

import { hasFigures } from "../core/reading.js";
/** @import { Catalog } from "../core/types.js" */
/** @import { Input } from "./inputs.js" */
import { Inputs } from "./inputs.js";
import { byId } from "./view/elements.js";
import { Fields } from "./view/fields.js";
import { watchPickers } from "./view/pickers.js";

// A browser freezes laying out megabytes in a text box, so a long paste is taken as a file.
const MAX_BOX_LENGTH = 300_000;

const root = byId("refdist");
const box = /** @type {HTMLTextAreaElement} */ (byId("refdist-paste"));
const { metric } = root.dataset;
const inputs = new Inputs(draw);
const fields = new Fields(inputs);

/** @type {ReturnType<typeof load> | undefined} */
let loading;

async function load() {
  const [reply, { Intake }, { Results }] = await Promise.all([
    fetch(root.dataset.catalog ?? ""),
    import("./intake.js"),
    import("./view/results.js"),
    // Most formats need these, and finding that out would cost the first paste a round trip.
    import("../core/counts.js"),
    import("../core/composition.js"),
    import("../core/cached-share.js"),
  ]);
  /** @type {Catalog} */
  const catalog = await reply.json();
  return {
    catalog,
    intake: new Intake(inputs, { catalog, metric }),
    results: new Results(inputs, catalog, metric, remove),
  };
}

function engine() {
  loading ??= load().catch((error) => {
    loading = undefined;
    byId("refdist-problems").textContent =
      "Part of this site could not be loaded. Check the connection and reload.";
    root.dataset.state = "ready";
    throw error;
  });
  return loading;
}

let drawing = false;

async function draw() {
  root.dataset.state = "working";
  if (drawing) return;
  drawing = true;
  const { results } = await engine().finally(() => {
    drawing = false;
  });
  results.draw();
  const all = inputs.all;
  byId("refdist-clear").hidden = !all.length;
  byId("refdist-keep").hidden = !inputs.get("box");
  byId("refdist-example").hidden = all.some(
    ([key, input]) => key !== "example" && input.readings.some(hasFigures),
  );
  root.dataset.state = all.some(([, input]) => input.working) ? "working" : all.length ? "ready" : "empty";
}

/**
 * Lists an input at once, so that inputs keep the order they were given in, and then fills it.
 * @param {string} key
 * @param {(intake: import("./intake.js").Intake, input: Input) => Promise<void> | void} fill
 */
async function take(key, fill) {
  /** @type {Input} */
  const input = { readings: inputs.get(key)?.readings ?? [], working: true };
  inputs.put(key, input);
  const { intake } = await engine();
  if (inputs.has(input)) await intake.guard(input, () => fill(intake, input));
}

/** @param {string[]} keys */
function remove(...keys) {
  if (keys.includes("box")) box.value = "";
  if (keys.includes("fields")) fields.clear();
  inputs.remove(...keys);
  box.focus({ preventScroll: true });
}

function readBox() {
  const text = box.value;
  if (/\S/.test(text)) take("box", (intake, input) => intake.text(input, text));
  else inputs.remove("box");
}

/** @param {Promise<import("./intake.js").Picked[]>} picked */
function readFiles(picked, folder = false) {
  const key = inputs.newKey();
  take(key, async (intake) => {
    await intake.files(await picked, folder);
    inputs.remove(key);
  });
}

function readLink() {
  const fragment = location.hash;
  if (!fragment.startsWith("#figures")) return;
  // Left in the address, the figures would come back after "Clear" and a reload.
  history.replaceState(null, "", location.pathname + location.search);
  take("link", (intake, input) => intake.link(input, fragment));
}

box.addEventListener("input", readBox);
box.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.length <= MAX_BOX_LENGTH) return;
  event.preventDefault();
  take(inputs.newKey(), (intake, input) => intake.text(input, text));
});
watchPickers(root, readFiles);
byId("refdist-example").addEventListener("click", () =>
  take("example", (intake, input) => intake.example(input)),
);
byId("refdist-clear").addEventListener("click", () => remove(...inputs.all.map(([key]) => key)));
byId("refdist-keep").addEventListener("click", () => {
  inputs.promote("box", inputs.newKey());
  remove("box");
});
root.addEventListener("focusin", engine, { once: true });
addEventListener("hashchange", readLink);
addEventListener("pageshow", (event) => event.persisted && inputs.stale && location.reload());

if (!metric) engine();
if (inputs.all.length) draw();
if (box.value) readBox();
readLink();
