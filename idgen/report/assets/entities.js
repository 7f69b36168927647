// The list of entities, with its search.

function entityRow(entity, foundAs) {
  const alias = foundAs && foundAs !== entity.name && quoted(foundAs);
  const notes = [entity.type, entity.parts.length && "group", alias].filter(Boolean).join(" · ");
  return [
    badge(entity),
    element("span", "label", element("span", "name", entity.name), notes && element("span", "notes", notes)),
    element("span", "count", entity.mentions.length.toLocaleString("en")),
  ];
}

class EntityList {
  constructor(nav, annotation) {
    Object.assign(this, { annotation, rows: new Map() });
    [this.search, this.types, this.empty, this.list] = ["input", "select", ".empty", "ol"].map((part) => nav.querySelector(part));
    this.search.value = this.types.value = "";
    fill(this.list).scrollTop = 0;
    this.update({ entities: new Set() });
  }

  update({ entities }) {
    for (const entity of entities) if (this.rows.has(entity)) this.rows.get(entity).isStale = true;
    const types = [...new Set(this.annotation.entities.map((entity) => entity.type).filter(Boolean))].sort();
    const chosen = types.includes(this.types.value) ? this.types.value : "";
    fill(this.types, new Option("All types", ""), types.map((type) => new Option(visible(type), type)));
    Object.assign(this.types, { value: chosen, hidden: types.length < 2 });
    this.filter();
  }

  filter() {
    const [query, type] = [this.search.value.trim(), this.types.value];
    const matches = matcher(query);
    let shown = 0;
    for (const entity of this.annotation.ranked) {
      const row = this.rowOf(entity);
      const foundAs = query ? this.annotation.foundAs(entity, matches) : "";
      const isShown = entity.mentions.length > 0 && foundAs !== undefined && (!type || entity.type === type);
      row.button.parentElement.hidden = !isShown;
      if (isShown && (row.isStale || row.foundAs !== foundAs)) {
        fill(row.button, entityRow(entity, foundAs)).title = visible(entity.name);
        Object.assign(row, { isStale: false, foundAs });
      }
      shown += isShown;
    }
    fill(this.empty, !shown && (query ? `No ${type || "entity"} matches ${quoted(query)}.` : "No chains found."));
    moveTabStop(this.list, this.buttons()[0]);
  }

  rowOf(entity) {
    if (!this.rows.has(entity)) {
      const button = Object.assign(element("button", `row ${entity.colour}`), { value: entity.id, tabIndex: -1 });
      this.list.append(element("li", "", button));
      this.rows.set(entity, { button, isStale: true });
    }
    return this.rows.get(entity);
  }

  buttons() {
    return [...this.list.querySelectorAll("li:not([hidden]) button")];
  }

  // The list must not move under a pointer that is using it.
  highlight(entity, mayScroll) {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.rows.get(entity)?.button;
    button?.setAttribute("aria-current", "true");
    if (!button || button.parentElement.hidden) return;
    moveTabStop(this.list, button);
    if (mayScroll) button.scrollIntoView({ block: "nearest" });
  }
}
