// Wires up the comparison. What reads input or draws results loads on first use.

/** @import { Catalog } from "../core/types.js" */
/** @import { Read } from "./state/intake.js" */
import { GUEST, Inputs, ownSlot } from "./state/inputs.js";
import { hasChanged, stored } from "./state/tab.js";
import { byId } from "./view/elements.js";
import { Entry } from "./view/entry.js";
import { watchPickers } from "./view/pickers.js";
import { ignoreStrayClicks } from "./view/stray-clicks.js";

const NOT_LOADED = "Part of this site could not be loaded. Check the connection and reload the page.";

const root = byId("refdist");
const { metric } = root.dataset;
const inputs = new Inputs(draw);
const entry = new Entry(inputs, take, metric);

/** @type {ReturnType<typeof load> | undefined} */
let loading;

async function load() {
  const [reply, { Intake }, { Results }, { preloadReaders }, storage] = await Promise.all([
    fetch(root.dataset.catalog ?? ""),
    import("./state/intake.js"),
    import("./view/results.js"),
    import("../paste/text.js"),
    import("./state/storage.js"),
  ]);
  /** @type {Catalog} */
  const catalog = await reply.json();
  const intake = new Intake(inputs, { catalog, metric });
  inputs.restore(storage);
  for (const input of inputs.all) {
    if (input.kept && input.reading && /^(box|field):/.test(input.slot))
      input.text = intake.retype(input.reading);
  }
  entry.restore();
  // A reader that fails to load here is asked for again, and reported, when it is needed.
  preloadReaders(catalog).catch(() => {});
  return { intake, results: await Results.open(inputs, catalog, metric, entry) };
}

function engine() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

let drawing = false;
/** Whether the page is to follow the result until it is complete. */
let isAwaited = false;

async function draw() {
  root.dataset.state = "working";
  if (drawing) return;
  drawing = true;
  const loaded = await engine().catch(() => undefined);
  drawing = false;
  const hadNoLine = byId("refdist-exports").hidden;
  if (loaded) loaded.results.draw();
  else byId("refdist-problems").textContent = NOT_LOADED;
  entry.draw();
  const isFirstLine = hadNoLine && !byId("refdist-exports").hidden;
  if (isAwaited || (isFirstLine && !metric && byId("compare").matches(":focus-within"))) bringIntoView();
  isAwaited &&= inputs.working;
  root.dataset.state = inputs.working ? "working" : inputs.all.length ? "ready" : "empty";
}

/**
 * @param {string} slot
 * @param {Read} read
 */
function take(slot, read) {
  inputs.fill(slot, async (signal) => {
    // Text that is inserted line by line fires an event for each, and only the last is worth reading.
    await new Promise((resume) => setTimeout(resume));
    if (signal.aborted) return undefined;
    const loaded = await engine().catch(() => undefined);
    try {
      if (loaded) return await read(loaded.intake, signal);
    } catch (error) {
      if (!signal.aborted) console.error(error);
    }
    const problem = /** @type {const} */ ({ code: loaded ? "readerCrashed" : "readerNotLoaded" });
    return [{ slot, reading: { format: "unread", label: "Not read", findings: [], problems: [problem] } }];
  });
}

/**
 * For files, a link or the example: nothing is being typed, so the result may take the screen.
 * @param {string} slot
 * @param {Read} read
 */
function takeWhole(slot, read) {
  entry.foldAway();
  isAwaited = true;
  take(slot, read);
}

/** Files can be dropped anywhere, and on the home page the profile starts below the first screen. */
function bringIntoView() {
  const { top } = root.getBoundingClientRect();
  if (top < 0 || top > innerHeight * (metric ? 0.5 : 0.25)) root.scrollIntoView();
}

function readLink() {
  const fragment = location.hash;
  if (!fragment.startsWith("#figures")) return;
  // Left in the address, the figures would come back after "Close" and a reload.
  history.replaceState(null, "", location.pathname + location.search);
  takeWhole(GUEST, (intake) => intake.link(fragment));
}

const warmUp = () => engine().catch(() => undefined);
const expectFiles = () => warmUp().then((loaded) => loaded?.intake.expectFiles());

ignoreStrayClicks(root);
watchPickers(root, expectFiles, (picked, folder) => {
  takeWhole(ownSlot(), async (intake, signal) => intake.files(await picked, folder, signal));
});
byId("refdist-example").addEventListener("click", () => takeWhole(GUEST, (intake) => intake.example()));
document.querySelector(".rd-entry")?.addEventListener("focusin", warmUp, { once: true });
addEventListener("hashchange", readLink);
addEventListener("pageshow", (event) => event.persisted && hasChanged() && location.reload());

if ("eager" in root.dataset) warmUp();
if (stored()) {
  root.toggleAttribute("data-filled", true);
  draw();
}
entry.readWhatIsThere();
readLink();
