// Questions put to the reader.

const MOST_OPTIONS = 50;

function openDialog(title, ...children) {
  const dialog = find("dialog");
  const close = Object.assign(button("close", () => dialog.close(), "✕"), { ariaLabel: "Close" });
  const heading = Object.assign(element("h2", "", title), { id: "dialog-title" });
  fill(dialog, element("div", "sheet", element("div", "title", heading, close), children));
  if (!dialog.open) dialog.showModal();
  return dialog;
}

// A search field over a list. `optionsFor(query)` gives { view, choose } for each; Enter takes the first.
function openPicker({ title, above, placeholder, optionsFor, nothing, needsTyping, limit = MOST_OPTIONS }) {
  const search = field({ type: "search", placeholder, ariaLabel: placeholder });
  const list = element("div", "options");
  const dialog = openDialog(title, above, search, list);
  const draw = () => {
    const options = optionsFor(search.value.trim());
    const rows = options.slice(0, limit).map(({ view, choose }) => button("row", () => {
      dialog.close();
      choose();
    }, view()));
    const more = options.length > limit && `${counted(options.length - limit, "other")}; type to narrow the list.`;
    const note = options.length ? more : nothing(search.value.trim());
    fill(list, rows, note && element("p", "quiet", note)).scrollTop = 0;
  };
  search.addEventListener("input", draw);
  dialog.firstChild.addEventListener("keydown", (event) => {
    const stops = [search, ...list.querySelectorAll("button")];
    if (event.isComposing || !stops.includes(event.target)) return;
    if (event.key === "Enter" && event.target === search) stops[1]?.click();
    else if (/^Arrow(Up|Down)$/.test(event.key)) stepped(event.key, ["ArrowUp", "ArrowDown"], stops, event.target).focus();
    else return;
    event.preventDefault();
  });
  draw();
  // On a phone, a keyboard would cover the options.
  if (needsTyping || matchMedia("(pointer: fine)").matches) search.focus();
}

// Entities nearest to `offset` come first. With `fresh`, a new one is offered too.
function pickEntity(annotation, { title, above, offset, except, fresh, choose }) {
  const distance = ({ mentions }) => {
    const place = countWhile(mentions, (mention) => mention.start < offset);
    return Math.min(offset - (mentions[place - 1]?.start ?? -Infinity), 3 * ((mentions[place]?.start ?? Infinity) - offset));
  };
  const entities = annotation.entities.filter((entity) => entity !== except);
  const distances = new Map(entities.map((entity) => [entity, distance(entity)]));
  entities.sort((a, b) => distances.get(a) - distances.get(b));
  const newEntity = { view: () => [element("span", "badge", "+"), element("span", "label", "A new entity")], choose: () => choose() };
  openPicker({
    title,
    above,
    placeholder: "Find an entity",
    nothing: (query) => `No entity matches ${quoted(query)}.`,
    optionsFor(query) {
      const matches = matcher(query);
      const found = entities.map((entity) => [entity, query ? annotation.foundAs(entity, matches) : entity.name]);
      const named = found.filter(([, form]) => form !== undefined);
      if (query) named.sort(([a], [b]) => b.mentions.length - a.mentions.length);
      const options = named.map(([entity, form]) => ({ view: () => entityRow(entity, form), choose: () => choose(entity) }));
      return fresh && !query ? [newEntity, ...options] : options;
    },
  });
}

// Radio buttons for [label, value] pairs, and a function that gives the chosen value.
function choices(pairs, chosen = 0) {
  const radios = pairs.map((_, place) => field({ type: "radio", name: "choice", checked: place === chosen }));
  const view = element("div", "choices", pairs.map(([label], place) => element("label", "", radios[place], label)));
  return [pairs.length > 1 && view, () => pairs[radios.findIndex((radio) => radio.checked)][1]];
}

