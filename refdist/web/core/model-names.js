// Finds a logged model in the price list. Names match as in genai-prices, once what gateways add is taken off.

/**
 * @typedef {number | [above: number, dollars: number][]} Rate Per million tokens. Tiers go by the size of the prompt.
 * @typedef {{from?: string, daily?: [number, number], input?: Rate, read?: Rate, write?: Rate, writeLong?: Rate, output?: Rate}} Price
 *   `daily` is when it starts and ends, in seconds of the UTC day.
 * @typedef {{id: string, match?: string, prices: Price[]}} ListedModel Without a pattern, its id is its only name.
 * @typedef {{id: string, makes?: string, alias?: string, resells?: string[], isLastResort?: boolean, models: ListedModel[]}} Provider
 *   `makes` is a pattern for the names of its own models, and `alias` one for its own other names.
 */

/** No listed name comes near this, and some patterns are slow on a long text. */
const LONGEST_NAME = 300;
const COMPACT_DATE = /-(20\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(?=[-:]|$)/g;
const EFFORT = /[-:(](?:thinking|none|minimal|low|medium|(?:x|extra-)?high|max)\)?$/;
/** A free or batch tier, or a smaller model named after a large one. The maker's loose rules would take it for the original. */
const VARIANT = /[-:](?:free|batch)\b|distill|:[\d.]+b\b/;

/**
 * @param {string | undefined} pattern
 * @param {string} name
 */
const fits = (pattern, name) => pattern !== undefined && new RegExp(pattern).test(name);

/**
 * @param {Provider[]} providers
 * @param {Provider | undefined} provider
 * @param {string} name
 */
function soldBy(providers, provider, name) {
  const resold = provider?.resells?.map((id) => providers.find((other) => other.id === id)) ?? [];
  const models = [provider, ...resold].flatMap((each) => each?.models ?? []);
  const named = (/** @type {string} */ text) =>
    models.find(({ id, match }) => (match ? fits(match, text) : id.toLowerCase() === text));
  return named(name) ?? named(name.replace(COMPACT_DATE, "-$1-$2-$3"));
}

/**
 * The name, then with less and less of its effort, and each with its version written or placed the other way.
 * @param {string} name
 * @returns {string[]}
 */
const spellings = (name) => [
  name,
  name.replace(/(?<=\d)\.(?=\d)/, "-"),
  name.replace(/(?<=\d)-(?=\d(?:-|$))/, "."),
  name.replace(/^claude-([\d.]+)-([a-z]+)/, "claude-$2-$1"),
  ...(EFFORT.test(name) ? spellings(name.replace(EFFORT, "")) : []),
];

/**
 * The maker's entry, or else that of a host which the prefix names. Hosts' prices differ, so none is guessed.
 * @param {Provider[]} providers
 * @param {string} logged
 * @returns {ListedModel | undefined}
 */
export function findModel(providers, logged) {
  if (logged.length > LONGEST_NAME) return undefined;
  const whole = logged.toLowerCase().replace(/\[1m\]$/, "");
  const path = whole.split("/");
  const last = path[path.length - 1];
  // Bedrock writes "us.anthropic.NAME-v1:0".
  const bare = last.replace(/^(?:[a-z-]+\.)+(?=[a-z])/, "").replace(/-v\d+:\d+$/, "");
  const makerOf = (/** @type {string} */ name) => providers.find(({ makes }) => fits(makes, name));
  const hostCalled = (/** @type {string} */ name) =>
    providers.find(({ id }) => id === name) ?? providers.find(({ alias }) => fits(alias, name));
  const hosts = path
    .slice(0, -1)
    .map((host, at) => ({ provider: hostCalled(host), name: path.slice(at + 1).join("/") }));
  if (VARIANT.test(last)) {
    const own = hosts.map(({ provider, name }) =>
      provider?.models.find(({ id }) => id.toLowerCase() === name),
    );
    return own.find(Boolean);
  }
  const ofMaker = (/** @type {string} */ name) => ({ provider: makerOf(name), name });
  const tries = [
    ...[whole, bare].map(ofMaker),
    ...hosts,
    ...spellings(bare).map(ofMaker),
    ...providers.filter(({ isLastResort }) => isLastResort).map((provider) => ({ provider, name: last })),
  ];
  return tries.map(({ provider, name }) => soldBy(providers, provider, name)).find(Boolean);
}
