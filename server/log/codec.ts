import type { Texts } from "./texts.ts";

// JSON values in a few bytes each. A value starts with one number, seven bits a byte from the lowest, whose lowest
// three bits are its tag. Texts and objects' lists of fields go by their number in the dictionary. Deflate with a
// preset dictionary is as small, but takes longer than all the rest of an event. This is a stored format.

const TAGS = 8;
const [WHOLE, TEXT, OBJECT, ARRAY, THOUSANDTHS, INLINE_TEXT, COMMAND_ID, OTHER] = [0, 1, 2, 3, 4, 5, 6, 7];
/** Under `OTHER`, where 0 is false. */
const [TRUE, NULL, DOUBLE, SAME_DOUBLE, UUID] = [1, 2, 3, 4, 5];
const CONTINUES = 128;
/** Beyond this, a number with its tag would not be exact. */
const LARGEST = 2 ** 48;
/** Each is used a few times and never again, so it would only swell the dictionary. */
const COMMAND_ID_FORM = /^([1-9]\d{0,11})-([1-9]\d{0,11})$/;
const UUID_FORM = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** An object's `type`, if that is text, and its fields in order. Such a type is not written again, nor is undefined. */
type Shape = readonly [type: string | null, ...fields: string[]];

/** A path through these, one field at a time, finds a shape's number without building its text. */
interface ShapeNode {
  readonly next: Map<string | null, ShapeNode>;
  id?: number;
}

export class Encoder {
  readonly #texts: Texts;
  #shapes: ShapeNode = { next: new Map() };
  #buffer = Buffer.allocUnsafeSlow(4096);
  #lastDouble = Number.NaN;
  #at = 0;

  constructor(texts: Texts) {
    this.#texts = texts;
  }

  /** Texts stay out of the dictionary unless `isShared`, since nothing in it can be erased. */
  add(value: unknown, isShared: boolean): this {
    if (typeof value === "number") this.#addNumber(value);
    else if (typeof value === "string") this.#addText(value, isShared);
    else if (typeof value !== "object" || value === null)
      this.#addCount(TAGS * (value == null ? NULL : Number(value)) + OTHER);
    else if (Array.isArray(value)) {
      this.#addCount(TAGS * value.length + ARRAY);
      for (const element of value) this.add(element, isShared);
    } else this.#addObject(value as Record<string, unknown>, isShared);
    return this;
  }

  /** The values added since the last call, one after another. */
  take(): Buffer {
    const bytes = Buffer.allocUnsafe(this.#at);
    this.#buffer.copy(bytes, 0, 0, this.#at);
    this.#restart();
    return bytes;
  }

  clear(): void {
    this.#shapes = { next: new Map() };
    this.#restart();
  }

  #restart(): void {
    this.#at = 0;
    this.#lastDouble = Number.NaN;
  }

  #addNumber(value: number): void {
    const thousandths = Math.round(value * 1000);
    if (Number.isInteger(value) && value >= 0 && value < LARGEST) this.#addCount(TAGS * value + WHOLE);
    else if (thousandths / 1000 === value && Math.abs(thousandths) < LARGEST) {
      this.#addCount(TAGS * (2 * Math.abs(thousandths) + Number(value < 0)) + THOUSANDTHS);
    } else if (value === this.#lastDouble) this.#addCount(TAGS * SAME_DOUBLE + OTHER);
    else {
      this.#lastDouble = value;
      this.#addCount(TAGS * DOUBLE + OTHER);
      this.#makeRoom(8);
      this.#at = this.#buffer.writeDoubleLE(value, this.#at);
    }
  }

