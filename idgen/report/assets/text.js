// The text with its marks. A paragraph's text nodes are exactly its stretch of the document.

const DOUBTFUL = 0.6;

class TextView {
  constructor(article, annotation) {
    Object.assign(this, { article, annotation, marks: new Map(), painted: [] });
    const { text, blocks } = annotation;
    this.paragraphs = blocks.map(([start, end], place) => {
      const paragraph = element("p");
      paragraph.dataset.b = place;
      paragraph.classList.toggle("flowing", /[\r\n]/.test(text.slice(start, end)));
      paragraph.classList.toggle("spaced", /(\r\n|\r(?!\n)|\n)[^\r\n]*[\r\n]/.test(text.slice(end, blocks[place + 1]?.[0])));
      // Paragraphs out of sight are not laid out, and stand at about this height.
      paragraph.style.containIntrinsicBlockSize = `auto ${2 * Math.ceil((end - start) / 65)}em`;
      return paragraph;
    });
    this.draw(blocks.keys());
    fill(article, this.paragraphs);
    article.classList.toggle("long", text.length > 30_000);
    article.scrollTop = 0;
    moveTabStop(article, article.querySelector("mark"));
  }

  // The places of the paragraphs that a span touches.
  placesOf({ start, end }) {
    const { blocks } = this.annotation;
    const first = countWhile(blocks, (block) => block[1] <= start);
    return Array.from({ length: countWhile(blocks, (block) => block[0] < end) - first }, (_, step) => first + step);
  }

  update({ mentions, entities }) {
    const speaks = (quote) => entities.has(this.annotation.entity(quote.speaker));
    const spans = [...mentions, ...this.annotation.quotes.filter(speaks)];
    this.draw(new Set(spans.flatMap((span) => this.placesOf(span))));
  }

  draw(places) {
    const held = new Map(Array.from(places, (place) => [place, { mentions: [], quotes: [] }]));
    for (const mention of this.annotation.mentions) {
      for (const place of this.placesOf(mention)) held.get(place)?.mentions.push(mention);
    }
    for (const quote of this.annotation.quotes) held.get(this.placesOf(quote)[0])?.quotes.push(quote);
    for (const [place, { mentions, quotes }] of held) this.drawParagraph(place, mentions, quotes);
  }

  // A mention that crosses another, or a paragraph's end, is drawn in pieces.
  drawParagraph(place, mentions, quotes) {
    const { text, blocks } = this.annotation;
    const [from, to] = blocks[place];
    const paragraph = fill(this.paragraphs[place]);
    const within = (span) => wholeSigns(text, span.start, span.end).map((offset) => Math.min(Math.max(offset, from), to));
    const waiting = mentions.map((mention) => ({ mention, span: within(mention) })).reverse();
    const tags = new Map(quotes.map((quote) => [within(quote)[0], quote]));
    const cuts = [...new Set([from, to, ...waiting.flatMap(({ span }) => span), ...tags.keys()])].sort((a, b) => a - b);
    let open = [];
    const innermost = () => open.at(-1)?.mark ?? paragraph;
    const begin = (piece) => {
      const mark = innermost().appendChild(this.newMark(piece.mention));
      open.push({ ...piece, mark });
    };
    cuts.forEach((cut, step) => {
      const depth = open.findIndex(({ span }) => span[1] <= cut);
      if (depth >= 0) {
        const inner = open.slice(depth);
        open = open.slice(0, depth);
        inner.filter(({ span }) => span[1] > cut).forEach(begin);
      }
      if (tags.has(cut)) innermost().append(...this.speakerTag(tags.get(cut)));
      while (waiting.at(-1)?.span[0] <= cut) begin(waiting.pop());
      if (cut < to) innermost().append(visible(text.slice(cut, cuts[step + 1])));
    });
  }

  newMark(mention) {
    const { entity, checked, confidence } = mention;
    const mark = element("mark", entity.colour + (checked ? " checked" : (confidence ?? 1) < DOUBTFUL ? " doubtful" : ""));
    mark.setAttribute("data-m", mention.id);
    mark.setAttribute("data-e", entity.id + 1);
    mark.setAttribute("role", "button");
    mark.tabIndex = -1;
    this.marks.set(mention, [...(this.marks.get(mention) ?? []), mark]);
    return mark;
  }

  speakerTag(quote) {
    const speaker = this.annotation.speakerOf(quote);
    if (!speaker) return [];
    const tag = element("span", `speaker ${speaker.colour}`);
    Object.assign(tag.dataset, { name: visible(shortened(speaker.name, 24)), speaker: speaker.id });
    tag.title = visible(`Said by ${speaker.name}${quote.confidence == null ? "" : ` (confidence ${quote.confidence.toFixed(2)})`}`);
    return [tag];
  }

  marksOf(mention) {
    const marks = this.marks.get(mention)?.filter((mark) => mark.isConnected) ?? [];
    this.marks.set(mention, marks);
    return marks;
  }

  highlight(mention, antecedent) {
    for (const mark of this.painted) mark.classList.remove("same", "chosen", "antecedent");
    this.painted = [];
    if (!mention) return;
    const paint = (name, other) => this.marksOf(other).forEach((mark) => {
      mark.classList.add(name);
      this.painted.push(mark);
    });
    for (const other of mention.entity.mentions) paint("same", other);
    paint("chosen", mention);
    if (antecedent) paint("antecedent", antecedent);
    moveTabStop(this.article, this.marksOf(mention)[0]);
  }

  // What is in sight stays where it is.
  reveal(mention) {
    const [mark] = this.marksOf(mention);
    const [box, frame] = [mark?.getBoundingClientRect(), this.article.getBoundingClientRect()];
    if (box && (box.top < frame.top || box.bottom > frame.bottom)) mark.scrollIntoView({ block: "center" });
  }

  // The offset at the top of what is in sight.
  readingPlace() {
    const { top } = this.article.getBoundingClientRect();
    const place = countWhile(this.paragraphs, (paragraph) => paragraph.getBoundingClientRect().bottom < top);
    return this.annotation.blocks[place]?.[0] ?? 0;
  }

  // The selected words, whole, as a span.
  selection() {
    const selection = getSelection();
    if (selection.isCollapsed) return undefined;
    const range = selection.getRangeAt(0);
    const offsets = [[range.startContainer, range.startOffset], [range.endContainer, range.endOffset]].map(([node, offset]) => {
      const paragraph = (node.closest ? node : node.parentElement).closest(".text > p");
      if (!paragraph) return undefined;
      const before = new Range();
      before.setStart(paragraph, 0);
      before.setEnd(node, offset);
      return this.annotation.blocks[paragraph.dataset.b][0] + before.toString().length;
    });
    const span = offsets.includes(undefined) ? undefined : wholeWords(this.annotation.text, ...offsets);
    return span && { start: span[0], end: span[1] };
  }
}
