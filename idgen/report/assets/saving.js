// The files that the page writes.

// Chains of one mention would make a library take the document for one of another annotation scheme.
const isSaved = (annotation, entity) => annotation.singletons || entity.mentions.length > 1;

// A line of idgen's JSON Lines, with complete chains.
function labelledLine(annotation) {
  const { id, text, toPoints } = annotation;
  const span = ({ start, end }) => ({ start: toPoints(start), end: toPoints(end) });
  const kept = [...new Set(annotation.mentions.map((mention) => mention.entity))].filter((entity) => isSaved(annotation, entity));
  const places = new Map(kept.map((entity, place) => [entity, place]));
  const chains = kept.map((entity) => {
    const parts = annotation.partsOf(entity).map((part) => places.get(part));
    return {
      name: entity.label,
      type: entity.type ?? undefined,
      aliases: entity.aliases.length ? entity.aliases : undefined,
      parts: parts.length && !parts.includes(undefined) ? parts : undefined,
      mentions: entity.mentions.map((mention) => (
        { ...span(mention), text: text.slice(mention.start, mention.end), ...mention.labels }
      )),
    };
  });
  const quotes = annotation.quotes.map((quote) => ({ ...span(quote), speaker: places.get(annotation.speakerOf(quote)) ?? null }));
  // A corpus such as GAP is learned from through its judged pairs, so they follow the edits.
  const entityAt = (offsets) => annotation.mentionAt(...offsets.map(annotation.toUnits))?.entity;
  const judgements = annotation.judgements.map(([pronoun, name]) => (
    { pronoun, name, corefer: Boolean(entityAt(name)) && entityAt(name) === entityAt(pronoun) }
  ));
  const ifAny = (items) => (items.length ? items : undefined);
  const own = JSON.stringify({ id, text, chains, quotes: ifAny(quotes), judgements: ifAny(judgements) });
  const line = annotation.rest === "{}" ? own : `${own.slice(0, -1)},${annotation.rest.slice(1)}`;
  return `${escapeBreaks(line)}\n`;
}

// A cast finds an entity by its names in the text, so one that has none cannot be in it.
function castLines(annotations) {
  const members = new Map();
  for (const entity of annotations.flatMap((annotation) => annotation.entities)) {
    if (!entity.newName || !entity.properNames.length) continue;
    const aliases = new Set([...(members.get(entity.newName)?.aliases ?? []), ...entity.aliases]);
    members.set(entity.newName, { name: entity.newName, aliases: [...aliases], type: entity.type ?? undefined });
  }
  return [...members.values()].map((member) => `- ${escapeBreaks(JSON.stringify(member))}\n`);
}

// Other tools end a line at these.
function escapeBreaks(json) {
  return json.replace(/[\x7f-\x9f\u2028\u2029]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

// Plain enough to stand in a command without quotes.
function fileStem(id) {
  return id.split(/[\\/]/).pop().replace(/\.\w{1,8}$/, "").replace(/[^\p{L}\p{N}_]+/gu, "-").slice(0, 60).replace(/^-|-$/g, "") || "text";
}

function download(name, lines) {
  const url = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
  Object.assign(element("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