  #addText(text: string, isShared: boolean): void {
    const known = isShared ? this.#texts.knownId(text) : undefined;
    const command = known === undefined ? COMMAND_ID_FORM.exec(text) : null;
    if (command) {
      this.#addCount(TAGS * Number(command[1]) + COMMAND_ID);
      this.#addCount(Number(command[2]));
    } else if (isShared) this.#addCount(TAGS * (known ?? this.#texts.idOf(text)) + TEXT);
    else if (UUID_FORM.test(text)) this.#addBytes(TAGS * UUID + OTHER, text.replaceAll("-", ""), "hex");
    else this.#addBytes(TAGS * Buffer.byteLength(text) + INLINE_TEXT, text, "utf8");
  }

  #addBytes(head: number, text: string, encoding: "hex" | "utf8"): void {
    this.#addCount(head);
    this.#makeRoom(3 * text.length);
    this.#at += this.#buffer.write(text, this.#at, encoding);
  }

  #addObject(object: Record<string, unknown>, isShared: boolean): void {
    const type = typeof object.type === "string" ? object.type : null;
    const implied = type === null ? undefined : "type";
    let node = follow(this.#shapes, type);
    for (const field in object) if (object[field] !== undefined) node = follow(node, field);
    node.id ??= this.#texts.idOf(
      JSON.stringify([type, ...Object.keys(object).filter((field) => object[field] !== undefined)] satisfies Shape),
    );
    this.#addCount(TAGS * node.id + OBJECT);
    for (const field in object) if (field !== implied && object[field] !== undefined) this.add(object[field], isShared);
  }

  #addCount(count: number): void {
    this.#makeRoom(8);
    let rest = count;
    for (; rest >= CONTINUES; rest = Math.floor(rest / CONTINUES))
      this.#buffer[this.#at++] = CONTINUES + (rest % CONTINUES);
    this.#buffer[this.#at++] = rest;
  }

  #makeRoom(bytes: number): void {
    if (this.#at + bytes > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * (this.#at + bytes));
  }
}

function follow({ next }: ShapeNode, field: string | null): ShapeNode {
  let node = next.get(field);
  if (!node) {
    node = { next: new Map() };
    next.set(field, node);
  }
  return node;
}

const CUT_SHORT = "a row of the log is cut short";

/** Throws a SyntaxError on bytes that no encoder wrote. */
export class Decoder {
  readonly #texts: Texts;
  #shapes: Shape[] = [];
  #bytes: Buffer = Buffer.alloc(0);
  #lastDouble = Number.NaN;
  #at = 0;

  constructor(texts: Texts) {
    this.#texts = texts;
  }

  get hasMore(): boolean {
    return this.#at < this.#bytes.length;
  }

  open(bytes: Buffer): this {
    this.#bytes = bytes;
    this.#at = 0;
    return this;
  }

  next<Value>(): Value {
    return this.#value() as Value;
  }

  clear(): void {
    this.#shapes = [];
  }

  #value(): unknown {
    const tag = this.#bytes[this.#at]! % TAGS;
    const count = (this.#count() - tag) / TAGS;
    switch (tag) {
      case WHOLE:
        return count;
      case TEXT:
        return this.#texts.textOf(count);
      case OBJECT:
        return this.#object(count);
      case ARRAY: {
        const elements: unknown[] = [];
        while (elements.length < count) elements.push(this.#value());
        return elements;
      }
      case THOUSANDTHS:
        return (count % 2 === 0 ? count : 1 - count) / 2000;
      case INLINE_TEXT:
        return this.#bytes.toString("utf8", this.#skip(count), this.#at);
      case COMMAND_ID:
        return `${count}-${this.#count()}`;
      default:
        return this.#other(count);
    }
  }

  #other(kind: number): unknown {
    if (kind <= NULL) return kind === NULL ? null : kind === TRUE;
    if (kind === UUID)
      return this.#bytes.toString("hex", this.#skip(16), this.#at).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
    if (kind === DOUBLE) this.#lastDouble = this.#bytes.readDoubleLE(this.#skip(8));
    return this.#lastDouble;
  }

  /** Returns where the bytes start. */
  #skip(length: number): number {
    if (this.#at + length > this.#bytes.length) throw new SyntaxError(CUT_SHORT);
    this.#at += length;
    return this.#at - length;
  }

  #object(id: number): object {
    this.#shapes[id] ??= JSON.parse(this.#texts.textOf(id));
    const shape = this.#shapes[id]!;
    const [type] = shape;
    const object: Record<string, unknown> = {};
    for (let place = 1; place < shape.length; place++) {
      const field = shape[place]!;
      object[field] = field === "type" && type !== null ? type : this.#value();
    }
    return object;
  }

  #count(): number {
    let count = 0;
    for (let scale = 1; this.hasMore; scale *= CONTINUES) {
      const byte = this.#bytes[this.#at++]!;
      if (byte < CONTINUES) return count + byte * scale;
      count += (byte - CONTINUES) * scale;
    }
    throw new SyntaxError(CUT_SHORT);
  }
}