function askWhereToMove(annotation, mention, isSplit, done) {
  const all = mention.entity.mentions;
  const words = annotation.words(mention);
  const later = all.slice(all.indexOf(mention));
  const scopes = [
    ["Only this mention", [mention]],
    ["This and those linked through it", annotation.withDependants(mention)],
    ["This and all later ones", later],
    [`Every ${quoted(words)} of this entity`, all.filter((other) => annotation.words(other).toLowerCase() === words.toLowerCase())],
  ].filter(([, mentions], place) => !place || (mentions.length > 1 && mentions.length < all.length));
  const labelled = scopes.map(([label, mentions]) => [mentions.length > 1 ? `${label} (${mentions.length})` : label, mentions]);
  const [above, scope] = choices(labelled, isSplit ? Math.max(scopes.findIndex(([, mentions]) => mentions === later), 0) : 0);
  pickEntity(annotation, {
    title: isSplit ? `Split ${shortened(mention.entity.name, 40)} at ${quoted(words)}` : `Move ${quoted(words)} to`,
    above,
    offset: mention.start,
    except: mention.entity,
    fresh: true,
    choose: (target) => done(annotation.move([mention, ...scope().filter((other) => other !== mention)], target)),
  });
}

function askForWords(annotation, offset, choose) {
  const { text } = annotation;
  const view = (start, end) => element(
    "span",
    "context",
    oneLine(text.slice(Math.max(start - 40, 0), start)).replace(start > 40 ? /^\S*/ : /^/, start > 40 ? "…" : ""),
    element("b", "", oneLine(text.slice(start, end))),
    oneLine(text.slice(end, end + 40)).replace(end + 40 < text.length ? /\S*$/ : /$/, end + 40 < text.length ? "…" : ""),
  );
  openPicker({
    title: "Add a mention",
    above: element("p", "quiet", "Type its words, or close this and select them in the text."),
    placeholder: "The mention's words",
    needsTyping: true,
    nothing: (query) => query && `${quoted(query)} is not in the text as whole words.`,
    optionsFor: (query) => occurrences(text, query)
      .sort((a, b) => Math.abs(a[0] - offset) - Math.abs(b[0] - offset))
      .map(([start, end]) => ({ view: () => view(start, end), choose: () => choose({ start, end }) })),
  });
}

function askForName(entity, done) {
  const name = field({ value: entity.name, required: true, pattern: ".*[\\p{L}\\p{N}].*", title: "A name needs a letter or a digit" });
  const type = field({ value: entity.type ?? "" });
  type.setAttribute("list", "types");
  const form = element("form", "", element("label", "", "Name", name), element("label", "", "Type", type), element("button", "primary", "Rename"));
  const dialog = openDialog("Rename the entity", form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    done(name.value.trim(), type.value.trim() || null);
  });
  name.select();
  name.focus();
}

// `all` gives every document on the page, and is called only if they are wanted.
function offerFiles({ edited, total, all, stem, discard }) {
  const sets = [[edited.length > 1 ? `The ${edited.length} edited documents` : "The edited document", () => edited], [`All ${total} documents`, all]];
  const [which, documents] = choices(edited.length && edited.length < total ? sets : sets.slice(1));
  const [labels, cast, members] = [`${stem}.labelled.jsonl`, `${stem}.cast.yaml`, castLines(edited)];
  const lone = edited.flatMap((annotation) => annotation.entities.filter((entity) => (
    !isSaved(annotation, entity) && entity.mentions[0].checked
  )));
  const uses = (...pairs) => element("dl", "uses", pairs.map(([what, command]) => [element("dt", "", what), element("dd", "", command.split(/(?<= )/).map((word) => element("code", "", word)))]));
  const saveLabels = button("primary", () => download(labels, documents()().map(labelledLine)), `Save ${labels}`);
  const dialog = openDialog(
    "Save",
    element("p", "", "The file holds the text with all its chains as they stand here, checked or not."),
    lone.length > 0 && element("p", "quiet", `${counted(lone.length, "mention")} that you left alone in an entity will be in no chain.`),
    which,
    saveLabels,
    uses(
      ["To get these chains whenever this text is resolved", `idgen teach ${labels}`],
      ["To learn for other texts, from a few such documents", `idgen build-library ${labels} --adapt default -o mine.pkl`],
    ),
    members.length > 0 && [
      button("plain", () => download(cast, members), `Save ${cast}`),
      uses(["To keep the names that you gave", `idgen resolve … --cast ${cast}`]),
    ],
    discard && button("plain danger", () => {
      dialog.close();
      discard();
    }, "Undo all edits to this document"),
  );
  saveLabels.focus();
}
